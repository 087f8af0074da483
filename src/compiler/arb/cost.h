/* What one instruction costs on a chip, given where its operands come from. */
#ifndef COMPILER_ARB_COST_H
#define COMPILER_ARB_COST_H

#include "compiler/arb/chip.h"

/* The component in which a driver that rebuilds vectors keeps the value. */
unsigned arb_native_component(const struct arb_value *value);
/* Likewise the component in which an instruction computes that lane. */
unsigned arb_native_lane(const struct arb_instruction *instruction, unsigned lane);

/* Whether two lanes that are no parameters are in one native register. */
bool arb_same_source(const struct arb_value *a, const struct arb_value *b);
bool arb_has_one_source(const struct arb_operand *operand);
/* Whether the lane's writer can put its results straight into the operand, as its only reader. */
bool arb_is_written_in_place(const struct arb_unit *unit, const struct arb_operand *operand,
                             unsigned lane);
/* Whether the chip reads the operand without any register. */
bool arb_is_spelled(const struct arb_unit *unit, const struct arb_operand *operand);

/* Whether a Radeon multiplies a result by it for nothing. The driver has other means for a half. */
static inline bool arb_is_result_scale(float factor)
{
   return factor == 2 || factor == 4 || factor == 8 || factor == 0.25f || factor == 0.125f;
}

/* The moves that bring an operand's lanes together, and into an order that the chip can read. */
unsigned arb_count_moves(const struct arb_unit *unit, const struct arb_instruction *instruction,
                         const struct arb_operand *operand);
/* Those of all its operands. */
unsigned arb_count_all_moves(const struct arb_unit *unit,
                             const struct arb_instruction *instruction);
/* The moves for the swizzle of a parameter, once it is laid out. */
unsigned arb_count_parameter_moves(const struct arb_unit *unit,
                                   const struct arb_instruction *instruction,
                                   const struct arb_operand *operand);
/* The moves for parameters and inputs beyond those that one instruction can read. */
unsigned arb_count_conflicts(const struct arb_unit *unit, const struct arb_instruction *instruction,
                             bool is_laid_out);
/* All of that and the instruction itself, before parameters are laid out. */
unsigned arb_native_cost(const struct arb_unit *unit, const struct arb_instruction *instruction);

#endif
