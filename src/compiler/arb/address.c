/* Spares the ARL of a load that finds its address set, and the MOV where readers still find it. */
#include <limits.h>

#include "compiler/arb/backend.h"

#define NO_ONE_SPAN UINT_MAX

static bool is_same_index(const struct arb_operand *a, const struct arb_operand *b)
{
   return a->values[0] == b->values[0] && a->modifiers[0] == b->modifiers[0];
}

/* In a span the address register keeps its value. */
static void find_spans(struct arb_program *p)
{
   const struct arb_operand *address = NULL;
   unsigned span = 0;
   VECTOR_FOREACH (item, &p->instructions) {
      struct arb_instruction *instruction = *item;
      bool is_load = instruction->opcode == ARB_ARL;
      if (is_load)
         instruction->load.keeps_address = address && is_same_index(address, instruction->operands);
      if (is_load ? !instruction->load.keeps_address : arb_info(instruction)->shape == SHAPE_FLOW) {
         address = is_load ? instruction->operands : NULL;
         span++;
      }
      ARB_FOREACH_SOURCE (source, instruction)
         if (source->address_span != span)
            source->address_span = NO_ONE_SPAN;
      for (unsigned lane = 0; lane < instruction->width && instruction->results[lane]; lane++) {
         struct arb_value *result = instruction->results[lane];
         result->address_span = is_load && !result->address_span ? span : NO_ONE_SPAN;
      }
   }
}

static bool can_be_read_in_place(const struct arb_instruction *load)
{
   for (unsigned lane = 0; lane < load->width; lane++)
      if (load->results[lane]->file != FILE_TEMPORARY ||
          load->results[lane]->address_span == NO_ONE_SPAN)
         return false;
   return !load->saturates && arb_bundle_size(load->results[0]) == load->width;
}

void arb_share_addresses(struct arb_program *p)
{
   if (!p->arrays.count)
      return;
   find_spans(p);
   VECTOR_FOREACH (item, &p->instructions) {
      const struct arb_instruction *load = *item;
      if (load->opcode != ARB_ARL || !can_be_read_in_place(load))
         continue;
      for (unsigned lane = 0; lane < load->width; lane++) {
         load->results[lane]->file = FILE_INDEXED;
         load->results[lane]->index = (int)load->load.array;
         load->results[lane]->component = (int8_t)load->load.columns[lane];
      }
   }
}
