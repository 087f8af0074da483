#include "util/vector.h"

void *vector_grow(struct arena *arena, const void *items, unsigned *capacity, size_t item_size)
{
   unsigned larger = *capacity ? *capacity * 2 : 8;
   void *moved = arena_alloc(arena, larger, item_size);
   if (items)
      memcpy(moved, items, *capacity * item_size);
   *capacity = larger;
   return moved;
}
