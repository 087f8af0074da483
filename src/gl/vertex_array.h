/* Vertex array objects. The host has one set of arrays, which binding an object rewrites. */
#ifndef GL_VERTEX_ARRAY_H
#define GL_VERTEX_ARRAY_H

#include "gl/command.h"
#include "gl/draw/generics.h"
#include "gl/table.h"

struct array_set {
   struct generic_arrays generic;
   struct vertex_arrays conventional;
   GLuint index_buffer;
};

struct vertex_array {
   table_key name;
   bool was_bound;
   struct array_set set; /* out of date while the object is bound */
};

struct vertex_array_state {
   struct table objects;
   GLuint last_name;
   struct vertex_array unnamed, *bound;
   bool conventional_changed; /* since the bound object's were brought up to date */
};

void vertex_array_state_init(struct vertex_array_state *state);
/* The context need not be current. */
void vertex_array_state_finish(struct context *gl);
/* False, with nothing changed, for what is no object's name. */
bool bind_vertex_array(struct context *gl, GLuint name);

host_call_hook change_conventional_arrays;

#endif
