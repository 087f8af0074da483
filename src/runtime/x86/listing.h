/*
 * A listing: x86 instructions over any number of values, with the plan's branches and loops.
 *
 *    steps.c, lookup.c   write it for one vector of lanes, through builder.h
 *    ways.c              drops what is unused, and repeats the rest for each vector of a group
 *    order.c             moves lines up, to fill the time in which others would wait
 *    allocate*.c         give the values registers
 *    frame.c             gives those that need it a place in the frame
 *    assemble.c          makes the bytes
 */
#ifndef RUNTIME_X86_LISTING_H
#define RUNTIME_X86_LISTING_H

#include "runtime/x86/generate.h"

/* An index among the listing's values, or 0 for none. */
typedef unsigned value;

enum value_kind {
   VALUE_COMPUTED, /* by one line */
   VALUE_VARIABLE, /* by several */
   VALUE_SET_UP,   /* by one line, once for a draw */
   VALUE_GIVEN,
   VALUE_HEADER, /* a word of struct x86_frame */
   VALUE_ROW,
};

struct value_info {
   uint8_t kind, given; /* enum value_kind, enum x86_given_kind */
   bool varies;         /* each vector of a group has its own */
   bool is_needed;
   bool is_stored; /* some line reads it from the frame, so each that writes it stores it too */
   unsigned depth; /* of the loops around the line that computes it */
   value inverse;  /* the value whose bits it flips, if it is such a one */
   uint32_t offset;
   uint64_t bits; /* as in struct x86_given */
};

/* The lines that are not one instruction. A condition holds in the lanes whose top bit is set. */
enum line_op {
   LINE_START = X86_OP_COUNT, /* the set-up ends, and the work for a group starts */
   LINE_IF,                   /* as in the plan */
   LINE_SELDOM, /* an IF of each way alone: it is mostly skipped, and holds no others */
   LINE_END,
   LINE_END_SELDOM,
   LINE_LOOP,
   LINE_WHILE, /* `detail` is the loop's number */
   LINE_REPEAT,
   LINE_CALL, /* calls out for the plan's step `detail` */
};

/*
 * Operands are in the order of enum x86_form, but for a BLEND, whose condition is first. A store's
 * `result` is the row that it writes.
 */
struct line {
   uint8_t op; /* enum x86_op or enum line_op */
   uint8_t immediate;
   /* With a table, its operand in memory is word `detail` from where one lane of `index` points. */
   uint8_t lane, base; /* the general register for the table's address */
   value table, index;
   value result, operands[3];
   uint32_t detail;
};

/* Declares `v` as each value that a line reads, and as 0 for each that it could but does not. */
#define EACH_SOURCE(v, line)                                                               \
   for (value sources_[] = {(line)->operands[0], (line)->operands[1], (line)->operands[2], \
                            (line)->index, (line)->table},                                 \
              i_ = 0, v;                                                                   \
        i_ < COUNT_OF(sources_) && (v = sources_[i_], 1); i_++)

static inline bool line_is_control(const struct line *line)
{
   return line->op >= X86_OP_COUNT;
}

typedef VECTOR(struct line) line_list;

struct listing {
   struct arena *arena;
   struct x86_target target;
   VECTOR(struct value_info) values;
   line_list lines;
   unsigned ways; /* the vectors of a group */
};

static inline struct value_info *value_info(const struct listing *l, value v)
{
   return &l->values.items[v];
}

static inline value listing_add_value(struct listing *l, struct value_info info)
{
   VECTOR_PUSH(l->arena, &l->values, info);
   return l->values.count - 1;
}

/* A line with registers, or a move that the allocator added. */
struct placed_line {
   struct x86_instruction instruction; /* its `op` may be an enum line_op */
   const struct line *line;            /* NULL for a move */
   value in_memory;                    /* what the instruction's `place` is to be, if anything */
   value written;                      /* what `reg` holds afterwards, unless it only moved */
   uint32_t busy_registers;            /* at a call */
};

typedef VECTOR(struct placed_line) placed_list;

void x86_list_plan(struct listing *l, const struct plan *plan, const struct sampler_key *keys);
void x86_interleave_ways(struct listing *l);
void x86_order_lines(struct listing *l);
placed_list x86_allocate_registers(struct listing *l);
/* Sets the offsets of values, and the code's givens and the size of its frame. */
void x86_lay_out_frame(struct listing *l, struct arena *arena, struct x86_code *code);
void x86_assemble(const struct listing *l, placed_list lines, struct x86_code *code);

/* Where a call keeps the vector registers. */
enum { SAVED_REGISTERS_OFFSET = sizeof(struct x86_frame) };

#endif
