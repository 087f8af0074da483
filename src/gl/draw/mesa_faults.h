/* What Mesa gets wrong under an ARB fragment program. The CPU helps with the first two. */
#ifndef GL_DRAW_MESA_FAULTS_H
#define GL_DRAW_MESA_FAULTS_H

#include "gl/draw/draw.h"
#include "gl/draw/variant.h"

/* It shades smoothly whatever glShadeModel says. */
bool loses_flat_shading(const struct variant *variant, const struct draw *draw);
/* It may sample a depth texture whose mode is GL_ALPHA as if that were GL_INTENSITY. */
bool loses_depth_mode(const struct context *gl, const struct executable *executable);
/* It puts off drawing a bitmap, and may crash if the program has changed by then. */
void finish_bitmap(const struct context *gl, const struct draw *draw);

#endif
