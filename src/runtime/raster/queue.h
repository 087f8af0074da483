/* The fragments of a tile that wait to be shaded, shape by shape. */
#ifndef RUNTIME_RASTER_QUEUE_H
#define RUNTIME_RASTER_QUEUE_H

#include <string.h>

#include "runtime/raster/block.h"

enum { QUAD_LANE_COUNT = 4, WHOLE_QUAD = 15 };

/* Lanes that run side by side part ways less often in a square than in a thin row. */
enum { STRIP_HEIGHT = 4, STRIP_ROWS = STRIP_HEIGHT / BLOCK_HEIGHT };

/* Whole blocks, column by column from a pixel of the window on. */
struct run {
   float x, y;
   int pixel;
   unsigned short columns, rows; /* one row, or those of a strip */
};

/* One batch, of either whole blocks or single pixels. */
struct queue {
   unsigned lanes;
   /* Lanes that follow each other, and are of one shape. The last ends where the lanes do. */
   struct piece {
      const struct interpolants *shape;
      unsigned short first, first_run;
   } pieces[BATCH_LANES + 1];
   unsigned piece_count;
   unsigned run_count, pixel_count; /* one of them is 0 */
   union {
      struct run runs[BATCH_LANES / VECTOR_LANES];
      /* These have room for a vector after the last lane. */
      struct {
         _Alignas(vfloat) float xs[BATCH_LANES + VECTOR_LANES], ys[BATCH_LANES + VECTOR_LANES];
         /* Each pixel takes the results of a lane. */
         int pixels[BATCH_LANES + QUAD_LANE_COUNT], sources[BATCH_LANES + QUAD_LANE_COUNT];
      };
   };
};

/* Whole blocks are stored as vectors, and so are kept apart from the rest. */
struct shader {
   const struct canvas *canvas;
   unsigned worker;
   union row *inputs;
   const union row *channels[RASTER_MAX_IMAGES][4];
   struct queue blocks, singles;
};

ISA_DECLARE(void, fill_inputs, (const struct canvas *, struct queue *, union row *rows));
ISA_DECLARE(void, store_image, (const struct shader *, const struct queue *, unsigned index));
/* Shades and stores what one of the shader's queues has, and empties it. */
ISA_DECLARE(void, shade_queue, (const struct shader *, struct queue *));

VECTOR_INLINE void shade_all(struct shader *shader)
{
   ISA_NAME(shade_queue)(shader, &shader->blocks);
   ISA_NAME(shade_queue)(shader, &shader->singles);
}

VECTOR_INLINE void make_room(struct shader *shader, struct queue *queue, const struct shape *shape,
                             unsigned lanes)
{
   if (queue->lanes + lanes > BATCH_LANES)
      ISA_NAME(shade_queue)(shader, queue);
   if (!queue->lanes || queue->pieces[queue->piece_count - 1].shape != &shape->interpolants)
      queue->pieces[queue->piece_count++] = (struct piece){
         .shape = &shape->interpolants, .first = queue->lanes, .first_run = queue->run_count};
}

VECTOR_INLINE int pixel_at(const struct canvas *canvas, int x, int y)
{
   return (y - canvas->y) * (int)canvas->pitch + x - canvas->x;
}

/* A smaller shape goes wholly with the singles, so that it is set up just once. */
VECTOR_INLINE bool is_worth_blocks(const struct shape *shape)
{
   return box_area(shape->box) >= 128;
}

/* Has the pixels of the first image brought into the cache while their fragments are shaded. */
VECTOR_INLINE void prefetch_rows(const struct canvas *canvas, int pixel, unsigned rows)
{
   if (canvas->shading->images->format != IMAGE_RGBA8)
      return;
#pragma GCC unroll 4
   for (ptrdiff_t row = 0; row < (ptrdiff_t)rows; row++) {
      __builtin_prefetch((const int *)canvas->pixels[0] + pixel + row * canvas->pitch, 1);
      __builtin_prefetch((const int *)canvas->pixels[0] + pixel + row * canvas->pitch + 16, 1);
   }
}

/* Columns of one or more blocks each, side by side from the window's pixel (x, y) on. */
VECTOR_INLINE void add_blocks(struct shader *shader, const struct shape *shape, int x, int y,
                              unsigned columns, unsigned rows)
{
   struct queue *queue = &shader->blocks;
   while (columns) {
      make_room(shader, queue, shape, rows * VECTOR_LANES);
      unsigned count = MIN2(columns, (BATCH_LANES - queue->lanes) / (rows * VECTOR_LANES));
      int pixel = pixel_at(shader->canvas, x, y);
      prefetch_rows(shader->canvas, pixel, rows * BLOCK_HEIGHT);
      queue->runs[queue->run_count++] =
         (struct run){.x = (float)x, .y = (float)y, .pixel = pixel, .columns = count, .rows = rows};
      queue->lanes += count * rows * VECTOR_LANES;
      columns -= count;
      x += (int)count * BLOCK_WIDTH;
   }
}

typedef int quad_ints __attribute__((vector_size(QUAD_LANE_COUNT * sizeof(int))));
typedef float quad_floats __attribute__((vector_size(sizeof(quad_ints))));

/* Some lanes of a quad, moved to the front. */
struct quad_part {
   quad_ints lanes, columns, is_upper;
   quad_floats xs, ys;
   unsigned count;
};

#define QUAD_PART(count, a, b, c, d)                                                     \
   {                                                                                     \
      {a, b, c, d}, {(a) % 2, (b) % 2, (c) % 2, (d) % 2},                                \
         {-((a) > 1), -((b) > 1), -((c) > 1), -((d) > 1)},                               \
         {(a) % 2 + 0.5f, (b) % 2 + 0.5f, (c) % 2 + 0.5f, (d) % 2 + 0.5f},               \
         {((a) > 1) + 0.5f, ((b) > 1) + 0.5f, ((c) > 1) + 0.5f, ((d) > 1) + 0.5f}, count \
   }

/* By the bits of the lanes. */
static const struct quad_part quad_parts[] = {
   QUAD_PART(0, 0, 0, 0, 0), QUAD_PART(1, 0, 0, 0, 0), QUAD_PART(1, 1, 1, 1, 1),
   QUAD_PART(2, 0, 1, 1, 1), QUAD_PART(1, 2, 2, 2, 2), QUAD_PART(2, 0, 2, 2, 2),
   QUAD_PART(2, 1, 2, 2, 2), QUAD_PART(3, 0, 1, 2, 2), QUAD_PART(1, 3, 3, 3, 3),
   QUAD_PART(2, 0, 3, 3, 3), QUAD_PART(2, 1, 3, 3, 3), QUAD_PART(3, 0, 1, 3, 3),
   QUAD_PART(2, 2, 3, 3, 3), QUAD_PART(3, 0, 2, 3, 3), QUAD_PART(3, 1, 2, 3, 3),
   QUAD_PART(4, 0, 1, 2, 3),
};

/* Some pixels of a quad. The others are shaded too only if the kernel looks at quads. */
VECTOR_INLINE void add_quad(struct shader *shader, const struct shape *shape, int x, int y,
                            unsigned lanes)
{
   const struct canvas *canvas = shader->canvas;
   struct queue *queue = &shader->singles;
   const struct quad_part *stored = &quad_parts[lanes], *whole = &quad_parts[WHOLE_QUAD];
   const struct quad_part *shaded = canvas->shading->uses_quads ? whole : stored;
   make_room(shader, queue, shape, shaded->count);

   size_t lane = queue->lanes, pixel = queue->pixel_count;
   quad_floats xs = shaded->xs + (float)x, ys = shaded->ys + (float)y;
   quad_ints sources = (canvas->shading->uses_quads ? stored : whole)->lanes + (int)lane;
   quad_ints pixels =
      pixel_at(canvas, x, y) + stored->columns + (stored->is_upper & (int)canvas->pitch);
   memcpy(&queue->xs[lane], &xs, sizeof xs);
   memcpy(&queue->ys[lane], &ys, sizeof ys);
   memcpy(&queue->sources[pixel], &sources, sizeof sources);
   memcpy(&queue->pixels[pixel], &pixels, sizeof pixels);
   queue->lanes = lane + shaded->count;
   queue->pixel_count = pixel + stored->count;
}

/*
 * Two ways to find the shape that each pixel of a tile shows. They add its fragments to the shader,
 * and return their enum tile_finding.
 */
ISA_DECLARE(unsigned, cover_by_depth, (struct shader *, const struct tile *));
ISA_DECLARE(unsigned, cover_in_order, (struct shader *, const struct tile *));

#endif
