/*
 * The arithmetic that puts a value into the channels of a scratch target, and takes it out again.
 * Where several bytes make one number, each is first rounded to a whole one, since a chip may give
 * a texel with few more bits than it has.
 */
#include <math.h>

#include "compiler/arb/split.h"

/* The magnitudes that a float keeps lie within this many powers of two of 1. */
enum { LARGEST_EXPONENT = 125 };

static struct ssa_value *affine(struct ssa_graph *g, struct ssa_value *x, float scale, float bias)
{
   return ssa_mad(g, x, ssa_float(g, scale), ssa_float(g, bias));
}

/* The whole number in a channel, plus `bias`. */
static struct ssa_value *read_whole(struct ssa_graph *g, struct ssa_value *channel, float bias)
{
   return SSA(g, FLOOR, affine(g, channel, 255, bias + 0.5f));
}

/* ---- In one channel ---- */

static void write_plainly(struct ssa_graph *g, struct ssa_value *x, struct ssa_range range,
                          struct ssa_value **channels)
{
   (void)g, (void)range;
   channels[0] = x;
}

static struct ssa_value *read_plainly(struct ssa_graph *g, value_list channels,
                                      struct ssa_range range)
{
   (void)g, (void)range;
   return channels[0];
}

static void write_count(struct ssa_graph *g, struct ssa_value *x, struct ssa_range range,
                        struct ssa_value **channels)
{
   channels[0] = affine(g, x, 1 / 255.0f, -range.low / 255);
}

static struct ssa_value *read_count(struct ssa_graph *g, value_list channels,
                                    struct ssa_range range)
{
   return read_whole(g, channels[0], range.low);
}

static void write_byte(struct ssa_graph *g, struct ssa_value *x, struct ssa_range range,
                       struct ssa_value **channels)
{
   float span = range.high - range.low;
   channels[0] = affine(g, x, 1 / span, -range.low / span);
}

static struct ssa_value *read_byte(struct ssa_graph *g, value_list channels, struct ssa_range range)
{
   return affine(g, channels[0], range.high - range.low, range.low);
}

/* ---- In two ---- */

static void write_word(struct ssa_graph *g, struct ssa_value *x, struct ssa_range range,
                       struct ssa_value **channels)
{
   write_byte(g, x, range, channels);
   struct ssa_value *share = SSA(g, SATURATE, channels[0]);
   channels[1] = SSA(g, FRACT, affine(g, share, 255, 0));
   channels[0] = ssa_mad(g, channels[1], ssa_float(g, -1 / 255.0f), share);
}

static struct ssa_value *read_word(struct ssa_graph *g, value_list channels, struct ssa_range range)
{
   float step = (range.high - range.low) / 255;
   return ssa_mad(g, read_whole(g, channels[0], 0), ssa_float(g, step),
                  affine(g, channels[1], step, range.low));
}

/* ---- In four: a mantissa of three bytes, and an exponent ---- */

static struct ssa_value *power_of_two(struct ssa_graph *g, int exponent)
{
   return ssa_float(g, ldexpf(1, exponent));
}

/* Scaling by it takes a magnitude to between 0.46 and 0.94, even if the logarithm is rough. */
static struct ssa_value *find_exponent(struct ssa_graph *g, struct ssa_value *magnitude)
{
   return SSA(g, FLOOR, SSA(g, ADD, SSA(g, LOG2, magnitude), ssa_float(g, 1.1f)));
}

static struct ssa_value *scale_down(struct ssa_graph *g, struct ssa_value *x,
                                    struct ssa_value *exponent)
{
   return SSA(g, MUL, x, SSA(g, EXP2, SSA(g, NEG, exponent)));
}

/* The first 24 bits of mantissa * scale + bias, which is in [0, 1). */
static void write_parts(struct ssa_graph *g, struct ssa_value *mantissa, float scale, float bias,
                        struct ssa_value *exponent, struct ssa_value **channels)
{
   for (int i = 0; i < 3; i++) {
      ssa_begin_row(g, (unsigned)i);
      struct ssa_value *shifted = affine(g, mantissa, ldexpf(scale, 8 * i), ldexpf(bias, 8 * i));
      struct ssa_value *byte = SSA(g, FLOOR, affine(g, SSA(g, FRACT, shifted), 256, 0));
      channels[i] = affine(g, byte, 1 / 255.0f, 0);
   }
   ssa_begin_row(g, 3);
   channels[3] = affine(g, exponent, 1 / 255.0f, (LARGEST_EXPONENT - 1) / 255.0f);
}

struct float_parts {
   struct ssa_value *mantissa, *exponent;
};

/* The mantissa is what was written, less `bias`, divided by `scale`. */
static struct float_parts read_parts(struct ssa_graph *g, value_list channels, float scale,
                                     float bias)
{
   const float biases[] = {-256 * bias, 0, 0, 1 - LARGEST_EXPONENT};
   struct ssa_value *bytes[4];
   for (unsigned i = 0; i < 4; i++) {
      ssa_begin_row(g, i);
      bytes[i] = read_whole(g, channels[i], biases[i]);
   }
   ssa_begin_row(g, 0);
   return (struct float_parts){
      .mantissa = SSA(g, DOT3, bytes[0], bytes[1], bytes[2], ssa_float(g, 0x1p-8f / scale),
                      ssa_float(g, 0x1p-16f / scale), ssa_float(g, 0x1p-24f / scale)),
      .exponent = bytes[3],
   };
}

static void write_closely(struct ssa_graph *g, struct ssa_value *x, struct ssa_range range,
                          struct ssa_value **channels)
{
   struct ssa_value *largest = power_of_two(g, LARGEST_EXPONENT);
   x = SSA(g, MIN, x, largest);
   x = range.low < 0 ? SSA(g, MAX, x, SSA(g, NEG, largest)) : x;
   struct ssa_value *exponent =
      find_exponent(g, SSA(g, MAX, SSA(g, ABS, x), power_of_two(g, -LARGEST_EXPONENT)));
   write_parts(g, scale_down(g, x, exponent), 0.5f, 0.5f, exponent, channels);
}

static struct ssa_value *read_closely(struct ssa_graph *g, value_list channels,
                                      struct ssa_range range)
{
   (void)range;
   struct float_parts parts = read_parts(g, channels, 0.5f, 0.5f);
   return SSA(g, MUL, parts.mantissa, SSA(g, EXP2, parts.exponent));
}

/* The first bit of a mantissa in [0.5, 1) is known, so it holds the sign. The least float is 0. */
static void write_exactly(struct ssa_graph *g, struct ssa_value *x, struct ssa_range range,
                          struct ssa_value **channels)
{
   struct ssa_value *magnitude = SSA(g, MIN, SSA(g, ABS, x), power_of_two(g, LARGEST_EXPONENT));
   magnitude = SSA(g, MAX, magnitude, power_of_two(g, -LARGEST_EXPONENT));
   struct ssa_value *exponent = find_exponent(g, magnitude);
   struct ssa_value *mantissa = scale_down(g, magnitude, exponent);
   struct ssa_value *is_low = SSA(g, B2F, SSA(g, LT, mantissa, ssa_float(g, 0.5f)));
   mantissa = ssa_mad(g, mantissa, is_low, mantissa);
   if (range.low < 0)
      mantissa =
         ssa_mad(g, SSA(g, B2F, SSA(g, LT, x, ssa_float(g, 0))), ssa_float(g, -0.5f), mantissa);
   write_parts(g, mantissa, 1, 0, ssa_sub(g, exponent, is_low), channels);
}

static struct ssa_value *read_exactly(struct ssa_graph *g, value_list channels,
                                      struct ssa_range range)
{
   bool has_sign = range.low < 0;
   struct float_parts parts = read_parts(g, channels, 1, has_sign ? 0.5f : 0);
   struct ssa_value *mantissa = parts.mantissa;
   if (has_sign)
      mantissa = SSA(g, SELECT, SSA(g, LT, mantissa, ssa_float(g, 0)), affine(g, mantissa, -1, -1),
                     affine(g, mantissa, 1, 0.5f));
   struct ssa_value *is_not_zero = SSA(g, SATURATE, affine(g, channels[3], 512, 0));
   return SSA(g, MUL, SSA(g, MUL, mantissa, is_not_zero), SSA(g, EXP2, parts.exponent));
}

const struct encoding_info encodings[ENCODING_COUNT] = {
   [ENCODING_PLAIN] = {.channels = 1,
                       .write_work = 0.5f,
                       .write = write_plainly,
                       .read = read_plainly},
   [ENCODING_WHOLE] =
      {.channels = 1, .write_work = 1, .read_work = 2, .write = write_count, .read = read_count},
   [ENCODING_BYTE] =
      {.channels = 1, .write_work = 1, .read_work = 1, .write = write_byte, .read = read_byte},
   [ENCODING_WORD] =
      {.channels = 2, .write_work = 5, .read_work = 4, .write = write_word, .read = read_word},
   [ENCODING_CLOSE] = {.channels = 4,
                       .write_work = 15,
                       .read_work = 5,
                       .write = write_closely,
                       .read = read_closely},
   [ENCODING_EXACT] = {.channels = 4,
                       .write_work = 19,
                       .read_work = 10,
                       .write = write_exactly,
                       .read = read_exactly},
};
