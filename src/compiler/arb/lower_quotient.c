/*
 * A program divides by way of a reciprocal, and 41 times that of 41 is less than 1. That matters
 * only where a reader jumps at whole numbers, so such a reader gets a quotient that leans its way.
 */
#include <math.h>

#include "compiler/arb/lowering.h"

/* How far a quotient may be off, as a part of itself: with the CPU's reciprocal, or with RCP's. */
#define PRECOMPUTED_ERROR 0x1p-23f
#define COMPUTED_ERROR 0x1p-21f

/* Of lowered values. */
struct quotient {
   struct ssa_value *dividend, *divisor;
};

static void take_magnitude(struct ssa_graph *g, struct quotient *q)
{
   *q = (struct quotient){SSA(g, ABS, q->dividend), SSA(g, ABS, q->divisor)};
}

/* Whether the old value is a quotient that the program computes, perhaps with another sign. */
static bool find_quotient(const struct arb_program *p, struct ssa_rewriter *r,
                          const struct ssa_value *v, struct quotient *q)
{
   if (arb_computes(p, v, SSA_DIV)) {
      *q = (struct quotient){r->copies[v->operands[0]->id], r->copies[v->operands[1]->id]};
      return true;
   }
   if ((v->op != SSA_NEG && v->op != SSA_ABS) || !find_quotient(p, r, v->operands[0], q))
      return false;
   if (v->op == SSA_ABS)
      take_magnitude(r->g, q);
   else
      q->dividend = SSA(r->g, NEG, q->dividend);
   return true;
}

/* Most reciprocals are so near that a multiple of the divisor rounds to the whole quotient. */
static bool has_near_reciprocal(const struct ssa_value *divisor)
{
   float number = divisor->detail.constant.f;
   return divisor->op == SSA_CONSTANT && fabs((double)(1 / number) * number - 1) <= 0x1p-25;
}

static struct ssa_value *leaning_up(const struct arb_program *p, struct ssa_graph *g,
                                    struct quotient q)
{
   struct ssa_value *reciprocal = SSA(g, RCP, q.divisor);
   if (has_near_reciprocal(q.divisor))
      return SSA(g, MUL, q.dividend, reciprocal);
   bool is_precomputed = arb_is_parameter(p, reciprocal);
   float error = is_precomputed ? PRECOMPUTED_ERROR : COMPUTED_ERROR;
   struct ssa_range range = q.dividend->range;
   if (is_precomputed && (range.low >= 0 || range.high <= 0)) {
      struct ssa_value *lean = ssa_float(g, range.low >= 0 ? error : -error);
      return SSA(g, MUL, q.dividend, ssa_mad(g, SSA(g, ABS, reciprocal), lean, reciprocal));
   }
   struct ssa_value *plain = SSA(g, MUL, q.dividend, reciprocal);
   return ssa_mad(g, SSA(g, ABS, plain), ssa_float(g, error), plain);
}

/*
 * Between whole numbers, half a step can be added. That is free whatever the sign, and holds with
 * floats of any length.
 */
static struct ssa_value *for_floor(const struct arb_program *p, struct ssa_graph *g,
                                   struct quotient q)
{
   struct ssa_value *reciprocal = SSA(g, RCP, q.divisor);
   if (!q.dividend->is_whole || !arb_is_parameter(p, reciprocal) ||
       (has_near_reciprocal(q.divisor) && !p->unit->has_short_floats))
      return leaning_up(p, g, q);
   struct ssa_value *half = SSA(g, MUL, SSA(g, ABS, reciprocal), ssa_float(g, 0.5f));
   if (q.divisor->is_whole)
      return ssa_mad(g, q.dividend, reciprocal, half);
   if (!p->unit->has_short_floats)
      return leaning_up(p, g, q);
   struct ssa_value *is_whole = SSA(g, EQ, SSA(g, FLOOR, q.divisor), q.divisor);
   return SSA(g, ADD, leaning_up(p, g, q), SSA(g, SELECT, is_whole, half, ssa_float(g, 0)));
}

struct ssa_value *lower_for_floor(const struct arb_program *p, struct ssa_rewriter *r,
                                  const struct ssa_value *v, bool of_magnitude)
{
   struct quotient q;
   if (!find_quotient(p, r, v, &q))
      return of_magnitude ? SSA(r->g, ABS, r->copies[v->id]) : r->copies[v->id];
   if (of_magnitude)
      take_magnitude(r->g, &q);
   return for_floor(p, r->g, q);
}

struct ssa_value *lower_for_fract(const struct arb_program *p, struct ssa_rewriter *r,
                                  const struct ssa_value *v)
{
   struct quotient q;
   return find_quotient(p, r, v, &q) ? leaning_up(p, r->g, q) : r->copies[v->id];
}

void lower_compared_quotients(const struct arb_program *p, struct ssa_rewriter *r,
                              const struct ssa_value *comparison)
{
   struct ssa_graph *g = r->g;
   for (unsigned i = 0; i < 2; i++) {
      const struct ssa_value *v = comparison->operands[i];
      struct ssa_value *other = r->operands[!i];
      bool is_fraction = arb_computes(p, v, SSA_FRACT);
      struct quotient q;
      if (!other->is_whole || is_fraction != ssa_is(other, 0) ||
          !find_quotient(p, r, is_fraction ? v->operands[0] : v, &q) ||
          has_near_reciprocal(q.divisor))
         continue;
      if (is_fraction) {
         /* The fraction of a quotient that leans is never quite zero, but the remainder is. */
         struct ssa_value *whole = SSA(g, FLOOR, for_floor(p, g, q));
         r->operands[i] = SSA(g, ABS, ssa_mad(g, whole, SSA(g, NEG, q.divisor), q.dividend));
      } else if (comparison->op == SSA_EQ || q.divisor->range.low > 0) {
         r->operands[i] = q.dividend;
         r->operands[!i] = SSA(g, MUL, other, q.divisor);
      }
      return;
   }
}
