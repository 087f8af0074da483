/* The x86 instructions that generated code is made of, each declared once, and their encoder. */
#ifndef RUNTIME_X86_INSTRUCTIONS_H
#define RUNTIME_X86_INSTRUCTIONS_H

#include <stdbool.h>
#include <stdint.h>

#include "runtime/isa.h"

/* Where the operands go, in the order of Intel's manual. `place` is a register or memory. */
enum x86_form {
   FORM_UNARY,   /* reg, place */
   FORM_BINARY,  /* reg, source, place; in SSE2 the source is `reg` */
   FORM_TERNARY, /* reg, source, place, of which `reg` is read too */
   FORM_BLEND,   /* reg, source, place, and a register in the immediate */
   FORM_SHIFT,   /* reg, place, which is a register; in SSE2 they are the same */
   FORM_STORE,   /* place, reg */
   FORM_PLACE,   /* place alone */
   FORM_BARE,    /* no operand but perhaps an immediate */
};

enum x86_property {
   COMMUTES = 1 << 0, /* its last two operands do */
   IMM8 = 1 << 1,
   IMM32 = 1 << 2,
   QUADWORDS = 1 << 3, /* EVEX.W is set */
   PARTIAL = 1 << 4,   /* it reads only from memory, and not an aligned vector */
   COMPARES = 1 << 5,  /* with AVX-512, `reg` is a mask register */
   FUSED = 1 << 6,     /* the next row does the same, but overwrites a factor */
   SCALAR = 1 << 7,    /* it works on general registers */
   POINTER = 1 << 8,   /* and on all bits of them */
   SHORT_VEX = 1 << 9, /* it always has a VEX prefix, without the bit for 256 */
   SLOW = 1 << 10,     /* its result takes about 4 cycles, and not 1 */
   SLOWEST = 1 << 11,  /* or about 12 */
   /* The instruction sets that lack it, or do not use it. */
   NOT_SSE2 = 1 << 12,
   NOT_AVX2 = NOT_SSE2 << ISA_AVX2,
   NOT_AVX512 = NOT_SSE2 << ISA_AVX512,
   ONLY_SSE2 = NOT_AVX2 | NOT_AVX512,
   ONLY_AVX2 = NOT_SSE2 | NOT_AVX512,
   ONLY_AVX512 = NOT_SSE2 | NOT_AVX2,
};

/*
 * The name, whose start is the mnemonic; the form; the prefix; the opcode, with its escape bytes;
 * the digit that extends it; and the properties.
 */
/* clang-format off */
#define X86_INSTRUCTIONS(X)                                                        \
   X(MOVAPS,       UNARY,   0,    0x0f28,   0, 0)                                  \
   X(MOVAPS_STORE, STORE,   0,    0x0f29,   0, 0)                                  \
   X(ADDPS,        BINARY,  0,    0x0f58,   0, COMMUTES | SLOW)                    \
   X(SUBPS,        BINARY,  0,    0x0f5c,   0, SLOW)                               \
   X(MULPS,        BINARY,  0,    0x0f59,   0, COMMUTES | SLOW)                    \
   X(DIVPS,        BINARY,  0,    0x0f5e,   0, SLOWEST)                            \
   X(MINPS,        BINARY,  0,    0x0f5d,   0, 0)                                  \
   X(MAXPS,        BINARY,  0,    0x0f5f,   0, 0)                                  \
   X(SQRTPS,       UNARY,   0,    0x0f51,   0, SLOWEST)                            \
   X(CMPPS,        BINARY,  0,    0x0fc2,   0, IMM8 | COMPARES)                    \
   X(ANDPS,        BINARY,  0,    0x0f54,   0, COMMUTES)                           \
   X(ANDNPS,       BINARY,  0,    0x0f55,   0, 0)                                  \
   X(ORPS,         BINARY,  0,    0x0f56,   0, COMMUTES)                           \
   X(XORPS,        BINARY,  0,    0x0f57,   0, COMMUTES)                           \
   X(SHUFPS,       BINARY,  0,    0x0fc6,   0, IMM8)                               \
   X(CVTDQ2PS,     UNARY,   0,    0x0f5b,   0, SLOW)                               \
   X(CVTPS2DQ,     UNARY,   0x66, 0x0f5b,   0, SLOW)                               \
   X(CVTTPS2DQ,    UNARY,   0xf3, 0x0f5b,   0, SLOW)                               \
   X(ADDPD,        BINARY,  0x66, 0x0f58,   0, COMMUTES | QUADWORDS | SLOW)        \
   X(DIVPD,        BINARY,  0x66, 0x0f5e,   0, QUADWORDS | SLOWEST)                \
   X(PADDD,        BINARY,  0x66, 0x0ffe,   0, COMMUTES)                           \
   X(PSUBD,        BINARY,  0x66, 0x0ffa,   0, 0)                                  \
   X(PSUBW,        BINARY,  0x66, 0x0ff9,   0, 0)                                  \
   X(PMULHUW,      BINARY,  0x66, 0x0fe4,   0, COMMUTES | SLOW)                    \
   X(PMADDWD,      BINARY,  0x66, 0x0ff5,   0, COMMUTES | SLOW)                    \
   X(PMULUDQ,      BINARY,  0x66, 0x0ff4,   0, COMMUTES | ONLY_SSE2 | SLOW)        \
   X(PMULLD,       BINARY,  0x66, 0x0f3840, 0, COMMUTES | NOT_SSE2 | SLOW)         \
   X(PAND,         BINARY,  0x66, 0x0fdb,   0, COMMUTES)                           \
   X(PCMPEQD,      BINARY,  0x66, 0x0f76,   0, COMMUTES | COMPARES)                \
   X(PCMPGTD,      BINARY,  0x66, 0x0f66,   0, COMPARES)                           \
   X(PSLLD,        SHIFT,   0x66, 0x0f72,   6, IMM8)                               \
   X(PSRLD,        SHIFT,   0x66, 0x0f72,   2, IMM8)                               \
   X(PSRAD,        SHIFT,   0x66, 0x0f72,   4, IMM8)                               \
   X(PSRLW,        SHIFT,   0x66, 0x0f71,   2, IMM8)                               \
   X(PSLLVD,       BINARY,  0x66, 0x0f3847, 0, NOT_SSE2)                           \
   X(PSRLVD,       BINARY,  0x66, 0x0f3845, 0, NOT_SSE2)                           \
   X(PSRAVD,       BINARY,  0x66, 0x0f3846, 0, NOT_SSE2)                           \
   X(PSHUFB,       BINARY,  0x66, 0x0f3800, 0, NOT_SSE2)                           \
   X(PSHUFD,       UNARY,   0x66, 0x0f70,   0, IMM8)                               \
   X(PSHUFLW,      UNARY,   0xf2, 0x0f70,   0, IMM8)                               \
   X(PSHUFHW,      UNARY,   0xf3, 0x0f70,   0, IMM8)                               \
   X(PUNPCKLDQ,    BINARY,  0x66, 0x0f62,   0, 0)                                  \
   X(PUNPCKHDQ,    BINARY,  0x66, 0x0f6a,   0, 0)                                  \
   X(FMADD231PS,   TERNARY, 0x66, 0x0f38b8, 0, COMMUTES | FUSED | NOT_SSE2 | SLOW) \
   X(FMADD213PS,   TERNARY, 0x66, 0x0f38a8, 0, NOT_SSE2 | SLOW)                    \
   X(FMSUB231PS,   TERNARY, 0x66, 0x0f38ba, 0, COMMUTES | FUSED | NOT_SSE2 | SLOW) \
   X(FMSUB213PS,   TERNARY, 0x66, 0x0f38aa, 0, NOT_SSE2 | SLOW)                    \
   X(FNMADD231PS,  TERNARY, 0x66, 0x0f38bc, 0, COMMUTES | FUSED | NOT_SSE2 | SLOW) \
   X(FNMADD213PS,  TERNARY, 0x66, 0x0f38ac, 0, NOT_SSE2 | SLOW)                    \
   X(ROUNDPS,      UNARY,   0x66, 0x0f3a08, 0, IMM8 | NOT_SSE2 | SLOW)             \
   X(BLENDVPS,     BLEND,   0x66, 0x0f3a4a, 0, IMM8 | ONLY_AVX2)                   \
   X(PBLENDD,      BINARY,  0x66, 0x0f3a02, 0, IMM8 | ONLY_AVX2)                   \
   X(PTERNLOGD,    TERNARY, 0x66, 0x0f3a25, 0, IMM8 | ONLY_AVX512)                 \
   X(RANGEPS,      BINARY,  0x66, 0x0f3a50, 0, IMM8 | ONLY_AVX512 | SLOW)          \
   /* Loads of single lanes. With a mask, a broadcast keeps the other lanes. */    \
   X(MOVSS,        UNARY,   0xf3, 0x0f10,   0, PARTIAL | ONLY_SSE2)                \
   X(MOVQ,         UNARY,   0xf3, 0x0f7e,   0, PARTIAL | ONLY_SSE2)                \
   X(MOVHPS,       BINARY,  0,    0x0f16,   0, PARTIAL | ONLY_SSE2)                \
   X(BROADCASTSS,  UNARY,   0x66, 0x0f3818, 0, PARTIAL | NOT_SSE2)                 \
   X(PBROADCASTQ,  UNARY,   0x66, 0x0f3859, 0, PARTIAL | QUADWORDS | NOT_SSE2)     \
   /* Loads of a quad. */                                                          \
   X(MOVUPS,       UNARY,   0,    0x0f10,   0, PARTIAL | ONLY_SSE2)                \
   X(BROADCASTF128, UNARY,  0x66, 0x0f381a, 0, PARTIAL | ONLY_AVX2)                \
   /* Between vectors, masks and general registers. */                             \
   X(MOVMSKPS,     UNARY,   0,    0x0f50,   0, NOT_AVX512)                         \
   X(PMOVD2M,      UNARY,   0xf3, 0x0f3839, 0, ONLY_AVX512)                        \
   X(PMOVM2D,      UNARY,   0xf3, 0x0f3838, 0, ONLY_AVX512)                        \
   X(KMOVW,        UNARY,   0,    0x0f92,   0, SHORT_VEX | ONLY_AVX512)            \
   X(KORTESTW,     UNARY,   0,    0x0f98,   0, SHORT_VEX | ONLY_AVX512)            \
   X(ZEROUPPER,    BARE,    0,    0x0f77,   0, SHORT_VEX | NOT_SSE2)               \
   X(MOV,          UNARY,   0,    0x8b,     0, SCALAR)                             \
   X(MOV_POINTER,  UNARY,   0,    0x8b,     0, SCALAR | POINTER)                   \
   X(MOV_NUMBER,   PLACE,   0,    0xc7,     0, SCALAR | IMM32)                     \
   X(ADD_POINTER,  PLACE,   0,    0x81,     0, SCALAR | IMM32 | POINTER)           \
   X(SUB,          PLACE,   0,    0x81,     5, SCALAR | IMM32)                     \
   X(CMP,          PLACE,   0,    0x81,     7, SCALAR | IMM32)                     \
   X(TEST,         STORE,   0,    0x85,     0, SCALAR)                             \
   X(PUSH,         PLACE,   0,    0xff,     6, SCALAR)                             \
   X(POP,          PLACE,   0,    0x8f,     0, SCALAR)                             \
   X(CALL,         PLACE,   0,    0xff,     2, SCALAR)                             \
   X(RET,          BARE,    0,    0xc3,     0, SCALAR)                             \
   X(JMP,          BARE,    0,    0xe9,     0, SCALAR | IMM32)                     \
   X(JB,           BARE,    0,    0x0f82,   0, SCALAR | IMM32)                     \
   X(JE,           BARE,    0,    0x0f84,   0, SCALAR | IMM32)                     \
   X(JNE,          BARE,    0,    0x0f85,   0, SCALAR | IMM32)                     \
   X(JG,           BARE,    0,    0x0f8f,   0, SCALAR | IMM32)
/* clang-format on */

enum x86_op {
#define X(name, ...) X86_##name,
   X86_INSTRUCTIONS(X)
#undef X
      X86_OP_COUNT,
};

struct x86_op_info {
   uint32_t opcode;
   uint16_t properties; /* enum x86_property */
   uint8_t form, prefix, digit;
};

extern const struct x86_op_info x86_ops[X86_OP_COUNT];

/* Generated code needs no others, so it is the same in both word sizes. */
enum x86_general_register { AX, CX, DX, BX, SP, BP, SI, DI };

struct x86_place {
   uint8_t reg; /* or, in memory, the base: any but SP */
   bool is_memory;
   bool is_indexed; /* by four times AX */
   int32_t offset;
};

struct x86_instruction {
   uint8_t op; /* enum x86_op */
   uint8_t reg, source;
   uint8_t mask; /* of AVX-512, or 0 */
   struct x86_place place;
   int32_t immediate;
};

struct x86_target {
   enum isa isa;
   bool is_64_bit;
};

static inline unsigned x86_lanes(struct x86_target target)
{
   return 4u << target.isa;
}

static inline unsigned x86_vector_bytes(struct x86_target target)
{
   return 16u << target.isa;
}

static inline unsigned x86_register_count(struct x86_target target)
{
   return !target.is_64_bit ? 8 : target.isa == ISA_AVX512 ? 32 : 16;
}

enum { X86_LONGEST_INSTRUCTION = 15, X86_MOST_REGISTERS = 32 };

/* Returns the end of the bytes that it wrote. */
uint8_t *x86_encode(struct x86_target target, const struct x86_instruction *instruction,
                    uint8_t *bytes);

#endif
