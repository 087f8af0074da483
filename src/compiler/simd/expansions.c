/*
 * The functions have no branch and no table. Their coefficients are minimax fits, and
 * docs/runtime.rst gives the errors that result.
 */
#include "compiler/simd/expansions.h"

#include <math.h>

#define FLOAT(number) planner_float(p, number)
#define INT(number) planner_integer(p, number)

/* ---- Arithmetic ---- */

/* NaN gives 0. */
static unsigned saturate(struct planner *p, const unsigned *s)
{
   return COMPUTE(p, LESSER, COMPUTE(p, GREATER, s[0], FLOAT(0)), FLOAT(1));
}

static unsigned fraction(struct planner *p, const unsigned *s)
{
   return COMPUTE(p, SUB, s[0], COMPUTE(p, FLOOR, s[0]));
}

static unsigned reciprocal(struct planner *p, const unsigned *s)
{
   return COMPUTE(p, DIV, FLOAT(1), s[0]);
}

static unsigned reciprocal_root(struct planner *p, const unsigned *s)
{
   return reciprocal(p, &(unsigned){COMPUTE(p, SQRT, s[0])});
}

static unsigned mix(struct planner *p, const unsigned *s)
{
   return COMPUTE(p, MAD, s[1], s[2], COMPUTE(p, MUL, s[0], COMPUTE(p, SUB, FLOAT(1), s[2])));
}

static unsigned dot(struct planner *p, const unsigned *s, unsigned size)
{
   unsigned sum = COMPUTE(p, MUL, s[0], s[size]);
   for (unsigned i = 1; i < size; i++)
      sum = COMPUTE(p, MAD, s[i], s[size + i], sum);
   return sum;
}

static unsigned dot3(struct planner *p, const unsigned *s)
{
   return dot(p, s, 3);
}

static unsigned dot4(struct planner *p, const unsigned *s)
{
   return dot(p, s, 4);
}

static unsigned one_if_less(struct planner *p, const unsigned *s)
{
   return COMPUTE(p, B2F, COMPUTE(p, LT, s[0], s[1]));
}

static unsigned one_if_at_least(struct planner *p, const unsigned *s)
{
   return COMPUTE(p, B2F, COMPUTE(p, GE, s[0], s[1]));
}

static unsigned choose_by_sign(struct planner *p, const unsigned *s)
{
   return COMPUTE(p, SELECT, COMPUTE(p, LT, s[0], FLOAT(0)), s[1], s[2]);
}

/* ---- Functions ---- */

/* Coefficients run from the highest power down. */
static unsigned polynomial(struct planner *p, unsigned x, unsigned count, const float *coefficients)
{
   unsigned sum = FLOAT(coefficients[0]);
   for (unsigned i = 1; i < count; i++)
      sum = COMPUTE(p, MAD, sum, x, FLOAT(coefficients[i]));
   return sum;
}

#define POLYNOMIAL(x, ...) \
   polynomial(p, x, COUNT_OF(((const float[]){__VA_ARGS__})), (const float[]){__VA_ARGS__})

/* NaN passes through. */
static unsigned within(struct planner *p, unsigned x, float low, float high)
{
   return COMPUTE(p, GREATER, FLOAT(low), COMPUTE(p, LESSER, FLOAT(high), x));
}

/* Whether the first operand is known to. */
static bool lies_within(const struct planner *p, float low, float high)
{
   const struct ssa_value *operand = p->expanded->operands[0];
   return operand->range.low >= low && operand->range.high <= high;
}

/* An angle without its whole half turns, and the sign bit that those bring. */
struct reduced_angle {
   unsigned x, sign;
   bool may_be_large; /* a huge angle has no digits left, but its sine must stay small */
};

#define LARGEST_REDUCED 1.65f

static struct reduced_angle reduce_angle(struct planner *p, unsigned x)
{
   /* The first is short enough to multiply exactly. */
   static const float parts_of_pi[] = {0x1.92p1f, 9.67653590e-4f};
   /* Adding this rounds to a whole number, and leaves that in the low bits. */
   unsigned shifter = FLOAT(0x1.8p23f);
   unsigned shifted = COMPUTE(p, MAD, x, FLOAT(0.318309886f), shifter);
   unsigned turns = COMPUTE(p, SUB, shifted, shifter), sign = COMPUTE(p, SHL, shifted, INT(31));
   for (unsigned i = 0; i < COUNT_OF(parts_of_pi); i++)
      x = COMPUTE(p, NMAD, turns, FLOAT(parts_of_pi[i]), x);
   return (struct reduced_angle){
      .x = x, .sign = sign, .may_be_large = !lies_within(p, -1e4f, 1e4f)};
}

static unsigned with_sign(struct planner *p, unsigned value, unsigned sign)
{
   return COMPUTE(p, AS_FLOAT, COMPUTE(p, IXOR, value, sign));
}

static unsigned sine(struct planner *p, const unsigned *s)
{
   struct reduced_angle a = reduce_angle(p, s[0]);
   unsigned x = a.may_be_large ? within(p, a.x, -LARGEST_REDUCED, LARGEST_REDUCED) : a.x;
   unsigned square = COMPUTE(p, MUL, x, x);
   unsigned series =
      POLYNOMIAL(square, 2.6043072e-6f, -1.980897e-4f, 8.33305813e-3f, -0.166666593f);
   return with_sign(p, COMPUTE(p, MAD, series, COMPUTE(p, MUL, square, x), x), a.sign);
}

static unsigned cosine(struct planner *p, const unsigned *s)
{
   struct reduced_angle a = reduce_angle(p, s[0]);
   unsigned square = COMPUTE(p, MUL, a.x, a.x);
   if (a.may_be_large)
      square = COMPUTE(p, LESSER, FLOAT(LARGEST_REDUCED * LARGEST_REDUCED), square);
   unsigned series =
      POLYNOMIAL(square, 2.31790334e-5f, -1.38552879e-3f, 0.0416639108f, -0.499999296f, 1);
   return with_sign(p, series, a.sign);
}

static unsigned exponential(struct planner *p, const unsigned *s)
{
   /* The series is twice the power, so that the scales at the two ends are zero and finite. */
   unsigned x = within(p, s[0], -126, 128), shifter = FLOAT(0x1.8p23f + 126);
   unsigned shifted = COMPUTE(p, ADD, x, shifter);
   unsigned series =
      POLYNOMIAL(COMPUTE(p, SUB, x, COMPUTE(p, SUB, shifted, shifter)), 0.00265296391f,
                 0.0193430256f, 0.111014671f, 0.480444842f, 1.38629396f, 2);
   return COMPUTE(p, MUL, series, COMPUTE(p, AS_FLOAT, COMPUTE(p, SHL, shifted, INT(23))));
}

static unsigned logarithm(struct planner *p, const unsigned *s)
{
   /* x = (1 + part) * 2^exponent, with 1 + part between the square roots of 1/2 and of 2. */
   unsigned x = s[0], exponent = COMPUTE(p, ISHR, COMPUTE(p, ISUB, x, INT(0x3f3504f3)), INT(23));
   unsigned mantissa = COMPUTE(p, ISUB, x, COMPUTE(p, SHL, exponent, INT(23)));
   unsigned part = COMPUTE(p, SUB, COMPUTE(p, AS_FLOAT, mantissa), FLOAT(1));
   unsigned series = POLYNOMIAL(part, -0.145790805f, 0.23401183f, -0.248871208f, 0.287101892f,
                                -0.360240301f, 0.480923158f, -0.721352776f, 1.44269496f);
   unsigned result = COMPUTE(p, MAD, series, part, COMPUTE(p, I2F, exponent));

   /* The second is below every logarithm, unless x is infinite or NaN. */
   const struct ssa_value *operand = p->expanded->operands[0];
   if (operand->may_be_nan || !ssa_is_bounded(operand))
      result = COMPUTE(p, GREATER, result, COMPUTE(p, MAD, x, FLOAT(0x1p-126f), FLOAT(-256)));
   float least = operand->range.low;
   if (least < 0)
      result = COMPUTE(p, SELECT, COMPUTE(p, LT, x, FLOAT(0)), INT(-1) /* a NaN */, result);
   if (least <= 0)
      result = COMPUTE(p, SELECT, COMPUTE(p, EQ, x, FLOAT(0)), FLOAT(-INFINITY), result);
   return result;
}

static unsigned power(struct planner *p, const unsigned *s)
{
   unsigned result = exponential(p, &(unsigned){COMPUTE(p, MUL, s[1], logarithm(p, s))});
   if (planner_is_number(p, s[1]) && p->plan->registers.items[s[1]].constant.f != 0)
      return result;
   return COMPUTE(p, SELECT, COMPUTE(p, EQ, s[1], FLOAT(0)), FLOAT(1), result);
}

/* ---- Integers ---- */

/* `sign` is 0 or -1. */
static unsigned negated_if(struct planner *p, unsigned sign, unsigned x)
{
   return COMPUTE(p, ISUB, COMPUTE(p, IXOR, x, sign), sign);
}

static unsigned quotient(struct planner *p, const unsigned *s)
{
   unsigned signs[2], sizes[2];
   for (unsigned i = 0; i < 2; i++) {
      signs[i] = COMPUTE(p, ISHR, s[i], INT(31));
      sizes[i] = negated_if(p, signs[i], s[i]);
   }
   unsigned size = COMPUTE(p, UDIV, sizes[0], sizes[1]);
   return negated_if(p, COMPUTE(p, IXOR, signs[0], signs[1]), size);
}

static unsigned unsigned_remainder(struct planner *p, const unsigned *s)
{
   return COMPUTE(p, ISUB, s[0], COMPUTE(p, IMUL, s[1], COMPUTE(p, UDIV, s[0], s[1])));
}

static unsigned flip_top_bit(struct planner *p, unsigned x)
{
   return COMPUTE(p, IXOR, x, INT(INT32_MIN));
}

static unsigned is_less_unsigned(struct planner *p, const unsigned *s)
{
   unsigned first = flip_top_bit(p, s[0]);
   return COMPUTE(p, ILT, first, flip_top_bit(p, s[1]));
}

static unsigned to_unsigned(struct planner *p, const unsigned *s)
{
   unsigned large = flip_top_bit(p, COMPUTE(p, F2I, COMPUTE(p, SUB, s[0], FLOAT(0x1p31f))));
   unsigned small = COMPUTE(p, F2I, s[0]);
   return COMPUTE(p, SELECT, COMPUTE(p, GE, s[0], FLOAT(0x1p31f)), large, small);
}

/* Both halves convert exactly, so the sum is rounded once. */
static unsigned from_unsigned(struct planner *p, const unsigned *s)
{
   unsigned high = COMPUTE(p, I2F, COMPUTE(p, USHR, s[0], INT(16)));
   unsigned low = COMPUTE(p, I2F, COMPUTE(p, IAND, s[0], INT(0xffff)));
   return COMPUTE(p, MAD, high, FLOAT(0x1p16f), low);
}

const struct expansion expansions[] = {
#define X(name, its_cost, function) {.plan = function, .cost = its_cost},
   EXPANSIONS(X)
#undef X
};
