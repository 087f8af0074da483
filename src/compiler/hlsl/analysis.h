/* What the HLSL writer has to know about a whole stage before it writes the first line. */
#ifndef COMPILER_HLSL_ANALYSIS_H
#define COMPILER_HLSL_ANALYSIS_H

#include "compiler/tree/tree.h"

enum {
   MODEL3_ITERATIONS = 254, /* a loop instruction's, less the one that finds the end */
   MODEL3_NESTING = 4,      /* of loops */
   OPEN_LOOP_LEVELS = 3,    /* of those, for a loop of unknown bound */
   OPEN_LOOP_ITERATIONS = MODEL3_ITERATIONS * MODEL3_ITERATIONS * MODEL3_ITERATIONS,
   MAX_UNROLLED = 64, /* iterations that the HLSL compiler is left to unroll if it likes */
};

struct variable_facts {
   unsigned reads, writes;
   unsigned last_mention; /* statements are counted in the order in which they are written */
   bool is_argument;      /* a parameter that is not copied out */
};

/* Of a block, a loop or a branch. */
struct label_facts {
   unsigned first_statement, last_statement;
   unsigned loop_height; /* the loops inside one another, from this label inwards */
   bool has_effects;     /* it writes a global variable, or discards */
   bool discards;
   bool has_derivatives; /* or lookups that take them */
   bool diverges;        /* the pixels of a quad may leave it at different times */
   bool is_counted;      /* it ends within `iterations` */
   double iterations;
   const struct tree_statement *exit; /* a jump that leaves it */
   bool may_end_early;                /* it has another way out than by its counter */
   double sure_iterations;            /* of the loops that cannot, from this label inwards */
   /* What a loop takes of model 3's levels, and what it does with those inside it. */
   unsigned levels, all_levels;
};

struct analysis {
   struct variable_facts *variables; /* by index */
   struct map labels;
   unsigned frag_coord_reads; /* a bit for each component of gl_FragCoord */
   unsigned loop_levels;      /* that the stage takes in model 3 */
   bool discards;
   bool has_integer_arithmetic;
   bool has_cube_shadow_lod; /* a lookup in a samplerCubeShadow with a bias or a gradient */
   bool has_open_loop;       /* one that diverges and is not counted */
};

void hlsl_analyze(struct arena *arena, const struct tree_shader *shader, struct analysis *analysis);

static inline const struct label_facts *hlsl_label(const struct analysis *analysis,
                                                   const struct tree_statement *label)
{
   return map_get(&analysis->labels, label);
}

/* The parts of `for (; test; step) iteration`. */
struct loop_shape {
   const struct tree_expression *test;
   const struct tree_statement *iteration, *step; /* `step` may be NULL */
};

/* False if the loop has another form. */
bool hlsl_loop_shape(const struct tree_statement *loop, struct loop_shape *shape);

static inline bool hlsl_is_literal_bool(const struct tree_expression *e, bool value)
{
   return e->kind == TREE_CONSTANT && e->type == VECTOR_TYPE(TYPE_BOOL, 1) && e->value->i == value;
}

/* False unless it is a scalar that literals and arithmetic give. */
bool hlsl_constant_number(const struct tree_expression *e, double *number);

#endif
