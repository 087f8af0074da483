/* Links programs through the public API, and holds a description of each to the expected one. */
#ifndef TESTS_LINK_CASES_H
#define TESTS_LINK_CASES_H

#include <arbsl/arbsl.h>

#include "../support/harness.h"

enum { MAX_SHADERS = 4, MAX_BINDINGS = 4 };

/* A shader is GLSL 1.20 by default, and goes by "a", "b", "c" or "d" in messages. */
struct test_shader {
   enum arbsl_stage stage;
   const char *source;
};

/* clang-format off */
#define VERTEX(source) {ARBSL_STAGE_VERTEX, source}
#define FRAGMENT(source) {ARBSL_STAGE_FRAGMENT, source}
/* clang-format on */
#define ES_100 "#version 100\nprecision highp float;\n"
#define ES_300 "#version 300 es\nprecision highp float;\n"
#define GLSL_130 "#version 130\n"
#define VERTEX_MAIN(value) "void main() { gl_Position = vec4(" value "); }"
#define FRAGMENT_MAIN(value) "void main() { gl_FragColor = vec4(" value "); }"

struct link_case {
   const char *name;
   struct test_shader shaders[MAX_SHADERS];
   /*
    * The log; then "LIST TYPE NAME[LENGTH] at LOCATION in STAGES" for each variable but
    * gl_Position and the built-in outputs; then the uniform values if one is not zero, and the
    * features if there are any.
    */
   const char *expected;
   struct arbsl_attribute_binding bindings[MAX_BINDINGS];
};

/* Links within the small limits of cases.c. */
void check_cases(const struct link_case *cases, size_t count);

void test_errors(void);
void test_reflection(void);
void test_scale(void);

#endif
