#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "util/os.h"

static void print_program_name(void)
{
   char *path = program_path();
   const char *name = path ? path_name(path) : "";
   stream_write_text(stderr, name, strcspn(name, "."));
   fputs(": ", stderr);
   free(path);
}

static PRINTF_LIKE(2, 0) void print(const char *cause, const char *format, va_list arguments)
{
   print_program_name();
   char *text;
   int length = vasprintf(&text, format, arguments);
   if (length >= 0) {
      stream_write_text(stderr, text, length);
      free(text);
   }
   fprintf(stderr, "%s%s\n", cause ? ": " : "", cause ? cause : "");
}

#define PRINT(cause, format)           \
   do {                                \
      va_list arguments;               \
      va_start(arguments, format);     \
      print(cause, format, arguments); \
      va_end(arguments);               \
   } while (0)

void vwarnx(const char *format, va_list arguments)
{
   print(NULL, format, arguments);
}

void warn(const char *format, ...)
{
   PRINT(strerror(errno), format);
}

void warnx(const char *format, ...)
{
   PRINT(NULL, format);
}

void err(int status, const char *format, ...)
{
   PRINT(strerror(errno), format);
   exit(status);
}

void errx(int status, const char *format, ...)
{
   PRINT(NULL, format);
   exit(status);
}
