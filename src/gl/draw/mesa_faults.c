#include "gl/draw/mesa_faults.h"

bool loses_flat_shading(const struct context *gl, const struct variant *variant,
                        const struct draw *draw)
{
   return host_has_fault(gl, FAULT_IGNORES_FLAT_SHADING) && variant->reads_colors &&
          draw->mode != GL_POINTS && host_integer(GL_SHADE_MODEL) == GL_FLAT;
}

bool loses_depth_mode(const struct context *gl, const struct executable *executable)
{
   if (!host_has_fault(gl, FAULT_IGNORES_ALPHA_DEPTH_MODE) || !gl->group->has_alpha_depth_mode)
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
   if (host_has_fault(gl, FAULT_DEFERS_BITMAPS) && draw->kind == DRAW_PIXELS &&
       !draw->call->facts.type)
      host.glFlush();
}
