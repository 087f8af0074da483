/* The varyings that a stage declares, of which the tree has only those that it uses. */
#include <stdlib.h>

#include "compiler/hlsl/varyings.h"
#include "compiler/shader.h"

/* Among those of one name, one that has a size comes first. */
static int compare_declarations(const void *left, const void *right)
{
   const struct tree_variable *a = left, *b = right;
   int order = strcmp(a->name, b->name);
   return order ? order : type_is_unsized(a->type) - type_is_unsized(b->type);
}

static variable_list list_declarations(struct writer *w, enum storage storage)
{
   variable_list list = {0};
   VECTOR_FOREACH (shader, &w->program->shaders) {
      VECTOR_FOREACH (item, &(*shader)->globals) {
         const struct ast_variable *global = *item;
         if (global->storage == storage && !global->is_builtin)
            VECTOR_PUSH(w->arena, &list,
                        (struct tree_variable){.name = global->name,
                                               .type = global->type,
                                               .storage = storage,
                                               .is_centroid = global->is_centroid,
                                               .interpolation = global->interpolation,
                                               .position = &global->position});
      }
   }
   if (list.count)
      qsort(list.items, list.count, sizeof *list.items, compare_declarations);
   return list;
}

static const struct tree_variable *find_used(const struct writer *w,
                                             const struct tree_variable *declared)
{
   VECTOR_FOREACH (variable, &w->shader->variables)
      if ((*variable)->storage == declared->storage && !strcmp((*variable)->name, declared->name))
         return *variable;
   return NULL;
}

variable_list hlsl_declared_varyings(struct writer *w, enum storage storage)
{
   unsigned free_slot = VARYING_USER;
   VECTOR_FOREACH (variable, &w->shader->variables)
      if ((*variable)->storage == storage)
         free_slot = MAX2(free_slot, (*variable)->location + type_slot_count((*variable)->type));

   variable_list declarations = list_declarations(w, storage), list = {0};
   VECTOR_FOREACH (declared, &declarations) {
      if (list.count && !strcmp(VECTOR_LAST(&list).name, declared->name))
         continue;
      if (type_is_unsized(declared->type))
         compiler_fail(w->c, *declared->position,
                       "'%s' needs a size, unless both stages are translated together",
                       declared->name);
      const struct tree_variable *used = find_used(w, declared);
      declared->location = free_slot;
      free_slot += used ? 0 : type_slot_count(declared->type);
      VECTOR_PUSH(w->arena, &list, *(used ? used : declared));
   }
   return list;
}
