/* A tile's inputs, and its pixels. */
#include "compiler/simd/vector.h"
#include "runtime/picture.h"

/* Lanes take turns between x and y, bit by bit, so that any run of them lies close together. */
#define LANE_X(lane) (((lane)&1) | ((lane) >> 1 & 2) | ((lane) >> 2 & 4) | ((lane) >> 3 & 8))
#define LANE_Y(lane) (((lane) >> 1 & 1) | ((lane) >> 2 & 2) | ((lane) >> 3 & 4))
#define EACH_VECTOR(lane) \
   _Pragma("GCC unroll 8") for (int lane = 0; (lane) < BATCH_LANES; (lane) += VECTOR_LANES)

/* `first` is that of a tile, in pixels. */
VECTOR_INLINE void fill_coordinate(union row *row, bool is_y, unsigned first, float scale)
{
   vfloat centre = splat((float)first + 0.5f);
   EACH_VECTOR (lane) {
      vint lanes = lane_numbers() + lane;
      ROW_AT(*row, lane) = (centre + to_float(is_y ? LANE_Y(lanes) : LANE_X(lanes))) * scale;
   }
}

static bool is_constant(unsigned component)
{
   unsigned slot = component / 4;
   return component % 4 > 1 || slot == VARYING_COLOR || slot == VARYING_FRONT_FACING;
}

static float pixel_scale(unsigned component, unsigned size)
{
   return component / 4 == VARYING_POSITION ? 1 : 1 / (float)size;
}

/* Fills the inputs that are the same for a whole row of tiles. */
static void start_row(const struct signature *signature, union row *rows, unsigned y,
                      unsigned height)
{
   for (unsigned i = 0; i < signature->inputs.count; i++) {
      unsigned component = signature->inputs.items[i];
      vfloat value = splat(component % 4 == 3 || component / 4 == VARYING_COLOR);
      if (component == 4 * VARYING_POSITION + 2)
         value = splat(0.5f);
      if (component == 4 * VARYING_FRONT_FACING)
         value = (vfloat)splat_int(1);
      if (is_constant(component))
         EACH_VECTOR (lane)
            ROW_AT(rows[i], lane) = value;
      else if (component % 4 == 1)
         fill_coordinate(&rows[i], true, y, pixel_scale(component, height));
   }
}

struct results {
   const union row *channels[4], *discard;
};

static struct results find_results(const struct signature *signature, const union row *rows)
{
   static const union row zeros;
   int discard = signature_output(signature, 4 * FRAGMENT_DISCARD);
   struct results results = {.discard = discard < 0 ? NULL : &rows[discard]};
   for (unsigned i = 0; i < 4; i++) {
      int row = MAX2(signature_output(signature, 4 * FRAGMENT_COLOR + i),
                     signature_output(signature, 4 * FRAGMENT_DATA + i));
      results.channels[i] = row < 0 ? &zeros : &rows[row];
   }
   return results;
}

/* Adding 2^23 rounds to the nearest whole number, and leaves that in the lowest byte. */
VECTOR_INLINE vuint to_byte(const union row *row, int lane, int channel)
{
   vuint bits = (vuint)mad(saturate(ROW_AT(*row, lane)), splat(255), splat(0x1p23f));
   if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
      channel = 3 - channel;
   return channel ? bits << 8 * channel : bits & 255;
}

VECTOR_INLINE void pack(const struct results *results, union row *pixels)
{
   EACH_VECTOR (lane)
      ROW_AT(*pixels, lane) =
         (vfloat)(to_byte(results->channels[0], lane, 0) | to_byte(results->channels[1], lane, 1) |
                  to_byte(results->channels[2], lane, 2) | to_byte(results->channels[3], lane, 3));
}

/* Two quads side by side make two rows of four pixels. */
VECTOR_INLINE void store_whole(const union row *pixels, char *tile, ptrdiff_t stride)
{
   typedef uint64_t pairs __attribute__((vector_size(16)));
   _Pragma("GCC unroll 16") for (int lane = 0; lane < BATCH_LANES; lane += 8)
   {
      const pairs *quads = (const pairs *)&pixels->i[lane];
      for (int y = 0; y < 2; y++)
         memcpy(tile + (LANE_Y(lane) + y) * stride + LANE_X(lane) * sizeof(int),
                &(pairs){quads[0][y], quads[1][y]}, sizeof(pairs));
   }
}

static void store_part(const union row *pixels, const union row *discard, char *tile,
                       ptrdiff_t stride, unsigned width, unsigned height)
{
   for (unsigned lane = 0; lane < BATCH_LANES; lane++)
      if (LANE_X(lane) < width && LANE_Y(lane) < height && !(discard && discard->i[lane]))
         memcpy(tile + LANE_Y(lane) * stride + LANE_X(lane) * sizeof(int), &pixels->i[lane],
                sizeof(int));
}

void ISA_NAME(picture_fill_tiles)(const struct arbsl_kernel *kernel,
                                  const struct arbsl_picture *picture, unsigned worker, unsigned x,
                                  unsigned y, unsigned end)
{
   const struct signature *signature = kernel->signature;
   union row *inputs = binding_inputs(kernel->binding, worker), pixels;
   struct results results = find_results(signature, binding_outputs(kernel->binding, worker));
   start_row(signature, inputs, y, picture->height);
   for (; x < end; x += TILE_WIDTH) {
      for (unsigned i = 0; i < signature->inputs.count; i++) {
         unsigned component = signature->inputs.items[i];
         if (component % 4 == 0 && !is_constant(component))
            fill_coordinate(&inputs[i], false, x, pixel_scale(component, picture->width));
      }
      binding_run(kernel->binding, worker, BATCH_LANES);

      pack(&results, &pixels);
      char *tile = (char *)picture->pixels + y * picture->stride + x * sizeof(int);
      if (results.discard || x + TILE_WIDTH > end || y + TILE_HEIGHT > picture->height)
         store_part(&pixels, results.discard, tile, picture->stride, end - x, picture->height - y);
      else
         store_whole(&pixels, tile, picture->stride);
   }
}
