/* The registers between the two stages, which both declare alike. */
#ifndef COMPILER_HLSL_VARYINGS_H
#define COMPILER_HLSL_VARYINGS_H

#include "compiler/hlsl/writer.h"

/* The distances that clip, which model 3 tests in the fragment stage, borrow these two slots. */
enum { CLIPPING_SLOT = VARYING_POINT_SIZE };

/* A variable, or a member of one, that takes the same components of consecutive registers. */
struct varying {
   const char *name;
   const struct type *type;
   const struct tree_variable *variable; /* gives the qualifiers */
   unsigned slot;                        /* its first enum varying_slot */
   unsigned first_register, component;
};

struct varying_register {
   const char *name;            /* of the field; NULL if it has none */
   const struct varying *first; /* NULL for a gap */
   unsigned components;         /* a bit for each that is taken */
   bool is_fixed;               /* it follows what a stage alone declares, and is a float4 */
};

struct varyings {
   VECTOR(struct varying) list;
   VECTOR(struct varying_register) registers;
   const char *semantic;
   bool is_packed; /* they may share registers */
};

typedef VECTOR(struct tree_variable) variable_list;

/*
 * declarations.c: those of the user's, for a stage alone, in the order of their names. One that is
 * never used is not `is_global`, and has slots that no other has.
 */
variable_list hlsl_declared_varyings(struct writer *w, enum storage storage);

/* The stage's input or output that starts at that slot; NULL if it has none, or is not there. */
const struct tree_variable *hlsl_find_variable(const struct tree_shader *shader,
                                               enum storage storage, unsigned location);
/* Whether the vertex stage gives distances to clip against. */
bool hlsl_clips(const struct writer *w);
/* Lays them out, adds their bindings, and adds the fields to `fields`. */
void hlsl_place_varyings(struct writer *w, struct varyings *varyings, struct text *fields);
/* The place of one of a varying's vectors in the struct `whole`. */
const char *hlsl_varying_vector(struct writer *w, const struct varyings *varyings,
                                const struct varying *varying, unsigned index, const char *whole);

#endif
