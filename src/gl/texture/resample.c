/*
 * Stretches an image so that the host's filter gives what it would have given for the original: the
 * two new texels around the centre of an old one take its value, so a picture that is drawn at its
 * own size stays exact, and those between them are interpolated.
 */
#include <stdlib.h>

#include "gl/texture/image.h"

enum { WHOLE = 256 };

struct tap {
   size_t first, second; /* offsets among the texels */
   unsigned weight;      /* of the second, out of WHOLE */
};

/* Distances are in units of which an old texel has 2 * to, and a new one 2 * from. */
static struct tap find_tap(int64_t from, int64_t to, int64_t index, size_t step, bool smooth)
{
   int64_t texel = 2 * to, place = (2 * index + 1) * from + to;
   int64_t second = place / texel, beyond = place % texel;
   int64_t flat = smooth ? MIN2(2 * from, to) : to;
   struct tap tap = {MAX2(second - 1, 0) * step, MIN2(second, from - 1) * step};
   if (beyond >= texel - flat)
      tap.first = tap.second;
   else if (beyond > flat && texel > 2 * flat)
      tap.weight = WHOLE * (beyond - flat) / (texel - 2 * flat);
   return tap;
}

static uint32_t mix(uint32_t first, uint32_t second, unsigned weight)
{
   const uint32_t alternate = 0x00ff00ff, half = 0x00800080;
   uint32_t low = (first & alternate) * (WHOLE - weight) + (second & alternate) * weight;
   uint32_t high = (first >> 8 & alternate) * (WHOLE - weight) + (second >> 8 & alternate) * weight;
   return ((low + half) >> 8 & alternate) | ((high + half) & ~alternate);
}

static uint32_t in_row(const uint32_t *row, struct tap x)
{
   return x.weight ? mix(row[x.first], row[x.second], x.weight) : row[x.first];
}

static uint32_t in_slice(const uint32_t *slice, struct tap x, struct tap y)
{
   uint32_t first = in_row(slice + y.first, x);
   return y.weight ? mix(first, in_row(slice + y.second, x), y.weight) : first;
}

static uint32_t in_image(const uint32_t *texels, struct tap x, struct tap y, struct tap z)
{
   uint32_t first = in_slice(texels + z.first, x, y);
   return z.weight ? mix(first, in_slice(texels + z.second, x, y), z.weight) : first;
}

struct region stretched_region(const struct original *image, const GLsizei size[AXES],
                               struct region changed)
{
   enum { BLOCK = 4 }; /* a compressed texture changes by whole ones */
   struct region region;
   for (unsigned axis = 0; axis < AXES; axis++) {
      int64_t from = image->size[axis], to = size[axis], start = changed.offset[axis];
      int64_t end = (start + changed.size[axis] + 1) * to / from + BLOCK;
      region.offset[axis] = MAX2(start - 1, 0) * to / from / BLOCK * BLOCK;
      region.size[axis] = MIN2(end / BLOCK * BLOCK, to) - region.offset[axis];
   }
   return region;
}

uint32_t *stretch(const struct original *image, const GLsizei size[AXES], struct region region,
                  bool smooth)
{
   uint32_t *texels = calloc(volume(region.size), sizeof *texels), *next = texels;
   struct tap *all = calloc(region.size[0] + region.size[1] + region.size[2], sizeof *all),
              *taps[AXES];
   if (!texels || !all) {
      free(texels);
      free(all);
      return NULL;
   }
   for (size_t axis = 0, step = 1, used = 0; axis < AXES; step *= image->size[axis++]) {
      taps[axis] = all + used;
      for (GLsizei i = 0; i < region.size[axis]; i++)
         all[used++] =
            find_tap(image->size[axis], size[axis], region.offset[axis] + i, step, smooth);
   }
   for (GLsizei z = 0; z < region.size[2]; z++)
      for (GLsizei y = 0; y < region.size[1]; y++)
         for (GLsizei x = 0; x < region.size[0]; x++)
            *next++ = in_image(image->texels, taps[0][x], taps[1][y], taps[2][z]);
   free(all);
   return texels;
}
