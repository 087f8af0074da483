/* OLDGL_MEMORY: an image or a buffer of more bytes is GL_OUT_OF_MEMORY. Also counts what is read.
 */
#include <stdlib.h>

#include "oldgl.h"

enum { TEXEL_SIZE = 4 }; /* whatever the format */

EXPORT atomic_long oldgl_counters[OLDGL_COUNTERS];

static _Thread_local bool is_out_of_memory;

static GLenum get_error(void)
{
   if (!is_out_of_memory)
      return REAL(glGetError)();
   is_out_of_memory = false;
   return GL_OUT_OF_MEMORY;
}

static bool is_proxy(GLenum target)
{
   return target == GL_PROXY_TEXTURE_1D || target == GL_PROXY_TEXTURE_2D ||
          target == GL_PROXY_TEXTURE_3D || target == GL_PROXY_TEXTURE_CUBE_MAP ||
          target == GL_PROXY_TEXTURE_RECTANGLE;
}

static bool allocate(GLenum target, double bytes)
{
   const char *most = getenv("OLDGL_MEMORY");
   bool fits = !most || is_proxy(target) || bytes <= strtod(most, NULL);
   is_out_of_memory |= !fits;
   return fits;
}

#define IMAGE GLenum target, GLint level, GLint internal
#define PIXELS GLint border, GLenum format, GLenum type, const void *pixels

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define ALLOCATOR(name, bytes, parameters, arguments) \
   static void limited_##name parameters              \
   {                                                  \
      if (allocate(target, bytes))                    \
         MESA(void(*) parameters, name) arguments;    \
   }
/* NOLINTEND(bugprone-macro-parentheses) */

/* clang-format off */
ALLOCATOR(glTexImage1D, 1.0 * TEXEL_SIZE * width, (IMAGE, GLsizei width, PIXELS),
          (target, level, internal, width, border, format, type, pixels))
ALLOCATOR(glTexImage2D, 1.0 * TEXEL_SIZE * width * height,
          (IMAGE, GLsizei width, GLsizei height, PIXELS),
          (target, level, internal, width, height, border, format, type, pixels))
ALLOCATOR(glTexImage3D, 1.0 * TEXEL_SIZE * width * height * depth,
          (IMAGE, GLsizei width, GLsizei height, GLsizei depth, PIXELS),
          (target, level, internal, width, height, depth, border, format, type, pixels))
ALLOCATOR(glCopyTexImage2D, 1.0 * TEXEL_SIZE * width * height,
          (IMAGE, GLint x, GLint y, GLsizei width, GLsizei height, GLint border),
          (target, level, internal, x, y, width, height, border))
ALLOCATOR(glCompressedTexImage2D, size,
          (IMAGE, GLsizei width, GLsizei height, GLint border, GLsizei size, const void *data),
          (target, level, internal, width, height, border, size, data))
ALLOCATOR(glRenderbufferStorage, 1.0 * TEXEL_SIZE * width * height,
          (GLenum target, GLenum format, GLsizei width, GLsizei height),
          (target, format, width, height))
ALLOCATOR(glBufferData, size, (GLenum target, GLsizeiptr size, const void *data, GLenum usage),
          (target, size, data, usage))
/* clang-format on */

/* ---- Counting ---- */

static void count_texels(GLenum target, GLint level)
{
   const GLenum dimensions[] = {GL_TEXTURE_WIDTH, GL_TEXTURE_HEIGHT, GL_TEXTURE_DEPTH};
   long texels = 1;
   for (size_t i = 0; i < COUNT_OF(dimensions) && texels; i++) {
      GLint size = 0;
      REAL(glGetTexLevelParameteriv)(target, level, dimensions[i], &size);
      texels *= size;
   }
   oldgl_counters[OLDGL_TEXELS_READ] += texels;
}

/* The count comes last, since a context keeps its first error. */
static void get_image(GLenum target, GLint level, GLenum format, GLenum type, void *pixels)
{
   REAL(glGetTexImage)(target, level, format, type, pixels);
   count_texels(target, level);
}

static void get_compressed_image(GLenum target, GLint level, void *data)
{
   MESA(PFNGLGETCOMPRESSEDTEXIMAGEPROC, glGetCompressedTexImage)(target, level, data);
   count_texels(target, level);
}

static void get_buffer(GLenum target, GLintptr offset, GLsizeiptr size, void *data)
{
   MESA(PFNGLGETBUFFERSUBDATAPROC, glGetBufferSubData)(target, offset, size, data);
   oldgl_counters[OLDGL_BUFFER_BYTES_READ] += size;
}

static void *map_buffer(GLenum target, GLenum access)
{
   void *data = MESA(PFNGLMAPBUFFERPROC, glMapBuffer)(target, access);
   GLint size = 0;
   if (data && access != GL_WRITE_ONLY)
      MESA(PFNGLGETBUFFERPARAMETERIVPROC, glGetBufferParameteriv)(target, GL_BUFFER_SIZE, &size);
   oldgl_counters[OLDGL_BUFFER_BYTES_READ] += size;
   return data;
}

const struct wrapper memory_wrappers[] = {
   {"glBufferData", limited_glBufferData},
   {"glCompressedTexImage2D", limited_glCompressedTexImage2D},
   {"glCopyTexImage2D", limited_glCopyTexImage2D},
   {"glGetBufferSubData", get_buffer},
   {"glGetCompressedTexImage", get_compressed_image},
   {"glGetError", get_error},
   {"glGetTexImage", get_image},
   {"glMapBuffer", map_buffer},
   {"glRenderbufferStorage", limited_glRenderbufferStorage},
   {"glTexImage1D", limited_glTexImage1D},
   {"glTexImage2D", limited_glTexImage2D},
   {"glTexImage3D", limited_glTexImage3D},
   {0},
};
