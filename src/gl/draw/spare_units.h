/*
 * Samplers of different types share unit 0 until the program sets them, but an ARB program reads a
 * unit in one way alone. So the later types get spare units, with unit 0's textures for the draw.
 */
#ifndef GL_DRAW_SPARE_UNITS_H
#define GL_DRAW_SPARE_UNITS_H

#include "gl/context.h"

enum { MAX_SPARE_UNITS = 8 }; /* more than there are other types */

struct spare_units {
   unsigned count;
   struct spare_unit {
      unsigned unit;
      const struct arbsl_variable *type; /* the first sampler that it serves */
      GLuint texture;                    /* the program's, while the unit is lent */
   } list[MAX_SPARE_UNITS];
};

/* A type for which no unit is left stays on unit 0, and so needs the CPU. */
void find_spare_units(const struct context *gl, const struct executable *executable,
                      struct spare_units *spares);
/* The executable's values with those units, to be freed. NULL if memory ran out. */
union arbsl_scalar *values_with_spare_units(const struct executable *executable,
                                            const struct spare_units *spares);

void lend_spare_units(struct spare_units *spares);
void restore_spare_units(const struct spare_units *spares);

#endif
