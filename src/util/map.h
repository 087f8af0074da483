/* A hash table from pointers to pointers, in an arena. All zero is an empty one. */
#ifndef UTIL_MAP_H
#define UTIL_MAP_H

#include "util/arena.h"

struct map {
   struct map_entry {
      const void *key;
      void *value;
   } * entries;
   unsigned count, capacity;
};

/* NULL for a key that was never put. */
void *map_get(const struct map *map, const void *key);
/* `key` is not NULL. */
void map_put(struct arena *arena, struct map *map, const void *key, void *value);

#endif
