/* The values that make up a vertex, and the arrays that they may come from. */
#ifndef GL_DRAW_ATTRIBUTES_H
#define GL_DRAW_ATTRIBUTES_H

#include <GL/gl.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "compiler/interface.h"

struct context;

#define GL_HALF_FLOAT_OES 0x8D61

enum { TEXTURE_COORD_COUNT = MAX_TEXTURE_COORDS, GENERIC_COUNT = MAX_GENERIC_ATTRIBUTES };

/*
 * An attribute is an enum attribute_slot, whose gaps hold the two that no shader reads. The first
 * generic one is another name for ATTRIBUTE_VERTEX.
 */
enum {
   ATTRIBUTE_COLOR_INDEX = ATTRIBUTE_FOG_COORD + 1,
   ATTRIBUTE_EDGE_FLAG,
   ATTRIBUTE_COUNT = ATTRIBUTE_SLOT_COUNT,
   ALL_GENERICS = (1 << GENERIC_COUNT) - 1,
};

struct array {
   GLint size;
   GLenum type;
   GLsizei stride; /* as given: 0 for tightly packed */
   bool normalized;
   struct buffer *buffer; /* NULL for the program's memory */
   const void *pointer;   /* or offset in the buffer */
   bool symmetric;        /* signed integers are scaled as from OpenGL 4.2 on: zero stays zero */
};

static inline bool same_array(const struct array *a, const struct array *b)
{
   return a->pointer == b->pointer && a->buffer == b->buffer && a->size == b->size &&
          a->type == b->type && a->stride == b->stride && a->normalized == b->normalized;
}

struct vertex_arrays {
   uint32_t enabled; /* a bit for each attribute; never both names of the position */
   struct array arrays[ATTRIBUTE_COUNT];
};

/* 0 for what is not the type of an array. */
size_t type_size(GLenum type);
/* Both are of an array in memory, whose stride is not 0. */
GLfloat read_array_component(const struct array *array, size_t index, unsigned which);
void read_array_element(const struct array *array, size_t index, GLfloat value[4]);

/* Integers as fractions (OpenGL 2.1, table 2.9), by the suffix of the commands that take them. */
#define DEFINE_SCALES(suffix, type, largest)              \
   static inline GLfloat scale_u##suffix(GLu##type value) \
   {                                                      \
      return value / (double)(largest);                   \
   }                                                      \
   static inline GLfloat scale_##suffix(GL##type value)   \
   {                                                      \
      return (2.0 * value + 1) / (largest);               \
   }
DEFINE_SCALES(b, byte, UINT8_MAX)
DEFINE_SCALES(s, short, UINT16_MAX)
DEFINE_SCALES(i, int, UINT32_MAX)
#undef DEFINE_SCALES

#endif
