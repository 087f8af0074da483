/* Makes the registers agree wherever two paths through a branch or a loop meet. */
#include "runtime/x86/allocator.h"

/* A loop leaves these free of what it keeps, besides those for results that wait. */
enum { WORKING_REGISTERS = 1 };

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

void x86_place_control(struct allocator *a, const struct line *line)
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
