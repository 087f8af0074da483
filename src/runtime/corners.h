/*
 * Loads the texels around each lane's place. Gather instructions would be
 * the plain way, but on many CPUs they take longer than all the rest of a lookup.
 */
#ifndef RUNTIME_CORNERS_H
#define RUNTIME_CORNERS_H

#include <stdint.h>
#include <string.h>

#include "compiler/simd/vector.h"
#include "runtime/sampler.h"
#include "util/macros.h"

#if VECTOR_LANES > 4
#include <immintrin.h>
#endif

#define EACH_OF_2(i) _Pragma("GCC unroll 2") for (int i = 0; (i) < 2; (i)++)
#define EACH_OF_3(i) _Pragma("GCC unroll 3") for (int i = 0; (i) < 3; (i)++)
#define EACH_OF_4(i) _Pragma("GCC unroll 4") for (int i = 0; (i) < 4; (i)++)

/* Of two vectors, the lanes that the constants name; the second's count on from the first's. */
#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (vint){__VA_ARGS__})
#endif

/* ---- From anywhere ---- */

VECTOR_INLINE uint64_t load_pair(const int *words, unsigned index)
{
   uint64_t pair;
   memcpy(&pair, words + index, sizeof pair);
   return pair;
}

/* Those of lanes `first` and `first + 1` of each quad. */
VECTOR_INLINE vint load_two_pairs(const int *words, const unsigned *at, int first)
{
#if VECTOR_LANES == 8
   /* A load that fills the vector needs no arithmetic unit, and a blend can use any. */
#define PAIR(lane) _mm256_set1_epi64x((long long)load_pair(words, at[first + (lane)]))
   return (vint)_mm256_blend_epi32(_mm256_blend_epi32(PAIR(0), PAIR(1), 0xcc),
                                   _mm256_blend_epi32(PAIR(4), PAIR(5), 0xcc), 0xf0);
#undef PAIR
#else
   typedef uint64_t vpair __attribute__((vector_size(sizeof(vint))));
#define TWO_PAIRS(quad, lane) \
   load_pair(words, at[(quad) + (lane)]), load_pair(words, at[(quad) + (lane) + 1])
   return (vint)(vpair){EACH_QUAD(TWO_PAIRS, first)};
#undef TWO_PAIRS
#endif
}

/* Each lane's word, and the next. Reading indices from memory is quicker than from a vector. */
VECTOR_INLINE void load_pairs_at(const int *words, const unsigned *indices, vint *pairs)
{
   vfloat a = (vfloat)load_two_pairs(words, indices, 0),
          b = (vfloat)load_two_pairs(words, indices, 2);
   pairs[0] = (vint)SHUFFLE(a, b, EACH_QUAD(QUAD_LANES, 0, 2, VECTOR_LANES, VECTOR_LANES + 2));
   pairs[1] = (vint)SHUFFLE(a, b, EACH_QUAD(QUAD_LANES, 1, 3, VECTOR_LANES + 1, VECTOR_LANES + 3));
}

VECTOR_INLINE void load_pairs(const int *words, vint indices, vint *pairs)
{
   __asm__("" : "+m"(indices)); /* or the compiler would take them from the vector after all */
   load_pairs_at(words, (const unsigned *)&indices, pairs);
}

/* ---- From one small window, as the pixels of a block mostly read ---- */

/* Narrower vectors lack a permutation that would beat the loads above. */
#if VECTOR_LANES == 16

/* Where a lane's first texel may lie. The window has one more column, and one more row. */
enum { WINDOW_COLUMNS = 7, WINDOW_ROWS = VECTOR_LANES / 4 };

/* The same for all lanes. */
struct window {
   const int *words;
   ptrdiff_t pitch;
};

VECTOR_INLINE vint load_two_rows(struct window window, int row)
{
   const int *words = window.words + row * window.pitch;
   return (vint)_mm512_inserti64x4(_mm512_castsi256_si512(_mm256_loadu_si256((const void *)words)),
                                   _mm256_loadu_si256((const void *)(words + window.pitch)), 1);
}

VECTOR_INLINE bool has_bits(vint a)
{
   return _mm512_test_epi32_mask((__m512i)a, (__m512i)a);
}

/* The texels `down` rows below those places. */
VECTOR_INLINE vint pick_from_window(struct window window, vint x, vint y, int down)
{
   return (vint)_mm512_permutex2var_epi32((__m512i)load_two_rows(window, down),
                                          (__m512i)(8 * y + x),
                                          (__m512i)load_two_rows(window, down + 2));
}

/* The least of a block's four corners, but within 0 and `last`. */
VECTOR_INLINE int find_origin(const vint *places, int last)
{
   const int *at = (const int *)places;
   int least = last;
   EACH_OF_4 (corner) {
      least = MIN2(least, at[(corner * (VECTOR_LANES - 1) + 1) / 3]);
   }
   return MAX2(least, 0);
}

/* `y` counts from `top`. */
VECTOR_INLINE void pick_corners(struct window window, int top, vint x, vint y, int count,
                                vint *corners)
{
   window.words += top * window.pitch;
   EACH_OF_4 (i)
      if (i < count)
         corners[i] = pick_from_window(window, x + i % 2, y, i / 2);
}

/*
 * The texels at the places (x, y), right of them, and then the two in the next row. Returns false
 * unless one or two windows inside the image hold them all, so it never meets an edge.
 */
VECTOR_INLINE bool load_window(const int *words, const struct level *level, const vint *places,
                               int count, vint *corners)
{
   int last_x = level->size[0] - WINDOW_COLUMNS - 1, last_y = level->size[1] - WINDOW_ROWS - 1;
   if ((last_x | last_y) < 0)
      return false;
   int left = find_origin(&places[0], last_x), top = find_origin(&places[1], last_y);
   struct window window = {words + level->start + left, level->pitch};
   vint x = (vint)((vuint)places[0] - left), y = (vint)((vuint)places[1] - top);
   vint beside = (x | (vint)((vuint)x + 1)) & ~WINDOW_COLUMNS;
   if (__builtin_expect(!has_bits(beside | (y & -WINDOW_ROWS)), 1)) {
      pick_corners(window, top, x, y, count, corners);
      return true;
   }

   /* A block that is turned or a little minified reaches into the next window. */
   if (top + WINDOW_ROWS > last_y || has_bits(beside | (y & -2 * WINDOW_ROWS)))
      return false;
   vint near[4], far[4];
   pick_corners(window, top, x, y, count, near);
   pick_corners(window, top + WINDOW_ROWS, x, y - WINDOW_ROWS, count, far);
   EACH_OF_4 (i)
      if (i < count)
         corners[i] = choose_int(is_less_int(y, splat_int(WINDOW_ROWS)), near[i], far[i]);
   return true;
}

#else

#define load_window(words, level, places, count, corners) false

#endif

#endif
