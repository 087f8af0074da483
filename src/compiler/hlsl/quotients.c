/*
 * A GPU divides by multiplying with a reciprocal, which may leave 41 / 41 just short of 1. That
 * matters where the quotient is then rounded, so this finds those divisions.
 */
#include <math.h>

#include "compiler/hlsl/writer.h"

struct sources {
   VECTOR(const struct tree_expression *) values; /* that the variable is given */
   bool is_rounded;
};

struct search {
   struct writer *w;
   struct sources *variables;                      /* by index */
   VECTOR(const struct tree_expression *) pending; /* values that are rounded */
};

static const struct {
   bool rounds; /* or tests for equality */
   bool orders;
   bool keeps_whole; /* whole operands may give a whole result, and nearly whole ones do not */
} operations[OP_COUNT] = {
   [OP_FLOOR] = {.rounds = true},         [OP_CEIL] = {.rounds = true},
   [OP_TRUNC] = {.rounds = true},         [OP_FRACT] = {.rounds = true},
   [OP_MOD] = {.rounds = true},           [OP_NEGATE] = {.keeps_whole = true},
   [OP_ADD] = {.keeps_whole = true},      [OP_SUBTRACT] = {.keeps_whole = true},
   [OP_MULTIPLY] = {.keeps_whole = true}, [OP_DIVIDE] = {.keeps_whole = true},
   [OP_ABS] = {.keeps_whole = true},      [OP_MIN] = {.keeps_whole = true},
   [OP_MAX] = {.keeps_whole = true},      [OP_CLAMP] = {.keeps_whole = true},
   [OP_MIX] = {.keeps_whole = true},      [OP_CHOOSE] = {.keeps_whole = true},
   [OP_EQUAL] = {.rounds = true},         [OP_NOT_EQUAL] = {.rounds = true},
   [OP_ALL_EQUAL] = {.rounds = true},     [OP_ANY_NOT_EQUAL] = {.rounds = true},
   [OP_LESS] = {.orders = true},          [OP_LESS_EQUAL] = {.orders = true},
   [OP_GREATER] = {.orders = true},       [OP_GREATER_EQUAL] = {.orders = true},
   [OP_STEP] = {.orders = true},
};

/* No error takes a quotient past zero. */
static bool compares_with_whole_number(const struct tree_expression *e)
{
   double number;
   for (unsigned i = 0; operations[e->operation].orders && i < 2; i++)
      if (hlsl_constant_number(e->operands[i], &number) && number && number == floor(number))
         return true;
   return false;
}

static void find_rounding(struct search *search, const struct tree_expression *e)
{
   bool rounds = e->kind == TREE_OPERATION
                    ? operations[e->operation].rounds || compares_with_whole_number(e)
                    : e->kind == TREE_CONSTRUCT && type_is_integer(e->type);
   for (unsigned i = 0; i < e->operand_count; i++) {
      if (rounds)
         VECTOR_PUSH(search->w->arena, &search->pending, e->operands[i]);
      find_rounding(search, e->operands[i]);
   }
}

static void gather(struct search *search, const struct tree_statement *s)
{
   for (; s; s = s->next) {
      if (s->value)
         find_rounding(search, s->value);
      if (s->kind == TREE_ASSIGN) {
         find_rounding(search, s->target);
         VECTOR_PUSH(search->w->arena,
                     &search->variables[tree_whole(s->target)->variable->index].values, s->value);
      }
      gather(search, s->body);
      gather(search, s->otherwise);
   }
}

static void trace(struct search *search, const struct tree_expression *e)
{
   struct writer *w = search->w;
   if (e->kind == TREE_VARIABLE) {
      struct sources *sources = &search->variables[e->variable->index];
      for (unsigned i = 0; !sources->is_rounded && i < sources->values.count; i++)
         VECTOR_PUSH(w->arena, &search->pending, sources->values.items[i]);
      sources->is_rounded = true;
   }
   if (e->kind == TREE_TEXTURE ||
       (e->kind == TREE_OPERATION && !operations[e->operation].keeps_whole))
      return;
   if (e->kind == TREE_OPERATION && e->operation == OP_DIVIDE)
      map_put(w->arena, &w->rounded_quotients, e, (void *)e);
   for (unsigned i = 0; i < e->operand_count; i++)
      trace(search, e->operands[i]);
}

void hlsl_find_rounded_quotients(struct writer *w)
{
   struct search search = {
      .w = w, .variables = ARENA_ARRAY(w->arena, struct sources, w->shader->variables.count)};
   gather(&search, w->shader->body);
   while (search.pending.count)
      trace(&search, VECTOR_POP(&search.pending));
}

bool hlsl_needs_exact_quotient(const struct writer *w, const struct tree_expression *e)
{
   if (e->type->kind != TYPE_FLOAT || type_is_matrix(e->type))
      return false;
   /* An invariant result must not depend on what else is done with a quotient. */
   bool is_rounded =
      e->operation == OP_DIVIDE && (w->has_invariant_output || map_get(&w->rounded_quotients, e));
   if (e->operation != OP_MOD && !is_rounded)
      return false;
   double number;
   if (hlsl_constant_number(e, &number) && number != floor(number))
      return false;
   /* A power of two has an exact reciprocal. */
   return !hlsl_constant_number(e->operands[1], &number) || fabs(frexp(number, &(int){0})) != 0.5;
}
