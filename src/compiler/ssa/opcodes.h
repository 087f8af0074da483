/* The primitive operations, each declared once. */
#ifndef COMPILER_SSA_OPCODES_H
#define COMPILER_SSA_OPCODES_H

/*
 * Those whose value is a function of their operands `s` alone:
 * name, operands, their type, the result's type, whether the first two commute, and the value.
 */
/* clang-format off */
#define SSA_ARITHMETIC(X)                                                                          \
   X(NEG,      1, FLOAT, FLOAT, false, -s[0].f)                                                    \
   X(ABS,      1, FLOAT, FLOAT, false, fabsf(s[0].f))                                              \
   X(SATURATE, 1, FLOAT, FLOAT, false, fminf(fmaxf(s[0].f, 0), 1))                                 \
   X(FLOOR,    1, FLOAT, FLOAT, false, floorf(s[0].f))                                             \
   X(FRACT,    1, FLOAT, FLOAT, false, s[0].f - floorf(s[0].f))                                    \
   X(RCP,      1, FLOAT, FLOAT, false, 1 / s[0].f)                                                 \
   X(SQRT,     1, FLOAT, FLOAT, false, sqrtf(s[0].f))                                              \
   X(RSQ,      1, FLOAT, FLOAT, false, 1 / sqrtf(s[0].f))                                          \
   X(EXP2,     1, FLOAT, FLOAT, false, exp2f(s[0].f))                                              \
   X(LOG2,     1, FLOAT, FLOAT, false, log2f(s[0].f))                                              \
   X(SIN,      1, FLOAT, FLOAT, false, sinf(s[0].f))                                               \
   X(COS,      1, FLOAT, FLOAT, false, cosf(s[0].f))                                               \
   X(ADD,      2, FLOAT, FLOAT, true,  s[0].f + s[1].f)                                            \
   X(MUL,      2, FLOAT, FLOAT, true,  s[0].f * s[1].f)                                            \
   X(DIV,      2, FLOAT, FLOAT, false, s[0].f / s[1].f)                                            \
   X(MIN,      2, FLOAT, FLOAT, true,  fminf(s[0].f, s[1].f))                                      \
   X(MAX,      2, FLOAT, FLOAT, true,  fmaxf(s[0].f, s[1].f))                                      \
   X(POW,      2, FLOAT, FLOAT, false, powf(s[0].f, s[1].f))                                       \
   X(MIX,      3, FLOAT, FLOAT, false, s[0].f * (1 - s[2].f) + s[1].f * s[2].f)                    \
   /* One vector, then the other. */                                                               \
   X(DOT3,     6, FLOAT, FLOAT, false, s[0].f * s[3].f + s[1].f * s[4].f + s[2].f * s[5].f)        \
   X(DOT4,     8, FLOAT, FLOAT, false, s[0].f * s[4].f + s[1].f * s[5].f + s[2].f * s[6].f +       \
                                       s[3].f * s[7].f)                                            \
   X(LT,       2, FLOAT, BOOL,  false, s[0].f < s[1].f)                                            \
   X(GE,       2, FLOAT, BOOL,  false, s[0].f >= s[1].f)                                           \
   X(EQ,       2, FLOAT, BOOL,  true,  s[0].f == s[1].f)                                           \
   /* Integers wrap around. */                                                                     \
   X(INEG,     1, INT,   INT,   false, (int32_t)-s[0].u)                                           \
   X(IADD,     2, INT,   INT,   true,  (int32_t)(s[0].u + s[1].u))                                 \
   X(IMUL,     2, INT,   INT,   true,  (int32_t)(s[0].u * s[1].u))                                 \
   X(IDIV,     2, INT,   INT,   false, s[1].i ? (int32_t)((int64_t)s[0].i / s[1].i) : 0)           \
   X(ILT,      2, INT,   BOOL,  false, s[0].i < s[1].i)                                            \
   X(IEQ,      2, INT,   BOOL,  true,  s[0].i == s[1].i)                                           \
   X(NOT,      1, BOOL,  BOOL,  false, !s[0].i)                                                    \
   X(AND,      2, BOOL,  BOOL,  true,  s[0].i & s[1].i)                                            \
   X(OR,       2, BOOL,  BOOL,  true,  s[0].i | s[1].i)                                            \
   X(XOR,      2, BOOL,  BOOL,  true,  s[0].i ^ s[1].i)                                            \
   X(F2I,      1, FLOAT, INT,   false, fabsf(s[0].f) < 0x1p31f ? (int32_t)s[0].f : INT32_MIN)      \
   X(I2F,      1, INT,   FLOAT, false, (float)s[0].i)                                              \
   X(B2F,      1, BOOL,  FLOAT, false, (float)s[0].i)                                              \
   X(B2I,      1, BOOL,  INT,   false, s[0].i)                                                     \
   /* An INT is just 32 bits, which these take for unsigned. A shift counts modulo 32. */          \
   X(UDIV,     2, INT,   INT,   false, s[1].u ? (int32_t)(s[0].u / s[1].u) : 0)                    \
   X(UREM,     2, INT,   INT,   false, (int32_t)(s[1].u ? s[0].u % s[1].u : s[0].u))               \
   X(ULT,      2, INT,   BOOL,  false, s[0].u < s[1].u)                                            \
   X(U2F,      1, INT,   FLOAT, false, (float)s[0].u)                                              \
   X(F2U,      1, FLOAT, INT,   false, s[0].f > -0x1p31f && s[0].f < 0x1p32f                       \
                                       ? (int32_t)(int64_t)s[0].f : s[0].f > 0 ? 0 : INT32_MIN)    \
   X(IAND,     2, INT,   INT,   true,  s[0].i & s[1].i)                                            \
   X(IOR,      2, INT,   INT,   true,  s[0].i | s[1].i)                                            \
   X(IXOR,     2, INT,   INT,   true,  s[0].i ^ s[1].i)                                            \
   X(SHL,      2, INT,   INT,   false, (int32_t)(s[0].u << (s[1].u & 31)))                         \
   X(ISHR,     2, INT,   INT,   false, s[0].i >> (s[1].u & 31))                                    \
   X(USHR,     2, INT,   INT,   false, (int32_t)(s[0].u >> (s[1].u & 31)))                         \
   /* The same bits, as the other type. */                                                         \
   X(AS_INT,   1, FLOAT, INT,   false, s[0].i)                                                     \
   X(AS_FLOAT, 1, INT,   FLOAT, false, s[0].f)                                                     \
   /* For targets that have only floats; their back end makes them. */                             \
   X(SLT,      2, FLOAT, FLOAT, false, s[0].f < s[1].f ? 1.0f : 0.0f)                              \
   X(SGE,      2, FLOAT, FLOAT, false, s[0].f >= s[1].f ? 1.0f : 0.0f)                             \
   X(CMP,      3, FLOAT, FLOAT, false, s[0].f < 0 ? s[1].f : s[2].f)

/* The others. */
#define SSA_SPECIAL(X)                                                                             \
   X(SELECT)   /* a bool, and the values for true and for false */                                 \
   X(CONSTANT) /* `constant` */                                                                    \
   X(UNIFORM)  /* `index` among the program's uniform values */                                    \
   X(SAMPLER)  /* likewise */                                                                      \
   X(STATE)    /* `state` */                                                                       \
   X(INPUT)    /* `index`, numbered as in interface.h */                                           \
   X(TABLE)    /* any number of operands; only a PICK uses it */                                   \
   X(PICK)     /* an int and a table; an index out of range gives one of the entries */            \
   X(DDX)                                                                                          \
   X(DDY)                                                                                          \
   X(TEXTURE)  /* `lookup`, and enum ssa_texture_operand; only a TEXEL uses it */                  \
   X(TEXEL)    /* component `index` of a texture: a float or an int */                              \
   X(PHI)      /* its first operand in the first turn of its loop, and then its second */          \
   X(RESULT)   /* its operand in the last turn of that operand's loop */
/* clang-format on */

#endif
