#ifndef BENCH_WINDOW_H
#define BENCH_WINDOW_H

/*
 * An OpenGL 2.1 context that draws into a square that no screen shows. Exits on failure. With
 * EGL_PLATFORM=surfaceless it needs no display, and may be of an earlier version.
 */
void open_context(int size);
/* The same with a hidden window of that size, and no framebuffer object. */
void open_window(int size);
void close_context(void);

/* Builds a program, and makes it the current one. Returns its name. */
unsigned use_program(const char *vertex, const char *fragment);

double seconds_now(void);

#endif
