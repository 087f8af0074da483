/*
 * The layer's own drawing, into whatever surface the host has. None of the program's state has a
 * say in it, and all is left as it was. Each function is false after an error.
 */
#ifndef GL_FRAMEBUFFER_PAINT_H
#define GL_FRAMEBUFFER_PAINT_H

#include "gl/framebuffer/framebuffer.h"

/* A part of a 2D texture, and where it goes. */
struct picture_to_paint {
   struct image_place place;
   struct box to, valid; /* nothing is sampled outside the second, which is in texels */
   double from[2][2];    /* by axis: where the two edges of `to` lie, in texels */
   GLenum filter;
   unsigned channels; /* that are written, a bit each */
   bool obeys_scissor;
};

/* Zeros, with an alpha of 1 if that base format has none. */
bool paint_blank(struct context *gl, enum plane plane, GLenum base);
/* In the corner, and as glGetTexImage would give it. */
bool paint_image(struct context *gl, enum plane plane, struct image_place place, GLint layer);
bool paint_picture(struct context *gl, const struct picture_to_paint *picture);
/* These two take depths or stencil values. The second obeys the scissor, the zoom and the masks. */
bool paint_pixels(struct context *gl, GLint x, GLint y, const struct pixels *pixels,
                  bool obeys_scissor);
bool paint_at_raster_position(struct context *gl, const struct pixels *pixels);

/* The painter's own RGBA image, of at least that size. It has no texture after an error. */
struct image_place scratch_image(struct context *gl, GLsizei width, GLsizei height);
/* Accepts NULL. */
void free_painter(struct painter *painter);

#endif
