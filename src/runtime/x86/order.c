/*
 * A CPU looks only a few dozen vector instructions ahead, and most of those wait for the one
 * before. So where a line would wait, a later one that need not goes first, while registers last.
 * Lines move only within a stretch, which ends at any line of control but a seldom branch.
 */
#include "runtime/x86/listing.h"

enum {
   /* Time is counted in lines. */
   LINES_PER_CYCLE = 3,
   /* An index goes through memory and a general register, and then the load itself takes time. */
   INDEX_CYCLES = 20,
   LOAD_CYCLES = 8,
   /* Those that a line may need for a moment, besides the results that wait. */
   WORKING_REGISTERS = 3,
   /* These bound the work for each line. */
   MOST_CANDIDATES = 32,
   LONGEST_STRETCH = 4096,
};

/* One line, or a whole seldom branch. Tasks are numbered from 1, in the old order. */
struct task {
   unsigned first, end; /* lines */
   unsigned unmet;      /* how many of those that it must follow are not placed yet */
   unsigned followers;  /* a link */
   unsigned earliest;   /* the time at which its operands are there */
   unsigned latency;
   unsigned sources[3]; /* the tasks whose results it reads from registers, or 0 */
   unsigned reads_left; /* of its own result, likewise */
   int usually_held;    /* how many results wait in registers before it, in the old order */
};

/* An entry of a list of tasks. Link 0 ends each list. */
struct link {
   unsigned task, delay, next;
};

/* The last task that wrote a value, and a link to those that have read it since. */
struct access {
   unsigned writer, readers;
};

struct orderer {
   struct listing *l;
   line_list old;
   struct access *accesses; /* by value */
   int loop_depth;
   /* Of the stretch at hand: */
   unsigned first_task, now;
   int held;
   int variables; /* that it writes for a loop, which would rather keep them in registers */
   struct task *tasks;
   unsigned task_count;
   VECTOR(struct link) links;
   VECTOR(unsigned) candidates; /* the tasks with nothing unmet; the oldest is last */
};

/* ---- What must follow what ---- */

static unsigned latency(const struct line *line)
{
   if (line_is_control(line) || line->op == X86_MOVAPS)
      return 0;
   unsigned properties = x86_ops[line->op].properties;
   if (line->table)
      return LINES_PER_CYCLE * LOAD_CYCLES;
   return LINES_PER_CYCLE * (properties & SLOWEST ? 12 : properties & SLOW ? 4 : 1);
}

static void prepend(struct orderer *o, unsigned *list, unsigned task, unsigned delay)
{
   VECTOR_PUSH(o->l->arena, &o->links, {.task = task, .delay = delay, .next = *list});
   *list = o->links.count - 1;
}

#define EACH_LINK(each, o, list)                                \
   for (struct link each = (o)->links.items[list]; (each).task; \
        (each) = (o)->links.items[(each).next])

static void follow(struct orderer *o, unsigned task, unsigned earlier, unsigned delay)
{
   if (earlier < o->first_task || earlier == task)
      return;
   o->tasks[task].unmet++;
   prepend(o, &o->tasks[earlier].followers, task, delay);
}

/* Several values may stand for one of a lookup's rows, so those all count as one variable. */
static bool is_lookup_row(const struct value_info *info)
{
   return info->kind == VALUE_ROW && info->offset < LOOKUP_ROWS * sizeof(union row);
}

static struct access *access_of(const struct orderer *o, value v)
{
   return &o->accesses[is_lookup_row(value_info(o->l, v)) ? 0 : v];
}

static void note_read(struct orderer *o, unsigned task, value v, unsigned delay)
{
   if (!v)
      return;
   struct access *access = access_of(o, v);
   follow(o, task, access->writer, o->tasks[access->writer].latency + delay);
   if (value_info(o->l, v)->kind == VALUE_VARIABLE || is_lookup_row(value_info(o->l, v)))
      prepend(o, &access->readers, task, 0);
}

static void note_write(struct orderer *o, unsigned task, value v)
{
   if (!v)
      return;
   struct access *access = access_of(o, v);
   follow(o, task, access->writer, o->tasks[access->writer].latency);
   EACH_LINK (reader, o, access->readers)
      follow(o, task, reader.task, 0);
   *access = (struct access){.writer = task};
}

static void find_sources(struct orderer *o, struct task *task, const struct line *line)
{
   for (unsigned i = 0; i < COUNT_OF(line->operands); i++) {
      value v = line->operands[i];
      unsigned writer = o->accesses[v].writer;
      if (value_info(o->l, v)->kind == VALUE_COMPUTED && writer >= o->first_task &&
          writer != task->sources[0] && writer != task->sources[1]) {
         task->sources[i] = writer;
         o->tasks[writer].reads_left++;
      }
   }
}

/* Returns the line after it. */
static unsigned add_task(struct orderer *o, unsigned first)
{
   const struct line *line = &o->old.items[first];
   unsigned number = o->task_count++;
   struct task *task = &o->tasks[number];
   *task = (struct task){.first = first, .end = first + 1, .latency = latency(line)};
   while (line->op == LINE_SELDOM && o->old.items[task->end - 1].op != LINE_END_SELDOM)
      task->end++;
   find_sources(o, task, line);
   o->variables += o->loop_depth && value_info(o->l, line->result)->kind == VALUE_VARIABLE;
   for (; line < o->old.items + task->end; line++) {
      for (unsigned i = 0; i < COUNT_OF(line->operands); i++)
         note_read(o, number, line->operands[i], 0);
      note_read(o, number, line->index, INDEX_CYCLES * LINES_PER_CYCLE);
      note_write(o, number, line->result);
   }
   return task->end;
}

/* ---- Results that wait in registers ---- */

static int gain_in_held(const struct orderer *o, const struct task *task)
{
   int gain = task->reads_left > 0;
   for (unsigned i = 0; i < COUNT_OF(task->sources); i++)
      gain -= o->tasks[task->sources[i]].reads_left == 1;
   return gain;
}

static void count_reads(struct orderer *o, const struct task *task, int change)
{
   for (unsigned i = 0; i < COUNT_OF(task->sources); i++)
      if (task->sources[i])
         o->tasks[task->sources[i]].reads_left += change;
}

static void find_usually_held(struct orderer *o)
{
   struct task *first = o->tasks + o->first_task, *end = o->tasks + o->task_count;
   int held = 0;
   for (struct task *task = first; task < end; task++) {
      task->usually_held = held;
      held += gain_in_held(o, task);
      count_reads(o, task, -1);
   }
   for (struct task *task = first; task < end; task++)
      count_reads(o, task, 1);
}

/* ---- The new order ---- */

static void add_candidate(struct orderer *o, unsigned task)
{
   VECTOR_PUSH(o->l->arena, &o->candidates, task);
   unsigned *place = &VECTOR_LAST(&o->candidates);
   for (; place > o->candidates.items && place[-1] < task; place--)
      *place = place[-1];
   *place = task;
}

/* The oldest that need not wait, or else the one that waits least. */
static const struct task *take_candidate(struct orderer *o)
{
   unsigned *oldest = &VECTOR_LAST(&o->candidates), *best = oldest;
   int most_held = MAX2((int)x86_register_count(o->l->target) - WORKING_REGISTERS - o->variables,
                        o->tasks[*oldest].usually_held + !o->variables);
   unsigned count = MIN2(o->candidates.count, MOST_CANDIDATES);
   for (unsigned i = 1; i < count && o->tasks[*best].earliest > o->now; i++) {
      const struct task *task = &o->tasks[*(oldest - i)];
      if (task->earliest < o->tasks[*best].earliest &&
          gain_in_held(o, task) <= MAX2(most_held - o->held, 0))
         best = oldest - i;
   }
   const struct task *taken = &o->tasks[*best];
   for (; best < oldest; best++)
      *best = best[1];
   o->candidates.count--;
   return taken;
}

static void place_task(struct orderer *o, const struct task *task)
{
   for (unsigned at = task->first; at < task->end; at++)
      VECTOR_PUSH(o->l->arena, &o->l->lines, o->old.items[at]);
   o->held += gain_in_held(o, task);
   count_reads(o, task, -1);
   o->now = MAX2(o->now, task->earliest);
   EACH_LINK (link, o, task->followers) {
      struct task *follower = &o->tasks[link.task];
      follower->earliest = MAX2(follower->earliest, o->now + link.delay);
      if (!--follower->unmet)
         add_candidate(o, link.task);
   }
   o->now++;
}

static void place_stretch(struct orderer *o)
{
   find_usually_held(o);
   for (unsigned task = o->task_count; task-- > o->first_task;)
      if (!o->tasks[task].unmet)
         add_candidate(o, task);
   while (o->candidates.count)
      place_task(o, take_candidate(o));
   o->first_task = o->task_count;
   o->variables = 0;
}

void x86_order_lines(struct listing *l)
{
   struct orderer o = {
      .l = l,
      .old = l->lines,
      .accesses = ARENA_ARRAY(l->arena, struct access, l->values.count),
      .tasks = ARENA_ARRAY(l->arena, struct task, l->lines.count + 1),
      .task_count = 1,
      .first_task = 1,
      .links.capacity = 2 * l->lines.count,
   };
   o.links.items = ARENA_ARRAY(l->arena, struct link, o.links.capacity);
   o.links.count = 1;
   l->lines = (line_list){.capacity = o.old.count};
   l->lines.items = ARENA_ARRAY(l->arena, struct line, l->lines.capacity);
   for (unsigned at = 0; at < o.old.count;) {
      const struct line *line = &o.old.items[at];
      if (line_is_control(line) && line->op != LINE_SELDOM) {
         place_stretch(&o);
         o.loop_depth += (line->op == LINE_LOOP) - (line->op == LINE_REPEAT);
         VECTOR_PUSH(l->arena, &l->lines, o.old.items[at++]);
      } else {
         at = add_task(&o, at);
         if (o.task_count - o.first_task == LONGEST_STRETCH)
            place_stretch(&o);
      }
   }
   place_stretch(&o);
}
