/* What the HLSL writer has to know about a whole stage before it writes the first line. */
#ifndef COMPILER_HLSL_ANALYSIS_H
#define COMPILER_HLSL_ANALYSIS_H

#include "compiler/tree/tree.h"

struct variable_facts {
   unsigned reads, writes;
   unsigned last_mention; /* statements are counted in the order in which they are written */
   bool is_argument;      /* a parameter that is not copied out */
};

/* Of a block, a loop or a branch. */
struct label_facts {
   unsigned last_statement;
   unsigned loop_height; /* the loops inside one another, from this label inwards */
   bool has_effects;     /* it writes a global variable, or discards */
   bool discards;
   bool diverges;   /* the pixels of a quad may leave it at different times */
   bool is_counted; /* it ends within `turns` */
   double turns;
};

struct analysis {
   struct variable_facts *variables; /* by index */
   struct map labels;
   unsigned frag_coord_reads; /* a bit for each component of gl_FragCoord */
   bool discards;
   bool has_cube_shadow_lod; /* a lookup in a samplerCubeShadow with a bias or a gradient */
   bool has_open_loop;       /* one that diverges and is not counted */
};

void hlsl_analyze(struct arena *arena, const struct tree_shader *shader, struct analysis *analysis);

static inline const struct label_facts *hlsl_label(const struct analysis *analysis,
                                                   const struct tree_statement *label)
{
   return map_get(&analysis->labels, label);
}

/* The parts of `for (; test; step) turn`. */
struct loop_shape {
   const struct tree_expression *test;
   const struct tree_statement *turn, *step; /* `step` may be NULL */
};

/* False if the loop has another form. */
bool hlsl_loop_shape(const struct tree_statement *loop, struct loop_shape *shape);
/* False unless it is a scalar that literals and arithmetic give. */
bool hlsl_constant_number(const struct tree_expression *e, double *number);

#endif
