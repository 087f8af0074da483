/* Whether two instructions can be one, and making them so. Their order is pack.c's concern. */
#ifndef COMPILER_ARB_JOIN_H
#define COMPILER_ARB_JOIN_H

#include "compiler/arb/backend.h"

enum { CANNOT_JOIN = -1 };

enum lane_order { ORDER_INTO_FIRST, ORDER_TAKEN_FIRST, ORDER_BY_ROW };

/* How to join, at a cost in bundles that have to share a register. */
struct join {
   int cost;
   bool swaps;                         /* the first two operands of the one that is taken in */
   uint8_t order;                      /* enum lane_order */
   const struct widening *widening[2]; /* of the opcode of each; NULL to keep it */
};

/*
 * The two saturate alike, and have at most four lanes between them. On a chip with a model, a join
 * has to save native instructions.
 */
struct join arb_plan_join(const struct arb_program *p, const struct arb_instruction *into,
                          const struct arb_instruction *taken);
void arb_join(const struct arb_program *p, struct arb_instruction *into,
              struct arb_instruction *taken, struct join plan);

/* Whether the results of the two are read together, as parts of one vector. */
bool arb_are_kin(const struct arb_instruction *a, const struct arb_instruction *b);
#endif
