/* What kernels and their bindings share. */
#ifndef RUNTIME_KERNEL_PRIVATE_H
#define RUNTIME_KERNEL_PRIVATE_H

#include <stdatomic.h>

#include "runtime/interpreter.h"
#include "runtime/jit.h"
#include "runtime/kernel.h"
#include "runtime/native.h"

/* Of all loops together, for the lanes that run side by side. */
#ifndef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
enum { MAX_ITERATIONS = 1 << 22 };
#else
enum { MAX_ITERATIONS = 1 << 8 }; /* a fuzzer writes endless loops all the time */
#endif

struct kernel {
   struct arena arena;
   struct arbsl_log log;
   const struct plan *plan; /* an empty one after a failure */
   struct bytecode bytecode;
   const char **overrun_warnings; /* by loop */
   enum kernel_tier tier;
   bool filters_in_bytes;
   struct jit jit;

   atomic_uint references; /* the owner, and the thread that compiles it */
   atomic_ullong steps_interpreted;
   atomic_bool build_has_started;
   struct native_code native; /* the next two say when it is settled */
   _Atomic(native_function *) function;
   _Atomic(const char *) native_failure;
};

/* Counts work towards making the kernel native. */
void kernel_note_work(struct kernel *kernel, unsigned steps);

#endif
