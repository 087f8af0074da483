/* Two floats in the halves of a uint (GLSL ES 3.00 section 8.4). */
#include "compiler/ssa/builder.h"

enum {
   HALF_SIGN = 0x8000,
   HALF_INFINITY = 0x7c00,
   HALF_NAN = 0x7e00,
   HALF_SMALLEST_NORMAL = 0x0400,
   FLOAT_INFINITY = 0x7f800000,
   DROPPED_BITS = 13,                  /* of a float's mantissa */
   BIAS_DIFFERENCE = (127 - 15) << 23, /* of the exponents, as a float holds it */
};

/* INTEGER(g, IAND, a, 0xffff) */
#define INTEGER(g, op, a, constant) SSA(g, op, a, ssa_int(g, constant))

static struct ssa_value *to_half(struct ssa_graph *g, struct ssa_value *x)
{
   struct ssa_value *bits = SSA(g, AS_INT, x), *magnitude = INTEGER(g, IAND, bits, INT32_MAX);
   /* Just under half of the last place that is kept, and a little more if that is odd. */
   struct ssa_value *is_odd = INTEGER(g, IAND, INTEGER(g, USHR, magnitude, DROPPED_BITS), 1);
   struct ssa_value *rounded = INTEGER(g, IADD, SSA(g, IADD, magnitude, is_odd),
                                       (1 << (DROPPED_BITS - 1)) - 1 - BIAS_DIFFERENCE);
   struct ssa_value *half = INTEGER(g, USHR, rounded, DROPPED_BITS);
   half = SSA(g, SELECT, INTEGER(g, ILT, half, HALF_INFINITY), half, ssa_int(g, HALF_INFINITY));

   /* The last place of 0.5 is that of a denormal half, so the addition does the rounding. */
   struct ssa_value *shifted = SSA(g, AS_INT, SSA(g, ADD, SSA(g, ABS, x), ssa_float(g, 0.5f)));
   half = SSA(g, SELECT,
              INTEGER(g, ILT, magnitude, BIAS_DIFFERENCE + (HALF_SMALLEST_NORMAL << DROPPED_BITS)),
              INTEGER(g, IAND, shifted, 2 * HALF_SMALLEST_NORMAL - 1), half);
   half =
      SSA(g, SELECT, INTEGER(g, ILT, magnitude, FLOAT_INFINITY + 1), half, ssa_int(g, HALF_NAN));
   return SSA(g, IOR, half, INTEGER(g, IAND, INTEGER(g, USHR, bits, 16), HALF_SIGN));
}

static struct ssa_value *from_half(struct ssa_graph *g, struct ssa_value *half)
{
   struct ssa_value *magnitude = INTEGER(g, IAND, half, HALF_SIGN - 1);
   struct ssa_value *widened = INTEGER(g, SHL, magnitude, DROPPED_BITS);
   struct ssa_value *denormal = SSA(g, MUL, SSA(g, I2F, magnitude), ssa_float(g, 0x1p-24f));
   struct ssa_value *bits =
      SSA(g, SELECT, INTEGER(g, ILT, magnitude, HALF_INFINITY),
          INTEGER(g, IADD, widened, BIAS_DIFFERENCE), INTEGER(g, IOR, widened, FLOAT_INFINITY));
   bits = SSA(g, SELECT, INTEGER(g, ILT, magnitude, HALF_SMALLEST_NORMAL), SSA(g, AS_INT, denormal),
              bits);
   return SSA(g, AS_FLOAT,
              SSA(g, IOR, bits, INTEGER(g, SHL, INTEGER(g, IAND, half, HALF_SIGN), 16)));
}

static struct ssa_value *to_normalized(struct ssa_graph *g, struct ssa_value *x, bool is_signed)
{
   x = SSA(g, MIN, SSA(g, MAX, x, ssa_float(g, is_signed ? -1 : 0)), ssa_float(g, 1));
   x = SSA(g, MUL, x, ssa_float(g, is_signed ? INT16_MAX : UINT16_MAX));
   return INTEGER(g, IAND, SSA(g, F2I, build_component(g, OP_ROUND, TYPE_FLOAT, &x)), UINT16_MAX);
}

struct ssa_value *build_packing(struct ssa_graph *g, enum operation operation, value_list pair)
{
   struct ssa_value *halves[2];
   for (unsigned i = 0; i < 2; i++)
      halves[i] = operation == OP_PACK_HALF ? to_half(g, pair[i])
                                            : to_normalized(g, pair[i], operation == OP_PACK_SNORM);
   return SSA(g, IOR, halves[0], INTEGER(g, SHL, halves[1], 16));
}

void build_unpacking(struct ssa_graph *g, enum operation operation, struct ssa_value *word,
                     struct ssa_value **pair)
{
   for (unsigned i = 0; i < 2; i++) {
      struct ssa_value *high = i ? word : INTEGER(g, SHL, word, 16);
      if (operation == OP_UNPACK_HALF)
         pair[i] = from_half(g, INTEGER(g, USHR, high, 16));
      else if (operation == OP_UNPACK_UNORM)
         pair[i] = SSA(g, DIV, SSA(g, I2F, INTEGER(g, USHR, high, 16)), ssa_float(g, UINT16_MAX));
      else
         pair[i] =
            SSA(g, MAX, ssa_float(g, -1),
                SSA(g, DIV, SSA(g, I2F, INTEGER(g, ISHR, high, 16)), ssa_float(g, INT16_MAX)));
   }
}
