/*
 * client SIZE FRAMES FOLDER FILE.shader_test...: an ordinary OpenGL 2.1 program that builds each
 * file, draws FRAMES frames of it, and saves the last as FOLDER/FILE.shader_test.rgba. For each
 * file that links and draws without an error it prints a line of seconds, and then the path: to
 * compile and link, for the first frame, and for the fastest frame. For any other it prints
 * "refused", and then the path.
 */
#include "inputs.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "frames.h"
#include "util/file.h"
#include "util/shader_test.h"
#include "window.h"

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

static void draw_grid(void)
{
   glClear(GL_COLOR_BUFFER_BIT);
   glDrawArrays(GL_TRIANGLES, 0, GRID_VERTICES);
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
   double build = seconds_now() - start;
   struct frame_times times = {0};

   if (linked && settings->frames) {
      glUseProgram(program);
      set_inputs(program, settings->size);
      times = draw_frames(settings, draw_grid, path);
      glUseProgram(0);
   }
   if (glGetError() == GL_NO_ERROR && linked)
      printf("%.9f %.9f %.9f %s\n", build, times.first, times.fastest, path);
   else
      printf("refused %s\n", path);
   glDeleteProgram(program);
   free(text);
}

int main(int argc, char **argv)
{
   struct settings settings =
      read_settings(argc, argv, "client SIZE FRAMES FOLDER FILE.shader_test...");
   open_context(settings.size);
   make_inputs();
   for (int i = 4; i < argc; i++)
      measure(&settings, argv[i]);
   close_context();
   return EXIT_SUCCESS;
}
