/* Fixed-function texturing, colour sum and fog as GLSL. */
#ifndef GL_DRAW_FIXED_FRAGMENT_H
#define GL_DRAW_FIXED_FRAGMENT_H

#include "compiler/interface.h"
#include "gl/draw/internal_fragment.h"

struct arena;

/* One half of GL_COMBINE, in OpenGL's enums. The arguments that it does not use are zero. */
struct combiner {
   uint16_t function, scale, sources[3], operands[3];
};

struct texture_environment {
   uint16_t mode;
   struct combiner color, alpha; /* zero in any other mode */
};

/* What the host last said of each unit. */
struct texture_environments {
   unsigned known; /* a bit a unit; cleared by whatever may change one */
   struct texture_environment units[MAX_TEXTURE_COORDS];
};

/* What decides the shader's text; numbers come through the built-in uniforms. It has no padding. */
struct fixed_fragment_state {
   struct fixed_unit units[MAX_TEXTURE_COORDS];
   struct texture_environment environments[MAX_TEXTURE_COORDS];
   uint16_t sums_colors, fog_mode; /* 0 if off */
};

/* `state` is all zero at first. */
void find_fixed_fragment_state(struct context *gl, const struct fixed_unit *units,
                               bool has_vertex_shader, struct fixed_fragment_state *state);
const char *write_fixed_fragment(struct arena *arena, const struct fixed_fragment_state *state);

#endif
