/* The kernel of the public API: the runtime's own, with its variables' names and values. */
#ifndef RUNTIME_STREAM_KERNEL_H
#define RUNTIME_STREAM_KERNEL_H

#include <arbsl/stream.h>

#include "compiler/simd/variables.h"
#include "runtime/kernel.h"

enum { MAX_ERROR_LENGTH = 256 };

/* Where the floats of one row come from, or go to. */
struct column {
   char *data; /* NULL if no stream has it */
   size_t stride;
};

struct arbsl_kernel {
   struct arena arena;
   struct kernel *kernel;
   struct binding *binding;
   const struct signature *signature;
   enum arbsl_stage stage;
   variable_list variables;
   VECTOR(struct arbsl_block) blocks;
   const struct arbsl_variable *members; /* of the blocks, without their names */

   union arbsl_scalar *uniforms;
   float *state;                   /* as in the signature */
   struct arbsl_sampler *samplers; /* likewise */
   struct column *inputs;          /* likewise, during a run */
   char error[MAX_ERROR_LENGTH];
};

/* Sets the error, and returns false. */
bool stream_fail(struct arbsl_kernel *kernel, const char *format, ...) PRINTF_LIKE(2, 3);
/* Also fails if the kernel could not be made. */
bool stream_is_usable(struct arbsl_kernel *kernel);
/* Runs the jobs with the kernel's values bound. Fails if a loop was cut short. */
bool stream_run_jobs(struct arbsl_kernel *kernel, size_t count,
                     void (*job)(void *data, size_t index, unsigned worker), void *data);

#endif
