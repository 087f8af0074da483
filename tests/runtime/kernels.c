#include "kernels.h"

#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

int random_between(int low, int high)
{
   static unsigned seed;
   return low + rand_r(&seed) % (high - low + 1);
}

struct arbsl_program *make_program(enum arbsl_stage stage, const char *source)
{
   struct arbsl_compile_options options = {sizeof options,    stage,          &source,
                                           .string_count = 1, .name = "test", .language = "120"};
   struct arbsl_shader *shader = arbsl_compile(&options);
   if (arbsl_log_failed(arbsl_shader_log(shader)))
      errx(EXIT_FAILURE, "%s%s", arbsl_log_text(arbsl_shader_log(shader)), source);
   struct arbsl_program *program = arbsl_link(&(struct arbsl_link_options){
      .size = sizeof(struct arbsl_link_options), .shaders = &shader, .shader_count = 1});
   arbsl_shader_free(shader);
   return program;
}

struct arbsl_kernel *make_kernel(enum arbsl_stage stage, enum arbsl_tier tier, const char *source)
{
   struct arbsl_program *program = make_program(stage, source);
   struct arbsl_kernel_options options = {.size = sizeof options,
                                          .stage = stage,
                                          .tier = tier,
                                          .trace =
                                             &(struct arbsl_trace){.flags = ARBSL_TRACE_VALIDATE}};
   struct arbsl_kernel *kernel = arbsl_kernel_create(program, &options);
   arbsl_program_free(program);
   if (arbsl_log_failed(arbsl_kernel_log(kernel)))
      errx(EXIT_FAILURE, "%s%s", arbsl_log_text(arbsl_kernel_log(kernel)), source);
   const char *why = arbsl_kernel_why_interpreted(kernel);
   if (!why != (tier == ARBSL_TIER_NATIVE))
      errx(EXIT_FAILURE, "the kernel is in the wrong tier: %s", why ? why : "native");
   return kernel;
}

/* ---- Twins ---- */

struct twins make_twins(const char *source)
{
   return (struct twins){{make_kernel(ARBSL_STAGE_FRAGMENT, ARBSL_TIER_INTERPRETER, source),
                          make_kernel(ARBSL_STAGE_FRAGMENT, ARBSL_TIER_NATIVE, source),
                          make_kernel(ARBSL_STAGE_FRAGMENT, ARBSL_TIER_JIT, source)}};
}

void twins_set_uniform(struct twins twins, const char *name, const void *values, size_t count)
{
   for (size_t i = 0; i < COUNT_OF(twins.kernels); i++)
      EXPECT(arbsl_kernel_set_uniform(twins.kernels[i], name, values, count), "%s",
             arbsl_kernel_error(twins.kernels[i]));
}

static void run_fragments(struct arbsl_kernel *kernel, struct fragment *fragments, size_t count)
{
   const struct arbsl_stream all[] = {
      {.name = "gl_FragColor",
       .data = fragments->color,
       .length = count,
       .stride = sizeof *fragments},
      {.name = "a", .data = fragments->a, .length = count, .stride = sizeof *fragments},
      {.name = "b", .data = fragments->b, .length = count, .stride = sizeof *fragments},
      {.name = "c", .data = fragments->c, .length = count, .stride = sizeof *fragments}};
   struct arbsl_stream active[COUNT_OF(all)];
   size_t active_count = 0;
   for (size_t i = 0; i < COUNT_OF(all); i++)
      if (arbsl_kernel_run(kernel, &(struct arbsl_stream){.name = all[i].name}, 1))
         active[active_count++] = all[i];
   EXPECT(arbsl_kernel_run(kernel, active, active_count), "%s", arbsl_kernel_error(kernel));
}

static void expect_same(const struct fragment *interpreted, const struct fragment *others,
                        size_t count, const char *tier)
{
   for (size_t i = 0; i < 4 * count; i++) {
      float expected = interpreted[i / 4].color[i % 4], got = others[i / 4].color[i % 4];
      if (!EXPECT(expected == got || (isnan(expected) && isnan(got)),
                  "fragment %zu is %a in the interpreter, but %a as %s code", i / 4, expected, got,
                  tier))
         break;
   }
}

void twins_run(struct twins twins, struct fragment *fragments, size_t count)
{
   size_t size = count * sizeof *fragments;
   struct fragment *native = memcpy(malloc(size), fragments, size);
   struct fragment *generated = memcpy(malloc(size), fragments, size);
   run_fragments(twins.kernels[0], fragments, count);
   run_fragments(twins.kernels[1], native, count);
   run_fragments(twins.kernels[2], generated, count);
   expect_same(fragments, native, count, "native");
   expect_same(fragments, generated, count, "generated");
   const char *why = arbsl_kernel_why_interpreted(twins.kernels[2]);
   EXPECT((why == NULL) == IS_X86, "no code was generated: %s", why);
   free(native);
   free(generated);
}

void twins_renew(struct twins *twins, const char *source)
{
   arbsl_kernel_free(twins->kernels[2]);
   twins->kernels[2] = make_kernel(ARBSL_STAGE_FRAGMENT, ARBSL_TIER_JIT, source);
}

void twins_free(struct twins twins)
{
   for (size_t i = 0; i < COUNT_OF(twins.kernels); i++)
      arbsl_kernel_free(twins.kernels[i]);
}

const struct test tests[] = {
   TEST(test_arrays),
   TEST(test_control_flow),
   TEST(test_executable_memory),
   TEST(test_fork),
   TEST(test_indices),
   TEST(test_integers),
   TEST(test_maths),
   TEST(test_sampler),
   TEST(test_streams),
   {0},
};
