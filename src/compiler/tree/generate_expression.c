/* Takes the side effects out of expressions, left to right, and inlines calls. */
#include "compiler/tree/generator.h"

/* A taller expression goes through a temporary, so that later passes may recurse freely. */
enum { MAX_HEIGHT = 24 };

static struct tree_expression *new_expression(struct generator *g, enum tree_expression_kind kind,
                                              const struct type *type, unsigned operand_count)
{
   struct tree_expression *e =
      generator_new_node(g, sizeof *e + operand_count * sizeof(struct tree_expression *));
   e->kind = kind;
   e->type = type;
   e->position = g->position;
   e->operand_count = operand_count;
   return e;
}

static void set_operand(struct tree_expression *e, unsigned index,
                        const struct tree_expression *operand)
{
   INVARIANT(operand);
   e->operands[index] = operand;
   e->height = MAX2(e->height, operand->height + 1);
}

static const struct tree_expression *constant(struct generator *g, const struct type *type,
                                              const union arbsl_scalar *value)
{
   struct tree_expression *e = new_expression(g, TREE_CONSTANT, type, 0);
   e->value = value;
   return e;
}

static const struct tree_expression *boolean(struct generator *g, bool value)
{
   static const union arbsl_scalar values[] = {{.i = 0}, {.i = 1}};
   return constant(g, type_basic(TYPE_BOOL, 1, 1), &values[value]);
}

static const struct tree_expression *binary(struct generator *g, enum operation operation,
                                            const struct type *type,
                                            const struct tree_expression *left,
                                            const struct tree_expression *right)
{
   struct tree_expression *e = new_expression(g, TREE_OPERATION, type, 2);
   e->operation = operation;
   set_operand(e, 0, left);
   set_operand(e, 1, right);
   return e;
}

const struct tree_expression *generate_unary(struct generator *g, enum operation operation,
                                             const struct tree_expression *operand)
{
   struct tree_expression *e = new_expression(g, TREE_OPERATION, operand->type, 1);
   e->operation = operation;
   set_operand(e, 0, operand);
   return e;
}

static const struct tree_expression *choose(struct generator *g, const struct type *type,
                                            const struct tree_expression *condition,
                                            const struct tree_expression *chosen,
                                            const struct tree_expression *otherwise)
{
   struct tree_expression *select = new_expression(g, TREE_SELECT, type, 3);
   set_operand(select, 0, condition);
   set_operand(select, 1, chosen);
   set_operand(select, 2, otherwise);
   return select;
}

const struct tree_expression *generate_match(struct generator *g,
                                             const struct tree_expression *either,
                                             const struct tree_expression *selector,
                                             const struct ast_expression *label)
{
   const struct type *type = type_basic(TYPE_BOOL, 1, 1);
   const struct tree_expression *match =
      binary(g, OP_ALL_EQUAL, type, selector, constant(g, label->type, label->value));
   if (either)
      match = choose(g, type, either, boolean(g, true), match);
   return match->height > MAX_HEIGHT ? generate_saved(g, match) : match;
}

static const struct tree_expression *converted(struct generator *g, const struct type *type,
                                               const struct tree_expression *value)
{
   if (!type_is_basic(type) || type == value->type)
      return value;
   struct tree_expression *e = new_expression(g, TREE_CONSTRUCT, type, 1);
   set_operand(e, 0, value);
   return e;
}

const struct tree_expression *generate_new_variable(struct generator *g,
                                                    struct tree_variable variable)
{
   variable.index = g->shader->variables.count;
   struct tree_expression *e = new_expression(g, TREE_VARIABLE, variable.type, 0);
   e->variable = arena_copy(g->arena, &variable, sizeof variable);
   VECTOR_PUSH(g->arena, &g->shader->variables, e->variable);
   return e;
}

static const struct tree_expression *generate_symbol(struct generator *g,
                                                     const struct symbol *symbol)
{
   const struct ast_variable *declaration = symbol->declaration;
   return generate_new_variable(
      g, (struct tree_variable){
            .name = symbol->name,
            .type = symbol->type,
            .storage = symbol->storage,
            .location = symbol->location,
            .is_global = true,
            .is_packed = declaration->longest && symbol->location == VARYING_CLIP_DISTANCE,
            .is_centroid = declaration->is_centroid,
            .is_invariant = symbol->storage == STORAGE_OUTPUT &&
                            (declaration->is_invariant || symbol->is_all_invariant),
            .has_interpolation = declaration->has_interpolation,
            .interpolation = declaration->interpolation,
            .precision = declaration->precision,
            .position = &declaration->position,
         });
}

void generate_copy(struct generator *g, const struct symbol *symbol)
{
   const struct tree_expression *copy = generate_new_variable(
      g, (struct tree_variable){.name = arena_printf(g->arena, "own_%s", symbol->name),
                                .type = symbol->type,
                                .is_global = true,
                                .precision = symbol->declaration->precision,
                                .position = &symbol->declaration->position});
   emit_assign(g, copy, generate_symbol(g, symbol));
   map_put(g->c->scratch, &g->variables, symbol, (void *)copy);
}

/* A write that was tolerated goes to a new copy each time, and so has no effect. */
static const struct tree_expression *generate_constant(struct generator *g,
                                                       const struct ast_variable *variable)
{
   map_put(g->arena, &g->shader->constant_names, variable->value, (void *)variable->name);
   const struct tree_expression *value = constant(g, variable->type, variable->value);
   if (!variable->is_written)
      return value;
   const struct tree_expression *copy =
      emit_declare(g, "copy", variable->type, variable->precision);
   emit_assign(g, copy, value);
   return copy;
}

const struct tree_expression *generate_variable(struct generator *g,
                                                const struct ast_variable *variable)
{
   if (variable->is_constant)
      return generate_constant(g, variable);
   if (!variable->is_global)
      return map_get(&g->variables, variable);

   const struct symbol *symbol = map_get(&g->linked->symbols, variable);
   const struct tree_expression *named = map_get(&g->variables, symbol);
   if (!named) {
      named = generate_symbol(g, symbol);
      map_put(g->c->scratch, &g->variables, symbol, (void *)named);
   }
   return named;
}

const struct tree_expression *generate_saved(struct generator *g,
                                             const struct tree_expression *value)
{
   if (value->kind == TREE_CONSTANT)
      return value;
   const struct tree_expression *temporary =
      emit_declare(g, "value", value->type, ARBSL_NO_PRECISION);
   ((struct tree_variable *)temporary->variable)->is_temporary = true;
   emit_assign(g, temporary, value);
   return temporary;
}

/* The same part of the same variable, whatever statements follow. */
static const struct tree_expression *pinned(struct generator *g, const struct tree_expression *e)
{
   if (!tree_is_part(e))
      return e->kind == TREE_VARIABLE ? e : generate_saved(g, e);
   struct tree_expression *copy = new_expression(g, e->kind, e->type, e->operand_count);
   memcpy(copy, e, sizeof *copy);
   copy->operands[0] = pinned(g, e->operands[0]);
   if (e->kind == TREE_INDEX)
      copy->operands[1] = generate_saved(g, e->operands[1]);
   return copy;
}

/* `first` is the value of the first operand, if that has been generated. */
static const struct tree_expression *generate_node(struct generator *g,
                                                   enum tree_expression_kind kind,
                                                   const struct ast_expression *e,
                                                   const struct tree_expression *first)
{
   unsigned last_with_effects = 0;
   for (unsigned i = 0; i < e->operand_count; i++)
      if (e->operands[i]->has_effects)
         last_with_effects = i;

   struct tree_expression *node = new_expression(g, kind, e->type, e->operand_count);
   for (unsigned i = 0; i < e->operand_count; i++) {
      const struct tree_expression *operand =
         i == 0 && first ? first : generate_value(g, e->operands[i]);
      if (i < last_with_effects)
         operand = kind == TREE_INDEX ? pinned(g, operand) : generate_saved(g, operand);
      set_operand(node, i, operand);
   }
   if (kind == TREE_FIELD)
      node->field = e->field;
   else if (kind == TREE_SWIZZLE)
      memcpy(node->swizzle, e->swizzle, sizeof node->swizzle);
   else if (kind == TREE_OPERATION)
      node->operation = e->operation;
   else if (kind == TREE_TEXTURE)
      node->texture = e->texture;
   return node;
}

/* An arm of ?:, && or ||: an expression, or else a constant. */
struct arm {
   const struct ast_expression *expression;
   bool constant;
};

static const struct tree_expression *generate_arm(struct generator *g, struct arm arm)
{
   return arm.expression ? generate_value(g, arm.expression) : boolean(g, arm.constant);
}

static const struct tree_expression *generate_choice(struct generator *g, const struct type *type,
                                                     const struct tree_expression *condition,
                                                     const struct arm arms[2])
{
   bool has_effects = (arms[0].expression && arms[0].expression->has_effects) ||
                      (arms[1].expression && arms[1].expression->has_effects);
   if (!has_effects) {
      const struct tree_expression *chosen = generate_arm(g, arms[0]);
      return choose(g, type, condition, chosen, generate_arm(g, arms[1]));
   }

   const struct tree_expression *result =
      type->kind == TYPE_VOID ? NULL : emit_declare(g, "choice", type, ARBSL_NO_PRECISION);
   struct tree_statement *branch = emit_statement(g, TREE_IF);
   branch->value = condition;
   for (unsigned i = 0; i < 2; i++) {
      g->tail = i ? &branch->otherwise : &branch->body;
      const struct tree_expression *value = generate_arm(g, arms[i]);
      if (result)
         emit_assign(g, result, value);
   }
   g->tail = &branch->next;
   return result;
}

static const struct tree_expression *
generate_assignment(struct generator *g, const struct ast_expression *e, bool wants_value)
{
   const struct tree_expression *target = generate_value(g, e->operands[0]);
   if (e->operands[1]->has_effects)
      target = pinned(g, target);
   const struct tree_expression *value = generate_value(g, e->operands[1]);

   const struct tree_expression *result = NULL;
   if (wants_value && e->kind == AST_POSTFIX)
      result = generate_saved(g, target);
   if (e->operation != OP_NONE)
      value = binary(g, e->operation, target->type, target, value);
   if (wants_value && e->kind == AST_ASSIGN)
      result = value = generate_saved(g, value);
   emit_assign(g, target, value);
   return result;
}

static const struct tree_expression *generate_modf(struct generator *g,
                                                   const struct ast_expression *e)
{
   const struct tree_expression *number = generate_saved(g, generate_value(g, e->operands[0]));
   const struct tree_expression *whole = generate_unary(g, OP_TRUNC, number);
   emit_assign(g, generate_value(g, e->operands[1]), whole);
   return binary(g, OP_SUBTRACT, e->type, number, whole);
}

static const struct tree_expression *generate_call(struct generator *g,
                                                   const struct ast_expression *e)
{
   const struct ast_function *function = map_get(&g->linked->definitions, e->function);
   struct binding {
      const struct tree_expression *parameter, *argument;
   } *bindings = ARENA_ARRAY(g->c->scratch, struct binding, e->operand_count);

   for (unsigned i = 0; i < e->operand_count; i++) {
      const struct ast_variable *parameter = function->parameters[i];
      const struct tree_expression *argument = generate_value(g, e->operands[i]);
      if (parameter->direction & PARAMETER_OUT)
         bindings[i].argument = argument = pinned(g, argument);
      bindings[i].parameter = emit_declare(g, parameter->name ? parameter->name : "unnamed",
                                           parameter->type, parameter->precision);
      if (parameter->direction & PARAMETER_IN)
         emit_assign(g, bindings[i].parameter, converted(g, parameter->type, argument));
   }
   /* Only now, since an argument may call the same function. */
   for (unsigned i = 0; i < e->operand_count; i++)
      map_put(g->c->scratch, &g->variables, function->parameters[i], (void *)bindings[i].parameter);

   const struct tree_expression *result =
      e->type->kind == TYPE_VOID
         ? NULL
         : emit_declare(g, function->name, e->type, function->return_precision);
   struct tree_call *call =
      generator_new_node(g, sizeof *call + e->operand_count * sizeof *call->parameters);
   *call = (struct tree_call){.name = function->name,
                              .result = result ? result->variable : NULL,
                              .parameter_count = e->operand_count};
   for (unsigned i = 0; i < e->operand_count; i++)
      call->parameters[i] =
         (struct tree_parameter){bindings[i].parameter->variable, bindings[i].argument != NULL};
   emit_function_body(g, function, result)->call = call;

   for (unsigned i = 0; i < e->operand_count; i++)
      if (bindings[i].argument)
         emit_assign(g, bindings[i].argument,
                     converted(g, bindings[i].argument->type, bindings[i].parameter));
   return result;
}

/* `first` is the value of a chained expression's first operand. */
static const struct tree_expression *generate_link(struct generator *g,
                                                   const struct ast_expression *e,
                                                   const struct tree_expression *first)
{
   struct arm arms[2] = {{.constant = true}, {.constant = false}};
   switch (e->kind) {
   case AST_CONSTANT:
      return constant(g, e->type, e->value);
   case AST_VARIABLE:
      return generate_variable(g, e->variable);
   case AST_FIELD:
      return generate_node(g, TREE_FIELD, e, NULL);
   case AST_SWIZZLE:
      return generate_node(g, TREE_SWIZZLE, e, NULL);
   case AST_INDEX:
      return generate_node(g, TREE_INDEX, e, NULL);
   case AST_OPERATION:
      return generate_node(g, TREE_OPERATION, e, first);
   case AST_TEXTURE:
      return generate_node(g, TREE_TEXTURE, e, NULL);
   case AST_CONSTRUCT:
      return generate_node(g, TREE_CONSTRUCT, e, NULL);
   case AST_CALL:
      return generate_call(g, e);
   case AST_ASSIGN:
   case AST_POSTFIX:
      return generate_assignment(g, e, true);
   case AST_MODF:
      return generate_modf(g, e);
   case AST_SEQUENCE:
      return generate_value(g, e->operands[1]);
   case AST_AND:
   case AST_OR:
      arms[e->kind == AST_OR].expression = e->operands[1];
      break;
   case AST_CONDITIONAL:
      first = generate_value(g, e->operands[0]);
      arms[0].expression = e->operands[1];
      arms[1].expression = e->operands[2];
      break;
   }
   return generate_choice(g, e->type, first, arms);
}

const struct tree_expression *generate_value(struct generator *g, const struct ast_expression *e)
{
   generator_descend(g);
   const struct position *outer = g->position;
   unsigned base = g->chain.count;
   for (; ast_is_chained(e); e = e->operands[0])
      VECTOR_PUSH(g->c->scratch, &g->chain, e);

   const struct tree_expression *value = NULL;
   for (;; e = VECTOR_POP(&g->chain)) {
      g->position = &e->position;
      value = generate_link(g, e, value);
      if (value && value->height > MAX_HEIGHT && !tree_is_part(value))
         value = generate_saved(g, value);
      if (g->chain.count == base)
         break;
   }
   g->position = outer;
   g->depth--;
   return value;
}

void generate_effects(struct generator *g, const struct ast_expression *e)
{
   if (e->kind == AST_ASSIGN || e->kind == AST_POSTFIX)
      generate_assignment(g, e, false);
   else if (e->has_effects)
      generate_value(g, e);
}
