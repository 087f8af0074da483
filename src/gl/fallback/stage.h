/* A stage that runs on the CPU, and the uniforms, state and textures that it takes from GL. */
#ifndef GL_FALLBACK_STAGE_H
#define GL_FALLBACK_STAGE_H

#include "gl/shader/executable.h"
#include "runtime/kernel.h"

struct context;

struct cpu_stage {
   struct kernel *kernel;
   const struct signature *signature;
   struct binding *binding;
   /* One for each in the signature. */
   float *state;
   struct arbsl_sampler *samplers;
   struct shadow_copy **shadow_copies;
   bool has_warned;
};

/* NULL if memory ran out; any other fault is in the kernel's log. */
struct cpu_stage *cpu_stage_create(const struct arbsl_program *program,
                                   const struct kernel_options *options);
/* Accepts NULL. */
void cpu_stage_free(struct cpu_stage *stage);

/* False if memory ran out. Either way, the second has to follow. */
bool cpu_stage_begin(struct context *gl, struct cpu_stage *stage,
                     const struct executable *executable);
void cpu_stage_end(struct cpu_stage *stage);

#endif
