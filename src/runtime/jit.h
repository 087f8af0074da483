/* Runs a plan as generated code, which is made for the state of its textures. */
#ifndef RUNTIME_JIT_H
#define RUNTIME_JIT_H

#include <stdatomic.h>

#include "compiler/simd/plan.h"
#include "runtime/sampler.h"
#include "util/os.h"

#if defined(__x86_64__) || defined(__i386__)
enum { HAS_JIT = true };
#else
enum { HAS_JIT = false };
#endif

struct jit_code;

/* All the code of one plan. Threads may share it. */
struct jit {
   const struct plan *plan;
   struct lock lock;
   _Atomic(struct jit_code *) codes;
   _Atomic(const char *) failure; /* why no more is generated */
};

void jit_init(struct jit *jit, const struct plan *plan);
void jit_finish(struct jit *jit);

/* The code for those units, which lasts as long as `jit`. NULL after a failure. */
const struct jit_code *jit_find(struct jit *jit, const struct unit *units);

/* The bytes that each thread needs to run it. They must be aligned as a row is. */
size_t jit_frame_size(const struct jit_code *code);
/* Fills a frame for a draw. */
void jit_prepare(const struct jit_code *code, void *bytes, const int *parameters,
                 const struct unit *units);
void jit_run(const struct jit_code *code, void *bytes, struct batch *batch);

#endif
