/* Every way of drawing ends in draw(). */
#ifndef GL_DRAW_DRAW_H
#define GL_DRAW_DRAW_H

#include "gl/command.h"
#include "gl/draw/elements.h"
#include "gl/draw/vertices.h"

enum draw_kind {
   DRAW_ELEMENTS,
   DRAW_VERTICES,
   DRAW_OPEN_PRIMITIVE, /* the host's glBegin; if that fails, DRAW_VERTICES follows at glEnd */
   DRAW_RASTER_POSITION,
   DRAW_PIXELS, /* a rectangle of fragments, with no vertices */
};

struct draw {
   enum draw_kind kind;
   GLenum mode; /* of the primitives; GL_POLYGON if it has none */
   union {
      struct elements elements;
      struct vertices vertices;
      GLfloat raster_position[4];
      const struct host_call *call; /* for pixels */
   };
};

static inline bool makes_polygons(GLenum mode)
{
   return mode != GL_POINTS && mode != GL_LINES && mode != GL_LINE_LOOP && mode != GL_LINE_STRIP;
}

/* Whether polygons of either face are drawn as lines or points. */
bool draws_outlines(struct context *gl, GLenum mode);

/* The arguments are valid, and no list segment or primitive is open. False after an error. */
bool draw(struct context *gl, const struct draw *draw);
/* These two are its steps: for one draw buffer, and for each in a mask. */
bool draw_once(struct context *gl, const struct draw *draw);
bool draw_in_passes(struct context *gl, const struct draw *draw, unsigned passes);
/* A short cut for elements, if only uniforms changed since the last draw. False if it is none. */
bool repeat_draw(struct context *gl, const struct draw *draw);
/* Whether draw() would accept the current program. Sets no error. */
bool can_draw(struct context *gl);

void GLAPIENTRY send_raster_position(const GLfloat *position);

/* Sets the error for what is not a primitive's mode. */
bool check_mode(struct context *gl, GLenum mode);

host_call_hook draw_pixels;

#endif
