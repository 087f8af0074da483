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

/* Returns the last of them. */
static struct image_place record_levels(struct context *gl, struct image_place place, unsigned most)
{
   const struct texture_image *base = image_at(place);
   for (GLsizei size[AXES], host_size[AXES]; most-- && find_next_level(place, size);) {
      for (unsigned axis = 0; axis < AXES; axis++)
         host_size[axis] = MAX2(image_at(place)->host_size[axis] / 2, 1);
      place.level++;
      record_image(gl, place, size, host_size, base->border, base->internal_format);
   }
   return place;
}

void record_mipmaps(struct context *gl, struct texture *texture, unsigned face)
{
   record_levels(gl, base_of(texture, face), TEXTURE_LEVELS);
}

/*
 * How many levels GL_GENERATE_MIPMAP can make, which a change of one texel sets off. The padding
 * stays out of an image for as long as that halves evenly.
 */
static unsigned count_host_levels(const struct context *gl, const struct texture_image *base)
{
   if (!host_has(gl, FEATURE_OPENGL_14) || base->format.is_compressed ||
       has_depth(base->format.base) || base->host_format != base->internal_format)
      return 0;
   unsigned count = TEXTURE_LEVELS;
   for (unsigned axis = 0; axis < AXES; axis++)
      if (base->size[axis] != base->host_size[axis])
         count = MIN2(count, (unsigned)__builtin_ctz(base->size[axis]));
   return count;
}

static bool read_level(struct context *gl, struct image_place place, struct pixels *texels)
{
   free(texels->pointer);
   *texels = texels_of(gl, place, image_at(place)->size);
   return allocate_texels(gl, texels) && read_image(gl, place, texels);
}

void make_mipmaps(struct context *gl, struct texture *texture, unsigned face)
{
   struct image_place place = base_of(texture, face);
   const struct texture_image *base = image_at(place);
   struct pixels larger = {0};
   GLsizei size[AXES];
   if (!require(gl, !base->border, GL_INVALID_OPERATION) || !find_next_level(place, size))
      return;
   bool succeeded = read_level(gl, place, &larger);
   unsigned by_host = count_host_levels(gl, base);
   if (succeeded && by_host && (succeeded = rewrite_for_mipmaps(gl, place, &larger, by_host))) {
      place = record_levels(gl, place, by_host);
      succeeded = find_next_level(place, size) && read_level(gl, place, &larger);
   }
   for (struct pixels smaller = larger; succeeded && find_next_level(place, smaller.size);) {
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
