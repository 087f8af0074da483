/* What OpenGL ES forbids of textures, and the desktop allows: its section 3.7. */
#include <stdlib.h>

#include "gl/es/es.h"

bool es_allows_glTexImage2D(struct context *gl, GLenum target, GLint level, GLint internalformat,
                            GLsizei width, GLsizei height, GLint border, GLenum format, GLenum type,
                            const void *pixels)
{
   (void)target, (void)level, (void)width, (void)height, (void)border, (void)pixels;
   return check_internal_format(gl, internalformat, format, type);
}

bool es_allows_glTexImage3D(struct context *gl, GLenum target, GLint level, GLint internalformat,
                            GLsizei width, GLsizei height, GLsizei depth, GLint border,
                            GLenum format, GLenum type, const void *pixels)
{
   (void)depth;
   return es_allows_glTexImage2D(gl, target, level, internalformat, width, height, border, format,
                                 type, pixels);
}

bool es_allows_glCopyTexImage2D(struct context *gl, GLenum target, GLint level,
                                GLenum internalformat, GLint x, GLint y, GLsizei width,
                                GLsizei height, GLint border)
{
   (void)target, (void)level, (void)x, (void)y, (void)width, (void)height, (void)border;
   return check_copied_format(gl, internalformat);
}

bool es_allows_glGenerateMipmap(struct context *gl, GLenum target)
{
   const struct texture *texture = find_bound_texture(gl, target);
   const struct format *format = texture ? &base_image(texture)->format : NULL;
   return format &&
          require(gl, !format->is_compressed && !has_depth(format->base), GL_INVALID_OPERATION);
}

/* ---- Uploads ---- */

static bool is_listed(const struct context *gl, GLenum format)
{
   GLint formats[MOST_LISTED_FORMATS];
   bool found = false;
   for (unsigned i = list_compressed_formats(gl, formats); i--;)
      found |= (GLenum)formats[i] == format;
   return found;
}

/* The errors that both APIs have are left to execute_upload(), and come before the rest. */
static bool has_valid_region(const struct texture_image *image, const struct upload *upload)
{
   const struct region *region = &upload->region;
   bool is_valid = upload->internal_format || image->internal_format;
   for (unsigned axis = 0; axis < AXES; axis++)
      is_valid &= region->offset[axis] >= 0 &&
                  (upload->internal_format ||
                   region->size[axis] <= image->size[axis] - region->offset[axis]);
   return is_valid;
}

/* OpenGL ES converts no pixels from one format to another, and compresses none. */
static bool suits_image(const struct texture_image *image, const struct upload *upload)
{
   GLenum format = upload->pixels.format == GL_BGRA ? GL_RGBA : upload->pixels.format;
   if (upload->source == FROM_BLOCKS)
      return format != GL_ETC1_RGB8_OES;
   return !image->format.is_compressed &&
          (upload->source == FROM_FRAMEBUFFER || format == image->format.base);
}

static bool has_negative_size(const struct upload *upload)
{
   const GLsizei *size = upload->region.size;
   return size[0] < 0 || size[1] < 0 || size[2] < 0 || upload->pixels.compressed_size < 0;
}

static bool check_upload(struct context *gl, struct image_place place, const struct upload *upload)
{
   const struct texture_image *image = image_at(place);
   const struct pixels *pixels = &upload->pixels;
   if ((upload->source == FROM_PIXELS &&
        !check_format_and_type(gl, pixels->format, pixels->type)) ||
       !require(gl, upload->source != FROM_BLOCKS || is_listed(gl, pixels->format),
                GL_INVALID_ENUM) ||
       !require(gl, !upload->border && !has_negative_size(upload), GL_INVALID_VALUE) ||
       (upload->source == FROM_FRAMEBUFFER && !es_check_complete(gl, GL_READ_FRAMEBUFFER)))
      return false;
   if (!has_valid_region(image, upload))
      return true;
   GLenum base =
      upload->internal_format ? find_format(upload->internal_format).base : image->format.base;
   bool may_have_depth = place.texture->target == ARBSL_TEXTURE_2D && upload->source == FROM_PIXELS;
   return require(gl, may_have_depth || !has_depth(base), GL_INVALID_OPERATION) &&
          require(gl, upload->internal_format || suits_image(image, upload),
                  GL_INVALID_OPERATION) &&
          (upload->source != FROM_FRAMEBUFFER || es_can_copy(gl, base));
}

static bool check_etc1(struct context *gl, struct image_place place, const struct upload *upload)
{
   const GLsizei *size = upload->region.size;
   GLsizei most = gl->host.texture_sizes[place.texture->target] >> place.level;
   bool has_size =
      MAX2(size[0], size[1]) <= most &&
      upload->pixels.compressed_size == (int64_t)((size[0] + 3) / 4) * ((size[1] + 3) / 4) * 8;
   return require(gl, place.texture->target != ARBSL_TEXTURE_3D, GL_INVALID_OPERATION) &&
          require(gl, has_size, GL_INVALID_VALUE) && check_pixels(gl, &upload->pixels);
}

static void upload_etc1(struct context *gl, struct image_place place, const struct upload *upload)
{
   const struct pixels *given = &upload->pixels;
   struct upload decoded = upload_of(
      tight_pixels(UNPACK, GL_RGBA, GL_UNSIGNED_BYTE, upload->region.size, NULL), GL_ETC1_RGB8_OES);
   const void *blocks = given->buffer ? buffer_bytes(gl, given->buffer, (uintptr_t)given->pointer,
                                                     given->compressed_size)
                                      : given->pointer;
   if (blocks && !allocate_texels(gl, &decoded.pixels))
      return;
   if (blocks)
      decode_etc1(blocks, &decoded.pixels);
   execute_upload(gl, place, &decoded);
   free(decoded.pixels.pointer);
}

void execute_es_upload(struct context *gl, struct image_place place, const struct upload *upload)
{
   if (!check_upload(gl, place, upload))
      return;
   if (upload->internal_format != GL_ETC1_RGB8_OES)
      execute_upload(gl, place, upload);
   else if (check_etc1(gl, place, upload))
      upload_etc1(gl, place, upload);
}
