#include "runtime/interpreter.h"

#include "compiler/simd/execute.h"

/* A bit for each chunk of the batch. */
typedef unsigned chunk_set;

#define EACH_CHUNK(chunk, set)      \
   for (size_t rest = (set), chunk; \
        rest && ((chunk) = __builtin_ctzl(rest) * (size_t)CHUNK_BYTES, 1); rest &= rest - 1)
#define EACH_VECTOR(vector)                                                \
   _Pragma("GCC unroll 8") for (size_t vector = 0; (vector) < CHUNK_BYTES; \
                                (vector) += sizeof(vfloat))

/* A register's bytes, and a mask for the offset of a chunk in them. */
struct operand {
   const char *bytes;
   size_t varies;
};

VECTOR_INLINE struct operand get_operand(const char *frame, const struct instruction *instruction,
                                         int index)
{
   return (struct operand){frame + instruction->operands[index],
                           (size_t)instruction->varies[index]};
}

#define READ(type, operand) (*(const type *)((operand).bytes + (chunk & (operand).varies) + vector))

/* Computes `value` for each vector of the result; it may READ() the operands a, b and c. */
#define COMPUTE(type, value)                                                      \
   do {                                                                           \
      __attribute__((unused)) const struct operand a = get_operand(frame, at, 0), \
                                                   b = get_operand(frame, at, 1), \
                                                   c = get_operand(frame, at, 2); \
      char *result = frame + at->result;                                          \
      EACH_CHUNK (chunk, at->is_shared ? 1 : chunks)                              \
         EACH_VECTOR (vector)                                                     \
            *(type *)(result + chunk + vector) = (value);                         \
   } while (0)

/* The chunks in which the condition holds for some lane. */
VECTOR_INLINE chunk_set narrow(chunk_set chunks, struct operand condition)
{
   chunk_set kept = 0;
   EACH_CHUNK (chunk, chunks) {
      vbool holds = {0};
      EACH_VECTOR (vector)
         holds |= READ(vbool, condition);
      kept |= (chunk_set)any(holds) << chunk / CHUNK_BYTES;
   }
   return kept;
}

void ISA_NAME(bytecode_run)(const struct bytecode *code, struct batch *batch)
{
   char *frame = (char *)batch->rows;
   const struct instruction *first = code->instructions, *end = first + code->count;
   chunk_set chunks = (1u << (batch->lanes + CHUNK_LANES - 1) / CHUNK_LANES) - 1;
   unsigned iterations_left = batch->turn_limit;

   for (const struct instruction *at = first; at < end; at++) {
      switch (at->op) {
#define X(name, type, A, cost, value)         \
   case STEP_##name:                          \
      COMPUTE(type, step_##name(READ(A, a))); \
      break;
         UNARY_STEPS(X)
#undef X
#define X(name, type, A, B, cost, value)                  \
   case STEP_##name:                                      \
      COMPUTE(type, step_##name(READ(A, a), READ(B, b))); \
      break;
         BINARY_STEPS(X)
#undef X
#define X(name, type, A, B, C, cost, value)                           \
   case STEP_##name:                                                  \
      COMPUTE(type, step_##name(READ(A, a), READ(B, b), READ(C, c))); \
      break;
         TERNARY_STEPS(X)
#undef X
      case STEP_PICK: {
         const int *table = batch->parameters + at->detail.table.first;
         int count = (int)at->detail.table.count;
         COMPUTE(vfloat, at->is_shared ? step_PICK_shared(READ(vint, a), table, count)
                                       : step_PICK(READ(vint, a), table, count));
         break;
      }
      case STEP_LANES:
         COMPUTE(vbool, step_LANES(batch, (chunk + vector) / sizeof(float)));
         break;
      case STEP_SAMPLE:
         step_SAMPLE(batch, at->detail.lookup.unit, at->detail.lookup.form,
                     __builtin_ctz(chunks) * CHUNK_LANES,
                     (32 - __builtin_clz(chunks)) * CHUNK_LANES);
         break;
      case STEP_ARRAY:
         EACH_CHUNK (chunk, chunks)
            step_ARRAY(batch->rows, at->detail.array.access, at->detail.array.first_row,
                       at->detail.array.size, chunk / sizeof(float),
                       chunk / sizeof(float) + CHUNK_LANES);
         break;
      case STEP_IF: {
         /* The set may be kept in the condition's place, so that is read first. */
         chunk_set around = chunks;
         chunks = narrow(chunks, get_operand(frame, at, 0));
         *(chunk_set *)(frame + at->result) = around;
         if (!chunks)
            at = first + at->detail.partner - 1;
         break;
      }
      case STEP_END:
         chunks = *(chunk_set *)(frame + at->result);
         break;
      case STEP_LOOP:
         *(chunk_set *)(frame + at->result) = chunks;
         break;
      case STEP_WHILE:
         chunks = narrow(chunks, get_operand(frame, at, 0));
         if (!chunks || !spend_iteration(batch, &iterations_left, at->detail.loop)) {
            at = first + at->detail.partner;
            chunks = *(chunk_set *)(frame + at->result);
         }
         break;
      case STEP_REPEAT:
         at = first + at->detail.partner;
         break;
      default:
         __builtin_unreachable();
      }
   }
   batch->turns = batch->turn_limit - iterations_left;
}
