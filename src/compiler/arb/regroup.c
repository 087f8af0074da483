/*
 * Regroups the sums and products of a fragment graph so that their uniform parts meet, and the CPU
 * joins those once for a draw: (x * a) * (y * b) becomes (x * y) * (a * b). Only values that
 * tolerate another rounding are touched.
 */
#include <float.h>
#include <limits.h>
#include <math.h>

#include "compiler/arb/backend.h"
#include "compiler/ssa/pass.h"
#include "compiler/ssa/tolerance.h"

/* How deep to look into a product or a sum, and into a sum whose every term takes a factor. */
enum { PEEL_DEPTH = 6, SCALE_DEPTH = 80 };
enum { MAX_DISTRIBUTED_FACTOR = 256 };

#define MANY_READERS UINT_MAX
/* Its product with any likely number is within the range of the 24-bit floats of a Radeon. */
#define HUGE_NUMBER 0x1p40f

enum sharing {
   READ_ONCE,
   BROADCAST, /* read by several components of one vector operation */
   SHARED,    /* it has to be computed as it is, whatever one reader would like */
};

struct regrouper {
   const struct translation *t;
   struct ssa_graph *g;
   const uint8_t *tolerances, *old_sharing; /* by old id */
   VECTOR(uint8_t) sharing;                 /* by new id; READ_ONCE past its end */
};

/* ---- Who reads what ---- */

static void add_reader(unsigned *known, unsigned reader)
{
   *known = !*known || *known == reader ? reader : MANY_READERS;
}

/* A vector's components have to be treated alike, so all of them are shared if one is. */
static uint8_t *find_sharing(const struct ssa_graph *g)
{
   struct arena *arena = g->c->scratch;
   unsigned *readers = ARENA_ARRAY(arena, unsigned, g->values.count);
   unsigned *vector_readers = ARENA_ARRAY(arena, unsigned, g->last_origin + 1);
   uint8_t *sharing = ARENA_ARRAY(arena, uint8_t, g->values.count);
   VECTOR_FOREACH (output, &g->outputs)
      if (*output)
         readers[(*output)->id] = MANY_READERS;
   VECTOR_FOREACH (item, &g->values) {
      const struct ssa_value *v = *item;
      for (unsigned i = 0; v->is_live && i < v->operand_count; i++) {
         const struct ssa_value *operand = v->operands[i];
         unsigned reader = 1 + (v->origin * SSA_OP_COUNT + v->op) * 2 + (i > 0);
         sharing[operand->id] = readers[operand->id] ? BROADCAST : READ_ONCE;
         add_reader(&readers[operand->id], reader);
         if (operand->origin != v->origin && operand->op != SSA_INPUT &&
             operand->rate > SSA_RATE_UNIFORM)
            add_reader(&vector_readers[operand->origin], reader);
      }
   }
   VECTOR_FOREACH (item, &g->values) {
      const struct ssa_value *v = *item;
      bool is_inner = (readers[v->id] - 1) / 2 / SSA_OP_COUNT == v->origin || v->op == SSA_INPUT;
      if (readers[v->id] == MANY_READERS || v->loop ||
          (!is_inner && vector_readers[v->origin] == MANY_READERS))
         sharing[v->id] = SHARED;
   }
   return sharing;
}

static enum sharing sharing_of(const struct regrouper *k, const struct ssa_value *v)
{
   return v->id < k->sharing.count ? k->sharing.items[v->id] : READ_ONCE;
}

static void note_sharing(struct regrouper *k, const struct ssa_value *v, enum sharing sharing)
{
   while (k->sharing.count <= v->id)
      VECTOR_PUSH(k->g->c->scratch, &k->sharing, READ_ONCE);
   k->sharing.items[v->id] = (uint8_t)MAX2(k->sharing.items[v->id], sharing);
}

/* ---- Taking a uniform operand out ---- */

/* The same operation as `v`, in its place among the vectors. */
static struct ssa_value *remake(struct regrouper *k, const struct ssa_value *v, value_list operands)
{
   struct ssa_graph *g = k->g;
   uint32_t origin = g->origin, row = g->row;
   g->origin = v->origin;
   g->row = v->row;
   struct ssa_value *made = ssa_apply(g, v->op, operands);
   g->origin = origin;
   g->row = row;
   note_sharing(k, made, sharing_of(k, v));
   return made;
}

/* Whether the value is a sum or a product, as `op` says, with a uniform part that can come out. */
static bool holds_uniform(const struct regrouper *k, const struct ssa_value *v, enum ssa_op op,
                          unsigned depth)
{
   if (!depth || sharing_of(k, v) == SHARED || arb_is_uniform(v) ||
       (v->op != op && v->op != SSA_NEG))
      return false;
   for (unsigned i = 0; i < v->operand_count; i++)
      if (arb_is_uniform(v->operands[i]) || holds_uniform(k, v->operands[i], op, depth - 1))
         return true;
   return false;
}

/* Returns the value without that part, and joins the part to `uniform`. */
static struct ssa_value *peel(struct regrouper *k, const struct ssa_value *v, enum ssa_op op,
                              struct ssa_value **uniform, unsigned depth)
{
   struct ssa_graph *g = k->g;
   if (v->op == SSA_NEG) {
      *uniform = op == SSA_ADD ? SSA(g, NEG, *uniform) : *uniform;
      struct ssa_value *rest = peel(k, v->operands[0], op, uniform, depth - 1);
      *uniform = op == SSA_ADD ? SSA(g, NEG, *uniform) : *uniform;
      return remake(k, v, &rest);
   }
   for (unsigned i = 0; i < 2; i++) {
      if (!arb_is_uniform(v->operands[i]))
         continue;
      *uniform = ssa_apply(g, op, (struct ssa_value *[]){v->operands[i], *uniform});
      return v->operands[!i];
   }
   struct ssa_value *operands[] = {v->operands[0], v->operands[1]};
   unsigned holder = !holds_uniform(k, operands[0], op, depth - 1);
   operands[holder] = peel(k, operands[holder], op, uniform, depth - 1);
   return remake(k, v, operands);
}

/* ---- Putting a uniform factor in ---- */

struct ssa_value *arb_clamp_to_huge(struct ssa_graph *g, struct ssa_value *v)
{
   return SSA(g, MAX, SSA(g, MIN, v, ssa_float(g, HUGE_NUMBER)), ssa_float(g, -HUGE_NUMBER));
}

struct ssa_value *arb_finite(struct ssa_graph *g, struct ssa_value *v)
{
   if (!arb_is_uniform(v) || v->type != TYPE_FLOAT || v->op == SSA_TABLE ||
       isfinite(v->range.high - v->range.low))
      return v;
   struct ssa_value *is_infinite = SSA(g, LT, ssa_float(g, FLT_MAX), SSA(g, ABS, v));
   return SSA(g, SELECT, is_infinite, arb_clamp_to_huge(g, v), v);
}

static bool is_uniform_side(const struct ssa_value *dot, unsigned side)
{
   unsigned size = dot->operand_count / 2;
   for (unsigned i = 0; i < size; i++)
      if (!arb_is_uniform(dot->operands[side * size + i]))
         return false;
   return true;
}

/* Such a sum may be exactly 0, as in distribute(). Hoisting takes it as it is. */
static bool is_offset_varying(const struct ssa_value *a, const struct ssa_value *b)
{
   return (a->op == SSA_NEG ? a->operands[0] : a)->op == SSA_INPUT && arb_is_uniform(b);
}

static bool takes_factor(const struct regrouper *k, const struct ssa_value *v, unsigned depth);

/* A mask of the operands that a factor would go into at no cost; 0 if it would cost something. */
static unsigned find_takers(const struct regrouper *k, const struct ssa_value *v, unsigned depth)
{
   value_list s = v->operands;
   unsigned half = v->operand_count / 2, side = (1u << half) - 1;
   switch ((enum ssa_op)v->op) {
   case SSA_NEG:
      return takes_factor(k, s[0], depth);
   case SSA_MUL:
      return takes_factor(k, s[1], depth) ? 2 : takes_factor(k, s[0], depth);
   case SSA_ADD:
      if (is_offset_varying(s[0], s[1]) || is_offset_varying(s[1], s[0]))
         return 0;
      return takes_factor(k, s[1], depth) && takes_factor(k, s[0], depth) ? 3 : 0;
   case SSA_SELECT:
      return takes_factor(k, s[1], depth) && takes_factor(k, s[2], depth) ? 6 : 0;
   case SSA_DOT3:
   case SSA_DOT4:
      return is_uniform_side(v, 0) ? side : is_uniform_side(v, 1) ? side << half : 0;
   default:
      return 0;
   }
}

/* A varying takes it by way of the vertex stage. */
static bool takes_factor(const struct regrouper *k, const struct ssa_value *v, unsigned depth)
{
   if (arb_is_uniform(v))
      return true;
   if (!depth || sharing_of(k, v) != READ_ONCE)
      return false;
   if (v->op == SSA_INPUT)
      return arb_can_hoist(k->t) && arb_is_interpolated(k->t, v->detail.index / 4);
   return find_takers(k, v, depth - 1);
}

static struct ssa_value *scale(struct regrouper *k, struct ssa_value *v, struct ssa_value *factor,
                               unsigned depth)
{
   if (arb_is_uniform(v) || v->op == SSA_INPUT)
      return SSA(k->g, MUL, v, factor);
   struct ssa_value *operands[SSA_MAX_ARITY];
   memcpy(operands, v->operands, v->operand_count * sizeof(struct ssa_value *));
   FOREACH_BIT (i, find_takers(k, v, depth - 1))
      operands[i] = scale(k, operands[i], factor, depth - 1);
   return remake(k, v, operands);
}

/* ---- Rules ---- */

/* Returns NULL unless two uniform parts meet. */
static struct ssa_value *join_uniforms(struct regrouper *k, enum ssa_op op, value_list s)
{
   for (unsigned i = 0; i < 2; i++)
      if (!arb_is_uniform(s[i]) && !holds_uniform(k, s[i], op, PEEL_DEPTH))
         return NULL;
   struct ssa_value *uniform = ssa_float(k->g, op == SSA_MUL), *rest = NULL;
   for (unsigned i = 0; i < 2; i++) {
      if (arb_is_uniform(s[i])) {
         uniform = ssa_apply(k->g, op, (struct ssa_value *[]){s[i], uniform});
         continue;
      }
      struct ssa_value *part = peel(k, s[i], op, &uniform, PEEL_DEPTH);
      rest = rest ? ssa_apply(k->g, op, (struct ssa_value *[]){rest, part}) : part;
   }
   return ssa_apply(k->g, op, (struct ssa_value *[]){rest, uniform});
}

static bool is_product(const struct regrouper *k, const struct ssa_value *v)
{
   v = v->op == SSA_NEG ? v->operands[0] : v;
   return v->op == SSA_MUL && !arb_is_uniform(v) && sharing_of(k, v) != SHARED;
}

/*
 * (x + a) * b is x * b + a * b, which is one instruction. But where x is -a the first is exactly 0,
 * whereas a large b leaves a large error in the second.
 */
static struct ssa_value *distribute(struct regrouper *k, const struct ssa_value *sum,
                                    struct ssa_value *factor)
{
   if (sum->op != SSA_ADD || sharing_of(k, sum) != READ_ONCE ||
       MAX2(factor->range.high, -factor->range.low) > MAX_DISTRIBUTED_FACTOR)
      return NULL;
   for (unsigned i = 0; i < 2; i++)
      if (arb_is_uniform(sum->operands[i]) && !is_product(k, sum->operands[!i]))
         return ssa_mad(k->g, sum->operands[!i], factor, SSA(k->g, MUL, sum->operands[i], factor));
   return NULL;
}

static struct ssa_value *regroup_product(struct regrouper *k, value_list s, bool may_distribute)
{
   struct ssa_graph *g = k->g;
   for (unsigned i = 0; i < 2 && may_distribute; i++)
      if (arb_is_uniform(s[i]) && takes_factor(k, s[!i], SCALE_DEPTH))
         return scale(k, s[!i], arb_finite(g, s[i]), SCALE_DEPTH);
   struct ssa_value *result = join_uniforms(k, SSA_MUL, s);
   for (unsigned i = 0; i < 2 && !result && may_distribute; i++) {
      if (arb_is_uniform(s[i])) {
         result = distribute(k, s[!i], s[i]);
      } else if (holds_uniform(k, s[i], SSA_MUL, PEEL_DEPTH) &&
                 takes_factor(k, s[!i], SCALE_DEPTH)) {
         struct ssa_value *factor = ssa_float(g, 1), *factors[2];
         factors[i] = peel(k, s[i], SSA_MUL, &factor, PEEL_DEPTH);
         factors[!i] = scale(k, s[!i], arb_finite(g, factor), SCALE_DEPTH);
         result = ssa_apply(g, SSA_MUL, factors);
      }
   }
   return result;
}

/* The first product of a sum of products is a MUL, to which a term can be added for nothing. */
static struct ssa_value *sink_term(struct regrouper *k, struct ssa_value *sum,
                                   struct ssa_value *term, unsigned depth)
{
   if (!depth || sum->op != SSA_ADD || sharing_of(k, sum) != READ_ONCE || arb_is_uniform(sum))
      return NULL;
   value_list s = sum->operands;
   if (!is_product(k, s[1]))
      return NULL;
   struct ssa_value *first = is_product(k, s[0])
                                ? remake(k, sum, (struct ssa_value *[]){s[0], term})
                                : sink_term(k, s[0], term, depth - 1);
   return first ? remake(k, sum, (struct ssa_value *[]){first, s[1]}) : NULL;
}

static struct ssa_value *regroup_sum(struct regrouper *k, value_list s)
{
   struct ssa_value *result = join_uniforms(k, SSA_ADD, s);
   for (unsigned i = 0; i < 2 && !result; i++)
      if (arb_is_uniform(s[i]))
         result = sink_term(k, s[!i], s[i], SCALE_DEPTH);
   return result;
}

static struct ssa_value *regroup_value(struct ssa_rewriter *r, const struct ssa_value *v)
{
   struct regrouper *k = r->data;
   k->g = r->g;
   enum ssa_tolerance tolerance = arb_is_uniform(v) ? SSA_TOLERATES_NONE : k->tolerances[v->id];
   struct ssa_value *result = NULL;
   if (v->op == SSA_MUL && tolerance <= SSA_TOLERATES_FACTORS)
      result = regroup_product(k, r->operands, tolerance == SSA_TOLERATES_ANY);
   else if (v->op == SSA_ADD && tolerance == SSA_TOLERATES_ANY)
      result = regroup_sum(k, r->operands);
   result = result ? result : ssa_keep(r, v);
   note_sharing(k, result, k->old_sharing[v->id]);
   return result;
}

void arb_regroup(struct translation *t)
{
   static const struct ssa_pass pass = {.name = "regroup", .rewrite = regroup_value};
   struct ssa_graph **g = &t->stages[ARBSL_STAGE_FRAGMENT].g;
   struct regrouper k = {
      .t = t, .tolerances = ssa_find_tolerances(*g), .old_sharing = find_sharing(*g)};
   *g = ssa_run_pass(*g, &pass, &k);
}
