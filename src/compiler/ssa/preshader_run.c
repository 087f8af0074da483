/* Runs a preshader, for each draw. */
#include "compiler/ssa/preshader.h"
#include "util/float_mode.h"

static union arbsl_scalar compute(const struct preshader_step *step,
                                  const union arbsl_scalar *cells)
{
   if (step->op == SSA_CONSTANT)
      return step->constant;
   if (step->op == PRESHADER_COPY)
      return cells[step->source];
   if (step->op == SSA_PICK)
      return cells[step->operands[ssa_picked_entry(cells[step->source].i, step->operand_count)]];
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

static void take_steps(const struct preshader *preshader, union arbsl_scalar *cells)
{
   float_mode callers = float_mode_enter();
   VECTOR_FOREACH (step, &preshader->steps)
      cells[step->result] = compute(step, cells);
   float_mode_leave(callers);
}

void preshader_run(const struct preshader *preshader, const union arbsl_scalar *uniforms,
                   const float *state, union arbsl_scalar *cells)
{
   memset(cells, 0, preshader->result_count * sizeof *cells);
   VECTOR_FOREACH (run, &preshader->runs)
      copy_cells(cells + run->cell, uniforms + run->uniform, run->count);
   for (unsigned i = 0; i < preshader->state.count; i++)
      cells[preshader->state.items[i].cell].f = state[i];
   take_steps(preshader, cells);
}

struct index_range preshader_update(const struct preshader *preshader,
                                    const union arbsl_scalar *uniforms,
                                    const struct index_range *changed, unsigned changed_count,
                                    union arbsl_scalar *cells)
{
   struct index_range written = {0};
   bool needs_steps = false;
   for (const struct index_range *range = changed; range < changed + changed_count; range++) {
      VECTOR_FOREACH (run, &preshader->runs) {
         unsigned first = MAX2(range->first, run->uniform);
         unsigned end = MIN2(range->end, run->uniform + run->count);
         if (first >= end)
            continue;
         unsigned cell = run->cell + first - run->uniform;
         copy_cells(cells + cell, uniforms + first, end - first);
         needs_steps |= run->feeds_steps;
         if (cell < preshader->result_count)
            index_range_widen(&written, cell, cell + end - first);
      }
   }
   if (needs_steps)
      take_steps(preshader, cells);
   if (needs_steps && preshader->computed.end)
      index_range_widen(&written, preshader->computed.first, preshader->computed.end);
   return written;
}
