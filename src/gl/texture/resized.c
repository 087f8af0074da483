/*
 * Textures whose size is not a power of two, on a host that lacks them. The layer keeps the
 * program's images, and the host gets them stretched, so texture coordinates stay as they are. As
 * in GL, two threads must not change one texture at once.
 */
#include <stdlib.h>

#include "gl/fallback/transfer.h"
#include "gl/texture/image.h"

enum { FACES = 6, LEVELS = 16 };

struct resized_texture {
   table_key key;
   GLenum kind;
   bool has_mipmaps; /* from the program */
   bool smooth;
   struct original images[FACES][LEVELS];
};

/* ---- Finding them ---- */

/* Each context has textures of its own under the name 0. */
static struct table *lock_table(struct context *gl, GLuint name)
{
   pthread_mutex_lock(&gl->group->lock);
   return name ? &gl->group->resized_textures : &gl->resized_defaults;
}

static struct resized_texture *find_bound(struct context *gl, GLenum target, bool create)
{
   GLenum kind = texture_kind(target);
   if (host_has(gl, FEATURE_ANY_TEXTURE_SIZE) || !kind || gl->list.segment_open)
      return NULL;
   GLuint name = bound_texture(kind);
   struct table *table = lock_table(gl, name);
   struct resized_texture *texture = create
                                        ? table_enter(table, name ? name : kind, sizeof *texture)
                                        : table_find(table, name ? name : kind);
   pthread_mutex_unlock(&gl->group->lock);
   if (texture && create)
      texture->kind = kind;
   return texture;
}

static unsigned face_of(GLenum target)
{
   return texture_kind(target) == target ? 0 : target - GL_TEXTURE_CUBE_MAP_POSITIVE_X;
}

static struct original *find_image(struct resized_texture *texture, GLenum target, GLint level)
{
   bool exists = texture && target != GL_TEXTURE_CUBE_MAP && (GLuint)level < LEVELS &&
                 texture->images[face_of(target)][level].texels;
   return exists ? &texture->images[face_of(target)][level] : NULL;
}

const struct original *find_resized(struct context *gl, GLenum target, GLint level)
{
   return find_image(find_bound(gl, target, false), target, level);
}

/* ---- Forgetting them ---- */

static void clear_face(struct original *levels)
{
   for (unsigned level = 0; level < LEVELS; level++) {
      free(levels[level].texels);
      levels[level].texels = NULL;
   }
}

static void remove_texture(struct table *table, struct resized_texture *texture)
{
   for (unsigned face = 0; face < FACES; face++)
      clear_face(texture->images[face]);
   table_remove(table, texture->key);
}

void forget_resized(struct context *gl, GLsizei count, const GLuint *textures)
{
   for (GLsizei i = 0; i < count && !host_has(gl, FEATURE_ANY_TEXTURE_SIZE); i++) {
      struct table *table = lock_table(gl, textures[i]);
      struct resized_texture *texture = table_find(table, textures[i]);
      if (texture)
         remove_texture(table, texture);
      pthread_mutex_unlock(&gl->group->lock);
   }
}

void resized_textures_finish(struct table *textures)
{
   for (struct resized_texture *texture; (texture = table_any(textures));)
      remove_texture(textures, texture);
}

/* ---- The host's images ---- */

/* Twice the size keeps every texel apart under linear filtering; more makes that smoother. */
static GLsizei oversampled(GLenum kind, GLsizei size)
{
   enum { MOST_FOR_TWICE = 2048, MOST_FOR_MORE = 256, MORE = 16, MOST_IN_3D = 64 };
   GLsizei least = next_power_of_two(size);
   if (least == size || size > MOST_FOR_TWICE)
      return least;
   GLsizei wanted = kind == GL_TEXTURE_3D
                       ? MIN2(2 * least, MOST_IN_3D)
                       : MAX2(MIN2(2 * least, MOST_FOR_TWICE), MIN2(MORE * least, MOST_FOR_MORE));
   GLsizei most = host_integer(kind == GL_TEXTURE_CUBE_MAP ? GL_MAX_CUBE_MAP_TEXTURE_SIZE
                                                           : GL_MAX_TEXTURE_SIZE);
   return MAX2(least, MIN2(wanted, most));
}

/* The program's own mipmaps keep their level numbers, and so are not oversampled. */
static void find_host_size(const struct resized_texture *texture, const struct original *base,
                           GLint level, GLsizei size[AXES])
{
   for (unsigned axis = 0; axis < AXES; axis++) {
      GLsizei full = texture->has_mipmaps ? next_power_of_two(base->size[axis])
                                          : oversampled(texture->kind, base->size[axis]);
      size[axis] = MAX2(full >> level, 1);
   }
}

/* `changed` is NULL to define the host's level anew. */
static void send_level(struct context *gl, const struct resized_texture *texture, GLenum target,
                       GLint level, const struct region *changed)
{
   const struct original *base = texture->images[face_of(target)], *image = base + level;
   if (!base->texels || !image->texels)
      return;
   bool depth = is_depth_format(image->internal_format);
   for (bool more = true; more; level++) {
      struct region region = {0};
      GLsizei size[AXES];
      find_host_size(texture, base, level, size);
      memcpy(region.size, size, sizeof size);
      if (changed) {
         region = stretched_region(image, size, *changed);
      } else {
         struct transfer saved;
         begin_transfer(gl, false, &saved);
         define_on_host(target, level, image->internal_format, size);
         end_transfer(&saved);
      }
      uint32_t *texels = stretch(image, size, region, texture->smooth && !depth);
      if (require(gl, texels, GL_OUT_OF_MEMORY))
         send_texels(gl, target, level, region, depth, texels);
      free(texels);
      more = volume(image->size) == 1 && volume(size) > 1; /* the host has one level more */
   }
}

static void send_face(struct context *gl, const struct resized_texture *texture, GLenum target)
{
   for (GLint level = 0; level < LEVELS; level++)
      send_level(gl, texture, target, level, NULL);
}

static void send_texture(struct context *gl, const struct resized_texture *texture)
{
   if (texture->kind != GL_TEXTURE_CUBE_MAP)
      send_face(gl, texture, texture->kind);
   else
      for (unsigned face = 0; face < FACES; face++)
         send_face(gl, texture, GL_TEXTURE_CUBE_MAP_POSITIVE_X + face);
}

static bool is_smooth(GLenum kind)
{
   GLint filter = GL_LINEAR;
   host.glGetTexParameteriv(kind, GL_TEXTURE_MAG_FILTER, &filter);
   return filter == GL_LINEAR;
}

void follow_magnification_filter(struct context *gl, GLenum target)
{
   struct resized_texture *texture = find_bound(gl, target, false);
   if (texture && texture->smooth != is_smooth(texture->kind)) {
      texture->smooth = !texture->smooth;
      send_texture(gl, texture);
   }
}

/* ---- The program's images ---- */

/* Lets the host judge the command, at the next size that it has. */
static bool host_accepts(struct context *gl, const struct upload *upload, GLenum internal_format)
{
   const GLsizei *given = upload->region.size;
   GLsizei size[AXES];
   for (unsigned axis = 0; axis < AXES; axis++)
      size[axis] = next_power_of_two(given[axis]);
   if (!require(gl, texture_kind(upload->target) != GL_TEXTURE_CUBE_MAP || given[0] == given[1],
                GL_INVALID_VALUE))
      return false;
   struct transfer saved;
   collect_host_errors(gl);
   begin_transfer(gl, false, &saved);
   define_on_host(upload->target, upload->level, internal_format, size);
   end_transfer(&saved);
   GLenum error = host.glGetError();
   return require(gl, !error, error) && require(gl, upload->level < LEVELS, GL_INVALID_VALUE);
}

static bool has_texels(const struct context *gl, const struct upload *upload)
{
   return upload->pixels || upload->source == FROM_FRAMEBUFFER ||
          (host_has(gl, FEATURE_PIXEL_BUFFERS) && host_integer(GL_PIXEL_UNPACK_BUFFER_BINDING));
}

/* Mipmaps that came before their base went to the host if their own sizes are powers of two. */
static bool adopt_mipmaps(struct context *gl, struct resized_texture *texture, GLenum target)
{
   struct original *levels = texture->images[face_of(target)];
   GLint generates = false;
   host.glGetTexParameteriv(texture->kind, GL_GENERATE_MIPMAP, &generates);
   bool adopted = false;
   GLsizei sides = levels->size[0] | levels->size[1] | levels->size[2];
   for (GLint level = 1; !generates && level < LEVELS && sides >> level; level++) {
      struct original image;
      bool fits = !levels[level].texels;
      for (unsigned axis = 0; fits && axis < AXES; axis++) {
         image.size[axis] = MAX2(levels->size[axis] >> level, 1);
         fits = host_side(target, level, axis) == image.size[axis];
      }
      image.texels = fits ? calloc(volume(image.size), sizeof *image.texels) : NULL;
      if (fits && require(gl, image.texels, GL_OUT_OF_MEMORY)) {
         read_from_host(gl, target, level, &image);
         levels[level] = image;
         adopted = true;
      }
   }
   return adopted;
}

static void define_image(struct context *gl, const struct upload *upload, GLenum internal_format)
{
   const GLsizei *size = upload->region.size;
   struct resized_texture *texture = find_bound(gl, upload->target, true);
   uint32_t *texels = texture ? calloc(volume(size), sizeof *texels) : NULL;
   if (!require(gl, texels, GL_OUT_OF_MEMORY))
      return;
   struct original *image = &texture->images[face_of(upload->target)][upload->level];
   free(image->texels);
   *image = (struct original){{size[0], size[1], size[2]}, internal_format, texels};
   if (has_texels(gl, upload))
      unpack_upload(gl, upload, image);

   texture->smooth = is_smooth(texture->kind);
   bool brings_mipmaps = upload->level || adopt_mipmaps(gl, texture, upload->target);
   if (brings_mipmaps && !texture->has_mipmaps) {
      texture->has_mipmaps = true;
      send_texture(gl, texture);
   } else if (upload->level) {
      send_level(gl, texture, upload->target, upload->level, NULL);
   } else {
      send_face(gl, texture, upload->target);
   }
}

bool define_resized(struct context *gl, const struct upload *upload, GLenum internal_format)
{
   if (!texture_kind(upload->target))
      return false;
   bool odd = false, empty = false;
   for (unsigned axis = 0; axis < AXES; axis++) {
      odd |= upload->region.size[axis] != next_power_of_two(upload->region.size[axis]);
      empty |= upload->region.size[axis] <= 0;
   }
   if (odd && host_has(gl, FEATURE_ANY_TEXTURE_SIZE))
      gl->group->has_odd_texture = true;
   if (host_has(gl, FEATURE_ANY_TEXTURE_SIZE) || gl->list.segment_open)
      return false;
   struct resized_texture *texture = find_bound(gl, upload->target, false);
   bool has_odd_base = find_image(texture, upload->target, 0);
   if (empty || !(odd || (upload->level && has_odd_base))) {
      if (has_odd_base && !upload->level)
         clear_face(texture->images[face_of(upload->target)]);
      return false;
   }
   if (host_accepts(gl, upload, internal_format))
      define_image(gl, upload, internal_format);
   return true;
}

bool update_resized(struct context *gl, const struct upload *upload)
{
   struct resized_texture *texture = find_bound(gl, upload->target, false);
   struct original *image = find_image(texture, upload->target, upload->level);
   if (!image)
      return false;
   const struct region *region = &upload->region;
   bool inside = true;
   for (unsigned axis = 0; axis < AXES; axis++)
      inside &= region->offset[axis] >= 0 && region->size[axis] >= 0 &&
                region->size[axis] <= image->size[axis] - region->offset[axis];
   if (require(gl, inside, GL_INVALID_VALUE) && volume(region->size) &&
       unpack_upload(gl, upload, image))
      send_level(gl, texture, upload->target, upload->level, region);
   return true;
}
