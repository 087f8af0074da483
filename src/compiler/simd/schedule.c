/*
 * Puts each value in the innermost region that holds all its uses, but in no loop that it does not
 * change in. Uses come after a value, so one walk from the last value to the first is enough.
 */
#include "compiler/simd/schedule.h"

/* Past this depth a select makes no regions, which bounds the walks up the tree. */
enum { MAX_BRANCH_DEPTH = 32 };

struct scheduler {
   struct arena *arena;
   struct schedule schedule;
   const struct placement **last_select; /* by the id of its condition */
};

static struct region *new_region(struct scheduler *s, struct region *parent)
{
   struct region *region = ARENA_NEW(s->arena, struct region);
   if (parent)
      *region = (struct region){.parent = parent, .depth = parent->depth + 1, .loop = parent->loop};
   return region;
}

static struct region *common_region(struct region *a, struct region *b)
{
   while (a && a != b) {
      if (a->depth > b->depth)
         a = a->parent;
      else
         b = b->parent;
   }
   return b;
}

static void use(struct scheduler *s, const struct ssa_value *v, struct region *region)
{
   struct placement *placement = &s->schedule.placements[v->id];
   placement->use_count++;
   if (v->rate < SSA_RATE_VARYING)
      return;
   while (region->loop != v->loop)
      region = region->parent;
   placement->region = common_region(placement->region, region);
}

static void add_to_region(struct scheduler *s, struct ssa_value *v, struct region *region)
{
   s->schedule.placements[v->id].next = region->first;
   region->first = v;
   for (unsigned cost = value_cost(v); region; region = region->parent) {
      region->cost += cost;
      region->is_started = true;
   }
}

/*
 * Selects on one condition share their sides, until a value is put in one: that value could depend
 * on an earlier select, which must then not wait for it.
 */
static void place_select(struct scheduler *s, const struct ssa_value *v)
{
   struct placement *placement = &s->schedule.placements[v->id];
   const struct placement **last = &s->last_select[v->operands[0]->id];
   for (unsigned i = 0; i < 2; i++) {
      bool shares = *last && (*last)->region == placement->region && !(*last)->sides[i]->is_started;
      placement->sides[i] = shares ? (*last)->sides[i] : new_region(s, placement->region);
      use(s, v->operands[1 + i], placement->sides[i]);
   }
   use(s, v->operands[0], placement->region);
   *last = placement;
}

static void place_loop(struct scheduler *s, const struct ssa_loop *loop)
{
   struct loop_schedule *parts = &s->schedule.loops[loop->index];
   struct region *around = NULL;
   VECTOR_FOREACH (result, &parts->results)
      around = common_region(around, s->schedule.placements[(*result)->id].region);
   INVARIANT(around);
   add_to_region(s, parts->results.items[0], around);
   parts->head = new_region(s, around);
   parts->head->loop = loop;
   parts->tail = new_region(s, parts->head);

   use(s, loop->again, parts->head);
   if (loop_discard(loop))
      use(s, loop_discard(loop), around);
   VECTOR_FOREACH (result, &parts->results)
      use(s, (*result)->operands[0], parts->head);
   VECTOR_FOREACH (phi, &parts->phis) {
      use(s, (*phi)->operands[0], around);
      use(s, (*phi)->operands[1], parts->tail);
   }
}

static void place(struct scheduler *s, struct ssa_value *v)
{
   const struct ssa_loop *loop = ssa_owning_loop(v);
   if (loop) {
      if (v == s->schedule.loops[loop->index].results.items[0])
         place_loop(s, loop);
      return;
   }
   struct region *region = s->schedule.placements[v->id].region;
   add_to_region(s, v, region);
   if (v->op == SSA_SELECT && region->depth < MAX_BRANCH_DEPTH)
      place_select(s, v);
   else
      for (unsigned i = 0; i < v->operand_count; i++)
         use(s, v->operands[i], region);
}

static void list_loop_values(struct scheduler *s, const struct ssa_graph *g)
{
   VECTOR_FOREACH (item, &g->values) {
      struct ssa_value *v = *item;
      if (v->is_live && v->op == SSA_PHI)
         VECTOR_PUSH(s->arena, &s->schedule.loops[v->loop->index].phis, v);
      if (v->is_live && v->op == SSA_RESULT)
         VECTOR_PUSH(s->arena, &s->schedule.loops[ssa_owning_loop(v)->index].results, v);
   }
}

static void find_varying(struct placement *placements, const struct ssa_graph *g)
{
   bool changed = true;
   for (unsigned sweep = 0; changed; sweep++) {
      changed = false;
      VECTOR_FOREACH (item, &g->values) {
         const struct ssa_value *v = *item;
         if (!v->is_live || placements[v->id].is_varying)
            continue;
         bool varies =
            v->op == SSA_INPUT || v->op == SSA_TEXTURE || ssa_ops[v->op].is_access ||
            (v->op == SSA_PHI && sweep >= SSA_MAX_SWEEPS) ||
            (v->op == SSA_RESULT && placements[ssa_owning_loop(v)->again->id].is_varying);
         for (unsigned i = 0; i < v->operand_count; i++)
            varies |= placements[v->operands[i]->id].is_varying;
         changed |= placements[v->id].is_varying = varies;
      }
   }
}

struct schedule schedule_graph(const struct ssa_graph *g)
{
   struct scheduler s = {.arena = g->c->scratch};
   s.last_select = ARENA_ARRAY(s.arena, const struct placement *, g->values.count);
   s.schedule.placements = ARENA_ARRAY(s.arena, struct placement, g->values.count);
   s.schedule.loops = ARENA_ARRAY(s.arena, struct loop_schedule, g->loops.count);
   s.schedule.root = new_region(&s, NULL);
   s.schedule.kept = new_region(&s, s.schedule.root);

   list_loop_values(&s, g);
   VECTOR_FOREACH (output, &g->outputs)
      if (*output)
         use(&s, *output, *output == graph_discard(g) ? s.schedule.root : s.schedule.kept);
   for (unsigned id = g->values.count; id--;) {
      struct ssa_value *v = g->values.items[id];
      if (v->is_live && v->rate == SSA_RATE_VARYING)
         place(&s, v);
   }
   find_varying(s.schedule.placements, g);
   return s.schedule;
}
