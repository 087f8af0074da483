#include "opcodes.h"

#include <math.h>

#define PICK(...) ((const double[]){__VA_ARGS__}[i])

static double dot(const double *a, const double *b, int count)
{
   double sum = a[0] * b[0];
   for (int i = 1; i < count; i++)
      sum += a[i] * b[i];
   return sum;
}

static double cross(const double *a, const double *b, int i)
{
   return a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

static double reflection(const double *axis, const double *direction, int i)
{
   return 2 * dot(axis, direction, 3) / dot(axis, axis, 3) * axis[i] - direction[i];
}

static double transform_2d(const double *base, const double *offset, const double *matrix, int row)
{
   return base[row] + dot(offset, matrix + 2 * row, 2);
}

static double exponential(double x, int i)
{
   return PICK(exp2(floor(x)), x - floor(x), exp2(x), 1);
}

static double logarithm(double x, int i)
{
   return PICK(floor(log2(x)), x / exp2(floor(log2(x))), log2(x), 1);
}

static double lighting(const double *a, int i)
{
   double specular = pow(fmax(a[1], 0), fmin(fmax(a[3], -128), 128));
   return PICK(1, fmax(a[0], 0), a[0] > 0 ? specular : 0, 1);
}

static double clamp_magnitude(double x)
{
   return copysign(fmin(fmax(fabs(x), 0x1p-64), 0x1p64), x);
}

#define AS_FUNCTION(name, languages, operands, suffixes, value, ...)                       \
   static double evaluate_##name(const double *a, const double *b, const double *c, int i) \
   {                                                                                       \
      (void)a, (void)b, (void)c, (void)i;                                                  \
      return value;                                                                        \
   }
ARITHMETIC_OPCODES(AS_FUNCTION)

#define AS_ARITHMETIC_ROW(name, languages, operands, suffixes, value, ...) \
   {#name, ASM_##name, languages, operands, suffixes, IS_ALU, evaluate_##name, {__VA_ARGS__}},
#define AS_OTHER_ROW(name, languages, operands, suffixes, kind) \
   {#name, ASM_##name, languages, operands, suffixes, .class = (kind)},
const struct opcode opcode_table[] = {ARITHMETIC_OPCODES(AS_ARITHMETIC_ROW)
                                         OTHER_OPCODES(AS_OTHER_ROW)};
