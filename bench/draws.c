/*
 * draws: an ordinary OpenGL 2.1 program that draws one small triangle at a time, with a uniform
 * changed before each. It prints a line for each case: the seconds for a draw, the colour that the
 * last one left, and a name.
 */
#include <epoxy/gl.h>

#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "window.h"

enum { SIZE = 64, DRAWS = 500, BATCHES = 40 };

static const char *const sources[] = {
   "uniform mat4 view, model; attribute vec4 place; varying vec2 at;"
   "void main() { gl_Position = view * (model * place); at = place.xy; }",
   "uniform vec4 tint; varying vec2 at; void main() { gl_FragColor = tint + at.x * at.y; }",
};
static const GLfloat corners[][2] = {{-0.05f, -0.05f}, {0.1f, -0.05f}, {-0.05f, 0.1f}};

static void set_matrix(GLint location, GLfloat shift)
{
   glUniformMatrix4fv(location, 1, GL_FALSE,
                      (GLfloat[16]){[0] = 1, [5] = 1, [10] = 1, [12] = shift / 100, [15] = 1});
}

static void set_color(GLint location, GLfloat red)
{
   glUniform4f(location, red, 0.5f, 0.25f, 1);
}

static GLuint set_up(void)
{
   GLuint program = use_program(sources[0], sources[1]), buffer;
   set_matrix(glGetUniformLocation(program, "view"), 0);
   set_matrix(glGetUniformLocation(program, "model"), 0);

   glGenBuffers(1, &buffer);
   glBindBuffer(GL_ARRAY_BUFFER, buffer);
   glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
   GLint place = glGetAttribLocation(program, "place");
   glVertexAttribPointer(place, 2, GL_FLOAT, GL_FALSE, 0, NULL);
   glEnableVertexAttribArray(place);
   return program;
}

static void measure(GLuint program, const char *name, void (*set)(GLint location, GLfloat value))
{
   GLint location = glGetUniformLocation(program, name);
   double fastest = INFINITY;
   for (unsigned batch = 0; batch < BATCHES; batch++) {
      glClear(GL_COLOR_BUFFER_BIT);
      double start = seconds_now();
      for (unsigned i = 1; i <= DRAWS; i++) {
         set(location, (GLfloat)i / DRAWS);
         glDrawArrays(GL_TRIANGLES, 0, 3);
      }
      glFinish();
      fastest = fmin(fastest, seconds_now() - start);
   }
   GLubyte color[4];
   glReadPixels(SIZE / 2, SIZE / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, color);
   if (glGetError())
      errx(EXIT_FAILURE, "drawing failed");
   printf("%.12f %02x%02x%02x %s\n", fastest / DRAWS, color[0], color[1], color[2], name);
}

int main(void)
{
   open_context(SIZE);
   GLuint program = set_up();
   measure(program, "tint", set_color);
   measure(program, "model", set_matrix);
   close_context();
   return EXIT_SUCCESS;
}
