/* Gives arrays their active length, and counts what the stages use (GL 2.1 section 2.15.3). */
#include <inttypes.h>

#include "compiler/glsl/bounds.h"
#include "compiler/glsl/linker.h"
#include "compiler/std140.h"

/* The elements that a stage can reach. Past its highest constant index an array needs no room. */
static unsigned active_length(const struct global *global)
{
   if (!global || !global->is_active)
      return 0;
   unsigned declared = global->symbol.declaration->type->length;
   return global->is_used_whole && declared ? declared : MAX2(global->used_length, 1);
}

/* Adds to a total, and reports the variable that takes it past its limit. */
static void spend(struct linker *l, const struct global *global, uint64_t *total, uint64_t amount,
                  unsigned limit, const char *owner, const char *what)
{
   if (*total <= limit && *total + amount > limit)
      compiler_error(l->c, global->symbol.declaration->position,
                     "with '%s' the %s uses %" PRIu64 " %s, and the limit is %u",
                     global->symbol.name, owner, *total + amount, what, limit);
   *total += amount;
}

static unsigned count_samplers(const struct type *type)
{
   if (type->kind == TYPE_ARRAY)
      return type->length * count_samplers(type->element);
   unsigned count = type->kind == TYPE_SAMPLER;
   for (unsigned i = 0; i < type->length; i++)
      count += count_samplers(type->fields[i].type);
   return count;
}

struct totals {
   uint64_t uniform_components, samplers; /* of one stage */
   uint64_t stored, blocks, combined_samplers, varying_slots, varying_floats;
};

static void size_array(struct linker *l, struct global *global)
{
   const struct type *element = global->symbol.type->element;
   unsigned length = active_length(global);
   if (!global->is_used_whole)
      length = MAX2(length, active_length(global->peer));
   if ((uint64_t)length * element->size > MAX_TYPE_SIZE)
      compiler_fail(l->c, global->symbol.declaration->position,
                    "'%s' has more than the limit of %d components", global->symbol.name,
                    MAX_TYPE_SIZE);
   global->symbol.type = type_array(l->c->arena, element, length);
}

static void count_global(struct linker *l, const struct global *global, struct totals *totals)
{
   const struct arbsl_language_limits *limits = &l->limits;
   const char *shader = global->stage == ARBSL_STAGE_VERTEX ? "vertex shader" : "fragment shader";
   const struct type *type = global->symbol.type;
   const struct type *element = type->kind == TYPE_ARRAY ? type->element : type;
   uint64_t length = type->kind == TYPE_ARRAY ? active_length(global) : 1;

   if (global_is_uniform(global)) {
      spend(l, global, &totals->stored, type->size, MAX_STORED_COMPONENTS, "program",
            "uniform values");
      if (totals->stored > MAX_STORED_COMPONENTS)
         return;
      if (element->is_block) {
         spend(l, global, &totals->blocks, global_represents_peer(global) ? length : 0, MAX_BLOCKS,
               "program", "uniform blocks");
         spend(l, global, &(uint64_t){0}, std140_size(element, false), MAX_BLOCK_SIZE, "block",
               "bytes");
         return;
      }
      uint64_t samplers = length * count_samplers(element);
      spend(l, global, &totals->uniform_components, length * element->size - samplers,
            limits->uniform_components[global->stage], shader, "uniform components");
      spend(l, global, &totals->samplers, samplers, limits->texture_image_units[global->stage],
            shader, "samplers");
      spend(l, global, &totals->combined_samplers, samplers, limits->combined_texture_image_units,
            "program", "samplers");
   } else if (global_is_varying(global) && !global->symbol.declaration->is_builtin) {
      if (global_represents_peer(global))
         spend(l, global, &totals->varying_slots, type_slot_count(type), MAX_VARYING_SLOTS,
               "program", "varying vectors");
      /* The back ends pack varyings, and drop those that nothing reads. */
      if (global->stage == ARBSL_STAGE_FRAGMENT)
         spend(l, global, &totals->varying_floats, length * element->size, limits->varying_floats,
               shader, "varying floats");
   }
}

void link_limits(struct linker *l)
{
   struct totals totals = {0};
   for (unsigned i = 0; i < ARBSL_STAGE_COUNT; i++) {
      totals.uniform_components = totals.samplers = 0;
      VECTOR_FOREACH (global, &l->stages[i].active) {
         if ((*global)->symbol.type->kind == TYPE_ARRAY)
            size_array(l, *global);
         count_global(l, *global, &totals);
      }
   }
}
