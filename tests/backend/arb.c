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
   {"multiply and add", NULL, "gl_FragColor = a * b + u;", "f1"},
   {"saturation", NULL, "gl_FragColor = clamp(a - b, 0.0, 1.0);", "f1"},
   {"interpolation", NULL, "gl_FragColor = mix(a, b, a.w);", "f1"},
   {"selection", NULL, "gl_FragColor = a.x < 0.0 ? b : u;", "f1"},
   {"homogeneous dot product", NULL, "gl_FragColor = vec4(dot(vec4(a.xyz, 1.0), b));", "f1"},
   {"cross product", NULL, "gl_FragColor.rgb = cross(a.xyz, b.xyz);", "f1"},
   {"extended swizzle", NULL, "gl_FragColor = vec4(a.y, -a.x, 0.0, 1.0);", "f1"},
   {"a projection by what may be negative", NULL, "gl_FragColor = texture2DProj(s, a);", "f3 i2"},
   {"a projection by what is positive", "gl_Position = gl_Vertex; a = vec4(gl_Vertex.xyz, exp2(gl_Vertex.w) + 1.0);",
    "gl_FragColor = texture2DProj(s, a);", "v4 f1"},
   {"a projection, spelled out", "gl_Position = gl_Vertex; a = vec4(gl_Vertex.xyz, exp2(gl_Vertex.w) + 1.0);",
    "gl_FragColor = texture2D(s, a.xy / a.w);", "v4 f1"},
   {"an interpolation by weights", NULL, "gl_FragColor = a * (1.0 - uv.x) + b * uv.x;", "f1"},
   {"an interpolation by the difference", NULL, "gl_FragColor = a + (b - a) * uv.x;", "f1"},
   {"a weighted sum", NULL, "gl_FragColor = vec4(0.3 * a.r + a.g * u.x + 0.1 * a.b);", "f1"},
   {"a sum of components", NULL, "gl_FragColor = vec4(a.x + a.y + a.z + a.w);", "f1"},
   {"a plane equation", NULL, "gl_FragColor = vec4(dot(a.xyz, b.xyz) + b.w);", "f1"},
   {"a sum of vectors", NULL, "gl_FragColor = a.x * u + a.y * table[0] + a.z * table[1];", "f3"},
   {"scalars that fill a vector", NULL,
    "float x = a.x * b.y, y = a.z * b.z, z = a.w * b.x; gl_FragColor.rgb = vec3(x, y, z);", "f1"},
   {"arithmetic on uniforms", NULL, "gl_FragColor = a * normalize(sin(u) + table[n]);", "f1"},
   {"arithmetic on uniforms, kept", NULL, "gl_FragColor = a * (u + 2.0);", "f2",
    .options.no_precompute = true},
   {"conditions that share a KIL", NULL,
    "if (a.x < 0.0) discard; if (a.y < 0.0) discard; gl_FragColor = b;", "f2"},
   {"a varying that is not read", FEED, "gl_FragColor = a;", "v2 f1"},
   {"the fixed transform", "gl_Position = ftransform();", NULL, "v4"},
   {"an indexed uniform", "gl_Position = table[int(gl_Vertex.x)];", NULL, "v3"},
   {"an indexed matrix", "int i = int(gl_Color.x); gl_Position = bones[i] * gl_Vertex;", NULL, "v6",
    .declarations = "uniform mat4 bones[8];"},
   {"a linear coordinate", FEED, "gl_FragColor = " LOOKUP("(uv * 2.0 + u.xy)") ";", "v2 f1"},
   {"dependent lookups in one phase", NULL,
    "gl_FragColor = " LOOKUP("(a * a)") " + " LOOKUP("(b * b)") ";", "f5 i2"},
   {"a loop on a uniform bound", NULL,
    "vec4 x = a; for (int i = 0; i < n + 3; i++) x *= x; gl_FragColor = x;", "f3",
    .options.uniforms = zeros},
   {"a switch that makes it fit", NULL,
    "vec4 x = a; if (flag) for (int i = 0; i < 99; i++) x *= x; gl_FragColor = x;", "f1", "r300",
    .options.uniforms = zeros},

   {"what is linear leaves the fragment stage", NULL, "gl_FragColor = (a * u + b) * a;", "f1", "r300"},
   {"uniform factors meet", NULL, "gl_FragColor = (a * a * u) * (b * b * table[0]);", "f4", "r300"},
   {"a remainder by a power of two", NULL, "gl_FragColor = mod(a * a, 4.0);", "f4", "r300"},
   {"a product of unit vectors saturates", NULL,
    "gl_FragColor = vec4(max(dot(normalize(a.xyz), normalize(b.xyz)), 0.0));", "f7", "i915"},
   /* These native lengths are those that Mesa's drivers report. */
   {"a sine on an R300", NULL, "gl_FragColor = sin(a.x * a.y) * b;", "f3, 8 native", "r300"},
   {"a sine on an R500", NULL, "gl_FragColor = sin(a.x * a.y) * b;", "f3, 5 native", "r500"},
   {"a sine on an i915", NULL, "gl_FragColor = sin(a.x * a.y) * b;", "f3, 11 native", "i915"},
   {"a vector beside a scalar", NULL, "gl_FragColor = vec4(a.xyz * b.xyz, max(a.w, b.w));", "f2, 1 native", "r300"},
   {"a choice and its test", NULL, "gl_FragColor = a.x < 0.0 ? b : u;", "f1, 2 native", "i915"},
   {"constant components give way", "gl_Position = gl_Vertex; for (int i = 0; i < 9; i++) v[i] = vec4(gl_Vertex.xy * float(i + 2), 0, 1);",
    "vec4 x = v[0]; for (int i = 1; i < 9; i++) x = max(x * x, v[i]); gl_FragColor = x;", "v6 f17", "r400",
    .declarations = "varying vec4 v[9];"},
   {"no limit of Mesa's on Intel's driver", NULL,
    "vec4 x = " LOOKUP("uv") "; for (int i = 0; i < 56; i++) x *= x; for (int i = 0; i < 4; i++) x = x.yzwx * texture2D(s, uv + float(i)); gl_FragColor = x;", "f64", "gma"},
   {"no model with the NV options", NULL, "gl_FragColor = a.x < 0.0 ? b : u;", "f1, 1 native", "nv30", .options.nv_options = true},
   {"sines that only fit as text", NULL, "float x = a.x; for (int i = 0; i < 12; i++) x = sin(x); gl_FragColor = vec4(x);",
    "error: the fragment program may need", "r300"},

   {"NV equality", NULL, "gl_FragColor = vec4(equal(a, b));", "f1", "nv30", .options.nv_options = true},
   {"NV absolute value", NULL, "gl_FragColor = abs(a) * b;", "f1", "nv30", .options.nv_options = true},
   {"NV derivative", NULL, "gl_FragColor = dFdx(a);", "f1", "nv30", .options.nv_options = true},
   {"NV sign", "gl_Position = sign(gl_Vertex);", NULL, "v1", "nv30", .options.nv_options = true},
   {"NV normalisation", NULL, "gl_FragColor.rgb = normalize(a.xyz);", "f1", "nv40", .options.nv_options = true},
   {"NV dot product", NULL, "gl_FragColor = vec4(dot(a.xy, b.zw));", "f1", "nv40", .options.nv_options = true},
   {"NV branch around long work", NULL,
    "vec4 x = a; if (b.x < 0.0) for (int i = 0; i < 12; i++) x *= x; gl_FragColor = x;", "f16", "nv40",
    .options.nv_options = true},
   {"no NV branch around short work", NULL, "gl_FragColor = b.x < 0.0 ? a * a : a;", "f2", "nv40",
    .options.nv_options = true},
   {"NV half temporaries", "gl_Position = vec4(1); uv = vec2(0);", "gl_FragColor = " LOOKUP("uv") " * 2.0;",
    "v1 f2 short", "nv30", .options.nv_options = true, .declarations = ES("mediump")},
   {"no NV half temporaries for highp", "gl_Position = vec4(1); uv = vec2(0);", "gl_FragColor = " LOOKUP("uv") " * 2.0;",
    "v1 f2", "nv30", .options.nv_options = true, .declarations = ES("highp")},
   {"NV vertex texture", "gl_Position = texture2DLod(s, gl_Vertex.xy, gl_Vertex.w);", NULL, "v1", "nv40",
    .options.nv_options = true},

   {"five vertex textures", MAPS(5), NULL,
    "error: the vertex program reads more than the limit of 4 textures", "nv40",
    .options.nv_options = true, .declarations = "uniform sampler2D map[5];"},
   {"four vertex textures", MAPS(4), NULL, "v7", "nv40",
    .options.nv_options = true, .declarations = "uniform sampler2D map[5];"},
   {"five vertex samplers on one unit", MAPS(5), NULL, "v9", "nv40",
    .options = {.nv_options = true, .uniforms = zeros}, .declarations = "uniform sampler2D map[5];"},
   {"a derivative", NULL, "\ngl_FragColor = dFdx(a);", "5:16: error: ARB programs have no derivatives"},
   {"a derivative without the NV options", NULL, "gl_FragColor = dFdx(a);", "error: ARB programs have no derivatives", "nv40"},
   {"a vertex texture", "gl_Position = " LOOKUP("gl_Vertex") ";", NULL, "error: ARB programs have no vertex textures"},
   {"a loop on data", NULL, "vec4 x = a;\nwhile (x.x < 9.0) x *= x; gl_FragColor = x;",
    "5:1: error: ARB programs have no loops"},
   {"a loop on data on nv30", NULL, "vec4 x = a; while (x.x < 9.0) x *= x; gl_FragColor = x;",
    "error: this profile's programs have no loops", "nv30", .options.nv_options = true},
   {"a counter that is never stepped", NULL, "vec4 x = a;\nfor (int i = 0; i < 4;) x *= x; gl_FragColor = x;",
    "5:1: error: this loop can never end"},
   {"an endless loop in a branch", NULL, "gl_FragColor = a; if (a.x < 0.0)\nwhile (true) continue;",
    "5:1: error: this loop can never end", "nv40", .options.nv_options = true},
   {"an endless loop that only leaves an inner one", "gl_Position = gl_Vertex;\nfor (;;) for (;;) break;", NULL,
    "5:1: error: this loop can never end", .options.nv_options = true},
   {"a counter that stalls, in a loop that nothing reads", NULL,
    "gl_FragColor = a; int i = 0;\nwhile (i < 4) { if (i == 2) continue; i++; }", "5:1: error: this loop can never end"},
   {"an endless loop that is not reached", NULL, "gl_FragColor = a; for (int i = 0; i < 2; i++) while (i > 2) {}", "f1"},
   {"NV loops with short bounds, four deep", NULL, NESTED("i < 200", "j < 200", "k < 200", "l < 200"), "f53", "nv40",
    .options.nv_options = true},
   {"NV loops that 255 turns could cut", NULL, NESTED("i < n", "j < n", "k < n", "l < 1"),
    "error: this profile's programs have no loops more than 4 deep, where one counts twice", "nv40",
    .options.nv_options = true},
   {"an NV loop with more turns than two blocks have", NULL,
    "vec4 x = a; for (int i = 0; i < 70000; i++) x *= b; gl_FragColor = x;",
    "error: this profile's programs have no loops of 65025 turns or more", .options.nv_options = true},
   {"NV loops that the driver would stop", "vec4 x = gl_Vertex;\nfor (int i = 0; i < 30000; i++) x *= x; gl_Position = x;", NULL,
    "5:1: error: the loops of the vertex program run for more than the limit of 65536", "nv40",
    .options.nv_options = true},
   {"an integer that no float holds", NULL, "gl_FragColor = vec4(int(a.x) * 1103515245);",
    "error: ARB programs have no arithmetic on integers of more than 24 bits"},
   {"a whole quotient costs nothing more", NULL, "gl_FragColor.xy = mod(floor(gl_FragCoord.xy), 41.0);", "f4"},
   {"nor does a near reciprocal", NULL, "gl_FragColor = mod(a, 10.0);", "f3"},
   {"any other is corrected", NULL, "gl_FragColor = mod(a, 41.0);", "f6"},
   {"or leans, where that would not fit", NULL,
    "vec4 x = abs(a); for (int i = 0; i < 11; i++) x = abs(mod(x, 41.0)); gl_FragColor = x;", "f45", "minimum"},
   {"too many instructions", NULL,
    "vec4 x = a * b;\nfor (int i = 0; i < 70; i++) x *= x;\ngl_FragColor = x;",
    "error: the fragment program needs 71 ALU instructions, but the limit is 64; "
    "the most instructions come from line 5 (70), 4 (1)", "r300"},
   {"too many indirections", NULL,
    "gl_FragColor = " LOOKUP(LOOKUP(LOOKUP(LOOKUP(LOOKUP("uv"))))) ";",
    "error: the fragment program needs 5 texture indirections, but the limit is 4", "r400"},
   {"too many varyings", FEED, "gl_FragColor = a * b * uv.xyxy;",
    "error: the varyings need more than the 2 texture coordinates", "minimum"},
   {"the last coordinate set", "", "gl_FragColor = gl_TexCoord[1] * gl_TextureEnvColor[1];", "f1", "minimum"},
   {"the last set's attribute and matrix", "gl_Position = gl_MultiTexCoord1 + gl_TextureMatrix[1][3];", NULL, "v1", "minimum"},
   {"a missing set that is packed", "gl_Position = gl_TexCoord[5] = gl_Vertex;", "gl_FragColor = gl_TexCoord[5];", "v2 f1", "minimum"},
   {"a missing set's varying", "", "gl_FragColor = gl_TexCoord[2];",
    "error: this uses texture coordinate set 2, but there are only 2", "minimum"},
   {"a missing set's attribute", "gl_Position = gl_MultiTexCoord5;", NULL,
    "error: this uses texture coordinate set 5, but there are only 2", "minimum"},
   {"a missing set's matrix", "gl_Position = gl_TextureMatrixInverseTranspose[2] * gl_Vertex;", NULL,
    "error: this uses texture coordinate set 2, but there are only 2", "minimum"},
   {"a missing set's plane", "gl_Position = gl_ObjectPlaneQ[3];", NULL,
    "error: this uses texture coordinate set 3, but there are only 2", "minimum"},
   {"a missing set's colour", NULL, "gl_FragColor = gl_TextureEnvColor[2];",
    "error: this uses texture coordinate set 2, but there are only 2", "minimum"},
   {"GLSL 1.30 that needs nothing new", NULL,
    "switch (n & 1u) { case 0u: gl_FragColor = texture(s, uv); break; default: gl_FragColor = b; }", "f2",
    .declarations = MODERN("")},
   {"a uint that cannot wrap", NULL, "gl_FragColor = vec4(uint(a.x) + n);", "f3", .declarations = MODERN("")},
   {"a uint that can wrap", NULL, "gl_FragColor =\nvec4(uint(a.x) * 1664525u);",
    "4:1: error: ARB programs have no unsigned integers that may wrap around", .declarations = MODERN("")},
   {"bits", NULL, "gl_FragColor = vec4(int(a.x) & 5);",
    "3:44: error: ARB programs have no operations on bits", .declarations = MODERN("")},
   {"a fetch", NULL, "gl_FragColor = texelFetch(s, ivec2(uv), 0);",
    "3:30: error: ARB programs have no texelFetch()", .declarations = MODERN("")},
   {"a size", NULL, "gl_FragColor.xy = vec2(textureSize(s, 0));",
    "error: ARB programs have no textureSize()", .declarations = MODERN("")},
   {"an offset", NULL, "gl_FragColor = textureOffset(s, uv, ivec2(0, 1));",
    "error: ARB programs have no lookups with an offset", .declarations = MODERN("")},
   {"layers", NULL, "gl_FragColor = texture(t, a.xyz);",
    "error: ARB programs have no array textures", .declarations = MODERN("uniform sampler2DArray t;")},
   {"integer texels", NULL, "gl_FragColor = vec4(texture(t, uv));",
    "error: ARB programs have no integer textures", .declarations = MODERN("uniform isampler2D t;")},
   {"a vertex's number", "gl_Position =\nvec4(gl_VertexID);", NULL,
    "4:6: error: ARB programs have no gl_VertexID", .declarations = MODERN("")},
   {"an integer attribute", "gl_Position = vec4(k);", NULL,
    "error: ARB programs have no integer attributes", .declarations = MODERN("in ivec4 k;")},
   {"a flat varying", "gl_Position = c = gl_Vertex;", "gl_FragColor = c;", "error: ARB programs have no 'flat' varyings",
    .declarations = MODERN("\n#ifdef FRAGMENT\nflat in vec4 c;\n#else\nflat out vec4 c;\n#endif")},
   {"ATI's draw buffers", NULL, "gl_FragData[0] = a; gl_FragData[1] = b;", "f2 ati",
    .options.profile = &ati_only},
   {"draw buffers that the chip lacks", NULL, "gl_FragData[1] = a;", "error: ARB programs cannot write several colours", "i915"},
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
