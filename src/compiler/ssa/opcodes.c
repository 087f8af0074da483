#include <float.h>
#include <math.h>

#include "compiler/ssa/ssa.h"
#include "util/maths.h"

enum {
   COMMUTES = 1 << 0,
   UNSIGNED = 1 << 1,
   BITWISE = 1 << 2,
   EVALUATES = 1 << 3,
   LEAF = 1 << 4,
   DERIVATIVE = 1 << 5,
   ACCESS = 1 << 6,
};

/* clang-format off */
#define PROPERTIES(flags)                       \
   .commutes = (flags) & COMMUTES,              \
   .sees_bits = (flags) & (UNSIGNED | BITWISE), \
   .needs_bit_operations = (flags) & BITWISE,   \
   .can_evaluate = (flags) & EVALUATES,         \
   .is_leaf = (flags) & LEAF,                   \
   .is_access = (flags) & ACCESS,               \
   .is_derivative = (flags) & DERIVATIVE

const struct ssa_op_info ssa_ops[SSA_OP_COUNT] = {
#define X(op, count, from, to, flags, value)                                      \
   [SSA_##op] = {.name = #op, .arity = count, .operand_type = TYPE_##from,        \
                 .type = TYPE_##to, PROPERTIES((flags) | EVALUATES)},
   SSA_ARITHMETIC(X)
#undef X
#define X(op, flags, rate) \
   [SSA_##op] = {.name = #op, .own_rate = SSA_RATE_##rate, PROPERTIES(flags)},
   SSA_SPECIAL(X)
#undef X
};
/* clang-format on */

static float flush_denormal(float value)
{
   return SSA_FLUSH_DENORMAL(value);
}

#define SCALAR_FLOAT(value) ((union arbsl_scalar){.f = flush_denormal(value)})
#define SCALAR_INT(value) ((union arbsl_scalar){.i = (value)})
#define SCALAR_BOOL SCALAR_INT

union arbsl_scalar ssa_evaluate(enum ssa_op op, const union arbsl_scalar *s)
{
   if (op == SSA_AS_FLOAT)
      return s[0];
   switch (op) {
#define X(name, arity, operand_type, type, flags, value) \
   case SSA_##name:                                      \
      return SCALAR_##type(value);
      SSA_ARITHMETIC(X) /* NOLINT(bugprone-branch-clone): some operations are alike */
#undef X
   default:
      return s[0].i ? s[1] : s[2];
   }
}

const char *ssa_texture_target_name(enum arbsl_texture_target target)
{
   static const char *const names[TEXTURE_TARGET_COUNT] = {"1D",   "2D",      "3D",     "CUBE",
                                                           "RECT", "ARRAY1D", "ARRAY2D"};
   return names[target];
}
