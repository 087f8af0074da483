/* Filters one level of a texture, as runtime/filter.h does. */
#include "runtime/x86/lookup.h"

/* One level for each lane. Sizes are integers. */
struct image {
   value size[3];
   value start; /* 0 for the base level, where the unit's `first_rows` point */
};

/* Where a coordinate lies along one axis. */
struct span {
   unsigned axis;
   value size, last;
   value low;       /* the first texel; for a linear filter, it may lie outside the image */
   value weight;    /* of the next */
   value fixed;     /* for bytes: both in one, with WEIGHT_BITS below the point */
   value is_border; /* for a nearest filter, or 0 */
};

/* A texel of a span, within the image. */
struct texel {
   value place, is_border; /* the second may be 0 */
};

static bool has_bytes(const struct lookup *lookup)
{
   return lookup->key->format == ARBSL_FORMAT_RGBA8;
}

static value either(struct builder *b, value x, value y)
{
   return x && y ? OP(ORPS, x, y) : x ? x : y;
}

static value plus(struct builder *b, value x, value y)
{
   return x && y ? OP(PADDD, x, y) : x ? x : y;
}

static struct image find_image(const struct lookup *lookup, value levels)
{
   struct builder *b = lookup->b;
   struct image image = {0};
   for (unsigned i = 0; i < 3; i++)
      image.size[i] = UNIT_ELEMENT(size, i);
   if (!levels)
      return image;
   value index = OP(PMADDWD, levels, x86_splat_int(b, sizeof(struct level) / sizeof(int)));
   if ((lookup->form & FORM_LOD_MASK) == LOD_IMPLICIT && lookup->target != ARBSL_TEXTURE_CUBE &&
       b->isa != ISA_AVX512) {
      /* A quad has one level, whose first four words are its sizes and its start. */
      value words =
         x86_load_by_quads(b, (struct address){.table = UNIT_TABLE(levels), .index = index});
      for (unsigned i = 0; i < 3; i++)
         image.size[i] = OP_WITH(PSHUFD, QUAD(i, i, i, i), words);
      image.start = OP_WITH(PSHUFD, QUAD(3, 3, 3, 3), words);
      return image;
   }
   value shrink = OP_WITH(PSLLD, 23, OP(PSUBD, x86_splat_int(b, 127), levels));
   for (unsigned i = 0; i < 3; i++)
      image.size[i] =
         OP(CVTTPS2DQ, OP(MAXPS, OP(MULPS, shrink, OP(CVTDQ2PS, image.size[i])), x86_splat(b, 1)));
   image.start = x86_gather(
      b, (struct address){UNIT_TABLE(levels), index, offsetof(struct level, start) / sizeof(int)});
   return image;
}

/* ---- Coordinates ---- */

static value fold(const struct lookup *lookup, unsigned axis)
{
   struct builder *b = lookup->b;
   value s = lookup->at[axis], half = x86_splat(b, 0.5f);
   switch (lookup->key->folds[axis]) {
   case FOLD_REPEAT:
      return OP(SUBPS, s, x86_small_floor(b, s));
   case FOLD_MIRROR:
      return x86_vabs(
         b, x86_mad(b, x86_small_floor(b, x86_mad(b, s, half, half)), x86_splat(b, -2), s));
   case FOLD_MAGNITUDE:
      return x86_vabs(b, s);
   default:
      return s;
   }
}

/* Whether a linear filter can reach past an end of the axis. */
static bool has_seam(const struct lookup *lookup, unsigned axis)
{
   return lookup->key->lows[axis] < 0 || lookup->key->highs[axis] > -2;
}

static struct span at_fixed_place(struct builder *b, struct span span, value fixed)
{
   span.fixed = fixed;
   span.low = OP_WITH(PSRAD, WEIGHT_BITS, fixed);
   span.weight = OP(PAND, fixed, x86_splat_int(b, WHOLE_WEIGHT - 1));
   return span;
}

static value mask_place(struct builder *b, value s, value size)
{
   value part = OP(SUBPS, s, OP(CVTDQ2PS, OP(CVTTPS2DQ, s)));
   value whole = OP_WITH(PSLLD, WEIGHT_BITS, size);
   value u = x86_mad(b, part, OP(CVTDQ2PS, whole), x86_splat(b, -0.5f * WHOLE_WEIGHT));
   return OP(PAND, OP(CVTTPS2DQ, u), OP(PADDD, whole, x86_splat_int(b, -1)));
}

static struct span locate(const struct lookup *lookup, bool is_linear, const struct image *image,
                          unsigned axis)
{
   struct builder *b = lookup->b;
   struct span span = {.axis = axis, .size = image->size[axis]};
   span.last = OP(PADDD, span.size, x86_splat_int(b, -1));
   if (is_linear && lookup->key->masks[axis])
      return at_fixed_place(b, span, mask_place(b, lookup->at[axis], span.size));
   value s = fold(lookup, axis), size = OP(CVTDQ2PS, span.size), zero = x86_splat(b, 0);
   value scale = lookup->target == ARBSL_TEXTURE_RECTANGLE ? x86_splat(b, 1) : size;
   if (!is_linear) {
      value u = OP(MULPS, s, scale);
      span.low = OP(CVTTPS2DQ, x86_clamp(b, u, zero, OP(CVTDQ2PS, span.last)));
      if (lookup->key->highs[axis] == 0)
         span.is_border = OP(ORPS, x86_is_less(b, u, zero), x86_is_at_least(b, u, size));
      return span;
   }

   float one = has_bytes(lookup) ? WHOLE_WEIGHT : 1;
   value high = OP(ADDPS, size, x86_splat(b, (float)lookup->key->highs[axis] / 2));
   if (has_bytes(lookup)) {
      scale = OP(MULPS, scale, x86_splat(b, one));
      high = OP(MULPS, high, x86_splat(b, one));
   }
   value u = x86_clamp(b, x86_mad(b, s, scale, x86_splat(b, -one / 2)),
                       x86_splat(b, one * (float)lookup->key->lows[axis] / 2), high);
   if (has_bytes(lookup))
      return at_fixed_place(b, span, OP(CVTPS2DQ, u));
   value whole = x86_small_floor(b, u);
   span.low = OP(CVTTPS2DQ, whole);
   span.weight = OP(SUBPS, u, whole);
   return span;
}

/* The first or the second texel of a linear filter's span. */
static struct texel texel_of(const struct lookup *lookup, const struct span *span, bool is_second)
{
   struct builder *b = lookup->b;
   if (!has_seam(lookup, span->axis))
      return (struct texel){
         .place = is_second ? OP(PSUBD, span->low, OP(PCMPGTD, span->last, span->low)) : span->low};
   value place = is_second ? OP(PADDD, span->low, x86_splat_int(b, 1)) : span->low;
   if (lookup->key->masks[span->axis])
      return (struct texel){.place = is_second ? OP(PAND, place, span->last) : place};
   value is_before = is_second ? 0 : OP_WITH(PSRAD, 31, place);
   value is_after = OP(PCMPGTD, place, span->last);
   if (lookup->key->folds[span->axis] == FOLD_REPEAT)
      return (struct texel){.place = is_second ? OP(ANDNPS, is_after, place)
                                               : OP(PADDD, place, OP(PAND, is_before, span->size))};
   value is_border = either(b, is_before, is_after);
   return (struct texel){OP(ANDNPS, is_border, place), is_border};
}

/* ---- Texels ---- */

/* What the texels of one slice share. */
struct slice {
   const struct image *image;
   const struct span *x, *y;
   value start, is_border; /* either may be 0 */
};

/* The columns or the rows that a slice takes up. */
static value stride(const struct lookup *lookup, const struct image *image, unsigned axis)
{
   struct builder *b = lookup->b;
   return plus(b, image->size[axis], lookup->key->has_echo ? x86_splat_int(b, 1) : 0);
}

static struct address address_of(const struct lookup *lookup, const struct slice *slice, value x,
                                 value y)
{
   struct builder *b = lookup->b;
   value row = plus(b, OP(PMADDWD, y, stride(lookup, slice->image, 0)), slice->start);
   struct address address = {.table =
                                slice->image->start ? UNIT_TABLE(words) : UNIT_TABLE(first_rows[0]),
                             .index = OP(PADDD, row, x)};
   if (texel_words(lookup->key->format) > 1)
      address.index = OP_WITH(PSLLD, 2, address.index);
   return address;
}

/* Sets as many words as a texel has. */
static void fetch(const struct lookup *lookup, const struct slice *slice, struct texel x,
                  struct texel y, value *words)
{
   struct builder *b = lookup->b;
   struct address address = address_of(lookup, slice, x.place, y.place);
   unsigned count = texel_words(lookup->key->format);
   for (; address.word < count; address.word += 2)
      x86_gather_two(b, address, words + address.word);
   value is_border = either(b, either(b, x.is_border, y.is_border), slice->is_border);
   for (unsigned i = 0; is_border && i < count; i++)
      words[i] = x86_choose(b, is_border,
                            count > 1 ? UNIT_ELEMENT(border, i) : UNIT_WORD(border_word), words[i]);
}

static value byte_of(struct builder *b, value word, unsigned channel)
{
   value shifted = channel ? OP_WITH(PSRLD, 8 * channel, word) : word;
   return channel == 3 ? shifted : OP(PAND, shifted, x86_splat_int(b, 255));
}

static value test_depth(const struct lookup *lookup, value depth)
{
   struct builder *b = lookup->b;
   unsigned passes = lookup->key->passes;
   value reference = x86_clamp(b, lookup->reference, x86_splat(b, 0), x86_splat(b, 1)), differs = 0;
   /* The result when greater or NaN, but where one of the other two differs from that. */
   if ((passes ^ passes >> 2) & 1)
      differs = x86_is_less(b, reference, depth);
   if ((passes >> 1 ^ passes >> 2) & 1)
      differs = either(b, differs, x86_is_equal(b, reference, depth));
   value usual = x86_splat(b, passes >> 2 & 1);
   return differs ? x86_choose(b, differs, x86_splat(b, !(passes >> 2 & 1)), usual) : usual;
}

static value decode(const struct lookup *lookup, const value *words, unsigned channel)
{
   struct builder *b = lookup->b;
   enum arbsl_texture_format format = lookup->key->format;
   if (format == ARBSL_FORMAT_RGBA32F)
      return words[channel];
   if (format == ARBSL_FORMAT_DEPTH32F)
      return lookup->key->compares && lookup->form & FORM_SHADOW ? test_depth(lookup, *words)
                                                                 : *words;
   if (format == ARBSL_FORMAT_SRGB8_ALPHA8 && channel < 3)
      return x86_gather(b, (struct address){.table = UNIT_TABLE(srgb_to_linear),
                                            .index = byte_of(b, *words, channel)});
   /* A byte is converted where it lies in its word. */
   int range = 255 << channel % 3 * 8;
   value byte = channel == 3 ? byte_of(b, *words, 3) : OP(PAND, *words, x86_splat_int(b, range));
   return OP(MULPS, OP(CVTDQ2PS, byte), x86_splat(b, 1 / (float)range));
}

static void read_texel(const struct lookup *lookup, const struct slice *slice, struct texel x,
                       struct texel y, value *color)
{
   value words[4] = {0};
   fetch(lookup, slice, x, y, words);
   for (unsigned channel = 0; channel < 4; channel++)
      color[channel] = decode(lookup, words, channel);
}

static void filter_floats(const struct lookup *lookup, const struct slice *slice, value *color)
{
   for (unsigned row = 0; row < 2; row++) {
      value sides[2][4];
      for (unsigned side = 0; side < 2; side++)
         read_texel(lookup, slice, texel_of(lookup, slice->x, side),
                    texel_of(lookup, slice->y, row), sides[side]);
      for (unsigned i = 0; i < 4; i++) {
         value mixed = lerp(lookup->b, sides[0][i], sides[1][i], slice->x->weight);
         color[i] = row ? lerp(lookup->b, color[i], mixed, slice->y->weight) : mixed;
      }
   }
}

/* ---- Bytes, which are filtered in 16-bit integers ---- */

/*
 * Of two rows, first red and green, then blue and alpha. Those of the left texel are in the lower
 * half of a lane, and those of the right one in the upper.
 */
struct byte_rows {
   value halves[2][2];
};

/* Each is negative in some lanes, or is 0 if it never would be. */
struct seams {
   value any;     /* where the four texels do not lie side by side */
   value outside; /* where the first may not even lie in the image */
};

static bool ends_in_echo(const struct lookup *lookup, const struct span *span)
{
   return lookup->key->has_echo && lookup->key->folds[span->axis] == FOLD_REPEAT;
}

static struct seams find_seams(const struct lookup *lookup, const struct slice *slice)
{
   struct builder *b = lookup->b;
   value wraps = 0, outside = 0;
   for (unsigned axis = 0; axis < 2; axis++) {
      const struct span *span = axis ? slice->y : slice->x;
      if (ends_in_echo(lookup, span))
         continue;
      if (lookup->key->masks[axis]) {
         wraps = either(b, wraps, OP(PCMPEQD, span->low, span->last));
      } else if (has_seam(lookup, axis)) {
         value room = OP(PSUBD, OP(PADDD, span->last, x86_splat_int(b, -1)), span->low);
         outside = either(b, outside, OP(ORPS, room, span->low));
      }
   }
   return (struct seams){either(b, either(b, wraps, outside), slice->is_border), outside};
}

/* Gives each half of each quad its four 16-bit words in that order. */
static value shuffle_words(struct builder *b, unsigned order, value v)
{
   if (b->isa == ISA_BASELINE)
      return OP_WITH(PSHUFHW, order, OP_WITH(PSHUFLW, order, v));
   uint64_t bytes = 0;
   for (unsigned i = 0; i < 8; i++)
      bytes |= (uint64_t)(2 * (order >> i / 2 * 2 & 3) + i % 2) << 8 * i;
   return OP(PSHUFB, v,
             OP_WITH(SHUFPS, QUAD(0, 1, 0, 1), x86_given(b, GIVEN_CONSTANT, bytes),
                     x86_given(b, GIVEN_CONSTANT, bytes + 0x0808080808080808)));
}

/* At an edge that clamps, what lies beyond has no weight, and the texture's padding holds it. */
static struct byte_rows load_neighbours(const struct lookup *lookup, const struct slice *slice,
                                        value outside)
{
   struct builder *b = lookup->b;
   value places[2];
   for (unsigned axis = 0; axis < 2; axis++) {
      const struct span *span = axis ? slice->y : slice->x;
      places[axis] = ends_in_echo(lookup, span) ? texel_of(lookup, span, false).place : span->low;
   }
   struct address rows[2] = {address_of(lookup, slice, places[0], places[1])};
   if (outside)
      rows[0].index = OP(ANDNPS, OP_WITH(PSRAD, 31, outside), rows[0].index);
   rows[1] = rows[0];
   if (slice->image->start)
      rows[1].index = OP(PADDD, rows[0].index, stride(lookup, slice->image, 0));
   else
      rows[1].table = UNIT_TABLE(first_rows[1]);

   value pairs[2][2];
   for (unsigned i = 0; i < 2; i++) {
      x86_load_pairs(b, rows, 2, 2 * i, pairs[i]);
      for (unsigned row = 0; row < 2; row++)
         pairs[i][row] = shuffle_words(b, QUAD(0, 2, 1, 3), pairs[i][row]);
   }
   struct byte_rows bytes;
   for (unsigned row = 0; row < 2; row++) {
      bytes.halves[row][0] = OP_WITH(SHUFPS, QUAD(0, 2, 0, 2), pairs[0][row], pairs[1][row]);
      bytes.halves[row][1] = OP_WITH(SHUFPS, QUAD(1, 3, 1, 3), pairs[0][row], pairs[1][row]);
   }
   return bytes;
}

static void load_across_seams(const struct lookup *lookup, const struct slice *slice,
                              const struct byte_rows *variables)
{
   struct builder *b = lookup->b;
   for (unsigned row = 0; row < 2; row++) {
      value sides[2][2];
      for (unsigned side = 0; side < 2; side++)
         fetch(lookup, slice, texel_of(lookup, slice->x, side), texel_of(lookup, slice->y, row),
               sides[side]);
      value left = sides[0][0], right = sides[1][0], lower = x86_splat_int(b, 0xffff);
      x86_assign(b, variables->halves[row][0],
                 OP(ORPS, OP(PAND, left, lower), OP_WITH(PSLLD, 16, right)));
      x86_assign(b, variables->halves[row][1],
                 OP(ORPS, OP_WITH(PSRLD, 16, left), OP(ANDNPS, lower, right)));
   }
}

static struct byte_rows load_bytes(const struct lookup *lookup, const struct slice *slice)
{
   struct builder *b = lookup->b;
   struct seams seams = find_seams(lookup, slice);
   struct byte_rows bytes = load_neighbours(lookup, slice, seams.outside);
   if (!seams.any)
      return bytes;
   for (unsigned i = 0; i < 4; i++)
      bytes.halves[i / 2][i % 2] = x86_variable_from(b, bytes.halves[i / 2][i % 2]);
   x86_control(b, LINE_SELDOM, seams.any, 0);
   load_across_seams(lookup, slice, &bytes);
   x86_control(b, LINE_END_SELDOM, 0, 0);
   return bytes;
}

static void filter_bytes(const struct lookup *lookup, const struct slice *slice, value *color)
{
   struct builder *b = lookup->b;
   struct byte_rows bytes = load_bytes(lookup, slice);
   value right = slice->x->weight, down = slice->y->fixed;
   value across =
      OP(PADDD, OP(PSUBD, OP_WITH(PSLLD, 16, right), right), x86_splat_int(b, WHOLE_WEIGHT));
   /* The first row's weights are negative, since a signed half cannot hold WHOLE_WEIGHT. */
   value weights[2];
   weights[1] = OP(PMULHUW, across, shuffle_words(b, QUAD(0, 0, 2, 2), OP(PADDD, down, down)));
   weights[0] = OP(PSUBW, weights[1], across);
   for (unsigned channel = 0; channel < 4; channel++) {
      value sums[2];
      for (unsigned row = 0; row < 2; row++) {
         value half = bytes.halves[row][channel / 2];
         half = channel % 2 ? OP_WITH(PSRLW, 8, half) : OP(PAND, half, x86_splat_int(b, 0xff00ff));
         sums[row] = OP(PMADDWD, half, weights[row]);
      }
      color[channel] = OP(MULPS, OP(CVTDQ2PS, OP(PSUBD, sums[1], sums[0])),
                          x86_splat(b, 1 / (255.0f * WHOLE_WEIGHT)));
   }
}

/* ---- Levels ---- */

/* `z` has a place of 0 in a flat texture. */
static void filter_slice(const struct lookup *lookup, bool is_linear, struct slice slice,
                         struct texel z, value *color)
{
   struct builder *b = lookup->b;
   const struct image *image = slice.image;
   value area = OP(PMADDWD, stride(lookup, image, 0), stride(lookup, image, 1));
   slice.start = plus(b, image->start, z.place ? x86_multiply_int(b, z.place, area) : 0);
   slice.is_border = z.is_border;
   if (!is_linear)
      read_texel(lookup, &slice, (struct texel){slice.x->low, slice.x->is_border},
                 (struct texel){slice.y->low, slice.y->is_border}, color);
   else if (has_bytes(lookup))
      filter_bytes(lookup, &slice, color);
   else
      filter_floats(lookup, &slice, color);
}

static void filter_volume(const struct lookup *lookup, bool is_linear, struct slice slice,
                          value *color)
{
   struct builder *b = lookup->b;
   struct span z = locate(lookup, is_linear, slice.image, 2);
   if (!is_linear) {
      filter_slice(lookup, false, slice, (struct texel){z.low, z.is_border}, color);
      return;
   }
   value far[4], weight = z.weight;
   filter_slice(lookup, true, slice, texel_of(lookup, &z, false), color);
   filter_slice(lookup, true, slice, texel_of(lookup, &z, true), far);
   if (has_bytes(lookup))
      weight = OP(MULPS, OP(CVTDQ2PS, weight), x86_splat(b, 1.0f / WHOLE_WEIGHT));
   for (unsigned i = 0; i < 4; i++)
      color[i] = lerp(b, color[i], far[i], weight);
}

void x86_filter_level(const struct lookup *lookup, bool is_linear, value levels, value *color)
{
   struct builder *b = lookup->b;
   struct image image = find_image(lookup, levels);
   struct span x = locate(lookup, is_linear, &image, 0), y = locate(lookup, is_linear, &image, 1);
   struct slice slice = {.image = &image, .x = &x, .y = &y};
   bool has_slices = lookup->target == ARBSL_TEXTURE_CUBE || texture_has_layers(lookup->target);
   if (lookup->target == ARBSL_TEXTURE_3D)
      filter_volume(lookup, is_linear, slice, color);
   else
      filter_slice(lookup, is_linear, slice,
                   (struct texel){.place = has_slices ? OP(CVTTPS2DQ, lookup->at[2]) : 0}, color);
}
