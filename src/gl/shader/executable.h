/*
 * What a successful link makes, and what drawing needs: the linked program with the values of its
 * uniforms. It outlives a relink or the deletion of its program object for as long as some context
 * still uses it.
 */
#ifndef GL_SHADER_EXECUTABLE_H
#define GL_SHADER_EXECUTABLE_H

#include <arbsl/arbsl.h>
#include <stdatomic.h>

#include "compiler/arb/update.h"

enum { REMEMBERED_CHANGES = 16 };

/* What a uniform location stands for: a variable, or one element of an array. */
struct uniform_slot {
   const struct arbsl_variable *variable;
   unsigned elements; /* this one and those after it */
   unsigned first_value;
};

struct executable {
   atomic_uint references;
   uint32_t serial; /* tells it from every other, even one that is gone; never 0 */
   struct arbsl_program *program;

   /* Laid out as arbsl_program_uniforms(). As in GL, threads that share them must take turns. */
   union arbsl_scalar *values;
   uint64_t changes; /* starts at 1, and grows whenever a value becomes another */
   struct index_range changed[REMEMBERED_CHANGES]; /* the values, by that count before it grew */
   /* Two live samplers that may not do so name one unit: drawing is GL_INVALID_OPERATION. */
   bool sampler_conflict;

   struct variant_cache *_Atomic caches; /* one for each context that drew with it */

   /* By location, which follows the declarations: some programs count on that, and never ask. */
   struct uniform_slot *locations;
   struct uniform_slot *slots; /* the same, with the samplers first */
   size_t slot_count, sampler_count;
};

/* Takes `program`, which linked, and frees it on failure. NULL if memory ran out. */
struct executable *executable_create(struct arbsl_program *program);
/* Both accept NULL. */
struct executable *executable_retain(struct executable *executable);
void executable_release(struct executable *executable);

/* Sets `count` values from `first` on, and notes the change if it is one. */
void executable_store(struct executable *executable, unsigned first, const void *values,
                      unsigned count);

/* Whether the two are live, have different types, and name one unit. */
bool samplers_collide(const struct executable *executable, const struct uniform_slot *a,
                      const struct uniform_slot *b);
/* Brings `sampler_conflict` up to date. */
void executable_check_samplers(struct executable *executable);

#endif
