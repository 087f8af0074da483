/* Building strings in an arena, and numbers as text whatever the locale. */
#ifndef UTIL_TEXT_H
#define UTIL_TEXT_H

#include <stdarg.h>

#include "util/arena.h"
#include "util/macros.h"

/* Start with {.arena = arena}. */
struct text {
   struct arena *arena;
   char *bytes;
   size_t length, capacity;
};

/* Makes room for that many more bytes, and a final 0. */
void text_grow(struct text *text, size_t more);
void text_unsigned(struct text *text, unsigned number);
/* Not for floats, whose decimal point would follow the locale. */
void text_printf(struct text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(struct text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
/* Reads back exactly. A finite number always has a point or an exponent. */
void text_float(struct text *text, float number);
/* For a comment or a #line. Preprocessors disagree on escapes, so what needs one becomes %XX. */
void text_path(struct text *text, const char *path);

static inline void text_append(struct text *text, const char *bytes, size_t length)
{
   if (text->length + length >= text->capacity)
      text_grow(text, length);
   if (length)
      memcpy(text->bytes + text->length, bytes, length);
   text->length += length;
   text->bytes[text->length] = 0;
}

static inline void text_add(struct text *text, const char *string)
{
   text_append(text, string, strlen(string));
}

static inline const char *text_string(const struct text *text)
{
   return text->bytes ? text->bytes : "";
}

char *arena_printf(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

/* strtof() in the C locale, for decimal numbers. */
float parse_float(const char *string, char **end);

#endif
