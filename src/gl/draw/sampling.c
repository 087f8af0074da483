#include "gl/draw/sampling.h"

#include <stdio.h>

#include "gl/host/verdict.h"
#include "gl/texture/image.h"

static const struct target {
   const char *name; /* in a program's text */
   GLenum image;
   unsigned axes;
   bool scales_odd_sizes; /* whatever the wrap mode */
} targets[] = {
   [ARBSL_TEXTURE_1D] = {.name = "1D", .image = GL_TEXTURE_1D, .axes = 1},
   [ARBSL_TEXTURE_2D] = {.name = "2D", .image = GL_TEXTURE_2D, .axes = 2},
   [ARBSL_TEXTURE_3D] = {.name = "3D", .image = GL_TEXTURE_3D, .axes = 3, .scales_odd_sizes = true},
   [ARBSL_TEXTURE_CUBE] = {.name = "CUBE", .image = GL_TEXTURE_CUBE_MAP_POSITIVE_X, .axes = 1},
   [ARBSL_TEXTURE_RECTANGLE] = {.name = "RECT"}, /* which cannot repeat */
};

static unsigned unit_of(const struct executable *executable, const struct uniform_slot *sampler)
{
   return executable->values[sampler->first_value].u;
}

/* ---- The state ---- */

static bool has_odd_size(enum arbsl_texture_target target)
{
   GLint base = 0;
   host.glGetTexParameteriv(host_texture_target(target), GL_TEXTURE_BASE_LEVEL, &base);
   if (base && base > __builtin_ctz(host_integer(GL_MAX_TEXTURE_SIZE)))
      return false; /* there is no such level to ask about */
   for (unsigned axis = 0; axis < targets[target].axes; axis++) {
      GLsizei side = host_side(targets[target].image, base, axis);
      if (side != next_power_of_two(side))
         return true;
   }
   return false;
}

struct wrapped_units find_wrapped_units(const struct context *gl,
                                        const struct executable *executable)
{
   struct wrapped_units units = {0};
   if (!host_has_fault(gl, FAULT_SAMPLES_IN_PROGRAM) || !gl->group->has_odd_texture ||
       !executable->sampler_count)
      return units;
   GLenum active = host_integer(GL_ACTIVE_TEXTURE);
   for (size_t i = 0; i < executable->sampler_count; i++) {
      const struct uniform_slot *sampler = &executable->slots[i];
      enum arbsl_texture_target target = sampler->variable->target;
      if (!(sampler->variable->stages >> ARBSL_STAGE_FRAGMENT & 1) || !targets[target].axes)
         continue;
      unsigned unit = unit_of(executable, sampler);
      GLint mode = 0; /* the driver takes that of S for every axis */
      host.glActiveTexture(GL_TEXTURE0 + unit);
      host.glGetTexParameteriv(host_texture_target(target), GL_TEXTURE_WRAP_S, &mode);
      bool wraps = mode == GL_REPEAT || mode == GL_MIRRORED_REPEAT;
      if ((wraps || targets[target].scales_odd_sizes) && has_odd_size(target)) {
         units.all |= 1u << unit;
         units.mirrored |= (uint32_t)(mode == GL_MIRRORED_REPEAT) << unit;
      }
   }
   host.glActiveTexture(active);
   return units;
}

/* ---- The trial ---- */

/* Draws a rectangle that is culled. Returns how many fragment programs the driver compiled. */
static unsigned compiled_by_draw(struct context *gl, GLuint program)
{
   bind_layer_program(gl, ARBSL_STAGE_FRAGMENT, program);
   set_host_enables(gl, ENABLE_VERTEX_PROGRAM | ENABLE_FRAGMENT_PROGRAM, ENABLE_FRAGMENT_PROGRAM);
   bool culls = host.glIsEnabled(GL_CULL_FACE);
   GLenum culled = host_integer(GL_CULL_FACE_MODE);
   host.glEnable(GL_CULL_FACE);
   host.glCullFace(GL_FRONT_AND_BACK);

   struct hearing hearing;
   open_hearing(&gl->host, &hearing);
   host.glRectf(0, 0, 0, 0);
   host.glFlush();
   close_hearing(&hearing);

   host.glCullFace(culled);
   host_set_enabled(GL_CULL_FACE, culls);
   return hearing.stages[ARBSL_STAGE_FRAGMENT].count;
}

/* The same for a program of one lookup, which always fits. */
static unsigned compiled_for_lookup(struct context *gl, const struct arbsl_variable *sampler,
                                    unsigned unit)
{
   char text[160];
   snprintf(text, sizeof text,
            "!!ARBfp1.0\n%sTEX result.color, fragment.texcoord[0], texture[%u], %s%s;\nEND\n",
            sampler->shadow ? "OPTION ARB_fragment_program_shadow;\n" : "", unit,
            sampler->shadow ? "SHADOW" : "", targets[sampler->target].name);
   struct host_program lookup;
   unsigned count = load_host_program(gl, ARBSL_STAGE_FRAGMENT, text, false, &lookup)
                       ? 0
                       : compiled_by_draw(gl, lookup.name);
   delete_host_program(&lookup);
   return count;
}

static bool is_sampled(const struct arbsl_arb_bindings *bindings,
                       const struct uniform_slot *sampler)
{
   for (size_t i = 0; i < bindings->pinned_uniform_count; i++)
      if (bindings->pinned_uniforms[i] == sampler->first_value)
         return true;
   return false;
}

/*
 * The driver is silent both when it refuses and when it has no need to compile again. A short
 * program that samples the same texture tells the two apart.
 */
const char *try_with_textures(struct context *gl, const struct executable *executable,
                              const struct arbsl_arb_bindings *bindings, uint32_t wrapped_units,
                              GLuint program)
{
   if (!host_has_fault(gl, FAULT_SAMPLES_IN_PROGRAM) || !gives_verdicts(gl, ARBSL_STAGE_FRAGMENT))
      return NULL;
   for (size_t i = 0; i < executable->sampler_count; i++) {
      const struct uniform_slot *sampler = &executable->slots[i];
      unsigned unit = unit_of(executable, sampler);
      if (!(sampler->variable->shadow || wrapped_units >> unit & 1) ||
          !is_sampled(bindings, sampler))
         continue;
      unsigned expected = compiled_for_lookup(gl, sampler->variable, unit);
      if (expected)
         return compiled_by_draw(gl, program) < expected
                   ? "the driver's compiler refused its ARB program with these textures"
                   : NULL;
   }
   return NULL;
}
