/*
 * Evaluators: OpenGL 2.1, section 5.1. The layer evaluates for every draw, even one without GLSL,
 * so that a surface has the same vertices, and the same depth, whichever path a pass takes.
 */
#ifndef GL_DRAW_EVALUATOR_H
#define GL_DRAW_EVALUATOR_H

#include "gl/draw/vertices.h"

enum { EVALUATED_ATTRIBUTES = 5 };

/* What a context keeps from draw to draw. All zero at first. */
struct evaluation {
   bool is_in_use; /* a map of positions has been enabled at some time */
   struct event_buffer mesh, results;
   struct scratch points[2][EVALUATED_ATTRIBUTES]; /* of the maps of one and of two dimensions */
};

static inline bool is_evaluation(unsigned kind)
{
   return kind >= EVENT_EVAL_COORD_1 && kind <= EVENT_EVAL_POINT_2;
}

bool is_position_map(GLenum capability);
/* Whether glEvalCoord would make a vertex now. */
bool has_position_map(const struct context *gl);
/* The same vertices, with each evaluation replaced by what it gives. They hold until the next. */
struct vertices evaluate_vertices(struct context *gl, const struct vertices *vertices);
void evaluation_finish(struct evaluation *evaluation);

#endif
