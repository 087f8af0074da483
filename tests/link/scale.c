/* Call graphs that are too deep for the C stack, or too wide to inline. */
#include <stdio.h>
#include <stdlib.h>

#include "cases.h"

/* Function n calls function n - 1 so many times. `bottom` is the body of function 0. */
static void check_chain(const char *name, unsigned length, unsigned calls, const char *bottom,
                        const char *main_source, const char *expected)
{
   char *source;
   size_t size;
   FILE *out = open_memstream(&source, &size);
   fprintf(out, "void other(); void f0() { %s }\n", bottom);
   for (unsigned i = 1; i <= length; i++) {
      fprintf(out, "#line 7\nvoid f%u() {\n", i);
      for (unsigned call = 0; call < calls; call++)
         fprintf(out, "#line 7\nf%u();\n", i - 1);
      fputs("}\n", out);
   }
   fprintf(out, "void top() { f%u(); }\n", length);
   fclose(out);

   struct link_case test = {
      .name = name, .shaders = {VERTEX(source), VERTEX(main_source)}, .expected = expected};
   check_cases(&test, 1);
   free(source);
}

#define CALLS_TOP "void top(); void main() { top(); gl_Position = vec4(0); }"

void test_scale(void)
{
   check_chain("a long chain that is never called", 20000, 1, "", VERTEX_MAIN("0"), "");
   check_chain("a long cycle", 20000, 1, "other();",
               "void top(); void other() { top(); }" VERTEX_MAIN("0"),
               "a:8:1: error: this call of 'f0()' is recursive, which GLSL forbids\n");
   check_chain("a long chain that is called", 20000, 1, "", CALLS_TOP,
               "a:8:1: error: the shader nests deeper than the limit of 400 once its calls "
               "are inlined\n");
   check_chain("a tree of 2^40 calls", 40, 2, "", CALLS_TOP,
               "a:8:1: error: the shader has more than the limit of 2000000 nodes once its "
               "calls are inlined\n");
}
