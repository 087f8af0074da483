/* Where in the order of a plan each value of an SSA graph is computed. */
#ifndef COMPILER_SIMD_SCHEDULE_H
#define COMPILER_SIMD_SCHEDULE_H

#include "compiler/ssa/ssa.h"

/*
 * Values that run together: the whole shader, a loop up to its test, the rest of that loop, or the
 * side of a branch, which is all that some selects need only where their condition is true, or only
 * where it is false. A side runs before the first of those selects.
 */
struct region {
   struct region *parent;
   unsigned depth;
   const struct ssa_loop *loop; /* the innermost one around it */
   struct ssa_value *first;     /* then the placement's `next` */
   unsigned cost;               /* with that of the regions in it */
   bool is_started;             /* it, or one in it, has a value */
   bool is_planned;             /* for the planner's use */
};

struct placement {
   struct region *region;
   struct ssa_value *next;
   struct region *sides[2]; /* of a select: for true, and for false */
   unsigned use_count;
   bool is_varying; /* it differs between lanes that are in the same iteration of their loops */
};

/* The first of a loop's results stands for the loop, in the region around it. */
struct loop_schedule {
   struct region *head, *tail;
   VECTOR(struct ssa_value *) phis, results;
};

/* Values below SSA_RATE_VARYING are in no region, and nor are phis. */
struct schedule {
   struct region *root;
   struct region *kept;          /* in the root: for the fragments that are not discarded */
   struct placement *placements; /* by id */
   struct loop_schedule *loops;  /* by index */
};

/* Needs the live values marked. The schedule lives in the scratch arena. */
struct schedule schedule_graph(const struct ssa_graph *g);

/* The output that says whether a fragment was discarded; NULL if none can be. */
static inline struct ssa_value *graph_discard(const struct ssa_graph *g)
{
   return g->stage == ARBSL_STAGE_FRAGMENT ? ssa_output(g, 4 * FRAGMENT_DISCARD) : NULL;
}

/* Which fragments were discarded before the loop; NULL if that makes no difference. */
static inline struct ssa_value *loop_discard(const struct ssa_loop *loop)
{
   return loop->discarded->is_live && !ssa_is(loop->discarded, 0) ? loop->discarded : NULL;
}

/* What a value costs, in about the time of an addition. */
unsigned value_cost(const struct ssa_value *v);

#endif
