/* The format of OES_compressed_ETC1_RGB8_texture, which no old desktop chip reads. */
#include "gl/es/es.h"

enum { SIDE = 4, BLOCK_BYTES = 8, FLIPPED = 1 << 0, DIFFERENTIAL = 1 << 1 };

/* A block has a colour for each of its halves: four bits each, or five and a difference. */
static int base_color(const GLubyte *block, unsigned channel, unsigned half)
{
   int both = block[channel];
   if (!(block[3] & DIFFERENTIAL))
      return (half ? both & 0xf : both >> 4) * 17;
   int difference = (both & 3) - (both & 4);
   int five = ((both >> 3) + (half ? difference : 0)) & 0x1f;
   return five << 3 | five >> 2;
}

static void decode_texel(const GLubyte *block, unsigned x, unsigned y, GLubyte texel[4])
{
   static const GLubyte steps[8][2] = {{2, 8},   {5, 17},  {9, 29},   {13, 42},
                                       {18, 60}, {24, 80}, {33, 106}, {47, 183}};
   unsigned half = (block[3] & FLIPPED ? y : x) / 2, bit = x * SIDE + y;
   bool darkens = (block[4] << 8 | block[5]) >> bit & 1;
   bool is_large = (block[6] << 8 | block[7]) >> bit & 1;
   int step = steps[block[3] >> (half ? 2 : 5) & 7][is_large];
   for (unsigned channel = 0; channel < 3; channel++) {
      int value = base_color(block, channel, half) + (darkens ? -step : step);
      texel[channel] = (GLubyte)MIN2(MAX2(value, 0), UINT8_MAX);
   }
   texel[3] = UINT8_MAX;
}

void decode_etc1(const GLubyte *blocks, const struct pixels *texels)
{
   size_t width = texels->size[0], height = texels->size[1], across = (width + SIDE - 1) / SIDE;
   for (size_t y = 0; y < height; y++)
      for (size_t x = 0; x < width; x++)
         decode_texel(blocks + (y / SIDE * across + x / SIDE) * BLOCK_BYTES, x % SIDE, y % SIDE,
                      (GLubyte *)texels->pointer + (y * width + x) * 4);
}
