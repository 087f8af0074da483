/*
 * A host with one draw buffer draws once for each of the program's. Every pass must find the depth
 * and the stencil as the first did, so they are put back after all but the last.
 */
#include <stdlib.h>

#include "gl/context.h"
#include "gl/draw/draw.h"
#include "gl/pixel/transfer.h"
#include "gl/texture/upload.h"

struct saved_planes {
   unsigned planes;
   struct box box;
   struct pixels values[PLANES];
};

/* Wide points and lines, and pixel rectangles, may reach past the viewport. */
static struct box find_reach(struct context *gl, const struct draw *draw)
{
   const struct settings *s = settings(gl);
   GLsizei most = gl->host.texture_sizes[ARBSL_TEXTURE_2D]; /* for a size that is not known */
   struct box box = box_intersection(drawable_box(gl), (struct box){0, 0, most, most});
   if (draw->kind != DRAW_PIXELS && makes_polygons(draw->mode) && !draws_outlines(gl, draw->mode))
      box = box_intersection(box, box_of(s->viewport));
   return s->scissors ? box_intersection(box, box_of(s->scissor)) : box;
}

static bool save_planes(struct context *gl, struct saved_planes *saved)
{
   struct box box = saved->box;
   if (!begin_drawing(gl, saved->planes, 0))
      return false;
   struct transfer transfer = begin_transfer(gl);
   bool succeeded = true;
   FOREACH_BIT (plane, saved->planes) {
      struct pixels *values = &saved->values[plane];
      *values =
         tight_pixels(PACK, plane == PLANE_DEPTH ? GL_DEPTH_COMPONENT : GL_STENCIL_INDEX,
                      GL_UNSIGNED_INT, (GLsizei[]){box.x1 - box.x0, box.y1 - box.y0, 1}, NULL);
      succeeded =
         succeeded && allocate_texels(gl, values) && read_from_host(gl, box.x0, box.y0, values);
   }
   end_transfer(&transfer);
   end_drawing(gl, 0);
   return succeeded;
}

static bool restore_planes(struct context *gl, const struct saved_planes *saved)
{
   bool succeeded = true;
   FOREACH_BIT (plane, saved->planes)
      succeeded &= paint_pixels(gl, saved->box.x0, saved->box.y0, &saved->values[plane], false);
   return succeeded;
}

bool draw_in_passes(struct context *gl, const struct draw *draw, unsigned passes)
{
   struct saved_planes saved = {.box = find_reach(gl, draw)};
   if (passes & (passes - 1) && !box_is_empty(saved.box))
      saved.planes =
         tested_and_written(gl) & (!!framebuffer_integer(gl, GL_DEPTH_BITS) << PLANE_DEPTH |
                                   !!framebuffer_integer(gl, GL_STENCIL_BITS) << PLANE_STENCIL);
   bool succeeded = !saved.planes || save_planes(gl, &saved);
   FOREACH_BIT (pass, passes) {
      select_pass(gl, pass);
      if (succeeded && passes >> pass == 1) {
         succeeded = draw_once(gl, draw);
      } else if (succeeded && (succeeded = begin_rehearsal(gl))) {
         suspend_query(gl);
         succeeded = draw_once(gl, draw);
         end_rehearsal(gl);
         succeeded = succeeded && restore_planes(gl, &saved);
         resume_query(gl);
      }
   }
   select_pass(gl, 0);
   free(saved.values[PLANE_DEPTH].pointer);
   free(saved.values[PLANE_STENCIL].pointer);
   return succeeded;
}
