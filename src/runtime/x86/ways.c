/*
 * Most instructions of a shader wait for the one before. So several vectors, the ways of a group,
 * take turns at short runs of them, and the CPU overlaps those runs.
 */
#include "runtime/x86/listing.h"

/* More lines than this would no longer fit the CPU's cache of decoded instructions. */
enum { MOST_WAYS = 4, MOST_INTERLEAVED_LINES = 3000 };
/*
 * In lines. A longer run hides less latency, and a shorter one keeps more values in registers,
 * which lookups and 32-bit code are short of.
 */
enum { SHORTEST_RUN = 3, SHORTEST_RUN_IN_32_BITS = 8, SHORTEST_RUN_AT_LOOKUPS = 16 };
enum { LEEWAY_OF_RUN = 3 };
/* The CPU sees all ways of so short a loop at once, so each can be a single run. */
enum { LONGEST_WHOLE_LOOP = 24 };

struct interleaver {
   struct listing *l;
   line_list old;
   value *copies;       /* by value: that of way 1, which those of the other ways follow */
   unsigned *last_read; /* by value */
   int *waiting;        /* by line: how many values that vary are needed after it */
};

static void drop_unused(struct listing *l)
{
   struct line *end = l->lines.items + l->lines.count, *kept = end;
   for (unsigned i = l->lines.count; i--;) {
      const struct line *line = &l->lines.items[i];
      if (!line_is_control(line) && line->op != X86_MOVAPS_STORE &&
          !value_info(l, line->result)->is_needed)
         continue;
      EACH_SOURCE (v, line)
         value_info(l, v)->is_needed = true;
      *--kept = *line;
   }
   l->lines = (line_list){.items = kept, .count = end - kept};
   value_info(l, 0)->is_needed = false;
}

/*
 * Several lookups hide each other's latency, and need all the registers. They are known by their
 * loads from tables, of which a linear filter has two for each lane.
 */
static unsigned choose_ways(const struct listing *l)
{
   unsigned usual_lines = 0, loads = 0, lanes = x86_lanes(l->target);
   bool is_seldom = false;
   VECTOR_FOREACH (line, &l->lines) {
      is_seldom = line->op == LINE_SELDOM || (is_seldom && line->op != LINE_END_SELDOM);
      usual_lines += !is_seldom;
      loads += !is_seldom && line->table;
   }
   bool is_mostly_lookups = loads >= 4 * 2 * lanes && 12 * loads >= usual_lines;
   unsigned ways = is_mostly_lookups ? 2 : MOST_WAYS;
   while (ways > 1 && ways * usual_lines > MOST_INTERLEAVED_LINES)
      ways /= 2;
   return ways;
}

static void find_last_reads(struct interleaver *t)
{
   for (unsigned at = 0; at < t->old.count; at++)
      EACH_SOURCE (v, &t->old.items[at])
         t->last_read[v] = at;
}

/* What all ways share of a loop's condition is applied once, to the union of the rest. */
static void share_bounds(struct interleaver *t)
{
   for (unsigned at = 1; at < t->old.count; at++) {
      const struct line *test = &t->old.items[at], *both = test - 1;
      if (test->op == LINE_WHILE && both->op == X86_ANDPS && both->result == test->operands[0] &&
          t->last_read[both->result] == at && !value_info(t->l, both->operands[1])->varies)
         value_info(t->l, both->result)->varies = false;
   }
}

static void count_waiting(struct interleaver *t)
{
   for (unsigned at = 0; at < t->old.count; at++) {
      value result = t->old.items[at].result;
      const struct value_info *info = value_info(t->l, result);
      if (info->kind != VALUE_ROW && info->varies && t->last_read[result] > at) {
         t->waiting[at]++;
         t->waiting[t->last_read[result]]--;
         t->last_read[result] = 0; /* a variable counts once */
      }
      t->waiting[at] += at ? t->waiting[at - 1] : 0;
   }
}

static value in_way(struct interleaver *t, value v, unsigned way)
{
   struct value_info info = *value_info(t->l, v);
   if (!way || !info.varies)
      return v;
   if (!t->copies[v]) {
      t->copies[v] = t->l->values.count;
      for (unsigned i = 1; i < t->l->ways; i++) {
         info.offset += x86_vector_bytes(t->l->target);
         info.bits += x86_lanes(t->l->target);
         listing_add_value(t->l, info);
      }
   }
   return t->copies[v] + way - 1;
}

static void add_in_way(struct interleaver *t, struct line line, unsigned way)
{
   if (way && !line_is_control(&line) && !value_info(t->l, line.result)->varies)
      return;
   line.result = in_way(t, line.result, way);
   line.index = in_way(t, line.index, way);
   for (unsigned i = 0; i < COUNT_OF(line.operands); i++)
      line.operands[i] = in_way(t, line.operands[i], way);
   VECTOR_PUSH(t->l->arena, &t->l->lines, line);
}

/* All ways must have come this far before any goes on. */
static bool is_barrier(const struct listing *l, const struct line *line)
{
   const struct value_info *result = value_info(l, line->result);
   if (line_is_control(line))
      return line->op != LINE_SELDOM && line->op != LINE_END_SELDOM;
   return !result->varies &&
          (result->kind == VALUE_VARIABLE || value_info(l, line->operands[0])->varies);
}

/* A branch is taken if any way needs it. */
static void add_barrier(struct interleaver *t, struct line line)
{
   value condition = line.operands[0];
   for (unsigned way = 1; way < t->l->ways && value_info(t->l, condition)->varies; way++) {
      struct line either = {.op = X86_ORPS,
                            .operands = {line.operands[0], in_way(t, condition, way)}};
      either.result = line.operands[0] = listing_add_value(t->l, (struct value_info){0});
      VECTOR_PUSH(t->l->arena, &t->l->lines, either);
   }
   VECTOR_PUSH(t->l->arena, &t->l->lines, line);
}

/* A run ends where the fewest values wait, but not within a seldom branch. */
static unsigned find_run_end(struct interleaver *t, unsigned first, unsigned shortest)
{
   unsigned best = 0;
   for (unsigned end = first, count = 1; count <= LEEWAY_OF_RUN * shortest; count++) {
      const struct line *line = &t->old.items[end++];
      if (line->op == LINE_SELDOM)
         while (t->old.items[end++].op != LINE_END_SELDOM) {
         }
      if (end == t->old.count || is_barrier(t->l, &t->old.items[end]))
         return end;
      if (count >= shortest && (!best || t->waiting[end - 1] < t->waiting[best - 1]))
         best = end;
   }
   return best;
}

/* Returns the next barrier, or the end. */
static unsigned add_stretch(struct interleaver *t, unsigned first)
{
   unsigned barrier = first;
   unsigned shortest = t->l->target.is_64_bit ? SHORTEST_RUN : SHORTEST_RUN_IN_32_BITS;
   for (; barrier < t->old.count && !is_barrier(t->l, &t->old.items[barrier]); barrier++)
      if (t->old.items[barrier].table)
         shortest = SHORTEST_RUN_AT_LOOKUPS;
   if (barrier - first <= LONGEST_WHOLE_LOOP && first && t->old.items[first - 1].op == LINE_LOOP)
      shortest = barrier - first;
   for (unsigned end; first < barrier; first = end) {
      end = find_run_end(t, first, shortest);
      for (unsigned way = 0; way < t->l->ways; way++)
         for (unsigned at = first; at < end; at++)
            add_in_way(t, t->old.items[at], way);
   }
   return barrier;
}

void x86_interleave_ways(struct listing *l)
{
   drop_unused(l);
   l->ways = choose_ways(l);
   if (l->ways == 1)
      return;
   struct interleaver t = {
      .l = l,
      .old = l->lines,
      .copies = ARENA_ARRAY(l->arena, value, l->values.count),
      .last_read = ARENA_ARRAY(l->arena, unsigned, l->values.count),
      .waiting = ARENA_ARRAY(l->arena, int, l->lines.count),
   };
   find_last_reads(&t);
   share_bounds(&t);
   count_waiting(&t);
   l->lines = (line_list){.capacity = l->ways * t.old.count};
   l->lines.items = ARENA_ARRAY(l->arena, struct line, l->lines.capacity);
   for (unsigned first = 0; first < t.old.count;) {
      if (is_barrier(l, &t.old.items[first]))
         add_barrier(&t, t.old.items[first++]);
      else
         first = add_stretch(&t, first);
   }
}
