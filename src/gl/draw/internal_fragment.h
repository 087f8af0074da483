/*
 * A fragment stage that is not GLSL is written as GLSL when it samples a texture that the host
 * lacks, since only the compiler can emulate one.
 */
#ifndef GL_DRAW_INTERNAL_FRAGMENT_H
#define GL_DRAW_INTERNAL_FRAGMENT_H

#include "gl/shader/executable.h"

struct context;

/* How a texture unit takes part in fixed function. The caller works it out. */
struct fixed_unit {
   uint8_t target; /* 0 if off, else 1 + enum arbsl_texture_target */
   bool compares;  /* a depth texture with comparison on: use a shadow sampler */
   /*
    * GL_ALPHA, GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_INTENSITY, GL_RGB or GL_RGBA. For a depth
    * texture, its depth mode.
    */
   uint16_t base_format;
};

/*
 * `executable` is NULL or has no fragment stage. The result has its vertex stage, if any, with the
 * current uniform values and the same attribute locations. Its fragment stage does what the current
 * one does, with each sampler set to its unit. It belongs to a cache, and is valid until the next
 * call. NULL with the GL error set.
 *
 * There are MAX_TEXTURE_COORDS `units`, which are ignored while GL_FRAGMENT_PROGRAM_ARB is enabled.
 */
struct executable *with_internal_fragment(struct context *gl, struct executable *executable,
                                          const struct fixed_unit *units);

void free_internal_fragments(struct context *gl);

#endif
