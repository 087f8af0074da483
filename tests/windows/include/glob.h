/* Wildcards in the last part of a path. */
#ifndef TESTS_WINDOWS_GLOB_H
#define TESTS_WINDOWS_GLOB_H

#include <stddef.h>

typedef struct {
   size_t gl_pathc;
   char *gl_pathv[64];
} glob_t;

int glob(const char *pattern, int flags, void *on_error, glob_t *found);
void globfree(glob_t *found);

#endif
