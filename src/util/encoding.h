/* What the first bytes of a text say about the editor that saved it. */
#ifndef UTIL_ENCODING_H
#define UTIL_ENCODING_H

#include <stdbool.h>
#include <string.h>

/* By its byte order mark, or by a NUL in every other byte. */
static inline bool is_utf16(const char *text, size_t length)
{
   if (length >= 2 && (memcmp(text, "\xff\xfe", 2) == 0 || memcmp(text, "\xfe\xff", 2) == 0))
      return true;
   return length >= 4 && !text[0] == !text[2] && !text[1] == !text[3] && !text[0] != !text[1];
}

/* That of UTF-8; 0 if the text does not start with it. */
static inline size_t byte_order_mark_length(const char *text, size_t length)
{
   return length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

/* Without the byte order mark that an editor may have saved, or final NULs that a length counts. */
static inline const char *trim_text(const char *text, size_t *length)
{
   while (*length && !text[*length - 1])
      --*length;
   size_t mark_length = byte_order_mark_length(text, *length);
   *length -= mark_length;
   return text + mark_length;
}

#endif
