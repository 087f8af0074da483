#include "compiler/arb/join.h"

#include "compiler/arb/cost.h"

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

/* ---- Instructions with different opcodes ---- */

enum { ZERO = 3, ONE, PARTNERS };

/* An instruction as one with more operands. Each is one of its own, a neutral number, or ... */
static const struct widening {
   uint8_t from, to, operands[3];
} widenings[] = {
   {ARB_MOV, ARB_ADD, {0, ZERO}},
   {ARB_MOV, ARB_MUL, {0, ONE}},
   {ARB_MOV, ARB_MAD, {0, ONE, ZERO}},
   {ARB_MUL, ARB_MAD, {0, 1, ZERO}},
   {ARB_ADD, ARB_MAD, {0, ONE, 1}},
   {ARB_ADD, ARB_MAD, {1, ONE, 0}},
   /* ... the partner's. If that is Inf the product is NaN, but a coordinate is spoilt anyway. */
   {ARB_MOV, ARB_MAD, {PARTNERS, ZERO, 0}},
};

static void widen(const struct arb_program *p, struct arb_instruction *instruction,
                  const struct widening *widening, const struct arb_instruction *partner)
{
   if (!widening)
      return;
   struct arb_operand own[] = {instruction->operands[0], instruction->operands[1]};
   instruction->opcode = widening->to;
   for (unsigned i = 0; i < arb_opcodes[widening->to].arity; i++) {
      unsigned source = widening->operands[i];
      struct arb_operand *operand = &instruction->operands[i];
      *operand = source < ZERO ? own[source] : (struct arb_operand){0};
      for (unsigned lane = 0; source >= ZERO && lane < instruction->width; lane++) {
         if (source == PARTNERS)
            arb_copy_lane(operand, lane, &partner->operands[i], 0);
         else
            operand->values[lane] = source == ZERO ? p->zero : p->one;
      }
   }
}

/* Lists the ways to give the instruction that opcode; NULL is to leave it as it is. */
static unsigned find_widenings(const struct arb_instruction *instruction, enum arb_opcode to,
                               const struct widening **found)
{
   unsigned count = 0;
   if (instruction->opcode == to)
      found[count++] = NULL;
   for (const struct widening *row = widenings; row < widenings + COUNT_OF(widenings); row++)
      if (row->from == instruction->opcode && row->to == to &&
          (row->operands[0] != PARTNERS || instruction->results[0]->is_coordinate))
         found[count++] = row;
   return count;
}

/* ---- Lanes ---- */

static void put_lane(struct arb_instruction *to, unsigned lane, const struct arb_instruction *from,
                     unsigned from_lane, bool swaps)
{
   const struct arb_opcode_info *info = arb_info(to);
   for (unsigned i = 0; info->shape == SHAPE_LANES && i < info->arity; i++)
      arb_copy_lane(&to->operands[i], lane, &from->operands[i ^ (swaps && i < 2)], from_lane);
   if (info->shape == SHAPE_INDEXED)
      to->load.columns[lane] = from->load.columns[from_lane];
   to->results[lane] = from->results[from_lane];
}

static struct arb_instruction merge(const struct arb_instruction *into,
                                    const struct arb_instruction *taken, struct join plan)
{
   struct arb_instruction merged = *into;
   merged.width += taken->width;
   for (unsigned lane = 0, a = 0, b = 0; lane < merged.width; lane++) {
      bool takes = a == into->width;
      if (!takes && b < taken->width)
         takes = plan.order == ORDER_BY_ROW ? taken->results[b]->row < into->results[a]->row
                                            : plan.order == ORDER_TAKEN_FIRST;
      put_lane(&merged, lane, takes ? taken : into, takes ? b++ : a++, takes && plan.swaps);
   }
   return merged;
}

/* ---- Plans ---- */

bool arb_are_kin(const struct arb_instruction *a, const struct arb_instruction *b)
{
   const struct arb_value *x = a->results[0], *y = b->results[0];
   if (!x || !y || x->file != y->file)
      return false;
   if (x->file != FILE_TEMPORARY)
      return x->index == y->index;
   return x->readers == y->readers || arb_in_one_bundle(x, y);
}

/* Whether its results have to stay a vector of their own, or else cost their readers moves. */
static bool is_tied(const struct arb_instruction *instruction)
{
   const struct arb_value *first = instruction->results[0];
   for (unsigned lane = 0; first && lane < instruction->width; lane++)
      if (instruction->results[lane]->is_coordinate)
         return true;
   return first && arb_bundle_size(first) > instruction->width;
}

/* The driver joins such instructions by itself, in whatever order they come. */
static bool are_twins(const struct arb_instruction *a, const struct arb_instruction *b, bool swaps)
{
   for (unsigned i = 0; i < arb_info(a)->arity; i++) {
      const struct arb_operand *x = &a->operands[i], *y = &b->operands[i ^ (swaps && i < 2)];
      bool are_units = arb_is_zero_or_unit(x->values[0]) && arb_is_zero_or_unit(y->values[0]);
      if (!are_units && (x->values[0]->file == FILE_PARAMETER || !arb_has_one_source(x) ||
                         !arb_has_one_source(y) || !arb_same_source(x->values[0], y->values[0]) ||
                         x->modifiers[0] != y->modifiers[0]))
         return false;
   }
   return arb_info(a)->shape == SHAPE_LANES && a->opcode != ARB_MOV;
}

/* Picks the order of the lanes. Returns false if the join saves nothing in any. */
static bool saves_native_code(const struct arb_program *p, const struct arb_instruction *into,
                              const struct arb_instruction *taken, struct join *plan,
                              unsigned cost_apart)
{
   const struct arb_unit *unit = p->unit;
   bool are_parts =
      into->results[0] &&
      (arb_are_kin(into, taken) || (into->origin == taken->origin && !(into->rows & taken->rows)));
   bool is_optional = are_parts || !(is_tied(into) || is_tied(taken));
   for (int order = are_parts ? ORDER_BY_ROW : ORDER_TAKEN_FIRST; order >= 0 && is_optional;
        order--) {
      /* The readers of a vector that has been moved along may have no swizzle for it. */
      unsigned moved_width = order == ORDER_TAKEN_FIRST ? into->width : taken->width;
      if (order != ORDER_BY_ROW && unit->swizzles && moved_width > 1)
         continue;
      plan->order = (uint8_t)order;
      struct arb_instruction merged = merge(into, taken, *plan);
      if (arb_native_cost(unit, &merged) < cost_apart)
         return true;
      if (!unit->swizzles || (are_parts && is_tied(taken)))
         break;
   }
   plan->order = are_parts                     ? ORDER_BY_ROW
                 : into->width >= taken->width ? ORDER_INTO_FIRST
                                               : ORDER_TAKEN_FIRST;
   return !plan->widening[0] && !plan->widening[1] && are_twins(into, taken, plan->swaps);
}

static int count_splices(const struct arb_instruction *into, const struct arb_instruction *taken,
                         bool swaps)
{
   struct splices splices;
   splices.count = 0;
   int count = splice_all(&splices, into, taken, swaps) ? splices.count : CANNOT_JOIN;
   while (splices.count--)
      arb_splice_bundles(splices.pairs[splices.count][0], splices.pairs[splices.count][1]);
   return count;
}

/* `wide` is the two with one opcode. */
static void consider(const struct arb_program *p, const struct arb_instruction *const *parts,
                     const struct arb_instruction *const *wide, struct join plan, struct join *best)
{
   bool commutes = arb_info(wide[0])->flags & OPCODE_COMMUTES;
   for (int swaps = 0; swaps <= commutes && best->cost; swaps++) {
      plan.swaps = swaps;
      plan.cost = count_splices(wide[0], wide[1], swaps);
      if (plan.cost == CANNOT_JOIN || (best->cost != CANNOT_JOIN && plan.cost >= best->cost))
         continue;
      if (!p->unit->rebuilds_vectors || saves_native_code(p, wide[0], wide[1], &plan,
                                                          arb_native_cost(p->unit, parts[0]) +
                                                             arb_native_cost(p->unit, parts[1])))
         *best = plan;
   }
}

static void consider_widenings(const struct arb_program *p,
                               const struct arb_instruction *const *parts, struct join *best)
{
   enum arb_opcode to = parts[0]->opcode == ARB_MOV   ? parts[1]->opcode
                        : parts[1]->opcode == ARB_MOV ? parts[0]->opcode
                                                      : ARB_MAD;
   const struct widening *ways[2][COUNT_OF(widenings)];
   unsigned counts[] = {find_widenings(parts[0], to, ways[0]),
                        find_widenings(parts[1], to, ways[1])};
   for (unsigned i = 0; i < counts[0] * counts[1]; i++) {
      struct join plan = {.widening = {ways[0][i % counts[0]], ways[1][i / counts[0]]}};
      struct arb_instruction a = *parts[0], b = *parts[1];
      widen(p, &a, plan.widening[0], parts[1]);
      widen(p, &b, plan.widening[1], parts[0]);
      consider(p, parts, (const struct arb_instruction *[]){&a, &b}, plan, best);
   }
}

struct join arb_plan_join(const struct arb_program *p, const struct arb_instruction *into,
                          const struct arb_instruction *taken)
{
   struct join best = {.cost = CANNOT_JOIN};
   const struct arb_instruction *parts[] = {into, taken};
   if (into->opcode != taken->opcode)
      consider_widenings(p, parts, &best);
   else if (arb_info(into)->shape != SHAPE_INDEXED || into->load.array == taken->load.array)
      consider(p, parts, parts, (struct join){0}, &best);
   return best;
}

void arb_join(const struct arb_program *p, struct arb_instruction *into,
              struct arb_instruction *taken, struct join plan)
{
   widen(p, into, plan.widening[0], taken);
   widen(p, taken, plan.widening[1], into);
   splice_all(&(struct splices){0}, into, taken, plan.swaps);
   *into = merge(into, taken, plan);
   for (unsigned lane = 0; lane < into->width && into->results[0]; lane++)
      into->results[lane]->writer = into;
   into->rows |= taken->rows;
   into->earliest_phase = MAX2(into->earliest_phase, taken->earliest_phase);
   into->phase = MIN2(into->phase, taken->phase);
}
