/* Inputs for any program, which depend only on its variables' names: every driver gets the same. */
#ifndef BENCH_INPUTS_H
#define BENCH_INPUTS_H

#include <epoxy/gl.h>

enum { GRID_CELLS = 4, GRID_VERTICES = GRID_CELLS * GRID_CELLS * 6 }; /* as GL_TRIANGLES */

/* Once for a context. */
void make_inputs(void);
/* For the current program, which is to draw a square of `size` pixels. */
void set_inputs(GLuint program, int size);

#endif
