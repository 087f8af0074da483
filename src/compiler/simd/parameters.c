/* The scalars that depend on no input: they are computed once for a draw. */
#include "compiler/simd/planner.h"

static bool is_leaf(const struct ssa_value *v)
{
   return v->op == SSA_CONSTANT || v->op == SSA_UNIFORM || v->op == SSA_STATE;
}

static unsigned add_parameter(struct planner *p, enum ssa_op op, unsigned detail)
{
   VECTOR_PUSH(p->arena, &p->plan->parameters, {op, detail});
   return p->plan->parameters.count - 1;
}

unsigned plan_constant(struct planner *p, unsigned bits)
{
   return add_parameter(p, SSA_CONSTANT, bits);
}

static unsigned add_leaf(struct planner *p, const struct ssa_value *v)
{
   if (v->op != SSA_STATE)
      return add_parameter(p, v->op, v->detail.index);
   struct signature *signature = &p->plan->signature;
   VECTOR_PUSH(p->arena, &signature->state, {v->detail.state.uniform, v->detail.state.offset});
   return add_parameter(p, SSA_STATE, signature->state.count - 1);
}

/* A leaf is listed when it is first used, so that an array's elements are only in its table. */
unsigned plan_parameter(struct planner *p, const struct ssa_value *v)
{
   unsigned *parameter = &p->values[v->id].parameter;
   if (!*parameter)
      *parameter = add_leaf(p, v);
   return *parameter;
}

static void add_operand(struct planner *p, unsigned operand)
{
   VECTOR_PUSH(p->arena, &p->plan->parameter_operands, operand);
}

static unsigned add_table(struct planner *p, const struct ssa_value *table)
{
   unsigned first = p->plan->parameters.count;
   for (unsigned i = 0; i < table->operand_count; i++) {
      const struct ssa_value *entry = table->operands[i];
      unsigned listed = p->values[entry->id].parameter;
      if (listed) {
         add_parameter(p, SSA_TABLE, p->plan->parameter_operands.count);
         add_operand(p, listed);
      } else {
         plan_parameter(p, entry);
      }
   }
   return first;
}

static unsigned add_operation(struct planner *p, const struct ssa_value *v)
{
   unsigned first = p->plan->parameter_operands.count;
   for (unsigned i = 0; i < v->operand_count; i++)
      add_operand(p, plan_parameter(p, v->operands[i]));
   if (v->op == SSA_PICK)
      add_operand(p, v->operands[1]->operand_count);
   return add_parameter(p, v->op, first);
}

void plan_parameters(struct planner *p)
{
   VECTOR_FOREACH (item, &p->g->values) {
      const struct ssa_value *v = *item;
      if (v->is_live && v->rate < SSA_RATE_VARYING && !is_leaf(v))
         p->values[v->id].parameter = v->op == SSA_TABLE ? add_table(p, v) : add_operation(p, v);
   }
}

static union arbsl_scalar evaluate(enum ssa_op op, const unsigned *operands,
                                   const union arbsl_scalar *values)
{
   if (op == SSA_TABLE)
      return values[operands[0]];
   if (op == SSA_PICK)
      return values[operands[1] + MIN2((unsigned)MAX2(values[operands[0]].i, 0), operands[2] - 1)];
   union arbsl_scalar s[SSA_MAX_ARITY];
   for (unsigned i = 0; i < (op == SSA_SELECT ? 3 : ssa_ops[op].arity); i++)
      s[i] = values[operands[i]];
   return ssa_evaluate(op, s);
}

void plan_evaluate_parameters(const struct plan *plan, const union arbsl_scalar *uniforms,
                              const float *state, union arbsl_scalar *values)
{
   for (unsigned i = 0; i < plan->parameters.count; i++) {
      struct parameter parameter = plan->parameters.items[i];
      if (parameter.op == SSA_CONSTANT)
         values[i].u = parameter.detail;
      else if (parameter.op == SSA_UNIFORM)
         values[i] = uniforms[parameter.detail];
      else if (parameter.op == SSA_STATE)
         values[i].f = state[parameter.detail];
      else
         values[i] =
            evaluate(parameter.op, &plan->parameter_operands.items[parameter.detail], values);
   }
}
