/*
 * OpenGL ES 2.0 on a desktop context of the host. The generated code refuses the commands and the
 * enums that it lacks; this folder has the rest of its rules, and the commands that only it has.
 */
#ifndef GL_ES_ES_H
#define GL_ES_ES_H

#include "gl/context.h"

/* Sets the state that OpenGL ES fixes. The context has just become current for the first time. */
void start_embedded(struct context *gl);
/* OpenGL ES draws to the one buffer that a surface shows; the host keeps to that of its first. */
void follow_surface(struct context *gl);
/* glDrawBuffers, whose arguments are valid. */
void set_embedded_draw_buffers(struct context *gl, GLsizei count, const GLenum *buffers);
/* False for state that the host knows. */
bool query_framebuffers(const struct context *gl, GLenum name, GLint *value);
/* Sets the error if the host has no framebuffer objects. */
bool require_framebuffers(struct context *gl);

/* The host's names for the program's. In a desktop context they are the same. */
GLenum host_pixel_type(const struct context *gl, GLenum type);
GLenum host_internal_format(const struct context *gl, GLenum format, GLenum type);

#endif
