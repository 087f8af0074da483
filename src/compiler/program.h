/* A linked program, as the back ends see it. */
#ifndef COMPILER_PROGRAM_H
#define COMPILER_PROGRAM_H

#include "compiler/compiler.h"
#include "compiler/types.h"

/* One of the shaders' own varyings, whether it is used or not. */
struct declared_varying {
   const char *name;
   const struct type *type; /* an array has its declared length, if any */
   struct position position;
   enum arbsl_interpolation interpolation;
   unsigned location, slot_count; /* of the part that is active */
};

struct arbsl_program {
   struct arena arena;
   struct arbsl_log log;
   const struct tree_shader *trees[ARBSL_STAGE_COUNT]; /* NULL for a stage that it lacks */
   /* By enum arbsl_interface. A varying's location is its first varying_slot. */
   VECTOR(struct arbsl_variable) variables[ARBSL_OUTPUTS + 1];
   VECTOR(struct declared_varying) declared_varyings; /* of a program with one stage */
   VECTOR(struct arbsl_block) blocks;
   union arbsl_scalar *uniforms;
   unsigned uniform_count;
   const bool *is_sampled; /* by uniform index; NULL unless there are samplers of several types */
   unsigned features;
   bool clips_by_position;    /* the user's planes meet gl_Position itself */
   bool has_instance_uniform; /* which is the last */
   /*
    * Of the layer's internal shaders: a fragment's lookup may do with a negative divisor what TXP
    * does.
    */
   bool projects_as_txp;
   VECTOR(struct arbsl_shader *) shaders; /* a reference to each, as the trees point into them */
};

/* Fails the compile unless it is. */
void program_require_linked(struct compiler *c, const struct arbsl_program *program);
/* For a caller that draws each instance apart: gl_InstanceID becomes a uniform without a name. */
void program_make_instance_uniform(struct arbsl_program *program);

#endif
