/*
 * The preprocessor (GLSL 1.20 section 3.3). It makes no text: the parser pulls tokens from it.
 * preprocessor.c runs the directives, macros.c defines and expands, and condition.c evaluates.
 */
#ifndef COMPILER_GLSL_PREPROCESSOR_H
#define COMPILER_GLSL_PREPROCESSOR_H

#include "compiler/glsl/language.h"
#include "compiler/glsl/lexer.h"

/* Tokens that are read before the lexer's. */
struct expansion {
   const struct token *next, *end;
   struct macro *macro; /* does not expand again until these are read; may be NULL */
   uint32_t offset;     /* of the macro's name, if the tokens are its body as it was defined */
   bool is_body;
   bool is_argument; /* gives TOKEN_END at its end, so that a call cannot reach beyond */
};

/* An #if whose #endif is yet to come. */
struct conditional {
   uint32_t offset;
   bool is_skipping;
   bool is_settled; /* no later branch can be taken */
   bool has_else;
};

struct preprocessor {
   struct compiler *c;
   struct source *source;
   struct name_table names;
   struct lexer lexer;
   struct dialect dialect;
   unsigned languages; /* that the caller accepts */
   VECTOR(struct expansion) expansions;
   VECTOR(struct conditional) conditionals;
   struct line_mark line; /* where __LINE__ last counted to */
   unsigned expanded_tokens, nesting;
   bool has_directives, has_code;
   bool is_inside_braces; /* the parser keeps this up to date */
   bool is_all_invariant;
};

void preprocessor_start(struct preprocessor *pp, struct compiler *c, struct source *source,
                        const struct arbsl_compile_options *options);
/* The next token, with macros expanded. */
void preprocessor_next(struct preprocessor *pp, struct token *token);

/* ---- Between the preprocessor's files ---- */

static inline struct position pp_position(const struct preprocessor *pp, uint32_t offset)
{
   return (struct position){pp->lexer.source, offset};
}

/* The lexer's next token that is neither part of a directive nor skipped by one. */
void pp_read_source(struct preprocessor *pp, struct token *token);
void pp_read_unexpanded(struct preprocessor *pp, struct token *token);
/* The string and line that the lexer is in. */
struct line_mark pp_current_line(struct preprocessor *pp);
void pp_expected(struct preprocessor *pp, const char *wanted, const struct token *found);
/* Counts a level of recursion, which the caller takes off `nesting` again. */
void pp_nest(struct preprocessor *pp, uint32_t offset);

/* Defines the built-in macros of the language, and takes away those of the one before. */
void pp_predefine(struct preprocessor *pp);
/* These two read the rest of their directive. */
void pp_define(struct preprocessor *pp);
void pp_undefine(struct preprocessor *pp);

/*
 * Evaluates the expression that starts with `*token`, and leaves there the token after it.
 * Returns false after an error.
 */
bool pp_evaluate(struct preprocessor *pp, struct token *token, int64_t *value);

#endif
