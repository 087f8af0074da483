/* `struct surfaces` for any window system. */
#ifndef GL_LOADER_PBUFFERS_H
#define GL_LOADER_PBUFFERS_H

#include "gl/loader/record.h"

extern const struct surfaces pbuffer_surfaces;

/* Whether it has all that a framebuffer object may need, and no more samples. */
bool suits_framebuffers(struct buffer_sizes sizes);

#endif
