/*
 * compare-tiers FILE.shader_test...: runs both stages of each program with random inputs, uniforms
 * and textures, and wants the interpreter's very bits from generated code.
 */
#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "program.h"
#include "runtime/kernel.h"
#include "runtime/sampler.h"
#include "util/file.h"
#include "util/float_mode.h"
#include "util/macros.h"

enum { DRAWS = 3, MOST_SAMPLERS = 64 };

static unsigned seed, compared, overrun;

static unsigned random_below(unsigned end)
{
   return rand_r(&seed) % end;
}

static float random_float(void)
{
   return random_below(4) ? (float)random_below(1 << 20) * 0x1p-19f - 0.5f : (float)random_below(4);
}

static union arbsl_scalar *make_uniforms(const struct arbsl_program *program)
{
   size_t count;
   arbsl_program_uniforms(program, &count);
   union arbsl_scalar *values = checked(calloc(count + 1, sizeof *values));
   const struct arbsl_variable *v;
   for (size_t n = 0; (v = arbsl_program_variable(program, ARBSL_UNIFORMS, n)); n++)
      for (unsigned i = 0; v->location >= 0 && i < v->rows * v->columns * MAX2(v->length, 1); i++)
         values[v->location + i] =
            v->base == ARBSL_FLOAT
               ? (union arbsl_scalar){.f = random_float()}
               : (union arbsl_scalar){.u = random_below(v->base == ARBSL_BOOL ? 2 : 4)};
   return values;
}

static struct arbsl_sampler make_sampler(enum arbsl_texture_target target)
{
   unsigned width = random_below(2) ? 1u << random_below(5) : 1 + random_below(20);
   const struct arbsl_texture_options shape = {
      .size = sizeof shape,
      .target = target,
      .format = random_below(2) ? ARBSL_FORMAT_RGBA8 : random_below(ARBSL_FORMAT_RGBA32I),
      .width = width,
      .height = target == ARBSL_TEXTURE_1D     ? 1
                : target == ARBSL_TEXTURE_CUBE ? width
                                               : 8,
      .depth = target == ARBSL_TEXTURE_3D ? 4 : 1,
      .levels = target == ARBSL_TEXTURE_RECTANGLE ? 1 : 5,
   };
   struct arbsl_texture *texture =
      checked((random_below(2) ? texture_create_with_echo : arbsl_texture_create)(&shape));
   bool has_bytes = shape.format == ARBSL_FORMAT_RGBA8 || shape.format == ARBSL_FORMAT_SRGB8_ALPHA8;
   for (unsigned image = 0; image < 6 * shape.levels; image++) {
      struct arbsl_texture_image at = arbsl_texture_get_image(texture, image % 6, image / 6);
      unsigned words = at.width * at.height * at.depth;
      for (unsigned i = 0; i < words * (shape.format == ARBSL_FORMAT_RGBA32F ? 4 : 1); i++)
         ((union arbsl_scalar *)at.texels)[i] =
            has_bytes ? (union arbsl_scalar){.u = random_below(1 << 30) * 5}
                      : (union arbsl_scalar){.f = random_float()};
      texture_update_echo(texture, image % 6, image / 6);
   }
   struct arbsl_sampler sampler = {.texture = texture};
   sampler.mag_filter = random_below(4) > 0;
   sampler.min_filter = random_below(4) > 0;
   sampler.mipmap = random_below(ARBSL_MIPMAP_LINEAR + 1);
   sampler.compare = random_below(ARBSL_COMPARE_ALWAYS + 1);
   for (unsigned i = 0; i < 3; i++)
      sampler.wrap[i] = random_below(2) ? ARBSL_WRAP_REPEAT : random_below(ARBSL_WRAP_CLAMP + 1);
   return sampler;
}

static bool outputs_agree(const struct signature *signature, enum arbsl_stage stage,
                          struct binding *const *bindings, unsigned lanes)
{
   const union row *a = binding_outputs(bindings[0], 0), *b = binding_outputs(bindings[1], 0);
   int discard =
      stage == ARBSL_STAGE_FRAGMENT ? signature_output(signature, 4 * FRAGMENT_DISCARD) : -1;
   for (int row = 0; row < (int)signature->outputs.count; row++) {
      for (unsigned lane = 0; lane < lanes; lane++) {
         bool counts = discard < 0 || row == discard || !a[discard].i[lane];
         float expected = a[row].f[lane], found = b[row].f[lane];
         if (counts && a[row].i[lane] != b[row].i[lane] && !(isnan(expected) && isnan(found))) {
            printf("output %d of lane %u is %a, and not %a\n", row, lane, found, expected);
            return false;
         }
      }
   }
   return true;
}

static bool draws_agree(const struct arbsl_program *program, const struct signature *signature,
                        enum arbsl_stage stage, struct binding *const *bindings)
{
   union arbsl_scalar *uniforms = make_uniforms(program);
   float *state = checked(calloc(signature->state.count + 1, sizeof *state));
   struct arbsl_sampler samplers[MOST_SAMPLERS] = {0};
   for (unsigned i = 0; i < signature->state.count; i++)
      state[i] = random_float();
   for (unsigned i = 0; i < signature->samplers.count; i++)
      samplers[i] = make_sampler(signature->samplers.items[i].target);
   /* Lanes that lie close magnify their textures, and take the same branches. */
   float spread = ldexpf(1, -(int)random_below(6));
   for (unsigned row = 0; row < signature->inputs.count; row++) {
      float centre = random_float();
      for (unsigned lane = 0; lane < BATCH_LANES; lane++)
         binding_inputs(bindings[0], 0)[row].f[lane] = binding_inputs(bindings[1], 0)[row].f[lane] =
            centre + spread * random_float();
   }

   unsigned lanes = 4 + 4 * random_below(BATCH_LANES / 4);
   for (unsigned i = 0; i < 2; i++) {
      binding_update(bindings[i], uniforms, state, samplers);
      binding_run(bindings[i], 0, lanes);
   }
   /* Where a loop is stopped depends on how many lanes run side by side. */
   bool was_stopped = binding_warning(bindings[0]) || binding_warning(bindings[1]);
   bool agree = was_stopped || outputs_agree(signature, stage, bindings, lanes);
   ++*(was_stopped ? &overrun : &compared);

   for (unsigned i = 0; i < signature->samplers.count; i++)
      arbsl_texture_free((struct arbsl_texture *)samplers[i].texture);
   free(state);
   free(uniforms);
   return agree;
}

static bool tiers_agree(const struct arbsl_program *program, enum arbsl_stage stage)
{
   struct kernel *kernels[2];
   struct binding *bindings[2];
   for (unsigned i = 0; i < 2; i++) {
      const struct kernel_options options = {
         .stage = stage,
         .tier = i ? TIER_JIT : TIER_INTERPRETER,
         .is_fallback = true,
         .trace = &(struct arbsl_trace){.flags = ARBSL_TRACE_VALIDATE}};
      kernels[i] = checked(kernel_create(program, &options));
      bindings[i] = checked(binding_create(kernels[i]));
   }
   const char *log = arbsl_log_text(kernel_log(kernels[0]));
   bool exists = !strstr(log, "the program has no"), agree = true;
   for (unsigned draw = 0; exists && agree && draw < DRAWS; draw++)
      agree = draws_agree(program, kernel_signature(kernels[0]), stage, bindings);
   if (exists && !kernel_is_native(kernels[1])) {
      printf("%sno code was generated: %s\n", log, kernel_native_failure(kernels[1]));
      agree = false;
   }
   for (unsigned i = 0; i < 2; i++) {
      binding_free(bindings[i]);
      kernel_free(kernels[i]);
   }
   return agree;
}

int main(int argc, char **argv)
{
   unsigned failures = 0;
   float_mode_enter();
   for (int i = 1; i < argc; i++) {
      size_t length;
      char *text = file_read(argv[i], &length);
      if (!text)
         err(EXIT_FAILURE, "%s", argv[i]);
      seed = length;
      struct arbsl_program *program = build_program(text, length);
      if (!tiers_agree(program, ARBSL_STAGE_VERTEX) ||
          !tiers_agree(program, ARBSL_STAGE_FRAGMENT)) {
         printf("failed: %s\n", argv[i]);
         failures++;
      }
      arbsl_program_free(program);
      free(text);
   }
   printf("%d programs: %u failed; %u draws were compared, and in %u a loop was stopped\n",
          argc - 1, failures, compared, overrun);
   return failures || 100 * overrun >= compared;
}
