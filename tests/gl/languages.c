/*
 * The languages besides GLSL 1.20 that a desktop context takes, and what drivers take by default.
 */
#include <string.h>

#include "fixture.h"

#define V130 "#version 130\n"
#define SHADER4 "#version 120\n#extension GL_EXT_gpu_shader4 : require\n"

static void glsl_es_on_the_desktop(void)
{
   CHECK(epoxy_has_gl_extension("GL_ARB_ES2_compatibility"));
   CHECK(integer(GL_MAX_VARYING_VECTORS) >= 8 && integer(GL_SHADER_COMPILER));
   use_program("#version 100\nattribute vec4 place; void main() { gl_Position = place; }",
               "#version 100\nuniform lowp vec4 color; void main() { gl_FragColor = color; }");
   glUniform4f(uniform("color"), 0, 1, 0, 1);
   glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, square);
   glEnableVertexAttribArray(0);
   glDrawArrays(GL_QUADS, 0, 4);
   CHECK_COLOR(0, 1, 0);
}

static void integer_operators(void)
{
   CHECK(!epoxy_has_gl_extension("GL_EXT_gpu_shader4"));
   use_program(PLAIN_VERTEX,
               SHADER4 "#ifdef GL_EXT_gpu_shader4\n#error\n#endif\n"
                       "uniform int n; void main() {\n"
                       "   ivec3 v = ivec3(n % 4, n & 6, int(gl_FragCoord.x) >> n - 5);"
                       "   gl_FragColor = vec4(v, 8) / 8.0; }");
   glUniform1i(uniform("n"), 7);
   draw_square();
   CHECK_COLOR(0.375f, 0.75f, 0.25f);
}

static void unsigned_uniforms_and_declared_outputs(void)
{
   GLuint program =
      assemble_program(PLAIN_VERTEX, V130 "uniform uvec2 bits; out vec4 color;\n"
                                          "void main() { color = vec4(bits >> 30U, 0, 4) / 4.0; }");
   PFNGLBINDFRAGDATALOCATIONPROC bind = find_function("glBindFragDataLocation");
   PFNGLGETFRAGDATALOCATIONPROC locate = find_function("glGetFragDataLocation");
   bind(program, 1, "color");
   link_and_use(program);
   CHECK_EQUAL(locate(program, "color"), 1);
   bind(program, 0, "color");
   link_and_use(program);
   ((PFNGLUNIFORM2UIPROC)find_function("glUniform2ui"))(uniform("bits"), 0xc0000000, 0x40000000);
   draw_square();
   CHECK_COLOR(0.75f, 0.25f, 0);
}

static void what_opengl_21_cannot_feed_does_not_link(void)
{
#define DRAWS(declaration, value) V130 declaration "void main() { gl_Position = vec4(" value "); }"
   static const struct {
      const char *vertex, *fragment, *name;
   } cases[] = {
      {DRAWS("in int whole;", "whole"), NULL, "whole"},
      {DRAWS("uniform isampler2D ints;", "texture(ints, vec2(0))"), NULL, "ints"},
      {DRAWS("uniform sampler2DArray layers;", "texture(layers, vec3(0))"), NULL, "layers"},
      {.fragment = V130 "noperspective in vec4 gl_Color; void main() { gl_FragColor = gl_Color; }",
       .name = "gl_Color"},
      {PLAIN_VERTEX, V130 "out ivec4 ints; void main() { ints = ivec4(1); }", "ints"},
   };
   for (size_t i = 0; i < COUNT_OF(cases); i++) {
      GLuint program = assemble_program(cases[i].vertex, cases[i].fragment);
      GLint is_linked;
      char log[200];
      glLinkProgram(program);
      glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
      glGetProgramInfoLog(program, sizeof log, NULL, log);
      CHECK(!is_linked && strstr(log, "OpenGL 2.1 has no") && strstr(log, cases[i].name));
   }
}

static void uniforms_are_in_the_order_of_declaration(void)
{
   use_program(PLAIN_VERTEX, "uniform vec4 tint; uniform sampler2D image; uniform vec2 at;\n"
                             "void main() { gl_FragColor = texture2D(image, at) + tint; }");
   CHECK(uniform("tint") == 0 && uniform("image") == 1 && uniform("at") == 2);
}

static void continued_comments_and_stray_bytes(void)
{
   static const char *const sources[] = {
      "// #define OFF \\\n   not GLSL\n" UNIFORM_FRAGMENT,
      "// C:\\shaders\\\n" UNIFORM_FRAGMENT,
      UNIFORM_FRAGMENT "\n\xcd\xcd\xfd",
   };
   for (size_t i = 0; i < COUNT_OF(sources); i++) {
      use_program(PLAIN_VERTEX, sources[i]);
      glUniform4f(uniform("color"), 0, 1, 0.25f * (float)i, 1);
      draw_square();
      CHECK_COLOR(0, 1, 0.25f * (float)i);
   }
}

const struct test tests[] = {
   TEST(glsl_es_on_the_desktop),
   TEST(integer_operators),
   TEST(unsigned_uniforms_and_declared_outputs),
   TEST(what_opengl_21_cannot_feed_does_not_link),
   TEST(uniforms_are_in_the_order_of_declaration),
   TEST(continued_comments_and_stray_bytes),
   {0},
};
