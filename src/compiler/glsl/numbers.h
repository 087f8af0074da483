/* The values of numeric literals (GLSL 1.20 sections 4.1.3 and 4.1.4). */
#ifndef COMPILER_GLSL_NUMBERS_H
#define COMPILER_GLSL_NUMBERS_H

#include "compiler/glsl/lexer.h"

struct number {
   enum { NUMBER_MALFORMED, NUMBER_INTEGER, NUMBER_FLOAT } kind;
   bool lacks_point; /* as in "1f" */
   bool has_suffix;  /* 'u' or 'f' */
   uint64_t integer; /* stops growing at UINT64_MAX */
   float real;
};

/* `token` is a TOKEN_NUMBER. */
struct number read_number(struct compiler *c, const struct token *token);

#endif
