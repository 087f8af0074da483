/*
 * Run one stage of a program on the CPU, over arrays or over a picture, with SIMD and on all cores.
 * The rules at the top of <arbsl/arbsl.h> hold here too, but for one: a kernel has state, so only
 * one thread at a time may use it. Any number of kernels may run at once.
 */
#ifndef ARBSL_STREAM_H
#define ARBSL_STREAM_H

#include <arbsl/texture.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The tiers give the same results. */
enum arbsl_tier {
   ARBSL_TIER_DEFAULT, /* as ARBSL_SW says */
   ARBSL_TIER_AUTO, /* ARBSL_TIER_JIT on x86; elsewhere compile a busy kernel in the background */
   ARBSL_TIER_INTERPRETER, /* never make machine code */
   ARBSL_TIER_NATIVE,      /* wait for the C compiler, and interpret only if that fails */
   ARBSL_TIER_JIT, /* generate x86 code in the first run, and interpret only if that fails */
};

struct arbsl_kernel_options {
   size_t size;
   enum arbsl_stage stage;
   enum arbsl_tier tier;
   const struct arbsl_trace *trace;
};

struct arbsl_kernel;

/*
 * The kernel does not refer to the program, which may be freed first. Its uniforms start as the
 * program's do. Built-in matrices start as the identity, and other built-in state as zero.
 */
ARBSL_API struct arbsl_kernel *arbsl_kernel_create(const struct arbsl_program *program,
                                                   const struct arbsl_kernel_options *options);
ARBSL_API const struct arbsl_log *arbsl_kernel_log(const struct arbsl_kernel *kernel);
/* NULL once it runs as native code; otherwise why it does not. */
ARBSL_API const char *arbsl_kernel_why_interpreted(const struct arbsl_kernel *kernel);
ARBSL_API void arbsl_kernel_free(struct arbsl_kernel *kernel);

/* Why one of the functions below last returned false. It lasts until the next of them is called. */
ARBSL_API const char *arbsl_kernel_error(const struct arbsl_kernel *kernel);

/*
 * `name` is as the program lists it, or that of a whole built-in uniform, and may end in the index
 * of the first element to set. `values` are `count` floats, or 32-bit integers for an int, a uint
 * or a bool, and fill whole elements.
 */
ARBSL_API bool arbsl_kernel_set_uniform(struct arbsl_kernel *kernel, const char *name,
                                        const void *values, size_t count);
/* Copies a uniform block from `size` bytes in the std140 layout, which must hold all of it. */
ARBSL_API bool arbsl_kernel_set_block(struct arbsl_kernel *kernel, const char *name,
                                      const void *bytes, size_t size);
/* The sampler is copied, but its texture must be there for each run. */
ARBSL_API bool arbsl_kernel_set_sampler(struct arbsl_kernel *kernel, const char *name,
                                        const struct arbsl_sampler *sampler);

/*
 * The values of an input or an output: 32-bit integers for an int or a uint, and otherwise floats.
 * A struct has a stream for each field, as "light.color".
 */
struct arbsl_stream {
   const char *name;
   void *data;          /* an input's is only read */
   size_t length;       /* in elements */
   size_t stride;       /* in bytes; 0 if the elements follow without gaps */
   unsigned components; /* in each; 0 for all. An input's others are those of (0, 0, 0, 1). */
};

/*
 * Runs the shader once for each element. Every input that it reads needs a stream, and all streams
 * one length. An output may lie where an input does, element for element. A discarded fragment
 * leaves its outputs as they were. For derivatives, each four fragments are a quad: (x, y),
 * (x + 1, y), (x, y + 1) and (x + 1, y + 1).
 *
 * It also returns false, but with all outputs written, if a loop had to be cut short.
 */
ARBSL_API bool arbsl_kernel_run(struct arbsl_kernel *kernel, const struct arbsl_stream *streams,
                                size_t stream_count);

struct arbsl_picture {
   size_t size;
   void *pixels; /* the bottom row; a pixel is four bytes, red first */
   unsigned width, height;
   ptrdiff_t stride; /* in bytes, to the row above; 0 if the rows follow without gaps */
   /* If not NULL, it is called now and then on the calling thread, with a share from 0 to 1. */
   void (*progress)(void *user, double share);
   void *user;
};

/*
 * Runs a fragment shader for each pixel, and stores its first colour unless it discards. Each
 * varying is (x, y, 0, 1), where x and y run from 0 to 1 across the picture; but gl_Color is white.
 * A loop that was cut short counts as it does above.
 */
ARBSL_API bool arbsl_kernel_render(struct arbsl_kernel *kernel,
                                   const struct arbsl_picture *picture);

#ifdef __cplusplus
}
#endif

#endif
