/* Which shapes cover which pixels of a tile. */
#include <limits.h>
#include <math.h>
#include <string.h>

#include "runtime/raster/block.h"
#include "runtime/raster/rivals.h"

/* A pixel goes to the shape of the lowest rank. Fragments have their depths for ranks. */
enum { RANK_OF_NONE = INT_MAX, RANK_OF_FRINGE = INT_MAX - 1, MOST_DEPTH_BITS = 24 };

static const struct {
   int depth_sign;
   bool last_of_equals;
} rankings[] = {
   [VISIBLE_ALL] = {0, true},
   [VISIBLE_LAST] = {0, true},
   [VISIBLE_FIRST_NEAREST] = {1, false},
   [VISIBLE_LAST_NEAREST] = {1, true},
   [VISIBLE_FIRST_FARTHEST] = {-1, false},
   [VISIBLE_LAST_FARTHEST] = {-1, true},
};

static bool has_one_owner(const struct tile *tile)
{
   struct coverage coverage;
   start_coverage(&coverage, tile->shapes[0], tile->x, tile->y);
   return tile->shape_count == 1 && !tile->shapes[0]->only_fringe && covers_tile(&coverage);
}

static bool is_filled(const struct tile *tile, const vint *ranks)
{
   struct box box = tile->touched, blocks = blocks_of(box, tile->x, tile->y);
   EACH_BLOCK (x, y, blocks) {
      unsigned gaps = ~lane_bits(is_less_int(ranks[block_index(x, y)], splat_int(RANK_OF_FRINGE)));
      for (gaps &= ALL_LANES; gaps; gaps &= gaps - 1) {
         int lane = __builtin_ctz(gaps);
         int gap_x = tile->x + x + LANE_X(lane), gap_y = tile->y + y + LANE_Y(lane);
         if (gap_x >= box.x0 && gap_x < box.x1 && gap_y >= box.y0 && gap_y < box.y1)
            return false;
      }
   }
   return true;
}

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

unsigned ISA_NAME(find_owners)(const struct canvas *canvas, const struct tile *tile, int *owners)
{
   const struct raster_state *state = canvas->state;
   vint ranks[TILE_BLOCKS], *owner_blocks = (vint *)owners;
   if (has_one_owner(tile)) {
      memset(owners, 0, TILE_PIXELS * sizeof *owners);
      return 0;
   }
   struct box touched = blocks_of(tile->touched, tile->x, tile->y);
   EACH_BLOCK (x, y, touched) {
      ranks[block_index(x, y)] = splat_int(RANK_OF_NONE);
      owner_blocks[block_index(x, y)] = splat_int(-1);
   }

   unsigned bits = MIN2(state->depth_bits, MOST_DEPTH_BITS);
   float rank_per_depth = rankings[state->visible].depth_sign * ((1 << bits) - 1);
   /* In ranks: the rounding to the depth buffer, and that of floats. */
   int doubt = 1 + (3 >> (MOST_DEPTH_BITS - bits));
   bool looks_for_ties = rank_per_depth != 0, has_tie = false;
   int head_start = rankings[state->visible].last_of_equals;
   for (unsigned i = 0; i < tile->shape_count; i++) {
      const struct shape *shape = tile->shapes[i];
      const struct interpolants *from = &shape->interpolants;
      float per_x = from->per_x[LINEAR_Z], per_y = from->per_y[LINEAR_Z];
      vfloat first_depths = from->at_xy[LINEAR_Z] +
                            per_x * (to_float(LANE_X(lane_numbers()) + tile->x) + 0.5f - from->x) +
                            per_y * (to_float(LANE_Y(lane_numbers()) + tile->y) + 0.5f - from->y);
      struct coverage coverage;
      start_coverage(&coverage, shape, tile->x, tile->y);

      struct box box = blocks_of(shape->box, tile->x, tile->y);
      EACH_BLOCK (x, y, box) {
         unsigned block = block_index(x, y);
         move_to_block(&coverage, x, y);
         vbool is_near = covers(&coverage, true);
         if (!any(is_near))
            continue;
         vint rank = splat_int(RANK_OF_FRINGE);
         vbool wins = is_near & is_less_int(rank, ranks[block]);
         if (!shape->only_fringe) {
            vbool inside = covers(&coverage, false);
            vfloat depths = saturate(first_depths + (per_x * x + per_y * y));
            vint depth_rank = to_int(depths * rank_per_depth);
            rank = choose_int(inside, depth_rank, rank);
            wins |= inside & is_less_int(rank - head_start, ranks[block]);
            vbool is_close = inside & is_less_int(ranks[block], depth_rank + doubt + 1) &
                             is_less_int(depth_rank - doubt - 1, ranks[block]);
            if (looks_for_ties && !has_tie && any(is_close))
               has_tie = finds_tie(canvas, tile, shape, tile->x + x, tile->y + y,
                                   (const int *)&owner_blocks[block], lane_bits(is_close),
                                   doubt / fabsf(rank_per_depth));
         }
         ranks[block] = choose_int(wins, rank, ranks[block]);
         owner_blocks[block] = choose_int(wins, splat_int(i), owner_blocks[block]);
      }
   }
   return (is_filled(tile, ranks) ? 0 : FOUND_GAP) | (has_tie ? FOUND_TIE : 0);
}

int ISA_NAME(raise_heights)(int *heights, int tile_x, int tile_y, const struct shape *shape,
                            int least)
{
   struct coverage coverage;
   start_coverage(&coverage, shape, tile_x, tile_y);
   vint highest = splat_int(0);
   struct box box = blocks_of(shape->box, tile_x, tile_y);
   EACH_BLOCK (x, y, box) {
      vint *block = (vint *)heights + block_index(x, y);
      move_to_block(&coverage, x, y);
      vbool inside = covers(&coverage, false);
      *block = choose_int(inside, greater_int(*block, splat_int(least)), *block);
      highest = choose_int(inside, greater_int(highest, *block), highest);
   }
   int result = 0;
   EACH_LANE (lane)
      result = MAX2(result, highest[lane]);
   return result;
}

unsigned ISA_NAME(take_tops)(int *tops, int tile_x, int tile_y, const struct canvas *canvas,
                             const struct shape *const *shapes, int index)
{
   const struct shape *shape = shapes[index];
   struct coverage coverage;
   start_coverage(&coverage, shape, tile_x, tile_y);
   unsigned layer = 0;
   struct box box = blocks_of(shape->box, tile_x, tile_y);
   EACH_BLOCK (x, y, box) {
      vint *block = (vint *)tops + block_index(x, y), earlier = *block;
      move_to_block(&coverage, x, y);
      vbool is_near = covers(&coverage, true);
      *block = choose_int(is_near, splat_int(index + 1), earlier);
      for (unsigned rest = lane_bits(is_near & is_less_int(splat_int(0), earlier)); rest;) {
         int lane = __builtin_ctz(rest);
         const struct shape *top = shapes[earlier[lane] - 1];
         rest &= ~lane_bits(is_equal_int(earlier, splat_int(earlier[lane])));
         if (top->primitive != shape->primitive && top->layer >= layer)
            layer = top->layer + ((top->is_line || shape->is_line) &&
                                  shapes_differ(canvas, top, shape, tile_x + x + LANE_X(lane),
                                                tile_y + y + LANE_Y(lane)));
      }
   }
   return layer;
}
