/* Clipping to the view volume and to the clip distances: OpenGL 2.1, section 2.12. */
#ifndef RUNTIME_RASTER_CLIP_H
#define RUNTIME_RASTER_CLIP_H

#include "compiler/interface.h"
#include "runtime/raster/mesh.h"

enum {
   VIEW_PLANES = 6,
   /* Masks. */
   ALL_PLANES = (1 << (VIEW_PLANES + MAX_CLIP_PLANES)) - 1,
   USER_PLANES = ALL_PLANES >> VIEW_PLANES << VIEW_PLANES,
   /* Each plane adds one to a convex outline. */
   MAX_OUTLINE_CORNERS = 3 + VIEW_PLANES + MAX_CLIP_PLANES,
};

/* A point, a line or a convex polygon within three vertices. */
struct outline {
   unsigned count;
   struct outline_corner {
      float position[4];
      float weights[2]; /* of the second and the third vertex */
      bool starts_edge; /* the edge flag */
   } corners[MAX_OUTLINE_CORNERS];
};

/*
 * Clips the point, line or triangle of `count` vertices to a mask of planes. Their edge flags count
 * only where `edges` has a bit. False if nothing is left.
 */
bool clip_primitive(const struct mesh *mesh, const float *const *vertices, unsigned count,
                    unsigned edges, unsigned planes, struct outline *outline);

#endif
