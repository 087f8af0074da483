/* What is left of a point, a line or a triangle once it is clipped and put in the window. */
#ifndef RUNTIME_RASTER_SHAPE_H
#define RUNTIME_RASTER_SHAPE_H

#include "runtime/raster/raster.h"
#include "runtime/raster/scratch.h"
#include "util/macros.h"

enum { SUBPIXEL_BITS = 8, SUBPIXELS = 1 << SUBPIXEL_BITS, SHAPE_CORNERS = 4 };

/* The values that are linear in the window. The weights are those of the last two vertices. */
enum linear { LINEAR_Z, LINEAR_INVERSE_W, LINEAR_WEIGHT_1, LINEAR_WEIGHT_2, LINEAR_COUNT };

/* A point has the same vertex three times, and its sprite coordinates for weights. */
struct interpolants {
   float x, y;
   float at_xy[LINEAR_COUNT], per_x[LINEAR_COUNT], per_y[LINEAR_COUNT];
   int vertices[3], flat_vertex; /* where they start among the mesh's floats */
   uint8_t face;                 /* enum face */
   bool is_point;
   bool has_perspective; /* or else w is 1 all over */
};

struct shape {
   struct box box; /* with the fringe */
   /* Anticlockwise, in subpixels from the centre of pixel (0, 0). A triangle repeats its first. */
   int corners[SHAPE_CORNERS][2];
   int fringe;       /* in subpixels */
   bool only_fringe; /* it is culled here, but so thin that it may not be elsewhere */
   bool is_line;
   unsigned primitive, peel;
   struct interpolants interpolants;
};

struct shape_list {
   struct scratch shapes;
   unsigned count;
   struct box extent; /* of their boxes */
   struct box hull;   /* of their corners */
   bool has_lines, failed;
};

/* Replaces the list by the shapes of the primitives from `first` up to `end`. */
void make_shapes(struct shape_list *list, const struct mesh *mesh, const struct raster_state *state,
                 unsigned first, unsigned end);

#define NO_BOX ((struct box){INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN})

/* The pixels whose centres lie in a hull that is made `reach` subpixels larger on each side. */
static inline struct box pixels_within(struct box hull, int reach)
{
   return (struct box){
      (hull.x0 - reach + SUBPIXELS - 1) >> SUBPIXEL_BITS,
      (hull.y0 - reach + SUBPIXELS - 1) >> SUBPIXEL_BITS,
      ((hull.x1 + reach) >> SUBPIXEL_BITS) + 1,
      ((hull.y1 + reach) >> SUBPIXEL_BITS) + 1,
   };
}

/* Not negative at the pixels that are inside an edge; with `fringe` added, at those near it too. */
struct edge {
   int at_origin, per_x, per_y, fringe;
};

static inline unsigned shape_edge_count(const struct shape *shape)
{
   return SHAPE_CORNERS - !(shape->is_line || shape->interpolants.is_point);
}

/* Exact for a tile that starts at (x, y). A pixel on a left or a lower edge is inside. */
static inline struct edge shape_edge(const struct shape *shape, unsigned index, int x, int y)
{
   const int *from = shape->corners[index], *to = shape->corners[(index + 1) % SHAPE_CORNERS];
   int64_t per_x = from[1] - to[1], per_y = to[0] - from[0];
   bool excludes_ties = per_x < 0 || (per_x == 0 && per_y < 0);
   int64_t value = per_x * (x * SUBPIXELS - from[0]) + per_y * (y * SUBPIXELS - from[1]);
   value = (value - excludes_ties) >> SUBPIXEL_BITS;
   int64_t fringe = (MAX2(per_x, -per_x) + MAX2(per_y, -per_y)) * shape->fringe >> SUBPIXEL_BITS;
   return (struct edge){MAX2(MIN2(value, 1 << 30), -(1 << 30)), per_x, per_y, fringe + 1};
}

#endif
