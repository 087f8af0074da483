/* Lays out textures, and works out what a sampler's state means for them. */
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "compiler/compiler.h"
#include "compiler/types.h"
#include "runtime/sampler.h"
#include "util/maths.h"
#include "util/os.h"

/* Those of one face or layer. */
static unsigned axis_count(enum arbsl_texture_target target)
{
   return target == ARBSL_TEXTURE_CUBE ? 2 : texture_dimensions(target);
}

static size_t margin(const struct arbsl_texture_options *o, unsigned axis)
{
   return axis < axis_count(o->target) ? o->border : 0;
}

static bool shape_is_valid(const struct arbsl_texture_options *o, bool has_echo)
{
   if ((unsigned)o->target >= TEXTURE_TARGET_COUNT || (unsigned)o->format > ARBSL_FORMAT_RGBA32I)
      return false;
   if (o->border > (o->target != ARBSL_TEXTURE_RECTANGLE))
      return false;
   /* Floats count the rows of all slices. */
   return ((uint64_t)o->height + 2 * margin(o, 1) + has_echo) * (o->depth + 2 * margin(o, 2)) <=
             1 << FLT_MANT_DIG &&
          MAX2(o->width, MAX2(o->height, o->depth)) <= ARBSL_MAX_TEXTURE_SIZE &&
          (o->height == 1 || texture_dimensions(o->target) > 1) &&
          (o->depth == 1 || o->target == ARBSL_TEXTURE_3D || texture_has_layers(o->target)) &&
          (o->width == o->height || o->target != ARBSL_TEXTURE_CUBE) &&
          (o->levels == 1 || o->target != ARBSL_TEXTURE_RECTANGLE);
}

/* The levels from this one down to that of one texel. */
static unsigned full_level_count(enum arbsl_texture_target target, const struct level *level)
{
   int depth = target == ARBSL_TEXTURE_3D ? level->size[2] : 1;
   return 32 - __builtin_clz(level->size[0] | level->size[1] | depth);
}

static int gap(const struct arbsl_texture *texture, int axis)
{
   return 2 * texture->margins[axis] + (texture->has_echo && axis < 2);
}

/* A level's texels, those of the border or the echo among them. */
struct extent {
   unsigned size[3];
   size_t first_inside;
};

static struct extent extent_of(const struct arbsl_texture *texture, const struct level *level)
{
   struct extent extent = {0};
   for (int i = 3; i--;) {
      extent.size[i] = level->size[i] + gap(texture, i);
      extent.first_inside = extent.first_inside * extent.size[i] + texture->margins[i];
   }
   return extent;
}

/* Returns the number of texels. */
static uint64_t lay_out(struct arbsl_texture *texture, const struct arbsl_texture_options *o)
{
   uint64_t texels = 0;
   for (unsigned i = 0; i < 3; i++)
      texture->margins[i] = (int)margin(o, i);
   do {
      unsigned at = texture->level_count++;
      unsigned width = MAX2(o->width >> at, 1), height = MAX2(o->height >> at, 1);
      unsigned depth = o->target == ARBSL_TEXTURE_CUBE
                          ? CUBE_FACES
                          : MAX2(o->depth >> (o->target == ARBSL_TEXTURE_3D ? at : 0), 1);
      struct level *level = &texture->levels[at];
      *level = (struct level){.size = {(int)width, (int)height, (int)depth}};
      for (int i = 0; i < 3; i++)
         level->scale[i] = o->target == ARBSL_TEXTURE_RECTANGLE ? 1 : level->size[i];
      struct extent extent = extent_of(texture, level);
      level->start = (int)(texels + extent.first_inside);
      level->pitch = (int)extent.size[0];
      texels += (uint64_t)extent.size[0] * extent.size[1] * extent.size[2];
   } while (texture->level_count < MIN2(o->levels, full_level_count(o->target, texture->levels)));
   return texels;
}

static struct arbsl_texture *create(const struct arbsl_texture_options *options, bool wants_echo)
{
   struct arbsl_texture_options o;
   read_grown_options(&o, sizeof o, offsetof(struct arbsl_texture_options, border), options);
   o.width += !o.width;
   o.height += !o.height;
   o.depth += !o.depth;
   o.levels += !o.levels;
   bool has_echo = wants_echo && o.format == ARBSL_FORMAT_RGBA8 && !o.border;
   errno = EINVAL;
   if (!shape_is_valid(&o, has_echo))
      return NULL;

   struct arbsl_texture layout = {.target = o.target, .format = o.format, .has_echo = has_echo};
   /* A filter may load the row and the column after the last, though they have no weight. */
   uint64_t words = (lay_out(&layout, &o) + o.width + 1) * texel_words(o.format);
   errno = ENOMEM;
   /* A gather's index is an int. */
   struct arbsl_texture *texture = words < INT32_MAX ? malloc(sizeof *texture) : NULL;
   if (!texture)
      return NULL;
   *texture = layout;
   texture->words = calloc(words, sizeof(int));
   if (texture->words)
      return texture;
   free(texture);
   return NULL;
}

struct arbsl_texture *arbsl_texture_create(const struct arbsl_texture_options *options)
{
   return create(options, false);
}

struct arbsl_texture *texture_create_with_echo(const struct arbsl_texture_options *options)
{
   return create(options, true);
}

struct arbsl_texture_image arbsl_texture_get_image(struct arbsl_texture *texture, unsigned face,
                                                   unsigned level)
{
   bool is_cube = texture->target == ARBSL_TEXTURE_CUBE;
   if (level >= texture->level_count || face >= (is_cube ? CUBE_FACES : 1))
      return (struct arbsl_texture_image){0};
   struct extent extent = extent_of(texture, &texture->levels[level]);
   const unsigned *size = extent.size;
   size_t start =
      texture->levels[level].start - extent.first_inside + (size_t)face * size[0] * size[1];
   return (struct arbsl_texture_image){.texels =
                                          texture->words + start * texel_words(texture->format),
                                       .width = size[0],
                                       .height = size[1],
                                       .depth = is_cube ? 1 : size[2]};
}

void texture_update_echo(struct arbsl_texture *texture, unsigned face, unsigned level)
{
   struct arbsl_texture_image image = arbsl_texture_get_image(texture, face, level);
   for (size_t slice = 0; texture->has_echo && slice < image.depth; slice++) {
      int *first = (int *)image.texels + slice * image.width * image.height, *row = first;
      for (unsigned y = 0; y + 1 < image.height; y++, row += image.width)
         row[image.width - 1] = row[0];
      memcpy(row, first, image.width * sizeof *row);
   }
}

void arbsl_texture_free(struct arbsl_texture *texture)
{
   if (texture)
      free(texture->words);
   free(texture);
}

/* ---- Units ---- */

static const struct wrapping wrappings[] = {
   [ARBSL_WRAP_REPEAT] = {.fold = FOLD_REPEAT, .low = -0.5f, .high = -0.5f},
   [ARBSL_WRAP_MIRRORED_REPEAT] = {.fold = FOLD_MIRROR, .low = 0, .high = -1},
   [ARBSL_WRAP_CLAMP_TO_EDGE] = {.fold = FOLD_NONE, .low = 0, .high = -1},
   [ARBSL_WRAP_CLAMP_TO_BORDER] = {.fold = FOLD_NONE, .low = -1, .high = 0},
   [ARBSL_WRAP_CLAMP] = {.fold = FOLD_NONE, .low = -0.5f, .high = -0.5f},
   [ARBSL_WRAP_MIRROR_CLAMP_TO_EDGE] = {.fold = FOLD_MAGNITUDE, .low = 0, .high = -1},
   [ARBSL_WRAP_MIRROR_CLAMP_TO_BORDER] = {.fold = FOLD_MAGNITUDE, .low = 0, .high = 0},
   [ARBSL_WRAP_MIRROR_CLAMP] = {.fold = FOLD_MAGNITUDE, .low = 0, .high = -0.5f},
};

/* Generated code loads two entries at a time. */
static float srgb_to_linear[256 + 1];

static void fill_srgb_table(void)
{
   for (size_t i = 0; i < COUNT_OF(srgb_to_linear); i++) {
      double encoded = i / 255.0;
      srgb_to_linear[i] =
         encoded <= 0.04045 ? encoded / 12.92 : portable_pow((encoded + 0.055) / 1.055, 2.4);
   }
}

/* Returns whether the texture is complete. */
static bool bind_levels(struct unit *unit, const struct arbsl_sampler *sampler)
{
   const struct arbsl_texture *texture = sampler->texture;
   if (!texture || texture->target != unit->target || sampler->base_level >= texture->level_count)
      return false;
   if (texture->format == ARBSL_FORMAT_RGBA32I &&
       (unit->mag_filter || unit->min_filter || unit->mipmap == ARBSL_MIPMAP_LINEAR))
      return false;
   unit->levels = &texture->levels[sampler->base_level];
   unsigned count = unit->mipmap ? full_level_count(unit->target, unit->levels) : 1;
   if (sampler->level_count)
      count = MIN2(count, sampler->level_count);
   unit->last_level = (int)count - 1;
   return sampler->base_level + count <= texture->level_count;
}

static void bind_base_level(struct unit *unit)
{
   const struct level *base = unit->levels;
   memcpy(unit->size, base->size, sizeof unit->size);
   memcpy(unit->scale, base->scale, sizeof unit->scale);
   for (size_t row = 0; row < 2; row++)
      unit->first_rows[row] =
         unit->words + (base->start + row * base->pitch) * texel_words(unit->format);
}

static void bind_wrapping(struct unit *unit, const struct arbsl_sampler *sampler)
{
   unsigned axes = axis_count(unit->target);
   for (unsigned i = 0; i < 3; i++) {
      unsigned mode = sampler->wrap[i];
      /* A rectangle's coordinates count texels, and cannot repeat. */
      bool repeats = mode == ARBSL_WRAP_REPEAT || mode == ARBSL_WRAP_MIRRORED_REPEAT;
      if (i >= axes || mode >= COUNT_OF(wrappings) ||
          (unit->target == ARBSL_TEXTURE_RECTANGLE && repeats))
         mode = ARBSL_WRAP_CLAMP_TO_EDGE;
      unit->wrap[i] = wrappings[mode];
      unit->margins[i] = sampler->texture->margins[i];
      unit->wrap[i].masks = mode == ARBSL_WRAP_REPEAT && unit->format == ARBSL_FORMAT_RGBA8 &&
                            !(unit->size[i] & (unit->size[i] - 1)) && !unit->margins[i] &&
                            !unit->filters_in_bytes;
      unit->has_border |=
         mode != ARBSL_WRAP_REPEAT && wrappings[mode].high > -1 && !unit->margins[i];
   }
}

static void bind_border(struct unit *unit, const struct arbsl_sampler *sampler)
{
   uint8_t bytes[4] = {0};
   memcpy(unit->border, sampler->border, sizeof unit->border);
   for (int i = 0; unit->has_border && unit->format == ARBSL_FORMAT_RGBA8 && i < 4; i++) {
      bytes[i] = (uint8_t)lrintf(255 * fminf(fmaxf(unit->border[i], 0), 1));
      unit->border[i] = (float)bytes[i] / 255;
   }
   memcpy(&unit->border_word, unit->format == ARBSL_FORMAT_RGBA8 ? (void *)bytes : unit->border,
          sizeof bytes);
}

void unit_bind(struct unit *unit, enum arbsl_texture_target target,
               const struct arbsl_sampler *sampler, bool filters_in_bytes)
{
   *unit = (struct unit){
      .target = target,
      .mag_filter = sampler->mag_filter,
      .min_filter = sampler->min_filter,
      .mipmap = target == ARBSL_TEXTURE_RECTANGLE ? ARBSL_MIPMAP_NONE : sampler->mipmap,
      .lod_bias = sampler->lod_bias,
      .min_lod = sampler->clamps_lod ? sampler->min_lod : -1000,
      .max_lod = sampler->clamps_lod ? sampler->max_lod : 1000,
      .max_anisotropy = 1,
      .compares = sampler->compare != ARBSL_COMPARE_NONE,
      .passes = sampler->compare - ARBSL_COMPARE_NEVER,
      .depth_mode = sampler->depth_mode & 3,
      .srgb_to_linear = srgb_to_linear,
   };
   if (bind_levels(unit, sampler)) {
      unit->words = sampler->texture->words;
      unit->format = sampler->texture->format;
      unit->filters_in_bytes = filters_in_bytes && unit->format == ARBSL_FORMAT_RGBA8;
      unit->needs_lod = unit->last_level || unit->min_filter != unit->mag_filter;
      unit->magnify_up_to = unit->mag_filter && !unit->min_filter && unit->mipmap ? 0.5f : 0;
      if (sampler_is_anisotropic(sampler) && unit->format != ARBSL_FORMAT_RGBA32I)
         unit->max_anisotropy = fminf(sampler->max_anisotropy, ARBSL_MAX_ANISOTROPY);
      unit->has_echo = sampler->texture->has_echo;
      for (int i = 0; i < 2; i++)
         unit->gaps[i] = gap(sampler->texture, i);
      bind_base_level(unit);
      bind_wrapping(unit, sampler);
      bind_border(unit, sampler);
   }
   static struct once once;
   if (unit->format == ARBSL_FORMAT_SRGB8_ALPHA8)
      run_once(&once, fill_srgb_table);
   ISA_CHOOSE(unit_choose_code)(unit);
}
