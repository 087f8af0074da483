#include "compiler/arb/recipe.h"

value_list arb_local_values(const struct arb_program *p)
{
   struct ssa_value **values =
      ARENA_ARRAY(p->g->c->scratch, struct ssa_value *, 4 * p->local_count);
   VECTOR_FOREACH (parameter, &p->parameters)
      for (unsigned i = 0; i < parameter->count && !parameter->is_literal; i++)
         values[4 * parameter->local + i] = parameter->values[i];
   return values;
}

void recipe_write(struct recipe *recipe, const struct arb_program *p)
{
   *recipe = recipe_make(p->g, arb_local_values(p), 4 * p->local_count);
}
