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

/* The whole blocks that a box reaches in the tile at (x, y), counted from there. */
static inline struct box blocks_of(struct box box, int x, int y)
{
   return box_intersection((struct box){(box.x0 - x) & -BLOCK_WIDTH, (box.y0 - y) & -BLOCK_HEIGHT,
                                        box.x1 - x, box.y1 - y},
                           (struct box){0, 0, TILE_SIZE, TILE_SIZE});
}

#define EACH_BLOCK(x, y, box)                              \
   for (int y = (box).y0; y < (box).y1; y += BLOCK_HEIGHT) \
      for (int x = (box).x0; x < (box).x1; x += BLOCK_WIDTH)

/* A shape's edges within one tile, and their values in one block. */
struct coverage {
   struct edge edges[SHAPE_CORNERS];
   vint first_block[SHAPE_CORNERS], block[SHAPE_CORNERS];
};

#define EACH_EDGE(i) _Pragma("GCC unroll 4") for (unsigned i = 0; (i) < SHAPE_CORNERS; (i)++)

VECTOR_INLINE void start_coverage(struct coverage *coverage, const struct shape *shape, int x,
                                  int y)
{
   EACH_EDGE (i) {
      struct edge edge = coverage->edges[i] = shape_edge(shape, i, x, y);
      coverage->first_block[i] =
         edge.at_origin + edge.per_x * LANE_X(lane_numbers()) + edge.per_y * LANE_Y(lane_numbers());
   }
}

VECTOR_INLINE bool covers_tile(const struct coverage *coverage)
{
   bool covers = true;
   EACH_EDGE (i) {
      const struct edge *edge = &coverage->edges[i];
      covers &=
         edge->at_origin + (MIN2(edge->per_x, 0) + MIN2(edge->per_y, 0)) * (TILE_SIZE - 1) >= 0;
   }
   return covers;
}

VECTOR_INLINE void move_to_block(struct coverage *coverage, int x, int y)
{
   EACH_EDGE (i)
      coverage->block[i] =
         coverage->first_block[i] + (coverage->edges[i].per_x * x + coverage->edges[i].per_y * y);
}

VECTOR_INLINE vbool covers(const struct coverage *coverage, bool with_fringe)
{
   vint signs = splat_int(0);
   EACH_EDGE (i)
      signs |= coverage->block[i] + (with_fringe ? coverage->edges[i].fringe : 0);
   return is_less_int(splat_int(-1), signs);
}

VECTOR_INLINE vint greater_int(vint a, vint b)
{
   return choose_int(is_less_int(a, b), b, a);
}

/* For each pixel of a tile, the index of the shape that it shows, or -1. As shade_tile() returns.
 */
ISA_DECLARE(unsigned, find_owners, (const struct canvas *, const struct tile *, int *owners));

#endif
