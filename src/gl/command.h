/* GL commands as values, to be run later or from somewhere else. */
#ifndef GL_COMMAND_H
#define GL_COMMAND_H

#include <stdbool.h>

struct context;

typedef void command_function(struct context *gl, const void *arguments);

/* The arguments of these names, for the hooks that need them; zero if a command lacks one. */
struct call_facts {
   unsigned format, type;
   int x, y, width, height;
   float xorig, yorig;
   const struct pixels *pixels; /* of glDrawPixels */
};

/* A command for the host, whose other arguments the layer does not look into. */
struct host_call {
   command_function *run;
   const void *arguments;
   struct call_facts facts;
};

/*
 * Stands around a host call, whether that comes from the program or from a display list. Which
 * commands have which hook is in generate/api.py.
 */
typedef void host_call_hook(struct context *gl, const struct host_call *call);

static inline void run_host_call(struct context *gl, const struct host_call *call)
{
   call->run(gl, call->arguments);
}

#endif
