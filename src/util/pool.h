/* The process's worker threads. They start when first needed, and block every signal. */
#ifndef UTIL_POOL_H
#define UTIL_POOL_H

#include <stddef.h>

/* The workers, counting the caller: ARBSL_THREADS, or else the CPUs that the process may use. */
unsigned pool_size(void);

/*
 * Calls `job` for each index below `count`, in any order, and returns when all are done. No two
 * jobs of one call have the same `worker` at once; it is below pool_size(), and the caller is 0.
 * Jobs run in the floating-point mode of float_mode.h, and must not call pool_for() themselves.
 * The caller does all the work if there is only one job, or another thread has the pool.
 */
void pool_for(size_t count, void (*job)(void *data, size_t index, unsigned worker), void *data);
/* Likewise, but the caller runs `errand`, in its own mode, whenever it is about to take a job. */
void pool_for_between(void (*errand)(void *data), size_t count,
                      void (*job)(void *data, size_t index, unsigned worker), void *data);

#endif
