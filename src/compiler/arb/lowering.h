/* What the files of lowering share. */
#ifndef COMPILER_ARB_LOWERING_H
#define COMPILER_ARB_LOWERING_H

#include "compiler/arb/backend.h"
#include "compiler/ssa/pass.h"

/* The forms of a bool. It is given several at once, and those that nothing uses stay dead. */
struct truth {
   struct ssa_value *number;   /* 1 or 0, or NULL if that costs more than `opposite` */
   struct ssa_value *opposite; /* 0 or 1, or NULL likewise */
   struct ssa_value *sign;     /* negative just if it is true ... */
   bool is_sign_inverted;      /* ... or just if it is false */
};

struct truth truth_from_numbers(struct ssa_graph *g, struct ssa_value *number,
                                struct ssa_value *opposite);
struct ssa_value *truth_as_number(struct ssa_graph *g, struct truth a);
/* Neither may be NaN. */
struct truth truth_of_less(struct ssa_graph *g, struct ssa_value *a, struct ssa_value *b);
struct ssa_value *truth_choose(const struct arb_program *p, struct ssa_graph *g,
                               struct truth condition, struct ssa_value *yes, struct ssa_value *no,
                               bool are_bools);
/* A value for KIL: negative just if the bool is true. */
struct ssa_value *truth_as_kill(const struct arb_program *p, struct ssa_graph *g, struct truth a);

/*
 * A comparison, or logic. `truths` has the old graph's bools by id, and `numbers` the lowered
 * operands of `v`.
 */
struct truth lower_bool(const struct arb_program *p, struct ssa_graph *g, const struct ssa_value *v,
                        const struct truth *truths, value_list numbers);
/* Flags, by id, the bools of which some use cannot do with the sign. */
bool *find_needed_numbers(const struct arb_program *p, const struct ssa_graph *g);

/* Says, by id, how each value reaches the readers that jump at whole numbers. */
uint8_t *find_jumps(const struct ssa_graph *g);
/* Lowers the DIV in hand, and clears its entry in `jumps` unless it corrected it. */
struct ssa_value *lower_quotient(const struct arb_program *p, struct ssa_rewriter *r,
                                 const struct ssa_value *v, uint8_t *jumps);
/*
 * The lowered form of the old value `v`, for a reader that jumps at whole numbers: if it is a
 * quotient that is whole, it is not below that. One for floor() may be up to a half above.
 */
struct ssa_value *lower_for_floor(const struct arb_program *p, struct ssa_rewriter *r,
                                  const uint8_t *jumps, const struct ssa_value *v,
                                  bool of_magnitude);
struct ssa_value *lower_for_fract(const struct arb_program *p, struct ssa_rewriter *r,
                                  const uint8_t *jumps, const struct ssa_value *v);
/* Changes the lowered operands of a comparison with a quotient, so that it is exact on a tie. */
void lower_compared_quotients(const struct arb_program *p, struct ssa_rewriter *r,
                              const uint8_t *jumps, const struct ssa_value *comparison);

#endif
