/* Programs that must link, and the variables that each lists. */
#include "cases.h"
#include "util/macros.h"

/* clang-format off */
static const struct link_case cases[] = {
   {"no shaders", {{0}}, .expected = ""},
   {"only what main() reaches is active, or needs a definition",
    {VERTEX("uniform float a, b, c, d; float x = d; float f(); void missing();\n"
            "void unused() { missing(); x = b; } " VERTEX_MAIN("f()")),
     VERTEX("uniform float a, b; float f() { return a; } float f(int i) { return b; }")},
    .expected = "uniform float a at 0 in vertex\n"
    "uniform float d at 1 in vertex\n"},
   {"nor does a function that a constant condition rules out",
    {VERTEX("void f(); void main() { if (cos(0.0) < 1.0) f(); else if (true) gl_Position = vec4(0);"
            "else f(); }")},
    .expected = ""},
   {"two versions, and one struct in two shaders",
    {VERTEX("#version 110\nstruct S { float x; }; uniform S s; float f(S); " VERTEX_MAIN("f(s)")),
     VERTEX("struct S { float x; }; float f(S s) { return s.x * 2; }")},
    .expected = "uniform float s.x at 0 in vertex\n"},
   {"equal initialisers, and names that the stages do not share",
    {VERTEX("float g = 1.0 + 1.0; const int k = 1; attribute float n; " VERTEX_MAIN("g + n")),
     VERTEX("float g = 2.0; const int k = 1;"),
     FRAGMENT("int g = 5; const int k = 2; uniform vec4 n; " FRAGMENT_MAIN("n + g"))},
    .expected = "uniform vec4 n at 0 in fragment\n"
    "attribute float n at 0 in vertex\n"},
   {"an initialiser uses the whole of its array",
    {VERTEX("float a[] = float[](1, 2, 3); " VERTEX_MAIN("a[0]"))},
    .expected = ""},

   /* Uniforms */
   {"stages share a uniform",
    {VERTEX("uniform mat3x2 a; uniform bvec2 b; " VERTEX_MAIN("a[0], b")),
     FRAGMENT("uniform samplerCube c; uniform bvec2 b; "
              FRAGMENT_MAIN("textureCube(c, vec3(b, 1))"))},
    .expected = "uniform mat3x2 a at 0 in vertex\n"
    "uniform bvec2 b at 6 in both\n"
    "uniform samplerCube c at 8 in fragment\n"},
   {"structs are listed by member",
    {VERTEX("struct I { vec2 v[3]; int n; }; uniform struct { float f; I i[2]; } s[4]; "
            VERTEX_MAIN("s[0].f"))},
    .expected = "uniform float s[0].f at 0 in vertex\n"
    "uniform vec2 s[0].i[0].v[3] at 1 in vertex\n"
    "uniform int s[0].i[0].n at 7 in vertex\n"
    "uniform vec2 s[0].i[1].v[3] at 8 in vertex\n"
    "uniform int s[0].i[1].n at 14 in vertex\n"},
   {"arrays end at the last element in use",
    {VERTEX("uniform float a[9999], b[5], c[], d[4], e[8]; uniform int i; float f(float x[4]);"
            VERTEX_MAIN("a[2] + b[i] + c[1] + f(d) + e[5]")),
     VERTEX("uniform float c[]; float f(float x[4]) { return x[0] + c[3]; }"),
     FRAGMENT("uniform float a[], e[8]; " FRAGMENT_MAIN("a[4] + e[0]"))},
    .expected = "uniform float a[5] at 0 in both\n"
    "uniform float b[5] at 5 in vertex\n"
    "uniform float c[4] at 10 in vertex\n"
    "uniform float d[4] at 14 in vertex\n"
    "uniform float e[6] at 18 in both\n"
    "uniform int i at 24 in vertex\n"},
   {"each stage counts only the elements that it uses",
    {VERTEX("uniform vec4 a[16]; " VERTEX_MAIN("a[15]")),
     FRAGMENT("uniform vec4 a[16]; " FRAGMENT_MAIN("a[7]"))},
    .expected = "uniform vec4 a[16] at 0 in both\n"},
   {"initialisers come from any shader",
    {VERTEX("uniform float a[3] = float[](1, 2, 3); uniform int b; uniform bool c, d; "
            VERTEX_MAIN("a[1], b, c, d")),
     VERTEX("uniform int b = -7;"),
     FRAGMENT("uniform bool d = true; " FRAGMENT_MAIN("0"))},
    .expected = "uniform float a[2] at 0 in vertex\n"
    "uniform int b at 2 in vertex\n"
    "uniform bool c at 3 in vertex\n"
    "uniform bool d at 4 in both\n"
    "values 1 2 -7 0 1\n"},
   {"built-in state",
    {VERTEX(VERTEX_MAIN("ftransform() + gl_ClipPlane[1] + gl_DepthRange.far")),
     FRAGMENT(FRAGMENT_MAIN("gl_ClipPlane[2]"))},
    .expected = "uniform mat4 gl_ModelViewProjectionMatrix at -1 in vertex\n"
    "uniform vec4 gl_ClipPlane[3] at -1 in both\n"
    "uniform float gl_DepthRange.near at -1 in vertex\n"
    "uniform float gl_DepthRange.far at -1 in vertex\n"
    "uniform float gl_DepthRange.diff at -1 in vertex\n"
    "attribute vec4 gl_Vertex at -1 in vertex\n"},

   /* Attributes */
   {"matrices are placed first",
    {VERTEX("attribute vec2 a, unused; attribute mat3x2 m; attribute float b; "
            VERTEX_MAIN("a, m[1] + b"))},
    .expected = "attribute vec2 a at 3 in vertex\n"
    "attribute mat3x2 m at 0 in vertex\n"
    "attribute float b at 4 in vertex\n"},
   {"the last binding holds, and bindings may alias",
    {VERTEX("attribute float a, b, c, unused; " VERTEX_MAIN("a, b, c, 1"))},
    .expected = "attribute float a at 0 in vertex\n"
    "attribute float b at 0 in vertex\n"
    "attribute float c at 1 in vertex\n",
    .bindings = {{"a", 5}, {"b", 0}, {"unused", 1}, {"a", 0}}},
   {"the locations of conventional attributes are avoided",
    {VERTEX("attribute float a, b; " VERTEX_MAIN("gl_Vertex + gl_Normal.x + gl_Color + a + b"))},
    .expected = "attribute float a at 1 in vertex\n"
    "attribute float b at 4 in vertex\n"
    "attribute vec4 gl_Vertex at -1 in vertex\n"
    "attribute vec3 gl_Normal at -1 in vertex\n"
    "attribute vec4 gl_Color at -1 in vertex\n"},
   {"but only that of gl_Vertex must be",
    {VERTEX("attribute mat4 m; " VERTEX_MAIN("m * gl_Vertex + gl_Color"))},
    .expected = "attribute mat4 m at 1 in vertex\n"
    "attribute vec4 gl_Vertex at -1 in vertex\n"
    "attribute vec4 gl_Color at -1 in vertex\n"},

   /* Varyings and features */
   {"only the varyings that are read count",
    {VERTEX("varying mat4 a, b; varying vec3 c[]; varying float unused;\n"
            "void main() { a = b = mat4(1); c[1] = vec3(1); gl_Position = vec4(0); }"),
     FRAGMENT("varying vec3 c[]; varying mat4 a; " FRAGMENT_MAIN("c[4], 1"))},
    .expected = "varying mat4 a at 20 in vertex\n"
    "varying mat4 b at 24 in vertex\n"
    "varying vec3 c[5] at 28 in both\n"},
   {"a varying that only dead code reads need not be written",
    {VERTEX(VERTEX_MAIN("0")),
     FRAGMENT("varying float a; void main() { float b = a; gl_FragColor = vec4(1); }")},
    .expected = "varying float a at 20 in fragment\n"},
   {"nor need one behind the fixed-function stage",
    {FRAGMENT("varying float a; " FRAGMENT_MAIN("a"))},
    .expected = "varying float a at 20 in fragment\n"},
   {"the pragma makes a varying invariant",
    {VERTEX("#pragma STDGL invariant(all)\nvarying float a; " VERTEX_MAIN("a = 1.0")),
     FRAGMENT("invariant varying float a; " FRAGMENT_MAIN("a"))},
    .expected = "varying float a at 20 in both\n"},
   {"each stage has its own length of gl_TexCoord",
    {VERTEX("varying vec4 gl_TexCoord[4]; " VERTEX_MAIN("gl_TexCoord[3] = vec4(1)")),
     FRAGMENT("varying vec4 gl_TexCoord[2];\n"
              "void main() { vec4 copy[2] = gl_TexCoord; gl_FragColor = copy[1]; }")},
    .expected = "varying vec4 gl_TexCoord[4] at -1 in both\n"},
   {"features",
    {VERTEX("void f() { gl_ClipVertex = vec4(0); } " VERTEX_MAIN("gl_PointSize = 1.0")),
     FRAGMENT("void main() { gl_FragData[1] = vec4(gl_PointCoord, gl_FrontFacing, 1);\n"
              "gl_FragDepth = 0.5; }")},
    .expected = "varying float gl_PointSize at -1 in vertex\n"
    "varying vec2 gl_PointCoord at -1 in fragment\n"
    "varying bool gl_FrontFacing at -1 in fragment\n"
    "uses point size\nuses front facing\nuses point coord\nuses frag depth\nuses frag data\n"},
   {"a clip vertex", {VERTEX(VERTEX_MAIN("gl_ClipVertex = vec4(1)"))},
    .expected = "varying vec4 gl_ClipVertex at -1 in vertex\nuses clip vertex\n"},

   {"ES 1.00 needs no position, no written varying, and no precision to match where it is unused",
    {VERTEX(ES_100 "uniform lowp float u; varying float v; void main() {}"),
     FRAGMENT(ES_100 "uniform float u; varying float v; " FRAGMENT_MAIN("u + v"))},
    .expected = "uniform float u at 0 in fragment\n"
    "varying float v at 20 in fragment\n"},
   {"locations in the source win over bindings",
    {VERTEX(ES_300 "layout(location = 4) in uint a; in float b; struct S { mat2 m; uint n; };\n"
            "flat out S s; void main() { s.n = a + uint(gl_VertexID); s.m = mat2(b); }"),
     FRAGMENT(ES_300 "layout(location = 1) out uvec2 o; void main() { o = uvec2(1); }")},
    .expected = "attribute uint a at 4 in vertex\n"
    "attribute float b at 2 in vertex\n"
    "attribute int gl_VertexID at -1 in vertex\n"
    "varying mat2 s.m at 20 in vertex, flat\n"
    "varying uint s.n at 22 in vertex, flat\n"
    "output uvec2 o at 1 in fragment\n"
    "uses frag data\n",
    .bindings = {{"a", 0}, {"b", 2}}},
   {"blocks are active unused, and have names of their own",
    {VERTEX(ES_300 "uniform A { vec3 v; float A; layout(row_major) mat2x3 m[2]; };\n"
            "uniform B { vec2 w[30]; } b[2]; " VERTEX_MAIN("0"))},
    .expected = "uniform vec3 v at 0 in vertex, in A at 0, strides 0 and 0\n"
    "uniform float A at 3 in vertex, in A at 12, strides 0 and 0\n"
    "uniform mat2x3 m[2] at 4 in vertex, in A at 16, strides 48 and 16 by rows\n"
    "uniform vec2 B.w[30] at 16 in vertex, in B[0] at 0, strides 16 and 0\n"
    "uniform vec2 B.w[30] at 76 in vertex, in B[1] at 0, strides 16 and 0\n"},
   {"GLSL 1.30 numbers its outputs itself",
    {FRAGMENT(GLSL_130 "out vec4 unused, a; out int b; void main() { a = vec4(b = 1); }")},
    .expected = "output vec4 a at 0 in fragment\n"
    "output int b at 1 in fragment\n"
    "uses frag data\n"},
};
/* clang-format on */

void test_reflection(void)
{
   check_cases(cases, COUNT_OF(cases));
}
