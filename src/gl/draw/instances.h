/* Instances and base vertices. Both change the arrays for a moment, and so work on either path. */
#ifndef GL_DRAW_INSTANCES_H
#define GL_DRAW_INSTANCES_H

#include "gl/draw/draw.h"

/* A valid draw of elements. One that is not instanced is the first instance. */
void draw_instances(struct context *gl, const struct draw *call, GLsizei count);

/* What begin_base_vertex() has changed. */
struct rebasing {
   GLint base;
   uint32_t *indices;
   struct buffer *index_buffer;
};

/* Adds `base` to each index of the elements. False if there is nothing to draw, and no end. */
bool begin_base_vertex(struct context *gl, GLint base, struct elements *elements,
                       struct rebasing *rebasing);
void end_base_vertex(struct context *gl, const struct rebasing *rebasing);

#endif
