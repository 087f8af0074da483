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
   {{"int i = ", "(", "1", ")", ";"}, 195, 100000, TOO_DEEP},
   {{"const int i = ", "- ", "1", "", ";"}, 195, 100000, TOO_DEEP},
   {{"const float x = ", "abs(", "1.0", ")", ";"}, 195, 100000, TOO_DEEP},
   {{"const int i = ", "1 + (", "1", ")", ";"}, 95, 100000, TOO_DEEP},
   {{"const int i = ", "false ? 0 : ", "1", "", ";"}, 195, 100000, TOO_DEEP},
   {{"int a[1]; int i = ", "a[", "0", "]", ";"}, 195, 100000, TOO_DEEP},
   {{"int i = ", "int[", "1", "](1)[0]", ";"}, 95, 100000, TOO_DEEP},
   {{"const vec2 v = vec2(1)", ".yx", "", "", ";"}, 195, 100000, TOO_DEEP},
   {{"void f(int i) { ", "i = ", "1", "", "; }"}, 195, 100000, TOO_DEEP},
   {{"void f() ", "{", "", "}", ""}, 195, 100000, TOO_DEEP},
   {{"void f(bool b) { ", "if (b) ", ";", "", "}"}, 195, 100000, TOO_DEEP},
   {{"void f(bool b) { ", "if (b) {} else ", ";", "", "}"}, 100000},
   {{"void f(int i) { ", "switch (i) { default: ", ";", "}", "}"}, 195, 100000, TOO_DEEP, "130"},
   {{"void f(int i) { switch (i) {", "case @: ", ";", "", "}}"}, 100000, 0, NULL, "130"},
   {{"void f(bool b) { ", "for (; b;) {", "", "}", "}"}, 95, 100000, TOO_DEEP},
   {{"void f(bool b) { ", "do ", ";", "while (b);", "}"}, 195, 100000, TOO_DEEP},
   {{"", "struct S@ { ", "int i;", "} s;", ""}, 32, 100000, TOO_DEEP, "110"},

   {{"const int i = 0", " + 1", "", "", ";"}, 10000, 10001, "more operators in a row"},
   {{"bool b = true", " && true", "", "", ";"}, 10000, 10001, "more operators in a row"},
   {{"void f() { 0", ", 1", "", "", "; }"}, 10000, 10001, "more operators in a row"},
   {{"void f(int i) { ", "i++;", "", "", "}"}, 100000, 1100000, "the source is longer"},
   {{"void f0() {}", "void f$() { f@(); }", "", "", ""}, 50000},
   {{"", "#if 1\n", "int i;\n", "#endif\n", ""}, 100000},

   {{"void f(int i", ", int i@", "", "", ");"}, 255, 256, "more parameters"},
   {{"", "void f(int a[$]);", "", "", ""}, 256, 257, "more overloads"},
   {{"struct S {", "int i@;", "", "", "};"}, 1024, 1025, "more fields"},
   {{"struct S0 { int i; };", "struct S$ { S@ s; };", "", "", ""}, 31, 32, "structs nest deeper"},
   {{"struct S0 { int i; };", "struct S$ { S@ a, b; };", "", "", ""}, 20, 21, "components"},
   {{"mat4 m[1", "0", "", "", "];"}, 4, 9, "components"},
   {{"struct S0 { int i; }; const S0 c0 = S0(1);",
     "struct S$ { S@ a, b; }; const S$ c$ = S$(c@, c@);", "", "", ""},
    12,
    40,
    "limit of"},

   {{"#if ", "(", "1", ")", "\n#endif\nint i;"}, 60, 100000, MACROS_TOO_DEEP},
   {{"#define F(x) x\nint i = ", "F(", "1", ")", ";"}, 60, 1000, MACROS_TOO_DEEP},
   {{"", "#define A@ A$\n", "int A0;", "", ""}, 100000},
   {{"", "#define A@ A$; int A$\n", "#define A40\n#define int\nA0", "", ""},
    0,
    40,
    "macros expand"},
   {{"void f() {", "a@;", "", "", "}"}, 0, 1000, "stopping after 50 errors"},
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
