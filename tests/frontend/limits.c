/* Shaders just within each limit compile on a small stack, and larger ones are refused. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../support/repetition.h"
#include "cases.h"

#define TOO_DEEP "the shader nests deeper than the limit of 200"
#define MACROS_TOO_DEEP "nested deeper than the limit of 64"

static const struct limit_case {
   struct repetition source;
   unsigned accepted, refused; /* 0 if there is no such count */
   const char *error;
   const char *language; /* NULL for 1.20 */
} cases[] = {
   {.source = {"int i = ", "(", "1", ")", ";"},
    .accepted = 195,
    .refused = 100000,
    .error = TOO_DEEP},
   {.source = {"const int i = ", "- ", "1", "", ";"},
    .accepted = 195,
    .refused = 100000,
    .error = TOO_DEEP},
   {.source = {"const float x = ", "abs(", "1.0", ")", ";"},
    .accepted = 195,
    .refused = 100000,
    .error = TOO_DEEP},
   {.source = {"const int i = ", "1 + (", "1", ")", ";"},
    .accepted = 95,
    .refused = 100000,
    .error = TOO_DEEP},
   {.source = {"const int i = ", "false ? 0 : ", "1", "", ";"},
    .accepted = 195,
    .refused = 100000,
    .error = TOO_DEEP},
   {.source = {"int a[1]; int i = ", "a[", "0", "]", ";"},
    .accepted = 195,
    .refused = 100000,
    .error = TOO_DEEP},
   {.source = {"int i = ", "int[", "1", "](1)[0]", ";"},
    .accepted = 95,
    .refused = 100000,
    .error = TOO_DEEP},
   {.source = {"const vec2 v = vec2(1)", ".yx", "", "", ";"},
    .accepted = 195,
    .refused = 100000,
    .error = TOO_DEEP},
   {.source = {"void f(int i) { ", "i = ", "1", "", "; }"},
    .accepted = 195,
    .refused = 100000,
    .error = TOO_DEEP},
   {.source = {"void f() ", "{", "", "}", ""},
    .accepted = 195,
    .refused = 100000,
    .error = TOO_DEEP},
   {.source = {"void f(bool b) { ", "if (b) ", ";", "", "}"},
    .accepted = 195,
    .refused = 100000,
    .error = TOO_DEEP},
   {.source = {"void f(bool b) { ", "if (b) {} else ", ";", "", "}"}, .accepted = 100000},
   {.source = {"void f(int i) { ", "switch (i) { default: ", ";", "}", "}"},
    .accepted = 195,
    .refused = 100000,
    .error = TOO_DEEP,
    .language = "130"},
   {.source = {"void f(int i) { switch (i) {", "case @: ", ";", "", "}}"},
    .accepted = 100000,
    .refused = 0,
    .error = NULL,
    .language = "130"},
   {.source = {"void f(bool b) { ", "for (; b;) {", "", "}", "}"},
    .accepted = 95,
    .refused = 100000,
    .error = TOO_DEEP},
   {.source = {"void f(bool b) { ", "do ", ";", "while (b);", "}"},
    .accepted = 195,
    .refused = 100000,
    .error = TOO_DEEP},
   {.source = {"", "struct S@ { ", "int i;", "} s;", ""},
    .accepted = 32,
    .refused = 100000,
    .error = TOO_DEEP,
    .language = "110"},

   {.source = {"const int i = 0", " + 1", "", "", ";"},
    .accepted = 10000,
    .refused = 10001,
    .error = "more operators in a row"},
   {.source = {"bool b = true", " && true", "", "", ";"},
    .accepted = 10000,
    .refused = 10001,
    .error = "more operators in a row"},
   {.source = {"void f() { 0", ", 1", "", "", "; }"},
    .accepted = 10000,
    .refused = 10001,
    .error = "more operators in a row"},
   {.source = {"void f(int i) { ", "i++;", "", "", "}"},
    .accepted = 100000,
    .refused = 1100000,
    .error = "the source is longer"},
   {.source = {"void f0() {}", "void f$() { f@(); }", "", "", ""}, .accepted = 50000},
   {.source = {"", "#if 1\n", "int i;\n", "#endif\n", ""}, .accepted = 100000},

   {.source = {"void f(int i", ", int i@", "", "", ");"},
    .accepted = 255,
    .refused = 256,
    .error = "more parameters"},
   {.source = {"", "void f(int a[$]);", "", "", ""},
    .accepted = 256,
    .refused = 257,
    .error = "more overloads"},
   {.source = {"struct S {", "int i@;", "", "", "};"},
    .accepted = 1024,
    .refused = 1025,
    .error = "more fields"},
   {.source = {"struct S0 { int i; };", "struct S$ { S@ s; };", "", "", ""},
    .accepted = 31,
    .refused = 32,
    .error = "structs nest deeper"},
   {.source = {"struct S0 { int i; };", "struct S$ { S@ a, b; };", "", "", ""},
    .accepted = 20,
    .refused = 21,
    .error = "components"},
   {.source = {"mat4 m[1", "0", "", "", "];"}, .accepted = 4, .refused = 9, .error = "components"},
   {.source = {"struct S0 { int i; }; const S0 c0 = S0(1);",
               "struct S$ { S@ a, b; }; const S$ c$ = S$(c@, c@);", "", "", ""},
    .accepted = 12,
    .refused = 40,
    .error = "limit of"},

   {.source = {"#if ", "(", "1", ")", "\n#endif\nint i;"},
    .accepted = 60,
    .refused = 100000,
    .error = MACROS_TOO_DEEP},
   {.source = {"#define F(x) x\nint i = ", "F(", "1", ")", ";"},
    .accepted = 60,
    .refused = 1000,
    .error = MACROS_TOO_DEEP},
   {.source = {"", "#define A@ A$\n", "int A0;", "", ""}, .accepted = 100000},
   {.source = {"", "#define A@ A$; int A$\n", "#define A40\n#define int\nA0", "", ""},
    .accepted = 0,
    .refused = 40,
    .error = "macros expand"},
   {.source = {"void f() {", "a@;", "", "", "}"},
    .accepted = 0,
    .refused = 1000,
    .error = "stopping after 50 errors"},
};

/* `error` is NULL for a shader that must compile. */
static void check_size(const struct limit_case *c, unsigned count, const char *error)
{
   char *source = repetition_text(&c->source, count);
   char *actual = describe_shader(
      (struct arbsl_compile_options){.strings = (const char *const[]){source},
                                     .string_count = 1,
                                     .language = c->language ? c->language : "120"});
   EXPECT(error ? strstr(actual, error) != NULL
                : !strstr(actual, "error: ") && !strstr(actual, "out of memory"),
          "%u times '%s': expected %s, but got:\n%.300s", count, c->source.open,
          error ? error : "no error", actual);
   free(actual);
   free(source);
}

void test_limits(void)
{
   for (const struct limit_case *c = cases; c < cases + COUNT_OF(cases); c++) {
      if (c->accepted)
         check_size(c, c->accepted, NULL);
      if (c->refused)
         check_size(c, c->refused, c->error);
   }
}
