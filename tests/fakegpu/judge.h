/*
 * The judge is a libglvnd vendor around Mesa's EGL. For each draw it says whether the driver's
 * compiler took the programs that the draw uses, since Mesa reports success whatever happened. It
 * shares no code with the layer, and also reads the complaints that the layer cannot see.
 */
#ifndef FAKEGPU_JUDGE_H
#define FAKEGPU_JUDGE_H

#include <GL/gl.h>
#include <GL/glext.h>

extern void *(*mesa_proc)(const char *name);
#define MESA(type, name) ((type)mesa_proc(#name))

struct verdict {
   /* Native instructions; 0 where the driver does not say. */
   int vertex_length, fragment_length;
   const char *fault; /* NULL for none */
};

/* listen.c: what the driver says between the two calls goes into the verdict. */
void start_listening(struct verdict *verdict);
void stop_listening(struct verdict *verdict);

#endif
