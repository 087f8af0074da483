/*
 * ARBSL_DEBUG, ARBSL_GLSL, ARBSL_DUMP_PATH and ARBSL_READ_PATH, for the command and the layer. They
 * are read once, and not at all in a setuid process. Any thread may call these functions. A dump
 * that cannot be written costs a line in the log and nothing else.
 */
#ifndef UTIL_DEBUG_H
#define UTIL_DEBUG_H

#include <arbsl/arbsl.h>

#include "util/shader_test.h"

/* The bits below these are enum arbsl_trace_flags. */
enum debug_flag {
   DEBUG_FALLBACK = 1 << 16,
   DEBUG_STATS = 1 << 17,
   DEBUG_NO_PRECOMPUTE = 1 << 18,
   DEBUG_HELP = 1 << 19,
   DEBUG_ERRORS = 1 << 20,
};

bool debug_enabled(enum debug_flag flag);
/* Whether ARBSL_GLSL is "lenient". */
bool debug_lenient(void);
/* For the `trace` field of the library's options. NULL if no dump is wanted. */
const struct arbsl_trace *debug_trace(void);

/*
 * Both save their argument in ARBSL_DUMP_PATH, under a name made from its hash, and return what
 * ARBSL_READ_PATH holds under that name: text with a NUL after it, for the caller to use instead
 * and to free(). They return NULL, at no cost, if the variables are unset.
 */

/* Whether either variable is set. */
bool debug_exchanges(void);
/* Call it before compiling. The replacement is the source of one shader. */
char *debug_exchange_shader(const struct shader_source *shader);
/* Call it before linking. The replacement is a .shader_test, whose shaders need compiling. */
char *debug_exchange_program(const struct shader_source *shaders, size_t count);

#endif
