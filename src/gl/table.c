#include "gl/table.h"

#include <search.h>
#include <stdlib.h>

static int compare_keys(const void *a, const void *b)
{
   table_key first = *(const table_key *)a, second = *(const table_key *)b;
   return (first > second) - (first < second);
}

static void *entry_of(void *const *node)
{
   return node ? *node : NULL;
}

void *table_find(const struct table *table, table_key key)
{
   return entry_of(tfind(&key, &table->root, compare_keys));
}

void *table_enter(struct table *table, table_key key, size_t size)
{
   table_key *entry = table_find(table, key);
   if (entry || !(entry = calloc(1, size)))
      return entry;
   *entry = key;
   if (tsearch(entry, &table->root, compare_keys))
      return entry;
   free(entry);
   return NULL;
}

void table_remove(struct table *table, table_key key)
{
   void *entry = table_find(table, key);
   tdelete(&key, &table->root, compare_keys);
   free(entry);
}

void *table_any(const struct table *table)
{
   return entry_of(table->root);
}

void table_finish(struct table *table)
{
   for (const table_key *entry; (entry = table_any(table));)
      table_remove(table, *entry);
}
