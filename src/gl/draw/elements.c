#include "gl/draw/elements.h"

#include "gl/context.h"

/* Past the end all vertices are the same, so any more than this make primitives of no size. */
enum { MOST_CORNERS = 4 };

/* ---- Arrays ---- */

static size_t element_size(const struct array *array)
{
   return array->size * type_size(array->type);
}

static size_t element_stride(const struct array *array)
{
   return array->stride ? (size_t)array->stride : element_size(array);
}

/* Nothing says where an array in the program's memory ends, but it is no larger than a buffer. */
static uint32_t count_elements(const struct array *array)
{
   uint64_t room = array->buffer ? MIN2(array->buffer->size, INT32_MAX) : INT32_MAX;
   if (array->buffer)
      room -= MIN2(room, (uintptr_t)array->pointer);
   return room < element_size(array) ? 0 : (room - element_size(array)) / element_stride(array) + 1;
}

/* Makes it `count` elements in memory, from `first` on, of the `length` that it has. */
static bool bring_to_memory(struct context *gl, struct array *array, uint32_t length,
                            uint32_t first, uint32_t count, struct scratch *copy)
{
   size_t size = element_size(array), stride = element_stride(array);
   uint32_t held = first < length ? MIN2(count, length - first) : 0;
   size_t filled = held ? (held - 1) * stride + size : 0;
   uintptr_t start = (uintptr_t)array->pointer + first * stride;
   const void *bytes = (const void *)start;
   if (array->buffer && filled && !(bytes = buffer_bytes(gl, array->buffer, start, filled)))
      return false;
   array->stride = (GLsizei)stride;
   array->buffer = NULL;
   array->pointer = bytes;
   if (held == count)
      return true;

   char *extended = scratch_reserve(copy, count + (size - 1) / stride, stride);
   if (!require(gl, extended, GL_OUT_OF_MEMORY))
      return false;
   array->pointer = extended;
   memset(extended + filled, 0, (count - 1) * stride + size - filled);
   if (filled)
      memcpy(extended, bytes, filled);
   return true;
}

/* ---- Indices ---- */

static uint32_t read_index(const struct array *list, size_t i)
{
   const GLubyte *bytes = (const GLubyte *)list->pointer + i * list->stride;
   GLushort narrow;
   GLuint wide;
   if (list->type == GL_UNSIGNED_SHORT)
      return *(GLushort *)memcpy(&narrow, bytes, sizeof narrow);
   return list->type == GL_UNSIGNED_INT ? *(GLuint *)memcpy(&wide, bytes, sizeof wide) : *bytes;
}

/* Indices from `*end` on are stray. Lowers that to the element that they become. */
static bool fetch_indices(struct context *gl, const struct elements *elements, uint32_t *end,
                          struct fetched_elements *fetched)
{
   struct element_memory *memory = &gl->element_memory;
   struct array list = {.size = 1,
                        .type = elements->index_type,
                        .buffer = gl->vertex_arrays.bound->set.indices,
                        .pointer = elements->indices};
   uint32_t length = count_elements(&list);
   uint32_t count = fetched->count = MIN2(fetched->count, length + MOST_CORNERS);
   if (!length || !bring_to_memory(gl, &list, length, 0, count, &memory->index_bytes))
      return false;
   uint32_t *indices = fetched->indices = SCRATCH_ARRAY(&memory->indices, uint32_t, count);
   if (!require(gl, indices, GL_OUT_OF_MEMORY))
      return false;

   uint32_t lowest = UINT32_MAX, past_highest = 0;
   bool has_stray = false;
   for (size_t i = 0; i < count; i++) {
      indices[i] = read_index(&list, i);
      has_stray |= indices[i] >= *end;
      lowest = MIN2(lowest, indices[i]);
      if (indices[i] < *end)
         past_highest = MAX2(past_highest, indices[i] + 1);
   }
   *end = past_highest;
   fetched->lowest = lowest = MIN2(lowest, past_highest);
   fetched->span = past_highest - lowest + has_stray;
   for (size_t i = 0; i < count; i++)
      indices[i] = MIN2(indices[i], past_highest) - lowest;
   return true;
}

/* ---- Draws ---- */

bool fetch_elements(struct context *gl, const struct elements *elements,
                    const struct vertex_arrays *arrays, uint32_t wanted,
                    struct fetched_elements *fetched)
{
   if (!elements->count)
      return false;
   uint32_t lengths[ATTRIBUTE_COUNT], end = arrays->enabled ? 0 : INT32_MAX;
   FOREACH_BIT (attribute, arrays->enabled) {
      lengths[attribute] = count_elements(&arrays->arrays[attribute]);
      end = MAX2(end, lengths[attribute]);
   }
   fetched->count = elements->count;
   if (!elements->index_type) {
      fetched->indices = NULL;
      fetched->lowest = MIN2((uint32_t)elements->first, end);
      fetched->count = fetched->span = MIN2(fetched->count, end - fetched->lowest + MOST_CORNERS);
   } else if (!fetch_indices(gl, elements, &end, fetched)) {
      return false;
   }

   fetched->arrays.enabled = arrays->enabled & wanted;
   FOREACH_BIT (attribute, arrays->enabled & wanted) {
      struct array *array = &fetched->arrays.arrays[attribute];
      *array = arrays->arrays[attribute];
      if (!bring_to_memory(gl, array, MIN2(lengths[attribute], end), fetched->lowest, fetched->span,
                           &gl->element_memory.arrays[attribute]))
         return false;
   }
   return true;
}

void element_memory_finish(struct element_memory *memory)
{
   for (unsigned i = 0; i < ATTRIBUTE_COUNT; i++)
      scratch_free(&memory->arrays[i]);
   scratch_free(&memory->index_bytes);
   scratch_free(&memory->indices);
}

void send_elements(struct context *gl, GLenum mode, const struct elements *elements)
{
   struct buffer *buffer =
      elements->has_layer_indices ? NULL : gl->vertex_arrays.bound->set.indices;
   const void *indices =
      elements->index_type ? host_address(gl, BUFFER_INDICES, buffer, elements->indices) : NULL;
   if (elements->has_range)
      host.glDrawRangeElements(mode, elements->lowest, elements->highest, elements->count,
                               elements->index_type, indices);
   else if (elements->index_type)
      host.glDrawElements(mode, elements->count, elements->index_type, indices);
   else
      host.glDrawArrays(mode, elements->first, elements->count);
}

struct elements layer_elements(const uint32_t *indices, uint32_t count, uint32_t lowest,
                               uint32_t span)
{
   if (!indices)
      return (struct elements){.first = (GLint)lowest, .count = (GLsizei)count};
   return (struct elements){.count = (GLsizei)count,
                            .index_type = GL_UNSIGNED_INT,
                            .indices = indices,
                            .has_range = true,
                            .lowest = lowest,
                            .highest = lowest + span - 1,
                            .has_layer_indices = true};
}
