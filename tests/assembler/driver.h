/* Assembly programs on a real OpenGL driver, through EGL and with no window. */
#ifndef ASSEMBLER_DRIVER_H
#define ASSEMBLER_DRIVER_H

#include "machine.h"

/* Takes the first device whose GL_VENDOR holds `vendor`, or exits. Returns the GL_RENDERER. */
const char *real_driver_open(const char *vendor);
/* NULL if the text loads, else the driver's message. */
const char *real_driver_check(struct arena *arena, enum arbsl_stage stage, const char *text);
/* What a `state.*` binding holds there. */
struct value real_driver_state(const char *name);
/*
 * After execute_assembly(), replaces its numbers with the driver's and leaves its taints. A vertex
 * program runs once for each result, with that result renamed so that it reaches a pixel. The
 * attributes of a quad must be linear, and its position within DRIVER_WINDOW.
 */
void real_driver_execute(struct arena *arena, const struct assembly *assembly,
                         const struct value *parameters, struct invocation *invocations,
                         unsigned count);
/* Deletes the programs that real_driver_execute() has loaded. Call it before freeing their arena.
 */
void real_driver_forget_programs(void);

enum { DRIVER_WINDOW = 256 };

/* driver_setup.c */
void real_driver_bind_texture(struct sampler_name name);

#endif
