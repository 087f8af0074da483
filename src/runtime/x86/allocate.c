/*
 * Gives registers to values, in one walk. When none is free, the value that is read last loses its
 * own. A value that is ever read without a register is stored wherever it is written, so giving up
 * a register takes no instruction, and a wrong guess at what is still needed costs only time.
 */
#include <limits.h>

#include "runtime/x86/listing.h"

enum {
   NEVER = INT_MAX,
   NO_REGISTER = -1,
   /* A loop leaves these free of what it keeps, besides those for results that wait. */
   WORKING_REGISTERS = 1,
   /* In lines from the one at hand. */
   SOON = 8,
   LATE = 32,
};

/* The next line that reads each operand of a line, and its result. */
struct later_reads {
   int operands[3], result;
};

struct holding {
   value values[X86_MOST_REGISTERS];
};

/* A branch or a loop that is open. */
struct nest {
   const struct line *opener;
   struct holding at_start, at_test;
   unsigned first_placed;
};

struct value_state {
   int reg;
   int next_read;
   int first_write; /* NEVER for one that is in memory from the start */
   int wanted_reg;  /* where the loop around keeps it, or the variable that it is moved to */
   value moved_to;
   int last_load;   /* the latest line that has read it from memory */
   int kept_until;  /* the end of the loop that keeps it in a register */
   bool takes_long; /* the last line that writes it is a slow one, or a copy of that */
};

struct allocator {
   struct listing *l;
   placed_list placed;
   int register_count;
   struct later_reads *later; /* by line */
   int *partners;             /* by line: a loop's other end */
   struct value_state *states;
   struct holding holding;
   int at;          /* the line at hand */
   uint32_t pinned; /* its registers */
   VECTOR(struct nest) nests;
};

/* ---- Looking ahead ---- */

static void survey(struct allocator *a)
{
   VECTOR(int) loops = {0};
   for (unsigned v = 0; v < a->l->values.count; v++)
      a->states[v] = (struct value_state){
         .reg = NO_REGISTER, .next_read = NEVER, .first_write = NEVER, .wanted_reg = NO_REGISTER};
   for (int at = 0; at < (int)a->l->lines.count; at++) {
      const struct line *line = &a->l->lines.items[at];
      struct value_state *result = &a->states[line->result];
      if (line->result && result->first_write == NEVER)
         result->first_write = at;
      if (line->op == X86_MOVAPS) {
         a->states[line->operands[0]].moved_to = line->result;
         result->takes_long = a->states[line->operands[0]].takes_long;
      } else if (!line_is_control(line)) {
         result->takes_long = x86_ops[line->op].properties & (SLOW | SLOWEST);
      }
      if (line->op == LINE_LOOP)
         VECTOR_PUSH(a->l->arena, &loops, at);
      if (line->op == LINE_REPEAT) {
         a->partners[at] = VECTOR_POP(&loops);
         a->partners[a->partners[at]] = at;
      }
   }
}

/* What a loop takes from outside, its next iteration reads again. */
static void foresee_next_iteration(struct allocator *a, int end)
{
   int start = a->partners[end];
   for (int at = start; at < end; at++) {
      for (unsigned i = 0; i < 3; i++) {
         struct value_state *state = &a->states[a->l->lines.items[at].operands[i]];
         if (state->first_write < start)
            state->next_read = MIN2(state->next_read, end);
      }
   }
}

static void find_later_reads(struct allocator *a)
{
   /* The ends of the branches around. A write in one may be skipped. */
   VECTOR(const struct line *) ends = {0};
   for (int at = (int)a->l->lines.count; at--;) {
      const struct line *line = &a->l->lines.items[at];
      if (line->op == LINE_REPEAT)
         foresee_next_iteration(a, at);
      if (line->op == LINE_END || line->op == LINE_END_SELDOM || line->op == LINE_REPEAT)
         VECTOR_PUSH(a->l->arena, &ends, line);
      if (line->op == LINE_IF || line->op == LINE_SELDOM || line->op == LINE_LOOP)
         (void)VECTOR_POP(&ends);

      struct value_state *result = &a->states[line->result];
      a->later[at].result = result->next_read;
      if (result->first_write == at || !ends.count || VECTOR_LAST(&ends)->op == LINE_REPEAT)
         result->next_read = NEVER;
      for (unsigned i = 0; i < 3; i++)
         a->later[at].operands[i] = a->states[line->operands[i]].next_read;
      for (unsigned i = 0; i < 3; i++)
         a->states[line->operands[i]].next_read = at;
   }
}

/* ---- Registers ---- */

static void release(struct allocator *a, value v)
{
   if (v && a->states[v].reg != NO_REGISTER) {
      a->holding.values[a->states[v].reg] = 0;
      a->states[v].reg = NO_REGISTER;
   }
}

static void hold(struct allocator *a, int reg, value v)
{
   release(a, a->holding.values[reg]);
   release(a, v);
   a->holding.values[reg] = v;
   if (v)
      a->states[v].reg = reg;
}

static void hold_all(struct allocator *a, const struct holding *holding)
{
   for (int reg = 0; reg < a->register_count; reg++)
      hold(a, reg, holding->values[reg]);
}

static bool is_free(const struct allocator *a, int reg)
{
   return reg != NO_REGISTER && !a->holding.values[reg] && !(a->pinned >> reg & 1);
}

/* A free one if there is one. */
static int find_register(const struct allocator *a, value v)
{
   int best = a->states[a->states[v].moved_to ? a->states[v].moved_to : v].wanted_reg, latest = -1;
   if (is_free(a, best))
      return best;
   for (int reg = 0; reg < a->register_count; reg++) {
      if (is_free(a, reg))
         return reg;
      const struct value_state *held = &a->states[a->holding.values[reg]];
      int next_read = held->kept_until > a->at ? 0 : held->next_read;
      if (!(a->pinned >> reg & 1) && next_read > latest) {
         best = reg;
         latest = next_read;
      }
   }
   INVARIANT(best != NO_REGISTER);
   return best;
}

static void note_load(struct allocator *a, value v)
{
   value_info(a->l, v)->is_stored = true;
   a->states[v].last_load = a->at;
}

/* Makes the value, wherever it is, the instruction's `place`. */
static void refer_to(struct allocator *a, struct placed_line *placed, value v)
{
   if (a->states[v].reg != NO_REGISTER) {
      placed->instruction.place.reg = a->states[v].reg;
      return;
   }
   placed->in_memory = v;
   note_load(a, v);
}

static void copy_to(struct allocator *a, int reg, value v)
{
   struct placed_line move = {.instruction = {.op = X86_MOVAPS, .reg = reg}};
   refer_to(a, &move, v);
   VECTOR_PUSH(a->l->arena, &a->placed, move);
}

static int in_register(struct allocator *a, value v)
{
   if (a->states[v].reg == NO_REGISTER) {
      int reg = find_register(a, v);
      copy_to(a, reg, v);
      hold(a, reg, v);
   }
   a->pinned |= 1u << a->states[v].reg;
   return a->states[v].reg;
}

/* ---- Instructions ---- */

/* Whether it is in a register that the line at hand may overwrite. */
static bool is_spent(const struct allocator *a, const struct line *line, value v)
{
   return a->states[v].reg != NO_REGISTER && (a->states[v].next_read == NEVER || v == line->result);
}

static void swap(value *first, value *second)
{
   value kept = *first;
   *first = *second;
   *second = kept;
}

/* Whether the instruction overwrites its first operand. */
static bool overwrites(const struct allocator *a, const struct line *line)
{
   enum x86_form form = x86_ops[line->op].form;
   if (line->table)
      return line->operands[0];
   return form == FORM_TERNARY ||
          (a->l->target.isa == ISA_BASELINE && (form == FORM_BINARY || form == FORM_SHIFT));
}

/* Puts first what may be overwritten, and last what is in memory. */
static void order_operands(const struct allocator *a, struct line *line)
{
   unsigned properties = x86_ops[line->op].properties;
   if (!(properties & COMMUTES))
      return;
   value *pair = &line->operands[!!(properties & FUSED)];
   bool is_loaded[2] = {a->states[pair[0]].reg != NO_REGISTER,
                        a->states[pair[1]].reg != NO_REGISTER};
   if (!is_spent(a, line, pair[0]) && is_loaded[1] && (is_spent(a, line, pair[1]) || !is_loaded[0]))
      swap(&pair[0], &pair[1]);
   if (properties & FUSED && !is_spent(a, line, line->operands[0]) && is_spent(a, line, pair[0])) {
      line->op++;
      swap(&line->operands[0], &line->operands[1]);
      swap(&line->operands[1], &line->operands[2]);
   }
}

static void release_spent(struct allocator *a, const struct line *line)
{
   for (unsigned i = 0; i < 3; i++)
      if (a->states[line->operands[i]].next_read == NEVER)
         release(a, line->operands[i]);
}

/* The register that the line overwrites, with its first operand in it. */
static int take_over(struct allocator *a, const struct line *line)
{
   value first = line->operands[0];
   if (is_spent(a, line, first))
      return a->states[first].reg;
   int reg = find_register(a, line->result);
   copy_to(a, reg, first);
   return reg;
}

/* A CPU does fewer loads than sums, so one serves the next lines too if registers are to spare. */
static bool is_worth_loading(const struct allocator *a, const struct line *line, value v)
{
   if (line->op == X86_MOVAPS || x86_ops[line->op].properties & PARTIAL ||
       a->states[v].reg != NO_REGISTER || a->states[v].next_read - a->at > SOON)
      return false;
   int spare = 0;
   for (int reg = 0; reg < a->register_count; reg++) {
      value held = a->holding.values[reg];
      const struct value_state *state = &a->states[held];
      bool is_idle = value_info(a->l, held)->is_stored && state->kept_until <= a->at &&
                     state->next_read - a->at > LATE;
      spare += !(a->pinned >> reg & 1) && (!held || is_idle);
   }
   return spare > 1;
}

static void place_operands(struct allocator *a, const struct line *line, struct placed_line *placed)
{
   struct x86_instruction *instruction = &placed->instruction;
   enum x86_form form = x86_ops[line->op].form;
   const value *operands = line->operands;
   bool is_tied = overwrites(a, line);
   if (form == FORM_BLEND)
      instruction->immediate = in_register(a, operands[0]) << 4;
   if (form == FORM_TERNARY || form == FORM_BLEND)
      instruction->source = in_register(a, operands[1]);
   if (!is_tied && (form == FORM_BINARY || form == FORM_SHIFT))
      instruction->source = in_register(a, operands[0]);

   if (is_tied && is_worth_loading(a, line, operands[0]))
      in_register(a, operands[0]);

   value last = operands[form == FORM_UNARY ? 0 : form == FORM_BINARY ? 1 : 2];
   /* The copy that is to be overwritten serves for both. */
   bool reads_copy = form == FORM_SHIFT || (is_tied && !line->table && last == operands[0]);
   if (line->table) {
      note_load(a, line->index);
      instruction->mask = line->immediate;
   } else if (!reads_copy) {
      if (is_worth_loading(a, line, last))
         in_register(a, last);
      refer_to(a, placed, last);
   }

   if (is_tied) {
      instruction->reg = take_over(a, line);
   } else {
      release_spent(a, line);
      a->pinned = 0;
      instruction->reg = find_register(a, line->result);
   }
   if (reads_copy)
      instruction->place.reg = is_tied ? instruction->reg : instruction->source;
}

static void place_instruction(struct allocator *a, const struct line *original, int next_read)
{
   struct line line = *original;
   order_operands(a, &line);
   struct placed_line placed = {.instruction = {.op = line.op, .immediate = line.immediate},
                                .line = original};
   if (line.op == X86_MOVAPS_STORE) {
      placed.instruction.reg = in_register(a, line.operands[0]);
      placed.in_memory = line.result;
   } else if (line.op == X86_MOVAPS && is_spent(a, &line, line.operands[0])) {
      /* The register only changes its name. */
      placed.instruction.reg = placed.instruction.place.reg = a->states[line.operands[0]].reg;
      placed.written = line.result;
   } else {
      place_operands(a, &line, &placed);
      placed.written = line.result;
   }
   VECTOR_PUSH(a->l->arena, &a->placed, placed);
   release_spent(a, &line);
   if (placed.written) {
      release(a, line.result);
      a->states[line.result].next_read = next_read;
      hold(a, placed.instruction.reg, next_read == NEVER ? 0 : line.result);
   }
}

/* ---- Branches and loops ---- */

/* Moves a register's value to one that the goal has no use for. Returns false if there is none. */
static bool step_aside(struct allocator *a, const struct holding *goal, int from)
{
   for (int reg = 0; reg < a->register_count; reg++) {
      if (!goal->values[reg]) {
         copy_to(a, reg, a->holding.values[from]);
         hold(a, reg, a->holding.values[from]);
         return true;
      }
   }
   return false;
}

/* Moves and loads until the registers hold what they did. */
static void restore(struct allocator *a, const struct holding *goal)
{
   uint32_t wrong = 0, is_source = 0;
   for (int reg = 0; reg < a->register_count; reg++) {
      value v = goal->values[reg];
      if (v && a->states[v].reg != reg) {
         wrong |= 1u << reg;
         is_source |= a->states[v].reg == NO_REGISTER ? 0 : 1u << a->states[v].reg;
      }
   }
   while (wrong) {
      /* In a circle of moves, one value steps aside, or else comes from the frame. */
      if (!(wrong & ~is_source) && step_aside(a, goal, __builtin_ctz(wrong)))
         is_source &= ~(wrong & -wrong);
      int reg = __builtin_ctz(wrong & ~is_source ? wrong & ~is_source : wrong);
      value v = goal->values[reg];
      is_source &= ~(a->states[v].reg == NO_REGISTER ? 0 : 1u << a->states[v].reg);
      copy_to(a, reg, v);
      hold(a, reg, v);
      wrong &= ~(1u << reg);
   }
   hold_all(a, goal);
}

/* A register keeps what both paths leave in it, or what matters only if the branch was taken. */
static void end_branch(struct allocator *a, const struct nest *nest)
{
   int start = (int)(nest->opener - a->l->lines.items);
   for (int reg = 0; reg < a->register_count; reg++) {
      value now = a->holding.values[reg];
      int first_write = a->states[now].first_write;
      if (now != nest->at_start.values[reg] && (first_write < start || first_write == NEVER))
         release(a, now);
   }
}

/* Has the register's value stored here, if it is ever read from memory. */
static void write_again(struct allocator *a, int reg)
{
   VECTOR_PUSH(a->l->arena, &a->placed,
               {.instruction = {.op = X86_MOVAPS, .reg = reg, .place.reg = reg},
                .written = a->holding.values[reg]});
}

/*
 * What a skipped branch would have computed may hold any bits, but the same ones wherever it is
 * read: SSE2's select cancels them by reading them twice. So its end counts as writing it again.
 */
static void rewrite_branch_results(struct allocator *a, int start, int end)
{
   for (int reg = 0; reg < a->register_count; reg++) {
      value v = a->holding.values[reg];
      const struct value_state *state = &a->states[v];
      if (state->first_write > start && state->first_write < end && state->next_read > end &&
          state->next_read != NEVER)
         write_again(a, reg);
   }
}

/* All the moves that make the two paths agree go on the seldom one. */
static void end_seldom_branch(struct allocator *a, struct holding goal)
{
   for (int reg = 0; reg < a->register_count; reg++)
      if (a->states[goal.values[reg]].next_read == NEVER)
         goal.values[reg] = 0;
   restore(a, &goal);
}

/* The most results of a loop's own lines that wait for a reader at one time. */
static int count_most_waiting(const struct allocator *a, int start)
{
   int waiting = 0, most = 0;
   for (int at = start; at < a->partners[start]; at++) {
      const struct line *line = &a->l->lines.items[at];
      for (unsigned i = 0; i < 3; i++) {
         value v = line->operands[i];
         bool is_repeat = (i > 0 && v == line->operands[0]) || (i > 1 && v == line->operands[1]);
         waiting -= value_info(a->l, v)->kind == VALUE_COMPUTED && !is_repeat &&
                    a->states[v].first_write > start && a->later[at].operands[i] == NEVER;
      }
      waiting +=
         value_info(a->l, line->result)->kind == VALUE_COMPUTED && a->later[at].result != NEVER;
      most = MAX2(most, waiting);
   }
   return most;
}

/* A trip through memory delays the next iteration most where a value already takes long. */
enum claim { CLAIM_OF_SLOW_VARIABLE, CLAIM_OF_VARIABLE, CLAIM_OF_INVARIANT, NO_CLAIM };

static enum claim claim_to_register(const struct allocator *a, value v, int start)
{
   enum value_kind kind = value_info(a->l, v)->kind;
   if (a->states[v].first_write >= start)
      return NO_CLAIM;
   if (kind == VALUE_VARIABLE)
      return a->states[v].takes_long ? CLAIM_OF_SLOW_VARIABLE : CLAIM_OF_VARIABLE;
   return CLAIM_OF_INVARIANT;
}

/* Of the values from before it, a loop keeps as many in registers as its own work has room for. */
static void start_loop(struct allocator *a, int start)
{
   int room = a->register_count - WORKING_REGISTERS - count_most_waiting(a, start);
   for (enum claim claim = 0; claim < NO_CLAIM; claim++) {
      int most = claim == CLAIM_OF_SLOW_VARIABLE ? MAX2(room, a->register_count / 4) : room;
      for (int at = start; at < a->partners[start]; at++) {
         for (unsigned i = 0; i < 3 && __builtin_popcount(a->pinned) < most; i++) {
            value v = a->l->lines.items[at].operands[i];
            if (claim_to_register(a, v, start) != claim)
               continue;
            a->states[v].wanted_reg = in_register(a, v);
            a->states[v].kept_until = MAX2(a->states[v].kept_until, a->partners[start]);
         }
      }
   }
   for (int reg = 0; reg < a->register_count; reg++)
      if (!(a->pinned >> reg & 1))
         hold(a, reg, 0);
}

/* What a loop has never read from memory it need not store either, until it ends. */
static void store_after_loop(struct allocator *a, const struct nest *loop)
{
   int start = (int)(loop->opener - a->l->lines.items);
   for (int reg = 0; reg < a->register_count; reg++) {
      value v = loop->at_test.values[reg];
      if (a->states[v].first_write >= start || a->states[v].last_load > start)
         continue;
      bool has_changed = false;
      for (unsigned i = loop->first_placed; i < a->placed.count; i++) {
         if (a->placed.items[i].written == v) {
            a->placed.items[i].written = 0;
            has_changed = true;
         }
      }
      if (has_changed)
         write_again(a, reg);
   }
}

static void place_control(struct allocator *a, const struct line *line)
{
   struct placed_line placed = {.instruction.op = line->op, .line = line};
   if (line->operands[0])
      placed.instruction.reg = in_register(a, line->operands[0]);
   release_spent(a, line);
   switch ((enum line_op)line->op) {
   case LINE_START:
      hold_all(a, &(struct holding){0});
      break;
   case LINE_LOOP:
      start_loop(a, (int)(line - a->l->lines.items));
      /* fallthrough */
   case LINE_IF:
   case LINE_SELDOM:
      VECTOR_PUSH(a->l->arena, &a->nests,
                  {.opener = line, .at_start = a->holding, .first_placed = a->placed.count});
      break;
   case LINE_END:
      VECTOR_PUSH(a->l->arena, &a->placed, placed);
      end_branch(a, &VECTOR_LAST(&a->nests));
      rewrite_branch_results(a, (int)(VECTOR_POP(&a->nests).opener - a->l->lines.items),
                             (int)(line - a->l->lines.items));
      return;
   case LINE_END_SELDOM:
      end_seldom_branch(a, VECTOR_POP(&a->nests).at_start);
      break;
   case LINE_WHILE:
      VECTOR_LAST(&a->nests).at_test = a->holding;
      break;
   case LINE_REPEAT:
      restore(a, &VECTOR_LAST(&a->nests).at_start);
      hold_all(a, &VECTOR_LAST(&a->nests).at_test);
      VECTOR_PUSH(a->l->arena, &a->placed, placed);
      store_after_loop(a, &a->nests.items[--a->nests.count]);
      return;
   case LINE_CALL:
      for (int reg = 0; reg < a->register_count; reg++)
         placed.busy_registers |= (uint32_t)(a->holding.values[reg] != 0) << reg;
      break;
   }
   VECTOR_PUSH(a->l->arena, &a->placed, placed);
}

/* A read that a loop's next iteration would have made never comes once the loop has ended. */
static void release_overdue(struct allocator *a, int end)
{
   for (int reg = 0; reg < a->register_count; reg++) {
      value v = a->holding.values[reg];
      if (a->states[v].next_read == NEVER || a->states[v].next_read <= end)
         release(a, v);
   }
}

placed_list x86_allocate_registers(struct listing *l)
{
   struct allocator a = {
      .l = l,
      .register_count = (int)x86_register_count(l->target),
      .later = ARENA_ARRAY(l->arena, struct later_reads, l->lines.count),
      .partners = ARENA_ARRAY(l->arena, int, l->lines.count),
      .states = ARENA_ARRAY(l->arena, struct value_state, l->values.count),
      .placed.capacity = l->lines.count * 3 / 2,
   };
   a.placed.items = ARENA_ARRAY(l->arena, struct placed_line, a.placed.capacity);
   survey(&a);
   find_later_reads(&a);
   for (int at = 0; at < (int)l->lines.count; at++) {
      const struct line *line = &l->lines.items[at];
      a.at = at;
      a.pinned = 0;
      for (unsigned i = 0; i < 3; i++) {
         struct value_state *state = &a.states[line->operands[i]];
         state->next_read = a.later[at].operands[i];
         a.pinned |= state->reg == NO_REGISTER ? 0 : 1u << state->reg;
      }
      if (line_is_control(line))
         place_control(&a, line);
      else
         place_instruction(&a, line, a.later[at].result);
      if (line->op == LINE_REPEAT)
         release_overdue(&a, at);
   }
   return a.placed;
}
