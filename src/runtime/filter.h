/*
 * Filters one level of a texture for a vector of lanes (OpenGL 2.1 sections 3.8.7 and 3.8.8). Each
 * function is inlined, so what its caller knows of the unit folds away.
 */
#ifndef RUNTIME_FILTER_H
#define RUNTIME_FILTER_H

#include "compiler/types.h"
#include "runtime/corners.h"

/* What a version of the filter is compiled for. */
struct traits {
   enum arbsl_texture_format format;
   bool has_border, has_slices, filters_in_bytes;
   bool has_margins; /* of border texels, which stand in for the border colour */
};

struct color {
   vfloat channels[4];
};

struct point {
   vfloat at[3]; /* s, t and r; or for a cube, s, t and the face; or s, t and a whole layer */
   vfloat reference;
   unsigned form;
};

struct image {
   vfloat size[3];
   vint start;
};

/* The two texels that lie around a coordinate, and how near it is to the second. */
struct span {
   vfloat texels[2];
   vfloat weight;
   vbool is_border[2];
   bool has_seam; /* in some lane, the second has weight and does not follow the first */
};

VECTOR_INLINE vfloat lerp(vfloat a, vfloat b, vfloat weight)
{
   return mad(b - a, weight, a);
}

VECTOR_INLINE bool wants(unsigned form, int channel)
{
   return form & FORM_RED << channel;
}

/* ---- Coordinates ---- */

VECTOR_INLINE vfloat fold(const struct wrapping *wrap, vfloat s)
{
   if (wrap->fold == FOLD_REPEAT)
      return s - small_floor(s);
   if (wrap->fold == FOLD_NONE)
      return s;
   if (wrap->fold == FOLD_MIRROR)
      s = mad(small_floor(mad(s, splat(0.5f), splat(0.5f))), splat(-2), s);
   return vabs(s);
}

VECTOR_INLINE bool has_whole_weights(struct traits traits)
{
   return traits.format == ARBSL_FORMAT_RGBA8 && !traits.filters_in_bytes;
}

/* The nearest place that WEIGHT_BITS can tell. From the rounder up, floats are no finer. */
VECTOR_INLINE vfloat snap_to_weights(vfloat u)
{
   const vint rounder = (vint)splat(0x1p23f / WHOLE_WEIGHT);
   vfloat signed_rounder = (vfloat)(rounder | ((vint)u & INT32_MIN));
   return choose(is_less(vabs(u), (vfloat)rounder), u + signed_rounder - signed_rounder, u);
}

/* For a wrapping that masks: a linear filter's first texel, and the weight of the next. */
VECTOR_INLINE vint mask_place(vfloat s, vfloat size, vfloat *weight)
{
   vfloat scale = size * (float)WHOLE_WEIGHT, part = s - to_float(to_int(s));
   vint fixed = to_int(mad(part, scale, splat(-0.5f * WHOLE_WEIGHT))) & (to_int(scale) - 1);
   *weight = to_float(fixed & (WHOLE_WEIGHT - 1)) * (1.0f / WHOLE_WEIGHT);
   return fixed >> WEIGHT_BITS;
}

/* Every index that this gives is in the image or its margins, whatever bits the coordinate has. */
VECTOR_INLINE struct span locate(const struct unit *unit, struct traits traits, bool is_linear,
                                 int axis, vfloat s, vfloat size)
{
   const struct wrapping *wrap = &unit->wrap[axis];
   const vfloat zero = splat(0), last = size - 1;
   vfloat scale = unit->target == ARBSL_TEXTURE_RECTANGLE ? splat(1) : size;
   struct span span = {0};
   if (is_linear && has_whole_weights(traits) && wrap->masks) {
      span.texels[0] = to_float(mask_place(s, size, &span.weight));
      vbool is_last = is_equal(span.texels[0], last);
      span.texels[1] = choose(is_last, zero, span.texels[0] + 1);
      span.has_seam = any(is_last);
      return span;
   }
   s = fold(wrap, s);
   if (!is_linear) {
      vfloat u = s * scale;
      bool reaches_margins = traits.has_margins && wrap->high == 0;
      span.texels[0] = span.texels[1] =
         vfloor(reaches_margins ? clamp(u, splat(-1), size) : clamp(u, zero, last));
      if (traits.has_border && wrap->high == 0)
         span.is_border[0] = is_less(u, zero) | is_at_least(u, size);
      return span;
   }

   vfloat u = clamp(mad(s, scale, splat(-0.5f)), splat(wrap->low), size + wrap->high);
   if (has_whole_weights(traits))
      u = snap_to_weights(u);
   vfloat low = small_floor(u), high = low + 1;
   span.weight = u - low;
   if (wrap->low < 0 || wrap->high > -1)
      span.has_seam = any(is_less(low, zero) | is_less(last, high));
   if (!span.has_seam) {
      high = lesser(high, last);
   } else if (wrap->fold == FOLD_REPEAT) {
      low = choose(is_less(low, zero), last, low);
      high = choose(is_less(high, size), high, zero);
   } else if (traits.has_margins) {
      high = lesser(high, size);
   } else {
      span.is_border[0] = is_less(low, zero) | is_at_least(low, size);
      span.is_border[1] = is_at_least(high, size);
      low = clamp(low, zero, last);
      high = lesser(high, last);
   }
   span.texels[0] = low;
   span.texels[1] = high;
   return span;
}

/* ---- Texels ---- */

/* For each corner, the texel's own word if it has just one, and otherwise where its words start. */
VECTOR_INLINE void fetch(const struct unit *unit, struct traits traits, bool is_linear,
                         const struct image *image, const struct span *x, const struct span *y,
                         vfloat slice, vint *texels)
{
   bool is_word = texel_words(traits.format) == 1;
   vfloat rows[2] = {y->texels[0], y->texels[1]};
   vfloat pitches[2] = {image->size[0] + (float)unit->gaps[0],
                        image->size[1] + (float)unit->gaps[1]};
   EACH_OF_2 (i)
      if (traits.has_slices)
         rows[i] = mad(slice, pitches[1], rows[i]);
   EACH_OF_4 (i) {
      vint index =
         image->start + to_int(rows[i / 2]) * to_int(pitches[0]) + to_int(x->texels[i % 2]);
      if (!is_word)
         texels[i] = index * 4;
      else if (is_linear && i % 2 == 0)
         load_pairs(unit->words, index, &texels[i]);
      else if (is_linear ? x->has_seam : i == 0)
         texels[i] = gather(unit->words, index);
   }
}

/* Bytes are filtered where they lie in their word, and scaled once, at the end. */
VECTOR_INLINE float channel_range(struct traits traits, int channel)
{
   return traits.format != ARBSL_FORMAT_RGBA8 ? 1 : (float)(255 << channel % 3 * 8);
}

/* Integers must pass through no arithmetic, which would take some for denormals. */
VECTOR_INLINE vfloat normalized(struct traits traits, vfloat value, int channel)
{
   return traits.format == ARBSL_FORMAT_RGBA8 ? value * (1 / channel_range(traits, channel))
                                              : value;
}

/* `texel` is the word that holds the channel. */
VECTOR_INLINE vfloat decode(const struct unit *unit, struct traits traits, vint texel, int channel)
{
   vint byte = (vint)((vuint)texel >> 8 * channel & 255);
   switch (traits.format) {
   case ARBSL_FORMAT_RGBA8:
      return to_float(channel == 3 ? (vint)((vuint)texel >> 24) : texel & 255 << 8 * channel);
   case ARBSL_FORMAT_SRGB8_ALPHA8:
      return channel == 3 ? to_float(byte) * (1.0f / 255)
                          : (vfloat)gather((const int *)unit->srgb_to_linear, byte);
   default:
      return (vfloat)texel;
   }
}

VECTOR_INLINE vfloat test_depth(unsigned passes, vfloat reference, vfloat depth)
{
   vfloat result = choose(is_less(reference, depth), splat(passes & 1), splat(passes >> 2 & 1));
   return choose(is_equal(reference, depth), splat(passes >> 1 & 1), result);
}

VECTOR_INLINE vfloat read_channel(const struct unit *unit, struct traits traits,
                                  const struct point *point, vint texel, vbool is_border,
                                  int channel)
{
   vfloat value = decode(unit, traits, texel, channel);
   if (traits.has_border)
      value = choose(is_border,
                     traits.format == ARBSL_FORMAT_RGBA8
                        ? decode(unit, traits, splat_int(unit->border_word), channel)
                        : splat(unit->border[channel]),
                     value);
   if (traits.format == ARBSL_FORMAT_DEPTH32F && unit->compares && point->form & FORM_SHADOW)
      value = test_depth(unit->passes, saturate(point->reference), value);
   return value;
}

/* ---- Filters ---- */

VECTOR_INLINE vfloat round_to(vfloat value, float step)
{
   return vfloor(value / step + 0.5f) * step;
}

VECTOR_INLINE vfloat mix_texels(struct traits traits, int channel, vfloat a, vfloat b,
                                vfloat weight)
{
   if (!traits.filters_in_bytes)
      return lerp(a, b, weight);
   return round_to(lerp(a, b, round_to(weight, 0x1p-8f)), channel_range(traits, channel) / 255);
}

/* Those of the four corners. Each is a multiple of 1 / WHOLE_WEIGHT, and together they make 1. */
VECTOR_INLINE void find_whole_weights(vfloat right, vfloat down, vfloat *weights)
{
   vint rows = to_int(down * (float)WHOLE_WEIGHT);
   EACH_OF_2 (side) {
      vfloat column = side ? right : 1 - right;
      weights[2 + side] =
         to_float(to_int(column * (float)WHOLE_WEIGHT) * rows >> WEIGHT_BITS) / (float)WHOLE_WEIGHT;
      weights[side] = column - weights[2 + side];
   }
}

VECTOR_INLINE void blend(const struct unit *unit, struct traits traits, bool is_linear,
                         const struct point *point, const struct span *x, const struct span *y,
                         const vint *texels, vbool is_border, struct color *color)
{
   bool is_word = texel_words(traits.format) == 1;
   vint pairs[4][2] = {0};
   vfloat weights[4] = {0};
   if (is_linear && has_whole_weights(traits))
      find_whole_weights(x->weight, y->weight, weights);
   EACH_OF_4 (channel) {
      if (!is_word && channel % 2 == 0 &&
          (wants(point->form, channel) || wants(point->form, channel + 1)))
         EACH_OF_4 (i)
            if (is_linear || !i)
               load_pairs(unit->words + channel, texels[i], pairs[i]);
      if (!wants(point->form, channel))
         continue;
      vfloat corners[4] = {0};
      EACH_OF_4 (i)
         if (is_linear || !i)
            corners[i] =
               read_channel(unit, traits, point, is_word ? texels[i] : pairs[i][channel % 2],
                            is_border | y->is_border[i / 2] | x->is_border[i % 2], channel);
      if (is_linear && has_whole_weights(traits)) /* which is exact */
         corners[0] = mad(corners[0], weights[0], corners[1] * weights[1]) +
                      mad(corners[2], weights[2], corners[3] * weights[3]);
      else if (is_linear)
         corners[0] = mix_texels(
            traits, channel, mix_texels(traits, channel, corners[0], corners[1], x->weight),
            mix_texels(traits, channel, corners[2], corners[3], x->weight), y->weight);
      color->channels[channel] = normalized(traits, corners[0], channel);
   }
}

VECTOR_INLINE void filter_slice(const struct unit *unit, struct traits traits, bool is_linear,
                                const struct point *point, const struct image *image,
                                const struct span *x, const struct span *y, vfloat slice,
                                vbool is_border, struct color *color)
{
   vint texels[4] = {0};
   fetch(unit, traits, is_linear, image, x, y, slice, texels);
   blend(unit, traits, is_linear, point, x, y, texels, is_border, color);
}

/* Sets the channels that the point's form wants. */
VECTOR_INLINE void filter_image(const struct unit *unit, struct traits traits, bool is_linear,
                                const struct point *point, const struct image *image,
                                struct color *color)
{
   struct span x = locate(unit, traits, is_linear, 0, point->at[0], image->size[0]);
   struct span y = locate(unit, traits, is_linear, 1, point->at[1], image->size[1]);
   struct span z = {0};
   bool is_volume = traits.has_slices && unit->target == ARBSL_TEXTURE_3D;
   if (is_volume)
      z = locate(unit, traits, is_linear, 2, point->at[2], image->size[2]);
   else if (traits.has_slices &&
            (unit->target == ARBSL_TEXTURE_CUBE || texture_has_layers(unit->target)))
      z.texels[0] = point->at[2];

   filter_slice(unit, traits, is_linear, point, image, &x, &y, z.texels[0], z.is_border[0], color);
   if (!is_volume || !is_linear)
      return;
   struct color far = *color;
   filter_slice(unit, traits, true, point, image, &x, &y, z.texels[1], z.is_border[1], &far);
   EACH_OF_4 (channel)
      color->channels[channel] = lerp(color->channels[channel], far.channels[channel], z.weight);
}

#endif
