/*
 * A shadow sampler that was never set may share unit 0 with a plain one, but an ARB program reads a
 * unit in one way alone. So it gets a spare unit, which is lent unit 0's texture during a draw.
 */
#ifndef GL_DRAW_SPARE_UNIT_H
#define GL_DRAW_SPARE_UNIT_H

#include "gl/context.h"

bool needs_spare_unit(const struct executable *executable, const struct uniform_slot *sampler);
/* 0 for none. If no unit is left, the samplers stay together, and so need the CPU. */
unsigned find_spare_unit(const struct context *gl, const struct executable *executable);
/* The executable's values with that unit, to be freed. NULL if memory ran out. */
union arbsl_scalar *values_with_spare_unit(const struct executable *executable, unsigned spare);

#endif
