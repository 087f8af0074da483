/* The integer expressions of #if, #elif and #line. They have 64 bits, and wrap. */
#include "compiler/glsl/numbers.h"
#include "compiler/glsl/preprocessor.h"

struct condition {
   struct preprocessor *pp;
   struct token *token;
   unsigned unused_depth; /* how many && and || have made the current operand irrelevant */
   bool failed;
};

static int64_t evaluate_binary(struct condition *condition, unsigned lowest_precedence);

static void advance(struct condition *condition)
{
   if (!condition->failed)
      preprocessor_next(condition->pp, condition->token);
}

static bool check(struct condition *condition, bool is_met, const char *wanted)
{
   if (!is_met && !condition->failed)
      pp_expected(condition->pp, wanted, condition->token);
   condition->failed |= !is_met;
   return is_met;
}

static int64_t evaluate_defined(struct condition *condition)
{
   struct token *token = condition->token;
   pp_read_unexpanded(condition->pp, token);
   bool has_parentheses = token->kind == '(';
   if (has_parentheses)
      pp_read_unexpanded(condition->pp, token);
   if (!check(condition, token->kind == TOKEN_IDENTIFIER, "a macro's name"))
      return 0;
   bool is_defined = pp_test_macro(condition->pp, token->name);
   if (has_parentheses) {
      pp_read_unexpanded(condition->pp, token);
      check(condition, token->kind == ')', "')'");
   }
   return is_defined;
}

static int64_t evaluate_name(struct condition *condition)
{
   const struct token *token = condition->token;
   struct preprocessor *pp = condition->pp;
   if (same_text(token->name->text, "defined"))
      return evaluate_defined(condition);
   pp_test_macro(pp, token->name);
   if ((pp->dialect.language->rules & RULE_DEFINED_MACROS) && !condition->unused_depth)
      compiler_tolerate(pp->c, pp_position(pp, token->offset), "the macro '%s' is not defined",
                        token->name->text);
   return 0;
}

static int64_t evaluate_primary(struct condition *condition)
{
   const struct token *token = condition->token;
   int64_t value = 0;
   if (token->kind == '(') {
      advance(condition);
      value = evaluate_binary(condition, 1);
      check(condition, token->kind == ')', "')'");
   } else if (token->kind == TOKEN_NUMBER) {
      struct number number = read_number(condition->pp->c, token);
      check(condition, number.kind == NUMBER_INTEGER, "an integer");
      value = (int64_t)number.integer;
   } else if (check(condition, token->kind == TOKEN_IDENTIFIER, "an integer")) {
      value = evaluate_name(condition);
   }
   advance(condition);
   return value;
}

static int64_t evaluate_unary(struct condition *condition)
{
   unsigned kind = condition->token->kind;
   if (condition->failed)
      return 0;
   pp_nest(condition->pp, condition->token->offset);
   int64_t value;
   if (kind == '+' || kind == '-' || kind == '~' || kind == '!') {
      advance(condition);
      value = evaluate_unary(condition);
      value = kind == '-'   ? (int64_t)(0 - (uint64_t)value)
              : kind == '~' ? ~value
              : kind == '!' ? !value
                            : value;
   } else {
      value = evaluate_primary(condition);
   }
   condition->pp->nesting--;
   return value;
}

static int64_t divide(struct condition *condition, unsigned kind, int64_t a, int64_t b,
                      uint32_t offset)
{
   if (b == -1)
      return kind == '/' ? (int64_t)(0 - (uint64_t)a) : 0;
   if (b != 0)
      return kind == '/' ? a / b : a % b;
   if (!condition->unused_depth && !condition->failed) {
      compiler_error(condition->pp->c, pp_position(condition->pp, offset), "division by zero");
      condition->failed = true;
   }
   return 0;
}

static int64_t apply(unsigned kind, int64_t a, int64_t b)
{
   /* clang-format off */
   switch (kind) {
   case '*':                 return (int64_t)((uint64_t)a * (uint64_t)b);
   case '+':                 return (int64_t)((uint64_t)a + (uint64_t)b);
   case '-':                 return (int64_t)((uint64_t)a - (uint64_t)b);
   case TOKEN_SHIFT_LEFT:    return (int64_t)((uint64_t)a << (b & 63));
   case TOKEN_SHIFT_RIGHT:   return a >> (b & 63);
   case '<':                 return a < b;
   case '>':                 return a > b;
   case TOKEN_LESS_EQUAL:    return a <= b;
   case TOKEN_GREATER_EQUAL: return a >= b;
   case TOKEN_EQUAL:         return a == b;
   case TOKEN_NOT_EQUAL:     return a != b;
   case '&':                 return a & b;
   case '^':                 return a ^ b;
   case '|':                 return a | b;
   case TOKEN_AND:           return a && b;
   default:                  return a || b;
   }
   /* clang-format on */
}

static int64_t evaluate_binary(struct condition *condition, unsigned lowest_precedence)
{
   int64_t left = evaluate_unary(condition);
   for (;;) {
      unsigned kind = condition->token->kind, precedence = token_infos[kind].precedence;
      uint32_t offset = condition->token->offset;
      if (condition->failed || precedence < lowest_precedence || kind == TOKEN_XOR)
         return left;

      bool is_decided = (kind == TOKEN_AND && !left) || (kind == TOKEN_OR && left);
      advance(condition);
      pp_nest(condition->pp, offset);
      condition->unused_depth += is_decided;
      int64_t right = evaluate_binary(condition, precedence + 1);
      condition->unused_depth -= is_decided;
      condition->pp->nesting--;
      left = kind == '/' || kind == '%' ? divide(condition, kind, left, right, offset)
                                        : apply(kind, left, right);
   }
}

bool pp_evaluate(struct preprocessor *pp, struct token *token, int64_t *value)
{
   struct condition condition = {.pp = pp, .token = token};
   *value = evaluate_binary(&condition, 1);
   return !condition.failed;
}
