/* Rewrites a graph in the operations that the stage has. Integers and bools become floats. */
#include <math.h>

#include "compiler/arb/lowering.h"

enum { LARGEST_WINDOW = 1 << 16 };

/* A value's copy is a float: for a bool, 1 or 0. */
struct lowering {
   struct arb_program *p;
   struct ssa_graph *g;
   struct truth *truths;        /* by old id, as are the next two */
   const bool *needs_number;    /* some use of the bool cannot do with its sign */
   struct ssa_value **verbatim; /* of what depends on uniforms alone: its copy for the CPU */
   uint8_t *jumps;              /* by old id */
   const bool *is_vector;       /* by origin */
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
   struct ssa_value *reciprocal = SSA(g, RCP, divisor);
   /* Dividing by 0 gives 0, as on the CPU, where that is free. */
   if (arb_is_parameter(l->p, reciprocal))
      reciprocal = SSA(g, MUL, reciprocal, SSA(g, MIN, SSA(g, ABS, b), ssa_float(g, 1)));
   struct ssa_value *whole = SSA(g, FLOOR, SSA(g, MUL, dividend, reciprocal));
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
static struct ssa_value *expand(struct lowering *l, struct ssa_value *v, bool is_invariant)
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
   for (unsigned one = 3; v->op == SSA_DOT4 && l->p->unit->expansions[ARB_DPH] && one < 8; one += 4)
      if (ssa_is(s[one], 1) && !arb_is_parameter(l->p, s[one - 1]))
         return SSA(g, ADD, SSA(g, DOT3, s[0], s[1], s[2], s[4], s[5], s[6]), s[one ^ 4]);
   /* How Mesa spells an LRP out depends on the others in the program. */
   if (v->op == SSA_MIX && (!arb_has(dialects, ARB_LRP) || is_invariant))
      return ssa_mad(g, s[1], s[2], ssa_mad(g, SSA(g, NEG, s[0]), s[2], s[0]));
   return v;
}

/* ---- Arrays, inputs and textures ---- */

static struct ssa_value *lower_pick(struct ssa_rewriter *r, const struct ssa_value *v)
{
   const struct lowering *l = r->data;
   struct ssa_graph *g = l->g;
   const struct ssa_value *selector = v->operands[0];
   struct ssa_value *index = r->operands[0], *table = r->operands[1];
   bool is_addressable = arb_has(l->p->dialects, ARB_ARL) &&
                         !(l->p->strategy.precomputes && arb_is_parameter(l->p, index));
   for (unsigned i = 0; i < table->operand_count; i++)
      is_addressable &= arb_is_parameter(l->p, table->operands[i]);

   if (is_addressable) {
      /* ARL rounds down, and no index is negative. */
      if (selector->op == SSA_F2I && !arb_is_parameter(l->p, selector))
         index = lower_for_floor(l->p, r, l->jumps, selector->operands[0], true);
      return ssa_intern(g, SSA_PICK, TYPE_FLOAT, (union ssa_detail){0}, 2,
                        (struct ssa_value *[]){index, table});
   }
   struct ssa_value *picked = table->operands[0];
   for (unsigned i = 1; i < table->operand_count; i++)
      picked = truth_choose(l->p, g, truth_of_less(g, index, ssa_float(g, (float)i)), picked,
                            table->operands[i], v->type == TYPE_BOOL);
   return picked;
}

static struct ssa_value *lower_input(struct lowering *l, const struct ssa_value *v)
{
   struct ssa_graph *g = l->g;
   struct route route = l->p->t->stages[l->p->stage].routes.items[v->detail.index];
   struct ssa_value *input = ssa_input(g, TYPE_FLOAT, route.component);
   if (l->p->stage == ARBSL_STAGE_FRAGMENT && route.component < 4 * VARYING_POSITION + 2)
      input->range = (struct ssa_range){0, LARGEST_WINDOW};
   return ssa_mad(g, input, ssa_float(g, route.scale), ssa_float(g, route.bias));
}

/* Only the plainest lookup can divide, and TXP is undefined unless the divisor is positive. */
static bool can_project(const struct lowering *l, const struct ssa_value *v, value_list s)
{
   return lod_needs_neighbours(v->detail.lookup.lod) && ssa_is(s[SSA_TEXTURE_LOD], 0) &&
          (l->p->t->program->projects_as_txp || arb_is_positive(l->p, s[SSA_TEXTURE_Q]));
}

static struct ssa_value *lower_texture(struct lowering *l, const struct ssa_value *v,
                                       struct ssa_value **s)
{
   struct ssa_graph *g = l->g;
   if (!can_project(l, v, s)) {
      for (unsigned i = 0; i < 3; i++) {
         g->row = i;
         s[SSA_TEXTURE_S + i] = SSA(g, MUL, s[SSA_TEXTURE_S + i], SSA(g, RCP, s[SSA_TEXTURE_Q]));
      }
      s[SSA_TEXTURE_Q] = ssa_float(g, 1);
   } else if (v->detail.lookup.target != ARBSL_TEXTURE_CUBE) {
      arb_find_projection(l->p, s);
   }
   return ssa_copy(g, v, s);
}

/* ---- Whole graphs ---- */

static struct ssa_value *lower_number(struct ssa_rewriter *r, const struct ssa_value *v)
{
   struct lowering *l = r->data;
   struct ssa_graph *g = l->g;
   struct ssa_value **s = r->operands;
   switch ((enum ssa_op)v->op) {
   case SSA_INPUT:
      return lower_input(l, v);
   case SSA_TEXTURE:
      return lower_texture(l, v, s);
   case SSA_TEXEL:
      return ssa_intern(g, SSA_TEXEL, TYPE_FLOAT, v->detail, 1, s);
   case SSA_SELECT:
      return truth_choose(l->p, g, l->truths[v->operands[0]->id], s[1], s[2], false);
   case SSA_B2F:
   case SSA_B2I:
   case SSA_I2F:
   case SSA_U2F:
      return s[0];
   case SSA_FLOOR:
   case SSA_F2U:
      return SSA(g, FLOOR, lower_for_floor(l->p, r, l->jumps, v->operands[0], v->op == SSA_F2U));
   case SSA_F2I:
      return with_sign_of(
         l, SSA(g, FLOOR, lower_for_floor(l->p, r, l->jumps, v->operands[0], true)), s[0]);
   case SSA_FRACT:
      return SSA(g, FRACT, lower_for_fract(l->p, r, l->jumps, v->operands[0]));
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
   case SSA_ADD:
      return arb_find_sum_idiom(l->p, g, v, s, !l->is_vector[v->origin]);
   case SSA_DIV:
      return lower_quotient(l->p, r, v, l->jumps);
   case SSA_SQRT:
      return SSA(g, RCP, SSA(g, RSQ, s[0]));
   /* clang-format off */
   /* These stay as they are. There is no default, so one that is left out does not compile. */
   case SSA_NEG: case SSA_ABS: case SSA_SATURATE: case SSA_RCP: case SSA_RSQ: case SSA_EXP2:
   case SSA_LOG2: case SSA_SIN: case SSA_COS: case SSA_MUL: case SSA_MIN: case SSA_MAX:
   case SSA_POW: case SSA_MIX: case SSA_DOT3: case SSA_DOT4: case SSA_SLT: case SSA_SGE:
   case SSA_CMP: case SSA_CONSTANT: case SSA_UNIFORM: case SSA_SAMPLER: case SSA_STATE:
   case SSA_TABLE: case SSA_PICK: case SSA_DDX: case SSA_DDY: case SSA_PHI: case SSA_RESULT:
   /* These are bools, or were refused, or are only for the CPU. */
   case SSA_LT: case SSA_GE: case SSA_EQ: case SSA_ILT: case SSA_IEQ: case SSA_NOT: case SSA_AND:
   case SSA_OR: case SSA_XOR: case SSA_ULT: case SSA_IAND: case SSA_IOR: case SSA_IXOR:
   case SSA_SHL: case SSA_ISHR: case SSA_USHR: case SSA_AS_INT: case SSA_AS_FLOAT:
   case SSA_CLEAR: case SSA_READ: case SSA_WRITE: case SSA_OP_COUNT:
      break;
      /* clang-format on */
   }
   return expand(l, ssa_keep(r, v), v->is_invariant);
}

static struct truth lower_truth(struct ssa_rewriter *r, const struct ssa_value *v)
{
   struct lowering *l = r->data;
   struct ssa_graph *g = l->g;
   if (arb_is_parameter(l->p, v)) {
      struct ssa_value *uniform = l->verbatim[v->id];
      return truth_from_numbers(g, SSA(g, B2F, uniform),
                                l->p->strategy.precomputes ? SSA(g, B2F, SSA(g, NOT, uniform))
                                                           : NULL);
   }
   if (v->op == SSA_INPUT) /* it was interpolated, so it is not quite 0 or 1 */
      return truth_of_less(g, ssa_float(g, 0.5f), lower_input(l, v));
   if (v->op == SSA_PICK || ssa_owning_loop(v)) {
      struct ssa_value *number = v->op == SSA_PICK ? lower_pick(r, v) : ssa_keep(r, v);
      /* Where the source makes no such read, the index may be out of range, and give anything. */
      return number->op == SSA_PICK ? truth_of_less(g, ssa_float(g, 0), number)
                                    : truth_from_numbers(g, number, NULL);
   }
   if (ssa_ops[v->op].arity == 2 && v->operands[0]->type == TYPE_FLOAT)
      lower_compared_quotients(l->p, r, l->jumps, v);
   struct truth truth = lower_bool(l->p, g, v, l->truths, r->operands);
   /* Where the number is computed anyway, it serves as the sign too. */
   return l->needs_number[v->id] ? truth_from_numbers(g, truth.number, truth.opposite) : truth;
}

static void copy_verbatim(struct lowering *l, const struct ssa_value *v)
{
   struct ssa_value *few[SSA_MAX_ARITY], **operands = few;
   if (v->operand_count > SSA_MAX_ARITY)
      operands = ARENA_ARRAY(l->p->arena, struct ssa_value *, v->operand_count);
   for (unsigned i = 0; i < v->operand_count; i++)
      operands[i] = l->verbatim[v->operands[i]->id];
   l->verbatim[v->id] = ssa_intern(l->g, v->op, v->type, v->detail, v->operand_count, operands);
}

static struct ssa_value *lower_value(struct ssa_rewriter *r, const struct ssa_value *v)
{
   struct lowering *l = r->data;
   l->g = r->g;
   if (v->rate <= SSA_RATE_UNIFORM)
      copy_verbatim(l, v);
   if (v->op == SSA_TABLE)
      return NULL;
   if (v->type == TYPE_BOOL)
      return truth_as_number(l->g, l->truths[v->id] = lower_truth(r, v));
   if (arb_is_parameter(l->p, v))
      return v->type == TYPE_FLOAT ? l->verbatim[v->id] : SSA(l->g, I2F, l->verbatim[v->id]);
   return v->op == SSA_PICK ? lower_pick(r, v) : lower_number(r, v);
}

static struct ssa_value *lower_output(struct ssa_rewriter *r, unsigned component)
{
   const struct lowering *l = r->data;
   const struct ssa_value *v = r->old->outputs.items[component];
   return v->type == TYPE_BOOL ? truth_as_kill(l->p, r->g, l->truths[v->id]) : NULL;
}

/* Dead values count, so that how a position is computed does not depend on the other outputs. */
static bool *find_vectors(const struct ssa_graph *g)
{
   bool *is_vector = ARENA_ARRAY(g->c->scratch, bool, g->last_origin + 1);
   VECTOR_FOREACH (v, &g->values)
      is_vector[(*v)->origin] |= (*v)->row != 0;
   return is_vector;
}

void arb_lower(struct arb_program *p)
{
   static const struct ssa_pass pass = {
      .name = "lower", .rewrite = lower_value, .output = lower_output};
   const struct ssa_graph *old = p->t->stages[p->stage].g;
   struct lowering l = {
      .p = p,
      .truths = ARENA_ARRAY(p->arena, struct truth, old->values.count),
      .needs_number = find_needed_numbers(p, old),
      .verbatim = ARENA_ARRAY(p->arena, struct ssa_value *, old->values.count),
      .jumps = find_jumps(old),
      .is_vector = find_vectors(old),
   };
   p->g = ssa_run_pass(old, &pass, &l);
}
