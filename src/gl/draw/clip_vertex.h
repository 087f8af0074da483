/* Whether a host that knows nothing of gl_ClipVertex clips a shader's primitives rightly anyway. */
#ifndef GL_DRAW_CLIP_VERTEX_H
#define GL_DRAW_CLIP_VERTEX_H

#include <arbsl/arbsl.h>

/* Whether its vertex stage says how the planes clip. */
bool clips_by_output(const struct arbsl_program *program);

enum clip_vertex {
   CLIP_VERTEX_OTHER,
   CLIP_VERTEX_EYE,   /* gl_Position is its product with the projection matrix */
   CLIP_VERTEX_FIXED, /* and both are made of gl_Vertex as fixed function makes them */
};

/* Of a program with a vertex stage. False if memory ran out. */
bool classify_clip_vertex(const struct arbsl_program *program, enum clip_vertex *kind);

#endif
