/* Writes a recipe from the values of a graph. */
#include "compiler/ssa/recipe.h"

struct writer {
   struct recipe recipe;
   struct arena *arena, *scratch;
   struct written_value {
      unsigned cell; /* counting from 1 */
      bool feeds_steps;
      const unsigned *entries; /* of a table, which all its picks share */
   } * values;                 /* by id */
   VECTOR(const struct ssa_value *) cells;
};

bool *recipe_ingredients(const struct ssa_graph *g, value_list results, unsigned count)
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

static void add_step(struct writer *w, struct recipe_step step)
{
   if (step.result < w->recipe.result_count)
      index_range_widen(&w->recipe.computed, step.result, step.result + 1);
   VECTOR_PUSH(w->arena, &w->recipe.steps, step);
}

static struct recipe_step make_step(struct writer *w, const struct ssa_value *v, unsigned cell)
{
   struct recipe_step step = {.op = v->op, .result = cell};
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
         w->arena, &w->recipe.state,
         {.cell = cell, .uniform = v->detail.state.uniform, .offset = v->detail.state.offset});
   else if (v->op != SSA_UNIFORM)
      add_step(w, make_step(w, v, cell));
}

/* Most uniforms go straight to a result, and lie in the same order there. */
static void write_uniform(struct writer *w, const struct ssa_value *v, unsigned cell)
{
   struct recipe *recipe = &w->recipe;
   bool feeds_steps = w->values[v->id].feeds_steps;
   struct recipe_run *last = recipe->runs.count ? &VECTOR_LAST(&recipe->runs) : NULL;
   if (last && last->cell + last->count == cell && last->uniform + last->count == v->detail.index &&
       last->feeds_steps == feeds_steps && cell != recipe->result_count)
      last->count++;
   else
      VECTOR_PUSH(
         w->arena, &recipe->runs,
         {.cell = cell, .uniform = v->detail.index, .count = 1, .feeds_steps = feeds_steps});
}

struct recipe recipe_make(const struct ssa_graph *g, value_list results, unsigned count)
{
   if (!count)
      return (struct recipe){0};
   struct writer w = {
      .recipe.result_count = count,
      .arena = g->c->arena,
      .scratch = g->c->scratch,
      .values = ARENA_ARRAY(g->c->scratch, struct written_value, g->values.count),
   };
   for (unsigned i = 0; i < count; i++)
      add_cell(&w, results[i]);
   const bool *is_needed = recipe_ingredients(g, results, count);
   VECTOR_FOREACH (v, &g->values)
      if (is_needed[(*v)->id])
         write_value(&w, *v);

   for (unsigned cell = 0; cell < w.cells.count; cell++) {
      const struct ssa_value *v = w.cells.items[cell];
      if (v && v->op == SSA_UNIFORM)
         write_uniform(&w, v, cell);
      else if (v && w.values[v->id].cell != cell + 1)
         add_step(&w, (struct recipe_step){
                         .op = RECIPE_COPY, .result = cell, .source = read_cell(&w, v)});
   }
   w.recipe.cell_count = w.cells.count;
   return w.recipe;
}
