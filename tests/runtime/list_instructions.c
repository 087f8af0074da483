/*
 * list-instructions ISA BITS: prints each instruction that the generator has for that target, with
 * many operands. A line is its bytes, its name, and the operands that a disassembler should find.
 */
#include <stdio.h>
#include <stdlib.h>

#include "runtime/x86/instructions.h"
#include "util/macros.h"

static const char *const names[] = {
#define X(name, ...) #name,
   X86_INSTRUCTIONS(X)
#undef X
};

static const int32_t offsets[] = {0, 4, 8, 64, 124, 128, 512, 1016, 8128, 8192, 100032};

/* Some operands are general or mask registers, of which there are eight. */
static bool has_few(const struct x86_op_info *info)
{
   return info->properties & (SCALAR | SHORT_VEX);
}

static struct x86_instruction choose_operands(struct x86_target target, enum x86_op op, unsigned n)
{
   const struct x86_op_info *info = &x86_ops[op];
   unsigned count = has_few(info) ? 8 : x86_register_count(target);
   struct x86_instruction in = {.op = op,
                                .reg = n % count,
                                .source = (5 * n + 3) % count,
                                .place.reg = (7 * n + 1) % count,
                                .immediate = info->properties & IMM32 ? 0x12345 : 0x70};
   if (op == X86_MOVMSKPS || op == X86_PMOVD2M ||
       (info->properties & COMPARES && target.isa == ISA_AVX512))
      in.reg %= 8;
   if (op == X86_PMOVM2D)
      in.place.reg %= 8;
   bool needs_register = info->form == FORM_SHIFT || info->properties & SHORT_VEX ||
                         op == X86_MOVMSKPS || op == X86_PMOVD2M || op == X86_PMOVM2D;
   if (info->properties & PARTIAL || (n / count % 2 && !needs_register))
      in.place = (struct x86_place){.reg = (const uint8_t[]){BX, SI, DI, DX, BP}[n % 5],
                                    .is_memory = true,
                                    .is_indexed = n % 3 == 0,
                                    .offset = offsets[n % COUNT_OF(offsets)]};
   if (info->properties & PARTIAL && target.isa == ISA_AVX512)
      in.mask = n % 8;
   if (info->form == FORM_SHIFT && target.isa == ISA_BASELINE)
      in.place.reg = in.reg;
   return in;
}

static void print_place(struct x86_place place)
{
   if (place.is_memory)
      printf(" [%u,%d,%d]", place.reg, place.is_indexed, place.offset);
   else
      printf(" %u", place.reg);
}

static void print_operands(struct x86_target target, const struct x86_instruction *in)
{
   const struct x86_op_info *info = &x86_ops[in->op];
   enum x86_form form = info->form;
   bool is_short = target.isa == ISA_BASELINE;
   if (form != FORM_STORE && form != FORM_PLACE && form != FORM_BARE)
      printf(in->mask ? " %u{k%u}" : " %u", in->reg, in->mask);
   if (!is_short && (form == FORM_BINARY || form == FORM_TERNARY || form == FORM_BLEND))
      printf(" %u", in->source);
   if (form != FORM_BARE && !(form == FORM_SHIFT && is_short))
      print_place(in->place);
   if (form == FORM_STORE)
      printf(" %u", in->reg);
   if (form == FORM_BLEND)
      printf(" %d", in->immediate >> 4);
   else if (info->properties & (IMM8 | IMM32))
      printf(" #%d", in->immediate);
}

int main(int argc, char **argv)
{
   if (argc != 3)
      return EXIT_FAILURE;
   struct x86_target target = {.isa = strtol(argv[1], NULL, 10),
                               .is_64_bit = strtol(argv[2], NULL, 10) == 64};
   for (enum x86_op op = 0; op < X86_OP_COUNT; op++) {
      for (unsigned n = 0; n < 128 && !(x86_ops[op].properties & NOT_SSE2 << target.isa); n++) {
         struct x86_instruction instruction = choose_operands(target, op, n);
         uint8_t bytes[X86_LONGEST_INSTRUCTION], *end = x86_encode(target, &instruction, bytes);
         for (const uint8_t *byte = bytes; byte < end; byte++)
            printf("%02x", *byte);
         printf(" %s", names[op]);
         print_operands(target, &instruction);
         printf("\n");
      }
   }
   return EXIT_SUCCESS;
}
