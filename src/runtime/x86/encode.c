/* From an instruction to its bytes: Intel's manual, volume 2, chapter 2. */
#include "runtime/x86/instructions.h"

const struct x86_op_info x86_ops[X86_OP_COUNT] = {
#define X(name, its_form, its_prefix, its_opcode, its_digit, its_properties) \
   {.form = FORM_##its_form,                                                 \
    .prefix = its_prefix,                                                    \
    .opcode = its_opcode,                                                    \
    .digit = its_digit,                                                      \
    .properties = its_properties},
   X86_INSTRUCTIONS(X)
#undef X
};

/* The manual's ModRM.reg, vvvv and ModRM.rm, each with its high bits. */
struct fields {
   unsigned reg, vvvv, rm;
};

static struct fields find_fields(const struct x86_op_info *info, const struct x86_instruction *in)
{
   struct fields fields = {.reg = in->reg, .rm = in->place.reg};
   if (info->form == FORM_SHIFT || info->form == FORM_PLACE)
      fields.reg = info->digit;
   if (info->form == FORM_SHIFT)
      fields.vvvv = in->reg;
   if (info->form == FORM_BINARY || info->form == FORM_TERNARY || info->form == FORM_BLEND)
      fields.vvvv = in->source;
   return fields;
}

static unsigned inverted_bit(unsigned number, unsigned bit)
{
   return ~number >> bit & 1;
}

static unsigned opcode_map(const struct x86_op_info *info)
{
   return info->opcode >> 8 == 0x0f ? 1 : info->opcode >> 8 == 0x0f38 ? 2 : 3;
}

static unsigned packed_prefix(const struct x86_op_info *info)
{
   return info->prefix == 0x66 ? 1 : info->prefix == 0xf3 ? 2 : info->prefix == 0xf2 ? 3 : 0;
}

static uint8_t *put_legacy_prefixes(uint8_t *at, const struct x86_op_info *info, struct fields f,
                                    bool is_wide)
{
   if (info->prefix)
      *at++ = info->prefix;
   unsigned rex = is_wide << 3 | (f.reg >> 3) << 2 | f.rm >> 3;
   if (rex)
      *at++ = 0x40 | rex;
   if (info->opcode >> 8)
      *at++ = 0x0f;
   return at;
}

static uint8_t *put_vex(uint8_t *at, const struct x86_op_info *info, struct fields f)
{
   unsigned r = inverted_bit(f.reg, 3) << 7;
   unsigned last = (~f.vvvv & 15) << 3 | !(info->properties & SHORT_VEX) << 2 | packed_prefix(info);
   if (opcode_map(info) == 1 && f.rm < 8) {
      *at++ = 0xc5;
      *at++ = r | last;
      return at;
   }
   *at++ = 0xc4;
   *at++ = r | 1 << 6 | inverted_bit(f.rm, 3) << 5 | opcode_map(info);
   *at++ = last;
   return at;
}

static uint8_t *put_evex(uint8_t *at, const struct x86_op_info *info, struct fields f,
                         unsigned mask)
{
   *at++ = 0x62;
   *at++ = inverted_bit(f.reg, 3) << 7 | inverted_bit(f.rm, 4) << 6 | inverted_bit(f.rm, 3) << 5 |
           inverted_bit(f.reg, 4) << 4 | opcode_map(info);
   *at++ = !!(info->properties & QUADWORDS) << 7 | (~f.vvvv & 15) << 3 | 4 | packed_prefix(info);
   *at++ = 2 << 5 | inverted_bit(f.vvvv, 4) << 3 | mask;
   return at;
}

static uint8_t *put_number(uint8_t *at, uint32_t number, unsigned size)
{
   for (unsigned i = 0; i < size; i++)
      *at++ = number >> 8 * i;
   return at;
}

/* An offset of one byte counts in `unit`s. */
static uint8_t *put_place(uint8_t *at, unsigned reg, struct x86_place place, int32_t unit)
{
   enum { NO_OFFSET, BYTE_OFFSET, LONG_OFFSET, REGISTER, WITH_INDEX = 4, TIMES_FOUR = 2 };
   int32_t units = place.offset / unit;
   unsigned mode = !place.is_memory                                         ? REGISTER
                   : !place.offset && place.reg != BP                       ? NO_OFFSET
                   : units * unit == place.offset && units == (int8_t)units ? BYTE_OFFSET
                                                                            : LONG_OFFSET;
   *at++ = mode << 6 | (reg & 7) << 3 | (place.is_indexed ? WITH_INDEX : place.reg & 7);
   if (place.is_indexed)
      *at++ = TIMES_FOUR << 6 | AX << 3 | place.reg;
   if (mode == BYTE_OFFSET)
      return put_number(at, units, 1);
   return put_number(at, place.offset, mode == LONG_OFFSET ? 4 : 0);
}

uint8_t *x86_encode(struct x86_target target, const struct x86_instruction *instruction,
                    uint8_t *bytes)
{
   const struct x86_op_info *info = &x86_ops[instruction->op];
   struct fields fields = find_fields(info, instruction);
   int32_t unit = 1;
   if (info->properties & SCALAR || target.isa == ISA_BASELINE) {
      bytes =
         put_legacy_prefixes(bytes, info, fields, target.is_64_bit && info->properties & POINTER);
   } else if (info->properties & SHORT_VEX || target.isa == ISA_AVX2) {
      bytes = put_vex(bytes, info, fields);
   } else {
      bytes = put_evex(bytes, info, fields, instruction->mask);
      unit = !(info->properties & PARTIAL) ? 64 : info->properties & QUADWORDS ? 8 : 4;
   }
   *bytes++ = info->opcode;
   if (info->form != FORM_BARE)
      bytes = put_place(bytes, fields.reg, instruction->place, unit);
   unsigned size = info->properties & IMM32 ? 4 : !!(info->properties & IMM8);
   return put_number(bytes, instruction->immediate, size);
}
