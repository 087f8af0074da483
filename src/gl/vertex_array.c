#include "gl/vertex_array.h"

#include "gl/context.h"

/* ---- Buffers: one that an object refers to outlives its deletion, so the host keeps it ---- */

struct held_buffer {
   table_key name;
   unsigned holds;
   bool deleted;
};

enum { BUFFER_PLACES = ATTRIBUTE_COUNT + 1 };

static GLuint *buffer_place(struct array_set *set, unsigned index)
{
   if (index < GENERIC_COUNT)
      return &set->generic.arrays[index].buffer;
   return index < ATTRIBUTE_COUNT ? &set->conventional.arrays[index].buffer : &set->index_buffer;
}

static void detach_from_generics(struct generic_arrays *generics, GLuint buffer)
{
   for (unsigned i = 0; i < GENERIC_COUNT; i++)
      if (generics->arrays[i].buffer == buffer)
         generics->arrays[i].buffer = 0;
}

static void delete_on_host(struct context *gl, GLuint buffer)
{
   detach_from_generics(&gl->generics.own, buffer);
   detach_from_generics(&gl->generics.host, buffer);
   gl->vertex_arrays.conventional_changed = !gl->embedded;
   host.glDeleteBuffers(1, &buffer);
}

static void hold_buffer(struct context *gl, GLuint name)
{
   pthread_mutex_lock(&gl->group->lock);
   struct held_buffer *buffer = table_enter(&gl->group->held_buffers, name, sizeof *buffer);
   if (require(gl, buffer, GL_OUT_OF_MEMORY))
      buffer->holds++;
   pthread_mutex_unlock(&gl->group->lock);
}

static void release_buffer(struct context *gl, GLuint name)
{
   pthread_mutex_lock(&gl->group->lock);
   struct held_buffer *buffer = table_find(&gl->group->held_buffers, name);
   bool last = buffer && !--buffer->holds, goes = last && buffer->deleted;
   if (last)
      table_remove(&gl->group->held_buffers, name);
   pthread_mutex_unlock(&gl->group->lock);
   if (goes && gl == current_context)
      delete_on_host(gl, name);
}

/* A copy of its entry, which is all zero if no object holds it. */
static struct held_buffer find_buffer(struct context *gl, GLuint name, bool mark_deleted)
{
   pthread_mutex_lock(&gl->group->lock);
   struct held_buffer *buffer = table_find(&gl->group->held_buffers, name), copy = {0};
   if (buffer) {
      buffer->deleted |= mark_deleted;
      copy = *buffer;
   }
   pthread_mutex_unlock(&gl->group->lock);
   return copy;
}

/* ---- Sets of arrays ---- */

static void store_set(struct context *gl, struct vertex_array *object, struct array_set *set)
{
   GLuint dropped[BUFFER_PLACES];
   unsigned count = 0;
   for (unsigned i = 0; i < BUFFER_PLACES; i++) {
      GLuint before = *buffer_place(&object->set, i), after = *buffer_place(set, i);
      if (after && after != before)
         hold_buffer(gl, after);
      if (before && after != before)
         dropped[count++] = before;
   }
   object->set = *set;
   while (count--)
      release_buffer(gl, dropped[count]);
}

static void update_bound(struct context *gl)
{
   struct vertex_array_state *state = &gl->vertex_arrays;
   struct array_set set = {
      gl->generics.own,
      state->bound->set.conventional,
      bound_buffer(gl, GL_ELEMENT_ARRAY_BUFFER_BINDING),
   };
   if (state->conventional_changed)
      read_conventional_arrays(gl, &set.conventional);
   state->conventional_changed = false;
   store_set(gl, state->bound, &set);
}

/* The bound object is up to date. */
static void send_set(struct context *gl, const struct array_set *set)
{
   const struct array_set *sent = &gl->vertex_arrays.bound->set;
   gl->generics.own = set->generic;
   if (!gl->embedded)
      send_conventional_arrays(&sent->conventional, &set->conventional);
   if (sent->index_buffer != set->index_buffer)
      host.glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, set->index_buffer);
}

void change_conventional_arrays(struct context *gl, const struct host_call *call)
{
   /* Mesa reports this error, but takes the array all the same. */
   if (!require(gl, call->facts.stride >= 0, GL_INVALID_VALUE))
      return;
   gl->vertex_arrays.conventional_changed = true;
   run_host_call(gl, call);
}

/* ---- Objects ---- */

static void init_object(struct vertex_array *object)
{
   init_generic_arrays(&object->set.generic);
   init_conventional_arrays(&object->set.conventional);
}

void vertex_array_state_init(struct vertex_array_state *state)
{
   state->bound = &state->unnamed;
   init_object(state->bound);
}

static void delete_object(struct context *gl, struct vertex_array *object)
{
   store_set(gl, object, &(struct array_set){0});
   table_remove(&gl->vertex_arrays.objects, object->name);
}

void vertex_array_state_finish(struct context *gl)
{
   delete_object(gl, &gl->vertex_arrays.unnamed);
   for (struct vertex_array *object; (object = table_any(&gl->vertex_arrays.objects));)
      delete_object(gl, object);
}

bool bind_vertex_array(struct context *gl, GLuint name)
{
   struct vertex_array_state *state = &gl->vertex_arrays;
   struct vertex_array *object = name ? table_find(&state->objects, name) : &state->unnamed;
   if (object && object != state->bound) {
      update_bound(gl);
      send_set(gl, &object->set);
      state->bound = object;
      object->was_bound = true;
   }
   return object;
}

void layer_glBindVertexArray(struct context *gl, GLuint array)
{
   require(gl, bind_vertex_array(gl, array), GL_INVALID_OPERATION);
}

void layer_glGenVertexArrays(struct context *gl, GLsizei n, GLuint *arrays)
{
   struct vertex_array_state *state = &gl->vertex_arrays;
   require(gl, n >= 0, GL_INVALID_VALUE);
   for (GLsizei i = 0; i < n; i++) {
      while (!++state->last_name || table_find(&state->objects, state->last_name))
         continue;
      struct vertex_array *object = table_enter(&state->objects, state->last_name, sizeof *object);
      if (require(gl, object, GL_OUT_OF_MEMORY))
         init_object(object);
      arrays[i] = object ? object->name : 0;
   }
}

void layer_glDeleteVertexArrays(struct context *gl, GLsizei n, const GLuint *arrays)
{
   require(gl, n >= 0, GL_INVALID_VALUE);
   for (GLsizei i = 0; i < n; i++) {
      struct vertex_array *object = table_find(&gl->vertex_arrays.objects, arrays[i]);
      if (object == gl->vertex_arrays.bound)
         bind_vertex_array(gl, 0);
      if (object)
         delete_object(gl, object);
   }
}

GLboolean layer_glIsVertexArray(struct context *gl, GLuint array)
{
   const struct vertex_array *object = table_find(&gl->vertex_arrays.objects, array);
   return object && object->was_bound;
}

/* ---- Deleting buffers ---- */

/* As deletion does: from the context and its bound object alone. */
static void detach_buffer(struct context *gl, GLuint buffer)
{
   update_bound(gl);
   struct array_set set = gl->vertex_arrays.bound->set;
   for (unsigned i = 0; i < BUFFER_PLACES; i++)
      if (*buffer_place(&set, i) == buffer)
         *buffer_place(&set, i) = 0;
   send_set(gl, &set);
   store_set(gl, gl->vertex_arrays.bound, &set);
   if ((GLuint)host_integer(GL_ARRAY_BUFFER_BINDING) == buffer)
      host.glBindBuffer(GL_ARRAY_BUFFER, 0);
}

void layer_glDeleteBuffers(struct context *gl, GLsizei n, const GLuint *buffers)
{
   require(gl, n >= 0, GL_INVALID_VALUE);
   for (GLsizei i = 0; i < n; i++) {
      struct held_buffer buffer = find_buffer(gl, buffers[i], false);
      if (buffer.deleted)
         continue;
      if (buffer.holds)
         detach_buffer(gl, buffers[i]);
      if (!find_buffer(gl, buffers[i], true).holds)
         delete_on_host(gl, buffers[i]);
   }
}

GLboolean layer_glIsBuffer(struct context *gl, GLuint buffer)
{
   return !find_buffer(gl, buffer, false).deleted && host.glIsBuffer(buffer);
}
