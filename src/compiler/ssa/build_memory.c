/*
 * Keeps a large variable in memory if a variable index writes to it, since selects would cost every
 * element. Each access takes the one before it as an operand, and so they stay in order.
 */
#include "compiler/ssa/builder.h"

enum {
   MOST_SELECTED_PLACES = 16,
   MOST_WORDS = 1 << 16, /* of all variables together */
};

void builder_note_indexed_write(struct builder *b, const struct tree_variable *variable,
                                unsigned places)
{
   struct memory *memory = &b->wanted_memory;
   if (!b->options->has_memory || places <= MOST_SELECTED_PLACES ||
       variable->storage != STORAGE_PRIVATE || map_get(&memory->parts, variable) ||
       memory->words + variable->type->size > MOST_WORDS)
      return;
   union ssa_detail *part = ARENA_NEW(b->arena, union ssa_detail);
   *part = (union ssa_detail){.part = {.first = memory->words, .last = variable->type->size - 1}};
   map_put(b->arena, &memory->parts, variable, part);
   memory->words += variable->type->size;
}

bool builder_is_in_memory(const struct builder *b, const struct tree_variable *variable)
{
   return variable && map_get(&b->memory.parts, variable);
}

static struct ssa_value *add_access(struct builder *b, enum ssa_op op,
                                    const struct tree_variable *variable, struct ssa_value *index,
                                    struct ssa_value *word)
{
   const union ssa_detail *part = map_get(&b->memory.parts, variable);
   struct ssa_value *operands[] = {b->last_access, index, word};
   return b->last_access = ssa_append(b->g, op, TYPE_INT, *part, word ? 3 : 1 + !!index, operands);
}

/* It needs no condition, for the variable does not exist in the lanes that are not running. */
void builder_clear_memory(struct builder *b, const struct tree_variable *variable)
{
   if (builder_is_in_memory(b, variable))
      add_access(b, SSA_CLEAR, variable, NULL, NULL);
}

struct ssa_value *builder_read_memory(struct builder *b, const struct tree_variable *variable,
                                      struct ssa_value *index, enum type_kind type)
{
   struct ssa_value *word = add_access(b, SSA_READ, variable, index, NULL);
   if (type == TYPE_BOOL)
      return SSA(b->g, IEQ, word, ssa_int(b->g, 1));
   return type == TYPE_FLOAT ? SSA(b->g, AS_FLOAT, word) : word;
}

void builder_write_memory(struct builder *b, const struct tree_variable *variable,
                          struct ssa_value *index, struct ssa_value *condition,
                          struct ssa_value *value)
{
   if (value->type != TYPE_INT)
      value = ssa_apply(b->g, value->type == TYPE_BOOL ? SSA_B2I : SSA_AS_INT, &value);
   condition = SSA(b->g, AND, condition, builder_running_lanes(b));
   add_access(b, SSA_WRITE, variable, SSA(b->g, SELECT, condition, index, ssa_int(b->g, -1)),
              value);
}
