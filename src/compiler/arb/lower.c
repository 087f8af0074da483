/*
 * Rewrites a graph in the operations that the stage has instructions for. Integers become whole
 * floats. A bool is given several forms at once, and those that nothing uses stay dead.
 */
#include <math.h>

#include "compiler/arb/backend.h"

struct lowered {
   struct ssa_value *number;   /* of a bool: 1 or 0, or NULL if that costs more than `opposite` */
   struct ssa_value *opposite; /* of a bool: 0 or 1, or NULL likewise */
   struct ssa_value *sign;     /* of a bool: negative just if it is true ... */
   bool is_sign_inverted;      /* ... or just if it is false */
   bool needs_number;          /* some use cannot do with the sign */
};

struct lowered_loop {
   struct ssa_loop *loop;
   VECTOR(const struct ssa_value *) open_phis; /* the old ones, until the loop's first result */
};

struct lowering {
   struct arb_program *p;
   struct ssa_graph *g;
   struct lowered *values;      /* by id */
   struct lowered_loop *loops;  /* by index */
   bool *is_vector;             /* by origin */
   struct ssa_value **operands; /* those of the value in hand, lowered */
};

bool arb_is_parameter(const struct arb_program *p, const struct ssa_value *v)
{
   if (v->rate > SSA_RATE_UNIFORM)
      return false;
   if (v->op == SSA_I2F || v->op == SSA_B2F)
      v = v->operands[0];
   return p->strategy.precomputes || v->op == SSA_CONSTANT || v->op == SSA_UNIFORM ||
          (ssa_sees_bits(v->op) && !p->t->options.no_precompute);
}

/* ---- Bools ---- */

static struct lowered truth(struct ssa_graph *g, struct ssa_value *number,
                            struct ssa_value *opposite)
{
   return (struct lowered){number, opposite, SSA(g, NEG, number ? number : opposite), !number};
}

static struct lowered negation(struct lowered a)
{
   return (struct lowered){a.opposite, a.number, a.sign, !a.is_sign_inverted};
}

static struct ssa_value *as_number(struct ssa_graph *g, struct lowered a)
{
   return a.number ? a.number : ssa_sub(g, ssa_float(g, 1), a.opposite);
}

static struct lowered is_less(struct ssa_graph *g, struct ssa_value *a, struct ssa_value *b)
{
   return (struct lowered){SSA(g, SLT, a, b), SSA(g, SGE, a, b), ssa_sub(g, a, b), false};
}

static bool is_bounded(const struct ssa_value *v)
{
   return isfinite(v->range.low) && isfinite(v->range.high);
}

/* Two infinities are equal, though their difference is NaN. */
static struct lowered differ(struct lowering *l, struct ssa_value *a, struct ssa_value *b,
                             bool are_whole)
{
   struct ssa_graph *g = l->g;
   struct lowered result = is_less(g, ssa_float(g, 0), SSA(g, ABS, ssa_sub(g, a, b)));
   if (!are_whole && !is_bounded(a) && !is_bounded(b) && !arb_has(l->p->dialects, ARB_SEQ))
      result.opposite = SSA(g, MUL, SSA(g, SGE, a, b), SSA(g, SGE, b, a));
   return result;
}

static struct lowered conjunction(struct ssa_graph *g, struct lowered a, struct lowered b)
{
   if (a.number && b.number)
      return truth(g, SSA(g, MUL, a.number, b.number), NULL);
   if (a.opposite && b.opposite)
      return truth(g, NULL, SSA(g, MAX, a.opposite, b.opposite));
   return a.number ? is_less(g, b.opposite, a.number) : is_less(g, a.opposite, b.number);
}

static bool is_finite(const struct ssa_value *v)
{
   return (v->op == SSA_CONSTANT && isfinite(v->detail.constant.f)) || v->op == SSA_I2F;
}

/* A vertex program has no CMP, and a product would let Inf or NaN through from the unused side. */
static struct ssa_value *choose(struct lowering *l, struct lowered condition, struct ssa_value *yes,
                                struct ssa_value *no, bool are_bools)
{
   struct ssa_graph *g = l->g;
   if (arb_has(l->p->dialects, ARB_CMP))
      return condition.is_sign_inverted ? SSA(g, CMP, condition.sign, no, yes)
                                        : SSA(g, CMP, condition.sign, yes, no);
   if (!condition.number)
      return choose(l, negation(condition), no, yes, are_bools);
   if (are_bools || (is_finite(yes) && is_finite(no)))
      return ssa_mad(g, yes, condition.number, ssa_mad(g, SSA(g, NEG, no), condition.number, no));
   struct ssa_value *bound =
      ssa_mad(g, condition.number, ssa_float(g, 0x1p127f), ssa_float(g, -0x1p126f));
   return SSA(g, MAX, SSA(g, MIN, yes, bound), SSA(g, MIN, no, SSA(g, NEG, bound)));
}

/* ---- Numbers ---- */

static struct ssa_value *with_sign_of(struct lowering *l, struct ssa_value *whole,
                                      struct ssa_value *x)
{
   struct ssa_graph *g = l->g;
   if (x->range.low >= 0)
      return whole;
   if (arb_has(l->p->dialects, ARB_CMP))
      return SSA(g, CMP, x, SSA(g, NEG, whole), whole);
   struct ssa_value *is_negative = SSA(g, SLT, x, ssa_float(g, 0));
   return SSA(g, MUL, whole, ssa_mad(g, is_negative, ssa_float(g, -2), ssa_float(g, 1)));
}

/* The half keeps a reciprocal that is a little low from losing a whole quotient. */
static struct ssa_value *whole_quotient(struct lowering *l, struct ssa_value *a,
                                        struct ssa_value *b)
{
   struct ssa_graph *g = l->g;
   struct ssa_value *dividend = SSA(g, ADD, SSA(g, ABS, a), ssa_float(g, 0.5f));
   struct ssa_value *divisor = SSA(g, MAX, SSA(g, ABS, b), ssa_float(g, 1));
   struct ssa_value *whole = SSA(g, FLOOR, SSA(g, MUL, dividend, SSA(g, RCP, divisor)));
   return with_sign_of(l, whole, b->range.low > 0 ? a : SSA(g, MUL, a, b));
}

/* cos(x + 2 pi turns) within 1e-6: a triangle wave, bent by a fit of sin(pi t / 2). */
static struct ssa_value *cosine(struct ssa_graph *g, struct ssa_value *x, float turns)
{
   static const float series[] = {-0.0043331f, 0.0794343f, -0.6458928f, 1.5707910f};
   struct ssa_value *phase =
      SSA(g, FRACT, ssa_mad(g, x, ssa_float(g, (float)(0.5 / M_PI)), ssa_float(g, turns)));
   struct ssa_value *t = SSA(g, ABS, ssa_mad(g, phase, ssa_float(g, 4), ssa_float(g, -2)));
   t = ssa_sub(g, t, ssa_float(g, 1));
   return SSA(g, MUL, t, ssa_polynomial(g, SSA(g, MUL, t, t), COUNT_OF(series), series));
}

/* Spells out what only some stages have an instruction for. */
static struct ssa_value *expand(struct lowering *l, struct ssa_value *v)
{
   struct ssa_graph *g = l->g;
   struct ssa_value *const *s = v->operands;
   unsigned dialects = l->p->dialects;
   if (arb_is_parameter(l->p, v))
      return v;
   if (v->op == SSA_SATURATE && !(dialects & DIALECTS_SATURATING)) {
      /* Unfolded, or it would be a saturation again. */
      struct ssa_value *operands[] = {SSA(g, MAX, s[0], ssa_float(g, 0)), ssa_float(g, 1)};
      return ssa_intern(g, SSA_MIN, TYPE_FLOAT, (union ssa_detail){0}, 2, operands);
   }
   if ((v->op == SSA_SIN || v->op == SSA_COS) && !arb_has(dialects, ARB_SIN))
      return cosine(g, s[0], v->op == SSA_SIN ? -0.25f : 0);
   /* Rounding takes a base such as 1 - cosine below 0, and one NaN spoils whole triangles. */
   if (v->op == SSA_POW && l->p->stage == ARBSL_STAGE_VERTEX)
      return SSA(g, POW, SSA(g, MAX, s[0], ssa_float(g, 0)), s[1]);
   if (v->op == SSA_MIX && !arb_has(dialects, ARB_LRP))
      return ssa_mad(g, s[1], s[2], ssa_mad(g, SSA(g, NEG, s[0]), s[2], s[0]));
   return v;
}

/* ---- Arrays, inputs and textures ---- */

static struct ssa_value *lower_pick(struct lowering *l, const struct ssa_value *v)
{
   struct ssa_graph *g = l->g;
   const struct ssa_value *selector = v->operands[0], *table = v->operands[1];
   struct ssa_value *index = l->values[selector->id].number;
   struct ssa_value **entries = ARENA_ARRAY(l->p->arena, struct ssa_value *, table->operand_count);
   bool is_addressable = arb_has(l->p->dialects, ARB_ARL) &&
                         !(l->p->strategy.precomputes && arb_is_parameter(l->p, index));
   for (unsigned i = 0; i < table->operand_count; i++) {
      entries[i] = as_number(g, l->values[table->operands[i]->id]);
      is_addressable &= arb_is_parameter(l->p, entries[i]);
   }

   if (is_addressable) {
      /* ARL rounds down, and no index is negative. */
      if (selector->op == SSA_F2I && !arb_is_parameter(l->p, selector))
         index = SSA(g, ABS, l->values[selector->operands[0]->id].number);
      union ssa_detail none = {0};
      struct ssa_value *lowered_table =
         ssa_intern(g, SSA_TABLE, TYPE_FLOAT, none, table->operand_count, entries);
      return ssa_intern(g, SSA_PICK, TYPE_FLOAT, none, 2,
                        (struct ssa_value *[]){index, lowered_table});
   }
   struct ssa_value *picked = entries[0];
   for (unsigned i = 1; i < table->operand_count; i++)
      picked = choose(l, is_less(g, index, ssa_float(g, (float)i)), picked, entries[i],
                      v->type == TYPE_BOOL);
   return picked;
}

static struct ssa_value *lower_input(struct lowering *l, const struct ssa_value *v)
{
   struct ssa_graph *g = l->g;
   struct route route = l->p->t->stages[l->p->stage].routes.items[v->detail.index];
   return ssa_mad(g, ssa_input(g, TYPE_FLOAT, route.component), ssa_float(g, route.scale),
                  ssa_float(g, route.bias));
}

static struct ssa_value *lower_texture(struct lowering *l, const struct ssa_value *v,
                                       struct ssa_value **s)
{
   struct ssa_graph *g = l->g;
   /* Only the plainest lookup can divide. */
   if (v->detail.lookup.lod > LOD_BIAS || !ssa_is(s[SSA_TEXTURE_LOD], 0)) {
      for (unsigned i = 0; i < 3; i++) {
         g->row = i;
         s[SSA_TEXTURE_S + i] = SSA(g, MUL, s[SSA_TEXTURE_S + i], SSA(g, RCP, s[SSA_TEXTURE_Q]));
      }
      s[SSA_TEXTURE_Q] = ssa_float(g, 1);
   } else if (v->detail.lookup.target != ARBSL_TEXTURE_CUBE) {
      arb_find_projection(l->p, s);
   }
   return ssa_intern(g, SSA_TEXTURE, TYPE_FLOAT, v->detail, v->operand_count, s);
}

/* ---- Loops ---- */

static struct ssa_loop *lower_loop(struct lowering *l, const struct ssa_loop *old)
{
   struct ssa_loop **loop = &l->loops[old->index].loop;
   if (!*loop) {
      *loop = arena_copy(l->p->arena, old, sizeof *old);
      (*loop)->parent = old->parent ? lower_loop(l, old->parent) : NULL;
      (*loop)->again = NULL;
   }
   return *loop;
}

static struct ssa_value *lower_phi(struct lowering *l, const struct ssa_value *v)
{
   struct ssa_value *initial = as_number(l->g, l->values[v->operands[0]->id]);
   struct ssa_value *phi = ssa_append(l->g, SSA_PHI, TYPE_FLOAT, (union ssa_detail){0}, 2,
                                      (struct ssa_value *[]){initial, initial});
   phi->loop = lower_loop(l, v->loop);
   VECTOR_PUSH(l->p->arena, &l->loops[v->loop->index].open_phis, v);
   return phi;
}

/* By a loop's first result, all that is inside it has been lowered. */
static struct ssa_value *lower_result(struct lowering *l, const struct ssa_value *v)
{
   struct ssa_graph *g = l->g;
   const struct ssa_loop *old = v->operands[0]->loop;
   struct ssa_loop *loop = lower_loop(l, old);
   if (!loop->again) {
      loop->again = as_number(g, l->values[old->again->id]);
      VECTOR_FOREACH (phi, &l->loops[old->index].open_phis)
         l->values[(*phi)->id].number->operands[1] =
            as_number(g, l->values[(*phi)->operands[1]->id]);
   }
   struct ssa_value *last = as_number(g, l->values[v->operands[0]->id]);
   if (last->loop != loop)
      return last;
   struct ssa_value *result =
      ssa_intern(g, SSA_RESULT, TYPE_FLOAT, (union ssa_detail){0}, 1, &last);
   result->loop = loop->parent;
   return result;
}

/* ---- Whole graphs ---- */

static struct ssa_value *lower_number(struct lowering *l, struct ssa_value *v)
{
   struct ssa_graph *g = l->g;
   struct ssa_value **s = l->operands;
   bool is_same = true;
   for (unsigned i = 0; i < v->operand_count; i++) {
      struct ssa_value *operand = v->operands[i];
      s[i] = operand->id < v->id ? l->values[operand->id].number
                                 : lower_input(l, operand); /* a hoisted coordinate */
      is_same &= s[i] == operand;
   }

   switch ((enum ssa_op)v->op) {
   case SSA_SAMPLER:
   case SSA_STATE:
      return v;
   case SSA_INPUT:
      return lower_input(l, v);
   case SSA_TEXTURE:
      return lower_texture(l, v, s);
   case SSA_TEXEL:
      return ssa_intern(g, SSA_TEXEL, TYPE_FLOAT, v->detail, 1, s);
   case SSA_SELECT:
      return choose(l, l->values[v->operands[0]->id], s[1], s[2], false);
   case SSA_B2F:
   case SSA_B2I:
      return as_number(g, l->values[v->operands[0]->id]);
   case SSA_I2F:
   case SSA_U2F:
      return s[0];
   case SSA_F2U:
      return SSA(g, FLOOR, SSA(g, ABS, s[0]));
   case SSA_F2I:
      return with_sign_of(l, SSA(g, FLOOR, SSA(g, ABS, s[0])), s[0]);
   case SSA_INEG:
      return SSA(g, NEG, s[0]);
   case SSA_IADD:
      return SSA(g, ADD, s[0], s[1]);
   case SSA_IMUL:
      return SSA(g, MUL, s[0], s[1]);
   case SSA_IDIV:
   case SSA_UDIV:
      return whole_quotient(l, s[0], s[1]);
   case SSA_UREM:
      return ssa_mad(g, whole_quotient(l, s[0], s[1]), SSA(g, NEG, s[1]), s[0]);
   case SSA_ADD: {
      struct ssa_value *idiom = arb_find_sum_idiom(l->p, s, !l->is_vector[v->origin]);
      return idiom ? idiom : is_same ? v : ssa_apply(g, SSA_ADD, s);
   }
   case SSA_DIV:
      return SSA(g, MUL, s[0], SSA(g, RCP, s[1]));
   case SSA_SQRT:
      return SSA(g, RCP, SSA(g, RSQ, s[0]));
   default:
      return expand(l, is_same ? v : ssa_apply(g, v->op, s));
   }
}

static struct lowered lower_bool(struct lowering *l, struct ssa_value *v)
{
   struct ssa_graph *g = l->g;
   if (v->op == SSA_INPUT) /* it was interpolated, so it is not quite 0 or 1 */
      return is_less(g, ssa_float(g, 0.5f), lower_input(l, v));

   struct lowered a = l->values[v->operands[0]->id];
   struct lowered b = l->values[v->operands[v->operand_count > 1]->id];
   switch ((enum ssa_op)v->op) {
   case SSA_LT:
   case SSA_ILT:
   case SSA_ULT:
      return is_less(g, a.number, b.number);
   case SSA_GE:
      return negation(is_less(g, a.number, b.number));
   case SSA_EQ:
   case SSA_IEQ:
      return negation(differ(l, a.number, b.number, v->op == SSA_IEQ));
   case SSA_NOT:
      return negation(a);
   case SSA_AND:
      return conjunction(g, a, b);
   case SSA_OR:
      return negation(conjunction(g, negation(a), negation(b)));
   case SSA_XOR:
      return truth(g, SSA(g, ABS, ssa_sub(g, as_number(g, a), as_number(g, b))), NULL);
   default: {
      struct ssa_value *no = as_number(g, l->values[v->operands[2]->id]);
      return truth(g, choose(l, a, as_number(g, b), no, true), NULL);
   }
   }
}

static struct lowered lower_parameter(struct lowering *l, struct ssa_value *v)
{
   struct ssa_graph *g = l->g;
   if (v->type == TYPE_BOOL)
      return truth(g, SSA(g, B2F, v),
                   l->p->strategy.precomputes ? SSA(g, B2F, SSA(g, NOT, v)) : NULL);
   return (struct lowered){v->type == TYPE_FLOAT ? v : SSA(g, I2F, v)};
}

static struct lowered lower_value(struct lowering *l, struct ssa_value *v)
{
   if (arb_is_parameter(l->p, v))
      return lower_parameter(l, v);
   struct ssa_value *number = v->op == SSA_PICK      ? lower_pick(l, v)
                              : v->op == SSA_PHI     ? lower_phi(l, v)
                              : v->op == SSA_RESULT  ? lower_result(l, v)
                              : v->type != TYPE_BOOL ? lower_number(l, v)
                                                     : NULL;
   /* Where the source makes no such read, the index may be out of range and the result anything. */
   if (number && number->op == SSA_PICK && v->type == TYPE_BOOL)
      return is_less(l->g, ssa_float(l->g, 0), number);
   if (number)
      return v->type == TYPE_BOOL ? truth(l->g, number, NULL) : (struct lowered){number};
   struct lowered lowered = lower_bool(l, v);
   /* Where the number is computed anyway, it serves as the sign too. */
   return l->values[v->id].needs_number ? truth(l->g, lowered.number, lowered.opposite) : lowered;
}

static void find_needed_numbers(struct lowering *l)
{
   for (unsigned id = l->g->values.count; id--;) {
      const struct ssa_value *v = l->g->values.items[id];
      if (!v->is_live || (v->op == SSA_NOT && !l->values[id].needs_number))
         continue;
      for (unsigned i = v->op == SSA_SELECT; i < v->operand_count; i++)
         l->values[v->operands[i]->id].needs_number = true;
   }
}

/* Dead values count, so that how a position is computed does not depend on the other outputs. */
static void find_vectors(struct lowering *l)
{
   unsigned last = 0;
   VECTOR_FOREACH (v, &l->g->values)
      last = MAX2(last, (unsigned)(*v)->origin);
   l->is_vector = ARENA_ARRAY(l->p->arena, bool, last + 1);
   VECTOR_FOREACH (v, &l->g->values)
      l->is_vector[(*v)->origin] |= (*v)->row != 0;
}

void arb_lower(struct arb_program *p)
{
   struct ssa_graph *g = p->g;
   unsigned count = g->values.count;
   struct lowering l = {p, g};
   l.loops = ARENA_ARRAY(p->arena, struct lowered_loop, g->loops.count);
   l.values = ARENA_ARRAY(p->arena, struct lowered, count);
   l.operands = ARENA_ARRAY(p->arena, struct ssa_value *, SSA_TEXTURE_MAX_OPERANDS);
   find_needed_numbers(&l);
   find_vectors(&l);

   for (unsigned id = 0; id < count; id++) {
      struct ssa_value *v = g->values.items[id];
      if (!v->is_live || v->op == SSA_TABLE)
         continue;
      g->position = v->position;
      g->origin = v->origin;
      g->row = v->row;
      l.values[id] = lower_value(&l, v);
   }

   VECTOR_FOREACH (output, &g->outputs) {
      if (!*output)
         continue;
      struct lowered lowered = l.values[(*output)->id];
      if ((*output)->type != TYPE_BOOL)
         *output = lowered.number;
      else
         *output = lowered.is_sign_inverted ? SSA(g, NEG, as_number(g, lowered)) : lowered.sign;
   }
   ssa_finish_pass(g, "lower", 0);
}
