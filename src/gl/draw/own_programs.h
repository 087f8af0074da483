/* The texts of the program's own ARB programs, which the layer keeps beside the host. */
#ifndef GL_DRAW_OWN_PROGRAMS_H
#define GL_DRAW_OWN_PROGRAMS_H

#include <GL/gl.h>
#include <arbsl/arbsl.h>
#include <stdatomic.h>

#include "gl/table.h"

struct context;

enum { MAX_OWN_UNITS = 32 };

/* It never changes: loading a program again makes a new one. */
struct own_text {
   atomic_uint references;
   uint64_t hash;
   uint8_t targets[MAX_OWN_UNITS]; /* 0, or 1 + the enum arbsl_texture_target that it samples */
   bool has_hidden_options;        /* the host has it without them, and so cannot run it */
   char bytes[];
};

/* Of a share group, under its lock. */
struct own_programs {
   struct table texts;
   atomic_uint changes;
};

/* What a context last found for a stage, so that a draw takes no lock. */
struct own_binding {
   GLuint name;
   unsigned changes;
   struct own_text *text;
};

/* NULL if the bound program was never loaded. It holds until the next call for the stage. */
const struct own_text *bound_own_text(struct context *gl, enum arbsl_stage stage);

void own_bindings_finish(struct context *gl);
void own_programs_finish(struct own_programs *programs);

#endif
