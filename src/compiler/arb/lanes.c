/*
 * For a driver that rebuilds vectors. The order of an instruction's lanes is the order of its
 * results, so another order may spare it or its readers some moves.
 */
#include "compiler/arb/backend.h"
#include "compiler/arb/cost.h"

enum { SWEEPS = 2, MAX_READERS = 16 };

struct orderer {
   struct arb_program *p;
   arb_instruction_list *readers; /* by the mark of the writer */
};

static void find_readers(struct orderer *o)
{
   const arb_instruction_list *list = &o->p->instructions;
   o->readers = ARENA_ARRAY(o->p->arena, arb_instruction_list, list->count);
   for (unsigned i = 0; i < list->count; i++) {
      struct arb_instruction *reader = list->items[i];
      reader->mark = i;
      ARB_FOREACH_SOURCE (source, reader) {
         arb_instruction_list *readers = source->writer ? &o->readers[source->writer->mark] : NULL;
         if (readers && (!readers->count || VECTOR_LAST(readers) != reader))
            VECTOR_PUSH(o->p->arena, readers, reader);
      }
   }
}

/* Those that can be put in any order. */
static unsigned count_free_lanes(const struct arb_instruction *instruction)
{
   if (instruction->opcode == ARB_DP3 || instruction->opcode == ARB_DP4)
      return instruction->opcode == ARB_DP3 ? 3 : 4;
   const struct arb_value *result = instruction->results[0];
   bool has_own_vector = arb_follows_results(instruction) && result->file == FILE_TEMPORARY &&
                         arb_bundle_size(result) == instruction->width;
   return has_own_vector ? instruction->width : 0;
}

static void swap_lanes(struct arb_instruction *instruction, unsigned a, unsigned b)
{
   const struct arb_instruction before = *instruction;
   for (unsigned i = 0; i < arb_info(instruction)->arity; i++) {
      arb_copy_lane(&instruction->operands[i], a, &before.operands[i], b);
      arb_copy_lane(&instruction->operands[i], b, &before.operands[i], a);
   }
   if (arb_follows_results(instruction)) {
      instruction->results[a] = before.results[b];
      instruction->results[b] = before.results[a];
   }
}

static unsigned cost_around(const struct orderer *o, const struct arb_instruction *instruction)
{
   const arb_instruction_list *readers = &o->readers[instruction->mark];
   unsigned cost = arb_count_all_moves(o->p->unit, instruction);
   for (unsigned i = 0; i < MIN2(readers->count, MAX_READERS); i++)
      cost += arb_count_all_moves(o->p->unit, readers->items[i]);
   return cost;
}

struct search {
   struct arb_instruction best;
   unsigned lanes, cost;
};

static void try_orders(const struct orderer *o, struct arb_instruction *instruction,
                       struct search *search, unsigned first)
{
   for (unsigned lane = first; lane < search->lanes && search->cost; lane++) {
      swap_lanes(instruction, first, lane);
      unsigned cost = lane == first ? search->cost : cost_around(o, instruction);
      if (cost < search->cost) {
         search->cost = cost;
         search->best = *instruction;
      }
      try_orders(o, instruction, search, first + 1);
      swap_lanes(instruction, first, lane);
   }
}

static bool improve_order(const struct orderer *o, struct arb_instruction *instruction)
{
   unsigned lanes = count_free_lanes(instruction),
            cost = lanes > 1 ? cost_around(o, instruction) : 0;
   if (!cost)
      return false;
   struct search search = {.best = *instruction, .lanes = lanes, .cost = cost};
   try_orders(o, instruction, &search, 0);
   *instruction = search.best;
   return search.cost < cost;
}

static void sort_by_rows(struct arb_instruction *instruction)
{
   for (unsigned end = 1; arb_follows_results(instruction) && end < instruction->width; end++)
      for (unsigned i = end; i && instruction->results[i]->row < instruction->results[i - 1]->row;
           i--)
         swap_lanes(instruction, i, i - 1);
}

/* The parts of a vector that several instructions write are best where its first reader wants. */
static void arrange_parts(const struct arb_program *p)
{
   for (unsigned i = p->instructions.count; i--;) {
      struct arb_instruction *reader = p->instructions.items[i];
      const struct arb_value *result = reader->results[0];
      if (result && result->file == FILE_TEMPORARY && arb_bundle_size(result) > reader->width)
         sort_by_rows(reader);
      for (unsigned at = 0; at < 4u * arb_info(reader)->arity; at++) {
         const struct arb_operand *operand = &reader->operands[at / 4];
         struct arb_value *value = operand->values[at % 4];
         if (value && value->file == FILE_TEMPORARY && !arb_has_one_source(operand))
            value->row = (uint8_t)arb_native_lane(reader, at % 4);
      }
   }
}

void arb_order_lanes(struct arb_program *p)
{
   struct orderer o = {.p = p};
   bool has_changed = p->unit->swizzles;
   if (has_changed)
      find_readers(&o);
   for (unsigned sweep = 0; sweep < SWEEPS && has_changed; sweep++) {
      has_changed = false;
      VECTOR_FOREACH (instruction, &p->instructions)
         has_changed |= improve_order(&o, *instruction);
   }
   arrange_parts(p);
}
