/* The CPU's copy of a texture: made when a stage there first samples it, and then kept current. */
#ifndef GL_FALLBACK_MIRROR_H
#define GL_FALLBACK_MIRROR_H

#include <arbsl/texture.h>

#include "gl/texture/texture.h"

struct upload;

struct mirror {
   atomic_uint references;
   struct arbsl_texture *texture; /* from the base level on; NULL if there is no image */
   struct arbsl_texture_options shape;
   unsigned base_level;
   unsigned versions[FACES][TEXTURE_LEVELS]; /* of the images that it has; 0 for none */
   bool may_lag;                             /* the texture did when they were read */
};

/* A new reference. NULL after an error. */
struct mirror *acquire_mirror(struct context *gl, struct texture *texture);
/* Accepts NULL. */
void release_mirror(struct mirror *mirror);
/* The upload has just changed a part of the image, which had the version `earlier`. */
void update_mirror(struct context *gl, struct image_place place, const struct upload *upload,
                   unsigned earlier);

#endif
