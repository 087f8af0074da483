/*
 * Hides from a driver what it would compile wrongly or badly. The means is a product with a 1 that
 * is in a local parameter, where the driver cannot see it.
 */
#include "compiler/arb/backend.h"
#include "compiler/arb/cost.h"

/* The driver of the R500 numbers its values, and only a number from 128 on does harm. */
enum { LENGTH_THAT_MAY_SPOIL_W = 60 };

static struct arb_operand hidden_one(const struct arb_program *p, unsigned width)
{
   struct arb_operand one = {.is_opaque = true};
   for (unsigned lane = 0; lane < width; lane++)
      one.values[lane] = p->one;
   return one;
}

/* ---- Sums ---- */

/* The driver would fold such a sum into its reader, with a swizzle that only registers have. */
static void mark_shuffled_sources(const struct arb_instruction *reader)
{
   for (unsigned i = 0; i < arb_info(reader)->arity; i++) {
      const struct arb_operand *operand = &reader->operands[i];
      bool is_shuffled = reader->opcode == ARB_XPD || arb_is_shuffled(reader, operand) ||
                         (reader->opcode == ARB_ABS && reader->mark);
      for (unsigned lane = 0; lane < 4 && is_shuffled; lane++)
         if (operand->values[lane] && operand->values[lane]->writer)
            operand->values[lane]->writer->mark = true;
   }
}

static void disguise_sums(struct arb_program *p)
{
   VECTOR_FOREACH (item, &p->instructions)
      (*item)->mark = p->strategy.is_cautious;
   for (unsigned i = p->instructions.count; i--;) {
      struct arb_instruction *sum = p->instructions.items[i];
      if (p->unit->swizzles)
         mark_shuffled_sources(sum);
      if (sum->opcode != ARB_ADD || !sum->mark || sum->saturates ||
          sum->results[0]->file != FILE_TEMPORARY)
         continue;
      sum->opcode = ARB_MAD;
      sum->operands[2] = sum->operands[1];
      sum->operands[1] = hidden_one(p, sum->width);
   }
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

void arb_disguise(struct arb_program *p)
{
   if (p->unit->presubtracts)
      disguise_sums(p);
   if (p->unit->keeps_order)
      anchor_coordinates(p);
   if (p->unit->dots_spoil_w && p->instructions.count > LENGTH_THAT_MAY_SPOIL_W)
      keep_dots_from_w(p);
}
