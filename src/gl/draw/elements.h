/*
 * The indices and arrays of a draw, for the layer to read itself. Drivers forgive a draw that
 * reaches past the end of a buffer, and so does this: what is not there reads as zeros.
 */
#ifndef GL_DRAW_ELEMENTS_H
#define GL_DRAW_ELEMENTS_H

#include "gl/draw/attributes.h"
#include "runtime/raster/scratch.h"

/* Elements of the enabled arrays, which find_vertex_arrays() describes. */
struct elements {
   GLint first; /* without indices */
   GLsizei count;
   GLenum index_type;   /* 0 for no indices */
   const void *indices; /* or offset in the element array buffer */
   GLint base_vertex;   /* by which the arrays have been moved; only gl_VertexID shows it */
   bool has_range;
   GLuint lowest, highest;
   bool has_layer_indices; /* which are in memory, whatever buffer is bound */
};

/* It holds until the next fetch. */
struct fetched_elements {
   uint32_t count;
   uint32_t lowest, span;       /* the elements that the draw uses lie among these */
   uint32_t *indices;           /* counted from `lowest`; NULL for 0, 1, 2, ... */
   struct vertex_arrays arrays; /* from `lowest` on, in memory and with strides */
};

struct element_memory {
   struct scratch arrays[ATTRIBUTE_COUNT], index_bytes, indices;
};

/*
 * Fetches the arrays of the mask `wanted`. An index that lies past the end of all enabled arrays
 * becomes the one after the highest that does not, and a count that does is cut short, so neither
 * costs memory. False if there is nothing to draw, or after an error.
 */
bool fetch_elements(struct context *gl, const struct elements *elements,
                    const struct vertex_arrays *arrays, uint32_t wanted,
                    struct fetched_elements *fetched);
void element_memory_finish(struct element_memory *memory);

void send_elements(struct context *gl, GLenum mode, const struct elements *elements);
/* Elements among the `span` from `lowest` on: these indices, or without any the first `count`. */
struct elements layer_elements(const uint32_t *indices, uint32_t count, uint32_t lowest,
                               uint32_t span);

#endif
