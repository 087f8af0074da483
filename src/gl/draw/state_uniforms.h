/* GLSL's built-in uniforms, asked of the host. */
#ifndef GL_DRAW_STATE_UNIFORMS_H
#define GL_DRAW_STATE_UNIFORMS_H

#include <GL/gl.h>

#include "compiler/interface.h"

struct context;

/* No array is longer, and no element has more floats. */
enum { MAX_STATE_ELEMENTS = 8, MAX_STATE_SIZE = 29 };

/* The floats in the uniform, or in an element of it. */
unsigned state_uniform_size(enum state_uniform uniform);
/* Fields and columns follow each other without gaps. */
void read_state_uniform(const struct context *gl, enum state_uniform uniform, unsigned element,
                        GLfloat values[MAX_STATE_SIZE]);

/* As they add to the number of a matrix in enum state_uniform. */
enum matrix_modifier { MATRIX_INVERSE = 1, MATRIX_TRANSPOSE = 2 };

/* Both are by columns. `matrix` is spoiled. */
void modify_matrix(GLfloat matrix[16], unsigned modifiers, GLfloat *values);

#endif
