/* From glNewList to glEndList. */
#include <stdlib.h>

#include "gl/context.h"
#include "gl/draw/draw.h"

/* Below this, sending the events costs the host less than calling a list of them. */
enum { FEWEST_EVENTS_IN_HOST_LIST = 32 };

static bool make_room(struct list *list, size_t size)
{
   if (size <= list->capacity - list->size)
      return true;
   size_t capacity = MAX2(list->size + size, 2 * list->capacity);
   char *bytes = realloc(list->bytes, capacity);
   if (bytes) {
      list->bytes = bytes;
      list->capacity = capacity;
   }
   return bytes;
}

/* Returns the place for the arguments, or NULL after an error. Takes over `host_list`. */
static void *add_step(struct context *gl, struct list *list, command_function *run, uint64_t size,
                      GLuint host_list)
{
   const size_t unit = sizeof(GLdouble);
   size = (sizeof(struct list_step) + size + unit - 1) / unit * unit;
   if (size > UINT32_MAX || !make_room(list, size)) {
      if (host_list)
         host.glDeleteLists(host_list, 1);
      set_error(gl, GL_OUT_OF_MEMORY);
      return NULL;
   }
   struct list_step *step = (void *)(list->bytes + list->size);
   *step = (struct list_step){run, size, host_list};
   list->size += size;
   return step + 1;
}

/* ---- Vertices ---- */

struct batch {
   GLenum mode;
   bool whole; /* it has primitives, and neither starts nor ends inside one */
   struct vertices vertices;
   struct event events[];
};

static void run_batch(struct context *gl, const void *arguments)
{
   const struct batch *batch = arguments;
   struct vertices vertices = batch->vertices;
   vertices.events = batch->events;
   if (batch->whole && !(gl->intercepts & INTERCEPT_PRIMITIVE))
      execute_vertices(gl, batch->mode, &vertices);
   else
      for (size_t i = 0; i < vertices.count; i++)
         execute_event(gl, &vertices.events[i]);
}

/* The host can keep the vertices of its own lists where it draws them fastest. */
static GLuint compile_on_host(const struct vertices *vertices)
{
   GLuint name = host.glGenLists(1);
   if (name) {
      host.glNewList(name, GL_COMPILE);
      for (size_t i = 0; i < vertices->count; i++)
         send_event(&vertices->events[i]);
      host.glEndList();
   }
   return name;
}

/* Outside a list, Mesa joins primitives across a change of material that a program reads. */
static bool belongs_on_host(const struct vertices *vertices)
{
   bool belongs = vertices->count >= FEWEST_EVENTS_IN_HOST_LIST;
   for (size_t i = 0; i < vertices->count && !belongs; i++)
      belongs = vertices->events[i].kind == EVENT_MATERIAL;
   return belongs;
}

static void close_batch(struct context *gl)
{
   struct list_state *state = &gl->list;
   if (!state->batch.count)
      return;
   bool whole = state->batch_begins && !state->batch_broken && !state->in_primitive;
   struct vertices vertices = buffered_vertices(&state->batch);
   if (whole && !vertices.evaluates && belongs_on_host(&vertices))
      vertices.host_list = compile_on_host(&vertices);

   size_t size = vertices.count * sizeof *vertices.events;
   struct batch *batch =
      add_step(gl, state->open, run_batch, sizeof *batch + size, vertices.host_list);
   if (batch) {
      *batch = (struct batch){.mode = state->batch_mode, .whole = whole, .vertices = vertices};
      memcpy(batch->events, vertices.events, size);
   }
   state->batch.count = 0;
   state->batch_begins = false;
   state->batch_broken = state->in_primitive;
}

void list_record_event(struct context *gl, const struct event *event)
{
   struct list_state *state = &gl->list;
   list_close_segment(gl);
   if (event->kind == EVENT_BEGIN) {
      if (state->batch_broken || (state->batch_begins && state->batch_mode != event->name))
         close_batch(gl);
      state->batch_begins = true;
      state->batch_mode = event->name;
   }
   if (event->kind == EVENT_BEGIN || event->kind == EVENT_END) {
      bool begins = event->kind == EVENT_BEGIN;
      state->batch_broken |= state->in_primitive == begins;
      state->in_primitive = begins;
   }
   push_event(gl, &state->batch, event);
}

/* ---- Segments ---- */

struct segment {
   GLuint host_list;
   host_call_hook *hook;
   struct call_facts facts;
};

static void call_host_list(struct context *gl, const void *name)
{
   (void)gl;
   host.glCallList(*(const GLuint *)name);
}

static void run_segment(struct context *gl, const void *arguments)
{
   const struct segment *segment = arguments;
   if (!outside_primitive(gl))
      return;
   segment->hook(gl, &(struct host_call){call_host_list, &segment->host_list, segment->facts});
   if (segment->hook == run_host_call) /* which may have any commands */
      gl->settings.known = 0;
}

static bool add_segment(struct context *gl, struct list *list, struct segment added)
{
   struct segment *segment = add_step(gl, list, run_segment, sizeof *segment, added.host_list);
   if (segment)
      *segment = added;
   return segment;
}

static bool start_segment(struct context *gl, host_call_hook *hook, struct call_facts facts,
                          GLenum mode)
{
   list_close_segment(gl);
   close_batch(gl);
   GLuint name = host.glGenLists(1);
   if (!name)
      set_error(gl, GL_OUT_OF_MEMORY);
   gl->list.segment_open =
      name && add_segment(gl, gl->list.open, (struct segment){name, hook, facts});
   if (gl->list.segment_open)
      host.glNewList(name, mode);
   return gl->list.segment_open;
}

bool list_open_segment(struct context *gl)
{
   return gl->list.segment_open ||
          start_segment(gl, run_host_call, (struct call_facts){0}, gl->list.mode);
}

void list_close_segment(struct context *gl)
{
   if (gl->list.segment_open)
      host.glEndList();
   gl->list.segment_open = false;
}

void list_record_hooked(struct context *gl, host_call_hook *hook, const struct host_call *call)
{
   if (start_segment(gl, hook, call->facts, GL_COMPILE))
      run_host_call(gl, call);
   list_close_segment(gl);
}

/* ---- Lists ---- */

void list_record(struct context *gl, command_function *run, const void *arguments, size_t size,
                 const void *array, GLsizei count, size_t element_size)
{
   list_close_segment(gl);
   close_batch(gl);
   uint64_t array_size = array && count > 0 ? (uint64_t)count * element_size : 0;
   char *copy = add_step(gl, gl->list.open, run, size + array_size, 0);
   if (copy)
      memcpy(copy, arguments, size);
   if (copy && array_size)
      memcpy(copy + size, array, array_size);
}

static struct list *create_list(struct context *gl)
{
   struct list *list = calloc(1, sizeof *list);
   if (require(gl, list, GL_OUT_OF_MEMORY))
      list->references = 1;
   return list;
}

void list_adopt_bitmap(struct context *gl, GLuint name, GLuint host_list)
{
   const struct call_facts any_glyph = {.width = 256, .height = 256, .xorig = 64, .yorig = 64};
   struct list *list = create_list(gl);
   if (list) {
      add_segment(gl, list, (struct segment){host_list, draw_pixels, any_glyph});
      list_store(gl, name, list);
   }
}

void layer_glNewList(struct context *gl, GLuint list, GLenum mode)
{
   if (!list) {
      set_error(gl, GL_INVALID_VALUE);
   } else if (mode != GL_COMPILE && mode != GL_COMPILE_AND_EXECUTE) {
      set_error(gl, GL_INVALID_ENUM);
   } else if (is_recording(gl)) {
      set_error(gl, GL_INVALID_OPERATION);
   } else if ((gl->list.open = create_list(gl))) {
      gl->list.name = list;
      gl->list.mode = mode;
      gl->intercepts |= INTERCEPT_RECORDING;
   }
}

void layer_glEndList(struct context *gl)
{
   if (!require(gl, is_recording(gl), GL_INVALID_OPERATION))
      return;
   close_batch(gl);
   list_store(gl, gl->list.name, gl->list.open);
   free(gl->list.batch.events);
   gl->list = (struct list_state){.base = gl->list.base};
   gl->intercepts &= ~INTERCEPT_RECORDING;
}

void list_state_finish(struct list_state *state)
{
   list_release(state->open, false);
   free(state->batch.events);
}
