/* A stage's variables by name, for callers that know a shader only from its source. */
#ifndef COMPILER_SIMD_VARIABLES_H
#define COMPILER_SIMD_VARIABLES_H

#include "compiler/compiler.h"
#include "compiler/interface.h"

struct named_variable {
   const char *name;
   enum storage storage;
   enum arbsl_base_type base;
   unsigned location;     /* see enum storage */
   unsigned size;         /* in components */
   unsigned element_size; /* the same, unless it is an array */
   unsigned rows;         /* of an input or an output: the components in each slot */
};

typedef VECTOR(struct named_variable) variable_list;

/* The stage's inputs, outputs and built-in state, and all user uniforms; in c->arena. */
variable_list list_variables(struct compiler *c, const struct arbsl_program *program,
                             enum arbsl_stage stage);

/* The number in interface.h of an input's or an output's nth component. */
static inline unsigned variable_component(const struct named_variable *variable, unsigned n)
{
   return 4 * (variable->location + n / variable->rows) + n % variable->rows;
}

#endif
