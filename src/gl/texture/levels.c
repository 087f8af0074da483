/* What follows from a texture's images: OpenGL 2.1, section 3.8.10. */
#include "gl/context.h"

const struct texture_image *base_image(const struct texture *texture)
{
   static const struct texture_image missing;
   GLint base = texture_integer(texture, TEXTURE_BASE_LEVEL);
   return base < TEXTURE_LEVELS ? &texture->images[0][base] : &missing;
}

bool has_mipmap_filter(const struct texture *texture)
{
   return texture_integer(texture, TEXTURE_MIN_FILTER) > GL_LINEAR;
}

unsigned count_levels(const struct texture *texture)
{
   const GLsizei *size = base_image(texture)->size;
   if (!volume(size))
      return 0;
   GLint base = texture_integer(texture, TEXTURE_BASE_LEVEL);
   GLint last = MIN2(texture_integer(texture, TEXTURE_MAX_LEVEL), TEXTURE_LEVELS - 1);
   GLint all = 32 - __builtin_clz(size[0] | size[1] | size[2]);
   return texture->target == ARBSL_TEXTURE_RECTANGLE ? 1 : MAX2(MIN2(all, last - base + 1), 1);
}

static bool have_one_format(const struct texture_image *a, const struct texture_image *b)
{
   return a->internal_format == b->internal_format && a->border == b->border;
}

static bool is_consistent(const struct texture *texture, unsigned below)
{
   const struct texture_image *base = base_image(texture);
   unsigned level = texture_integer(texture, TEXTURE_BASE_LEVEL) + below;
   bool consistent = true;
   for (unsigned face = 0; face < texture_targets[texture->target].faces; face++) {
      const struct texture_image *image = &texture->images[face][level];
      consistent &= have_one_format(image, base);
      for (unsigned axis = 0; axis < AXES; axis++)
         consistent &= image->size[axis] == MAX2(base->size[axis] >> below, 1);
   }
   return consistent;
}

unsigned count_consistent_levels(const struct texture *texture)
{
   unsigned count = 0, wanted = count_levels(texture);
   while (count < wanted && is_consistent(texture, count))
      count++;
   return count;
}

bool is_complete(const struct texture *texture)
{
   unsigned wanted = count_levels(texture);
   if (!wanted || !has_mipmap_filter(texture))
      return wanted && is_consistent(texture, 0);
   return count_consistent_levels(texture) == wanted &&
          texture_integer(texture, TEXTURE_BASE_LEVEL) <=
             texture_integer(texture, TEXTURE_MAX_LEVEL);
}

const unsigned char *image_bits(const struct context *gl, struct image_place place)
{
   static const struct {
      GLenum name;
      enum component component;
   } sizes[] = {
      {GL_TEXTURE_RED_SIZE, RED_BITS},       {GL_TEXTURE_LUMINANCE_SIZE, RED_BITS},
      {GL_TEXTURE_INTENSITY_SIZE, RED_BITS}, {GL_TEXTURE_GREEN_SIZE, GREEN_BITS},
      {GL_TEXTURE_BLUE_SIZE, BLUE_BITS},     {GL_TEXTURE_ALPHA_SIZE, ALPHA_BITS},
      {GL_TEXTURE_DEPTH_SIZE, DEPTH_BITS},
   };
   struct texture_image *image = image_at(place);
   if (memcmp(image->bits, (unsigned char[COMPONENTS]){0}, COMPONENTS) || !volume(image->size))
      return image->bits;
   select_texture(gl, place.texture);
   for (size_t i = 0; i < COUNT_OF(sizes); i++) {
      GLint bits = 0;
      if ((sizes[i].component == DEPTH_BITS) == has_depth(image->format.base))
         host.glGetTexLevelParameteriv(host_image_target(place), (GLint)place.level, sizes[i].name,
                                       &bits);
      image->bits[sizes[i].component] |= bits;
   }
   deselect_texture(gl, place.texture);
   image->bits[STENCIL_BITS] = has_stencil(image->format.base) ? 8 : 0;
   return image->bits;
}

/* ---- Changes: those of one context reach the others when it flushes them ---- */

static unsigned count_flushes(const struct context *gl, unsigned context)
{
   return gl->group->flushes[context % COUNT_OF(gl->group->flushes)];
}

void note_image_changed(struct context *gl, struct image_place place)
{
   image_at(place)->version = ++place.texture->changes;
   place.texture->last_change = (struct flush_mark){gl->number, count_flushes(gl, gl->number)};
}

bool may_lag(const struct context *gl, const struct texture *texture)
{
   struct flush_mark mark = texture->last_change;
   return mark.context != gl->number && mark.flushes == count_flushes(gl, mark.context);
}
