#include "util/map.h"

#include <stdint.h>

static struct map_entry *find_entry(const struct map *map, const void *key)
{
   unsigned mask = map->capacity - 1;
   unsigned at = (unsigned)((uintptr_t)key * UINT64_C(0x9e3779b97f4a7c15) >> 32) & mask;
   while (map->entries[at].key && map->entries[at].key != key)
      at = (at + 1) & mask;
   return &map->entries[at];
}

void *map_get(const struct map *map, const void *key)
{
   return map->count ? find_entry(map, key)->value : NULL;
}

void map_put(struct arena *arena, struct map *map, const void *key, void *value)
{
   if (map->count * 2 >= map->capacity) {
      struct map larger = {.count = map->count, .capacity = map->capacity ? map->capacity * 4 : 16};
      larger.entries = ARENA_ARRAY(arena, struct map_entry, larger.capacity);
      for (unsigned i = 0; i < map->capacity; i++)
         if (map->entries[i].key)
            *find_entry(&larger, map->entries[i].key) = map->entries[i];
      *map = larger;
   }
   struct map_entry *entry = find_entry(map, key);
   map->count += !entry->key;
   *entry = (struct map_entry){key, value};
}
