#include "util/os/windows/wide.h"

#include <stdlib.h>
#include <windows.h>

enum { LONGEST_PATH = 32768 };

wchar_t *to_wide(const char *text)
{
   int length = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
   wchar_t *wide = length ? calloc(length, sizeof *wide) : NULL;
   if (wide)
      MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, length);
   return wide;
}

char *from_wide(const wchar_t *text)
{
   int length = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
   char *narrow = length ? malloc(length) : NULL;
   if (narrow)
      WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, length, NULL, NULL);
   return narrow;
}

char *module_path(void *module)
{
   wchar_t *wide = calloc(LONGEST_PATH + 1, sizeof *wide);
   char *path = wide && GetModuleFileNameW(module, wide, LONGEST_PATH) ? from_wide(wide) : NULL;
   free(wide);
   return path;
}
