/* The project's own maths and reading of floats, against the GNU C library's. */
#include <math.h>
#include <stdlib.h>

#include "../support/harness.h"
#include "util/maths.h"
#include "util/text.h"

enum { SAMPLES = 100000 };

static const float edges[] = {0,   1,     2,       3,      0.5f,       2.5f,       1e-45f,   1e-20f,
                              128, 1e20f, 3.4e38f, 0.999f, 1.5707964f, 3.1415927f, INFINITY, NAN};

static float any_float(void)
{
   union {
      int32_t bits;
      float number;
   } any = {.bits = (int32_t)mrand48()};
   return any.bits & 1 ? any.number : (float)(drand48() * 8 - 4);
}

static void compare(const char *name, double x, double y, double ours, double theirs)
{
   float rounded = (float)theirs;
   bool is_same = isnan(theirs) ? isnan(ours)
                  : isnormal(rounded)
                     ? fabs(ours - theirs) <= 1e-13 * fabs(theirs)
                     : (float)ours == rounded && !signbit(ours) == !signbit(theirs);
   if (!is_same)
      fail(__LINE__, "%s of %a, %a is %a, not %a", name, x, y, ours, theirs);
}

static void check_maths(double x, double y)
{
#define COMPARE(name, ...) compare(#name, x, y, portable_##name(__VA_ARGS__), name(__VA_ARGS__))
   COMPARE(exp2, x);
   COMPARE(log2, x);
   COMPARE(pow, x, y);
   COMPARE(sin, x);
   COMPARE(cos, x);
   COMPARE(asin, x);
   COMPARE(acos, x);
   COMPARE(atan2, y, x);
}

static void check_reading(const char *text)
{
   char *our_end, *their_end;
   float ours = parse_float(text, &our_end), theirs = strtof(text, &their_end);
   if (ours != theirs || !signbit(ours) != !signbit(theirs) || our_end != their_end)
      fail(__LINE__, "'%s' is read as %a, not %a", text, ours, theirs);
}

/* Halfway to the next float, the last of very many digits decides. */
static void check_texts(struct arena *arena, float x)
{
   struct text text = {.arena = arena};
   text_float(&text, x);
   if (strtof(text.bytes, NULL) != x)
      fail(__LINE__, "%a is written as %s", x, text.bytes);
   double halfway = ((double)x + nextafterf(x, 0)) / 2;
   check_reading(arena_printf(arena, "%.170f", halfway));
   check_reading(arena_printf(arena, "%.170f1", halfway));
   check_reading(arena_printf(arena, "%.12e", halfway));
}

static void numbers_are_the_c_librarys(void)
{
   static const char *const texts[] = {
      "",    ".",    "-0",   "+.5",  "1.",   "1..2",          "1e",
      "1e+", "2E-3", "-inf", "0e99", "00.1", "1e99999999999", "1e-99999999999"};
   for (size_t i = 0; i < COUNT_OF(texts); i++)
      check_reading(texts[i]);
   for (size_t i = 0; i < 2 * COUNT_OF(edges); i++)
      for (size_t j = 0; j < 2 * COUNT_OF(edges); j++)
         check_maths(i % 2 ? -edges[i / 2] : edges[i / 2], j % 2 ? -edges[j / 2] : edges[j / 2]);
   for (int i = 0; i < SAMPLES; i++) {
      float x = any_float();
      check_maths(x, any_float());
      struct arena arena = {0};
      if (isfinite(x) && i % 8 == 0)
         check_texts(&arena, x);
      arena_free(&arena);
   }
}

const struct test tests[] = {
   TEST(numbers_are_the_c_librarys),
   {0},
};
