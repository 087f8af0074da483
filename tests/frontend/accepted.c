/* Valid shaders, and the AST that each must give. */
#include "cases.h"

/* clang-format off */
static const struct shader_case cases[] = {
   /* Precedence and grouping. */
   {VS110, "void f(int a, bool b) { a = a - a - -a * a; b = b || b ^^ b && a < a == b; }",
    "void f(in int a, in bool b)\n"
    "   (a = ((a - a) - (-(a) * a)))\n"
    "   (b = (b || (b ^^ (b && ((a < a) == b)))))\n"},
   {VS110, "void f(int a, bool b) { a = a += b ? a, 1 : b ? 2 : 3, --a, a++; }",
    "void f(in int a, in bool b)\n"
    "   (((a = (a += ?:(b, (a, 1), ?:(b, 2, 3)))), (a -= 1)), (a++))\n"},

   /* Every conversion is written out, but that of an output argument. */
   {VS120, "void g(float x, out int y); void f(ivec2 i, float x) { i * x; g(i.x, x); x = 1; }",
    "void g(in float x, out int y) defined elsewhere\n"
    "void f(in ivec2 i, in float x)\n"
    "   (vec2(i) * x)\n"
    "   g(float(i.x), x)\n"
    "   (x = 1.0)\n"},
   {VS120, "int g(int x); vec2 g(float x); void f() { int i = g(1); vec2 v = g(1.0); }",
    "int g(in int x) defined elsewhere\n"
    "vec2 g(in float x) defined elsewhere\n"
    "void f()\n"
    "   int i = g(1)\n"
    "   vec2 v = g(1.0)\n"},
   {VS120, "void f(mat2x3 m, vec2 a, vec3 b) { b = m * a; a = b * m; mat3 s = m * transpose(m); }",
    "void f(in mat2x3 m, in vec2 a, in vec3 b)\n"
    "   (b = (m * a))\n"
    "   (a = (b * m))\n"
    "   mat3 s = (m * transpose(m))\n"},

   /* Statements. */
   {FS110, "void f(bool b) { for (int i = 0; i < 2; i++) if (b) break; else { continue; }"
           " do discard; while (b); while (bool c = b) return; vec2(1.0).x; }",
    "void f(in bool b)\n"
    "   block\n"
    "      int i = 0\n"
    "      loop while (i < 2) step (i++)\n"
    "         if b\n"
    "            break\n"
    "         else\n"
    "            continue\n"
    "   loop once, then while b\n"
    "      discard\n"
    "   block\n"
    "      bool c\n"
    "      loop while (c = b)\n"
    "         return\n"
    "   vec2(1.0).x\n"},

   /* Scopes: a name starts after its initializer. */
   {VS120, "struct S { int x; }; int x = 1; void f() { S S = S(x); { bool x = x > S.x; } }",
    "int x\n"
    "initializers\n"
    "   int x = 1\n"
    "void f()\n"
    "   S S = S(x)\n"
    "   block\n"
    "      bool x = (x > S.x)\n"},
   {VS110, "float f(float sin) { return sin(sin); }",
    "float f(in float sin)\n"
    "   return sin(sin)\n"},

   /* Arrays get their size from an initializer, a later declaration or their indices. */
   {VS120, "float g[]; float g[5]; void f() { int a[]; a[1 + 2] = g.length(); int b[] = int[](1, 2); }",
    "float[5] g\n"
    "void f()\n"
    "   int[4] a\n"
    "   (a[3] = 5)\n"
    "   int[2] b = int[2](1, 2)\n"},
   {FS110, "varying vec4 gl_TexCoord[3];", "input vec4[3] gl_TexCoord\n"},

   /* Constants. */
   {VS120, "const ivec4 i = ivec4(010, 0x1F, -7 / 2, 2.9); const vec3 f = vec3(.5, 2e1, 1.25E+1f);",
    "const ivec4 i = ivec4(8, 31, -3, 2)\n"
    "const vec3 f = vec3(0.5, 20.0, 12.5)\n"},
   {VS120, "struct S { vec2 v; bool b[2]; }; const S s = S(vec2(3, 4), bool[](true, false));"
           "uniform float u = s.b[1] ? 0.0 : length(s.v.yx) + mat2(2)[1][1];",
    "const S s = S(vec2(3.0, 4.0), bool[2](true, false))\n"
    "uniform float u = 7.0\n"},
   {FS120, "const vec2 d = vec2(dFdx(3.0), fwidth(2.0));", "const vec2 d = vec2(0.0, 0.0)\n"},
   {VS120, "const ivec4 a = ivec4(min(2, -3), max(2, -3), abs(-4), clamp(9, 0, 5));"
           "const ivec3 s = sign(ivec3(-5, 0, 5));",
    "const ivec4 a = ivec4(-3, 2, 4, 5)\n"
    "const ivec3 s = ivec3(-1, 0, 1)\n"},

   /* Built-in variables appear as they are named. */
   {VS120, "invariant gl_Position; invariant centroid varying float v;"
           "void main() { gl_Position = ftransform(); v = gl_LightSource[1].spotCutoff; }",
    "invariant output vec4 gl_Position\n"
    "invariant centroid output float v\n"
    "state mat4 gl_ModelViewProjectionMatrix\n"
    "input vec4 gl_Vertex\n"
    "state gl_LightSourceParameters[8] gl_LightSource\n"
    "void main()\n"
    "   (gl_Position = (gl_ModelViewProjectionMatrix * gl_Vertex))\n"
    "   (v = gl_LightSource[1].spotCutoff)\n"},

   /* Lookups. */
   {FS110, "#extension GL_ARB_shader_texture_lod : require\n"
           "void f(sampler2D s, sampler2DRectShadow r, vec4 c) { texture2D(s, c.xy, c.z);"
           " texture2DProjLod(s, c.xyz, c.w); shadow2DRectProjGradARB(r, c, c.st, c.ba); }",
    "void f(in sampler2D s, in sampler2DRectShadow r, in vec4 c)\n"
    "   texture_bias(s, c.xy, c.z)\n"
    "   texture_projective_lod(s, c.xyz, c.w)\n"
    "   texture_projective_gradient(r, c, c.xy, c.zw)\n"},

   /* What GLSL 1.10 does not have, or does not reserve. */
   {VS110, "float[2] invariant; const float lowp = 1.5f;",
    "float[2] invariant\n"
    "const float lowp = 1.5\n"
    "0:1:40: warning: the suffix 'f' needs GLSL 1.20\n"},
};
/* clang-format on */

void test_accepted(void)
{
   check_cases(cases, COUNT_OF(cases));
}
