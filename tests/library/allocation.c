/* Fails each allocation in turn: the library must say that memory ran out, and leak nothing. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../support/harness.h"
#include "failing_allocator.h"
#include "sample.h"

static bool build_failing_at(long allocation, enum outcome outcome, struct transcript *transcript)
{
   allocations = 0;
   failing_allocation = allocation;
   bool had_memory = build_sample(outcome, transcript);
   if (live_blocks)
      fail(__LINE__, "%ld blocks leak when allocation %ld fails", live_blocks, allocation);
   return had_memory;
}

static void each_allocation_may_fail(void)
{
   static struct transcript before, after;
   for (enum outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
      if (!build_failing_at(0, outcome, &before) || !allocations)
         fail(__LINE__, "sample %d does not build through the wrappers", outcome);
      long count = allocations;
      for (long allocation = 1; allocation <= count; allocation++)
         if (build_failing_at(allocation, outcome, &after))
            fail(__LINE__, "sample %d misses the failure of allocation %ld", outcome, allocation);
      if (!build_failing_at(0, outcome, &after) || strcmp(before.text, after.text) != 0)
         fail(__LINE__, "sample %d builds differently after the failures", outcome);
      printf("sample %d: failed each of %ld allocations\n", outcome, count);
   }
}

const struct test tests[] = {
   TEST(each_allocation_may_fail),
   {0},
};
