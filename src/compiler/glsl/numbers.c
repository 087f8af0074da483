#include "compiler/glsl/numbers.h"

static unsigned digit_value(char c)
{
   if (is_digit(c))
      return (unsigned)(c - '0');
   char lower = (char)(c | ('a' - 'A'));
   return lower >= 'a' && lower <= 'f' ? (unsigned)(lower - 'a') + 10 : 16;
}

/* Appends the digits at `*at` to `*value`, and returns how many there were. */
static size_t read_digits(const char **at, const char *end, unsigned base, uint64_t *value)
{
   const char *start = *at;
   for (; *at < end && digit_value(**at) < base; ++*at)
      if (__builtin_mul_overflow(*value, base, value) ||
          __builtin_add_overflow(*value, digit_value(**at), value))
         *value = UINT64_MAX;
   return (size_t)(*at - start);
}

static bool skip_one_of(const char **at, const char *end, char a, char b)
{
   bool found = *at < end && (**at == a || **at == b);
   *at += found;
   return found;
}

static bool read_integer(const char *at, const char *end, struct number *number)
{
   unsigned base = 10;
   number->has_suffix = end[-1] == 'u' || end[-1] == 'U';
   end -= number->has_suffix;
   if (end - at > 1 && skip_one_of(&at, end, '0', '0'))
      base = skip_one_of(&at, end, 'x', 'X') ? 16 : 8;
   return read_digits(&at, end, base, &number->integer) && at == end;
}

static struct number read_float(struct compiler *c, const char *start, const char *end)
{
   static const float powers_of_ten[] = {1e0F, 1e1F, 1e2F, 1e3F, 1e4F, 1e5F,
                                         1e6F, 1e7F, 1e8F, 1e9F, 1e10F};
   const struct number malformed = {.kind = NUMBER_MALFORMED};
   const char *at = start;
   uint64_t digits = 0, exponent = 0;

   read_digits(&at, end, 10, &digits);
   bool has_point = skip_one_of(&at, end, '.', '.');
   size_t decimals = read_digits(&at, end, 10, &digits);
   bool has_exponent = skip_one_of(&at, end, 'e', 'E');
   if (has_exponent) {
      skip_one_of(&at, end, '+', '-');
      if (!read_digits(&at, end, 10, &exponent))
         return malformed;
   }
   struct number number = {NUMBER_FLOAT, .has_suffix = skip_one_of(&at, end, 'f', 'F')};
   number.lacks_point = !has_point && !has_exponent;
   if (at != end || (number.lacks_point && !number.has_suffix))
      return malformed;

   /* When both operands are exact, the one rounding of the division is the right one. */
   if (!exponent && digits < 1 << 24 && decimals < COUNT_OF(powers_of_ten))
      number.real = (float)digits / powers_of_ten[decimals];
   else
      number.real = parse_float(arena_strndup(c->scratch, start, (size_t)(end - start)), NULL);
   return number;
}

struct number read_number(struct compiler *c, const struct token *token)
{
   const char *end = token->text + token->length;
   struct number number = {.kind = NUMBER_INTEGER};
   return read_integer(token->text, end, &number) ? number : read_float(c, token->text, end);
}
