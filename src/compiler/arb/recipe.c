#include "compiler/arb/recipe.h"

#include "util/float_mode.h"

struct writer {
   struct recipe *recipe;
   struct arena *arena;
   unsigned *cells; /* by id, counting from 1 */
};

bool *recipe_ingredients(const struct arb_program *p)
{
   bool *is_needed = ARENA_ARRAY(p->arena, bool, p->g->values.count);
   VECTOR_FOREACH (parameter, &p->parameters)
      for (unsigned i = 0; i < parameter->count && !parameter->is_literal; i++)
         is_needed[parameter->values[i]->id] = true;
   for (unsigned id = p->g->values.count; id--;)
      for (unsigned i = 0; is_needed[id] && i < p->g->values.items[id]->operand_count; i++)
         is_needed[p->g->values.items[id]->operands[i]->id] = true;
   return is_needed;
}

static void write_step(struct writer *w, const struct ssa_value *v)
{
   if (!w->cells[v->id])
      w->cells[v->id] = ++w->recipe->cell_count;
   bool is_pick = v->op == SSA_PICK; /* its operands here are the index and the entries */
   unsigned count = is_pick ? 1 + v->operands[1]->operand_count : v->operand_count;
   unsigned *operands = count ? ARENA_ARRAY(w->arena, unsigned, count) : NULL;
   for (unsigned i = 0; i < count; i++)
      operands[i] =
         w->cells[(is_pick && i ? v->operands[1]->operands[i - 1] : v->operands[i])->id] - 1;
   VECTOR_PUSH(w->arena, &w->recipe->steps,
               {v->op, w->cells[v->id] - 1, v->detail, count, operands});
}

static void widen(struct index_range *range, unsigned first, unsigned end)
{
   bool is_empty = range->first == range->end;
   *range =
      (struct index_range){is_empty ? first : MIN2(range->first, first), MAX2(range->end, end)};
}

/* Most uniforms go straight to a parameter, so those steps become runs. */
static void gather_runs(struct writer *w, struct arena *scratch)
{
   struct recipe *recipe = w->recipe;
   struct recipe_run *by_cell = ARENA_ARRAY(scratch, struct recipe_run, recipe->cell_count);
   unsigned kept = 0;
   VECTOR_FOREACH (step, &recipe->steps) {
      if (step->op == SSA_UNIFORM) {
         by_cell[step->result] = (struct recipe_run){step->result, step->detail.index, 1};
         continue;
      }
      for (unsigned i = 0; i < step->operand_count; i++)
         by_cell[step->operands[i]].feeds_steps = true;
      if (step->op == RECIPE_COPY)
         by_cell[step->detail.index].feeds_steps = true;
      if (step->result < recipe->local_cell_count)
         widen(&recipe->computed, step->result, step->result + 1);
      recipe->steps.items[kept++] = *step;
   }
   recipe->steps.count = kept;

   for (const struct recipe_run *run = by_cell; run < by_cell + recipe->cell_count; run++) {
      struct recipe_run *last = recipe->runs.count ? &VECTOR_LAST(&recipe->runs) : NULL;
      if (run->count && last && last->cell + last->count == run->cell &&
          last->uniform + last->count == run->uniform && last->feeds_steps == run->feeds_steps &&
          run->cell != recipe->local_cell_count)
         last->count++;
      else if (run->count)
         VECTOR_PUSH(w->arena, &recipe->runs, *run);
   }
}

void recipe_write(struct recipe *recipe, const struct arb_program *p)
{
   *recipe = (struct recipe){.local_cell_count = 4 * p->local_count, 4 * p->local_count};
   if (!p->local_count)
      return;
   struct writer w = {recipe, p->t->c->arena, ARENA_ARRAY(p->arena, unsigned, p->g->values.count)};
   VECTOR(struct recipe_step) copies = {0};
   VECTOR_FOREACH (parameter, &p->parameters) {
      for (unsigned i = 0; i < parameter->count && !parameter->is_literal; i++) {
         unsigned *home = &w.cells[parameter->values[i]->id], cell = 4 * parameter->local + i;
         if (*home)
            VECTOR_PUSH(p->arena, &copies, {RECIPE_COPY, cell, {.index = *home - 1}});
         else
            *home = cell + 1;
      }
   }

   const bool *is_needed = recipe_ingredients(p);
   VECTOR_FOREACH (v, &p->g->values)
      if (is_needed[(*v)->id] && (*v)->op != SSA_TABLE)
         write_step(&w, *v);
   VECTOR_FOREACH (copy, &copies)
      VECTOR_PUSH(w.arena, &recipe->steps, *copy);
   gather_runs(&w, p->arena);
}

static union arbsl_scalar compute(const struct recipe_step *step, const union arbsl_scalar *cells)
{
   if (step->op == SSA_PICK) {
      unsigned index = (unsigned)MAX2(cells[step->operands[0]].i, 0);
      return cells[step->operands[MIN2(index + 1, step->operand_count - 1)]];
   }
   union arbsl_scalar operands[SSA_MAX_ARITY];
   for (unsigned i = 0; i < step->operand_count; i++)
      operands[i] = cells[step->operands[i]];
   return ssa_evaluate(step->op, operands);
}

/* Runs are mostly of a vector or a matrix, for which calling memcpy() costs more than copying. */
static void copy_cells(union arbsl_scalar *to, const union arbsl_scalar *from, unsigned count)
{
   for (; count >= 4; count -= 4, to += 4, from += 4)
      memcpy(to, from, 4 * sizeof *to);
   for (unsigned i = 0; i < count % 4; i++)
      to[i] = from[i];
}

static void take_steps(const struct recipe *recipe, union arbsl_scalar *cells)
{
   float_mode callers = float_mode_enter();
   VECTOR_FOREACH (step, &recipe->steps) {
      cells[step->result] = step->op == SSA_CONSTANT  ? step->detail.constant
                            : step->op == RECIPE_COPY ? cells[step->detail.index]
                                                      : compute(step, cells);
   }
   float_mode_leave(callers);
}

void recipe_follow(const struct recipe *recipe, const union arbsl_scalar *uniforms,
                   union arbsl_scalar *cells)
{
   memset(cells, 0, recipe->local_cell_count * sizeof *cells);
   VECTOR_FOREACH (run, &recipe->runs)
      copy_cells(cells + run->cell, uniforms + run->uniform, run->count);
   take_steps(recipe, cells);
}

struct index_range recipe_update(const struct recipe *recipe, const union arbsl_scalar *uniforms,
                                 const struct index_range *changed, unsigned changed_count,
                                 union arbsl_scalar *cells)
{
   struct index_range written = {0};
   bool needs_steps = false;
   for (const struct index_range *range = changed; range < changed + changed_count; range++) {
      VECTOR_FOREACH (run, &recipe->runs) {
         unsigned first = MAX2(range->first, run->uniform);
         unsigned end = MIN2(range->end, run->uniform + run->count);
         if (first >= end)
            continue;
         unsigned cell = run->cell + first - run->uniform;
         copy_cells(cells + cell, uniforms + first, end - first);
         needs_steps |= run->feeds_steps;
         if (cell < recipe->local_cell_count)
            widen(&written, cell, cell + end - first);
      }
   }
   if (needs_steps)
      take_steps(recipe, cells);
   if (needs_steps && recipe->computed.end)
      widen(&written, recipe->computed.first, recipe->computed.end);
   return written;
}
