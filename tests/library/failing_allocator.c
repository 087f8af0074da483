#include "failing_allocator.h"

#include <search.h>

#include "util/arena.h"

#define WRAP(type, name, ...)       \
   type __real_##name(__VA_ARGS__); \
   type __wrap_##name(__VA_ARGS__); \
   type __wrap_##name(__VA_ARGS__)

long allocations, failing_allocation, live_blocks;
bool counts_arena_allocations = true;

static bool fails(void)
{
   return ++allocations == failing_allocation;
}

static void *counted(void *block)
{
   live_blocks += block != NULL;
   return block;
}

WRAP(void *, malloc, size_t size)
{
   return fails() ? NULL : counted(__real_malloc(size));
}

WRAP(void *, calloc, size_t count, size_t size)
{
   return fails() ? NULL : counted(__real_calloc(count, size));
}

WRAP(void *, realloc, void *block, size_t size)
{
   if (!block)
      return __wrap_malloc(size);
   return fails() ? NULL : __real_realloc(block, size);
}

WRAP(void *, reallocarray, void *block, size_t count, size_t size)
{
   return __wrap_realloc(block, count * size);
}

WRAP(char *, strdup, const char *text)
{
   return fails() ? NULL : counted(__real_strdup(text));
}

WRAP(char *, strndup, const char *text, size_t length)
{
   return fails() ? NULL : counted(__real_strndup(text, length));
}

WRAP(void *, aligned_alloc, size_t alignment, size_t size)
{
   return fails() ? NULL : counted(__real_aligned_alloc(alignment, size));
}

WRAP(void, free, void *block)
{
   live_blocks -= block != NULL;
   __real_free(block);
}

WRAP(void *, arena_alloc, struct arena *arena, size_t count, size_t size)
{
   if (counts_arena_allocations && fails())
      longjmp(*arena->escape, ARENA_EXHAUSTED);
   return __real_arena_alloc(arena, count, size);
}
