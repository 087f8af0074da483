/* For the clients that use the library, and no OpenGL. */
#ifndef BENCH_PROGRAM_H
#define BENCH_PROGRAM_H

#include <arbsl/arbsl.h>

/* Returns its argument, or exits if that is NULL. */
void *checked(void *allocation);
/* From the text of a .shader_test file. */
struct arbsl_program *build_program(const char *text, size_t length);

#endif
