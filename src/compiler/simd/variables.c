#include "compiler/simd/variables.h"

#include "compiler/program.h"
#include "compiler/tree/tree.h"

static struct named_variable describe_uniform(const struct arbsl_variable *uniform)
{
   unsigned size = uniform->base == ARBSL_SAMPLER ? 1 : uniform->rows * uniform->columns;
   return (struct named_variable){.name = uniform->name,
                                  .storage = STORAGE_UNIFORM,
                                  .base = uniform->base,
                                  .location = uniform->location,
                                  .size = size * MAX2(uniform->length, 1),
                                  .element_size = size};
}

/* A varying that is a struct is listed field by field. */
static void describe(struct compiler *c, variable_list *list, struct tree_variable variable)
{
   const struct type *type = variable.type, *element = type_without_array(type);
   if (type->kind != TYPE_STRUCT || variable.storage == STORAGE_STATE) {
      VECTOR_PUSH(c->arena, list,
                  {variable.name, variable.storage,
                   type_is_basic(element) ? (enum arbsl_base_type)element->kind : ARBSL_FLOAT,
                   variable.location, type->size, element->size,
                   variable.is_packed ? 4 : element->rows});
      return;
   }
   const char *name = variable.name;
   for (const struct field *field = type->fields; field < type->fields + type->length; field++) {
      variable.name = arena_printf(c->scratch, "%s.%s", name, field->name);
      variable.type = field->type;
      describe(c, list, variable);
      variable.location += type_slot_count(field->type);
   }
}

/* A variable that only a dead branch names is active, but not in the tree. It gets no real slot. */
static void add_idle(struct compiler *c, variable_list *list, unsigned first,
                     const struct arbsl_variable *variable, enum storage storage)
{
   enum { NO_SLOT = 1 << 24 };
   for (unsigned i = first; i < list->count; i++)
      if (!strcmp(list->items[i].name, variable->name))
         return;
   unsigned size = variable->rows * variable->columns;
   VECTOR_PUSH(c->arena, list,
               {variable->name, storage, variable->base, NO_SLOT, size * MAX2(variable->length, 1),
                size, variable->rows});
}

variable_list list_variables(struct compiler *c, const struct arbsl_program *program,
                             enum arbsl_stage stage)
{
   variable_list list = {0};
   VECTOR_FOREACH (uniform, &program->variables[ARBSL_UNIFORMS])
      if (uniform->location >= 0)
         VECTOR_PUSH(c->arena, &list, describe_uniform(uniform));
   unsigned first = list.count;
   VECTOR_FOREACH (variable, &program->trees[stage]->variables)
      if ((*variable)->storage != STORAGE_PRIVATE && (*variable)->storage != STORAGE_UNIFORM)
         describe(c, &list, **variable);
   /* A stage reads one list, and writes the next. */
   for (unsigned writes = 0; writes < 2; writes++)
      VECTOR_FOREACH (variable, &program->variables[ARBSL_ATTRIBUTES + stage + writes])
         if (variable->stages >> stage & 1)
            add_idle(c, &list, first, variable, writes ? STORAGE_OUTPUT : STORAGE_INPUT);
   VECTOR_FOREACH (variable, &list)
      variable->name = arena_strdup(c->arena, variable->name);
   return list;
}
