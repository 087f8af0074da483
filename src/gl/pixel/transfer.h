/* The layer moves pixels as they are, whatever scales, biases and maps the program has set. */
#ifndef GL_PIXEL_TRANSFER_H
#define GL_PIXEL_TRANSFER_H

#include <GL/gl.h>

struct context;

enum { TRANSFER_MODES = 14 };

struct transfer {
   GLfloat modes[TRANSFER_MODES];
};

/* Gives the host its initial modes, and returns the program's. */
struct transfer begin_transfer(const struct context *gl);
void end_transfer(const struct transfer *saved);

#endif
