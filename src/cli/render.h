/* The parts of `arbsl render`. Each says on standard error why it failed. */
#ifndef CLI_RENDER_H
#define CLI_RENDER_H

#include <arbsl/stream.h>

#include "cli/compile.h"

/* render_png.c */
/* From "FILE.png[,OPTION...]". Also sets the rest of `sampler`. NULL on failure. */
struct arbsl_texture *load_texture(char *description, enum arbsl_texture_target target,
                                   struct arbsl_sampler *sampler);
/* What the options of such a description make of a sampler that the shader does not declare. */
enum arbsl_texture_target suggested_target(const char *description);
bool save_picture(const char *path, const struct arbsl_picture *picture);

/*
 * render_shadertoy.c: gives a shader that has mainImage() but no main() what it lacks. `textures`
 * are the values of --texture.
 */
void adapt_shadertoy(struct arena *arena, struct shader_source *shader, const char *const *textures,
                     size_t texture_count);

#endif
