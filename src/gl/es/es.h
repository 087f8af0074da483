/*
 * OpenGL ES 2.0 on a desktop context of the host. The generated code refuses the commands and the
 * enums that it lacks; this folder has the rest of its rules, and the commands that only it has.
 */
#ifndef GL_ES_ES_H
#define GL_ES_ES_H

#include "gl/context.h"

/* Sets the state that OpenGL ES fixes. The context has just become current for the first time. */
void start_embedded(struct context *gl);

/* The host's name for the program's. In a desktop context it is the same. */
GLenum host_internal_format(const struct context *gl, GLenum format, GLenum type);

#endif
