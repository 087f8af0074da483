/*
 * Counts allocations, and fails a chosen one. The linker sends the product's calls here. An arena
 * seldom calls malloc(), and where it does depends on the input, so every allocation from an arena
 * counts too.
 */
#ifndef TESTS_FAILING_ALLOCATOR_H
#define TESTS_FAILING_ALLOCATOR_H

#include <stdbool.h>

/* The allocation that brings `allocations` to `failing_allocation` fails. */
extern long allocations, failing_allocation, live_blocks;
/* True at first. A test whose every attempt is slow may leave the thousands of them to others. */
extern bool counts_arena_allocations;

#endif
