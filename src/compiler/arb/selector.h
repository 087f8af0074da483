/* What the files of instruction selection share. */
#ifndef COMPILER_ARB_SELECTOR_H
#define COMPILER_ARB_SELECTOR_H

#include "compiler/arb/backend.h"

struct selected {
   struct arb_value *value;
   struct arb_instruction *vector; /* of a TEXTURE, or of the RSQ that normalises: its readers' */
   unsigned use_count;             /* a use through a modifier counts */
   bool has_other_uses;            /* than additions */
   unsigned array, column;         /* of a table; arrays count from 1 here */
};

/* The inside of a loop, or what is outside them all. A REP stands for a whole loop in it. */
struct region {
   arb_instruction_list instructions;
   VECTOR(struct ssa_value *) phis;
   bool is_placed;
};

struct selector {
   struct arb_program *p;
   struct selected *values; /* by id */
   struct region *regions;  /* the outside, and then each loop's by index */
};

/* Of what the value is under its modifiers. */
struct selected *selected(const struct selector *s, struct ssa_value *v);
void select_source(struct selector *s, struct arb_operand *operand, unsigned lane,
                   struct ssa_value *v, bool negates);
/* An instruction for `v` at the end of that loop's region. */
struct arb_instruction *select_begin(struct selector *s, enum arb_opcode opcode,
                                     const struct ssa_value *v, const struct ssa_loop *loop);
/* Makes an instruction whose result is `v`; `sources` may be NULL, to leave them for later. */
struct arb_instruction *select_scalar(struct selector *s, enum arb_opcode opcode,
                                      struct ssa_value *v, struct ssa_value *const *sources);
/* Makes `v` the result that a SHAPE_FIXED instruction gives in that component. */
void select_component(struct selector *s, struct arb_instruction *instruction, unsigned component,
                      struct ssa_value *v);

/* Returns false unless one instruction does the work of `v` and of some of its operands. */
bool select_pattern(struct selector *s, struct ssa_value *v);

void select_phi(struct selector *s, struct ssa_value *v);
void select_loop_result(struct selector *s, struct ssa_value *v);
/* Appends the regions' instructions to the program. Returns the number of the last block. */
unsigned select_flatten(struct selector *s);

static inline struct region *region_of(const struct selector *s, const struct ssa_loop *loop)
{
   return &s->regions[loop ? loop->index + 1 : 0];
}

#endif
