/* The draws that Mesa's faults would spoil: see enum fault. The CPU helps with the first two. */
#ifndef GL_DRAW_MESA_FAULTS_H
#define GL_DRAW_MESA_FAULTS_H

#include "gl/draw/draw.h"
#include "gl/draw/variant.h"

bool loses_flat_shading(struct context *gl, const struct variant *variant, const struct draw *draw);
bool loses_depth_mode(const struct context *gl, const struct executable *executable);
void finish_bitmap(const struct context *gl, const struct draw *draw);

#endif
