/*
 * A host with one blend equation draws the colours and then the alphas; one with one stencil face
 * draws the front and then the back. Where the order of the fragments shows, each primitive gets
 * all its iterations before the next.
 */
#ifndef GL_DRAW_REPEATS_H
#define GL_DRAW_REPEATS_H

#include "gl/command.h"
#include <GL/gl.h>

struct repeats {
   bool by_channels, by_faces;
   bool keeps_order;
};

struct repeats find_repeats(struct context *gl, bool makes_polygons);

static inline bool has_repeats(struct repeats repeats)
{
   return repeats.by_channels || repeats.by_faces;
}

/* Runs `send` once for each iteration. It may change current values only if `is_last`. */
void repeat(struct context *gl, struct repeats repeats,
            void (*send)(struct context *gl, const void *data, bool is_last), const void *data);

#endif
