/*
 * A preshader computes values that are the same for a whole draw, and outlives their graph. It is
 * the one evaluator of such values, for the local parameters of ARB programs and for the CPU
 * runtime. Its arithmetic is that of folding: ssa_evaluate() and ssa_picked_entry().
 */
#ifndef COMPILER_SSA_PRESHADER_H
#define COMPILER_SSA_PRESHADER_H

#include "compiler/index_range.h"
#include "compiler/ssa/ssa.h"

/* Uniform values that go into cells as they lie. */
struct preshader_span {
   unsigned cell, uniform, count;
   bool feeds_steps;
};

/* A component of built-in state, as in union ssa_detail. */
struct preshader_state {
   unsigned cell;
   uint16_t uniform, offset;
};

enum { PRESHADER_COPY = SSA_OP_COUNT };

struct preshader_step {
   uint8_t op; /* a CONSTANT, a PICK, an operation that can be evaluated, or PRESHADER_COPY */
   unsigned result;
   union {
      union arbsl_scalar constant;
      unsigned source; /* the cell that a copy reads, or that holds the index of a PICK */
   };
   unsigned operand_count;
   const unsigned *operands; /* a PICK's are the entries of its table */
};

/* It fills numbered cells: first by the runs and the state, then by the steps in their order. */
struct preshader {
   VECTOR(struct preshader_span) runs;
   VECTOR(struct preshader_state) state;
   VECTOR(struct preshader_step) steps;
   unsigned result_count, cell_count; /* the results are the first cells */
   struct index_range computed;       /* holds the results that steps write */
};

/* Flags, by id, the results and all that they are made from. */
bool *preshader_inputs(const struct ssa_graph *g, value_list results, unsigned count);
/* Cell i gets results[i], or zero for NULL; none may vary. The preshader lives in c->arena. */
struct preshader preshader_make(const struct ssa_graph *g, value_list results, unsigned count);

/* `state` has a number for each entry of the preshader's. */
void preshader_run(const struct preshader *preshader, const union arbsl_scalar *uniforms,
                   const float *state, union arbsl_scalar *cells);
/* Redoes what the changed uniforms reach. Returns the results among that. */
struct index_range preshader_update(const struct preshader *preshader,
                                    const union arbsl_scalar *uniforms,
                                    const struct index_range *changed, unsigned changed_count,
                                    union arbsl_scalar *cells);

#endif
