/* Which pixels of a tile a shape covers, row by row, for the work in which no depth counts. */
#include <stdlib.h>

#include "runtime/raster/queue.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* ---- Spans ---- */

/* A number for the shape itself, and one for the shape with its fringe. */
enum { INSIDE, NEAR };
typedef double both __attribute__((vector_size(2 * sizeof(double))));

VECTOR_INLINE both greater_of_both(both a, both b)
{
#ifdef __SSE2__
   return _mm_max_pd(a, b);
#else
   return (both){MAX2(a[0], b[0]), MAX2(a[1], b[1])};
#endif
}

/* Towards zero, and no more than TILE_SIZE. */
VECTOR_INLINE void store_whole(both cut, int wholes[2])
{
#ifdef __SSE2__
   _mm_storel_epi64((__m128i *)wholes, _mm_cvttpd_epi32(_mm_min_pd(cut, _mm_set1_pd(TILE_SIZE))));
#else
   for (int i = 0; i < 2; i++)
      wholes[i] = (int)MIN2(cut[i], TILE_SIZE);
#endif
}

enum { LEAST_AREA_IN_STRIPS = 1024 };

enum { LEFT, RIGHT };

/* For each row of the strips that the box reaches, how many pixels lie on each side of the shape.
 */
struct spans {
   struct box box; /* counted from the tile's corner */
   int cuts[TILE_SIZE][2][2];
};

/* The edges on one side. Those that are left over cut off nothing. */
struct side {
   unsigned count;
   both least, cuts[SHAPE_CORNERS - 1], steps[SHAPE_CORNERS - 1];
};

VECTOR_INLINE void start_side(struct side *side, both least)
{
   side->count = 0;
   side->least = least;
#pragma GCC unroll 3
   for (unsigned i = 0; i < COUNT_OF(side->cuts); i++)
      side->cuts[i] = side->steps[i] = (both){0, 0};
}

/* Doubles are exact enough, since half a step keeps each crossing away from the whole numbers. */
VECTOR_INLINE void add_edge(struct side *side, bool is_right, struct edge edge, int first_row)
{
   double scale = edge.per_x ? 1.0 / abs(edge.per_x) : 0x1p10;
   double value = edge.at_origin + 0.5 + (double)edge.per_y * first_row, step = edge.per_y * scale;
   side->steps[side->count] = (both){step, step};
   side->cuts[side->count++] =
      (is_right ? TILE_SIZE : 1.0) - (both){value, value + edge.fringe} * scale;
}

VECTOR_INLINE void cut_side(struct spans *spans, int which, struct side side, unsigned edge_count)
{
   for (int y = spans->box.y0, end = spans->box.y1; y < end; y++) {
      both cut = side.least;
#pragma GCC unroll 3
      for (unsigned i = 0; i < edge_count; i++) {
         cut = greater_of_both(cut, side.cuts[i]);
         side.cuts[i] -= side.steps[i];
      }
      store_whole(cut, spans->cuts[y][which]);
   }
}

VECTOR_INLINE void empty_strip(struct spans *spans, int y)
{
   static const int nothing[2][2] = {{TILE_SIZE, TILE_SIZE}};
#pragma GCC unroll 4
   for (int i = 0; i < STRIP_HEIGHT; i++)
      memcpy(spans->cuts[(y & -STRIP_HEIGHT) + i], nothing, sizeof nothing);
}

VECTOR_INLINE void find_spans(struct spans *spans, const struct shape *shape, int x, int y)
{
   struct box box = spans->box = within_tile(shape->box, x, y);
   struct side sides[2];
   start_side(&sides[LEFT], (both){shape->only_fringe ? TILE_SIZE : box.x0, box.x0});
   start_side(&sides[RIGHT], (both){TILE_SIZE - box.x1, TILE_SIZE - box.x1});
   unsigned count = shape_edge_count(shape);
   for (unsigned i = 0; i < count; i++) {
      struct edge edge = shape_edge(shape, i, x, y);
      /* A level edge cuts off whole rows, and so can do that from either side. */
      bool is_right = edge.per_x ? edge.per_x < 0 : sides[RIGHT].count < sides[LEFT].count;
      add_edge(&sides[is_right], is_right, edge, box.y0);
   }
   empty_strip(spans, box.y0);
   empty_strip(spans, box.y1 - 1);
   for (int which = LEFT; which <= RIGHT; which++) {
      if (sides[which].count <= 2)
         cut_side(spans, which, sides[which], 2);
      else
         cut_side(spans, which, sides[which], SHAPE_CORNERS - 1);
   }
}

/* Bit x is for the pixel in that column of the tile. */
typedef uint64_t row_mask;

#define FROM_1(column) UINT64_MAX << (column)
#define FROM_4(at) FROM_1(at), FROM_1((at) + 1), FROM_1((at) + 2), FROM_1((at) + 3)
#define FROM_16(at) FROM_4(at), FROM_4((at) + 4), FROM_4((at) + 8), FROM_4((at) + 12)

/* The columns from each on. */
static const row_mask columns_from[TILE_SIZE + 1] = {FROM_16(0), FROM_16(16), FROM_16(32),
                                                     FROM_16(48), 0};

VECTOR_INLINE row_mask mask_between(size_t left_cut, size_t right_cut)
{
   return columns_from[left_cut] & ~columns_from[TILE_SIZE - right_cut];
}

/* Those of a strip's rows. As a vector they spare 32-bit code its few general registers. */
typedef row_mask strip_mask
   __attribute__((vector_size(STRIP_HEIGHT * sizeof(row_mask)), aligned(2 * sizeof(row_mask))));

VECTOR_INLINE void find_strip(strip_mask *mask, const struct spans *spans, int y, int which)
{
   strip_mask from_left = {0}, from_right = {0};
#pragma GCC unroll 4
   for (int i = 0; i < STRIP_HEIGHT; i++) {
      from_left[i] = columns_from[spans->cuts[y + i][LEFT][which]];
      from_right[i] = columns_from[TILE_SIZE - spans->cuts[y + i][RIGHT][which]];
   }
   *mask = from_left & ~from_right;
}

/* ---- Shading ---- */

/* What a shape gets of one strip. It loses the fringe where another turns out to lie. */
struct claim {
   const struct shape *shape;
   int y;
   strip_mask inside, fringe;
};

enum { MOST_CLAIMS = 1024 / STRIP_HEIGHT };

struct claims {
   strip_mask covered[TILE_SIZE / STRIP_HEIGHT], reached[TILE_SIZE / STRIP_HEIGHT];
   struct claim list[MOST_CLAIMS];
   unsigned count;
};

/* As much of a row as a general register holds. */
typedef uintptr_t word_mask;
enum { WORD_COLUMNS = 8 * sizeof(word_mask) };

VECTOR_INLINE int lowest_bit(word_mask mask)
{
   return WORD_COLUMNS == 32 ? __builtin_ctz((unsigned)mask) : __builtin_ctzll(mask);
}

/* In that many rows, but for the columns that are done. Returns those that then are. */
VECTOR_INLINE word_mask add_whole_blocks(struct shader *shader, const struct shape *shape, int x,
                                         int y, const word_mask *masks, int height, word_mask done)
{
   const word_mask one_block = (1 << BLOCK_WIDTH) - 1;
   word_mask whole = ~done;
#pragma GCC unroll 4
   for (int i = 0; i < height; i++)
      whole &= masks[i];
   for (int width = 1; width < BLOCK_WIDTH; width *= 2)
      whole &= whole >> width;
   whole = (whole & UINTPTR_MAX / one_block) * one_block;
   for (word_mask rest = whole, after; rest; rest &= after) {
      after = rest + (rest & -rest); /* the carry runs through the lowest stretch */
      int first = lowest_bit(rest), end = after ? lowest_bit(after) : WORD_COLUMNS;
      add_blocks(shader, shape, x + first, y, (unsigned)(end - first) / BLOCK_WIDTH,
                 height / BLOCK_HEIGHT);
   }
   return done | whole;
}

VECTOR_INLINE void add_quads(struct shader *shader, const struct shape *shape, int x, int y,
                             const word_mask *masks, word_mask done)
{
   word_mask either = (masks[0] | masks[1]) & ~done;
   for (word_mask quads = (either | either >> 1) & UINTPTR_MAX / 3; quads; quads &= quads - 1) {
      int at = lowest_bit(quads);
      add_quad(shader, shape, x + at, y, (masks[0] >> at & 3) | (masks[1] >> at & 3) << 2);
   }
}

VECTOR_INLINE void add_strip(struct shader *shader, const struct shape *shape, int x, int y,
                             const word_mask *masks)
{
   word_mask tall = 0, done = 0;
   if (box_area(shape->box) >= LEAST_AREA_IN_STRIPS)
      tall = add_whole_blocks(shader, shape, x, y, masks, STRIP_HEIGHT, 0);
   for (int row = 0; row < STRIP_HEIGHT && tall != UINTPTR_MAX; row += 2) {
      if (row % BLOCK_HEIGHT == 0 && is_worth_blocks(shape))
         done = add_whole_blocks(shader, shape, x, y + row, masks + row, BLOCK_HEIGHT, tall);
      add_quads(shader, shape, x, y + row, masks + row, done);
   }
}

static void settle_claims(struct shader *shader, const struct tile *tile, struct claims *claims)
{
   for (const struct claim *claim = claims->list; claim < claims->list + claims->count; claim++) {
      strip_mask masks =
         claim->inside | (claim->fringe & ~claims->covered[(unsigned)claim->y / STRIP_HEIGHT]);
#pragma GCC unroll 2
      for (int x = 0; x < TILE_SIZE; x += WORD_COLUMNS) {
         const word_mask words[] = {masks[0] >> x, masks[1] >> x, masks[2] >> x, masks[3] >> x};
         if (words[0] | words[1] | words[2] | words[3])
            add_strip(shader, claim->shape, tile->x + x, tile->y + claim->y, words);
      }
   }
   claims->count = 0;
}

VECTOR_INLINE void claim_rows(struct claims *claims, const struct shape *shape,
                              const struct spans *spans, int first)
{
   struct claim *claim = &claims->list[claims->count];
   strip_mask *covered = &claims->covered[(unsigned)first / STRIP_HEIGHT];
   strip_mask *reached = &claims->reached[(unsigned)first / STRIP_HEIGHT];
   strip_mask inside, near;
   find_strip(&inside, spans, first, INSIDE);
   find_strip(&near, spans, first, NEAR);
   *claim = (struct claim){
      .shape = shape, .y = first, .inside = inside & ~*covered, .fringe = near & ~*reached};
   *covered |= inside;
   *reached |= near;
   strip_mask claimed = claim->inside | claim->fringe;
   claims->count += (claimed[0] | claimed[1] | claimed[2] | claimed[3]) != 0;
}

static bool is_filled(const struct tile *tile, const struct claims *claims)
{
   struct box box = within_tile(tile->touched, tile->x, tile->y);
   for (int y = box.y0; y < box.y1; y++)
      if (mask_between(box.x0, TILE_SIZE - box.x1) &
          ~claims->covered[y / STRIP_HEIGHT][y % STRIP_HEIGHT])
         return false;
   return true;
}

static bool covers_tile(const struct shape *shape, const struct tile *tile)
{
   struct box box = within_tile(shape->box, tile->x, tile->y);
   bool covers = !shape->only_fringe && box_area(box) == TILE_PIXELS;
   for (unsigned i = 0; covers && i < shape_edge_count(shape); i++) {
      struct edge edge = shape_edge(shape, i, tile->x, tile->y);
      covers = edge.at_origin + (MIN2(edge.per_x, 0) + MIN2(edge.per_y, 0)) * (TILE_SIZE - 1) >= 0;
   }
   return covers;
}

/* In peels, a tile's shapes lie far apart in the mesh. */
VECTOR_INLINE void prefetch_vertices(const struct canvas *canvas, const struct shape *shape)
{
   enum { POSITION_FLOATS = 4 };
#pragma GCC unroll 3
   for (unsigned i = 0; i < COUNT_OF(shape->interpolants.vertices); i++)
      __builtin_prefetch(canvas->mesh->vertices + shape->interpolants.vertices[i] +
                         POSITION_FLOATS);
}

/* The last shape claims first. */
unsigned ISA_NAME(cover_in_order)(struct shader *shader, const struct tile *tile)
{
   const struct shape *last = tile->shapes[tile->shape_count - 1];
   if (covers_tile(last, tile)) {
      for (int y = 0; y < TILE_SIZE; y += STRIP_HEIGHT)
         add_blocks(shader, last, tile->x, tile->y + y, TILE_SIZE / BLOCK_WIDTH, STRIP_ROWS);
      return 0;
   }
   struct claims claims;
   memset(&claims, 0, offsetof(struct claims, list));
   claims.count = 0;
   for (unsigned i = tile->shape_count; i--;) {
      if (claims.count > MOST_CLAIMS - TILE_SIZE / STRIP_HEIGHT) {
         /* A fringe that is shaded too soon is stored before what replaces it. */
         settle_claims(shader, tile, &claims);
         shade_all(shader);
      }
      prefetch_vertices(shader->canvas, tile->shapes[i]);
      __builtin_prefetch(tile->shapes[i ? i - 1 : 0]);
      struct spans spans;
      find_spans(&spans, tile->shapes[i], tile->x, tile->y);
      for (int y = spans.box.y0 & -STRIP_HEIGHT; y < spans.box.y1; y += STRIP_HEIGHT)
         claim_rows(&claims, tile->shapes[i], &spans, y);
   }
   settle_claims(shader, tile, &claims);
   return is_filled(tile, &claims) ? 0 : FOUND_GAP;
}
