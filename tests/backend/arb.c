/*
 * What the ARB back end spends, and how it refuses. Whether its programs compute the right values
 * is for the tests that run them.
 */
#include <arbsl/arb.h>
#include <stdio.h>
#include <string.h>

#include "../support/harness.h"
#include "util/macros.h"

struct arb_case {
   const char *name;
   /* main()'s bodies. A NULL vertex is FEED, and not counted; an empty one is not linked. */
   const char *vertex, *fragment;
   /* A part of the log, if it has "error" in it; else the usage, as describe_usage() has it. */
   const char *expected;
   const char *profile;
   struct arbsl_arb_options options;
   const char *declarations; /* in place of `common` */
};

static const char common[] = "#version 120\n"
                             "varying vec4 a, b; varying vec2 uv; uniform vec4 u, table[8];\n"
                             "uniform sampler2D s; uniform int n; uniform bool flag;\n";

#define ES(precision) \
   "#version 100\nprecision " precision " float; uniform sampler2D s; varying vec2 uv;\n"
#define MODERN(declarations)                                                              \
   "#version 130\nvarying vec4 a, b; varying vec2 uv; uniform sampler2D s; uniform uint " \
   "n;" declarations "\n"
#define FEED "gl_Position = gl_Vertex; a = gl_Color; b = gl_MultiTexCoord1; uv = gl_Normal.xy;"
#define LOOKUP(x) "texture2D(s, " x ".xy)"
#define MAPS(count)                                     \
   "gl_Position = vec4(0); for (int i = 0; i < " #count \
   "; i++) gl_Position += texture2D(map[i], gl_Vertex.xy);"
#define NESTED(first, second, third, fourth)                                                  \
   "vec4 x = a; for (int i = 0; " first " && x.x < 1.0; i++) for (int j = 0; " second         \
   " && x.y < 1.0; j++) for (int k = 0; " third " && x.z < 1.0; k++) for (int l = 0; " fourth \
   " && x.w < 1.0; l++) x += b; gl_FragColor = x;"

static const union arbsl_scalar zeros[64];
static const struct arbsl_arb_profile ati_only = {.size = sizeof ati_only,
                                                  .capabilities = ARBSL_ARB_HAS_ATI_DRAW_BUFFERS};

/* clang-format off */
static const struct arb_case cases[] = {
   {"multiply and add", .fragment = "gl_FragColor = a * b + u;", .expected = "f1"},
   {"saturation", .fragment = "gl_FragColor = clamp(a - b, 0.0, 1.0);", .expected = "f1"},
   {"interpolation", .fragment = "gl_FragColor = mix(a, b, a.w);", .expected = "f1"},
   {"selection", .fragment = "gl_FragColor = a.x < 0.0 ? b : u;", .expected = "f1"},
   {"homogeneous dot product", .fragment = "gl_FragColor = vec4(dot(vec4(a.xyz, 1.0), b));",
    .expected = "f1"},
   {"cross product", .fragment = "gl_FragColor.rgb = cross(a.xyz, b.xyz);", .expected = "f1"},
   {"extended swizzle", .fragment = "gl_FragColor = vec4(a.y, -a.x, 0.0, 1.0);", .expected = "f1"},
   {"a projection by what may be negative", .fragment = "gl_FragColor = texture2DProj(s, a);",
    .expected = "f3 i2"},
   {"a projection by what is positive",
    .vertex = "gl_Position = gl_Vertex; a = vec4(gl_Vertex.xyz, exp2(gl_Vertex.w) + 1.0);",
    .fragment = "gl_FragColor = texture2DProj(s, a);", .expected = "v4 f1"},
   {"a projection, spelled out",
    .vertex = "gl_Position = gl_Vertex; a = vec4(gl_Vertex.xyz, exp2(gl_Vertex.w) + 1.0);",
    .fragment = "gl_FragColor = texture2D(s, a.xy / a.w);", .expected = "v4 f1"},
   {"an interpolation by weights", .fragment = "gl_FragColor = a * (1.0 - uv.x) + b * uv.x;",
    .expected = "f1"},
   {"an interpolation by the difference", .fragment = "gl_FragColor = a + (b - a) * uv.x;",
    .expected = "f1"},
   {"a weighted sum", .fragment = "gl_FragColor = vec4(0.3 * a.r + a.g * u.x + 0.1 * a.b);",
    .expected = "f1"},
   {"a sum of components", .fragment = "gl_FragColor = vec4(a.x + a.y + a.z + a.w);",
    .expected = "f1"},
   {"a plane equation", .fragment = "gl_FragColor = vec4(dot(a.xyz, b.xyz) + b.w);",
    .expected = "f1"},
   {"a sum of vectors", .fragment = "gl_FragColor = a.x * u + a.y * table[0] + a.z * table[1];",
    .expected = "f3"},
   {"scalars that fill a vector",
    .fragment = "float x = a.x * b.y, y = a.z * b.z, z = a.w * b.x; gl_FragColor.rgb = vec3(x, y, "
    "z);",
    .expected = "f1"},
   {"arithmetic on uniforms", .fragment = "gl_FragColor = a * normalize(sin(u) + table[n]);",
    .expected = "f1"},
   {"arithmetic on uniforms, kept", .fragment = "gl_FragColor = a * (u + 2.0);", .expected = "f2",
    .options.no_precompute = true},
   {"conditions that share a KIL",
    .fragment = "if (a.x < 0.0) discard; if (a.y < 0.0) discard; gl_FragColor = b;",
    .expected = "f2"},
   {"a varying that is not read", .vertex = FEED, .fragment = "gl_FragColor = a;",
    .expected = "v2 f1"},
   {"the fixed transform", .vertex = "gl_Position = ftransform();", .expected = "v4"},
   {"an indexed uniform", .vertex = "gl_Position = table[int(gl_Vertex.x)];", .expected = "v3"},
   {"an indexed matrix", .vertex = "int i = int(gl_Color.x); gl_Position = bones[i] * gl_Vertex;",
    .expected = "v6",
    .declarations = "uniform mat4 bones[8];"},
   {"a linear coordinate", .vertex = FEED,
    .fragment = "gl_FragColor = " LOOKUP("(uv * 2.0 + u.xy)") ";", .expected = "v2 f1"},
   {"dependent lookups in one phase",
    .fragment = "gl_FragColor = " LOOKUP("(a * a)") " + " LOOKUP("(b * b)") ";",
    .expected = "f5 i2"},
   {"a loop on a uniform bound",
    .fragment = "vec4 x = a; for (int i = 0; i < n + 3; i++) x *= x; gl_FragColor = x;",
    .expected = "f3",
    .options.uniforms = zeros},
   {"a switch that makes it fit",
    .fragment = "vec4 x = a; if (flag) for (int i = 0; i < 99; i++) x *= x; gl_FragColor = x;",
    .expected = "f1", .profile = "r300",
    .options.uniforms = zeros},

   {"what is linear leaves the fragment stage", .fragment = "gl_FragColor = (a * u + b) * a;",
    .expected = "f1", .profile = "r300"},
   {"uniform factors meet", .fragment = "gl_FragColor = (a * a * u) * (b * b * table[0]);",
    .expected = "f4", .profile = "r300"},
   {"a remainder by a power of two", .fragment = "gl_FragColor = mod(a * a, 4.0);",
    .expected = "f4", .profile = "r300"},
   {"a product of unit vectors saturates",
    .fragment = "gl_FragColor = vec4(max(dot(normalize(a.xyz), normalize(b.xyz)), 0.0));",
    .expected = "f7", .profile = "i915"},
   /* These native lengths are those that Mesa's drivers report. */
   {"a sine on an R300", .fragment = "gl_FragColor = sin(a.x * a.y) * b;",
    .expected = "f3, 8 native", .profile = "r300"},
   {"a sine on an R500", .fragment = "gl_FragColor = sin(a.x * a.y) * b;",
    .expected = "f3, 5 native", .profile = "r500"},
   {"a sine on an i915", .fragment = "gl_FragColor = sin(a.x * a.y) * b;",
    .expected = "f3, 11 native", .profile = "i915"},
   {"a vector beside a scalar", .fragment = "gl_FragColor = vec4(a.xyz * b.xyz, max(a.w, b.w));",
    .expected = "f2, 1 native", .profile = "r300"},
   {"a choice and its test", .fragment = "gl_FragColor = a.x < 0.0 ? b : u;",
    .expected = "f1, 2 native", .profile = "i915"},
   {"constant components give way",
    .vertex = "gl_Position = gl_Vertex; for (int i = 0; i < 9; i++) v[i] = vec4(gl_Vertex.xy * "
    "float(i + 2), 0, 1);",
    .fragment = "vec4 x = v[0]; for (int i = 1; i < 9; i++) x = max(x * x, v[i]); gl_FragColor = "
    "x;",
    .expected = "v6 f17", .profile = "r400",
    .declarations = "varying vec4 v[9];"},
   {"no limit of Mesa's on Intel's driver",
    .fragment = "vec4 x = " LOOKUP("uv") "; for (int i = 0; i < 56; i++) x *= x; for (int i = 0; "
    "i < 4; i++) x = x.yzwx * texture2D(s, uv + float(i)); gl_FragColor = x;",
    .expected = "f64", .profile = "gma"},
   {"no model with the NV options", .fragment = "gl_FragColor = a.x < 0.0 ? b : u;",
    .expected = "f1, 1 native", .profile = "nv30", .options.nv_options = true},
   {"sines that only fit as text",
    .fragment = "float x = a.x; for (int i = 0; i < 12; i++) x = sin(x); gl_FragColor = vec4(x);",
    .expected = "error: the fragment program may need", .profile = "r300"},

   {"NV equality", .fragment = "gl_FragColor = vec4(equal(a, b));", .expected = "f1",
    .profile = "nv30", .options.nv_options = true},
   {"NV absolute value", .fragment = "gl_FragColor = abs(a) * b;", .expected = "f1",
    .profile = "nv30", .options.nv_options = true},
   {"NV derivative", .fragment = "gl_FragColor = dFdx(a);", .expected = "f1",
    .profile = "nv30", .options.nv_options = true},
   {"NV sign", .vertex = "gl_Position = sign(gl_Vertex);", .expected = "v1",
    .profile = "nv30", .options.nv_options = true},
   {"NV normalisation", .fragment = "gl_FragColor.rgb = normalize(a.xyz);", .expected = "f1",
    .profile = "nv40", .options.nv_options = true},
   {"NV dot product", .fragment = "gl_FragColor = vec4(dot(a.xy, b.zw));", .expected = "f1",
    .profile = "nv40", .options.nv_options = true},
   {"NV branch around long work",
    .fragment = "vec4 x = a; if (b.x < 0.0) for (int i = 0; i < 12; i++) x *= x; gl_FragColor = x;",
    .expected = "f16", .profile = "nv40",
    .options.nv_options = true},
   {"no NV branch around short work", .fragment = "gl_FragColor = b.x < 0.0 ? a * a : a;",
    .expected = "f2", .profile = "nv40",
    .options.nv_options = true},
   {"NV half temporaries", .vertex = "gl_Position = vec4(1); uv = vec2(0);",
    .fragment = "gl_FragColor = " LOOKUP("uv") " * 2.0;",
    .expected = "v1 f2 short", .profile = "nv30", .options.nv_options = true,
    .declarations = ES("mediump")},
   {"no NV half temporaries for highp", .vertex = "gl_Position = vec4(1); uv = vec2(0);",
    .fragment = "gl_FragColor = " LOOKUP("uv") " * 2.0;",
    .expected = "v1 f2", .profile = "nv30", .options.nv_options = true,
    .declarations = ES("highp")},
   {"NV vertex texture", .vertex = "gl_Position = texture2DLod(s, gl_Vertex.xy, gl_Vertex.w);",
    .expected = "v1", .profile = "nv40",
    .options.nv_options = true},

   {"five vertex textures", .vertex = MAPS(5),
    .expected = "error: the vertex program reads more than the limit of 4 textures",
    .profile = "nv40",
    .options.nv_options = true, .declarations = "uniform sampler2D map[5];"},
   {"four vertex textures", .vertex = MAPS(4), .expected = "v7", .profile = "nv40",
    .options.nv_options = true, .declarations = "uniform sampler2D map[5];"},
   {"five vertex samplers on one unit", .vertex = MAPS(5), .expected = "v9", .profile = "nv40",
    .options = {.nv_options = true, .uniforms = zeros},
    .declarations = "uniform sampler2D map[5];"},
   {"a derivative", .fragment = "\ngl_FragColor = dFdx(a);",
    .expected = "5:16: error: ARB programs have no derivatives"},
   {"a derivative without the NV options", .fragment = "gl_FragColor = dFdx(a);",
    .expected = "error: ARB programs have no derivatives", .profile = "nv40"},
   {"a vertex texture", .vertex = "gl_Position = " LOOKUP("gl_Vertex") ";",
    .expected = "error: ARB programs have no vertex textures"},
   {"a loop on data", .fragment = "vec4 x = a;\nwhile (x.x < 9.0) x *= x; gl_FragColor = x;",
    .expected = "5:1: error: ARB programs have no loops"},
   {"a loop on data on nv30",
    .fragment = "vec4 x = a; while (x.x < 9.0) x *= x; gl_FragColor = x;",
    .expected = "error: this profile's programs have no loops",
    .profile = "nv30", .options.nv_options = true},
   {"a counter that is never stepped",
    .fragment = "vec4 x = a;\nfor (int i = 0; i < 4;) x *= x; gl_FragColor = x;",
    .expected = "5:1: error: this loop can never end"},
   {"an endless loop in a branch",
    .fragment = "gl_FragColor = a; if (a.x < 0.0)\nwhile (true) continue;",
    .expected = "5:1: error: this loop can never end",
    .profile = "nv40", .options.nv_options = true},
   {"an endless loop that only leaves an inner one",
    .vertex = "gl_Position = gl_Vertex;\nfor (;;) for (;;) break;",
    .expected = "5:1: error: this loop can never end", .options.nv_options = true},
   {"a counter that stalls, in a loop that nothing reads",
    .fragment = "gl_FragColor = a; int i = 0;\nwhile (i < 4) { if (i == 2) continue; i++; }",
    .expected = "5:1: error: this loop can never end"},
   {"an endless loop that is not reached",
    .fragment = "gl_FragColor = a; for (int i = 0; i < 2; i++) while (i > 2) {}", .expected = "f1"},
   {"NV loops with short bounds, four deep",
    .fragment = NESTED("i < 200", "j < 200", "k < 200", "l < 200"), .expected = "f53",
    .profile = "nv40",
    .options.nv_options = true},
   {"NV loops that 255 iterations could cut", .fragment = NESTED("i < n", "j < n", "k < n", "l < 1"),
    .expected = "error: this profile's programs have no loops more than 4 deep, where one counts "
    "twice",
    .profile = "nv40",
    .options.nv_options = true},
   {"an NV loop with more iterations than two blocks have",
    .fragment = "vec4 x = a; for (int i = 0; i < 70000; i++) x *= b; gl_FragColor = x;",
    .expected = "error: this profile's programs have no loops of 65025 iterations or "
    "more", .options.nv_options = true},
   {"NV loops that the driver would stop",
    .vertex = "vec4 x = gl_Vertex;\nfor (int i = 0; i < 30000; i++) x *= x; gl_Position = x;",
    .expected = "5:1: error: the loops of the vertex program run for more than the limit of 65536",
    .profile = "nv40",
    .options.nv_options = true},
   {"an integer that no float holds", .fragment = "gl_FragColor = vec4(int(a.x) * 1103515245);",
    .expected = "error: ARB programs have no arithmetic on integers of more than 24 bits"},
   {"a whole quotient costs nothing more",
    .fragment = "gl_FragColor.xy = mod(floor(gl_FragCoord.xy), 41.0);", .expected = "f4"},
   {"nor does a near reciprocal", .fragment = "gl_FragColor = mod(a, 10.0);", .expected = "f3"},
   {"any other is corrected", .fragment = "gl_FragColor = mod(a, 41.0);", .expected = "f6"},
   {"or leans, where that would not fit",
    .fragment = "vec4 x = abs(a); for (int i = 0; i < 11; i++) x = abs(mod(x, 41.0)); "
    "gl_FragColor = x;",
    .expected = "f45", .profile = "minimum"},
   {"too many instructions",
    .fragment = "vec4 x = a * b;\nfor (int i = 0; i < 70; i++) x *= x;\ngl_FragColor = x;",
    .expected = "error: the fragment program needs 71 ALU instructions, but the limit is 64; "
    "the most instructions come from line 5 (70), 4 (1)", .profile = "r300"},
   {"too many indirections",
    .fragment = "gl_FragColor = " LOOKUP(LOOKUP(LOOKUP(LOOKUP(LOOKUP("uv"))))) ";",
    .expected = "error: the fragment program needs 5 texture indirections, but the limit is 4",
    .profile = "r400"},
   {"too many varyings", .vertex = FEED, .fragment = "gl_FragColor = a * b * uv.xyxy;",
    .expected = "error: the varyings need more than the 2 texture coordinates",
    .profile = "minimum"},
   {"the last coordinate set", .vertex = "",
    .fragment = "gl_FragColor = gl_TexCoord[1] * gl_TextureEnvColor[1];", .expected = "f1",
    .profile = "minimum"},
   {"the last set's attribute and matrix",
    .vertex = "gl_Position = gl_MultiTexCoord1 + gl_TextureMatrix[1][3];", .expected = "v1",
    .profile = "minimum"},
   {"a missing set that is packed", .vertex = "gl_Position = gl_TexCoord[5] = gl_Vertex;",
    .fragment = "gl_FragColor = gl_TexCoord[5];", .expected = "v2 f1", .profile = "minimum"},
   {"a missing set's varying", .vertex = "", .fragment = "gl_FragColor = gl_TexCoord[2];",
    .expected = "error: this uses texture coordinate set 2, but there are only 2",
    .profile = "minimum"},
   {"a missing set's attribute", .vertex = "gl_Position = gl_MultiTexCoord5;",
    .expected = "error: this uses texture coordinate set 5, but there are only 2",
    .profile = "minimum"},
   {"a missing set's matrix",
    .vertex = "gl_Position = gl_TextureMatrixInverseTranspose[2] * gl_Vertex;",
    .expected = "error: this uses texture coordinate set 2, but there are only 2",
    .profile = "minimum"},
   {"a missing set's plane", .vertex = "gl_Position = gl_ObjectPlaneQ[3];",
    .expected = "error: this uses texture coordinate set 3, but there are only 2",
    .profile = "minimum"},
   {"a missing set's colour", .fragment = "gl_FragColor = gl_TextureEnvColor[2];",
    .expected = "error: this uses texture coordinate set 2, but there are only 2",
    .profile = "minimum"},
   {"GLSL 1.30 that needs nothing new",
    .fragment = "switch (n & 1u) { case 0u: gl_FragColor = texture(s, uv); break; default: "
    "gl_FragColor = b; }",
    .expected = "f2",
    .declarations = MODERN("")},
   {"a uint that cannot wrap", .fragment = "gl_FragColor = vec4(uint(a.x) + n);", .expected = "f3",
    .declarations = MODERN("")},
   {"a uint that can wrap", .fragment = "gl_FragColor =\nvec4(uint(a.x) * 1664525u);",
    .expected = "4:1: error: ARB programs have no unsigned integers that may wrap around",
    .declarations = MODERN("")},
   {"bits", .fragment = "gl_FragColor = vec4(int(a.x) & 5);",
    .expected = "3:44: error: ARB programs have no operations on bits", .declarations = MODERN("")},
   {"a fetch", .fragment = "gl_FragColor = texelFetch(s, ivec2(uv), 0);",
    .expected = "3:30: error: ARB programs have no texelFetch()", .declarations = MODERN("")},
   {"a size", .fragment = "gl_FragColor.xy = vec2(textureSize(s, 0));",
    .expected = "error: ARB programs have no textureSize()", .declarations = MODERN("")},
   {"an offset", .fragment = "gl_FragColor = textureOffset(s, uv, ivec2(0, 1));",
    .expected = "error: ARB programs have no lookups with an offset", .declarations = MODERN("")},
   {"layers", .fragment = "gl_FragColor = texture(t, a.xyz);",
    .expected = "error: ARB programs have no array textures",
    .declarations = MODERN("uniform sampler2DArray t;")},
   {"integer texels", .fragment = "gl_FragColor = vec4(texture(t, uv));",
    .expected = "error: ARB programs have no integer textures",
    .declarations = MODERN("uniform isampler2D t;")},
   {"a vertex's number", .vertex = "gl_Position =\nvec4(gl_VertexID);",
    .expected = "4:6: error: ARB programs have no gl_VertexID", .declarations = MODERN("")},
   {"an integer attribute", .vertex = "gl_Position = vec4(k);",
    .expected = "error: ARB programs have no integer attributes",
    .declarations = MODERN("in ivec4 k;")},
   {"a flat varying", .vertex = "gl_Position = c = gl_Vertex;", .fragment = "gl_FragColor = c;",
    .expected = "error: ARB programs have no 'flat' varyings",
    .declarations = MODERN("\n#ifdef FRAGMENT\nflat in vec4 c;\n#else\nflat out vec4 c;\n#endif")},
   {"ATI's draw buffers", .fragment = "gl_FragData[0] = a; gl_FragData[1] = b;",
    .expected = "f2 ati",
    .options.profile = &ati_only},
   {"draw buffers that the chip lacks", .fragment = "gl_FragData[1] = a;",
    .expected = "error: ARB programs cannot write several colours", .profile = "i915"},
};
/* clang-format on */

static struct arbsl_shader *compile(const struct arb_case *test, enum arbsl_stage stage,
                                    const char *body)
{
   char source[1024];
   snprintf(source, sizeof source, "%svoid main() { %s }",
            test->declarations ? test->declarations : common, body);
   return arbsl_compile(&(struct arbsl_compile_options){
      .size = sizeof(struct arbsl_compile_options),
      .stage = stage,
      .strings = &(const char *){source},
      .string_count = 1,
      .defines = &(const char *){"FRAGMENT"},
      .define_count = stage == ARBSL_STAGE_FRAGMENT,
   });
}

/* "v2 f4 i2": each stage's instructions, and the indirections if there is more than one. */
static void describe_usage(const struct arbsl_arb_code *code, bool with_native, char *text,
                           size_t size)
{
   const struct arbsl_arb_stage *vertex = arbsl_arb_get_stage(code, ARBSL_STAGE_VERTEX);
   const struct arbsl_arb_stage *fragment = arbsl_arb_get_stage(code, ARBSL_STAGE_FRAGMENT);
   int length = 0;
   if (vertex)
      length +=
         snprintf(text, size, "v%u%s", vertex->usage[ARBSL_ARB_INSTRUCTIONS], fragment ? " " : "");
   if (fragment)
      length +=
         snprintf(text + length, size - length, "f%u", fragment->usage[ARBSL_ARB_INSTRUCTIONS]);
   if (fragment && fragment->usage[ARBSL_ARB_INDIRECTIONS] > 1)
      length +=
         snprintf(text + length, size - length, " i%u", fragment->usage[ARBSL_ARB_INDIRECTIONS]);
   if (fragment && with_native)
      length += snprintf(text + length, size - length, ", %u native",
                         fragment->native_usage[ARBSL_ARB_INSTRUCTIONS]);
   if (fragment && strstr(fragment->text, "SHORT TEMP"))
      length += snprintf(text + length, size - length, " short");
   if (fragment && strstr(fragment->text, "OPTION ATI_draw_buffers;"))
      snprintf(text + length, size - length, " ati");
}

static void check_case(const struct arb_case *test)
{
   const char *feed = test->vertex ? test->vertex : FEED;
   struct arbsl_shader *shaders[] = {
      compile(test, ARBSL_STAGE_VERTEX, feed),
      test->fragment ? compile(test, ARBSL_STAGE_FRAGMENT, test->fragment) : NULL};
   unsigned first = !*feed, end = test->fragment ? 2 : 1;
   struct arbsl_program *program =
      arbsl_link(&(struct arbsl_link_options){.size = sizeof(struct arbsl_link_options),
                                              .shaders = shaders + first,
                                              .shader_count = end - first});
   struct arbsl_arb_options options = test->options;
   options.size = sizeof options;
   options.profile = test->profile ? arbsl_arb_find_profile(test->profile) : options.profile;
   struct arbsl_arb_code *code = arbsl_arb_translate(program, &options);

   char usage[64] = "";
   describe_usage(code, strstr(test->expected, " native"), usage, sizeof usage);
   const char *log = arbsl_log_text(arbsl_arb_log(code));
   const char *shown = test->vertex || !strchr(usage, ' ') ? usage : strchr(usage, ' ') + 1;
   bool is_right = strstr(test->expected, "error") ? !!strstr(log, test->expected)
                                                   : !strcmp(shown, test->expected);
   EXPECT(is_right, "%s: expected '%s', got '%s'\n%s%s", test->name, test->expected, shown,
          arbsl_log_text(arbsl_program_log(program)), log);

   arbsl_arb_free(code);
   arbsl_program_free(program);
   arbsl_shader_free(shaders[0]);
   arbsl_shader_free(shaders[1]);
}

static void code_and_refusals(void)
{
   for (size_t i = 0; i < COUNT_OF(cases); i++)
      check_case(&cases[i]);
}

const struct test tests[] = {
   TEST(code_and_refusals),
   {0},
};
