/* The program's vertex arrays. The host gets those that a draw reads, just before it. */
#ifndef GL_VERTEX_ARRAY_H
#define GL_VERTEX_ARRAY_H

#include "gl/draw/attributes.h"
#include "gl/table.h"

/* It has a reference to each buffer. */
struct array_set {
   uint32_t enabled; /* a bit for each attribute */
   struct array arrays[ATTRIBUTE_COUNT];
   struct buffer *indices;
   uint32_t divided; /* a bit for each divisor that is not 0 */
   GLuint divisors[GENERIC_COUNT];
};

struct vertex_array {
   table_key name;
   bool was_bound;
   struct array_set set;
};

struct vertex_array_state {
   struct table objects;
   GLuint last_name;
   struct vertex_array unnamed, *bound;
   unsigned client_unit;

   struct {
      uint32_t enabled;
      struct array arrays[ATTRIBUTE_COUNT]; /* without their buffers, which may be gone */
      unsigned serials[ATTRIBUTE_COUNT];
      unsigned client_unit;
   } host;
};

/* ---- vertex_array.c ---- */

void vertex_array_state_init(struct vertex_array_state *state);
void vertex_array_state_finish(struct vertex_array_state *state);
/* False, with nothing changed, for what is no object's name. */
bool bind_vertex_array(struct context *gl, GLuint name);
/* `from` may be NULL, to drop the references of `to`. */
void copy_array_set(struct array_set *to, const struct array_set *from);

/* ---- array_pointers.c ---- */

void init_arrays(struct array arrays[ATTRIBUTE_COUNT]);
/* Those that a draw reads: programs leave arrays enabled that point nowhere. */
uint32_t readable_arrays(const struct context *gl);
void find_vertex_arrays(const struct context *gl, struct vertex_arrays *found);

/* These are false for a name that is not of a conventional array. */
bool set_array_enabled(struct context *gl, GLenum name, bool enabled);
bool query_array_enabled(const struct context *gl, GLenum name, GLint *value);
bool query_arrays(const struct context *gl, GLenum name, GLint *value);
bool query_array_pointer(const struct context *gl, GLenum name, void **pointer);

/* Give the host one array, and then the mask of all that it is to read. */
void send_array(struct context *gl, unsigned attribute, const struct array *array);
void send_enabled_arrays(struct context *gl, uint32_t enabled);

#endif
