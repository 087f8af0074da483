#include "gl/pixel/transfer.h"

#include "gl/context.h"

static const struct {
   GLenum name;
   GLfloat initial;
} modes[TRANSFER_MODES] = {
   {.name = GL_RED_SCALE, .initial = 1},
   {.name = GL_GREEN_SCALE, .initial = 1},
   {.name = GL_BLUE_SCALE, .initial = 1},
   {.name = GL_ALPHA_SCALE, .initial = 1},
   {.name = GL_DEPTH_SCALE, .initial = 1},
   {.name = GL_RED_BIAS},
   {.name = GL_GREEN_BIAS},
   {.name = GL_BLUE_BIAS},
   {.name = GL_ALPHA_BIAS},
   {.name = GL_DEPTH_BIAS},
   {.name = GL_MAP_COLOR},
   {.name = GL_MAP_STENCIL},
   {.name = GL_INDEX_SHIFT},
   {.name = GL_INDEX_OFFSET},
};

void adapt_glPixelTransferf(struct context *gl, GLenum pname, GLfloat param)
{
   gl->group->has_transfer_modes = true;
   host.glPixelTransferf(pname, param);
}

void adapt_glPixelTransferi(struct context *gl, GLenum pname, GLint param)
{
   adapt_glPixelTransferf(gl, pname, (GLfloat)param);
}

struct transfer begin_transfer(const struct context *gl)
{
   struct transfer saved;
   for (unsigned i = 0; i < TRANSFER_MODES; i++) {
      saved.modes[i] = gl->group->has_transfer_modes ? host_float(modes[i].name) : modes[i].initial;
      if (saved.modes[i] != modes[i].initial)
         host.glPixelTransferf(modes[i].name, modes[i].initial);
   }
   return saved;
}

void end_transfer(const struct transfer *saved)
{
   for (unsigned i = 0; i < TRANSFER_MODES; i++)
      if (saved->modes[i] != modes[i].initial)
         host.glPixelTransferf(modes[i].name, saved->modes[i]);
}
