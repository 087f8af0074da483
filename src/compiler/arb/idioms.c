/* Finds the interpolations, dot products and projections that a shader has spelled out. */
#include "compiler/arb/backend.h"

/* The operand of a sum or a product that stands beside `known`; NULL if that is not one of them. */
static struct ssa_value *beside(const struct ssa_value *v, const struct ssa_value *known)
{
   return v->operands[0] == known   ? v->operands[1]
          : v->operands[1] == known ? v->operands[0]
                                    : NULL;
}

/* Which operand is x, if the value is `x - subtracted`; else -1. */
static int find_minuend(const struct ssa_value *v, const struct ssa_value *subtracted)
{
   for (int i = 0; v->op == SSA_ADD && i < 2; i++)
      if (v->operands[i]->op == SSA_NEG && v->operands[i]->operands[0] == subtracted)
         return !i;
   return -1;
}

bool arb_share_a_register(const struct arb_program *p, const struct ssa_value *a,
                          const struct ssa_value *b)
{
   if (arb_is_parameter(p, a) || arb_is_parameter(p, b))
      return arb_is_parameter(p, a) && arb_is_parameter(p, b);
   if (a->op != b->op || a->op == SSA_STATE)
      return a == b;
   if (a->op == SSA_INPUT)
      return a->detail.index / 4 == b->detail.index / 4;
   if (a->op == SSA_TEXEL)
      return a->operands[0] == b->operands[0];
   return a == b || (a->origin == b->origin && a->row != b->row);
}

/* ---- Interpolations ---- */

/* first + (b - first) * t, or a * (1 - t) + b * t */
static struct ssa_value *find_mix(const struct arb_program *p, struct ssa_graph *g,
                                  struct ssa_value *first, const struct ssa_value *second)
{
   for (unsigned i = 0; arb_computes(p, second, SSA_MUL) && i < 2; i++) {
      struct ssa_value *t = second->operands[i], *other = second->operands[!i];
      int end = find_minuend(other, first);
      if (end >= 0 && !arb_is_parameter(p, other))
         return SSA(g, MIX, first, other->operands[end], t);
      for (unsigned j = 0; arb_computes(p, first, SSA_MUL) && j < 2; j++) {
         int whole = find_minuend(first->operands[j], t);
         if (whole >= 0 && ssa_is(first->operands[j]->operands[whole], 1))
            return SSA(g, MIX, first->operands[!j], other, t);
      }
   }
   return NULL;
}

/* ---- Dot products ---- */

struct dot {
   struct ssa_value *sides[2][4];
   unsigned size;
};

static bool add_factors(const struct arb_program *p, struct dot *dot, struct ssa_value *a,
                        struct ssa_value *b)
{
   struct ssa_value *factors[] = {a, b};
   for (unsigned side = 0; side < 2 && dot->size; side++) {
      bool is_homogeneous =
         dot->size == 3 && ssa_is(factors[side], 1) && a != b && !p->unit->expansions[ARB_DPH];
      if (!is_homogeneous && !arb_share_a_register(p, dot->sides[side][0], factors[side]))
         return false;
   }
   dot->sides[0][dot->size] = a;
   dot->sides[1][dot->size++] = b;
   return true;
}

static bool add_term(const struct arb_program *p, struct ssa_graph *g, struct dot *dot,
                     struct ssa_value *term)
{
   bool is_product = arb_computes(p, term, SSA_MUL);
   struct ssa_value *a = is_product ? term->operands[0] : term;
   struct ssa_value *b = is_product ? term->operands[1] : ssa_float(g, 1);
   return add_factors(p, dot, a, b) || add_factors(p, dot, b, a);
}

/* Only if each side is in one register already, since moves would cost what it saves. */
static struct ssa_value *find_dot(const struct arb_program *p, struct ssa_graph *g,
                                  const struct ssa_value *sum, struct ssa_value *last)
{
   struct dot dot = {0};
   struct ssa_value *const *s = sum->operands;
   if (arb_computes(p, sum, SSA_DOT3))
      dot = (struct dot){{{s[0], s[1], s[2]}, {s[3], s[4], s[5]}}, 3};
   else if (!arb_computes(p, sum, SSA_ADD) || !add_term(p, g, &dot, s[0]) ||
            !add_term(p, g, &dot, s[1]))
      return NULL;
   if (!add_term(p, g, &dot, last))
      return NULL;
   struct ssa_value *operands[8];
   for (unsigned i = 0; i < 2 * dot.size; i++)
      operands[i] = dot.sides[i / dot.size][i % dot.size];
   return ssa_apply(g, dot.size == 3 ? SSA_DOT3 : SSA_DOT4, operands);
}

/* ---- Common factors ---- */

/*
 * a * b + a * c as a * (b + c), or NULL. Mesa's drivers do that anyway, and would then regroup the
 * new sum by whatever else reads its terms.
 */
static struct ssa_value *take_out_factor(const struct arb_program *p, struct ssa_graph *g,
                                         value_list terms)
{
   const struct ssa_value *products[2];
   for (unsigned i = 0; i < 2; i++) {
      products[i] = terms[i]->op == SSA_NEG ? terms[i]->operands[0] : terms[i];
      if (!arb_computes(p, products[i], SSA_MUL))
         return NULL;
   }
   for (unsigned i = 0; i < 2; i++) {
      struct ssa_value *factor = products[0]->operands[i];
      struct ssa_value *rests[] = {products[0]->operands[!i], beside(products[1], factor)};
      if (!rests[1])
         continue;
      for (unsigned n = 0; n < 2; n++)
         rests[n] = terms[n] == products[n] ? rests[n] : SSA(g, NEG, rests[n]);
      return SSA(g, MUL, factor, ssa_apply(g, SSA_ADD, rests));
   }
   return NULL;
}

struct ssa_value *arb_find_sum_idiom(const struct arb_program *p, struct ssa_graph *g,
                                     const struct ssa_value *sum, value_list terms, bool is_scalar)
{
   /* How Mesa spells out an LRP or a dot product depends on what else reads its parts. */
   if (sum->is_invariant)
      return take_out_factor(p, g, terms);
   struct ssa_value *found = NULL;
   for (unsigned i = 0;
        i < 2 && !found && arb_has(p->dialects, ARB_LRP) && !p->unit->expansions[ARB_LRP]; i++)
      found = find_mix(p, g, terms[i], terms[!i]);
   for (unsigned i = 0; i < 2 && !found && is_scalar; i++)
      found = find_dot(p, g, terms[i], terms[!i]);
   return found;
}

/* ---- Projections ---- */

bool arb_is_positive(const struct arb_program *p, const struct ssa_value *v)
{
   if (v->op == SSA_INPUT && p->stage == ARBSL_STAGE_FRAGMENT)
      return p->t->is_positive[v->detail.index];
   return v->range.low > 0;
}

static bool undo_division(const struct arb_program *p, struct ssa_value **s,
                          const struct ssa_value *reciprocal)
{
   struct ssa_value *dividends[3], *divisor = reciprocal->operands[0];
   if (!arb_is_positive(p, divisor))
      return false;
   for (unsigned i = 0; i < 3; i++) {
      struct ssa_value *coordinate = dividends[i] = s[SSA_TEXTURE_S + i];
      if (ssa_is(coordinate, 0))
         continue;
      dividends[i] = coordinate->op == SSA_MUL ? beside(coordinate, reciprocal) : NULL;
      if (!dividends[i] || !arb_share_a_register(p, dividends[i], divisor))
         return false;
   }
   memcpy(&s[SSA_TEXTURE_S], dividends, sizeof dividends);
   s[SSA_TEXTURE_Q] = divisor;
   return true;
}

void arb_find_projection(const struct arb_program *p, struct ssa_value **s)
{
   const struct ssa_value *first = s[SSA_TEXTURE_S];
   for (unsigned i = 0; i < 2 && first->op == SSA_MUL && ssa_is(s[SSA_TEXTURE_Q], 1); i++)
      if (arb_computes(p, first->operands[i], SSA_RCP) && undo_division(p, s, first->operands[i]))
         return;
}
