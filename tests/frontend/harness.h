/* Compiles shaders through the public API, and compares the log and the AST with the expected. */
#ifndef TESTS_FRONTEND_HARNESS_H
#define TESTS_FRONTEND_HARNESS_H

#include <arbsl/arbsl.h>

#include "util/macros.h"

/* The stage and the language of a case. */
#define VS110 ARBSL_STAGE_VERTEX, "110"
#define VS120 ARBSL_STAGE_VERTEX, "120"
#define FS110 ARBSL_STAGE_FRAGMENT, "110"
#define FS120 ARBSL_STAGE_FRAGMENT, "120"

struct shader_case {
   enum arbsl_stage stage;
   const char *language;
   const char *source;
   const char *expected; /* as describe_shader() gives it */
};

/* The AST if the shader compiles, and then the log; for the caller to free(). It validates too. */
char *describe_shader(struct arbsl_compile_options options);

/* These return how many cases failed. */
unsigned check_shader(struct arbsl_compile_options options, const char *expected);
unsigned check_cases(const struct shader_case *cases, size_t count);

unsigned test_accepted(void);
unsigned test_rejected(void);
unsigned test_preprocessor(void);
unsigned test_options(void);
unsigned test_limits(void);
unsigned test_versions(void);
unsigned test_lenient(void);

#endif
