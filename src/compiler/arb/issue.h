/* Native instructions as far as counting them needs: the unit that each takes, and their order. */
#ifndef COMPILER_ARB_ISSUE_H
#define COMPILER_ARB_ISSUE_H

#include "compiler/arb/chip.h"

enum step_kind {
   STEP_FREE,     /* it is part of another */
   STEP_RGB,      /* at most three lanes, or a DP3 */
   STEP_ALPHA,    /* a lane that is in w */
   STEP_SCALAR,   /* a lane that may go to either unit */
   STEP_FUNCTION, /* such as RSQ: the alpha unit computes it, and the RGB unit copies it to x */
   STEP_BOTH,
   STEP_LOOKUP,
   STEP_KILL,
   STEP_KIND_COUNT,
};

struct step {
   uint8_t kind;
   bool is_output;
   unsigned waiting; /* for so many others */
   VECTOR(struct step *) followers;
   struct step *next; /* in the program, and later among those that are ready */
};

struct issue_count {
   unsigned arithmetic, indirections;
};

/* Plays a driver that issues whatever is ready, in pairs where it can. That uses the list up. */
struct issue_count count_issues(const struct arb_unit *unit, struct step *first);

#endif
