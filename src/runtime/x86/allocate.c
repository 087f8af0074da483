/*
 * Gives registers to values, in one walk. When none is free, the value that is read last loses its
 * own. A value that is ever read without a register is stored wherever it is written, so giving up
 * a register takes no instruction, and a wrong guess at what is still needed costs only time.
 */
#include "runtime/x86/allocator.h"

/* In lines from the one at hand. */
enum { SOON = 8, LATE = 32 };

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

/* ---- Whole listings ---- */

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
         x86_place_control(&a, line);
      else
         place_instruction(&a, line, a.later[at].result);
      if (line->op == LINE_REPEAT)
         release_overdue(&a, at);
   }
   return a.placed;
}
