/* Entries by a number, such as an object's name. All zero is an empty table. */
#ifndef GL_TABLE_H
#define GL_TABLE_H

#include <stddef.h>
#include <stdint.h>

/* An entry is one allocation that starts with its key. */
typedef uint64_t table_key;

struct table {
   struct table_node *nodes; /* without gaps */
   uint32_t *buckets;        /* as many as there is room for nodes */
   uint32_t count, capacity;
};

/* NULL if there is none. */
void *table_find(const struct table *table, table_key key);
/* The entry, which is `size` bytes of zeros after the key if it is new. NULL if memory ran out. */
void *table_enter(struct table *table, table_key key, size_t size);
/* The key need not be there. */
void table_remove(struct table *table, table_key key);
/* Some entry; NULL if the table is empty. */
void *table_any(const struct table *table);
void table_finish(struct table *table);

#endif
