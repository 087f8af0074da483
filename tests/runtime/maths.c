/* Holds the functions to the errors that docs/runtime.rst states, against the C library's. */
#include <math.h>
#include <stdio.h>

#include "kernels.h"

enum { COUNT = 20000 };

static double reciprocal_root(double x)
{
   return 1 / sqrt(x);
}

static double power(double x)
{
   return pow(x, 2.2f);
}

/* In the order of the shader's `which`. */
static const struct function {
   const char *name;
   double (*reference)(double x);
   float low, high; /* of the argument; it is spread by its logarithm if both are positive */
   double absolute, relative;
   float specials[4]; /* arguments whose result is exact */
} functions[] = {
   {"sin", sin, -100, 100, 3e-7, 0, {0, NAN}},
   {"cos", cos, -100, 100, 4e-7, 0, {0, NAN}},
   {"exp2", exp2, -120, 120, 0, 3e-7, {-INFINITY, INFINITY, 10, NAN}},
   {"log2", log2, 1e-30f, 1e30f, 2e-7, 2e-7, {0, INFINITY, 8, -1}},
   {"pow", power, 1e-2f, 1e2f, 0, 2e-6, {0, 1}},
   {"sqrt", sqrt, 1e-30f, 1e30f, 0, 6e-8, {0, INFINITY, 9, -1}},
   {"inversesqrt", reciprocal_root, 1e-30f, 1e30f, 0, 2e-7, {0, INFINITY, 4, -1}},
   {"floor", floor, -1e7f, 1e7f, 0, 0, {-0.5f, -3e9f, INFINITY, NAN}},
};

static const char source[] =
   "varying vec4 a; uniform int which;"
   "void main() {"
   "   float x = a.x;"
   "   gl_FragColor = vec4(float[](sin(x), cos(x), exp2(x), log2(x), pow(x, 2.2), sqrt(x),"
   "                               inversesqrt(x), floor(x))[which]);"
   "}";

static void check_function(struct twins twins, const struct function *f)
{
   static struct fragment fragments[COUNT];
   for (size_t i = 0; i < COUNT; i++) {
      double share = (double)i / COUNT;
      fragments[i].a[0] = i < COUNT_OF(f->specials) ? f->specials[i]
                          : f->low > 0              ? f->low * pow((double)f->high / f->low, share)
                                                    : f->low + (f->high - f->low) * share;
   }
   twins_run(twins, fragments, COUNT);
   for (size_t i = 0; i < COUNT; i++) {
      double x = fragments[i].a[0], ours = fragments[i].color[0], right = f->reference(x);
      double allowed = i < COUNT_OF(f->specials) ? 0 : f->absolute + f->relative * fabs(right);
      if (!EXPECT(ours == right || fabs(ours - right) <= allowed || (isnan(ours) && isnan(right)),
                  "%s(%.9g) is %.9g, not %.9g", f->name, x, ours, right))
         break;
   }
}

static void check_integer_division(void)
{
   struct twins twins =
      make_twins("varying vec4 a;"
                 "void main() {"
                 "   int x = int(a.x) * 65536 + int(a.y), y = int(a.z);"
                 "   gl_FragColor = vec4(x / y / 65536, x / y - x / y / 65536 * 65536, 0, 0);"
                 "}");
   struct fragment fragments[500] = {{.a = {-32768, 0, -1}}, {.a = {7, 7, 0}}};
   for (size_t i = 2; i < COUNT_OF(fragments); i++)
      fragments[i] =
         (struct fragment){.a = {random_between(-32767, 32767), random_between(0, 65535),
                                 2 * random_between(-50, 50) + 1}};
   twins_run(twins, fragments, COUNT_OF(fragments));
   CHECK(fragments[0].color[0] == -32768 && fragments[1].color[1] == 0);
   for (const struct fragment *f = fragments + 2; f < fragments + COUNT_OF(fragments); f++)
      CHECK((int)f->color[0] * 65536 + (int)f->color[1] ==
            ((int)f->a[0] * 65536 + (int)f->a[1]) / (int)f->a[2]);
   twins_free(twins);
}

/* A product with the reciprocal of either falls short of some whole quotients. */
static void check_division_by_constants(void)
{
   struct twins twins = make_twins("varying vec4 a;"
                                   "void main() {"
                                   "   gl_FragColor = vec4(a.x / 41.0, floor(a.y / 47.0),"
                                   "                       mod(a.x, 41.0), mod(a.y, 47.0));"
                                   "}");
   struct fragment fragments[200];
   for (int i = 0; i < (int)COUNT_OF(fragments); i++)
      fragments[i] = (struct fragment){.a = {41 * (i - 100), 47 * (i - 100)}};
   twins_run(twins, fragments, COUNT_OF(fragments));
   for (int i = 0; i < (int)COUNT_OF(fragments); i++) {
      const float *color = fragments[i].color;
      CHECK(color[0] == i - 100 && color[1] == i - 100 && color[2] == 0 && color[3] == 0);
   }
   twins_free(twins);
}

void test_maths(void)
{
   struct twins twins = make_twins(source);
   for (int32_t i = 0; i < (int32_t)COUNT_OF(functions); i++) {
      twins_set_uniform(twins, "which", &i, 1);
      check_function(twins, &functions[i]);
   }
   twins_free(twins);
   check_integer_division();
   check_division_by_constants();
}
