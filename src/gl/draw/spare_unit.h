/*
 * A shadow sampler that was never set may share unit 0 with a plain one, but an ARB program reads a
 * unit in one way alone. So it gets a spare unit, which has unit 0's texture during a draw.
 */
#ifndef GL_DRAW_SPARE_UNIT_H
#define GL_DRAW_SPARE_UNIT_H

#include "gl/context.h"

struct spare_unit {
   unsigned index; /* 0 for none */
   enum arbsl_texture_target target;
   GLuint texture; /* the program's, while the unit is lent */
};

/* If no unit is left, the samplers stay together, and so need the CPU. */
struct spare_unit find_spare_unit(const struct context *gl, const struct executable *executable);
/* The executable's values with that unit, to be freed. NULL if memory ran out. */
union arbsl_scalar *values_with_spare_unit(const struct executable *executable,
                                           const struct spare_unit *spare);

/* These do nothing without one. */
void lend_spare_unit(struct spare_unit *spare);
void restore_spare_unit(const struct spare_unit *spare);

#endif
