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

/* Its samples are evenly spaced, and the outer ones lie `reach` before and after the middle. */
struct footprint {
   double lod;
   int count;
   double reach[3];
};

/* Before any bias, from the derivatives of the coordinates in x and in y. */
struct footprint reference_footprint(const struct reference *r, const double at[3],
                                     const double gradients[2][3]);
/* The level has the shader's bias, but not yet the sampler's. */
void reference_sample(const struct reference *r, const double at[3],
                      const struct footprint *footprint, double color[4]);

#endif
