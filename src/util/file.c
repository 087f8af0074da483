#include "util/file.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_FILE = 256 << 20 }; /* an endless one, such as a device, must not take all memory */

char *file_read_stream(FILE *file, size_t *length)
{
   char *bytes = NULL;
   *length = 0;
   errno = EFBIG;
   for (size_t capacity = 16 << 10; capacity <= LARGEST_FILE; capacity *= 2) {
      char *larger = realloc(bytes, capacity + 1);
      if (!larger)
         break;
      bytes = larger;
      *length += fread(bytes + *length, 1, capacity - *length, file);
      if (ferror(file))
         break;
      if (feof(file)) {
         bytes[*length] = 0;
         return bytes;
      }
   }
   free(bytes);
   return NULL;
}

char *file_read(const char *path, size_t *length)
{
   FILE *file = fopen(path, "rbe");
   if (!file)
      return NULL;
   char *bytes = file_read_stream(file, length);
   fclose(file);
   return bytes;
}

/*
 * A new file in the folder of `path`, whose own name may be too long to add to. A killed process,
 * or one in another container, may have had our thread's number.
 */
static FILE *open_draft(const char *path, char draft[PATH_MAX])
{
   int folder_length = (int)(basename(path) - path);
   for (unsigned attempt = 0;; attempt++) {
      if (snprintf(draft, PATH_MAX, "%.*s.arbsl-%d-%u", folder_length, path, (int)gettid(),
                   attempt) >= PATH_MAX) {
         errno = ENAMETOOLONG;
         return NULL;
      }
      FILE *file = fopen(draft, "wbxe");
      if (file || errno != EEXIST)
         return file;
   }
}

bool file_write(const char *path, const char *bytes, size_t length)
{
   char draft[PATH_MAX];
   FILE *file = open_draft(path, draft);
   if (!file)
      return false;
   bool written = fwrite(bytes, 1, length, file) == length;
   written = fclose(file) == 0 && written && rename(draft, path) == 0;
   if (!written)
      unlink(draft);
   return written;
}

bool file_make_folder(const char *path)
{
   char *parent = strdup(path);
   if (!parent)
      return false;
   for (char *slash = parent; (slash = strchr(slash, '/')); *slash++ = '/') {
      *slash = 0;
      mkdir(parent, 0777);
   }
   free(parent);
   return mkdir(path, 0777) == 0 || errno == EEXIST;
}

bool file_is_same(const char *path, const char *other)
{
   struct stat a, b;
   return stat(path, &a) == 0 && stat(other, &b) == 0 && S_ISREG(a.st_mode) &&
          a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}
