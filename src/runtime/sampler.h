/* Textures, and the units that sample them. */
#ifndef RUNTIME_SAMPLER_H
#define RUNTIME_SAMPLER_H

#include <arbsl/texture.h>

#include "compiler/simd/batch.h"
#include "runtime/isa.h"

enum {
   MAX_LEVELS = 16,
   MAX_LOD_BIAS = 16,
   /* A linear filter of bytes has weights of this many bits, so that 16-bit integers can do it. */
   WEIGHT_BITS = 15,
   WHOLE_WEIGHT = 1 << WEIGHT_BITS,
};

struct level {
   int size[3];    /* without the border; a cube's faces are its slices */
   int start;      /* in texels, of the first inside the border */
   float scale[3]; /* from s, t and r to texels */
   int pitch;      /* in texels, from a row to the next */
};

/* All levels are in one block, so that one gather can reach a different level in each lane. */
struct arbsl_texture {
   enum arbsl_texture_target target;
   enum arbsl_texture_format format;
   unsigned level_count;
   int margins[3]; /* the texels of the border, at each end of each axis */
   bool has_echo;
   struct level levels[MAX_LEVELS];
   int *words;
};

/*
 * As arbsl_texture_create(), but a texture of plain bytes with no border gets an echo: each image
 * has one more column and one more row, which repeat the first. So the four texels of a filter lie
 * side by side even where the texture wraps around.
 */
struct arbsl_texture *texture_create_with_echo(const struct arbsl_texture_options *options);
/* Such a texture needs this after each change to an image's first column or row. */
void texture_update_echo(struct arbsl_texture *texture, unsigned face, unsigned level);

static inline unsigned texel_words(enum arbsl_texture_format format)
{
   return format == ARBSL_FORMAT_RGBA32F || format == ARBSL_FORMAT_RGBA32I ? 4 : 1;
}

/* A bit for each channel that gets a depth. */
static inline unsigned depth_channels(enum arbsl_depth_mode mode)
{
   static const uint8_t masks[] = {[ARBSL_DEPTH_LUMINANCE] = 0x7,
                                   [ARBSL_DEPTH_INTENSITY] = 0xf,
                                   [ARBSL_DEPTH_ALPHA] = 0x8,
                                   [ARBSL_DEPTH_RED] = 0x1};
   return masks[mode];
}

/* What a wrap mode does to a coordinate. */
struct wrapping {
   enum { FOLD_NONE, FOLD_REPEAT, FOLD_MIRROR, FOLD_MAGNITUDE } fold;
   /* Then a linear filter's lower texel stays between `low` and the size plus `high`. */
   float low, high;
   bool masks; /* bytes repeat at a power of two, so a linear filter wraps by dropping bits */
};

/* A sampler, worked out for one draw. */
struct unit {
   struct texture_unit base;
   struct texture_unit isotropic; /* what takes each sample of an anisotropic lookup */
   enum arbsl_texture_target target;
   enum arbsl_texture_format format;
   const int *words;
   const struct level *levels; /* from the base level on */
   int last_level;
   /* Of the base level, for generated code. */
   const int *first_rows[2];
   int size[3];
   float scale[3];

   struct wrapping wrap[3];
   int margins[3];
   int gaps[2]; /* the columns and rows that a slice has beyond its size */
   bool has_echo;
   bool has_border; /* a lookup may meet the border colour */
   bool filters_in_bytes;
   bool needs_lod; /* without it, every lookup is a magnification */
   enum arbsl_filter mag_filter, min_filter;
   enum arbsl_mipmap mipmap;
   float lod_bias, min_lod, max_lod;
   float magnify_up_to;  /* the spec's c */
   float max_anisotropy; /* 1 for none */
   float border[4];
   int border_word; /* as a texel, if the format is RGBA8 or depth */
   unsigned passes; /* 1, 2 and 4 if a shadow test passes when less, equal and greater */
   bool compares;
   enum arbsl_depth_mode depth_mode;
   const float *srgb_to_linear;
};

/* A nearest filter without mipmaps is how shaders read tables, so it stays exact. */
static inline bool sampler_is_anisotropic(const struct arbsl_sampler *sampler)
{
   return sampler->max_anisotropy > 1 && (sampler->mipmap || sampler->min_filter);
}

void unit_bind(struct unit *unit, enum arbsl_texture_target target,
               const struct arbsl_sampler *sampler, bool filters_in_bytes);

/* Sets `base`, from the rest; `words` is NULL for an incomplete texture. */
ISA_DECLARE(void, unit_choose_code, (struct unit * unit));

#endif
