#include "compiler/ssa/tolerance.h"

static bool is_square(const struct ssa_value *v)
{
   unsigned half = v->operand_count / 2;
   return !memcmp(v->operands, v->operands + half, half * sizeof(struct ssa_value *));
}

/* What a value of that tolerance leaves to one of its operands. */
static enum ssa_tolerance passed_on(const struct ssa_value *v, unsigned operand,
                                    enum ssa_tolerance own)
{
   if (own >= SSA_TOLERATES_NONE)
      return own;
   switch ((enum ssa_op)v->op) {
   case SSA_NEG:
   case SSA_ADD:
   case SSA_MIN:
   case SSA_MIX:
   case SSA_SIN:
   case SSA_COS:
      return own;
   case SSA_MUL:
   case SSA_DOT3:
   case SSA_DOT4:
      return is_square(v) ? SSA_TOLERATES_ANY : own;
   case SSA_MAX:
      return v->range.low >= 0 ? SSA_TOLERATES_ANY : own;
   case SSA_ABS:
   case SSA_SATURATE:
   case SSA_EXP2:
   case SSA_TEXEL:
   case SSA_TEXTURE:
      return SSA_TOLERATES_ANY;
   case SSA_RCP:
   case SSA_SQRT:
   case SSA_RSQ:
   case SSA_LOG2:
   case SSA_POW:
      return SSA_TOLERATES_FACTORS;
   case SSA_DIV:
      return operand ? SSA_TOLERATES_FACTORS : own;
   case SSA_SELECT:
      return operand ? own : SSA_TOLERATES_NONE;
   default:
      return SSA_TOLERATES_NONE;
   }
}

uint8_t *ssa_find_tolerances(const struct ssa_graph *g)
{
   uint8_t *tolerances = ARENA_ARRAY(g->c->scratch, uint8_t, g->values.count + 1);
   for (unsigned i = 4 * FRAGMENT_DEPTH; i < 4 * FRAGMENT_DEPTH + 4; i++)
      if (ssa_output(g, i))
         tolerances[ssa_output(g, i)->id] = SSA_IS_INVARIANT;

   for (unsigned id = g->values.count; id--;) {
      const struct ssa_value *v = g->values.items[id];
      /* One sweep cannot follow a value round its loop. */
      if (v->loop || v->is_invariant)
         tolerances[id] = SSA_IS_INVARIANT;
      for (unsigned i = 0; v->is_live && i < v->operand_count; i++) {
         uint8_t *operand = &tolerances[v->operands[i]->id];
         *operand = (uint8_t)MAX2(*operand, passed_on(v, i, tolerances[id]));
      }
   }
   return tolerances;
}
