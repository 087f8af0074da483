#include <fenv.h>
#include <glob.h>
#include <io.h>
#include <posix.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>
#include <xmmintrin.h>

#include "util/macros.h"

int setenv(const char *name, const char *value, int replaces)
{
   return !replaces && getenv(name) ? 0 : _putenv_s(name, value);
}

char *mkdtemp(char *path)
{
   return _mktemp(path) && !mkdir(path) ? path : NULL;
}

/* POSIX lays down the sequence, so the scenes are those of Linux. */
static uint64_t next_48_bits(unsigned short seed[3])
{
   uint64_t state = 0;
   memcpy(&state, seed, 3 * sizeof *seed);
   state = (state * 0x5DEECE66D + 11) & 0xFFFFFFFFFFFF;
   memcpy(seed, &state, 3 * sizeof *seed);
   return state;
}

double erand48(unsigned short seed[3])
{
   return (double)next_48_bits(seed) * 0x1p-48;
}

long jrand48(unsigned short seed[3])
{
   return (int32_t)(next_48_bits(seed) >> 16);
}

long nrand48(unsigned short seed[3])
{
   return (long)(next_48_bits(seed) >> 17);
}

/* In the x87 and in SSE. Returns the traps that SSE had. */
static int set_traps(int traps, bool are_wanted)
{
   enum { SSE_SHIFT = 7 };
   unsigned short x87;
   unsigned sse = _mm_getcsr();
   __asm__ volatile("fnstcw %0" : "=m"(x87));
   x87 = are_wanted ? x87 & ~traps : x87 | traps;
   __asm__ volatile("fldcw %0" : : "m"(x87));
   _mm_setcsr(are_wanted ? sse & ~(traps << SSE_SHIFT) : sse | traps << SSE_SHIFT);
   return (int)(~sse >> SSE_SHIFT & FE_ALL_EXCEPT);
}

int feenableexcept(int traps)
{
   return set_traps(traps, true);
}

int fedisableexcept(int traps)
{
   return set_traps(traps, false);
}

int glob(const char *pattern, int flags, void *on_error, glob_t *found)
{
   (void)flags, (void)on_error;
   int folder_length = (int)(strrchr(pattern, '/') - pattern);
   WIN32_FIND_DATAA entry;
   HANDLE search = FindFirstFileA(pattern, &entry);
   if (search == INVALID_HANDLE_VALUE)
      return 1;
   do {
      if (*entry.cFileName != '.' && asprintf(&found->gl_pathv[found->gl_pathc], "%.*s/%s",
                                              folder_length, pattern, entry.cFileName) > 0)
         found->gl_pathc++;
   } while (found->gl_pathc < COUNT_OF(found->gl_pathv) && FindNextFileA(search, &entry));
   FindClose(search);
   return 0;
}

void globfree(glob_t *found)
{
   while (found->gl_pathc)
      free(found->gl_pathv[--found->gl_pathc]);
}
