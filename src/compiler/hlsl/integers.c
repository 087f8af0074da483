/*
 * Model 3 computes ints as floats. That is more than the 16 bits which GLSL promises before 1.30
 * and ES 3.00, but from those on a shader may count on 32, and on wrapping around.
 */
#include <math.h>

#include "compiler/hlsl/writer.h"
#include "compiler/shader.h"
#include "compiler/ssa/ssa.h"

enum {
   MAX_EXACT = 1 << 24,
   MAX_FACTOR = 1 << 12,    /* of a number whose size is not known */
   UNROLL_BUDGET = 1 << 14, /* unrolling shows how far a short loop counts */
};

static bool promises_32_bits(const struct writer *w)
{
   bool is_modern = false, has_int = false, has_wide_int = false;
   VECTOR_FOREACH (shader, &w->program->shaders)
      is_modern |= ((*shader)->language->features & FEATURE_MODERN) != 0;
   VECTOR_FOREACH (item, &w->shader->variables) {
      const struct tree_variable *variable = *item;
      if (type_without_array(variable->type)->kind != TYPE_INT || variable->is_temporary)
         continue;
      has_int = true;
      has_wide_int |= variable->precision != ARBSL_LOWP && variable->precision != ARBSL_MEDIUMP;
   }
   return is_modern && (has_wide_int || !has_int);
}

static float magnitude(const struct ssa_value *v)
{
   return MAX2(fabsf(v->range.low), fabsf(v->range.high));
}

static bool may_be_inexact(const struct ssa_value *v)
{
   if ((v->op != SSA_IADD && v->op != SSA_IMUL && v->op != SSA_IDIV) || magnitude(v) <= MAX_EXACT)
      return false;
   for (unsigned i = 0; i < v->operand_count; i++)
      if (v->operands[i]->op == SSA_CONSTANT && magnitude(v->operands[i]) > MAX_EXACT)
         return true;
   return v->op == SSA_IMUL &&
          MIN2(magnitude(v->operands[0]), magnitude(v->operands[1])) > MAX_FACTOR;
}

void hlsl_check_integers(struct writer *w)
{
   if (!w->analysis.has_integer_arithmetic || !promises_32_bits(w))
      return;
   const struct ssa_graph *graph = ssa_build(w->c, w->program->trees[w->shader->stage],
                                             &(struct ssa_options){.unroll_budget = UNROLL_BUDGET});
   VECTOR_FOREACH (value, &graph->values)
      if ((*value)->is_live && may_be_inexact(*value))
         compiler_fail(w->c, *(*value)->position,
                       "shader model 3 has no integers of 32 bits, which this may need");
}
