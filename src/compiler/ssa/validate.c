#include "compiler/ssa/ssa.h"

static bool encloses(const struct ssa_loop *outer, const struct ssa_loop *inner)
{
   while (inner && inner != outer)
      inner = inner->parent;
   return inner == outer;
}

static bool operand_suits(const struct ssa_value *v, unsigned index)
{
   const struct ssa_value *operand = v->operands[index];
   if ((operand->op == SSA_TABLE) != (v->op == SSA_PICK && index == 1) ||
       (operand->op == SSA_TEXTURE) != (v->op == SSA_TEXEL))
      return false;
   if (ssa_ops[v->op].arity)
      return operand->type == ssa_ops[v->op].operand_type;
   if (index == 0 && v->op == SSA_SELECT)
      return operand->type == TYPE_BOOL;
   if (index == 0 && v->op == SSA_PICK)
      return operand->type == TYPE_INT || operand->type == TYPE_FLOAT; /* once lowered for ARB */
   if (index == SSA_TEXTURE_SAMPLER && v->op == SSA_TEXTURE)
      return operand->op == SSA_SAMPLER;
   return v->op == SSA_TEXEL || operand->type == v->type;
}

/* NULL if it breaks none. */
static const char *broken_rule(const struct ssa_value *v)
{
   if (ssa_ops[v->op].arity && v->operand_count != ssa_ops[v->op].arity)
      return "an operation has its number of operands";
   for (unsigned i = 0; i < v->operand_count; i++) {
      const struct ssa_value *operand = v->operands[i];
      if (!operand_suits(v, i))
         return "operands have the right type";
      if (operand->id >= v->id && !(v->op == SSA_PHI && i == 1))
         return "operands come first";
      if (v->op == SSA_RESULT ? operand->loop->parent != v->loop
                              : !encloses(operand->loop, v->loop))
         return "a value leaves its loop only as a result";
   }
   const struct ssa_loop *loop = ssa_owning_loop(v);
   if (loop && (!encloses(loop->again->loop, loop)))
      return "a loop can see its condition";
   return NULL;
}

void ssa_validate(const struct ssa_graph *g, const char *pass)
{
   VECTOR_FOREACH (item, &g->values) {
      const struct ssa_value *v = *item;
      const char *rule = v->is_live ? broken_rule(v) : NULL;
      if (rule)
         compiler_fail(g->c, *v->position, "internal error: after %s, %%%u breaks the rule that %s",
                       pass, v->id, rule);
   }
   VECTOR_FOREACH (output, &g->outputs)
      if (*output && (*output)->loop)
         compiler_fail(g->c, *(*output)->position,
                       "internal error: after %s, an output is inside a loop", pass);
}
