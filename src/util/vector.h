/* Growing arrays in an arena. All zero is an empty one. */
#ifndef UTIL_VECTOR_H
#define UTIL_VECTOR_H

#include "util/arena.h"
#include "util/macros.h"

#define VECTOR(type)            \
   struct {                     \
      __typeof__(type) *items;  \
      unsigned count, capacity; \
   }

/* Moves the items, so pointers to them do not survive a push. */
void *vector_grow(struct arena *arena, const void *items, unsigned *capacity, size_t item_size);

#define VECTOR_PUSH(arena, vector, ...)                                               \
   do {                                                                               \
      __typeof__(*(vector)->items) pushed_ = __VA_ARGS__;                             \
      if ((vector)->count == (vector)->capacity)                                      \
         (vector)->items =                                                            \
            vector_grow(arena, (vector)->items, &(vector)->capacity, sizeof pushed_); \
      INVARIANT((vector)->items);                                                     \
      (vector)->items[(vector)->count++] = pushed_;                                   \
   } while (0)

#define VECTOR_LAST(vector) ((vector)->items[(vector)->count - 1])
#define VECTOR_POP(vector) \
   (INVARIANT((vector)->count && (vector)->items), (vector)->items[--(vector)->count])

/* Declares `item` as a pointer to each in turn. The body must not push. */
#define VECTOR_FOREACH(item, vector)                          \
   for (__typeof__(&*(vector)->items) item = (vector)->items; \
        (vector)->count && (item) < (vector)->items + (vector)->count; (item)++)

#endif
