/* Memory that an arena takes back, and gives out again. */
#include "util/arena.h"

#include "../support/harness.h"

enum { KEPT = 100, ROUNDS = 50, PIECES = 1000, PIECE = 1000, LARGE = 1 << 20 };

static void use_fresh(struct arena *arena, size_t size)
{
   char *bytes = ARENA_ARRAY(arena, char, size);
   CHECK(!bytes[0] && !memcmp(bytes, bytes + 1, size - 1));
   memset(bytes, '?', size);
}

static void rewinding_reuses_later_memory_and_keeps_the_earlier(void)
{
   struct arena arena = {0};
   const char *kept = memset(ARENA_ARRAY(&arena, char, KEPT), '!', KEPT - 1);
   const struct arena earlier = arena;
   size_t first_size = 0;
   for (unsigned round = 0; round < ROUNDS; round++) {
      for (unsigned i = 0; i < PIECES; i++)
         use_fresh(&arena, PIECE);
      arena_rewind(&arena, &earlier);
      first_size = round ? first_size : arena.reserved;
   }
   CHECK_EQUAL(arena.reserved, first_size);
   CHECK_EQUAL(strspn(kept, "!"), KEPT - 1);
   arena_free(&arena);
}

static void blocks_that_are_too_small_are_freed(void)
{
   struct arena arena = {0};
   const struct arena empty = arena;
   for (size_t size = LARGE; size < LARGE + ROUNDS * PIECE; size += PIECE) {
      use_fresh(&arena, size);
      CHECK_EQUAL(arena.reserved, size);
      arena_rewind(&arena, &empty);
   }
   arena_free(&arena);
}

const struct test tests[] = {
   TEST(rewinding_reuses_later_memory_and_keeps_the_earlier),
   TEST(blocks_that_are_too_small_are_freed),
   {0},
};
