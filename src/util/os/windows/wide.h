/* Between UTF-8 and the text that Windows takes. A result is to free(), and NULL on failure. */
#ifndef UTIL_OS_WINDOWS_WIDE_H
#define UTIL_OS_WINDOWS_WIDE_H

#include <stddef.h>

wchar_t *to_wide(const char *text);
char *from_wide(const wchar_t *text);

/* The file of a DLL, or of the program if `module` is NULL. */
char *module_path(void *module);

#endif
