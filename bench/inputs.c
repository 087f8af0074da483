#include "inputs.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "values.h"

enum { LAYERS = 4, GENERIC_ATTRIBUTES = 16, LONGEST_NAME = 256 };
enum { IMAGE_CUBE = UNITS_2D, IMAGE_3D, IMAGE_1D, IMAGE_RECTANGLE, IMAGE_SHADOW, IMAGES };

static const GLenum targets[IMAGES] = {
   GL_TEXTURE_2D, GL_TEXTURE_2D, GL_TEXTURE_2D,        GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP,
   GL_TEXTURE_3D, GL_TEXTURE_1D, GL_TEXTURE_RECTANGLE, GL_TEXTURE_2D,
};

static GLuint textures[IMAGES];
static int units_used;
static float positions[GRID_VERTICES][4], coordinates[GRID_VERTICES][4];
/* Not along the normals, which are the coordinates: their cross product would have no direction. */
static float tangents[GRID_VERTICES][4];

static void make_grid(void)
{
   static const int corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
   for (int i = 0; i < GRID_VERTICES; i++) {
      int column = i / 6 % GRID_CELLS + corners[i % 6][0];
      int row = i / 6 / GRID_CELLS + corners[i % 6][1];
      float u = (float)column / GRID_CELLS, v = (float)row / GRID_CELLS;
      memcpy(positions[i], (float[]){2 * u - 1, 2 * v - 1, 0.25f * u + 0.1f, 1}, sizeof *positions);
      memcpy(coordinates[i], (float[]){u, v, 0.7f - 0.5f * u * v, 1}, sizeof *coordinates);
      memcpy(tangents[i], (float[]){0.8f, 0.3f * v, -0.5f - 0.2f * u, 1}, sizeof *tangents);
   }
}

static void fill_texture(int image, const GLubyte *texels)
{
   GLenum target = targets[image];
   switch (image) {
   case IMAGE_CUBE:
      for (int face = 0; face < 6; face++)
         glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGBA8, TEXELS, TEXELS, 0,
                      GL_RGBA, GL_UNSIGNED_BYTE, texels + 4 * face);
      break;
   case IMAGE_3D:
      glTexImage3D(target, 0, GL_RGBA8, TEXELS, TEXELS, LAYERS, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                   texels);
      break;
   case IMAGE_1D:
      glTexImage1D(target, 0, GL_RGBA8, TEXELS, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
      break;
   case IMAGE_SHADOW:
      glTexImage2D(target, 0, GL_DEPTH_COMPONENT24, TEXELS, TEXELS, 0, GL_DEPTH_COMPONENT,
                   GL_UNSIGNED_INT, texels);
      glTexParameteri(target, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_R_TO_TEXTURE);
      break;
   default:
      glTexImage2D(target, 0, GL_RGBA8, TEXELS, TEXELS, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
   }
}

static void make_texture(int image)
{
   static GLubyte texels[LAYERS * TEXELS * TEXELS * 4];
   make_texels(image, texels, sizeof texels);
   glGenTextures(1, &textures[image]);
   glBindTexture(targets[image], textures[image]);
   glTexParameteri(targets[image], GL_TEXTURE_MIN_FILTER, GL_LINEAR);
   fill_texture(image, texels);
}

void make_inputs(void)
{
   make_grid();
   for (int image = 0; image < IMAGES; image++)
      make_texture(image);
   glVertexPointer(4, GL_FLOAT, 0, positions);
   glEnableClientState(GL_VERTEX_ARRAY);
   glTexCoordPointer(4, GL_FLOAT, 0, coordinates);
}

/* -1 for a type that is no sampler. */
static int image_for_sampler(GLenum type, float choice)
{
   switch (type) {
   case GL_SAMPLER_2D:
      return (int)(UNITS_2D * choice);
   case GL_SAMPLER_CUBE:
      return IMAGE_CUBE;
   case GL_SAMPLER_3D:
      return IMAGE_3D;
   case GL_SAMPLER_1D:
      return IMAGE_1D;
   case GL_SAMPLER_2D_RECT:
      return IMAGE_RECTANGLE;
   case GL_SAMPLER_2D_SHADOW:
      return IMAGE_SHADOW;
   default:
      return -1;
   }
}

/* Each gets a unit of its own, as in a real program, so that no two lookups can be merged. */
static void set_sampler(GLint location, int image)
{
   glActiveTexture(GL_TEXTURE0 + units_used);
   glBindTexture(targets[image], textures[image]);
   glUniform1i(location, units_used++);
}

/* Matrices stay close to the identity, which keeps the grid on the screen. */
static void set_uniform(GLint location, GLenum type, const char *name, int element, int size)
{
   float floats[9], mat3[9], mat4[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
   GLint integers[4];
   for (int i = 0; i < 9; i++) {
      floats[i] = uniform_value(name, element, i, size);
      mat3[i] = (i % 4 == 0) + 0.1f * floats[i];
   }
   for (int i = 0; i < 4; i++)
      integers[i] = 1 + (int)(3 * noise(name, 12 + i));
   mat4[4] = 0.02f * noise(name, 1);

   const PFNGLUNIFORM1FVPROC set_vec[] = {glUniform2fv, glUniform3fv, glUniform4fv};
   const PFNGLUNIFORM1IVPROC set_ivec[] = {glUniform2iv, glUniform3iv, glUniform4iv};
   int image = image_for_sampler(type, noise(name, element));
   if (image >= 0)
      set_sampler(location, image);
   else if (type == GL_FLOAT)
      glUniform1f(location, floats[0]);
   else if (type == GL_INT || type == GL_BOOL)
      glUniform1i(location, type == GL_INT ? integers[0] : integers[0] > 1);
   else if (type >= GL_FLOAT_VEC2 && type <= GL_FLOAT_VEC4)
      set_vec[type - GL_FLOAT_VEC2](location, 1, floats);
   else if (type >= GL_INT_VEC2 && type <= GL_INT_VEC4)
      set_ivec[type - GL_INT_VEC2](location, 1, integers);
   else if (type == GL_FLOAT_MAT2)
      glUniformMatrix2fv(location, 1, GL_FALSE, floats);
   else if (type == GL_FLOAT_MAT3)
      glUniformMatrix3fv(location, 1, GL_FALSE, mat3);
   else if (type == GL_FLOAT_MAT4)
      glUniformMatrix4fv(location, 1, GL_FALSE, mat4);
}

static void set_uniforms(GLuint program, int size)
{
   GLint count;
   glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
   for (int i = 0; i < count; i++) {
      char name[LONGEST_NAME], element_name[LONGEST_NAME + 16];
      GLint length;
      GLenum type;
      glGetActiveUniform(program, i, sizeof name, NULL, &length, &type, name);
      char *subscript = strrchr(name, '[');
      if (subscript && !strcmp(subscript, "[0]"))
         *subscript = 0;
      for (int element = 0; element < length; element++) {
         snprintf(element_name, sizeof element_name, "%s[%d]", name, element);
         GLint location = glGetUniformLocation(program, element ? element_name : name);
         set_uniform(location, type, name, element, size);
      }
   }
}

static void set_attributes(GLuint program)
{
   for (int i = 0; i < GENERIC_ATTRIBUTES; i++)
      glDisableVertexAttribArray(i);
   glDisableClientState(GL_TEXTURE_COORD_ARRAY);

   GLint count;
   glGetProgramiv(program, GL_ACTIVE_ATTRIBUTES, &count);
   for (int i = 0; i < count; i++) {
      char name[LONGEST_NAME];
      GLint length;
      GLenum type;
      glGetActiveAttrib(program, i, sizeof name, NULL, &length, &type, name);
      GLint location = glGetAttribLocation(program, name);
      if (location >= 0) {
         bool is_position = strcasestr(name, "pos") || strcasestr(name, "vertex");
         glVertexAttribPointer(location, 4, GL_FLOAT, GL_FALSE, 0,
                               is_position                   ? positions
                               : strcasestr(name, "tangent") ? tangents
                                                             : coordinates);
         glEnableVertexAttribArray(location);
      } else if (!strcmp(name, "gl_MultiTexCoord0")) {
         glEnableClientState(GL_TEXTURE_COORD_ARRAY);
      }
   }
}

void set_inputs(GLuint program, int size)
{
   units_used = 0;
   set_uniforms(program, size);
   set_attributes(program);
}
