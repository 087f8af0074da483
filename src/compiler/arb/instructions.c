#include "compiler/arb/instructions.h"

const struct arb_opcode_info arb_opcodes[ARB_OPCODE_COUNT] = {
#define X(name, arity, shape, flags, dialects) \
   [ARB_##name] = {#name, arity, SHAPE_##shape, flags, dialects},
   ARB_OPCODES(X)
#undef X
};

const struct arb_shape_info arb_shapes[SHAPE_COUNT] = {
   [SHAPE_LANES] = {.is_arithmetic = true, .follows_results = true},
   [SHAPE_SCALAR] = {.has_scalar_operands = true, .is_arithmetic = true},
   [SHAPE_DOT] = {.is_arithmetic = true},
   [SHAPE_INDEXED] = {.has_scalar_operands = true, .follows_results = true},
   [SHAPE_FLOW] = {.has_scalar_operands = true},
};

struct arb_value *arb_new_value(struct arena *arena, enum arb_file file, int index, int component)
{
   struct arb_value *value = ARENA_NEW(arena, struct arb_value);
   value->file = file;
   value->index = index;
   value->component = (int8_t)component;
   value->next_in_bundle = value;
   return value;
}

struct arb_instruction *arb_new_instruction(struct arena *arena, enum arb_opcode opcode,
                                            const struct position *position)
{
   struct arb_instruction *instruction = ARENA_NEW(arena, struct arb_instruction);
   instruction->opcode = opcode;
   instruction->width = 1;
   instruction->position = position;
   return instruction;
}

void arb_add_result(struct arb_instruction *instruction, unsigned lane, struct arb_value *value)
{
   instruction->results[lane] = value;
   instruction->width = (uint8_t)(lane + 1);
   value->writer = instruction;
}

unsigned arb_bundle_size(const struct arb_value *value)
{
   unsigned size = 1;
   for (const struct arb_value *v = value->next_in_bundle; v != value; v = v->next_in_bundle)
      size++;
   return size;
}

bool arb_in_one_bundle(const struct arb_value *a, const struct arb_value *b)
{
   const struct arb_value *v = a->next_in_bundle;
   while (v != a && v != b)
      v = v->next_in_bundle;
   return v == b;
}

static unsigned fixed_components(const struct arb_value *value)
{
   unsigned mask = 0;
   const struct arb_value *v = value;
   do {
      mask |= v->component == UNPLACED ? 0 : 1u << v->component;
      v = v->next_in_bundle;
   } while (v != value);
   return mask;
}

bool arb_bundles_fit(const struct arb_value *a, const struct arb_value *b)
{
   return arb_bundle_size(a) + arb_bundle_size(b) <= 4 &&
          !(fixed_components(a) & fixed_components(b));
}

void arb_splice_bundles(struct arb_value *a, struct arb_value *b)
{
   struct arb_value *after_a = a->next_in_bundle;
   a->next_in_bundle = b->next_in_bundle;
   b->next_in_bundle = after_a;
}
