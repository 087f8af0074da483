/*
 * One stage of a program, made ready to run on the CPU.
 *
 *    once:      kernel = kernel_create(...); binding = binding_create(kernel);
 *    each draw: binding_update(binding, ...); pool_for(...); binding_warning(binding);
 *    each job:  fill binding_inputs(), binding_run(), read binding_outputs(); and again
 *
 * The interpreter runs a kernel that has no machine code. All tiers give the same bits.
 */
#ifndef RUNTIME_KERNEL_H
#define RUNTIME_KERNEL_H

#include <arbsl/texture.h>

#include "compiler/interface.h"
#include "compiler/simd/batch.h"
#include "compiler/simd/signature.h"

enum kernel_tier {
   TIER_DEFAULT, /* as ARBSL_SW says */
   TIER_AUTO,    /* TIER_JIT on x86; elsewhere a busy kernel is compiled in the background */
   TIER_INTERPRETER,
   TIER_NATIVE, /* kernel_create() waits for the C compiler, and interprets if that fails */
   TIER_JIT,    /* binding_update() generates code, and interprets if that fails */
};

struct kernel_options {
   enum arbsl_stage stage;
   /* The output components to compute, in any order. NULL for all that the shader writes. */
   const unsigned *wanted;
   unsigned wanted_count;
   enum kernel_tier tier;
   /* In textures of bytes, weights and each step of a linear filter are rounded to 8 bits. */
   bool filters_in_bytes;
   bool is_fallback; /* as in struct plan_options */
   const struct arbsl_trace *trace;
};

/* Threads may share one. */
struct kernel;

/* NULL if memory ran out; any other fault is in the log. The program may be freed first. */
struct kernel *kernel_create(const struct arbsl_program *program,
                             const struct kernel_options *options);
const struct arbsl_log *kernel_log(const struct kernel *kernel);
const struct signature *kernel_signature(const struct kernel *kernel);
bool kernel_is_native(const struct kernel *kernel);
/* Why it never will be; NULL if it is, or may yet be. */
const char *kernel_native_failure(const struct kernel *kernel);
/* Accepts NULL. Free its bindings first. */
void kernel_free(struct kernel *kernel);

/* A kernel's values for one draw, and a batch for each worker. It serves one draw at a time. */
struct binding;

/* NULL if memory ran out. Nothing that follows fails. */
struct binding *binding_create(struct kernel *kernel);
/*
 * Starts a draw. `uniforms` are all of the program's; `state` and `samplers` have an entry for each
 * one in the signature. They are copied, but the textures must stay until the draw ends.
 */
void binding_update(struct binding *binding, const union arbsl_scalar *uniforms, const float *state,
                    const struct arbsl_sampler *samplers);

/*
 * A row for each input or output in the signature. The addresses never change. The row after the
 * last input may be written too.
 */
union row *binding_inputs(struct binding *binding, unsigned worker);
const union row *binding_outputs(const struct binding *binding, unsigned worker);
/*
 * Computes the first `lanes` of the worker's outputs, and leaves its inputs as they are. Any bits
 * will do in the other lanes. It is for a pool_for() job, which has the shaders' float mode.
 *
 * Fragments come as whole quads: (x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1), with y as in
 * gl_FragCoord. Loops and lookups are fastest when each 16 and 32 lanes lie close together.
 */
void binding_run(struct binding *binding, unsigned worker, unsigned lanes);

/* If a loop was cut short in this draw, a line that says which; otherwise NULL. */
const char *binding_warning(const struct binding *binding);
/* Accepts NULL. */
void binding_free(struct binding *binding);

#endif
