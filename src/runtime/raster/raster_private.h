/* What raster.c and bins.c share. */
#ifndef RUNTIME_RASTER_RASTER_PRIVATE_H
#define RUNTIME_RASTER_RASTER_PRIVATE_H

#include <stdatomic.h>

#include "runtime/raster/tile.h"

enum { MAX_LISTS = 64, MAX_TILES = (RASTER_MAX_SIZE / TILE_SIZE) * (RASTER_MAX_SIZE / TILE_SIZE) };

struct raster {
   const struct mesh *mesh;
   struct canvas canvas;
   struct box extent;
   struct box reached, hull; /* of all shapes: as their boxes, and in subpixels */
   unsigned tiles_across, tile_count;

   /* Each job of the setup fills one, with this many primitives. */
   struct shape_list lists[MAX_LISTS];
   unsigned list_count, list_primitives;

   struct scratch heights;     /* for each pixel, the peels that it needs so far */
   struct scratch tops;        /* as take_tops() has them */
   struct scratch sorted;      /* pointers to all shapes, peel by peel */
   struct scratch peel_starts; /* in `sorted`; and the end of the last */
   unsigned peel_count, shape_count;
   bool has_lines;

   /* Of the peel at hand: */
   struct tile tiles[MAX_TILES]; /* after binning, only those with shapes */
   atomic_bool is_shaded[MAX_TILES];
   struct box boxes[MAX_TILES];
   struct scratch bins, corners;
   struct scratch images[2][RASTER_MAX_IMAGES]; /* peels take turns at them */
};

static inline unsigned tiles_for(int pixels)
{
   return (unsigned)(pixels + TILE_SIZE - 1) / TILE_SIZE;
}

/* The columns and rows of the tiles that a shape's box reaches. */
static inline struct box tiles_of(const struct raster *raster, const struct shape *shape)
{
   int x = raster->extent.x0, y = raster->extent.y0;
   return (struct box){(shape->box.x0 - x) / TILE_SIZE, (shape->box.y0 - y) / TILE_SIZE,
                       tiles_for(shape->box.x1 - x), tiles_for(shape->box.y1 - y)};
}

static inline struct box tile_box(const struct raster *raster, int column, int row)
{
   int x = raster->extent.x0 + column * TILE_SIZE, y = raster->extent.y0 + row * TILE_SIZE;
   return (struct box){x, y, x + TILE_SIZE, y + TILE_SIZE};
}

/* Whether a tile lies wholly beyond an edge. Only a shape that spans many is worth asking about. */
static inline bool misses(const struct raster *raster, const struct shape *shape, struct box tiles,
                          int column, int row)
{
   if (tiles.x1 - tiles.x0 < 2 || tiles.y1 - tiles.y0 < 2)
      return false;
   struct box tile = tile_box(raster, column, row);
   for (unsigned i = 0; i < SHAPE_CORNERS; i++) {
      struct edge edge = shape_edge(shape, i, tile.x0, tile.y0);
      int most_gain = (MAX2(edge.per_x, 0) + MAX2(edge.per_y, 0)) * (TILE_SIZE - 1);
      if (edge.at_origin + edge.fringe + most_gain < 0)
         return true;
   }
   return false;
}

#define EACH_TILE(column, row, raster, shape)                                                 \
   for (struct box tiles = tiles_of(raster, shape); tiles.y0 < tiles.y1; tiles.y0 = tiles.y1) \
      for (int row = tiles.y0; row < tiles.y1; row++)                                         \
         for (int column = tiles.x0; column < tiles.x1; column++)                             \
            if (!misses(raster, shape, tiles, column, row))

static inline const struct shape *const *peel_shapes(const struct raster *raster, unsigned peel,
                                                     unsigned *count)
{
   const unsigned *starts = raster->peel_starts.bytes;
   *count = starts[peel + 1] - starts[peel];
   return (const struct shape **)raster->sorted.bytes + starts[peel];
}

/* From one peel to as many as are needed. */
bool make_peels(struct raster *raster, bool has_tie);

#endif
