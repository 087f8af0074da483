/* The system's C compiler, behind a cache on disk. It is part of the boundary: see os.h. */
#ifndef UTIL_C_COMPILER_H
#define UTIL_C_COMPILER_H

#include <stddef.h>

enum { MOST_C_OPTIONS = 32 };

/* Reads the environment. Call it once, first, in a thread of the program's, which may change it. */
void c_compiler_find(void);

/*
 * Makes a shared library of the source, and opens it; that may take seconds. Returns NULL, or why
 * it failed. The options end with NULL. The cache goes by the source alone.
 */
const char *c_compiler_load(const char *source, size_t length, const char *const *options,
                            void **library);

#endif
