/* What all expressions share: making, reading and writing them. */
#include "compiler/glsl/parser.h"
#include "compiler/tree/generate.h"

void note_read(struct parser *p, const struct ast_expression *e)
{
   bool is_whole = !ast_is_part(e);
   while (ast_is_part(e))
      e = e->operands[0];
   if (e->kind != AST_VARIABLE)
      return;
   struct ast_variable *variable = e->variable;
   variable->is_read = true;
   variable->is_used_whole |= is_whole;
   if (variable->is_global && !variable->is_constant)
      note_global(p, variable);
}

static bool repeats_component(const struct ast_expression *swizzle)
{
   unsigned seen = 0;
   for (unsigned i = 0; i < swizzle->type->size; i++)
      seen |= 1U << swizzle->swizzle[i];
   return (unsigned)__builtin_popcount(seen) < swizzle->type->size;
}

/* NULL for a variable that can be written. */
static const char *why_read_only(const struct ast_variable *variable)
{
   if (variable->is_read_only)
      return "const";
   if (variable->storage == STORAGE_UNIFORM || variable->storage == STORAGE_STATE)
      return "a uniform";
   if (variable->storage == STORAGE_INPUT)
      return "an input";
   return NULL;
}

/* Section 7.2: a shader writes only one of gl_FragColor, gl_FragData and outputs of its own. */
static void note_color_output(struct parser *p, const struct ast_expression *e)
{
   const struct ast_variable *variable = e->variable, *other = p->color_output;
   if (p->shader->stage != ARBSL_STAGE_FRAGMENT ||
       (variable->is_builtin && variable->location == FRAGMENT_DEPTH))
      return;
   if (other && other != variable && (other->is_builtin || variable->is_builtin) &&
       !variable->is_written)
      reject(p, e->position, "a shader cannot write both %s and %s", other->name, variable->name);
   p->color_output = variable;
}

bool note_write(struct parser *p, const struct ast_expression *target)
{
   const struct ast_expression *e = target;
   for (; ast_is_part(e); e = e->operands[0]) {
      if (e->kind == AST_SWIZZLE && repeats_component(e)) {
         reject(p, e->position, "a swizzle that repeats a component cannot be written");
         return false;
      }
   }
   if (e->kind != AST_VARIABLE) {
      reject(p, e->position, "only a variable, or a part of one, can be written");
      return false;
   }
   struct ast_variable *variable = e->variable;
   const char *reason = type_holds_sampler(target->type) ? "a sampler" : why_read_only(variable);
   /* If it is tolerated, the write goes to a copy. */
   if (reason) {
      if (p->is_lost)
         return false;
      bool has_copy =
         !type_holds_sampler(variable->type) && !type_without_array(variable->type)->is_block;
      (has_copy ? compiler_tolerate : compiler_error)(
         p->c, e->position, "'%s' is %s, so it cannot be written", variable->name, reason);
      if (!has_copy || !p->c->is_lenient)
         return false;
      variable->is_read_only = false;
   }
   if (variable->storage == STORAGE_OUTPUT)
      note_color_output(p, e);
   variable->is_written = true;
   variable->is_used_whole |= e == target;
   if (variable->is_global && !variable->is_constant)
      note_global(p, variable);
   return true;
}

/* A part is read only when its own value is. */
static bool reads_operand(const struct ast_expression *e, unsigned index)
{
   if (e->kind == AST_CALL)
      return e->function->parameters[index]->direction & PARAMETER_IN;
   if (e->kind == AST_MODF)
      return index == 0;
   return index > 0 || !(ast_is_part(e) || (e->kind == AST_ASSIGN && e->operation == OP_NONE));
}

struct ast_expression *make_expression(struct parser *p, const struct ast_expression *model)
{
   unsigned count = model->operand_count;
   struct ast_expression *e = arena_alloc(p->c->arena, 1, sizeof *e + count * sizeof e);
   *e = *model;
   e->operands = (struct ast_expression **)(e + 1);
   e->has_effects =
      e->kind == AST_CALL || e->kind == AST_ASSIGN || e->kind == AST_POSTFIX || e->kind == AST_MODF;
   e->is_foldable = !e->has_effects && e->kind != AST_TEXTURE;
   e->is_constant =
      e->is_foldable && (e->kind != AST_SEQUENCE || has_rule(p, RULE_CONSTANT_SEQUENCES));
   e->height = 1;
   for (unsigned i = 0; i < count; i++) {
      struct ast_expression *operand = e->operands[i] = model->operands[i];
      bool extends_chain = i == 0 && ast_is_chained(e) && ast_is_chained(operand);
      e->height = MAX2(e->height, operand->height + !extends_chain);
      e->has_effects |= operand->has_effects;
      e->is_constant &= operand->is_constant;
      e->is_foldable &= operand->is_foldable;
      if (reads_operand(e, i))
         note_read(p, operand);
   }
   check_nesting(p, e->height - 1U);
   return e;
}

static struct ast_expression *make_leaf(struct parser *p, struct position at,
                                        enum ast_expression_kind kind, const struct type *type)
{
   struct ast_expression *e = ARENA_NEW(p->c->arena, struct ast_expression);
   e->kind = kind;
   e->position = at;
   e->type = type;
   e->height = 1;
   return e;
}

struct ast_expression *make_scalar(struct parser *p, struct position at, enum type_kind kind,
                                   union arbsl_scalar value)
{
   struct ast_expression *e = make_leaf(p, at, AST_CONSTANT, VECTOR_TYPE(kind, 1));
   e->is_constant = e->is_foldable = true;
   e->value = arena_copy(p->c->arena, &value, sizeof value);
   return e;
}

struct ast_expression *make_variable(struct parser *p, struct position at,
                                     struct ast_variable *variable)
{
   if (variable->type == &type_error)
      return &p->invalid;
   struct ast_expression *e = make_leaf(p, at, AST_VARIABLE, variable->type);
   e->is_constant = e->is_foldable = variable->is_constant;
   e->variable = variable;
   return e;
}

struct ast_expression *make_named(struct parser *p, struct position at,
                                  const struct binding *binding)
{
   struct ast_expression *e = make_variable(p, at, binding->variable);
   return binding->is_member ? check_selection(p, at, e, binding->name) : e;
}

const union arbsl_scalar *constant_value(struct parser *p, const struct ast_expression *e)
{
   p->stored_components += e->type->size;
   if (p->stored_components > MAX_STORED_COMPONENTS)
      compiler_fail(p->c, e->position, "the constants have more than the limit of %d components",
                    MAX_STORED_COMPONENTS);
   if (p->c->scratch->reserved > MAX_CONSTANT_MEMORY)
      compiler_fail(p->c, e->position, "the constant expressions need more than the limit of %d MB",
                    MAX_CONSTANT_MEMORY >> 20);
   return evaluate_constant(p->c, e);
}

struct ast_expression *make_cast(struct parser *p, struct ast_expression *e,
                                 const struct type *type)
{
   if (e->type == type)
      return e;
   if (e->kind == AST_CONSTANT && e->type == TYPE_OF_INT && type == VECTOR_TYPE(TYPE_FLOAT, 1))
      return make_scalar(p, e->position, TYPE_FLOAT, (union arbsl_scalar){.f = (float)e->value->i});
   return make_expression(p, &(struct ast_expression){AST_CONSTRUCT, .position = e->position,
                                                      .type = type, .operand_count = 1,
                                                      .operands = &e});
}
