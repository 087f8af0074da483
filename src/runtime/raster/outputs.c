/* Stores the outputs of a batch of fragments in their pixels. */
#include "runtime/raster/queue.h"

#if VECTOR_LANES == 8
#include <immintrin.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#endif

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
            store_float_pixel(pixels +
                                 4 * (run->pixel + (y + LANE_Y(lane)) * pitch + x + LANE_X(lane)),
                              rows, next_lane++);
      }
   }
}

void ISA_NAME(store_image)(const struct shader *shader, const struct queue *queue, unsigned index)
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
