/* Which register holds what, for allocate.c and allocate_nests.c. */
#ifndef RUNTIME_X86_ALLOCATOR_H
#define RUNTIME_X86_ALLOCATOR_H

#include <limits.h>

#include "runtime/x86/listing.h"

enum { NEVER = INT_MAX, NO_REGISTER = -1 };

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

static inline void release(struct allocator *a, value v)
{
   if (v && a->states[v].reg != NO_REGISTER) {
      a->holding.values[a->states[v].reg] = 0;
      a->states[v].reg = NO_REGISTER;
   }
}

static inline void hold(struct allocator *a, int reg, value v)
{
   release(a, a->holding.values[reg]);
   release(a, v);
   a->holding.values[reg] = v;
   if (v)
      a->states[v].reg = reg;
}

static inline void hold_all(struct allocator *a, const struct holding *holding)
{
   for (int reg = 0; reg < a->register_count; reg++)
      hold(a, reg, holding->values[reg]);
}

static inline bool is_free(const struct allocator *a, int reg)
{
   return reg != NO_REGISTER && !a->holding.values[reg] && !(a->pinned >> reg & 1);
}

/* A free one if there is one. */
static inline int find_register(const struct allocator *a, value v)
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

static inline void note_load(struct allocator *a, value v)
{
   value_info(a->l, v)->is_stored = true;
   a->states[v].last_load = a->at;
}

/* Makes the value, wherever it is, the instruction's `place`. */
static inline void refer_to(struct allocator *a, struct placed_line *placed, value v)
{
   if (a->states[v].reg != NO_REGISTER) {
      placed->instruction.place.reg = a->states[v].reg;
      return;
   }
   placed->in_memory = v;
   note_load(a, v);
}

static inline void copy_to(struct allocator *a, int reg, value v)
{
   struct placed_line move = {.instruction = {.op = X86_MOVAPS, .reg = reg}};
   refer_to(a, &move, v);
   VECTOR_PUSH(a->l->arena, &a->placed, move);
}

static inline int in_register(struct allocator *a, value v)
{
   if (a->states[v].reg == NO_REGISTER) {
      int reg = find_register(a, v);
      copy_to(a, reg, v);
      hold(a, reg, v);
   }
   a->pinned |= 1u << a->states[v].reg;
   return a->states[v].reg;
}

static inline void release_spent(struct allocator *a, const struct line *line)
{
   for (unsigned i = 0; i < 3; i++)
      if (a->states[line->operands[i]].next_read == NEVER)
         release(a, line->operands[i]);
}

void x86_place_control(struct allocator *a, const struct line *line);

#endif
