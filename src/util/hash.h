/* FNV-1a, for naming files by their contents. */
#ifndef UTIL_HASH_H
#define UTIL_HASH_H

#include <stddef.h>
#include <stdint.h>

static inline uint64_t hash_more(uint64_t hash, const char *bytes, size_t length)
{
   for (size_t i = 0; i < length; i++)
      hash = (hash ^ (unsigned char)bytes[i]) * 0x100000001b3;
   return hash;
}

static inline uint64_t hash_bytes(const char *bytes, size_t length)
{
   return hash_more(0xcbf29ce484222325, bytes, length);
}

#endif
