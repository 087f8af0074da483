/*
 * Arrays that the host cannot read are converted to floats for each draw: those of fixed
 * and half floats, and in OpenGL ES a constant attribute 0, without which the host draws nothing.
 */
#ifndef GL_DRAW_STAGING_H
#define GL_DRAW_STAGING_H

#include "gl/draw/elements.h"

struct staging {
   struct array arrays[ATTRIBUTE_COUNT];
   struct scratch floats;
   bool first_is_constant; /* for this draw, in a desktop context too */
};

static inline bool host_reads_type(GLenum type)
{
   return type <= GL_DOUBLE;
}

/* A bit for each attribute. */
unsigned staged_arrays(const struct context *gl);
/*
 * Fills in the arrays of the mask `which`, among those that are `read`, and gives the
 * elements to draw them with. False if there is nothing to draw, or after an error.
 */
bool stage_arrays(struct context *gl, unsigned which, unsigned read, struct elements *elements);

#endif
