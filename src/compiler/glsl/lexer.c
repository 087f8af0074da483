#include "compiler/glsl/lexer.h"

/* By first character: its kind alone, before '=', doubled, and doubled before '='. */
static const struct punctuator {
   uint8_t alone, with_equals, doubled, doubled_with_equals;
} punctuators[128] = {
   ['('] = {.alone = '('},
   [')'] = {.alone = ')'},
   ['['] = {.alone = '['},
   [']'] = {.alone = ']'},
   ['{'] = {.alone = '{'},
   ['}'] = {.alone = '}'},
   ['.'] = {.alone = '.'},
   [','] = {.alone = ','},
   [':'] = {.alone = ':'},
   [';'] = {.alone = ';'},
   ['?'] = {.alone = '?'},
   ['~'] = {.alone = '~'},
   ['#'] = {.alone = '#', .with_equals = 0, .doubled = TOKEN_PASTE},
   ['='] = {.alone = '=', .with_equals = TOKEN_EQUAL},
   ['!'] = {.alone = '!', .with_equals = TOKEN_NOT_EQUAL},
   ['+'] = {.alone = '+', .with_equals = TOKEN_ADD_ASSIGN, .doubled = TOKEN_INCREMENT},
   ['-'] = {.alone = '-', .with_equals = TOKEN_SUBTRACT_ASSIGN, .doubled = TOKEN_DECREMENT},
   ['*'] = {.alone = '*', .with_equals = TOKEN_MULTIPLY_ASSIGN},
   ['/'] = {.alone = '/', .with_equals = TOKEN_DIVIDE_ASSIGN},
   ['%'] = {.alone = '%', .with_equals = TOKEN_REMAINDER_ASSIGN},
   ['&'] = {.alone = '&', .with_equals = TOKEN_AND_ASSIGN, .doubled = TOKEN_AND},
   ['|'] = {.alone = '|', .with_equals = TOKEN_OR_ASSIGN, .doubled = TOKEN_OR},
   ['^'] = {.alone = '^', .with_equals = TOKEN_XOR_ASSIGN, .doubled = TOKEN_XOR},
   ['<'] = {.alone = '<',
            .with_equals = TOKEN_LESS_EQUAL,
            .doubled = TOKEN_SHIFT_LEFT,
            .doubled_with_equals = TOKEN_SHIFT_LEFT_ASSIGN},
   ['>'] = {.alone = '>',
            .with_equals = TOKEN_GREATER_EQUAL,
            .doubled = TOKEN_SHIFT_RIGHT,
            .doubled_with_equals = TOKEN_SHIFT_RIGHT_ASSIGN},
};

const char *token_describe(struct compiler *c, const struct token *token, const char *end)
{
   if (token->kind == TOKEN_END)
      return end;
   unsigned char first = (unsigned char)token_text(token)[0];
   if (first >= 0x80) /* it may look like a space or a minus sign */
      return arena_printf(c->scratch, "a character that is not ASCII (the byte 0x%02x)", first);
   if (first < ' ' || first > '~')
      return arena_printf(c->scratch, "the byte 0x%02x", first);
   return arena_printf(c->scratch, "'%.*s'", (int)MIN2(token->length, 80), token_text(token));
}

static bool is_letter(char c)
{
   return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

static struct position position_of(const struct lexer *lexer, const char *at)
{
   return (struct position){lexer->source, (uint32_t)(at - lexer->source->text)};
}

static const char *skip_comment(const struct lexer *lexer, const char *start)
{
   const char *at = start + 2, *end = lexer->source->text + lexer->source->length;
   if (start[1] == '/') {
      at += strcspn(at, "\r\n");
      while (at < end && (!*at || (lexer->joins_lines && at[-1] == '\\'))) {
         at = *at ? skip_line_end(at) : at + 1;
         at += strcspn(at, "\r\n");
      }
      return at;
   }
   for (; (at = memchr(at, '*', (size_t)(end - at))); at++)
      if (at[1] == '/')
         return at + 2;
   compiler_fail(lexer->c, position_of(lexer, start), "this comment has no end");
}

/* Of a byte order mark, or of the spaces that come with text from a web page; else 0. */
static size_t invisible_length(const char *at)
{
   static const char *const characters[] = {"\xef\xbb\xbf", "\xc2\xa0", "\xe2\x80\x8b",
                                            "\xe3\x80\x80"};
   for (size_t i = 0; i < COUNT_OF(characters); i++)
      if (starts_with(at, characters[i]))
         return strlen(characters[i]);
   return 0;
}

static const char *skip_space(struct lexer *lexer, const char *at)
{
   for (;;) {
      if (*at == ' ' || *at == '\t' || *at == '\v' || *at == '\f') {
         at++;
      } else if (is_line_end(*at) && !lexer->in_directive) {
         lexer->is_mid_line = false;
         at++;
      } else if (*at == '/' && (at[1] == '/' || at[1] == '*')) {
         at = skip_comment(lexer, at);
      } else if (*at == '\\' && is_line_end(at[1])) {
         at = skip_line_end(at + 1);
      } else if ((unsigned char)*at >= 0x80 && lexer->c->is_lenient && invisible_length(at)) {
         compiler_tolerate(lexer->c, position_of(lexer, at),
                           "this invisible character is not ASCII");
         at += invisible_length(at);
      } else {
         return at;
      }
   }
}

/*
 * Moves each continuation that splits a word to the end of that word, where skip_space() takes it.
 * All else keeps its offset and its line.
 */
void lexer_join_lines(struct lexer *lexer)
{
   const char *from = lexer->at, *end = lexer->source->text + lexer->source->length;
   lexer->joins_lines = true;
   while ((from = memchr(from, '\\', (size_t)(end - from)))) {
      char *to = (char *)from, line_end = 0;
      unsigned count = 0;
      while (from < end && (unsigned char)*from > ' ') {
         if (*from == '\\' && is_line_end(from[1])) {
            line_end = from[1];
            from = skip_line_end(from + 1);
            count++;
         } else {
            *to++ = *from++;
         }
      }
      for (memset(to, ' ', (size_t)(from - to)); count--; to += 2)
         memcpy(to, (char[]){'\\', line_end}, 2);
   }
}

/* Takes in all that could belong to a number; the parser says whether it is one. */
static const char *skip_number(const char *at)
{
   bool is_hexadecimal = at[0] == '0' && (at[1] == 'x' || at[1] == 'X');
   for (at++;; at++) {
      bool is_exponent_sign =
         (*at == '+' || *at == '-') && (at[-1] == 'e' || at[-1] == 'E') && !is_hexadecimal;
      if (!is_digit(*at) && !is_letter(*at) && *at != '.' && !is_exponent_sign)
         return at;
   }
}

static const char *read_punctuator(const char *at, uint8_t *kind)
{
   unsigned char first = (unsigned char)*at;
   if (first >= COUNT_OF(punctuators) || !punctuators[first].alone) {
      *kind = TOKEN_INVALID;
      return at + 1;
   }
   const struct punctuator *forms = &punctuators[first];
   if (forms->doubled && at[1] == at[0]) {
      bool has_equals = forms->doubled_with_equals && at[2] == '=';
      *kind = has_equals ? forms->doubled_with_equals : forms->doubled;
      return at + 2 + has_equals;
   }
   bool has_equals = forms->with_equals && at[1] == '=';
   *kind = has_equals ? forms->with_equals : forms->alone;
   return at + 1 + has_equals;
}

void lexer_next(struct lexer *lexer, struct token *token)
{
   const char *start = skip_space(lexer, lexer->at), *end = start;
   *token = (struct token){
      .follows_space = start != lexer->at,
      .offset = token_offset(position_of(lexer, start)),
      .text = start,
   };

   if (is_letter(*start)) {
      while (is_letter(*end) || is_digit(*end))
         end++;
      token->kind = TOKEN_IDENTIFIER;
      token->name = name_intern(lexer->c, lexer->names, start, (size_t)(end - start));
   } else if (is_digit(*start) || (*start == '.' && is_digit(start[1]))) {
      token->kind = TOKEN_NUMBER;
      end = skip_number(start);
   } else if (start < lexer->source->text + lexer->source->length && !is_line_end(*start)) {
      end = read_punctuator(start, &token->kind);
      if (token->kind == '#' && !lexer->is_mid_line)
         token->kind = TOKEN_DIRECTIVE;
   }
   token->length = (uint32_t)(end - start);
   lexer->at = end;
   lexer->is_mid_line = true;
}
