/* Writes a preshader from the values of a graph. */
#include "compiler/ssa/preshader.h"

struct writer {
   struct preshader preshader;
   struct arena *arena, *scratch;
   struct written_value {
      unsigned cell; /* counting from 1 */
      bool feeds_steps;
      const unsigned *entries; /* of a table, which all its picks share */
   } * values;                 /* by id */
   VECTOR(const struct ssa_value *) cells;
};

bool *preshader_inputs(const struct ssa_graph *g, value_list results, unsigned count)
{
   bool *is_needed = ARENA_ARRAY(g->c->scratch, bool, g->values.count);
   for (unsigned i = 0; i < count; i++)
      if (results[i])
         is_needed[results[i]->id] = true;
   for (unsigned id = g->values.count; id--;)
      for (unsigned i = 0; is_needed[id] && i < g->values.items[id]->operand_count; i++)
         is_needed[g->values.items[id]->operands[i]->id] = true;
   return is_needed;
}

static void add_cell(struct writer *w, const struct ssa_value *v)
{
   VECTOR_PUSH(w->scratch, &w->cells, v);
   if (v && !w->values[v->id].cell)
      w->values[v->id].cell = w->cells.count;
}

static unsigned read_cell(struct writer *w, const struct ssa_value *v)
{
   w->values[v->id].feeds_steps = true;
   return w->values[v->id].cell - 1;
}

static const unsigned *read_operands(struct writer *w, const struct ssa_value *v)
{
   unsigned *cells = ARENA_ARRAY(w->arena, unsigned, v->operand_count);
   for (unsigned i = 0; i < v->operand_count; i++)
      cells[i] = read_cell(w, v->operands[i]);
   return cells;
}

static void add_step(struct writer *w, struct preshader_step step)
{
   if (step.result < w->preshader.result_count)
      index_range_widen(&w->preshader.computed, step.result, step.result + 1);
   VECTOR_PUSH(w->arena, &w->preshader.steps, step);
}

static struct preshader_step make_step(struct writer *w, const struct ssa_value *v, unsigned cell)
{
   struct preshader_step step = {.op = v->op, .result = cell};
   if (v->op == SSA_CONSTANT) {
      step.constant = v->detail.constant;
   } else if (v->op == SSA_PICK) {
      step.source = read_cell(w, v->operands[0]);
      step.operand_count = v->operands[1]->operand_count;
      step.operands = w->values[v->operands[1]->id].entries;
   } else {
      step.operand_count = v->operand_count;
      step.operands = read_operands(w, v);
   }
   return step;
}

static void write_value(struct writer *w, const struct ssa_value *v)
{
   if (v->op == SSA_TABLE) {
      w->values[v->id].entries = read_operands(w, v);
      return;
   }
   if (!w->values[v->id].cell)
      add_cell(w, v);
   unsigned cell = w->values[v->id].cell - 1;
   if (v->op == SSA_STATE)
      VECTOR_PUSH(
         w->arena, &w->preshader.state,
         {.cell = cell, .uniform = v->detail.state.uniform, .offset = v->detail.state.offset});
   else if (v->op != SSA_UNIFORM)
      add_step(w, make_step(w, v, cell));
}

/* Most uniforms go straight to a result, and lie in the same order there. */
static void write_uniform(struct writer *w, const struct ssa_value *v, unsigned cell)
{
   struct preshader *preshader = &w->preshader;
   bool feeds_steps = w->values[v->id].feeds_steps;
   struct preshader_span *last = preshader->runs.count ? &VECTOR_LAST(&preshader->runs) : NULL;
   if (last && last->cell + last->count == cell && last->uniform + last->count == v->detail.index &&
       last->feeds_steps == feeds_steps && cell != preshader->result_count)
      last->count++;
   else
      VECTOR_PUSH(
         w->arena, &preshader->runs,
         {.cell = cell, .uniform = v->detail.index, .count = 1, .feeds_steps = feeds_steps});
}

struct preshader preshader_make(const struct ssa_graph *g, value_list results, unsigned count)
{
   if (!count)
      return (struct preshader){0};
   struct writer w = {
      .preshader.result_count = count,
      .arena = g->c->arena,
      .scratch = g->c->scratch,
      .values = ARENA_ARRAY(g->c->scratch, struct written_value, g->values.count),
   };
   for (unsigned i = 0; i < count; i++)
      add_cell(&w, results[i]);
   const bool *is_needed = preshader_inputs(g, results, count);
   VECTOR_FOREACH (v, &g->values)
      if (is_needed[(*v)->id])
         write_value(&w, *v);

   for (unsigned cell = 0; cell < w.cells.count; cell++) {
      const struct ssa_value *v = w.cells.items[cell];
      if (v && v->op == SSA_UNIFORM)
         write_uniform(&w, v, cell);
      else if (v && w.values[v->id].cell != cell + 1)
         add_step(&w, (struct preshader_step){
                         .op = PRESHADER_COPY, .result = cell, .source = read_cell(&w, v)});
   }
   w.preshader.cell_count = w.cells.count;
   return w.preshader;
}
