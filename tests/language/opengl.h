/* What the executors that draw with OpenGL share. */
#ifndef TESTS_LANGUAGE_OPENGL_H
#define TESTS_LANGUAGE_OPENGL_H

#include <epoxy/gl.h>

#include "runner.h"

void link_and_use_shaders(struct test *test, GLuint program);
/* The program must be current. */
void set_uniform(GLuint program, const struct arbsl_variable *uniform,
                 const union arbsl_scalar *values);
/* Of the texture that is bound to `target`. */
void set_sampler(GLenum target, const struct test_texture *texture);

#endif
