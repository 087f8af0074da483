/* What is known of a value, such as its bounds, from what is known of its operands. */
#include <float.h>
#include <math.h>

#include "compiler/ssa/ssa.h"

static const struct ssa_range anything = {-INFINITY, INFINITY};

static struct ssa_range hull(struct ssa_range a, struct ssa_range b)
{
   return (struct ssa_range){MIN2(a.low, b.low), MAX2(a.high, b.high)};
}

static struct ssa_range between(float a, float b)
{
   return isnan(a) || isnan(b) ? anything : (struct ssa_range){MIN2(a, b), MAX2(a, b)};
}

static struct ssa_range magnitude(struct ssa_range a)
{
   return (struct ssa_range){MAX2(MAX2(a.low, -a.high), 0), MAX2(a.high, -a.low)};
}

static struct ssa_range product(const struct ssa_value *x, const struct ssa_value *y)
{
   struct ssa_range a = x->range, b = y->range;
   if (x == y)
      a = b = magnitude(a);
   if (a.low >= 0 && b.low >= 0 && (isinf(a.high) || isinf(b.high)))
      return (struct ssa_range){0, INFINITY};
   return hull(between(a.low * b.low, a.low * b.high), between(a.high * b.low, a.high * b.high));
}

static float clamp_to_unit(float x)
{
   return MIN2(MAX2(x, 0), 1);
}

/* Beside a NaN, a minimum or a maximum is its other operand. Shaders use that to be rid of one. */
static struct ssa_range or_alone(const struct ssa_value *v, struct ssa_range range)
{
   for (unsigned i = 0; i < 2; i++)
      if (v->operands[i]->may_be_nan)
         range = hull(range, v->operands[!i]->range);
   return range;
}

static struct ssa_range unrounded_range(const struct ssa_value *v)
{
   struct ssa_range a = v->operand_count > 0 ? v->operands[0]->range : anything;
   struct ssa_range b = v->operand_count > 1 ? v->operands[1]->range : anything;
   switch ((enum ssa_op)v->op) {
   case SSA_CONSTANT: {
      float number = v->type == TYPE_FLOAT ? v->detail.constant.f : (float)v->detail.constant.i;
      return between(number, number);
   }
   case SSA_STATE:
      return v->detail.state.uniform == STATE_TEXTURE_SIZE ? between(1, 0x1p16f) : anything;
   case SSA_NEG:
   case SSA_INEG:
      return (struct ssa_range){-a.high, -a.low};
   case SSA_ABS:
      return magnitude(a);
   case SSA_SATURATE:
      return (struct ssa_range){v->operands[0]->may_be_nan ? 0 : clamp_to_unit(a.low),
                                clamp_to_unit(a.high)};
   case SSA_FLOOR:
      return (struct ssa_range){floorf(a.low), floorf(a.high)};
   case SSA_F2I:
      return (struct ssa_range){truncf(a.low), truncf(a.high)};
   case SSA_I2F:
   case SSA_RESULT:
      return a;
   case SSA_FRACT:
   case SSA_B2F:
   case SSA_B2I:
   case SSA_SLT:
   case SSA_SGE:
      return (struct ssa_range){0, 1};
   case SSA_SIN:
   case SSA_COS:
      return (struct ssa_range){-1.001f, 1.001f}; /* approximations overshoot */
   case SSA_SQRT:
   case SSA_RSQ:
   case SSA_EXP2:
      return (struct ssa_range){0, INFINITY};
   case SSA_ADD:
   case SSA_IADD:
      return between(a.low + b.low, a.high + b.high);
   case SSA_MUL:
   case SSA_IMUL:
      return product(v->operands[0], v->operands[1]);
   case SSA_DIV:
      return b.low == b.high && isnormal(b.low) ? between(a.low / b.low, a.high / b.low) : anything;
   case SSA_IAND:
      if (a.low < 0 && b.low < 0)
         return anything;
      return (struct ssa_range){0,
                                MIN2(a.low < 0 ? INFINITY : a.high, b.low < 0 ? INFINITY : b.high)};
   case SSA_USHR:
      return b.low >= 1 && b.high < 32 ? (struct ssa_range){0, ldexpf(1, 32 - (int)b.low) - 1}
                                       : anything;
   case SSA_UREM:
      return b.low >= 1 ? (struct ssa_range){0, b.high - 1} : anything;
   case SSA_U2F:
      return (struct ssa_range){0, 0x1p32f};
   case SSA_MIN:
      return or_alone(v, (struct ssa_range){MIN2(a.low, b.low), MIN2(a.high, b.high)});
   case SSA_MAX:
      return or_alone(v, (struct ssa_range){MAX2(a.low, b.low), MAX2(a.high, b.high)});
   case SSA_SELECT:
   case SSA_CMP:
      return hull(b, v->operands[2]->range);
   case SSA_TABLE:
      for (unsigned i = 1; i < v->operand_count; i++)
         a = hull(a, v->operands[i]->range);
      return a;
   default:
      return anything;
   }
}

struct ssa_range ssa_range_of(const struct ssa_value *v)
{
   if (v->type == TYPE_BOOL && v->op != SSA_CONSTANT)
      return (struct ssa_range){0, 1};
   struct ssa_range range = unrounded_range(v);
   /* A denormal result is flushed to zero. */
   if (range.low > 0 && range.low < FLT_MIN)
      range.low = 0;
   if (range.high < 0 && range.high > -FLT_MIN)
      range.high = 0;
   if (v->type != TYPE_INT || (range.low > -0x1p24f && range.high < 0x1p24f))
      return range;
   /* Past 2^24 a float bound is rounded, and an integer may have wrapped around. */
   bool keeps_a_bound =
      v->op == SSA_F2I || v->op == SSA_SELECT || v->op == SSA_IAND || v->op == SSA_USHR;
   return (struct ssa_range){keeps_a_bound && fabsf(range.low) < 0x1p24f ? range.low : -INFINITY,
                             keeps_a_bound && fabsf(range.high) < 0x1p24f ? range.high : INFINITY};
}

static bool may_be_zero(const struct ssa_value *v)
{
   return v->range.low <= 0 && v->range.high >= 0;
}

/* A back end's way to divide, which makes NaN of 0 / 0 too. */
static bool is_reciprocal_of_zero(const struct ssa_value *v)
{
   v = v->op == SSA_NEG ? v->operands[0] : v;
   return (v->op == SSA_RCP || v->op == SSA_RSQ) && may_be_zero(v->operands[0]);
}

bool ssa_may_be_nan(const struct ssa_value *v)
{
   struct ssa_value *const *s = v->operands;
   if (v->type != TYPE_FLOAT || v->op == SSA_SATURATE || v->op == SSA_TEXEL)
      return false;
   if (v->op == SSA_MIN || v->op == SSA_MAX)
      return s[0]->may_be_nan && s[1]->may_be_nan;
   bool needs_sign = v->op == SSA_SQRT || v->op == SSA_RSQ || v->op == SSA_LOG2 || v->op == SSA_POW;
   bool may_be = (needs_sign && s[0]->range.low < 0) || v->op == SSA_AS_FLOAT ||
                 (v->op == SSA_DIV && may_be_zero(s[1])) ||
                 (v->op == SSA_MUL && (is_reciprocal_of_zero(s[0]) || is_reciprocal_of_zero(s[1])));
   for (unsigned i = 0; i < v->operand_count; i++)
      may_be |= s[i]->may_be_nan;
   return may_be;
}

bool ssa_is_whole(const struct ssa_value *v)
{
   unsigned first = 0;
   switch ((enum ssa_op)v->op) {
   case SSA_CONSTANT:
      return v->type != TYPE_FLOAT || v->detail.constant.f == floorf(v->detail.constant.f);
   case SSA_FLOOR:
   case SSA_I2F:
   case SSA_U2F:
   case SSA_B2F:
   case SSA_SLT:
   case SSA_SGE:
      return true;
   case SSA_STATE:
      return v->detail.state.uniform == STATE_TEXTURE_SIZE;
   case SSA_CMP:
      first = 1;
      break;
   case SSA_NEG:
   case SSA_ABS:
   case SSA_SATURATE:
   case SSA_ADD:
   case SSA_MUL:
   case SSA_DOT3:
   case SSA_DOT4:
   case SSA_MIN:
   case SSA_MAX:
   case SSA_SELECT:
   case SSA_TABLE:
   case SSA_RESULT:
      break;
   default:
      return v->type != TYPE_FLOAT;
   }
   for (unsigned i = first; i < v->operand_count; i++)
      if (!v->operands[i]->is_whole)
         return false;
   return true;
}

bool ssa_is_bounded(const struct ssa_value *v)
{
   return isfinite(v->range.low) && isfinite(v->range.high);
}
