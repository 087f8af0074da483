/* Statements (GLSL 1.20 sections 6.2 to 6.4). */
#include "compiler/glsl/parser.h"

static void parse_statement(struct parser *p);

struct ast_statement *add_statement(struct parser *p, enum ast_statement_kind kind,
                                    struct position at)
{
   struct ast_statement *s = ARENA_NEW(p->c->arena, struct ast_statement);
   s->kind = kind;
   s->position = at;
   *p->tail = s;
   p->tail = &s->next;
   return s;
}

/* Makes the statement that the current token starts, and steps over that token. */
static struct ast_statement *start_statement(struct parser *p, enum ast_statement_kind kind)
{
   struct ast_statement *s = add_statement(p, kind, token_position(p));
   next_token(p);
   return s;
}

/* compound_statement_no_new_scope */
struct ast_statement *parse_braces(struct parser *p)
{
   struct ast_statement *list = NULL, **outer = p->tail;
   p->tail = &list;
   expect_token(p, '{');
   while (p->token.kind != '}' && p->token.kind != TOKEN_END)
      parse_statement(p);
   expect_token(p, '}');
   p->tail = outer;
   return list;
}

/* statement_no_new_scope, as a list of its own. */
static struct ast_statement *parse_body(struct parser *p)
{
   if (p->token.kind == '{')
      return parse_braces(p);
   struct ast_statement *list = NULL, **outer = p->tail;
   p->tail = &list;
   parse_statement(p);
   p->tail = outer;
   return list;
}

static struct ast_statement *parse_scoped_body(struct parser *p)
{
   open_scope(p);
   struct ast_statement *list = parse_body(p);
   close_scope(p);
   return list;
}

/* simple_statement: a declaration, an expression or nothing, and then a ';'. */
static void parse_simple_statement(struct parser *p)
{
   struct position at = token_position(p);
   if (accept_token(p, ';') || parse_declaration(p))
      return;
   struct ast_expression *e = parse_expression(p);
   note_read(p, e);
   add_statement(p, AST_EVALUATE, at)->expression = e;
   expect_token(p, ';');
}

static struct ast_expression *parse_parenthesized_condition(struct parser *p)
{
   expect_token(p, '(');
   struct ast_expression *e = require_type(p, parse_expression(p), TYPE_OF_BOOL, "the condition");
   expect_token(p, ')');
   return e;
}

/* A branch that can never run is checked and then dropped, so what it calls need not exist. */
static struct ast_statement *parse_branch(struct parser *p, bool is_dead)
{
   p->dead_depth += is_dead;
   struct ast_statement *list = parse_scoped_body(p);
   p->dead_depth -= is_dead;
   return is_dead ? NULL : list;
}

/* Reads up to any `else`. Returns whether the condition is known to hold. */
static bool parse_guarded(struct parser *p)
{
   unsigned open_parentheses = p->open_parentheses;
   struct ast_statement *s = start_statement(p, AST_IF);
   s->expression = parse_parenthesized_condition(p);
   recover_header(p, open_parentheses);
   const union arbsl_scalar *known = !is_invalid(s->expression) && s->expression->is_constant
                                        ? constant_value(p, s->expression)
                                        : NULL;
   s->body = parse_branch(p, known && !known->i);
   return known && known->i;
}

/* Reads the rest of a run of `else if` side by side, so that it does not count as nesting. */
static NOINLINE void parse_long_run(struct parser *p, bool is_decided)
{
   struct ast_statement *run = add_statement(p, AST_FIRST_OF, token_position(p)), *dropped;
   unsigned dead_depth = p->dead_depth;
   bool has_else;
   p->tail = &run->body;
   enter_nesting(p);
   enter_nesting(p);
   do {
      p->dead_depth = dead_depth + is_decided;
      if (is_decided)
         p->tail = &dropped;
      is_decided |= parse_guarded(p);
      has_else = accept_token(p, TOKEN_ELSE);
   } while (has_else && p->token.kind == TOKEN_IF);
   p->nesting--;
   p->dead_depth = dead_depth;
   if (has_else)
      run->otherwise = parse_branch(p, is_decided);
   p->nesting--;
   p->tail = &run->next;
}

/* selection_statement */
static void parse_if(struct parser *p)
{
   enum { DEEP_NESTING = 16 };
   struct ast_statement **s = p->tail;
   bool is_decided = parse_guarded(p);
   if (!accept_token(p, TOKEN_ELSE))
      return;
   if (p->token.kind == TOKEN_IF && p->nesting > DEEP_NESTING) {
      p->tail = &(*s)->otherwise;
      parse_long_run(p, is_decided);
      p->tail = &(*s)->next;
   } else {
      (*s)->otherwise = parse_branch(p, is_decided);
   }
}

/* iteration_statement: `for` and `while`, whose header and body share a scope. */
static void parse_loop(struct parser *p)
{
   bool is_for = p->token.kind == TOKEN_FOR;
   unsigned open_parentheses = p->open_parentheses;
   struct ast_statement *block = start_statement(p, AST_BLOCK);
   struct ast_expression *condition = NULL, *step = NULL;
   p->tail = &block->body;
   open_scope(p);
   enter_nesting(p);

   expect_token(p, '(');
   if (is_for)
      parse_simple_statement(p);
   if (!is_for || p->token.kind != ';')
      condition = parse_loop_condition(p);
   if (is_for)
      expect_token(p, ';');
   if (is_for && p->token.kind != ')') {
      step = parse_expression(p);
      note_read(p, step);
   }
   expect_token(p, ')');
   recover_header(p, open_parentheses);

   struct ast_statement *loop = add_statement(p, AST_LOOP, block->position);
   loop->expression = condition;
   loop->step = step;
   p->loop_depth++;
   loop->body = parse_body(p);
   p->loop_depth--;

   p->nesting--;
   close_scope(p);
   p->tail = &block->next;
}

static void parse_do(struct parser *p)
{
   struct ast_statement *loop = start_statement(p, AST_LOOP);
   loop->tests_last = true;
   p->loop_depth++;
   loop->body = parse_scoped_body(p);
   p->loop_depth--;
   if (!accept_token(p, TOKEN_WHILE))
      report_expected(p, "'while'");
   loop->expression = parse_parenthesized_condition(p);
   expect_token(p, ';');
}

/* The labels of one switch so far. */
struct labels {
   const struct type *type;
   struct map values; /* the interned digits of each */
   bool has_default;
};

/* case_label */
static void parse_label(struct parser *p, struct labels *labels)
{
   bool is_default = p->token.kind == TOKEN_DEFAULT;
   struct ast_statement *s = start_statement(p, AST_CASE);
   struct ast_expression *e =
      is_default ? &p->invalid : require_type(p, parse_expression(p), labels->type, "a case");
   if (is_default && labels->has_default)
      reject(p, s->position, "this switch already has a default");
   labels->has_default |= is_default;

   if (!is_invalid(e) && !e->is_constant) {
      reject(p, e->position, "a case must be a constant expression");
   } else if (!is_invalid(e)) {
      union arbsl_scalar value = *constant_value(p, e);
      const struct name *number = intern_name(p, arena_printf(p->c->scratch, "%u", value.u));
      if (map_get(&labels->values, number))
         reject(p, e->position, "this switch already has this case");
      map_put(p->c->scratch, &labels->values, number, s);
      s->expression = make_scalar(p, e->position, e->type->kind, value);
   }
   expect_token(p, ':');
}

static bool at_label(const struct parser *p)
{
   return p->token.kind == TOKEN_CASE || p->token.kind == TOKEN_DEFAULT;
}

/* switch_statement (GLSL 1.30 section 6.2) */
static NOINLINE void parse_switch(struct parser *p)
{
   unsigned open_parentheses = p->open_parentheses;
   struct ast_statement *s = start_statement(p, AST_SWITCH);
   expect_token(p, '(');
   s->expression = require_integer(p, parse_expression(p), "what a switch tests");
   expect_token(p, ')');
   recover_header(p, open_parentheses);

   struct labels labels = {.type = s->expression->type};
   bool ends_in_label = false;
   p->tail = &s->body;
   p->switch_depth++;
   open_scope(p);
   expect_token(p, '{');
   if (!at_label(p) && p->token.kind != '}')
      reject(p, token_position(p), "a switch must start with 'case' or 'default'");
   for (unsigned open_braces = p->open_braces;
        p->token.kind != '}' && p->token.kind != TOKEN_END;) {
      ends_in_label = at_label(p);
      if (ends_in_label)
         parse_label(p, &labels);
      else
         parse_statement(p);
      recover_statement(p, open_braces);
   }
   if (ends_in_label)
      tolerate(p, token_position(p), "a statement must follow the last label of a switch");
   expect_token(p, '}');
   close_scope(p);
   p->switch_depth--;
   p->tail = &s->next;
}

static void parse_return(struct parser *p)
{
   const struct ast_function *function = p->function;
   const struct type *wanted = function->return_type;
   struct ast_statement *s = start_statement(p, AST_RETURN);
   struct ast_expression *value = p->token.kind == ';' ? NULL : parse_expression(p);
   const struct type *given = value ? value->type : &type_void;

   /* Conversions apply here only from GLSL 4.20 on. */
   if (value && wanted == &type_void && given != &type_error)
      reject(p, s->position, "'%s' is void, so it cannot return a value", function->name);
   else if (value && p->c->is_lenient && !type_equal(given, wanted) &&
            find_conversion(p, given, wanted)) {
      tolerate(p, s->position, "'%s' must return %s, not %s", function->name, wanted->name,
               given->name);
      value = make_cast(p, value, wanted);
   } else if (!type_equal(given, wanted) && given != &type_error && wanted != &type_error)
      reject(p, s->position, "'%s' must return %s, not %s", function->name, type_text(p, wanted),
             value ? type_text(p, given) : "nothing");
   if (value)
      note_read(p, value);
   s->expression = value;
   p->has_return = true;
   expect_token(p, ';');
}

/* jump_statement, but for `return`. */
static void parse_jump(struct parser *p, enum ast_statement_kind kind)
{
   if (kind == AST_DISCARD)
      require_features(p, token_position(p), FEATURE_FRAGMENT, "'discard'");
   else if (!p->loop_depth && !(kind == AST_BREAK && p->switch_depth))
      reject(p, token_position(p), "'%s' is not inside a loop", p->token.name->text);
   start_statement(p, kind);
   expect_token(p, ';');
}

/* statement */
static void parse_statement(struct parser *p)
{
   if (p->is_lost)
      return;
   unsigned open_braces = p->open_braces;
   enter_nesting(p);
   switch (p->token.kind) {
   case '{': {
      struct ast_statement *block = add_statement(p, AST_BLOCK, token_position(p));
      block->body = parse_scoped_body(p);
      break;
   }
   case TOKEN_IF:
      parse_if(p);
      break;
   case TOKEN_FOR:
   case TOKEN_WHILE:
      parse_loop(p);
      break;
   case TOKEN_DO:
      parse_do(p);
      break;
   case TOKEN_SWITCH:
      parse_switch(p);
      break;
   case TOKEN_RETURN:
      parse_return(p);
      break;
   case TOKEN_BREAK:
      parse_jump(p, AST_BREAK);
      break;
   case TOKEN_CONTINUE:
      parse_jump(p, AST_CONTINUE);
      break;
   case TOKEN_DISCARD:
      parse_jump(p, AST_DISCARD);
      break;
   default:
      parse_simple_statement(p);
      break;
   }
   p->nesting--;
   recover_statement(p, open_braces);
}
