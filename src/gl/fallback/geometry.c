#include "gl/fallback/geometry.h"

#include "gl/context.h"
#include "gl/fallback/evaluator.h"

#define SCRATCH(which, type, count) SCRATCH_ARRAY(&gl->fallback.scratch[which], type, count)

static void read_current(const struct context *gl, unsigned attribute, GLfloat value[4])
{
   memcpy(value, gl->generics.values[attribute < ATTRIBUTE_VERTEX ? attribute : 0],
          4 * sizeof *value);
   if (attribute > ATTRIBUTE_VERTEX)
      read_conventional_value(gl, attribute, value);
}

void start_geometry(struct context *gl, struct geometry *geometry, GLenum mode, uint32_t wanted)
{
   *geometry = (struct geometry){mode, wanted, .vertex_count = 1};
   FOREACH_BIT (attribute, wanted)
      read_current(gl, attribute, geometry->current[attribute]);
}

void fetch_component(const struct geometry *geometry, unsigned component, unsigned first,
                     unsigned count, float *to, size_t stride)
{
   unsigned attribute = canonical_attribute(component / 4), index = component % 4;
   const struct array *array = &geometry->arrays.arrays[attribute];
   bool varies = geometry->arrays.enabled >> attribute & 1;
   if (!varies || (GLint)index >= array->size) {
      float value = varies ? (float)(index == 3) : geometry->current[attribute][index];
      for (size_t i = 0; i < count; i++)
         to[i * stride] = value;
   } else if (array->type == GL_FLOAT && !geometry->elements) {
      size_t step = array->stride;
      const char *from = (const char *)array->pointer + first * step + index * sizeof *to;
      for (size_t i = 0; i < count; i++)
         memcpy(&to[i * stride], from + i * step, sizeof *to);
   } else {
      for (size_t i = 0; i < count; i++)
         to[i * stride] = read_array_component(
            array, geometry->elements ? geometry->elements[first + i] : first + i, index);
   }
}

void fetch_word(const struct geometry *geometry, unsigned word, unsigned first, unsigned count,
                float *to, size_t stride)
{
   const struct array *array = &geometry->arrays.arrays[word / 4];
   size_t offset = word % 4 * sizeof *to;
   size_t size = MIN2(array->size * type_size(array->type) - offset, sizeof *to);
   for (size_t i = 0; i < count; i++) {
      size_t element = geometry->elements ? geometry->elements[first + i] : first + i;
      to[i * stride] = 0;
      memcpy(&to[i * stride], (const char *)array->pointer + element * array->stride + offset,
             size);
   }
}

/* ---- Arrays ---- */

/* The bytes, copied if they are in a buffer. Those past its end are zero. NULL without memory. */
static const char *in_memory(struct scratch *copy, GLuint buffer, uintptr_t start, size_t size)
{
   if (!buffer)
      return (const char *)start;
   char *bytes = scratch_reserve(copy, size, 1);
   if (!bytes)
      return NULL;
   GLuint bound = host_integer(GL_ARRAY_BUFFER_BINDING);
   GLint length = 0;
   host.glBindBuffer(GL_ARRAY_BUFFER, buffer);
   host.glGetBufferParameteriv(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &length);
   size_t held = start < (size_t)length ? MIN2(size, length - start) : 0;
   if (held)
      host.glGetBufferSubData(GL_ARRAY_BUFFER, (GLintptr)start, (GLsizeiptr)held, bytes);
   host.glBindBuffer(GL_ARRAY_BUFFER, bound);
   memset(bytes + held, 0, size - held);
   return bytes;
}

static bool is_mapped(GLuint buffer)
{
   if (!buffer)
      return false;
   GLuint bound = host_integer(GL_ARRAY_BUFFER_BINDING);
   GLint mapped = GL_FALSE;
   host.glBindBuffer(GL_ARRAY_BUFFER, buffer);
   host.glGetBufferParameteriv(GL_ARRAY_BUFFER, GL_BUFFER_MAPPED, &mapped);
   host.glBindBuffer(GL_ARRAY_BUFFER, bound);
   return mapped;
}

bool reads_mapped_buffer(const struct context *gl, const struct geometry *geometry,
                         const struct vertex_arrays *arrays, const struct elements *elements)
{
   FOREACH_BIT (given, arrays->enabled)
      if (geometry->wanted >> canonical_attribute(given) & 1 &&
          is_mapped(arrays->arrays[given].buffer))
         return true;
   return elements->index_type && is_mapped(bound_buffer(gl, GL_ELEMENT_ARRAY_BUFFER_BINDING));
}

struct range {
   uint32_t lowest, highest;
};

static struct range widen_indices(const char *bytes, size_t size, unsigned count, uint32_t *indices)
{
   struct range range = {UINT32_MAX, 0};
   for (size_t i = 0; i < count; i++) {
      uint16_t narrow;
      if (size == sizeof *indices)
         memcpy(&indices[i], bytes + i * size, sizeof *indices);
      else if (size == sizeof narrow)
         indices[i] = *(uint16_t *)memcpy(&narrow, bytes + i * size, sizeof narrow);
      else
         indices[i] = (uint8_t)bytes[i];
      range = (struct range){MIN2(range.lowest, indices[i]), MAX2(range.highest, indices[i])};
   }
   for (size_t i = 0; i < count; i++)
      indices[i] -= range.lowest;
   return range;
}

static bool gather_indices(struct context *gl, struct geometry *geometry,
                           const struct elements *elements, struct range *range)
{
   size_t size = type_size(elements->index_type);
   GLuint buffer = bound_buffer(gl, GL_ELEMENT_ARRAY_BUFFER_BINDING);
   const char *bytes = in_memory(&gl->fallback.scratch[SCRATCH_INDEX_BYTES], buffer,
                                 (uintptr_t)elements->indices, elements->count * size);
   uint32_t *indices = SCRATCH(SCRATCH_INDICES, uint32_t, elements->count);
   if (!bytes || !indices)
      return false;
   *range = widen_indices(bytes, size, elements->count, indices);
   /* Where few of the vertices in the range are used, each use is shaded. */
   if (range->highest - range->lowest < (unsigned)elements->count) {
      geometry->indices = indices;
      geometry->vertex_count = range->highest - range->lowest + 1;
   } else {
      geometry->elements = indices;
   }
   return true;
}

bool gather_elements(struct context *gl, struct geometry *geometry,
                     const struct vertex_arrays *arrays, const struct elements *elements)
{
   struct range range = {elements->first, (uint32_t)elements->first + elements->count - 1};
   uint32_t *end = SCRATCH(SCRATCH_RUN_ENDS, uint32_t, 1);
   geometry->vertex_count = elements->count;
   if (!elements->count || !end)
      return end;
   if (elements->index_type && !gather_indices(gl, geometry, elements, &range))
      return false;
   *end = elements->count;
   geometry->run_ends = end;
   geometry->run_count = 1;

   FOREACH_BIT (given, arrays->enabled) {
      unsigned attribute = canonical_attribute(given);
      if (!(geometry->wanted >> attribute & 1))
         continue;
      struct array array = arrays->arrays[given];
      size_t size = array.size * type_size(array.type);
      size_t stride = array.stride ? (size_t)array.stride : size;
      array.pointer = in_memory(&gl->fallback.scratch[attribute], array.buffer,
                                (uintptr_t)array.pointer + range.lowest * stride,
                                (range.highest - range.lowest) * stride + size);
      if (!array.pointer)
         return false;
      array.stride = (GLsizei)stride;
      array.buffer = 0;
      array.symmetric = host_has_fault(gl, FAULT_SCALES_SYMMETRICALLY);
      geometry->arrays.arrays[attribute] = array;
      geometry->arrays.enabled |= 1u << attribute;
   }
   return true;
}

/* ---- Events ---- */

struct survey {
   size_t event_count, vertex_count, run_count, material_count;
   uint32_t given;    /* attributes */
   bool evaluates[2]; /* in one and in two dimensions */
};

static struct survey survey_events(const struct vertices *vertices)
{
   struct survey all = {0}, ended = {0};
   while (all.event_count < vertices->count) {
      unsigned kind = vertices->events[all.event_count++].kind;
      if (kind == EVENT_MATERIAL && ended.run_count)
         return ended;
      if (kind < ATTRIBUTE_COUNT)
         all.given |= 1u << canonical_attribute(kind);
      all.vertex_count += canonical_attribute(kind) == ATTRIBUTE_VERTEX || is_evaluation(kind);
      all.evaluates[has_two_dimensions(kind)] |= is_evaluation(kind);
      all.material_count += kind == EVENT_MATERIAL;
      all.run_count += kind == EVENT_END;
      if (kind == EVENT_END)
         ended = all;
   }
   return all;
}

void send_materials(struct geometry *geometry, unsigned vertex)
{
   for (; geometry->material_count && geometry->materials->vertex <= vertex;
        geometry->material_count--)
      send_event(geometry->materials++->event);
}

static void add_vertex(struct geometry *geometry, GLfloat values[ATTRIBUTE_COUNT][4])
{
   FOREACH_BIT (attribute, geometry->arrays.enabled) {
      GLfloat(*array)[4] = (void *)geometry->arrays.arrays[attribute].pointer;
      memcpy(array[geometry->vertex_count], values[attribute], sizeof *array);
   }
   geometry->vertex_count++;
}

/* Evaluation leaves the current values alone. */
static void add_evaluated_vertex(struct geometry *geometry, const struct evaluator *evaluator,
                                 const struct event *event)
{
   if (!evaluator->attributes)
      return;
   GLfloat values[ATTRIBUTE_COUNT][4];
   memcpy(values, geometry->current, sizeof values);
   evaluate(evaluator, event, values);
   add_vertex(geometry, values);
}

static void follow_events(struct geometry *geometry, const struct event *events, size_t count,
                          const struct evaluator evaluators[2], uint32_t *run_ends)
{
   bool in_primitive = false;
   for (const struct event *event = events; event < events + count; event++) {
      unsigned kind = canonical_attribute(event->kind);
      if (kind < ATTRIBUTE_COUNT)
         memcpy(geometry->current[kind], event->value, sizeof event->value);
      if (kind == EVENT_BEGIN || kind == EVENT_END)
         in_primitive = kind == EVENT_BEGIN;

      if (kind == ATTRIBUTE_VERTEX && in_primitive)
         add_vertex(geometry, geometry->current);
      else if (is_evaluation(kind) && in_primitive)
         add_evaluated_vertex(geometry, &evaluators[has_two_dimensions(kind)], event);
      else if (kind == EVENT_MATERIAL && in_primitive)
         geometry->materials[geometry->material_count++] =
            (struct material_change){geometry->vertex_count, event};
      else if (kind == EVENT_MATERIAL)
         send_event(event);
      else if (kind == EVENT_END)
         run_ends[geometry->run_count++] = geometry->vertex_count;
   }
}

static bool make_arrays(struct context *gl, struct geometry *geometry, uint32_t attributes,
                        size_t count)
{
   geometry->arrays.enabled = attributes & geometry->wanted;
   FOREACH_BIT (attribute, geometry->arrays.enabled) {
      const GLfloat *values = SCRATCH(attribute, GLfloat, 4 * count);
      if (!values)
         return false;
      geometry->arrays.arrays[attribute] =
         (struct array){4, GL_FLOAT, 4 * sizeof *values, .pointer = values};
   }
   return true;
}

bool gather_events(struct context *gl, struct geometry *geometry, struct vertices *vertices)
{
   struct survey survey = survey_events(vertices);
   struct evaluator evaluators[2] = {0};
   for (unsigned i = 0; i < 2; i++)
      if (survey.evaluates[i] && !read_evaluator(gl, i, &evaluators[i]))
         return false;
   uint32_t varying = survey.given | evaluators[0].attributes | evaluators[1].attributes;
   uint32_t *run_ends = SCRATCH(SCRATCH_RUN_ENDS, uint32_t, survey.run_count);
   geometry->materials = SCRATCH(SCRATCH_MATERIALS, struct material_change, survey.material_count);
   if (!run_ends || !geometry->materials ||
       !make_arrays(gl, geometry, varying, survey.vertex_count))
      return false;
   geometry->run_ends = run_ends;
   geometry->vertex_count = geometry->run_count = 0;
   follow_events(geometry, vertices->events, survey.event_count, evaluators, run_ends);

   FOREACH_BIT (attribute, survey.given & ~0u << (ATTRIBUTE_VERTEX + 1)) {
      struct event last = {attribute};
      memcpy(last.value, geometry->current[attribute], sizeof last.value);
      send_event(&last);
      note_conventional_values(gl, place_of(attribute));
   }
   vertices->events += survey.event_count;
   vertices->count -= survey.event_count;
   return true;
}
