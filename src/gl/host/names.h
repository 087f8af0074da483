/* The names of objects, of which the host has the program's and the layer's. */
#ifndef GL_HOST_NAMES_H
#define GL_HOST_NAMES_H

#include <GL/gl.h>

/* Such as glIsTexture. */
typedef GLboolean GLAPIENTRY name_test(GLuint name);

/* A name for an object of the layer's own. */
GLuint unused_host_name(name_test *is_taken);

#endif
