/* Reading images, and asking about them. */
#include "gl/context.h"
#include "gl/pixel/depth_stencil.h"
#include "gl/texture/upload.h"

/* It has no texture after an error. */
static struct image_place find_readable(struct context *gl, GLenum target, GLint level)
{
   struct image_place place = find_bound_image(gl, target, level);
   bool is_readable = place.texture && require(gl, !place.texture->is_proxy, GL_INVALID_ENUM) &&
                      settle_texture(gl, place.texture, EVERY_PLANE);
   return is_readable ? place : (struct image_place){0};
}

static void pack_with_stencil(struct context *gl, struct image_place place, const struct pixels *to)
{
   const struct texture_image *image = image_at(place);
   struct depth_stencil apart;
   if (allocate_depth_stencil(gl, to, &apart) &&
       require(gl, has_stencil(image->format.base), GL_INVALID_OPERATION) &&
       pack_image(gl, place, &apart.depth)) {
      if (image->stencil)
         memcpy(apart.stencil.pointer, image->stencil, (size_t)volume(image->size));
      join_depth_stencil(gl, &apart, to);
   }
   free_depth_stencil(&apart);
}

void layer_glGetTexImage(struct context *gl, GLenum target, GLint level, GLenum format, GLenum type,
                         void *pixels)
{
   struct image_place place = find_readable(gl, target, level);
   if (!place.texture)
      return;
   const struct texture_image *image = image_at(place);
   unsigned axes = texture_targets[place.texture->target].axes;
   GLsizei size[AXES];
   for (unsigned axis = 0; axis < AXES; axis++)
      size[axis] = image->size[axis] + (axis < axes ? 2 * image->border : 0);
   struct pixels to = program_pixels(gl, PACK, format, type, axes, size, pixels);
   if (!check_pixels(gl, &to) || !has_pixels(&to))
      return;
   if (format == GL_DEPTH_STENCIL && emulates(gl, FEATURE_DEPTH_STENCIL))
      pack_with_stencil(gl, place, &to);
   else
      pack_image(gl, place, &to);
}

void layer_glGetCompressedTexImage(struct context *gl, GLenum target, GLint level, void *img)
{
   struct image_place place = find_readable(gl, target, level);
   if (!place.texture)
      return;
   const struct texture_image *image = image_at(place);
   struct pixels to = program_pixels(gl, PACK, image->internal_format, 0, 0, image->size, img);
   collect_host_errors(gl);
   layer_glGetTexLevelParameteriv(gl, target, level, GL_TEXTURE_COMPRESSED_IMAGE_SIZE,
                                  &to.compressed_size);
   if (!host_succeeded(gl) || !check_pixels(gl, &to) || !has_pixels(&to))
      return;
   if (has_own_blocks(image)) {
      pack_blocks(gl, place, &to);
      return;
   }
   select_texture(gl, place.texture);
   host.glGetCompressedTexImage(host_image_target(place), level, host_pixels(gl, &to));
   deselect_texture(gl, place.texture);
   note_packed(gl, &to);
}

/* False where the host's answer is right. */
static bool query_image(const struct context *gl, const struct texture_image *image, GLenum name,
                        GLint *value)
{
   enum { BLOCK_BITS = 4 }; /* of an uncompressed format that looks about as good */
   /* A format that leaves the compression to the driver is answered with the driver's choice. */
   bool is_generic = image->format.is_compressed && !image->format.block_size;
   if (name == GL_TEXTURE_STENCIL_SIZE && emulates(gl, FEATURE_DEPTH_STENCIL))
      *value = has_stencil(image->format.base) ? 8 : 0;
   else if (name == GL_TEXTURE_INTERNAL_FORMAT && image->host_format != image->internal_format &&
            (!is_generic || image->format.linear))
      *value = (GLint)image->internal_format;
   else if (name == GL_TEXTURE_COMPRESSED && has_own_blocks(image))
      *value = true;
   else if (name == GL_TEXTURE_COMPRESSED_IMAGE_SIZE && has_own_blocks(image))
      *value = (GLint)size_of_blocks(&image->format, image->size);
   else if (name >= GL_TEXTURE_RED_SIZE && name <= GL_TEXTURE_ALPHA_SIZE && has_own_blocks(image))
      *value =
         stored_channels(image->format.base) >> (name - GL_TEXTURE_RED_SIZE) & 1 ? BLOCK_BITS : 0;
   else if (is_padded(image) && (name == GL_TEXTURE_WIDTH || name == GL_TEXTURE_HEIGHT))
      *value = image->size[name - GL_TEXTURE_WIDTH];
   else if (is_padded(image) && name == GL_TEXTURE_DEPTH)
      *value = image->size[2];
   else
      return false;
   return true;
}

void layer_glGetTexLevelParameteriv(struct context *gl, GLenum target, GLint level, GLenum pname,
                                    GLint *params)
{
   struct image_place place = find_bound_image(gl, target, level);
   if (!place.texture)
      return;
   static const struct texture_image refused;
   GLint width = 1;
   select_texture(gl, place.texture);
   if (place.texture->is_proxy)
      host.glGetTexLevelParameteriv(host_image_target(place), level, GL_TEXTURE_WIDTH, &width);
   if (!query_image(gl, width ? image_at(place) : &refused, pname, params))
      host.glGetTexLevelParameteriv(host_image_target(place), level, pname, params);
   deselect_texture(gl, place.texture);
}

void layer_glGetTexLevelParameterfv(struct context *gl, GLenum target, GLint level, GLenum pname,
                                    GLfloat *params)
{
   GLint value = -1; /* which no answer is */
   layer_glGetTexLevelParameteriv(gl, target, level, pname, &value);
   if (value != -1)
      *params = (GLfloat)value;
}
