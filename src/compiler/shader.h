/* A compiled shader, as the linker sees it. Nothing in it changes but the count of references. */
#ifndef COMPILER_SHADER_H
#define COMPILER_SHADER_H

#include <stdatomic.h>

#include "compiler/glsl/ast.h"
#include "compiler/glsl/language.h"

/* If the log has failed, only `log` and `stage` mean anything. */
struct arbsl_shader {
   struct arena arena;
   atomic_uint references;
   struct arbsl_log log;
   enum arbsl_stage stage;
   const struct language *language;
   struct source source;
   bool joins_lines; /* a backslash continues a token or a comment too, in any language */

   /* In order of declaration, constants too. A built-in one is here from its first mention. */
   VECTOR(struct ast_variable *) globals;
   /* One for each signature, in order of first declaration. None reaches itself in this shader. */
   VECTOR(struct ast_function *) functions;
   /* An AST_DECLARE for each plain global that has an initialiser, in order. */
   struct ast_statement *initializers;
   struct ast_uses initializer_uses;
   bool is_all_invariant; /* #pragma STDGL invariant(all) */
};

struct arbsl_compile_options shader_read_options(const struct arbsl_compile_options *options);
/* Joins the strings of the options. */
void shader_read_source(struct compiler *c, const struct arbsl_compile_options *options,
                        struct source *source);

/* Adds a reference, which arbsl_shader_free() takes away. Returns `shader`. */
struct arbsl_shader *shader_retain(struct arbsl_shader *shader);

#endif
