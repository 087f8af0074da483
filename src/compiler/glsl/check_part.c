/* Elements, columns, components and fields (GLSL 1.20 sections 5.5 to 5.7). */
#include "compiler/glsl/parser.h"

/* How many elements `whole` has, or can come to have. */
static unsigned index_bound(const struct ast_expression *whole)
{
   if (!type_is_unsized(whole->type))
      return type_index_count(whole->type);
   return whole->variable->is_builtin ? whole->variable->longest
                                      : MAX_TYPE_SIZE / whole->type->element->size;
}

struct ast_expression *check_index(struct parser *p, struct position at,
                                   struct ast_expression *whole, struct ast_expression *index)
{
   const struct type *type = whole->type;
   if (is_invalid(whole))
      return whole;
   if (type->kind != TYPE_ARRAY && !(type_is_basic(type) && type->size > 1))
      return reject(p, at, "a value of type %s cannot be indexed", type_text(p, type));
   index = require_integer(p, index, "an index");
   if (is_invalid(index))
      return index;

   struct ast_variable *variable = whole->kind == AST_VARIABLE ? whole->variable : NULL;
   if (index->is_constant) {
      union arbsl_scalar value = *constant_value(p, index);
      unsigned bound = index_bound(whole);
      if (value.u >= bound)
         return reject(p, index->position, "the index %d is outside the range from 0 to %d",
                       value.i, (int)bound - 1);
      if (variable)
         variable->used_length = MAX2(variable->used_length, value.u + 1);
      if (index->kind != AST_CONSTANT)
         index = make_scalar(p, index->position, TYPE_INT, value);
   } else if (type_is_unsized(type)) {
      return reject(p, index->position, "the index of an array without a size must be constant");
   } else if (type->element && (type->element->is_block || type_holds_sampler(type)) &&
              has_features(p, FEATURE_MODERN)) {
      return reject(p, index->position, "the index of an array of %s must be constant",
                    type->element->is_block ? "blocks" : "samplers");
   } else if (variable) {
      variable->is_used_whole = true;
   }
   index = convert_to(p, index, TYPE_OF_INT);
   return make_expression(
      p, &(struct ast_expression){AST_INDEX, .position = at, .type = type_indexed(type),
                                  .operand_count = 2,
                                  .operands = (struct ast_expression *[]){whole, index}});
}

/* Fills in the components that `name` selects. Returns false if they are not all in the vector. */
static bool read_swizzle(const struct name *name, unsigned rows, uint8_t swizzle[4])
{
   static const char sets[][4] = {"xyzw", "rgba", "stpq"};
   for (size_t set = 0; set < COUNT_OF(sets) && name->length <= 4; set++) {
      unsigned count = 0;
      for (const char *letter; (letter = memchr(sets[set], name->text[count], rows));)
         swizzle[count++] = (uint8_t)(letter - sets[set]);
      if (count == name->length)
         return true;
   }
   return false;
}

struct ast_expression *check_selection(struct parser *p, struct position at,
                                       struct ast_expression *whole, const struct name *name)
{
   const struct type *type = whole->type;
   struct ast_expression part = {.position = at, .operand_count = 1, .operands = &whole};
   if (is_invalid(whole))
      return whole;

   if (type_is_basic(type) && type->rows > 1 && !type_is_matrix(type)) {
      if (!read_swizzle(name, type->rows, part.swizzle))
         return reject(p, at, "'%s' is not a swizzle of %s", name->text, type->name);
      part.kind = AST_SWIZZLE;
      part.type = VECTOR_TYPE(type->kind, name->length);
      return make_expression(p, &part);
   }
   for (; type->kind == TYPE_STRUCT && part.field < type->length; part.field++) {
      if (same_text(type->fields[part.field].name, name->text)) {
         part.kind = AST_FIELD;
         part.type = type->fields[part.field].type;
         return make_expression(p, &part);
      }
   }
   return reject(p, at, "%s has no field '%s'", type_text(p, type), name->text);
}

struct ast_expression *check_method(struct parser *p, struct position at,
                                    struct ast_expression *whole, const struct name *name)
{
   if (is_invalid(whole))
      return whole;
   if (whole->type->kind != TYPE_ARRAY || !same_text(name->text, "length"))
      return reject(p, at, "%s has no method '%s'", type_text(p, whole->type), name->text);
   if (!require_features(p, at, FEATURE_ARRAY_VALUES, "length()"))
      return &p->invalid;
   if (type_is_unsized(whole->type))
      return reject(p, at, "an array without a size has no length()");

   struct ast_expression *length =
      make_scalar(p, at, TYPE_INT, (union arbsl_scalar){.u = whole->type->length});
   if (!whole->has_effects)
      return length;
   return check_binary(
      p, &(struct token){',', .offset = token_offset(at), .length = 1, .text = ","}, whole, length);
}
