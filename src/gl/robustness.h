#ifndef GL_ROBUSTNESS_H
#define GL_ROBUSTNESS_H

#include "gl/context.h"

/* False for a name that is not of KHR_robustness. */
bool query_robustness(const struct context *gl, GLenum name, GLint *value);

#endif
