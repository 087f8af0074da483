/*
 * Packing can leave a product that only sums read. The driver would make a MAD of each sum, so this
 * does it first, where the layout of the parameters and the estimate can see it.
 */
#include "compiler/arb/backend.h"
#include "compiler/arb/cost.h"

/* The product that is the whole of that operand of a sum, or NULL. */
static struct arb_instruction *find_product(const struct arb_instruction *sum, unsigned index)
{
   const struct arb_operand *term = &sum->operands[index];
   struct arb_instruction *writer = term->values[0] ? term->values[0]->writer : NULL;
   bool is_product = writer && writer->opcode == ARB_MUL && !writer->saturates;
   return sum->opcode == ARB_ADD && is_product && arb_has_one_source(term) ? writer : NULL;
}

/* Leaves `mark` set on the products that have to stay. */
static void mark_needed(const struct arb_program *p)
{
   VECTOR_FOREACH (item, &p->instructions) {
      struct arb_instruction *reader = *item;
      reader->mark = reader->opcode != ARB_MUL || reader->results[0]->file != FILE_TEMPORARY ||
                     (reader->operands[0].values[0]->file == FILE_PARAMETER &&
                      reader->operands[1].values[0]->file == FILE_PARAMETER) ||
                     arb_bundle_size(reader->results[0]) > reader->width;
      for (unsigned at = 0; at < 4u * arb_info(reader)->arity; at++) {
         const struct arb_value *source = reader->operands[at / 4].values[at % 4];
         if (source && source->writer)
            source->writer->mark |=
               !find_product(reader, at / 4) || (at >= 4 && find_product(reader, 0));
      }
   }
}

static void fuse(struct arb_instruction *sum, unsigned index, const struct arb_instruction *product)
{
   struct arb_operand term = sum->operands[index];
   /* A literal takes no sign, so that goes to the factor that is no parameter. */
   unsigned signed_factor = product->operands[0].values[0]->file == FILE_PARAMETER;
   sum->opcode = ARB_MAD;
   sum->operands[2] = sum->operands[!index];
   for (unsigned i = 0; i < 2; i++) {
      sum->operands[i] = (struct arb_operand){0};
      for (unsigned lane = 0; lane < sum->width; lane++) {
         arb_copy_lane(&sum->operands[i], lane, &product->operands[i],
                       arb_native_component(term.values[lane]));
         sum->operands[i].modifiers[lane] ^= i == signed_factor ? term.modifiers[lane] : 0;
      }
   }
}

void arb_fuse_products(struct arb_program *p)
{
   mark_needed(p);
   unsigned kept = 0;
   VECTOR_FOREACH (item, &p->instructions) {
      struct arb_instruction *instruction = *item;
      for (unsigned i = 0; i < 2 && instruction->opcode == ARB_ADD; i++) {
         const struct arb_instruction *product = find_product(instruction, i);
         if (product && !product->mark)
            fuse(instruction, i, product);
      }
      if (instruction->mark)
         p->instructions.items[kept++] = instruction;
   }
   p->instructions.count = kept;
}
