/* The parts of `arbsl render`. Each says on standard error why it failed. */
#ifndef CLI_RENDER_H
#define CLI_RENDER_H

#include <arbsl/stream.h>

#include "cli/compile.h"

/* render_png.c */
/* Red, green, blue and alpha as the file has them, from the top row down. */
struct image {
   unsigned width, height;
   bool is_deep;   /* a sample has two bytes, the high one first */
   uint8_t *bytes; /* for the caller to free() */
};

static inline unsigned image_sample(const struct image *image, size_t index)
{
   const uint8_t *bytes = image->bytes;
   return image->is_deep ? bytes[2 * index] << 8 | bytes[2 * index + 1] : bytes[index];
}

bool load_image(const char *path, struct image *image);
bool save_picture(const char *path, const struct arbsl_picture *picture);

/* render_texture.c: a description is "FILE.png[,OPTION...]". */
const char *texture_path(struct arena *arena, const char *description);
/* Makes one that suits the uniform, and also sets the rest of `sampler`. NULL on failure. */
struct arbsl_texture *load_texture(struct arena *arena, const char *description,
                                   const struct arbsl_variable *uniform,
                                   struct arbsl_sampler *sampler);
/* What the options make of a sampler that the shader does not declare. */
enum arbsl_texture_target suggested_target(const char *description);

/* render_shadertoy.c */
/* Gives one of Shadertoy's what it lacks, or returns false. `textures` are those of --texture. */
bool adapt_shadertoy(struct job *job, struct shader *shader, const string_list *textures);
/* The values of --uniform, so that iTime also sets iGlobalTime, and the like. */
string_list assign_both_names(struct arena *arena, const struct arbsl_program *program,
                              const string_list *assignments);

#endif
