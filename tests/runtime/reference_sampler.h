/* OpenGL 2.1 section 3.8, one lookup at a time and in doubles. It shares no code with the runtime.
 */
#ifndef TESTS_RUNTIME_REFERENCE_SAMPLER_H
#define TESTS_RUNTIME_REFERENCE_SAMPLER_H

#include <arbsl/texture.h>

struct reference {
   struct arbsl_texture_options shape;
   struct arbsl_texture *texture;
   struct arbsl_sampler sampler;
   bool is_shadow;
};

/* The level of detail before any bias, from the derivatives of the coordinates in x and in y. */
double reference_lod(const struct reference *r, const double at[3], const double gradients[2][3]);
/* `lod` has the shader's bias, but not yet the sampler's. */
void reference_sample(const struct reference *r, const double at[3], double lod, double color[4]);

#endif
