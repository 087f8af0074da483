/*
 * Builds random expressions through the simplifier, beside the values that they must have. Each
 * result must evaluate to its value, and lie within the range that was worked out for it.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "../support/harness.h"
#include "compiler/ssa/ssa.h"

enum { ROUNDS = 4000, STEPS = 60, LEAVES = 6 };

struct known {
   struct ssa_value *value;
   union arbsl_scalar number;
};

struct round {
   struct ssa_graph *g;
   unsigned seed;
   union arbsl_scalar uniforms[LEAVES];
   VECTOR(struct known) known;
};

static unsigned choose(struct round *r, unsigned count)
{
   return (unsigned)rand_r(&r->seed) % count;
}

static union arbsl_scalar choose_number(struct round *r, enum type_kind type)
{
   static const float numbers[] = {0, 1, -1, 2, -0.5f, 0.5f, 3, -4, 0.25f};
   float number = numbers[choose(r, COUNT_OF(numbers))];
   return type == TYPE_FLOAT
             ? (union arbsl_scalar){.f = number}
             : (union arbsl_scalar){.i = type == TYPE_BOOL ? number > 0 : (int)number};
}

/* Mostly a recent one, so that expressions get deep. */
static struct known choose_operand(struct round *r, enum type_kind type)
{
   for (unsigned i = r->known.count; i-- && choose(r, 8);)
      if (r->known.items[i].value->type == type && choose(r, 2))
         return r->known.items[i];
   union arbsl_scalar number = choose_number(r, type);
   return (struct known){ssa_constant(r->g, type, number), number};
}

static union arbsl_scalar evaluate(const struct round *r, const struct ssa_value *wanted)
{
   union arbsl_scalar *numbers = ARENA_ARRAY(r->g->c->scratch, union arbsl_scalar, wanted->id + 1);
   for (unsigned id = 0; id <= wanted->id; id++) {
      const struct ssa_value *v = r->g->values.items[id];
      union arbsl_scalar operands[SSA_MAX_ARITY];
      for (unsigned i = 0; i < v->operand_count; i++)
         operands[i] = numbers[v->operands[i]->id];
      numbers[id] = v->op == SSA_CONSTANT  ? v->detail.constant
                    : v->op == SSA_UNIFORM ? r->uniforms[v->detail.index]
                                           : ssa_evaluate(v->op, operands);
   }
   return numbers[wanted->id];
}

static double as_double(enum type_kind type, union arbsl_scalar number)
{
   return type == TYPE_FLOAT ? (double)number.f : (double)number.i;
}

static void take_step(struct round *r)
{
   static const enum type_kind types[] = {TYPE_FLOAT, TYPE_INT, TYPE_BOOL};
   enum ssa_op op;
   do
      op = choose(r, SSA_OP_COUNT);
   while (!ssa_ops[op].can_evaluate);
   enum type_kind type = op == SSA_SELECT ? types[choose(r, 3)] : ssa_ops[op].operand_type;
   struct ssa_value *values[SSA_MAX_ARITY];
   union arbsl_scalar numbers[SSA_MAX_ARITY] = {0};
   for (unsigned i = 0; i < (op == SSA_SELECT ? 3 : ssa_ops[op].arity); i++) {
      struct known operand = choose_operand(r, op == SSA_SELECT && i == 0 ? TYPE_BOOL : type);
      values[i] = operand.value;
      numbers[i] = operand.number;
   }
   struct known result = {.value = ssa_apply(r->g, op, values)};
   const struct ssa_value *v = result.value;
   double expected = as_double(v->type, ssa_evaluate(op, numbers));
   result.number = evaluate(r, v);
   double actual = as_double(v->type, result.number);
   /* GLSL leaves these undefined. */
   if (!(fabs(expected) < 1e6) || (op == SSA_POW && numbers[0].f <= 0))
      return;
   if (fabs(actual - expected) <= 1e-5 * fabs(expected) + 1e-30 && actual >= v->range.low &&
       actual <= v->range.high) {
      VECTOR_PUSH(r->g->c->scratch, &r->known, result);
      return;
   }
   fail(__LINE__, "%s became %s: %g in [%g, %g], but should be %g", ssa_ops[op].name,
        ssa_ops[v->op].name, actual, (double)v->range.low, (double)v->range.high, expected);
}

static void run_round(struct compiler *c, void *data)
{
   static const enum type_kind types[LEAVES] = {TYPE_FLOAT, TYPE_FLOAT, TYPE_INT,
                                                TYPE_INT,   TYPE_BOOL,  TYPE_BOOL};
   struct round *r = data;
   r->g = ssa_new_graph(c, ARBSL_STAGE_FRAGMENT);
   for (unsigned i = 0; i < LEAVES; i++) {
      r->uniforms[i] = choose_number(r, types[i]);
      struct ssa_value *leaf =
         ssa_intern(r->g, SSA_UNIFORM, types[i], (union ssa_detail){.index = i}, 0, NULL);
      VECTOR_PUSH(c->scratch, &r->known, {leaf, r->uniforms[i]});
   }
   for (unsigned i = 0; i < STEPS; i++)
      take_step(r);
}

static void rewrites_keep_the_value(void)
{
   for (unsigned seed = 0; seed < ROUNDS; seed++) {
      struct arena arena = {0};
      struct arbsl_log log;
      struct round round = {.seed = seed};
      CHECK(compiler_run(&arena, &log, NULL, run_round, &round) && !arbsl_log_failed(&log));
      arena_free(&arena);
   }
}

const struct test tests[] = {
   TEST(rewrites_keep_the_value),
   {0},
};
