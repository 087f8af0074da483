/* The types that operators take and give (GLSL 1.20 sections 5.8 and 5.9). */
#include "compiler/glsl/parser.h"

enum typing { ARITHMETIC, INTEGRAL, SHIFT, RELATION, EQUALITY, LOGIC, RIGHT };

static const struct binary_operator {
   enum typing typing;
   enum ast_expression_kind kind;
   enum operation operation;
} binary_operators[TOKEN_KIND_COUNT] = {
   ['+'] = {.typing = ARITHMETIC, .kind = AST_OPERATION, .operation = OP_ADD},
   ['-'] = {.typing = ARITHMETIC, .kind = AST_OPERATION, .operation = OP_SUBTRACT},
   ['*'] = {.typing = ARITHMETIC, .kind = AST_OPERATION, .operation = OP_MULTIPLY},
   ['/'] = {.typing = ARITHMETIC, .kind = AST_OPERATION, .operation = OP_DIVIDE},
   ['<'] = {.typing = RELATION, .kind = AST_OPERATION, .operation = OP_LESS},
   ['>'] = {.typing = RELATION, .kind = AST_OPERATION, .operation = OP_GREATER},
   [TOKEN_LESS_EQUAL] = {.typing = RELATION, .kind = AST_OPERATION, .operation = OP_LESS_EQUAL},
   [TOKEN_GREATER_EQUAL] = {.typing = RELATION,
                            .kind = AST_OPERATION,
                            .operation = OP_GREATER_EQUAL},
   [TOKEN_EQUAL] = {.typing = EQUALITY, .kind = AST_OPERATION, .operation = OP_ALL_EQUAL},
   [TOKEN_NOT_EQUAL] = {.typing = EQUALITY, .kind = AST_OPERATION, .operation = OP_ANY_NOT_EQUAL},
   [TOKEN_AND] = {.typing = LOGIC, .kind = AST_AND},
   [TOKEN_OR] = {.typing = LOGIC, .kind = AST_OR},
   [TOKEN_XOR] = {.typing = LOGIC, .kind = AST_OPERATION, .operation = OP_XOR},
   [','] = {.typing = RIGHT, .kind = AST_SEQUENCE},
   ['='] = {.typing = RIGHT, .kind = AST_ASSIGN},
   [TOKEN_ADD_ASSIGN] = {.typing = ARITHMETIC, .kind = AST_ASSIGN, .operation = OP_ADD},
   [TOKEN_SUBTRACT_ASSIGN] = {.typing = ARITHMETIC, .kind = AST_ASSIGN, .operation = OP_SUBTRACT},
   [TOKEN_MULTIPLY_ASSIGN] = {.typing = ARITHMETIC, .kind = AST_ASSIGN, .operation = OP_MULTIPLY},
   [TOKEN_DIVIDE_ASSIGN] = {.typing = ARITHMETIC, .kind = AST_ASSIGN, .operation = OP_DIVIDE},
   ['%'] = {.typing = INTEGRAL, .kind = AST_OPERATION, .operation = OP_REMAINDER},
   ['&'] = {.typing = INTEGRAL, .kind = AST_OPERATION, .operation = OP_BIT_AND},
   ['|'] = {.typing = INTEGRAL, .kind = AST_OPERATION, .operation = OP_BIT_OR},
   ['^'] = {.typing = INTEGRAL, .kind = AST_OPERATION, .operation = OP_BIT_XOR},
   [TOKEN_SHIFT_LEFT] = {.typing = SHIFT, .kind = AST_OPERATION, .operation = OP_SHIFT_LEFT},
   [TOKEN_SHIFT_RIGHT] = {.typing = SHIFT, .kind = AST_OPERATION, .operation = OP_SHIFT_RIGHT},
   [TOKEN_REMAINDER_ASSIGN] = {.typing = INTEGRAL, .kind = AST_ASSIGN, .operation = OP_REMAINDER},
   [TOKEN_AND_ASSIGN] = {.typing = INTEGRAL, .kind = AST_ASSIGN, .operation = OP_BIT_AND},
   [TOKEN_OR_ASSIGN] = {.typing = INTEGRAL, .kind = AST_ASSIGN, .operation = OP_BIT_OR},
   [TOKEN_XOR_ASSIGN] = {.typing = INTEGRAL, .kind = AST_ASSIGN, .operation = OP_BIT_XOR},
   [TOKEN_SHIFT_LEFT_ASSIGN] = {.typing = SHIFT, .kind = AST_ASSIGN, .operation = OP_SHIFT_LEFT},
   [TOKEN_SHIFT_RIGHT_ASSIGN] = {.typing = SHIFT, .kind = AST_ASSIGN, .operation = OP_SHIFT_RIGHT},
};

static struct position position_of(const struct parser *p, const struct token *op)
{
   return pp_position(&p->pp, op->offset);
}

static bool is_numeric(const struct type *type)
{
   return type->kind == TYPE_FLOAT || type_is_integer(type);
}

static bool allows_integer_operator(struct parser *p, const struct token *op)
{
   return has_features(p, FEATURE_INTEGER_OPERATORS) ||
          require_features(p, position_of(p, op), FEATURE_INTEGER_OPERATORS,
                           arena_printf(p->c->scratch, "the operator '%.*s'", TOKEN_SPELLING(op)));
}

static struct ast_expression *reject_operand(struct parser *p, const struct token *op,
                                             const struct ast_expression *operand)
{
   return reject(p, position_of(p, op), "'%.*s' cannot take %s", TOKEN_SPELLING(op),
                 type_text(p, operand->type));
}

struct ast_expression *check_unary(struct parser *p, const struct token *op,
                                   struct ast_expression *operand)
{
   struct position at = position_of(p, op);
   const struct type *type = operand->type;
   if ((op->kind == '~' && !allows_integer_operator(p, op)) || is_invalid(operand))
      return &p->invalid;
   if (op->kind == '!' ? type != TYPE_OF_BOOL
                       : !(op->kind == '~' ? type_is_integer : is_numeric)(type))
      return reject_operand(p, op, operand);
   if (op->kind == '-' && operand->kind == AST_CONSTANT && type == VECTOR_TYPE(TYPE_FLOAT, 1))
      return make_scalar(p, at, TYPE_FLOAT, (union arbsl_scalar){.f = -operand->value->f});

   struct ast_expression e = {AST_OPERATION, .position = at, .type = type, .operand_count = 1,
                              .operands = &operand};
   /* +x is a copy, which cannot be written. */
   if (op->kind == '+')
      e.kind = AST_CONSTRUCT;
   else
      e.operation = op->kind == '!' ? OP_NOT : op->kind == '~' ? OP_BIT_NOT : OP_NEGATE;
   return make_expression(p, &e);
}

struct ast_expression *check_increment(struct parser *p, const struct token *op,
                                       enum ast_expression_kind kind, struct ast_expression *target)
{
   struct position at = position_of(p, op);
   const struct type *type = target->type;
   if (is_invalid(target))
      return target;
   if (!is_numeric(type))
      return reject_operand(p, op, target);
   if (!note_write(p, target))
      return &p->invalid;

   union arbsl_scalar one = {.i = 1};
   if (type->kind == TYPE_FLOAT)
      one.f = 1;
   struct ast_expression *operands[] = {target, make_scalar(p, at, type->kind, one)};
   return make_expression(
      p, &(struct ast_expression){kind, .position = at, .type = type, .operand_count = 2,
                                  .operands = operands,
                                  .operation = op->kind == TOKEN_INCREMENT ? OP_ADD : OP_SUBTRACT});
}

static const struct type *arithmetic_result(enum operation operation, const struct type *a,
                                            const struct type *b)
{
   if (!is_numeric(a) || a->kind != b->kind)
      return NULL;
   if (a->size == 1 || b->size == 1)
      return a->size == 1 ? b : a;
   if (operation != OP_MULTIPLY || (!type_is_matrix(a) && !type_is_matrix(b)))
      return a == b ? a : NULL;
   if (!type_is_matrix(a))
      return a->rows == b->rows ? VECTOR_TYPE(a->kind, b->columns) : NULL;
   return a->columns == b->rows ? type_basic(a->kind, a->rows, b->columns) : NULL;
}

/* Whether two operands are whole values of one type, as '=', '==' and '?:' need. */
static bool are_alike(const struct type *a, const struct type *b)
{
   return type_equal(a, b) && a->size && !type_holds_sampler(a) && !type_without_array(a)->is_block;
}

/* NULL if the operator cannot take these types. */
static const struct type *binary_result(const struct binary_operator *op, const struct type *a,
                                        const struct type *b)
{
   switch (op->typing) {
   case INTEGRAL:
      return type_is_integer(a) ? arithmetic_result(op->operation, a, b) : NULL;
   case SHIFT:
      return type_is_integer(a) && type_is_integer(b) && (b->size == 1 || b->size == a->size)
                ? a
                : NULL;
   case ARITHMETIC:
      return arithmetic_result(op->operation, a, b);
   case RELATION:
      return a == b && is_numeric(a) && a->size == 1 ? TYPE_OF_BOOL : NULL;
   case EQUALITY:
      return are_alike(a, b) ? TYPE_OF_BOOL : NULL;
   case LOGIC:
      return a == b && a == TYPE_OF_BOOL ? a : NULL;
   default:
      return b;
   }
}

static bool check_array_operand(struct parser *p, struct position at, const struct type *type)
{
   return type->kind != TYPE_ARRAY ||
          (require_features(p, at, FEATURE_ARRAY_VALUES, "a whole array as an operand") &&
           require_sized(p, at, type, "an operand") == type);
}

static const struct type *operand_type(const struct parser *p, const struct binary_operator *op,
                                       const struct type *type, const struct type *other)
{
   if (op->kind == AST_SEQUENCE || op->typing == SHIFT)
      return type;
   if (op->typing != RIGHT && op->typing != LOGIC)
      return balanced_type(p, type, other);
   const struct type *wanted = op->typing == LOGIC ? TYPE_OF_BOOL : other;
   return find_conversion(p, type, wanted) ? wanted : type;
}

struct ast_expression *check_binary(struct parser *p, const struct token *op,
                                    struct ast_expression *left, struct ast_expression *right)
{
   const struct binary_operator *info = &binary_operators[op->kind];
   struct position at = position_of(p, op);
   bool assigns = info->kind == AST_ASSIGN;
   if ((info->typing == INTEGRAL || info->typing == SHIFT) && !allows_integer_operator(p, op))
      return &p->invalid;
   if (is_invalid(left) || is_invalid(right) || (assigns && !note_write(p, left)) ||
       !check_array_operand(p, at, left->type) || !check_array_operand(p, at, right->type))
      return &p->invalid;

   const struct type *a = assigns ? left->type : operand_type(p, info, left->type, right->type);
   const struct type *b = operand_type(p, info, right->type, left->type);
   const struct type *type = binary_result(info, a, b);
   if (!type)
      return reject(p, at, "'%.*s' cannot take %s and %s", TOKEN_SPELLING(op),
                    type_text(p, left->type), type_text(p, right->type));
   if (assigns && !type_equal(type, a))
      return reject(p, at, "cannot assign %s to %s",
                    type_text(p, info->operation ? type : right->type), type_text(p, a));

   struct ast_expression *operands[] = {convert_to(p, left, a), convert_to(p, right, b)};
   return make_expression(p, &(struct ast_expression){info->kind, .position = at, .type = type,
                                                      .operand_count = 2, .operands = operands,
                                                      .operation = info->operation});
}

struct ast_expression *check_conditional(struct parser *p, struct position at,
                                         struct ast_expression *condition,
                                         struct ast_expression *chosen,
                                         struct ast_expression *otherwise)
{
   condition = require_type(p, condition, TYPE_OF_BOOL, "the condition");
   if (is_invalid(condition) || is_invalid(chosen) || is_invalid(otherwise) ||
       !check_array_operand(p, at, chosen->type))
      return &p->invalid;

   const struct type *a = balanced_type(p, chosen->type, otherwise->type);
   const struct type *b = balanced_type(p, otherwise->type, chosen->type);
   if (!are_alike(a, b) && !(a == &type_void && b == &type_void))
      return reject(p, at, "'?:' cannot choose between %s and %s", type_text(p, chosen->type),
                    type_text(p, otherwise->type));

   struct ast_expression *operands[] = {condition, convert_to(p, chosen, a),
                                        convert_to(p, otherwise, a)};
   return make_expression(p, &(struct ast_expression){AST_CONDITIONAL, .position = at, .type = a,
                                                      .operand_count = 3, .operands = operands});
}
