#include "compiler/std140.h"

enum { SCALAR_SIZE = 4, VECTOR_SIZE = 16 };

static unsigned round_up(unsigned size, unsigned alignment)
{
   return (size + alignment - 1) / alignment * alignment;
}

unsigned std140_size(const struct type *type, bool is_row_major)
{
   if (type->kind == TYPE_ARRAY)
      return type->length * std140_stride(type->element, is_row_major);
   if (type_is_matrix(type))
      return (is_row_major ? type->rows : type->columns) * STD140_MATRIX_STRIDE;
   if (type->kind != TYPE_STRUCT)
      return type->rows * SCALAR_SIZE;

   unsigned end = 0;
   for (const struct field *field = type->fields; field < type->fields + type->length; field++)
      end = std140_align(field->type, end) +
            std140_size(field->type, is_row_major || field->is_row_major);
   return round_up(end, VECTOR_SIZE);
}

unsigned std140_stride(const struct type *element, bool is_row_major)
{
   return round_up(std140_size(element, is_row_major), VECTOR_SIZE);
}

unsigned std140_align(const struct type *type, unsigned end)
{
   bool is_short = type_is_basic(type) && type->size <= 2;
   return round_up(end, is_short ? type->size * SCALAR_SIZE : VECTOR_SIZE);
}

static void read_member(const struct arbsl_variable *member, const char *bytes,
                        union arbsl_scalar *value)
{
   size_t row_stride = member->row_major ? member->matrix_stride : sizeof *value;
   size_t column_stride = member->row_major ? sizeof *value : member->matrix_stride;
   for (unsigned i = 0; i < MAX2(member->length, 1); i++, bytes += member->array_stride) {
      for (unsigned k = 0; k < member->columns * member->rows; k++, value++) {
         memcpy(value, bytes + k / member->rows * column_stride + k % member->rows * row_stride,
                sizeof *value);
         if (member->base == ARBSL_BOOL)
            value->i = value->i != 0;
      }
   }
}

void std140_read(const struct arbsl_block *block, const struct arbsl_variable *uniforms,
                 const char *bytes, union arbsl_scalar *values)
{
   for (size_t i = 0; i < block->uniform_count; i++) {
      const struct arbsl_variable *member = &uniforms[block->first_uniform + i];
      read_member(member, bytes + member->offset, values + member->location);
   }
}
