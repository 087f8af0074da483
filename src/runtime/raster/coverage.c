/* Which shapes cover which pixels of a tile, block by block. */
#include <limits.h>
#include <math.h>
#include <string.h>

#include "runtime/raster/queue.h"
#include "runtime/raster/rivals.h"

/* ---- Edges ---- */

/* A shape's edges within one tile, and their values in one block. */
struct coverage {
   unsigned edge_count; /* a constant makes the loops over the edges vanish */
   struct box blocks;
   vint fringes[SHAPE_CORNERS], per_column[SHAPE_CORNERS], per_row[SHAPE_CORNERS];
   vint row[SHAPE_CORNERS], block[SHAPE_CORNERS];
};

#define EACH_EDGE(i, coverage)                                       \
   _Pragma("GCC unroll 4") for (unsigned i = 0; (i) < SHAPE_CORNERS; \
                                (i)++) if ((i) < (coverage)->edge_count)

/* For lane numbers up to 3. SSE2 has no quick product of integers. */
VECTOR_INLINE vint times_small(int factor, vint small)
{
   vint factors = splat_int(factor);
   return (factors & -(small & 1)) + ((factors + factors) & -(small >> 1));
}

VECTOR_INLINE struct coverage start_coverage(const struct shape *shape, unsigned edge_count, int x,
                                             int y)
{
   struct coverage coverage = {.edge_count = edge_count, .blocks = blocks_of(shape->box, x, y)};
   EACH_EDGE (i, &coverage) {
      struct edge edge = shape_edge(shape, i, x + coverage.blocks.x0, y + coverage.blocks.y0);
      coverage.fringes[i] = splat_int(edge.fringe);
      coverage.per_column[i] = splat_int(edge.per_x) * (int)BLOCK_WIDTH;
      coverage.per_row[i] = splat_int(edge.per_y) * (int)BLOCK_HEIGHT;
      coverage.block[i] = coverage.row[i] = edge.at_origin +
                                            times_small(edge.per_x, LANE_X(lane_numbers())) +
                                            times_small(edge.per_y, LANE_Y(lane_numbers()));
   }
   return coverage;
}

VECTOR_INLINE void next_column(struct coverage *coverage)
{
   EACH_EDGE (i, coverage)
      coverage->block[i] = (vint)((vuint)coverage->block[i] + (vuint)coverage->per_column[i]);
}

VECTOR_INLINE void next_row(struct coverage *coverage)
{
   EACH_EDGE (i, coverage)
      coverage->block[i] = coverage->row[i] =
         (vint)((vuint)coverage->row[i] + (vuint)coverage->per_row[i]);
}

#define EACH_COVERED_BLOCK(x, y, coverage)                         \
   for (int y = (coverage).blocks.y0; y < (coverage).blocks.y1;    \
        y += BLOCK_HEIGHT, next_row(&(coverage)))                  \
      for (int x = (coverage).blocks.x0; x < (coverage).blocks.x1; \
           x += BLOCK_WIDTH, next_column(&(coverage)))

/* Negative in the lanes that lie outside. */
VECTOR_INLINE vint find_signs(const struct coverage *coverage, bool with_fringe)
{
   vint signs = splat_int(0);
   EACH_EDGE (i, coverage)
      signs |= with_fringe ? coverage->block[i] + coverage->fringes[i] : coverage->block[i];
   return signs;
}

VECTOR_INLINE vbool covers(const struct coverage *coverage, bool with_fringe)
{
   return is_less_int(splat_int(-1), find_signs(coverage, with_fringe));
}

/* ---- The nearest shape ---- */

/* A pixel goes to the shape of the lowest rank. Fragments have their depths for ranks. */
enum { RANK_OF_NONE = INT_MAX, RANK_OF_FRINGE = INT_MAX - 1, MOST_DEPTH_BITS = 24 };

static const struct {
   int depth_sign;
   bool last_of_equals;
} rankings[] = {
   [VISIBLE_FIRST_NEAREST] = {1, false},
   [VISIBLE_LAST_NEAREST] = {1, true},
   [VISIBLE_FIRST_FARTHEST] = {-1, false},
   [VISIBLE_LAST_FARTHEST] = {-1, true},
};

/* `lanes` of the block at (x, y) have an owner whose depth is within `doubt` of the shape's. */
static NOINLINE bool finds_tie(const struct canvas *canvas, const struct tile *tile,
                               const struct shape *shape, int x, int y, const int *owners,
                               unsigned lanes, float doubt)
{
   int last = -1;
   FOREACH_BIT (lane, lanes) {
      if (owners[lane] != last && shapes_tie(canvas, shape, tile->shapes[last = owners[lane]],
                                             x + LANE_X(lane), y + LANE_Y(lane), doubt))
         return true;
   }
   return false;
}

struct contest {
   const struct canvas *canvas;
   const struct tile *tile;
   float rank_per_depth;
   int head_start, doubt;
   bool has_tie;
   vint ranks[TILE_BLOCKS], owners[TILE_BLOCKS];
};

VECTOR_INLINE void compete(struct contest *contest, int index, unsigned edge_count)
{
   const struct tile *tile = contest->tile;
   const struct shape *shape = tile->shapes[index];
   const struct interpolants *from = &shape->interpolants;
   const vfloat per_x = splat(from->per_x[LINEAR_Z]), per_y = splat(from->per_y[LINEAR_Z]);
   const vfloat first_depths =
      from->at_xy[LINEAR_Z] +
      per_x * (to_float(LANE_X(lane_numbers()) + tile->x) + 0.5f - from->x) +
      per_y * (to_float(LANE_Y(lane_numbers()) + tile->y) + 0.5f - from->y);
   const vbool has_inside = is_equal_int(splat_int(shape->only_fringe), splat_int(0));
   const vint head_start = splat_int(contest->head_start), doubt = splat_int(contest->doubt + 1);
   const vfloat rank_per_depth = splat(contest->rank_per_depth);

   struct coverage coverage = start_coverage(shape, edge_count, tile->x, tile->y);
   bool is_large = is_worth_blocks(shape);
   EACH_COVERED_BLOCK (x, y, coverage) {
      vbool is_near = covers(&coverage, true);
      /* For a small shape, the test would be guessed wrongly too often. */
      if (is_large && !any(is_near))
         continue;
      unsigned block = block_index(x, y);
      vint best = contest->ranks[block];
      vbool inside = covers(&coverage, false) & has_inside;
      vfloat depths = saturate(first_depths + (per_x * (float)x + per_y * (float)y));
      vint rank = to_int(depths * rank_per_depth);
      vbool is_close = inside & is_less_int(best, rank + doubt) & is_less_int(rank - doubt, best);
      if (any(is_close) && !contest->has_tie)
         contest->has_tie = finds_tie(contest->canvas, tile, shape, tile->x + x, tile->y + y,
                                      (const int *)&contest->owners[block], lane_bits(is_close),
                                      (float)contest->doubt / fabsf(contest->rank_per_depth));
      vbool wins = inside & is_less_int(rank - head_start, best);
      vbool takes = wins | (is_near & is_equal_int(best, splat_int(RANK_OF_NONE)));
      contest->ranks[block] =
         choose_int(wins, rank, choose_int(takes, splat_int(RANK_OF_FRINGE), best));
      contest->owners[block] = choose_int(takes, splat_int(index), contest->owners[block]);
   }
}

VECTOR_INLINE unsigned lanes_won(const struct contest *contest, int index, int x, int y)
{
   return lane_bits(is_equal_int(contest->owners[block_index(x, y)], splat_int(index)));
}

VECTOR_INLINE void add_winnings(struct shader *shader, const struct contest *contest, int index)
{
   const struct tile *tile = contest->tile;
   const struct shape *shape = tile->shapes[index];
   struct box box = blocks_of(shape->box, tile->x, tile->y);
   bool is_large = is_worth_blocks(shape);
   EACH_BLOCK (x, y, box) {
      unsigned lanes = lanes_won(contest, index, x, y);
      if (is_large && lanes == ALL_LANES) {
         int first = x;
         while (x + BLOCK_WIDTH < box.x1 &&
                lanes_won(contest, index, x + BLOCK_WIDTH, y) == ALL_LANES)
            x += BLOCK_WIDTH;
         add_blocks(shader, shape, tile->x + first, tile->y + y, (x - first) / BLOCK_WIDTH + 1, 1);
         continue;
      }
      for (int lane = 0; lanes; lane += QUAD_LANE_COUNT, lanes >>= QUAD_LANE_COUNT)
         if (lanes & WHOLE_QUAD)
            add_quad(shader, shape, tile->x + x + LANE_X(lane), tile->y + y + LANE_Y(lane),
                     lanes & WHOLE_QUAD);
   }
}

/* It does not look for gaps, since only a draw without a depth test has use for knowing. */
unsigned ISA_NAME(cover_by_depth)(struct shader *shader, const struct tile *tile)
{
   const struct raster_state *state = shader->canvas->state;
   unsigned bits = MIN2(state->depth_bits, MOST_DEPTH_BITS);
   struct contest contest;
   contest.canvas = shader->canvas;
   contest.tile = tile;
   contest.rank_per_depth = (float)(rankings[state->visible].depth_sign * ((1 << bits) - 1));
   contest.head_start = rankings[state->visible].last_of_equals;
   /* In ranks: the rounding to the depth buffer, and that of floats. */
   contest.doubt = 1 + (3 >> (MOST_DEPTH_BITS - bits));
   contest.has_tie = false;
   struct box touched = blocks_of(tile->touched, tile->x, tile->y);
   EACH_BLOCK (x, y, touched) {
      contest.ranks[block_index(x, y)] = splat_int(RANK_OF_NONE);
      contest.owners[block_index(x, y)] = splat_int(-1);
   }

   for (int i = 0; i < (int)tile->shape_count; i++) {
      if (shape_edge_count(tile->shapes[i]) == 3)
         compete(&contest, i, 3);
      else
         compete(&contest, i, SHAPE_CORNERS);
   }
   for (int i = 0; i < (int)tile->shape_count; i++)
      add_winnings(shader, &contest, i);
   return FOUND_GAP | (contest.has_tie ? FOUND_TIE : 0);
}

/* ---- Peels ---- */

/* The heights are floats, of which every instruction set can take the greater. */
VECTOR_INLINE vfloat visit_heights(vfloat *heights, struct coverage coverage, bool raises,
                                   vfloat height)
{
   struct box box = coverage.blocks;
   size_t columns = (size_t)(box.x1 - box.x0 + BLOCK_WIDTH - 1) / BLOCK_WIDTH;
   for (int y = box.y0; y < box.y1; y += BLOCK_HEIGHT, next_row(&coverage)) {
      vfloat *block = &heights[block_index(box.x0, y)], highest = splat(0);
      for (const vfloat *end = block + columns; block < end; block++, next_column(&coverage)) {
         vint inside = ~(find_signs(&coverage, false) >> 31);
         if (raises)
            *block = greater((vfloat)(inside & (vint)height), *block);
         else
            highest = greater(highest, (vfloat)(inside & (vint)*block));
      }
      height = greater(height, highest);
   }
   return height;
}

VECTOR_INLINE vfloat raise_blocks(vfloat *heights, struct coverage coverage, int least)
{
   return least ? visit_heights(heights, coverage, true, splat((float)least))
                : visit_heights(heights, coverage, false, splat(0));
}

int ISA_NAME(raise_heights)(int *heights, int x, int y, const struct shape *shape, int least)
{
   vfloat *blocks = (vfloat *)heights;
   vint highest =
      to_int(shape_edge_count(shape) == 3
                ? raise_blocks(blocks, start_coverage(shape, 3, x, y), least)
                : raise_blocks(blocks, start_coverage(shape, SHAPE_CORNERS, x, y), least));
   int result = 0;
#pragma GCC unroll 16
   EACH_LANE (lane)
      result = MAX2(result, highest[lane]);
   return result;
}

unsigned ISA_NAME(take_tops)(int *tops, int tile_x, int tile_y, const struct canvas *canvas,
                             const struct shape *const *shapes, int index)
{
   const struct shape *shape = shapes[index];
   struct coverage coverage = start_coverage(shape, SHAPE_CORNERS, tile_x, tile_y);
   unsigned peel = 0;
   EACH_COVERED_BLOCK (x, y, coverage) {
      vint *block = (vint *)tops + block_index(x, y), earlier = *block;
      vbool is_near = covers(&coverage, true);
      *block = choose_int(is_near, splat_int(index + 1), earlier);
      for (unsigned rest = lane_bits(is_near & is_less_int(splat_int(0), earlier)); rest;) {
         int lane = __builtin_ctz(rest);
         const struct shape *top = shapes[earlier[lane] - 1];
         rest &= ~lane_bits(is_equal_int(earlier, splat_int(earlier[lane])));
         if (top->primitive != shape->primitive && top->peel >= peel)
            peel = top->peel + ((top->is_line || shape->is_line) &&
                                shapes_differ(canvas, top, shape, tile_x + x + LANE_X(lane),
                                              tile_y + y + LANE_Y(lane)));
      }
   }
   return peel;
}
