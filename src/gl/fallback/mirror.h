/* Copies of the host's textures, each read when first sampled and again only after a change. */
#ifndef GL_FALLBACK_MIRROR_H
#define GL_FALLBACK_MIRROR_H

#include <GL/gl.h>
#include <arbsl/texture.h>
#include <pthread.h>
#include <stdatomic.h>

#include "gl/command.h"

enum { MIRROR_BUCKETS = 64 };

/* Those of a share group. */
struct mirrors {
   pthread_mutex_t lock;
   struct mirror *buckets[MIRROR_BUCKETS];
   atomic_ulong readings; /* so far */
};

/* Which channels the host's texture has, if not just those of a colour. */
enum channels { CHANNELS_RGBA, CHANNELS_RGB, CHANNELS_A, CHANNELS_L, CHANNELS_LA, CHANNELS_I };

struct mirror {
   struct arbsl_texture *texture; /* from the base level on; NULL if there is no image */
   struct arbsl_texture_options shape;
   enum channels channels;
   bool holds_floats; /* on the host; the copy may have them for their precision alone */

   struct mirror *next;
   atomic_uint references;
   GLuint name;
   GLint base_level;
   bool has_mipmaps, is_stale;
   const struct context *reader;
   /* The host may still hold back a change by `writer`, or by any context if that is NULL. */
   bool may_lag;
   const struct context *writer;
};

GLenum host_texture_target(enum arbsl_texture_target target);
/* Of the active unit. */
GLuint bound_host_texture(enum arbsl_texture_target target);

void mirrors_init(struct mirrors *mirrors);
void mirrors_finish(struct mirrors *mirrors);

/* Of the texture that is bound on the active unit. NULL if memory ran out. */
struct mirror *acquire_mirror(struct context *gl, enum arbsl_texture_target target,
                              bool needs_mipmaps);
/* Accepts NULL. */
void release_mirror(struct mirror *mirror);

/* Makes stale the texture that is bound on the active unit. */
void note_texture_changed(struct context *gl, GLenum target);
/* Makes stale the textures that are attached to the draw framebuffer. */
void note_attachments_changed(struct context *gl);

host_call_hook change_texture, change_attachments, change_pixels;

/* ---- readback.c ---- */

/* Fills in the first four fields, and keeps the texture if it still fits. False without memory. */
bool read_texture(const struct context *gl, struct mirror *mirror);
/* Makes a colour what sampling a texture with these channels would give. */
void spread_channels(enum channels channels, GLfloat color[4]);

#endif
