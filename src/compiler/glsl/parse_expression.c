/* The grammar of expressions (GLSL 1.20 section 5.1). */
#include "compiler/glsl/numbers.h"
#include "compiler/glsl/parser.h"

static NOINLINE struct ast_expression *parse_number(struct parser *p)
{
   struct token token = p->token;
   struct position at = token_position(p);
   struct number number = read_number(p->c, &token);
   next_token(p);

   if (number.kind == NUMBER_MALFORMED)
      return reject(p, at, "%s is not a number", token_describe(p->c, &token, ""));
   if (number.kind == NUMBER_INTEGER) {
      if (number.has_suffix && !require_features(p, at, FEATURE_MODERN, "the suffix 'u'"))
         return &p->invalid;
      if (number.integer > UINT32_MAX)
         (has_features(p, FEATURE_MODERN) ? compiler_error : compiler_warning)(
            p->c, at, "%s does not fit in 32 bits", token_describe(p->c, &token, ""));
      return make_scalar(p, at, number.has_suffix ? TYPE_UINT : TYPE_INT,
                         (union arbsl_scalar){.u = (uint32_t)number.integer});
   }
   if (number.lacks_point &&
       !tolerate(p, at, "%s is not a number", token_describe(p->c, &token, "")))
      return &p->invalid;
   /* Only a warning, as drivers take it and shaders rely on that. */
   if (number.has_suffix && !has_features(p, FEATURE_FLOAT_SUFFIX))
      compiler_warning(p->c, at, "the suffix 'f' needs %s",
                       requirement_text(p, FEATURE_FLOAT_SUFFIX));
   return make_scalar(p, at, TYPE_FLOAT, (union arbsl_scalar){.f = number.real});
}

/* function_call, from its '(' on: of the function `name`, or else of the constructor of `type`. */
static struct ast_expression *parse_call(struct parser *p, struct position at, struct name *name,
                                         const struct type *type)
{
   unsigned first = p->arguments.count;
   bool is_valid = true;
   expect_token(p, '(');
   if (p->token.kind == TOKEN_TYPE && same_text(p->token.name->text, "void")) {
      next_token(p);
   } else if (p->token.kind != ')') {
      do {
         struct ast_expression *argument = parse_assignment(p);
         is_valid &= !is_invalid(argument);
         VECTOR_PUSH(p->c->scratch, &p->arguments, argument);
      } while (accept_token(p, ','));
   }
   expect_token(p, ')');

   struct call call = {
      .position = at, .name = name ? name->text : NULL, .count = p->arguments.count - first};
   call.arguments = call.count ? &p->arguments.items[first] : NULL;
   p->arguments.count = first;
   if (!is_valid)
      return &p->invalid;
   return name ? check_call(p, name, &call) : check_constructor(p, type, &call);
}

static struct ast_expression *parse_name(struct parser *p)
{
   struct position at = token_position(p);
   struct name *name = p->token.name;
   next_token(p);
   if (p->token.kind == '(')
      return parse_call(p, at, name, NULL);
   if (name->binding)
      return make_named(p, at, name->binding);
   if (!token_infos[p->token.kind].has_name)
      return reject_undeclared(p, at, name);
   report_unknown_type(p, at, name);
   return &p->invalid;
}

static struct ast_expression *parse_unary(struct parser *p);

/* Reads from after the '(': an expression, or a cast as in C. */
static NOINLINE struct ast_expression *parse_parenthesized(struct parser *p)
{
   struct position at = token_position(p);
   if (p->c->is_lenient && p->token.kind == TOKEN_TYPE) {
      const struct type *type = parse_type(p);
      if (accept_token(p, ')')) {
         tolerate(p, at, "GLSL has constructors in place of casts");
         struct ast_expression *operand = parse_unary(p);
         return is_invalid(operand)
                   ? operand
                   : check_constructor(
                        p, type, &(struct call){.position = at, .count = 1, .arguments = &operand});
      }
      p->constructed_type = type;
      p->constructed_position = at;
   }
   struct ast_expression *inner = parse_expression(p);
   expect_token(p, ')');
   return inner;
}

/* primary_expression */
static struct ast_expression *parse_primary(struct parser *p)
{
   struct position at = token_position(p);
   const struct type *type = p->constructed_type;
   if (type) {
      p->constructed_type = NULL;
      return parse_call(p, p->constructed_position, NULL, type);
   }
   if (p->token.kind != TOKEN_STRUCT && at_type(p))
      return parse_call(p, at, NULL, parse_type(p));

   unsigned kind = p->token.kind;
   if (kind == TOKEN_IDENTIFIER)
      return parse_name(p);
   if (kind == TOKEN_NUMBER)
      return parse_number(p);
   if (accept_token(p, TOKEN_TRUE) || accept_token(p, TOKEN_FALSE))
      return make_scalar(p, at, TYPE_BOOL, (union arbsl_scalar){.i = kind == TOKEN_TRUE});
   if (accept_token(p, '('))
      return parse_parenthesized(p);
   report_expected(p, "an expression");
   return &p->invalid;
}

/* Reads from after the '.'. */
static struct ast_expression *parse_selection(struct parser *p, struct ast_expression *whole)
{
   struct position at = token_position(p);
   const struct name *name = expect_name(p);
   if (!name)
      return &p->invalid;
   if (!accept_token(p, '('))
      return check_selection(p, at, whole, name);
   expect_token(p, ')');
   return check_method(p, at, whole, name);
}

static bool is_increment(unsigned kind)
{
   return kind == TOKEN_INCREMENT || kind == TOKEN_DECREMENT;
}

/* postfix_expression */
static struct ast_expression *parse_postfix(struct parser *p)
{
   for (struct ast_expression *e = parse_primary(p);;) {
      struct position at = token_position(p);
      if (accept_token(p, '.')) {
         e = parse_selection(p, e);
      } else if (accept_token(p, '[')) {
         e = check_index(p, at, e, parse_expression(p));
         expect_token(p, ']');
      } else if (is_increment(p->token.kind)) {
         e = check_increment(p, &p->token, AST_POSTFIX, e);
         next_token(p);
      } else {
         return e;
      }
   }
}

/* unary_expression */
static struct ast_expression *parse_unary(struct parser *p)
{
   struct ast_expression *e;
   unsigned kind = p->token.kind;
   enter_nesting(p);
   if (kind == '+' || kind == '-' || kind == '!' || kind == '~' || is_increment(kind)) {
      struct token op = p->token;
      next_token(p);
      e = parse_unary(p);
      e = is_increment(kind) ? check_increment(p, &op, AST_ASSIGN, e) : check_unary(p, &op, e);
   } else {
      e = parse_postfix(p);
   }
   p->nesting--;
   return e;
}

static void check_chain(struct parser *p, unsigned length)
{
   if (length > MAX_CHAIN)
      compiler_fail(p->c, token_position(p),
                    "there are more operators in a row than the limit of %d", MAX_CHAIN);
}

/* multiplicative_expression to logical_or_expression, by precedence climbing. */
static struct ast_expression *parse_binary(struct parser *p, unsigned lowest_precedence)
{
   struct ast_expression *left = parse_unary(p);
   for (unsigned length = 1; token_infos[p->token.kind].precedence >= lowest_precedence; length++) {
      struct token op = p->token;
      check_chain(p, length);
      next_token(p);
      enter_nesting(p);
      struct ast_expression *right = parse_binary(p, token_infos[op.kind].precedence + 1);
      p->nesting--;
      left = check_binary(p, &op, left, right);
   }
   return left;
}

/* assignment_expression and conditional_expression, which both group from the right. */
struct ast_expression *parse_assignment(struct parser *p)
{
   struct ast_expression *e = parse_binary(p, 1);
   if (p->token.kind != '?' && !token_infos[p->token.kind].assigns)
      return e;

   struct token op = p->token;
   struct position at = token_position(p);
   next_token(p);
   enter_nesting(p);
   if (op.kind == '?') {
      struct ast_expression *chosen = parse_expression(p);
      expect_token(p, ':');
      e = check_conditional(p, at, e, chosen, parse_assignment(p));
   } else {
      e = check_binary(p, &op, e, parse_assignment(p));
   }
   p->nesting--;
   return e;
}

/* expression */
struct ast_expression *parse_expression(struct parser *p)
{
   struct ast_expression *e = parse_assignment(p);
   for (unsigned length = 1; p->token.kind == ','; length++) {
      p->sequence_count++;
      struct token op = p->token;
      check_chain(p, length);
      next_token(p);
      e = check_binary(p, &op, e, parse_assignment(p));
   }
   return e;
}
