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

/* ---- Inputs ---- */

/* Of each lane, the shares of its shape's last two vertices. */
struct weights {
   _Alignas(vfloat) float of[2][BATCH_LANES + VECTOR_LANES];
};

struct plane {
   vfloat at_xy, per_x, per_y;
};

VECTOR_INLINE struct plane find_plane(const struct interpolants *shape, enum linear which)
{
   return (struct plane){splat(shape->at_xy[which]), splat(shape->per_x[which]),
                         splat(shape->per_y[which])};
}

VECTOR_INLINE vfloat on_plane(struct plane plane, vfloat dx, vfloat dy)
{
   return mad(plane.per_y, dy, mad(plane.per_x, dx, plane.at_xy));
}

VECTOR_INLINE void weigh_piece(const struct queue *queue, const struct piece *piece,
                               bool has_perspective, struct weights *weights)
{
   const struct interpolants *shape = piece->shape;
   const struct plane inverse_w = find_plane(shape, LINEAR_INVERSE_W),
                      first = find_plane(shape, LINEAR_WEIGHT_1),
                      second = find_plane(shape, LINEAR_WEIGHT_2);
   const vfloat x = splat(shape->x), y = splat(shape->y);
   EACH_LANE_OF (lane, piece) {
      vfloat dx = FROM_LANE(queue->xs, lane) - x, dy = FROM_LANE(queue->ys, lane) - y;
      vfloat w = has_perspective ? 1 / on_plane(inverse_w, dx, dy) : splat(1);
      FROM_LANE(weights->of[0], lane) = on_plane(first, dx, dy) * w;
      FROM_LANE(weights->of[1], lane) = on_plane(second, dx, dy) * w;
   }
}

static void weigh(const struct queue *queue, struct weights *weights)
{
   EACH_PIECE (piece, queue) {
      const struct interpolants *shape = piece->shape;
      if (shape->at_xy[LINEAR_INVERSE_W] == 1 && !shape->per_x[LINEAR_INVERSE_W] &&
          !shape->per_y[LINEAR_INVERSE_W])
         weigh_piece(queue, piece, false, weights);
      else
         weigh_piece(queue, piece, true, weights);
   }
}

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

VECTOR_INLINE vfloat smooth_value(struct slope slope, const struct weights *weights, size_t lane)
{
   return mad(FROM_LANE(weights->of[1], lane), slope.gains[1],
              mad(FROM_LANE(weights->of[0], lane), slope.gains[0], slope.start));
}

VECTOR_INLINE void fill_smoothly(float *row, const struct piece *piece, const float *floats,
                                 const struct weights *weights)
{
   const struct slope slope = find_slope(floats, piece->shape);
   if (piece[1].first - piece->first == BATCH_LANES) {
#pragma GCC unroll 8
      for (size_t lane = 0; lane < BATCH_LANES; lane += VECTOR_LANES)
         FROM_LANE(row, lane) = smooth_value(slope, weights, lane);
      return;
   }
   EACH_LANE_OF (lane, piece)
      FROM_LANE(row, lane) = smooth_value(slope, weights, lane);
}

VECTOR_INLINE void fill_with(float *row, const struct piece *piece, vfloat value)
{
   EACH_LANE_OF (lane, piece)
      FROM_LANE(row, lane) = value;
}

VECTOR_INLINE void fill_from(float *row, const struct piece *piece, const float *values)
{
   EACH_LANE_OF (lane, piece)
      FROM_LANE(row, lane) = FROM_LANE(values, lane);
}

static void fill_linearly(float *row, const struct queue *queue, const struct piece *piece,
                          enum linear which)
{
   const struct plane plane = find_plane(piece->shape, which);
   EACH_LANE_OF (lane, piece)
      FROM_LANE(row, lane) = on_plane(plane, FROM_LANE(queue->xs, lane) - piece->shape->x,
                                      FROM_LANE(queue->ys, lane) - piece->shape->y);
}

static void fill_from_picture(float *row, const struct piece *piece, const float *floats,
                              const struct weights *weights, const struct picture *picture,
                              unsigned component)
{
   const struct slope across = find_slope(floats, piece->shape),
                      up = find_slope(floats + 1, piece->shape);
   EACH_LANE_OF (lane, piece) {
      vint x =
         to_int(clamp(smooth_value(across, weights, lane), splat(0), splat(picture->width - 1)));
      vint y = to_int(clamp(smooth_value(up, weights, lane), splat(0), splat(picture->height - 1)));
      FROM_LANE(row, lane) =
         (vfloat)gather((const int *)picture->colors + component, (y * picture->width + x) * 4);
   }
}

VECTOR_INLINE void fill_piece(float *row, const struct canvas *canvas, const struct queue *queue,
                              const struct piece *piece, const struct fragment_input *input,
                              const struct weights *weights)
{
   const struct interpolants *shape = piece->shape;
   const float *floats = canvas->mesh->vertices + input->offsets[shape->face];
   unsigned component = input->component;
   switch (input->sprite_on_points && shape->is_point ? SOURCE_SPRITE : input->source) {
   case SOURCE_CONSTANT:
      fill_with(row, piece, splat(input->constant));
      break;
   case SOURCE_SMOOTH:
      fill_smoothly(row, piece, floats, weights);
      break;
   case SOURCE_FLAT:
      fill_with(row, piece, splat(floats[shape->flat_vertex]));
      break;
   case SOURCE_WINDOW:
      if (component < 2)
         fill_from(row, piece, component ? queue->ys : queue->xs);
      else
         fill_linearly(row, queue, piece, LINEAR_Z + component - 2);
      break;
   case SOURCE_SPRITE:
      if (component < 2)
         fill_from(row, piece, weights->of[component]);
      else
         fill_with(row, piece, splat(component == 3));
      break;
   case SOURCE_FACING:
      fill_with(row, piece, (vfloat)splat_int(shape->face == FACE_FRONT));
      break;
   case SOURCE_PICTURE:
      fill_from_picture(row, piece, floats, weights, &canvas->shading->picture, component);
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
            fill_smoothly((float *)&rows[i], piece, floats, &weights);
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

VECTOR_INLINE void store_blocks(word *pixels, ptrdiff_t pitch, const struct queue *queue,
                                enum image_format format, const union row *const *rows)
{
#pragma GCC unroll 2
   for (size_t block = 0, count = queue->pixel_count; block < count; block++) {
      vint words = in_row_order(encode(format, rows, block * VECTOR_LANES));
      word *first = pixels + queue->pixels[block];
#pragma GCC unroll 4
      for (ptrdiff_t y = 0; y < BLOCK_HEIGHT; y++)
         memcpy(first + y * pitch, (const word *)&words + y * BLOCK_WIDTH,
                BLOCK_WIDTH * sizeof(word));
   }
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

static void store_floats(word *pixels, ptrdiff_t pitch, const struct queue *queue, bool has_blocks,
                         const union row *const *rows)
{
   for (size_t i = 0, count = has_blocks ? queue->lanes : queue->pixel_count; i < count; i++) {
      int lane = (int)i % VECTOR_LANES;
      ptrdiff_t pixel = has_blocks
                           ? queue->pixels[i / VECTOR_LANES] + LANE_Y(lane) * pitch + LANE_X(lane)
                           : queue->pixels[i];
      size_t source = has_blocks ? i : (size_t)queue->sources[i];
      for (unsigned channel = 0; channel < 4; channel++)
         pixels[4 * pixel + channel] = rows[channel]->i[source];
   }
}

static void store_image(const struct shader *shader, const struct queue *queue, unsigned index)
{
   static const union row zeros;
   const struct canvas *canvas = shader->canvas;
   const struct image *image = &canvas->shading->images[index];
   const union row *outputs = binding_outputs(canvas->shading->binding, shader->worker), *rows[4];
#pragma GCC unroll 4
   for (unsigned i = 0; i < 4; i++)
      rows[i] = image->rows[i] < 0 ? &zeros : &outputs[image->rows[i]];
   word *pixels = canvas->pixels[index];
   bool has_blocks = queue == &shader->blocks;
   /* A constant format gives each a loop of its own. */
   if (image->format == IMAGE_RGBA32F)
      store_floats(pixels, canvas->pitch, queue, has_blocks,
                   (const union row *[]){rows[0], rows[1], rows[2], rows[3]});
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

void ISA_NAME(shade_queue)(const struct shader *shader, struct queue *queue)
{
   const struct shading *shading = shader->canvas->shading;
   if (!queue->lanes)
      return;
   queue->pieces[queue->piece_count].first = queue->lanes;
   FROM_LANE(queue->xs, queue->lanes) = FROM_LANE(queue->ys, queue->lanes) = splat(0);
   fill_inputs(shader->canvas, queue, binding_inputs(shading->binding, shader->worker));
   binding_run(shading->binding, shader->worker, queue->lanes);
   for (unsigned i = 0; i < shading->image_count; i++)
      store_image(shader, queue, i);
   queue->lanes = queue->piece_count = queue->pixel_count = 0;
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
