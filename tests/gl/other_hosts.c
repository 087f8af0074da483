/* What only shows between the layer and the host, whose functions are replaced here. */
#include <stdlib.h>

#include "../support/harness.h"
#include "linked_layer.h"

static struct host_functions mesa;

static void use_fragment_shader(const char *source)
{
   GLuint program = layer.glCreateProgram();
   attach_sources(program, NULL, source);
   layer.glLinkProgram(program);
   layer.glUseProgram(program);
}

static int drawn_red(void)
{
   GLubyte pixel[4] = {0};
   layer.glRectf(-1, -1, 1, 1);
   layer.glReadPixels(1, 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
   if (layer.glGetError())
      fail(__LINE__, "there is a GL error");
   return *pixel;
}

/* ---- A host that keeps the border of each image, which Mesa stores as texels like any other ----
 */

static void GLAPIENTRY define_with_border(GLenum target, GLint level, GLint internal_format,
                                          GLsizei width, GLsizei height, GLint border,
                                          GLenum format, GLenum type, const void *pixels)
{
   (void)border;
   mesa.glTexImage2D(target, level, internal_format, width, height, 0, format, type, pixels);
}

static void GLAPIENTRY ask_with_border(GLenum target, GLint level, GLenum name, GLint *value)
{
   mesa.glGetTexLevelParameteriv(target, level, name, value);
   *value += name == GL_TEXTURE_BORDER;
}

static void check_border_texels(void)
{
   static const GLubyte texels[4][4] = {
      {10, 20, 30, 40}, {60, 80, 100, 120}, {140, 160, 180, 200}, {220, 230, 240, 250}};
   static const struct {
      GLenum wrap;
      GLfloat s, t;
      int expected;
   } cases[] = {
      {GL_CLAMP_TO_BORDER, -1, -1, 10},  {GL_CLAMP_TO_BORDER, 2, 0.75f, 200},
      {GL_CLAMP_TO_BORDER, 2, 2, 250},   {GL_CLAMP, -1, 0.25f, (60 + 80) / 2},
      {GL_CLAMP_TO_EDGE, -1, 0.25f, 80}, {GL_REPEAT, 0, 0.25f, (80 + 100) / 2},
   };
   host.glTexImage2D = define_with_border;
   host.glGetTexLevelParameteriv = ask_with_border;
   layer.glTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE8, 4, 4, 1, GL_LUMINANCE, GL_UNSIGNED_BYTE,
                      texels);
   layer.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
   use_fragment_shader("uniform sampler2D image; void main() {"
                       "gl_FragColor = texture2D(image, gl_TexCoord[0].xy) + dFdx(gl_Color); }");
   for (size_t i = 0; i < COUNT_OF(cases); i++) {
      layer.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, cases[i].wrap);
      layer.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, cases[i].wrap);
      layer.glTexCoord2f(cases[i].s, cases[i].t);
      int red = drawn_red();
      if (red != cases[i].expected)
         fail(__LINE__, "border %zu gives %d, not %d", i, red, cases[i].expected);
   }
   host = mesa;
}

/* ---- A host that reads a fragment program's eighth instruction, whatever its length ---- */

static unsigned fragment_programs;

static void GLAPIENTRY load_and_measure(GLenum target, GLenum format, GLsizei length,
                                        const void *text)
{
   mesa.glProgramStringARB(target, format, length, text);
   if (target != GL_FRAGMENT_PROGRAM_ARB)
      return;
   GLint count = 0; /* with END */
   mesa.glGetProgramivARB(target, GL_PROGRAM_INSTRUCTIONS_ARB, &count);
   if (count < 8)
      fail(__LINE__, "Mesa has only %d instructions of\n%.*s", count, length, (const char *)text);
   fragment_programs++;
}

static void check_short_programs(void)
{
   static const char *const sources[] = {
      "uniform sampler2D image; void main() { gl_FragColor = texture2D(image, gl_Color.xy); }",
      "void main() { gl_FragColor = gl_Color * 0.2; }",
      "void main() { gl_FragColor = dFdx(gl_Color) + 0.2; }",
   };
   host.glProgramStringARB = load_and_measure;
   layer.glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RED, GL_FLOAT, &(GLfloat){0.2f});
   for (size_t i = 0; i < COUNT_OF(sources); i++) {
      use_fragment_shader(sources[i]);
      if (drawn_red() != 51 || fragment_programs <= i)
         fail(__LINE__, "this is not drawn rightly by a program of its own: %s", sources[i]);
   }
   host = mesa;
}

const struct test tests[] = {
   TEST(check_short_programs),
   TEST(check_border_texels),
   {0},
};

int main(void)
{
   struct linked_context context = linked_context_create(NULL, 0);
   mesa = host;
   int status = run_tests(NULL, NULL);
   linked_context_destroy(&context);
   return status;
}
