/* Arrays that are large enough to be kept in memory, against the same code in C. */
#include <string.h>

#include "kernels.h"

enum { SIZE = 40, FRAGMENTS = 300 };

/* a.x and a.y are indices, which may be out of range; a.z and a.w count iterations. */
static const char source[] =
   "varying vec4 a;\n"
   "struct item { vec2 place; int count; bool is_set; };\n"
   "float history[40];\n"
   "float first_above(float limit, float values[40]) {\n"
   "   for (int i = 0; i < 40; i++) {\n"
   "      if (values[i] > limit)\n"
   "         return values[i];\n"
   "      values[39 - i] += 1.0;\n"
   "   }\n"
   "   return -1.0;\n"
   "}\n"
   "void main() {\n"
   "   int x = int(a.x), y = int(a.y);\n"
   "   item items[40];\n"
   "   float before = history[y], fresh = 0.0;\n"
   "   history[x] = 5.0;\n"
   "   for (int i = 0; i < int(a.z); i++) {\n"
   "      float local[40];\n"
   "      local[i + x] += 2.0;\n"
   "      fresh += local[y];\n"
   "      if (i == int(a.w))\n"
   "         break;\n"
   "      if (i / 2 * 2 == i)\n"
   "         history[i + y] += history[i + x] + 1.0;\n"
   "      else\n"
   "         items[i].place.yx = vec2(history[i], i);\n"
   "      items[x].count++;\n"
   "      items[y + i].is_set = !items[y].is_set;\n"
   "   }\n"
   "   float sum = 0.0;\n"
   "   for (int i = 0; i < 40; i++)\n"
   "      sum += float(i + 1) * (history[i] + items[i].place.x + 2.0 * items[i].place.y +\n"
   "                             float(3 * items[i].count) + float(items[i].is_set));\n"
   "   gl_FragColor = vec4(sum, before + fresh, first_above(3.0, history), history[39]);\n"
   "}\n";

/* Writes out of range go to a spare element, and reads take the nearest. */
#define WRITTEN(array, index) (array)[(unsigned)(index) < SIZE ? (index) : SIZE]
#define READ(array, index) (array)[MIN2(MAX2(index, 0), SIZE - 1)]

static float first_above(float limit, const float *given)
{
   float values[SIZE];
   memcpy(values, given, sizeof values);
   for (int i = 0; i < SIZE; i++) {
      if (values[i] > limit)
         return values[i];
      values[SIZE - 1 - i]++;
   }
   return -1;
}

static void compute(const float *a, float *color)
{
   struct {
      float place[2];
      int count;
      bool is_set;
   } items[SIZE + 1] = {0};
   float history[SIZE + 1] = {0}, fresh = 0, sum = 0;
   int x = (int)a[0], y = (int)a[1];
   WRITTEN(history, x) = 5;
   for (int i = 0; i < (int)a[2]; i++) {
      float local[SIZE + 1] = {0};
      WRITTEN(local, i + x) = 2;
      fresh += READ(local, y);
      if (i == (int)a[3])
         break;
      if (i % 2 == 0) {
         WRITTEN(history, i + y) = READ(history, i + y) + READ(history, i + x) + 1;
      } else {
         items[i].place[0] = (float)i;
         items[i].place[1] = history[i];
      }
      WRITTEN(items, x).count = READ(items, x).count + 1;
      WRITTEN(items, y + i).is_set = !READ(items, y).is_set;
   }
   for (int i = 0; i < SIZE; i++)
      sum += (float)(i + 1) * (history[i] + items[i].place[0] + 2 * items[i].place[1] +
                               (float)(3 * items[i].count + items[i].is_set));
   memcpy(color, (float[]){sum, fresh, first_above(3, history), history[SIZE - 1]},
          4 * sizeof *color);
}

static void check_values(void)
{
   static struct fragment fragments[FRAGMENTS];
   struct twins twins = make_twins(source);
   /* The second round would see what the first left behind. */
   for (int round = 0; round < 2; round++) {
      for (struct fragment *f = fragments; f < fragments + FRAGMENTS; f++)
         for (int i = 0; i < 4; i++)
            f->a[i] = (float)(i < 2 ? random_between(-5, SIZE + 5) : random_between(0, 16));
      twins_run(twins, fragments, FRAGMENTS);
      for (const struct fragment *f = fragments; f < fragments + FRAGMENTS; f++) {
         float expected[4];
         compute(f->a, expected);
         for (int i = 0; i < 4; i++)
            EXPECT(f->color[i] == expected[i], "(%g, %g, %g, %g) gives %g in place of %g at %d",
                   f->a[0], f->a[1], f->a[2], f->a[3], f->color[i], expected[i], i);
      }
   }
   twins_free(twins);
}

static void count_lines(void *user, enum arbsl_stage stage, const char *name, const char *text)
{
   (void)stage;
   for (; !strcmp(name, "plan") && (text = strstr(text, ": ")); text++)
      ++*(unsigned *)user;
}

static void check_cost(void)
{
   unsigned steps = 0;
   struct arbsl_program *program = make_program(
      ARBSL_STAGE_FRAGMENT, "varying vec4 a; void main() { float values[4000];\n"
                            "   for (int i = 0; i < 4000; i++) values[i] = a.x * float(i);\n"
                            "   gl_FragColor = vec4(values[int(a.y)]); }");
   const struct arbsl_trace trace = {ARBSL_TRACE_PASSES, count_lines, &steps};
   struct arbsl_kernel_options options = {sizeof options, ARBSL_STAGE_FRAGMENT, .trace = &trace};
   arbsl_kernel_free(arbsl_kernel_create(program, &options));
   arbsl_program_free(program);
   EXPECT(steps > 0 && steps < 100, "the plan has %u steps", steps);
}

void test_arrays(void)
{
   check_values();
   check_cost();
}
