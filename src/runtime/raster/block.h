/* A block is the pixels of one vector: whole quads, as near to a square as they come. */
#ifndef RUNTIME_RASTER_BLOCK_H
#define RUNTIME_RASTER_BLOCK_H

#include "compiler/simd/vector.h"
#include "runtime/raster/tile.h"

enum {
   BLOCK_WIDTH = VECTOR_LANES == 4 ? 2 : 4,
   BLOCK_HEIGHT = VECTOR_LANES / BLOCK_WIDTH,
   TILE_BLOCKS = TILE_PIXELS / VECTOR_LANES,
   ALL_LANES = (1 << VECTOR_LANES) - 1,
};

#define LANE_X(lane) (((lane)&1) | ((lane) >> 1 & 2))
#define LANE_Y(lane) (((lane) >> 1 & 1) | ((lane) >> 2 & 2))

/* Bit n is lane n's truth. */
VECTOR_INLINE unsigned lane_bits(vbool truths)
{
#if VECTOR_LANES == 16
   return truths;
#elif VECTOR_LANES == 8
   return __builtin_ia32_movmskps256((vfloat)truths);
#elif defined(__SSE2__)
   return __builtin_ia32_movmskps((vfloat)truths);
#else
   return (truths[0] & 1) | (truths[1] & 2) | (truths[2] & 4) | (truths[3] & 8);
#endif
}

/* Puts the lanes of two quads that lie side by side in the order of their two rows. */
VECTOR_INLINE vint in_row_order(vint v)
{
#define TWO_ROWS(at) \
   v[at], v[(at) + 1], v[(at) + 4], v[(at) + 5], v[(at) + 2], v[(at) + 3], v[(at) + 6], v[(at) + 7]
#if VECTOR_LANES == 16
   return (vint){TWO_ROWS(0), TWO_ROWS(8)};
#elif VECTOR_LANES == 8
   return (vint){TWO_ROWS(0)};
#else
   return v;
#endif
#undef TWO_ROWS
}

/* The block at a place in the tile. */
static inline unsigned block_index(unsigned x, unsigned y)
{
   return y / BLOCK_HEIGHT * (TILE_SIZE / BLOCK_WIDTH) + x / BLOCK_WIDTH;
}

/* The part of a box that lies in the tile at (x, y), counted from there. */
static inline struct box within_tile(struct box box, int x, int y)
{
   return box_intersection((struct box){box.x0 - x, box.y0 - y, box.x1 - x, box.y1 - y},
                           (struct box){0, 0, TILE_SIZE, TILE_SIZE});
}

/* Likewise, but from the start of a block. */
static inline struct box blocks_of(struct box box, int x, int y)
{
   box = within_tile(box, x, y);
   return (struct box){box.x0 & -BLOCK_WIDTH, box.y0 & -BLOCK_HEIGHT, box.x1, box.y1};
}

#define EACH_BLOCK(x, y, box)                              \
   for (int y = (box).y0; y < (box).y1; y += BLOCK_HEIGHT) \
      for (int x = (box).x0; x < (box).x1; x += BLOCK_WIDTH)

#endif
