/* Pixels of the format GL_DEPTH_STENCIL, for a host that takes depth and stencil only apart. */
#ifndef GL_PIXEL_DEPTH_STENCIL_H
#define GL_PIXEL_DEPTH_STENCIL_H

#include "gl/pixel/store.h"

/* Each of the functions that fill it in is false after an error, and it must be freed even so. */
struct depth_stencil {
   struct pixels depth, stencil; /* unsigned ints, and bytes */
};

/* With the size and the direction of `packed`, whose type it checks. */
bool allocate_depth_stencil(struct context *gl, const struct pixels *packed,
                            struct depth_stencil *apart);
bool split_depth_stencil(struct context *gl, const struct pixels *packed,
                         struct depth_stencil *apart);
/* Only the stencil, from the host's read buffer. */
bool read_stencil(struct context *gl, GLint x, GLint y, const GLsizei size[AXES],
                  struct depth_stencil *apart);
/* It spoils the depths. */
void join_depth_stencil(struct context *gl, const struct depth_stencil *apart,
                        const struct pixels *packed);
void free_depth_stencil(struct depth_stencil *apart);

#endif
