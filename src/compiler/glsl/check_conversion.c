/* Implicit conversions: those of GLSL 1.20 section 4.1.10, and the wider ones of vendors. */
#include "compiler/glsl/parser.h"

static bool is_scalar_or_vector(const struct type *type)
{
   return type_is_basic(type) && !type_is_matrix(type);
}

enum conversion find_conversion(const struct parser *p, const struct type *from,
                                const struct type *to)
{
   if (type_equal(from, to))
      return CONVERSION_EXACT;
   if (!is_scalar_or_vector(from) || !is_scalar_or_vector(to) ||
       (from->rows > 1 && from->rows < to->rows))
      return CONVERSION_NONE;
   bool widens = type_is_integer(from) && to->kind == TYPE_FLOAT;
   if (widens && from->rows == to->rows && may_use_features(p, FEATURE_CONVERSIONS))
      return CONVERSION_WIDENING;
   if (!p->c->is_lenient)
      return CONVERSION_NONE;
   return widens || from->kind == to->kind ? CONVERSION_RESHAPING : CONVERSION_CASTING;
}

const struct type *balanced_type(const struct parser *p, const struct type *type,
                                 const struct type *other)
{
   static const uint8_t ranks[] = {
      [TYPE_BOOL] = 0, [TYPE_INT] = 1, [TYPE_UINT] = 2, [TYPE_FLOAT] = 3};
   if (!is_scalar_or_vector(type) || !type_is_basic(other))
      return type;
   enum type_kind kind = ranks[other->kind] > ranks[type->kind] ? other->kind : type->kind;
   bool meets_vector = other->rows > 1 && !type_is_matrix(other);
   const struct type *balanced =
      VECTOR_TYPE(kind, meets_vector ? MIN2(type->rows, other->rows) : type->rows);
   return find_conversion(p, type, balanced) ? balanced : type;
}

struct ast_expression *convert_to(struct parser *p, struct ast_expression *e,
                                  const struct type *type)
{
   enum conversion conversion = find_conversion(p, e->type, type);
   if (conversion == CONVERSION_EXACT)
      return e;
   if (conversion == CONVERSION_WIDENING)
      require_features(p, e->position, FEATURE_CONVERSIONS, "an integer in place of a float");
   else
      tolerate(p, e->position, "%s is converted to %s without a constructor", e->type->name,
               type->name);
   return make_cast(p, e, type);
}

bool convert_arguments(struct parser *p, const struct call *call, const struct type *const *types,
                       unsigned count, enum conversion worst)
{
   if (call->count != count)
      return false;
   for (unsigned i = 0; i < count; i++)
      if (find_conversion(p, call->arguments[i]->type, types[i]) < worst)
         return false;
   for (unsigned i = 0; i < count; i++)
      call->arguments[i] = convert_to(p, call->arguments[i], types[i]);
   return true;
}

struct ast_expression *require_type(struct parser *p, struct ast_expression *e,
                                    const struct type *type, const char *what)
{
   if (is_invalid(e) || type == &type_error)
      return &p->invalid;
   if (type_is_unsized(e->type))
      return reject(p, e->position, "%s cannot be an array without a size", what);
   if (!find_conversion(p, e->type, type))
      return reject(p, e->position, "%s must be %s, not %s", what, type_text(p, type),
                    type_text(p, e->type));
   note_read(p, e);
   return convert_to(p, e, type);
}

struct ast_expression *require_integer(struct parser *p, struct ast_expression *e, const char *what)
{
   return require_type(p, e, e->type->kind == TYPE_UINT ? VECTOR_TYPE(TYPE_UINT, 1) : TYPE_OF_INT,
                       what);
}
