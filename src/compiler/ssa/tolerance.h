/* How much of a change in its rounding each value of a fragment graph can take. */
#ifndef COMPILER_SSA_TOLERANCE_H
#define COMPILER_SSA_TOLERANCE_H

#include "compiler/ssa/ssa.h"

/* Each allows less than the one before. */
enum ssa_tolerance {
   SSA_TOLERATES_ANY,     /* the colours depend on it smoothly */
   SSA_TOLERATES_FACTORS, /* a root or the like reads it, so a zero has to stay a zero */
   SSA_TOLERATES_NONE,    /* something that jumps reads it, such as floor() or a comparison */
   SSA_IS_INVARIANT,      /* the depth comes from it, and other programs must get the same */
};

/* Returns an enum ssa_tolerance for each live value, by id. */
uint8_t *ssa_find_tolerances(const struct ssa_graph *g);

#endif
