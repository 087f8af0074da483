/* OpenGL 2.0's separate stencil and EXT_stencil_two_side, on whichever of them the host has. */
#ifndef GL_STENCIL_H
#define GL_STENCIL_H

#include <GL/gl.h>
#include <stdbool.h>

struct context;

/* The extension has a back face of its own, which counts while its enable is on. */
enum stencil_face { STENCIL_FRONT, STENCIL_BACK, STENCIL_EXTENSION_BACK, STENCIL_FACE_COUNT };

enum stencil_value {
   STENCIL_FUNCTION,
   STENCIL_REFERENCE,
   STENCIL_VALUE_MASK,
   STENCIL_FAIL,
   STENCIL_DEPTH_FAIL,
   STENCIL_DEPTH_PASS,
   STENCIL_WRITE_MASK,
   STENCIL_VALUE_COUNT,
};

struct stencil_state {
   GLint faces[STENCIL_FACE_COUNT][STENCIL_VALUE_COUNT];
   enum stencil_face active; /* by glActiveStencilFaceEXT */
   bool host_lacks_back;     /* it has one face, and the two differ */
};

void stencil_init(struct stencil_state *stencil);
void send_stencil(struct context *gl);
/* For a draw that is repeated: the state of a face, if the host has only one; and without writes.
 */
void send_stencil_face(struct context *gl, enum stencil_face face);
void send_stencil_unwritten(struct context *gl, enum stencil_face face);
bool writes_stencil(const struct context *gl);
/* Whether the order of the fragments makes no difference to the stencil values. */
bool stencil_commutes(const struct context *gl);
bool query_stencil(struct context *gl, GLenum name, GLint *value);

#endif
