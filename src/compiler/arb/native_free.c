/* The instructions that cost nothing, because a chip does their work within another. */
#include "compiler/arb/estimator.h"

bool is_plain_sum(const struct estimator *e, const struct arb_instruction *sum)
{
   const struct arb_operand *terms = sum->operands;
   for (unsigned i = 0; i < 2; i++)
      if (is_number(e, sum, i, 1))
         return terms[!i].modifiers[0] == MODIFIER_NEGATE &&
                terms[!i].values[0]->file != FILE_INPUT;
   for (unsigned lane = 0; lane < sum->width; lane++)
      if (component_read(&terms[0], lane) != component_read(&terms[1], lane))
         return false;
   return !is_literal(e, &terms[0]) && !is_literal(e, &terms[1]);
}

static bool is_absolute(const struct arb_value *value)
{
   return value->writer && value->writer->opcode == ARB_ABS;
}

/* An instruction reads three registers, and such a sum takes two of them. */
static bool can_take_sum(const struct estimator *e, const struct arb_instruction *reader,
                         const struct arb_instruction *sum)
{
   const struct arb_operand *terms = sum->operands;
   unsigned registers = is_literal(e, &terms[0]) || is_literal(e, &terms[1]) ? 1 : 2;
   for (unsigned i = 0; i < arb_info(reader)->arity; i++) {
      const struct arb_operand *operand = &reader->operands[i];
      const struct arb_value *value = operand->values[0];
      if (value->writer == sum && !arb_has_one_source(operand))
         return false;
      registers +=
         value->writer != sum && !is_test(reader, 0) && !arb_is_spelled(e->unit, operand) &&
         !arb_same_source(value, terms[0].values[0]) && !arb_same_source(value, terms[1].values[0]);
   }
   return registers <= 3 && !arb_samples(reader);
}

void note_readers(struct estimator *e)
{
   const arb_instruction_list *list = &e->p->instructions;
   for (unsigned i = 0; i < list->count; i++)
      list->items[i]->mark = i;
   for (unsigned i = 0; i < list->count; i++) {
      const struct arb_instruction *reader = list->items[i];
      for (unsigned at = 0; at < 4u * arb_info(reader)->arity; at++) {
         const struct arb_value *value = reader->operands[at / 4].values[at % 4];
         if (!value || !value->writer)
            continue;
         struct fact *fact = fact_of(e, value->writer);
         fact->is_copied |= value->use_count > 1 || arb_has_one_source(&reader->operands[at / 4]) ||
                            !arb_is_written_in_place(e->unit, &reader->operands[at / 4], at % 4);
         fact->has_other_readers |= !is_test(reader, at / 4);
         if (fact->reader_count && fact->last_reader == i)
            continue;
         fact->reader_count++;
         fact->last_reader = i;
         if (e->unit->presubtracts && value->writer->opcode == ARB_ADD)
            fact->needs_register |= !can_take_sum(e, reader, value->writer);
         else if (value->writer->opcode == ARB_FLR)
            fact->needs_register |= reader->opcode == ARB_MAD || arb_samples(reader);
      }
   }
}

static bool is_result_scale(const struct estimator *e, const struct arb_instruction *product)
{
   for (unsigned i = 0; i < 2; i++) {
      const struct arb_instruction *writer = product->operands[!i].values[0]->writer;
      if (!is_literal(e, &product->operands[i]) || !writer || arb_is_texture(writer) ||
          writer->saturates || fact_of(e, writer)->reader_count != 1 ||
          fact_of(e, writer)->is_free || writer->width != product->width)
         continue;
      float factor = product->operands[i].values[0]->parameter->detail.constant.f;
      return is_number(e, product, i, factor) && arb_is_result_scale(factor);
   }
   return false;
}

static bool is_free_sum(struct estimator *e, const struct arb_instruction *sum)
{
   const struct fact *fact = fact_of(e, sum);
   /* The driver turns a difference that is only tested back into a comparison. */
   if (!e->unit->expansions[ARB_SLT] && e->unit->rebuilds_vectors && !fact->has_other_readers)
      return true;
   struct fact *reader = &e->facts[fact->last_reader];
   if (!e->unit->presubtracts || fact->needs_register || fact->reads_sum || reader->reads_sum ||
       !is_plain_sum(e, sum) || is_absolute(sum->operands[0].values[0]) ||
       is_absolute(sum->operands[1].values[0]))
      return false;
   reader->reads_sum = true;
   return true;
}

bool costs_nothing(struct estimator *e, const struct arb_instruction *instruction)
{
   const struct arb_value *result = instruction->results[0];
   if (!result || result->file != FILE_TEMPORARY || instruction->saturates)
      return false;
   switch (instruction->opcode) {
   case ARB_ABS:
      return e->unit->has_abs;
   case ARB_ADD:
      return is_free_sum(e, instruction);
   case ARB_MUL:
      return e->unit->scales_results && is_result_scale(e, instruction);
   case ARB_MOV:
   case ARB_SWZ: /* it only pads a dot product */
      return e->unit->dots_pairs &&
             arb_is_zero_or_unit(instruction->operands[0].values[instruction->width - 1]) &&
             e->p->instructions.items[fact_of(e, instruction)->last_reader]->opcode == ARB_DP3;
   default:
      return false;
   }
}
