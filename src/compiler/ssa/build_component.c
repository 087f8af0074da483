/* What the operators and built-in functions that work by component compute. */
#include <float.h>
#include <math.h>

#include "compiler/ssa/builder.h"
#include "util/maths.h"

static struct ssa_value *scaled(struct ssa_graph *g, struct ssa_value *x, double factor)
{
   return SSA(g, MUL, x, ssa_float(g, (float)factor));
}

static struct ssa_value *is_negative(struct ssa_graph *g, struct ssa_value *x)
{
   return SSA(g, LT, x, ssa_float(g, 0));
}

static struct ssa_value *less(struct ssa_graph *g, enum type_kind kind, struct ssa_value *a,
                              struct ssa_value *b)
{
   return build_component(g, OP_LESS, kind, (struct ssa_value *[]){a, b});
}

static struct ssa_value *at_least(struct ssa_graph *g, enum type_kind kind, struct ssa_value *a,
                                  struct ssa_value *b)
{
   return kind == TYPE_FLOAT ? SSA(g, GE, a, b) : SSA(g, NOT, less(g, kind, a, b));
}

struct ssa_value *build_equality(struct ssa_graph *g, struct ssa_value *a, struct ssa_value *b)
{
   if (a->type == TYPE_BOOL)
      return SSA(g, NOT, SSA(g, XOR, a, b));
   return a->type == TYPE_FLOAT ? SSA(g, EQ, a, b) : SSA(g, IEQ, a, b);
}

/* acos(|x|), within 1e-6 (Abramowitz and Stegun, 4.4.46). */
static struct ssa_value *acos_of_magnitude(struct ssa_graph *g, struct ssa_value *x)
{
   static const float series[] = {-0.0012624911f, 0.0066700901f, -0.0170881256f, 0.0308918810f,
                                  -0.0501743046f, 0.0889789874f, -0.2145988016f, (float)M_PI_2};
   struct ssa_value *magnitude = SSA(g, ABS, x);
   return SSA(g, MUL, SSA(g, SQRT, ssa_sub(g, ssa_float(g, 1), magnitude)),
              ssa_polynomial(g, magnitude, COUNT_OF(series), series));
}

/* `angle`, or its mirror image `around - angle`. */
static struct ssa_value *mirrored_if(struct ssa_graph *g, struct ssa_value *condition,
                                     double around, struct ssa_value *angle)
{
   return SSA(g, SELECT, condition, ssa_sub(g, ssa_float(g, (float)around), angle), angle);
}

static struct ssa_value *arc_sine(struct ssa_graph *g, struct ssa_value *x)
{
   struct ssa_value *angle = ssa_sub(g, ssa_float(g, (float)M_PI_2), acos_of_magnitude(g, x));
   return mirrored_if(g, is_negative(g, x), 0, angle);
}

/* Within 1e-5 (Abramowitz and Stegun, 4.4.47), from the first octant's angle. */
static struct ssa_value *arc_tangent(struct ssa_graph *g, struct ssa_value *y, struct ssa_value *x)
{
   static const float series[] = {0.0208351f, -0.0851330f, 0.1801410f, -0.3302995f, 0.9998660f};
   struct ssa_value *rise = SSA(g, ABS, y), *run = SSA(g, ABS, x);
   struct ssa_value *larger = SSA(g, MAX, SSA(g, MAX, rise, run), ssa_float(g, 1e-30f));
   struct ssa_value *slope = SSA(g, DIV, SSA(g, MIN, rise, run), larger);
   struct ssa_value *angle =
      SSA(g, MUL, slope, ssa_polynomial(g, SSA(g, MUL, slope, slope), COUNT_OF(series), series));
   angle = mirrored_if(g, SSA(g, LT, run, rise), M_PI_2, angle);
   angle = mirrored_if(g, is_negative(g, x), M_PI, angle);
   return mirrored_if(g, is_negative(g, y), 0, angle);
}

/* Constant expressions get full accuracy, not that of the series. */
static struct ssa_value *inverse_trigonometry(struct ssa_graph *g, enum operation operation,
                                              struct ssa_value *y, struct ssa_value *x)
{
   if (y->op == SSA_CONSTANT && x->op == SSA_CONSTANT) {
      float number = y->detail.constant.f;
      return ssa_float(g, operation == OP_ASIN ? (float)portable_asin(number)
                          : operation == OP_ACOS
                             ? (float)portable_acos(number)
                             : (float)portable_atan2(number, x->detail.constant.f));
   }
   if (operation == OP_ASIN)
      return arc_sine(g, y);
   if (operation == OP_ACOS)
      return mirrored_if(g, is_negative(g, y), M_PI, acos_of_magnitude(g, y));
   return arc_tangent(g, y, x);
}

static struct ssa_value *smoothstep(struct ssa_graph *g, value_list s)
{
   struct ssa_value *t =
      SSA(g, SATURATE, SSA(g, DIV, ssa_sub(g, s[2], s[0]), ssa_sub(g, s[1], s[0])));
   return SSA(g, MUL, SSA(g, MUL, t, t), ssa_mad(g, t, ssa_float(g, -2), ssa_float(g, 3)));
}

static struct ssa_value *modulus(struct ssa_graph *g, struct ssa_value *x, struct ssa_value *y)
{
   if (ssa_is(y, 1))
      return SSA(g, FRACT, x);
   return ssa_mad(g, SSA(g, FLOOR, SSA(g, DIV, x, y)), SSA(g, NEG, y), x);
}

static struct ssa_value *exponential(struct ssa_graph *g, struct ssa_value *x)
{
   return SSA(g, EXP2, scaled(g, x, M_LOG2E));
}

static struct ssa_value *logarithm(struct ssa_graph *g, struct ssa_value *x)
{
   return scaled(g, SSA(g, LOG2, x), M_LN2);
}

static struct ssa_value *hyperbolic(struct ssa_graph *g, enum operation operation,
                                    struct ssa_value *x)
{
   struct ssa_value *one = ssa_float(g, 1), *negated = SSA(g, NEG, x), *part;
   switch (operation) {
   case OP_SINH:
      return scaled(g, ssa_sub(g, exponential(g, x), exponential(g, negated)), 0.5);
   case OP_COSH:
      return scaled(g, SSA(g, ADD, exponential(g, x), exponential(g, negated)), 0.5);
   case OP_TANH:
      /* The bound keeps Inf out of the quotient, which is 1 long before. */
      part = exponential(g, scaled(g, SSA(g, MIN, x, ssa_float(g, 20)), 2));
      return SSA(g, DIV, ssa_sub(g, part, one), SSA(g, ADD, part, one));
   case OP_ASINH:
      part = SSA(g, ADD, SSA(g, ABS, x), SSA(g, SQRT, ssa_mad(g, x, x, one)));
      return mirrored_if(g, is_negative(g, x), 0, logarithm(g, part));
   case OP_ACOSH:
      return logarithm(g, SSA(g, ADD, x, SSA(g, SQRT, ssa_mad(g, x, x, ssa_float(g, -1)))));
   default:
      return scaled(g, logarithm(g, SSA(g, DIV, SSA(g, ADD, one, x), SSA(g, ADD, one, negated))),
                    0.5);
   }
}

/* A half goes to the even neighbour. Adding 0.5 first would round twice. */
static struct ssa_value *nearest_whole(struct ssa_graph *g, struct ssa_value *x)
{
   struct ssa_value *whole = SSA(g, FLOOR, x), *rest = ssa_sub(g, x, whole);
   /* An odd number lowers the threshold from 0.5 to the float before it. */
   struct ssa_value *threshold =
      ssa_mad(g, SSA(g, FRACT, scaled(g, whole, 0.5)), ssa_float(g, -0x1p-24f), ssa_float(g, 0.5f));
   return SSA(g, ADD, whole, SSA(g, B2F, SSA(g, LT, threshold, rest)));
}

/* The operations that are one primitive, by the type of their first operand. */
/* clang-format off */
#define PRIMITIVES(X)                                  \
   X(NEGATE, SSA_NEG, SSA_INEG, SSA_INEG)              \
   X(ADD, SSA_ADD, SSA_IADD, SSA_IADD)                 \
   X(MULTIPLY, SSA_MUL, SSA_IMUL, SSA_IMUL)            \
   X(DIVIDE, SSA_DIV, SSA_IDIV, SSA_UDIV)              \
   X(LESS, SSA_LT, SSA_ILT, SSA_ULT)                   \
   X(NOT, [TYPE_BOOL] = SSA_NOT)                       \
   X(XOR, [TYPE_BOOL] = SSA_XOR)                       \
   X(SIN, SSA_SIN)                                     \
   X(COS, SSA_COS)                                     \
   X(POW, SSA_POW)                                     \
   X(EXP2, SSA_EXP2)                                   \
   X(LOG2, SSA_LOG2)                                   \
   X(SQRT, SSA_SQRT)                                   \
   X(INVERSE_SQRT, SSA_RSQ)                            \
   X(ABS, SSA_ABS)                                     \
   X(FLOOR, SSA_FLOOR)                                 \
   X(FRACT, SSA_FRACT)                                 \
   X(MIN, SSA_MIN)                                     \
   X(MAX, SSA_MAX)                                     \
   X(MIX, SSA_MIX)                                     \
   X(MATRIX_COMP_MULT, SSA_MUL)                        \
   X(DFDX, SSA_DDX)                                    \
   X(DFDY, SSA_DDY)                                    \
   X(BIT_AND, [TYPE_INT] = SSA_IAND, SSA_IAND)         \
   X(BIT_OR, [TYPE_INT] = SSA_IOR, SSA_IOR)            \
   X(BIT_XOR, [TYPE_INT] = SSA_IXOR, SSA_IXOR)         \
   X(SHIFT_LEFT, [TYPE_INT] = SSA_SHL, SSA_SHL)        \
   X(SHIFT_RIGHT, [TYPE_INT] = SSA_ISHR, SSA_USHR)     \
   X(BIT_CAST, SSA_AS_INT, SSA_AS_FLOAT, SSA_AS_FLOAT)
/* clang-format on */

/* The formulas for integers; NULL for other operations. */
static struct ssa_value *integer_function(struct ssa_graph *g, enum operation operation,
                                          enum type_kind kind, value_list s)
{
   switch (operation) {
   case OP_MIN:
      return SSA(g, SELECT, less(g, kind, s[1], s[0]), s[1], s[0]);
   case OP_MAX:
      return SSA(g, SELECT, less(g, kind, s[0], s[1]), s[1], s[0]);
   case OP_CLAMP:
      return integer_function(g, OP_MIN, kind,
                              (struct ssa_value *[]){integer_function(g, OP_MAX, kind, s), s[2]});
   case OP_ABS:
      return integer_function(g, OP_MAX, kind, (struct ssa_value *[]){s[0], SSA(g, INEG, s[0])});
   case OP_SIGN:
      return integer_function(g, OP_CLAMP, kind,
                              (struct ssa_value *[]){s[0], ssa_int(g, -1), ssa_int(g, 1)});
   case OP_BIT_NOT:
      return SSA(g, IXOR, s[0], ssa_int(g, -1));
   case OP_REMAINDER:
      if (kind == TYPE_UINT)
         return ssa_apply(g, SSA_UREM, s);
      return SSA(g, IADD, s[0], SSA(g, IMUL, ssa_apply(g, SSA_IDIV, s), SSA(g, INEG, s[1])));
   default:
      return NULL;
   }
}

struct ssa_value *build_component(struct ssa_graph *g, enum operation operation,
                                  enum type_kind kind, value_list s)
{
   struct ssa_value *integer =
      s[0]->type == TYPE_INT ? integer_function(g, operation, kind, s) : NULL;
   if (integer)
      return integer;
   /* There is no default, so an operation that is left out does not compile. */
   switch (operation) {
#define X(name, ...) \
   case OP_##name:   \
      return ssa_apply(g, (const uint8_t[TYPE_BOOL + 1]){__VA_ARGS__}[kind], s);
      PRIMITIVES(X)
#undef X
   case OP_SUBTRACT:
      return build_component(
         g, OP_ADD, kind, (struct ssa_value *[]){s[0], build_component(g, OP_NEGATE, kind, &s[1])});
   case OP_GREATER:
      return less(g, kind, s[1], s[0]);
   case OP_LESS_EQUAL:
      return at_least(g, kind, s[1], s[0]);
   case OP_GREATER_EQUAL:
      return at_least(g, kind, s[0], s[1]);
   case OP_EQUAL:
      return build_equality(g, s[0], s[1]);
   case OP_NOT_EQUAL:
      return SSA(g, NOT, build_equality(g, s[0], s[1]));
   case OP_RADIANS:
      return scaled(g, s[0], M_PI / 180);
   case OP_DEGREES:
      return scaled(g, s[0], 180 / M_PI);
   case OP_TAN:
      return SSA(g, DIV, SSA(g, SIN, s[0]), SSA(g, COS, s[0]));
   case OP_ASIN:
   case OP_ACOS:
   case OP_ATAN:
      return inverse_trigonometry(g, operation, s[0], ssa_float(g, 1));
   case OP_ATAN2:
      return inverse_trigonometry(g, operation, s[0], s[1]);
   case OP_EXP:
      return exponential(g, s[0]);
   case OP_LOG:
      return logarithm(g, s[0]);
   case OP_SIGN:
      return ssa_sub(g, SSA(g, B2F, SSA(g, LT, ssa_float(g, 0), s[0])),
                     SSA(g, B2F, is_negative(g, s[0])));
   case OP_CEIL:
      return SSA(g, NEG, SSA(g, FLOOR, SSA(g, NEG, s[0])));
   case OP_MOD:
      return modulus(g, s[0], s[1]);
   case OP_CLAMP:
      return SSA(g, MIN, SSA(g, MAX, s[0], s[1]), s[2]);
   case OP_STEP:
      return SSA(g, B2F, SSA(g, GE, s[1], s[0]));
   case OP_SMOOTHSTEP:
      return smoothstep(g, s);
   case OP_SINH:
   case OP_COSH:
   case OP_TANH:
   case OP_ASINH:
   case OP_ACOSH:
   case OP_ATANH:
      return hyperbolic(g, operation, s[0]);
   case OP_TRUNC:
      return mirrored_if(g, is_negative(g, s[0]), 0, SSA(g, FLOOR, SSA(g, ABS, s[0])));
   case OP_ROUND:
      return nearest_whole(g, s[0]);
   case OP_IS_NAN:
      return SSA(g, NOT, SSA(g, EQ, s[0], s[0]));
   case OP_IS_INF:
      return SSA(g, LT, ssa_float(g, FLT_MAX), SSA(g, ABS, s[0]));
   case OP_CHOOSE:
      return SSA(g, SELECT, s[2], s[1], s[0]);
   case OP_FWIDTH:
      return SSA(g, ADD, SSA(g, ABS, SSA(g, DDX, s[0])), SSA(g, ABS, SSA(g, DDY, s[0])));
   case OP_NOISE:
      return ssa_float(g, 0);
   /* clang-format off */
   case OP_BIT_NOT: case OP_REMAINDER: /* of integers alone */
   /* Those on whole values are build_operation()'s. */
   case OP_ALL_EQUAL: case OP_ANY_NOT_EQUAL: case OP_ALL: case OP_ANY:
   case OP_DOT: case OP_LENGTH: case OP_DISTANCE: case OP_NORMALIZE:
   case OP_CROSS: case OP_FACEFORWARD: case OP_REFLECT: case OP_REFRACT:
   case OP_OUTER_PRODUCT: case OP_DETERMINANT: case OP_INVERSE: case OP_PACK_SNORM:
   case OP_PACK_UNORM: case OP_PACK_HALF: case OP_UNPACK_SNORM: case OP_UNPACK_UNORM:
   case OP_UNPACK_HALF: case OP_TRANSPOSE: case OP_NONE: case OP_COUNT:
      break;
      /* clang-format on */
   }
   compiler_fail(g->c, *g->position, "internal error: %s has no formula for a component",
                 operation_spelling(operation));
}
