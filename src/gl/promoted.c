/* Commands that OpenGL 2.0 added or widened, and that the host has otherwise or not at all. */
#include "gl/es/es.h"

void layer_glHint(struct context *gl, GLenum target, GLenum mode)
{
   if (target != GL_FRAGMENT_SHADER_DERIVATIVE_HINT)
      host.glHint(target, mode);
   else if (require(gl, mode >= GL_DONT_CARE && mode <= GL_NICEST, GL_INVALID_ENUM))
      gl->derivative_hint = mode;
}

void layer_glPointParameterfv(struct context *gl, GLenum pname, const GLfloat *params)
{
   if (pname != GL_POINT_SPRITE_COORD_ORIGIN) {
      host.glPointParameterfv(pname, params);
   } else if (*params != GL_LOWER_LEFT && *params != GL_UPPER_LEFT) {
      set_error(gl, GL_INVALID_VALUE);
   } else {
      gl->sprite_origin_lower_left = *params == GL_LOWER_LEFT;
      if (host_has(gl, FEATURE_SPRITE_ORIGIN))
         host.glPointParameterfv(pname, params);
   }
}

void layer_glPointParameterf(struct context *gl, GLenum pname, GLfloat param)
{
   if (pname == GL_POINT_DISTANCE_ATTENUATION)
      set_error(gl, GL_INVALID_ENUM);
   else
      layer_glPointParameterfv(gl, pname, &param);
}

void layer_glPointParameteri(struct context *gl, GLenum pname, GLint param)
{
   layer_glPointParameterf(gl, pname, param);
}

void layer_glPointParameteriv(struct context *gl, GLenum pname, const GLint *params)
{
   if (pname == GL_POINT_DISTANCE_ATTENUATION)
      layer_glPointParameterfv(gl, pname, (GLfloat[]){params[0], params[1], params[2]});
   else
      layer_glPointParameterf(gl, pname, *params);
}
