/* Gives each bundle a register, and each of its values a component, in one pass. */
#include "compiler/arb/backend.h"
#include "compiler/arb/cost.h"

struct allocator {
   uint8_t *busy; /* a mask of components for each register */
   unsigned count, first_with_room;
   bool keeps_order;
};

static bool has_room(unsigned busy, const struct arb_value *bundle)
{
   const struct arb_value *v = bundle;
   unsigned size = 0;
   do {
      if (v->component != UNPLACED && busy >> v->component & 1)
         return false;
      size++;
      v = v->next_in_bundle;
   } while (v != bundle);
   return size + (unsigned)__builtin_popcount(busy) <= 4;
}

static void occupy(uint8_t *busy, struct arb_value *v, int index, int component)
{
   v->index = index;
   v->component = (int8_t)component;
   *busy |= 1 << component;
}

/* Those with a fixed component choose first, and then those whose own row is free. */
static void place_bundle(uint8_t *busy, struct arb_value *bundle, int index)
{
   for (unsigned round = 0; round < 3; round++) {
      struct arb_value *v = bundle;
      do {
         if (round == 0 && v->component != UNPLACED)
            occupy(busy, v, index, v->component);
         else if (round == 1 && v->index == UNPLACED && !(*busy >> v->row & 1))
            occupy(busy, v, index, v->row);
         else if (round == 2 && v->index == UNPLACED)
            occupy(busy, v, index, __builtin_ctz(~*busy));
         v = v->next_in_bundle;
      } while (v != bundle);
   }
}

/* The unplaced value that goes next: the lowest row among the first of each instruction. */
static struct arb_value *next_in_order(struct arb_value *bundle)
{
   struct arb_value *v = bundle, *next = NULL;
   do {
      unsigned lane = arb_native_component(v);
      bool is_first = !arb_follows_results(v->writer) || !lane ||
                      v->writer->results[lane - 1]->index != UNPLACED;
      if (v->index == UNPLACED && is_first && (!next || v->row < next->row))
         next = v;
      v = v->next_in_bundle;
   } while (v != bundle);
   return next;
}

/* A driver that rebuilds vectors keeps results in the order of their components. */
static void place_in_order(uint8_t *busy, struct arb_value *bundle, int index)
{
   unsigned left = 0;
   struct arb_value *v = bundle;
   do {
      if (v->component != UNPLACED)
         occupy(busy, v, index, v->component);
      else
         left++;
      v = v->next_in_bundle;
   } while (v != bundle);
   for (unsigned lowest = 0; (v = next_in_order(bundle)); left--) {
      unsigned vacant = ~*busy & 0xfu << lowest & 0xf, from_row = vacant & 0xfu << v->row;
      int component =
         __builtin_ctz((unsigned)__builtin_popcount(from_row) >= left ? from_row : vacant);
      occupy(busy, v, index, component);
      lowest = (unsigned)component + 1;
   }
}

/* Indirections count whole registers, so a lookup does not share one with a stranger. */
static void allocate(struct allocator *a, struct arb_value *bundle, bool needs_empty_register)
{
   while (a->first_with_room < a->count && a->busy[a->first_with_room] == 0xf)
      a->first_with_room++;
   unsigned index = a->first_with_room;
   while (index < a->count &&
          (needs_empty_register ? a->busy[index] : !has_room(a->busy[index], bundle)))
      index++;
   a->count += index == a->count;
   (a->keeps_order ? place_in_order : place_bundle)(&a->busy[index], bundle, (int)index);
}

static void release(struct allocator *a, const struct arb_value *value)
{
   a->busy[value->index] &= ~(1u << value->component);
   a->first_with_room = MIN2(a->first_with_room, (unsigned)value->index);
}

/* A value from before a loop has to outlast every iteration of it. */
static void find_last_uses(struct arb_program *p)
{
   struct span {
      unsigned first, last;
   } *open = ARENA_ARRAY(p->arena, struct span, p->loop_depth + 1);
   struct arb_instruction **list = p->instructions.items;
   unsigned depth = 0;
   for (unsigned i = p->instructions.count; i--;)
      for (unsigned lane = 0; lane < list[i]->width && list[i]->results[lane]; lane++)
         list[i]->results[lane]->first_write = i;

   for (unsigned i = 0; i < p->instructions.count; i++) {
      if (list[i]->opcode == ARB_REP) {
         open[depth] = (struct span){i, i + 1};
         while (list[open[depth].last]->opcode != ARB_END ||
                list[open[depth].last]->loop != list[i]->loop)
            open[depth].last++;
         depth++;
      }
      depth -= list[i]->opcode == ARB_END;
      ARB_FOREACH_SOURCE (source, list[i]) {
         unsigned outermost = 0;
         while (outermost < depth && open[outermost].first < source->first_write)
            outermost++;
         source->last_use = MAX2(source->last_use, outermost < depth ? open[outermost].last : i);
      }
      for (unsigned lane = 0; lane < list[i]->width && list[i]->results[lane]; lane++)
         list[i]->results[lane]->last_use = MAX2(list[i]->results[lane]->last_use, i + 1);
   }
}

void arb_allocate_registers(struct arb_program *p)
{
   find_last_uses(p);

   struct allocator a = {.busy = ARENA_ARRAY(p->arena, uint8_t, p->instructions.count + 1),
                         .keeps_order = p->unit->rebuilds_vectors};
   struct arb_value **dying = ARENA_ARRAY(p->arena, struct arb_value *, p->instructions.count + 1);
   for (unsigned i = 0; i < p->instructions.count; i++) {
      const struct arb_instruction *instruction = p->instructions.items[i];
      for (const struct arb_value *value = dying[i]; value; value = value->next_to_die)
         release(&a, value);
      struct arb_value *const *results = instruction->results;
      if (!results[0] || results[0]->file != FILE_TEMPORARY)
         continue;
      if (results[0]->index == UNPLACED)
         allocate(&a, results[0], arb_is_texture(instruction) || results[0]->is_coordinate);
      for (unsigned lane = 0; lane < instruction->width; lane++) {
         if (results[lane]->first_write != i)
            continue;
         results[lane]->next_to_die = dying[results[lane]->last_use];
         dying[results[lane]->last_use] = results[lane];
      }
   }
   p->temporary_count = a.count;
}
