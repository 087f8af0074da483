/* Invalid shaders, and every message that each must give. */
#include "cases.h"

/* clang-format off */
static const struct shader_case cases[] = {
   /* Tokens and syntax. */
   {VS110, "", "0:1:1: error: expected a declaration before the end of the shader\n"},
   {VS110, "int i = 08;", "0:1:9: error: '08' is not a number\n"},
   {VS110, "float f = 1.e;", "0:1:11: error: '1.e' is not a number\n"},
   {VS110, "float $;", "0:1:7: error: expected a name before '$'\n"},
   {VS110, "float half;", "0:1:7: error: 'half' is a reserved word in GLSL 1.10\n"},
   {VS110, "int i = 5 % 2;", "0:1:11: error: the operator '%' needs GLSL 1.30\n"},
   {VS110, "void f() { if (true) {", "0:1:23: error: expected '}' before the end of the shader\n"},
   {VS110, "mat2x3 m;", "0:1:1: error: 'mat2x3' needs GLSL 1.20\n"},
   {VS120, "void f() { void g() {} }", "0:1:21: error: expected ';' before '{'\n"},

   /* Several errors in one run, and none that another caused. */
   {VS110, "void f() {\nfloat a = ;\na = b;\nb = a;\na = true;\n}",
    "0:2:11: error: expected an expression before ';'\n"
    "0:3:5: error: 'b' is not declared\n"
    "0:5:3: error: cannot assign bool to float\n"},
   {VS110, "void f() { float3 a = b; a.x = 1.0; break; }",
    "0:1:12: error: 'float3' needs a compiler that also takes Cg\n"
    "0:1:37: error: 'break' is not inside a loop\n"},
   {VS110, "float a float b; float c = a + b; int d = c;",
    "0:1:9: error: expected ';' before 'float'\n"
    "0:1:43: error: the initializer must be int, not float\n"},
   {VS110, "void f() { for (int i = 0 i < 2; i++) { x; } }",
    "0:1:27: error: expected ';' before 'i'\n"
    "0:1:41: error: 'x' is not declared\n"},
   {VS110, "void f() { if (1 +) ; else y; }",
    "0:1:19: error: expected an expression before ')'\n"
    "0:1:28: error: 'y' is not declared\n"},
   {VS110, "void f() { struct S { } s; S t = s; z; }",
    "0:1:23: error: expected a type before '}'\n"
    "0:1:37: error: 'z' is not declared\n"},
   {VS110, "void f(half x) { } void g() { f(1.0); w; }",
    "0:1:8: error: 'half' is a reserved word in GLSL 1.10\n"
    "0:1:39: error: 'w' is not declared\n"},
   {VS110, "const int n = m; float a[n]; float b = a[0] * 2.0;",
    "0:1:15: error: 'm' is not declared\n"},

   /* Declarations. */
   {VS110, "void f(int a) { float a; }", "0:1:23: error: 'a' is already declared in this scope\n"},
   {VS120, "float f; void f();", "0:1:15: error: 'f' is already declared in this scope\n"},
   {VS110, "float gl_Mine;", "0:1:7: error: 'gl_Mine' starts with 'gl_', which is reserved\n"},
   {VS110, "void v;", "0:1:6: error: a variable cannot be void\n"},
   {VS110, "const float c;", "0:1:13: error: the constant 'c' needs an initializer\n"},
   {VS120, "uniform float u; const float c = u;",
    "0:1:30: error: the initializer of 'c' must be a constant expression\n"},
   {VS110, "const float c = sin(1.0);",
    "0:1:13: error: the initializer of 'c' must be a constant expression\n"},
   {VS120, "const float c = noise1(1.0);",
    "0:1:17: warning: noise1() always returns 0\n"
    "0:1:13: error: the initializer of 'c' must be a constant expression\n"},
   {VS110, "uniform float u = 1.0;", "0:1:15: error: a uniform's initializer needs GLSL 1.20\n"},
   {VS110, "varying float v = 1.0;",
    "0:1:15: error: a variable that is 'varying' cannot have an initializer\n"},
   {VS110, "varying ivec2 v;", "0:1:15: error: a variable of type ivec2 cannot be 'varying'\n"},
   {FS110, "attribute float a;", "0:1:1: error: 'attribute' needs a vertex shader\n"},
   {VS110, "void f() { uniform float u; }",
    "0:1:12: error: only a global variable can be 'uniform'\n"},
   {VS110, "in float x;", "0:1:1: error: only a parameter can be 'in' without GLSL 1.30\n"},
   {VS110, "inout float x;", "0:1:1: error: only a parameter can be 'inout'\n"},
   {VS110, "struct S { sampler2D s; }; S s;",
    "0:1:30: error: only a uniform or a parameter can hold a sampler\n"},
   {VS110, "struct S { int a, a; };", "0:1:19: error: there is already a field 'a'\n"},
   {VS120, "struct S { struct T { int a; } t; };",
    "0:1:12: error: a struct defined inside another needs GLSL 1.10\n"},
   {VS120, "uniform float u; invariant u;",
    "0:1:28: error: 'u' is not a varying, so it cannot be invariant\n"},
   {VS120, "varying float v; void f() { v = 1.0; } invariant v;",
    "0:1:50: error: 'v' cannot become invariant after it is used\n"},

   /* Arrays. */
   {VS110, "float a[0];", "0:1:9: error: an array's size must be greater than 0, not 0\n"},
   {VS110, "float a[2.0], b[(1, 2)];",
    "0:1:9: error: an array's size must be a constant int\n"
    "0:1:17: error: an array's size must be a constant int\n"},
   {VS120, "float[2] a[2];", "0:1:11: error: there are no arrays of arrays\n"},
   {VS110, "float a[2]; float x = a[2];",
    "0:1:25: error: the index 2 is outside the range from 0 to 1\n"},
   {VS110, "vec4 v; float x = v[-1];",
    "0:1:21: error: the index -1 is outside the range from 0 to 3\n"},
   {VS110, "int i; vec4 v = gl_TexCoord[i];",
    "0:1:29: error: the index of an array without a size must be constant\n"},
   {VS110, "float a[]; float x = a[3]; float a[2];",
    "0:1:34: error: 'a' was already indexed by 3, so it cannot have the size 2\n"},
   {VS110, "void f(float a[2]) { a = a; }",
    "0:1:24: error: a whole array as an operand needs GLSL 1.20\n"},
   {VS120, "float a[]; int n = a.length();",
    "0:1:22: error: an array without a size has no length()\n"},

   /* Operators. */
   {VS110, "float x = 1.0 + 1;", "0:1:15: error: '+' cannot take float and int\n"},
   {VS120, "vec3 v = mat3x2(1) * vec2(1);", "0:1:20: error: '*' cannot take mat3x2 and vec2\n"},
   {VS120, "void f(int i) { i *= 2.0; }", "0:1:19: error: '*=' cannot take int and float\n"},
   {VS110, "void f(float x) { x += vec2(x); }", "0:1:21: error: cannot assign vec2 to float\n"},
   {VS110, "bool b = !1;", "0:1:10: error: '!' cannot take int\n"},
   {VS110, "void f(sampler2D s) { s == s; }",
    "0:1:25: error: '==' cannot take sampler2D and sampler2D\n"},
   {VS110, "float x = true ? 1.0 : vec2(1);",
    "0:1:16: error: '?:' cannot choose between float and vec2\n"},
   {VS110, "void f() { while (1); }", "0:1:19: error: the condition must be bool, not int\n"},
   {VS110, "void f(vec2 v) { v.z; v.xg; }",
    "0:1:20: error: 'z' is not a swizzle of vec2\n"
    "0:1:25: error: 'xg' is not a swizzle of vec2\n"},
   {VS110, "float x = gl_Fog.colour;", "0:1:18: error: gl_FogParameters has no field 'colour'\n"},

   /* What can be written. */
   {VS110, "void f(vec2 v) { v.xx = v; }",
    "0:1:20: error: a swizzle that repeats a component cannot be written\n"},
   {VS110, "void f(int i) { (i + i)++; }",
    "0:1:20: error: only a variable, or a part of one, can be written\n"},
   {VS110, "void f(const int i) { i = 1; }",
    "0:1:23: error: 'i' is const, so it cannot be written\n"},
   {FS110, "void g(out vec4 v); void f() { g(gl_Color); }",
    "0:1:34: error: 'gl_Color' is an input, so it cannot be written\n"},
   {FS110, "void f() { gl_FragColor = vec4(0); gl_FragData[0] = vec4(0); }",
    "0:1:36: error: a shader cannot write both gl_FragColor and gl_FragData\n"},

   /* Constructors. */
   {VS110, "vec4 v = vec4(1, 2, 3);", "0:1:10: error: vec4 needs 4 components, not 3\n"},
   {VS110, "vec2 v = vec2(1, 2, 3);",
    "0:1:21: error: vec2 has all its components before this argument\n"},
   {VS110, "mat2 m = mat2(mat3(1));",
    "0:1:15: error: a matrix made from a matrix needs GLSL 1.20\n"},
   {VS120, "struct S { int i; }; S s = S(1.0);",
    "0:1:30: error: this argument must be int, not float\n"},
   {VS120, "int a[2] = int[2](1);", "0:1:12: error: int[2] takes 2 arguments, not 1\n"},

   /* Functions. */
   {VS110, "int main();", "0:1:5: error: 'main' must be void and have no parameters\n"},
   {VS110, "void f() {} void f() {}", "0:1:18: error: 'f' is already defined\n"},
   {VS110, "void f(); int f();", "0:1:15: error: 'f' was declared to return void\n"},
   {VS110, "void f(int a); void f(out int a);",
    "0:1:31: error: parameter 1 of 'f' was declared with other qualifiers\n"},
   {VS120, "float f() { return 1; }", "0:1:13: error: 'f' must return float, not int\n"},
   {VS110, "float f() {}", "0:1:7: error: 'f' must return float, but has no 'return'\n"},
   {VS110, "void f(); void g() { f(); } void f() { if (false) g(); }",
    "0:1:22: error: 'f' is called recursively\n"},
   {VS110, "float sin(int i); float x = sin(1.0);",
    "0:1:29: error: no function matches the call sin(float)\n"},
   {VS120, "int f(float a, int b); int f(int a, float b); int i = f(1, 1);",
    "0:1:55: error: several functions match the call f(int, int)\n"},
   {VS120, "float sin; float x = sin(1.0);",
    "0:1:22: error: 'sin' is a variable, not a function\n"},

   /* Stages and extensions. */
   {VS110, "void f() { discard; }", "0:1:12: error: 'discard' needs a fragment shader\n"},
   {VS110, "vec4 v = gl_FragCoord;",
    "0:1:10: error: 'gl_FragCoord' is not built into a vertex shader of GLSL 1.10\n"},
   {VS110, "float x = dFdx(1.0);", "0:1:11: error: dFdx needs a fragment shader\n"},
   {VS110, "void f(sampler1D s) { texture1D(s, 0.0, 1.0); }",
    "0:1:23: error: a lookup with a bias needs a fragment shader\n"},
   {FS110, "void f(sampler1D s) { texture1DLod(s, 0.0, 1.0); }",
    "0:1:23: error: texture1DLod needs the extension GL_ARB_shader_texture_lod\n"},
};
/* clang-format on */

void test_rejected(void)
{
   check_cases(cases, COUNT_OF(cases));
}
