/* Occlusion queries. As OpenGL has it, contexts do not share them. */
#ifndef GL_OBJECT_QUERY_H
#define GL_OBJECT_QUERY_H

#include "gl/object/names.h"

struct query_state {
   struct names names;
   struct query *active;
   unsigned suspensions;
};

/* Around what the layer draws for itself, which must not be counted. They may nest. */
void suspend_query(struct context *gl);
void resume_query(struct context *gl);

/* The context is not current. */
void query_state_finish(struct query_state *state);

#endif
