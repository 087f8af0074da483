/*
 * Functions of vectors, with no branch and no table. Emitted C embeds this file. The coefficients
 * are minimax fits, and docs/runtime.rst gives the errors that result.
 */
#ifndef COMPILER_SIMD_MATHS_H
#define COMPILER_SIMD_MATHS_H

#include "compiler/simd/vector.h"

/* Coefficients run from the highest power down. */
VECTOR_INLINE vfloat cubic(vfloat x, float a, float b, float c, float d)
{
   return mad(mad(mad(splat(a), x, splat(b)), x, splat(c)), x, splat(d));
}

/* Takes whole half turns off `x`, and gives the sign bit that they bring to a sine or a cosine. */
VECTOR_INLINE vfloat reduce_angle(vfloat x, vuint *sign)
{
   /* Adding this rounds to a whole number, and leaves that in the low bits. */
   const vfloat shifter = splat(0x1.8p23f);
   vfloat shifted = mad(x, splat(0.318309886f), shifter), turns = shifted - shifter;
   *sign = (vuint)shifted << 31;
#if VECTOR_LANES > 4
   x = mad(turns, splat(8.74227801e-8f), mad(turns, splat(-0x1.921fb6p1f), x));
#else
   /* Without a fused mad(), pi comes in parts that are short enough to multiply exactly. */
   x = x - turns * 0x1.92p1f - turns * 0x1.fbp-11f - turns * 6.27832957e-7f;
#endif
   /* A huge angle has no digits left, but its sine must stay small. NaN passes through. */
   return greater(splat(-1.65f), lesser(splat(1.65f), x));
}

VECTOR_INLINE vfloat vsin(vfloat angle)
{
   vuint sign;
   vfloat x = reduce_angle(angle, &sign), square = x * x;
   vfloat series = cubic(square, 2.6043072e-6f, -1.980897e-4f, 8.33305813e-3f, -0.166666593f);
   return (vfloat)((vuint)mad(series, square * x, x) ^ sign);
}

VECTOR_INLINE vfloat vcos(vfloat angle)
{
   vuint sign;
   vfloat x = reduce_angle(angle, &sign), square = x * x;
   vfloat series = cubic(square, 2.31790334e-5f, -1.38552879e-3f, 0.0416639108f, -0.499999296f);
   return (vfloat)((vuint)mad(series, square, splat(1)) ^ sign);
}

VECTOR_INLINE vfloat vexp2(vfloat x)
{
   /* These two exponents are those of zero and of infinity. */
   x = greater(splat(-127), lesser(splat(128), x));
   vfloat whole = vfloor(x), part = x - whole;
   vfloat series = cubic(part, 1.86702663e-3f, 9.01724913e-3f, 0.055799757f, 0.240164493f);
   series = mad(mad(series, part, splat(0.693151308f)), part, splat(1));
   return series * (vfloat)(((vuint)to_int(whole) + 127) << 23);
}

VECTOR_INLINE vfloat vlog2(vfloat x)
{
   /* x = (1 + part) * 2^exponent, with 1 + part between the square roots of 1/2 and of 2. */
   vint exponent = (vint)((vuint)x - 0x3f3504f3) >> 23;
   vfloat part = (vfloat)((vuint)x - ((vuint)exponent << 23)) - 1, square = part * part;
   vfloat high = cubic(part, -0.145790805f, 0.23401183f, -0.248871208f, 0.287101892f);
   vfloat low = cubic(part, -0.360240301f, 0.480923158f, -0.721352776f, 1.44269496f);
   vfloat result = mad(mad(high, square * square, low), part, to_float(exponent));

   const vfloat infinity = splat(__builtin_inff());
   result = choose(is_less(x, infinity), result, x);
   result = choose(is_less(x, splat(0)), splat(__builtin_nanf("")), result);
   return choose(is_equal(x, splat(0)), -infinity, result);
}

VECTOR_INLINE vfloat vpow(vfloat x, vfloat y)
{
   return choose(is_equal(y, splat(0)), splat(1), vexp2(y * vlog2(x)));
}

/* Doubles hold every quotient of two ints well enough to truncate it. Dividing by 0 gives 0. */
VECTOR_INLINE vint divide_int(vint a, vint b)
{
   typedef VECTOR_OF(double) vdouble;
   vbool by_zero = is_equal_int(b, splat_int(0)), by_minus_one = is_equal_int(b, splat_int(-1));
   /* At -O0, gcc 12 crashes on widening an AVX-512 vector that is on the stack. */
   register vint dividend = a, divisor = choose_int(by_zero | by_minus_one, splat_int(1), b);
   vint quotient = __builtin_convertvector(
      __builtin_convertvector(dividend, vdouble) / __builtin_convertvector(divisor, vdouble), vint);
   return choose_int(by_zero, splat_int(0), choose_int(by_minus_one, (vint)(-(vuint)a), quotient));
}

enum { SIGN_BIT = -0x7fffffff - 1 };

VECTOR_INLINE vint divide_unsigned(vint a, vint b)
{
   typedef VECTOR_OF(double) vdouble;
   /* Only a divisor of 1 gives a quotient that is too large for an int. */
   vbool by_zero = is_equal_int(b, splat_int(0)), by_one = is_equal_int(b, splat_int(1));
   vint divisor = choose_int(by_zero | by_one, splat_int(2), b);
   vint quotient =
      __builtin_convertvector((__builtin_convertvector(a ^ SIGN_BIT, vdouble) + 0x1p31) /
                                 (__builtin_convertvector(divisor ^ SIGN_BIT, vdouble) + 0x1p31),
                              vint);
   return choose_int(by_zero, splat_int(0), choose_int(by_one, a, quotient));
}

VECTOR_INLINE vint to_unsigned(vfloat a)
{
   return choose_int(is_at_least(a, splat(0x1p31f)), to_int(a - 0x1p31f) ^ SIGN_BIT, to_int(a));
}

/* Both halves convert exactly, so the sum is rounded once. */
VECTOR_INLINE vfloat from_unsigned(vint a)
{
   return to_float((vint)((vuint)a >> 16)) * 0x1p16f + to_float(a & 0xffff);
}

#endif
