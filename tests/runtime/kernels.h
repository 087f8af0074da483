/* What the tests of the runtime share. They use the public API alone. */
#ifndef TESTS_RUNTIME_KERNELS_H
#define TESTS_RUNTIME_KERNELS_H

#include <arbsl/stream.h>

#include "../support/harness.h"

#if defined(__x86_64__) || defined(__i386__)
enum { IS_X86 = true };
#else
enum { IS_X86 = false };
#endif

/* From one shader of GLSL 1.20, which goes by "test". */
struct arbsl_program *make_program(enum arbsl_stage stage, const char *source);
/* Ends the process unless the kernel starts in that tier. */
struct arbsl_kernel *make_kernel(enum arbsl_stage stage, enum arbsl_tier tier, const char *source);

/* One fragment shader in all tiers. It reads the vec4 varyings a, b and c. */
struct twins {
   struct arbsl_kernel *kernels[3];
};

struct fragment {
   float a[4], b[4], c[4];
   float color[4];
};

struct twins make_twins(const char *source);
void twins_set_uniform(struct twins twins, const char *name, const void *values, size_t count);
/* Expects all to succeed, and to give the same values. */
void twins_run(struct twins twins, struct fragment *fragments, size_t count);
/* Forgets the generated code, and its uniforms. A kernel has it for only so many samplers. */
void twins_renew(struct twins *twins, const char *source);
void twins_free(struct twins twins);

/* The same numbers in each run. */
int random_between(int low, int high);

void test_arrays(void);
void test_control_flow(void);
void test_executable_memory(void);
void test_fork(void);
void test_indices(void);
void test_integers(void);
void test_maths(void);
void test_sampler(void);
void test_streams(void);

#endif
