/*
 * A pass copies the live values of a graph into a new one, through a callback. The old graph stays
 * as it was, so a back end can start from it again.
 */
#ifndef COMPILER_SSA_PASS_H
#define COMPILER_SSA_PASS_H

#include "compiler/ssa/ssa.h"

struct ssa_rewriter {
   const struct ssa_graph *old;
   struct ssa_graph *g;         /* new values get the position and origin of the one in hand */
   struct ssa_value **copies;   /* by old id */
   struct ssa_value **operands; /* the copies of those of the value in hand, free to change */
   void *data;
};

struct ssa_pass {
   const char *name;
   /* Returns what stands for the value in the new graph, or NULL to copy it with `operands`. */
   struct ssa_value *(*rewrite)(struct ssa_rewriter *r, const struct ssa_value *v);
   /* Optional. Returns what that output is to be, or NULL for the copy of its value. */
   struct ssa_value *(*output)(struct ssa_rewriter *r, unsigned component);
};

/* Needs the liveness of `old`, and leaves that of the result, which it dumps and validates. */
struct ssa_graph *ssa_run_pass(const struct ssa_graph *old, const struct ssa_pass *pass,
                               void *data);

/* The default copy of the value in hand, for a callback that wants to look at it. */
struct ssa_value *ssa_keep(struct ssa_rewriter *r, const struct ssa_value *v);

/* A value like `v`, which is no phi and no result, with other operands; folded and numbered. */
struct ssa_value *ssa_copy(struct ssa_graph *g, const struct ssa_value *v,
                           struct ssa_value *const *operands);

/* Brings values of one graph into another, with all that they depend on; none is in a loop. */
struct ssa_import {
   const struct ssa_graph *from;
   struct ssa_graph *to;
   /* In place of ssa_copy(), unless it is NULL. It is needed if the values depend on an input. */
   struct ssa_value *(*copy)(struct ssa_graph *to, const struct ssa_value *v,
                             struct ssa_value **operands);
};

/* Replaces each of the values that is not NULL by its copy. */
void ssa_import(const struct ssa_import *import, struct ssa_value **values, size_t count);

#endif
