/* Bools as floats: 1 and 0 for arithmetic, and a sign for CMP and KIL. */
#include <math.h>

#include "compiler/arb/lowering.h"

struct truth truth_from_numbers(struct ssa_graph *g, struct ssa_value *number,
                                struct ssa_value *opposite)
{
   return (struct truth){.number = number,
                         .opposite = opposite,
                         .sign = SSA(g, NEG, number ? number : opposite),
                         .is_sign_inverted = !number};
}

static struct truth negation(struct truth a)
{
   return (struct truth){.number = a.opposite,
                         .opposite = a.number,
                         .sign = a.sign,
                         .is_sign_inverted = !a.is_sign_inverted};
}

struct ssa_value *truth_as_number(struct ssa_graph *g, struct truth a)
{
   return a.number ? a.number : ssa_sub(g, ssa_float(g, 1), a.opposite);
}

struct truth truth_of_less(struct ssa_graph *g, struct ssa_value *a, struct ssa_value *b)
{
   return (struct truth){
      .number = SSA(g, SLT, a, b), .opposite = SSA(g, SGE, a, b), .sign = ssa_sub(g, a, b)};
}

/* SLT and SGE are both 0 for a NaN, so the one cannot serve as the opposite of the other. */
static struct truth less_unless_nan(struct ssa_graph *g, struct ssa_value *a, struct ssa_value *b)
{
   return (struct truth){.number = SSA(g, SLT, a, b), .sign = ssa_sub(g, a, b)};
}

static struct truth from_sign(struct ssa_graph *g, struct ssa_value *sign)
{
   return less_unless_nan(g, sign, ssa_float(g, 0));
}

/* Whether a comparison costs more than the difference of its operands. */
static bool prefers_signs(const struct arb_program *p)
{
   return p->unit->is_modelled && arb_has(p->dialects, ARB_CMP);
}

/* ---- Comparisons ---- */

static struct ssa_value *distance(struct ssa_graph *g, value_list s)
{
   return SSA(g, ABS, ssa_sub(g, s[0], s[1]));
}

/* A sign is shorter than an SGE, but makes the comparison true for a NaN. */
static bool may_be_loose(const struct arb_program *p, const struct ssa_value *v)
{
   return p->strategy.is_loose && prefers_signs(p) && !v->is_invariant;
}

static struct truth at_least(const struct arb_program *p, struct ssa_graph *g,
                             const struct ssa_value *v, value_list s)
{
   return may_be_loose(p, v) ? negation(less_unless_nan(g, s[0], s[1]))
                             : truth_from_numbers(g, SSA(g, SGE, s[0], s[1]), NULL);
}

/* Two infinities are equal, though their difference is NaN; and a NaN is equal to nothing. */
static struct truth floats_equal(const struct arb_program *p, struct ssa_graph *g,
                                 const struct ssa_value *v, value_list s)
{
   struct ssa_value *zero = ssa_float(g, 0);
   bool has_instruction = arb_has(p->dialects, ARB_SEQ),
        is_bounded = ssa_is_bounded(s[0]) || ssa_is_bounded(s[1]);
   if (s[0] == s[1] && !has_instruction)
      return truth_from_numbers(g, SSA(g, SGE, s[0], s[0]), NULL);
   if (may_be_loose(p, v))
      return negation(less_unless_nan(g, zero, distance(g, s)));
   if (is_bounded || has_instruction)
      return truth_from_numbers(g, SSA(g, SGE, zero, distance(g, s)), NULL);
   return truth_from_numbers(g, SSA(g, MUL, SSA(g, SGE, s[0], s[1]), SSA(g, SGE, s[1], s[0])),
                             NULL);
}

/* ---- Logic ---- */

static struct truth product(struct ssa_graph *g, struct truth a, struct truth b)
{
   if (a.number && b.number)
      return truth_from_numbers(g, SSA(g, MUL, a.number, b.number), NULL);
   if (a.opposite && b.opposite)
      return truth_from_numbers(g, NULL, SSA(g, MAX, a.opposite, b.opposite));
   return a.number ? truth_of_less(g, b.opposite, a.number)
                   : truth_of_less(g, a.opposite, b.number);
}

/* Beside a NaN, a maximum is its other operand; so that serves only where there is none. */
static struct truth conjunction(const struct arb_program *p, struct ssa_graph *g, struct truth a,
                                struct truth b)
{
   if (!prefers_signs(p) || a.is_sign_inverted != b.is_sign_inverted)
      return product(g, a, b);
   if (a.is_sign_inverted)
      return negation(from_sign(g, SSA(g, MIN, a.sign, b.sign)));
   bool are_numbers = !a.sign->may_be_nan && !b.sign->may_be_nan;
   return are_numbers ? from_sign(g, SSA(g, MAX, a.sign, b.sign)) : product(g, a, b);
}

/* Collects the comparisons of a conjunction of at most four equalities of floats. */
static bool find_equalities(const struct ssa_value *v, const struct ssa_value **found,
                            unsigned *count, unsigned depth)
{
   if (v->op == SSA_AND && depth)
      return find_equalities(v->operands[0], found, count, depth - 1) &&
             find_equalities(v->operands[1], found, count, depth - 1);
   if (v->op != SSA_EQ || v->rate != SSA_RATE_VARYING || (*count && v->origin != found[0]->origin))
      return false;
   found[(*count)++] = v;
   return true;
}

/* Two vectors are equal if no component differs, or if all agree, which a dot product counts. */
static bool compare_vectors(struct ssa_graph *g, const struct ssa_value *v,
                            const struct truth *truths, struct truth *equal)
{
   const struct ssa_value *equalities[4];
   unsigned count = 0;
   if (!find_equalities(v, equalities, &count, 2) || count < 3)
      return false;
   bool counts_differences = truths[equalities[0]->id].opposite;
   struct ssa_value *operands[8];
   for (unsigned i = 0; i < count; i++) {
      struct truth lane = truths[equalities[i]->id];
      operands[count + i] = operands[i] =
         truth_as_number(g, counts_differences ? negation(lane) : lane);
   }
   struct ssa_value *sum = ssa_apply(g, count == 3 ? SSA_DOT3 : SSA_DOT4, operands);
   *equal = counts_differences ? negation(truth_of_less(g, ssa_float(g, 0), sum))
                               : truth_of_less(g, ssa_float(g, (float)count - 0.5f), sum);
   return true;
}

static bool is_finite(const struct ssa_value *v)
{
   return (v->op == SSA_CONSTANT && isfinite(v->detail.constant.f)) || v->op == SSA_I2F;
}

/* A vertex program has no CMP, and a product would let Inf or NaN through from the unused side. */
struct ssa_value *truth_choose(const struct arb_program *p, struct ssa_graph *g,
                               struct truth condition, struct ssa_value *yes, struct ssa_value *no,
                               bool are_bools)
{
   if (arb_has(p->dialects, ARB_CMP))
      return condition.is_sign_inverted ? SSA(g, CMP, condition.sign, no, yes)
                                        : SSA(g, CMP, condition.sign, yes, no);
   if (!condition.number)
      return truth_choose(p, g, negation(condition), no, yes, are_bools);
   if (are_bools || (is_finite(yes) && is_finite(no)))
      return ssa_mad(g, yes, condition.number, ssa_mad(g, SSA(g, NEG, no), condition.number, no));
   struct ssa_value *bound =
      ssa_mad(g, condition.number, ssa_float(g, 0x1p127f), ssa_float(g, -0x1p126f));
   return SSA(g, MAX, SSA(g, MIN, yes, bound), SSA(g, MIN, no, SSA(g, NEG, bound)));
}

/* A driver that rebuilds vectors may test all four components, unless it sees a bool in them. */
struct ssa_value *truth_as_kill(const struct arb_program *p, struct ssa_graph *g, struct truth a)
{
   if (p->unit->rebuilds_vectors)
      return truth_choose(p, g, a, ssa_float(g, -1), ssa_float(g, 0), false);
   return a.is_sign_inverted ? SSA(g, NEG, truth_as_number(g, a)) : a.sign;
}

struct truth lower_bool(const struct arb_program *p, struct ssa_graph *g, const struct ssa_value *v,
                        const struct truth *truths, value_list numbers)
{
   struct truth a = truths[v->operands[0]->id], b = truths[v->operands[v->operand_count > 1]->id];
   switch ((enum ssa_op)v->op) {
   case SSA_LT:
      return less_unless_nan(g, numbers[0], numbers[1]);
   case SSA_GE:
      return at_least(p, g, v, numbers);
   case SSA_EQ:
      return floats_equal(p, g, v, numbers);
   case SSA_ILT:
   case SSA_ULT:
      return truth_of_less(g, numbers[0], numbers[1]);
   case SSA_IEQ:
      return negation(truth_of_less(g, ssa_float(g, 0), distance(g, numbers)));
   case SSA_NOT:
      return negation(a);
   case SSA_AND: {
      struct truth equal;
      return prefers_signs(p) && compare_vectors(g, v, truths, &equal) ? equal
                                                                       : conjunction(p, g, a, b);
   }
   case SSA_OR:
      return negation(conjunction(p, g, negation(a), negation(b)));
   case SSA_XOR:
      return truth_from_numbers(g, SSA(g, ABS, ssa_sub(g, numbers[0], numbers[1])), NULL);
   default:
      return truth_from_numbers(g, truth_choose(p, g, a, numbers[1], numbers[2], true), NULL);
   }
}

bool arb_could_compare_loosely(const struct arb_program *p)
{
   VECTOR_FOREACH (v, &p->t->stages[p->stage].g->values)
      if ((*v)->is_live && (arb_computes(p, *v, SSA_GE) || arb_computes(p, *v, SSA_EQ)))
         return prefers_signs(p);
   return false;
}

bool *find_needed_numbers(const struct arb_program *p, const struct ssa_graph *g)
{
   bool *needs_number = ARENA_ARRAY(p->arena, bool, g->values.count);
   for (unsigned id = prefers_signs(p) ? 0 : g->values.count; id--;) {
      const struct ssa_value *v = g->values.items[id];
      if (!v->is_live || (v->op == SSA_NOT && !needs_number[id]))
         continue;
      for (unsigned i = v->op == SSA_SELECT; i < v->operand_count; i++)
         needs_number[v->operands[i]->id] = true;
   }
   return needs_number;
}
