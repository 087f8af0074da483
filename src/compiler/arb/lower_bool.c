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

static struct truth from_sign(struct ssa_graph *g, struct ssa_value *sign)
{
   return truth_of_less(g, sign, ssa_float(g, 0));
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

/* Whether a comparison costs more than the difference of its operands. */
static bool prefers_signs(const struct arb_program *p)
{
   return p->unit->is_modelled && arb_has(p->dialects, ARB_CMP);
}

/* ---- Comparisons ---- */

static bool is_bounded(const struct ssa_value *v)
{
   return isfinite(v->range.low) && isfinite(v->range.high);
}

/* Two infinities are equal, though their difference is NaN. */
static struct truth differ(const struct arb_program *p, struct ssa_graph *g, struct ssa_value *a,
                           struct ssa_value *b, bool are_whole)
{
   struct truth result = truth_of_less(g, ssa_float(g, 0), SSA(g, ABS, ssa_sub(g, a, b)));
   if (!are_whole && !is_bounded(a) && !is_bounded(b) && !arb_has(p->dialects, ARB_SEQ))
      result.opposite = prefers_signs(p)
                           ? SSA(g, CMP, result.sign, ssa_float(g, 0), ssa_float(g, 1))
                           : SSA(g, MUL, SSA(g, SGE, a, b), SSA(g, SGE, b, a));
   return result;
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

/* Two vectors are equal if no component differs, which one dot product counts. */
static struct ssa_value *count_differences(struct ssa_graph *g, const struct ssa_value *v,
                                           const struct truth *truths)
{
   const struct ssa_value *equalities[4];
   unsigned count = 0;
   if (!find_equalities(v, equalities, &count, 2) || count < 3)
      return NULL;
   struct ssa_value *operands[8];
   for (unsigned i = 0; i < count; i++) {
      operands[i] = truths[equalities[i]->id].opposite;
      operands[count + i] = operands[i];
   }
   return ssa_apply(g, count == 3 ? SSA_DOT3 : SSA_DOT4, operands);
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

/* A driver that rebuilds vectors tests all four components of an operand that is negated. */
struct ssa_value *truth_as_kill(const struct arb_program *p, struct ssa_graph *g, struct truth a)
{
   if (p->unit->rebuilds_vectors && (a.is_sign_inverted || a.sign->op == SSA_NEG))
      return truth_choose(p, g, a, ssa_float(g, -1), ssa_float(g, 0), false);
   return a.is_sign_inverted ? SSA(g, NEG, truth_as_number(g, a)) : a.sign;
}

struct truth lower_bool(const struct arb_program *p, struct ssa_graph *g, const struct ssa_value *v,
                        const struct truth *truths, value_list numbers)
{
   struct truth a = truths[v->operands[0]->id], b = truths[v->operands[v->operand_count > 1]->id];
   switch ((enum ssa_op)v->op) {
   case SSA_LT:
   case SSA_ILT:
   case SSA_ULT:
      return truth_of_less(g, numbers[0], numbers[1]);
   case SSA_GE:
      return negation(truth_of_less(g, numbers[0], numbers[1]));
   case SSA_EQ:
   case SSA_IEQ:
      return negation(differ(p, g, numbers[0], numbers[1], v->op == SSA_IEQ));
   case SSA_NOT:
      return negation(a);
   case SSA_AND: {
      struct ssa_value *differences = prefers_signs(p) ? count_differences(g, v, truths) : NULL;
      return differences ? negation(truth_of_less(g, ssa_float(g, 0), differences))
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
