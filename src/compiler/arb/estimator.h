/* What the files native*.c share as they estimate the code that a driver makes of a program. */
#ifndef COMPILER_ARB_ESTIMATOR_H
#define COMPILER_ARB_ESTIMATOR_H

#include "compiler/arb/backend.h"
#include "compiler/arb/cost.h"
#include "compiler/arb/issue.h"

/* What is known of an instruction; its `mark` is its index. */
struct fact {
   unsigned last_reader, reader_count;
   bool has_other_readers; /* than the conditions of CMP and KIL */
   bool needs_register;    /* some reader cannot do its work on the side */
   bool reads_sum;         /* one that costs nothing; it can take no second */
   bool is_copied;         /* into the vector that it is a part of */
   bool is_free;
   uint8_t tested; /* a bit for each lane and sign that a CMP has tested */
   uint8_t sines;  /* that read it */
   unsigned phase;
   struct step *last_step, *test_step;
};

struct estimator {
   struct arb_program *p;
   const struct arb_unit *unit;
   struct fact *facts;
   struct step *first_step, *last_step;
   unsigned arithmetic, lookups;
};

static inline struct fact *fact_of(const struct estimator *e,
                                   const struct arb_instruction *instruction)
{
   return &e->facts[instruction->mark];
}

static inline bool is_test(const struct arb_instruction *reader, unsigned operand)
{
   return (reader->opcode == ARB_CMP || reader->opcode == ARB_KIL) && operand == 0;
}

static inline unsigned component_read(const struct arb_operand *operand, unsigned lane)
{
   const struct arb_value *value = operand->values[lane];
   return value->file == FILE_PARAMETER ? operand->components[lane] : arb_native_component(value);
}

static inline bool is_literal(const struct estimator *e, const struct arb_operand *operand)
{
   return operand->values[0]->file == FILE_PARAMETER &&
          e->p->parameters.items[operand->parameter].is_literal;
}

static inline bool is_number(const struct estimator *e, const struct arb_instruction *instruction,
                             unsigned index, float number)
{
   const struct arb_operand *operand = &instruction->operands[index];
   for (unsigned lane = 0; lane < instruction->width; lane++)
      if (!is_literal(e, operand) || !ssa_is(operand->values[lane]->parameter, number))
         return false;
   return true;
}

/* Fills in the facts that concern an instruction's readers. */
void note_readers(struct estimator *e);
/* a + b, a - b and 1 - a, where both have one swizzle. */
bool is_plain_sum(const struct estimator *e, const struct arb_instruction *sum);
/* Whether another instruction does its work. To be asked once of each, in their order. */
bool costs_nothing(struct estimator *e, const struct arb_instruction *instruction);
/* For all of its operands, once the parameters are laid out. */
unsigned estimate_moves(const struct estimator *e, const struct arb_instruction *instruction);
/* The most at one time, where the driver gives a register to the results of each instruction. */
unsigned count_live_vectors(const struct estimator *e);

#endif
