/* The primitive operations, each declared once. */
#ifndef COMPILER_SSA_OPCODES_H
#define COMPILER_SSA_OPCODES_H

/*
 * Those whose value is a function of their operands `s` alone:
 * name, operands, their type, the result's type, their properties, and the value. A property is one
 * of the flags in opcodes.c, which become the fields of struct ssa_op_info. The order of the rows
 * means nothing.
 */
/* clang-format off */
#define SSA_ARITHMETIC(X)                                                                          \
   X(NEG,      1, FLOAT, FLOAT, 0,        -s[0].f)                                                 \
   X(ABS,      1, FLOAT, FLOAT, 0,        fabsf(s[0].f))                                           \
   X(SATURATE, 1, FLOAT, FLOAT, 0,        fminf(fmaxf(s[0].f, 0), 1))                              \
   X(FLOOR,    1, FLOAT, FLOAT, 0,        floorf(s[0].f))                                          \
   X(FRACT,    1, FLOAT, FLOAT, 0,        s[0].f - floorf(s[0].f))                                 \
   X(RCP,      1, FLOAT, FLOAT, 0,        1 / s[0].f)                                              \
   X(SQRT,     1, FLOAT, FLOAT, 0,        sqrtf(s[0].f))                                           \
   X(RSQ,      1, FLOAT, FLOAT, 0,        1 / sqrtf(s[0].f))                                       \
   X(EXP2,     1, FLOAT, FLOAT, 0,        (float)portable_exp2(s[0].f))                            \
   X(LOG2,     1, FLOAT, FLOAT, 0,        (float)portable_log2(s[0].f))                            \
   X(SIN,      1, FLOAT, FLOAT, 0,        (float)portable_sin(s[0].f))                             \
   X(COS,      1, FLOAT, FLOAT, 0,        (float)portable_cos(s[0].f))                             \
   X(ADD,      2, FLOAT, FLOAT, COMMUTES, s[0].f + s[1].f)                                         \
   X(MUL,      2, FLOAT, FLOAT, COMMUTES, s[0].f * s[1].f)                                         \
   X(DIV,      2, FLOAT, FLOAT, 0,        s[0].f / s[1].f)                                         \
   X(MIN,      2, FLOAT, FLOAT, COMMUTES, s[0].f < s[1].f || isnan(s[1].f) ? s[0].f : s[1].f)      \
   X(MAX,      2, FLOAT, FLOAT, COMMUTES, s[0].f > s[1].f || isnan(s[1].f) ? s[0].f : s[1].f)      \
   X(POW,      2, FLOAT, FLOAT, 0,        (float)portable_pow(s[0].f, s[1].f))                     \
   X(MIX,      3, FLOAT, FLOAT, 0,        s[0].f * (1 - s[2].f) + s[1].f * s[2].f)                 \
   /* One vector, then the other. */                                                               \
   X(DOT3,     6, FLOAT, FLOAT, 0,        s[0].f * s[3].f + s[1].f * s[4].f +                      \
                                          s[2].f * s[5].f)                                         \
   X(DOT4,     8, FLOAT, FLOAT, 0,        s[0].f * s[4].f + s[1].f * s[5].f +                      \
                                          s[2].f * s[6].f + s[3].f * s[7].f)                       \
   X(LT,       2, FLOAT, BOOL,  0,        s[0].f < s[1].f)                                         \
   X(GE,       2, FLOAT, BOOL,  0,        s[0].f >= s[1].f)                                        \
   X(EQ,       2, FLOAT, BOOL,  COMMUTES, s[0].f == s[1].f)                                        \
   /* Integers wrap around. */                                                                     \
   X(INEG,     1, INT,   INT,   0,        (int32_t)-s[0].u)                                        \
   X(IADD,     2, INT,   INT,   COMMUTES, (int32_t)(s[0].u + s[1].u))                              \
   X(IMUL,     2, INT,   INT,   COMMUTES, (int32_t)(s[0].u * s[1].u))                              \
   X(IDIV,     2, INT,   INT,   0,        s[1].i ? (int32_t)((int64_t)s[0].i / s[1].i) : 0)        \
   X(ILT,      2, INT,   BOOL,  0,        s[0].i < s[1].i)                                         \
   X(IEQ,      2, INT,   BOOL,  COMMUTES, s[0].i == s[1].i)                                        \
   X(NOT,      1, BOOL,  BOOL,  0,        !s[0].i)                                                 \
   X(AND,      2, BOOL,  BOOL,  COMMUTES, s[0].i & s[1].i)                                         \
   X(OR,       2, BOOL,  BOOL,  COMMUTES, s[0].i | s[1].i)                                         \
   X(XOR,      2, BOOL,  BOOL,  COMMUTES, s[0].i ^ s[1].i)                                         \
   X(F2I,      1, FLOAT, INT,   0,        fabsf(s[0].f) < 0x1p31f ? (int32_t)s[0].f : INT32_MIN)   \
   X(I2F,      1, INT,   FLOAT, 0,        (float)s[0].i)                                           \
   X(B2F,      1, BOOL,  FLOAT, 0,        (float)s[0].i)                                           \
   X(B2I,      1, BOOL,  INT,   0,        s[0].i)                                                  \
   /* An INT is just 32 bits, which these take for unsigned. A shift counts modulo 32. */          \
   X(UDIV,     2, INT,   INT,   UNSIGNED, s[1].u ? (int32_t)(s[0].u / s[1].u) : 0)                 \
   X(UREM,     2, INT,   INT,   UNSIGNED, (int32_t)(s[1].u ? s[0].u % s[1].u : s[0].u))            \
   X(ULT,      2, INT,   BOOL,  UNSIGNED, s[0].u < s[1].u)                                         \
   X(U2F,      1, INT,   FLOAT, UNSIGNED, (float)s[0].u)                                           \
   X(F2U,      1, FLOAT, INT,   UNSIGNED, s[0].f > -0x1p31f && s[0].f < 0x1p32f                    \
                                          ? (int32_t)(int64_t)s[0].f                               \
                                          : s[0].f > 0 ? 0 : INT32_MIN)                            \
   X(IAND,     2, INT,   INT,   COMMUTES | BITWISE, s[0].i & s[1].i)                               \
   X(IOR,      2, INT,   INT,   COMMUTES | BITWISE, s[0].i | s[1].i)                               \
   X(IXOR,     2, INT,   INT,   COMMUTES | BITWISE, s[0].i ^ s[1].i)                               \
   X(SHL,      2, INT,   INT,   BITWISE,  (int32_t)(s[0].u << (s[1].u & 31)))                      \
   X(ISHR,     2, INT,   INT,   BITWISE,  s[0].i >> (s[1].u & 31))                                 \
   X(USHR,     2, INT,   INT,   BITWISE,  (int32_t)(s[0].u >> (s[1].u & 31)))                      \
   /* The same bits, as the other type. */                                                         \
   X(AS_INT,   1, FLOAT, INT,   BITWISE,  s[0].i)                                                  \
   X(AS_FLOAT, 1, INT,   FLOAT, BITWISE,  s[0].f)                                                  \
   /* For targets that have only floats; their back end makes them. */                             \
   X(SLT,      2, FLOAT, FLOAT, 0,        s[0].f < s[1].f ? 1.0f : 0.0f)                           \
   X(SGE,      2, FLOAT, FLOAT, 0,        s[0].f >= s[1].f ? 1.0f : 0.0f)                          \
   X(CMP,      3, FLOAT, FLOAT, 0,        s[0].f < 0 ? s[1].f : s[2].f)

/* The others: name, properties, and the least rate that the value has. */
#define SSA_SPECIAL(X)                                                                             \
   X(SELECT,   EVALUATES,  CONSTANT) /* a bool, and the values for true and for false */           \
   X(CONSTANT, LEAF,       CONSTANT) /* `constant` */                                              \
   X(UNIFORM,  LEAF,       UNIFORM)  /* `index` among the program's uniform values */              \
   X(SAMPLER,  LEAF,       VARYING)  /* likewise */                                                \
   X(STATE,    LEAF,       STATE)    /* `state` */                                                 \
   X(INPUT,    LEAF,       VARYING)  /* `index`, numbered as in interface.h */                     \
   X(TABLE,    0,          CONSTANT) /* any number of operands; only a PICK uses it */             \
   X(PICK,     0,          CONSTANT) /* an int and a table; see SSA_PICKED_ENTRY */                \
   X(DDX,      DERIVATIVE, CONSTANT)                                                               \
   X(DDY,      DERIVATIVE, CONSTANT)                                                               \
   X(TEXTURE,  0,          CONSTANT) /* `lookup`, and enum ssa_texture_operand; for TEXELs */      \
   X(TEXEL,    0,          CONSTANT) /* component `index` of a texture: a float or an int */       \
   /* In a `part` of each lane's memory, which holds ints. Operand 0 is the access before. */      \
   X(CLEAR,    ACCESS,     VARYING)                                                                \
   X(READ,     ACCESS,     VARYING)  /* at an index */                                             \
   X(WRITE,    ACCESS,     VARYING)  /* an index, and the word; out of range, it does nothing */   \
   X(PHI,      0,          VARYING)  /* operand 0 in its loop's first iteration, then operand 1 */ \
   X(RESULT,   0,          CONSTANT) /* its operand in the last iteration of that operand's loop */
/* clang-format on */

/* What becomes of each float that is computed, as on GPUs and in the CPU runtime. */
#define SSA_FLUSH_DENORMAL(x) (fabsf(x) < FLT_MIN ? (x)*0 : (x))

/* The entry that a PICK gives: an index out of range takes the nearest. Both are signed. */
#define SSA_PICKED_ENTRY(index, count) ((index) < 0 ? 0 : (index) < (count) ? (index) : (count)-1)

#endif
