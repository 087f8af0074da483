/*
 * Translate a linked program to C with vector types, for GCC or Clang: the code that
 * <arbsl/stream.h> compiles. The rules at the top of <arbsl/arbsl.h> hold here too.
 */
#ifndef ARBSL_C_H
#define ARBSL_C_H

#include <arbsl/arbsl.h>

#ifdef __cplusplus
extern "C" {
#endif

struct arbsl_c_options {
   size_t size;
   const struct arbsl_trace *trace;
};

struct arbsl_c_code;

/* The code does not refer to the program, which may be freed first. */
ARBSL_API struct arbsl_c_code *arbsl_c_translate(const struct arbsl_program *program,
                                                 const struct arbsl_c_options *options);
ARBSL_API const struct arbsl_log *arbsl_c_log(const struct arbsl_c_code *code);
/* One file for all stages; NULL after a failure. */
ARBSL_API const char *arbsl_c_text(const struct arbsl_c_code *code);
/* Where each variable went; NULL after a failure. */
ARBSL_API const char *arbsl_c_json(const struct arbsl_c_code *code);
ARBSL_API void arbsl_c_free(struct arbsl_c_code *code);

#ifdef __cplusplus
}
#endif

#endif
