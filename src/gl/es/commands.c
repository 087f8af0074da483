#include <float.h>
#include <math.h>

#include "gl/es/es.h"

void start_embedded(struct context *gl)
{
   gl->host_state.own.enables |= ENABLE_POINT_SIZE | ENABLE_POINT_SPRITE;
}

/* ---- Enums that it has, but not for these commands ---- */

bool es_has_state(struct context *gl, GLenum name)
{
   return require(gl,
                  name != GL_TEXTURE_2D && name != GL_TEXTURE_3D && name != GL_TEXTURE_CUBE_MAP &&
                     name != GL_VERTEX_ARRAY,
                  GL_INVALID_ENUM);
}

static bool check_capability(struct context *gl, GLenum name)
{
   static const GLenum capabilities[] = {
      GL_BLEND,           GL_CULL_FACE,    GL_DEBUG_OUTPUT,        GL_DEBUG_OUTPUT_SYNCHRONOUS,
      GL_DEPTH_TEST,      GL_DITHER,       GL_POLYGON_OFFSET_FILL, GL_SAMPLE_ALPHA_TO_COVERAGE,
      GL_SAMPLE_COVERAGE, GL_SCISSOR_TEST, GL_STENCIL_TEST,
   };
   bool found = false;
   for (size_t i = 0; i < COUNT_OF(capabilities); i++)
      found |= capabilities[i] == name;
   return require(gl, found, GL_INVALID_ENUM);
}

bool es_allows_glEnable(struct context *gl, GLenum cap)
{
   return check_capability(gl, cap);
}

bool es_allows_glDisable(struct context *gl, GLenum cap)
{
   return check_capability(gl, cap);
}

bool es_allows_glIsEnabled(struct context *gl, GLenum cap)
{
   return check_capability(gl, cap);
}

static bool is_texture_parameter(struct context *gl, GLenum name, GLfloat value)
{
   bool wraps = name == GL_TEXTURE_WRAP_S || name == GL_TEXTURE_WRAP_T || name == GL_TEXTURE_WRAP_R;
   bool is_mode = value == GL_REPEAT || value == GL_MIRRORED_REPEAT || value == GL_CLAMP_TO_EDGE ||
                  value == GL_CLAMP_TO_BORDER;
   return require(gl, !wraps || is_mode, GL_INVALID_ENUM);
}

bool es_allows_glTexParameterf(struct context *gl, GLenum target, GLenum pname, GLfloat param)
{
   (void)target;
   return is_texture_parameter(gl, pname, roundf(param));
}

bool es_allows_glTexParameteri(struct context *gl, GLenum target, GLenum pname, GLint param)
{
   return es_allows_glTexParameterf(gl, target, pname, param);
}

bool es_allows_glTexParameterfv(struct context *gl, GLenum target, GLenum pname,
                                const GLfloat *params)
{
   return es_allows_glTexParameterf(gl, target, pname, *params);
}

bool es_allows_glTexParameteriv(struct context *gl, GLenum target, GLenum pname,
                                const GLint *params)
{
   return es_allows_glTexParameterf(gl, target, pname, *params);
}

bool es_allows_glBlendFuncSeparate(struct context *gl, GLenum sfactorRGB, GLenum dfactorRGB,
                                   GLenum sfactorAlpha, GLenum dfactorAlpha)
{
   (void)sfactorRGB, (void)sfactorAlpha;
   return require(gl, dfactorRGB != GL_SRC_ALPHA_SATURATE && dfactorAlpha != GL_SRC_ALPHA_SATURATE,
                  GL_INVALID_ENUM);
}

bool es_allows_glBlendFunc(struct context *gl, GLenum sfactor, GLenum dfactor)
{
   return es_allows_glBlendFuncSeparate(gl, sfactor, dfactor, sfactor, dfactor);
}

/* ---- Commands of its own ---- */

void layer_glClearDepthf(struct context *gl, GLfloat d)
{
   (void)gl;
   host.glClearDepth(d);
}

void layer_glDepthRangef(struct context *gl, GLfloat n, GLfloat f)
{
   (void)gl;
   host.glDepthRange(n, f);
}

void layer_glReleaseShaderCompiler(struct context *gl)
{
   (void)gl; /* it keeps nothing between shaders */
}

void layer_glShaderBinary(struct context *gl, GLsizei count, const GLuint *shaders,
                          GLenum binaryFormat, const void *binary, GLsizei length)
{
   (void)shaders, (void)binaryFormat, (void)binary;
   set_error(gl, count < 0 || length < 0 ? GL_INVALID_VALUE : GL_INVALID_ENUM);
}

/* Every precision is a float, and so is an int in an ARB program. */
void layer_glGetShaderPrecisionFormat(struct context *gl, GLenum shadertype, GLenum precisiontype,
                                      GLint *range, GLint *precision)
{
   if (!require(gl,
                (shadertype == GL_VERTEX_SHADER || shadertype == GL_FRAGMENT_SHADER) &&
                   precisiontype >= GL_LOW_FLOAT && precisiontype <= GL_HIGH_INT,
                GL_INVALID_ENUM))
      return;
   bool is_float = precisiontype <= GL_HIGH_FLOAT;
   range[0] = range[1] = is_float ? FLT_MAX_EXP - 1 : FLT_MANT_DIG;
   *precision = is_float ? FLT_MANT_DIG - 1 : 0;
}
