/* Whether two instructions can be one, and making them so. Their order is pack.c's concern. */
#ifndef COMPILER_ARB_JOIN_H
#define COMPILER_ARB_JOIN_H

#include "compiler/arb/instructions.h"

enum { CANNOT_JOIN = -1 };

/* How to join, at a cost in bundles that have to share a register. */
struct join {
   int cost;
   bool swaps; /* the first two operands of the one that is taken in */
};

/* The two have one opcode, saturate alike, and have at most four lanes between them. */
struct join arb_plan_join(const struct arb_instruction *into, const struct arb_instruction *taken);
void arb_join(struct arb_instruction *into, struct arb_instruction *taken, struct join plan);

#endif
