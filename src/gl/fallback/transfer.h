/* Moving pixels between the layer and the host, whatever modes the program has set for its own. */
#ifndef GL_FALLBACK_TRANSFER_H
#define GL_FALLBACK_TRANSFER_H

#include <GL/gl.h>
#include <stdbool.h>

struct context;

enum { STORE_MODES = 7, TRANSFER_MODES = 11 };

struct transfer {
   bool packs;
   GLuint buffer;
   GLint store[STORE_MODES];
   GLfloat modes[TRANSFER_MODES];
};

/* Gives the host its initial modes for reading pixels if `packs`, or else for taking them. */
void begin_transfer(const struct context *gl, bool packs, struct transfer *saved);
/* Leaves the scales, biases and maps in force. */
void begin_mapped_transfer(const struct context *gl, bool packs, struct transfer *saved);
void end_transfer(const struct transfer *saved);

#endif
