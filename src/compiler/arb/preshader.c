#include "compiler/arb/preshader.h"

value_list arb_local_values(const struct arb_program *p)
{
   struct ssa_value **values =
      ARENA_ARRAY(p->g->c->scratch, struct ssa_value *, 4 * p->local_count);
   VECTOR_FOREACH (parameter, &p->parameters)
      for (unsigned i = 0; i < parameter->count && !parameter->is_literal; i++)
         values[4 * parameter->local + i] = parameter->values[i];
   return values;
}

void preshader_write(struct preshader *preshader, const struct arb_program *p)
{
   *preshader = preshader_make(p->g, arb_local_values(p), 4 * p->local_count);
}
