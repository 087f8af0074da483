/* How the CPU makes a program's local parameters from the uniform values. */
#ifndef COMPILER_ARB_RECIPE_H
#define COMPILER_ARB_RECIPE_H

#include "compiler/arb/backend.h"
#include "compiler/arb/update.h"
#include "compiler/ssa/recipe.h"

/* Four for each local parameter; NULL for a component that is unused, or that holds state. */
value_list arb_local_values(const struct arb_program *p);
/* Its results are those values. */
void recipe_write(struct recipe *recipe, const struct arb_program *p);

#endif
