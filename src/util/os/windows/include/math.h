/* MinGW's <math.h> asks the x87 whether a float is normal, and in its registers all of them are. */
#ifndef UTIL_OS_WINDOWS_MATH_H
#define UTIL_OS_WINDOWS_MATH_H

#include_next <math.h>

#undef isnormal
#define isnormal(x) __builtin_isnormal(x)

#endif
