/*
 * Looks for the cut that takes the most work off the remainder for each pass that it needs. The
 * candidates are the edges of ever longer beginnings of the graph, and the single nodes that the
 * most work leads up to. The best are then filled up with more such nodes.
 */
#include <math.h>
#include <stdlib.h>

#include "compiler/arb/split.h"

/* These bound the time that a search takes, whatever the size of the graph. */
enum { MAX_BEGINNINGS = 48, MAX_TRIED_NODES = 256, MAX_SINGLES = 16, MAX_CUT_PASSES = 4 };

/* What an instruction that only splitting needs counts against one that the remainder loses. */
#define OVERHEAD_WEIGHT 0.3f
/* What it is worth to bring a lookup one phase nearer to those that a pass has. */
#define PHASE_WORK 16.0f

/* The work that a channel is taken to cost, from where there are plenty to where there are few. */
static const float channel_prices[] = {0.4f, 1.5f, 6};

static const struct cut no_cut = {.score = -INFINITY};

/* By node. A stamp says in which measuring the node was last met. */
struct mark {
   unsigned stamp, relieved_readers, phase;
   bool is_saved;
   /* For the beginning in hand. */
   bool is_inside, is_needed, prefers_saving;
   unsigned outside_readers;
   float price;
};

struct search {
   const struct remainder *r;
   const struct cut_goal *goal;
   struct arena *arena;
   struct mark *marks;
   unsigned stamp;
   unsigned excess_phases; /* of the remainder as it is */
   node_list units;        /* a lookup on each of those of the load in hand */
   node_list stack, trial, singles;
};

/* ---- Loads ---- */

bool load_fits(struct load load, struct load room)
{
   return load.work <= room.work && load.phases <= room.phases && load.lookups <= room.lookups &&
          load.late_lookups <= room.late_lookups && load.units <= room.units && !load.mixes_levels;
}

static bool is_scratch_lookup(const struct translation *t, const struct node *node)
{
   return node->sampler >= (int)first_scratch_sampler(t);
}

static unsigned unit_of(const struct translation *t, const struct node *node)
{
   return is_scratch_lookup(t, node) ? ~(unsigned)node->sampler : t->uniforms[node->sampler].u;
}

static void add_load(struct search *s, struct load *load, struct node *node)
{
   load->work += node->work;
   load->phases = MAX2(load->phases, node->phase);
   if (node->sampler < 0)
      return;
   load->lookups++;
   load->late_lookups += node->has_own_coordinate;
   s->units.count = load->units;
   VECTOR_FOREACH (known, &s->units) {
      if (unit_of(s->r->t, *known) == unit_of(s->r->t, node)) {
         load->mixes_levels |= (*known)->level != node->level;
         return;
      }
   }
   VECTOR_PUSH(s->arena, &s->units, node);
   load->units++;
}

struct load measure_remainder(const struct remainder *r)
{
   struct search s = {.r = r, .arena = r->g->c->scratch};
   struct load load = {0};
   VECTOR_FOREACH (node, &r->nodes)
      add_load(&s, &load, *node);
   return load;
}

/* ---- Scoring a cut ---- */

static struct mark *mark_of(const struct search *s, const struct node *node)
{
   return &s->marks[node->index];
}

static void meet(struct search *s, struct node *node)
{
   struct mark *mark = mark_of(s, node);
   if (mark->stamp == s->stamp)
      return;
   mark->stamp = s->stamp;
   mark->relieved_readers = 0;
   mark->is_saved = false;
   VECTOR_PUSH(s->arena, &s->stack, node);
}

/* Of all that the nodes depend on. It stops once that is too much. */
static struct load measure_cone(struct search *s, const node_list *nodes)
{
   struct load load = {0};
   s->stamp++;
   s->stack.count = 0;
   VECTOR_FOREACH (node, nodes)
      meet(s, *node);
   while (s->stack.count && load.work <= s->goal->room.work) {
      struct node *node = VECTOR_POP(&s->stack);
      add_load(s, &load, node);
      VECTOR_FOREACH (operand, &node->operands)
         meet(s, *operand);
   }
   return load;
}

static float relief_of(const struct search *s, const struct node *node)
{
   return node->work + (is_scratch_lookup(s->r->t, node) ? s->r->unit_work : 0);
}

/* The work that only these nodes need. Drops those that only the others need. */
static float measure_relief(struct search *s, node_list *nodes)
{
   float relief = 0;
   VECTOR_FOREACH (node, nodes) {
      mark_of(s, *node)->is_saved = true;
      VECTOR_PUSH(s->arena, &s->stack, *node);
   }
   while (s->stack.count) {
      const struct node *node = VECTOR_POP(&s->stack);
      relief += relief_of(s, node);
      VECTOR_FOREACH (operand, &node->operands) {
         struct mark *mark = mark_of(s, *operand);
         if (++mark->relieved_readers == (*operand)->reader_count && !mark->is_saved)
            VECTOR_PUSH(s->arena, &s->stack, *operand);
      }
   }
   unsigned kept = 0;
   VECTOR_FOREACH (node, nodes)
      if (mark_of(s, *node)->relieved_readers < (*node)->reader_count)
         nodes->items[kept++] = *node;
   nodes->count = kept;
   return relief;
}

/* How many more phases the remainder would have than a pass, once the cut in hand is made. */
static unsigned count_excess_phases(struct search *s)
{
   enum { PHASE_OF_TARGETS = 2 };
   unsigned most = s->goal->room.phases;
   VECTOR_FOREACH (item, &s->r->nodes) {
      struct mark *mark = mark_of(s, *item);
      mark->phase = 1;
      VECTOR_FOREACH (operand, &(*item)->operands)
         mark->phase = MAX2(mark->phase, mark_of(s, *operand)->phase);
      mark->phase += (*item)->has_own_coordinate;
      if (mark->stamp == s->stamp && mark->is_saved)
         mark->phase = PHASE_OF_TARGETS;
      most = MAX2(most, mark->phase);
   }
   return most - s->goal->room.phases;
}

/* As plan_saving() fills them: the longest runs of channels first. */
static unsigned count_targets(const node_list *nodes)
{
   unsigned pieces[5] = {0};
   VECTOR_FOREACH (node, nodes)
      for (unsigned size = 1; size <= 4; size++)
         pieces[size] += (*node)->pieces[size];
   unsigned loose = pieces[1] - MIN2(pieces[1], pieces[3]);
   return pieces[4] + pieces[3] + (2 * pieces[2] + loose + 3) / 4;
}

static float score_of(float gain, float overhead, unsigned passes)
{
   float score = gain - OVERHEAD_WEIGHT * MIN2(overhead, fabsf(gain));
   return score > 0 ? score / (float)passes : score * (float)passes;
}

/* It may give no cut in place of one that cannot beat the rival's score. */
static struct cut score_trial(struct search *s, float rival)
{
   const struct cut_goal *goal = s->goal;
   node_list *nodes = &s->trial;
   struct load load = measure_cone(s, nodes);
   if (!nodes->count || !load_fits(load, goal->room))
      return no_cut;
   float relief = measure_relief(s, nodes), cone_work = load.work, write_work = 0;
   unsigned targets = count_targets(nodes), passes = (targets + goal->buffers - 1) / goal->buffers;
   float read_work = (float)targets * (1 + s->r->unit_work);
   VECTOR_FOREACH (node, nodes) {
      read_work += (*node)->read_work;
      write_work = MAX2(write_work, (*node)->write_work);
   }
   load.work += write_work * (float)MIN2(targets, goal->buffers);
   if (passes > MAX_CUT_PASSES || !load_fits(load, goal->room))
      return no_cut;
   float overhead = MAX2(cone_work - relief, 0) + read_work;
   float gain = fminf(relief - read_work, goal->relief);
   if (score_of(gain + PHASE_WORK * (float)s->excess_phases, overhead, passes) <= rival)
      return no_cut;
   if (s->excess_phases)
      gain += PHASE_WORK * ((float)s->excess_phases - (float)count_excess_phases(s));
   return (struct cut){.nodes = *nodes, .load = load, .score = score_of(gain, overhead, passes)};
}

/* Takes the trial if it is the better one. */
static void offer_trial(struct search *s, struct cut *best)
{
   struct cut cut = score_trial(s, best->score);
   if (cut.score <= best->score)
      return;
   s->trial = best->nodes;
   *best = cut;
}

/* ---- Beginnings ---- */

/* Saves what is read from outside, or else computes it again from what is cheaper to save. */
static void find_edge(struct search *s, const node_list *inside, float channel_price)
{
   VECTOR_FOREACH (item, inside) {
      const struct node *node = *item;
      struct mark *mark = mark_of(s, node);
      float again = node->work, saving = node->read_work + channel_price * (float)node->channels;
      VECTOR_FOREACH (operand, &node->operands)
         again += mark_of(s, *operand)->outside_readers ? 0 : mark_of(s, *operand)->price;
      mark->prefers_saving = !node->must_stay && saving < again;
      mark->price = mark->prefers_saving ? saving : again;
      mark->is_needed = mark->outside_readers;
   }
   s->trial.count = 0;
   for (unsigned i = inside->count; i--;) {
      struct node *node = inside->items[i];
      const struct mark *mark = mark_of(s, node);
      if (mark->is_needed && mark->prefers_saving)
         VECTOR_PUSH(s->arena, &s->trial, node);
      else if (mark->is_needed)
         VECTOR_FOREACH (operand, &node->operands)
            mark_of(s, *operand)->is_needed = true;
   }
}

/* The nodes that one pass could take in their order, leaving out what it has no lookups for. */
static node_list find_longest_beginning(struct search *s)
{
   node_list inside = {0};
   struct load load = {0};
   VECTOR_FOREACH (item, &s->r->nodes) {
      bool is_ready = true;
      VECTOR_FOREACH (operand, &(*item)->operands)
         is_ready &= mark_of(s, *operand)->is_inside;
      struct load more = load;
      if (is_ready)
         add_load(s, &more, *item);
      if (more.work > s->goal->room.work)
         break;
      if (!is_ready || !load_fits(more, s->goal->room))
         continue;
      load = more;
      mark_of(s, *item)->is_inside = true;
      VECTOR_PUSH(s->arena, &inside, *item);
   }
   return inside;
}

static void try_beginnings(struct search *s, struct cut *best)
{
   node_list all = find_longest_beginning(s), inside = all;
   unsigned stride = (all.count + MAX_BEGINNINGS - 1) / MAX_BEGINNINGS;
   for (inside.count = 1; inside.count <= all.count; inside.count++) {
      const struct node *node = VECTOR_LAST(&inside);
      mark_of(s, node)->outside_readers = node->reader_count;
      VECTOR_FOREACH (operand, &node->operands)
         mark_of(s, *operand)->outside_readers--;
      for (size_t i = 0; (all.count - inside.count) % stride == 0 && i < COUNT_OF(channel_prices);
           i++) {
         find_edge(s, &inside, channel_prices[i]);
         offer_trial(s, best);
      }
   }
}

/* ---- Single nodes ---- */

struct single {
   struct node *node;
   unsigned dominator; /* the nearest node on all its ways to the outputs; at first 0 */
   float relief, worth;
};

static int compare_singles(const void *left, const void *right)
{
   const struct single *a = left, *b = right;
   if (a->worth != b->worth)
      return a->worth > b->worth ? -1 : 1;
   return a->node->index < b->node->index ? -1 : 1;
}

static unsigned common_dominator(const struct single *singles, unsigned a, unsigned b)
{
   while (a != b) {
      unsigned *earlier = a < b ? &a : &b;
      *earlier = singles[*earlier].dominator;
   }
   return a;
}

/* The index after the last node's stands for the outputs. */
static void find_dominators(const node_list *nodes, struct single *singles)
{
   for (unsigned i = nodes->count; i--;) {
      if (nodes->items[i]->is_output)
         singles[i].dominator = nodes->count;
      VECTOR_FOREACH (operand, &nodes->items[i]->operands) {
         unsigned *known = &singles[(*operand)->index].dominator;
         *known = *known ? common_dominator(singles, *known, i) : i;
      }
   }
}

static void find_singles(struct search *s)
{
   const node_list *nodes = &s->r->nodes;
   struct single *singles = ARENA_ARRAY(s->arena, struct single, nodes->count + 1);
   find_dominators(nodes, singles);
   for (unsigned i = 0; i < nodes->count; i++) {
      struct single *single = &singles[i];
      const struct node *node = single->node = nodes->items[i];
      single->relief += relief_of(s, node);
      singles[single->dominator].relief += single->relief;
      bool may_fit = !node->must_stay && single->relief <= 2 * s->goal->room.work &&
                     node->phase <= s->goal->room.phases;
      single->worth =
         may_fit ? (single->relief - node->read_work) / (float)MAX2(node->channels, 2) : -INFINITY;
   }
   qsort(singles, nodes->count, sizeof *singles, compare_singles);
   for (unsigned i = 0; i < MIN2(nodes->count, MAX_TRIED_NODES) && isfinite(singles[i].worth) &&
                        s->singles.count < MAX_SINGLES;
        i++) {
      s->trial.count = 0;
      VECTOR_PUSH(s->arena, &s->trial, singles[i].node);
      if (score_trial(s, -INFINITY).nodes.count)
         VECTOR_PUSH(s->arena, &s->singles, singles[i].node);
   }
}

static void try_adding(struct search *s, const node_list *start, struct node *node,
                       struct cut *best)
{
   s->trial.count = 0;
   VECTOR_FOREACH (member, start)
      if (*member != node)
         VECTOR_PUSH(s->arena, &s->trial, *member);
   VECTOR_PUSH(s->arena, &s->trial, node);
   offer_trial(s, best);
}

struct cut find_cut(const struct remainder *r, const struct cut_goal *goal)
{
   struct arena *arena = r->g->c->scratch;
   struct search s = {.r = r,
                      .goal = goal,
                      .arena = arena,
                      .marks = ARENA_ARRAY(arena, struct mark, r->nodes.count)};
   s.excess_phases = count_excess_phases(&s);
   struct cut edge = no_cut, single = no_cut;
   try_beginnings(&s, &edge);
   find_singles(&s);
   VECTOR_FOREACH (node, &s.singles)
      try_adding(&s, &(node_list){0}, *node, &single);
   VECTOR_FOREACH (node, &s.singles) {
      try_adding(&s, &edge.nodes, *node, &edge);
      try_adding(&s, &single.nodes, *node, &single);
   }
   return edge.score >= single.score ? edge : single;
}
