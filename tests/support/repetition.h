/* Sources that are as long, or as deep, as a number says. */
#ifndef TESTS_SUPPORT_REPETITION_H
#define TESTS_SUPPORT_REPETITION_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/*
 * `start`, many times `open`, `middle`, as many times `close`, and `end`. In what is repeated, '@'
 * stands for the number of the iteration and '$' for the next one.
 */
struct repetition {
   const char *start, *open, *middle, *close, *end;
};

/* Returns the end of what it wrote. */
static inline char *repeat(char *end, const char *pattern, unsigned count)
{
   for (unsigned iteration = 0; iteration < count; iteration++) {
      for (const char *at = pattern; *at; at++) {
         if (*at == '@' || *at == '$')
            end += sprintf(end, "%u", iteration + (*at == '$'));
         else
            *end++ = *at;
      }
   }
   return end;
}

/* For the caller to free. */
static inline char *repetition_text(const struct repetition *r, unsigned count)
{
   size_t digits = snprintf(NULL, 0, "%u", count);
   char *text = malloc(strlen(r->start) + strlen(r->middle) + strlen(r->end) + 1 +
                       (strlen(r->open) + strlen(r->close)) * digits * count);
   if (!text)
      abort();
   char *end = repeat(text + sprintf(text, "%s", r->start), r->open, count);
   end = repeat(end + sprintf(end, "%s", r->middle), r->close, count);
   sprintf(end, "%s", r->end);
   return text;
}

#endif
