/* KHR_robustness. Only the host can tell of a reset, or promise that any access is safe. */
#include "gl/robustness.h"

#include "gl/es/es.h"

static bool host_is_robust(const struct context *gl)
{
   return lists_extension(gl->host.extensions, "GL_KHR_robustness");
}

GLenum layer_glGetGraphicsResetStatus(struct context *gl)
{
   return host_is_robust(gl) ? host.glGetGraphicsResetStatus() : GL_NO_ERROR;
}

bool query_robustness(const struct context *gl, GLenum name, GLint *value)
{
   if (name != GL_RESET_NOTIFICATION_STRATEGY && name != GL_CONTEXT_ROBUST_ACCESS)
      return false;
   *value = host_is_robust(gl)                 ? host_integer(name)
            : name == GL_CONTEXT_ROBUST_ACCESS ? GL_FALSE
                                               : GL_NO_RESET_NOTIFICATION;
   return true;
}

void layer_glReadnPixels(struct context *gl, GLint x, GLint y, GLsizei width, GLsizei height,
                         GLenum format, GLenum type, GLsizei bufSize, void *data)
{
   struct pixels to =
      program_pixels(gl, PACK, format, type, 2, (GLsizei[]){width, height, 1}, data);
   if ((!gl->embedded || es_allows_glReadPixels(gl, x, y, width, height, format, type, data)) &&
       require(gl, to.buffer || pixels_fit(&to, MAX2(bufSize, 0)), GL_INVALID_OPERATION))
      layer_glReadPixels(gl, x, y, width, height, format, type, data);
}
