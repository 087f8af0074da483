/*
 * Orders a fragment program for the fewest texture indirections (ARB_fragment_program, 3.11.6).
 * A phase is its lookups, and then arithmetic. Lookups come as early as they can, which makes the
 * fewest phases; arithmetic comes as late as it can, which keeps the fewest values alive.
 */
#include "compiler/arb/backend.h"

/* The lookups are held back by up to `slack` phases, the later ones the more. */
static unsigned find_earliest_phases(struct arb_program *p, unsigned slack)
{
   unsigned last = 0, count = 0, seen = 0;
   VECTOR_FOREACH (item, &p->instructions)
      count += arb_samples(*item);
   VECTOR_FOREACH (item, &p->instructions) {
      struct arb_instruction *instruction = *item;
      instruction->earliest_phase = 0;
      instruction->follows_lookup = arb_samples(instruction);
      ARB_FOREACH_SOURCE (source, instruction) {
         if (!source->writer)
            continue;
         instruction->earliest_phase =
            MAX2(instruction->earliest_phase,
                 source->writer->earliest_phase + arb_is_texture(instruction));
         instruction->follows_lookup |= source->writer->follows_lookup;
      }
      if (slack && arb_samples(instruction) && instruction->earliest_phase) {
         unsigned delayed = 1 + (unsigned)((uint64_t)seen * (slack + 1) / MAX2(count, 1));
         instruction->earliest_phase = MAX2(instruction->earliest_phase, delayed);
      }
      seen += arb_samples(instruction);
      last = MAX2(last, instruction->earliest_phase);
   }
   return last;
}

/* The chips with loops and branches do not count indirections. */
static bool has_flow(const struct arb_program *p)
{
   return p->loop_depth || p->has_branches;
}

void arb_find_phases(struct arb_program *p)
{
   if (has_flow(p))
      return;
   unsigned last = find_earliest_phases(p, 0);
   unsigned limit = p->t->profile.limits[p->stage][ARBSL_ARB_INDIRECTIONS];
   bool spreads = p->strategy.spreads_lookups && limit > last + 1;
   if (spreads)
      last = find_earliest_phases(p, MIN2(limit - last - 1, p->instructions.count));

   /* When temporaries are short, what reads a texel comes at once, and so frees it. */
   VECTOR_FOREACH (item, &p->instructions) {
      bool is_eager = arb_samples(*item) || (spreads && (*item)->follows_lookup);
      (*item)->phase = is_eager ? (*item)->earliest_phase : last;
   }
   for (unsigned i = last ? p->instructions.count : 0; i--;) {
      const struct arb_instruction *reader = p->instructions.items[i];
      ARB_FOREACH_SOURCE (source, reader)
         if (source->writer)
            source->writer->phase =
               MIN2(source->writer->phase, reader->phase - arb_is_texture(reader));
   }
}

static unsigned block_of(const struct arb_instruction *instruction)
{
   /* A KIL is first, since the driver may put arithmetic of its own before it. */
   return 3 * instruction->phase +
          (instruction->opcode == ARB_KIL ? 0 : 2 - arb_is_texture(instruction));
}

void arb_schedule(struct arb_program *p)
{
   if (p->stage != ARBSL_STAGE_FRAGMENT || !p->strategy.groups_lookups || has_flow(p))
      return;
   arb_find_phases(p);
   unsigned count = p->instructions.count, block_count = 0;
   VECTOR_FOREACH (item, &p->instructions)
      block_count = MAX2(block_count, block_of(*item) + 1);
   unsigned *starts = ARENA_ARRAY(p->arena, unsigned, block_count + 1);
   VECTOR_FOREACH (item, &p->instructions)
      starts[block_of(*item) + 1]++;
   for (unsigned block = 1; block < block_count; block++)
      starts[block] += starts[block - 1];
   struct arb_instruction **sorted = ARENA_ARRAY(p->arena, struct arb_instruction *, count);
   VECTOR_FOREACH (item, &p->instructions)
      sorted[starts[block_of(*item)]++] = *item;
   p->instructions = (arb_instruction_list){sorted, count, count};
}
