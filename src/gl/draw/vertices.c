#include "gl/draw/vertices.h"

#include <stdlib.h>

#include "gl/context.h"
#include "gl/draw/draw.h"

static bool is_generic(const struct event *event)
{
   return event->kind < ATTRIBUTE_GENERIC + GENERIC_COUNT;
}

/* Whether all that it does is to change the current state. */
static bool sets_state(const struct event *event)
{
   return event->kind == EVENT_MATERIAL ||
          (event->kind < ATTRIBUTE_COUNT && event->kind != ATTRIBUTE_VERTEX &&
           event->kind != ATTRIBUTE_GENERIC);
}

void push_event(struct context *gl, struct event_buffer *buffer, const struct event *event)
{
   /* The last place is kept for EVENT_END, so that a primitive that began also ends. */
   if (buffer->count + (event->kind != EVENT_END) >= buffer->capacity) {
      size_t capacity = MAX2(2 * buffer->capacity, 256);
      struct event *events = reallocarray(buffer->events, capacity, sizeof *events);
      if (!require(gl, events, GL_OUT_OF_MEMORY))
         return;
      buffer->events = events;
      buffer->capacity = capacity;
   }
   buffer->events[buffer->count++] = *event;
}

struct vertices buffered_vertices(const struct event_buffer *buffer)
{
   struct vertices vertices = {.events = buffer->events, .count = buffer->count};
   for (size_t i = 0; i < buffer->count; i++) {
      if (is_generic(&buffer->events[i]))
         vertices.generics |= 1u << (buffer->events[i].kind - ATTRIBUTE_GENERIC);
      vertices.places |= place_of(buffer->events[i].kind);
      vertices.evaluates |= is_evaluation(buffer->events[i].kind);
   }
   return vertices;
}

/* ---- To the host ---- */

void send_event(const struct event *event)
{
   const GLfloat *value = event->value;
#define SEND(kind, call) \
   case kind:            \
      host.call;         \
      break
   switch (event->kind) {
      SEND(ATTRIBUTE_VERTEX, glVertex4fv(value));
      SEND(ATTRIBUTE_NORMAL, glNormal3fv(value));
      SEND(ATTRIBUTE_COLOR, glColor4fv(value));
      SEND(ATTRIBUTE_SECONDARY_COLOR, glSecondaryColor3fv(value));
      SEND(ATTRIBUTE_FOG_COORD, glFogCoordfv(value));
      SEND(ATTRIBUTE_COLOR_INDEX, glIndexfv(value));
      SEND(ATTRIBUTE_EDGE_FLAG, glEdgeFlag(*value != 0));
      SEND(EVENT_BEGIN, glBegin(event->name));
      SEND(EVENT_END, glEnd());
      SEND(EVENT_MATERIAL, glMaterialfv(event->face, event->name, value));
      SEND(EVENT_EVAL_COORD_1, glEvalCoord1fv(value));
      SEND(EVENT_EVAL_COORD_2, glEvalCoord2fv(value));
      SEND(EVENT_EVAL_POINT_1, glEvalPoint1(value[0]));
      SEND(EVENT_EVAL_POINT_2, glEvalPoint2(value[0], value[1]));
   default:
      if (is_generic(event))
         host.glVertexAttrib4fv(event->kind - ATTRIBUTE_GENERIC, value);
      else
         host.glMultiTexCoord4fv(GL_TEXTURE0 + event->kind - ATTRIBUTE_TEX_COORD, value);
   }
#undef SEND
}

static void send_generic(struct context *gl, unsigned index, const GLfloat value[4])
{
   memcpy(gl->generics.host_values[index], value, 4 * sizeof *value);
   host.glVertexAttrib4fv(index, value);
}

/* Where the draw needs the generic value, that is sent again. */
static void send_conventional(struct context *gl, const struct event *event,
                              unsigned generic_places)
{
   unsigned place = place_of(event->kind), index = event->kind - ATTRIBUTE_VERTEX;
   send_event(event);
   if (place & generic_places & gl->aliases.borrowed) {
      memcpy(gl->aliases.saved[index], event->value, sizeof event->value);
      gl->aliases.generic_is_newer &= ~place;
      host.glVertexAttrib4fv(index, gl->generics.host_values[index]);
   } else if (place) {
      note_conventional_values(gl, place);
   }
}

void send_events(struct context *gl, const struct vertices *vertices, const struct generic_map *map)
{
   for (size_t i = 0; i < vertices->count; i++) {
      const struct event *event = &vertices->events[i];
      unsigned index = event->kind - ATTRIBUTE_GENERIC;
      if (!is_generic(event))
         send_conventional(gl, event, map->generic_places);
      else if (map->read >> index & 1)
         send_generic(gl, map->host_index[index], event->value);
   }
}

/* ---- Executing ---- */

static void set_generic(struct context *gl, const struct event *event)
{
   unsigned index = event->kind - ATTRIBUTE_GENERIC;
   memcpy(gl->generics.values[index], event->value, sizeof event->value);
   gl->generics.touched |= 1u << index;
   gl->aliases.generic_is_newer |= 1u << index & shared_places(gl);
   gl->last_draw.variant = NULL;
}

void execute_vertices(struct context *gl, GLenum mode, const struct vertices *vertices)
{
   struct vertices evaluated;
   if (vertices->evaluates) {
      evaluated = evaluate_vertices(gl, vertices);
      vertices = &evaluated;
   }
   bool sent = draw(gl, &(struct draw){DRAW_VERTICES, mode, .vertices = *vertices});
   if (sent && vertices->generics <= 1)
      return;
   for (size_t i = 0; i < vertices->count; i++) {
      const struct event *event = &vertices->events[i];
      if (is_generic(event))
         set_generic(gl, event);
      else if (!sent && sets_state(event))
         send_conventional(gl, event, 0);
      else
         gl->aliases.generic_is_newer &= ~place_of(event->kind);
   }
}

/*
 * The vertices go to the host as they come if it can draw them so; but not while a list is open,
 * since recording calls the host in ways that are illegal inside a primitive.
 */
static void begin(struct context *gl, const struct event *event)
{
   if (!outside_primitive(gl))
      return;
   gl->primitive.mode = event->name;
   if (!is_recording(gl) && !staged_arrays(gl) && !has_position_map(gl) &&
       draw(gl, &(struct draw){.kind = DRAW_OPEN_PRIMITIVE, .mode = event->name})) {
      gl->intercepts |= INTERCEPT_PRIMITIVE;
      return;
   }
   gl->primitive.captured.count = 0;
   push_event(gl, &gl->primitive.captured, event);
   if (gl->primitive.captured.count)
      gl->intercepts |= INTERCEPT_PRIMITIVE | INTERCEPT_CAPTURING;
}

static void end(struct context *gl, const struct event *event)
{
   unsigned intercepts = gl->intercepts;
   gl->intercepts &= ~(INTERCEPT_PRIMITIVE | INTERCEPT_CAPTURING);
   if (intercepts & INTERCEPT_CAPTURING) {
      push_event(gl, &gl->primitive.captured, event);
      struct vertices vertices = buffered_vertices(&gl->primitive.captured);
      execute_vertices(gl, gl->primitive.mode, &vertices);
   } else if (intercepts & INTERCEPT_PRIMITIVE) {
      host.glEnd();
      end_fragments(gl, 0);
   } else {
      set_error(gl, GL_INVALID_OPERATION);
   }
}

void execute_event(struct context *gl, const struct event *event)
{
   if (event->kind == EVENT_BEGIN) {
      begin(gl, event);
   } else if (event->kind == EVENT_END) {
      end(gl, event);
   } else if (gl->intercepts & INTERCEPT_CAPTURING) {
      push_event(gl, &gl->primitive.captured, event);
   } else if (!is_generic(event)) {
      bool is_inside = gl->intercepts & INTERCEPT_PRIMITIVE;
      send_conventional(gl, event, is_inside ? gl->primitive.generics.generic_places : 0);
   } else if (event->kind == ATTRIBUTE_GENERIC && !gl->embedded) {
      set_generic(gl, event);
      send_event(event);
   } else {
      set_generic(gl, event);
      if (gl->intercepts & INTERCEPT_PRIMITIVE) {
         send_events(gl, &(struct vertices){.events = event, .count = 1}, &gl->primitive.generics);
         gl->generics.host_values_known = 0;
      }
   }
}

/* ---- Entry points ---- */

static void event_command(struct context *gl, const struct event *event)
{
   if (is_recording(gl))
      list_record_event(gl, event);
   if (is_executing(gl))
      execute_event(gl, event);
}

void vertex_command(struct context *gl, unsigned kind, GLfloat x, GLfloat y, GLfloat z, GLfloat w)
{
   if (kind >= EVENT_BAD_ENUM)
      set_error(gl, kind == EVENT_BAD_ENUM ? GL_INVALID_ENUM : GL_INVALID_VALUE);
   else
      event_command(gl, &(struct event){kind, .value = {x, y, z, w}});
}

void layer_glBegin(struct context *gl, GLenum mode)
{
   if (check_mode(gl, mode))
      event_command(gl, &(struct event){EVENT_BEGIN, .name = mode});
}

void layer_glEnd(struct context *gl)
{
   event_command(gl, &(struct event){.kind = EVENT_END});
}

void layer_glRectf(struct context *gl, GLfloat x1, GLfloat y1, GLfloat x2, GLfloat y2)
{
   if (!outside_primitive(gl))
      return;
   layer_glBegin(gl, GL_QUADS);
   vertex_command(gl, ATTRIBUTE_VERTEX, x1, y1, 0, 1);
   vertex_command(gl, ATTRIBUTE_VERTEX, x2, y1, 0, 1);
   vertex_command(gl, ATTRIBUTE_VERTEX, x2, y2, 0, 1);
   vertex_command(gl, ATTRIBUTE_VERTEX, x1, y2, 0, 1);
   layer_glEnd(gl);
}

static void element_command(struct context *gl, const struct vertex_arrays *arrays, size_t index)
{
   /* The position completes the vertex, so it goes last. */
   const uint32_t positions = 1u << ATTRIBUTE_VERTEX | 1u << ATTRIBUTE_GENERIC;
   const uint32_t rounds[] = {arrays->enabled & ~positions, arrays->enabled & positions};
   for (size_t round = 0; round < COUNT_OF(rounds); round++) {
      FOREACH_BIT (attribute, rounds[round]) {
         struct event event = {.kind = attribute};
         read_array_element(&arrays->arrays[attribute], index, event.value);
         event_command(gl, &event);
      }
   }
}

void elements_command(struct context *gl, const struct vertex_arrays *arrays,
                      const struct elements *elements)
{
   struct fetched_elements fetched, firsts;
   unsigned divided = arrays->enabled & gl->vertex_arrays.bound->set.divided;
   if (!fetch_elements(gl, elements, arrays, ~divided, &fetched) ||
       (divided && !fetch_elements(gl, &(struct elements){.count = 1}, arrays, divided, &firsts)))
      return;
   FOREACH_BIT (i, divided) { /* this is the first instance */
      fetched.arrays.arrays[i] = firsts.arrays.arrays[i];
      fetched.arrays.arrays[i].stride = 0;
   }
   fetched.arrays.enabled |= divided;
   for (size_t i = 0; i < fetched.count; i++)
      element_command(gl, &fetched.arrays, fetched.indices ? fetched.indices[i] : i);
}

void layer_glArrayElement(struct context *gl, GLint i)
{
   if (i < 0) {
      set_error(gl, GL_INVALID_VALUE);
   } else if (gl->intercepts == INTERCEPT_PRIMITIVE && !gl->vertex_arrays.bound->set.divided) {
      host.glArrayElement(i);
   } else {
      struct vertex_arrays arrays;
      find_vertex_arrays(gl, &arrays);
      elements_command(gl, &arrays, &(struct elements){.first = i, .count = 1});
   }
}

/* 0 for a name that is no material's. */
static unsigned material_size(GLenum name)
{
   switch (name) {
   case GL_AMBIENT:
   case GL_DIFFUSE:
   case GL_AMBIENT_AND_DIFFUSE:
   case GL_SPECULAR:
   case GL_EMISSION:
      return 4;
   case GL_COLOR_INDEXES:
      return 3;
   default:
      return name == GL_SHININESS;
   }
}

void layer_glMaterialfv(struct context *gl, GLenum face, GLenum pname, const GLfloat *params)
{
   if (!material_size(pname) ||
       (face != GL_FRONT && face != GL_BACK && face != GL_FRONT_AND_BACK)) {
      set_error(gl, GL_INVALID_ENUM);
      return;
   }
   struct event event = {.kind = EVENT_MATERIAL, .face = face, .name = pname};
   memcpy(event.value, params, material_size(pname) * sizeof *params);
   event_command(gl, &event);
}

void layer_glMaterialiv(struct context *gl, GLenum face, GLenum pname, const GLint *params)
{
   GLfloat values[4] = {0};
   unsigned size = material_size(pname);
   for (unsigned i = 0; i < size; i++)
      values[i] = size == 4 ? scale_i(params[i]) : (GLfloat)params[i];
   layer_glMaterialfv(gl, face, pname, values);
}

void layer_glMaterialf(struct context *gl, GLenum face, GLenum pname, GLfloat param)
{
   if (pname == GL_SHININESS)
      layer_glMaterialfv(gl, face, pname, &param);
   else
      set_error(gl, GL_INVALID_ENUM);
}

void layer_glMateriali(struct context *gl, GLenum face, GLenum pname, GLint param)
{
   layer_glMaterialf(gl, face, pname, param);
}
