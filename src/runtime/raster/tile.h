/* The work that is done a tile at a time, with vectors. */
#ifndef RUNTIME_RASTER_TILE_H
#define RUNTIME_RASTER_TILE_H

#include "runtime/isa.h"
#include "runtime/raster/shape.h"

enum { TILE_SIZE = 64, TILE_PIXELS = TILE_SIZE * TILE_SIZE };

/* The shapes of one peel that reach a tile, in their order. */
struct tile {
   int x, y;
   const struct shape **shapes;
   unsigned shape_count;
   struct box touched;
};

/* What the tiles of a peel share. */
struct canvas {
   const struct mesh *mesh;
   const struct raster_state *state;
   const struct shading *shading;
   void *pixels[RASTER_MAX_IMAGES]; /* whole tiles; each points to the pixel at (x, y) */
   int x, y;
   ptrdiff_t pitch; /* in pixels, from a row to the one above it */
};

enum tile_finding {
   FOUND_GAP = 1 << 0, /* a pixel of the touched box may be inside no shape */
   FOUND_TIE = 1 << 1, /* as shapes_tie() has it */
};

/* Finds the shape that each pixel shows, and shades it. Returns its enum tile_finding. */
ISA_DECLARE(unsigned, shade_tile, (const struct canvas *, const struct tile *, unsigned worker));

/*
 * `heights` has a number for each pixel of the tile at (x, y), in an order of its own. Raises
 * those that the shape covers to at least `least`; or if that is 0, returns the greatest of them.
 */
ISA_DECLARE(int, raise_heights, (int *heights, int x, int y, const struct shape *, int least));

/*
 * Likewise `tops` has, for each pixel, 1 + the index in `shapes` of the last one that came near it,
 * or 0. Makes that the shape at `index`, and returns the lowest peel that leaves it below none of
 * those of other primitives, and above its rivals among them, one of the two being a line.
 */
ISA_DECLARE(unsigned, take_tops,
            (int *tops, int x, int y, const struct canvas *, const struct shape *const *shapes,
             int index));

#endif
