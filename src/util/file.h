/* Whole files. A failure leaves its cause in errno. */
#ifndef UTIL_FILE_H
#define UTIL_FILE_H

#include <stdbool.h>
#include <stdio.h>

/* The contents with a NUL after them, for the caller to free(); NULL on failure. */
char *file_read(const char *path, size_t *length);
char *file_read_stream(FILE *file, size_t *length);
/* The file appears complete or not at all. */
bool file_write(const char *path, const char *bytes, size_t length);
/* Makes the missing parents too. */
bool file_make_folder(const char *path);
/* Whether both lead to one regular file. */
bool file_is_same(const char *path, const char *other);

#endif
