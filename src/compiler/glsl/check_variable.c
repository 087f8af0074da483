/* The types that each kind of variable can have (GLSL 1.30 and GLSL ES 3.00, section 4.3). */
#include "compiler/glsl/parser.h"

/* The kinds of the scalars at any depth, as bits. */
static unsigned held_kinds(const struct type *type)
{
   type = type_without_array(type);
   unsigned kinds = type->kind == TYPE_STRUCT ? 0 : 1U << type->kind;
   for (unsigned i = 0; i < type->length; i++)
      kinds |= held_kinds(type->fields[i].type);
   return kinds;
}

static bool is_flat_struct(const struct type *type)
{
   for (unsigned i = 0; type->fields && i < type->length; i++)
      if (!type_is_basic(type->fields[i].type))
         return false;
   return type->kind == TYPE_STRUCT;
}

/* Whether values of the type can pass into or out of the stage in that way. */
static bool suits_interface(const struct parser *p, const struct specifier *specifier,
                            const struct type *type)
{
   enum token_kind qualifier = specifier->qualifier;
   const struct type *element = type_without_array(type);
   bool is_vertex = p->shader->stage == ARBSL_STAGE_VERTEX;
   if (qualifier == TOKEN_ATTRIBUTE)
      return type->kind == TYPE_FLOAT || (type_is_integer(type) && has_features(p, FEATURE_MODERN));
   if (qualifier == TOKEN_VARYING &&
       !(specifier->interpolation == ARBSL_FLAT && may_use_features(p, FEATURE_SHADER4)))
      return element->kind == TYPE_FLOAT;
   if (qualifier == TOKEN_IN && is_vertex)
      return type_is_numeric(type);
   if (qualifier == TOKEN_OUT && !is_vertex)
      return type_is_numeric(element) && !type_is_matrix(element);
   if (has_features(p, FEATURE_ES) && is_flat_struct(type))
      return !(held_kinds(type) & ~NUMERIC_KINDS);
   return type_is_numeric(element);
}

static void check_flat(struct parser *p, struct position at, const struct specifier *specifier,
                       const struct type *type)
{
   bool is_checked =
      p->shader->stage == ARBSL_STAGE_FRAGMENT
         ? specifier->qualifier == TOKEN_IN
         : specifier->qualifier == TOKEN_OUT && has_rule(p, RULE_FLAT_INTEGER_OUTPUTS);
   if (is_checked && specifier->interpolation != ARBSL_FLAT && held_kinds(type) != 1U << TYPE_FLOAT)
      reject(p, at, "integers cannot be interpolated, so this must be 'flat'");
}

static void check_layout(struct parser *p, struct position at, const struct specifier *specifier)
{
   enum token_kind located = p->shader->stage == ARBSL_STAGE_VERTEX ? TOKEN_IN : TOKEN_OUT;
   if (specifier->layout.has_packing || specifier->layout.has_matrix_order)
      reject(p, at, "only a uniform block can have this layout");
   else if (specifier->layout.has_location && specifier->qualifier != located)
      reject(p, at, "only a vertex shader's input or a fragment shader's output has a location");
}

const struct type *check_variable_type(struct parser *p, struct position at,
                                       const struct specifier *specifier, const struct type *type)
{
   enum token_kind qualifier = specifier->qualifier;
   bool is_interface = qualifier && qualifier != TOKEN_CONST && qualifier != TOKEN_UNIFORM;
   if (type == &type_error)
      return type;
   if (type == &type_void)
      return reject(p, at, "a variable cannot be void")->type;
   if (is_interface && !suits_interface(p, specifier, type))
      return reject(p, at, "a variable of type %s cannot be '%s'", type_text(p, type),
                    specifier->qualifier_text)
         ->type;
   if (qualifier != TOKEN_UNIFORM && type_holds_sampler(type))
      return reject(p, at, "only a uniform or a parameter can hold a sampler")->type;
   check_flat(p, at, specifier, type);
   check_layout(p, at, specifier);
   require_precision(p, at, type, specifier->precision);
   return type;
}
