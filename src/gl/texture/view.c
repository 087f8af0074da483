#include "gl/texture/view.h"

#include <math.h>
#include <stdlib.h>

#include "gl/context.h"
#include "gl/texture/resample.h"
#include "gl/texture/upload.h"

/* All that the view's texels follow from. Compared as bytes. */
struct view_source {
   unsigned changes, may_lag, base_level, level_count;
   unsigned is_smooth, repeats[AXES];
   struct view_shape shape;
};

struct view {
   struct texture *texture;
   struct view_source source;
};

void free_view(struct view *view)
{
   if (view)
      release_object(view->texture);
   free(view);
}

struct view_shape find_view_shape(const struct context *gl, const struct texture *texture)
{
   /* Twice the size keeps the texels apart under the host's filter, if memory allows. */
   enum { MOST_DOUBLED = 512 };
   const struct texture_image *base = base_image(texture);
   bool is_flat = texture->target == ARBSL_TEXTURE_1D || texture->target == ARBSL_TEXTURE_2D;
   struct view_shape shape;
   for (unsigned axis = 0; axis < AXES; axis++) {
      GLsizei side = base->host_size[axis];
      bool stretches = side != base->size[axis] &&
                       (texture->target == ARBSL_TEXTURE_CUBE ||
                        texture_integer(texture, TEXTURE_WRAP + axis) != GL_CLAMP_TO_EDGE);
      if (stretches && is_flat &&
          side <= MIN2(MOST_DOUBLED, gl->host.texture_sizes[texture->target] / 2))
         side *= 2;
      shape.host_size[axis] = side;
      shape.size[axis] = stretches ? side : base->size[axis];
   }
   return shape;
}

static struct view_source find_source(const struct context *gl, const struct texture *texture)
{
   struct view_source source = {
      .changes = texture->changes,
      .may_lag = may_lag(gl, texture),
      .base_level = texture_integer(texture, TEXTURE_BASE_LEVEL),
      .level_count = !is_complete(texture)        ? 0
                     : has_mipmap_filter(texture) ? count_levels(texture)
                                                  : 1,
      .is_smooth = texture_integer(texture, TEXTURE_MAG_FILTER) == GL_LINEAR,
      .shape = find_view_shape(gl, texture),
   };
   for (unsigned axis = 0; axis < AXES; axis++)
      source.repeats[axis] = texture_integer(texture, TEXTURE_WRAP + axis) == GL_REPEAT &&
                             texture->target != ARBSL_TEXTURE_CUBE;
   return source;
}

static bool make_image(struct context *gl, struct image_place from, struct image_place to,
                       const struct view_source *source)
{
   const struct texture_image *image = image_at(from);
   const struct view_shape *shape = &source->shape;
   struct pixels original = texels_of(gl, from, image->size), resized = original;
   struct resampling how = {.plateau = !source->is_smooth ? INFINITY : to.level ? 0 : 1};
   for (unsigned axis = 0; axis < AXES; axis++) {
      resized.size[axis] = MAX2(shape->host_size[axis] >> to.level, 1);
      how.steps[axis] = (double)image->size[axis] * shape->host_size[axis] /
                        ((double)resized.size[axis] * shape->size[axis]);
      how.repeats[axis] = source->repeats[axis];
   }
   bool succeeded = allocate_texels(gl, &original) && read_image(gl, from, &original) &&
                    allocate_texels(gl, &resized) && resample(gl, &original, &how, &resized);
   struct upload upload = upload_of(resized, base_image(from.texture)->host_format);
   succeeded = succeeded && write_image(gl, to, &upload);
   free(original.pointer);
   free(resized.pointer);
   return succeeded;
}

static bool make_images(struct context *gl, struct texture *texture, struct view *view,
                        const struct view_source *source)
{
   bool is_rectangle = texture->target == ARBSL_TEXTURE_RECTANGLE;
   replace_object(&view->texture,
                  create_texture(gl, is_rectangle ? ARBSL_TEXTURE_2D : texture->target));
   bool succeeded = view->texture;
   for (unsigned face = 0; face < texture_targets[texture->target].faces; face++)
      for (unsigned level = 0; succeeded && level < source->level_count; level++)
         succeeded = make_image(gl, (struct image_place){texture, face, source->base_level + level},
                                (struct image_place){view->texture, face, level}, source);
   if (!succeeded)
      replace_object(&view->texture, NULL);
   view->source = *source;
   return succeeded;
}

/* The host would take a stretched image for a minified one. */
static void follow_parameters(struct context *gl, const struct texture *texture, struct view *view)
{
   double stretch = 1;
   for (unsigned axis = 0; view->source.level_count && axis < AXES; axis++)
      stretch =
         fmax(stretch, (double)view->source.shape.size[axis] / base_image(texture)->size[axis]);
   struct texture_parameters wanted = texture->parameters;
   wanted.values[TEXTURE_BASE_LEVEL] = wanted.values[TEXTURE_GENERATES_MIPMAPS] = 0;
   wanted.values[TEXTURE_MAX_LEVEL] = MAX2(view->source.level_count, 1) - 1;
   wanted.values[TEXTURE_LOD_BIAS] -= log2(stretch);
   set_parameters(gl, view->texture, &wanted);
}

bool update_view(struct context *gl, struct texture *texture)
{
   if (!texture->view)
      texture->view = calloc(1, sizeof *texture->view);
   if (!require(gl, texture->view, GL_OUT_OF_MEMORY))
      return false;
   struct view *view = texture->view;
   struct view_source source = find_source(gl, texture);
   if ((!view->texture || memcmp(&view->source, &source, sizeof source)) &&
       !make_images(gl, texture, view, &source))
      return false;
   follow_parameters(gl, texture, view);
   return true;
}

struct texture *view_of(const struct texture *texture)
{
   return texture->view->texture;
}
