/* A mipmapped texture of random texels for each unit and target, filtered by the CPU runtime. */
#ifndef ASSEMBLER_TEXTURES_H
#define ASSEMBLER_TEXTURES_H

#include <arbsl/texture.h>

#include "machine.h"

/* Its texels are floats that a byte holds exactly, and it lasts as long as the process. */
struct arbsl_texture *test_texture(struct sampler_name name);
struct arbsl_sampler test_sampler(struct sampler_name name);
void sample_with(struct arbsl_sampler sampler, const struct lookup *lookup, float *color);
void sample_test_texture(const struct lookup *lookup, float *color);

#endif
