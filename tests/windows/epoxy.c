#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "window.h"

static _Thread_local const char *missing;

static void report_missing(void)
{
   fprintf(stderr, "the context lacks %s\n", missing);
   exit(EXIT_FAILURE);
}

void *find_gl_function(const char *name)
{
   void *function = wglGetProcAddress(name);
   if (!function)
      missing = name;
   return function ? function : report_missing;
}

bool lists_word(const char *list, const char *word)
{
   size_t length = strlen(word);
   for (const char *at = list; at && (at = strstr(at, word)); at += length)
      if ((at == list || at[-1] == ' ') && (!at[length] || at[length] == ' '))
         return true;
   return false;
}

bool epoxy_has_gl_extension(const char *name)
{
   return lists_word((const char *)glGetString(GL_EXTENSIONS), name);
}

bool epoxy_is_desktop_gl(void)
{
   return !lists_word((const char *)glGetString(GL_VERSION), "ES");
}
