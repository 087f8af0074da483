/* Expressions other than operations and lookups. */
#include "compiler/hlsl/writer.h"

static const char *hlsl_bound(struct writer *w, struct code code, enum precedence least)
{
   return code.binds < least ? FORMAT(w, "(%s)", code.text) : code.text;
}

const char *hlsl_operand(struct writer *w, const struct tree_expression *e, enum precedence least)
{
   return hlsl_bound(w, hlsl_expression(w, e), least);
}

const char *hlsl_stable(struct writer *w, const struct tree_expression *e)
{
   struct code code = hlsl_expression(w, e);
   if (strpbrk(code.text, "( "))
      return hlsl_temporary(w, e->type, code.text);
   return e->type->size == 1 && code.text[0] != '-' ? code.text
                                                    : hlsl_bound(w, code, BINDS_POSTFIX);
}

const char *hlsl_components(struct writer *w, struct typed_text vector, unsigned first,
                            unsigned count)
{
   if (count == vector.type->size)
      return vector.text;
   return FORMAT(w, "%s.%.*s", vector.text, (int)count, &"xyzw"[first]);
}

struct code hlsl_negation(struct writer *w, const struct tree_expression *condition)
{
   if (condition->kind == TREE_OPERATION && condition->operation == OP_NOT)
      return hlsl_expression(w, condition->operands[0]);
   enum operation operation = condition->kind == TREE_OPERATION ? condition->operation : OP_NONE;
   if (operation == OP_ALL_EQUAL || operation == OP_ANY_NOT_EQUAL)
      return hlsl_comparison(w, condition, operation != OP_ALL_EQUAL);
   return CODE(w, BINDS_PREFIX, "!%s", hlsl_operand(w, condition, BINDS_PREFIX));
}

/* ---- Parts ---- */

bool hlsl_fixed_index(const struct tree_expression *e, unsigned *index)
{
   unsigned last = type_index_count(e->operands[0]->type) - 1;
   double number = 0;
   if (last && !hlsl_constant_number(e->operands[1], &number))
      return false;
   *index = (unsigned)MIN2(MAX2(number, 0), last);
   return true;
}

/* The components of a vector that a swizzle or a constant index names. False for other parts. */
static bool read_swizzle(const struct tree_expression *e, uint8_t swizzle[4])
{
   unsigned index;
   if (e->kind == TREE_SWIZZLE) {
      memcpy(swizzle, e->swizzle, sizeof e->swizzle);
      return true;
   }
   if (e->kind != TREE_INDEX || e->operands[0]->type->columns != 1 || !hlsl_fixed_index(e, &index))
      return false;
   swizzle[0] = (uint8_t)index;
   return true;
}

static const char *swizzle_text(struct writer *w, const uint8_t *swizzle, unsigned count)
{
   char text[] = ".????";
   for (unsigned i = 0; i < count; i++)
      text[i + 1] = "xyzw"[swizzle[i]];
   return arena_strndup(w->arena, text, count + 1);
}

const char *hlsl_part_suffix(struct writer *w, const struct tree_expression *e)
{
   uint8_t swizzle[4] = {0};
   if (read_swizzle(e, swizzle))
      return swizzle_text(w, swizzle, e->type->size);
   if (e->kind == TREE_FIELD)
      return FORMAT(w, ".%s", hlsl_field(w, e->operands[0]->type, e->field));
   /* llvmpipe loses an array of one element whose index is a variable. */
   if (e->operands[0]->type->length == 1)
      return "[0]";
   return FORMAT(w, "[%s]", hlsl_expression(w, e->operands[1]).text);
}

/* Whether a compiler would multiply all the parts by 0 or 1, and so let an Inf or a NaN through. */
static bool index_may_leak(const struct writer *w, const struct tree_expression *e)
{
   if (e->kind != TREE_INDEX || hlsl_fixed_index(e, &(unsigned){0}) ||
       tree_whole(e)->kind == TREE_CONSTANT)
      return false;
   if (e->operands[0]->type->kind != TYPE_ARRAY)
      return e->type->kind == TYPE_FLOAT;
   return w->must_branch && (e->type->kind == TYPE_FLOAT || e->type->kind == TYPE_STRUCT);
}

static NOINLINE struct code write_chosen_part(struct writer *w, const struct tree_expression *e)
{
   struct typed_text whole = {hlsl_stable(w, e->operands[0]), e->operands[0]->type};
   const char *index = hlsl_stable(w, e->operands[1]);
   unsigned count = type_index_count(whole.type);
   const char **tests = ARENA_ARRAY(w->arena, const char *, count);
   const char **values = ARENA_ARRAY(w->arena, const char *, count);
   for (unsigned i = 0; i < count; i++) {
      tests[i] = FORMAT(w, "%s == %u", index, i);
      values[i] = whole.type->columns == 1 ? hlsl_components(w, whole, i, 1)
                                           : hlsl_member(w, whole.text, whole.type, i);
   }
   return hlsl_choice(w, e->type, count, tests, values);
}

static struct code write_part(struct writer *w, const struct tree_expression *e)
{
   if (index_may_leak(w, e))
      return write_chosen_part(w, e);
   const struct tree_expression *whole = e->operands[0];
   uint8_t swizzle[4] = {0}, inner[4] = {0};
   if (!read_swizzle(e, swizzle)) {
      const char *text = hlsl_operand(w, whole, BINDS_POSTFIX);
      return CODE(w, BINDS_POSTFIX, "%s%s", text, hlsl_part_suffix(w, e));
   }
   for (; read_swizzle(whole, inner); whole = whole->operands[0])
      for (unsigned i = 0; i < e->type->size; i++)
         swizzle[i] = inner[swizzle[i]];
   return CODE(w, BINDS_POSTFIX, "%s%s", hlsl_operand(w, whole, BINDS_POSTFIX),
               swizzle_text(w, swizzle, e->type->size));
}

/* Whether it is a uniform, or a field or an element of one at any depth. */
static bool lies_in_buffer(const struct tree_expression *e)
{
   while (tree_is_part(e) && type_is_aggregate(e->operands[0]->type))
      e = e->operands[0];
   return e->kind == TREE_VARIABLE && hlsl_is_in_buffer(e->variable);
}

/* ---- Constants ---- */

/* One that the source names, and any aggregate, is defined once. */
static struct code write_constant(struct writer *w, const struct tree_expression *e)
{
   const char *name = map_get(&w->constants, e->value);
   if (!name) {
      const char *stem = map_get(&w->shader->constant_names, e->value);
      struct code literal = hlsl_literal(w, e->type, e->value);
      if (!stem && !type_is_aggregate(e->type))
         return literal;
      name = hlsl_global_name(w, stem ? stem : "table");
      text_printf(&w->globals, "static const %s = %s;\n", hlsl_declarator(w, e->type, name),
                  literal.text);
      map_put(w->arena, &w->constants, e->value, (void *)name);
   }
   return (struct code){name, BINDS_POSTFIX};
}

/* ---- Constructors ---- */

/* A column of a matrix that is made from one scalar or one matrix. */
static void add_column(struct writer *w, struct text *text, struct typed_text from,
                       const struct type *type, unsigned column)
{
   unsigned row = 0;
   if (type_is_matrix(from.type) && column < from.type->columns) {
      struct typed_text vector = {hlsl_member(w, from.text, from.type, column),
                                  type_indexed(from.type)};
      row = MIN2(type->rows, from.type->rows);
      text_add(text, hlsl_components(w, vector, 0, row));
   }
   const char *diagonal = type_is_matrix(from.type) ? "1.0" : from.text;
   for (; row < type->rows; row++)
      text_printf(text, "%s%s", row ? ", " : "", row == column ? diagonal : "0.0");
}

/* Adds the first `count` components of the operand. */
static void add_components(struct writer *w, struct text *text, const struct tree_expression *e,
                           unsigned count)
{
   if (count == e->type->size && !type_is_matrix(e->type)) {
      text_add(text, hlsl_expression(w, e).text);
      return;
   }
   part_list vectors = {0};
   hlsl_list_vectors(
      w, &vectors, type_is_matrix(e->type) ? hlsl_stable(w, e) : hlsl_operand(w, e, BINDS_POSTFIX),
      e->type);
   for (unsigned i = 0; count; i++) {
      unsigned taken = MIN2(count, e->type->rows);
      text_printf(text, "%s%s", i ? ", " : "", hlsl_components(w, vectors.items[i], 0, taken));
      count -= taken;
   }
}

static NOINLINE struct code write_conversion(struct writer *w, const struct tree_expression *e)
{
   const struct tree_expression *operand = e->operands[0];
   if (operand->type == e->type)
      return hlsl_expression(w, operand);
   if (e->type == VECTOR_TYPE(TYPE_FLOAT, 1) && operand->kind == TREE_CONSTANT &&
       operand->type->kind == TYPE_INT && !map_get(&w->shader->constant_names, operand->value))
      return hlsl_literal(w, e->type, &(union arbsl_scalar){.f = (float)operand->value->i});
   return CODE(w, BINDS_PREFIX, "(%s)%s", hlsl_type(w, e->type),
               hlsl_operand(w, operand, BINDS_PREFIX));
}

static NOINLINE struct code write_constructor(struct writer *w, const struct tree_expression *e)
{
   const struct type *type = e->type, *first = e->operands[0]->type;
   bool is_alone = e->operand_count == 1;
   if (first == type || (is_alone && !type_is_matrix(type) && !type_is_matrix(first) &&
                         (first->size == 1 || first->size == type->size)))
      return write_conversion(w, e);

   struct text text = {.arena = w->arena};
   text_printf(&text, "%s(", hlsl_type(w, type));
   if (is_alone && type_is_matrix(type) && (first->size == 1 || type_is_matrix(first))) {
      struct typed_text from = {hlsl_stable(w, e->operands[0]), first};
      for (unsigned column = 0; column < type->columns; column++) {
         text_add(&text, column ? ", " : "");
         add_column(w, &text, from, type, column);
      }
   } else {
      for (unsigned i = 0, left = type->size; left; i++) {
         unsigned count = MIN2(left, e->operands[i]->type->size);
         text_add(&text, i ? ", " : "");
         add_components(w, &text, e->operands[i], count);
         left -= count;
      }
   }
   text_add(&text, ")");
   return (struct code){text.bytes, BINDS_POSTFIX};
}

static NOINLINE struct code write_aggregate(struct writer *w, const struct tree_expression *e)
{
   struct text text = {.arena = w->arena};
   for (unsigned i = 0; i < e->operand_count; i++)
      text_printf(&text, "%s%s", i ? ", " : "{", hlsl_initializer(w, e->operands[i]).text);
   text_add(&text, "}");
   return (struct code){text.bytes, BINDS_POSTFIX};
}

/* ---- Selections ---- */

static struct code chain(struct writer *w, unsigned count, const char *const *tests,
                         const char *const *values)
{
   struct text text = {.arena = w->arena};
   for (unsigned i = 0; i + 1 < count; i++)
      text_printf(&text, "%s ? %s : ", tests[i], values[i]);
   text_add(&text, values[count - 1]);
   return (struct code){text.bytes, count > 1 ? BINDS_SELECT : BINDS_POSTFIX};
}

struct code hlsl_choice(struct writer *w, const struct type *type, unsigned count,
                        const char *const *tests, const char *const *values)
{
   if (count == 1 || (type->columns == 1 && (!w->must_branch || type->kind == TYPE_BOOL)))
      return chain(w, count, tests, values);
   const char *name = hlsl_temporary(w, type, values[count - 1]);
   for (unsigned i = count - 1; i--;)
      hlsl_line(w, FORMAT(w, "%s (%s) %s = %s;", hlsl_if(w), tests[i], name, values[i]));
   return (struct code){name, BINDS_POSTFIX};
}

/* Whether it is made of constants alone. Model 3 has none that is not finite. */
static bool is_finite(const struct tree_expression *e)
{
   for (unsigned i = 0; i < e->operand_count; i++)
      if (!is_finite(e->operands[i]))
         return false;
   return e->kind == TREE_CONSTANT || e->kind == TREE_CONSTRUCT;
}

static NOINLINE struct code write_select(struct writer *w, const struct tree_expression *e)
{
   const struct tree_expression *condition = e->operands[0], *yes = e->operands[1],
                                *no = e->operands[2];
   bool is_and = hlsl_is_literal_bool(no, false);
   if (is_and || hlsl_is_literal_bool(yes, true)) {
      enum precedence binds = is_and ? BINDS_AND : BINDS_OR;
      const char *left = hlsl_operand(w, condition, binds);
      return CODE(w, binds, "%s %s %s", left, is_and ? "&&" : "||",
                  hlsl_operand(w, is_and ? yes : no, binds));
   }
   const char *test = hlsl_operand(w, condition, BINDS_OR);
   bool is_vector = e->type->columns == 1;
   const char *values[2];
   values[0] = hlsl_operand(w, yes, is_vector ? BINDS_OR : BINDS_SELECT);
   values[1] = hlsl_initializer(w, no).text;
   if (is_vector && is_finite(yes) && is_finite(no))
      return chain(w, 2, &test, values);
   return hlsl_choice(w, e->type, 2, &test, values);
}

struct code hlsl_initializer(struct writer *w, const struct tree_expression *e)
{
   hlsl_check_size(w);
   if (lies_in_buffer(e))
      return hlsl_read_uniform(w, e);
   switch (e->kind) {
   case TREE_CONSTANT:
      return write_constant(w, e);
   case TREE_VARIABLE:
      return hlsl_read(w, e->variable);
   case TREE_OPERATION:
      return hlsl_operation(w, e);
   case TREE_TEXTURE:
      return hlsl_texture(w, e);
   case TREE_CONSTRUCT:
      return type_is_aggregate(e->type) ? write_aggregate(w, e) : write_constructor(w, e);
   case TREE_SELECT:
      return write_select(w, e);
   default:
      return write_part(w, e);
   }
}

struct code hlsl_expression(struct writer *w, const struct tree_expression *e)
{
   struct code code = hlsl_initializer(w, e);
   if (code.text[0] == '{')
      code.text = hlsl_temporary(w, e->type, code.text);
   return code;
}
