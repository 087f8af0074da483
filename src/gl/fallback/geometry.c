#include "gl/fallback/geometry.h"

#include "gl/context.h"

#define SCRATCH(which, type, count) SCRATCH_ARRAY(&gl->fallback.scratch[which], type, count)

static void read_current(const struct context *gl, unsigned attribute, GLfloat value[4])
{
   static const GLfloat initial[4] = {0, 0, 0, 1};
   memcpy(value,
          attribute > ATTRIBUTE_VERTEX ? initial : gl->generics.values[attribute % GENERIC_COUNT],
          sizeof initial);
   if (attribute > ATTRIBUTE_VERTEX)
      read_conventional_value(gl, attribute, value);
}

void start_geometry(struct context *gl, struct geometry *geometry, GLenum mode, uint32_t wanted)
{
   *geometry = (struct geometry){.runs = {.mode = mode, .vertex_count = 1}, .wanted = wanted};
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

void fetch_vertex_ids(const struct geometry *geometry, unsigned first, unsigned count, int32_t *to)
{
   for (unsigned i = first; i < first + count; i++)
      *to++ = (int32_t)(geometry->first_id + (geometry->elements ? geometry->elements[i] : i));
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

bool gather_elements(struct context *gl, struct geometry *geometry,
                     const struct vertex_arrays *arrays, const struct elements *elements)
{
   struct vertex_arrays read = *arrays;
   struct fetched_elements fetched;
   read.enabled &= geometry->wanted | 1u << ATTRIBUTE_GENERIC;
   if (!fetch_elements(gl, elements, &read, ~0u, &fetched))
      return true;
   uint32_t *end = SCRATCH(SCRATCH_RUN_ENDS, uint32_t, 1);
   if (!end)
      return false;
   *end = fetched.count;
   geometry->runs.ends = end;
   geometry->runs.count = 1;
   geometry->first_id = fetched.lowest + elements->base_vertex;

   /* Where few of the vertices in the span are used, each use is shaded. */
   geometry->runs.vertex_count = MIN2(fetched.span, fetched.count);
   *(fetched.span <= fetched.count ? &geometry->runs.indices : &geometry->elements) =
      fetched.indices;
   FOREACH_BIT (given, fetched.arrays.enabled) {
      unsigned attribute = canonical_attribute(given);
      struct array *array = &geometry->arrays.arrays[attribute];
      *array = fetched.arrays.arrays[given];
      array->symmetric = host_has_fault(gl, FAULT_SCALES_SYMMETRICALLY);
      geometry->arrays.enabled |= 1u << attribute;
   }
   return true;
}

/* ---- Events ---- */

struct survey {
   size_t event_count, vertex_count, run_count, material_count;
   uint32_t given; /* attributes */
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
      all.vertex_count += canonical_attribute(kind) == ATTRIBUTE_VERTEX;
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

static void add_vertex(struct geometry *geometry)
{
   FOREACH_BIT (attribute, geometry->arrays.enabled) {
      GLfloat(*array)[4] = (void *)geometry->arrays.arrays[attribute].pointer;
      memcpy(array[geometry->runs.vertex_count], geometry->current[attribute], sizeof *array);
   }
   geometry->runs.vertex_count++;
}

static void follow_events(struct geometry *geometry, const struct event *events, size_t count,
                          uint32_t *run_ends)
{
   bool in_primitive = false;
   for (const struct event *event = events; event < events + count; event++) {
      unsigned kind = canonical_attribute(event->kind);
      if (kind < ATTRIBUTE_COUNT)
         memcpy(geometry->current[kind], event->value, sizeof event->value);
      if (kind == EVENT_BEGIN || kind == EVENT_END)
         in_primitive = kind == EVENT_BEGIN;

      if (kind == ATTRIBUTE_VERTEX && in_primitive)
         add_vertex(geometry);
      else if (kind == EVENT_MATERIAL && in_primitive)
         geometry->materials[geometry->material_count++] =
            (struct material_change){geometry->runs.vertex_count, event};
      else if (kind == EVENT_MATERIAL)
         send_event(event);
      else if (kind == EVENT_END)
         run_ends[geometry->runs.count++] = geometry->runs.vertex_count;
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
   uint32_t *run_ends = SCRATCH(SCRATCH_RUN_ENDS, uint32_t, survey.run_count);
   geometry->materials = SCRATCH(SCRATCH_MATERIALS, struct material_change, survey.material_count);
   if (!run_ends || !geometry->materials ||
       !make_arrays(gl, geometry, survey.given, survey.vertex_count))
      return false;
   geometry->runs.ends = run_ends;
   geometry->runs.vertex_count = geometry->runs.count = 0;
   follow_events(geometry, vertices->events, survey.event_count, run_ends);

   FOREACH_BIT (attribute, survey.given & ~0u << (ATTRIBUTE_VERTEX + 1)) {
      struct event last = {.kind = attribute};
      memcpy(last.value, geometry->current[attribute], sizeof last.value);
      send_event(&last);
      note_conventional_values(gl, place_of(attribute));
   }
   vertices->events += survey.event_count;
   vertices->count -= survey.event_count;
   return true;
}
