/* How the CPU makes a program's local parameters from the uniform values. */
#ifndef COMPILER_ARB_PRESHADER_H
#define COMPILER_ARB_PRESHADER_H

#include "compiler/arb/backend.h"
#include "compiler/arb/update.h"
#include "compiler/ssa/preshader.h"

/* Four for each local parameter; NULL for a component that is unused, or that holds state. */
value_list arb_local_values(const struct arb_program *p);
/* Its results are those values. */
void preshader_write(struct preshader *preshader, const struct arb_program *p);

#endif
