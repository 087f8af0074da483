#include "gl/texture/padding.h"

#include <math.h>
#include <stdlib.h>

#include "gl/context.h"
#include "gl/pixel/transfer.h"

enum side { FIRST, LAST, SIDES };

/* What the padding along an axis holds. Compared as bytes. */
struct filling {
   GLfloat border[4];
   struct {
      enum { WITH_LAST, WITH_FIRST, WITH_BORDER } texel;
      GLsizei end; /* of what a lookup can reach */
   } axes[AXES];
};

struct edges {
   unsigned version; /* of the image */
   /* One texel thick. Those of an axis without padding have no memory. */
   struct pixels sides[AXES][SIDES];
   bool is_filled;
   struct filling filling;
};

/* ---- The edges ---- */

void free_edges(struct edges *edges)
{
   for (unsigned axis = 0; edges && axis < AXES; axis++)
      for (enum side side = FIRST; side < SIDES; side++)
         free(edges->sides[axis][side].pointer);
   free(edges);
}

/* The part of `region` that lies on a side, counted from its corner. False if there is none. */
static bool cut_side(const struct texture_image *image, struct region region, unsigned axis,
                     enum side side, struct region *part)
{
   *part = (struct region){.size = {region.size[0], region.size[1], region.size[2]}};
   part->offset[axis] = (side == LAST ? image->size[axis] - 1 : 0) - region.offset[axis];
   part->size[axis] = 1;
   return image->size[axis] != image->host_size[axis] && part->offset[axis] >= 0 &&
          part->offset[axis] < region.size[axis];
}

static struct region whole_of(const struct texture_image *image)
{
   return (struct region){.size = {image->size[0], image->size[1], image->size[2]}};
}

/* All zero. False after an error. */
static bool make_edges(struct context *gl, struct image_place place)
{
   struct texture_image *image = image_at(place);
   if (!image->edges)
      image->edges = calloc(1, sizeof *image->edges);
   if (!require(gl, image->edges, GL_OUT_OF_MEMORY))
      return false;
   for (unsigned axis = 0; axis < AXES; axis++) {
      for (enum side side = FIRST; side < SIDES; side++) {
         struct pixels *texels = &image->edges->sides[axis][side];
         struct region part;
         if (texels->pointer || !cut_side(image, whole_of(image), axis, side, &part))
            continue;
         *texels = texels_of(gl, place, part.size);
         if (!allocate_texels(gl, texels))
            return false;
      }
   }
   return true;
}

void update_edges(struct context *gl, struct image_place place, const struct upload *upload,
                  unsigned earlier)
{
   struct texture_image *image = image_at(place);
   bool is_whole = volume(upload->region.size) == volume(image->size);
   bool is_base = (GLint)place.level == texture_integer(place.texture, TEXTURE_BASE_LEVEL);
   if (!is_padded(image) || !place.texture->is_emulated || !is_base ||
       !(is_whole ? make_edges(gl, place) : image->edges && image->edges->version == earlier))
      return;
   for (unsigned axis = 0; axis < AXES; axis++) {
      for (enum side side = FIRST; side < SIDES; side++) {
         struct region part;
         if (!cut_side(image, upload->region, axis, side, &part))
            continue;
         struct upload on_side = part_of_upload(*upload, part);
         on_side.region.offset[axis] = 0;
         struct pixels to = part_of_pixels(image->edges->sides[axis][side], on_side.region);
         image->edges->is_filled = false;
         if (!convert_upload(gl, &on_side, image->host_format, &to))
            return;
      }
   }
   image->edges->version = image->version;
}

bool are_edges_stale(const struct texture_image *image)
{
   return is_padded(image) && (!image->edges || image->edges->version != image->version);
}

void copy_edges(struct context *gl, struct image_place place)
{
   struct transfer transfer = begin_transfer(gl);
   struct upload copy = {.source = FROM_FRAMEBUFFER, .region = whole_of(image_at(place))};
   if (copy.region.size[2] == 1)
      update_edges(gl, place, &copy, 0);
   end_transfer(&transfer);
}

static bool read_edges(struct context *gl, struct image_place place)
{
   struct texture_image *image = image_at(place);
   struct pixels all = texels_of(gl, place, image->size);
   bool succeeded =
      make_edges(gl, place) && allocate_texels(gl, &all) && read_image(gl, place, &all);
   for (unsigned axis = 0; succeeded && axis < AXES; axis++) {
      for (enum side side = FIRST; side < SIDES; side++) {
         struct region part;
         if (!cut_side(image, whole_of(image), axis, side, &part))
            continue;
         struct pixels from = part_of_pixels(all, part);
         copy_pixels(gl, &image->edges->sides[axis][side], &from);
      }
   }
   free(all.pointer);
   if (succeeded) {
      image->edges->version = image->version;
      image->edges->is_filled = false;
   }
   return succeeded;
}

/* ---- The wrap modes ---- */

static GLenum wrap_mode(const struct texture *texture, unsigned axis)
{
   GLenum mode = texture_integer(texture, TEXTURE_WRAP + axis);
   GLenum minifying = texture_integer(texture, TEXTURE_MIN_FILTER);
   bool is_nearest = texture_integer(texture, TEXTURE_MAG_FILTER) == GL_NEAREST && !(minifying & 1);
   return mode == GL_CLAMP && is_nearest ? GL_CLAMP_TO_EDGE : mode;
}

bool find_wrap(const struct texture *texture, unsigned axis, enum arb_wrap *wrap)
{
   const struct texture_image *image = base_image(texture);
   GLenum mode = wrap_mode(texture, axis);
   bool lacks_mode = mode == GL_MIRRORED_REPEAT && !texture->host_mirrors;
   bool reaches_padding = (image->size[axis] != image->host_size[axis] || lacks_mode) &&
                          texture->target != ARBSL_TEXTURE_CUBE;
   *wrap = !reaches_padding             ? ARB_WRAP_BY_HOST
           : mode == GL_REPEAT          ? ARB_WRAP_REPEAT
           : mode == GL_MIRRORED_REPEAT ? ARB_WRAP_MIRROR
           : mode == GL_CLAMP           ? ARB_WRAP_CLAMP
                                        : ARB_WRAP_BY_HOST;
   return !reaches_padding || mode != GL_MIRROR_CLAMP_EXT;
}

static struct filling find_filling(const struct texture *texture)
{
   const struct texture_image *image = base_image(texture);
   struct filling filling = {0};
   for (unsigned axis = 0; axis < AXES; axis++) {
      GLenum mode = wrap_mode(texture, axis);
      enum arb_wrap wrap;
      find_wrap(texture, axis, &wrap);
      bool has_border =
         mode == GL_CLAMP || mode == GL_CLAMP_TO_BORDER || mode == GL_MIRROR_CLAMP_TO_BORDER_EXT;
      filling.axes[axis].texel = has_border          ? WITH_BORDER
                                 : mode == GL_REPEAT ? WITH_FIRST
                                                     : WITH_LAST;
      filling.axes[axis].end =
         MIN2(wrap ? image->size[axis] + 1 : INT32_MAX, image->host_size[axis]);
      if (has_border)
         find_border_texel(texture, filling.border);
   }
   return filling;
}

/* ---- The padding ---- */

struct filler {
   const struct texture_image *image;
   const struct filling *filling;
   size_t each;
   GLfloat border[4]; /* or four bytes */
};

/* Of a texel in the padding. The next in its row follows it, unless that is the border colour. */
static const char *find_texel(const struct filler *f, const GLint place[AXES])
{
   const struct pixels *side = NULL;
   size_t at[AXES];
   for (unsigned axis = 0; axis < AXES; axis++) {
      GLsizei size = f->image->size[axis];
      at[axis] = place[axis];
      if (place[axis] < size)
         continue;
      if (f->filling->axes[axis].texel == WITH_BORDER)
         return (const char *)f->border;
      /* A cube that repeats has the far end of the padding before its first texel. */
      bool is_first = f->filling->axes[axis].texel == WITH_FIRST && place[axis] == size;
      at[axis] = is_first ? 0 : size - 1;
      side = &f->image->edges->sides[axis][is_first ? FIRST : LAST];
   }
   size_t index = 0;
   for (unsigned axis = AXES; side && axis--;)
      index = index * side->size[axis] + (side->size[axis] > 1 ? at[axis] : 0);
   return side ? (const char *)side->pointer + index * f->each : NULL;
}

static void fill_row(const struct filler *f, GLint x, GLint y, GLint z, GLsizei length, char *to)
{
   GLsizei width = f->image->size[0];
   for (GLint end = x + length, count; x < end; x += count, to += count * f->each) {
      const char *from = find_texel(f, (GLint[]){x, y, z});
      bool is_run = x < width && from != (const char *)f->border;
      count = x < width ? width - x : x == width ? 1 : end - x;
      memcpy(to, from, (is_run ? count : 1) * f->each);
      for (size_t done = 1; !is_run && done < (size_t)count; done *= 2)
         memcpy(to + done * f->each, to, MIN2(done, count - done) * f->each);
   }
}

/* What lies beyond the image along this axis, and within it along the later ones. */
static bool fill_slab(struct context *gl, struct image_place place, struct filler *f, unsigned axis)
{
   struct region slab = whole_of(f->image);
   for (unsigned earlier = 0; earlier < axis; earlier++)
      slab.size[earlier] = f->filling->axes[earlier].end;
   slab.offset[axis] = f->image->size[axis];
   slab.size[axis] = f->filling->axes[axis].end - slab.offset[axis];
   struct upload upload = upload_of(texels_of(gl, place, slab.size), 0);
   upload.region = slab;
   if (!volume(slab.size))
      return true;
   if (!allocate_texels(gl, &upload.pixels))
      return false;

   f->each = pixel_size(upload.pixels.format, upload.pixels.type);
   memcpy(f->border, f->filling->border, sizeof f->border);
   for (unsigned i = 0; upload.pixels.type != GL_FLOAT && i < 4; i++)
      ((GLubyte *)f->border)[i] = (GLubyte)lrintf(255 * fminf(fmaxf(f->filling->border[i], 0), 1));
   char *row = upload.pixels.pointer;
   for (GLint z = 0; z < slab.size[2]; z++)
      for (GLint y = 0; y < slab.size[1]; y++, row += slab.size[0] * f->each)
         fill_row(f, slab.offset[0], slab.offset[1] + y, slab.offset[2] + z, slab.size[0], row);

   bool generates = texture_integer(place.texture, TEXTURE_GENERATES_MIPMAPS);
   struct transfer transfer = begin_transfer(gl);
   select_texture(gl, place.texture);
   if (generates)
      override_parameter(place.texture, TEXTURE_GENERATES_MIPMAPS, false);
   send_upload(gl, place, &upload);
   if (generates)
      restore_parameter(place.texture, TEXTURE_GENERATES_MIPMAPS);
   deselect_texture(gl, place.texture);
   end_transfer(&transfer);
   free(upload.pixels.pointer);
   return true;
}

static bool fill_face(struct context *gl, struct image_place place, const struct filling *filling)
{
   const struct texture_image *image = image_at(place);
   if (are_edges_stale(image) && !read_edges(gl, place))
      return false;
   struct edges *edges = image->edges;
   if (edges->is_filled && same_bits(&edges->filling, filling, sizeof *filling / sizeof(GLfloat)))
      return true;
   struct filler f = {.image = image, .filling = filling};
   edges->filling = *filling;
   edges->is_filled = true;
   for (unsigned axis = 0; axis < AXES; axis++)
      edges->is_filled = edges->is_filled && fill_slab(gl, place, &f, axis);
   return edges->is_filled;
}

bool fill_padding(struct context *gl, struct texture *texture)
{
   struct filling filling = find_filling(texture);
   struct image_place place = {texture, 0, texture_integer(texture, TEXTURE_BASE_LEVEL)};
   for (; place.face < texture_targets[texture->target].faces; place.face++)
      if (is_padded(image_at(place)) && !fill_face(gl, place, &filling))
         return false;
   return true;
}
