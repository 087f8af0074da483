/*
 * Folds each operation as it is made. GLSL asks for no Inf, NaN or signed zero, so x * 0 is 0. But
 * shaders find NaN by comparing, so !(a < b) is not a >= b; and no rule moves a rounding that a
 * shader could lean on.
 */
#include <math.h>

#include "compiler/ssa/ssa.h"

/* NOLINTBEGIN(clang-analyzer-core.*): it cannot see that a list is as long as ssa_ops says. */
static bool is_constant(const struct ssa_value *v)
{
   return v->op == SSA_CONSTANT;
}

/* What an operation becomes when its second operand is a certain constant. */
static const struct identity {
   enum ssa_op op;
   float second;
   enum { GIVES_FIRST, GIVES_SECOND, GIVES_UNARY } gives;
   enum ssa_op unary;
} identities[] = {
   {.op = SSA_ADD, .second = 0, .gives = GIVES_FIRST},
   {.op = SSA_MUL, .second = 0, .gives = GIVES_SECOND},
   {.op = SSA_MUL, .second = 1, .gives = GIVES_FIRST},
   {.op = SSA_MUL, .second = -1, .gives = GIVES_UNARY, .unary = SSA_NEG},
   {.op = SSA_POW, .second = 1, .gives = GIVES_FIRST},
   {.op = SSA_POW, .second = -1, .gives = GIVES_UNARY, .unary = SSA_RCP},
   {.op = SSA_POW, .second = -0.5f, .gives = GIVES_UNARY, .unary = SSA_RSQ},
   {.op = SSA_IADD, .second = 0, .gives = GIVES_FIRST},
   {.op = SSA_IMUL, .second = 0, .gives = GIVES_SECOND},
   {.op = SSA_IMUL, .second = 1, .gives = GIVES_FIRST},
   {.op = SSA_IMUL, .second = -1, .gives = GIVES_UNARY, .unary = SSA_INEG},
   {.op = SSA_IDIV, .second = 1, .gives = GIVES_FIRST},
   {.op = SSA_UDIV, .second = 1, .gives = GIVES_FIRST},
   {.op = SSA_IAND, .second = 0, .gives = GIVES_SECOND},
   {.op = SSA_IAND, .second = -1, .gives = GIVES_FIRST},
   {.op = SSA_IOR, .second = 0, .gives = GIVES_FIRST},
   {.op = SSA_IXOR, .second = 0, .gives = GIVES_FIRST},
   {.op = SSA_SHL, .second = 0, .gives = GIVES_FIRST},
   {.op = SSA_ISHR, .second = 0, .gives = GIVES_FIRST},
   {.op = SSA_USHR, .second = 0, .gives = GIVES_FIRST},
   {.op = SSA_AND, .second = 0, .gives = GIVES_SECOND},
   {.op = SSA_AND, .second = 1, .gives = GIVES_FIRST},
   {.op = SSA_OR, .second = 0, .gives = GIVES_FIRST},
   {.op = SSA_OR, .second = 1, .gives = GIVES_SECOND},
   {.op = SSA_XOR, .second = 0, .gives = GIVES_FIRST},
   {.op = SSA_XOR, .second = 1, .gives = GIVES_UNARY, .unary = SSA_NOT},
};

static struct ssa_value *apply_identity(struct ssa_graph *g, enum ssa_op op, value_list s)
{
   for (const struct identity *row = identities; row < identities + COUNT_OF(identities); row++)
      if (row->op == op && ssa_is(s[1], row->second))
         return row->gives == GIVES_UNARY ? ssa_apply(g, row->unary, s) : s[row->gives];
   return NULL;
}

/* What outer(inner(x)) becomes. */
static const struct composition {
   enum ssa_op outer, inner;
   enum { GIVES_X, GIVES_OF_X } gives;
   enum ssa_op op;
} compositions[] = {
   {.outer = SSA_NEG, .inner = SSA_NEG, .gives = GIVES_X},
   {.outer = SSA_INEG, .inner = SSA_INEG, .gives = GIVES_X},
   {.outer = SSA_NOT, .inner = SSA_NOT, .gives = GIVES_X},
   {.outer = SSA_AS_INT, .inner = SSA_AS_FLOAT, .gives = GIVES_X},
   {.outer = SSA_AS_FLOAT, .inner = SSA_AS_INT, .gives = GIVES_X},
   {.outer = SSA_ABS, .inner = SSA_NEG, .gives = GIVES_OF_X, .op = SSA_ABS},
   {.outer = SSA_COS, .inner = SSA_NEG, .gives = GIVES_OF_X, .op = SSA_COS},
   {.outer = SSA_RCP, .inner = SSA_SQRT, .gives = GIVES_OF_X, .op = SSA_RSQ},
   {.outer = SSA_I2F, .inner = SSA_B2I, .gives = GIVES_OF_X, .op = SSA_B2F},
   {.outer = SSA_F2I, .inner = SSA_B2F, .gives = GIVES_OF_X, .op = SSA_B2I},
};

static struct ssa_value *simplify_unary(struct ssa_graph *g, enum ssa_op op, struct ssa_value *a)
{
   for (const struct composition *row = compositions; row < compositions + COUNT_OF(compositions);
        row++) {
      if (row->outer == op && row->inner == a->op)
         return row->gives == GIVES_X ? a->operands[0] : ssa_apply(g, row->op, a->operands);
   }
   if (op == SSA_FLOOR && a->is_whole)
      return a;
   if (op == SSA_U2F && a->range.low >= 0)
      return SSA(g, I2F, a);
   if (op == SSA_F2U && a->range.high < 0x1p31f)
      return SSA(g, F2I, a);
   if (op == SSA_ABS && a->range.low >= 0)
      return a;
   if (op == SSA_SATURATE && a->range.low >= 0 && a->range.high <= 1 && !a->may_be_nan)
      return a;
   if ((op == SSA_DDX || op == SSA_DDY) && a->rate < SSA_RATE_VARYING)
      return ssa_float(g, 0);
   return NULL;
}

static bool are_opposite(const struct ssa_value *a, const struct ssa_value *b)
{
   return (a->op == SSA_NOT && a->operands[0] == b) || (b->op == SSA_NOT && b->operands[0] == a);
}

static bool is_surely_a_number(const struct ssa_value *v)
{
   return v->type != TYPE_FLOAT || (!v->may_be_nan && ssa_is_bounded(v));
}

static struct ssa_value *simplify_less(struct ssa_graph *g, value_list s, bool when_less)
{
   bool is_less = s[0]->range.high < s[1]->range.low;
   if (!is_less && s[0]->range.low < s[1]->range.high)
      return NULL;
   if (is_less != when_less)
      return ssa_bool(g, false);
   return is_surely_a_number(s[0]) && is_surely_a_number(s[1]) ? ssa_bool(g, true) : NULL;
}

static struct ssa_value *simplify_equal(struct ssa_graph *g, value_list s)
{
   if (s[0]->range.high < s[1]->range.low || s[1]->range.high < s[0]->range.low)
      return ssa_bool(g, false);
   if ((s[0]->op == SSA_B2F || s[0]->op == SSA_B2I) && (ssa_is(s[1], 0) || ssa_is(s[1], 1)))
      return SSA(g, XOR, s[0]->operands[0], ssa_bool(g, ssa_is(s[1], 0)));
   return NULL;
}

static struct ssa_value *simplify_bound(struct ssa_graph *g, enum ssa_op op, value_list s)
{
   bool is_min = op == SSA_MIN;
   bool are_numbers = !s[0]->may_be_nan && !s[1]->may_be_nan;
   if (s[0] == s[1] || (are_numbers && s[0]->range.high <= s[1]->range.low))
      return s[!is_min];
   if (are_numbers && s[1]->range.high <= s[0]->range.low)
      return s[is_min];
   if (s[0]->op == (is_min ? SSA_MAX : SSA_MIN) && ssa_is(s[1], is_min) &&
       ssa_is(s[0]->operands[1], !is_min))
      return SSA(g, SATURATE, s[0]->operands[0]);
   return NULL;
}

static struct ssa_value *simplify_product(struct ssa_graph *g, value_list s)
{
   if (is_constant(s[1]) && s[0]->op == SSA_NEG)
      return SSA(g, MUL, s[0]->operands[0], SSA(g, NEG, s[1]));
   if (s[0]->op == SSA_NEG && s[1]->op == SSA_NEG)
      return SSA(g, MUL, s[0]->operands[0], s[1]->operands[0]);
   return NULL;
}

/* 47 times the reciprocal of 47 is less than 1, which floor() and mod() make much of. */
static bool has_exact_reciprocal(const struct ssa_value *v)
{
   return is_constant(v) && isnormal(1 / v->detail.constant.f) &&
          fabsf(frexpf(v->detail.constant.f, &(int){0})) == 0.5f;
}

static struct ssa_value *simplify_quotient(struct ssa_graph *g, value_list s)
{
   if (ssa_is(s[0], 1) || s[1]->op == SSA_SQRT || has_exact_reciprocal(s[1]))
      return SSA(g, MUL, s[0], SSA(g, RCP, s[1]));
   return NULL;
}

/* Shaders count on these for a negative base, and no chip needs more instructions for them. */
static struct ssa_value *simplify_power(struct ssa_graph *g, value_list s)
{
   if (ssa_is(s[0], 2))
      return SSA(g, EXP2, s[1]);
   if (ssa_is(s[1], 3) || ssa_is(s[1], 5))
      return SSA(g, MUL, SSA(g, POW, s[0], ssa_sub(g, s[1], ssa_float(g, 1))), s[0]);
   if (ssa_is(s[1], 4))
      return SSA(g, POW, SSA(g, MUL, s[0], s[0]), ssa_float(g, 2));
   return ssa_is(s[1], 2) ? SSA(g, MUL, s[0], s[0]) : NULL;
}

static struct ssa_value *simplify_mix(struct ssa_graph *g, value_list s)
{
   if (s[0] == s[1] || ssa_is(s[2], 0))
      return s[0];
   if (ssa_is(s[2], 1))
      return s[1];
   return ssa_is(s[0], 0) ? SSA(g, MUL, s[1], s[2]) : NULL;
}

static struct ssa_value *simplify_select(struct ssa_graph *g, value_list s)
{
   struct ssa_value *condition = s[0], *yes = s[1], *no = s[2];
   if (is_constant(condition) || yes == no)
      return ssa_is(condition, 0) ? no : yes;
   if (condition->op == SSA_NOT)
      return SSA(g, SELECT, condition->operands[0], no, yes);
   if (yes->op == SSA_SELECT && yes->operands[0] == condition)
      yes = yes->operands[1];
   if (no->op == SSA_SELECT && no->operands[0] == condition)
      no = no->operands[2];
   if (yes != s[1] || no != s[2])
      return yes == no ? yes
                       : ssa_intern(g, SSA_SELECT, yes->type, (union ssa_detail){0}, 3,
                                    (struct ssa_value *[]){condition, yes, no});

   if (yes->type == TYPE_BOOL) {
      if (is_constant(yes))
         return ssa_is(yes, 1) ? SSA(g, OR, condition, no)
                               : SSA(g, AND, SSA(g, NOT, condition), no);
      if (is_constant(no))
         return ssa_is(no, 0) ? SSA(g, AND, condition, yes)
                              : SSA(g, OR, SSA(g, NOT, condition), yes);
   } else if ((ssa_is(yes, 1) && ssa_is(no, 0)) || (ssa_is(yes, 0) && ssa_is(no, 1))) {
      struct ssa_value *is_one = SSA(g, XOR, condition, ssa_bool(g, ssa_is(no, 1)));
      return ssa_apply(g, yes->type == TYPE_FLOAT ? SSA_B2F : SSA_B2I, &is_one);
   }
   return NULL;
}

/* Returns NULL to leave the operation as it is. */
static struct ssa_value *simplify(struct ssa_graph *g, enum ssa_op op, unsigned arity, value_list s)
{
   if (arity == 1)
      return simplify_unary(g, op, s[0]);
   struct ssa_value *simpler = arity == 2 && is_constant(s[1]) ? apply_identity(g, op, s) : NULL;
   if (simpler)
      return simpler;
   switch (op) {
   case SSA_MUL:
      return simplify_product(g, s);
   case SSA_DIV:
      return simplify_quotient(g, s);
   case SSA_POW:
      return simplify_power(g, s);
   case SSA_MIN:
   case SSA_MAX:
      return simplify_bound(g, op, s);
   case SSA_MIX:
      return simplify_mix(g, s);
   case SSA_LT:
   case SSA_ILT:
   case SSA_GE:
      return simplify_less(g, s, op != SSA_GE);
   case SSA_ULT:
      return s[0]->range.low >= 0 && s[1]->range.low >= 0 ? ssa_apply(g, SSA_ILT, s) : NULL;
   case SSA_EQ:
   case SSA_IEQ:
      return simplify_equal(g, s);
   case SSA_AND:
   case SSA_OR:
      if (s[0] == s[1])
         return s[0];
      return are_opposite(s[0], s[1]) ? ssa_bool(g, op == SSA_OR) : NULL;
   case SSA_SELECT:
      return simplify_select(g, s);
   case SSA_CMP:
      return s[1] == s[2] ? s[1] : NULL;
   default:
      return NULL;
   }
}

static struct ssa_value *fold(struct ssa_graph *g, enum ssa_op op, value_list s)
{
   union arbsl_scalar constants[SSA_MAX_ARITY];
   unsigned count = 0;
   for (; count < ssa_ops[op].arity && is_constant(s[count]); count++)
      constants[count] = s[count]->detail.constant;
   if (!count || count < ssa_ops[op].arity)
      return NULL;
   return ssa_constant(g, ssa_ops[op].type, ssa_evaluate(op, constants));
}

struct ssa_value *ssa_apply(struct ssa_graph *g, enum ssa_op op, value_list operands)
{
   const struct ssa_op_info *info = &ssa_ops[op];
   if (info->commutes && is_constant(operands[0]) && !is_constant(operands[1]))
      return ssa_apply(g, op, (struct ssa_value *[]){operands[1], operands[0]});

   unsigned arity = op == SSA_SELECT ? 3 : MAX2(info->arity, 1);
   struct ssa_value *value = fold(g, op, operands);
   if (!value)
      value = simplify(g, op, arity, operands);
   if (!value)
      return ssa_intern(g, op, op == SSA_SELECT ? operands[1]->type : info->type,
                        (union ssa_detail){0}, arity, operands);
   if (info->type == TYPE_BOOL && info->operand_type != TYPE_BOOL && is_constant(value))
      g->decided_comparisons++;
   return value;
}

struct ssa_value *ssa_pick(struct ssa_graph *g, struct ssa_value *index, unsigned count,
                           value_list entries)
{
   if (is_constant(index))
      return entries[ssa_picked_entry(index->detail.constant.i, count)];
   unsigned alike = 1;
   while (alike < count && entries[alike] == entries[0])
      alike++;
   if (alike == count)
      return entries[0];
   enum type_kind type = entries[0]->type;
   struct ssa_value *table = ssa_intern(g, SSA_TABLE, type, (union ssa_detail){0}, count, entries);
   return ssa_intern(g, SSA_PICK, type, (union ssa_detail){0}, 2,
                     (struct ssa_value *[]){index, table});
}
/* NOLINTEND(clang-analyzer-core.*) */
