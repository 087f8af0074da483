/* The GNU C library's <err.h>, which MinGW lacks. */
#ifndef UTIL_OS_WINDOWS_ERR_H
#define UTIL_OS_WINDOWS_ERR_H

#include <stdarg.h>

void vwarnx(const char *format, va_list arguments);
void warn(const char *format, ...);
void warnx(const char *format, ...);
_Noreturn void err(int status, const char *format, ...);
_Noreturn void errx(int status, const char *format, ...);

#endif
