/* The host converts pixels for the layer, in a texture padded to a size that it has. */
#include <stdlib.h>

#include "gl/fallback/transfer.h"
#include "gl/texture/image.h"

GLenum texture_kind(GLenum target)
{
   if (target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z)
      return GL_TEXTURE_CUBE_MAP;
   bool is_kind = target == GL_TEXTURE_1D || target == GL_TEXTURE_2D || target == GL_TEXTURE_3D ||
                  target == GL_TEXTURE_CUBE_MAP;
   return is_kind ? target : 0;
}

GLuint bound_texture(GLenum kind)
{
   return host_integer(kind == GL_TEXTURE_1D   ? GL_TEXTURE_BINDING_1D
                       : kind == GL_TEXTURE_2D ? GL_TEXTURE_BINDING_2D
                       : kind == GL_TEXTURE_3D ? GL_TEXTURE_BINDING_3D
                                               : GL_TEXTURE_BINDING_CUBE_MAP);
}

static GLenum texel_format(bool depth)
{
   return depth ? GL_DEPTH_COMPONENT : GL_RGBA;
}

static GLenum texel_type(bool depth)
{
   return depth ? GL_UNSIGNED_INT : GL_UNSIGNED_BYTE;
}

GLsizei host_side(GLenum target, GLint level, unsigned axis)
{
   GLint size = 0;
   host.glGetTexLevelParameteriv(target, level, side_name(axis), &size);
   return size;
}

/*
 * glGetTexImage should wait for the commands that write the texture. But llvmpipe looks no further
 * than the first queued work that mentions it, and does not wait if that only reads it. Making
 * mipmaps both reads and writes a texture, as do a draw from it and then one into it. On a GPU,
 * which works in order, a reading waits about as long anyway.
 */
void begin_texture_reading(const struct context *gl, struct transfer *saved)
{
   host.glFinish();
   begin_transfer(gl, true, saved);
}

void read_from_host(struct context *gl, GLenum target, GLint level, struct original *image)
{
   GLint format = 0;
   host.glGetTexLevelParameteriv(target, level, GL_TEXTURE_INTERNAL_FORMAT, &format);
   image->internal_format = format;
   bool depth = is_depth_format(format);
   struct transfer saved;
   begin_texture_reading(gl, &saved);
   host.glGetTexImage(target, level, texel_format(depth), texel_type(depth), image->texels);
   end_transfer(&saved);
}

void define_on_host(GLenum target, GLint level, GLenum internal_format, const GLsizei size[AXES])
{
   GLenum format = texel_format(is_depth_format(internal_format)), type = GL_UNSIGNED_BYTE;
   if (target == GL_TEXTURE_1D)
      host.glTexImage1D(target, level, internal_format, size[0], 0, format, type, NULL);
   else if (target == GL_TEXTURE_3D)
      host.glTexImage3D(target, level, internal_format, size[0], size[1], size[2], 0, format, type,
                        NULL);
   else
      host.glTexImage2D(target, level, internal_format, size[0], size[1], 0, format, type, NULL);
}

static void send_pixels(GLenum target, GLint level, struct region region, GLenum format,
                        GLenum type, const void *pixels)
{
   const GLint *at = region.offset, *size = region.size;
   if (target == GL_TEXTURE_1D)
      host.glTexSubImage1D(target, level, at[0], size[0], format, type, pixels);
   else if (target == GL_TEXTURE_3D)
      host.glTexSubImage3D(target, level, at[0], at[1], at[2], size[0], size[1], size[2], format,
                           type, pixels);
   else
      host.glTexSubImage2D(target, level, at[0], at[1], size[0], size[1], format, type, pixels);
}

void send_texels(struct context *gl, GLenum target, GLint level, struct region region, bool depth,
                 const uint32_t *texels)
{
   struct transfer saved;
   begin_transfer(gl, false, &saved);
   send_pixels(target, level, region, texel_format(depth), texel_type(depth), texels);
   end_transfer(&saved);
}

/* ---- The padded texture ---- */

struct padded {
   GLenum target;
   GLuint name, was_bound;
   GLsizei size[AXES];
};

static struct padded open_padded(struct context *gl, GLenum target, GLenum internal_format,
                                 const GLsizei size[AXES])
{
   struct padded padded = {target == GL_TEXTURE_3D ? target : GL_TEXTURE_2D};
   for (unsigned axis = 0; axis < AXES; axis++)
      padded.size[axis] = next_power_of_two(size[axis]);
   padded.was_bound = bound_texture(padded.target);
   host.glGenTextures(1, &padded.name);
   host.glBindTexture(padded.target, padded.name);
   struct transfer saved;
   begin_transfer(gl, false, &saved);
   define_on_host(padded.target, 0, internal_format, padded.size);
   end_transfer(&saved);
   return padded;
}

/* The pixels, to be freed; rows are aligned to four bytes. NULL after an error. */
static char *close_padded(struct context *gl, const struct padded *padded, GLenum format,
                          GLenum type, size_t pixel_size)
{
   GLenum error = host.glGetError();
   char *pixels = error ? NULL : calloc(volume(padded->size), MAX2(pixel_size, 4) + 2);
   if (pixels) {
      struct transfer saved;
      begin_transfer(gl, true, &saved);
      host.glGetTexImage(padded->target, 0, format, type, pixels);
      end_transfer(&saved);
      error = host.glGetError();
   }
   host.glBindTexture(padded->target, padded->was_bound);
   host.glDeleteTextures(1, &padded->name);
   if (require(gl, pixels && !error, error ? error : GL_OUT_OF_MEMORY))
      return pixels;
   free(pixels);
   return NULL;
}

/* The bytes from one row, and from one slice, to the next. */
struct strides {
   size_t row, slice;
};

static struct strides strides_of(size_t row_size, size_t alignment, size_t rows)
{
   size_t row = (row_size + alignment - 1) / alignment * alignment;
   return (struct strides){row, row * rows};
}

static void copy_rows(char *to, struct strides to_strides, const char *from,
                      const struct padded *padded, const GLsizei size[AXES], size_t pixel_size)
{
   struct strides strides = strides_of(padded->size[0] * pixel_size, 4, padded->size[1]);
   for (GLsizei z = 0; z < size[2]; z++)
      for (GLsizei y = 0; y < size[1]; y++)
         memcpy(to + z * to_strides.slice + y * to_strides.row,
                from + z * strides.slice + y * strides.row, size[0] * pixel_size);
}

/* ---- From the program ---- */

static void fill_padded(const struct padded *padded, const struct upload *upload)
{
   const GLsizei *size = upload->region.size;
   if (upload->source == FROM_PIXELS)
      send_pixels(padded->target, 0, (struct region){.size = {size[0], size[1], size[2]}},
                  upload->format, upload->type, upload->pixels);
   else if (upload->source == FROM_COMPRESSED) /* whole blocks, which is what the data holds */
      host.glCompressedTexSubImage2D(padded->target, 0, 0, 0,
                                     MIN2((size[0] + 3) & ~3, padded->size[0]),
                                     MIN2((size[1] + 3) & ~3, padded->size[1]), upload->format,
                                     upload->compressed_size, upload->pixels);
   else if (padded->target == GL_TEXTURE_3D)
      host.glCopyTexSubImage3D(padded->target, 0, 0, 0, 0, upload->x, upload->y, size[0], size[1]);
   else
      host.glCopyTexSubImage2D(padded->target, 0, 0, 0, upload->x, upload->y, size[0], size[1]);
}

bool unpack_upload(struct context *gl, const struct upload *upload, struct original *image)
{
   bool depth = is_depth_format(image->internal_format);
   GLenum format = upload->source == FROM_COMPRESSED ? upload->format
                   : depth                           ? image->internal_format
                                                     : GL_RGBA8;
   collect_host_errors(gl);
   struct padded padded = open_padded(gl, upload->target, format, upload->region.size);
   fill_padded(&padded, upload);
   const size_t size = sizeof *image->texels;
   char *texels = close_padded(gl, &padded, texel_format(depth), texel_type(depth), size);
   if (!texels)
      return false;
   struct strides strides = strides_of(image->size[0] * size, size, image->size[1]);
   const GLint *at = upload->region.offset;
   copy_rows((char *)image->texels + at[2] * strides.slice + at[1] * strides.row + at[0] * size,
             strides, texels, &padded, upload->region.size, size);
   free(texels);
   return true;
}

/* ---- To the program ---- */

static size_t size_of_pixel(GLenum format, GLenum type)
{
   if (type_size(type))
      return type_size(type) * (format == GL_RGBA || format == GL_BGRA || format == GL_ABGR_EXT ? 4
                                : format == GL_RGB || format == GL_BGR                          ? 3
                                : format == GL_LUMINANCE_ALPHA                                  ? 2
                                                               : 1);
   if (type == GL_UNSIGNED_BYTE_3_3_2 || type == GL_UNSIGNED_BYTE_2_3_3_REV)
      return 1;
   bool is_short = type == GL_UNSIGNED_SHORT_4_4_4_4 || type == GL_UNSIGNED_SHORT_5_5_5_1 ||
                   (type >= GL_UNSIGNED_SHORT_5_6_5 && type <= GL_UNSIGNED_SHORT_1_5_5_5_REV);
   return is_short ? 2 : 4;
}

static GLint pack_length(GLenum name, GLint otherwise)
{
   GLint length = host_integer(name);
   return length ? length : otherwise;
}

void pack_image(struct context *gl, GLenum kind, const struct original *image, GLenum format,
                GLenum type, void *pixels)
{
   bool to_buffer =
      host_has(gl, FEATURE_PIXEL_BUFFERS) && host_integer(GL_PIXEL_PACK_BUFFER_BINDING);
   if (!require(gl, !to_buffer, GL_INVALID_OPERATION))
      return;
   const GLsizei *size = image->size;
   size_t pixel_size = size_of_pixel(format, type);
   collect_host_errors(gl);
   struct padded padded = open_padded(gl, kind, image->internal_format, size);
   send_texels(gl, padded.target, 0, (struct region){.size = {size[0], size[1], size[2]}},
               is_depth_format(image->internal_format), image->texels);
   char *packed = close_padded(gl, &padded, format, type, pixel_size);
   if (!packed)
      return;
   struct strides strides =
      strides_of(pack_length(GL_PACK_ROW_LENGTH, size[0]) * pixel_size,
                 pack_length(GL_PACK_ALIGNMENT, 1), pack_length(GL_PACK_IMAGE_HEIGHT, size[1]));
   size_t skipped = host_integer(GL_PACK_SKIP_PIXELS) * pixel_size +
                    host_integer(GL_PACK_SKIP_ROWS) * strides.row +
                    (kind == GL_TEXTURE_3D ? host_integer(GL_PACK_SKIP_IMAGES) * strides.slice : 0);
   copy_rows((char *)pixels + skipped, strides, packed, &padded, size, pixel_size);
   free(packed);
}
