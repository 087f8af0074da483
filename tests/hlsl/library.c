/* <arbsl/hlsl.h>: reflection, refusals, #line and limits. run.py checks what the text computes. */
#include <arbsl/hlsl.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "../support/small_stack.h"
#include "util/text.h"

#define ES_300 "#version 300 es\nprecision highp float;\n"
#define NO_VERTEX_WORK "void main() { gl_Position = vec4(0.0); }"

static struct arena arena;

/* Either source may be NULL. The program is gone by the time that the code is looked at. */
static struct arbsl_hlsl_code *translate(const char *vertex, const char *fragment, const char *name,
                                         struct arbsl_hlsl_options options)
{
   const char *const sources[ARBSL_STAGE_COUNT] = {vertex, fragment};
   struct arbsl_shader *shaders[ARBSL_STAGE_COUNT];
   struct arbsl_link_options link = {.size = sizeof link, .shaders = shaders};
   for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++) {
      struct arbsl_compile_options compile = {.size = sizeof compile,
                                              .stage = stage,
                                              .strings = &sources[stage],
                                              .string_count = 1,
                                              .name = name};
      if (!sources[stage])
         continue;
      struct arbsl_shader *shader = shaders[link.shader_count++] = arbsl_compile(&compile);
      if (arbsl_log_failed(arbsl_shader_log(shader)))
         errx(EXIT_FAILURE, "%s", arbsl_log_text(arbsl_shader_log(shader)));
   }
   struct arbsl_program *program = arbsl_link(&link);
   options.size = sizeof options;
   struct arbsl_hlsl_code *code = arbsl_hlsl_translate(program, &options);
   arbsl_program_free(program);
   for (size_t i = 0; i < link.shader_count; i++)
      arbsl_shader_free(shaders[i]);
   return code;
}

static void expect(const char *text, const char *part)
{
   EXPECT(text && strstr(text, part), "this lacks \"%s\":\n%.4000s", part,
          text ? text : "(nothing)");
}

/* ---- Reflection ---- */

static void expect_bindings(struct arbsl_hlsl_code *code, enum arbsl_stage stage,
                            const char *expected)
{
   static const char *const lists[] = {"uniform",   "sampler", "block",
                                       "attribute", "varying", "output"};
   struct text text = {.arena = &arena};
   text_printf(&text, "%u bytes\n", arbsl_hlsl_uniform_size(code, stage));
   const struct arbsl_hlsl_binding *b;
   for (enum arbsl_hlsl_list list = 0; list < ARBSL_HLSL_LIST_COUNT; list++) {
      for (size_t i = 0; (b = arbsl_hlsl_get_binding(code, stage, list, i)); i++) {
         text_printf(&text, "%s %s %s%u", lists[list], b->name, b->semantic ? b->semantic : "",
                     b->slot);
         if (list == ARBSL_HLSL_UNIFORMS || b->has_state)
            text_printf(&text, " at %u", b->offset);
         if (b->array_stride || b->size)
            text_printf(&text, " by %u", b->array_stride + b->size);
         text_printf(&text, "%s%s\n", b->row_major ? " row_major" : "",
                     b->is_loaded ? " loaded" : "");
      }
   }
   text_add(&text, "end");
   expect(text.bytes, arena_printf(&arena, "%send", expected));
}

static void test_classic_reflection(void)
{
   static const char vertex[] = "#version 120\n"
                                "struct Lamp { vec2 place; sampler2D map; float power[2]; };\n"
                                "uniform float gain = 1.5, unused; uniform Lamp lamp; attribute "
                                "mat2 turn; varying vec2 v[2];\n"
                                "void main() {\n"
                                "   v[1] = gain * turn * gl_MultiTexCoord1.xy + lamp.place;\n"
                                "   gl_Position = gl_ModelViewMatrix * gl_Vertex;\n"
                                "}";
   static const char fragment[] = "varying vec2 v[2]; uniform sampler2DRect r[2];\n"
                                  "void main() { gl_FragData[1] = texture2DRect(r[1], v[1]); }";
   static const char inputs[] = "attribute turn TEXCOORD1\n"
                                "attribute gl_MultiTexCoord1 TEXCOORD3\n"
                                "attribute gl_Vertex POSITION0\n"
                                "varying v TEXCOORD0\n";
   struct arbsl_hlsl_code *code = translate(vertex, fragment, NULL, (struct arbsl_hlsl_options){0});
   expect_bindings(code, ARBSL_STAGE_VERTEX,
                   arena_printf(&arena,
                                "128 bytes\n"
                                "uniform gain 0 at 0\n"
                                "uniform lamp.place 0 at 16\n"
                                "uniform lamp.power 0 at 32 by 16\n"
                                "uniform gl_ModelViewMatrix 0 at 64\n"
                                "sampler lamp.map 0\n%s",
                                inputs));
   expect(arbsl_hlsl_json(code), "{\"name\": \"gain\", \"type\": \"float\", \"register\": \"b0\", "
                                 "\"offset\": 0, \"initial\": [1.5]}");
   arbsl_hlsl_free(code);

   code = translate(vertex, fragment, NULL, (struct arbsl_hlsl_options){.target = ARBSL_HLSL9});
   expect_bindings(code, ARBSL_STAGE_FRAGMENT,
                   "112 bytes\n"
                   "sampler r[0] 0\n"
                   "sampler r[1] 1 at 80\n"
                   "varying v TEXCOORD0\n"
                   "output gl_FragData COLOR0\n");
   arbsl_hlsl_free(code);
}

static void test_modern_reflection(void)
{
   static const char fragment[] =
      ES_300 "uniform Camera { float near; layout(row_major) mat2x3 turn; } cameras[2];\n"
             "uniform highp isampler2D counts; layout(location = 3) out ivec4 result;\n"
             "void main() { result = texture(counts, vec2(cameras[1].near)); }";
   struct arbsl_hlsl_code *code =
      translate(ES_300 NO_VERTEX_WORK, fragment, NULL, (struct arbsl_hlsl_options){0});
   expect_bindings(code, ARBSL_STAGE_FRAGMENT,
                   "64 bytes\n"
                   "uniform Camera.near 2 at 0\n"
                   "uniform Camera.turn 2 at 16 row_major\n"
                   "uniform Camera.near 3 at 0\n"
                   "uniform Camera.turn 3 at 16 row_major\n"
                   "sampler counts 0 at 0 loaded\n"
                   "block Camera[0] 2 by 64\n"
                   "block Camera[1] 3 by 64\n"
                   "output result SV_Target3\n");
   arbsl_hlsl_free(code);
}

/* ---- Options ---- */

static void test_options(void)
{
   static const char fragment[] = "void main()\n{\n   gl_FragColor = gl_Color;\n"
                                  "#line 70\n\n   gl_FragColor.a = 1.0;\n}";
   struct arbsl_hlsl_code *code =
      translate(NULL, fragment, "a \"b\"\\c\n*/.frag",
                (struct arbsl_hlsl_options){.line_directives = true, .draw_buffers = 2});
   const char *text = arbsl_hlsl_text(code, ARBSL_STAGE_FRAGMENT);
   expect(text, "#line 3 \"a %22b%22%5Cc%0A%2A/.frag\"\n    gl_FragColor = gl_Color;\n"
                "#line 72\n    gl_FragColor.w = 1.0;\n");
   expect(text, "output.dx_color1 = gl_FragColor;");
   CHECK(!arbsl_hlsl_text(code, ARBSL_STAGE_VERTEX));
   arbsl_hlsl_free(code);
}

/* ---- Varyings of a stage alone ---- */

static void test_stage_alone(void)
{
   static const char varyings[] = "varying a TEXCOORD0\n"
                                  "varying b TEXCOORD2\n"
                                  "varying c TEXCOORD3\n";
   struct arbsl_hlsl_code *code =
      translate("varying vec2 c, a[2]; varying float b;\n"
                "void main() { c = vec2(1.0); gl_Position = vec4(0.0); }",
                NULL, NULL, (struct arbsl_hlsl_options){0});
   expect_bindings(code, ARBSL_STAGE_VERTEX, varyings);
   arbsl_hlsl_free(code);
   code = translate(NULL,
                    "varying float b; varying vec2 a[2], c;\n"
                    "void main() { gl_FragColor = vec4(b); }",
                    NULL, (struct arbsl_hlsl_options){0});
   expect_bindings(code, ARBSL_STAGE_FRAGMENT,
                   arena_printf(&arena, "%soutput gl_FragColor SV_Target0\n", varyings));
   arbsl_hlsl_free(code);

   code = translate("void main() { gl_ClipVertex = gl_Position = gl_Vertex; }", NULL, NULL,
                    (struct arbsl_hlsl_options){.target = ARBSL_HLSL9});
   expect(arbsl_log_text(arbsl_hlsl_log(code)), "with 'gl_ClipVertex' here, both stages");
   arbsl_hlsl_free(code);
}

/* ---- Invariance ---- */

/* Whether a compiler keeps its promise cannot be drawn, so this looks at what it is told. */
static void test_invariance(void)
{
   static const char *const requests[] = {"invariant gl_Position;", "#pragma STDGL invariant(all)"};
   for (size_t i = 0; i < COUNT_OF(requests); i++) {
      struct arbsl_hlsl_code *code = translate(
         arena_printf(&arena, "#version 120\n%s\nvoid main() { gl_Position = gl_Vertex / 41.0; }",
                      requests[i]),
         NULL, NULL, (struct arbsl_hlsl_options){0});
      const char *text = arbsl_hlsl_text(code, ARBSL_STAGE_VERTEX);
      expect(text, "static precise float4 gl_Position");
      expect(text, "precise float4 dx_position : SV_Position;");
      /* As in another program, which also rounds that quotient. */
      expect(text, "gl_Position = glsl_exact_divide(gl_Vertex, 41.0);");
      arbsl_hlsl_free(code);
   }
}

/* ---- Refusals ---- */

static void test_refusals(void)
{
   static const struct {
      const char *source, *message;
   } cases[] = {
      {"uniform int i; void main() {\ngl_FragColor = vec4(i & 1); }",
       "f:3:23: error: shader model 3 has no bit operations"},
      {"uniform uint u;\nvoid main() { gl_FragColor = vec4(u); }",
       "f:3:15: error: shader model 3 has no unsigned integers"},
      {"uniform sampler2D s; void main() {\ngl_FragColor = texelFetch(s, ivec2(0), 0); }",
       "f:3:16: error: shader model 3 has no texelFetch()"},
      {"uniform isampler2D s; void main() { gl_FragColor = vec4(texture(s, vec2(0))); }",
       "shader model 3 has no isampler2D"},
      {"uniform vec4 many[220]; void main() { gl_FragColor = many[219]; }",
       "f:2:14: error: 'many' is beyond the 224 constant registers of a fragment shader"},
      {"void main() { gl_FragData[4] = vec4(0); }", "'gl_FragData' is beyond the 4 render targets"},
      {"flat in vec4 gl_Color; void main() { gl_FragColor = gl_Color; }", "'gl_Color' is flat"},
      {"uniform int n; void main() {\ngl_FragColor = vec4(n * 1103515245 % 7); }",
       "f:3:23: error: shader model 3 has no integers of 32 bits"},
      {"uniform int n, m; void main() {\ngl_FragColor = vec4(n * m); }",
       "f:3:23: error: shader model 3 has no integers of 32 bits"},
      {"void main() {\nfor (int i = 0; i < 20000000; i++) gl_FragColor += gl_Color; }",
       "f:3:1: error: this loop has more than the 16387064 iterations"},
      {"void main() {\nfor (int i = 0; i < 300; i++) for (int j = 0; j < 300; j++)\n"
       "for (int k = 0; k < 300; k++) gl_FragColor += gl_Color; }",
       "f:3:1: error: this loop has more than the 16387064 iterations"},
      {"uniform int n; uniform sampler2D s; void main() { for (int i = 0; i < n; i++)\n"
       "while (gl_FragColor.x < 1.0) while (gl_FragColor.y < 1.0)\n"
       "gl_FragColor += texture(s, gl_Color.xy); }",
       "f:3:1: error: shader model 3 has too few levels of loops"},
      {"in float open[];\nvoid main() { gl_FragColor = vec4(open[1]); }",
       "f:2:10: error: 'open' needs a size"},
      {"in vec4 tint; void main() { gl_FragColor = tint * gl_PointCoord.x; }",
       "with 'gl_PointCoord' here, both stages have to be translated together"},
   };
   for (size_t i = 0; i < COUNT_OF(cases); i++) {
      struct arbsl_hlsl_code *code =
         translate(NULL, arena_printf(&arena, "#version 130\n%s", cases[i].source), "f",
                   (struct arbsl_hlsl_options){.target = ARBSL_HLSL9});
      expect(arbsl_log_text(arbsl_hlsl_log(code)), cases[i].message);
      CHECK(!arbsl_hlsl_text(code, ARBSL_STAGE_FRAGMENT) && !arbsl_hlsl_json(code));
      arbsl_hlsl_free(code);
   }
}

/* ---- Size ---- */

static void expect_in_fragment(const struct text *source, const char *part)
{
   struct arbsl_hlsl_code *code =
      translate(NULL, source->bytes, NULL, (struct arbsl_hlsl_options){0});
   const char *text = arbsl_hlsl_text(code, ARBSL_STAGE_FRAGMENT);
   expect(text ? text : arbsl_log_text(arbsl_hlsl_log(code)), part);
   arbsl_hlsl_free(code);
}

static void test_size(void)
{
   struct text calls = {.arena = &arena};
   text_add(&calls, "uniform float u; float f0(float x) { return x; }\n");
   for (unsigned i = 1; i <= 40; i++)
      text_printf(&calls,
                  "float f%u(float x) { while (x < u) if (x > 1.0) return f%u(x); return x; }\n", i,
                  i - 1);
   text_add(&calls, "void main() { gl_FragColor = vec4(f40(u)); }");
   expect_in_fragment(&calls, "return f39(x);");
   struct arbsl_hlsl_code *merged =
      translate(NULL, calls.bytes, NULL, (struct arbsl_hlsl_options){.target = ARBSL_HLSL9});
   expect(arbsl_log_text(arbsl_hlsl_log(merged)), "these loops nest too deep for shader model 3");
   arbsl_hlsl_free(merged);

   struct text jumps = {.arena = &arena};
   text_add(&jumps, "uniform float u; void main() { for (float x = 0.0; x < u; x++) {");
   for (unsigned i = 0; i < 20000; i++)
      text_printf(&jumps, "if (x == %u.0) continue;", i);
   text_add(&jumps, "gl_FragColor += x; } }");
   expect_in_fragment(&jumps, "if (x == 19999.0) {");

   struct text copies = {.arena = &arena};
   text_add(&copies, "#version 120\nvoid main() { float a[1000000];");
   for (unsigned i = 0; i < 100; i++)
      text_add(&copies, "gl_FragColor += float(a == a);");
   text_add(&copies, "}");
   expect_in_fragment(&copies, "as HLSL is past the limit of 256 MiB");
}

const struct test tests[] = {
   TEST(test_classic_reflection),
   TEST(test_modern_reflection),
   TEST(test_options),
   TEST(test_stage_alone),
   TEST(test_invariance),
   TEST(test_refusals),
   TEST_IN(on_small_stack, test_size),
   {0},
};

int main(void)
{
   int status = run_tests(NULL, NULL);
   arena_free(&arena);
   return status;
}
