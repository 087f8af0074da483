/* What a program makes and destroys for hours must not add up, in the layer or in the host. */
#include <malloc.h>
#include <stdio.h>

#include "fixture.h"

#ifdef __SANITIZE_ADDRESS__
size_t __sanitizer_get_current_allocated_bytes(void);
#define bytes_in_use __sanitizer_get_current_allocated_bytes
#else
static size_t bytes_in_use(void)
{
   struct mallinfo2 heap = mallinfo2();
   return heap.uordblks + heap.hblkhd;
}
#endif

/* Caches fill during the warm-up. The allowance is less than the smallest block a round. */
static void check_rounds(unsigned warm_up, unsigned count, long allowance,
                         void (*run_round)(unsigned round))
{
   long before = 0;
   for (unsigned round = 0; round < warm_up + count; round++) {
      if (round == warm_up)
         before = (long)bytes_in_use();
      run_round(round);
   }
   long growth = (long)bytes_in_use() - before;
   printf("%u rounds: %ld bytes\n", count, growth);
   CHECK(growth <= allowance);
}

/* No two are alike, and one in four needs the CPU. */
static void link_draw_and_delete(unsigned round)
{
   char source[128];
   snprintf(source, sizeof source,
            "uniform float u; void main() { gl_FragColor = vec4(%s / %u.0); }",
            round % 4 ? "u" : "u * dFdx(gl_FragCoord.x + gl_FragCoord.z)", round + 1);
   GLuint program = use_program(PLAIN_VERTEX, source);
   glUniform1f(uniform("u"), (round + 1) / 2.0f);
   draw_square();
   CHECK_COLOR(0.5f, 0.5f, 0.5f);
   glDeleteProgram(program);
}

static void programs(void)
{
   check_rounds(1000, 10000, 64 << 10, link_draw_and_delete);
}

static void make_use_and_destroy(unsigned round)
{
   struct surface *surface =
      create_surface((struct context_request){2, 1, .shared = round % 2 ? test_surface : NULL});
   make_current(surface);
   link_draw_and_delete(round / 2);
   make_current(test_surface);
   destroy_surface(surface);
}

static void contexts(void)
{
   check_rounds(150, 200, 4 << 10, make_use_and_destroy);
}

const struct test tests[] = {
   TEST(programs),
   TEST(contexts),
   {0},
};
