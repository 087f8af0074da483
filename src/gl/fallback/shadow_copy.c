#include "gl/fallback/shadow_copy.h"

#include <stdlib.h>

#include "gl/context.h"
#include "gl/texture/upload.h"
#include "runtime/sampler.h"
#include "util/os.h"

void release_shadow_copy(struct shadow_copy *copy)
{
   if (!copy || --copy->references)
      return;
   arbsl_texture_free(copy->texture);
   free(copy);
}

/* ---- The shape ---- */

static enum arbsl_texture_format shadow_copy_format(const struct context *gl,
                                                    struct image_place base)
{
   struct pixels texels = texels_of(gl, base, image_at(base)->size);
   bool decodes = image_at(base)->format.linear &&
                  texture_integer(base.texture, TEXTURE_SRGB_DECODING) == GL_DECODE_EXT;
   return texels.format == GL_DEPTH_COMPONENT ? ARBSL_FORMAT_DEPTH32F
          : decodes                           ? ARBSL_FORMAT_SRGB8_ALPHA8
          : texels.type == GL_FLOAT           ? ARBSL_FORMAT_RGBA32F
                                              : ARBSL_FORMAT_RGBA8;
}

/* It has no levels if the base level is missing. */
static struct arbsl_texture_options find_shape(const struct context *gl, struct texture *texture)
{
   const struct texture_image *base = base_image(texture);
   struct arbsl_texture_options shape = {
      .size = sizeof shape,
      .target = texture->target,
      .width = base->size[0],
      .height = base->size[1],
      .depth = base->size[2],
      .levels = count_consistent_levels(texture),
      .border = base->border,
   };
   if (shape.levels)
      shape.format = shadow_copy_format(
         gl, (struct image_place){texture, 0, texture_integer(texture, TEXTURE_BASE_LEVEL)});
   return shape;
}

static bool serves(const struct shadow_copy *copy, const struct texture *texture,
                   const struct arbsl_texture_options *wanted)
{
   const struct arbsl_texture_options *own = &copy->shape;
   unsigned needed = has_mipmap_filter(texture) ? wanted->levels : MIN2(wanted->levels, 1);
   return (GLint)copy->base_level == texture_integer(texture, TEXTURE_BASE_LEVEL) &&
          own->format == wanted->format && own->width == wanted->width &&
          own->height == wanted->height && own->depth == wanted->depth &&
          own->border == wanted->border && own->levels >= needed && own->levels <= wanted->levels;
}

/* NULL if memory ran out. */
static struct shadow_copy *create_shadow_copy(const struct texture *texture,
                                              struct arbsl_texture_options shape)
{
   struct shadow_copy *copy = calloc(1, sizeof *copy);
   if (!copy)
      return NULL;
   shape.levels = has_mipmap_filter(texture) ? shape.levels : MIN2(shape.levels, 1);
   copy->references = 1;
   copy->shape = shape;
   copy->base_level = texture_integer(texture, TEXTURE_BASE_LEVEL);
   if (!shape.levels || (copy->texture = texture_create_with_echo(&shape)))
      return copy;
   free(copy);
   return NULL;
}

/* ---- The texels ---- */

/* With the echo, if it has one. */
static struct pixels texels_in(const struct shadow_copy *copy, struct image_place place)
{
   struct arbsl_texture_image image =
      arbsl_texture_get_image(copy->texture, place.face, place.level - copy->base_level);
   bool is_depth = copy->shape.format == ARBSL_FORMAT_DEPTH32F;
   bool is_wide = is_depth || copy->shape.format == ARBSL_FORMAT_RGBA32F;
   GLsizei size[AXES] = {(GLsizei)image.width, (GLsizei)image.height, (GLsizei)image.depth};
   return tight_pixels(PACK, is_depth ? GL_DEPTH_COMPONENT : GL_RGBA,
                       is_wide ? GL_FLOAT : GL_UNSIGNED_BYTE, size, image.texels);
}

/* The host gives a luminance or an intensity as red alone. */
static void spread_texels(GLenum base, const struct pixels *texels)
{
   bool spreads = base == GL_LUMINANCE || base == GL_LUMINANCE_ALPHA || base == GL_INTENSITY;
   for (size_t i = 0, count = spreads ? (size_t)volume(texels->size) : 0; i < count; i++) {
      GLubyte *bytes = (GLubyte *)texels->pointer + 4 * i;
      if (texels->type == GL_FLOAT)
         spread_channels(base, (GLfloat *)texels->pointer + 4 * i);
      else
         memset(bytes + 1, *bytes, base == GL_INTENSITY ? 3 : 2);
   }
}

static bool read_into(struct context *gl, struct shadow_copy *copy, struct image_place place)
{
   struct pixels all = texels_in(copy, place);
   GLsizei echo = copy->texture->has_echo;
   struct pixels own = part_of_pixels(
      all, (struct region){.size = {all.size[0] - echo, all.size[1] - echo, all.size[2]}});
   if (!read_image(gl, place, &own))
      return false;
   spread_texels(image_at(place)->format.base, &all);
   texture_update_echo(copy->texture, place.face, place.level - copy->base_level);
   return true;
}

static bool read_stale_images(struct context *gl, struct texture *texture, struct shadow_copy *copy)
{
   bool lags = may_lag(gl, texture), has_read = false;
   if (copy->may_lag && !lags && texture->last_change.context != gl->number) {
      memset(copy->versions, 0, sizeof copy->versions);
      copy->may_lag = false;
   }
   for (unsigned face = 0; face < texture_targets[texture->target].faces; face++) {
      for (unsigned below = 0; below < copy->shape.levels; below++) {
         struct image_place place = {texture, face, copy->base_level + below};
         const struct texture_image *image = image_at(place);
         if (copy->versions[face][place.level] == image->version)
            continue;
         if (!read_into(gl, copy, place))
            return false;
         copy->versions[face][place.level] = image->version;
         has_read = true;
      }
   }
   copy->may_lag |= has_read && lags;
   gl->statistics.textures_read += has_read;
   return true;
}

struct shadow_copy *acquire_shadow_copy(struct context *gl, struct texture *texture)
{
   lock_take(&gl->group->texel_lock);
   struct arbsl_texture_options shape = find_shape(gl, texture);
   if (!texture->shadow_copy || !serves(texture->shadow_copy, texture, &shape)) {
      release_shadow_copy(texture->shadow_copy); /* another thread may be drawing with it */
      texture->shadow_copy = create_shadow_copy(texture, shape);
   }
   struct shadow_copy *copy = texture->shadow_copy;
   bool is_ready = require(gl, copy, GL_OUT_OF_MEMORY) && read_stale_images(gl, texture, copy);
   if (is_ready)
      copy->references++;
   lock_release(&gl->group->texel_lock);
   return is_ready ? copy : NULL;
}

/* ---- Changes ---- */

static bool patch(struct context *gl, struct shadow_copy *copy, struct image_place place,
                  const struct upload *upload)
{
   const struct texture_image *image = image_at(place);
   struct region region = upload->region;
   for (unsigned axis = 0; axis < texture_targets[place.texture->target].axes; axis++)
      region.offset[axis] += image->border;
   struct pixels to = part_of_pixels(texels_in(copy, place), region);
   struct pixels changed = tight_pixels(PACK, to.format, to.type, region.size, NULL);
   bool succeeded =
      allocate_texels(gl, &changed) && convert_upload(gl, upload, image->host_format, &changed);
   if (succeeded) {
      spread_texels(image->format.base, &changed);
      copy_pixels(gl, &to, &changed);
      if (!region.offset[0] || !region.offset[1])
         texture_update_echo(copy->texture, place.face, place.level - copy->base_level);
   }
   free(changed.pointer);
   return succeeded;
}

/* After a large change it is as quick to read the image again, and that may never be needed. */
void update_shadow_copy(struct context *gl, struct image_place place, const struct upload *upload,
                        unsigned earlier)
{
   const struct texture_image *image = image_at(place);
   bool is_recompressed =
      find_format(image->host_format).is_compressed && upload->source != FROM_BLOCKS;
   if (is_recompressed || volume(upload->region.size) > volume(image->size) / 4)
      return;
   lock_take(&gl->group->texel_lock);
   struct shadow_copy *copy = place.texture->shadow_copy;
   unsigned *version = copy ? &copy->versions[place.face][place.level] : NULL;
   if (version && *version == earlier && patch(gl, copy, place, upload))
      *version = image->version;
   lock_release(&gl->group->texel_lock);
}
