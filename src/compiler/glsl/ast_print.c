/* Prints the AST much like GLSL, with every conversion and every grouping written out. */
#include "compiler/glsl/ast_debug.h"

static void print_expression(struct text *text, const struct ast_expression *e);

static void print_arguments(struct text *text, const struct ast_expression *e)
{
   text_add(text, "(");
   for (unsigned i = 0; i < e->operand_count; i++) {
      text_add(text, i ? ", " : "");
      print_expression(text, e->operands[i]);
   }
   text_add(text, ")");
}

/* The operator, or the function, of a link in a chain. */
static const char *link_name(const struct ast_expression *e)
{
   if (e->kind != AST_OPERATION)
      return e->kind == AST_AND ? "&&" : e->kind == AST_OR ? "||" : ",";
   return operation_spelling(e->operation);
}

static bool is_word(const char *text)
{
   return text[0] >= 'a' && text[0] <= 'z';
}

/* Opens each link from the last to the first, and then closes them in the other order. */
static void print_chain(struct text *text, const struct ast_expression *e)
{
   VECTOR(const struct ast_expression *) links = {0};
   for (; ast_is_chained(e); e = e->operands[0]) {
      text_printf(text, "%s(", is_word(link_name(e)) ? link_name(e) : "");
      VECTOR_PUSH(text->arena, &links, e);
   }
   print_expression(text, e);
   while (links.count) {
      e = VECTOR_POP(&links);
      if (is_word(link_name(e)) || e->kind == AST_SEQUENCE)
         text_add(text, ", ");
      else
         text_printf(text, " %s ", link_name(e));
      print_expression(text, e->operands[1]);
      text_add(text, ")");
   }
}

static void print_assignment(struct text *text, const struct ast_expression *e)
{
   const char *spelling = operation_spelling(e->operation);
   text_add(text, "(");
   print_expression(text, e->operands[0]);
   if (e->kind == AST_POSTFIX) {
      text_printf(text, "%s%s", spelling, spelling);
   } else {
      text_printf(text, " %s= ", spelling);
      print_expression(text, e->operands[1]);
   }
   text_add(text, ")");
}

static void print_part(struct text *text, const struct ast_expression *e)
{
   print_expression(text, e->operands[0]);
   text_add(text, e->kind == AST_INDEX ? "[" : ".");
   if (e->kind == AST_FIELD)
      text_add(text, e->operands[0]->type->fields[e->field].name);
   for (unsigned i = 0; e->kind == AST_SWIZZLE && i < e->type->size; i++)
      text_append(text, &"xyzw"[e->swizzle[i]], 1);
   if (e->kind == AST_INDEX) {
      print_expression(text, e->operands[1]);
      text_add(text, "]");
   }
}

static void print_expression(struct text *text, const struct ast_expression *e)
{
   if (ast_is_chained(e)) {
      print_chain(text, e);
      return;
   }
   switch (e->kind) {
   case AST_CONSTANT:
      type_print_value(text, e->type, e->value);
      return;
   case AST_VARIABLE:
      text_add(text, e->variable->name);
      return;
   case AST_FIELD:
   case AST_SWIZZLE:
   case AST_INDEX:
      print_part(text, e);
      return;
   case AST_ASSIGN:
   case AST_POSTFIX:
      print_assignment(text, e);
      return;
   case AST_OPERATION:
      text_add(text, operation_spelling(e->operation));
      break;
   case AST_TEXTURE:
      texture_form_print(text, e->texture);
      break;
   case AST_CONSTRUCT:
      type_print(text, e->type);
      break;
   case AST_MODF:
      text_add(text, "modf");
      break;
   case AST_CALL:
      text_add(text, e->function->name);
      break;
   default:
      text_add(text, "?:");
      break;
   }
   print_arguments(text, e);
}

static void print_variable(struct text *text, const struct ast_variable *variable)
{
   static const char *const storages[] = {
      [STORAGE_PRIVATE] = "",     [STORAGE_UNIFORM] = "uniform ", [STORAGE_STATE] = "state ",
      [STORAGE_INPUT] = "input ", [STORAGE_OUTPUT] = "output ",
   };
   static const char *const directions[] = {"", "in ", "out ", "inout "};
   static const char *const interpolations[] = {"", "flat ", "noperspective "};
   static const char *const precisions[] = {"", "lowp ", "mediump ", "highp "};
   if (variable->has_location)
      text_printf(text, "at %u ", variable->location);
   text_printf(text, "%s%s%s%s%s%s%s", variable->is_invariant ? "invariant " : "",
               interpolations[variable->interpolation], variable->is_centroid ? "centroid " : "",
               variable->is_read_only ? "const " : "", storages[variable->storage],
               directions[variable->direction], precisions[variable->precision]);
   type_print(text, variable->type);
   if (variable->name)
      text_printf(text, " %s", variable->name);
   if (variable->value) {
      text_add(text, " = ");
      type_print_value(text, variable->type, variable->value);
   }
}

static void print_clause(struct text *text, const char *before, const struct ast_expression *e)
{
   if (!e)
      return;
   text_add(text, before);
   print_expression(text, e);
}

static void print_statements(struct text *text, const struct ast_statement *list, int depth)
{
   static const struct {
      const char *word, *before_expression;
   } forms[] = {
      [AST_EVALUATE] = {.word = "", .before_expression = ""},
      [AST_DECLARE] = {.word = "", .before_expression = " = "},
      [AST_BLOCK] = {.word = "block"},
      [AST_IF] = {.word = "if", .before_expression = " "},
      [AST_LOOP] = {.word = "loop", .before_expression = " while "},
      [AST_BREAK] = {.word = "break"},
      [AST_CONTINUE] = {.word = "continue"},
      [AST_RETURN] = {.word = "return", .before_expression = " "},
      [AST_DISCARD] = {.word = "discard"},
      [AST_FIRST_OF] = {.word = "first of"},
      [AST_SWITCH] = {.word = "switch", .before_expression = " "},
      [AST_CASE] = {.word = "case", .before_expression = " "},
   };
   for (const struct ast_statement *s = list; s; s = s->next) {
      text_printf(text, "%*s%s%s", 3 * depth, "", forms[s->kind].word,
                  s->tests_last ? " once, then" : "");
      if (s->variable)
         print_variable(text, s->variable);
      print_clause(text, forms[s->kind].before_expression, s->expression);
      print_clause(text, " step ", s->step);
      text_add(text, "\n");
      print_statements(text, s->body, depth + 1);
      if (s->otherwise)
         text_printf(text, "%*selse\n", 3 * depth, "");
      print_statements(text, s->otherwise, depth + 1);
   }
}

static void print_function(struct text *text, const struct ast_function *function)
{
   type_print(text, function->return_type);
   text_printf(text, " %s(", function->name);
   for (unsigned i = 0; i < function->parameter_count; i++) {
      text_add(text, i ? ", " : "");
      print_variable(text, function->parameters[i]);
   }
   text_add(text, function->is_defined ? ")\n" : ") defined elsewhere\n");
   print_statements(text, function->body, 1);
}

void ast_print(struct text *text, const struct arbsl_shader *shader)
{
   VECTOR_FOREACH (variable, &shader->globals) {
      print_variable(text, *variable);
      text_add(text, "\n");
   }
   if (shader->initializers)
      text_add(text, "initializers\n");
   print_statements(text, shader->initializers, 1);
   VECTOR_FOREACH (function, &shader->functions)
      print_function(text, *function);
}
