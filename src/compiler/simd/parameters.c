/* The scalars that depend on no input: they are computed once for a draw. */
#include <math.h>

#include "compiler/simd/planner.h"

static unsigned add_parameter(struct planner *p, const struct ssa_value *v)
{
   VECTOR_PUSH(p->scratch, &p->parameters, v);
   return p->parameters.count - 1;
}

unsigned plan_parameter(struct planner *p, const struct ssa_value *v)
{
   return planner_register(p, REGISTER_PARAMETER, v->type == TYPE_FLOAT ? LANE_vfloat : LANE_vint,
                           add_parameter(p, v));
}

unsigned plan_constant(struct planner *p, const struct ssa_value *v)
{
   unsigned *reg = map_get(&p->constants, v);
   if (!reg) {
      reg = ARENA_NEW(p->scratch, unsigned);
      *reg = plan_parameter(p, v);
      p->plan->registers.items[*reg].is_constant = true;
      p->plan->registers.items[*reg].constant = v->detail.constant;
      map_put(p->scratch, &p->constants, v, reg);
   }
   return *reg;
}

unsigned planner_integer(struct planner *p, int32_t number)
{
   return plan_constant(p, ssa_int(p->g, number));
}

unsigned planner_float(struct planner *p, float number)
{
   return plan_constant(p, ssa_float(p->g, number));
}

bool planner_is_number(const struct planner *p, unsigned reg)
{
   const struct plan_register *info = &p->plan->registers.items[reg];
   return info->is_constant && !isnan(info->constant.f);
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
   plan->parameters = preshader_make(p->g, (value_list)p->parameters.items, p->parameters.count);
   VECTOR_FOREACH (state, &plan->parameters.state)
      VECTOR_PUSH(p->arena, &plan->signature.state,
                  {.uniform = state->uniform, .offset = state->offset});
}
