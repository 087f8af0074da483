/*
 * The interpreter runs each step of a plan over a whole batch. Its registers are rows, after those
 * of the batch itself, and it skips a chunk of lanes wherever none of them matters.
 */
#ifndef RUNTIME_INTERPRETER_H
#define RUNTIME_INTERPRETER_H

#include "compiler/simd/plan.h"
#include "runtime/isa.h"

/* A register that is the same in all lanes is only one chunk long. */
enum { CHUNK_LANES = 32, CHUNK_BYTES = CHUNK_LANES * sizeof(float) };

struct instruction {
   uint8_t op; /* enum step_op */
   bool is_shared;
   int8_t varies[3]; /* -1 or 0: a mask for the offset of a chunk */
   /* Offsets in bytes from the first row. A branch or a loop keeps the chunks around it in
    * `result`. */
   uint32_t result, operands[3];
   union step_detail detail;
};

struct broadcast {
   uint32_t parameter, offset;
};

struct bytecode {
   const struct instruction *instructions; /* one for each step */
   unsigned count;
   VECTOR(struct broadcast) broadcasts;
   size_t frame_size; /* of all rows and registers, in bytes */
};

void bytecode_assemble(struct compiler *c, const struct plan *plan, struct bytecode *code);
/* Fails the compile if a register's place is reused too soon. The plan must be valid. */
void bytecode_validate(struct compiler *c, const struct plan *plan, const struct bytecode *code);
/* Fills the registers that hold parameters, which running leaves as they are. */
void bytecode_prepare(const struct bytecode *code, const struct batch *batch);

ISA_DECLARE(void, bytecode_run, (const struct bytecode *code, struct batch *batch));

#endif
