/*
 * generate FILE.shader_test...: prints how long the code generator takes for both stages of a
 * program, with a repeating and trilinear texture on each sampler. Each is timed once.
 */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "program.h"
#include "runtime/kernel.h"
#include "runtime/sampler.h"
#include "util/file.h"
#include "util/macros.h"
#include "util/os.h"

enum { MOST_VALUES = 1 << 16, MOST_SAMPLERS = 64, TEXELS = 32 };

/* A kernel generates its code when it is first bound. */
static double time_stage(const struct arbsl_program *program, enum arbsl_stage stage)
{
   static const union arbsl_scalar zeros[MOST_VALUES];
   struct kernel *kernel =
      checked(kernel_create(program, &(struct kernel_options){.stage = stage, .tier = TIER_JIT}));
   struct binding *binding = checked(binding_create(kernel));
   const struct signature *signature = kernel_signature(kernel);
   struct arbsl_sampler samplers[MOST_SAMPLERS] = {0};
   for (unsigned i = 0; i < signature->samplers.count; i++) {
      enum arbsl_texture_target target = signature->samplers.items[i].target;
      samplers[i].mag_filter = samplers[i].min_filter = ARBSL_FILTER_LINEAR;
      samplers[i].mipmap = ARBSL_MIPMAP_LINEAR;
      samplers[i].texture = checked(texture_create_with_echo(&(struct arbsl_texture_options){
         .size = sizeof(struct arbsl_texture_options),
         .target = target,
         .width = TEXELS,
         .height = target == ARBSL_TEXTURE_1D ? 1 : TEXELS,
         .levels = target == ARBSL_TEXTURE_RECTANGLE ? 1 : TEXELS,
      }));
   }

   int64_t start = clock_nanoseconds();
   binding_update(binding, zeros, &zeros->f, samplers);
   int64_t end = clock_nanoseconds();
   if (!arbsl_log_failed(kernel_log(kernel)) && !kernel_is_native(kernel))
      errx(EXIT_FAILURE, "no code was generated: %s", kernel_native_failure(kernel));

   for (unsigned i = 0; i < signature->samplers.count; i++)
      arbsl_texture_free((struct arbsl_texture *)samplers[i].texture);
   binding_free(binding);
   kernel_free(kernel);
   return 1e-6 * (double)(end - start);
}

static int compare_times(const void *a, const void *b)
{
   return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int argc, char **argv)
{
   if (argc < 2)
      errx(EXIT_FAILURE, "usage: generate FILE.shader_test...");
   size_t count = argc - 1, length;
   double *times = checked(calloc(count, sizeof *times));
   for (size_t i = 0; i < count; i++) {
      char *text = file_read(argv[i + 1], &length);
      if (!text)
         err(EXIT_FAILURE, "%s", argv[i + 1]);
      struct arbsl_program *program = build_program(text, length);
      for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++)
         times[i] += time_stage(program, stage);
      arbsl_program_free(program);
      free(text);
   }
   qsort(times, count, sizeof *times, compare_times);
   printf("%zu programs: the median takes %.3f ms, nine in ten at most %.3f ms, and the slowest "
          "%.3f ms\n",
          count, times[count / 2], times[count * 9 / 10], times[count - 1]);
   free(times);
   return EXIT_SUCCESS;
}
