#include "gl/draw/mesa_faults.h"

bool loses_flat_shading(const struct variant *variant, const struct draw *draw)
{
   return variant->reads_colors && draw->mode != GL_POINTS &&
          host_integer(GL_SHADE_MODEL) == GL_FLAT;
}

bool loses_depth_mode(const struct context *gl, const struct executable *executable)
{
   if (!gl->group->has_alpha_depth_mode)
      return false;
   GLenum active = host_integer(GL_ACTIVE_TEXTURE);
   GLint mode = 0;
   for (size_t i = 0; i < executable->sampler_count && mode != GL_ALPHA; i++) {
      const struct uniform_slot *slot = &executable->slots[i];
      host.glActiveTexture(GL_TEXTURE0 + executable->values[slot->first_value].u);
      host.glGetTexParameteriv(host_texture_target(slot->variable->target), GL_DEPTH_TEXTURE_MODE,
                               &mode);
   }
   host.glActiveTexture(active);
   return mode == GL_ALPHA;
}

void finish_bitmap(const struct context *gl, const struct draw *draw)
{
   if (gl->offer.host_is_mesa && draw->kind == DRAW_PIXELS && !draw->call->facts.type)
      host.glFlush();
}
