/* Constructors (GLSL 1.20 section 5.4), and calls of the shader's own functions (section 6.1). */
#include "compiler/glsl/parser.h"

/* ---- Constructors ---- */

static bool check_components(struct parser *p, const struct type *type, const struct call *call)
{
   unsigned given = 0;
   for (unsigned i = 0; i < call->count; i++) {
      const struct ast_expression *argument = call->arguments[i];
      struct position at = argument->position;
      if (!type_is_basic(argument->type)) {
         reject(p, at, "%s cannot be made from %s", type->name, type_text(p, argument->type));
         return false;
      }
      if (type_is_matrix(type) && type_is_matrix(argument->type)) {
         if (call->count == 1)
            return has_features(p, FEATURE_ES) ||
                   require_features(p, at, FEATURE_GENERAL_MATRICES, "a matrix made from a matrix");
         reject(p, at, "a matrix made from a matrix takes no other argument");
         return false;
      }
      if (given >= type->size) {
         reject(p, at, "%s has all its components before this argument", type->name);
         return false;
      }
      given += argument->type->size;
   }
   if (given == 1 || given >= type->size)
      return true;
   reject(p, call->position, "%s needs %u component%s, not %u", type->name, type->size,
          type->size == 1 ? "" : "s", given);
   return false;
}

/* One argument for each field or element. */
static bool check_members(struct parser *p, const struct type *type, const struct call *call)
{
   if (call->count != type->length) {
      reject(p, call->position, "%s takes %u argument%s, not %u", type_text(p, type), type->length,
             type->length == 1 ? "" : "s", call->count);
      return false;
   }
   bool is_valid = true;
   for (unsigned i = 0; i < call->count; i++) {
      call->arguments[i] =
         require_type(p, call->arguments[i], type_member(type, i), "this argument");
      is_valid &= !is_invalid(call->arguments[i]);
   }
   return is_valid;
}

struct ast_expression *check_constructor(struct parser *p, const struct type *type,
                                         const struct call *call)
{
   if (type_is_unsized(type) && call->count)
      type = make_array_type(p, call->position, type->element, call->count);
   if (type == &type_error ||
       (type->kind == TYPE_ARRAY &&
        !require_features(p, call->position, FEATURE_ARRAY_VALUES, "an array's constructor")))
      return &p->invalid;
   if (!type->size || type_holds_sampler(type))
      return reject(p, call->position, "a value of type %s cannot be constructed",
                    type_text(p, type));
   if (!(type_is_basic(type) ? check_components : check_members)(p, type, call))
      return &p->invalid;
   return make_expression(p, &(struct ast_expression){AST_CONSTRUCT, .position = call->position,
                                                      .type = type, .operand_count = call->count,
                                                      .operands = call->arguments});
}

/* ---- Calls ---- */

/* "name(float, vec2)" */
static const char *call_text(struct parser *p, const struct call *call)
{
   struct text text = {.arena = p->c->scratch};
   text_printf(&text, "%s(", call->name);
   for (unsigned i = 0; i < MIN2(call->count, MAX_PARAMETERS); i++) {
      text_add(&text, i ? ", " : "");
      type_print(&text, call->arguments[i]->type);
   }
   text_add(&text, ")");
   return text_string(&text);
}

struct ast_expression *reject_arguments(struct parser *p, const struct call *call)
{
   return reject(p, call->position, "no function matches the call %s", call_text(p, call));
}

struct match {
   struct ast_function *function;
   enum conversion worst; /* of the arguments */
   unsigned sum;          /* of all their conversions */
   bool is_ambiguous;     /* another has the same `worst` */
   bool is_tied;          /* and the same `sum` */
};

static struct match match_function(const struct parser *p, struct ast_function *function,
                                   const struct call *call)
{
   struct match match = {.function = function};
   match.worst = function->parameter_count == call->count ? CONVERSION_EXACT : CONVERSION_NONE;
   for (unsigned i = 0; i < call->count && match.worst; i++) {
      const struct ast_variable *parameter = function->parameters[i];
      const struct type *given = call->arguments[i]->type;
      enum conversion conversion = parameter->direction & PARAMETER_IN
                                      ? find_conversion(p, given, parameter->type)
                                      : find_conversion(p, parameter->type, given);
      if (parameter->direction & PARAMETER_OUT &&
          conversion <
             (parameter->direction & PARAMETER_IN ? CONVERSION_EXACT : CONVERSION_WIDENING))
         conversion = CONVERSION_NONE;
      match.worst = MIN2(match.worst, conversion);
      match.sum += conversion;
   }
   return match;
}

static struct match find_best_match(const struct parser *p, const struct name *name,
                                    const struct call *call)
{
   struct match best = {0};
   for (const struct overload *overload = name->overloads;
        overload && best.worst != CONVERSION_EXACT; overload = overload->next) {
      struct match match = match_function(p, overload->function, call);
      bool is_rival = match.worst == best.worst;
      if (match.worst > best.worst || (is_rival && match.sum > best.sum))
         best = match;
      else
         best.is_tied |= is_rival && match.sum == best.sum;
      best.is_ambiguous |= is_rival;
   }
   return best;
}

static struct ast_expression *make_call(struct parser *p, struct ast_function *function,
                                        const struct call *call)
{
   for (unsigned i = 0; i < call->count; i++) {
      const struct ast_variable *parameter = function->parameters[i];
      if (!(parameter->direction & PARAMETER_OUT))
         call->arguments[i] = convert_to(p, call->arguments[i], parameter->type);
      else if (!note_write(p, call->arguments[i]))
         return &p->invalid;
   }
   struct ast_expression *e = make_expression(
      p, &(struct ast_expression){AST_CALL, .position = call->position,
                                  .type = function->return_type, .operand_count = call->count,
                                  .operands = call->arguments, .function = function});
   note_call(p, e);
   return e;
}

struct ast_expression *check_call(struct parser *p, struct name *name, const struct call *call)
{
   if (name->binding && has_rule(p, RULE_ONE_NAMESPACE) &&
       !tolerate(p, call->position, "'%s' is a variable, not a function", name->text))
      return &p->invalid;

   struct match best = find_best_match(p, name, call);
   bool may_be_builtin =
      name->overloads && best.worst < CONVERSION_WIDENING && is_builtin_function(p, name->text);
   if (best.worst && !may_be_builtin) {
      if (best.is_tied)
         return reject(p, call->position, "several functions match the call %s",
                       call_text(p, call));
      if (best.is_ambiguous &&
          !tolerate(p, call->position, "several functions match the call %s", call_text(p, call)))
         return &p->invalid;
      return make_call(p, best.function, call);
   }
   if (name->is_excused)
      return &p->invalid;

   if (name->overloads &&
       (!may_be_builtin || (has_rule(p, RULE_HIDDEN_BUILTINS) && !p->c->is_lenient)))
      return reject_arguments(p, call);
   if (name->overloads && has_rule(p, RULE_HIDDEN_BUILTINS))
      tolerate(p, call->position, "the shader's own '%s' hides the built-in function", name->text);
   struct ast_expression *builtin = call_builtin(p, call);
   if (builtin)
      return builtin;
   if (name->binding)
      return reject(p, call->position, "'%s' is a variable, not a function", name->text);
   return reject_undeclared(p, call->position, name);
}
