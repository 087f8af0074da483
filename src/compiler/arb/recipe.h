/* How the CPU makes a program's local parameters from the uniform values. */
#ifndef COMPILER_ARB_RECIPE_H
#define COMPILER_ARB_RECIPE_H

#include "compiler/arb/backend.h"
#include "compiler/arb/update.h"

/* Steps read and write numbered cells. The local parameters' components are the first ones. */
struct recipe_step {
   uint8_t op; /* enum ssa_op, or RECIPE_COPY */
   unsigned result;
   union ssa_detail detail;
   unsigned operand_count;
   const unsigned *operands; /* a PICK's are its index, and then its table's */
};

enum { RECIPE_COPY = SSA_OP_COUNT };

/* Uniform values that go into cells as they lie. */
struct recipe_run {
   unsigned cell, uniform, count;
   bool feeds_steps;
};

struct recipe {
   VECTOR(struct recipe_run) runs;
   VECTOR(struct recipe_step) steps;
   unsigned local_cell_count, cell_count;
   struct index_range computed; /* holds the local parameters' cells that steps write */
};

/* Flags, by id, the values that the local parameters are made from. */
bool *recipe_ingredients(const struct arb_program *p);
/* The recipe lives in c->arena, and does not refer to the graph. */
void recipe_write(struct recipe *recipe, const struct arb_program *p);
void recipe_follow(const struct recipe *recipe, const union arbsl_scalar *uniforms,
                   union arbsl_scalar *cells);
/* Redoes what the changed uniforms reach. Returns the local parameters' cells among that. */
struct index_range recipe_update(const struct recipe *recipe, const union arbsl_scalar *uniforms,
                                 const struct index_range *changed, unsigned changed_count,
                                 union arbsl_scalar *cells);

#endif
