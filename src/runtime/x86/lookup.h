/*
 * Texture lookups, compiled into the shader for the state that their unit has. They follow the
 * runtime's sampler operation for operation, and so give its very bits.
 */
#ifndef RUNTIME_X86_LOOKUP_H
#define RUNTIME_X86_LOOKUP_H

#include "runtime/x86/builder.h"

struct lookup {
   struct builder *b;
   unsigned unit;
   enum arbsl_texture_target target;
   const struct sampler_key *key;
   unsigned form;
   value at[3], reference; /* as in struct point */
};

bool x86_can_compile_lookup(const struct sampler_key *key, unsigned form);
/* `rows` are the lookup's operands, with 0 for those that it lacks. */
void x86_compile_lookup(struct lookup *lookup, const value *rows, value *texel);

/* Filters the level that each lane has in `levels`, or the base level if that is 0. */
void x86_filter_level(const struct lookup *lookup, bool is_linear, value levels, value *color);

static inline value unit_field(const struct lookup *lookup, enum x86_given_kind kind, size_t offset)
{
   return x86_given(lookup->b, kind, lookup->unit * sizeof(struct unit) + offset);
}

/* A field of the unit, or an element of one, where `lookup` is the lookup. */
#define UNIT_ELEMENT(field, index) \
   unit_field(lookup, GIVEN_UNIT_WORD, offsetof(struct unit, field) + (index) * sizeof(int))
#define UNIT_WORD(field) UNIT_ELEMENT(field, 0)
#define UNIT_TABLE(field) unit_field(lookup, GIVEN_UNIT_POINTER, offsetof(struct unit, field))

static inline value lerp(struct builder *b, value from, value to, value weight)
{
   return x86_mad(b, OP(SUBPS, to, from), weight, from);
}

#endif
