/* Finds the float uniforms that, with the values they now have, switch work off. */
#include "compiler/arb/backend.h"

/* In scalar operations. Less is not worth a variant. */
enum { LEAST_WORK = 12, LOOKUP_WORK = 8 };

struct fact {
   union arbsl_scalar value;
   bool is_known;  /* it follows from the uniforms */
   bool is_needed; /* even so */
   uint8_t work;   /* of it and of what it reads, as far as that is not needed */
};

static void evaluate(const struct translation *t, const struct ssa_value *v, struct fact *facts)
{
   struct fact *fact = &facts[v->id];
   if (v->op == SSA_CONSTANT || v->op == SSA_UNIFORM) {
      fact->value = v->op == SSA_UNIFORM ? t->uniforms[v->detail.index] : v->detail.constant;
      fact->is_known = true;
      return;
   }
   union arbsl_scalar operands[SSA_MAX_ARITY];
   fact->is_known = ssa_ops[v->op].can_evaluate;
   for (unsigned i = 0; fact->is_known && i < v->operand_count; i++) {
      operands[i] = facts[v->operands[i]->id].value;
      fact->is_known = facts[v->operands[i]->id].is_known;
   }
   if (fact->is_known)
      fact->value = ssa_evaluate(v->op, operands);
}

/* Which operand makes another one idle. */
struct cutoff {
   const struct ssa_value *control, *idle;
};

static struct cutoff find_cutoff(const struct ssa_value *v, const struct fact *facts)
{
   value_list s = v->operands;
   for (unsigned i = 0; !arb_is_uniform(v) && i < v->operand_count; i++) {
      union arbsl_scalar value = facts[s[i]->id].value;
      if (!facts[s[i]->id].is_known)
         continue;
      if (v->op == SSA_SELECT && i == 0)
         return (struct cutoff){.control = s[i], .idle = s[value.i ? 2 : 1]};
      if (v->op == SSA_MIX && i == 2 && (value.f == 0 || value.f == 1))
         return (struct cutoff){.control = s[i], .idle = s[value.f == 0]};
      if ((v->op == SSA_MUL && value.f == 0) || (v->op == SSA_AND && !value.i) ||
          (v->op == SSA_OR && value.i))
         return (struct cutoff){.control = s[i], .idle = s[!i]};
   }
   return (struct cutoff){0};
}

static void find_needed(const struct ssa_graph *g, struct fact *facts)
{
   VECTOR_FOREACH (output, &g->outputs)
      if (*output)
         facts[(*output)->id].is_needed = true;
   for (unsigned id = g->values.count; id--;) {
      const struct ssa_value *v = g->values.items[id], *idle = find_cutoff(v, facts).idle;
      for (unsigned i = 0; facts[id].is_needed && i < v->operand_count; i++)
         facts[v->operands[i]->id].is_needed |= v->operands[i] != idle;
   }
}

static void find_idle_work(const struct ssa_value *v, struct fact *facts)
{
   if (facts[v->id].is_needed || arb_is_uniform(v) || ssa_ops[v->op].is_leaf)
      return;
   unsigned work = v->op == SSA_TEXTURE ? LOOKUP_WORK : 1;
   for (unsigned i = 0; i < v->operand_count; i++)
      work += facts[v->operands[i]->id].work;
   facts[v->id].work = (uint8_t)MIN2(work, LEAST_WORK);
}

void arb_find_uniforms(const struct ssa_graph *g, bool *is_read, bool *is_wanted)
{
   for (unsigned id = g->values.count; id--;) {
      const struct ssa_value *v = g->values.items[id];
      if (!is_read[id] || !arb_is_uniform(v))
         continue;
      if (v->op == SSA_UNIFORM)
         is_wanted[v->detail.index] = true;
      for (unsigned i = 0; i < v->operand_count; i++)
         is_read[v->operands[i]->id] = true;
   }
}

void arb_find_switches(const struct translation *t, bool *is_wanted)
{
   const struct ssa_graph *g = t->stages[ARBSL_STAGE_FRAGMENT].g;
   struct fact *facts = ARENA_ARRAY(t->c->scratch, struct fact, g->values.count);
   bool *is_control = ARENA_ARRAY(t->c->scratch, bool, g->values.count);
   VECTOR_FOREACH (v, &g->values)
      evaluate(t, *v, facts);
   find_needed(g, facts);
   VECTOR_FOREACH (v, &g->values) {
      struct cutoff cutoff = find_cutoff(*v, facts);
      find_idle_work(*v, facts);
      if (facts[(*v)->id].is_needed && cutoff.idle && facts[cutoff.idle->id].work == LEAST_WORK)
         is_control[cutoff.control->id] = true;
   }
   arb_find_uniforms(g, is_control, is_wanted);
}
