/*
 * OpenGL ES 2.0 on a desktop context of the host. The generated code refuses the commands and the
 * enums that it lacks; this folder has the rest of its rules, and the commands that only it has.
 */
#ifndef GL_ES_ES_H
#define GL_ES_ES_H

#include "gl/context.h"
#include "gl/texture/upload.h"

#define GL_FRAMEBUFFER_INCOMPLETE_DIMENSIONS 0x8CD9

/* ---- commands.c ---- */

/* Sets the state that OpenGL ES fixes. The context has just become current for the first time. */
void start_embedded(struct context *gl);
/* Sets the error for a name that only the desktop's glGet takes. */
bool es_has_state(struct context *gl, GLenum name);

/* ---- formats.c ---- */

/* The host's name for the program's. In a desktop context it is the same. */
GLenum host_internal_format(const struct context *gl, GLenum format, GLenum type);
/* These four set the error. The first three are about textures. */
bool check_format_and_type(struct context *gl, GLenum format, GLenum type);
bool check_internal_format(struct context *gl, GLenum internal_format, GLenum format, GLenum type);
bool check_copied_format(struct context *gl, GLenum internal_format);
bool check_renderbuffer_format(struct context *gl, GLenum internal_format);

/* ---- textures.c ---- */

/* As execute_upload(). */
void execute_es_upload(struct context *gl, struct image_place place, const struct upload *upload);

/* ---- etc1.c ---- */

/* `texels` are tight RGBA bytes, of any size. */
void decode_etc1(const GLubyte *blocks, const struct pixels *texels);

/* ---- framebuffers.c ---- */

/* The status, if it is incomplete by a rule that the desktop lacks; otherwise 0. */
GLenum find_es_fault(const struct context *gl, const struct framebuffer *framebuffer);
/* `target` is GL_DRAW_FRAMEBUFFER or GL_READ_FRAMEBUFFER. Sets the error. */
bool es_check_complete(struct context *gl, GLenum target);
/* False after an error, and without a program, since there is no fixed function. */
bool es_can_draw(struct context *gl);
/* Whether the read buffer has the channels of that base format. Sets the error. */
bool es_can_copy(struct context *gl, GLenum base);

/* What glReadPixels takes besides RGBA bytes. */
struct pixel_form preferred_reading(const struct context *gl);

#endif
