/* Sorts shapes into peels and tiles, and spreads the work over the threads. */
#include "runtime/raster/raster.h"

#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/raster/tile.h"
#include "util/pool.h"

enum {
   MAX_LISTS = 64,
   LEAST_LIST_PRIMITIVES = 512,
   MOST_COMPARED_SHAPES = 32,
   /* Each costs an upload and a draw, and OpenGL leaves open which of two rivals shows. */
   MOST_PEELS_FOR_RIVALS = 64,
   MAX_TILES = (RASTER_MAX_SIZE / TILE_SIZE) * (RASTER_MAX_SIZE / TILE_SIZE),
   /* Below this many pixels, waking a thread costs more than it saves. */
   LEAST_SHARED_PIXELS = 2048,
   /* A driver spends as long on starting an upload as on copying this many pixels. */
   PIXELS_WORTH_A_BOX = 65536,
};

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

static unsigned tiles_for(int pixels)
{
   return (unsigned)(pixels + TILE_SIZE - 1) / TILE_SIZE;
}

/* The columns and rows of the tiles that a shape's box reaches. */
static struct box tiles_of(const struct raster *raster, const struct shape *shape)
{
   int x = raster->extent.x0, y = raster->extent.y0;
   return (struct box){(shape->box.x0 - x) / TILE_SIZE, (shape->box.y0 - y) / TILE_SIZE,
                       tiles_for(shape->box.x1 - x), tiles_for(shape->box.y1 - y)};
}

static struct box tile_box(const struct raster *raster, int column, int row)
{
   int x = raster->extent.x0 + column * TILE_SIZE, y = raster->extent.y0 + row * TILE_SIZE;
   return (struct box){x, y, x + TILE_SIZE, y + TILE_SIZE};
}

/* Whether a tile lies wholly beyond an edge. Only a shape that spans many is worth asking about. */
static bool misses(const struct raster *raster, const struct shape *shape, struct box tiles,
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

/* From one peel to as many as are needed. */
static bool make_peels(struct raster *raster, bool has_tie)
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

static const struct shape *const *peel_shapes(const struct raster *raster, unsigned peel,
                                              unsigned *count)
{
   const unsigned *starts = raster->peel_starts.bytes;
   *count = starts[peel + 1] - starts[peel];
   return (const struct shape **)raster->sorted.bytes + starts[peel];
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

/* ---- Tiles ---- */

static bool bin_shapes(struct raster *raster, unsigned peel)
{
   unsigned count;
   const struct shape *const *shapes = peel_shapes(raster, peel, &count);
   for (unsigned i = 0; i < raster->tile_count; i++) {
      struct box box = tile_box(raster, i % raster->tiles_across, i / raster->tiles_across);
      raster->tiles[i] = (struct tile){box.x0, box.y0, .touched = NO_BOX};
   }

   size_t total = 0;
   for (unsigned i = 0; i < count; i++)
      EACH_TILE (column, row, raster, shapes[i]) {
         raster->tiles[row * raster->tiles_across + column].shape_count++;
         total++;
      }
   const struct shape **bin = SCRATCH_ARRAY(&raster->bins, const struct shape *, total);
   if (!bin)
      return false;
   for (struct tile *tile = raster->tiles; tile < raster->tiles + raster->tile_count; tile++) {
      tile->shapes = bin;
      bin += tile->shape_count;
      tile->shape_count = 0;
   }

   for (unsigned i = 0; i < count; i++)
      EACH_TILE (column, row, raster, shapes[i]) {
         struct tile *tile = &raster->tiles[row * raster->tiles_across + column];
         tile->shapes[tile->shape_count++] = shapes[i];
         tile->touched = box_union(tile->touched, shapes[i]->box);
      }
   return true;
}

/* Moves the tiles that have shapes to the front, and returns their number. */
static unsigned keep_busy_tiles(struct raster *raster, unsigned *pixels)
{
   unsigned count = 0;
   for (unsigned i = 0; i < raster->tile_count; i++) {
      struct tile tile = raster->tiles[i];
      if (!tile.shape_count)
         continue;
      tile.touched = box_intersection(
         tile.touched, (struct box){tile.x, tile.y, tile.x + TILE_SIZE, tile.y + TILE_SIZE});
      *pixels += box_area(tile.touched);
      atomic_store_explicit(&raster->is_shaded[count], false, memory_order_relaxed);
      raster->tiles[count++] = tile;
   }
   return count;
}

/* Tiles share a box unless that takes in too much else, as many small copies cost more than one. */
static unsigned find_written_boxes(struct raster *raster, unsigned first, unsigned end)
{
   unsigned count = 0;
   for (const struct tile *tile = raster->tiles + first; tile < raster->tiles + end; tile++) {
      int x = raster->extent.x0, y = raster->extent.y0;
      struct box box = {tile->touched.x0 - x, tile->touched.y0 - y, tile->touched.x1 - x,
                        tile->touched.y1 - y};
      while (count && box_area(box_union(box, raster->boxes[count - 1])) <=
                         box_area(box) + box_area(raster->boxes[count - 1]) + PIXELS_WORTH_A_BOX)
         box = box_union(box, raster->boxes[--count]);
      raster->boxes[count++] = box;
   }
   int height = raster->extent.y1 - raster->extent.y0;
   bool top_down = raster->canvas.shading->top_down;
   for (struct box *box = raster->boxes; top_down && box < raster->boxes + count; box++)
      *box = (struct box){box->x0, height - box->y1, box->x1, height - box->y0};
   return count;
}

/* How far a peel has come, in its busy tiles and in their pixels. */
struct progress {
   unsigned tiles, pixels;
};

struct tile_jobs {
   struct raster *raster;
   unsigned tiles_per_job;
   atomic_uint findings; /* enum tile_finding */
   struct shaded_peel current;
   struct progress taken, shaded, all;
   struct shaded_peel finished; /* the peel before, until it is taken */
   bool (*take)(void *data, const struct shaded_peel *peel);
   void *data;
   bool has_failed;
};

static void take_peel(struct tile_jobs *jobs, const struct shaded_peel *peel)
{
   jobs->has_failed = jobs->has_failed || !jobs->take(jobs->data, peel);
}

/* Moves on over whole rows of tiles, so that no box around them takes in one that is unfinished. */
static void find_shaded_rows(struct tile_jobs *jobs)
{
   const struct raster *raster = jobs->raster;
   struct progress next = jobs->shaded;
   while (next.tiles + 1 < jobs->all.tiles && raster->is_shaded[next.tiles]) {
      const struct tile *tile = &raster->tiles[next.tiles++];
      next.pixels += box_area(tile->touched);
      if (tile[1].y != tile->y)
         jobs->shaded = next;
   }
}

/* Each part is at least half of what is left, so there are few, and the last is small. */
static void take_what_is_ready(void *data)
{
   struct tile_jobs *jobs = data;
   if (jobs->finished.is_complete)
      take_peel(jobs, &jobs->finished);
   jobs->finished.is_complete = false;
   if (pool_size() == 1 || jobs->all.pixels <= PIXELS_WORTH_A_BOX)
      return;
   find_shaded_rows(jobs);
   unsigned ready = jobs->shaded.pixels - jobs->taken.pixels;
   if (ready < MAX2(jobs->all.pixels - jobs->shaded.pixels, PIXELS_WORTH_A_BOX))
      return;
   jobs->current.box_count =
      find_written_boxes(jobs->raster, jobs->taken.tiles, jobs->shaded.tiles);
   jobs->taken = jobs->shaded;
   take_peel(jobs, &jobs->current);
}

static void shade_tiles(void *data, size_t index, unsigned worker)
{
   struct tile_jobs *jobs = data;
   struct raster *raster = jobs->raster;
   unsigned findings = 0;
   for (size_t i = index * jobs->tiles_per_job; i < (index + 1) * jobs->tiles_per_job; i++) {
      findings |= ISA_CHOOSE(shade_tile)(&raster->canvas, &raster->tiles[i], worker);
      atomic_store_explicit(&raster->is_shaded[i], true, memory_order_release);
   }
   if (findings & ~jobs->findings)
      jobs->findings |= findings;
}

/* Whether no pixel's centre lies so near the border of the hull that it is in doubt. */
static bool has_clear_border(const struct raster *raster)
{
   const struct raster_state *state = raster->canvas.state;
   struct box sure = pixels_within(raster->hull, (int)(-state->fringe * SUBPIXELS));
   sure = box_intersection(sure, state->bounds);
   return !memcmp(&sure, &raster->reached, sizeof sure);
}

static bool lay_out_images(struct raster *raster, const struct shading *shading,
                           struct shaded_peel *result)
{
   ptrdiff_t width = (ptrdiff_t)raster->tiles_across * TILE_SIZE;
   ptrdiff_t height = raster->extent.y1 - raster->extent.y0;
   /* Blocks reach past the extent's last row, which is to say before the first if it is turned. */
   ptrdiff_t first_row = shading->top_down ? (ptrdiff_t)tiles_for(height) * TILE_SIZE - height : 0;
   ptrdiff_t lowest_row = shading->top_down ? first_row + height - 1 : 0;
   raster->canvas.shading = shading;
   raster->canvas.pitch = shading->top_down ? -width : width;
   result->row_length = width;
   for (unsigned i = 0; i < shading->image_count; i++) {
      ptrdiff_t pixel_size = shading->images[i].format == IMAGE_RGBA32F ? 16 : 4;
      char *bytes = scratch_reserve(&raster->images[result->index % 2][i],
                                    raster->tile_count * TILE_PIXELS, pixel_size);
      if (!bytes)
         return false;
      result->pixels[i] = bytes + first_row * width * pixel_size;
      raster->canvas.pixels[i] = bytes + lowest_row * width * pixel_size;
   }
   return true;
}

static bool shade_peel(struct raster *raster, unsigned index, const struct shading *shading,
                       struct tile_jobs *jobs)
{
   struct shaded_peel *peel = &jobs->current;
   *peel = (struct shaded_peel){.index = index, .boxes = raster->boxes};
   if (!lay_out_images(raster, shading, peel) || !bin_shapes(raster, index))
      return false;

   unsigned pixels = 0, tile_count = keep_busy_tiles(raster, &pixels);
   bool is_shared = pixels >= LEAST_SHARED_PIXELS;
   jobs->tiles_per_job = is_shared ? 1 : tile_count;
   jobs->findings = 0;
   jobs->taken = jobs->shaded = (struct progress){0};
   jobs->all = (struct progress){.tiles = tile_count, .pixels = pixels};
   pool_for_between(take_what_is_ready, is_shared ? tile_count : 1, shade_tiles, jobs);

   bool is_filled = !(jobs->findings & FOUND_GAP) && pixels == box_area(raster->reached) &&
                    has_clear_border(raster);
   peel->filled = is_filled ? raster->reached : NO_BOX;
   peel->box_count = find_written_boxes(raster, jobs->taken.tiles, tile_count);
   peel->is_complete = true;
   jobs->finished = *peel;
   return !jobs->has_failed;
}

bool raster_shade(struct raster *raster, const struct shading *shading,
                  bool (*take)(void *data, const struct shaded_peel *peel), void *data)
{
   struct tile_jobs jobs = {.raster = raster, .take = take, .data = data};
   if (!shade_peel(raster, 0, shading, &jobs))
      return false;
   /* Ties are rare, and looking for them before shading would slow every draw. */
   if (jobs.findings & FOUND_TIE && raster->peel_count == 1) {
      if (!make_peels(raster, true))
         return false;
      jobs.finished.is_complete = raster->peel_count == 1;
      if (!jobs.finished.is_complete && !shade_peel(raster, 0, shading, &jobs))
         return false;
   }
   for (unsigned index = 1; index < raster->peel_count; index++)
      if (!shade_peel(raster, index, shading, &jobs))
         return false;
   return take(data, &jobs.finished);
}
