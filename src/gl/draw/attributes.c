/* Reading the values of an array. */
#include "gl/draw/attributes.h"

#include <GL/glext.h>
#include <math.h>
#include <string.h>

#include "util/macros.h"

size_t type_size(GLenum type)
{
   switch (type) {
   case GL_BYTE:
   case GL_UNSIGNED_BYTE:
      return 1;
   case GL_SHORT:
   case GL_UNSIGNED_SHORT:
   case GL_HALF_FLOAT:
   case GL_HALF_FLOAT_OES:
      return 2;
   case GL_INT:
   case GL_UNSIGNED_INT:
   case GL_FIXED:
   case GL_FLOAT:
      return 4;
   case GL_DOUBLE:
      return 8;
   default:
      return 0;
   }
}

union components {
   GLdouble d[4];
   GLfloat f[4];
   GLint i[4];
   GLuint ui[4];
   GLshort s[4];
   GLushort us[4];
   GLbyte b[4];
   GLubyte ub[4];
};

static GLfloat half_to_float(GLushort bits)
{
   unsigned exponent = bits >> 10 & 0x1f, fraction = bits & 0x3ff;
   GLfloat magnitude = exponent == 0x1f ? (fraction ? NAN : INFINITY)
                       : exponent       ? (GLfloat)(fraction | 0x400) * (1u << exponent) * 0x1p-25f
                                        : fraction * 0x1p-24f;
   return bits & 0x8000 ? -magnitude : magnitude;
}

static GLfloat component(const struct array *array, const union components *stored, unsigned index)
{
   if (array->symmetric && array->normalized && array->type == GL_BYTE)
      return MAX2(stored->b[index] / (GLfloat)INT8_MAX, -1);
   if (array->symmetric && array->normalized && array->type == GL_SHORT)
      return MAX2(stored->s[index] / (GLfloat)INT16_MAX, -1);
#define INTEGER(type, suffix)                                          \
   case type:                                                          \
      return array->normalized ? scale_##suffix(stored->suffix[index]) \
                               : (GLfloat)stored->suffix[index]
   switch (array->type) {
      INTEGER(GL_BYTE, b);
      INTEGER(GL_UNSIGNED_BYTE, ub);
      INTEGER(GL_SHORT, s);
      INTEGER(GL_UNSIGNED_SHORT, us);
      INTEGER(GL_INT, i);
      INTEGER(GL_UNSIGNED_INT, ui);
   case GL_FIXED:
      return stored->i[index] / 65536.0;
   case GL_HALF_FLOAT:
   case GL_HALF_FLOAT_OES:
      return half_to_float(stored->us[index]);
   case GL_DOUBLE:
      return stored->d[index];
   default:
      return stored->f[index];
   }
#undef INTEGER
}

GLfloat read_array_component(const struct array *array, size_t index, unsigned which)
{
   size_t size = type_size(array->type);
   const GLubyte *bytes = (const GLubyte *)array->pointer + index * array->stride + which * size;
   union components stored = {.ub = {*bytes}};
   if (size > 1)
      memcpy(&stored, bytes, size);
   return component(array, &stored, 0);
}

void read_array_element(const struct array *array, size_t index, GLfloat value[4])
{
   unsigned count = array->size < 4 ? array->size : 4;
   union components stored = {0};
   memcpy(&stored, (const char *)array->pointer + index * array->stride,
          count * type_size(array->type));
   for (unsigned i = 0; i < 4; i++)
      value[i] = i < count ? component(array, &stored, i) : i == 3;
}
