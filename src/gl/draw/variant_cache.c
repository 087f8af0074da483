/*
 * An executable has a cache for each context that drew with it. So no draw takes a lock, and no
 * thread changes a host program that another is drawing with.
 */
#include <stdlib.h>

#include "gl/draw/variant.h"

enum {
   CACHE_SIZE = 64,
   /* A full cache replaces a variant at most this often, lest every draw compile. */
   DRAWS_PER_REPLACEMENT = 256,
};

struct variant_cache {
   struct variant_cache *next; /* of the same executable, or among the retired */
   struct share_group *group;
   const struct shared_programs *owner;  /* the context that has these has the cache */
   struct variant *variants[CACHE_SIZE]; /* the most recently used first */
   unsigned count;
   uint64_t checked_changes; /* the executable's count when the first was seen to fit */
   uint64_t draws, next_replacement;
   struct variant_family family;
};

static void push_cache(struct variant_cache *_Atomic *first, struct variant_cache *cache)
{
   cache->next = *first;
   while (!atomic_compare_exchange_weak(first, &cache->next, cache))
      continue;
}

void retire_variants(struct variant_cache *first)
{
   for (struct variant_cache *cache = first, *next; cache; cache = next) {
      next = cache->next;
      push_cache(&cache->group->retired_variants, cache);
   }
}

void free_retired_variants(struct share_group *group, bool context_current)
{
   struct variant_cache *cache = atomic_exchange(&group->retired_variants, NULL);
   for (struct variant_cache *next; cache; cache = next) {
      next = cache->next;
      for (unsigned i = 0; i < cache->count; i++)
         free_variant(cache->variants[i], context_current);
      for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++)
         cpu_stage_free(cache->family.cpu[stage]);
      steadiness_finish(&cache->family.steadiness);
      free(cache);
   }
}

/* NULL if memory ran out. */
static struct variant_cache *cache_for(struct context *gl, struct executable *executable)
{
   struct variant_cache *cache = executable->caches;
   while (cache && cache->owner != gl->shared_programs)
      cache = cache->next;
   if (cache || !(cache = calloc(1, sizeof *cache)))
      return cache;
   cache->group = gl->group;
   cache->owner = gl->shared_programs;
   push_cache(&executable->caches, cache);
   return cache;
}

static bool has_key(const struct variant *variant, const struct variant_key *key)
{
   return !memcmp(&variant->key, key, key_size(key));
}

static bool fits(const struct variant *variant, const struct executable *executable,
                 const struct variant_key *key)
{
   INVARIANT(variant);
   return pins_hold(variant, executable) && has_key(variant, key);
}

/* Puts a new variant last. False, with the GL error set, if there is none. */
static bool add_variant(struct context *gl, struct variant_cache *cache,
                        const struct executable *executable, const struct variant_key *key)
{
   free_retired_variants(gl->group, true);
   struct variant *variant = make_variant(gl, executable, key, &cache->family);
   if (!require(gl, variant, GL_OUT_OF_MEMORY))
      return false;
   if (cache->count == CACHE_SIZE) {
      free_variant(cache->variants[--cache->count], true);
      cache->next_replacement = cache->draws + DRAWS_PER_REPLACEMENT;
   }
   cache->variants[cache->count++] = variant;
   return require(gl, note_variant(&cache->family.steadiness, executable, variant),
                  GL_OUT_OF_MEMORY);
}

/* The cache's count if none fits. */
static unsigned search(const struct variant_cache *cache, const struct executable *executable,
                       const struct variant_key *key)
{
   unsigned index = 0;
   while (index < cache->count && !fits(cache->variants[index], executable, key))
      index++;
   return index;
}

/* No variant fits. Where compiling for these values is not worth the wait, asks for less. */
static unsigned search_more_widely(const struct context *gl, struct variant_cache *cache,
                                   const struct executable *executable, struct variant_key *key)
{
   key->restless = find_restless(&cache->family.steadiness, executable, gl->statistics.frames);
   unsigned index = search(cache, executable, key);
   if (index < CACHE_SIZE || cache->draws >= cache->next_replacement)
      return index;
   key->restless = 0;
   key->pins_nothing = true;
   return search(cache, executable, key);
}

static bool bring_to_front(struct context *gl, struct variant_cache *cache,
                           const struct executable *executable, const struct variant_key *wanted)
{
   struct variant_key wider;
   const struct variant_key *key = wanted;
   unsigned index = search(cache, executable, key);
   /* Without the CPU, compiling may be the only way to draw. */
   if (index == cache->count && gl->caps.backend != BACKEND_ARB) {
      key = memcpy(&wider, wanted, key_size(wanted));
      index = search_more_widely(gl, cache, executable, &wider);
   }
   if (index == cache->count) {
      if (!add_variant(gl, cache, executable, key))
         return false;
      index = cache->count - 1;
   }
   struct variant *variant = cache->variants[index];
   memmove(cache->variants + 1, cache->variants, index * sizeof *cache->variants);
   cache->variants[0] = variant;
   cache->checked_changes = executable->changes;
   return true;
}

struct variant *find_variant(struct context *gl, struct executable *executable,
                             const struct variant_key *key)
{
   struct variant_cache *cache = cache_for(gl, executable);
   if (!require(gl, cache, GL_OUT_OF_MEMORY))
      return NULL;
   cache->draws++;
   const struct variant *last = cache->count ? *cache->variants : NULL;
   bool unchanged = last && (!last->pin_count || cache->checked_changes == executable->changes) &&
                    has_key(last, key);
   if (!unchanged && !bring_to_front(gl, cache, executable, key))
      return NULL;
   return require(gl, cache->variants[0]->loaded, GL_INVALID_OPERATION) ? cache->variants[0] : NULL;
}
