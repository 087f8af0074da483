/* Settings and messages, which are the same on every system. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "util/os.h"
#include "util/os/environment.h"

static const char *(*find_fallback)(const char *name);

void setting_set_fallback(const char *(*fallback)(const char *name))
{
   find_fallback = fallback;
}

const char *setting(const char *name)
{
   const char *value = environment_variable(name);
   if (!(value && *value) && find_fallback)
      value = find_fallback(name);
   return value && *value ? value : NULL;
}

static FILE *log_file;

/* It appends, since a program may be several processes. */
static void open_log(void)
{
   const char *path = setting("ARBSL_LOG");
   if (path && !(log_file = file_open(path, FILE_TO_APPEND)))
      fprintf(stderr, "arbsl: cannot write to ARBSL_LOG, %s: %s\n", path, strerror(errno));
}

void log_printf(const char *format, ...)
{
   static struct once once;
   run_once(&once, open_log);
   FILE *stream = log_file ? log_file : stderr;
   va_list arguments;
   va_start(arguments, format);
   vfprintf(stream, format, arguments);
   va_end(arguments);
   fflush(stream); /* the last words before a crash matter most */
}
