/* Directives and macros: the tokens that they leave, and the messages that they give. */
#include "cases.h"

/* clang-format off */
static const struct shader_case cases[] = {
   /* Macros. */
   {VS110, "#define SQ(x) ((x) * (x))\n#define N SQ(1 + 2)\nconst int i = SQ(N);",
    "const int i = 81\n"},
   {VS110, "#define f(a) a\n#define g f\nconst int f = g(g(3));", "const int f = 3\n"},
   {VS110, "const int a = 2;\n#define a (a + 1)\nconst int b = a;",
    "const int a = 2\n"
    "const int b = 3\n"},
   {VS110, "#define JOIN(a, b) a ## b\nconst int JOIN(x, 1) = JOIN(1, 2) JOIN(, + 1);",
    "const int x1 = 13\n"},
   {VS110, "#define A 1 \\\n + 2\n#define A 1 + 2\nconst int i = A;\n#undef A\nint A;",
    "const int i = 3\n"
    "int A\n"},
   {VS110, "#version 120\n#line 40 7\nconst ivec3 v = ivec3(__VERSION__, __LINE__, __FILE__);",
    "const ivec3 v = ivec3(120, 41, 7)\n"},
   {VS110, "#define A 1\n#define A 2\nint i;",
    "0:2:9: error: the macro 'A' already has another definition\n"},
   {VS110, "#define GL_MINE\n#undef __LINE__\nint i;",
    "0:1:9: error: macro names that start with 'GL_' are reserved\n"
    "0:2:8: error: '__LINE__' is built in, and cannot change\n"},
   {VS110, "#define S(a) #a\nint i;", "0:1:14: error: GLSL has no operator '#'\n"},
   {VS110, "#define F(a) a\nint i = F(1, 2);",
    "0:2:9: error: the macro 'F' takes 1 argument, not 2\n"},
   {VS110, "#define F(a) a\nint i = F(1;", "0:2:9: error: the call of the macro 'F' has no ')'\n"},
   {VS110, "#define BAD (1 + true)\nint i = BAD;", "0:2:9: error: '+' cannot take int and bool\n"},

   /* Conditionals. */
   {VS110, "#if 0\n"
           "#bad $\n"
           "#elif 1 << 2 == 4 && !defined(X)\n"
           "int a;\n"
           "#elif 1 / 0\n"
           "#else\n"
           "int b;\n"
           "#endif",
    "int a\n"},
   {VS110, "#if defined GL_ARB_draw_buffers && (1 || 1 % 0) && !UNDEFINED\nint a;\n#endif",
    "int a\n"},
   {VS110, "#if 1 / 0\n#endif\nint i;", "0:1:7: error: division by zero\n"},
   {VS110, "int i;\n#ifdef X", "0:2:2: error: this conditional has no #endif\n"},
   {VS110, "int i;\n#endif", "0:2:2: error: #endif without #if\n"},

   /* The other directives. */
   {VS110, "#error no way\nint i;", "0:1:2: error: #error no way\n"},
   {VS110, "#include <x>\nint i;", "0:1:2: error: 'include' is not a directive\n"},
   {VS110, "#version 140\nint i;",
    "0:1:10: error: GLSL version 140 is not supported; 110, 120, 130, 100 and 300 es are\n"},
   {VS110, "int i;\n#version 110",
    "0:2:2: error: #version must come before everything but comments\n"},
   {VS110, "#line 9 3\nint i = j;", "3:10:9: error: 'j' is not declared\n"},
   {VS110, "void f() {\n#pragma debug(on)\n}\n#pragma debug(off)",
    "0:2:2: error: this #pragma must be outside functions\n"},
   {FS120, "#pragma STDGL invariant(all)\nint i;",
    "0:1:2: error: '#pragma STDGL invariant(all)' needs a vertex shader\n"},
   {VS110, "#extension GL_X : require\nint i;",
    "0:1:12: error: the extension GL_X is not supported\n"},
   {VS110, "#extension GL_X : enable\nint i;",
    "int i\n"
    "0:1:12: warning: the extension GL_X is not supported\n"},
   {VS110, "#extension all : disable\nuniform sampler2DRect s;",
    "0:2:9: error: sampler2DRect needs the extension GL_ARB_texture_rectangle\n"},
   {VS110, "#extension GL_ARB_texture_rectangle : warn\nuniform sampler2DRect s;",
    "uniform sampler2DRect s\n"
    "0:2:9: warning: sampler2DRect uses the extension GL_ARB_texture_rectangle\n"},
   {VS110, "int i; /* no end", "0:1:8: error: this comment has no end\n"},
};
/* clang-format on */

void test_preprocessor(void)
{
   check_cases(cases, COUNT_OF(cases));
}
