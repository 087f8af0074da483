/*
 * The arithmetic that puts a value into the channels of a scratch target, and takes it out again.
 * Where several bytes make one number, each is first rounded to a whole one, since a chip may give
 * a texel with few more bits than it has.
 */
#include <math.h>

#include "compiler/arb/split.h"

/* The magnitudes that a float keeps lie within this many powers of two of 1. */
enum { LARGEST_EXPONENT = 125 };

/* Added to a logarithm, even a rough one, it makes for a mantissa between 0.46 and 0.94. */
#define EXPONENT_MARGIN 1.1f
/* An exact float is kept so much smaller. Then the largest magnitude stands for Inf. */
#define HEADROOM 8.0f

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

static struct ssa_value *find_exponent(struct ssa_graph *g, struct ssa_value *magnitude)
{
   return SSA(g, FLOOR, SSA(g, ADD, SSA(g, LOG2, magnitude), ssa_float(g, EXPONENT_MARGIN)));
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

/* What was written, with `bias` taken from the mantissa and `shift` added to the exponent. */
static struct float_parts read_parts(struct ssa_graph *g, value_list channels, float bias,
                                     float shift)
{
   const float biases[] = {-256 * bias, 0, 0, shift + 1 - LARGEST_EXPONENT};
   struct ssa_value *bytes[4];
   for (unsigned i = 0; i < 4; i++) {
      ssa_begin_row(g, i);
      bytes[i] = read_whole(g, channels[i], biases[i]);
   }
   ssa_begin_row(g, 0);
   return (struct float_parts){
      .mantissa = SSA(g, DOT3, bytes[0], bytes[1], bytes[2], ssa_float(g, 0x1p-8f),
                      ssa_float(g, 0x1p-16f), ssa_float(g, 0x1p-24f)),
      .exponent = bytes[3],
   };
}

/*
 * A NaN saturates to 0, and so gets the highest exponent and no mantissa. That exponent is read as
 * Inf, which makes a NaN again.
 */
static void write_closely(struct ssa_graph *g, struct ssa_value *x, struct ssa_range range,
                          struct ssa_value **channels)
{
   const float highest = LARGEST_EXPONENT + 1.5f, span = 2 * LARGEST_EXPONENT;
   struct ssa_value *logarithm = SSA(g, LOG2, range.low < 0 ? SSA(g, ABS, x) : x);
   struct ssa_value *fall =
      SSA(g, SATURATE, affine(g, logarithm, -1 / span, (highest - EXPONENT_MARGIN) / span));
   struct ssa_value *exponent = SSA(g, FLOOR, affine(g, fall, -span, highest));
   struct ssa_value *mantissa = SSA(g, SATURATE, scale_down(g, x, exponent));
   if (range.low < 0)
      mantissa = ssa_sub(g, mantissa, SSA(g, SATURATE, scale_down(g, SSA(g, NEG, x), exponent)));
   write_parts(g, mantissa, 0.25f, 0.5f, exponent, channels);
}

static struct ssa_value *read_closely(struct ssa_graph *g, value_list channels,
                                      struct ssa_range range)
{
   (void)range;
   struct float_parts parts = read_parts(g, channels, 0.5f, 2);
   return SSA(g, MUL, parts.mantissa, SSA(g, EXP2, parts.exponent));
}

/* For a NaN: what takes the largest exponent to the last byte. */
static struct ssa_value *mark_nan(struct ssa_graph *g, struct ssa_value *x)
{
   const float to_last = 255 - 2 * LARGEST_EXPONENT;
   struct ssa_value *is_number = SSA(g, LT, ssa_float(g, -1), SSA(g, ABS, x));
   return affine(g, SSA(g, B2F, is_number), -to_last, to_last);
}

/*
 * The first bit of a mantissa in [0.5, 1) is known, so it holds the sign. The first and the last
 * exponent are read with a mantissa of 0, which makes a zero and a NaN.
 */
static void write_exactly(struct ssa_graph *g, struct ssa_value *x, struct ssa_range range,
                          struct ssa_value **channels)
{
   struct ssa_value *magnitude = affine(g, SSA(g, ABS, x), 1 / HEADROOM, 0);
   magnitude = SSA(g, MIN, magnitude, power_of_two(g, LARGEST_EXPONENT));
   magnitude = SSA(g, MAX, magnitude, power_of_two(g, -LARGEST_EXPONENT));
   struct ssa_value *exponent = find_exponent(g, magnitude);
   struct ssa_value *mantissa = scale_down(g, magnitude, exponent);
   struct ssa_value *is_low = SSA(g, B2F, SSA(g, LT, mantissa, ssa_float(g, 0.5f)));
   mantissa = ssa_mad(g, mantissa, is_low, mantissa);
   if (range.low < 0)
      mantissa =
         ssa_mad(g, SSA(g, B2F, SSA(g, LT, x, ssa_float(g, 0))), ssa_float(g, -0.5f), mantissa);
   write_parts(g, mantissa, 1, 0, SSA(g, ADD, ssa_sub(g, exponent, is_low), mark_nan(g, x)),
               channels);
}

static struct ssa_value *read_exactly(struct ssa_graph *g, value_list channels,
                                      struct ssa_range range)
{
   bool has_sign = range.low < 0;
   struct float_parts parts = read_parts(g, channels, has_sign ? 0.5f : 0, 0);
   struct ssa_value *mantissa = parts.mantissa;
   if (has_sign)
      mantissa = SSA(g, SELECT, SSA(g, LT, mantissa, ssa_float(g, 0)), affine(g, mantissa, -1, -1),
                     affine(g, mantissa, 1, 0.5f));
   struct ssa_value *factor =
      SSA(g, MUL, channels[3], affine(g, channels[3], -512 * HEADROOM, 512 * HEADROOM));
   factor = SSA(g, MIN, factor, ssa_float(g, HEADROOM));
   return SSA(g, MUL, SSA(g, MUL, mantissa, factor), SSA(g, EXP2, parts.exponent));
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
                       .write_work = 14,
                       .read_work = 5,
                       .write = write_closely,
                       .read = read_closely},
   [ENCODING_EXACT] = {.channels = 4,
                       .write_work = 23,
                       .read_work = 12,
                       .write = write_exactly,
                       .read = read_exactly},
};
