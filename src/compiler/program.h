/* A linked program, as the back ends see it. */
#ifndef COMPILER_PROGRAM_H
#define COMPILER_PROGRAM_H

#include "compiler/compiler.h"

struct arbsl_program {
   struct arena arena;
   struct arbsl_log log;
   const struct tree_shader *trees[ARBSL_STAGE_COUNT]; /* NULL for a stage that it lacks */
   /* By enum arbsl_interface. A varying's location is its first varying_slot. */
   VECTOR(struct arbsl_variable) variables[ARBSL_OUTPUTS + 1];
   VECTOR(struct arbsl_block) blocks;
   union arbsl_scalar *uniforms;
   unsigned uniform_count;
   const bool *is_sampled; /* by uniform index; NULL unless there are samplers of several types */
   unsigned features;
   VECTOR(struct arbsl_shader *) shaders; /* a reference to each, as the trees point into them */
};

/* Fails the compile unless it is. */
void program_require_linked(struct compiler *c, const struct arbsl_program *program);

#endif
