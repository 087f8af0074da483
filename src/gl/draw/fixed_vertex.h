/* Fixed-function vertex processing as GLSL, for a fragment shader that needs a vertex program. */
#ifndef GL_DRAW_FIXED_VERTEX_H
#define GL_DRAW_FIXED_VERTEX_H

#include <arbsl/arbsl.h>

#include "gl/draw/attributes.h"

/* What decides the shader's text; numbers come through the built-in uniforms. It has no padding. */
struct fixed_vertex_state {
   uint8_t lights, positional_lights, spot_lights; /* a bit a light */
   bool lighting, two_sided, local_viewer, separate_specular;
   bool normalize, rescale_normal;
   bool fog_from_coord;
   uint8_t color_material[2]; /* by face: the properties that follow the colour */
   uint8_t texture_coords;
   uint8_t generation[TEXTURE_COORD_COUNT][4]; /* 0 for none */
};

/* `state` is all zero at first. This asks the host some fifty questions. */
void find_fixed_vertex_state(struct context *gl, struct fixed_vertex_state *state);
/* NULL if memory ran out. */
struct arbsl_program *make_fixed_vertex_program(const struct fixed_vertex_state *state);

#endif
