/* Turns statements into labels and jumps. */
#include "compiler/tree/generator.h"

/* Inlining adds the nesting of a function to that of its caller. */
enum { MAX_INLINED_NESTING = 2 * MAX_NESTING };

void *generator_new_node(struct generator *g, size_t size)
{
   if (++g->node_count > MAX_TREE_NODES)
      compiler_fail(g->c, *g->position,
                    "the shader has more than the limit of %d nodes once its calls are inlined",
                    MAX_TREE_NODES);
   return arena_alloc(g->arena, 1, size);
}

void generator_descend(struct generator *g)
{
   if (++g->depth > MAX_INLINED_NESTING)
      compiler_fail(g->c, *g->position,
                    "the shader nests deeper than the limit of %d once its calls are inlined",
                    MAX_INLINED_NESTING);
}

struct tree_statement *emit_statement(struct generator *g, enum tree_statement_kind kind)
{
   struct tree_statement *statement = generator_new_node(g, sizeof *statement);
   statement->kind = kind;
   statement->position = g->position;
   *g->tail = statement;
   g->tail = &statement->next;
   return statement;
}

void emit_assign(struct generator *g, const struct tree_expression *target,
                 const struct tree_expression *value)
{
   struct tree_statement *assign = emit_statement(g, TREE_ASSIGN);
   assign->target = target;
   assign->value = value;
}

const struct tree_expression *emit_declare(struct generator *g, const char *name,
                                           const struct type *type, enum arbsl_precision precision)
{
   const struct tree_expression *named = generate_new_variable(
      g, (struct tree_variable){.name = name, .type = type, .precision = precision});
   emit_statement(g, TREE_DECLARE)->variable = named->variable;
   return named;
}

static void emit_jump(struct generator *g, const struct tree_statement *label)
{
   emit_statement(g, TREE_JUMP)->label = label;
}

/* Statements go into the label until close_label(). */
static struct tree_statement *open_label(struct generator *g, enum tree_statement_kind kind)
{
   generator_descend(g);
   struct tree_statement *label = emit_statement(g, kind);
   label->number = g->label_count++;
   g->tail = &label->body;
   return label;
}

static void close_label(struct generator *g, struct tree_statement *label)
{
   g->tail = &label->next;
   g->depth--;
}

static void generate_statements(struct generator *g, const struct ast_statement *list);
static void generate_statement(struct generator *g, const struct ast_statement *s);

static void declare_local(struct generator *g, const struct ast_variable *variable)
{
   map_put(g->c->scratch, &g->variables, variable,
           (void *)emit_declare(g, variable->name, variable->type, variable->precision));
}

static void generate_initializer(struct generator *g, const struct ast_statement *s)
{
   const struct ast_variable *variable = s->variable;
   if (variable->is_global && !map_get(&g->linked->symbols, variable)) {
      if (s->expression)
         generate_effects(g, s->expression);
      return;
   }
   if (s->expression) {
      const struct tree_expression *value = generate_value(g, s->expression);
      emit_assign(g, generate_variable(g, variable), value);
   }
}

/* The body ends in a jump to `label`, unless that is NULL. */
static void generate_if(struct generator *g, const struct ast_statement *s,
                        const struct tree_statement *label)
{
   const struct tree_expression *condition = generate_value(g, s->expression);
   struct tree_statement *branch = emit_statement(g, TREE_IF);
   branch->value = condition;
   g->tail = &branch->body;
   generate_statements(g, s->body);
   if (label)
      emit_jump(g, label);
   g->tail = &branch->otherwise;
   generate_statements(g, s->otherwise);
   g->tail = &branch->next;
}

static void generate_first_of(struct generator *g, const struct ast_statement *s)
{
   struct tree_statement *block = open_label(g, TREE_BLOCK);
   for (const struct ast_statement *guarded = s->body; guarded; guarded = guarded->next) {
      g->position = &guarded->position;
      generate_if(g, guarded, block);
   }
   generate_statements(g, s->otherwise);
   close_label(g, block);
}

static void generate_loop_test(struct generator *g, const struct ast_expression *test,
                               const struct tree_statement *loop)
{
   if (!test)
      return;
   const struct tree_expression *condition = generate_value(g, test);
   struct tree_statement *branch = emit_statement(g, TREE_IF);
   branch->value = condition;
   g->tail = &branch->otherwise;
   emit_jump(g, loop);
   g->tail = &branch->next;
}

static void generate_loop(struct generator *g, const struct ast_statement *s)
{
   struct jump_targets outer = g->targets;
   struct tree_statement *loop = open_label(g, TREE_LOOP);
   if (!s->tests_last)
      generate_loop_test(g, s->expression, loop);

   struct tree_statement *iteration = open_label(g, TREE_BLOCK);
   g->targets.on_break = loop;
   g->targets.on_continue = iteration;
   generate_statements(g, s->body);
   g->targets = outer;
   close_label(g, iteration);

   if (s->step)
      generate_effects(g, s->step);
   if (s->tests_last)
      generate_loop_test(g, s->expression, loop);
   close_label(g, loop);
}

/* Whether the end of the list, or the label that comes first, may be reached. */
static bool falls_through(const struct ast_statement *s)
{
   for (; s && s->kind != AST_CASE; s = s->next)
      if (ast_is_jump(s->kind) || (s->kind == AST_BLOCK && !falls_through(s->body)))
         return false;
   return true;
}

/*
 * Which lanes start at the labels from `*s` on, or have `fallen` into them; NULL for all. Those
 * that matched an earlier label have left or fallen, so `default` need only spare the later ones.
 */
static const struct tree_expression *generate_labels(struct generator *g,
                                                     const struct ast_statement **s,
                                                     const struct tree_expression *selector,
                                                     const struct tree_expression *fallen)
{
   bool has_default = false;
   const struct tree_expression *match = fallen;
   for (; *s && (*s)->kind == AST_CASE; *s = (*s)->next) {
      has_default |= !(*s)->expression;
      if ((*s)->expression)
         match = generate_match(g, match, selector, (*s)->expression);
   }
   if (!has_default)
      return match;

   match = NULL;
   for (const struct ast_statement *later = *s; later; later = later->next)
      if (later->kind == AST_CASE)
         match = generate_match(g, match, selector, later->expression);
   return match ? generate_unary(g, OP_NOT, match) : NULL;
}

/* Returns the next label. */
static const struct ast_statement *generate_case(struct generator *g, const struct ast_statement *s)
{
   generator_descend(g);
   for (; s && s->kind != AST_CASE; s = s->next) {
      generator_new_node(g, 0);
      g->position = &s->position;
      (s->kind == AST_DECLARE ? generate_initializer : generate_statement)(g, s);
   }
   g->depth--;
   return s;
}

/* A block that `break` leaves, with a branch for each case. */
static NOINLINE void generate_switch(struct generator *g, const struct ast_statement *s)
{
   const struct tree_expression *selector = generate_saved(g, generate_value(g, s->expression));
   const struct tree_statement *outer = g->targets.on_break;
   struct tree_statement *block = open_label(g, TREE_BLOCK);
   g->targets.on_break = block;
   /* What one case declares, the later ones can see. */
   for (const struct ast_statement *inner = s->body; inner; inner = inner->next)
      if (inner->kind == AST_DECLARE)
         declare_local(g, inner->variable);

   const struct tree_expression *fallen = NULL;
   for (const struct ast_statement *inner = s->body; inner;) {
      g->position = &inner->position;
      const struct tree_expression *match = generate_labels(g, &inner, selector, fallen);
      fallen = NULL;
      if (match && falls_through(inner))
         fallen = match = generate_saved(g, match);
      struct tree_statement *branch = match ? emit_statement(g, TREE_IF) : NULL;
      if (branch) {
         branch->value = match;
         g->tail = &branch->body;
      }
      inner = generate_case(g, inner);
      if (branch)
         g->tail = &branch->next;
   }
   g->targets.on_break = outer;
   close_label(g, block);
}

static void generate_return(struct generator *g, const struct ast_statement *s)
{
   const struct tree_expression *value = s->expression ? generate_value(g, s->expression) : NULL;
   if (value)
      emit_assign(g, g->targets.result, value);
   emit_jump(g, g->targets.on_return);
}

static void generate_statement(struct generator *g, const struct ast_statement *s)
{
   g->position = &s->position;
   switch (s->kind) {
   case AST_EVALUATE:
      generate_effects(g, s->expression);
      break;
   case AST_DECLARE:
      if (!s->variable->is_global)
         declare_local(g, s->variable);
      generate_initializer(g, s);
      break;
   case AST_BLOCK:
      generate_statements(g, s->body);
      break;
   case AST_IF:
      generate_if(g, s, NULL);
      break;
   case AST_FIRST_OF:
      generate_first_of(g, s);
      break;
   case AST_LOOP:
      generate_loop(g, s);
      break;
   case AST_SWITCH:
      generate_switch(g, s);
      break;
   case AST_CASE:
      break;
   case AST_BREAK:
      emit_jump(g, g->targets.on_break);
      break;
   case AST_CONTINUE:
      emit_jump(g, g->targets.on_continue);
      break;
   case AST_RETURN:
      generate_return(g, s);
      break;
   case AST_DISCARD:
      emit_statement(g, TREE_DISCARD);
      break;
   }
}

static void generate_statements(struct generator *g, const struct ast_statement *list)
{
   generator_descend(g);
   for (const struct ast_statement *s = list; s; s = s->next) {
      /* Statements that emit nothing take time too, each time that they are inlined. */
      generator_new_node(g, 0);
      generate_statement(g, s);
   }
   g->depth--;
}

struct tree_statement *emit_function_body(struct generator *g, const struct ast_function *function,
                                          const struct tree_expression *result)
{
   struct jump_targets caller = g->targets;
   const struct position *call = g->position;
   struct tree_statement *block = open_label(g, TREE_BLOCK);
   g->targets = (struct jump_targets){.on_return = block, .result = result};
   generate_statements(g, function->body);
   g->targets = caller;
   g->position = call;
   close_label(g, block);
   return block;
}

const struct tree_shader *tree_generate(struct compiler *c, const struct linked_stage *stage)
{
   struct tree_shader *shader = ARENA_NEW(c->arena, struct tree_shader);
   shader->stage = stage->stage;
   struct generator g = {
      .c = c,
      .arena = c->arena,
      .linked = stage,
      .shader = shader,
      .tail = &shader->body,
      .position = &stage->main->position,
   };
   VECTOR_FOREACH (symbol, &stage->copied)
      generate_copy(&g, *symbol);
   VECTOR_FOREACH (initializer, &stage->initializers)
      generate_statement(&g, *initializer);
   emit_function_body(&g, stage->main, NULL);

   if (compiler_traces(c, ARBSL_TRACE_TREE | ARBSL_TRACE_PASSES)) {
      struct text text = {.arena = c->scratch};
      tree_print(&text, shader);
      compiler_trace(c, shader->stage, "tree", text_string(&text));
   }
   if (compiler_traces(c, ARBSL_TRACE_VALIDATE))
      tree_validate(c, shader);
   return shader;
}

const struct tree_expression *tree_generate_constant(struct compiler *c, struct tree_shader *shader,
                                                     const struct ast_expression *e)
{
   struct generator g = {
      .c = c,
      .arena = c->scratch,
      .shader = shader,
      .tail = &shader->body,
      .position = &e->position,
   };
   return generate_value(&g, e);
}
