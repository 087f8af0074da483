/*
 * The entry point. GLSL's inputs and outputs are static variables, and main() moves them from and
 * to Direct3D's registers and conventions around a call of the shader's own gl_main().
 */
#ifndef COMPILER_HLSL_ENTRY_H
#define COMPILER_HLSL_ENTRY_H

#include "compiler/hlsl/varyings.h"

struct entry {
   struct writer *w;
   struct text inputs, outputs; /* the fields of the two structs */
   struct text before, after;   /* the statements around the call */
   struct varyings varyings;
   VECTOR(const char *) slots; /* what the stage has in each enum varying_slot, or NULL */
};

/* NULL if the stage has no such variable. */
const char *entry_variable(const struct entry *e, enum storage storage, unsigned location);
part_list entry_vectors(const struct entry *e, const struct tree_variable *variable);
const char **entry_slot(struct entry *e, unsigned slot);
void entry_bind(struct entry *e, enum arbsl_hlsl_list list, const struct tree_variable *variable,
                const char *semantic, unsigned index);

void vertex_entry(struct entry *e);
void fragment_entry(struct entry *e);

#endif
