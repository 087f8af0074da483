#include "compiler/arb/join.h"

/* The bundles that a join has spliced so far, so that it can be undone. */
struct splices {
   struct arb_value *pairs[4][2];
   int count;
};

static bool share_register(struct splices *splices, struct arb_value *a, struct arb_value *b)
{
   if (a->file != b->file)
      return false;
   if (a->file != FILE_TEMPORARY)
      return a->index == b->index;
   if (arb_in_one_bundle(a, b))
      return true;
   if (!arb_bundles_fit(a, b))
      return false;
   arb_splice_bundles(a, b);
   splices->pairs[splices->count][0] = a;
   splices->pairs[splices->count++][1] = b;
   return true;
}

static bool has_only_swizzle_constants(const struct arb_operand *operand)
{
   for (unsigned lane = 0; lane < 4 && operand->values[lane]; lane++)
      if (!arb_is_zero_or_unit(operand->values[lane]))
         return false;
   return true;
}

static bool has_abs(const struct arb_operand *operand)
{
   return operand->modifiers[arb_leading_lane(operand)] & MODIFIER_ABS;
}

static bool join_operands(struct splices *splices, const struct arb_operand *a,
                          const struct arb_operand *b, bool may_swizzle)
{
   unsigned a_lane = arb_leading_lane(a), b_lane = arb_leading_lane(b);
   struct arb_value *x = a->values[a_lane], *y = b->values[b_lane];
   bool are_parameters = x->file == FILE_PARAMETER && y->file == FILE_PARAMETER;
   if (may_swizzle && !are_parameters && !has_abs(a) && !has_abs(b))
      return has_only_swizzle_constants(a) || has_only_swizzle_constants(b) ||
             share_register(splices, x, y);
   /* A literal can be stored with either sign. */
   bool signs_agree =
      a->modifiers[a_lane] == b->modifiers[b_lane] || arb_is_literal(x) || arb_is_literal(y);
   return signs_agree && share_register(splices, x, y);
}

static bool splice_all(struct splices *splices, const struct arb_instruction *into,
                       const struct arb_instruction *taken, bool swaps)
{
   const struct arb_opcode_info *info = arb_info(into);
   for (unsigned i = 0; i < info->arity; i++) {
      const struct arb_operand *a = &into->operands[i], *b = &taken->operands[i ^ (swaps && i < 2)];
      if (info->shape == SHAPE_LANES ? !join_operands(splices, a, b, into->opcode == ARB_MOV)
                                     : !arb_same_operand(a, b))
         return false;
   }
   return !into->results[0] || share_register(splices, into->results[0], taken->results[0]);
}

struct join arb_plan_join(const struct arb_instruction *into, const struct arb_instruction *taken)
{
   struct join best = {CANNOT_JOIN};
   const struct arb_opcode_info *info = arb_info(into);
   if (info->shape == SHAPE_INDEXED && into->load.array != taken->load.array)
      return best;

   for (int swaps = 0; swaps <= !!(info->flags & OPCODE_COMMUTES) && best.cost; swaps++) {
      struct splices splices;
      splices.count = 0;
      if (splice_all(&splices, into, taken, swaps) &&
          (best.cost == CANNOT_JOIN || splices.count < best.cost))
         best = (struct join){splices.count, swaps};
      while (splices.count--)
         arb_splice_bundles(splices.pairs[splices.count][0], splices.pairs[splices.count][1]);
   }
   return best;
}

void arb_join(struct arb_instruction *into, struct arb_instruction *taken, struct join plan)
{
   const struct arb_opcode_info *info = arb_info(into);
   splice_all(&(struct splices){0}, into, taken, plan.swaps);
   for (unsigned from = 0; from < taken->width; from++) {
      unsigned lane = into->width++;
      for (unsigned i = 0; info->shape == SHAPE_LANES && i < info->arity; i++)
         arb_copy_lane(&into->operands[i], lane, &taken->operands[i ^ (plan.swaps && i < 2)], from);
      if (info->shape == SHAPE_INDEXED)
         into->load.columns[lane] = taken->load.columns[from];
      if (taken->results[from])
         arb_add_result(into, lane, taken->results[from]);
   }
   into->rows |= taken->rows;
   into->earliest_phase = MAX2(into->earliest_phase, taken->earliest_phase);
   into->phase = MIN2(into->phase, taken->phase);
}
