/* Looking at a compiled shader, for ARBSL_TRACE_AST and ARBSL_TRACE_VALIDATE. */
#ifndef COMPILER_GLSL_AST_DEBUG_H
#define COMPILER_GLSL_AST_DEBUG_H

#include "compiler/shader.h"

/* Both take a shader without errors. */
void ast_print(struct text *text, const struct arbsl_shader *shader);
/* Fails the compile if the shader breaks a promise of ast.h or shader.h. */
void ast_validate(struct compiler *c, const struct arbsl_shader *shader);

#endif
