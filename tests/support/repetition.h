/* Sources that are as long, or as deep, as a number says. */
#ifndef TESTS_SUPPORT_REPETITION_H
#define TESTS_SUPPORT_REPETITION_H

#include <stdio.h>

/*
 * `start`, many times `open`, `middle`, as many times `close`, and `end`. In what is repeated, '@'
 * stands for the number of the turn and '$' for the next one.
 */
struct repetition {
   const char *start, *open, *middle, *close, *end;
};

static inline void repeat(FILE *file, const char *pattern, unsigned count)
{
   for (unsigned turn = 0; turn < count; turn++) {
      for (const char *at = pattern; *at; at++) {
         if (*at == '@' || *at == '$')
            fprintf(file, "%u", turn + (*at == '$'));
         else
            fputc(*at, file);
      }
   }
}

/* For the caller to free. */
static inline char *repetition_text(const struct repetition *r, unsigned count)
{
   char *text;
   size_t length;
   FILE *file = open_memstream(&text, &length);
   fputs(r->start, file);
   repeat(file, r->open, count);
   fputs(r->middle, file);
   repeat(file, r->close, count);
   fputs(r->end, file);
   fclose(file);
   return text;
}

#endif
