/* Machine code for a plan: from the cache on disk, or else from the system's C compiler. */
#ifndef RUNTIME_NATIVE_H
#define RUNTIME_NATIVE_H

#include "compiler/simd/plan.h"

typedef void native_function(struct batch *batch);

struct native_code {
   void *library;
   native_function *function;
};

/* May take seconds. Returns NULL, or why it failed. */
const char *native_load(const struct plan *plan, struct native_code *code);
/* Accepts one that is all zero. */
void native_unload(struct native_code *code);

#endif
