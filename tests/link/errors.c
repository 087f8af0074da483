/* Programs that must not link, and what the log says about each. */
#include "cases.h"
#include "util/macros.h"

#define MAIN VERTEX_MAIN("0")

/* clang-format off */
static const struct link_case cases[] = {
   {"a shader that failed", {VERTEX(MAIN), FRAGMENT("}")},
    .expected = "error: a fragment shader did not compile\n"},

   /* Functions */
   {"no main", {VERTEX("void f() {}"), FRAGMENT("void main(); void f() {}")},
    .expected = "error: no vertex shader defines 'main()'\n"
    "error: no fragment shader defines 'main()'\n"},
   {"two mains", {VERTEX(MAIN), VERTEX(MAIN)},
    .expected = "b:1:6: error: 'main()' is also defined in another vertex shader\n"},
   {"a function of the other stage, or of other parameters",
    {VERTEX("float f(int, vec2[2]); " VERTEX_MAIN("f(1, vec2[](vec2(0), vec2(1)))")),
     VERTEX("float f(int a, vec2 b[3]) { return 1.0; }"),
     FRAGMENT("float f(int a, vec2 b[2]) { return 1.0; } " FRAGMENT_MAIN("0"))},
    .expected = "a:1:57: error: no vertex shader defines 'f(int, vec2[2])'\n"},
   {"a prototype hides the built-in function",
    {VERTEX("float sin(float); " VERTEX_MAIN("sin(gl_Vertex.x)"))},
    .expected = "a:1:52: error: no vertex shader defines 'sin(float)'\n"},
   {"a call in an initialiser", {VERTEX("float f(); float x = f(); " MAIN)},
    .expected = "a:1:22: error: no vertex shader defines 'f()'\n"},
   {"a prototype that differs",
    {VERTEX("int f(float, float); " MAIN), VERTEX("void f(float a, inout float b) {}")},
    .expected = "a:1:5: error: 'f(float, float)' is defined with a different return type\n"
    "a:1:5: error: 'f(float, float)' is defined with a different qualifier on parameter 2\n"},
   {"recursion through two shaders",
    {VERTEX("void f(); void main() { f(); gl_Position = vec4(0); }"),
     VERTEX("void main(); void f() { main(); }")},
    .expected = "b:1:25: error: this call of 'main()' is recursive, which GLSL forbids\n"},
   {"recursion that nothing calls",
    {VERTEX("void g(); void f() { g(); } " MAIN), VERTEX("void f(); void g() { if (false) f(); }")},
    .expected = "b:1:33: error: this call of 'f()' is recursive, which GLSL forbids\n"},

   /* Globals */
   {"storage, type and length",
    {VERTEX("uniform float a; attribute vec2 b; vec2 c; float d[2]; " MAIN),
     VERTEX("float a; varying vec2 b; vec3 c; float d[3];")},
    .expected = "b:1:7: error: 'a' is a plain global here, but a uniform in another vertex shader\n"
    "b:1:23: error: 'b' is a varying here, but an attribute in another vertex shader\n"
    "b:1:31: error: 'c' is vec3 here, but vec2 in another vertex shader\n"
    "b:1:40: error: 'd' is float[3] here, but float[2] in another vertex shader\n"},
   {"an index past another shader's length",
    {VERTEX("float a[]; " VERTEX_MAIN("a[3]")), VERTEX("float a[];"), VERTEX("float a[3];")},
    .expected = "c:1:7: error: 'a' has the length 3 in one shader, but another uses its element "
    "3\n"},
   {"an index past the other stage's length",
    {VERTEX("uniform float a[2]; " MAIN), FRAGMENT("uniform float a[]; " FRAGMENT_MAIN("a[2]"))},
    .expected = "b:1:15: error: 'a' has the length 2 in one shader, but another uses its element "
    "2\n"},
   {"initialisers",
    {VERTEX("uniform float u; const int a = 1; float b = 1.0; float c = u; " MAIN),
     VERTEX("uniform float u; const int a = 2; float b = 2.0; float c = u;")},
    .expected = "b:1:28: error: 'a' is initialised to a different value in another vertex shader\n"
    "b:1:41: error: 'b' is initialised to a different value in another vertex shader\n"
    "b:1:56: error: 'c' is also initialised in another vertex shader, so both initialisers must "
    "be constant\n"},
   {"uniforms of two stages, even unused",
    {VERTEX("uniform float a; uniform vec2 b = vec2(1, 2); " MAIN),
     FRAGMENT("uniform int a; uniform vec2 b = vec2(1, 3); " FRAGMENT_MAIN("0"))},
    .expected = "b:1:13: error: 'a' is int here, but float in the vertex shader\n"
    "b:1:29: error: 'b' is initialised to a different value in the vertex shader\n"},
   {"structs",
    {VERTEX("struct A { int x; }; struct B { int x; }; struct C { B b; };\n"
            "uniform A a; uniform C c; " MAIN),
     FRAGMENT("struct D { int x; }; struct B { int y; }; struct C { B b; };\n"
              "uniform D a; uniform C c; " FRAGMENT_MAIN("0"))},
    .expected = "b:2:11: error: 'a' is D here, but A in the vertex shader\n"
    "b:2:24: error: 'c' is C here, but a different struct in the vertex shader\n"},

   /* Varyings and outputs */
   {"varyings that differ",
    {VERTEX("varying vec2 a; centroid varying float b; varying float c; " MAIN),
     FRAGMENT("varying vec3 a; varying float b; invariant varying float c; " FRAGMENT_MAIN("0"))},
    .expected = "b:1:14: error: 'a' is vec3 here, but vec2 in the vertex shader\n"
    "b:1:58: error: 'c' is invariant here, but not invariant in the vertex shader\n"},
   {"varyings that are not written",
    {VERTEX("varying float a; " MAIN),
     FRAGMENT("varying float a, b[2]; " FRAGMENT_MAIN("a + b[1]"))},
    .expected = "b:1:15: error: the fragment shader reads the varying 'a', which no vertex shader "
    "writes\n"
    "b:1:18: error: the fragment shader reads the varying 'b', which no vertex shader declares\n"},
   {"no position", {VERTEX("void f() { gl_Position = vec4(0); } void main() {}")},
    .expected = "a:1:42: error: the vertex shader never writes gl_Position\n"},
   {"two kinds of colour",
    {FRAGMENT(FRAGMENT_MAIN("0")), FRAGMENT("void f() { gl_FragData[0] = vec4(0); }")},
    .expected = "b:1:12: error: the fragment shaders write both gl_FragColor and gl_FragData\n"},

   /* Limits */
   {"uniform components, built-in ones too",
    {FRAGMENT("uniform vec4 a[4]; uniform float b; "
              FRAGMENT_MAIN("gl_ModelViewMatrix * a[3] + b"))},
    .expected = "a:1:71: error: with 'gl_ModelViewMatrix' the fragment shader uses 33 uniform "
    "components, "
    "and the limit is 32\n"},
   {"samplers in structs",
    {FRAGMENT("struct S { float f; sampler2D t[2]; }; uniform S s[2]; " FRAGMENT_MAIN("s[1].f"))},
    .expected = "a:1:50: error: with 's' the fragment shader uses 4 samplers, and the limit is "
    "3\n"},
   {"a sampler of both stages counts twice",
    {VERTEX("uniform sampler1D s[3]; " VERTEX_MAIN("texture1D(s[1], 0.0)")),
     FRAGMENT("uniform sampler1D s[3]; " FRAGMENT_MAIN("texture1D(s[2], 0.0)"))},
    .expected = "b:1:19: error: with 's' the program uses 5 samplers, and the limit is 4\n"},
   {"varying floats", {FRAGMENT("varying mat4 a; varying float b; " FRAGMENT_MAIN("a[0] + b"))},
    .expected = "a:1:31: error: with 'b' the fragment shader uses 17 varying floats, and the "
    "limit is 16\n"},
   {"varyings that nothing reads", {VERTEX("varying float a[2000]; " VERTEX_MAIN("a[1999] = 1.0"))},
    .expected = "a:1:15: error: with 'a' the program uses 2000 varying vectors, and the limit is "
    "1024\n"},
   {"a matrix bound too high", {VERTEX("attribute mat3 m; " VERTEX_MAIN("m[0], 1"))},
    .expected = "a:1:16: error: 'm' is bound to location 4, and does not fit in the 6 attribute "
    "locations\n",
    .bindings = {{"m", 4}}},
   {"no run of locations for a matrix",
    {VERTEX("attribute mat4 m; attribute vec4 v; " VERTEX_MAIN("m * v"))},
    .expected = "a:1:16: error: there is no room for 'm' in the 6 attribute locations\n",
    .bindings = {{"v", 3}}},
   {"conventional attributes count",
    {VERTEX("attribute mat4 m; " VERTEX_MAIN("m * gl_Vertex + gl_Color + gl_FogCoord"))},
    .expected = "a:1:24: error: the vertex shader uses 7 generic and conventional attributes, and "
    "the limit "
    "is 6\n"},

   /* GLSL ES and GLSL 1.30 */
   {"two languages", {VERTEX(ES_100 MAIN), FRAGMENT(FRAGMENT_MAIN("0"))},
    .expected = "error: shaders in GLSL ES 1.00 and GLSL 1.20 cannot be linked\n"},
   {"the precision of a field",
    {VERTEX(ES_300 "struct S { float x; }; uniform S s; " MAIN),
     FRAGMENT(ES_300 "struct S { lowp float x; }; uniform S s; void main() {}")},
    .expected = "b:3:39: error: 's' has another precision in the vertex shader\n"},
   {"an invariant input whose source is not",
    {VERTEX(ES_100 MAIN), FRAGMENT(ES_100 "invariant gl_FragCoord, gl_FrontFacing; void main() "
    "{}")},
    .expected = "b:3:23: error: gl_FragCoord is invariant, so gl_Position must be\n"
    "b:3:39: error: gl_FrontFacing cannot be invariant\n"},
   {"an undeclared varying, which ES does not forgive in dead code",
    {VERTEX(ES_100 MAIN), FRAGMENT(ES_100 "varying float v; " FRAGMENT_MAIN("0.0 * v"))},
    .expected = "b:3:15: error: the fragment shader reads the varying 'v', which no vertex shader "
    "declares\n"},
   {"nor in a function that nothing calls",
    {VERTEX(ES_100 MAIN), FRAGMENT(ES_100 "varying float v; void f() { v; } void main() {}")},
    .expected = "b:3:15: error: the fragment shader reads the varying 'v', which no vertex shader "
    "declares\n"},
   {"interpolation",
    {VERTEX(GLSL_130 "flat out float v; " MAIN), FRAGMENT(GLSL_130 "in float v; void main() {}")},
    .expected = "b:2:10: error: 'v' is smooth here, but flat in the vertex shader\n"},
   {"the interpolation of a built-in colour",
    {VERTEX(GLSL_130 "void main() { gl_Position = gl_BackColor = gl_Vertex; }"),
     FRAGMENT(GLSL_130 "smooth in vec4 gl_Color; " FRAGMENT_MAIN("gl_Color"))},
    .expected = "b:2:24: error: gl_BackColor and gl_Color must have the same interpolation\n"},
   {"the order of a block's matrices",
    {VERTEX(ES_300 "uniform B { mat2 m; }; " MAIN),
     FRAGMENT(ES_300 "layout(row_major) uniform B { mat2 m; }; void main() {}")},
    .expected = "b:3:27: error: 'B' is B here, but a different block in the vertex shader\n"},
   {"a block that is too large", {VERTEX(ES_300 "uniform B { float a[4097]; }; " MAIN)},
    .expected = "a:3:9: error: with 'B' the block uses 65552 bytes, and the limit is 65536\n"},
   {"too many blocks", {VERTEX(ES_300 "uniform B { float a; } b[65]; " MAIN)},
    .expected = "a:3:9: error: with 'B' the program uses 65 uniform blocks, and the limit is 64\n"},
   {"locations of attributes",
    {VERTEX(ES_300 "layout(location = 1) in mat2 m; layout(location = 2) in float x;\n"
            VERTEX_MAIN("m * x"))},
    .expected = "a:3:63: error: 'x' shares its location with another attribute\n"},
   {"locations of outputs",
    {FRAGMENT(ES_300 "layout(location = 1) out vec4 a, b; layout(location = 1) out vec4 c[2];\n"
              "out vec4 d; void main() {}")},
    .expected = "a:3:34: error: 'b' shares its location with another output\n"
    "a:3:67: error: 'c' does not fit in the 2 draw buffers\n"
    "a:4:10: error: 'd' is one of several outputs, so it needs a location\n"},
   {"two ways to clip",
    {VERTEX(GLSL_130 "void main() { gl_Position = gl_ClipVertex = vec4(gl_ClipDistance[0] = 0); "
    "}")},
    .expected = "a:2:50: error: the vertex shaders write both gl_ClipVertex and gl_ClipDistance\n"},
};
/* clang-format on */

void test_errors(void)
{
   check_cases(cases, COUNT_OF(cases));
}
