/*
 * As much of libepoxy as the tests use. OpenGL 1.1 is imported from opengl32.dll, and any other
 * function is looked up each time, since the answer may depend on the context.
 */
#ifndef TESTS_WINDOWS_EPOXY_GL_H
#define TESTS_WINDOWS_EPOXY_GL_H

#include <stdbool.h>

#define GLAPIENTRY __stdcall

/* If the context lacks it, calling the result ends the process. */
void *find_gl_function(const char *name);

#include "gl_registry.h"

bool epoxy_has_gl_extension(const char *name);
bool epoxy_is_desktop_gl(void);

#endif
