/* What the steps of a plan do, for the interpreter and for emitted C, which embeds this file. */
#ifndef COMPILER_SIMD_EXECUTE_H
#define COMPILER_SIMD_EXECUTE_H

#include "compiler/simd/batch.h"
#include "compiler/simd/steps.h"
#include "compiler/simd/vector.h"

/* Doubles hold every quotient of two integers well enough to truncate it. Dividing by 0 gives 0. */
VECTOR_INLINE vint divide_unsigned(vint a, vint b)
{
   typedef VECTOR_OF(double) vdouble;
   const int top_bit = -0x7fffffff - 1;
   /* Only a divisor of 1 gives a quotient that is too large for an int. */
   vbool by_zero = is_equal_int(b, splat_int(0)), by_one = is_equal_int(b, splat_int(1));
   vint divisor = choose_int(by_zero | by_one, splat_int(2), b);
   vint quotient =
      __builtin_convertvector((__builtin_convertvector(a ^ top_bit, vdouble) + 0x1p31) /
                                 (__builtin_convertvector(divisor ^ top_bit, vdouble) + 0x1p31),
                              vint);
   return choose_int(by_zero, splat_int(0), choose_int(by_one, a, quotient));
}

/* clang-format off */
#define X(name, type, A, cost, value) \
   VECTOR_INLINE type step_##name(A a) { return value; }
UNARY_STEPS(X)
#undef X
#define X(name, type, A, B, cost, value) \
   VECTOR_INLINE type step_##name(A a, B b) { return value; }
BINARY_STEPS(X)
#undef X
#define X(name, type, A, B, C, cost, value) \
   VECTOR_INLINE type step_##name(A a, B b, C c) { return value; }
TERNARY_STEPS(X)
#undef X
/* clang-format on */

VECTOR_INLINE vbool step_LANES(const struct batch *batch, unsigned first)
{
   return is_less_int(lane_numbers(), splat_int((int)batch->lanes - (int)first));
}

VECTOR_INLINE vfloat step_PICK(vint index, const int *table, int count)
{
   index = choose_int(is_less_int(index, splat_int(count)), index, splat_int(count - 1));
   return (vfloat)gather(table, choose_int(is_less_int(index, splat_int(0)), splat_int(0), index));
}

/* For an index that all lanes share. */
VECTOR_INLINE vfloat step_PICK_shared(vint index, const int *table, int count)
{
   int at = index[0];
   return (vfloat)splat_int(table[at < 0 ? 0 : at < count ? at : count - 1]);
}

VECTOR_INLINE void step_SAMPLE(const struct batch *batch, unsigned unit, unsigned form,
                               unsigned first, unsigned end)
{
   unsigned last = (batch->lanes + VECTOR_LANES - 1) & -VECTOR_LANES;
   batch->units[unit]->sample(batch->units[unit], form, batch->rows, first,
                              end < last ? end : last);
}

/* Returns whether there was an iteration left. */
VECTOR_INLINE int spend_iteration(struct batch *batch, unsigned *iterations_left, unsigned loop)
{
   if (__builtin_expect(*iterations_left != 0, 1)) {
      --*iterations_left;
      return 1;
   }
   if (!batch->overrun_loop)
      batch->overrun_loop = loop + 1;
   return 0;
}

#endif
