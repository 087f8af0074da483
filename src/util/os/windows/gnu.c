/* What include/string.h and include/stdlib.h add. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

void *memrchr(const void *bytes, int wanted, size_t length)
{
   const unsigned char *first = bytes;
   while (length--)
      if (first[length] == (unsigned char)wanted)
         return (void *)(first + length);
   return NULL;
}

char *stpcpy(char *to, const char *from)
{
   while ((*to = *from++))
      to++;
   return to;
}

char *strndup(const char *text, size_t most)
{
   size_t length = strnlen(text, most);
   char *copy = calloc(length + 1, 1);
   return copy ? memcpy(copy, text, length) : NULL;
}

char *strsep(char **rest, const char *separators)
{
   char *word = *rest;
   if (word && (*rest = strpbrk(word, separators)))
      *(*rest)++ = 0;
   return word;
}

void *reallocarray(void *items, size_t count, size_t size)
{
   size_t total;
   if (!__builtin_mul_overflow(count, size, &total))
      return realloc(items, total);
   errno = ENOMEM;
   return NULL;
}
