/* Checks what the linker and the code generator rely on. */
#include "compiler/glsl/ast_debug.h"
#include "util/map.h"

struct validator {
   struct compiler *c;
   const struct ast_function *function;
   const struct ast_uses *uses;
   struct map known; /* each variable and function that may be named, to the uses that allow it */
   unsigned depth, loop_depth, switch_depth;
};

static void require(struct validator *v, struct position at, bool holds, const char *rule)
{
   if (!holds)
      compiler_fail(v->c, at, "internal error: the AST breaks the rule that %s", rule);
}

static void allow(struct validator *v, const void *named)
{
   map_put(v->c->scratch, &v->known, named, (void *)v->uses);
}

static bool is_allowed(const struct validator *v, const void *named)
{
   return map_get(&v->known, named) == v->uses;
}

static bool is_scalar(const struct ast_expression *e, enum type_kind kind)
{
   return e->type == VECTOR_TYPE(kind, 1);
}

static bool is_writable(const struct ast_expression *e)
{
   while (ast_is_part(e))
      e = e->operands[0];
   return e->kind == AST_VARIABLE && e->variable->is_written && !e->variable->is_read_only;
}

static bool arguments_suit(const struct ast_expression *call)
{
   const struct ast_function *function = call->function;
   if (call->operand_count != function->parameter_count)
      return false;
   for (unsigned i = 0; i < call->operand_count; i++) {
      const struct ast_variable *parameter = function->parameters[i];
      if ((parameter->direction & PARAMETER_OUT) && !is_writable(call->operands[i]))
         return false;
      if ((parameter->direction & PARAMETER_IN) &&
          !type_equal(call->operands[i]->type, parameter->type))
         return false;
   }
   return type_equal(call->type, function->return_type);
}

static bool kinds_suit(enum operation operation, const struct ast_expression *a,
                       const struct ast_expression *b)
{
   return a->type->kind == b->type->kind || operation == OP_SHIFT_LEFT ||
          operation == OP_SHIFT_RIGHT;
}

static bool operands_suit(const struct ast_expression *e)
{
   struct ast_expression *const *o = e->operands;
   switch (e->kind) {
   case AST_CONSTANT:
      return e->value;
   case AST_VARIABLE:
      return !e->variable->is_constant || e->variable->value;
   case AST_FIELD:
      return e->field < o[0]->type->length && e->type == o[0]->type->fields[e->field].type;
   case AST_SWIZZLE:
      for (unsigned i = 0; i < e->type->size; i++)
         if (e->swizzle[i] >= o[0]->type->rows)
            return false;
      return e->type->kind == o[0]->type->kind;
   case AST_INDEX:
      return e->type == type_indexed(o[0]->type) && is_scalar(o[1], TYPE_INT);
   case AST_OPERATION:
      return e->operation != OP_NONE && kinds_suit(e->operation, o[0], o[e->operand_count > 1]);
   case AST_TEXTURE:
      return o[0]->type->kind == TYPE_SAMPLER &&
             (e->texture.access != TEXTURE_SAMPLE || o[1]->type->kind == TYPE_FLOAT);
   case AST_MODF:
      return is_writable(o[1]) && o[0]->type == e->type && o[1]->type == e->type;
   case AST_CONSTRUCT:
      return e->operand_count > 0 && e->type->size > 0;
   case AST_CALL:
      return arguments_suit(e);
   case AST_ASSIGN:
   case AST_POSTFIX:
      return is_writable(o[0]) && type_equal(e->type, o[0]->type) &&
             (e->operation ? kinds_suit(e->operation, o[0], o[1])
                           : type_equal(o[1]->type, e->type));
   case AST_AND:
   case AST_OR:
      return is_scalar(o[0], TYPE_BOOL) && is_scalar(o[1], TYPE_BOOL);
   case AST_CONDITIONAL:
      return is_scalar(o[0], TYPE_BOOL) && type_equal(o[1]->type, e->type) &&
             type_equal(o[2]->type, e->type);
   default:
      return type_equal(o[1]->type, e->type);
   }
}

static void validate_node(struct validator *v, const struct ast_expression *e)
{
   require(v, e->position, e->type != &type_error, "every expression has a type");
   require(v, e->position, operands_suit(e), "operands suit their expression");
   if (e->kind == AST_CALL)
      require(v, e->position, is_allowed(v, e->function), "each call is among the uses");
   if (e->kind == AST_VARIABLE)
      require(v, e->position, e->variable->is_constant || is_allowed(v, e->variable),
              "each variable is declared or among the uses");
   for (unsigned i = 0; i < e->operand_count; i++)
      require(v, e->position,
              e->has_effects >= e->operands[i]->has_effects &&
                 e->is_constant <= e->operands[i]->is_constant,
              "an expression's flags cover its operands");
}

static void validate_expression(struct validator *v, const struct ast_expression *e)
{
   require(v, e->position, ++v->depth <= MAX_NESTING, "nesting is limited");
   for (;; e = e->operands[0]) {
      validate_node(v, e);
      for (unsigned i = ast_is_chained(e); i < e->operand_count; i++)
         validate_expression(v, e->operands[i]);
      if (!ast_is_chained(e))
         break;
   }
   v->depth--;
}

static bool statement_suits(const struct validator *v, const struct ast_statement *s)
{
   const struct type *type = s->expression ? s->expression->type : &type_void;
   switch (s->kind) {
   case AST_DECLARE:
      return s->variable->type->size && (!s->expression || type_equal(type, s->variable->type));
   case AST_IF:
      return type == VECTOR_TYPE(TYPE_BOOL, 1);
   case AST_LOOP:
      return !s->expression || type == VECTOR_TYPE(TYPE_BOOL, 1);
   case AST_SWITCH:
      return type_is_integer(type) && type->size == 1;
   case AST_CASE:
      return v->switch_depth > 0 && (!s->expression || s->expression->kind == AST_CONSTANT);
   case AST_BREAK:
      return v->loop_depth + v->switch_depth > 0;
   case AST_CONTINUE:
      return v->loop_depth > 0;
   case AST_RETURN:
      return v->function && type_equal(type, v->function->return_type);
   default:
      return true;
   }
}

static void validate_statements(struct validator *v, const struct ast_statement *list)
{
   for (const struct ast_statement *s = list; s; s = s->next) {
      require(v, s->position, ++v->depth <= MAX_NESTING, "nesting is limited");
      require(v, s->position, statement_suits(v, s), "a statement suits its place and its parts");
      if (s->expression)
         validate_expression(v, s->expression);
      if (s->step)
         validate_expression(v, s->step);
      if (s->variable && !s->variable->is_global)
         allow(v, s->variable);
      v->loop_depth += s->kind == AST_LOOP;
      v->switch_depth += s->kind == AST_SWITCH;
      validate_statements(v, s->body);
      v->switch_depth -= s->kind == AST_SWITCH;
      v->loop_depth -= s->kind == AST_LOOP;
      validate_statements(v, s->otherwise);
      v->depth--;
   }
}

static void start_uses(struct validator *v, const struct ast_uses *uses)
{
   v->uses = uses;
   VECTOR_FOREACH (variable, &uses->globals)
      allow(v, *variable);
   VECTOR_FOREACH (call, &uses->calls)
      allow(v, (*call)->function);
}

void ast_validate(struct compiler *c, const struct arbsl_shader *shader)
{
   struct validator v = {.c = c};
   start_uses(&v, &shader->initializer_uses);
   validate_statements(&v, shader->initializers);
   VECTOR_FOREACH (function, &shader->functions) {
      v.function = *function;
      start_uses(&v, &v.function->uses);
      for (unsigned i = 0; i < v.function->parameter_count; i++)
         allow(&v, v.function->parameters[i]);
      validate_statements(&v, v.function->body);
   }
}
