/* What tests/gl uses of the GNU C library, and MinGW lacks. Each of those files starts with it. */
#ifndef TESTS_WINDOWS_POSIX_H
#define TESTS_WINDOWS_POSIX_H

#include <stdio.h>

#undef P_tmpdir
#define P_tmpdir "." /* each run has a folder of its own */

int setenv(const char *name, const char *value, int replaces);
char *mkdtemp(char *path);
double erand48(unsigned short seed[3]);
long jrand48(unsigned short seed[3]);
long nrand48(unsigned short seed[3]);
int feenableexcept(int traps);
int fedisableexcept(int traps);

#endif
