/* From text to tokens (GLSL 1.20 sections 3.1, 3.4 and 3.5). */
#ifndef COMPILER_GLSL_LEXER_H
#define COMPILER_GLSL_LEXER_H

#include "compiler/glsl/names.h"

/* The kind of a punctuator of one character is that character. */
enum token_kind {
   TOKEN_END, /* of the source, of a directive or of a macro's argument */

   TOKEN_INVALID = 128, /* a byte that GLSL has no use for */
   TOKEN_DIRECTIVE,     /* a '#' that starts its line */
   TOKEN_PASTE,
   TOKEN_NUMBER,
   TOKEN_INCREMENT,
   TOKEN_DECREMENT,
   TOKEN_SHIFT_LEFT,
   TOKEN_SHIFT_RIGHT,
   TOKEN_LESS_EQUAL,
   TOKEN_GREATER_EQUAL,
   TOKEN_EQUAL,
   TOKEN_NOT_EQUAL,
   TOKEN_AND,
   TOKEN_OR,
   TOKEN_XOR,
   TOKEN_ADD_ASSIGN,
   TOKEN_SUBTRACT_ASSIGN,
   TOKEN_MULTIPLY_ASSIGN,
   TOKEN_DIVIDE_ASSIGN,
   TOKEN_REMAINDER_ASSIGN,
   TOKEN_SHIFT_LEFT_ASSIGN,
   TOKEN_SHIFT_RIGHT_ASSIGN,
   TOKEN_AND_ASSIGN,
   TOKEN_XOR_ASSIGN,
   TOKEN_OR_ASSIGN,

   /* Only the parser tells keywords from identifiers. */
   TOKEN_IDENTIFIER,
   TOKEN_RESERVED,
   TOKEN_TYPE,
   TOKEN_STRUCT,
   TOKEN_TRUE,
   TOKEN_FALSE,
   TOKEN_IF,
   TOKEN_ELSE,
   TOKEN_FOR,
   TOKEN_WHILE,
   TOKEN_DO,
   TOKEN_BREAK,
   TOKEN_CONTINUE,
   TOKEN_RETURN,
   TOKEN_DISCARD,
   TOKEN_SWITCH,
   TOKEN_CASE,
   TOKEN_DEFAULT,
   TOKEN_PRECISION,
   TOKEN_INVARIANT,
   TOKEN_SMOOTH,
   TOKEN_FLAT,
   TOKEN_NOPERSPECTIVE,
   TOKEN_LAYOUT,
   TOKEN_CENTROID,
   TOKEN_CONST,
   TOKEN_ATTRIBUTE,
   TOKEN_UNIFORM,
   TOKEN_VARYING,
   TOKEN_IN,
   TOKEN_OUT,
   TOKEN_INOUT,
   TOKEN_LOWP,
   TOKEN_MEDIUMP,
   TOKEN_HIGHP,
   TOKEN_KIND_COUNT,
};

struct token_info {
   uint8_t precedence; /* how tightly a binary operator binds, from 1 up (GLSL 1.20 section 5.1) */
   bool assigns;
   bool has_name;
   bool starts_declaration;
   bool is_storage; /* a qualifier that a variable may have outside a parameter list */
   bool is_interpolation;
   uint8_t interpolation, precision; /* enum arbsl_interpolation, enum arbsl_precision */
};

extern const struct token_info token_infos[TOKEN_KIND_COUNT];

struct token {
   uint8_t kind;
   bool follows_space;
   bool is_inert;     /* a macro's name met inside that macro, which never expands */
   uint16_t argument; /* in a macro's body: which parameter this is, from 1 */
   uint32_t offset;   /* for messages; in an expansion, that of the macro's name */
   uint32_t length;
   union {
      const char *text; /* not ended by a NUL */
      struct name *name;
   };
};

static inline const char *token_text(const struct token *token)
{
   return token_infos[token->kind].has_name ? token->name->text : token->text;
}

static inline uint32_t token_offset(struct position at)
{
   return at.source->base + at.offset;
}

/* For a "%.*s". */
#define TOKEN_SPELLING(token) (int)(token)->length, token_text(token)

/* A token in words, for "expected ... before %s". */
const char *token_describe(struct compiler *c, const struct token *token, const char *end);

struct lexer {
   struct compiler *c;
   struct name_table *names;
   const struct source *source;
   const char *at;
   bool is_mid_line;
   bool in_directive; /* a line end gives TOKEN_END, again and again */
   bool joins_lines;
};

void lexer_next(struct lexer *lexer, struct token *token);
/* From here on a backslash continues a token or a comment too. It edits the source's text. */
void lexer_join_lines(struct lexer *lexer);

static inline bool is_digit(char c)
{
   return c >= '0' && c <= '9';
}

#endif
