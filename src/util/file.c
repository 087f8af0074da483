#include "util/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/os.h"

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
   FILE *file = file_open(path, FILE_TO_READ);
   if (!file)
      return NULL;
   char *bytes = file_read_stream(file, length);
   fclose(file);
   return bytes;
}

/*
 * A new file in the folder of `path`, whose own name may be too long to add to. Another thread, a
 * killed process or one in another container may have taken a name. The caller frees `draft`.
 */
static FILE *open_draft(const char *path, char **draft)
{
   int folder_length = (int)(path_name(path) - path);
   for (unsigned attempt = 0;; attempt++) {
      if (asprintf(draft, "%.*s.arbsl-%u-%u", folder_length, path, process_number(), attempt) < 0)
         return NULL;
      FILE *file = file_open(*draft, FILE_TO_CREATE);
      if (file)
         return file;
      free(*draft);
      if (errno != EEXIST)
         return NULL;
   }
}

bool file_write(const char *path, const char *bytes, size_t length)
{
   char *draft;
   FILE *file = open_draft(path, &draft);
   if (!file)
      return false;
   bool written = fwrite(bytes, 1, length, file) == length;
   written = fclose(file) == 0 && written && file_rename(draft, path);
   if (!written)
      file_remove(draft);
   free(draft);
   return written;
}

bool file_make_folder(const char *path)
{
   char *parent = strdup(path);
   if (!parent)
      return false;
   for (size_t length = 1; length < strlen(path); length++) {
      parent[length] = 0;
      if (!*path_name(parent))
         folder_make(parent);
      parent[length] = path[length];
   }
   free(parent);
   return folder_make(path);
}

bool file_is_same(const char *path, const char *other)
{
   struct file_status a, b;
   return file_get_status(path, &a) && file_get_status(other, &b) && a.is_regular &&
          a.device == b.device && a.number == b.number;
}
