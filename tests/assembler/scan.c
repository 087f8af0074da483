/* Tokens. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "reader.h"

static const char digits[] = "0123456789";

void fail_load(struct reader *r, const char *format, ...)
{
   struct text text = {.arena = r->arena};
   if (r->token.kind != TOKEN_END)
      text_printf(&text, "line %u: ", r->token.line);
   va_list arguments;
   va_start(arguments, format);
   text_vprintf(&text, format, arguments);
   va_end(arguments);
   r->out->error = text_string(&text);
   longjmp(r->escape, 1);
}

static bool is_in_word(char letter)
{
   return isalnum((unsigned char)letter) || letter == '_' || letter == '$';
}

static const char *skip_blanks(const char *at, unsigned *line)
{
   for (;; at++) {
      if (*at == '#')
         at += strcspn(at, "\r\n");
      if (!*at || !strchr(" \t\r\n", *at))
         return at;
      *line += *at == '\n';
   }
}

static const char *skip_number(const char *at)
{
   at += strspn(at, digits);
   if (at[0] == '.' && at[1] != '.')
      at += 1 + strspn(at + 1, digits);
   if (*at != 'e' && *at != 'E')
      return at;
   const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');
   return isdigit((unsigned char)*exponent) ? exponent + strspn(exponent, digits) : at;
}

struct token scan_peek(struct reader *r)
{
   struct token token = {.line = r->token.line};
   const char *start = skip_blanks(r->token.rest, &token.line), *end = start;
   /* 1D, 2D and 3D are words. */
   if (isdigit((unsigned char)start[*start == '.']) && start[1] != 'D') {
      end = skip_number(start);
      token.kind = end == start + strspn(start, digits) ? TOKEN_INTEGER : TOKEN_FLOAT;
   } else if (is_in_word(*start)) {
      while (is_in_word(*end))
         end++;
      token.kind = TOKEN_WORD;
   } else if (*start) {
      end += start[0] == '.' && start[1] == '.' ? 2 : 1;
      token.kind = TOKEN_SYMBOL;
   }
   token.text = arena_strndup(r->arena, start, end - start);
   token.start = start;
   token.rest = end;
   return token;
}

const char *scan_advance(struct reader *r)
{
   const char *text = r->token.text;
   r->passed = r->token.rest;
   r->token = scan_peek(r);
   return text;
}

bool scan_at(const struct reader *r, const char *text)
{
   return !strcmp(r->token.text, text);
}

bool scan_take(struct reader *r, const char *text)
{
   return scan_at(r, text) && scan_advance(r);
}

void scan_expect(struct reader *r, const char *text)
{
   if (!scan_take(r, text))
      fail_load(r, "expected '%s', not '%s'", text, r->token.text);
}

int scan_integer(struct reader *r)
{
   if (r->token.kind != TOKEN_INTEGER)
      fail_load(r, "expected an integer, not '%s'", r->token.text);
   if (strtoull(r->token.text, NULL, 10) > INT32_MAX)
      fail_load(r, "the integer %s is too large", r->token.text);
   return (int)strtol(scan_advance(r), NULL, 10);
}

float scan_number(struct reader *r)
{
   if (r->token.kind == TOKEN_INTEGER)
      return (float)scan_integer(r);
   if (r->token.kind != TOKEN_FLOAT)
      fail_load(r, "expected a number, not '%s'", r->token.text);
   float number = strtof(r->token.text, NULL);
   if (isinf(number))
      fail_load(r, "the number %s is too large", r->token.text);
   scan_advance(r);
   return number;
}

bool scan_sign(struct reader *r)
{
   return !scan_take(r, "+") && scan_take(r, "-");
}

int find_choice(const char *choices, const char *word)
{
   for (int place = 0;; place++) {
      size_t length = strcspn(choices, "| ");
      if (length == strlen(word) && !strncmp(choices, word, length))
         return place;
      if (choices[length] != '|')
         return -1;
      choices += length + 1;
   }
}
