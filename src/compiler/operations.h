/*
 * GLSL's operators and built-in functions, as the AST and the IR tree name them. All are pure.
 * glsl/ knows their signatures, and ssa/ what they compute.
 */
#ifndef COMPILER_OPERATIONS_H
#define COMPILER_OPERATIONS_H

#include <stdbool.h>
#include <stdint.h>

#include "util/text.h"

/* clang-format off */
#define OPERATIONS(X)                                                                              \
   X(NEGATE, "-") X(ADD, "+") X(SUBTRACT, "-") X(DIVIDE, "/")                                      \
   X(MULTIPLY, "*") /* the linear algebraic product where GLSL says so */                          \
   /* By component, so these are also lessThan(), equal(), not() and their kin. */                 \
   X(LESS, "<") X(LESS_EQUAL, "<=") X(GREATER, ">") X(GREATER_EQUAL, ">=")                         \
   X(EQUAL, "equal") X(NOT_EQUAL, "notEqual") X(NOT, "!") X(XOR, "^^")                             \
   /* Of whole values of any type. */                                                              \
   X(ALL_EQUAL, "==") X(ANY_NOT_EQUAL, "!=")                                                       \
   X(RADIANS, "radians") X(DEGREES, "degrees") X(SIN, "sin") X(COS, "cos") X(TAN, "tan")           \
   X(ASIN, "asin") X(ACOS, "acos") X(ATAN, "atan") X(ATAN2, "atan")                                \
   X(POW, "pow") X(EXP, "exp") X(LOG, "log") X(EXP2, "exp2") X(LOG2, "log2")                       \
   X(SQRT, "sqrt") X(INVERSE_SQRT, "inversesqrt")                                                  \
   X(ABS, "abs") X(SIGN, "sign") X(FLOOR, "floor") X(CEIL, "ceil") X(FRACT, "fract")               \
   X(MOD, "mod") X(MIN, "min") X(MAX, "max") X(CLAMP, "clamp") X(MIX, "mix")                       \
   X(STEP, "step") X(SMOOTHSTEP, "smoothstep")                                                     \
   X(LENGTH, "length") X(DISTANCE, "distance") X(DOT, "dot") X(CROSS, "cross")                     \
   X(NORMALIZE, "normalize") X(FACEFORWARD, "faceforward")                                         \
   X(REFLECT, "reflect") X(REFRACT, "refract")                                                     \
   X(MATRIX_COMP_MULT, "matrixCompMult") X(OUTER_PRODUCT, "outerProduct")                          \
   X(TRANSPOSE, "transpose") X(ANY, "any") X(ALL, "all")                                           \
   X(DFDX, "dFdx") X(DFDY, "dFdy") X(FWIDTH, "fwidth")                                             \
   X(NOISE, "noise") /* noise1() to noise4(), by its type */                                       \
   /* From here on, those of GLSL 1.30 and ES 3.00. A shift may mix int and uint. */               \
   X(REMAINDER, "%") X(SHIFT_LEFT, "<<") X(SHIFT_RIGHT, ">>")                                      \
   X(BIT_NOT, "~") X(BIT_AND, "&") X(BIT_OR, "|") X(BIT_XOR, "^")                                  \
   X(SINH, "sinh") X(COSH, "cosh") X(TANH, "tanh")                                                 \
   X(ASINH, "asinh") X(ACOSH, "acosh") X(ATANH, "atanh")                                           \
   X(TRUNC, "trunc") X(ROUND, "roundEven") /* and round() */                                       \
   X(IS_NAN, "isnan") X(IS_INF, "isinf")                                                           \
   X(CHOOSE, "mix") /* by bools */                                                                 \
   X(BIT_CAST, "bitCast") /* floatBitsToInt() and its kin, by its types */                         \
   X(PACK_SNORM, "packSnorm2x16") X(UNPACK_SNORM, "unpackSnorm2x16")                               \
   X(PACK_UNORM, "packUnorm2x16") X(UNPACK_UNORM, "unpackUnorm2x16")                               \
   X(PACK_HALF, "packHalf2x16") X(UNPACK_HALF, "unpackHalf2x16")                                   \
   X(DETERMINANT, "determinant") X(INVERSE, "inverse")
/* clang-format on */

enum operation {
   OP_NONE,
#define X(name, spelling) OP_##name,
   OPERATIONS(X)
#undef X
      OP_COUNT,
};

const char *operation_spelling(enum operation operation);

/* What follows the sampler and the coordinate among a texture lookup's operands. */
enum texture_lod {
   LOD_IMPLICIT, /* nothing */
   LOD_BIAS,     /* a float */
   LOD_EXPLICIT, /* a float */
   LOD_GRADIENT, /* two vectors */
};

/* Whether the level of detail comes from the neighbouring fragments. */
static inline bool lod_needs_neighbours(enum texture_lod lod)
{
   return lod == LOD_IMPLICIT || lod == LOD_BIAS;
}

enum texture_access {
   TEXTURE_SAMPLE,
   TEXTURE_FETCH, /* the coordinate is ints; the level is an int, or LOD_IMPLICIT for a rectangle */
   TEXTURE_SIZE,  /* likewise, but there is no coordinate */
};

/*
 * A coordinate has the texture's dimensions, then an array's layer, then what a shadow sampler
 * compares with, which is never before the third component. A shadow lookup gives a float, or a
 * vec4 in its form of GLSL 1.10.
 */
struct texture_form {
   uint8_t lod, access; /* enum texture_lod, enum texture_access */
   bool projective;     /* the coordinate's last component divides the others */
   int8_t offset[3];    /* in texels */
};

static inline bool texture_form_has_offset(struct texture_form form)
{
   return form.offset[0] || form.offset[1] || form.offset[2];
}

void texture_form_print(struct text *text, struct texture_form form);

#endif
