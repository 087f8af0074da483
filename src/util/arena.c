#include "util/arena.h"

#include <stdlib.h>

#include "util/macros.h"
#include "util/os.h"

#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)0)
#endif

enum { ALIGNMENT = 8, SMALLEST_BLOCK = 4 << 10, LARGEST_BLOCK = 256 << 10 };
/* From this size on, one call costs less than the faults of a block's pages. */
enum { PREFAULTED_BLOCK = 64 << 10 };

struct arena_block {
   struct arena_block *older;
   size_t size;
   _Alignas(ALIGNMENT) char bytes[];
};

static void move_block(struct arena_block **from, struct arena_block **to)
{
   struct arena_block *block = *from;
   *from = block->older;
   block->older = *to;
   *to = block;
}

static void free_spare_blocks(struct arena *arena)
{
   while (arena->spare_blocks) {
      struct arena_block *block = arena->spare_blocks;
      arena->spare_blocks = block->older;
      arena->reserved -= block->size;
      free(block);
   }
}

static void reserve_block(struct arena *arena, size_t needed)
{
   size_t size = MAX2(needed, MIN2(MAX2(arena->reserved, SMALLEST_BLOCK), LARGEST_BLOCK));
   size_t in_use = arena->reserved + (arena->partner ? arena->partner->reserved : 0);
   arena->is_full = in_use + size > LARGEST_ARENA;
   struct arena_block *block = arena->is_full ? NULL : malloc(sizeof *block + size);
   if (!block)
      longjmp(*arena->escape, ARENA_EXHAUSTED);
   if (size >= PREFAULTED_BLOCK)
      prefault(block->bytes, size);
   ASAN_POISON_MEMORY_REGION(block->bytes, size);
   *block = (struct arena_block){.size = size};
   arena->spare_blocks = block;
   arena->reserved += size;
}

static NOINLINE void add_block(struct arena *arena, size_t needed)
{
   if (!arena->spare_blocks || arena->spare_blocks->size < needed) {
      free_spare_blocks(arena);
      reserve_block(arena, needed);
   }
   move_block(&arena->spare_blocks, &arena->blocks);
   arena->next = arena->blocks->bytes;
   arena->available = arena->blocks->size;
}

void *arena_alloc(struct arena *arena, size_t count, size_t size)
{
   size_t bytes;
   if (__builtin_mul_overflow(count, size, &bytes) || bytes > LARGEST_ARENA)
      bytes = LARGEST_ARENA + 1;
   size_t padded = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
   if (padded >= arena->available)
      add_block(arena, padded);
   char *result = arena->next;
   arena->next += padded;
   arena->available -= padded;
   ASAN_UNPOISON_MEMORY_REGION(result, bytes);
   return memset(result, 0, bytes);
}

void *arena_copy(struct arena *arena, const void *bytes, size_t size)
{
   void *copy = arena_alloc(arena, size, 1);
   return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_strndup(struct arena *arena, const char *text, size_t length)
{
   char *copy = arena_alloc(arena, length + 1, 1);
   return length ? memcpy(copy, text, length) : copy;
}

void arena_rewind(struct arena *arena, const struct arena *earlier)
{
   while (arena->blocks != earlier->blocks) {
      ASAN_POISON_MEMORY_REGION(arena->blocks->bytes, arena->blocks->size);
      move_block(&arena->blocks, &arena->spare_blocks);
   }
   arena->next = earlier->next;
   arena->available = earlier->available;
   ASAN_POISON_MEMORY_REGION(arena->next, arena->available);
}

void arena_free(struct arena *arena)
{
   while (arena->blocks)
      move_block(&arena->blocks, &arena->spare_blocks);
   free_spare_blocks(arena);
   *arena = (struct arena){.escape = arena->escape};
}
