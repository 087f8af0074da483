#include "gl/draw/repeats.h"

#include "gl/context.h"

static bool reads_stored_alpha(const struct settings *s)
{
   bool reads = false;
   for (unsigned i = 0; i < 2; i++)
      reads |= s->color_factors[i] == GL_DST_ALPHA ||
               s->color_factors[i] == GL_ONE_MINUS_DST_ALPHA ||
               s->color_factors[i] == GL_SRC_ALPHA_SATURATE;
   return reads;
}

struct repeats find_repeats(struct context *gl, bool makes_polygons)
{
   bool has_two_equations = gl->alpha_equation;
   bool has_two_faces = makes_polygons && gl->stencil.host_lacks_back;
   if ((!has_two_equations && !has_two_faces) || gl->selects_or_feeds_back)
      return (struct repeats){0};
   const struct settings *s = settings(gl);
   struct repeats repeats = {
      .by_channels = has_two_equations && s->blends && !s->applies_logic && s->color_mask[3] &&
                     framebuffer_integer(gl, GL_ALPHA_BITS),
      .by_faces = has_two_faces && s->tests_stencil,
   };
   unsigned written = tested_and_written(gl);
   repeats.keeps_order = (repeats.by_channels && (written || reads_stored_alpha(s))) ||
                         (repeats.by_faces && (written_channels(s) || written >> PLANE_DEPTH & 1 ||
                                               !stencil_commutes(gl)));
   return repeats;
}

struct iterations {
   struct repeats repeats;
   void (*send)(struct context *gl, const void *data, bool is_last);
   const void *data;
};

/* The colours go first, since they may depend on the alpha as it was. */
static void by_channels(struct context *gl, const struct iterations *iterations,
                        enum stencil_face face, bool is_last)
{
   if (iterations->repeats.by_channels) {
      const struct settings *s = settings(gl);
      unsigned channels = written_channels(s) & drawn_channels(gl);
      suspend_query(gl);
      mask_channels(channels & 7);
      host.glDepthMask(false);
      send_stencil_unwritten(gl, face);
      iterations->send(gl, iterations->data, false);
      resume_query(gl);

      mask_channels(channels & 8);
      host.glDepthMask(s->writes_depth);
      host.glBlendEquation(gl->alpha_equation);
      send_stencil_face(gl, face);
      iterations->send(gl, iterations->data, is_last);
      mask_channels(channels);
      host.glBlendEquation(s->color_equation);
   } else {
      send_stencil_face(gl, face);
      iterations->send(gl, iterations->data, is_last);
   }
}

void repeat(struct context *gl, struct repeats repeats,
            void (*send)(struct context *gl, const void *data, bool is_last), const void *data)
{
   const struct iterations iterations = {repeats, send, data};
   if (!has_repeats(repeats)) {
      send(gl, data, true);
   } else if (!repeats.by_faces) {
      by_channels(gl, &iterations, STENCIL_FRONT, true);
   } else {
      const struct settings *s = settings(gl);
      host.glEnable(GL_CULL_FACE);
      for (enum stencil_face face = STENCIL_FRONT; face <= STENCIL_BACK; face++) {
         GLenum shown = GL_FRONT + face, other = GL_BACK - face;
         host.glCullFace(s->culls && s->culled_face != (GLint)other ? GL_FRONT_AND_BACK : other);
         by_channels(gl, &iterations, face, shown == GL_BACK);
      }
      host.glCullFace(s->culled_face);
      host_set_enabled(GL_CULL_FACE, s->culls);
      send_stencil(gl);
   }
}

/* ---- The equations ---- */

void layer_glBlendEquation(struct context *gl, GLenum mode)
{
   if (HOST_TRY(gl, glBlendEquation(mode)))
      gl->alpha_equation = 0;
}

void layer_glBlendEquationSeparate(struct context *gl, GLenum modeRGB, GLenum modeAlpha)
{
   bool is_equation = modeAlpha >= GL_FUNC_ADD && modeAlpha <= GL_FUNC_REVERSE_SUBTRACT &&
                      modeAlpha != GL_BLEND_EQUATION;
   if (host_has(gl, FEATURE_BLEND_EQUATION_SEPARATE))
      host.glBlendEquationSeparate(modeRGB, modeAlpha);
   else if (require(gl, is_equation, GL_INVALID_ENUM) && HOST_TRY(gl, glBlendEquation(modeRGB)))
      gl->alpha_equation = modeAlpha == modeRGB ? 0 : modeAlpha;
}
