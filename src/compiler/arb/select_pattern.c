/* Instructions that do the work of several values. What they make needless is dropped later. */
#include "compiler/arb/selector.h"

static struct ssa_value *without_sign(struct ssa_value *v)
{
   return v->op == SSA_NEG ? v->operands[0] : v;
}

/*
 * How sure it is that taking this term into a MAD makes its MUL needless. An invariant sum takes it
 * whatever else reads it.
 */
static unsigned product_gain(const struct selector *s, const struct ssa_value *sum, unsigned index)
{
   struct ssa_value *term = sum->operands[index];
   if (!arb_computes(s->p, without_sign(term), SSA_MUL))
      return 0;
   const struct selected *product = selected(s, term);
   return sum->is_invariant ? 1 : product->has_other_uses ? 0 : product->use_count == 1 ? 2 : 1;
}

static bool select_multiply_add(struct selector *s, struct ssa_value *v)
{
   unsigned gains[] = {product_gain(s, v, 0), product_gain(s, v, 1)};
   if (!gains[0] && !gains[1])
      return false;
   struct ssa_value *term = v->operands[gains[1] > gains[0]];
   struct arb_operand *operands = select_scalar(s, ARB_MAD, v, NULL)->operands;
   select_source(s, &operands[0], 0, without_sign(term)->operands[0], false);
   select_source(s, &operands[1], 0, without_sign(term)->operands[1], term->op == SSA_NEG);
   select_source(s, &operands[2], 0, v->operands[gains[1] <= gains[0]], false);
   return true;
}

/* Only where the source had a dot product: other sums of products pack better as they are. */
static bool is_dot2(const struct selector *s, const struct ssa_value *v)
{
   for (unsigned i = 0; i < 2; i++)
      if (!arb_computes(s->p, v->operands[i], SSA_MUL) || v->operands[i]->origin != v->origin)
         return false;
   return true;
}

static bool select_dot2(struct selector *s, struct ssa_value *v)
{
   if (!is_dot2(s, v))
      return false;
   struct arb_operand *operands = select_scalar(s, ARB_DP2, v, NULL)->operands;
   for (unsigned i = 0; i < 4; i++)
      select_source(s, &operands[i / 2], i % 2, v->operands[!(i % 2)]->operands[i / 2], false);
   return true;
}

/* The driver makes one instruction of the DP3 and of the copy that gives it a lane of zeros. */
static bool select_padded_dot2(struct selector *s, struct ssa_value *v)
{
   if (!s->p->unit->dots_pairs || v->is_invariant || !is_dot2(s, v))
      return false;
   for (unsigned i = 0; i < 2; i++) {
      if (selected(s, v->operands[i])->use_count > 1 ||
          !arb_share_a_register(s->p, v->operands[0]->operands[i], v->operands[1]->operands[i]))
         return false;
   }
   struct arb_operand *operands = select_scalar(s, ARB_DP3, v, NULL)->operands;
   for (unsigned i = 0; i < 4; i++)
      select_source(s, &operands[i / 2], i % 2, v->operands[!(i % 2)]->operands[i / 2], false);
   unsigned padded = operands[1].values[0]->file == FILE_PARAMETER;
   arb_copy_lane(&operands[!padded], 2, &operands[!padded], 0);
   operands[padded].values[2] = s->p->zero;
   return true;
}

/* (0 < x) - (x < 0) */
static bool select_sign(struct selector *s, struct ssa_value *v)
{
   struct ssa_value *above = v->operands[0], *below = without_sign(v->operands[1]);
   if (!arb_computes(s->p, above, SSA_SLT) || !arb_computes(s->p, below, SSA_SLT) ||
       below == v->operands[1] || above->operands[0] != below->operands[1] ||
       above->operands[1] != below->operands[0] || !ssa_is(above->operands[0], 0))
      return false;
   select_scalar(s, ARB_SSG, v, below->operands);
   return true;
}

/* 0 < |a + b| or its opposite */
static bool select_equality(struct selector *s, struct ssa_value *v)
{
   if (!ssa_is(v->operands[0], 0) || !arb_computes(s->p, v->operands[1], SSA_ABS) ||
       !arb_computes(s->p, v->operands[1]->operands[0], SSA_ADD))
      return false;
   struct ssa_value *const *terms = v->operands[1]->operands[0]->operands;
   struct arb_operand *operands =
      select_scalar(s, v->op == SSA_SLT ? ARB_SNE : ARB_SEQ, v, NULL)->operands;
   select_source(s, &operands[0], 0, terms[0], false);
   select_source(s, &operands[1], 0, terms[1], true);
   return true;
}

/* a[i] * rsq(dot(a, a)) */
static bool select_normalization(struct selector *s, struct ssa_value *v)
{
   struct ssa_value *scale = v->operands[1];
   if (!arb_computes(s->p, scale, SSA_RSQ) || !arb_computes(s->p, scale->operands[0], SSA_DOT3) ||
       v->row > 2)
      return false;
   struct ssa_value *const *a = scale->operands[0]->operands;
   if (a[0] != a[3] || a[1] != a[4] || a[2] != a[5] || a[v->row] != v->operands[0])
      return false;
   struct arb_instruction **instruction = &selected(s, scale)->vector;
   if (!*instruction) {
      *instruction = select_begin(s, ARB_NRM, v, v->loop);
      for (unsigned lane = 0; lane < 3; lane++)
         select_source(s, (*instruction)->operands, lane, a[lane], false);
   }
   select_component(s, *instruction, v->row, v);
   return true;
}

static bool select_saturation(struct selector *s, struct ssa_value *v)
{
   struct ssa_value *x = v->operands[0];
   const struct selected *source = selected(s, x);
   bool is_modified = x->op == SSA_NEG || (x->op == SSA_ABS && s->p->dialects & DIALECTS_NV);
   struct arb_instruction *writer = source->value ? source->value->writer : NULL;
   if (writer && !is_modified && !ssa_owning_loop(x) && source->use_count == 1 &&
       arb_info(writer)->shape != SHAPE_FIXED)
      selected(s, v)->value = source->value;
   else
      writer = select_scalar(s, ARB_MOV, v, &x);
   writer->saturates = true;
   return true;
}

static const struct {
   enum ssa_op op;
   enum arb_opcode needs;
   bool (*select)(struct selector *s, struct ssa_value *v);
} patterns[] = {
   {SSA_ADD, ARB_SSG, select_sign},          {SSA_ADD, ARB_DP2, select_dot2},
   {SSA_ADD, ARB_DP3, select_padded_dot2},   {SSA_ADD, ARB_MAD, select_multiply_add},
   {SSA_MUL, ARB_NRM, select_normalization}, {SSA_SLT, ARB_SNE, select_equality},
   {SSA_SGE, ARB_SEQ, select_equality},      {SSA_SATURATE, ARB_MOV, select_saturation},
};

bool select_pattern(struct selector *s, struct ssa_value *v)
{
   for (size_t i = 0; i < COUNT_OF(patterns); i++)
      if (patterns[i].op == v->op && arb_has(s->p->dialects, patterns[i].needs) &&
          patterns[i].select(s, v))
         return true;
   return false;
}
