#include "gl/shader/executable.h"

#include <stdlib.h>
#include <string.h>

#include "compiler/program.h"
#include "gl/draw/variant.h"

/* Built-in uniforms have no location. */
static unsigned location_count(const struct arbsl_variable *uniform)
{
   return uniform->location < 0 ? 0 : MAX2(uniform->length, 1);
}

static size_t count_locations(const struct arbsl_program *program)
{
   size_t count = 0;
   const struct arbsl_variable *uniform;
   for (size_t i = 0; (uniform = arbsl_program_variable(program, ARBSL_UNIFORMS, i)); i++)
      count += location_count(uniform);
   return count;
}

static void add_locations(struct executable *executable)
{
   const struct arbsl_program *program = executable->program;
   const struct arbsl_variable *uniform;
   struct uniform_slot *next = executable->locations;
   for (size_t i = 0; (uniform = arbsl_program_variable(program, ARBSL_UNIFORMS, i)); i++) {
      unsigned count = location_count(uniform);
      for (unsigned element = 0; element < count; element++)
         *next++ = (struct uniform_slot){
            .variable = uniform,
            .elements = count - element,
            .first_value = uniform->location + element * uniform->columns * uniform->rows,
         };
   }
}

/* Returns the end of the copies: those of the samplers, or of all the other uniforms. */
static struct uniform_slot *copy_slots(const struct executable *executable, bool samplers,
                                       struct uniform_slot *to)
{
   for (size_t i = 0; i < executable->slot_count; i++)
      if ((executable->locations[i].variable->base == ARBSL_SAMPLER) == samplers)
         *to++ = executable->locations[i];
   return to;
}

struct executable *executable_create(struct arbsl_program *program)
{
   size_t value_count;
   program_make_instance_uniform(program);
   const union arbsl_scalar *initial = arbsl_program_uniforms(program, &value_count);
   size_t slot_count = count_locations(program);
   struct executable *executable =
      malloc(sizeof *executable + 2 * slot_count * sizeof(struct uniform_slot) +
             value_count * sizeof *initial);
   if (!executable) {
      arbsl_program_free(program);
      return NULL;
   }
   static atomic_uint created;
   struct uniform_slot *slots = (struct uniform_slot *)(executable + 1);
   *executable = (struct executable){
      .references = 1,
      .serial = ++created,
      .program = program,
      .values = (union arbsl_scalar *)(slots + 2 * slot_count),
      .changes = 1,
      .locations = slots + slot_count,
      .slots = slots,
      .slot_count = slot_count,
   };
   if (value_count)
      memcpy(executable->values, initial, value_count * sizeof *initial);
   add_locations(executable);
   executable->sampler_count = copy_slots(executable, true, slots) - slots;
   copy_slots(executable, false, slots + executable->sampler_count);
   executable_check_samplers(executable);
   return executable;
}

struct executable *executable_retain(struct executable *executable)
{
   if (executable)
      executable->references++;
   return executable;
}

void executable_release(struct executable *executable)
{
   if (!executable || --executable->references)
      return;
   retire_variants(executable->caches);
   arbsl_program_free(executable->program);
   free(executable);
}

void executable_store(struct executable *executable, unsigned first, const void *values,
                      unsigned count)
{
   if (same_bits(&executable->values[first], values, count))
      return;
   memcpy(&executable->values[first], values, count * sizeof *executable->values);
   executable->changed[executable->changes++ % REMEMBERED_CHANGES] =
      (struct index_range){first, first + count};
}

bool samplers_collide(const struct executable *executable, const struct uniform_slot *a,
                      const struct uniform_slot *b)
{
   const bool *is_sampled = executable->program->is_sampled;
   return is_sampled && is_sampled[a->first_value] && is_sampled[b->first_value] &&
          executable->values[a->first_value].i == executable->values[b->first_value].i &&
          (a->variable->target != b->variable->target ||
           a->variable->shadow != b->variable->shadow);
}

/* As on Mesa, a shadow sampler may be left on unit 0 beside a plain one of its target. */
static bool samplers_conflict(const struct executable *executable, const struct uniform_slot *a,
                              const struct uniform_slot *b)
{
   return samplers_collide(executable, a, b) &&
          (a->variable->target != b->variable->target || executable->values[a->first_value].i);
}

void executable_check_samplers(struct executable *executable)
{
   bool conflict = false;
   for (size_t a = 0; a < executable->sampler_count; a++)
      for (size_t b = 0; b < a; b++)
         conflict |= samplers_conflict(executable, &executable->slots[a], &executable->slots[b]);
   executable->sampler_conflict = conflict;
}
