#ifndef TESTS_WINDOWS_SHADER_COMMANDS_H
#define TESTS_WINDOWS_SHADER_COMMANDS_H

#include <epoxy/gl.h>

#include "../language/script.h"

extern const struct command opengl_commands[];

/* In shader_runner.c. The indices are those of that mode. */
void draw_in_mode(struct test *test, const struct test_draw *draw, GLenum mode);

#endif
