#include "util/maths.h"

#include <math.h>
#include <stdbool.h>

#include "util/macros.h"

/* x + x^3/3 + x^5/5 ... for a `sign` of 1, which is atanh; atan for -1. |x| is below 0.2. */
static double odd_series(double x, double sign)
{
   double sum = 0;
   for (int power = 21; power > 0; power -= 2)
      sum = 1.0 / power + sum * sign * x * x;
   return x * sum;
}

/* ---- Powers ---- */

double portable_exp2(double x)
{
   if (!(fabs(x) < 2000))
      return isnan(x) ? NAN : x > 0 ? INFINITY : 0;
   double whole = floor(x + 0.5), rest = (x - whole) * M_LN2, sum = 1;
   for (int power = 13; power > 0; power--)
      sum = 1 + sum * (rest / power);
   return ldexp(sum, (int)whole);
}

double portable_log2(double x)
{
   if (!(x > 0) || isinf(x))
      return x == 0 ? -INFINITY : x > 0 ? INFINITY : NAN;
   int exponent;
   double mantissa = frexp(x, &exponent);
   if (mantissa < M_SQRT1_2) {
      mantissa *= 2;
      exponent--;
   }
   return exponent + 2 * M_LOG2E * odd_series((mantissa - 1) / (mantissa + 1), 1);
}

double portable_pow(double x, double y)
{
   if (y == 0 || x == 1 || (x == -1 && isinf(y)))
      return 1;
   bool is_whole = floor(y) == y, is_odd = is_whole && floor(y / 2) != y / 2;
   if (x < 0 && !isinf(x) && !is_whole)
      return NAN;
   double magnitude = portable_exp2(y * portable_log2(fabs(x)));
   return is_odd && signbit(x) ? -magnitude : magnitude;
}

/* ---- Angles ---- */

/*
 * Returns what is left of the angle after the nearest number of quarter turns, which it adds to
 * `quarters`, modulo 4. Each product is exact, so that no angle is too large.
 */
static double reduce(double angle, int *quarters)
{
   static const double two_over_pi[] = {0xa2f983p-24,  0x6e4e44p-48,  0x1529fcp-72,
                                        0x2757d1p-96,  0xf534ddp-120, 0xc0db62p-144,
                                        0x95993cp-168, 0x439041p-192, 0xfe5163p-216};
   double rest = 0;
   for (unsigned i = 0; i < COUNT_OF(two_over_pi); i++) {
      double part = angle * two_over_pi[i];
      rest += part - 4 * floor(part / 4 + 0.5);
      double whole = floor(rest + 0.5);
      *quarters += (int)whole;
      rest -= whole;
   }
   return rest * M_PI_2;
}

static double shifted_sine(float angle, int quarters)
{
   if (!isfinite(angle))
      return NAN;
   double x = fabsf(angle) < M_PI_4 ? angle : reduce(angle, &quarters), sum = 1;
   bool is_cosine = quarters & 1;
   for (int power = is_cosine ? 16 : 15; power > 1; power -= 2)
      sum = 1 - sum * (x * x / (power * (power - 1)));
   return (quarters & 2 ? -sum : sum) * (is_cosine ? 1 : x);
}

double portable_sin(float x)
{
   return shifted_sine(x, 0);
}

double portable_cos(float x)
{
   return shifted_sine(x, 1);
}

double portable_atan2(double y, double x)
{
   if (isnan(x) || isnan(y))
      return NAN;
   double least = MIN2(fabs(x), fabs(y)), most = MAX2(fabs(x), fabs(y));
   double tangent = most == 0 ? 0 : least == most ? 1 : least / most;
   for (int halvings = 0; halvings < 2; halvings++)
      tangent /= 1 + sqrt(1 + tangent * tangent);
   double angle = 4 * odd_series(tangent, -1);
   if (fabs(y) > fabs(x))
      angle = M_PI_2 - angle;
   return copysign(signbit(x) ? M_PI - angle : angle, y);
}

double portable_asin(double x)
{
   return portable_atan2(x, sqrt((1 - x) * (1 + x)));
}

double portable_acos(double x)
{
   return portable_atan2(sqrt((1 - x) * (1 + x)), x);
}
