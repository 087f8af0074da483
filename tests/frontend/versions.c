/* GLSL ES 1.00, GLSL 1.30 and GLSL ES 3.00: the AST or the errors that each shader must give. */
#include "cases.h"

#define VS100 ARBSL_STAGE_VERTEX, "100es"
#define VS130 ARBSL_STAGE_VERTEX, "130"
#define VS300 ARBSL_STAGE_VERTEX, "300es"
#define FS100 ARBSL_STAGE_FRAGMENT, "100es"
#define FS130 ARBSL_STAGE_FRAGMENT, "130"
#define FS300 ARBSL_STAGE_FRAGMENT, "300es"

/* clang-format off */
static const struct shader_case cases[] = {
   /* Precision. */
   {FS100, "float x;  vec2 y;",
    "0:1:7: error: float has no default precision here: state one, as in 'precision highp "
    "float;'\n"},
   {FS100, "void f() { precision lowp float; float x; } float y;",
    "0:1:51: error: float has no default precision here: state one, as in 'precision highp "
    "float;'\n"},
   {VS100,
    "precision lowp float; struct S { float a; }; mediump vec2 f(int i, highp float x); "
    "uniform sampler2D s;",
    "uniform lowp sampler2D s\n"
    "vec2 f(in highp int i, in highp float x) defined elsewhere\n"},
   {VS100, "lowp bool b; precision highp vec2;",
    "0:1:6: error: bool cannot have a precision\n"
    "0:1:30: error: only float, int and the samplers have a default precision, not vec2\n"},
   {VS300, "uniform sampler3D s;",
    "0:1:19: error: sampler3D has no default precision here: state one, as in 'precision "
    "highp sampler3D;'\n"},
   {VS130, "lowp float x; precision lowp int;",
    "float x\n"},
   {VS100, "float f(lowp int i); float f(int i) { return 0.0; }",
    "0:1:34: error: parameter 1 of 'f' was declared with other qualifiers\n"},

   /* What GLSL ES 1.00 lacks. */
   {VS100, "float x = 1; int i = abs(1);",
    "0:1:11: error: the initializer must be float, not int\n"
    "0:1:22: error: abs needs GLSL ES 3.00\n"},
   {VS100, "mat3 m = mat3(mat4(1.0)); float a[]; uniform int u = 1;",
    "0:1:33: error: an array without a size needs GLSL 1.10\n"
    "0:1:50: error: a uniform's initializer needs GLSL 1.20\n"},
   {VS100, "uniform float u; float x = u;",
    "0:1:24: error: the initializer of 'x' must be a constant expression\n"},
   {VS100, "vec4 f() { return gl_Vertex + ftransform(); }",
    "0:1:19: error: 'gl_Vertex' is not built into a vertex shader of GLSL ES 1.00\n"
    "0:1:31: error: ftransform needs GLSL 1.10\n"},
   {VS100, "void f(); void f();",
    "0:1:16: error: 'f' already has a prototype\n"},
   {VS100, "struct S { int a; } f(); void g(in struct T { int a; } t);",
    "0:1:1: error: GLSL ES 1.00 lets no struct be defined in a function's parameters or result\n"
    "0:1:36: error: GLSL ES 1.00 lets no struct be defined in a function's parameters or "
    "result\n"},
   {VS100, "uniform float, a;",
    "uniform highp float a\n"},
   {VS100, "uniform sampler1D a; int flat;",
    "0:1:9: error: sampler1D needs GLSL 1.10\n"
    "0:1:26: error: 'flat' is a reserved word in GLSL ES 1.00\n"},
   {FS100, "void f() { dFdx(0.0); gl_FragDepth = gl_FragDepthEXT; }",
    "0:1:12: error: dFdx needs the extension GL_OES_standard_derivatives\n"
    "0:1:23: error: 'gl_FragDepth' is not built into a fragment shader of GLSL ES 1.00\n"
    "0:1:38: error: 'gl_FragDepthEXT' is not built into a fragment shader of GLSL ES 1.00\n"},
   {FS100,
    "uniform sampler2D s; void f() { texture2DLod(s, vec2(0), 0.0); texture2DLodEXT(s, "
    "vec2(0), 0.0); }",
    "0:1:33: error: texture2DLod needs a vertex shader\n"
    "0:1:64: error: texture2DLodEXT needs the extension GL_EXT_shader_texture_lod\n"},
   {FS100,
    "#extension GL_EXT_frag_depth : enable\n"
    "#extension GL_EXT_shader_texture_lod : require\n"
    "uniform samplerCube s; void f() { gl_FragDepthEXT = textureCubeGradEXT(s, vec3(0), "
    "vec3(1), vec3(2)).x; }",
    "uniform lowp samplerCube s\n"
    "output highp float gl_FragDepthEXT\n"
    "void f()\n"
    "   (gl_FragDepthEXT = texture_gradient(s, vec3(0), vec3(1), vec3(2)).x)\n"},
   {VS100, "float sin(int i); float x = sin(0.0); void f() { sin(1); }",
    "highp float x\n"
    "initializers\n"
    "   highp float x = sin(0.0)\n"
    "float sin(in highp int i) defined elsewhere\n"
    "void f()\n"
    "   sin(1)\n"},
   {VS100, "int a[gl_MaxVaryingVectors];",
    "const int gl_MaxVaryingVectors = 32\n"
    "highp int[32] a\n"},

   /* The preprocessor. */
   {VS100, "#if defined A && A\n#endif\n#line 7\n#if B\n#endif\nint i;",
    "0:7:5: error: the macro 'B' is not defined\n"},
   {VS130,
    "#version 100\n"
    "#if defined GL_ARB_draw_buffers || !GL_ES || !GL_EXT_frag_depth\n"
    "#error\n"
    "#endif\n"
    "int i;",
    "highp int i\n"},
   {VS100, "#version 130\n#if defined GL_ES || defined GL_EXT_frag_depth\n#error\n#endif\nint i;",
    "int i\n"},
   {VS100, "#version 300\nint i;",
    "0:1:10: error: GLSL version 300 is not supported; 110, 120, 130, 100 and 300 es are\n"},
   {VS100,
    "#version 300 es\n"
    "const in\\\r\n"
    "t a\\\n"
    "\\\n"
    "b = 1\\\n"
    "2; // x \\\n"
    "int hidden;\n"
    "const int c = __LINE__;",
    "const highp int ab = 12\n"
    "const highp int c = 8\n"},

   /* Integers. */
   {VS130, "void f(uint u, ivec2 i) { u <<= i.x; i = ~i % 2 ^ i >> u; float x = u; }",
    "void f(in uint u, in ivec2 i)\n"
    "   (u <<= i.x)\n"
    "   (i = ((~(i) % 2) ^ (i >> u)))\n"
    "   float x = float(u)\n"},
   {VS130, "void f(uint u, int i) { u + i; i << ivec2(1); 1.0 % 2.0; 4294967296; }",
    "0:1:27: error: '+' cannot take uint and int\n"
    "0:1:34: error: '<<' cannot take int and ivec2\n"
    "0:1:51: error: '%' cannot take float and float\n"
    "0:1:58: error: '4294967296' does not fit in 32 bits\n"},
   {VS130,
    "const uint u = 0xffffffffu / 2u; const int i = -7 >> 1; const float f = float(4294967295u);",
    "const uint u = 2147483647u\n"
    "const int i = -4\n"
    "const float f = 4.2949673e+09\n"},
   {VS100, "int i = 1u; uint u;",
    "0:1:9: error: the suffix 'u' needs GLSL ES 3.00\n"
    "0:1:13: error: 'uint' needs GLSL ES 3.00\n"},

   /* Switches. */
   {VS130, "void f(int i) { switch (i) { case 1 + 1: i++; default: break; } }",
    "void f(in int i)\n"
    "   switch i\n"
    "      case 2\n"
    "      (i++)\n"
    "      case\n"
    "      break\n"},
   {VS130,
    "void f(int i) { switch (i) { i++; case 1: case 2 - 1: case i: case 3u: default: "
    "default: } }",
    "0:1:30: error: a switch must start with 'case' or 'default'\n"
    "0:1:50: error: this switch already has this case\n"
    "0:1:60: error: a case must be a constant expression\n"
    "0:1:68: error: a case must be int, not uint\n"
    "0:1:81: error: this switch already has a default\n"
    "0:1:90: error: a statement must follow the last label of a switch\n"},
   {VS130, "void f(int i) { switch (1.0) {} switch (i) { case 0: continue; } }",
    "0:1:25: error: what a switch tests must be int, not float\n"
    "0:1:54: error: 'continue' is not inside a loop\n"},

   /* Inputs and outputs. */
   {VS300, "layout(location = 3) in ivec2 i; invariant flat centroid out uint u;",
    "at 3 input highp ivec2 i\n"
    "invariant flat centroid output highp uint u\n"},
   {VS300, "out int i; in float a[2]; layout(location = 0) out vec4 v; attribute vec4 w;",
    "0:1:9: error: integers cannot be interpolated, so this must be 'flat'\n"
    "0:1:21: error: a variable of type float[2] cannot be 'in'\n"
    "0:1:57: error: only a vertex shader's input or a fragment shader's output has a location\n"
    "0:1:60: error: 'attribute' is a reserved word in GLSL ES 3.00\n"},
   {FS300, "out lowp mat2 m; invariant in lowp vec4 v;",
    "0:1:15: error: a variable of type mat2 cannot be 'out'\n"
    "0:1:18: error: only an output can be 'invariant'\n"},
   {VS130, "layout(location = 0) in vec4 v;",
    "0:1:8: error: location needs the extension GL_ARB_explicit_attrib_location\n"},
   {FS130, "out vec4 c; void f() { c = gl_FragColor = vec4(0); }",
    "0:1:24: error: a shader cannot write both gl_FragColor and c\n"},

   /* Blocks. */
   {VS300, "uniform B { float x; layout(row_major) mat2 m; }; float f() { return x; }",
    "uniform B B\n"
    "float f()\n"
    "   return B.x\n"},
   {VS300, "uniform B { sampler2D s; }; uniform B { int i; } b; int i;",
    "0:1:9: error: a block cannot hold a sampler\n"
    "0:1:37: error: there is already a block 'B'\n"},
   {VS300, "uniform B { int i; } b[2]; void f(int n) { b[n].i; b[0].i = 1; b[0] == b[1]; }",
    "0:1:46: error: the index of an array of blocks must be constant\n"
    "0:1:52: error: 'B' is a uniform, so it cannot be written\n"
    "0:1:69: error: '==' cannot take B and B\n"},
   {VS300, "layout(std430) uniform B { layout(std140) int i; }; layout(std140) uniform int j;",
    "0:1:8: error: 'std430' is not a layout qualifier\n"
    "0:1:28: error: a member's layout can only be 'row_major' or 'column_major'\n"
    "0:1:80: error: only a uniform block can have this layout\n"},
   {VS300, "int A; uniform A { int a; }; uniform B { int b; } B; uniform C { int c; }; void C();",
    "0:1:16: error: 'A' is already declared in this scope\n"
    "0:1:81: error: 'C' is already declared in this scope\n"},
   {VS130, "uniform B { int i; };",
    "0:1:9: error: a uniform block needs the extension GL_ARB_uniform_buffer_object\n"},

   /* Built-in functions. */
   {FS130,
    "uniform isampler2D s; ivec4 f() { return textureProjOffset(s, vec3(1), ivec2(-8, 7), "
    "0.5); }",
    "uniform isampler2D s\n"
    "ivec4 f()\n"
    "   return texture_projective_bias_offset[-8, 7, 0](s, vec3(1), 0.5)\n"},
   {VS130,
    "uniform sampler2D s; void f(ivec2 i) { texelFetchOffset(s, i, 0, i); textureOffset(s, "
    "vec2(0), ivec2(8)); }",
    "0:1:66: error: a lookup's offset must be a constant expression\n"
    "0:1:96: error: the offset 8 is outside the range from -8 to 7\n"},
   {VS130,
    "uniform samplerCubeShadow s; void f() { textureLod(s, vec4(0), 0.0); texture(s, "
    "vec4(0), 1.0); }",
    "0:1:41: error: no function matches the call textureLod(samplerCubeShadow, vec4, float)\n"
    "0:1:70: error: a lookup with a bias needs a fragment shader\n"},
   {VS300,
    "uniform sampler2D s; void f() { texture2D(s, vec2(0)); modf(1.0, 2.0); } int "
    "texture(int i);",
    "0:1:33: error: texture2D needs GLSL ES 1.00\n"
    "0:1:66: error: only a variable, or a part of one, can be written\n"
    "0:1:78: error: 'texture' is a built-in function, which GLSL ES 3.00 lets no shader "
    "declare\n"},
   {VS130, "float f(mat2 m) { return determinant(m); }",
    "0:1:26: error: determinant needs GLSL ES 3.00\n"},
};
/* clang-format on */

void test_versions(void)
{
   static const char *const newer = "#version 130\nint i;", *const plain = "int i = __VERSION__;";
   struct arbsl_compile_options options = {
      .strings = &newer, .string_count = 1, .languages = ARBSL_GLSL_110 | ARBSL_GLSL_120};
   check_shader(options, "0:1:10: error: GLSL version 130 is not supported; 110 and 120 are\n");
   options.strings = &plain;
   options.languages = ARBSL_GLSL_ES_100;
   check_shader(options, "highp int i\ninitializers\n   highp int i = 100\n");
   check_cases(cases, COUNT_OF(cases));
}
