#include <float.h>
#include <math.h>

#include "compiler/ssa/ssa.h"

const struct ssa_op_info ssa_ops[SSA_OP_COUNT] = {
#define X(name, arity, operand_type, type, commutes, value) \
   {#name, arity, TYPE_##operand_type, TYPE_##type, commutes},
   SSA_ARITHMETIC(X)
#undef X
#define X(name) {#name},
      SSA_SPECIAL(X)
#undef X
};

/* As on GPUs, and in the CPU runtime. */
static float flush_denormal(float value)
{
   return fabsf(value) < FLT_MIN ? value * 0 : value;
}

#define SCALAR_FLOAT(value) ((union arbsl_scalar){.f = flush_denormal(value)})
#define SCALAR_INT(value) ((union arbsl_scalar){.i = (value)})
#define SCALAR_BOOL SCALAR_INT

union arbsl_scalar ssa_evaluate(enum ssa_op op, const union arbsl_scalar *s)
{
   if (op == SSA_AS_FLOAT)
      return s[0];
   switch (op) {
#define X(name, arity, operand_type, type, commutes, value) \
   case SSA_##name:                                         \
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
