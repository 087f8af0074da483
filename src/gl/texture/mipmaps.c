/* Making mipmaps, where the host has no glGenerateMipmap for them. */
#include <stdlib.h>

#include "gl/context.h"
#include "gl/texture/resample.h"
#include "gl/texture/upload.h"

/* Of one face, which the others need not agree with yet. */
static bool find_next_level(struct image_place place, GLsizei size[AXES])
{
   const struct texture_image *image = image_at(place);
   for (unsigned axis = 0; axis < AXES; axis++)
      size[axis] = MAX2(image->size[axis] / 2, 1);
   return volume(image->size) > 1 && place.texture->target != ARBSL_TEXTURE_RECTANGLE &&
          (GLint)place.level <
             MIN2(texture_integer(place.texture, TEXTURE_MAX_LEVEL), TEXTURE_LEVELS - 1);
}

static struct image_place base_of(struct texture *texture, unsigned face)
{
   return (struct image_place){texture, face, texture_integer(texture, TEXTURE_BASE_LEVEL)};
}

void record_mipmaps(struct context *gl, struct texture *texture, unsigned face)
{
   struct image_place place = base_of(texture, face);
   const struct texture_image *base = image_at(place);
   for (GLsizei size[AXES]; find_next_level(place, size);) {
      place.level++;
      record_image(gl, place, size, base->border, base->internal_format);
   }
}

/* With GL_GENERATE_MIPMAP, which is OpenGL 1.4's, and takes a change of single texels. */
static bool host_can_generate(const struct context *gl, const struct texture *texture)
{
   const struct format *format = &base_image(texture)->format;
   return host_has(gl, FEATURE_OPENGL_14) && !texture->is_emulated && !format->is_compressed &&
          !has_depth(format->base);
}

void make_mipmaps(struct context *gl, struct texture *texture, unsigned face)
{
   struct image_place place = base_of(texture, face);
   const struct texture_image *base = image_at(place);
   if (!require(gl, !base->border, GL_INVALID_OPERATION))
      return;
   struct pixels larger = texels_of(gl, place, base->size), smaller = larger;
   bool succeeded = allocate_texels(gl, &larger) && read_image(gl, place, &larger);
   bool by_host = host_can_generate(gl, texture);
   if (succeeded && by_host && rewrite_for_mipmaps(gl, place, &larger))
      record_mipmaps(gl, texture, face);
   while (succeeded && !by_host && find_next_level(place, smaller.size)) {
      struct resampling halving = {.is_srgb = base->format.linear};
      for (unsigned axis = 0; axis < AXES; axis++)
         halving.steps[axis] = (double)larger.size[axis] / smaller.size[axis];
      place.level++;
      succeeded = allocate_texels(gl, &smaller) && resample(gl, &larger, &halving, &smaller);
      struct upload upload = upload_of(smaller, base->internal_format);
      succeeded = succeeded && write_image(gl, place, &upload);
      free(larger.pointer);
      larger = smaller;
   }
   free(larger.pointer);
}

static bool prepare_base(struct context *gl, struct texture *texture, bool has_base)
{
   bool is_valid = (has_base || texture->target != ARBSL_TEXTURE_CUBE) &&
                   !has_stencil(base_image(texture)->format.base);
   return require(gl, is_valid, GL_INVALID_OPERATION) && settle_texture(gl, texture, EVERY_PLANE);
}

void layer_glGenerateMipmap(struct context *gl, GLenum target)
{
   struct texture *texture = find_bound_texture(gl, target);
   if (!texture || !require(gl, target != GL_TEXTURE_RECTANGLE, GL_INVALID_ENUM))
      return;
   bool has_base = count_consistent_levels(texture);
   bool by_host = host_has(gl, FEATURE_FRAMEBUFFERS) && !texture->is_emulated;
   if (!(by_host ? HOST_TRY(gl, glGenerateMipmap(target)) : prepare_base(gl, texture, has_base)))
      return;
   for (unsigned face = 0; has_base && face < texture_targets[texture->target].faces; face++)
      (by_host ? record_mipmaps : make_mipmaps)(gl, texture, face);
}
