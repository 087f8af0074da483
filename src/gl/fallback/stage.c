#include "gl/fallback/stage.h"

#include <math.h>
#include <stdlib.h>

#include "gl/context.h"
#include "gl/draw/state_uniforms.h"
#include "util/os.h"

struct cpu_stage *cpu_stage_create(const struct arbsl_program *program,
                                   const struct kernel_options *options)
{
   struct cpu_stage *stage = calloc(1, sizeof *stage);
   if (stage && (stage->kernel = kernel_create(program, options))) {
      const struct signature *signature = stage->signature = kernel_signature(stage->kernel);
      stage->binding = binding_create(stage->kernel);
      stage->state = calloc(signature->state.count + 1, sizeof *stage->state);
      stage->samplers = calloc(signature->samplers.count + 1, sizeof *stage->samplers);
      stage->shadow_copies = calloc(signature->samplers.count + 1, sizeof(struct shadow_copy *));
      if (stage->binding && stage->state && stage->samplers && stage->shadow_copies)
         return stage;
   }
   cpu_stage_free(stage);
   return NULL;
}

void cpu_stage_free(struct cpu_stage *stage)
{
   if (!stage)
      return;
   binding_free(stage->binding);
   kernel_free(stage->kernel);
   free(stage->state);
   free(stage->samplers);
   free(stage->shadow_copies);
   free(stage);
}

static void read_state(const struct context *gl, struct cpu_stage *stage)
{
   GLfloat values[STATE_UNIFORM_COUNT][MAX_STATE_ELEMENTS][MAX_STATE_SIZE];
   uint8_t known[STATE_UNIFORM_COUNT] = {0};
   for (unsigned i = 0; i < stage->signature->state.count; i++) {
      struct state_component wanted = stage->signature->state.items[i];
      unsigned size = state_uniform_size(wanted.uniform), element = wanted.offset / size;
      if (!(known[wanted.uniform] >> element & 1))
         read_state_uniform(gl, wanted.uniform, element, values[wanted.uniform][element]);
      known[wanted.uniform] |= 1 << element;
      stage->state[i] = values[wanted.uniform][element][wanted.offset % size];
   }
}

static bool read_samplers(struct context *gl, struct cpu_stage *stage,
                          const struct executable *executable)
{
   bool succeeded = true;
   for (unsigned i = 0; i < stage->signature->samplers.count; i++) {
      const struct sampler_use *use = &stage->signature->samplers.items[i];
      const struct unit_bindings *unit = &gl->textures.units[executable->values[use->uniform].u];
      struct texture *texture = unit->bound[use->target];
      struct shadow_copy *shadow_copy = stage->shadow_copies[i] = acquire_shadow_copy(gl, texture);
      struct arbsl_sampler *sampler = &stage->samplers[i];
      *sampler = describe_sampler(texture);
      sampler->texture = shadow_copy && is_complete(texture) ? shadow_copy->texture : NULL;
      sampler->lod_bias =
         fmaxf(fminf(sampler->lod_bias + unit->lod_bias, gl->host.lod_bias), -gl->host.lod_bias);
      sampler->max_anisotropy = fminf(sampler->max_anisotropy, gl->host.anisotropy);
      succeeded &= shadow_copy != NULL;
   }
   return succeeded;
}

bool cpu_stage_begin(struct context *gl, struct cpu_stage *stage,
                     const struct executable *executable)
{
   read_state(gl, stage);
   if (stage->signature->samplers.count && !read_samplers(gl, stage, executable))
      return false;
   binding_update(stage->binding, executable->values, stage->state, stage->samplers);
   return true;
}

void cpu_stage_end(struct cpu_stage *stage)
{
   for (unsigned i = 0; i < stage->signature->samplers.count; i++)
      release_shadow_copy(stage->shadow_copies[i]);
   const char *warning = binding_warning(stage->binding);
   if (warning && !stage->has_warned)
      log_printf("arbsl: %s\n", warning);
   stage->has_warned |= warning != NULL;
}
