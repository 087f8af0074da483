/* Lanes that take different ways, array bounds, derivatives and endless loops. */
#include <limits.h>
#include <math.h>
#include <string.h>

#include "kernels.h"

/* Several batches, and a last one that ends inside a vector. */
enum { COUNT = 300, DISCARDED = -12345 };

static struct fragment fragments[COUNT];

/* Runs of equal values make whole vectors agree, and the rest make neighbours differ. */
static void fill_fragments(void)
{
   for (int i = 0; i < COUNT; i++) {
      for (int k = 0; k < 4; k++) {
         fragments[i].a[k] =
            i >= 64 && i < 192 && i % 32 ? fragments[i - 1].a[k] : random_between(0, 9);
         fragments[i].color[k] = DISCARDED;
      }
   }
}

/* ---- Divergence: each body is both GLSL and C, and the C compiler gives the reference ---- */

#define discard return DISCARDED
/* clang-format off */
#define BODIES(X)                                                                                  \
   X(nested_jumps,                                                                                 \
      int sum = 0;                                                                                 \
      for (int i = 0; i < x; i++) {                                                                \
         if (i == y) continue;                                                                     \
         int j = 0;                                                                                \
         while (j < z + i) {                                                                       \
            j++;                                                                                   \
            if (j == 2) continue;                                                                  \
            if (i * j > 30) return sum + 1000;                                                     \
            if (j > y + 3) break;                                                                  \
            sum += i * j + n;                                                                      \
         }                                                                                         \
         sum += j;                                                                                 \
         if (sum > 150) break;                                                                     \
      }                                                                                            \
      return sum;)                                                                                 \
   X(values_that_rotate,                                                                           \
      int p = 1; int q = 2; int r = n; bool flag = x > 4;                                          \
      do {                                                                                         \
         int first = p; p = q; q = r; r = first + y; flag = !flag;                                 \
      } while (--z > 0);                                                                           \
      return flag ? p * 100 + q : r;)                                                              \
   X(shared_loop_in_a_varying_one,                                                                 \
      int sum = 0; int last = -1;                                                                  \
      while (x-- > 2) {                                                                            \
         for (int i = 0; i < n; i++) { sum += i * y; last = i + x; }                               \
      }                                                                                            \
      return sum * 100 + last;)                                                                    \
   X(varying_loop_in_a_shared_one,                                                                 \
      int sum = 0; int j = 0;                                                                      \
      for (int i = 0; i < n; i++) {                                                                \
         if (x > i + 2) { for (j = i; j < y; j++) sum += j; } else sum -= j;                       \
      }                                                                                            \
      return sum;)                                                                                 \
   X(counters_that_outlast_their_loop,                                                             \
      int i = n; int j = y; int k = 0;                                                             \
      while (i < x + z) { if (++j > 9) break; i++; }                                               \
      do k++; while (k < z);                                                                       \
      return i * 10000 + j * 100 + k;)                                                             \
   X(loop_that_only_some_reach,                                                                    \
      if (x < y) { while (x != y) { x++; z += 2; } }                                               \
      else if (x > y) { while (x != y) { x--; z += 3; } }                                          \
      return z;)                                                                                   \
   X(discard_ends_a_loop,                                                                          \
      if (z == 0) discard;                                                                         \
      for (int i = 0; i != x * z; i += z) { if (i == 2 * y + 1) discard; n += i; }                 \
      while (z != 1) z--;                                                                          \
      return n + z;)                                                                               \
   X(costly_sides,                                                                                 \
      int sum = n;                                                                                 \
      if (x > 4) { sum += y * 91 / x; if (z > 4) sum -= 77 / z; } else sum = z * 53 / (x + 1);     \
      if (n > 3) sum += sum / (y + 1);                                                             \
      return sum;)                                                                                 \
   X(array_in_a_loop,                                                                              \
      int cells[10];                                                                               \
      for (int i = 0; i < 10; i++) cells[i] = i * n;                                               \
      for (int i = x; i < y; i++) { cells[i] += cells[z]; cells[9 - i]--; }                        \
      return cells[x] * 7 + cells[y] + cells[4];)
/* clang-format on */

#define X(name, ...)                           \
   static int name(int x, int y, int z, int n) \
   {                                           \
      (void)z, (void)n;                        \
      __VA_ARGS__                              \
   }
BODIES(X)
#undef X
#undef discard

static const struct body {
   const char *name, *source;
   int (*reference)(int x, int y, int z, int n);
} bodies[] = {
#define X(name, ...)                                                                        \
   {#name,                                                                                  \
    "int body(int x, int y, int z, int n) {" #__VA_ARGS__ "}"                               \
    "varying vec4 a; uniform int n;"                                                        \
    "void main() { gl_FragColor = vec4(body(int(a.x), int(a.y), int(a.z), n), n, 0, 0); }", \
    name},
   BODIES(X)
#undef X
};

static void check_body(const struct body *body)
{
   struct twins twins = make_twins(body->source);
   for (int32_t n = 0; n <= 5; n += 5) {
      fill_fragments();
      twins_set_uniform(twins, "n", &n, 1);
      twins_run(twins, fragments, COUNT);
      for (const struct fragment *f = fragments; f < fragments + COUNT; f++) {
         int expected = body->reference((int)f->a[0], (int)f->a[1], (int)f->a[2], n);
         EXPECT(f->color[0] == (float)expected, "%s(%g, %g, %g, %d) is %g, not %d", body->name,
                f->a[0], f->a[1], f->a[2], n, f->color[0], expected);
      }
   }
   twins_free(twins);
}

/* ---- The rest ---- */

static void check_bounds(void)
{
   struct twins twins = make_twins(
      "varying vec4 a; uniform float before, table[4], after; uniform int shared;"
      "void main() {"
      "   float low = a.y, cells[4] = float[](a.y + 1., a.y + 2., a.y + 3., a.y + 4.), high = a.y;"
      "   int i = int(a.x);"
      "   float read = cells[i] - a.y;"
      "   cells[i] = 100.0;"
      "   gl_FragColor = vec4(table[i], table[shared], read, low + high + before + after);"
      "}");
   static const float indices[] = {0, 3, -1, 4, 5, 1e6f, -1e6f, 2e9f, -3e9f, INFINITY, NAN};
   twins_set_uniform(twins, "table", (float[]){1, 2, 3, 4}, 4);
   for (size_t shared = 0; shared < 3; shared++) {
      fill_fragments();
      for (size_t i = 0; i < COUNT; i++)
         fragments[i].a[0] = indices[i % COUNT_OF(indices)];
      twins_set_uniform(twins, "shared", &(int32_t[]){4, INT_MAX, INT_MIN}[shared], 1);
      twins_run(twins, fragments, COUNT);
      for (const struct fragment *f = fragments; f < fragments + COUNT; f++) {
         for (int k = 0; k < 3; k++)
            EXPECT(f->color[k] >= 1 && f->color[k] <= 4, "index %g reads %g", f->a[0], f->color[k]);
         CHECK(f->color[3] == 2 * f->a[1]);
      }
      CHECK(fragments[1].color[0] == 4 && fragments[1].color[2] == 4);
   }
   twins_free(twins);
}

/* A lane that has discarded still serves its quad, also through a loop. */
static void check_derivatives(void)
{
   struct twins twins = make_twins("varying vec4 a;"
                                   "void main() {"
                                   "   if (a.z > 6.0) discard;"
                                   "   float v = 0.0;"
                                   "   while (v < 3.0 + min(a.z, 0.0)) v++;"
                                   "   v *= a.x;"
                                   "   gl_FragColor = vec4(dFdx(v), dFdy(v), fwidth(a.y * a.y), 0);"
                                   "}");
   fill_fragments();
   twins_run(twins, fragments, COUNT);
   for (int i = 0; i < COUNT; i++) {
      const float *left = fragments[i & ~1].a, *right = fragments[i | 1].a;
      const float *below = fragments[i & ~2].a, *above = fragments[i | 2].a;
      const float *color = fragments[i].color;
      if (fragments[i].a[2] > 6) {
         CHECK(color[0] == DISCARDED);
         continue;
      }
      CHECK(color[0] == 3 * (right[0] - left[0]) && color[1] == 3 * (above[0] - below[0]));
      CHECK(color[2] == fabsf(right[1] * right[1] - left[1] * left[1]) +
                           fabsf(above[1] * above[1] - below[1] * below[1]));
   }
   twins_free(twins);
}

static void check_endless_loop(enum arbsl_tier tier)
{
   struct arbsl_kernel *kernel = make_kernel(ARBSL_STAGE_VERTEX, tier,
                                             "attribute float goal;\n"
                                             "void main() {\n"
                                             "   int iterations = 0;\n"
                                             "   while (iterations != int(goal)) iterations++;\n"
                                             "   gl_Position = vec4(iterations);\n"
                                             "}\n");
   float goals[] = {5, -1, 7}, iterations[3];
   const struct arbsl_stream streams[] = {
      {.name = "goal", .data = goals, .length = 3},
      {.name = "gl_Position", .data = iterations, .length = 3, .stride = 0, .components = 1}};
   CHECK(!arbsl_kernel_run(kernel, streams, 2));
   CHECK(
      !strcmp(arbsl_kernel_error(kernel),
              "test:4: warning: a loop in the vertex shader was stopped after 4194304 iterations"));
   CHECK(iterations[0] == 5 && iterations[1] == 4194304 && iterations[2] == 7);

   /* The next run has all its iterations again. */
   goals[1] = 2100000;
   CHECK(arbsl_kernel_run(kernel, streams, 2) && iterations[1] == goals[1]);
   arbsl_kernel_free(kernel);
}

void test_control_flow(void)
{
   for (size_t i = 0; i < COUNT_OF(bodies); i++)
      check_body(&bodies[i]);
   check_bounds();
   check_derivatives();
   check_endless_loop(ARBSL_TIER_INTERPRETER);
   check_endless_loop(ARBSL_TIER_NATIVE);
   check_endless_loop(ARBSL_TIER_JIT);
}
