/* The SSA operations that a plan makes of several steps, so that every tier computes them alike. */
#ifndef COMPILER_SIMD_EXPANSIONS_H
#define COMPILER_SIMD_EXPANSIONS_H

#include "compiler/simd/planner.h"

/* The operation, a rough cost, and the function in expansions.c that plans it. */
/* clang-format off */
#define EXPANSIONS(X)                     \
   X(SATURATE, 2,  saturate)              \
   X(FRACT,    2,  fraction)              \
   X(RCP,      8,  reciprocal)            \
   X(RSQ,      16, reciprocal_root)       \
   X(EXP2,     14, exponential)           \
   X(LOG2,     20, logarithm)             \
   X(POW,      36, power)                 \
   X(SIN,      16, sine)                  \
   X(COS,      16, cosine)                \
   X(MIX,      3,  mix)                   \
   X(DOT3,     3,  dot3)                  \
   X(DOT4,     4,  dot4)                  \
   X(IDIV,     40, quotient)              \
   X(UREM,     34, unsigned_remainder)    \
   X(ULT,      3,  is_less_unsigned)      \
   X(F2U,      5,  to_unsigned)           \
   X(U2F,      5,  from_unsigned)         \
   X(SLT,      2,  one_if_less)           \
   X(SGE,      2,  one_if_at_least)       \
   X(CMP,      2,  choose_by_sign)
/* clang-format on */

/* They count on from the steps, so that an operation that is neither does not compile. */
enum expansion_op {
   BEFORE_EXPANSIONS = STEP_OP_COUNT - 1,
#define X(name, cost, function) STEP_##name,
   EXPANSIONS(X)
#undef X
};

struct expansion {
   /* Takes the registers of the operands, and returns that of the result. */
   unsigned (*plan)(struct planner *p, const unsigned *s);
   unsigned cost;
};

/* By enum expansion_op, less STEP_OP_COUNT. */
extern const struct expansion expansions[];

#endif
