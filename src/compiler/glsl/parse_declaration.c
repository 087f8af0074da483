/* Declarations of variables (GLSL 1.20 sections 4.3 and 4.6). */
#include "compiler/glsl/parser.h"

static enum storage varying_storage(const struct parser *p)
{
   return p->shader->stage == ARBSL_STAGE_VERTEX ? STORAGE_OUTPUT : STORAGE_INPUT;
}

static enum storage storage_of(const struct parser *p, enum token_kind qualifier)
{
   switch (qualifier) {
   case TOKEN_ATTRIBUTE:
   case TOKEN_IN:
      return STORAGE_INPUT;
   case TOKEN_OUT:
      return STORAGE_OUTPUT;
   case TOKEN_UNIFORM:
      return STORAGE_UNIFORM;
   case TOKEN_VARYING:
      return varying_storage(p);
   default:
      return STORAGE_PRIVATE;
   }
}

static struct ast_expression *check_initializer(struct parser *p, const struct specifier *specifier,
                                                struct ast_variable *variable,
                                                struct ast_expression *value)
{
   struct position at = variable->position;
   const struct type *type = variable->type;
   bool is_uniform = specifier->qualifier == TOKEN_UNIFORM;
   if (variable->storage == STORAGE_INPUT || variable->storage == STORAGE_OUTPUT)
      return reject(p, at, "a variable that is '%s' cannot have an initializer",
                    specifier->qualifier_text);
   if (type_holds_sampler(type))
      return reject(p, at, "a sampler cannot have an initializer");
   if ((is_uniform &&
        !require_features(p, at, FEATURE_UNIFORM_INITIALIZERS, "a uniform's initializer")) ||
       (type->element && !require_features(p, at, FEATURE_ARRAY_VALUES, "an array's initializer")))
      return &p->invalid;

   if (type_is_unsized(type) && value->type->element == type->element)
      variable->type = value->type;
   value = require_type(p, value, variable->type, "the initializer");
   bool is_stored = is_uniform || variable->is_read_only;
   if (is_invalid(value) ||
       !(is_stored || (variable->is_global && has_rule(p, RULE_CONSTANT_GLOBALS))))
      return value;
   if (!value->is_constant) {
      bool can_run = value->is_foldable || !is_uniform;
      (can_run ? compiler_tolerate : compiler_error)(
         p->c, at, "the initializer of '%s' must be a constant expression", variable->name);
      if (!can_run || !p->c->is_lenient)
         return &p->invalid;
   }
   variable->is_constant &= value->is_foldable;
   if (is_stored && value->is_foldable)
      variable->value = constant_value(p, value);
   return value;
}

/* initializer, which from GLSL 4.20 on may be a list in braces. */
static struct ast_expression *parse_initializer(struct parser *p, const struct type *type)
{
   struct position at = token_position(p);
   bool has_parts = type_is_aggregate(type) || (type_is_basic(type) && type->size > 1);
   if (p->token.kind != '{' || !has_parts || !p->c->is_lenient)
      return parse_assignment(p);
   tolerate(p, at, "an initializer in braces needs GLSL 4.20");
   next_token(p);
   enter_nesting(p);
   VECTOR(struct ast_expression *) parts = {0};
   bool is_valid = true;
   do {
      const struct type *part =
         type->fields ? type_member(type, MIN2(parts.count, type->length - 1)) : type_indexed(type);
      VECTOR_PUSH(p->c->scratch, &parts, parse_initializer(p, part));
      is_valid &= !is_invalid(VECTOR_LAST(&parts));
   } while (accept_token(p, ',') && p->token.kind != '}');
   p->nesting--;
   expect_token(p, '}');
   struct call call = {.position = at, .count = parts.count, .arguments = parts.items};
   return is_valid ? check_constructor(p, type, &call) : &p->invalid;
}

/* The built-in colour that `variable` gives an interpolation (GLSL 1.30 section 4.3.7); or NULL. */
static struct ast_variable *redeclare_color(struct parser *p, struct name *name,
                                            const struct ast_variable *variable)
{
   if (variable->storage != varying_storage(p) || !has_features(p, FEATURE_MODERN))
      return NULL;
   const struct binding *binding = find_binding(p, name);
   struct ast_variable *color = binding ? binding->variable : NULL;
   if (!color || !color->is_builtin || color->type != variable->type ||
       color->storage != variable->storage || !varying_is_color(color->location))
      return NULL;
   color->has_interpolation = variable->has_interpolation;
   color->interpolation = variable->interpolation;
   color->is_invariant |= variable->is_invariant;
   color->is_centroid |= variable->is_centroid;
   return color;
}

/* The array without a size that `variable` declares again (section 4.1.9); or NULL. */
static struct ast_variable *redeclare_array(struct parser *p, struct name *name,
                                            const struct ast_variable *variable)
{
   const struct binding *binding = find_binding(p, name);
   struct ast_variable *array = binding ? binding->variable : NULL;
   if (!array || binding->depth != p->scope_depth || !type_is_unsized(array->type) ||
       array->type->element != variable->type->element || array->storage != variable->storage ||
       variable->is_read_only)
      return NULL;

   unsigned length = variable->type->length;
   if (length && length < array->used_length)
      reject(p, variable->position, "'%s' was already indexed by %u, so it cannot have the size %u",
             array->name, array->used_length - 1, length);
   if (array->is_builtin && length > array->longest)
      reject(p, variable->position, "'%s' cannot be longer than %u", array->name, array->longest);
   array->type = variable->type;
   array->value = variable->value;
   array->is_invariant |= variable->is_invariant;
   array->is_centroid |= variable->is_centroid;
   return array;
}

/* The built-in variable or the part of the interface that `variable` only repeats; or NULL. */
static struct ast_variable *repeat_declaration(struct parser *p, struct name *name,
                                               const struct ast_variable *variable)
{
   const struct binding *binding = p->c->is_lenient && !p->function ? find_binding(p, name) : NULL;
   struct ast_variable *first = binding && !binding->is_member ? binding->variable : NULL;
   if (!first || variable->value || variable->storage == STORAGE_PRIVATE)
      return NULL;
   enum storage storage = first->storage == STORAGE_STATE ? STORAGE_UNIFORM : first->storage;
   bool has_type =
      type_equal(first->type, variable->type) || (first->is_builtin && first->type->element &&
                                                  first->type->element == variable->type->element);
   if (storage != variable->storage || !has_type)
      return NULL;
   tolerate(p, variable->position, "'%s' is already declared", name->text);
   return first;
}

/* Reads what follows a variable's name. Returns its AST_DECLARE, if it needs one. */
static struct ast_statement *parse_declarator(struct parser *p, const struct specifier *specifier,
                                              struct position at, struct name *name)
{
   struct ast_variable *variable = ARENA_NEW(p->c->arena, struct ast_variable);
   variable->name = name->text;
   variable->position = at;
   variable->type = check_variable_type(p, at, specifier, parse_array_suffix(p, specifier->type));
   variable->storage = storage_of(p, specifier->qualifier);
   variable->is_global = !p->function;
   variable->is_constant = variable->is_read_only = specifier->qualifier == TOKEN_CONST;
   variable->is_invariant = specifier->is_invariant;
   variable->is_centroid = specifier->is_centroid;
   variable->has_interpolation = specifier->has_interpolation;
   variable->interpolation = specifier->interpolation;
   variable->precision = specifier->precision;
   variable->has_location = specifier->layout.has_location;
   variable->location = specifier->layout.location;

   struct ast_expression *value = NULL;
   if (accept_token(p, '='))
      value = check_initializer(p, specifier, variable, parse_initializer(p, variable->type));
   else if (variable->is_constant)
      reject(p, at, "the constant '%s' needs an initializer", name->text);
   if ((variable->is_constant && !variable->value) || (value && type_is_unsized(variable->type)))
      variable->type = &type_error;
   if (type_is_unsized(variable->type) &&
       !require_features(p, at, FEATURE_DESKTOP, "an array without a size"))
      variable->type = &type_error;

   struct ast_variable *earlier =
      (variable->type->element ? redeclare_array : redeclare_color)(p, name, variable);
   if (earlier || (earlier = repeat_declaration(p, name, variable))) {
      variable = earlier;
   } else {
      bind_name(p, at, name, variable, NULL);
      if (variable->is_global)
         VECTOR_PUSH(p->c->arena, &p->shader->globals, variable);
   }
   if (variable->is_constant || variable->storage != STORAGE_PRIVATE ||
       (!value && (variable->is_global || earlier)))
      return NULL;

   struct ast_statement *s = add_statement(p, AST_DECLARE, at);
   s->variable = variable;
   s->expression = value;
   if (value)
      variable->is_written = variable->is_used_whole = true;
   return s;
}

static bool can_be_invariant(const struct parser *p, const struct ast_variable *variable)
{
   if (p->shader->stage == ARBSL_STAGE_VERTEX)
      return variable->storage == STORAGE_OUTPUT;
   return (variable->storage == STORAGE_INPUT && has_rule(p, RULE_MATCHED_QUALIFIERS)) ||
          (variable->storage == STORAGE_OUTPUT && has_rule(p, RULE_INVARIANT_FRAGMENTS));
}

/* "invariant a, b;", from the first name on. */
static void parse_invariant_list(struct parser *p)
{
   do {
      struct position at = token_position(p);
      struct name *name = expect_name(p);
      if (!name)
         return;
      const struct binding *binding = find_binding(p, name);
      struct ast_variable *variable = binding ? binding->variable : NULL;
      if (!variable)
         reject_undeclared(p, at, name);
      else if (p->function)
         reject(p, at, "'invariant' must be at global scope");
      else if (!can_be_invariant(p, variable))
         reject(p, at, "'%s' is not %s, so it cannot be invariant", name->text,
                has_rule(p, RULE_MATCHED_QUALIFIERS) ? "a varying" : "an output");
      else if (variable->is_read || variable->is_written)
         reject(p, at, "'%s' cannot become invariant after it is used", name->text);
      else
         variable->is_invariant = true;
   } while (accept_token(p, ','));
}

/* The type after the qualifiers. Returns false as parse_declaration() does. */
static bool parse_specified_type(struct parser *p, struct specifier *specifier)
{
   bool may_construct = p->function && p->token.offset == token_offset(specifier->position) &&
                        !specifier->qualifier && !specifier->precision &&
                        p->token.kind != TOKEN_STRUCT && !token_infos[p->token.kind].precision;
   specifier->defines_struct = p->token.kind == TOKEN_STRUCT;
   specifier->type = parse_precise_type(p, &specifier->precision);
   if (!may_construct || p->token.kind != '(')
      return true;
   p->constructed_type = specifier->type;
   p->constructed_position = specifier->position;
   return false;
}

static bool at_declaration(struct parser *p)
{
   return !p->function || token_infos[p->token.kind].starts_declaration || at_type(p);
}

/* init_declarator_list, from the first name on. Returns false if it was a function instead. */
static bool parse_declarators(struct parser *p, const struct specifier *specifier)
{
   bool is_first = !accept_token(p, ','); /* the grammar lets the first name be missing */
   do {
      struct position at = token_position(p);
      struct name *name = expect_name(p);
      if (name && is_first && p->token.kind == '(') {
         if (specifier->qualifier)
            reject(p, specifier->position, "a function's result cannot be '%s'",
                   specifier->qualifier_text);
         if (specifier->defines_struct)
            check_struct_in_prototype(p, specifier->position);
         parse_function(p, at, name, specifier);
         return false;
      }
      if (name)
         parse_declarator(p, specifier, at, name);
      is_first = false;
   } while (accept_token(p, ','));
   return true;
}

/* declaration, and function_definition */
bool parse_declaration(struct parser *p)
{
   if (!at_declaration(p))
      return false;
   struct specifier specifier = {.position = token_position(p)};
   specifier.is_invariant = accept_token(p, TOKEN_INVARIANT);
   if (specifier.is_invariant && p->token.kind == TOKEN_IDENTIFIER) {
      parse_invariant_list(p);
   } else if (!specifier.is_invariant && p->token.kind == TOKEN_PRECISION) {
      parse_default_precision(p);
   } else {
      parse_qualifiers(p, &specifier);
      if (!parse_block(p, &specifier)) {
         if (!parse_specified_type(p, &specifier))
            return false;
         if (p->token.kind != ';' && !parse_declarators(p, &specifier))
            return true;
      }
   }
   expect_token(p, ';');
   return true;
}

/* condition. A variable that it declares is assigned anew before each iteration. */
struct ast_expression *parse_loop_condition(struct parser *p)
{
   struct specifier specifier = {.position = token_position(p)};
   if (!(at_type(p) || token_infos[p->token.kind].precision) ||
       !parse_specified_type(p, &specifier))
      return require_type(p, parse_expression(p), TYPE_OF_BOOL, "the condition");

   struct position at = token_position(p);
   struct name *name = expect_name(p);
   struct token equals = p->token;
   if (!name || equals.kind != '=') {
      report_expected(p, "'='");
      return &p->invalid;
   }
   struct ast_statement *s = parse_declarator(p, &specifier, at, name);
   if (!s)
      return &p->invalid;
   struct ast_expression *assignment =
      check_binary(p, &equals, make_variable(p, at, s->variable), s->expression);
   s->expression = NULL;
   return require_type(p, assignment, TYPE_OF_BOOL, "the condition");
}
