#include "gl/draw/spare_unit.h"

#include <stdlib.h>

#include "compiler/program.h"

bool needs_spare_unit(const struct executable *executable, const struct uniform_slot *sampler)
{
   if (!sampler->variable->shadow || !(sampler->variable->stages >> ARBSL_STAGE_FRAGMENT & 1))
      return false;
   for (size_t i = 0; i < executable->sampler_count; i++)
      if (samplers_collide(executable, sampler, &executable->slots[i]))
         return true;
   return false;
}

unsigned find_spare_unit(const struct context *gl, const struct executable *executable)
{
   bool is_needed = false;
   uint64_t free_units = (1ull << MIN2(gl->caps.profile.texture_image_units, 32)) - 1;
   for (size_t i = 0; i < executable->sampler_count; i++) {
      const struct uniform_slot *sampler = &executable->slots[i];
      free_units &= ~(1ull << MIN2(executable->values[sampler->first_value].u, 32));
      is_needed |= needs_spare_unit(executable, sampler);
   }
   return is_needed && free_units ? __builtin_ctzll(free_units) : 0;
}

union arbsl_scalar *values_with_spare_unit(const struct executable *executable, unsigned spare)
{
   size_t size = executable->program->uniform_count * sizeof *executable->values;
   union arbsl_scalar *values = malloc(size);
   if (!values)
      return NULL;
   memcpy(values, executable->values, size);
   for (size_t i = 0; i < executable->sampler_count; i++)
      if (needs_spare_unit(executable, &executable->slots[i]))
         values[executable->slots[i].first_value].u = spare;
   return values;
}
