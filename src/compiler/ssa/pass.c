#include "compiler/ssa/pass.h"

struct loop_copy {
   struct ssa_loop *loop;
   VECTOR(const struct ssa_value *) open_phis; /* the old ones, until the loop's first result */
};

struct run {
   struct ssa_rewriter rewriter;
   struct loop_copy *loops; /* by old index */
};

struct ssa_value *ssa_copy(struct ssa_graph *g, const struct ssa_value *v,
                           struct ssa_value *const *operands)
{
   if (v->op == SSA_PICK)
      return ssa_pick(g, operands[0], operands[1]->operand_count, operands[1]->operands);
   if (ssa_ops[v->op].can_evaluate || ssa_ops[v->op].is_derivative)
      return ssa_apply(g, v->op, operands);
   enum type_kind type = v->op == SSA_TABLE ? operands[0]->type : v->type;
   return ssa_intern(g, v->op, type, v->detail, v->operand_count, operands);
}

/* ---- Loops ---- */

static struct ssa_loop *copy_loop(struct run *run, const struct ssa_loop *old)
{
   struct ssa_graph *g = run->rewriter.g;
   struct ssa_loop **loop = &run->loops[old->index].loop;
   if (!*loop) {
      struct ssa_loop *parent = old->parent ? copy_loop(run, old->parent) : NULL;
      *loop = ARENA_NEW(g->c->scratch, struct ssa_loop);
      **loop = (struct ssa_loop){.parent = parent,
                                 .depth = old->depth,
                                 .index = g->loops.count,
                                 .position = old->position,
                                 .most_iterations = old->most_iterations,
                                 .ends_by_count = old->ends_by_count};
      VECTOR_PUSH(g->c->scratch, &g->loops, *loop);
   }
   return *loop;
}

static struct ssa_value *copy_phi(struct run *run, const struct ssa_value *v)
{
   struct ssa_graph *g = run->rewriter.g;
   struct ssa_value *initial = run->rewriter.operands[0];
   struct ssa_value *phi = ssa_append(g, SSA_PHI, initial->type, (union ssa_detail){0}, 2,
                                      (struct ssa_value *[]){initial, initial});
   phi->loop = copy_loop(run, v->loop);
   VECTOR_PUSH(g->c->scratch, &run->loops[v->loop->index].open_phis, v);
   return phi;
}

/* By a loop's first result, all that is inside it has been copied. */
static struct ssa_value *copy_result(struct run *run, const struct ssa_value *v)
{
   struct ssa_value *const *copies = run->rewriter.copies, *last = run->rewriter.operands[0];
   const struct ssa_loop *old = ssa_owning_loop(v);
   struct ssa_loop *loop = copy_loop(run, old);
   if (!loop->again) {
      loop->again = copies[old->again->id];
      VECTOR_FOREACH (phi, &run->loops[old->index].open_phis)
         copies[(*phi)->id]->operands[1] = copies[(*phi)->operands[1]->id];
   }
   if (last->loop != loop)
      return last;
   struct ssa_value *result =
      ssa_intern(run->rewriter.g, SSA_RESULT, last->type, (union ssa_detail){0}, 1, &last);
   result->loop = loop->parent;
   return result;
}

/* ---- Whole graphs ---- */

struct ssa_value *ssa_keep(struct ssa_rewriter *r, const struct ssa_value *v)
{
   struct run *run = (struct run *)r;
   if (v->op == SSA_PHI)
      return copy_phi(run, v);
   return v->op == SSA_RESULT ? copy_result(run, v) : ssa_copy(r->g, v, r->operands);
}

static struct ssa_value **new_operand_list(const struct ssa_graph *g)
{
   unsigned most = 1;
   VECTOR_FOREACH (v, &g->values)
      most = MAX2(most, (*v)->operand_count);
   return ARENA_ARRAY(g->c->scratch, struct ssa_value *, most);
}

static void take_place(struct ssa_graph *g, const struct ssa_value *v, unsigned first_origin)
{
   g->position = v->position;
   g->origin = first_origin + v->origin;
   g->row = v->row;
}

struct ssa_graph *ssa_run_pass(const struct ssa_graph *old, const struct ssa_pass *pass, void *data)
{
   struct arena *arena = old->c->scratch;
   struct run run = {
      .rewriter = {.old = old,
                   .g = ssa_new_graph_like(old),
                   .copies = ARENA_ARRAY(arena, struct ssa_value *, old->values.count),
                   .operands = new_operand_list(old),
                   .data = data},
      .loops = ARENA_ARRAY(arena, struct loop_copy, old->loops.count),
   };
   struct ssa_rewriter *r = &run.rewriter;
   r->g->endless_loop = old->endless_loop;
   r->g->last_origin = old->last_origin;

   VECTOR_FOREACH (item, &old->values) {
      const struct ssa_value *v = *item;
      if (!v->is_live)
         continue;
      take_place(r->g, v, 0);
      for (unsigned i = 0; i < v->operand_count; i++)
         r->operands[i] = r->copies[v->operands[i]->id];
      struct ssa_value *replacement = pass->rewrite(r, v);
      r->copies[v->id] = replacement ? replacement : ssa_keep(r, v);
      r->copies[v->id]->is_invariant |= v->is_invariant;
   }
   for (unsigned i = 0; i < old->outputs.count; i++) {
      const struct ssa_value *v = old->outputs.items[i];
      if (!v)
         continue;
      take_place(r->g, v, 0);
      struct ssa_value *replacement = pass->output ? pass->output(r, i) : NULL;
      ssa_set_output(r->g, i, replacement ? replacement : r->copies[v->id]);
   }
   r->g->origin = r->g->last_origin;
   ssa_finish_pass(r->g, pass->name, 0);
   return r->g;
}

void ssa_import(const struct ssa_import *import, struct ssa_value **values, size_t count)
{
   struct ssa_value *const *all = import->from->values.items;
   struct ssa_graph *g = import->to;
   unsigned end = 0;
   for (size_t i = 0; i < count; i++)
      end = MAX2(end, values[i] ? values[i]->id + 1 : 0);
   if (!end)
      return;

   /* A value that is needed is its own copy, until it gets the real one. */
   struct ssa_value **copies = ARENA_ARRAY(g->c->scratch, struct ssa_value *, end);
   for (size_t i = 0; i < count; i++)
      if (values[i])
         copies[values[i]->id] = values[i];
   for (unsigned id = end; id--;)
      for (unsigned i = 0; copies[id] && i < all[id]->operand_count; i++)
         copies[all[id]->operands[i]->id] = all[id]->operands[i];

   struct ssa_value **operands = new_operand_list(import->from);
   const struct ssa_graph before = *g;
   unsigned first_origin = g->last_origin + 1;
   for (unsigned id = 0; id < end; id++) {
      const struct ssa_value *v = copies[id];
      if (!v)
         continue;
      take_place(g, v, first_origin);
      for (unsigned i = 0; i < v->operand_count; i++)
         operands[i] = copies[v->operands[i]->id];
      copies[id] = import->copy ? import->copy(g, v, operands) : ssa_copy(g, v, operands);
   }
   g->position = before.position;
   g->origin = before.origin;
   g->row = before.row;
   for (size_t i = 0; i < count; i++)
      values[i] = values[i] ? copies[values[i]->id] : NULL;
}
