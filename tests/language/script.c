#include "script.h"

#include <ctype.h>
#include <stdlib.h>

#include "util/text.h"

static void skip_separators(struct script *s)
{
   s->at += strspn(s->at, " \t\r(),;");
}

bool at_line_end(struct script *s)
{
   skip_separators(s);
   return !*s->at || *s->at == '\n' || *s->at == '#';
}

bool accept_words(struct script *s, const char *words)
{
   skip_separators(s);
   size_t length = strlen(words);
   bool is_found = !strncmp(s->at, words, length) && !isalnum((unsigned char)s->at[length]) &&
                   s->at[length] != '_';
   s->at += is_found ? length : 0;
   return is_found;
}

const char *read_word(struct script *s)
{
   if (at_line_end(s))
      test_fail(s->test, "the line ends too soon");
   size_t length = strcspn(s->at, " \t\r\n(),;/");
   const char *word = arena_strndup(s->test->arena, s->at, length);
   s->at += length + (s->at[length] == '/');
   return word;
}

unsigned read_choice(struct script *s, const char *const *words, size_t count)
{
   const char *word = read_word(s);
   for (unsigned i = 0; i < count; i++)
      if (!strcmp(word, words[i]))
         return i;
   test_fail(s->test, "'%s' is not known", word);
}

union arbsl_scalar read_scalar(struct script *s, enum arbsl_base_type base)
{
   const char *word = read_word(s);
   char *end;
   union arbsl_scalar value;
   if (base == ARBSL_FLOAT && strncmp(word, "0x", 2) != 0) /* which gives the bits */
      value.f = parse_float(word, &end);
   else
      value.u = (uint32_t)strtoll(word, &end, 0);
   if (end == word)
      test_fail(s->test, "'%s' is not a number", word);
   return value;
}

void read_floats(struct script *s, float *values, unsigned count)
{
   for (unsigned i = 0; i < count; i++)
      values[i] = read_scalar(s, ARBSL_FLOAT).f;
}

unsigned read_below(struct script *s, size_t bound)
{
   unsigned number = read_scalar(s, ARBSL_UINT).u;
   if (number >= bound)
      test_fail(s->test, "%u is too large", number);
   return number;
}
