/* The CPU's copy of a texture: made when a stage there first samples it, and then kept current. */
#ifndef GL_FALLBACK_SHADOW_COPY_H
#define GL_FALLBACK_SHADOW_COPY_H

#include <arbsl/texture.h>

#include "gl/texture/texture.h"

struct upload;

struct shadow_copy {
   atomic_uint references;
   struct arbsl_texture *texture; /* from the base level on; NULL if there is no image */
   struct arbsl_texture_options shape;
   unsigned base_level;
   unsigned versions[FACES][TEXTURE_LEVELS]; /* of the images that it has; 0 for none */
   bool may_lag;                             /* the texture did when they were read */
};

/* A new reference. NULL after an error. */
struct shadow_copy *acquire_shadow_copy(struct context *gl, struct texture *texture);
/* Accepts NULL. */
void release_shadow_copy(struct shadow_copy *copy);
/* The upload has just changed a part of the image, which had the version `earlier`. */
void update_shadow_copy(struct context *gl, struct image_place place, const struct upload *upload,
                        unsigned earlier);

#endif
