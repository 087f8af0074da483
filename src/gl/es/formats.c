/* The pixel formats of OpenGL ES, where an unsized texture takes its precision from its data. */
#include "gl/es/es.h"

GLenum host_internal_format(const struct context *gl, GLenum format, GLenum type)
{
   static const struct {
      GLenum format, bytes, halves, floats;
   } formats[] = {
#define SIZES(name, bytes) {GL_##name, GL_##bytes, GL_##name##16F_ARB, GL_##name##32F_ARB}
      SIZES(ALPHA, ALPHA8), SIZES(LUMINANCE, LUMINANCE8), SIZES(LUMINANCE_ALPHA, LUMINANCE8_ALPHA8),
      SIZES(RGB, RGB8),     SIZES(RGBA, RGBA8),
#undef SIZES
   };
   if (!gl->embedded)
      return format;
   if (format == GL_RGB565 || format == GL_BGRA)
      return format == GL_BGRA ? GL_RGBA8 : GL_RGB5;
   for (size_t i = 0; i < COUNT_OF(formats); i++)
      if (formats[i].format == format)
         return type == GL_UNSIGNED_BYTE ? formats[i].bytes
                : type == GL_HALF_FLOAT  ? formats[i].halves
                : type == GL_FLOAT       ? formats[i].floats
                                         : format;
   return format;
}

static bool is_unsized(GLenum format)
{
   return (format >= GL_DEPTH_COMPONENT && format <= GL_LUMINANCE_ALPHA) || format == GL_BGRA ||
          format == GL_DEPTH_STENCIL;
}

/* The host checks the packed types. */
static bool check_pair(struct context *gl, GLenum format, GLenum type)
{
   bool is_wide = type == GL_UNSIGNED_SHORT || type == GL_UNSIGNED_INT;
   return require(gl, type != GL_BYTE && type != GL_SHORT && type != GL_INT, GL_INVALID_ENUM) &&
          require(gl,
                  is_wide == (format == GL_DEPTH_COMPONENT) &&
                     (format != GL_BGRA || type == GL_UNSIGNED_BYTE),
                  GL_INVALID_OPERATION);
}

bool es_allows_glTexImage2D(struct context *gl, GLenum target, GLint level, GLint internalformat,
                            GLsizei width, GLsizei height, GLint border, GLenum format, GLenum type,
                            const void *pixels)
{
   (void)target, (void)level, (void)width, (void)height, (void)pixels;
   return require(gl, !border && internalformat > 4, GL_INVALID_VALUE) && /* not a count */
          check_pair(gl, format, type) &&
          require(gl, !is_unsized(internalformat) || (GLenum)internalformat == format,
                  GL_INVALID_OPERATION);
}

bool es_allows_glTexSubImage2D(struct context *gl, GLenum target, GLint level, GLint xoffset,
                               GLint yoffset, GLsizei width, GLsizei height, GLenum format,
                               GLenum type, const void *pixels)
{
   (void)target, (void)level, (void)xoffset, (void)yoffset, (void)width, (void)height, (void)pixels;
   return check_pair(gl, format, type);
}
