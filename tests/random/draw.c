/*
 * random-draw FILE...: draws the program of each .shader_test with fixed inputs, and prints a line
 * for it: "unlinked", or its parts with commas between. A part is its pixels in hexadecimal, or
 * "refused" if drawing was an error.
 */
#include <epoxy/gl.h>

#include <GLFW/glfw3.h>
#include <stdlib.h>
#include <string.h>

#include "../support/gl_program.h"
#include "util/file.h"
#include "util/macros.h"
#include "util/shader_test.h"

enum { SIZE = 16, CELLS = 4, MAX_NAME = 256 };

static const struct uniform_type {
   GLenum type, base;
   unsigned columns, rows;
} uniform_types[] = {
   {GL_FLOAT, GL_FLOAT, 1, 1},        {GL_FLOAT_VEC2, GL_FLOAT, 1, 2},
   {GL_FLOAT_VEC3, GL_FLOAT, 1, 3},   {GL_FLOAT_VEC4, GL_FLOAT, 1, 4},
   {GL_FLOAT_MAT2, GL_FLOAT, 2, 2},   {GL_FLOAT_MAT2x3, GL_FLOAT, 2, 3},
   {GL_FLOAT_MAT2x4, GL_FLOAT, 2, 4}, {GL_FLOAT_MAT3x2, GL_FLOAT, 3, 2},
   {GL_FLOAT_MAT3, GL_FLOAT, 3, 3},   {GL_FLOAT_MAT3x4, GL_FLOAT, 3, 4},
   {GL_FLOAT_MAT4x2, GL_FLOAT, 4, 2}, {GL_FLOAT_MAT4x3, GL_FLOAT, 4, 3},
   {GL_FLOAT_MAT4, GL_FLOAT, 4, 4},   {GL_INT, GL_INT, 1, 1},
   {GL_INT_VEC2, GL_INT, 1, 2},       {GL_INT_VEC3, GL_INT, 1, 3},
   {GL_INT_VEC4, GL_INT, 1, 4},       {GL_BOOL, GL_BOOL, 1, 1},
   {GL_BOOL_VEC2, GL_BOOL, 1, 2},     {GL_BOOL_VEC3, GL_BOOL, 1, 3},
   {GL_BOOL_VEC4, GL_BOOL, 1, 4},
};

/* The values follow from the name alone, since drivers differ in which uniforms are active. */
static void set_uniform(GLuint program, const char *name, const struct uniform_type *type,
                        unsigned seed)
{
   for (const char *letter = name; *letter; letter++)
      seed = seed * 31 + (unsigned char)*letter;
   GLfloat floats[16];
   GLint ints[16];
   for (size_t i = 0; i < COUNT_OF(floats); i++) {
      floats[i] = (float)(rand_r(&seed) % 49 - 24) / 4;
      ints[i] = type->base == GL_BOOL ? rand_r(&seed) % 2 : rand_r(&seed) % 6 - 1;
   }

   const PFNGLUNIFORM1IVPROC set_ints[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
   const PFNGLUNIFORM1FVPROC set_floats[] = {glUniform1fv, glUniform2fv, glUniform3fv,
                                             glUniform4fv};
   const PFNGLUNIFORMMATRIX2FVPROC set_matrix[3][3] = {
      {glUniformMatrix2fv, glUniformMatrix2x3fv, glUniformMatrix2x4fv},
      {glUniformMatrix3x2fv, glUniformMatrix3fv, glUniformMatrix3x4fv},
      {glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv},
   };
   GLint location = glGetUniformLocation(program, name);
   if (type->base != GL_FLOAT)
      set_ints[type->rows - 1](location, 1, ints);
   else if (type->columns == 1)
      set_floats[type->rows - 1](location, 1, floats);
   else
      set_matrix[type->columns - 2][type->rows - 2](location, 1, GL_FALSE, floats);
}

static void set_uniforms(GLuint program, unsigned seed)
{
   GLint count = 0;
   glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
   for (GLuint index = 0; index < (GLuint)count; index++) {
      char name[MAX_NAME];
      GLsizei length;
      GLint elements;
      GLenum type;
      glGetActiveUniform(program, index, MAX_NAME / 2, &length, &elements, &type, name);
      /* Drivers may leave out the "[0]", so the first element always goes without. */
      char *subscript = name[length - 1] == ']' ? strrchr(name, '[') : name + length;
      *subscript = '\0';
      for (GLint element = 0; element < elements; element++) {
         if (element)
            snprintf(subscript, MAX_NAME / 2, "[%d]", element);
         for (size_t i = 0; i < COUNT_OF(uniform_types); i++)
            if (uniform_types[i].type == type)
               set_uniform(program, name, &uniform_types[i], seed);
      }
   }
}

static bool link_file(GLuint program, const char *text, size_t length)
{
   struct shader_test test = shader_test_open(text, length);
   for (struct shader_source source; shader_test_next(&test, &source);)
      attach_source(program, source.stage == ARBSL_STAGE_VERTEX, source.text, source.length);
   return link_program(program);
}

/* The corners of a cell have the same attributes, so each varying is constant across it. */
static void draw_cells(void)
{
   static const int corners[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
   glBegin(GL_QUADS);
   for (int cell = 0; cell < CELLS * CELLS; cell++) {
      int x = cell % CELLS - CELLS / 2, y = cell / CELLS - CELLS / 2;
      glTexCoord4i(x, y, cell % 5, cell - CELLS);
      for (size_t i = 0; i < COUNT_OF(corners); i++)
         glVertex2d(2.0 * (x + corners[i][0]) / CELLS, 2.0 * (y + corners[i][1]) / CELLS);
   }
   glEnd();
}

/* The text starts with "# Seed N, parts N". */
static void draw_program(GLuint program, const char *text)
{
   char *end;
   unsigned seed = (unsigned)strtoul(text + strcspn(text, "0123456789"), &end, 10);
   long parts = strtol(end + strcspn(end, "0123456789"), NULL, 10);
   glUseProgram(program);
   set_uniforms(program, seed);
   for (GLint part = 0; part < parts; part++) {
      glUniform1i(glGetUniformLocation(program, "part"), part);
      glClear(GL_COLOR_BUFFER_BIT);
      draw_cells();
      fputs(part ? "," : "", stdout);
      if (glGetError() != GL_NO_ERROR) {
         fputs("refused", stdout);
         continue;
      }
      uint32_t pixels[SIZE * SIZE];
      glReadPixels(0, 0, SIZE, SIZE, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8, pixels);
      for (size_t i = 0; i < COUNT_OF(pixels); i++)
         printf("%08x", pixels[i]);
   }
   putchar('\n');
}

int main(int argc, char **argv)
{
   GLFWwindow *window = NULL;
   if (glfwInit()) {
      glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
      window = glfwCreateWindow(SIZE, SIZE, "random", NULL, NULL);
   }
   if (!window) {
      fputs("cannot open a window\n", stderr);
      return 1;
   }
   glfwMakeContextCurrent(window);
   glDisable(GL_DITHER);

   for (int i = 1; i < argc; i++) {
      size_t length;
      char *text = file_read(argv[i], &length);
      if (!text) {
         perror(argv[i]);
         return 1;
      }
      GLuint program = glCreateProgram();
      if (link_file(program, text, length))
         draw_program(program, text);
      else
         puts("unlinked");
      fflush(stdout);
      glDeleteProgram(program);
      free(text);
   }
   glfwTerminate();
   return 0;
}
