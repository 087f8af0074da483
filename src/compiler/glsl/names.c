#include "compiler/glsl/names.h"

/* FNV-1a, seeded with an address so that no fixed set of names always collides. */
static uint32_t hash_text(const struct name_table *table, const char *text, size_t length)
{
   uint32_t hash = (uint32_t)((uintptr_t)table >> 4);
   for (size_t i = 0; i < length; i++)
      hash = (hash ^ (unsigned char)text[i]) * 16777619U;
   return hash ^ hash >> 15;
}

static void insert(struct name_table *table, struct name *name)
{
   struct name **bucket = &table->buckets[name->hash & (table->bucket_count - 1)];
   name->next_in_bucket = *bucket;
   *bucket = name;
}

static void grow(struct compiler *c, struct name_table *table)
{
   struct name_table old = *table;
   table->bucket_count = old.bucket_count ? old.bucket_count * 4 : 128;
   table->buckets = ARENA_ARRAY(c->scratch, struct name *, table->bucket_count);
   for (unsigned i = 0; i < old.bucket_count; i++) {
      for (struct name *name = old.buckets[i], *next; name; name = next) {
         next = name->next_in_bucket;
         insert(table, name);
      }
   }
}

struct name *name_intern(struct compiler *c, struct name_table *table, const char *text,
                         size_t length)
{
   if (table->count == table->bucket_count)
      grow(c, table);

   uint32_t hash = hash_text(table, text, length);
   struct name *name = table->buckets[hash & (table->bucket_count - 1)];
   for (; name; name = name->next_in_bucket)
      if (name->hash == hash && name->length == length && memcmp(name->text, text, length) == 0)
         return name;

   name = ARENA_NEW(c->scratch, struct name);
   name->text = arena_strndup(c->arena, text, length);
   name->length = (uint32_t)length;
   name->hash = hash;
   insert(table, name);
   table->count++;
   return name;
}
