#include "numbers.h"

#include <math.h>

#include "random.h"
#include "util/macros.h"

enum { HALF_SIGN = 0x8000, HALF_INFINITY = 0x7c00, HALF_NAN = 0x7e00, HALF_ONE = 1 << 10 };

/* Of the last bit that a half keeps of the number. */
static int half_exponent(float x)
{
   return MAX2(ilogbf(x), -14) - 10;
}

float round_to(enum precision precision, float x)
{
   if (precision == PRECISION_FIXED)
      return isnan(x) ? 0 : fminf(fmaxf(nearbyintf(x * 1024), -2048), 2047) / 1024;
   if (precision == PRECISION_SINGLE || !isfinite(x))
      return x;
   float step = ldexpf(1, half_exponent(x));
   x = nearbyintf(x / step) * step;
   return fabsf(x) > 65504 ? x * INFINITY : x;
}

static uint32_t encode_half(float x)
{
   uint32_t sign = signbit(x) ? HALF_SIGN : 0;
   x = fabsf(round_to(PRECISION_HALF, x));
   if (!isfinite(x))
      return sign | (isnan(x) ? HALF_NAN : HALF_INFINITY);
   int exponent = half_exponent(x);
   return sign | ((exponent + 24) * HALF_ONE + (uint32_t)ldexpf(x, -exponent));
}

static float decode_half(uint32_t bits)
{
   int magnitude = bits % HALF_SIGN, exponent = MAX2(magnitude / HALF_ONE, 1) - 1;
   float x = magnitude > HALF_INFINITY    ? NAN
             : magnitude == HALF_INFINITY ? INFINITY
                                          : ldexpf(magnitude - exponent * HALF_ONE, exponent - 24);
   return bits & HALF_SIGN ? -x : x;
}

/* A field holds `zero + scale * x`, or with no scale a half. */
struct field {
   int width;
   float zero, scale;
};

static struct field field_of(enum mnemonic op)
{
   if (op == ASM_PK2H || op == ASM_UP2H)
      return (struct field){.width = 16};
   if (op == ASM_PK2US || op == ASM_UP2US)
      return (struct field){16, 0, 65535};
   return op == ASM_PK4B || op == ASM_UP4B ? (struct field){8, 128, 127}
                                           : (struct field){8, 0, 255};
}

float pack_fields(enum mnemonic op, const float *components)
{
   struct field field = field_of(op);
   union arbsl_scalar packed = {0};
   for (int i = 0; i < 32 / field.width; i++) {
      float scaled = nearbyintf(field.zero + field.scale * components[i]);
      uint32_t bits = field.scale ? (uint32_t)fminf(fmaxf(scaled, 0), field.zero + field.scale)
                                  : encode_half(components[i]);
      packed.u |= bits << i * field.width;
   }
   return packed.f;
}

float unpack_field(enum mnemonic op, float packed, int component)
{
   struct field field = field_of(op);
   uint32_t bits = (union arbsl_scalar){packed}.u >> component * field.width % 32;
   bits %= 1u << field.width;
   return field.scale ? (bits - field.zero) / field.scale : decode_half(bits);
}

float jitter(float number, struct noise noise)
{
   union arbsl_scalar bits = {number};
   uint32_t units = noise.is_coarse ? 256 : 8;
   if (noise.seed && isnormal(number) && bits.u & 0xff)
      bits.u += scramble(bits.u + scramble(noise.seed)) % (2 * units + 1) - units;
   return bits.f;
}
