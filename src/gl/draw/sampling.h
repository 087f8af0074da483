/* For a driver that wraps and compares textures by code that it adds to the fragment program. */
#ifndef GL_DRAW_SAMPLING_H
#define GL_DRAW_SAMPLING_H

#include "gl/context.h"

/* A bit for each texture unit. Mirroring takes more code than repeating. */
struct wrapped_units {
   uint32_t all, mirrored;
};

struct wrapped_units find_wrapped_units(const struct context *gl,
                                        const struct executable *executable);

/*
 * Has the driver compile a loaded fragment program for the textures that are bound. NULL, or why it
 * is of no use with them.
 */
const char *try_with_textures(struct context *gl, const struct executable *executable,
                              const struct arbsl_arb_bindings *bindings, uint32_t wrapped_units,
                              GLuint program);

#endif
