#include "gl/pixel/transfer.h"

#include "gl/context.h"

static const struct {
   GLenum name;
   GLfloat initial;
} modes[TRANSFER_MODES] = {
   {GL_RED_SCALE, 1},   {GL_GREEN_SCALE, 1}, {GL_BLUE_SCALE, 1}, {GL_ALPHA_SCALE, 1},
   {GL_DEPTH_SCALE, 1}, {GL_RED_BIAS},       {GL_GREEN_BIAS},    {GL_BLUE_BIAS},
   {GL_ALPHA_BIAS},     {GL_DEPTH_BIAS},     {GL_MAP_COLOR},     {GL_MAP_STENCIL},
   {GL_INDEX_SHIFT},    {GL_INDEX_OFFSET},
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
