/* The arithmetic steps of a plan, each declared once. Emitted C embeds this file. */
#ifndef COMPILER_SIMD_STEPS_H
#define COMPILER_SIMD_STEPS_H

/*
 * By their number of operands: the name, the types of the result and of the operands a, b and c, a
 * rough cost, and the value. Where an SSA operation has the same name, it is the reference.
 * The operations that have no step are in expansions.h.
 */
/* clang-format off */
#define UNARY_STEPS(X)                                                                             \
   X(MOVE,      vfloat, vfloat, 0,  a)                                                             \
   X(NEG,       vfloat, vfloat, 1,  -a)                                                            \
   X(ABS,       vfloat, vfloat, 1,  vabs(a))                                                       \
   X(FLOOR,     vfloat, vfloat, 1,  vfloor(a))                                                     \
   X(SQRT,      vfloat, vfloat, 8,  vsqrt(a))                                                      \
   X(DDX,       vfloat, vfloat, 3,  ddx(a))                                                        \
   X(DDY,       vfloat, vfloat, 3,  ddy(a))                                                        \
   X(INEG,      vint,   vint,   1,  (vint)-(vuint)a)                                               \
   X(F2I,       vint,   vfloat, 1,  to_int(a))                                                     \
   X(I2F,       vfloat, vint,   1,  to_float(a))                                                   \
   X(AS_INT,    vint,   vfloat, 0,  (vint)a)                                                       \
   X(AS_FLOAT,  vfloat, vint,   0,  (vfloat)a)                                                     \
   X(B2F,       vfloat, vbool,  1,  choose(a, splat(1), splat(0)))                                 \
   X(B2I,       vint,   vbool,  1,  choose_int(a, splat_int(1), splat_int(0)))                     \
   X(I2B,       vbool,  vint,   1,  vnot(is_equal_int(a, splat_int(0))))                           \
   X(NOT,       vbool,  vbool,  1,  vnot(a))                                                       \
   X(MOVE_BOOL, vbool,  vbool,  0,  a)

#define BINARY_STEPS(X)                                                                            \
   X(ADD,  vfloat, vfloat, vfloat, 1,  a + b)                                                      \
   X(SUB,  vfloat, vfloat, vfloat, 1,  a - b)                                                      \
   X(MUL,  vfloat, vfloat, vfloat, 1,  a * b)                                                      \
   X(DIV,  vfloat, vfloat, vfloat, 8,  a / b)                                                      \
   X(MIN,  vfloat, vfloat, vfloat, 1,  vmin(a, b))                                                 \
   X(MAX,  vfloat, vfloat, vfloat, 1,  vmax(a, b))                                                 \
   /* These two give b if either is NaN. */                                                        \
   X(LESSER,  vfloat, vfloat, vfloat, 1, lesser(a, b))                                             \
   X(GREATER, vfloat, vfloat, vfloat, 1, greater(a, b))                                            \
   X(LT,   vbool,  vfloat, vfloat, 1,  is_less(a, b))                                              \
   X(GE,   vbool,  vfloat, vfloat, 1,  is_at_least(a, b))                                          \
   X(EQ,   vbool,  vfloat, vfloat, 1,  is_equal(a, b))                                             \
   X(IADD, vint,   vint,   vint,   1,  (vint)((vuint)a + (vuint)b))                                \
   X(ISUB, vint,   vint,   vint,   1,  (vint)((vuint)a - (vuint)b))                                \
   X(IMUL, vint,   vint,   vint,   2,  (vint)((vuint)a * (vuint)b))                                \
   X(ILT,  vbool,  vint,   vint,   1,  is_less_int(a, b))                                          \
   X(IEQ,  vbool,  vint,   vint,   1,  is_equal_int(a, b))                                         \
   X(UDIV, vint,   vint,   vint,   30, divide_unsigned(a, b))                                      \
   X(IAND, vint,   vint,   vint,   1,  a & b)                                                      \
   X(IOR,  vint,   vint,   vint,   1,  a | b)                                                      \
   X(IXOR, vint,   vint,   vint,   1,  a ^ b)                                                      \
   X(SHL,  vint,   vint,   vint,   1,  (vint)((vuint)a << ((vuint)b & 31)))                        \
   X(ISHR, vint,   vint,   vint,   1,  a >> (b & 31))                                              \
   X(USHR, vint,   vint,   vint,   1,  (vint)((vuint)a >> ((vuint)b & 31)))                        \
   /* 1 more where b holds. */                                                                     \
   X(TALLY, vint, vint,   vbool,  1,  choose_int(b, (vint)((vuint)a + 1), a))                      \
   X(AND,  vbool,  vbool,  vbool,  1,  a & b)                                                      \
   X(OR,   vbool,  vbool,  vbool,  1,  a | b)                                                      \
   X(XOR,  vbool,  vbool,  vbool,  1,  a ^ b)

#define TERNARY_STEPS(X)                                                                           \
   X(MAD,         vfloat, vfloat, vfloat, vfloat, 1, mad(a, b, c))                                 \
   X(MSUB,        vfloat, vfloat, vfloat, vfloat, 1, mad(a, b, -c))                                \
   X(NMAD,        vfloat, vfloat, vfloat, vfloat, 1, mad(-a, b, c))                                \
   X(SELECT,      vfloat, vbool,  vfloat, vfloat, 1, choose(a, b, c))                              \
   X(SELECT_BOOL, vbool,  vbool,  vbool,  vbool,  3, (a & b) | (vnot(a) & c))
/* clang-format on */

#endif
