#include "util/text.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void text_grow(struct text *text, size_t more)
{
   size_t capacity = MAX2(2 * text->capacity, text->length + more + 64);
   char *bytes = arena_alloc(text->arena, capacity, 1);
   if (text->length)
      memcpy(bytes, text->bytes, text->length);
   text->bytes = bytes;
   text->capacity = capacity;
}

void text_unsigned(struct text *text, unsigned number)
{
   char digits[10], *first = digits + sizeof digits;
   do
      *--first = (char)('0' + number % 10);
   while (number /= 10);
   text_append(text, first, (size_t)(digits + sizeof digits - first));
}

void text_vprintf(struct text *text, const char *format, va_list arguments)
{
   for (size_t needed = 0;;) {
      if (text->length + needed >= text->capacity)
         text_grow(text, needed);
      size_t room = text->capacity - text->length;
      va_list copy;
      va_copy(copy, arguments);
      int length = vsnprintf(text->bytes + text->length, room, format, copy);
      va_end(copy);
      needed = (size_t)MAX2(length, 0);
      if (needed < room) {
         text->length += needed;
         return;
      }
   }
}

void text_printf(struct text *text, const char *format, ...)
{
   va_list arguments;
   va_start(arguments, format);
   text_vprintf(text, format, arguments);
   va_end(arguments);
}

void text_path(struct text *text, const char *path)
{
   for (const unsigned char *at = (const unsigned char *)path; *at; at++) {
      if (*at < ' ' || *at > '~' || strchr("\"\\%?*", *at) || (at[0] == '/' && at[1] == '/'))
         text_printf(text, "%%%02X", *at);
      else
         text_append(text, (const char *)at, 1);
   }
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
   struct text text = {.arena = arena};
   va_list arguments;
   va_start(arguments, format);
   text_vprintf(&text, format, arguments);
   va_end(arguments);
   return text.bytes;
}

/* ---- Floats. Windows XP has no locale for one thread, so the C library never reads a point. ----
 */

/* Like "%.*g" in the C locale. */
static void print_float(char *digits, size_t size, int precision, float number)
{
   static const char not_point[] = "0123456789-+e";
   snprintf(digits, size, "%.*g", precision, number);
   char *point = digits + strspn(digits, not_point);
   if (*point) {
      const char *rest = point + strcspn(point, not_point);
      *point = '.';
      memmove(point + 1, rest, strlen(rest) + 1);
   }
}

void text_float(struct text *text, float number)
{
   /* Most literals are small whole numbers, and printf is a large share of a compile. */
   if (fabsf(number) < 1e6f && number == truncf(number)) {
      text_add(text, signbit(number) ? "-" : "");
      text_unsigned(text, (unsigned)fabsf(number));
      text_add(text, ".0");
      return;
   }
   if (!isfinite(number)) {
      text_add(text, isnan(number) ? "nan" : number < 0 ? "-inf" : "inf");
      return;
   }
   char digits[32];
   print_float(digits, sizeof digits, 6, number);
   if (parse_float(digits, NULL) != number)
      print_float(digits, sizeof digits, 9, number);
   text_add(text, digits);
   text_add(text, strpbrk(digits, ".e") ? "" : ".0");
}

/* Beyond these, a digit's only effect on the nearest float is whether it is zero. */
enum { TELLING_DIGITS = 120, HUGE_EXPONENT = 1 << 29 };

struct decimal {
   char digits[TELLING_DIGITS + sizeof "1e-2147483648"];
   int count, exponent;
};

static const char *read_digits(const char *at, bool is_fraction, struct decimal *decimal)
{
   for (; isdigit((unsigned char)*at); at++) {
      decimal->exponent -= is_fraction;
      if (decimal->count > TELLING_DIGITS) {
         decimal->exponent++;
         if (*at != '0')
            decimal->digits[TELLING_DIGITS] = '1';
      } else if (decimal->count || *at != '0') {
         decimal->digits[decimal->count++] = *at;
      }
   }
   return at;
}

static bool is_sign(char character)
{
   return character == '-' || character == '+';
}

static const char *read_exponent(const char *at, struct decimal *decimal)
{
   if ((*at != 'e' && *at != 'E') || !isdigit((unsigned char)at[1 + is_sign(at[1])]))
      return at;
   char *end;
   long exponent = strtol(at + 1, &end, 10);
   decimal->exponent += (int)MAX2(MIN2(exponent, HUGE_EXPONENT), -HUGE_EXPONENT);
   return end;
}

float parse_float(const char *string, char **end)
{
   const char *at = string + is_sign(*string);
   if (!isdigit((unsigned char)at[*at == '.']))
      return strtof(string, end); /* "inf" or "nan", if anything */
   struct decimal decimal = {0};
   at = read_digits(at, false, &decimal);
   if (*at == '.')
      at = read_digits(at + 1, true, &decimal);
   at = read_exponent(at, &decimal);
   if (end)
      *end = (char *)at;
   snprintf(decimal.digits + decimal.count, sizeof decimal.digits - decimal.count, "e%d",
            decimal.exponent);
   float magnitude = decimal.count ? strtof(decimal.digits, NULL) : 0;
   return *string == '-' ? -magnitude : magnitude;
}
