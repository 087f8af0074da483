/* The vertices of a draw, however they were given, as arrays in memory. */
#ifndef GL_FALLBACK_GEOMETRY_H
#define GL_FALLBACK_GEOMETRY_H

#include "gl/draw/draw.h"

/* Primitives of one mode. A run is what one glBegin gives. */
struct runs {
   GLenum mode;
   const uint32_t *indices; /* of vertices, in a single run; NULL for 0, 1, 2, ... */
   const uint32_t *ends;    /* which count indices */
   unsigned count, vertex_count;
};

/* The position is always under the name ATTRIBUTE_VERTEX. */
struct geometry {
   struct runs runs;
   uint32_t wanted;             /* the attributes that are known */
   struct vertex_arrays arrays; /* with strides, and in no buffer */
   GLfloat current[ATTRIBUTE_COUNT][4];

   const uint32_t *elements; /* of the arrays, for each vertex; NULL for 0, 1, 2, ... */
   uint32_t first_id;        /* the gl_VertexID of element 0 */
   /* Those within a primitive, which the host has yet to get. */
   struct material_change {
      unsigned vertex;
      const struct event *event;
   } * materials;
   unsigned material_count;
};

static inline unsigned canonical_attribute(unsigned attribute)
{
   return attribute == ATTRIBUTE_GENERIC ? ATTRIBUTE_VERTEX : attribute;
}

/* Makes it one vertex, with the current values. */
void start_geometry(struct context *gl, struct geometry *geometry, GLenum mode, uint32_t wanted);

/* These two are false if memory ran out. */
bool gather_elements(struct context *gl, struct geometry *geometry,
                     const struct vertex_arrays *arrays, const struct elements *elements);
/*
 * Takes the primitives off the front of `vertices` that are drawn with one material, and gives the
 * host that material, and the current values that they leave.
 */
bool gather_events(struct context *gl, struct geometry *geometry, struct vertices *vertices);

/* Gives the host the materials that come before a vertex. */
void send_materials(struct geometry *geometry, unsigned vertex);

/* Puts a component of `count` vertices at every `stride`th float. */
void fetch_component(const struct geometry *geometry, unsigned component, unsigned first,
                     unsigned count, float *to, size_t stride);
void fetch_vertex_ids(const struct geometry *geometry, unsigned first, unsigned count, int32_t *to);
/* As fetch_component(), but four bytes of an array's element as they are. */
void fetch_word(const struct geometry *geometry, unsigned word, unsigned first, unsigned count,
                float *to, size_t stride);

#endif
