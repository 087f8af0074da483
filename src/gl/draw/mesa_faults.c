#include "gl/draw/mesa_faults.h"

bool loses_flat_shading(struct context *gl, const struct variant *variant, const struct draw *draw)
{
   return host_has_fault(gl, FAULT_IGNORES_FLAT_SHADING) && variant->reads_colors &&
          draw->mode != GL_POINTS && settings(gl)->shade_model == GL_FLAT;
}

bool loses_depth_mode(const struct context *gl, const struct executable *executable)
{
   bool loses = false;
   for (size_t i = 0;
        host_has_fault(gl, FAULT_IGNORES_ALPHA_DEPTH_MODE) && i < executable->sampler_count; i++)
      loses |= texture_integer(sampled_texture(gl, executable, &executable->slots[i]),
                               TEXTURE_DEPTH_MODE) == GL_ALPHA;
   return loses;
}

void finish_bitmap(const struct context *gl, const struct draw *draw)
{
   if (host_has_fault(gl, FAULT_DEFERS_BITMAPS) && draw->kind == DRAW_PIXELS &&
       !draw->call->facts.type)
      host.glFlush();
}
