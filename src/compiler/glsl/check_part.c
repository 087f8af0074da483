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

static bool allows_variable_index(struct parser *p, struct position at,
                                  const struct ast_expression *whole)
{
   const struct type *type = whole->type;
   if (type_is_unsized(type)) {
      if (!whole->variable->is_builtin || !p->c->is_lenient) {
         reject(p, at, "the index of an array without a size must be constant");
         return false;
      }
      whole->variable->used_length = whole->variable->longest;
      return tolerate(p, at, "'%s' needs a size for an index that varies", whole->variable->name);
   }
   if (!type->element || !has_features(p, FEATURE_MODERN))
      return true;
   if (type->element->is_block) {
      reject(p, at, "the index of an array of blocks must be constant");
      return false;
   }
   return !type_holds_sampler(type) ||
          tolerate(p, at, "the index of an array of samplers must be constant");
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
   } else if (!allows_variable_index(p, index->position, whole)) {
      return &p->invalid;
   } else if (variable) {
      variable->is_used_whole = true;
   }
   index = make_cast(p, index, TYPE_OF_INT);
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
   if (type_is_basic(type) && type->size == 1 && read_swizzle(name, 1, part.swizzle))
      return tolerate(p, at, "%s has no field '%s'", type->name, name->text)
                ? make_cast(p, whole, VECTOR_TYPE(type->kind, name->length))
                : &p->invalid;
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
   bool has_parts = whole->type->element || (type_is_basic(whole->type) && whole->type->size > 1);
   if (!has_parts || !same_text(name->text, "length"))
      return reject(p, at, "%s has no method '%s'", type_text(p, whole->type), name->text);
   if (!whole->type->element && !tolerate(p, at, "%s has no method 'length'", whole->type->name))
      return &p->invalid;
   if (!require_features(p, at, FEATURE_ARRAY_VALUES, "length()"))
      return &p->invalid;
   if (type_is_unsized(whole->type))
      return reject(p, at, "an array without a size has no length()");

   struct ast_expression *length =
      make_scalar(p, at, TYPE_INT, (union arbsl_scalar){.u = type_index_count(whole->type)});
   if (!whole->has_effects)
      return length;
   return check_binary(
      p, &(struct token){',', .offset = token_offset(at), .length = 1, .text = ","}, whole, length);
}
