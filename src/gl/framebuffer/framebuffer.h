/*
 * Framebuffer and renderbuffer objects. The layer records them on every host. They are backed by
 * the host's own if it has them, and otherwise by pbuffers: see pbuffers.h.
 */
#ifndef GL_FRAMEBUFFER_FRAMEBUFFER_H
#define GL_FRAMEBUFFER_FRAMEBUFFER_H

#include "compiler/interface.h"
#include "gl/texture/texture.h"
#include "runtime/raster/box.h"

enum plane { PLANE_COLOR, PLANE_DEPTH, PLANE_STENCIL, PLANES };
enum { EVERY_PLANE = (1 << PLANES) - 1 };
enum { COLOR_POINTS = MAX_DRAW_BUFFERS, DEPTH_POINT = COLOR_POINTS, STENCIL_POINT, POINTS };

struct renderbuffer {
   struct named named;
   GLenum internal_format; /* 0 until it has storage */
   GLsizei size[AXES], host_size[2], samples;
   bool was_drawn;
   struct texture *storage; /* where the host has no renderbuffers */
};

/* It has a reference to one of the two, or neither. */
struct attachment {
   struct renderbuffer *renderbuffer;
   struct image_place place;
   GLint layer;
};

struct framebuffer {
   struct named named;
   struct attachment attachments[POINTS];
   GLenum draw_buffers[MAX_DRAW_BUFFERS], read_buffer;
};

struct framebuffer_state {
   struct framebuffer *drawn, *read; /* NULL for the window */
   struct renderbuffer *renderbuffer;
   /* Of the window. Until the program has set the first, only the host knows it. */
   GLenum window_buffers[MAX_DRAW_BUFFERS];
   unsigned pass;      /* the draw buffer in hand, where the host has only one */
   unsigned overrides; /* what begin_drawing() has changed on the host */
   struct painter *painter;
};

/* ---- objects.c ---- */

/* These two set the error. The second gives a mask of points. */
bool check_framebuffer_target(struct context *gl, GLenum target);
unsigned find_points(struct context *gl, GLenum name);
/* From the bound framebuffers, as deleting the texture or the renderbuffer does. */
void detach_from_framebuffers(struct context *gl, const void *object);
/* The image that holds its pixels; without a texture if there is none, or it is the host's own. */
struct image_place attached_image(const struct attachment *attachment);
/* Zero if nothing is attached. */
const GLsizei *attached_size(const struct attachment *attachment);
void framebuffer_state_finish(struct framebuffer_state *state);

static inline bool is_attached(const struct attachment *attachment)
{
   return attachment->renderbuffer || attachment->place.texture;
}

/* ---- renderbuffers.c ---- */

/* For a host that wants all attachments of one size, and has padded a texture among them. */
void fit_renderbuffers(struct context *gl, const struct framebuffer *framebuffer);

/* ---- buffers.c ---- */

/* Never NULL: for GL_NONE it has nothing attached. */
const struct attachment *color_attachment(const struct framebuffer *framebuffer, GLenum buffer);
/* Those that are in force. */
GLenum *draw_buffers(struct context *gl);
/* OpenGL ES may choose a buffer that is missing, which the host would refuse to draw with. */
void follow_attachments(const struct context *gl);
/* OpenGL ES draws to the one buffer that a surface shows; the host keeps to that of its first. */
void follow_surface(struct context *gl);
/* A bit for each draw buffer that needs a pass of its own; 1 if the host has all in one. */
unsigned drawing_passes(struct context *gl);
void select_pass(struct context *gl, unsigned pass);

/* ---- status.c ---- */

/* Of a framebuffer on pbuffers, but for whether one can be had. */
GLenum check_attachments(const struct context *gl, const struct framebuffer *framebuffer);
void count_bits(const struct context *gl, const struct attachment *attachment,
                unsigned char bits[COMPONENTS]);
void read_host_bits(unsigned char bits[COMPONENTS]);
/* False for state that the host knows. */
bool query_framebuffers(struct context *gl, GLenum name, GLint *value);
/* Such as GL_DEPTH_BITS, of whatever is drawn to. */
GLint framebuffer_integer(struct context *gl, GLenum name);

/* ---- access.c: each use of a framebuffer's pixels stands between two of these ---- */

/* A mask of planes, for a base format or a format of pixels. */
unsigned planes_of(GLenum format);
/* The same for a mask of glClear. */
unsigned planes_in(GLbitfield mask);
/* Those that it has, if it is on pbuffers; otherwise all, and the host will say what is missing. */
unsigned drawn_planes(struct context *gl);
unsigned readable_planes(const struct context *gl);
/* Likewise its channels, a bit each, and its extent. */
unsigned drawn_channels(const struct context *gl);
struct box drawable_box(const struct context *gl);
/* Of a rectangle, and counted from its corner. */
struct region readable_part(const struct context *gl, GLint x, GLint y, GLsizei width,
                            GLsizei height);

/* Each `begin` is false after an error, and then has no `end`. */
bool begin_reading(struct context *gl, unsigned planes);
void end_reading(struct context *gl);
/* Every pixel of the planes in `replaced` is about to get a new value. */
bool begin_drawing(struct context *gl, unsigned planes, unsigned replaced);
void end_drawing(struct context *gl, unsigned written);
/* The same for fragments, which reach the planes that the settings say, and `also` others. */
bool begin_fragments(struct context *gl, unsigned also);
void end_fragments(struct context *gl, unsigned also);
/* Those of the depth and the stencil that fragments may change. */
unsigned tested_and_written(struct context *gl);

#endif
