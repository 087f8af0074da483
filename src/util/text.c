#include "util/text.h"

#include <locale.h>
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

/* The C library hands out its built-in "C" locale without allocating, so this cannot fail. */
static locale_t enter_c_locale(void)
{
   return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static void leave_c_locale(locale_t previous)
{
   freelocale(uselocale(previous));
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
   char digits[32];
   locale_t previous = enter_c_locale();
   snprintf(digits, sizeof digits, "%g", number);
   if (strtof(digits, NULL) != number)
      snprintf(digits, sizeof digits, "%.9g", number);
   leave_c_locale(previous);
   text_add(text, digits);
   text_add(text, strpbrk(digits, ".en") ? "" : ".0");
}

float parse_float(const char *string, char **end)
{
   locale_t previous = enter_c_locale();
   float number = strtof(string, end);
   leave_c_locale(previous);
   return number;
}
