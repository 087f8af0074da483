#ifndef BENCH_WINDOW_H
#define BENCH_WINDOW_H

/* An OpenGL 2.1 context that draws into a square that no screen shows. Exits on failure. */
void open_context(int size);

#endif
