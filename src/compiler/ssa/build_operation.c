/* What constructors, and the operations on whole vectors and matrices, compute. */
#include "compiler/ssa/builder.h"

static void by_component(struct ssa_graph *g, enum operation operation,
                         const struct operand *operands, unsigned operand_count,
                         const struct type *type, struct ssa_value **result)
{
   for (unsigned i = 0; i < type->size; i++) {
      struct ssa_value *s[3] = {operands[0].components[i % operands[0].type->size]};
      for (unsigned k = 1; k < operand_count; k++)
         s[k] = operands[k].components[i % operands[k].type->size];
      ssa_begin_row(g, i % type->rows);
      result[i] = build_component(g, operation, operands[0].type->kind, s);
   }
}

/* ---- Vectors and matrices ---- */

static struct ssa_value *dot(struct ssa_graph *g, unsigned size, value_list a, value_list b)
{
   struct ssa_value *left[8], *right[4];
   unsigned count = 0;
   for (unsigned i = 0; i < size; i++) {
      if (ssa_is(a[i], 0) || ssa_is(b[i], 0))
         continue;
      left[count] = a[i];
      right[count++] = b[i];
   }
   if (count >= 3) {
      for (unsigned i = 0; i < count; i++)
         left[count + i] = right[i];
      return ssa_apply(g, count == 3 ? SSA_DOT3 : SSA_DOT4, left);
   }
   struct ssa_value *sum = ssa_float(g, 0);
   for (unsigned i = 0; i < count; i++)
      sum = ssa_mad(g, left[i], right[i], sum);
   return sum;
}

static struct ssa_value *length(struct ssa_graph *g, unsigned size, value_list v)
{
   return size == 1 ? SSA(g, ABS, v[0]) : SSA(g, SQRT, dot(g, size, v, v));
}

/* result = v * factor + addend, where `addend` may be NULL. */
static void multiply_add(struct ssa_graph *g, unsigned size, value_list v, struct ssa_value *factor,
                         value_list addend, struct ssa_value **result)
{
   for (unsigned i = 0; i < size; i++) {
      ssa_begin_row(g, i);
      result[i] = ssa_mad(g, v[i], factor, addend ? addend[i] : ssa_float(g, 0));
   }
}

static void transform(struct ssa_graph *g, struct operand matrix, value_list v,
                      struct ssa_value **result)
{
   unsigned rows = matrix.type->rows, columns = matrix.type->columns;
   /* Starting with the column of vec4(p, 1.0)'s last component saves an addition. */
   unsigned first = ssa_is(v[columns - 1], 1) ? columns - 1 : 0;
   for (unsigned i = 0; i < columns; i++) {
      size_t column = (first + i) % columns;
      multiply_add(g, rows, matrix.components + column * rows, v[column], i ? result : NULL,
                   result);
   }
}

static void matrix_product(struct ssa_graph *g, struct operand a, struct operand b,
                           struct ssa_value **result)
{
   for (size_t i = 0; i < b.type->columns; i++) {
      value_list column = b.components + i * b.type->rows;
      ssa_begin_row(g, i);
      if (type_is_matrix(a.type))
         transform(g, a, column, result + i * a.type->rows);
      else
         result[i] = dot(g, a.type->rows, a.components, column);
   }
}

static void cross(struct ssa_graph *g, value_list a, value_list b, struct ssa_value **result)
{
   for (unsigned i = 0; i < 3; i++) {
      unsigned next = (i + 1) % 3, last = (i + 2) % 3;
      ssa_begin_row(g, i);
      result[i] = ssa_mad(g, a[next], b[last], SSA(g, NEG, SSA(g, MUL, a[last], b[next])));
   }
}

static void refract(struct ssa_graph *g, unsigned size, value_list incident, value_list normal,
                    struct ssa_value *eta, struct ssa_value **result)
{
   struct ssa_value *one = ssa_float(g, 1), *cosine = dot(g, size, normal, incident);
   struct ssa_value *sine_squared = ssa_sub(g, one, SSA(g, MUL, cosine, cosine));
   struct ssa_value *k = ssa_sub(g, one, SSA(g, MUL, SSA(g, MUL, eta, eta), sine_squared));
   struct ssa_value *bend = SSA(g, NEG, ssa_mad(g, eta, cosine, SSA(g, SQRT, k)));
   multiply_add(g, size, incident, eta, NULL, result);
   multiply_add(g, size, normal, bend, result, result);
   for (unsigned i = 0; i < size; i++) {
      ssa_begin_row(g, i);
      result[i] = SSA(g, SELECT, SSA(g, LT, k, ssa_float(g, 0)), ssa_float(g, 0), result[i]);
   }
}

/* Of the square matrix that is left of `m` in the rows and the columns whose bits are set. */
static struct ssa_value *determinant(struct ssa_graph *g, struct operand m, unsigned rows,
                                     unsigned columns)
{
   if (!columns)
      return ssa_float(g, 1);
   value_list column = m.components + (size_t)__builtin_ctz(columns) * m.type->rows;
   struct ssa_value *sum = ssa_float(g, 0);
   bool is_odd = false;
   FOREACH_BIT (row, rows) {
      struct ssa_value *minor = determinant(g, m, rows & ~(1U << row), columns & (columns - 1));
      struct ssa_value *term = SSA(g, MUL, column[row], minor);
      sum = SSA(g, ADD, sum, is_odd ? SSA(g, NEG, term) : term);
      is_odd = !is_odd;
   }
   return sum;
}

/* By cofactors; numbering shares the minors. */
static void invert(struct ssa_graph *g, struct operand m, struct ssa_value **result)
{
   unsigned size = m.type->rows, all = (1U << size) - 1;
   struct ssa_value *scale = SSA(g, RCP, determinant(g, m, all, all));
   for (unsigned i = 0; i < m.type->size; i++) {
      unsigned column = i / size, row = i % size;
      ssa_begin_row(g, row);
      struct ssa_value *minor = determinant(g, m, all & ~(1U << column), all & ~(1U << row));
      result[i] = SSA(g, MUL, minor, (row + column) % 2 ? SSA(g, NEG, scale) : scale);
   }
}

/* Joins the values, or else their equality with `others`, in a balanced tree. */
static struct ssa_value *reduce(struct ssa_graph *g, enum ssa_op join, unsigned count,
                                value_list values, value_list others)
{
   if (count == 1)
      return others ? build_equality(g, values[0], others[0]) : values[0];
   unsigned half = count / 2;
   struct ssa_value *parts[2];
   parts[0] = reduce(g, join, half, values, others);
   parts[1] = reduce(g, join, count - half, values + half, others ? others + half : NULL);
   return ssa_apply(g, join, parts);
}

void build_operation(struct ssa_graph *g, enum operation operation, const struct operand *operands,
                     unsigned operand_count, const struct type *type, struct ssa_value **result)
{
   const struct operand *last = &operands[operand_count - 1];
   value_list a = operands[0].components, b = operands[operand_count > 1].components;
   INVARIANT(a && b);
   unsigned size = operands[0].type->size;
   struct ssa_value *difference[4] = {0}, *factor;
   switch (operation) {
   case OP_ALL_EQUAL:
      *result = reduce(g, SSA_AND, size, a, b);
      return;
   case OP_ANY_NOT_EQUAL:
      *result = SSA(g, NOT, reduce(g, SSA_AND, size, a, b));
      return;
   case OP_ALL:
   case OP_ANY:
      *result = reduce(g, operation == OP_ALL ? SSA_AND : SSA_OR, size, a, NULL);
      return;
   case OP_DOT:
      *result = dot(g, size, a, b);
      return;
   case OP_LENGTH:
      *result = length(g, size, a);
      return;
   case OP_DISTANCE:
      by_component(g, OP_SUBTRACT, operands, 2, operands[0].type, difference);
      *result = length(g, size, difference);
      return;
   case OP_NORMALIZE:
      multiply_add(g, size, a, SSA(g, RSQ, dot(g, size, a, a)), NULL, result);
      return;
   case OP_CROSS:
      cross(g, a, b, result);
      return;
   case OP_FACEFORWARD:
      factor = SSA(g, LT, dot(g, size, last->components, b), ssa_float(g, 0));
      for (unsigned i = 0; i < size; i++) {
         ssa_begin_row(g, i);
         result[i] = SSA(g, SELECT, factor, a[i], SSA(g, NEG, a[i]));
      }
      return;
   case OP_REFLECT:
      multiply_add(g, size, b, SSA(g, MUL, dot(g, size, b, a), ssa_float(g, -2)), a, result);
      return;
   case OP_REFRACT:
      refract(g, size, a, b, last->components[0], result);
      return;
   case OP_OUTER_PRODUCT:
      for (size_t column = 0; column < type->columns; column++)
         multiply_add(g, size, a, b[column], NULL, result + column * size);
      return;
   case OP_DETERMINANT:
      *result = determinant(g, *last, (1U << last->type->rows) - 1, (1U << last->type->rows) - 1);
      return;
   case OP_INVERSE:
      invert(g, *last, result);
      return;
   case OP_PACK_SNORM:
   case OP_PACK_UNORM:
   case OP_PACK_HALF:
      *result = build_packing(g, operation, a);
      return;
   case OP_UNPACK_SNORM:
   case OP_UNPACK_UNORM:
   case OP_UNPACK_HALF:
      build_unpacking(g, operation, a[0], result);
      return;
   case OP_TRANSPOSE:
      for (unsigned i = 0; i < size; i++)
         result[i] = a[i % type->rows * type->columns + i / type->rows];
      return;
   default:
      break;
   }
   if (operation == OP_MULTIPLY && size > 1 && last->type->size > 1 &&
       (type_is_matrix(operands[0].type) || type_is_matrix(last->type)))
      matrix_product(g, operands[0], *last, result);
   else
      by_component(g, operation, operands, operand_count, type, result);
}

/* ---- Constructors ---- */

static struct ssa_value *convert(struct ssa_graph *g, struct ssa_value *v, enum type_kind from,
                                 enum type_kind to)
{
   if (v->type == ssa_type(to) || !(BASIC_KINDS >> to & 1))
      return v;
   if (to == TYPE_BOOL)
      return SSA(g, NOT, build_equality(g, v, ssa_constant(g, v->type, (union arbsl_scalar){0})));
   if (v->type == TYPE_BOOL)
      return ssa_apply(g, to == TYPE_FLOAT ? SSA_B2F : SSA_B2I, &v);
   if (to == TYPE_FLOAT)
      return ssa_apply(g, from == TYPE_UINT ? SSA_U2F : SSA_I2F, &v);
   return ssa_apply(g, to == TYPE_UINT ? SSA_F2U : SSA_F2I, &v);
}

/* From one scalar, or from one matrix. */
static struct ssa_value *matrix_element(struct ssa_graph *g, struct operand from, unsigned column,
                                        unsigned row)
{
   if (from.type->size == 1)
      return row == column ? from.components[0] : ssa_float(g, 0);
   if (column < from.type->columns && row < from.type->rows)
      return from.components[column * from.type->rows + row];
   return ssa_float(g, row == column ? 1 : 0);
}

void build_constructor(struct ssa_graph *g, const struct operand *operands, unsigned operand_count,
                       const struct type *type, struct ssa_value **result)
{
   bool is_reshaped = type_is_matrix(type) && operand_count == 1 &&
                      (operands->type->size == 1 || type_is_matrix(operands->type));
   /* Running out of operands starts over, which spreads a lone scalar over a vector. */
   for (unsigned i = 0, operand = 0, taken = 0; i < type->size; i++) {
      struct ssa_value *v = is_reshaped
                               ? matrix_element(g, *operands, i / type->rows, i % type->rows)
                               : operands[operand].components[taken];
      ssa_begin_row(g, i % 4);
      result[i] = convert(g, v, operands[operand].type->kind, type->kind);
      if (++taken == operands[operand].type->size) {
         taken = 0;
         operand = (operand + 1) % operand_count;
      }
   }
}
