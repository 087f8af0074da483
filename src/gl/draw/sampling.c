#include "gl/draw/sampling.h"

#include <stdio.h>

#include "gl/host/verdict.h"

/* In a program's text. */
static const char *const target_names[TEXTURE_TARGETS] = {
   [ARBSL_TEXTURE_1D] = "1D",     [ARBSL_TEXTURE_2D] = "2D",          [ARBSL_TEXTURE_3D] = "3D",
   [ARBSL_TEXTURE_CUBE] = "CUBE", [ARBSL_TEXTURE_RECTANGLE] = "RECT",
};

static unsigned unit_of(const struct executable *executable, const struct uniform_slot *sampler)
{
   return executable->values[sampler->first_value].u;
}

/* ---- The state ---- */

static bool has_odd_size(const struct texture *texture)
{
   const GLsizei *size = base_image(texture)->host_size;
   return size[0] & (size[0] - 1) || size[1] & (size[1] - 1) || size[2] & (size[2] - 1);
}

struct wrapped_units find_wrapped_units(const struct context *gl,
                                        const struct executable *executable)
{
   struct wrapped_units units = {0};
   for (size_t i = 0; host_has_fault(gl, FAULT_SAMPLES_IN_PROGRAM) && i < executable->sampler_count;
        i++) {
      const struct uniform_slot *sampler = &executable->slots[i];
      const struct texture *texture = sampled_texture(gl, executable, sampler);
      /* The driver takes the mode of S for every axis, and scales a 3D texture whatever that is. */
      GLint mode = texture_integer(texture, TEXTURE_WRAP);
      bool wraps =
         mode == GL_REPEAT || mode == GL_MIRRORED_REPEAT || texture->target == ARBSL_TEXTURE_3D;
      if (sampler->variable->stages >> ARBSL_STAGE_FRAGMENT & 1 && wraps && has_odd_size(texture)) {
         units.all |= 1u << unit_of(executable, sampler);
         units.mirrored |= (uint32_t)(mode == GL_MIRRORED_REPEAT) << unit_of(executable, sampler);
      }
   }
   return units;
}

/* ---- The trial ---- */

/* Draws a rectangle that is culled. Returns how many fragment programs the driver compiled. */
static unsigned compiled_by_draw(struct context *gl, GLuint program)
{
   bind_layer_program(gl, ARBSL_STAGE_FRAGMENT, program);
   set_host_enables(gl, ENABLE_VERTEX_PROGRAM | ENABLE_FRAGMENT_PROGRAM, ENABLE_FRAGMENT_PROGRAM);
   const struct settings *s = settings(gl);
   host.glEnable(GL_CULL_FACE);
   host.glCullFace(GL_FRONT_AND_BACK);

   struct hearing hearing;
   open_hearing(&gl->host, &hearing);
   host.glRectf(0, 0, 0, 0);
   host.glFlush();
   close_hearing(&hearing);

   host.glCullFace(s->culled_face);
   host_set_enabled(GL_CULL_FACE, s->culls);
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
            sampler->shadow ? "SHADOW" : "", target_names[sampler->target]);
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
      if (!((sampler->variable->shadow && has_shadow_programs(gl)) || wrapped_units >> unit & 1) ||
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
