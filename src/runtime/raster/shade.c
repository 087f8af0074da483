/* Runs a fragment kernel over a tile: interpolates its inputs, and stores its outputs. */
#include <string.h>

#include "runtime/raster/block.h"

enum { BATCH_BLOCKS = BATCH_LANES / VECTOR_LANES };

/*
 * A lane is a pixel of the block, and a quad has only one shape if the kernel looks at quads.
 * So a block may take several turns, of which each fills some of its lanes.
 */
struct turn {
   vbool kept; /* from the earlier turns */
   int x, y;
};

struct shader {
   const struct canvas *canvas;
   const struct tile *tile;
   unsigned worker;
   union row *inputs;
   struct turn turns[BATCH_BLOCKS];
   unsigned turn_count;
   vfloat stored[RASTER_MAX_IMAGES][4]; /* in the last block */
};

/* ---- Inputs ---- */

/* What the inputs of a vector of fragments within one shape are made from. */
struct fragments {
   vfloat window[4], weights[2];
};

/* A value at a shape's first vertex, and what it gains towards the other two. */
struct slope {
   vfloat start, gains[2];
};

VECTOR_INLINE struct slope find_slope(const float *floats, const struct interpolants *shape)
{
   vfloat start = splat(floats[shape->vertices[0]]);
   return (struct slope){
      start,
      {splat(floats[shape->vertices[1]]) - start, splat(floats[shape->vertices[2]]) - start}};
}

VECTOR_INLINE vfloat smooth_value(struct slope slope, const struct fragments *at)
{
   return mad(at->weights[1], slope.gains[1], mad(at->weights[0], slope.gains[0], slope.start));
}

VECTOR_INLINE vfloat picture_value(const struct picture *picture, const struct interpolants *shape,
                                   const float *floats, const struct fragments *at,
                                   unsigned component)
{
   vfloat x = smooth_value(find_slope(floats, shape), at),
          y = smooth_value(find_slope(floats + 1, shape), at);
   vint column = to_int(clamp(x, splat(0), splat(picture->width - 1)));
   vint row = to_int(clamp(y, splat(0), splat(picture->height - 1)));
   return (vfloat)gather((const int *)picture->colors + component,
                         (row * picture->width + column) * 4);
}

VECTOR_INLINE vfloat other_value(const struct shading *shading, const struct interpolants *shape,
                                 const float *floats, enum fragment_source source,
                                 const struct fragment_input *input, const struct fragments *at)
{
   switch (source) {
   case SOURCE_FLAT:
      return splat(floats[shape->flat_vertex]);
   case SOURCE_WINDOW:
      return input->component < 2 ? (input->component ? at->window[1] : at->window[0])
                                  : (input->component == 2 ? at->window[2] : at->window[3]);
   case SOURCE_SPRITE:
      return input->component < 2 ? (input->component ? at->weights[1] : at->weights[0])
                                  : splat(input->component == 3);
   case SOURCE_FACING:
      return (vfloat)splat_int(shape->face == FACE_FRONT);
   case SOURCE_PICTURE:
      return picture_value(&shading->picture, shape, floats, at, input->component);
   default:
      return splat(input->constant);
   }
}

VECTOR_INLINE void store_value(vfloat *place, const vbool *mask, vfloat value)
{
   *place = mask ? choose(*mask, value, *place) : value;
}

VECTOR_INLINE struct fragments locate(const struct interpolants *shape, vfloat x, vfloat y)
{
   vfloat dx = x - shape->x, dy = y - shape->y, linear[LINEAR_COUNT];
#pragma GCC unroll LINEAR_COUNT
   for (unsigned i = 0; i < LINEAR_COUNT; i++)
      linear[i] =
         mad(splat(shape->per_y[i]), dy, mad(splat(shape->per_x[i]), dx, splat(shape->at_xy[i])));
   vfloat w = 1 / linear[LINEAR_INVERSE_W];
   return (struct fragments){{x, y, linear[LINEAR_Z], linear[LINEAR_INVERSE_W]},
                             {linear[LINEAR_WEIGHT_1] * w, linear[LINEAR_WEIGHT_2] * w}};
}

/* Fills the next `count` turns from one shape: the lanes of `mask`, or all if there is none. */
VECTOR_INLINE void interpolate(const struct shader *shader, const struct interpolants *shape,
                               const vbool *mask, const struct fragments *at, size_t count)
{
   /* Stores may alias anything here, so what the loops need is read before them. */
   const struct shading *shading = shader->canvas->shading;
   const float *vertices = shader->canvas->mesh->vertices;
   const struct fragment_input *input = shading->inputs, *end = input + shading->input_count;
   size_t first = (size_t)shader->turn_count * VECTOR_LANES;
   for (union row *row = shader->inputs; input < end; input++, row++) {
      vfloat *values = &ROW_AT(*row, first);
      const float *floats = vertices + input->offsets[shape->face];
      enum fragment_source source =
         input->sprite_on_points && shape->is_point ? SOURCE_SPRITE : input->source;
      if (__builtin_expect(source == SOURCE_SMOOTH, true)) {
         const struct slope slope = find_slope(floats, shape);
         for (size_t i = 0; i < count; i++)
            store_value(&values[i], mask, smooth_value(slope, &at[i]));
      } else {
         for (size_t i = 0; i < count; i++)
            store_value(&values[i], mask,
                        other_value(shading, shape, floats, source, input, &at[i]));
      }
   }
}

/* No lane of `owners` is idle. */
VECTOR_INLINE void fill_inputs(const struct shader *shader, vint owners, vfloat x, vfloat y)
{
   for (unsigned rest = ALL_LANES; rest;) {
      int owner = owners[__builtin_ctz(rest)];
      vbool mask = is_equal_int(owners, splat_int(owner));
      const struct interpolants *shape = &shader->tile->shapes[owner]->interpolants;
      const struct fragments at = locate(shape, x, y);
      if (rest == ALL_LANES)
         interpolate(shader, shape, NULL, &at, 1);
      else
         interpolate(shader, shape, &mask, &at, 1);
      rest &= ~lane_bits(mask);
   }
}

/* ---- Outputs ---- */

typedef int word;

VECTOR_INLINE vint scale_to_whole(vfloat value, float one)
{
   return to_int(mad(saturate(value), splat(one), splat(0.5f)));
}

/* Turns the channels into the words of a pixel, and returns how many those are. */
VECTOR_INLINE unsigned encode(enum image_format format, vfloat channels[4])
{
   if (format == IMAGE_RGBA32F)
      return 4;
   vuint packed = {0};
   if (format == IMAGE_RGBA8) {
#pragma GCC unroll 4
      for (unsigned i = 0; i < 4; i++)
         packed |= (vuint)scale_to_whole(channels[i], 255) << 8 * i;
   } else {
      packed = (vuint)(scale_to_whole(channels[0], 0x1p24f) | -((vint)channels[1] & 1));
   }
   channels[0] = (vfloat)packed;
   return 1;
}

VECTOR_INLINE void store_block(word *pixels, ptrdiff_t pitch, const vfloat *words,
                               unsigned word_count)
{
   if (word_count == 1) {
      vint rows = in_row_order((vint)words[0]);
#pragma GCC unroll 4
      for (ptrdiff_t y = 0; y < BLOCK_HEIGHT; y++)
         memcpy(&pixels[y * pitch], (const word *)&rows + y * BLOCK_WIDTH,
                BLOCK_WIDTH * sizeof(word));
      return;
   }
   EACH_LANE (lane)
      for (unsigned i = 0; i < word_count; i++)
         pixels[(LANE_Y(lane) * pitch + LANE_X(lane)) * word_count + i] =
            ((const word *)&words[i])[lane];
}

VECTOR_INLINE void store_image(struct shader *shader, unsigned index, enum image_format format)
{
   static const union row zeros;
   const struct canvas canvas = *shader->canvas;
   const union row *outputs = binding_outputs(canvas.shading->binding, shader->worker), *rows[4];
   for (unsigned i = 0; i < 4; i++) {
      int row = canvas.shading->images[index].rows[i];
      rows[i] = row < 0 ? &zeros : &outputs[row];
   }
   vfloat stored[4];
   memcpy(stored, shader->stored[index], sizeof stored);
   for (size_t t = 0, count = shader->turn_count; t < count; t++) {
      const struct turn turn = shader->turns[t];
      vfloat words[4];
#pragma GCC unroll 4
      for (unsigned i = 0; i < 4; i++)
         words[i] = ROW_AT(*rows[i], t * VECTOR_LANES);
      unsigned word_count = encode(format, words);
      for (unsigned i = 0; i < word_count; i++)
         stored[i] = choose(turn.kept, stored[i], words[i]);
      ptrdiff_t pixel = (turn.y - canvas.y) * canvas.pitch + (turn.x - canvas.x);
      store_block((word *)canvas.pixels[index] + pixel * word_count, canvas.pitch, stored,
                  word_count);
   }
   memcpy(shader->stored[index], stored, sizeof stored);
}

static NOINLINE void run_batch(struct shader *shader)
{
   const struct shading *shading = shader->canvas->shading;
   binding_run(shading->binding, shader->worker, shader->turn_count * VECTOR_LANES);
   for (unsigned i = 0; i < shading->image_count; i++) {
      /* A constant format gives each a loop of its own. */
      if (shading->images[i].format == IMAGE_RGBA8)
         store_image(shader, i, IMAGE_RGBA8);
      else if (shading->images[i].format == IMAGE_RGBA32F)
         store_image(shader, i, IMAGE_RGBA32F);
      else
         store_image(shader, i, IMAGE_DEPTH_AND_DISCARD);
   }
   shader->turn_count = 0;
}

/* ---- Blocks ---- */

VECTOR_INLINE void add_turn(struct shader *shader, struct turn turn, vint owners, int uses_quads)
{
   vint x = LANE_X(lane_numbers()), y = LANE_Y(lane_numbers());
   vbool idle = is_less_int(owners, splat_int(0));
   if (any(idle)) {
      /* They repeat a busy lane or quad, and so cannot keep a loop going for longer. */
      int busy = __builtin_ctz(~lane_bits(idle));
      owners = choose_int(idle, splat_int(owners[busy]), owners);
      x = choose_int(idle, LANE_X(busy) + (x & uses_quads), x);
      y = choose_int(idle, LANE_Y(busy) + (y & uses_quads), y);
   }
   fill_inputs(shader, owners, to_float(x + turn.x) + 0.5f, to_float(y + turn.y) + 0.5f);
   shader->turns[shader->turn_count++] = turn;
   if (shader->turn_count == BATCH_BLOCKS)
      run_batch(shader);
}

VECTOR_INLINE void shade_block(struct shader *shader, int x, int y, vint waiting, bool uses_quads)
{
   const vint none = splat_int(-1);
   struct turn turn = {.x = x, .y = y};
   while (any(is_less_int(none, waiting))) {
      vint owners = waiting;
      if (uses_quads) {
         owners = greater_int(owners, QUAD_SHUFFLE(owners, 1, 0, 3, 2));
         owners = greater_int(owners, QUAD_SHUFFLE(owners, 2, 3, 0, 1));
      }
      add_turn(shader, turn, owners, uses_quads);
      vbool done = is_equal_int(owners, waiting) & is_less_int(none, waiting);
      turn.kept |= done;
      waiting = choose_int(done, none, waiting);
   }
}

/* Blocks side by side, all of whose pixels are one shape's. Returns how many fitted the batch. */
static NOINLINE unsigned shade_run(struct shader *shader, int x, int y, int owner, unsigned count)
{
   const struct interpolants *shape = &shader->tile->shapes[owner]->interpolants, copy = *shape;
   struct fragments at[BATCH_BLOCKS];
   struct turn *turns = &shader->turns[shader->turn_count];
   vfloat xs = to_float(LANE_X(lane_numbers()) + x) + 0.5f,
          ys = to_float(LANE_Y(lane_numbers()) + y) + 0.5f;
   count = MIN2(count, BATCH_BLOCKS - shader->turn_count);
   for (unsigned i = 0; i < count; i++, xs += (float)BLOCK_WIDTH) {
      at[i] = locate(&copy, xs, ys);
      turns[i] = (struct turn){.x = x + (int)i * BLOCK_WIDTH, .y = y};
   }
   interpolate(shader, shape, NULL, at, count);
   shader->turn_count += count;
   if (shader->turn_count == BATCH_BLOCKS)
      run_batch(shader);
   return count;
}

VECTOR_INLINE void shade_row(struct shader *shader, const vint *owners, int x, int y,
                             unsigned count, bool uses_quads)
{
   for (unsigned i = 0; i < count;) {
      int owner = owners[i][0];
      unsigned end = i;
      while (end < count && lane_bits(is_equal_int(owners[end], splat_int(owner))) == ALL_LANES)
         end++;
      if (owner < 0 && end > i)
         i = end;
      while (i + 1 < end)
         i += shade_run(shader, x + (int)i * BLOCK_WIDTH, y, owner, end - i);
      if (i < count) {
         shade_block(shader, x + (int)i * BLOCK_WIDTH, y, owners[i], uses_quads);
         i++;
      }
   }
}

unsigned ISA_NAME(shade_tile)(const struct canvas *canvas, const struct tile *tile, unsigned worker)
{
   vint owners[TILE_BLOCKS];
   unsigned findings = ISA_NAME(find_owners)(canvas, tile, (int *)owners);

   struct shader shader = {canvas, tile, worker, binding_inputs(canvas->shading->binding, worker)};
   struct box touched = blocks_of(tile->touched, tile->x, tile->y);
   unsigned across = (touched.x1 - touched.x0 + BLOCK_WIDTH - 1) / BLOCK_WIDTH;
   for (int y = touched.y0; y < touched.y1; y += BLOCK_HEIGHT)
      shade_row(&shader, &owners[block_index(touched.x0, y)], tile->x + touched.x0, tile->y + y,
                across, canvas->shading->uses_quads);
   if (shader.turn_count)
      run_batch(&shader);
   return findings;
}
