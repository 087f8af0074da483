#include "compiler/tree/tree.h"

struct validator {
   struct compiler *c;
   const struct tree_shader *shader;
   bool *in_scope; /* by variable index */
   VECTOR(const struct tree_statement *) labels;
};

static void require(struct validator *v, const struct position *at, bool holds, const char *rule)
{
   if (!holds)
      compiler_fail(v->c, *at, "internal error: the IR tree breaks the rule that %s", rule);
}

/* Structs of different shader objects are different types, so shapes are compared. */
static bool same_shape(const struct type *a, const struct type *b)
{
   return a->kind == b->kind && a->size == b->size && a->rows == b->rows;
}

static bool is_scalar(const struct tree_expression *e, enum type_kind kind)
{
   return e->type == type_basic(kind, 1, 1);
}

static bool operands_suit(const struct tree_expression *e)
{
   const struct type *first = e->operand_count ? e->operands[0]->type : NULL;
   if (!first)
      return e->kind == TREE_CONSTANT || e->kind == TREE_VARIABLE;
   switch (e->kind) {
   case TREE_FIELD:
      return first->kind == TYPE_STRUCT && e->field < first->length &&
             same_shape(e->type, first->fields[e->field].type);
   case TREE_SWIZZLE:
      for (unsigned i = 0; i < e->type->size; i++)
         if (e->swizzle[i] >= first->rows)
            return false;
      return e->type->kind == first->kind;
   case TREE_INDEX:
      return same_shape(e->type, type_indexed(first)) && is_scalar(e->operands[1], TYPE_INT);
   case TREE_TEXTURE:
      return first->kind == TYPE_SAMPLER;
   case TREE_SELECT:
      return is_scalar(e->operands[0], TYPE_BOOL) && same_shape(e->type, e->operands[1]->type) &&
             same_shape(e->type, e->operands[2]->type);
   default:
      return e->kind == TREE_CONSTRUCT || (e->kind == TREE_OPERATION && e->operation != OP_NONE);
   }
}

static void validate_expression(struct validator *v, const struct tree_expression *e)
{
   require(v, e->position, e->type->size > 0, "every value has a size");
   require(v, e->position, operands_suit(e), "operands suit their expression");
   if (e->kind == TREE_VARIABLE)
      require(v, e->position, e->variable->is_global || v->in_scope[e->variable->index],
              "a variable is used in its scope");
   for (unsigned i = 0; i < e->operand_count; i++)
      validate_expression(v, e->operands[i]);
}

static bool is_writable(const struct tree_expression *target)
{
   const struct tree_expression *whole = tree_whole(target);
   return whole->kind == TREE_VARIABLE && (whole->variable->storage == STORAGE_PRIVATE ||
                                           whole->variable->storage == STORAGE_OUTPUT);
}

static bool encloses(const struct validator *v, const struct tree_statement *label)
{
   VECTOR_FOREACH (open, &v->labels)
      if (*open == label)
         return true;
   return false;
}

static void validate_statements(struct validator *v, const struct tree_statement *list)
{
   for (const struct tree_statement *s = list; s; s = s->next) {
      switch (s->kind) {
      case TREE_DECLARE:
         v->in_scope[s->variable->index] = true;
         break;
      case TREE_ASSIGN:
         validate_expression(v, s->target);
         validate_expression(v, s->value);
         require(v, s->position, is_writable(s->target), "a target can be written");
         require(v, s->position, same_shape(s->target->type, s->value->type),
                 "a value has its target's type");
         break;
      case TREE_IF:
         validate_expression(v, s->value);
         require(v, s->position, is_scalar(s->value, TYPE_BOOL), "a condition is a bool");
         validate_statements(v, s->body);
         validate_statements(v, s->otherwise);
         break;
      case TREE_BLOCK:
      case TREE_LOOP:
         VECTOR_PUSH(v->c->scratch, &v->labels, s);
         validate_statements(v, s->body);
         v->labels.count--;
         break;
      case TREE_JUMP:
         require(v, s->position, encloses(v, s->label), "a jump is inside its label");
         break;
      case TREE_DISCARD:
         require(v, s->position, v->shader->stage == ARBSL_STAGE_FRAGMENT,
                 "only fragments are discarded");
         break;
      }
   }
   for (const struct tree_statement *s = list; s; s = s->next)
      if (s->kind == TREE_DECLARE)
         v->in_scope[s->variable->index] = false;
}

void tree_validate(struct compiler *c, const struct tree_shader *shader)
{
   struct validator v = {
      .c = c, .shader = shader, .in_scope = ARENA_ARRAY(c->scratch, bool, shader->variables.count)};
   validate_statements(&v, shader->body);
}
