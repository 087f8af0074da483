/*
 * The part of a host's image that lies beyond the program's. A lookup near the edge reaches it, so
 * it must hold what the wrap mode would give there. The layer keeps the image's outermost texels to
 * fill it from, and so need not read the whole image back when they or the mode change.
 */
#ifndef GL_TEXTURE_PADDING_H
#define GL_TEXTURE_PADDING_H

#include "compiler/arb/part.h"
#include "gl/texture/upload.h"

/* What a program has to do about an axis of the base level. False if it cannot do enough. */
bool find_wrap(const struct texture *texture, unsigned axis, enum arb_wrap *wrap);
/* Of the base level, for those wraps. False after an error. */
bool fill_padding(struct context *gl, struct texture *texture);

/* The upload has just changed the image, which had the version `earlier`. */
void update_edges(struct context *gl, struct image_place place, const struct upload *upload,
                  unsigned earlier);
bool are_edges_stale(const struct texture_image *image);
/* The host's read buffer is the image. */
void copy_edges(struct context *gl, struct image_place place);
/* Accepts NULL. */
void free_edges(struct edges *edges);

#endif
