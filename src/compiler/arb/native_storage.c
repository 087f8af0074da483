/* Estimates the temporaries and the parameters that the driver's code needs. */
#include <math.h>

#include "compiler/arb/estimator.h"
#include "util/map.h"

/* The parts of a vector share a register if the driver can have each written in place. */
static bool joins_earlier_part(const struct estimator *e, const struct arb_instruction *instruction)
{
   const struct arb_value *result = instruction->results[0];
   bool has_earlier = false;
   for (const struct arb_value *v = result; (v = v->next_in_bundle) != result;)
      has_earlier |= v->writer->mark < instruction->mark && !fact_of(e, v->writer)->is_copied &&
                     fact_of(e, v->writer)->last_reader >= fact_of(e, instruction)->last_reader;
   return has_earlier && !fact_of(e, instruction)->is_copied;
}

/* Whether the driver makes a new value of the first operand: a test, or a coordinate by itself. */
static bool derives_operand(const struct estimator *e, const struct arb_instruction *reader)
{
   const struct arb_instruction *writer = reader->operands[0].values[0]->writer;
   if (is_test(reader, 0))
      return !writer || fact_of(e, writer)->has_other_readers || reader->width > 1;
   return arb_samples(reader) &&
          (!arb_has_one_source(reader->operands) || !writer || writer->width > 2);
}

/* Such a value is made once, and kept for its last reader. Returns, by index, the changes. */
static int *count_kept_operands(const struct estimator *e)
{
   const arb_instruction_list *list = &e->p->instructions;
   int *changes = ARENA_ARRAY(e->p->arena, int, list->count + 1);
   struct map last_readers = {0};
   for (unsigned i = 0; i < list->count; i++) {
      struct arb_instruction *reader = list->items[i];
      if (!arb_info(reader)->arity || !derives_operand(e, reader))
         continue;
      const struct arb_value *first = reader->operands[0].values[0];
      const struct arb_instruction *before = map_get(&last_readers, first);
      map_put(e->p->arena, &last_readers, first, reader);
      if (before) {
         changes[before->mark]++;
         changes[i]--;
      }
   }
   return changes;
}

unsigned count_live_vectors(const struct estimator *e)
{
   const arb_instruction_list *list = &e->p->instructions;
   unsigned *dying = ARENA_ARRAY(e->p->arena, unsigned, list->count), live = 0, most = 0;
   const int *kept = count_kept_operands(e);
   for (unsigned i = 0; i < list->count; i++) {
      const struct arb_instruction *instruction = list->items[i];
      const struct arb_value *result = instruction->results[0];
      /* A test, a gathered operand or the first half of an expansion needs one for a while. */
      bool needs_more = is_test(instruction, 0) || e->unit->expansions[instruction->opcode] ||
                        estimate_moves(e, instruction);
      most = MAX2(most, live + needs_more);
      live += (unsigned)kept[i] - dying[i];
      if (!result || result->file == FILE_OUTPUT || joins_earlier_part(e, instruction))
         continue;
      dying[MAX2(fact_of(e, instruction)->last_reader, i)]++;
      live++;
      most = MAX2(most, live);
   }
   return most;
}

static bool is_spelled(const struct arb_unit *unit, const struct arb_parameter *parameter)
{
   for (unsigned i = 0; i < parameter->count; i++) {
      const struct ssa_value *v = parameter->values[i];
      if (!parameter->is_literal || !(ssa_is(v, 0) || fabsf(v->detail.constant.f) == 1))
         return false;
   }
   return unit->spells_units && unit->issues_pairs;
}

unsigned arb_count_native_parameters(const struct arb_program *p)
{
   unsigned count = p->states.count;
   VECTOR_FOREACH (parameter, &p->parameters)
      count += !is_spelled(p->unit, parameter);
   bool reads_position = false, has_sines = false;
   uint32_t rectangles = 0;
   VECTOR_FOREACH (item, &p->instructions) {
      const struct arb_instruction *instruction = *item;
      if (arb_samples(instruction) && instruction->texture.target == ARBSL_TEXTURE_RECTANGLE)
         rectangles |= 1u << instruction->texture.unit % 32;
      has_sines |= instruction->opcode == ARB_SIN || instruction->opcode == ARB_COS;
      ARB_FOREACH_SOURCE (source, instruction)
         reads_position |= source->file == FILE_INPUT && source->index == VARYING_POSITION;
   }
   if (p->stage == ARBSL_STAGE_VERTEX)
      return count + (p->t->bindings.position_invariant ? 4 : 0);
   return count + (reads_position ? p->unit->position.parameters : 0) +
          (has_sines && p->unit->expansions[ARB_SIN] ? 2 : 0) +
          (unsigned)__builtin_popcount(rectangles) * p->unit->rectangle.parameters;
}

unsigned arb_parameter_margin(const struct arb_program *p)
{
   unsigned literals = 0;
   VECTOR_FOREACH (parameter, &p->parameters)
      literals += parameter->is_literal && !is_spelled(p->unit, parameter);
   /* The driver packs them anew, and copies some to give them other swizzles. */
   return literals ? p->unit->margins[ARBSL_ARB_PARAMETERS] +
                        (p->unit->swizzles ? literals / 2 : literals / 4)
                   : 0;
}
