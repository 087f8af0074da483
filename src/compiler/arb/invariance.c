/*
 * Mesa's drivers regroup a sum, or move a literal, if nothing else reads the part in between. Two
 * programs that share an invariant output would then round it differently. No such rule applies to
 * a sum that has a product as a term, or to a number that the driver cannot see.
 */
#include "compiler/arb/backend.h"

static bool writes_invariant(const struct arb_instruction *instruction)
{
   for (unsigned lane = 0; lane < instruction->width; lane++)
      if (instruction->results[lane] && instruction->results[lane]->is_invariant)
         return true;
   return false;
}

/* Copies are no barrier to the driver. */
static bool may_read_sum(const struct arb_instruction *reader)
{
   ARB_FOREACH_SOURCE (source, reader) {
      const struct arb_instruction *writer = source->writer;
      if (writer && (writer->opcode == ARB_ADD || writer->opcode == ARB_MAD ||
                     writer->opcode == ARB_XPD || writer->opcode == ARB_MOV ||
                     writer->opcode == ARB_SWZ || arb_info(writer)->shape == SHAPE_DOT))
         return true;
   }
   return false;
}

void arb_shield_invariants(struct arb_program *p)
{
   for (unsigned i = p->instructions.count; i--;) {
      struct arb_instruction *instruction = p->instructions.items[i];
      if (!writes_invariant(instruction))
         continue;
      /* Packing has made values of its own, to gather operands. */
      ARB_FOREACH_SOURCE (source, instruction)
         source->is_invariant |= source->file == FILE_TEMPORARY;
      bool is_last_copy =
         instruction->opcode == ARB_MOV && instruction->results[0]->file == FILE_OUTPUT;
      if (instruction->opcode == ARB_SWZ || is_last_copy)
         continue;
      if (instruction->opcode == ARB_ADD && may_read_sum(instruction))
         arb_disguise_sum(p, instruction);
      for (unsigned n = 0; n < arb_info(instruction)->arity; n++) {
         struct arb_operand *operand = &instruction->operands[n];
         operand->is_opaque |= arb_is_literal(operand->values[arb_leading_lane(operand)]);
      }
   }
}
