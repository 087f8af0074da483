/* A hash table with chains. A link is a node's index plus one, or 0 at the end. */
#include "gl/table.h"

#include <stdbool.h>
#include <stdlib.h>

struct table_node {
   table_key key;
   void *entry;
   uint32_t next;
};

/* The link to the key's node, or else the last of its chain. The table has some capacity. */
static uint32_t *find_link(const struct table *table, table_key key)
{
   uint64_t hash = (key ^ key >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 32;
   uint32_t *link = &table->buckets[hash & (table->capacity - 1)];
   while (*link && table->nodes[*link - 1].key != key)
      link = &table->nodes[*link - 1].next;
   return link;
}

static void append(struct table *table, table_key key, void *entry)
{
   table->nodes[table->count++] = (struct table_node){.key = key, .entry = entry};
   *find_link(table, key) = table->count;
}

static bool grow(struct table *table)
{
   struct table larger = {.capacity = table->capacity ? 2 * table->capacity : 8};
   if (!larger.capacity)
      return false;
   larger.nodes = calloc(larger.capacity, sizeof *larger.nodes);
   larger.buckets = calloc(larger.capacity, sizeof *larger.buckets);
   bool has_grown = larger.nodes && larger.buckets;
   for (uint32_t i = 0; has_grown && i < table->count; i++)
      append(&larger, table->nodes[i].key, table->nodes[i].entry);
   struct table unused = has_grown ? *table : larger;
   if (has_grown)
      *table = larger;
   free(unused.nodes);
   free(unused.buckets);
   return has_grown;
}

void *table_find(const struct table *table, table_key key)
{
   uint32_t link = table->count ? *find_link(table, key) : 0;
   return link ? table->nodes[link - 1].entry : NULL;
}

void *table_enter(struct table *table, table_key key, size_t size)
{
   table_key *entry = table_find(table, key);
   if (entry || (table->count == table->capacity && !grow(table)) || !(entry = calloc(1, size)))
      return entry;
   *entry = key;
   append(table, key, entry);
   return entry;
}

/* The last node moves into the gap. */
void table_remove(struct table *table, table_key key)
{
   uint32_t *link = table->count ? find_link(table, key) : NULL;
   if (!link || !*link)
      return;
   uint32_t gap = *link;
   free(table->nodes[gap - 1].entry);
   *link = table->nodes[gap - 1].next;
   if (gap != table->count) {
      struct table_node last = table->nodes[table->count - 1];
      *find_link(table, last.key) = gap;
      table->nodes[gap - 1] = last;
   }
   if (!--table->count)
      table_finish(table);
}

void *table_any(const struct table *table)
{
   return table->count ? table->nodes[table->count - 1].entry : NULL;
}

void table_finish(struct table *table)
{
   for (uint32_t i = 0; i < table->count; i++)
      free(table->nodes[i].entry);
   free(table->nodes);
   free(table->buckets);
   *table = (struct table){0};
}
