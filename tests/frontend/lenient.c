/* What only a lenient compile takes. tests/gl/lenient.c checks what such shaders compute. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cases.h"

#define FS130 ARBSL_STAGE_FRAGMENT, "130"
#define FS100 ARBSL_STAGE_FRAGMENT, "100es"

/* `expected` is a part of the warning. */
static const struct shader_case tolerated[] = {
   {FS110, "#define A\n#version 120\nint i;", "#version must come before"},
   {FS110, "#version 330\nint i;", "330 is read as 130"},
   {FS110, "int i;\n#extension GL_ARB_shader_texture_lod : enable\n", "#extension must come"},
   {FS110, "#extension GL_ARB_multitexture : require\nint i;", "is not supported"},
   {FS110, "#define GL_MINE 1\nint i;", "start with 'GL_'"},
   {FS110, "#define A 1\n#define A 2\nint i;", "another definition"},
   {FS110, "#if 1\nint i;\n#endif junk\n", "the end of the line"},
   {FS100, "#if UNSET\n#endif\nint i;", "is not defined"},
   {FS110, "int \xc2\xa0i;", "invisible character"},

   {FS110, "float f = 1;", "needs GLSL 1.20"},
   {FS110, "const float f = sqrt(2.0);", "must be a constant expression"},
   {FS110, "precision mediump float; lowp vec4 v;", "needs GLSL 1.30"},
   {FS120, "int f(int i) { return i % 3 & 1; }", "the operator '%'"},
   {FS120, "in vec4 v;", "only a parameter can be 'in'"},
   {FS120, "uniform sampler2D s; vec4 f() { return texture(s, vec2(0)); }", "needs GLSL 1.30"},
   {FS120, "uniform sampler2D s; vec4 f() { return texture2DLod(s, vec2(0), 1); }", "needs"},
   {FS120, "mat2 f(mat2 m) { return inverse(m); }", "inverse needs"},
   {FS120, "float a[2] = {1, 2};", "in braces"},
   {FS120, "float f(float x) { return x.x; }", "has no field 'x'"},
   {FS120, "int n = vec3(0).length();", "has no method"},
   {FS120, "float f() { return 1; }", "must return float"},
   {FS120, "float f() {}", "has no 'return'"},
   {FS120, "varying centroid vec4 v;", "cannot follow"},
   {FS120, "void f(in const float x) {}", "must come before"},
   {FS130, "uniform sampler2D s[2]; vec4 f(int i) { return texture(s[i], vec2(0)); }", "samplers"},
   {FS100, "vec4 v;", "no default precision"},

   {FS120, "float3 v = lerp(float3(0), float3(1), saturate(2.0));", "also takes Cg"},
   {FS120, "vec3 v = vec4(1);", "vec4 is converted to vec3"},
   {FS120, "int i = 1.5;", "float is converted to int"},
   {FS120, "float f = (float)1;", "in place of casts"},
   {FS120, "float f = 1f;", "is not a number"},
   {FS120, "float input;", "reserved word"},
   {FS120, "float gl_mine;", "starts with 'gl_'"},
   {FS120, "uniform float u; uniform float u;", "already declared"},

   {FS120, "uniform float u; const float k = u;", "must be a constant expression"},
   {FS120, "varying float v; void f() { v = 1.0; }", "cannot be written"},
   {FS120, "uniform float u; void f() { u += 1.0; }", "cannot be written"},
};

/* No meaning can be guessed for these. `expected` is a part of the error. */
static const struct shader_case refused[] = {
   {FS120, "vec4 v = vec3(1);", "must be vec4"},
   {FS120, "uniform float u; uniform float w = u;", "must be a constant expression"},
   {FS120, "uniform int n; float a[n];", "must be a constant int"},
   {FS120, "uniform sampler2D a, b; void f() { a = b; }", "cannot be written"},
   {FS120, "uniform float u; uniform vec2 u;", "already declared"},
   {FS120, "#define defined 1\nint i;", "is built in"},
};

static void check_answer(const struct shader_case *c, bool lenient, bool fails, const char *words)
{
   char *said = describe_shader((struct arbsl_compile_options){.stage = c->stage,
                                                               .language = c->language,
                                                               .strings = &c->source,
                                                               .string_count = 1,
                                                               .lenient = lenient});
   EXPECT((strstr(said, "error: ") != NULL) == fails && strstr(said, words),
          "--- %s, this should %s with \"%s\"\n%s\n--- actual\n%s",
          lenient ? "leniently" : "strictly", fails ? "fail" : "compile", words, c->source, said);
   free(said);
}

void test_lenient(void)
{
   for (const struct shader_case *c = tolerated; c < tolerated + COUNT_OF(tolerated); c++) {
      check_answer(c, false, true, "");
      check_answer(c, true, false, c->expected);
   }
   for (const struct shader_case *c = refused; c < refused + COUNT_OF(refused); c++)
      check_answer(c, true, true, c->expected);
}
