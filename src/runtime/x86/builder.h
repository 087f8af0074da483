/*
 * Writes a listing. What was computed before is not computed again, what is the same in each
 * iteration goes before its loop, and what is the same for a whole draw goes to the set-up. The
 * functions that are named as in vector.h give its very bits.
 */
#ifndef RUNTIME_X86_BUILDER_H
#define RUNTIME_X86_BUILDER_H

#include "runtime/x86/listing.h"

struct builder {
   struct listing *l;
   enum isa isa;
   line_list set_up;
   VECTOR(struct body) bodies; /* of the shader, and of the loops that are open */
   struct known *known;        /* a hash table */
   unsigned known_count, known_capacity;
   unsigned epoch; /* it changes whenever a variable may have */
   VECTOR(struct block_info) blocks;
};

void x86_builder_start(struct builder *b, struct listing *l);
void x86_builder_finish(struct builder *b);

/* ---- Values ---- */

value x86_given(struct builder *b, enum x86_given_kind kind, uint64_t bits);
value x86_splat(struct builder *b, float number);
value x86_splat_int(struct builder *b, int32_t number);
/* Whether it is a constant with the same word in each lane, and which. */
bool x86_is_constant(const struct builder *b, value v, int32_t *word);
value x86_row_value(struct builder *b, unsigned row);

/* Returns the line's result. */
value x86_compute(struct builder *b, struct line line);

/* OP(ADDPS, x, y) and OP_WITH(PSLLD, 23, x), where `b` is the builder. */
#define OP_WITH(name, number, ...) \
   x86_compute(b, (struct line){.op = X86_##name, .immediate = (number), .operands = {__VA_ARGS__}})
#define OP(name, ...) OP_WITH(name, 0, __VA_ARGS__)

/* The immediate of a shuffle that takes these lanes of each quad. */
#define QUAD(first, second, third, fourth) ((first) | (second) << 2 | (third) << 4 | (fourth) << 6)

value x86_new_variable(struct builder *b, bool varies);
void x86_assign(struct builder *b, value variable, value v);
/* One that varies, and starts as `v`. */
value x86_variable_from(struct builder *b, value v);
/* What a variable or a row holds now. */
value x86_snapshot(struct builder *b, value v);
void x86_store_row(struct builder *b, unsigned row, value v);
/* Adds a line of enum line_op. */
void x86_control(struct builder *b, enum line_op op, value condition, unsigned detail);

/* ---- Arithmetic, in arithmetic.c ---- */

value x86_is_less(struct builder *b, value x, value y);
value x86_is_at_least(struct builder *b, value x, value y);
value x86_is_equal(struct builder *b, value x, value y);
value x86_vnot(struct builder *b, value x);
value x86_and(struct builder *b, value x, value y);
value x86_choose(struct builder *b, value condition, value yes, value no);

value x86_negate(struct builder *b, value x);
value x86_vabs(struct builder *b, value x);
value x86_vmin(struct builder *b, value x, value y);
value x86_vmax(struct builder *b, value x, value y);
value x86_clamp(struct builder *b, value x, value low, value high);
value x86_small_floor(struct builder *b, value x);
value x86_vfloor(struct builder *b, value x);
/* x * y + z, x * y - z and z - x * y. */
value x86_mad(struct builder *b, value x, value y, value z);
value x86_msub(struct builder *b, value x, value y, value z);
value x86_nmad(struct builder *b, value x, value y, value z);
value x86_ddx(struct builder *b, value x);
value x86_ddy(struct builder *b, value x);

value x86_multiply_int(struct builder *b, value x, value y);
value x86_divide_unsigned(struct builder *b, value x, value y);
/* `op` is a shift by an immediate. The count is taken modulo 32. */
value x86_shift(struct builder *b, enum x86_op op, value x, value count);

/* ---- Loads, in loads.c. A table is a given pointer to words. ---- */

struct address {
   value table, index;
   unsigned word; /* is added to the index */
};

/* For each quad, the two words at the address of its lane `first`, then those of the next lane. */
void x86_load_pairs(struct builder *b, const struct address *addresses, unsigned count,
                    unsigned first, value *pairs);
/* For each quad, the four words at the address of its first lane. Not with AVX-512. */
value x86_load_by_quads(struct builder *b, struct address address);
/* Each lane's word, and the next. */
void x86_gather_two(struct builder *b, struct address address, value *words);
/* It may read the next word too. */
value x86_gather(struct builder *b, struct address address);
/* In each lane, the word of struct x86_frame at that offset. */
value x86_load_header(struct builder *b, unsigned offset);

#endif
