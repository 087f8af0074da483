/*
 * Hides from a driver what it would compile wrongly or badly. The means is a literal in a local
 * parameter, where the driver cannot see it: mostly a factor of 1.
 */
#include <math.h>

#include "compiler/arb/backend.h"
#include "compiler/arb/cost.h"
#include "util/map.h"

/* The driver of the R500 numbers its values, and only a number from 128 on does harm. */
enum { LENGTH_THAT_MAY_SPOIL_W = 60 };
enum { MAX_TWINS = 64, LONGEST_HARMLESS_CHAIN = 2 };

static struct arb_operand hidden_one(const struct arb_program *p, unsigned width)
{
   struct arb_operand one = {.is_opaque = true};
   for (unsigned lane = 0; lane < width; lane++)
      one.values[lane] = p->one;
   return one;
}

/* ---- Sums ---- */

/* What an instruction's `mark` says of its results and their readers. */
enum {
   IS_SHUFFLED = 1 << 0, /* one has a result in another component than its own */
   IS_PART = 1 << 1,     /* one takes it into a larger vector, where the driver may write it */
   IS_TWIN = 1 << 2,
};

/* A single component other than x is no exception: the driver may join such readers. */
static bool is_straight(const struct arb_instruction *reader, const struct arb_operand *operand)
{
   if (reader->opcode == ARB_XPD || (reader->mark & IS_PART && arb_follows_results(reader)))
      return false;
   for (unsigned lane = 0; lane < 4; lane++)
      if (operand->values[lane] && (arb_native_component(operand->values[lane]) != lane ||
                                    arb_native_lane(reader, lane) != lane))
         return false;
   return true;
}

/* Whether the driver's algebra may let the instruction's readers read its operands instead. */
static bool is_transparent(const struct arb_instruction *instruction)
{
   bool has_literal = false;
   ARB_FOREACH_SOURCE (source, instruction)
      has_literal |= arb_is_literal(source);
   return arb_follows_results(instruction) && instruction->opcode != ARB_FRC &&
          (has_literal || arb_info(instruction)->arity == 1 || instruction->opcode == ARB_CMP);
}

static void mark_sources(const struct arb_instruction *reader)
{
   bool copies = reader->opcode == ARB_MOV || reader->opcode == ARB_SWZ;
   unsigned passed_on = is_transparent(reader) ? reader->mark & (IS_SHUFFLED | IS_PART) : 0;
   for (unsigned at = 0; at < 4u * arb_info(reader)->arity; at++) {
      const struct arb_operand *operand = &reader->operands[at / 4];
      struct arb_instruction *writer =
         operand->values[at % 4] ? operand->values[at % 4]->writer : NULL;
      if (!writer)
         continue;
      writer->mark |= passed_on;
      if (!arb_has_one_source(operand) || !is_straight(reader, operand))
         writer->mark |= IS_SHUFFLED | (copies || !arb_has_one_source(operand) ? IS_PART : 0);
   }
}

struct sum_list {
   struct arb_instruction *sum;
   struct sum_list *next;
};

static bool have_same_terms(const struct arb_instruction *a, const struct arb_instruction *b)
{
   const struct arb_value *x = a->operands[0].values[0], *y = b->operands[0].values[0];
   if (a->opcode != b->opcode || a->opcode == ARB_FLR)
      return a->opcode == b->opcode;
   const struct arb_value *u = a->operands[1].values[0], *v = b->operands[1].values[0];
   return (arb_same_source(x, y) && arb_same_source(u, v)) ||
          (arb_same_source(x, v) && arb_same_source(u, y));
}

/* The driver joins sums of the same registers however far apart they are, and so moves their lanes.
 */
static void mark_twins(const struct arb_program *p)
{
   struct map lists = {0};
   char *inputs = ARENA_ARRAY(p->arena, char, ATTRIBUTE_SLOT_COUNT); /* as keys */
   VECTOR_FOREACH (item, &p->instructions) {
      struct arb_instruction *sum = *item;
      if ((sum->opcode != ARB_ADD && sum->opcode != ARB_FLR) || sum->width == 4 ||
          sum->results[0]->is_coordinate)
         continue;
      for (unsigned i = 0; i < arb_info(sum)->arity; i++) {
         const struct arb_value *term = sum->operands[i].values[0];
         const void *key =
            term->file == FILE_INPUT ? (const void *)&inputs[term->index] : term->writer;
         struct sum_list *first = key ? map_get(&lists, key) : NULL, *other = first;
         for (unsigned left = MAX_TWINS; other && left--; other = other->next)
            if (other->sum != sum && have_same_terms(other->sum, sum))
               other->sum->mark = sum->mark = IS_TWIN;
         if (key)
            map_put(
               p->arena, &lists, key,
               arena_copy(p->arena, &(struct sum_list){.sum = sum, .next = first}, sizeof *first));
      }
   }
}

void arb_disguise_sum(const struct arb_program *p, struct arb_instruction *sum)
{
   sum->opcode = ARB_MAD;
   sum->operands[2] = sum->operands[1];
   sum->operands[1] = hidden_one(p, sum->width);
}

/* Makes it x - fract(x), as the driver would. Returns the FRC, which is to come before it. */
static struct arb_instruction *split_floor(struct arb_program *p, struct arb_instruction *floor)
{
   struct arb_instruction *fraction = arb_new_instruction(p->arena, ARB_FRC, floor->position);
   fraction->block = floor->block;
   fraction->operands[0] = floor->operands[1] = floor->operands[0];
   for (unsigned lane = 0; lane < floor->width; lane++) {
      struct arb_value *part = arb_new_value(p->arena, FILE_TEMPORARY, UNPLACED, UNPLACED);
      part->row = (uint8_t)lane;
      part->use_count = 1;
      if (lane)
         arb_splice_bundles(fraction->results[0], part);
      arb_add_result(fraction, lane, part);
      floor->operands[0].values[lane] = part;
      floor->operands[0].modifiers[lane] = MODIFIER_NEGATE;
   }
   floor->opcode = ARB_ADD;
   return fraction;
}

/*
 * The driver folds a sum into its readers. If one of them shuffles it, the R300's driver may give
 * it a swizzle that only registers have, and reports success for code that is wrong.
 */
static void disguise_sums(struct arb_program *p)
{
   VECTOR_FOREACH (item, &p->instructions)
      (*item)->mark = 0;
   if (p->unit->swizzles)
      mark_twins(p);
   for (unsigned i = p->unit->swizzles ? p->instructions.count : 0; i--;)
      mark_sources(p->instructions.items[i]);

   arb_instruction_list list = {0};
   VECTOR_FOREACH (item, &p->instructions) {
      struct arb_instruction *sum = *item;
      bool is_at_risk = p->strategy.is_cautious || sum->mark & IS_TWIN ||
                        (sum->mark & IS_SHUFFLED && sum->width > 1);
      bool is_exposed = is_at_risk && !sum->saturates && sum->results[0] &&
                        sum->results[0]->file == FILE_TEMPORARY;
      if (is_exposed && sum->opcode == ARB_FLR)
         VECTOR_PUSH(p->arena, &list, split_floor(p, sum));
      if (is_exposed && sum->opcode == ARB_ADD)
         arb_disguise_sum(p, sum);
      VECTOR_PUSH(p->arena, &list, sum);
   }
   p->instructions = list;
}

/* ---- Coordinates ---- */

/* The driver drops a MOV and makes its own at the lookup, but leaves a product where it is. */
static void anchor_coordinates(struct arb_program *p)
{
   VECTOR_FOREACH (item, &p->instructions) {
      struct arb_instruction *move = *item;
      if (move->opcode != ARB_MOV || move->saturates || !move->results[0]->is_coordinate)
         continue;
      move->opcode = ARB_MUL;
      move->operands[1] = hidden_one(p, move->width);
   }
}

/* ---- Dot products ---- */

static void keep_dots_from_w(struct arb_program *p)
{
   arb_instruction_list list = {0};
   VECTOR_FOREACH (item, &p->instructions) {
      struct arb_instruction *dot = *item;
      struct arb_value *result = dot->results[0];
      VECTOR_PUSH(p->arena, &list, dot);
      if (arb_info(dot)->shape != SHAPE_DOT || result->file != FILE_TEMPORARY || dot->width > 1 ||
          result->row != 3 || arb_bundle_size(result) == 1)
         continue;
      struct arb_instruction *copy = arb_new_instruction(p->arena, ARB_MUL, dot->position);
      arb_add_result(dot, 0, arb_new_value(p->arena, FILE_TEMPORARY, UNPLACED, UNPLACED));
      arb_add_result(copy, 0, result);
      dot->results[0]->use_count = 1;
      copy->block = dot->block;
      copy->operands[0].values[0] = dot->results[0];
      copy->operands[1] = hidden_one(p, 1);
      VECTOR_PUSH(p->arena, &list, copy);
   }
   p->instructions = list;
}

/* ---- Literals ---- */

static bool is_literal_operand(const struct arb_operand *operand)
{
   return arb_is_literal(operand->values[arb_leading_lane(operand)]);
}

static unsigned chain_behind(const struct arb_operand *operand)
{
   const struct arb_instruction *writer = operand->values[0]->writer;
   return writer ? writer->mark : 0;
}

/*
 * The driver takes a literal term or factor into a choice of a literal, and so on down a chain of
 * them, such as the count of an unrolled loop. That moves the whole chain to the end, for which
 * every condition has to be kept.
 */
static void protect_chains(const struct arb_program *p)
{
   VECTOR_FOREACH (item, &p->instructions) {
      struct arb_instruction *instruction = *item;
      struct arb_operand *operands = instruction->operands;
      enum arb_opcode opcode = instruction->opcode;
      instruction->mark = 0;
      for (unsigned i = 0; i < 2; i++) {
         if (opcode == ARB_CMP && is_literal_operand(&operands[1 + i]))
            instruction->mark = MAX2(instruction->mark, 1 + chain_behind(&operands[2 - i]));
         if ((opcode == ARB_ADD || opcode == ARB_MUL || opcode == ARB_MAD) &&
             chain_behind(&operands[i]) > LONGEST_HARMLESS_CHAIN)
            operands[!i].is_opaque |= is_literal_operand(&operands[!i]);
      }
   }
}

/*
 * The driver folds a sum of two registers into an instruction whose two literals are in a third.
 * Then it inlines those, and fails on the four.
 */
static void hide_pairs_of_literals(const struct arb_program *p)
{
   VECTOR_FOREACH (item, &p->instructions) {
      struct arb_operand *operands = (*item)->operands;
      unsigned literals = 0;
      bool reads_temporary = false;
      for (unsigned i = 0; i < arb_info(*item)->arity; i++) {
         literals += is_literal_operand(&operands[i]) && !arb_is_spelled(p->unit, &operands[i]);
         reads_temporary |= operands[i].values[0]->file == FILE_TEMPORARY;
      }
      for (unsigned i = 0; literals == 2 && reads_temporary && i < 3; i++)
         operands[i].is_opaque |= is_literal_operand(&operands[i]);
   }
}

static bool has_result_scale(const struct arb_operand *operand)
{
   for (unsigned lane = 0; lane < 4 && is_literal_operand(operand); lane++)
      if (operand->values[lane] &&
          arb_is_result_scale(fabsf(operand->values[lane]->parameter->detail.constant.f)))
         return true;
   return false;
}

/*
 * To fold a scale into the instruction before, the driver looks for that. It crashes if the factor
 * is in a vector that several instructions write, and none of it comes from the first of those.
 */
static void hide_scales_of_parts(const struct arb_program *p)
{
   VECTOR_FOREACH (item, &p->instructions) {
      struct arb_instruction *reader = *item;
      struct arb_operand *operands = reader->operands;
      reader->mark = 0;
      for (unsigned at = 0; at < 4u * arb_info(reader)->arity; at++) {
         const struct arb_value *value = operands[at / 4].values[at % 4];
         if (value && value->writer && !arb_has_one_source(&operands[at / 4]))
            value->writer->mark = IS_PART;
         /* The driver drops a copy. */
         if (value && value->writer && reader->opcode == ARB_MOV)
            reader->mark |= value->writer->mark;
      }
      for (unsigned at = 0; at < 8 && (reader->opcode == ARB_MUL || reader->opcode == ARB_MAD);
           at++) {
         const struct arb_value *value = operands[at / 4].values[at % 4];
         if (value && value->writer && value->writer->mark)
            operands[!(at / 4)].is_opaque |= has_result_scale(&operands[!(at / 4)]);
      }
   }
}

void arb_disguise(struct arb_program *p)
{
   protect_chains(p);
   if (p->unit->scales_results)
      hide_scales_of_parts(p);
   if (p->unit->inlines_literals)
      hide_pairs_of_literals(p);
   if (p->unit->presubtracts)
      disguise_sums(p);
   if (p->unit->keeps_order)
      anchor_coordinates(p);
   if (p->unit->dots_spoil_w && p->instructions.count > LENGTH_THAT_MAY_SPOIL_W)
      keep_dots_from_w(p);
}
