#include "gl/fallback/stage.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "gl/context.h"
#include "gl/draw/state_uniforms.h"

struct cpu_stage *cpu_stage_create(const struct arbsl_program *program,
                                   const struct kernel_options *options)
{
   struct cpu_stage *stage = calloc(1, sizeof *stage);
   if (stage && (stage->kernel = kernel_create(program, options))) {
      const struct signature *signature = stage->signature = kernel_signature(stage->kernel);
      stage->binding = binding_create(stage->kernel);
      stage->state = calloc(signature->state.count + 1, sizeof *stage->state);
      stage->samplers = calloc(signature->samplers.count + 1, sizeof *stage->samplers);
      stage->mirrors = calloc(signature->samplers.count + 1, sizeof(struct mirror *));
      if (stage->binding && stage->state && stage->samplers && stage->mirrors)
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
   free(stage->mirrors);
   free(stage);
}

static void read_state(struct cpu_stage *stage)
{
   GLfloat values[STATE_UNIFORM_COUNT][MAX_STATE_ELEMENTS][MAX_STATE_SIZE];
   uint8_t known[STATE_UNIFORM_COUNT] = {0};
   for (unsigned i = 0; i < stage->signature->state.count; i++) {
      struct state_component wanted = stage->signature->state.items[i];
      unsigned size = state_uniform_size(wanted.uniform), element = wanted.offset / size;
      if (!(known[wanted.uniform] >> element & 1))
         read_state_uniform(wanted.uniform, element, values[wanted.uniform][element]);
      known[wanted.uniform] |= 1 << element;
      stage->state[i] = values[wanted.uniform][element][wanted.offset % size];
   }
}

/* ---- Samplers ---- */

static GLfloat parameter(GLenum target, GLenum name)
{
   GLfloat value = 0;
   host.glGetTexParameterfv(target, name, &value);
   return value;
}

/* Where the parameter's value is among `choices`; 0 if it is not. */
static unsigned choice(GLenum target, GLenum name, const GLenum *choices, unsigned count)
{
   GLenum value = parameter(target, name);
   while (--count && choices[count] != value)
      continue;
   return count;
}

static void read_filters(GLenum target, struct arbsl_sampler *sampler)
{
   static const GLenum filters[] = {
      GL_NEAREST,
      GL_LINEAR,
      GL_NEAREST_MIPMAP_NEAREST,
      GL_LINEAR_MIPMAP_NEAREST,
      GL_NEAREST_MIPMAP_LINEAR,
      GL_LINEAR_MIPMAP_LINEAR,
   };
   unsigned minifying = choice(target, GL_TEXTURE_MIN_FILTER, filters, COUNT_OF(filters));
   sampler->mag_filter = choice(target, GL_TEXTURE_MAG_FILTER, filters, COUNT_OF(filters));
   sampler->min_filter = minifying % 2;
   sampler->mipmap = minifying / 2;

   GLfloat unit_bias = 0, most_bias = host_float(GL_MAX_TEXTURE_LOD_BIAS);
   host.glGetTexEnvfv(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, &unit_bias);
   sampler->lod_bias =
      fmaxf(fminf(parameter(target, GL_TEXTURE_LOD_BIAS) + unit_bias, most_bias), -most_bias);
   sampler->clamps_lod = true;
   sampler->min_lod = parameter(target, GL_TEXTURE_MIN_LOD);
   sampler->max_lod = parameter(target, GL_TEXTURE_MAX_LOD);
}

static void read_wrapping(GLenum target, struct arbsl_sampler *sampler)
{
   static const GLenum names[] = {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R};
   static const GLenum wraps[] = {
      [ARBSL_WRAP_REPEAT] = GL_REPEAT,
      [ARBSL_WRAP_MIRRORED_REPEAT] = GL_MIRRORED_REPEAT,
      [ARBSL_WRAP_CLAMP_TO_EDGE] = GL_CLAMP_TO_EDGE,
      [ARBSL_WRAP_CLAMP_TO_BORDER] = GL_CLAMP_TO_BORDER,
      [ARBSL_WRAP_CLAMP] = GL_CLAMP,
      [ARBSL_WRAP_MIRROR_CLAMP_TO_EDGE] = GL_MIRROR_CLAMP_TO_EDGE_EXT,
      [ARBSL_WRAP_MIRROR_CLAMP_TO_BORDER] = GL_MIRROR_CLAMP_TO_BORDER_EXT,
      [ARBSL_WRAP_MIRROR_CLAMP] = GL_MIRROR_CLAMP_EXT,
   };
   for (unsigned axis = 0; axis < 3; axis++)
      sampler->wrap[axis] = choice(target, names[axis], wraps, COUNT_OF(wraps));
}

/* Sampling clamps it by the texture's format, but the query as fragments are clamped. */
static void read_border(const struct context *gl, GLenum target, const struct mirror *mirror,
                        GLfloat border[4])
{
   GLenum clamping = mirror->holds_floats && host_has(gl, FEATURE_FLOAT_COLORS)
                        ? host_integer(GL_CLAMP_FRAGMENT_COLOR_ARB)
                        : GL_FALSE;
   if (clamping)
      host.glClampColor(GL_CLAMP_FRAGMENT_COLOR_ARB, GL_FALSE);
   host.glGetTexParameterfv(target, GL_TEXTURE_BORDER_COLOR, border);
   if (clamping)
      host.glClampColor(GL_CLAMP_FRAGMENT_COLOR_ARB, clamping);
   for (unsigned i = 0; i < 4 && !mirror->holds_floats; i++)
      border[i] = fminf(fmaxf(border[i], 0), 1);
   spread_channels(mirror->channels, border);
}

static void read_comparison(GLenum target, struct arbsl_sampler *sampler)
{
   static const GLenum modes[] = {
      [ARBSL_DEPTH_LUMINANCE] = GL_LUMINANCE,
      [ARBSL_DEPTH_INTENSITY] = GL_INTENSITY,
      [ARBSL_DEPTH_ALPHA] = GL_ALPHA,
      [ARBSL_DEPTH_RED] = GL_RED,
   };
   sampler->depth_mode = choice(target, GL_DEPTH_TEXTURE_MODE, modes, COUNT_OF(modes));
   if (parameter(target, GL_TEXTURE_COMPARE_MODE) != GL_NONE)
      sampler->compare =
         ARBSL_COMPARE_NEVER + (GLenum)parameter(target, GL_TEXTURE_COMPARE_FUNC) - GL_NEVER;
}

/* Of the active unit. NULL if memory ran out. */
static struct mirror *read_sampler(struct context *gl, enum arbsl_texture_target kind,
                                   struct arbsl_sampler *sampler)
{
   GLenum target = host_texture_target(kind);
   *sampler = (struct arbsl_sampler){sizeof *sampler};
   read_filters(target, sampler);
   if (host_has(gl, FEATURE_ANISOTROPY))
      sampler->max_anisotropy = fminf(parameter(target, GL_TEXTURE_MAX_ANISOTROPY_EXT),
                                      host_float(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT));
   struct mirror *mirror = acquire_mirror(gl, kind, sampler->mipmap);
   if (!mirror)
      return NULL;
   GLfloat levels = parameter(target, GL_TEXTURE_MAX_LEVEL) - mirror->base_level + 1;
   sampler->level_count = fmaxf(levels, 1);
   sampler->texture = levels >= 1 || !sampler->mipmap ? mirror->texture : NULL;
   read_wrapping(target, sampler);
   read_border(gl, target, mirror, sampler->border);
   if (mirror->shape.format == ARBSL_FORMAT_DEPTH32F)
      read_comparison(target, sampler);
   return mirror;
}

static bool read_samplers(struct context *gl, struct cpu_stage *stage,
                          const struct executable *executable)
{
   bool succeeded = true;
   GLenum active = host_integer(GL_ACTIVE_TEXTURE);
   for (unsigned i = 0; i < stage->signature->samplers.count; i++) {
      const struct sampler_use *use = &stage->signature->samplers.items[i];
      host.glActiveTexture(GL_TEXTURE0 + executable->values[use->uniform].u);
      stage->mirrors[i] = read_sampler(gl, use->target, &stage->samplers[i]);
      succeeded &= stage->mirrors[i] != NULL;
   }
   host.glActiveTexture(active);
   return succeeded;
}

/* ---- Draws ---- */

bool cpu_stage_begin(struct context *gl, struct cpu_stage *stage,
                     const struct executable *executable)
{
   read_state(stage);
   if (stage->signature->samplers.count && !read_samplers(gl, stage, executable))
      return false;
   binding_update(stage->binding, executable->values, stage->state, stage->samplers);
   return true;
}

void cpu_stage_end(struct cpu_stage *stage)
{
   for (unsigned i = 0; i < stage->signature->samplers.count; i++)
      release_mirror(stage->mirrors[i]);
   const char *warning = binding_warning(stage->binding);
   if (warning && !stage->has_warned)
      fprintf(stderr, "arbsl: %s\n", warning);
   stage->has_warned |= warning != NULL;
}
