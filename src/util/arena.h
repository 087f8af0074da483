/*
 * Memory that is freed all at once. Allocation never returns NULL: when memory runs out it jumps
 * to the arena's `escape`, so the code between needs no checks and, owning nothing but arena
 * memory, leaks nothing.
 */
#ifndef UTIL_ARENA_H
#define UTIL_ARENA_H

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

enum { ARENA_EXHAUSTED = 1 }; /* what setjmp returns at `escape` */
/* In bytes. No input may take the host process's memory, however it slips past the other limits. */
enum { LARGEST_ARENA = 512 << 20 };

/* All zero, with `escape` set, is an empty arena. */
struct arena {
   jmp_buf *escape;
   struct arena_block *blocks, *spare_blocks;
   char *next;
   size_t available, reserved;
   const struct arena *partner; /* whose memory counts towards LARGEST_ARENA too; may be NULL */
   bool is_full;                /* it was LARGEST_ARENA that exhausted it */
};

/* Zeroed, and aligned for pointers and doubles. */
void *arena_alloc(struct arena *arena, size_t count, size_t size);
void *arena_copy(struct arena *arena, const void *bytes, size_t size);
char *arena_strndup(struct arena *arena, const char *text, size_t length);
/* Takes back all that was allocated since `earlier` was copied from the arena, to use it again. */
void arena_rewind(struct arena *arena, const struct arena *earlier);
/* Leaves the arena empty and usable. */
void arena_free(struct arena *arena);

#define ARENA_NEW(arena, type) ((type *)arena_alloc(arena, 1, sizeof(type)))
#define ARENA_ARRAY(arena, type, count) ((type *)arena_alloc(arena, count, sizeof(type)))

static inline char *arena_strdup(struct arena *arena, const char *text)
{
   return arena_strndup(arena, text, strlen(text));
}

#endif
