/* How often a loop that was not unrolled can repeat, found by running its counter. */
#include <limits.h>

#include "compiler/ssa/ssa.h"

#define NEVER UINT_MAX

enum {
   MAX_COUNTER_VALUES = 32,
   ITERATIONS_TO_STAND_STILL = 64,
   MAX_WORK = 4000000, /* for a whole graph; the loops past it are left unknown */
};

/* A test of a loop and all that it depends on, operands first but for the next values of phis. */
struct counter {
   const struct ssa_loop *loop;
   const struct ssa_value *values[MAX_COUNTER_VALUES];
   uint8_t operands[MAX_COUNTER_VALUES][SSA_MAX_ARITY];
   unsigned count;
};

/* Returns the value's place, or -1 if it depends on more than constants and the loop's own phis. */
static int gather(struct counter *k, const struct ssa_value *v, unsigned depth)
{
   for (unsigned i = 0; i < k->count; i++)
      if (k->values[i] == v)
         return (int)i;
   bool is_start = v->op == SSA_PHI && v->loop == k->loop && v->operands[0]->op == SSA_CONSTANT;
   if (!depth || (v->op != SSA_CONSTANT && !is_start && !ssa_ops[v->op].can_evaluate))
      return -1;
   uint8_t operands[SSA_MAX_ARITY] = {0};
   for (unsigned i = 0; i < v->operand_count && !is_start; i++) {
      int place = gather(k, v->operands[i], depth - 1);
      if (place < 0)
         return -1;
      operands[i] = (uint8_t)place;
   }
   if (k->count == MAX_COUNTER_VALUES)
      return -1;
   memcpy(k->operands[k->count], operands, sizeof operands);
   k->values[k->count] = v;
   return (int)k->count++;
}

static bool gather_next_values(struct counter *k)
{
   for (unsigned i = 0; i < k->count; i++) {
      if (k->values[i]->op != SSA_PHI)
         continue;
      int place = gather(k, k->values[i]->operands[1], MAX_COUNTER_VALUES);
      if (place < 0)
         return false;
      k->operands[i][1] = (uint8_t)place;
   }
   return true;
}

/* `before` has the numbers of the iteration before, or is NULL in the first. */
static void take_iteration(const struct counter *k, const union arbsl_scalar *before,
                           union arbsl_scalar *now)
{
   for (unsigned i = 0; i < k->count; i++) {
      const struct ssa_value *v = k->values[i];
      union arbsl_scalar operands[SSA_MAX_ARITY] = {0};
      for (unsigned n = 0; n < v->operand_count && v->op != SSA_PHI; n++)
         operands[n] = now[k->operands[i][n]];
      if (v->op == SSA_PHI)
         now[i] = before ? before[k->operands[i][1]] : v->operands[0]->detail.constant;
      else
         now[i] = v->op == SSA_CONSTANT ? v->detail.constant : ssa_evaluate(v->op, operands);
   }
}

/*
 * The iteration in which the test is false, or one past the limit; 0 if that cannot be known, and
 * NEVER if the counter has come to a standstill.
 */
static unsigned find_last_iteration(const struct ssa_loop *loop, const struct ssa_value *test,
                                    unsigned limit, unsigned *work)
{
   struct counter k = {.loop = loop};
   int result = gather(&k, test, MAX_COUNTER_VALUES);
   if (result < 0 || !gather_next_values(&k))
      return 0;
   union arbsl_scalar numbers[2][MAX_COUNTER_VALUES] = {0};
   for (unsigned iteration = 1; (*work += k.count) < MAX_WORK; iteration++) {
      take_iteration(&k, iteration > 1 ? numbers[!(iteration % 2)] : NULL, numbers[iteration % 2]);
      if (!numbers[iteration % 2][result].i || iteration > limit)
         return iteration;
      unsigned same = 0;
      while (same < k.count && numbers[0][same].u == numbers[1][same].u)
         same++;
      if (iteration > 1 && same == k.count)
         return NEVER;
   }
   return 0;
}

/* The loop goes on only while all the terms of its conjunction are true. */
static void count_iterations(struct arena *arena, struct ssa_loop *loop, unsigned limit,
                             unsigned *work)
{
   VECTOR(const struct ssa_value *) terms = {0};
   VECTOR_PUSH(arena, &terms, loop->again);
   loop->most_iterations = 0;
   loop->ends_by_count = true;
   while (terms.count && (*work += MAX_COUNTER_VALUES) < MAX_WORK) {
      const struct ssa_value *term = VECTOR_POP(&terms);
      if (term->loop != loop)
         continue;
      if (term->op == SSA_AND) {
         VECTOR_PUSH(arena, &terms, term->operands[0]);
         VECTOR_PUSH(arena, &terms, term->operands[1]);
         continue;
      }
      unsigned last = find_last_iteration(loop, term, limit, work);
      loop->ends_by_count &= last != 0;
      if (last && (!loop->most_iterations || last < loop->most_iterations))
         loop->most_iterations = last;
   }
   loop->ends_by_count &= loop->most_iterations && !terms.count;
}

void ssa_count_iterations(struct ssa_graph *g, unsigned limit)
{
   unsigned work = 0;
   VECTOR_FOREACH (loop, &g->loops)
      if ((*loop)->again && (*loop)->again->is_live)
         count_iterations(g->c->scratch, *loop, limit, &work);
}

void ssa_find_stalled_loop(struct ssa_graph *g)
{
   unsigned work = 0;
   for (unsigned i = 0; i < g->loops.count && !g->endless_loop; i++) {
      struct ssa_loop *loop = g->loops.items[i];
      count_iterations(g->c->scratch, loop, ITERATIONS_TO_STAND_STILL, &work);
      if (loop->ends_by_count && loop->most_iterations == NEVER)
         g->endless_loop = loop->position;
      loop->most_iterations = loop->ends_by_count = 0;
   }
}
