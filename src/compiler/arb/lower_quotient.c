/*
 * A program divides by way of a reciprocal, and 41 times that of 41 is less than 1. That matters
 * only where a reader jumps at whole numbers. Such a quotient is corrected by its remainder; or,
 * where instructions are short, each of those readers gets one that leans its way.
 */
#include <math.h>

#include "compiler/arb/lowering.h"

/* How far a quotient may be off, as a part of itself: with the CPU's reciprocal, or with RCP's. */
#define PRECOMPUTED_ERROR 0x1p-23f
#define COMPUTED_ERROR 0x1p-21f
/* Below this, half a step between two whole dividends is more than that error. */
#define SMALL_DIVIDEND 0x1p21f

/* How a value reaches a reader that jumps. */
enum jump {
   JUMP_AT_FLOOR = 1 << 0, /* as it is, but for its sign */
   JUMP_AFTER_WHOLE_STEPS = 1 << 1,
   JUMP_AFTER_SCALING = 1 << 2,
   HAS_OTHER_READERS = 1 << 3, /* which may meet the floor again, as in q - floor(q) */
};

/* Of lowered values. */
struct quotient {
   struct ssa_value *dividend, *divisor;
};

/* ---- Which quotients matter ---- */

/* What an operand has to bear, if the value has to bear `own`. */
static unsigned jumps_of_operand(const struct ssa_value *v, unsigned index, unsigned own)
{
   const struct ssa_value *other = v->operand_count == 2 ? v->operands[!index] : NULL;
   unsigned later = own & JUMP_AT_FLOOR ? (own & ~JUMP_AT_FLOOR) | JUMP_AFTER_WHOLE_STEPS : own;
   switch ((enum ssa_op)v->op) {
   case SSA_FLOOR:
   case SSA_F2I:
   case SSA_F2U:
      return JUMP_AT_FLOOR;
   case SSA_FRACT:
      return JUMP_AFTER_WHOLE_STEPS;
   case SSA_NEG:
   case SSA_ABS:
      return own;
   case SSA_MIN:
   case SSA_MAX:
   case SSA_SATURATE:
   case SSA_SELECT:
      return later;
   case SSA_ADD:
      return other && other->is_whole ? later : 0;
   case SSA_DIV:
      return index == 0 ? later : 0;
   case SSA_MUL:
      if (!own || !other || other->op != SSA_CONSTANT)
         return 0;
      return fabsf(other->detail.constant.f) < 1 ? later : JUMP_AFTER_SCALING;
   default:
      return 0;
   }
}

uint8_t *find_jumps(const struct ssa_graph *g)
{
   uint8_t *jumps = ARENA_ARRAY(g->c->scratch, uint8_t, g->values.count);
   for (unsigned id = g->values.count; id--;) {
      const struct ssa_value *v = g->values.items[id];
      if (jumps[id] == HAS_OTHER_READERS)
         jumps[id] = 0;
      for (unsigned i = 0; v->is_live && i < v->operand_count; i++) {
         unsigned found = jumps_of_operand(v, i, jumps[id]);
         /* Other readers must not change how an invariant value is computed. */
         if (v->is_invariant == v->operands[i]->is_invariant)
            jumps[v->operands[i]->id] |= found ? found : HAS_OTHER_READERS;
      }
   }
   return jumps;
}

/* Most reciprocals are so near that a multiple of the divisor rounds to the whole quotient. */
static bool has_near_reciprocal(const struct ssa_value *divisor)
{
   float number = divisor->detail.constant.f;
   return divisor->op == SSA_CONSTANT && fabs((double)(1 / number) * number - 1) <= 0x1p-25;
}

static bool needs_correction(const struct arb_program *p, struct quotient q, unsigned jumps)
{
   bool is_small = p->unit->has_short_floats ||
                   MAX2(q.dividend->range.high, -q.dividend->range.low) < SMALL_DIVIDEND;
   if (jumps == JUMP_AT_FLOOR && q.dividend->is_whole && q.divisor->is_whole &&
       arb_is_parameter(p, q.divisor) && is_small)
      return false; /* for_floor() is exact, and free */
   /* A place in the window, divided by its size, is scaled in most shaders and is never whole. */
   if ((jumps & ~HAS_OTHER_READERS) == JUMP_AFTER_SCALING && q.divisor->op != SSA_CONSTANT &&
       !q.dividend->is_whole)
      return false;
   return jumps && (!has_near_reciprocal(q.divisor) || p->unit->has_short_floats);
}

bool arb_could_lean_quotients(const struct arb_program *p)
{
   const struct ssa_graph *g = p->t->stages[p->stage].g;
   const uint8_t *jumps = find_jumps(g);
   VECTOR_FOREACH (v, &g->values)
      if (jumps[(*v)->id] && arb_computes(p, *v, SSA_DIV))
         return true;
   return false;
}

/* ---- Correcting ---- */

struct ssa_value *lower_quotient(const struct arb_program *p, struct ssa_rewriter *r,
                                 const struct ssa_value *v, uint8_t *jumps)
{
   struct ssa_graph *g = r->g;
   struct quotient q = {r->operands[0], r->operands[1]};
   struct ssa_value *reciprocal = SSA(g, RCP, q.divisor), *guess = reciprocal;
   if ((p->strategy.is_loose && !v->is_invariant) || !needs_correction(p, q, jumps[v->id])) {
      jumps[v->id] = 0;
      return SSA(g, MUL, q.dividend, reciprocal);
   }
   /* Shaders divide by a uniform of 0 and clamp the Inf, which must not turn into NaN. */
   if (arb_is_parameter(p, reciprocal))
      guess = SSA(g, SELECT, SSA(g, EQ, q.divisor, ssa_float(g, 0)), ssa_float(g, 0), reciprocal);
   struct ssa_value *nearest = SSA(g, FLOOR, ssa_mad(g, q.dividend, guess, ssa_float(g, 0.5f)));
   struct ssa_value *remainder = ssa_mad(g, nearest, SSA(g, NEG, q.divisor), q.dividend);
   return ssa_mad(g, remainder, reciprocal, nearest);
}

/* ---- Leaning ---- */

static void take_magnitude(struct ssa_graph *g, struct quotient *q)
{
   *q = (struct quotient){SSA(g, ABS, q->dividend), SSA(g, ABS, q->divisor)};
}

/* Whether the old value is a quotient that was not corrected, perhaps with another sign. */
static bool find_quotient(const struct arb_program *p, struct ssa_rewriter *r, const uint8_t *jumps,
                          const struct ssa_value *v, struct quotient *q)
{
   if (arb_computes(p, v, SSA_DIV) && !jumps[v->id]) {
      *q = (struct quotient){r->copies[v->operands[0]->id], r->copies[v->operands[1]->id]};
      return true;
   }
   if ((v->op != SSA_NEG && v->op != SSA_ABS) || !find_quotient(p, r, jumps, v->operands[0], q))
      return false;
   if (v->op == SSA_ABS)
      take_magnitude(r->g, q);
   else
      q->dividend = SSA(r->g, NEG, q->dividend);
   return true;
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
                                  const uint8_t *jumps, const struct ssa_value *v,
                                  bool of_magnitude)
{
   struct quotient q;
   if (!find_quotient(p, r, jumps, v, &q))
      return of_magnitude ? SSA(r->g, ABS, r->copies[v->id]) : r->copies[v->id];
   if (of_magnitude)
      take_magnitude(r->g, &q);
   return for_floor(p, r->g, q);
}

struct ssa_value *lower_for_fract(const struct arb_program *p, struct ssa_rewriter *r,
                                  const uint8_t *jumps, const struct ssa_value *v)
{
   struct quotient q;
   return find_quotient(p, r, jumps, v, &q) ? leaning_up(p, r->g, q) : r->copies[v->id];
}

void lower_compared_quotients(const struct arb_program *p, struct ssa_rewriter *r,
                              const uint8_t *jumps, const struct ssa_value *comparison)
{
   struct ssa_graph *g = r->g;
   for (unsigned i = 0; i < 2; i++) {
      const struct ssa_value *v = comparison->operands[i];
      struct ssa_value *other = r->operands[!i];
      bool is_fraction = arb_computes(p, v, SSA_FRACT);
      struct quotient q;
      bool may_be_whole =
         other->is_whole || (comparison->op != SSA_EQ && other->rate == SSA_RATE_UNIFORM &&
                             (!p->strategy.is_loose || comparison->is_invariant));
      if (!may_be_whole || is_fraction != ssa_is(other, 0) ||
          !find_quotient(p, r, jumps, is_fraction ? v->operands[0] : v, &q) ||
          has_near_reciprocal(q.divisor))
         continue;
      if (is_fraction) {
         /* The fraction of a quotient that leans is never quite zero, but the remainder is. */
         struct ssa_value *whole = SSA(g, FLOOR, for_floor(p, g, q));
         r->operands[i] = SSA(g, ABS, ssa_mad(g, whole, SSA(g, NEG, q.divisor), q.dividend));
      } else if (comparison->op == SSA_EQ || q.divisor->range.low > 0) {
         r->operands[i] = q.dividend;
         r->operands[!i] = SSA(g, MUL, other, q.divisor);
      } else if (arb_is_parameter(p, SSA(g, ABS, q.divisor))) {
         struct ssa_value *sign = SSA(g, CMP, q.divisor, ssa_float(g, -1), ssa_float(g, 1));
         r->operands[i] = SSA(g, MUL, q.dividend, sign);
         r->operands[!i] = SSA(g, MUL, other, SSA(g, ABS, q.divisor));
      }
      return;
   }
}
