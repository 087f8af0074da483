/*
 * client SIZE FRAMES FOLDER FILE.shader_test...: an ordinary OpenGL 2.1 program that builds each
 * file, draws FRAMES frames of it, and saves the last as FOLDER/FILE.shader_test.rgba. For each
 * file that links and draws without an error it prints a line of seconds, and then the path: to
 * compile and link, for the first frame, and for the fastest frame. For any other it prints
 * "refused", and then the path.
 */
#include "inputs.h"

#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/file.h"
#include "util/shader_test.h"
#include "window.h"

struct settings {
   int size, frames;
   const char *folder;
};

static GLuint build_program(const char *text, size_t length)
{
   GLuint program = glCreateProgram();
   struct shader_test test = shader_test_open(text, length);
   for (struct shader_source source; shader_test_next(&test, &source);) {
      GLuint shader =
         glCreateShader(source.stage == ARBSL_STAGE_VERTEX ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
      glShaderSource(shader, 1, &source.text, &(GLint){(GLint)source.length});
      glCompileShader(shader);
      glAttachShader(program, shader);
      glDeleteShader(shader);
   }
   glLinkProgram(program);
   return program;
}

static double time_frame(void)
{
   double start = seconds_now();
   glClear(GL_COLOR_BUFFER_BIT);
   glDrawArrays(GL_TRIANGLES, 0, GRID_VERTICES);
   glFinish();
   return seconds_now() - start;
}

static void save_picture(const struct settings *settings, const char *source_path)
{
   size_t bytes = (size_t)4 * settings->size * settings->size;
   char *pixels = malloc(bytes), *path;
   if (!pixels || asprintf(&path, "%s/%s.rgba", settings->folder, basename(source_path)) < 0)
      errx(EXIT_FAILURE, "out of memory");
   glReadPixels(0, 0, settings->size, settings->size, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
   if (!file_write(path, pixels, bytes))
      err(EXIT_FAILURE, "%s", path);
   free(path);
   free(pixels);
}

static void measure(const struct settings *settings, const char *path)
{
   size_t length;
   char *text = file_read(path, &length);
   if (!text)
      err(EXIT_FAILURE, "%s", path);

   GLint linked;
   double start = seconds_now();
   GLuint program = build_program(text, length);
   glGetProgramiv(program, GL_LINK_STATUS, &linked);
   double build = seconds_now() - start, first = 0, fastest = 0;

   if (linked && settings->frames) {
      glUseProgram(program);
      set_inputs(program, settings->size);
      fastest = first = time_frame();
      for (int i = 1; i < settings->frames; i++)
         fastest = fmin(fastest, time_frame());
      save_picture(settings, path);
      glUseProgram(0);
   }
   if (glGetError() == GL_NO_ERROR && linked)
      printf("%.9f %.9f %.9f %s\n", build, first, fastest, path);
   else
      printf("refused %s\n", path);
   glDeleteProgram(program);
   free(text);
}

int main(int argc, char **argv)
{
   if (argc < 5)
      errx(EXIT_FAILURE, "usage: client SIZE FRAMES FOLDER FILE.shader_test...");
   struct settings settings = {strtol(argv[1], NULL, 10), strtol(argv[2], NULL, 10), argv[3]};
   setvbuf(stdout, NULL, _IOLBF, 0); /* to stay in order with what the driver prints */
   open_context(settings.size);
   make_inputs();
   for (int i = 4; i < argc; i++)
      measure(&settings, argv[i]);
   close_context();
   return EXIT_SUCCESS;
}
