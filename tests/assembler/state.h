/* OpenGL state with random values, as an ARB program, the library and GLSL each name it. */
#ifndef ASSEMBLER_STATE_H
#define ASSEMBLER_STATE_H

#include "compiler/interface.h"
#include "machine.h"

/* From now on the values are those that the open driver holds. */
void test_state_follow_driver(void);
/* `name` is that of a struct parameter. */
struct value test_state_binding(const char *name);
struct value test_state_input(const struct arbsl_arb_state_input *input);
/* `offset` counts the floats of a built-in uniform. */
float test_state_component(enum state_uniform uniform, unsigned offset);

#endif
