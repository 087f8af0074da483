/* The program's own ARB vertex program as GLSL, for a draw that needs its results on the CPU. */
#ifndef GL_DRAW_OWN_VERTEX_H
#define GL_DRAW_OWN_VERTEX_H

#include "gl/draw/own_glsl.h"

struct own_vertex {
   struct arena arena;
   own_parameters parameters;
   struct executable *executable; /* NULL if it cannot be written as GLSL, and then... */
   const char *fault;             /* ...this says why */
   /*
    * The program's own instructions, but for those that write varyings, with generic attributes in
    * place of the conventional ones. Compiled code might round the position differently.
    */
   const char *position_text;
};

/* ---- These are about the program that is bound now ---- */

/* A number that tells its text from others. False after an error. */
bool identify_own_vertex(struct context *gl, uint64_t *identity);
/* Of the text that was identified last. NULL if memory ran out. */
struct own_vertex *make_own_vertex(struct context *gl);
/* Gives the executable's uniforms the values that the parameters have. */
void read_own_parameters(struct context *gl, struct own_vertex *own);
/* Gives those of the locals to the bound program, which has the position_text. */
void send_own_locals(const struct own_vertex *own);
/* Accepts NULL. */
void free_own_vertex(struct own_vertex *own);

#endif
