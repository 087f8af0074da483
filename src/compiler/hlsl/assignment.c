/* Assignments, and the stores through a variable index that Direct3D lacks. */
#include "compiler/hlsl/writer.h"

bool hlsl_may_defer(const struct writer *w, const struct tree_expression *target)
{
   if (target->kind != TREE_VARIABLE)
      return false;
   const struct variable_facts *facts = &w->analysis.variables[target->variable->index];
   return facts->is_argument || (target->variable->is_temporary && facts->reads == 1);
}

/* Only model 4 can store through a variable index, and only into an array. */
static bool needs_search(const struct writer *w, const struct tree_expression *part)
{
   return part->kind == TREE_INDEX && !hlsl_fixed_index(part, &(unsigned){0}) &&
          (w->is_model3 || part->operands[0]->type->kind != TYPE_ARRAY);
}

static bool is_addressable(const struct writer *w, const struct tree_expression *target)
{
   for (; tree_is_part(target); target = target->operands[0])
      if (needs_search(w, target))
         return false;
   return true;
}

/* HLSL cannot store into an element of a swizzle, so the index goes through it instead. */
static const char *unswizzled(struct writer *w, const struct tree_expression *swizzle,
                              const char *index)
{
   union arbsl_scalar components[4];
   for (unsigned i = 0; i < swizzle->type->size; i++)
      components[i].i = swizzle->swizzle[i];
   const struct type *type = VECTOR_TYPE(TYPE_INT, swizzle->type->size);
   return FORMAT(w, "%s[%s]", hlsl_literal(w, type, components).text, index);
}

/* Adds to `search` an unrolled loop for each index that needs one. */
static const char *searched_target(struct writer *w, const struct tree_expression *e,
                                   struct text *search)
{
   if (is_addressable(w, e))
      return hlsl_expression(w, e).text;
   const struct tree_expression *whole = e->operands[0];
   if (!needs_search(w, e)) {
      const char *text = searched_target(w, whole, search);
      return FORMAT(w, "%s%s", text, hlsl_part_suffix(w, e));
   }
   const char *wanted = hlsl_operand(w, e->operands[1], BINDS_ORDER);
   for (; whole->kind == TREE_SWIZZLE; whole = whole->operands[0])
      wanted = unswizzled(w, whole, wanted);
   /* The store may change what the index reads. */
   if (strpbrk(wanted, "[.("))
      wanted = hlsl_temporary(w, e->operands[1]->type, wanted);

   const char *text = searched_target(w, whole, search), *counter = hlsl_local_name(w, "k");
   const char *arguments[] = {counter, FORMAT(w, "%u", type_index_count(whole->type)), wanted,
                              hlsl_if(w)};
   text_add(search,
            hlsl_fill(w, "[unroll] for (int $0 = 0; $0 < $1; $0++) $3 ($0 == $2) ", arguments));
   return FORMAT(w, "%s[%s]", text, counter);
}

static const char *spelled(struct writer *w, const struct tree_statement *s)
{
   const struct tree_expression *value = s->value;
   const char *compound = value->kind == TREE_OPERATION && value->operands[0] == s->target
                             ? hlsl_compound_operator(w, value)
                             : NULL;
   const char *target = hlsl_expression(w, s->target).text;
   if (!compound)
      return FORMAT(w, "%s = %s", target, hlsl_expression(w, value).text);
   double amount;
   if (strchr("+-", compound[0]) && s->target->type->size == 1 &&
       hlsl_constant_number(value->operands[1], &amount) && amount == 1)
      return FORMAT(w, "%s%s%s", target, compound, compound);
   return FORMAT(w, "%s %s= %s", target, compound, hlsl_expression(w, value->operands[1]).text);
}

const char *hlsl_simple_assignment(struct writer *w, const struct tree_statement *s)
{
   return is_addressable(w, s->target) ? spelled(w, s) : NULL;
}

/* A sampler has no value: the variable comes to stand for the uniform. */
static void alias_samplers(struct writer *w, const struct tree_statement *s)
{
   struct sampler_place place = hlsl_sampler_place(w, s->value);
   struct variable *v = &w->variables[s->target->variable->index];
   if (place.selector) {
      const char *name = hlsl_local_name(w, "choice");
      w->function->lines.items[v->selector_line].text = FORMAT(w, "int %s = 0;", name);
      hlsl_line(w, FORMAT(w, "%s = %s;", name, place.selector));
      place.selector = name;
   }
   v->samplers = place;
}

/* The first mention of a variable in its own scope becomes its declaration. */
static bool write_initialization(struct writer *w, const struct tree_statement *s)
{
   if (s->target->kind != TREE_VARIABLE)
      return false;
   const struct tree_variable *variable = s->target->variable;
   const struct variable *v = &w->variables[variable->index];
   if (v->name || v->scope != w->function->scope)
      return false;
   struct code value = hlsl_initializer(w, s->value);
   if (!hlsl_initialize(w, variable, value, hlsl_may_defer(w, s->target) && hlsl_is_short(value))) {
      /* The value reads the variable. */
      if (value.text[0] == '{')
         value.text = hlsl_temporary(w, variable->type, value.text);
      hlsl_flush(w);
      hlsl_line(w, FORMAT(w, "%s = %s;", v->name, value.text));
   }
   return true;
}

void hlsl_assignment(struct writer *w, const struct tree_statement *s)
{
   if (type_holds_sampler(s->target->type))
      alias_samplers(w, s);
   if (!hlsl_has_data(s->target->type) || write_initialization(w, s))
      return;
   const char *text = hlsl_simple_assignment(w, s);
   if (!text) {
      struct text search = {.arena = w->arena};
      const char *target = searched_target(w, s->target, &search);
      text = FORMAT(w, "%s%s = %s", search.bytes, target, hlsl_stable(w, s->value));
   }
   hlsl_flush(w);
   hlsl_line(w, FORMAT(w, "%s;", text));
}
