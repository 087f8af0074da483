/* Sorts the shapes of each peel into tiles, and spreads those over the threads. */
#include <string.h>

#include "runtime/raster/raster_private.h"
#include "util/pool.h"

enum {
   /* Below this many pixels, waking a thread costs more than it saves. */
   LEAST_SHARED_PIXELS = 2048,
   /* A driver spends as long on starting an upload as on copying this many pixels. */
   PIXELS_WORTH_A_BOX = 65536,
};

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
