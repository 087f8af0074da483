/*
 * The scratch targets, in which one pass of a fragment stage leaves values for later ones. All
 * programs of a context share them. They start at the framebuffer's corner, so that a fragment has
 * the same position in every pass. They are textures, which the host draws into through a
 * framebuffer object, or else copies from a pbuffer.
 */
#ifndef GL_MULTIPASS_TARGETS_H
#define GL_MULTIPASS_TARGETS_H

#include <arbsl/arb.h>

#include "gl/texture/texture.h"
#include "runtime/raster/box.h"

enum { MOST_SCRATCH_TARGETS = 16, MOST_SCRATCH_BUFFERS = 4 };

/* All zero at first. */
struct scratch_targets {
   struct texture *textures[MOST_SCRATCH_TARGETS];
   unsigned count;
   GLsizei size[2];
   struct named *framebuffer, *depth_buffer;
   GLint depth_bits;
   unsigned attached_count;
   bool lacks_floats; /* the host has turned out not to draw into them */
   unsigned pause;    /* after a failure, so many draws go by before the host is asked again */
};

/* Whether the targets hold floats, and not bytes. */
bool has_float_targets(const struct context *gl);
/* How many a pass may draw to at once. */
unsigned count_scratch_buffers(const struct context *gl);

/*
 * Sees to it that there are `count` targets, which reach as far as `area`, and a depth buffer
 * unless `depth_bits` is 0. False, with no error set, if they cannot be had; has_float_targets()
 * may then have changed.
 */
bool reserve_targets(struct context *gl, unsigned count, struct box area, GLint depth_bits);

/* The host draws to the targets between these two. The first is false after an error. */
bool enter_targets(struct context *gl);
void leave_targets(struct context *gl);
/* These go round each pass. The second is false after an error. */
void aim_at_targets(struct context *gl, const struct arbsl_arb_pass *pass);
bool store_targets(struct context *gl, const struct arbsl_arb_pass *pass, struct box area);

/* The context need not be current. */
void drop_targets(struct scratch_targets *targets);

#endif
