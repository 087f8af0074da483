#include "fixture.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct surface *test_surface;
const GLfloat square[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};

bool check_pixel(int line, int x, int y, const float expected[3])
{
   GLubyte bytes[4] = {99};
   glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
   GLfloat got[3] = {bytes[0] / 255.0f, bytes[1] / 255.0f, bytes[2] / 255.0f};
   for (unsigned i = 0; i < 3; i++)
      if (fabsf(got[i] - expected[i]) > 2.0f / 255)
         return fail(line, "pixel (%d, %d) is (%.3f, %.3f, %.3f), not (%.3f, %.3f, %.3f)", x, y,
                     got[0], got[1], got[2], expected[0], expected[1], expected[2]);
   return true;
}

bool is_bare_host(void)
{
   const char *chip = getenv("OLDGL_CHIP");
   return getenv("OLDGL_BARE") || (chip && !strcmp(chip, "gma"));
}

bool needs_extension(int line, const char *name)
{
   if (epoxy_has_gl_extension(name))
      return true;
   if (!is_bare_host())
      return fail(line, "the driver lacks %s", name);
   report_not_run(line, name);
   return false;
}

static void attach(GLuint program, GLenum type, const char *source)
{
   if (!source)
      return;
   GLuint shader = glCreateShader(type);
   glShaderSource(shader, 1, &source, NULL);
   glCompileShader(shader);
   GLint compiled;
   char log[1024];
   glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
   glGetShaderInfoLog(shader, sizeof log, NULL, log);
   if (!compiled)
      fail(0, "cannot compile:\n%s\n%s", source, log);
   glAttachShader(program, shader);
   glDeleteShader(shader);
}

GLuint assemble_program(const char *vertex, const char *fragment)
{
   GLuint program = glCreateProgram();
   attach(program, GL_VERTEX_SHADER, vertex);
   attach(program, GL_FRAGMENT_SHADER, fragment);
   return program;
}

void link_and_use(GLuint program)
{
   GLint linked;
   char log[1024];
   glLinkProgram(program);
   glGetProgramiv(program, GL_LINK_STATUS, &linked);
   glGetProgramInfoLog(program, sizeof log, NULL, log);
   if (!linked)
      fail(0, "cannot link: %s", log);
   glUseProgram(program);
}

GLuint use_program(const char *vertex, const char *fragment)
{
   GLuint program = assemble_program(vertex, fragment);
   link_and_use(program);
   return program;
}

GLint integer(GLenum name)
{
   GLint value = -1;
   glGetIntegerv(name, &value);
   return value;
}

GLint uniform(const char *name)
{
   return glGetUniformLocation(integer(GL_CURRENT_PROGRAM), name);
}

void draw_square(void)
{
   glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
   glBindBuffer(GL_ARRAY_BUFFER, 0);
   glVertexPointer(2, GL_FLOAT, 0, square);
   glEnableClientState(GL_VERTEX_ARRAY);
   glDrawArrays(GL_TRIANGLE_FAN, 0, COUNT_OF(square));
   glPopClientAttrib();
}

static void run_in_context(struct context_request request, void (*run)(void))
{
   test_surface = create_surface(request);
   REQUIRE(test_surface);
   make_current(test_surface);
   glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
   run();
   check_equal(0, glGetError(), GL_NO_ERROR, "the GL error at the end");
   make_current(NULL);
   destroy_surface(test_surface);
}

static void in_desktop_context(void (*run)(void))
{
   run_in_context((struct context_request){.major = 2, .minor = 1}, run);
}

void in_embedded_context(void (*run)(void))
{
   run_in_context((struct context_request){.major = 2, .embedded = true}, run);
}

int main(int argc, char **argv)
{
   if (argc < 2 || !open_display(argv[1])) {
      fprintf(stderr, "Usage: %s glx|egl|surfaceless|window|pbuffer [TEST]\n", *argv);
      return 2;
   }
   int status = run_tests(argv[2], in_desktop_context);
   close_display();
   return status;
}
