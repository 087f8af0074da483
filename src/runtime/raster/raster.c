/* Has the shapes of a mesh made, and sorts them into peels. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/raster/raster_private.h"
#include "util/pool.h"

enum {
   LEAST_LIST_PRIMITIVES = 512,
   MOST_COMPARED_SHAPES = 32,
   /* Each costs an upload and a draw, and OpenGL leaves open which of two rivals shows. */
   MOST_PEELS_FOR_RIVALS = 64,
};

struct raster *raster_create(void)
{
   return calloc(1, sizeof(struct raster));
}

void raster_free(struct raster *raster)
{
   if (!raster)
      return;
   for (unsigned i = 0; i < MAX_LISTS; i++)
      scratch_free(&raster->lists[i].shapes);
   for (unsigned i = 0; i < 2 * RASTER_MAX_IMAGES; i++)
      scratch_free(&raster->images[i % 2][i / 2]);
   scratch_free(&raster->heights);
   scratch_free(&raster->tops);
   scratch_free(&raster->sorted);
   scratch_free(&raster->peel_starts);
   scratch_free(&raster->bins);
   scratch_free(&raster->corners);
   free(raster);
}

unsigned raster_peel_count(const struct raster *raster)
{
   return raster->peel_count;
}

struct box raster_extent(const struct raster *raster)
{
   return raster->extent;
}

/* ---- Peels ---- */

/* What a primitive must lie above. */
enum stacking_rule { ABOVE_COVERED = 1 << 0, ABOVE_RIVAL_LINES = 1 << 1 };

/* A number for each pixel, tile by tile, which is zero at first. */
struct pixel_map {
   int *numbers;
   bool cleared[MAX_TILES];
};

struct stacking {
   struct raster *raster;
   int (*raise)(int *heights, int x, int y, const struct shape *shape, int least);
   struct pixel_map heights, tops;
};

static int *tile_numbers(const struct raster *raster, struct pixel_map *map, int column, int row)
{
   size_t tile = (size_t)row * raster->tiles_across + column;
   int *numbers = map->numbers + tile * TILE_PIXELS;
   if (!map->cleared[tile])
      memset(numbers, 0, TILE_PIXELS * sizeof *numbers);
   map->cleared[tile] = true;
   return numbers;
}

/* These two take the shapes of one primitive, and return the lowest peel that it may lie in. */

static unsigned raise_under(struct stacking *stacking, unsigned first, unsigned end, int least)
{
   struct raster *raster = stacking->raster;
   const struct shape *const *shapes = raster->sorted.bytes;
   int highest = 0;
   for (unsigned i = first; i < end && stacking->heights.numbers; i++) {
      if (shapes[i]->only_fringe)
         continue;
      EACH_TILE (column, row, raster, shapes[i]) {
         struct box box = tile_box(raster, column, row);
         int height = stacking->raise(tile_numbers(raster, &stacking->heights, column, row), box.x0,
                                      box.y0, shapes[i], least);
         highest = MAX2(highest, height);
      }
   }
   return highest;
}

static unsigned rise_above_rivals(struct stacking *stacking, unsigned first, unsigned end)
{
   struct raster *raster = stacking->raster;
   const struct shape *const *shapes = raster->sorted.bytes;
   unsigned highest = 0;
   for (unsigned i = first; i < end && stacking->tops.numbers; i++) {
      EACH_TILE (column, row, raster, shapes[i]) {
         struct box box = tile_box(raster, column, row);
         unsigned peel = ISA_CHOOSE(take_tops)(tile_numbers(raster, &stacking->tops, column, row),
                                               box.x0, box.y0, &raster->canvas, shapes, (int)i);
         highest = MAX2(highest, peel);
      }
   }
   return highest;
}

/*
 * Puts each primitive in the lowest peel that the rules allow, but leaves them all in one if that
 * takes more than `most`. They must be sorted as one peel.
 */
static bool stack_primitives(struct raster *raster, enum stacking_rule rules, unsigned most)
{
   struct stacking stacking = {.raster = raster, .raise = ISA_CHOOSE(raise_heights)};
   size_t pixels = (size_t)raster->tile_count * TILE_PIXELS;
   if ((rules & ABOVE_COVERED &&
        !(stacking.heights.numbers = SCRATCH_ARRAY(&raster->heights, int, pixels))) ||
       (rules & ABOVE_RIVAL_LINES &&
        !(stacking.tops.numbers = SCRATCH_ARRAY(&raster->tops, int, pixels))))
      return false;
   struct shape *const *shapes = raster->sorted.bytes;
   unsigned count = 1;
   for (unsigned first = 0, end = 0; first < raster->shape_count && count <= most; first = end) {
      while (end < raster->shape_count && shapes[end]->primitive == shapes[first]->primitive)
         end++;
      unsigned peel = raise_under(&stacking, first, end, 0);
      unsigned above_rivals = rise_above_rivals(&stacking, first, end);
      peel = MAX2(peel, above_rivals);
      raise_under(&stacking, first, end, (int)peel + 1);
      count = MAX2(count, peel + 1);
      for (unsigned i = first; i < end; i++)
         shapes[i]->peel = peel;
   }
   raster->peel_count = count <= most ? count : 1;
   return true;
}

/* Whether an edge of `a` has all of `b` on or beyond it. */
static bool keeps_out(const struct shape *a, const struct shape *b)
{
   for (unsigned i = 0; i < SHAPE_CORNERS; i++) {
      const int *from = a->corners[i], *to = a->corners[(i + 1) % SHAPE_CORNERS];
      int64_t per_x = from[1] - to[1], per_y = to[0] - from[0];
      bool is_beyond = per_x || per_y;
      for (unsigned k = 0; k < SHAPE_CORNERS; k++)
         is_beyond &=
            per_x * (b->corners[k][0] - from[0]) + per_y * (b->corners[k][1] - from[1]) <= 0;
      if (is_beyond)
         return true;
   }
   return false;
}

/* Comparing the shapes of a small draw costs less than visiting their pixels. */
static bool may_overlap(const struct raster *raster)
{
   unsigned shape_count = raster->shape_count;
   if (shape_count > MOST_COMPARED_SHAPES || raster->list_count > 1)
      return true;
   const struct shape *shapes = raster->lists[0].shapes.bytes;
   for (const struct shape *a = shapes; a < shapes + shape_count; a++)
      for (const struct shape *b = shapes; b < a; b++)
         if (!keeps_out(a, b) && !keeps_out(b, a))
            return true;
   return false;
}

#define EACH_SHAPE(shape, raster)                                                          \
   for (unsigned list = 0; list < (raster)->list_count; list++)                            \
      for (const struct shape *shape = (raster)->lists[list].shapes.bytes, *start = shape; \
           (size_t)(shape - start) < (raster)->lists[list].count; shape++)

static bool sort_by_peel(struct raster *raster)
{
   unsigned *starts = SCRATCH_ARRAY(&raster->peel_starts, unsigned, raster->peel_count + 2);
   const struct shape **sorted =
      SCRATCH_ARRAY(&raster->sorted, const struct shape *, raster->shape_count);
   if (!starts || !sorted)
      return false;
   /* Counted two places on, each sum moves from a peel's start to its end as the peel fills. */
   memset(starts, 0, (raster->peel_count + 2) * sizeof *starts);
   if (raster->peel_count > 1)
      EACH_SHAPE (shape, raster)
         starts[shape->peel + 2]++;
   for (unsigned peel = 2; peel <= raster->peel_count; peel++)
      starts[peel] += starts[peel - 1];
   EACH_SHAPE (shape, raster)
      sorted[starts[(raster->peel_count > 1 ? shape->peel : 0) + 1]++] = shape;
   return true;
}

bool make_peels(struct raster *raster, bool has_tie)
{
   bool all_show = raster->canvas.state->visible == VISIBLE_ALL && may_overlap(raster);
   unsigned rules = (all_show || has_tie ? ABOVE_COVERED : 0) |
                    (raster->has_lines && !has_tie ? ABOVE_RIVAL_LINES : 0);
   if ((raster->has_lines || has_tie) && !stack_primitives(raster, rules, MOST_PEELS_FOR_RIVALS))
      return false;
   if (all_show && raster->peel_count == 1 && !stack_primitives(raster, ABOVE_COVERED, UINT_MAX))
      return false;
   return raster->peel_count == 1 || sort_by_peel(raster);
}

static void make_list(void *data, size_t index, unsigned worker)
{
   (void)worker;
   struct raster *raster = data;
   unsigned first = index * raster->list_primitives;
   unsigned end = MIN2(first + raster->list_primitives, mesh_primitive_count(raster->mesh));
   make_shapes(&raster->lists[index], raster->mesh, raster->canvas.state, first, end);
}

bool raster_set_up(struct raster *raster, const struct mesh *mesh, const struct raster_state *state,
                   const struct shading *shading)
{
   unsigned primitives = mesh_primitive_count(mesh);
   raster->mesh = raster->canvas.mesh = mesh;
   raster->canvas.state = state;
   raster->canvas.shading = shading;
   raster->peel_count = raster->shape_count = 0;
   raster->has_lines = false;
   raster->list_primitives = MAX2(primitives / MAX_LISTS + 1, LEAST_LIST_PRIMITIVES);
   raster->list_count = (primitives + raster->list_primitives - 1) / raster->list_primitives;
   pool_for(raster->list_count, make_list, raster);

   struct box extent = raster->hull = NO_BOX;
   for (unsigned i = 0; i < raster->list_count; i++) {
      if (raster->lists[i].failed)
         return false;
      extent = box_union(extent, raster->lists[i].extent);
      raster->hull = box_union(raster->hull, raster->lists[i].hull);
      raster->shape_count += raster->lists[i].count;
      raster->has_lines |= raster->lists[i].has_lines;
   }
   if (!raster->shape_count)
      return true;
   raster->reached = extent;
   raster->canvas.x = extent.x0 &= -RASTER_ALIGNMENT;
   raster->canvas.y = extent.y0 &= -RASTER_ALIGNMENT;
   raster->extent = extent;
   raster->tiles_across = tiles_for(extent.x1 - extent.x0);
   raster->tile_count = raster->tiles_across * tiles_for(extent.y1 - extent.y0);

   raster->peel_count = 1;
   return sort_by_peel(raster) && (primitives == 1 || make_peels(raster, false));
}

struct box raster_peel_extent(const struct raster *raster, unsigned peel)
{
   unsigned count;
   const struct shape *const *shapes = peel_shapes(raster, peel, &count);
   struct box extent = NO_BOX;
   for (unsigned i = 0; i < count; i++)
      extent = box_union(extent, shapes[i]->box);
   return extent;
}

const uint32_t *raster_peel_corners(struct raster *raster, unsigned peel, unsigned *count)
{
   unsigned shape_count, corner_count = mesh_corner_count(raster->mesh);
   const struct shape *const *shapes = peel_shapes(raster, peel, &shape_count);
   size_t most = (size_t)MIN2(shape_count, mesh_primitive_count(raster->mesh)) * corner_count;
   uint32_t *corners = SCRATCH_ARRAY(&raster->corners, uint32_t, most);
   *count = 0;
   for (unsigned i = 0; corners && i < shape_count; i++) {
      if (i && shapes[i]->primitive == shapes[i - 1]->primitive)
         continue;
      for (unsigned corner = 0; corner < corner_count; corner++)
         corners[(*count)++] = mesh_corner(raster->mesh, shapes[i]->primitive, corner);
   }
   return corners;
}
