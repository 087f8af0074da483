/* Code generation: from the AST to the IR tree. */
#ifndef COMPILER_TREE_GENERATE_H
#define COMPILER_TREE_GENERATE_H

#include "compiler/glsl/link.h"
#include "compiler/tree/tree.h"

/* The stage has no recursion. The tree lives in c->arena, and points into the shaders' ASTs. */
const struct tree_shader *tree_generate(struct compiler *c, const struct linked_stage *stage);

/* The value of a constant expression, after the statements that this adds to an empty `shader`. */
const struct tree_expression *tree_generate_constant(struct compiler *c, struct tree_shader *shader,
                                                     const struct ast_expression *e);

/* The components of a constant expression without errors, in c->arena. */
const union arbsl_scalar *evaluate_constant(struct compiler *c, const struct ast_expression *e);

#endif
