/* Keywords and reserved words (GLSL 1.20 section 3.6). */
#ifndef COMPILER_GLSL_KEYWORDS_H
#define COMPILER_GLSL_KEYWORDS_H

#include "compiler/glsl/lexer.h"
#include "compiler/types.h"

struct keyword {
   const char *text;
   enum token_kind token;
   const struct type *type; /* of a TOKEN_TYPE */
   unsigned needs;          /* without these features it is no keyword */
   unsigned reserved_in;    /* the languages in which it is then no identifier either */
};

/* NULL for a word that is no keyword in any language. */
const struct keyword *find_keyword(const char *text);

#endif
