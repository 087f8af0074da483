/* Vertex array objects. */
#include "gl/vertex_array.h"

#include "gl/context.h"

void copy_array_set(struct array_set *to, const struct array_set *from)
{
   struct array_set dropped = *to;
   *to = from ? *from : (struct array_set){0};
   retain_object(to->indices);
   for (unsigned i = 0; i < ATTRIBUTE_COUNT; i++)
      retain_object(to->arrays[i].buffer);
   release_object(dropped.indices);
   for (unsigned i = 0; i < ATTRIBUTE_COUNT; i++)
      release_object(dropped.arrays[i].buffer);
}

void vertex_array_state_init(struct vertex_array_state *state)
{
   state->bound = &state->unnamed;
   init_arrays(state->bound->set.arrays);
   init_arrays(state->host.arrays);
}

static void delete_object(struct vertex_array_state *state, struct vertex_array *object)
{
   copy_array_set(&object->set, NULL);
   table_remove(&state->objects, object->name);
}

void vertex_array_state_finish(struct vertex_array_state *state)
{
   delete_object(state, &state->unnamed);
   for (struct vertex_array *object; (object = table_any(&state->objects));)
      delete_object(state, object);
}

bool bind_vertex_array(struct context *gl, GLuint name)
{
   struct vertex_array_state *state = &gl->vertex_arrays;
   struct vertex_array *object = name ? table_find(&state->objects, name) : &state->unnamed;
   if (object) {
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
         init_arrays(object->set.arrays);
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
         delete_object(&gl->vertex_arrays, object);
   }
}

GLboolean layer_glIsVertexArray(struct context *gl, GLuint array)
{
   const struct vertex_array *object = table_find(&gl->vertex_arrays.objects, array);
   return object && object->was_bound;
}
