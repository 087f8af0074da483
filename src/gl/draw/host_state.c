#include "gl/draw/host_state.h"

#include <stdlib.h>

#include "gl/context.h"

/* ---- Enables ---- */

/* In the order of the bits of enum enable. All are saved by GL_ENABLE_BIT as well. */
static const struct {
   GLenum name;
   GLbitfield group;
} capabilities[] = {
#define PLANE(n)                             \
   {                                         \
      GL_CLIP_PLANE0 + (n), GL_TRANSFORM_BIT \
   }
   PLANE(0),
   PLANE(1),
   PLANE(2),
   PLANE(3),
   PLANE(4),
   PLANE(5),
   PLANE(6),
   PLANE(7),
#undef PLANE
   {.name = GL_VERTEX_PROGRAM_ARB},
   {.name = GL_FRAGMENT_PROGRAM_ARB},
   {.name = GL_VERTEX_PROGRAM_TWO_SIDE},
   {.name = GL_VERTEX_PROGRAM_POINT_SIZE},
   {.name = GL_POINT_SPRITE, .group = GL_POINT_BIT},
   {.name = GL_STENCIL_TEST_TWO_SIDE_EXT, .group = GL_STENCIL_BUFFER_BIT},
};

static unsigned offered_capabilities(const struct context *gl)
{
   return ((1u << gl->language.limits.clip_planes) - 1) | ENABLE_VERTEX_PROGRAM |
          ENABLE_FRAGMENT_PROGRAM | ENABLE_TWO_SIDE | ENABLE_POINT_SIZE | ENABLE_POINT_SPRITE |
          (host_has(gl, FEATURE_STENCIL_FACES) ? ENABLE_TWO_SIDED_STENCIL : 0);
}

/* 0 for a capability that is the host's business alone. */
static unsigned enable_bit(const struct context *gl, GLenum name)
{
   for (unsigned i = 0; i < COUNT_OF(capabilities); i++)
      if (capabilities[i].name == name)
         return 1u << i & offered_capabilities(gl);
   return 0;
}

static unsigned emulated_capabilities(const struct context *gl)
{
   return host_has(gl, FEATURE_POINT_SPRITES) ? 0 : ENABLE_POINT_SPRITE;
}

void set_host_enables(struct context *gl, unsigned mask, unsigned enables)
{
   mask &= ~emulated_capabilities(gl);
   FOREACH_BIT (i, (gl->host_state.host.enables ^ enables) & mask)
      host_set_enabled(capabilities[i].name, enables >> i & 1);
   assign_bits(&gl->host_state.host.enables, mask, enables);
}

void restore_enables(struct context *gl, GLbitfield groups, unsigned saved)
{
   FOREACH_BIT (i, offered_capabilities(gl)) {
      if (groups & (capabilities[i].group | GL_ENABLE_BIT)) {
         assign_bits(&gl->host_state.own.enables, 1u << i, saved);
         assign_bits(&gl->host_state.host.enables, 1u << i & ~emulated_capabilities(gl),
                     !(emulated_capabilities(gl) >> i & 1) && host.glIsEnabled(capabilities[i].name)
                        ? ~0u
                        : 0);
      }
   }
}

static void set_enabled(struct context *gl, GLenum name, bool enabled)
{
   if (name == GL_COLOR_MATERIAL)
      return_places(gl, place_of(ATTRIBUTE_COLOR));
   gl->evaluation.is_in_use |= enabled && is_position_map(name);
   unsigned bit = enable_bit(gl, name);
   assign_bits(&gl->host_state.own.enables, bit, enabled ? ~0u : 0);
   bool *flag = bit ? NULL : message_switch(&gl->messages, name);
   if (flag)
      *flag = enabled;
   else if (bit == ENABLE_TWO_SIDED_STENCIL)
      send_stencil(gl);
   else if (!bit && !set_texture_enabled(gl, name, enabled) &&
            !set_array_enabled(gl, name, enabled))
      host_set_enabled(name, enabled);
   note_enable(gl, name, enabled);
}

void layer_glEnable(struct context *gl, GLenum cap)
{
   set_enabled(gl, cap, true);
}

void layer_glDisable(struct context *gl, GLenum cap)
{
   set_enabled(gl, cap, false);
}

GLboolean layer_glIsEnabled(struct context *gl, GLenum cap)
{
   const bool *flag = message_switch(&gl->messages, cap);
   if (flag)
      return *flag;
   unsigned bit = enable_bit(gl, cap);
   GLint value;
   if (query_array_enabled(gl, cap, &value) || query_texture_enabled(gl, cap, &value))
      return value;
   return bit ? (gl->host_state.own.enables & bit) != 0 : host.glIsEnabled(cap);
}

bool query_host_state(const struct context *gl, GLenum name, GLint *value)
{
   unsigned bit = enable_bit(gl, name);
   if (bit)
      *value = (gl->host_state.own.enables & bit) != 0;
   else if (name == GL_PROGRAM_ERROR_POSITION_ARB && gl->host_state.own_error.text)
      *value = gl->host_state.own_error.position;
   else
      return false;
   return true;
}

/* ---- Programs ---- */

void bind_layer_program(struct context *gl, enum arbsl_stage stage, GLuint name)
{
   struct host_state *state = &gl->host_state;
   if (!state->program_borrowed[stage]) {
      GLint bound = 0;
      host.glGetProgramivARB(program_target(stage), GL_PROGRAM_BINDING_ARB, &bound);
      state->own.programs[stage] = state->host.programs[stage] = bound;
      state->program_borrowed[stage] = true;
   }
   if (state->host.programs[stage] != name)
      host.glBindProgramARB(program_target(stage), name);
   state->host.programs[stage] = name;
}

void bind_own_program(struct context *gl, enum arbsl_stage stage)
{
   struct host_state *state = &gl->host_state;
   if (state->program_borrowed[stage])
      host.glBindProgramARB(program_target(stage), state->own.programs[stage]);
   state->program_borrowed[stage] = false;
}

void with_own_programs(struct context *gl, const struct host_call *call)
{
   for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++)
      bind_own_program(gl, stage);
   run_host_call(gl, call);
}

void prepare_own_load(struct context *gl)
{
   free(gl->host_state.own_error.text);
   gl->host_state.own_error.text = NULL;
   for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++)
      bind_own_program(gl, stage);
}

void save_own_program_error(struct context *gl)
{
   if (gl->host_state.own_error.text)
      return;
   const char *text = (const char *)host.glGetString(GL_PROGRAM_ERROR_STRING_ARB);
   gl->host_state.own_error.text = strdup(text ? text : "");
   gl->host_state.own_error.position = host_integer(GL_PROGRAM_ERROR_POSITION_ARB);
}
