/*
 * The commands of gl.xml that the layer does not have. In its contexts each is an error, since the
 * host would act on objects and state that only the layer knows. In a context that is left to the
 * host, such as one of OpenGL ES 1, each goes there. The drop-in exports them too.
 */
#ifndef GL_LOADER_UNOFFERED_H
#define GL_LOADER_UNOFFERED_H

#include <stddef.h>
#include <stdint.h>

/* Generated, and sorted by name. */
extern const struct unoffered_function {
   const char *name;
   void (*function)(void);
} unoffered_functions[];
extern const size_t unoffered_function_count;

/* The host's function, which `kept` remembers. NULL, with the error, in a context of the layer. */
void *refuse_or_find(const char *name, void *_Atomic *kept);

#endif
