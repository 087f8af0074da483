/* Compiles shaders through the public API, and compares the log and the AST with the expected. */
#ifndef TESTS_FRONTEND_CASES_H
#define TESTS_FRONTEND_CASES_H

#include <arbsl/arbsl.h>

#include "../support/harness.h"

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

void check_shader(struct arbsl_compile_options options, const char *expected);
void check_cases(const struct shader_case *cases, size_t count);

void test_accepted(void);
void test_rejected(void);
void test_preprocessor(void);
void test_options(void);
void test_limits(void);
void test_versions(void);
void test_lenient(void);

#endif
