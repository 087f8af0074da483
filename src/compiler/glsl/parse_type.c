/* Types as they are written: names, arrays and structs (GLSL 1.20 section 4.1). */
#include "compiler/glsl/keywords.h"
#include "compiler/glsl/parser.h"

typedef VECTOR(struct field) field_list;

static const struct type *reject_too_large(struct parser *p, struct position at)
{
   return reject(p, at, "this type has more than the limit of %d components", MAX_TYPE_SIZE)->type;
}

const struct type *make_array_type(struct parser *p, struct position at, const struct type *element,
                                   unsigned length)
{
   if (element == &type_error)
      return element;
   if (element->kind == TYPE_ARRAY || element == &type_void)
      return reject(p, at, "there are no arrays of %s", element->element ? "arrays" : "void")->type;
   if (length > MAX_TYPE_SIZE / element->size)
      return reject_too_large(p, at);
   return type_array(p->c->arena, element, length);
}

const struct type *require_sized(struct parser *p, struct position at, const struct type *type,
                                 const char *what)
{
   if (type == &type_void)
      return reject(p, at, "%s cannot be void", what)->type;
   if (type_is_unsized(type))
      return reject(p, at, "%s cannot be an array without a size", what)->type;
   return type;
}

/* 0 after an error. */
static unsigned parse_array_length(struct parser *p)
{
   struct position at = token_position(p);
   unsigned earlier_sequences = p->sequence_count;
   enter_nesting(p);
   struct ast_expression *e = parse_assignment(p);
   p->nesting--;
   if (is_invalid(e))
      return 0;
   bool has_sequence = p->sequence_count != earlier_sequences && !has_features(p, FEATURE_ES);
   if (!type_is_integer(e->type) || e->type->size > 1 || !e->is_foldable) {
      reject(p, at, "an array's size must be a constant int");
      return 0;
   }
   if ((!e->is_constant || has_sequence) &&
       !tolerate(p, at, "an array's size must be a constant int"))
      return 0;
   int32_t length = constant_value(p, e)->i;
   if (length <= 0)
      reject(p, at, "an array's size must be greater than 0, not %d", length);
   return (unsigned)MAX2(length, 0);
}

const struct type *parse_array_suffix(struct parser *p, const struct type *element)
{
   const struct type *type = element;
   while (p->token.kind == '[') {
      struct position at = token_position(p);
      next_token(p);
      if (p->token.kind == ']') {
         type = make_array_type(p, at, type, 0);
      } else {
         unsigned length = parse_array_length(p);
         type = length ? make_array_type(p, at, type, length) : &type_error;
      }
      expect_token(p, ']');
   }
   return type;
}

/* Returns false after an error. */
static bool add_field(struct parser *p, struct position at, struct type *whole, field_list *fields,
                      struct field field)
{
   const struct type *type = require_sized(p, at, field.type, "a field");
   if (type == &type_error)
      return false;
   if (fields->count == MAX_FIELDS)
      compiler_fail(p->c, at, "a struct has more fields than the limit of %d", MAX_FIELDS);
   if (type_without_array(type)->struct_depth == MAX_STRUCT_NESTING)
      compiler_fail(p->c, at, "structs nest deeper than the limit of %d", MAX_STRUCT_NESTING);
   VECTOR_FOREACH (other, fields)
      if (other->name == field.name)
         reject(p, at, "there is already a field '%s'", field.name);

   field.offset = whole->size;
   VECTOR_PUSH(p->c->arena, fields, field);
   whole->size += type->size;
   whole->has_sampler_field |= type_holds_sampler(type);
   whole->has_array_field |= type->element || type->has_array_field;
   whole->struct_depth = MAX2(whole->struct_depth, type_without_array(type)->struct_depth + 1);
   return true;
}

/* What may stand before the type of a block's member. Returns whether that is row-major. */
static bool parse_member_qualifiers(struct parser *p, bool is_row_major)
{
   struct position at = token_position(p);
   struct layout layout = parse_layout(p);
   if (layout.has_location || layout.has_packing)
      reject(p, at, "a member's layout can only be 'row_major' or 'column_major'");
   accept_token(p, TOKEN_UNIFORM);
   return layout.has_matrix_order ? layout.is_row_major : is_row_major;
}

/* struct_declaration_list. Returns false after an error. */
static bool parse_fields(struct parser *p, struct type *whole, bool is_row_major)
{
   field_list fields = {0};
   bool is_valid = true;
   do {
      struct field field = {
         .is_row_major = whole->is_block && parse_member_qualifiers(p, is_row_major),
      };
      if (p->token.kind == TOKEN_STRUCT)
         require_features(p, token_position(p), FEATURE_EMBEDDED_STRUCTS,
                          "a struct defined inside another");
      const struct type *common = parse_precise_type(p, &field.precision);
      do {
         struct position at = token_position(p);
         const struct name *name = expect_name(p);
         if (!name)
            return false;
         check_unreserved(p, at, name);
         require_precision(p, at, common, field.precision);
         field.name = name->text;
         field.type = parse_array_suffix(p, common);
         is_valid &= add_field(p, at, whole, &fields, field);
      } while (accept_token(p, ','));
      expect_token(p, ';');
   } while (p->token.kind != '}');
   whole->fields = fields.items;
   whole->length = fields.count;
   return is_valid;
}

const struct type *parse_members(struct parser *p, struct position at, struct type *whole,
                                 bool is_row_major)
{
   expect_token(p, '{');
   enter_nesting(p);
   bool is_valid = parse_fields(p, whole, is_row_major);
   p->nesting--;
   expect_token(p, '}');
   p->is_lost_in_struct = p->is_lost;
   if (whole->size > MAX_TYPE_SIZE)
      return reject_too_large(p, at);
   if (whole->is_block && whole->has_sampler_field)
      return reject(p, at, "a block cannot hold a sampler")->type;
   return is_valid ? whole : &type_error;
}

/* struct_specifier */
static NOINLINE const struct type *parse_struct(struct parser *p)
{
   next_token(p);
   struct position at = token_position(p);
   struct name *name = p->token.kind == '{' ? NULL : expect_name(p);
   struct type *whole = ARENA_NEW(p->c->arena, struct type);
   whole->kind = TYPE_STRUCT;
   whole->name = name ? name->text : "<anonymous struct>";
   const struct type *type = parse_members(p, at, whole, false);
   if (name)
      bind_name(p, at, name, NULL, type);
   return type;
}

bool at_type(struct parser *p)
{
   if (p->token.kind != TOKEN_IDENTIFIER)
      return p->token.kind == TOKEN_TYPE || p->token.kind == TOKEN_STRUCT;
   const struct binding *binding = find_binding(p, p->token.name);
   return binding && binding->type;
}

static const struct type *parse_type_name(struct parser *p)
{
   struct position at = token_position(p);
   if (p->token.kind != TOKEN_TYPE && p->token.kind != TOKEN_IDENTIFIER) {
      report_expected(p, "a type");
      return &type_error;
   }
   struct name *name = p->token.name;
   bool is_type = at_type(p);
   next_token(p);
   if (!is_type) {
      report_unknown_type(p, at, name);
      return &type_error;
   }
   if (!name->keyword)
      return name->binding->type;
   return require_features(p, at, name->keyword->needs, name->text) ? name->keyword->type
                                                                    : &type_error;
}

/* type_specifier */
const struct type *parse_type(struct parser *p)
{
   const struct type *type = p->token.kind == TOKEN_STRUCT ? parse_struct(p) : parse_type_name(p);
   /* "float[2] a" is not in GLSL 1.10, but drivers take it and shaders rely on that. */
   return parse_array_suffix(p, type);
}
