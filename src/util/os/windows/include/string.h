/* MinGW's <string.h>, with the functions of the GNU C library's that the sources use. */
#ifndef UTIL_OS_WINDOWS_STRING_H
#define UTIL_OS_WINDOWS_STRING_H

#include_next <string.h>

void *memrchr(const void *bytes, int wanted, size_t length);
char *stpcpy(char *to, const char *from);
char *strndup(const char *text, size_t most);
char *strsep(char **rest, const char *separators);

#endif
