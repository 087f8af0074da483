#include "util/os/posix/cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/file.h"
#include "util/hash.h"

static bool is_private(const struct stat *status)
{
   return status->st_uid == geteuid() && !(status->st_mode & (S_IRWXG | S_IRWXO));
}

static bool make_folder(const char *folder)
{
   char parent[PATH_MAX];
   snprintf(parent, sizeof parent, "%.*s", (int)(strrchr(folder, '/') - folder), folder);
   file_make_folder(parent);
   mkdir(folder, S_IRWXU);
   struct stat status;
   return stat(folder, &status) == 0 && S_ISDIR(status.st_mode) && is_private(&status);
}

bool cache_find(struct cache_entry *entry, const char *folder, const char *key, size_t key_length)
{
   *entry = (struct cache_entry){.folder = folder, .key = key, .key_length = key_length};
   return *folder && make_folder(folder) &&
          snprintf(entry->path, PATH_MAX, "%s/%016" PRIx64 ".so", folder,
                   hash_bytes(key, key_length)) < PATH_MAX;
}

static uint64_t checksum(const struct cache_entry *entry, const char *bytes, size_t length)
{
   return hash_more(hash_bytes(bytes, length), entry->key, entry->key_length);
}

bool cache_holds(const struct cache_entry *entry)
{
   struct stat status;
   if (lstat(entry->path, &status) != 0 || !S_ISREG(status.st_mode) || !is_private(&status))
      return false;
   size_t length;
   char *bytes = file_read(entry->path, &length);
   bool is_whole = bytes && length > sizeof(uint64_t);
   if (is_whole) {
      uint64_t sum = checksum(entry, bytes, length - sizeof sum);
      is_whole = !memcmp(bytes + length - sizeof sum, &sum, sizeof sum);
   }
   free(bytes);
   if (is_whole)
      utimensat(AT_FDCWD, entry->path, NULL, 0);
   return is_whole;
}

/* ---- Keeping it small ---- */

struct cached_file {
   struct timespec used;
   off_t size;
   const char *name;
};

static int newest_first(const void *a, const void *b)
{
   struct timespec x = ((const struct cached_file *)a)->used;
   struct timespec y = ((const struct cached_file *)b)->used;
   return x.tv_sec != y.tv_sec ? (x.tv_sec < y.tv_sec ? 1 : -1) : (int)(y.tv_nsec - x.tv_nsec);
}

/* Drafts count too: a process that ends while it compiles leaves one behind. */
static int is_ours(const struct dirent *entry)
{
   return strspn(entry->d_name, "0123456789abcdef") == 16 && !strncmp(entry->d_name + 16, ".so", 3);
}

static void remove_oldest(int folder, struct dirent **names, size_t count)
{
   struct cached_file *files = calloc(count, sizeof *files);
   if (!files)
      return;
   for (size_t i = 0; i < count; i++) {
      struct stat status = {0};
      fstatat(folder, names[i]->d_name, &status, AT_SYMLINK_NOFOLLOW);
      files[i] = (struct cached_file){status.st_mtim, status.st_size, names[i]->d_name};
   }
   qsort(files, count, sizeof *files, newest_first);
   off_t total = 0;
   for (size_t i = 0; i < count; i++)
      if ((total += files[i].size) > MAX_CACHE_BYTES)
         unlinkat(folder, files[i].name, 0);
   free(files);
}

static void trim(const char *path)
{
   int folder = open(path, O_DIRECTORY | O_CLOEXEC);
   if (folder < 0)
      return;
   struct dirent **names = NULL;
   int count = scandirat(folder, ".", &names, is_ours, NULL);
   if (count > 0)
      remove_oldest(folder, names, count);
   for (int i = 0; i < count; i++)
      free(names[i]);
   free(names);
   close(folder);
}

/* ---- Writing ---- */

bool cache_start_draft(struct cache_entry *entry)
{
   bool fits = snprintf(entry->draft, PATH_MAX, "%s.XXXXXX", entry->path) < PATH_MAX;
   int file = fits ? mkostemp(entry->draft, O_CLOEXEC) : -1;
   return file >= 0 && close(file) == 0;
}

static bool append(const char *path, uint64_t sum)
{
   int file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
   if (file < 0)
      return false;
   bool is_written = write(file, &sum, sizeof sum) == sizeof sum && fchmod(file, S_IRWXU) == 0;
   return close(file) == 0 && is_written;
}

/* Loading one that was cut short would crash. A linker puts the table of sections last. */
static bool is_whole_library(const char *bytes, size_t length)
{
   ElfW(Ehdr) header;
   if (length < sizeof header)
      return false;
   memcpy(&header, bytes, sizeof header);
   return !memcmp(header.e_ident, ELFMAG, SELFMAG) && header.e_shnum &&
          header.e_shoff + (size_t)header.e_shnum * header.e_shentsize <= length;
}

bool cache_commit(const struct cache_entry *entry)
{
   size_t length;
   char *bytes = file_read(entry->draft, &length);
   bool is_stored = bytes && is_whole_library(bytes, length) &&
                    append(entry->draft, checksum(entry, bytes, length)) &&
                    rename(entry->draft, entry->path) == 0;
   free(bytes);
   trim(entry->folder);
   return is_stored;
}

void cache_discard(const struct cache_entry *entry)
{
   unlink(entry->draft);
   unlink(entry->path);
}
