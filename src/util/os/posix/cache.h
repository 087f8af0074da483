/*
 * Compiled code on disk, in a folder that only the user may enter. A file is named by a hash of its
 * key, and ends with a checksum of its contents and that key. Processes may share the folder.
 */
#ifndef UTIL_OS_POSIX_CACHE_H
#define UTIL_OS_POSIX_CACHE_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

/* Past this, the files that have gone unused the longest are removed. */
enum { MAX_CACHE_BYTES = 64 << 20 };

struct cache_entry {
   const char *folder, *key;
   size_t key_length;
   char path[PATH_MAX], draft[PATH_MAX];
};

/* Makes the folder if need be. Returns false if there is none that can be trusted. */
bool cache_find(struct cache_entry *entry, const char *folder, const char *key, size_t key_length);
/* Whether `path` is there, and whole. */
bool cache_holds(const struct cache_entry *entry);

/* Makes `draft`, for the caller to fill, and then to commit or to discard. */
bool cache_start_draft(struct cache_entry *entry);
/* Moves the draft to `path`, if it is a whole shared library. */
bool cache_commit(const struct cache_entry *entry);
/* Removes both files. */
void cache_discard(const struct cache_entry *entry);

#endif
