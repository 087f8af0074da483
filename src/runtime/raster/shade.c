/* Runs a fragment kernel over a tile: interpolates its inputs, and stores its outputs. */
#include "runtime/raster/queue.h"

#if VECTOR_LANES == 8
#include <immintrin.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#endif

/* A piece starts at any lane. Its last vector spills into the next piece, which is filled later. */
typedef vfloat loose_vfloat __attribute__((aligned(sizeof(float))));
#define FROM_LANE(floats, lane) (*(loose_vfloat *)&(floats)[lane])

#define EACH_PIECE(piece, queue)                                                             \
   for (const struct piece *piece = (queue)->pieces, *end_ = (piece) + (queue)->piece_count; \
        (piece) < end_; (piece)++)
#define EACH_LANE_OF(lane, piece)                                               \
   for (size_t lane = (piece)->first, last_ = (piece)[1].first; (lane) < last_; \
        (lane) += VECTOR_LANES)

/* ---- Planes ---- */

/* A value that is linear in the window. */
struct plane {
   vfloat x, y, at_xy, per_x, per_y;
};

VECTOR_INLINE struct plane find_plane(const struct interpolants *shape, enum linear which)
{
   return (struct plane){splat(shape->x), splat(shape->y), splat(shape->at_xy[which]),
                         splat(shape->per_x[which]), splat(shape->per_y[which])};
}

/* What a row of blocks shares comes first, so that the compiler takes it out of the loop. */
VECTOR_INLINE vfloat on_plane(struct plane plane, vfloat xs, vfloat ys)
{
   return mad(plane.per_x, xs - plane.x, mad(plane.per_y, ys - plane.y, plane.at_xy));
}

/* One plane goes to one row. Or else two, each divided by a third, go to two rows. */
struct filling {
   float *rows[2];
   struct plane planes[2], divisor;
   bool divides;
};

VECTOR_INLINE void fill_vector(const struct filling *filling, size_t lane, vfloat xs, vfloat ys)
{
   vfloat scale = filling->divides ? 1 / on_plane(filling->divisor, xs, ys) : splat(1);
   FROM_LANE(filling->rows[0], lane) = on_plane(filling->planes[0], xs, ys) * scale;
   if (filling->divides)
      FROM_LANE(filling->rows[1], lane) = on_plane(filling->planes[1], xs, ys) * scale;
}

/* Returns the lane after it. */
VECTOR_INLINE size_t fill_run(const struct filling *filling, size_t lane, const struct run *run,
                              unsigned rows)
{
   vfloat xs = (to_float(LANE_X(lane_numbers())) + 0.5f) + run->x;
   const vfloat ys = (to_float(LANE_Y(lane_numbers())) + 0.5f) + run->y;
   for (size_t end = lane + (size_t)run->columns * rows * VECTOR_LANES; lane < end;) {
#pragma GCC unroll 2
      for (unsigned row = 0; row < rows; row++, lane += VECTOR_LANES)
         fill_vector(filling, lane, xs, row ? ys + (float)(row * BLOCK_HEIGHT) : ys);
      xs += (float)BLOCK_WIDTH;
   }
   return lane;
}

VECTOR_INLINE void fill_planes(const struct filling *filling, const struct queue *queue,
                               const struct piece *piece)
{
   if (!queue->run_count) {
      EACH_LANE_OF (lane, piece)
         fill_vector(filling, lane, FROM_LANE(queue->xs, lane), FROM_LANE(queue->ys, lane));
      return;
   }
   const struct run *run = &queue->runs[piece->first_run];
   for (size_t lane = piece->first, end = piece[1].first; lane < end; run++)
      lane = run->rows == 1 ? fill_run(filling, lane, run, 1)
                            : fill_run(filling, lane, run, STRIP_ROWS);
}

VECTOR_INLINE void fill_plane(float *row, const struct queue *queue, const struct piece *piece,
                              struct plane plane)
{
   fill_planes(&(struct filling){.rows = {row}, .planes = {plane}}, queue, piece);
}

/* ---- Inputs ---- */

typedef float loose_row[BATCH_LANES + VECTOR_LANES];

/* Of each lane of a shape with perspective, the shares of its last two vertices. */
struct weights {
   _Alignas(vfloat) loose_row of[2];
};

static void weigh(const struct queue *queue, struct weights *weights)
{
   EACH_PIECE (piece, queue)
      if (piece->shape->has_perspective)
         fill_planes(&(struct filling){.rows = {weights->of[0], weights->of[1]},
                                       .planes = {find_plane(piece->shape, LINEAR_WEIGHT_1),
                                                  find_plane(piece->shape, LINEAR_WEIGHT_2)},
                                       .divisor = find_plane(piece->shape, LINEAR_INVERSE_W),
                                       .divides = true},
                     queue, piece);
}

/* A value at a shape's first vertex, and what it gains towards the other two. */
struct slope {
   float start, gains[2];
};

VECTOR_INLINE struct slope find_slope(const float *floats, const struct interpolants *shape)
{
   float start = floats[shape->vertices[0]];
   return (struct slope){start,
                         {floats[shape->vertices[1]] - start, floats[shape->vertices[2]] - start}};
}

VECTOR_INLINE float gain_of(struct slope slope, const float *linears)
{
   return slope.gains[0] * linears[LINEAR_WEIGHT_1] + slope.gains[1] * linears[LINEAR_WEIGHT_2];
}

VECTOR_INLINE void fill_smoothly(float *row, const struct queue *queue, const struct piece *piece,
                                 struct slope slope, const struct weights *weights)
{
   const struct interpolants *shape = piece->shape;
   if (!shape->has_perspective) {
      fill_plane(row, queue, piece,
                 (struct plane){.x = splat(shape->x),
                                .y = splat(shape->y),
                                .at_xy = splat(slope.start + gain_of(slope, shape->at_xy)),
                                .per_x = splat(gain_of(slope, shape->per_x)),
                                .per_y = splat(gain_of(slope, shape->per_y))});
      return;
   }
   const vfloat start = splat(slope.start), gains[] = {splat(slope.gains[0]), splat(slope.gains[1])};
   EACH_LANE_OF (lane, piece)
      FROM_LANE(row, lane) = mad(FROM_LANE(weights->of[1], lane), gains[1],
                                 mad(FROM_LANE(weights->of[0], lane), gains[0], start));
}

/* The rarer inputs share one copy of those loops. */
static NOINLINE void fill_along(float *row, const struct queue *queue, const struct piece *piece,
                                const struct slope *slope, const struct weights *weights)
{
   fill_smoothly(row, queue, piece, *slope, weights);
}

static void fill_from_window(float *row, const struct queue *queue, const struct piece *piece,
                             unsigned component)
{
   fill_plane(row, queue, piece,
              component < 2
                 ? (struct plane){.per_x = splat(component == 0), .per_y = splat(component == 1)}
                 : find_plane(piece->shape, LINEAR_Z + component - 2));
}

VECTOR_INLINE void fill_with(float *row, const struct piece *piece, vfloat value)
{
   EACH_LANE_OF (lane, piece)
      FROM_LANE(row, lane) = value;
}

static void fill_from_picture(float *row, const struct queue *queue, const struct piece *piece,
                              const float *floats, const struct weights *weights,
                              const struct picture *picture, unsigned component)
{
   loose_row places[2];
   for (unsigned i = 0; i < 2; i++) {
      struct slope slope = find_slope(floats + i, piece->shape);
      fill_along(places[i], queue, piece, &slope, weights);
   }
   EACH_LANE_OF (lane, piece) {
      vint x = to_int(clamp(FROM_LANE(places[0], lane), splat(0), splat(picture->width - 1)));
      vint y = to_int(clamp(FROM_LANE(places[1], lane), splat(0), splat(picture->height - 1)));
      FROM_LANE(row, lane) =
         (vfloat)gather((const int *)picture->colors + component, (y * picture->width + x) * 4);
   }
}

static NOINLINE void fill_piece(float *row, const struct canvas *canvas, const struct queue *queue,
                                const struct piece *piece, const struct fragment_input *input,
                                const struct weights *weights)
{
   static const struct slope sprite_slopes[] = {{.gains = {1, 0}}, {.gains = {0, 1}}};
   const struct interpolants *shape = piece->shape;
   const float *floats = canvas->mesh->vertices + input->offsets[shape->face];
   unsigned component = input->component;
   switch (input->sprite_on_points && shape->is_point ? SOURCE_SPRITE : input->source) {
   case SOURCE_CONSTANT:
      fill_with(row, piece, splat(input->constant));
      break;
   case SOURCE_SMOOTH:
      fill_along(row, queue, piece, (struct slope[]){find_slope(floats, shape)}, weights);
      break;
   case SOURCE_FLAT:
      fill_with(row, piece, splat(floats[shape->flat_vertex]));
      break;
   case SOURCE_WINDOW:
      fill_from_window(row, queue, piece, component);
      break;
   case SOURCE_SPRITE:
      if (component < 2)
         fill_along(row, queue, piece, &sprite_slopes[component], weights);
      else
         fill_with(row, piece, splat(component == 3));
      break;
   case SOURCE_FACING:
      fill_with(row, piece, (vfloat)splat_int(shape->face == FACE_FRONT));
      break;
   case SOURCE_PICTURE:
      fill_from_picture(row, queue, piece, floats, weights, &canvas->shading->picture, component);
      break;
   }
}

/* Row by row, since the last vector of one may spill into the next. */
static void fill_inputs(const struct canvas *canvas, const struct queue *queue, union row *rows)
{
   struct weights weights;
   weigh(queue, &weights);
   for (unsigned i = 0; i < canvas->shading->input_count; i++) {
      const struct fragment_input *input = &canvas->shading->inputs[i];
      const float *floats = canvas->mesh->vertices + input->offsets[FACE_FRONT];
      if (input->source == SOURCE_SMOOTH && !input->sprite_on_points &&
          input->offsets[FACE_FRONT] == input->offsets[FACE_BACK])
         EACH_PIECE (piece, queue)
            fill_smoothly((float *)&rows[i], queue, piece, find_slope(floats, piece->shape),
                          &weights);
      else
         EACH_PIECE (piece, queue)
            fill_piece((float *)&rows[i], canvas, queue, piece, input, &weights);
   }
}

/* ---- Outputs ---- */

typedef int word;

#if VECTOR_LANES == 4 && defined(__SSE2__)

/* Packing saturates, and takes what NaN converts to for a negative number. */
VECTOR_INLINE vint pack_bytes(const vfloat *channels)
{
   __m128i wholes[4];
#pragma GCC unroll 4
   for (unsigned i = 0; i < 4; i++)
      wholes[i] = _mm_cvtps_epi32(lesser(splat(1), channels[i]) * 255);
   __m128i bytes = _mm_packus_epi16(_mm_packs_epi32(wholes[0], wholes[2]),
                                    _mm_packs_epi32(wholes[1], wholes[3]));
   bytes = _mm_unpacklo_epi8(bytes, _mm_shuffle_epi32(bytes, _MM_SHUFFLE(3, 2, 3, 2)));
   return (vint)_mm_unpacklo_epi16(bytes, _mm_shuffle_epi32(bytes, _MM_SHUFFLE(3, 2, 3, 2)));
}

#elif VECTOR_LANES == 8

VECTOR_INLINE vint pack_bytes(const vfloat *channels)
{
   __m256i wholes[4];
#pragma GCC unroll 4
   for (unsigned i = 0; i < 4; i++)
      wholes[i] = _mm256_cvtps_epi32(lesser(splat(1), channels[i]) * 255);
   __m256i bytes = _mm256_packus_epi16(_mm256_packs_epi32(wholes[0], wholes[1]),
                                       _mm256_packs_epi32(wholes[2], wholes[3]));
   const __m128i by_lanes = _mm_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
   return (vint)_mm256_shuffle_epi8(bytes, _mm256_broadcastsi128_si256(by_lanes));
}

#else

/* Adding 2^23 leaves the nearest whole number in the low bits. */
VECTOR_INLINE vint pack_bytes(const vfloat *channels)
{
   vuint packed = {0};
#pragma GCC unroll 4
   for (unsigned i = 0; i < 4; i++) {
      vuint bits = (vuint)mad(saturate(channels[i]), splat(255), splat(0x1p23f));
      packed |= i ? bits << 8 * i : bits & 255;
   }
   return (vint)packed;
}

#endif

/* For a format that has one word to a pixel. */
VECTOR_INLINE vint encode(enum image_format format, const union row *const *rows, size_t lane)
{
   if (format == IMAGE_DEPTH_AND_DISCARD)
      return to_int(mad(saturate(ROW_AT(*rows[0], lane)), splat(0x1p24f), splat(0.5f))) |
             -((vint)ROW_AT(*rows[1], lane) & 1);
   return pack_bytes((vfloat[]){ROW_AT(*rows[0], lane), ROW_AT(*rows[1], lane),
                                ROW_AT(*rows[2], lane), ROW_AT(*rows[3], lane)});
}

/* Returns the lane after it. */
VECTOR_INLINE size_t store_run(word *pixels, ptrdiff_t pitch, size_t lane, const struct run *run,
                               unsigned height, enum image_format format,
                               const union row *const *rows)
{
   word *column = pixels + run->pixel;
   for (size_t end = lane + (size_t)run->columns * height * VECTOR_LANES; lane < end;) {
      word *first = column;
#pragma GCC unroll 2
      for (unsigned block = 0; block < height; block++, lane += VECTOR_LANES) {
         vint words = in_row_order(encode(format, rows, lane));
#pragma GCC unroll 4
         for (ptrdiff_t y = 0; y < BLOCK_HEIGHT; y++, first += pitch)
            memcpy(first, (const word *)&words + y * BLOCK_WIDTH, BLOCK_WIDTH * sizeof(word));
      }
      column += BLOCK_WIDTH;
   }
   return lane;
}

VECTOR_INLINE void store_blocks(word *pixels, ptrdiff_t pitch, const struct queue *queue,
                                enum image_format format, const union row *const *rows)
{
   const struct run *run = queue->runs;
   for (size_t lane = 0, end = queue->lanes; lane < end; run++)
      lane = run->rows == 1 ? store_run(pixels, pitch, lane, run, 1, format, rows)
                            : store_run(pixels, pitch, lane, run, STRIP_ROWS, format, rows);
}

VECTOR_INLINE void store_singles(word *pixels, const struct queue *queue, enum image_format format,
                                 const union row *const *rows)
{
   union row words;
   for (size_t lane = 0; lane < queue->lanes; lane += VECTOR_LANES)
      ROW_AT(words, lane) = (vfloat)encode(format, rows, lane);
#pragma GCC unroll 4
   for (size_t i = 0, count = queue->pixel_count; i < count; i++)
      pixels[queue->pixels[i]] = words.i[queue->sources[i]];
}

static void store_float_pixel(word *pixel, const union row *const *rows, size_t lane)
{
   for (unsigned channel = 0; channel < 4; channel++)
      pixel[channel] = rows[channel]->i[lane];
}

static void store_floats(word *pixels, ptrdiff_t pitch, const struct queue *queue,
                         const union row *const *rows)
{
   for (size_t i = 0; i < queue->pixel_count; i++)
      store_float_pixel(pixels + 4 * (ptrdiff_t)queue->pixels[i], rows, queue->sources[i]);
   size_t next_lane = 0;
   for (const struct run *run = queue->runs; run < queue->runs + queue->run_count; run++) {
      for (ptrdiff_t block = 0; block < (ptrdiff_t)run->columns * run->rows; block++) {
         ptrdiff_t x = block / run->rows * BLOCK_WIDTH, y = block % run->rows * BLOCK_HEIGHT;
         EACH_LANE (lane)
            store_float_pixel(
               pixels + 4 * (run->pixel + (y + LANE_Y(lane)) * pitch + x + LANE_X(lane)), rows,
               next_lane++);
      }
   }
}

static void store_image(const struct shader *shader, const struct queue *queue, unsigned index)
{
   const struct canvas *canvas = shader->canvas;
   const struct image *image = &canvas->shading->images[index];
   /* A copy, which no store can change. */
   const union row *rows[4];
   memcpy(rows, shader->channels[index], sizeof rows);
   word *pixels = canvas->pixels[index];
   bool has_blocks = queue->run_count;
   /* A constant format gives each a loop of its own. */
   if (image->format == IMAGE_RGBA32F)
      store_floats(pixels, canvas->pitch, queue, shader->channels[index]);
   else if (has_blocks && image->format == IMAGE_RGBA8)
      store_blocks(pixels, canvas->pitch, queue, IMAGE_RGBA8, rows);
   else if (has_blocks)
      store_blocks(pixels, canvas->pitch, queue, IMAGE_DEPTH_AND_DISCARD, rows);
   else if (image->format == IMAGE_RGBA8)
      store_singles(pixels, queue, IMAGE_RGBA8, rows);
   else
      store_singles(pixels, queue, IMAGE_DEPTH_AND_DISCARD, rows);
}

/* ---- Tiles ---- */

VECTOR_INLINE void empty_queue(struct queue *queue)
{
   queue->lanes = queue->piece_count = queue->run_count = queue->pixel_count = 0;
}

void ISA_NAME(shade_queue)(const struct shader *shader, struct queue *queue)
{
   const struct shading *shading = shader->canvas->shading;
   if (!queue->lanes)
      return;
   queue->pieces[queue->piece_count].first = queue->lanes;
   if (!queue->run_count)
      FROM_LANE(queue->xs, queue->lanes) = FROM_LANE(queue->ys, queue->lanes) = splat(0);
   fill_inputs(shader->canvas, queue, shader->inputs);
   binding_run(shading->binding, shader->worker, queue->lanes);
   for (unsigned i = 0; i < shading->image_count; i++)
      store_image(shader, queue, i);
   empty_queue(queue);
}

static void start_shader(struct shader *shader, const struct canvas *canvas, unsigned worker)
{
   static const union row zeros;
   const struct shading *shading = canvas->shading;
   const union row *outputs = binding_outputs(shading->binding, worker);
   shader->canvas = canvas;
   shader->worker = worker;
   shader->inputs = binding_inputs(shading->binding, worker);
   for (unsigned i = 0; i < 4 * shading->image_count; i++) {
      int row = shading->images[i / 4].rows[i % 4];
      shader->channels[i / 4][i % 4] = row < 0 ? &zeros : &outputs[row];
   }
   empty_queue(&shader->blocks);
   empty_queue(&shader->singles);
}

unsigned ISA_NAME(shade_tile)(const struct canvas *canvas, const struct tile *tile, unsigned worker)
{
   struct shader shader;
   start_shader(&shader, canvas, worker);
   enum visible visible = canvas->state->visible;
   unsigned findings = visible == VISIBLE_ALL || visible == VISIBLE_LAST || tile->shape_count == 1
                          ? ISA_NAME(cover_in_order)(&shader, tile)
                          : ISA_NAME(cover_by_depth)(&shader, tile);
   shade_all(&shader);
   return findings;
}
