#include "compiler/types.h"

#include <math.h>

const struct type type_void = {.kind = TYPE_VOID, .name = "void"};
const struct type type_error = {.kind = TYPE_ERROR, .name = "<error>"};

/* clang-format off */
#define BASIC(base, word, height, width) \
   {.kind = (base), .name = (word), .size = (height) * (width), \
    .rows = (height), .columns = (width)}
#define VECTORS(kind, scalar, prefix)                            \
   {BASIC(kind, scalar, 1, 1), BASIC(kind, prefix "vec2", 2, 1), \
    BASIC(kind, prefix "vec3", 3, 1), BASIC(kind, prefix "vec4", 4, 1)}
#define MATRICES(columns, two_rows, three_rows, four_rows)                             \
   {BASIC(TYPE_FLOAT, two_rows, 2, columns), BASIC(TYPE_FLOAT, three_rows, 3, columns), \
    BASIC(TYPE_FLOAT, four_rows, 4, columns)}
#define SAMPLER(name, target_, kind, shadow_)                                             \
   [ARBSL_TEXTURE_##target_] = {TYPE_SAMPLER, name, 1, 1, 1, .target = ARBSL_TEXTURE_##target_, \
                                .shadow = (shadow_), .sampled = (kind)}
#define SAMPLERS(prefix, suffix, kind, shadow)                         \
   {SAMPLER(prefix "sampler1D" suffix, 1D, kind, shadow),              \
    SAMPLER(prefix "sampler2D" suffix, 2D, kind, shadow),              \
    SAMPLER(prefix "sampler3D" suffix, 3D, kind, shadow),              \
    SAMPLER(prefix "samplerCube" suffix, CUBE, kind, shadow),          \
    SAMPLER(prefix "sampler2DRect" suffix, RECTANGLE, kind, shadow),   \
    SAMPLER(prefix "sampler1DArray" suffix, 1D_ARRAY, kind, shadow),   \
    SAMPLER(prefix "sampler2DArray" suffix, 2D_ARRAY, kind, shadow)}
/* clang-format on */

const struct type vector_types[TYPE_BOOL + 1][4] = {
   [TYPE_FLOAT] = VECTORS(TYPE_FLOAT, "float", ""),
   [TYPE_INT] = VECTORS(TYPE_INT, "int", "i"),
   [TYPE_UINT] = VECTORS(TYPE_UINT, "uint", "u"),
   [TYPE_BOOL] = VECTORS(TYPE_BOOL, "bool", "b"),
};

const struct type matrix_types[3][3] = {
   MATRICES(2, "mat2", "mat2x3", "mat2x4"),
   MATRICES(3, "mat3x2", "mat3", "mat3x4"),
   MATRICES(4, "mat4x2", "mat4x3", "mat4"),
};

const struct type sampler_types[TYPE_BOOL + 1][TEXTURE_TARGET_COUNT] = {
   [TYPE_FLOAT] = SAMPLERS("", "", TYPE_FLOAT, false),
   [TYPE_INT] = SAMPLERS("i", "", TYPE_INT, false),
   [TYPE_UINT] = SAMPLERS("u", "", TYPE_UINT, false),
   [TYPE_BOOL] = SAMPLERS("", "Shadow", TYPE_FLOAT, true),
};

unsigned texture_dimensions(enum arbsl_texture_target target)
{
   if (target == ARBSL_TEXTURE_1D || target == ARBSL_TEXTURE_1D_ARRAY)
      return 1;
   return target == ARBSL_TEXTURE_3D || target == ARBSL_TEXTURE_CUBE ? 3 : 2;
}

const struct type *type_basic(enum type_kind kind, unsigned rows, unsigned columns)
{
   return columns > 1 ? MATRIX_TYPE(columns, rows) : VECTOR_TYPE(kind, rows);
}

const struct type *type_array(struct arena *arena, const struct type *element, unsigned length)
{
   struct type *type = ARENA_NEW(arena, struct type);
   type->kind = TYPE_ARRAY;
   type->size = element->size * length;
   type->length = length;
   type->element = element;
   return type;
}

const struct type *type_indexed(const struct type *type)
{
   if (type->kind == TYPE_ARRAY)
      return type->element;
   return type_basic(type->kind, type_is_matrix(type) ? type->rows : 1, 1);
}

unsigned type_index_count(const struct type *type)
{
   if (type->kind == TYPE_ARRAY)
      return type->length;
   return type_is_matrix(type) ? type->columns : type->rows;
}

unsigned type_slot_count(const struct type *type)
{
   if (type->kind == TYPE_ARRAY)
      return type->length * type_slot_count(type->element);
   unsigned count = type->columns;
   for (unsigned i = 0; i < type->length; i++)
      count += type_slot_count(type->fields[i].type);
   return count;
}

bool type_equal(const struct type *a, const struct type *b)
{
   return a == b || (a->kind == TYPE_ARRAY && b->kind == TYPE_ARRAY && a->length == b->length &&
                     a->element == b->element);
}

void type_print(struct text *text, const struct type *type)
{
   if (type->kind != TYPE_ARRAY)
      text_add(text, type->name);
   else if (type->length)
      text_printf(text, "%s[%u]", type->element->name, type->length);
   else
      text_printf(text, "%s[]", type->element->name);
}

const char *type_spelling(struct arena *arena, const struct type *type)
{
   struct text text = {.arena = arena};
   type_print(&text, type);
   return text_string(&text);
}

void type_print_json(struct text *text, enum type_kind kind, union arbsl_scalar number)
{
   if (kind != TYPE_FLOAT)
      text_printf(text, kind == TYPE_UINT ? "%u" : "%d", number.i);
   else if (isfinite(number.f))
      text_float(text, number.f);
   else
      text_add(text, isnan(number.f) ? "\"nan\"" : number.f < 0 ? "\"-inf\"" : "\"inf\"");
}

const union arbsl_scalar *type_print_value(struct text *text, const struct type *type,
                                           const union arbsl_scalar *value)
{
   if (type_is_basic(type) && type->size == 1) {
      if (type->kind == TYPE_FLOAT)
         text_float(text, value->f);
      else if (type->kind == TYPE_BOOL)
         text_add(text, value->i ? "true" : "false");
      else if (type->kind == TYPE_UINT)
         text_printf(text, "%uu", value->u);
      else
         text_printf(text, "%d", value->i);
      return value + 1;
   }
   bool is_struct = type->kind == TYPE_STRUCT;
   type_print(text, type);
   for (unsigned i = 0; i < (is_struct ? type->length : type_index_count(type)); i++) {
      text_add(text, i ? ", " : "(");
      value = type_print_value(text, is_struct ? type->fields[i].type : type_indexed(type), value);
   }
   text_add(text, ")");
   return value;
}
