/* What depends on what. */
#include "compiler/ssa/ssa.h"

struct ssa_loop *ssa_owning_loop(const struct ssa_value *v)
{
   return v->op == SSA_PHI ? v->loop : v->op == SSA_RESULT ? v->operands[0]->loop : NULL;
}

/* A walk that meets each value once. */
struct walk {
   struct arena *arena;
   bool *is_met; /* by id */
   VECTOR(struct ssa_value *) met;
};

static struct walk start_walk(const struct ssa_graph *g)
{
   return (struct walk){.arena = g->c->scratch,
                        .is_met = ARENA_ARRAY(g->c->scratch, bool, g->values.count)};
}

static void meet(struct walk *walk, struct ssa_value *v)
{
   if (v && !walk->is_met[v->id]) {
      walk->is_met[v->id] = true;
      VECTOR_PUSH(walk->arena, &walk->met, v);
   }
}

static void meet_operands(struct walk *walk, const struct ssa_value *v)
{
   for (unsigned i = 0; i < v->operand_count; i++)
      meet(walk, v->operands[i]);
}

void ssa_make_invariant(struct ssa_graph *g, unsigned slot)
{
   for (unsigned i = 4 * slot; i < 4 * slot + 4; i++)
      if (ssa_output(g, i))
         ssa_output(g, i)->is_invariant = true;
}

void ssa_mark_live(struct ssa_graph *g)
{
   VECTOR_FOREACH (v, &g->values)
      (*v)->is_live = false;
   VECTOR_FOREACH (output, &g->outputs)
      if (*output)
         (*output)->is_live = true;

   /* Only a loop makes an earlier value need a later one, which the sweep has passed by then. */
   VECTOR(const struct ssa_value *) passed = {0};
   for (unsigned id = g->values.count; id || passed.count;) {
      const struct ssa_value *v = passed.count ? VECTOR_POP(&passed) : g->values.items[--id];
      const struct ssa_loop *loop = ssa_owning_loop(v);
      for (unsigned i = 0; v->is_live && i < v->operand_count + !!loop; i++) {
         struct ssa_value *needed = i < v->operand_count ? v->operands[i] : loop->again;
         if ((!needed->is_live || v->is_invariant > needed->is_invariant) && needed->id >= id)
            VECTOR_PUSH(g->c->scratch, &passed, needed);
         needed->is_live = true;
         needed->is_invariant |= v->is_invariant;
      }
   }
}

/*
 * Flags, by id, the values that differ between lanes that are in the same iteration of their loops.
 */
static bool *find_data_dependent(const struct ssa_graph *g)
{
   bool *depends = ARENA_ARRAY(g->c->scratch, bool, g->values.count);
   bool changed = true;
   for (unsigned sweep = 0; changed; sweep++) {
      changed = false;
      VECTOR_FOREACH (item, &g->values) {
         const struct ssa_value *v = *item;
         bool now = (ssa_ops[v->op].is_leaf && v->rate > SSA_RATE_UNIFORM) ||
                    (v->op == SSA_PHI && sweep >= SSA_MAX_SWEEPS);
         for (unsigned i = 0; v->is_live && i < v->operand_count; i++)
            now |= depends[v->operands[i]->id];
         changed |= now != depends[v->id];
         depends[v->id] = now;
      }
   }
   return depends;
}

/*
 * Looks through the logic of each loop's condition for tests that depend on no data. A uniform
 * that is only compared with data is left alone: making it a constant would end no loop.
 */
void ssa_find_loop_bounds(struct ssa_graph *g, bool *is_bound)
{
   const bool *depends_on_data = find_data_dependent(g);
   struct walk logic = start_walk(g), bounds = start_walk(g);
   VECTOR_FOREACH (loop, &g->loops)
      if ((*loop)->again->is_live)
         meet(&logic, (*loop)->again);
   for (unsigned i = 0; i < logic.met.count; i++) {
      struct ssa_value *v = logic.met.items[i];
      if (v->type == TYPE_BOOL && depends_on_data[v->id])
         meet_operands(&logic, v);
      else if (v->type == TYPE_BOOL)
         meet(&bounds, v);
   }

   for (unsigned i = 0; i < bounds.met.count; i++) {
      const struct ssa_value *v = bounds.met.items[i];
      meet_operands(&bounds, v);
      if (v->op == SSA_UNIFORM)
         is_bound[v->detail.index] = true;
   }
}
