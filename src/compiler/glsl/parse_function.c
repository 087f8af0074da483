/* Prototypes and definitions of functions (GLSL 1.20 section 6.1). */
#include "compiler/glsl/parser.h"

/* In the order `const`, a direction, a precision. */
static void parse_parameter_qualifiers(struct parser *p, struct ast_variable *parameter)
{
   static const uint8_t directions[TOKEN_KIND_COUNT] = {[TOKEN_IN] = PARAMETER_IN,
                                                        [TOKEN_OUT] = PARAMETER_OUT,
                                                        [TOKEN_INOUT] =
                                                           PARAMETER_IN | PARAMETER_OUT};
   for (;; next_token(p)) {
      unsigned kind = p->token.kind;
      bool is_late = parameter->precision || (kind == TOKEN_CONST && parameter->direction);
      if (kind == TOKEN_CONST && !parameter->is_read_only)
         parameter->is_read_only = true;
      else if (directions[kind] && !parameter->direction)
         parameter->direction = directions[kind];
      else if (token_infos[kind].precision && !parameter->precision)
         parameter->precision = token_infos[kind].precision;
      else
         break;
      if (is_late)
         tolerate(p, token_position(p), "'%s' must come before the other qualifiers",
                  p->token.name->text);
   }
   if (!parameter->direction)
      parameter->direction = PARAMETER_IN;
}

static void check_output_parameter(struct parser *p, const struct ast_variable *parameter)
{
   if (parameter->is_read_only)
      reject(p, parameter->position, "an output parameter cannot be 'const'");
   else if (type_holds_sampler(parameter->type))
      reject(p, parameter->position, "an output parameter cannot hold a sampler");
   else if (parameter->type->kind == TYPE_ARRAY)
      require_features(p, parameter->position, FEATURE_OUTPUT_ARRAYS,
                       "an array as an output parameter");
}

void check_struct_in_prototype(struct parser *p, struct position at)
{
   if (has_features(p, FEATURE_ES))
      tolerate(p, at, "%s lets no struct be defined in a function's parameters or result",
               p->pp.dialect.language->title);
}

/* parameter_declaration. NULL for the `void` of an empty list. */
static struct ast_variable *parse_parameter(struct parser *p, bool is_first)
{
   struct ast_variable *parameter = ARENA_NEW(p->c->arena, struct ast_variable);
   parameter->position = token_position(p);
   parse_parameter_qualifiers(p, parameter);
   if (p->token.kind == TOKEN_STRUCT)
      check_struct_in_prototype(p, token_position(p));
   const struct type *type = parse_precise_type(p, &parameter->precision);
   if (type == &type_void && is_first && p->token.kind == ')')
      return NULL;

   struct name *name = NULL;
   if (at_name(p)) {
      parameter->position = token_position(p);
      parameter->name = p->token.name->text;
      name = expect_name(p);
      type = parse_array_suffix(p, type);
   }
   parameter->type = require_sized(p, parameter->position, type, "a parameter");
   require_precision(p, parameter->position, type, parameter->precision);
   if (parameter->direction & PARAMETER_OUT)
      check_output_parameter(p, parameter);
   if (name)
      bind_name(p, parameter->position, name, parameter, NULL);
   return parameter;
}

static void parse_parameters(struct parser *p, struct ast_function *function)
{
   VECTOR(struct ast_variable *) parameters = {0};
   expect_token(p, '(');
   if (p->token.kind != ')') {
      do {
         if (parameters.count == MAX_PARAMETERS)
            compiler_fail(p->c, token_position(p),
                          "a function has more parameters than the limit of %d", MAX_PARAMETERS);
         struct ast_variable *parameter = parse_parameter(p, !parameters.count);
         if (parameter)
            VECTOR_PUSH(p->c->arena, &parameters, parameter);
      } while (accept_token(p, ','));
   }
   expect_token(p, ')');
   function->parameters = parameters.items;
   function->parameter_count = parameters.count;
}

static bool same_parameter_types(const struct ast_function *a, const struct ast_function *b)
{
   if (a->parameter_count != b->parameter_count)
      return false;
   for (unsigned i = 0; i < a->parameter_count; i++)
      if (!type_equal(a->parameters[i]->type, b->parameters[i]->type))
         return false;
   return true;
}

static void check_agreement(struct parser *p, const struct ast_function *earlier,
                            const struct ast_function *later)
{
   if (!type_equal(earlier->return_type, later->return_type))
      reject(p, later->position, "'%s' was declared to return %s", later->name,
             type_text(p, earlier->return_type));
   else if (earlier->return_precision != later->return_precision)
      tolerate(p, later->position, "'%s' was declared with another precision", later->name);
   for (unsigned i = 0; i < later->parameter_count; i++) {
      const struct ast_variable *a = earlier->parameters[i], *b = later->parameters[i];
      if (a->direction != b->direction || a->is_read_only != b->is_read_only ||
          a->precision != b->precision)
         (a->direction != b->direction ? compiler_error : compiler_tolerate)(
            p->c, b->position, "parameter %u of '%s' was declared with other qualifiers", i + 1,
            later->name);
   }
}

static bool has_invalid_type(const struct ast_function *function)
{
   for (unsigned i = 0; i < function->parameter_count; i++)
      if (function->parameters[i]->type == &type_error)
         return true;
   return function->return_type == &type_error;
}

/* Returns the first declaration with this signature, which may be `function` itself. */
static struct ast_function *declare_function(struct parser *p, struct name *name,
                                             struct ast_function *function)
{
   if (p->is_lost || has_invalid_type(function)) {
      name->is_excused = true;
      return function;
   }
   if (same_text(name->text, "main") &&
       (function->return_type != &type_void || function->parameter_count))
      reject(p, function->position, "'main' must be void and have no parameters");
   if (has_rule(p, RULE_FIXED_BUILTINS) && has_builtin_signature(p, function))
      tolerate(p, function->position, "%s lets no shader declare the built-in function '%s' again",
               p->pp.dialect.language->title, name->text);

   unsigned count = 0;
   for (struct overload *other = name->overloads; other; other = other->next, count++) {
      if (same_parameter_types(other->function, function)) {
         check_agreement(p, other->function, function);
         return other->function;
      }
   }
   if (count == MAX_OVERLOADS)
      compiler_fail(p->c, function->position, "'%s' has more overloads than the limit of %d",
                    name->text, MAX_OVERLOADS);
   struct overload overload = {function, name->overloads};
   name->overloads = arena_copy(p->c->scratch, &overload, sizeof overload);
   VECTOR_PUSH(p->c->arena, &p->shader->functions, function);
   return function;
}

static void parse_definition(struct parser *p, struct ast_function *function,
                             struct ast_function *written)
{
   if (function->is_defined)
      reject(p, written->position, "'%s' is already defined", function->name);
   if (function->is_defined || !type_equal(function->return_type, written->return_type))
      function = written;
   function->position = written->position;
   function->parameters = written->parameters;
   function->is_defined = true;
   for (unsigned i = 0; i < written->parameter_count; i++)
      if (!written->parameters[i]->name)
         tolerate(p, written->parameters[i]->position, "a parameter of a definition needs a name");

   unsigned earlier_errors = p->c->log->error_count;
   p->function = function;
   p->has_return = false;
   function->body = parse_braces(p);
   p->function = NULL;
   if (!p->has_return && function->return_type->size && p->c->log->error_count == earlier_errors)
      tolerate(p, function->position, "'%s' must return %s, but has no 'return'", function->name,
               type_text(p, function->return_type));
}

static void check_function_name(struct parser *p, struct position at, const struct name *name)
{
   const struct binding *binding = name->binding;
   check_unreserved(p, at, name);
   bool is_taken = binding && binding->depth == p->scope_depth;
   if (name->is_block_name || (is_taken && binding->type))
      reject(p, at, "'%s' is already declared in this scope", name->text);
   else if (is_taken && has_rule(p, RULE_ONE_NAMESPACE))
      tolerate(p, at, "'%s' is already declared in this scope", name->text);
   else if (has_rule(p, RULE_RESERVED_BUILTINS) && is_builtin_function(p, name->text))
      tolerate(p, at, "'%s' is a built-in function, which %s lets no shader declare", name->text,
               p->pp.dialect.language->title);
}

static bool holds_array(const struct type *type)
{
   return type->element || type->has_array_field;
}

/* function_prototype, and function_definition. The body shares the scope of the parameters. */
void parse_function(struct parser *p, struct position at, struct name *name,
                    const struct specifier *result)
{
   const struct type *return_type = result->type;
   check_function_name(p, at, name);
   require_precision(p, at, return_type, result->precision);
   if (holds_array(return_type) && has_features(p, FEATURE_ES))
      require_features(p, at, FEATURE_ARRAY_VALUES, "an array in a function's result");
   if (type_holds_sampler(return_type))
      reject(p, at, "a function's result cannot hold a sampler");
   else if (return_type != &type_void)
      return_type = require_sized(p, at, return_type, "a function's result");

   struct ast_function *written = ARENA_NEW(p->c->arena, struct ast_function);
   written->name = name->text;
   written->position = at;
   written->return_type = return_type;
   written->return_precision = result->precision;
   open_scope(p);
   parse_parameters(p, written);
   struct ast_function *function = declare_function(p, name, written);
   if (p->token.kind == '{' && !p->function)
      parse_definition(p, function, written);
   else if (!accept_token(p, ';'))
      report_expected(p, p->function ? "';'" : "';' or '{'");
   else if (p->function)
      require_features(p, at, FEATURE_LOCAL_PROTOTYPES, "a prototype inside a function");
   else if (function != written && !function->is_defined && has_rule(p, RULE_ONE_PROTOTYPE))
      tolerate(p, at, "'%s' already has a prototype", name->text);
   close_scope(p);
}

/* A search in depth, with a stack of its own since calls may nest without limit. */
void check_recursion(struct parser *p)
{
   struct visit {
      const struct ast_function *function;
      unsigned next_call;
      bool is_done;
      struct visit *caller;
   };
   struct map visits = {0};
   VECTOR_FOREACH (root, &p->shader->functions) {
      const struct ast_function *entered =
         (*root)->uses.calls.count && !map_get(&visits, *root) ? *root : NULL;
      for (struct visit *top = NULL; top || entered;) {
         if (entered) {
            top = arena_copy(p->c->scratch, &(struct visit){entered, .caller = top}, sizeof *top);
            map_put(p->c->scratch, &visits, entered, top);
            entered = NULL;
         }
         if (top->next_call == top->function->uses.calls.count) {
            top->is_done = true;
            top = top->caller;
            continue;
         }
         const struct ast_expression *call = top->function->uses.calls.items[top->next_call++];
         const struct visit *visit = map_get(&visits, call->function);
         if (!visit)
            entered = call->function;
         else if (!visit->is_done)
            reject(p, call->position, "'%s' is called recursively", call->function->name);
      }
   }
}
