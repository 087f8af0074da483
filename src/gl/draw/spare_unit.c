#include "gl/draw/spare_unit.h"

#include <stdlib.h>

#include "compiler/program.h"

static bool has_to_move(const struct executable *executable, const struct uniform_slot *sampler)
{
   if (!sampler->variable->shadow || !(sampler->variable->stages >> ARBSL_STAGE_FRAGMENT & 1))
      return false;
   for (size_t i = 0; i < executable->sampler_count; i++)
      if (samplers_collide(executable, sampler, &executable->slots[i]))
         return true;
   return false;
}

struct spare_unit find_spare_unit(const struct context *gl, const struct executable *executable)
{
   const struct uniform_slot *moved = NULL;
   uint64_t free_units = (1ull << MIN2(gl->offer.profile.texture_image_units, 32)) - 1;
   for (size_t i = 0; i < executable->sampler_count; i++) {
      const struct uniform_slot *sampler = &executable->slots[i];
      free_units &= ~(1ull << MIN2(executable->values[sampler->first_value].u, 32));
      moved = has_to_move(executable, sampler) ? sampler : moved;
   }
   if (!moved || !free_units)
      return (struct spare_unit){0};
   return (struct spare_unit){__builtin_ctzll(free_units), moved->variable->target};
}

union arbsl_scalar *values_with_spare_unit(const struct executable *executable,
                                           const struct spare_unit *spare)
{
   size_t size = executable->program->uniform_count * sizeof *executable->values;
   union arbsl_scalar *values = malloc(size);
   if (!values)
      return NULL;
   memcpy(values, executable->values, size);
   for (size_t i = 0; i < executable->sampler_count; i++)
      if (has_to_move(executable, &executable->slots[i]))
         values[executable->slots[i].first_value].u = spare->index;
   return values;
}

void lend_spare_unit(struct spare_unit *spare)
{
   if (!spare->index)
      return;
   GLenum active = host_integer(GL_ACTIVE_TEXTURE);
   host.glActiveTexture(GL_TEXTURE0);
   GLuint wanted = bound_host_texture(spare->target);
   host.glActiveTexture(GL_TEXTURE0 + spare->index);
   spare->texture = bound_host_texture(spare->target);
   host.glBindTexture(host_texture_target(spare->target), wanted);
   host.glActiveTexture(active);
}

void restore_spare_unit(const struct spare_unit *spare)
{
   if (!spare->index)
      return;
   GLenum active = host_integer(GL_ACTIVE_TEXTURE);
   host.glActiveTexture(GL_TEXTURE0 + spare->index);
   host.glBindTexture(host_texture_target(spare->target), spare->texture);
   host.glActiveTexture(active);
}
