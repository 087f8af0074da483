/*
 * A second texture of the host's, for one of an odd size that has mipmaps. Its levels do not halve
 * evenly, so no one scale finds them in their padding, and they are resampled into powers of two.
 */
#ifndef GL_TEXTURE_VIEW_H
#define GL_TEXTURE_VIEW_H

#include "gl/texture/texture.h"

/* The image fills `size` of the first level. An axis that wraps is stretched, and so fills all. */
struct view_shape {
   GLsizei size[AXES], host_size[AXES];
};

struct view_shape find_view_shape(const struct context *gl, const struct texture *texture);
/* False after an error. Otherwise the second gives it, as incomplete as the texture may be. */
bool update_view(struct context *gl, struct texture *texture);
struct texture *view_of(const struct texture *texture);
/* Accepts NULL. */
void free_view(struct view *view);

#endif
