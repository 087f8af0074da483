/* Shader and program objects, as the rest of the layer sees them. */
#ifndef GL_SHADER_SHADER_H
#define GL_SHADER_SHADER_H

#include "gl/shader/executable.h"
#include "util/os.h"

/* The shader and program objects of a share group. */
struct shader_namespace {
   struct lock lock;
   struct object **objects; /* by name - 1; NULL for a free name */
   unsigned count, capacity;
   unsigned last; /* the name that was given out last */
};

void shader_namespace_init(struct shader_namespace *names);
/* Frees every object. Call it after shader_state_finish() for each context of the group. */
void shader_namespace_finish(struct shader_namespace *names);

/* The program that a context uses. All zero is none. */
struct shader_state {
   struct program_object *program;
   struct executable *executable; /* read it through shader_state_executable() */
   unsigned links;                /* how often the program had been linked when it was taken */
};

/* What draws now, or NULL for fixed function. Takes a lock only on the first call after a link. */
struct executable *shader_state_executable(struct shader_state *state);
/* The value of GL_CURRENT_PROGRAM. */
unsigned shader_state_program_name(const struct shader_state *state);
/* Stops using the program, when a context is destroyed. It need not be current. */
void shader_state_finish(struct shader_state *state);

#endif
