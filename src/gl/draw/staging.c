#include "gl/draw/staging.h"

#include <stdlib.h>

#include "gl/context.h"
#include "gl/draw/draw.h"

struct range {
   size_t first, count;
};

unsigned staged_arrays(const struct context *gl)
{
   const struct generic_arrays *own = &gl->generics.own;
   unsigned readable = readable_arrays(own), staged = gl->embedded ? ~readable & 1 : 0;
   FOREACH_BIT (i, readable)
      staged |= !host_reads_type(own->arrays[i].type) << i;
   return staged;
}

/* Its contents are lost. NULL after an error. */
static void *reserve(struct context *gl, struct staging_memory *memory, size_t size)
{
   if (size > memory->capacity) {
      free(memory->bytes);
      memory->bytes = calloc(2, size);
      memory->capacity = require(gl, memory->bytes, GL_OUT_OF_MEMORY) ? 2 * size : 0;
   }
   return memory->bytes;
}

/* NULL after an error. */
static const char *in_memory(struct context *gl, GLuint buffer, uintptr_t address, size_t size)
{
   if (!buffer)
      return (const char *)address;
   char *copy = reserve(gl, &gl->generics.staging.copy, size);
   if (copy)
      read_array_bytes(buffer, (const void *)address, size, copy);
   return copy;
}

/* Empty after an error. */
static struct range vertices_used(struct context *gl, const struct elements *elements)
{
   if (!elements->index_type || !elements->count)
      return (struct range){elements->first, elements->count};
   size_t size = type_size(elements->index_type);
   const void *indices = in_memory(gl, host_integer(GL_ELEMENT_ARRAY_BUFFER_BINDING),
                                   (uintptr_t)elements->indices, elements->count * size);
   if (!indices)
      return (struct range){0};
   size_t lowest = SIZE_MAX, highest = 0;
   for (GLsizei i = 0; i < elements->count; i++) {
      size_t index = size == 1   ? ((const GLubyte *)indices)[i]
                     : size == 2 ? ((const GLushort *)indices)[i]
                                 : ((const GLuint *)indices)[i];
      lowest = MIN2(lowest, index);
      highest = MAX2(highest, index);
   }
   /* The host may read all that the program promised. */
   if (elements->has_range && elements->lowest < lowest)
      lowest = elements->lowest;
   if (elements->has_range && elements->highest > highest)
      highest = elements->highest;
   return (struct range){lowest, highest - lowest + 1};
}

static bool convert(struct context *gl, struct array array, struct range range, GLfloat (*to)[4])
{
   size_t size = array.size * type_size(array.type);
   size_t stride = array.stride ? (size_t)array.stride : size;
   array.pointer = in_memory(gl, array.buffer, (uintptr_t)array.pointer + range.first * stride,
                             (range.count - 1) * stride + size);
   array.buffer = 0;
   for (size_t i = 0; array.pointer && i < range.count; i++)
      read_array_element(&array, i, to[i]);
   return array.pointer;
}

bool stage_arrays(struct context *gl, unsigned which, const struct elements *elements)
{
   struct generics *generics = &gl->generics;
   struct range range = vertices_used(gl, elements);
   GLfloat(*floats)[4] = NULL;
   size_t size = __builtin_popcount(which) * range.count * sizeof *floats;
   if (!size || !(floats = reserve(gl, &generics->staging.floats, size)))
      return false;
   FOREACH_BIT (i, which) {
      if (!(readable_arrays(&generics->own) >> i & 1))
         for (size_t vertex = 0; vertex < range.count; vertex++)
            memcpy(floats[vertex], generics->values[i], sizeof *floats);
      else if (!convert(gl, generics->own.arrays[i], range, floats))
         return false;
      uintptr_t origin = (uintptr_t)floats - range.first * sizeof *floats;
      generics->staging.arrays[i] = (struct array){4, GL_FLOAT, .pointer = (const void *)origin};
      floats += range.count;
   }
   return true;
}

void staging_finish(struct staging *staging)
{
   free(staging->floats.bytes);
   free(staging->copy.bytes);
}
