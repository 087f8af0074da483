/* The scalars that depend on no input: they are computed once for a draw. */
#include "compiler/simd/planner.h"

static unsigned add_parameter(struct planner *p, const struct ssa_value *v)
{
   VECTOR_PUSH(p->scratch, &p->parameters, v);
   return p->parameters.count - 1;
}

unsigned plan_parameter(struct planner *p, const struct ssa_value *v)
{
   unsigned reg = planner_register(
      p, REGISTER_PARAMETER, v->type == TYPE_FLOAT ? LANE_vfloat : LANE_vint, add_parameter(p, v));
   if (v->op == SSA_CONSTANT) {
      p->plan->registers.items[reg].is_constant = true;
      p->plan->registers.items[reg].constant = v->detail.constant;
   }
   return reg;
}

unsigned plan_table(struct planner *p, const struct ssa_value *table)
{
   unsigned *first = &p->values[table->id].parameter;
   if (!*first) {
      *first = p->parameters.count;
      for (unsigned i = 0; i < table->operand_count; i++)
         add_parameter(p, table->operands[i]);
   }
   return *first;
}

void plan_finish_parameters(struct planner *p)
{
   struct plan *plan = p->plan;
   plan->parameters = recipe_make(p->g, (value_list)p->parameters.items, p->parameters.count);
   VECTOR_FOREACH (state, &plan->parameters.state)
      VECTOR_PUSH(p->arena, &plan->signature.state,
                  {.uniform = state->uniform, .offset = state->offset});
}
