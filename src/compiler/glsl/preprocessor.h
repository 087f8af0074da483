/*
 * The preprocessor (GLSL 1.20 section 3.3). It makes no text: the parser pulls tokens from it.
 * preprocessor.c runs the directives, macros.c defines and expands, condition.c evaluates, and
 * include.c goes from file to file.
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

/* Where to go on at the end of an included file. */
struct includer {
   struct source *source;
   struct lexer lexer;
   struct line_mark line;
   unsigned outer_conditionals;
};

/* For arbsl_preprocess(). */
struct preprocessor_record {
   VECTOR(const char *) lists[ARBSL_DEFINED_MACROS + 1];
   struct text text;   /* what has been read, with each file in the place of its #include */
   size_t version_end; /* in that */
};

struct preprocessor {
   struct compiler *c;
   const struct arbsl_compile_options *options;
   struct source *source; /* that is being read */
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

   VECTOR(const struct source *) sources; /* in the order of their bases */
   VECTOR(struct includer) includers;
   struct source *included;     /* by the directive that is being read */
   struct source *prologue;     /* NULL until it is read */
   unsigned outer_conditionals; /* those that the includers opened */
   unsigned include_count;
   uint32_t source_size;

   struct preprocessor_record *record; /* may be NULL */
   const char *copied;                 /* how far the record has the text of `source` */
   bool omits_directive;               /* the one that is being read, from that text */
};

/* `record` may be NULL. */
void preprocessor_start(struct preprocessor *pp, struct compiler *c, struct source *source,
                        const struct arbsl_compile_options *options, bool joins_lines,
                        struct preprocessor_record *record);
/* The next token, with macros expanded. */
void preprocessor_next(struct preprocessor *pp, struct token *token);

const struct source *pp_find_source(const struct preprocessor *pp, uint32_t offset);

/* From a token's offset. */
static inline struct position pp_position(const struct preprocessor *pp, uint32_t offset)
{
   const struct source *source = pp->lexer.source;
   if (offset - source->base > source->length)
      source = pp_find_source(pp, offset);
   return (struct position){source, offset - source->base};
}

/* "NAME=VALUE" as the rest of a line that started with #define. */
const char *pp_definition_text(struct arena *arena, const char *option);

/* ---- Between the preprocessor's files ---- */

/* The lexer's next token that is neither part of a directive nor skipped by one. */
void pp_read_source(struct preprocessor *pp, struct token *token);
void pp_read_unexpanded(struct preprocessor *pp, struct token *token);
/* The string and line that the lexer is in. */
struct line_mark pp_current_line(struct preprocessor *pp);
void pp_expected(struct preprocessor *pp, const char *wanted, const struct token *found);
/* Says so unless the token ends the directive. Returns whether the directive counts. */
bool pp_check_line_end(struct preprocessor *pp, const struct token *token);
/* Counts a level of recursion, which the caller takes off `nesting` again. */
void pp_nest(struct preprocessor *pp, uint32_t offset);

/* Defines the built-in macros of the language, and takes away those of the one before. */
void pp_predefine(struct preprocessor *pp);
/* These two read the rest of their directive. */
void pp_define(struct preprocessor *pp);
void pp_undefine(struct preprocessor *pp);
/* Whether a name in a condition is a macro's. */
bool pp_test_macro(struct preprocessor *pp, struct name *name);

/* Reads the name after an #include, and that file. NULL if #pragma once keeps it out. */
struct source *pp_read_include(struct preprocessor *pp);
void pp_include_once(struct preprocessor *pp);
/* Copies a file's text. `at` is blamed if it cannot be taken. */
struct source *pp_add_source(struct preprocessor *pp, struct position at, const char *name,
                             const char *text, size_t length);
/* Reads that source next, and then goes on from where the lexer is. */
void pp_enter(struct preprocessor *pp, struct source *source);
/* At the end of a source. Returns false if that is the shader's end. */
bool pp_leave(struct preprocessor *pp);
/* Brings the record's text up to that place in the current source. */
void pp_copy_up_to(struct preprocessor *pp, const char *end);

/*
 * Evaluates the expression that starts with `*token`, and leaves there the token after it.
 * Returns false after an error.
 */
bool pp_evaluate(struct preprocessor *pp, struct token *token, int64_t *value);

#endif
