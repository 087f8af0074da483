/* Linking: what the shaders' global names stand for in one program. */
#ifndef COMPILER_GLSL_LINK_H
#define COMPILER_GLSL_LINK_H

#include "compiler/glsl/ast.h"
#include "util/map.h"

/* A global variable of one stage, however many of its shaders declare it. */
struct symbol {
   const char *name;
   const struct type *type; /* an array has the length that is in use */
   enum storage storage;
   unsigned location; /* see enum storage; the stages agree on those of uniforms and varyings */
   const struct ast_variable *declaration; /* the first; for an array, the first with a length */
   bool is_all_invariant; /* a shader that declares it has #pragma STDGL invariant(all) */
};

struct linked_stage {
   enum arbsl_stage stage;
   const struct ast_function *main;
   /* Run before main(), in order: an AST_DECLARE for each initialiser of a plain global. */
   VECTOR(const struct ast_statement *) initializers;
   VECTOR(const struct symbol *) copied; /* inputs and uniforms that a lenient shader writes */
   struct map symbols;     /* each global ast_variable that main() can reach, to its symbol */
   struct map definitions; /* each ast_function that main() can reach, to the one with the body */
};

/* Fills in `program`, which lives in c->arena. It is incomplete if the log has failed. */
void link_program(struct compiler *c, struct arbsl_program *program,
                  const struct arbsl_link_options *options);

#endif
