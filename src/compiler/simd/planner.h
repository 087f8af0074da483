/* What the files that make a plan share. */
#ifndef COMPILER_SIMD_PLANNER_H
#define COMPILER_SIMD_PLANNER_H

#include "compiler/simd/plan.h"
#include "compiler/simd/schedule.h"
#include "util/map.h"

/* Register 0 and parameter 0 are the constant zero, so 0 also serves for "none yet". */
enum { ZERO_REGISTER = 0 };

struct planned_value {
   unsigned reg;
   unsigned parameter;          /* of a table: that of its first entry */
   bool is_absorbed;            /* its one user computes it as a part of its own step */
   struct ssa_value *texels[4]; /* of a texture: those that are live */
};

struct register_history {
   unsigned written_at, read_at; /* the last steps that did */
   unsigned merged_into;
};

struct planner {
   struct ssa_graph *g;
   struct arena *arena, *scratch;
   struct plan *plan;
   bool is_fallback; /* as in struct plan_options */
   struct schedule schedule;
   struct planned_value *values;                /* by id */
   VECTOR(struct register_history) histories;   /* by register */
   VECTOR(const struct ssa_value *) parameters; /* the results of the plan's preshader */
   struct map constants;                        /* from each to its register */
   const struct ssa_value *expanded;            /* whose steps an expansion is making */
   unsigned active;                             /* the register of the lanes that still matter */
};

unsigned planner_register(struct planner *p, enum register_kind kind, enum lane_type type,
                          unsigned index);
/* Returns the step's index. */
unsigned planner_append(struct planner *p, struct step step);
/* Appends a step with a new register, which it returns, for its result. */
unsigned planner_compute(struct planner *p, struct step step);
/* The register of a value that was planned already, or is a parameter. */
unsigned planner_operand(struct planner *p, const struct ssa_value *v);
unsigned planner_integer(struct planner *p, int32_t number);
unsigned planner_float(struct planner *p, float number);
/* Whether the register is a constant, and no NaN. */
bool planner_is_number(const struct planner *p, unsigned reg);

/* COMPUTE(p, ADD, a, b) */
#define COMPUTE(p, name, ...) \
   planner_compute(p, (struct step){STEP_##name, .operands = {__VA_ARGS__}})

/* A new register for a value that is computed once for a draw. */
unsigned plan_parameter(struct planner *p, const struct ssa_value *v);
/* The one register of a constant. */
unsigned plan_constant(struct planner *p, const struct ssa_value *v);
/* Lists the entries of a table of such values in a row. Returns the first one's parameter. */
unsigned plan_table(struct planner *p, const struct ssa_value *table);
/* Writes the preshader for all that were listed. */
void plan_finish_parameters(struct planner *p);

/* Finds the values that become a part of another's step. */
void plan_absorption(struct planner *p);
/* For any value but a phi or a loop's result. */
void plan_value(struct planner *p, const struct ssa_value *v);
void plan_store(struct planner *p, unsigned row, unsigned reg);

#endif
