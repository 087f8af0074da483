/* Prints a log, with each message's source line and a caret. */
#include <ctype.h>
#include <errno.h>

#include "cli/compile.h"

enum { CONTEXT = 100 }; /* the bytes shown on either side of the caret: a line may be huge */

static bool continues_character(char byte)
{
   return (byte & 0xc0) == 0x80; /* in UTF-8 */
}

static void print_excerpt(FILE *stream, const char *line, unsigned column)
{
   const char *caret = line + strnlen(line, column - 1);
   const char *start = caret - MIN2(caret - line, CONTEXT);
   const char *end = caret + strnlen(caret, CONTEXT);
   while (start < caret && continues_character(*start))
      start++;
   while (end > caret && continues_character(*end))
      end--;

   fputs(start > line ? "..." : "", stream);
   for (const char *at = start; at < end; at++) /* control codes would act on the terminal */
      fputc(iscntrl((unsigned char)*at) && *at != '\t' ? '?' : *at, stream);
   fputs(*end ? "...\n" : "\n", stream);

   fputs(start > line ? "   " : "", stream);
   for (const char *at = start; at < caret; at++)
      if (!continues_character(*at))
         fputc(*at == '\t' ? '\t' : ' ', stream);
   fputs("^\n", stream);
}

bool report(const struct job *job, const struct arbsl_log *log, const char *name)
{
   FILE *stream = job->messages;
   const struct arbsl_message *message;
   for (size_t i = 0; (message = arbsl_log_message(log, i)); i++) {
      fputs(message->file ? message->file : name, stream);
      if (message->column)
         fprintf(stream, ":%u:%u", message->line, message->column);
      fprintf(stream, ": %s: %s\n", message->severity == ARBSL_ERROR ? "error" : "warning",
              message->text);
      if (message->source_line && *message->source_line)
         print_excerpt(stream, message->source_line, message->column);
   }
   return !arbsl_log_failed(log);
}

void report_file(const struct job *job, const char *path)
{
   fprintf(job->messages, "arbsl: %s: %s\n", path, strerror(errno));
}
