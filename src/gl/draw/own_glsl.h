/* From the text of an ARB program of either stage to GLSL. */
#ifndef GL_DRAW_OWN_GLSL_H
#define GL_DRAW_OWN_GLSL_H

#include "gl/draw/own_programs.h"
#include "gl/shader/executable.h"
#include "util/vector.h"

/* A vector that GLSL has no name for. Element i of the uniform with number N is number N + i. */
struct own_parameter {
   enum { PARAMETER_CONSTANT, PARAMETER_ENVIRONMENT, PARAMETER_LOCAL, PARAMETER_MATRIX } source;
   unsigned index;
   unsigned column, modifiers; /* of a matrix; enum matrix_modifier */
   GLfloat value[4];
};

typedef VECTOR(struct own_parameter) own_parameters;

struct own_glsl {
   const char *source; /* NULL if the program cannot be written as GLSL, and then... */
   const char *fault;  /* ...this says why */
   own_parameters parameters;
   const char *position_text; /* see own_vertex.h */
};

/* ---- own_statements.c ---- */

/* Takes a text that the host accepted. */
struct own_glsl translate_own_program(struct arena *arena, enum arbsl_stage stage,
                                      const char *text);
/*
 * Takes any text, and fills in `targets`, which are zero. `for_host` is NULL, or a copy in which 2D
 * takes the place of RECT, such that it loads just if the original would.
 */
void find_own_targets(const char *text, uint8_t targets[MAX_OWN_UNITS], char *for_host);
/*
 * Blanks ARB_draw_buffers, unless the count is 0, and ARB_fragment_program_shadow, with what they
 * allow. Returns whether the text had either.
 */
bool hide_options(char *text, unsigned draw_buffers, bool hides_shadows);

/* ---- own_parameters.c ---- */

/* Gives the parameters, and the executable's uniforms for them, the bound program's values. */
void update_own_parameters(struct context *gl, enum arbsl_stage stage, own_parameters *parameters,
                           struct executable *executable);

#endif
