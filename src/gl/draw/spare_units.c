#include "gl/draw/spare_units.h"

#include <stdlib.h>

#include "compiler/program.h"

static bool is_left_on_unit_0(const struct executable *executable,
                              const struct uniform_slot *sampler)
{
   return sampler->variable->stages >> ARBSL_STAGE_FRAGMENT & 1 &&
          executable->program->is_sampled[sampler->first_value] &&
          !executable->values[sampler->first_value].u;
}

static const struct spare_unit *find_spare(const struct spare_units *spares,
                                           const struct arbsl_variable *sampler)
{
   for (const struct spare_unit *spare = spares->list; spare < spares->list + spares->count;
        spare++)
      if (spare->type->target == sampler->target && spare->type->shadow == sampler->shadow)
         return spare;
   return NULL;
}

void find_spare_units(const struct context *gl, const struct executable *executable,
                      struct spare_units *spares)
{
   spares->count = 0;
   if (!executable->program->is_sampled)
      return;
   const struct uniform_slot *end = executable->slots + executable->sampler_count, *first = NULL;
   uint32_t free_units = (uint32_t)((1ull << MIN2(gl->offer.profile.texture_image_units, 32)) - 1);
   for (const struct uniform_slot *sampler = executable->slots; sampler < end; sampler++)
      if (executable->values[sampler->first_value].u < 32)
         free_units &= ~(1u << executable->values[sampler->first_value].u);

   for (const struct uniform_slot *sampler = executable->slots; sampler < end && free_units;
        sampler++) {
      if (!is_left_on_unit_0(executable, sampler))
         continue;
      first = first ? first : sampler;
      if (!samplers_collide(executable, first, sampler) || find_spare(spares, sampler->variable))
         continue;
      spares->list[spares->count++] =
         (struct spare_unit){.unit = __builtin_ctz(free_units), .type = sampler->variable};
      free_units &= free_units - 1;
   }
}

union arbsl_scalar *values_with_spare_units(const struct executable *executable,
                                            const struct spare_units *spares)
{
   size_t size = executable->program->uniform_count * sizeof *executable->values;
   union arbsl_scalar *values = malloc(size);
   if (!values)
      return NULL;
   memcpy(values, executable->values, size);
   for (size_t i = 0; i < executable->sampler_count; i++) {
      const struct uniform_slot *sampler = &executable->slots[i];
      const struct spare_unit *spare = find_spare(spares, sampler->variable);
      if (spare && is_left_on_unit_0(executable, sampler))
         values[sampler->first_value].u = spare->unit;
   }
   return values;
}

static GLuint bound_texture(unsigned unit, const struct spare_unit *spare)
{
   host.glActiveTexture(GL_TEXTURE0 + unit);
   return bound_host_texture(spare->type->target);
}

void lend_spare_units(struct spare_units *spares)
{
   if (!spares->count)
      return;
   GLenum active = host_integer(GL_ACTIVE_TEXTURE);
   for (struct spare_unit *spare = spares->list; spare < spares->list + spares->count; spare++) {
      GLuint wanted = bound_texture(0, spare);
      spare->texture = bound_texture(spare->unit, spare);
      host.glBindTexture(host_texture_target(spare->type->target), wanted);
   }
   host.glActiveTexture(active);
}

void restore_spare_units(const struct spare_units *spares)
{
   if (!spares->count)
      return;
   GLenum active = host_integer(GL_ACTIVE_TEXTURE);
   for (const struct spare_unit *spare = spares->list; spare < spares->list + spares->count;
        spare++) {
      host.glActiveTexture(GL_TEXTURE0 + spare->unit);
      host.glBindTexture(host_texture_target(spare->type->target), spare->texture);
   }
   host.glActiveTexture(active);
}
