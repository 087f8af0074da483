/* Evaluators, for vertices that the CPU shades: OpenGL 2.1, section 5.1. */
#ifndef GL_FALLBACK_EVALUATOR_H
#define GL_FALLBACK_EVALUATOR_H

#include "gl/draw/draw.h"

enum { EVALUATED_ATTRIBUTES = 4 };

/* The maps of one or of two dimensions. */
struct evaluator {
   struct evaluator_map {
      unsigned attribute, size; /* its size is 0 if it is disabled */
      GLint orders[2];
      GLfloat domain[2][2];
      const GLfloat *points;
   } maps[EVALUATED_ATTRIBUTES]; /* the position's is the first */
   bool finds_normals;
   GLint grid_steps[2];
   GLfloat grid_domain[2][2];
   uint32_t attributes; /* those that it gives; none if it has no position */
};

static inline bool is_evaluation(unsigned kind)
{
   return kind >= EVENT_EVAL_COORD_1 && kind <= EVENT_EVAL_POINT_2;
}

static inline bool has_two_dimensions(unsigned kind)
{
   return kind == EVENT_EVAL_COORD_2 || kind == EVENT_EVAL_POINT_2;
}

/* False if memory ran out. */
bool read_evaluator(struct context *gl, bool two_dimensions, struct evaluator *evaluator);
void evaluate(const struct evaluator *evaluator, const struct event *event,
              GLfloat values[ATTRIBUTE_COUNT][4]);

/* Replaces what the buffer held by the commands that the mesh stands for. */
void expand_mesh(struct context *gl, GLenum mode, const struct grid_part *part,
                 struct event_buffer *buffer);

#endif
