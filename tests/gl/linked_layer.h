/*
 * The layer linked into a test, where its allocations and its coverage can be watched. It stands on
 * EGL's driver, and needs no display.
 */
#ifndef TESTS_GL_LINKED_LAYER_H
#define TESTS_GL_LINKED_LAYER_H

#include <EGL/egl.h>

#include "gl/context.h"

enum { LINKED_SURFACE_SIZE = 16 }; /* with RGBA, depth and stencil buffers */

/* The entry points that a program would be given. */
extern struct host_functions layer;

struct linked_context {
   struct context *gl;
   EGLContext host;
};

/* `shared` may be NULL. The new context is current. A failure ends the process. */
struct linked_context linked_context_create(const struct linked_context *shared,
                                            enum context_flag flags);
void linked_context_use(const struct linked_context *context);
/* Leaves it all zero, and no context current. */
void linked_context_destroy(struct linked_context *context);

/* Compiles and attaches the sources that are not NULL. */
void attach_sources(GLuint program, const char *vertex, const char *fragment);

#endif
