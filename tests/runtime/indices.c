/* An index out of range takes the nearest entry, whichever part of the library works it out. */
#include <arbsl/arb.h>
#include <stdio.h>

#include "kernels.h"

static const float table[] = {10, 20, 30};

static const struct {
   int32_t index;
   float entry;
} cases[] = {{-2000000000, 10}, {-1, 10}, {0, 10}, {1, 20}, {2, 30}, {3, 30}, {2000000000, 30}};

/* A component for each way: a parameter, an index for each lane, one for all lanes, and selects. */
static const char source[] =
   "uniform float table[3]; uniform int at, turns; varying vec4 a;\n"
   "void main() {\n"
   "   float own[3] = float[](a.y, a.z, a.w), last = 0.0;\n"
   "   for (int i = 0; i < turns; i++)\n"
   "      last = table[at + i];\n"
   "   gl_FragColor = vec4(table[at], table[int(a.x)], last, own[int(a.x)]);\n"
   "}\n";

static void check_kernels(void)
{
   struct twins twins = make_twins(source);
   twins_set_uniform(twins, "table", table, COUNT_OF(table));
   twins_set_uniform(twins, "turns", &(int32_t){1}, 1);
   for (size_t i = 0; i < COUNT_OF(cases); i++) {
      struct fragment fragment = {.a = {(float)cases[i].index, table[0], table[1], table[2]}};
      twins_set_uniform(twins, "at", &cases[i].index, 1);
      twins_run(twins, &fragment, 1);
      for (int way = 0; way < 4; way++)
         EXPECT(fragment.color[way] == cases[i].entry, "index %d gives %g in way %d",
                cases[i].index, fragment.color[way], way);
   }
   twins_free(twins);
}

static void check_folding(void)
{
   for (size_t i = 0; i < COUNT_OF(cases); i++) {
      char text[256];
      snprintf(text, sizeof text,
               "void main() { int at = %d; gl_FragColor = vec4(float[](10., 20., 30.)[at]); }",
               cases[i].index);
      struct arbsl_kernel *kernel = make_kernel(ARBSL_STAGE_FRAGMENT, ARBSL_TIER_INTERPRETER, text);
      float color[4] = {0};
      CHECK(arbsl_kernel_run(
         kernel, &(struct arbsl_stream){.name = "gl_FragColor", .data = color, .length = 1}, 1));
      EXPECT(color[0] == cases[i].entry, "index %d folds to %g", cases[i].index, color[0]);
      arbsl_kernel_free(kernel);
   }
}

static void check_arb_locals(void)
{
   struct arbsl_program *program = make_program(
      ARBSL_STAGE_FRAGMENT, "uniform int at;\n"
                            "void main() { gl_FragColor = vec4(float[](10., 20., 30.)[at]); }");
   struct arbsl_arb_code *code = arbsl_arb_translate(program, NULL);
   const struct arbsl_arb_stage *stage = arbsl_arb_get_stage(code, ARBSL_STAGE_FRAGMENT);
   float workspace[8][4];
   bool fits =
      CHECK(stage && stage->local_count == 1 && stage->workspace_count <= COUNT_OF(workspace));
   for (size_t i = 0; fits && i < COUNT_OF(cases); i++) {
      arbsl_arb_locals(code, ARBSL_STAGE_FRAGMENT, &(union arbsl_scalar){.i = cases[i].index},
                       workspace);
      EXPECT(workspace[0][0] == cases[i].entry, "index %d gives the local %g", cases[i].index,
             workspace[0][0]);
   }
   arbsl_arb_free(code);
   arbsl_program_free(program);
}

void test_indices(void)
{
   check_kernels();
   check_folding();
   check_arb_locals();
}
