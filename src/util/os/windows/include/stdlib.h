/* MinGW's <stdlib.h>, with the functions of the GNU C library's that the sources use. */
#ifndef UTIL_OS_WINDOWS_STDLIB_H
#define UTIL_OS_WINDOWS_STDLIB_H

#include_next <stdlib.h>

void *reallocarray(void *items, size_t count, size_t size);

#endif
