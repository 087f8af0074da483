#include "compiler/tree/tree.h"

static void print_variable(struct text *text, const struct tree_variable *variable)
{
   text_add(text, variable->name);
   if (!variable->is_global)
      text_printf(text, "@%u", variable->index);
}

static void print_expression(struct text *text, const struct tree_expression *e)
{
   if (tree_is_part(e))
      print_expression(text, e->operands[0]);
   switch (e->kind) {
   case TREE_CONSTANT:
      type_print_value(text, e->type, e->value);
      return;
   case TREE_VARIABLE:
      print_variable(text, e->variable);
      return;
   case TREE_FIELD:
      text_printf(text, ".%s", e->operands[0]->type->fields[e->field].name);
      return;
   case TREE_SWIZZLE:
      text_add(text, ".");
      for (unsigned i = 0; i < e->type->size; i++)
         text_append(text, &"xyzw"[e->swizzle[i]], 1);
      return;
   case TREE_INDEX:
      text_add(text, "[");
      print_expression(text, e->operands[1]);
      text_add(text, "]");
      return;
   case TREE_OPERATION:
      text_add(text, operation_spelling(e->operation));
      break;
   case TREE_TEXTURE:
      texture_form_print(text, e->texture);
      break;
   case TREE_CONSTRUCT:
      type_print(text, e->type);
      break;
   case TREE_SELECT:
      text_add(text, "select");
      break;
   }
   for (unsigned i = 0; i < e->operand_count; i++) {
      text_add(text, i ? ", " : "(");
      print_expression(text, e->operands[i]);
   }
   text_add(text, ")");
}

static void print_declaration(struct text *text, const struct tree_variable *variable)
{
   static const char *const storages[] = {"var", "uniform", "state", "in", "out"};
   text_printf(text, "%s ", storages[variable->storage]);
   type_print(text, variable->type);
   text_add(text, " ");
   print_variable(text, variable);
   if (variable->storage != STORAGE_PRIVATE)
      text_printf(text, " at %u", variable->location);
}

static void print_statements(struct text *text, const struct tree_statement *list, int indent);

static void print_body(struct text *text, const struct tree_statement *list, int indent)
{
   text_add(text, " {\n");
   print_statements(text, list, indent + 3);
   text_printf(text, "%*s}", indent, "");
}

static void print_statements(struct text *text, const struct tree_statement *list, int indent)
{
   for (const struct tree_statement *s = list; s; s = s->next) {
      text_printf(text, "%*s", indent, "");
      switch (s->kind) {
      case TREE_DECLARE:
         print_declaration(text, s->variable);
         break;
      case TREE_ASSIGN:
         print_expression(text, s->target);
         text_add(text, " = ");
         print_expression(text, s->value);
         break;
      case TREE_IF:
         text_add(text, "if ");
         print_expression(text, s->value);
         print_body(text, s->body, indent);
         if (s->otherwise) {
            text_add(text, " else");
            print_body(text, s->otherwise, indent);
         }
         break;
      case TREE_BLOCK:
      case TREE_LOOP:
         text_printf(text, "%s L%u", s->kind == TREE_LOOP ? "loop" : "block", s->number);
         print_body(text, s->body, indent);
         break;
      case TREE_JUMP:
         text_printf(text, "leave L%u", s->label->number);
         break;
      case TREE_DISCARD:
         text_add(text, "discard");
         break;
      }
      text_add(text, "\n");
   }
}

void tree_print(struct text *text, const struct tree_shader *shader)
{
   VECTOR_FOREACH (variable, &shader->variables) {
      if ((*variable)->is_global) {
         print_declaration(text, *variable);
         text_add(text, "\n");
      }
   }
   print_statements(text, shader->body, 0);
}
