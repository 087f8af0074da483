/*
 * Readies a fragment graph for regrouping and hoisting. It spells out what the chip has no
 * instruction for, so that those passes see the parts, and uses what is known of the varyings and
 * of unit vectors.
 */
#include <math.h>

#include "compiler/arb/backend.h"
#include "compiler/ssa/pass.h"
#include "compiler/ssa/tolerance.h"

enum { MAX_UNIT_DEPTH = 3, LARGE_END = 256 };

struct expander {
   const struct translation *t;
   const struct arb_unit *unit;
   const uint8_t *tolerances;
   struct ssa_value **steady; /* by input component, in the new graph; NULL until one is read */
   unsigned steady_count;
};

/* ---- Varyings that are the same at all vertices ---- */

static bool is_steady(const struct expander *e, unsigned component)
{
   const struct ssa_value *v = ssa_output(e->t->stages[ARBSL_STAGE_VERTEX].g, component);
   return !v || (arb_is_uniform(v) && v->type == TYPE_FLOAT);
}

/* A part of a vector is left beside the rest, unless it is the divisor of a lookup. */
static void import_steady_varyings(struct expander *e, struct ssa_rewriter *r)
{
   const struct ssa_graph *vertex = e->t->stages[ARBSL_STAGE_VERTEX].g;
   e->steady_count = vertex ? vertex->outputs.count : 0;
   e->steady = ARENA_ARRAY(r->g->c->scratch, struct ssa_value *, e->steady_count + 1);
   for (unsigned i = 0; i < e->steady_count; i++)
      if (arb_is_interpolated(e->t, i / 4) && is_steady(e, i) && is_steady(e, i ^ 1) &&
          is_steady(e, i ^ 2) && is_steady(e, i ^ 3))
         e->steady[i] = ssa_output(vertex, i);
   VECTOR_FOREACH (v, &r->old->values) {
      const struct ssa_value *q = (*v)->op == SSA_TEXTURE ? (*v)->operands[SSA_TEXTURE_Q] : NULL;
      unsigned i = q && q->op == SSA_INPUT ? q->detail.index : e->steady_count;
      if (i < e->steady_count && arb_is_interpolated(e->t, i / 4) && is_steady(e, i))
         e->steady[i] = ssa_output(vertex, i);
   }
   if (vertex)
      ssa_import(&(struct ssa_import){.from = vertex, .to = r->g}, e->steady, e->steady_count);
}

static struct ssa_value *expand_input(struct ssa_rewriter *r, const struct ssa_value *v)
{
   struct expander *e = r->data;
   if (!e->steady)
      import_steady_varyings(e, r);
   return v->detail.index < e->steady_count && v->type == TYPE_FLOAT ? e->steady[v->detail.index]
                                                                     : NULL;
}

/* ---- Quotients, powers and interpolations ---- */

static struct ssa_value *reciprocal(struct ssa_graph *g, struct ssa_value *x)
{
   if (x->op == SSA_EXP2 && !arb_is_uniform(x))
      return SSA(g, EXP2, SSA(g, NEG, x->operands[0]));
   return SSA(g, RCP, x);
}

static struct ssa_value *expand_power(struct ssa_graph *g, value_list s)
{
   if (ssa_is(s[1], 0.5f))
      return SSA(g, SQRT, s[0]);
   return SSA(g, EXP2, SSA(g, MUL, SSA(g, LOG2, s[0]), s[1]));
}

static bool is_known_large(const struct ssa_value *v)
{
   return v->range.low > LARGE_END || v->range.high < -LARGE_END;
}

/* By the difference it is shorter, but not exact at the far end, which a large near end swamps. */
static struct ssa_value *expand_mix(struct ssa_graph *g, value_list s, bool may_round)
{
   if (!may_round || is_known_large(s[0]) ||
       (arb_is_uniform(s[2]) && (arb_is_uniform(s[0]) || arb_is_uniform(s[1]))))
      return ssa_mad(g, s[0], ssa_sub(g, ssa_float(g, 1), s[2]), SSA(g, MUL, s[1], s[2]));
   return ssa_mad(g, ssa_sub(g, s[1], s[0]), s[2], s[0]);
}

/* x - c * floor(x / c) is c * fract(x / c), and exactly so if c is a power of two. */
static struct ssa_value *find_fraction(struct ssa_graph *g, struct ssa_value *x,
                                       const struct ssa_value *term)
{
   bool is_product = term->op == SSA_MUL && term->operands[1]->op == SSA_CONSTANT;
   if (!is_product && term->op != SSA_NEG)
      return NULL;
   float period = is_product ? -term->operands[1]->detail.constant.f : 1;
   const struct ssa_value *whole = term->operands[0];
   if (whole->op != SSA_FLOOR || frexpf(period, &(int){0}) != 0.5f ||
       whole->operands[0] != SSA(g, MUL, x, ssa_float(g, 1 / period)))
      return NULL;
   return SSA(g, MUL, SSA(g, FRACT, whole->operands[0]), ssa_float(g, period));
}

/* ---- Unit vectors ---- */

static bool are_all(value_list a, enum ssa_op op)
{
   return a[0]->op == op && a[1]->op == op && a[2]->op == op;
}

static bool have_operand(value_list a, unsigned index, value_list operands)
{
   return a[0]->operands[index] == operands[0] && a[1]->operands[index] == operands[1] &&
          a[2]->operands[index] == operands[2];
}

/* The factor that the three products have second, or NULL. */
static const struct ssa_value *common_factor(value_list a)
{
   if (!are_all(a, SSA_MUL))
      return NULL;
   struct ssa_value *factor = a[0]->operands[1];
   return have_operand(a, 1, (struct ssa_value *[]){factor, factor, factor}) ? factor : NULL;
}

static bool is_unit(value_list a, unsigned depth);

static bool operands_are_unit(value_list a, unsigned index, unsigned depth)
{
   struct ssa_value *operands[] = {a[0]->operands[index], a[1]->operands[index],
                                   a[2]->operands[index]};
   return depth && is_unit(operands, depth - 1);
}

/* normal * (dot(normal, incident) * -2) + incident */
static bool is_unit_reflection(value_list a, unsigned depth)
{
   struct ssa_value *products[] = {a[0]->operands[0], a[1]->operands[0], a[2]->operands[0]};
   const struct ssa_value *factor = common_factor(products);
   if (!factor || factor->op != SSA_MUL || !ssa_is(factor->operands[1], -2))
      return false;
   const struct ssa_value *dot = factor->operands[0];
   return dot->op == SSA_DOT3 && have_operand(products, 0, dot->operands) &&
          have_operand(a, 1, dot->operands + 3) && operands_are_unit(products, 0, depth) &&
          operands_are_unit(a, 1, depth);
}

/* Whether the three are a vector of length 1, but for rounding; or else NaN. */
static bool is_unit(value_list a, unsigned depth)
{
   if (are_all(a, SSA_NEG))
      return operands_are_unit(a, 0, depth);
   if (are_all(a, SSA_ADD))
      return is_unit_reflection(a, depth);
   if (are_all(a, SSA_SELECT))
      return a[0]->operands[0] == a[1]->operands[0] && a[0]->operands[0] == a[2]->operands[0] &&
             operands_are_unit(a, 1, depth) && operands_are_unit(a, 2, depth);
   const struct ssa_value *factor = common_factor(a);
   if (!factor || factor->op != SSA_RSQ)
      return false;
   const struct ssa_value *dot = factor->operands[0];
   return dot->op == SSA_DOT3 && have_operand(a, 0, dot->operands) &&
          have_operand(a, 0, dot->operands + 3);
}

static bool is_uniform_vector(value_list a)
{
   return arb_is_uniform(a[0]) && arb_is_uniform(a[1]) && arb_is_uniform(a[2]);
}

/* max(dot(unit, b), 0) is |b| times a saturated product, and that factor often joins another. */
static struct ssa_value *saturate_projection(struct ssa_graph *g, value_list unit, value_list b)
{
   struct ssa_value *squared = SSA(g, DOT3, b[0], b[1], b[2], b[0], b[1], b[2]);
   struct ssa_value *length = SSA(g, MAX, SSA(g, SQRT, squared), ssa_float(g, 0x1p-40f));
   struct ssa_value *dot = SSA(g, DOT3, unit[0], unit[1], unit[2], SSA(g, DIV, b[0], length),
                               SSA(g, DIV, b[1], length), SSA(g, DIV, b[2], length));
   return SSA(g, MUL, SSA(g, SATURATE, dot), length);
}

/* Saturating is free, where a maximum is an instruction. */
static struct ssa_value *find_saturation(struct ssa_graph *g, struct ssa_value *x)
{
   if (x->range.high <= 1)
      return SSA(g, SATURATE, x);
   if (x->op != SSA_DOT3)
      return NULL;
   value_list sides[] = {x->operands, x->operands + 3};
   bool are_unit[] = {is_unit(sides[0], MAX_UNIT_DEPTH), is_unit(sides[1], MAX_UNIT_DEPTH)};
   if (are_unit[0] && are_unit[1])
      return SSA(g, SATURATE, x);
   for (unsigned i = 0; i < 2; i++)
      if (are_unit[i] && is_uniform_vector(sides[!i]))
         return saturate_projection(g, sides[i], sides[!i]);
   return NULL;
}

static bool is_squared_unit_length(const struct ssa_value *v)
{
   return v->op == SSA_DOT3 && !memcmp(v->operands, v->operands + 3, 3 * sizeof(void *)) &&
          is_unit(v->operands, MAX_UNIT_DEPTH);
}

/* ---- Whole graphs ---- */

static struct ssa_value *expand_value(struct ssa_rewriter *r, const struct ssa_value *v)
{
   const struct expander *e = r->data;
   struct ssa_graph *g = r->g;
   value_list s = r->operands;
   if (v->op == SSA_INPUT && !v->is_invariant)
      return expand_input(r, v);
   if (arb_is_uniform(v) || e->tolerances[v->id] == SSA_IS_INVARIANT)
      return NULL;

   bool may_round = e->tolerances[v->id] < SSA_TOLERATES_NONE;
   switch ((enum ssa_op)v->op) {
   case SSA_DIV:
      return may_round ? SSA(g, MUL, s[0], reciprocal(g, s[1])) : NULL;
   case SSA_RCP:
      return reciprocal(g, s[0]);
   case SSA_POW:
      return e->unit->expansions[ARB_POW] ? expand_power(g, s) : NULL;
   case SSA_MIX:
      return e->unit->expansions[ARB_LRP] ? expand_mix(g, s, may_round) : NULL;
   case SSA_ADD: {
      struct ssa_value *fraction = find_fraction(g, s[0], s[1]);
      return fraction ? fraction : find_fraction(g, s[1], s[0]);
   }
   case SSA_MAX:
      return ssa_is(s[1], 0) && may_round ? find_saturation(g, s[0]) : NULL;
   case SSA_MIN:
      return ssa_is(s[1], 1) && s[0]->range.low >= 0 && !s[0]->may_be_nan ? SSA(g, SATURATE, s[0])
                                                                          : NULL;
   case SSA_RSQ:
      return may_round && is_squared_unit_length(s[0]) ? ssa_float(g, 1) : NULL;
   default:
      return NULL;
   }
}

void arb_expand(struct translation *t)
{
   static const struct ssa_pass pass = {.name = "expand", .rewrite = expand_value};
   struct arb_stage *stage = &t->stages[ARBSL_STAGE_FRAGMENT];
   struct expander e = {.t = t, .unit = &stage->unit, .tolerances = ssa_find_tolerances(stage->g)};
   stage->g = ssa_run_pass(stage->g, &pass, &e);
}
