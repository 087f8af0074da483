#include "runtime/raster/scratch.h"

#include <stdint.h>
#include <string.h>

#include "util/os.h"

enum { ALIGNMENT = 64 };

void *scratch_reserve(struct scratch *scratch, size_t count, size_t item_size)
{
   size_t size;
   if (__builtin_mul_overflow(count, item_size, &size) || size > SIZE_MAX / 4)
      return NULL;
   if (scratch->bytes && size <= scratch->size)
      return scratch->bytes;

   size = (MAX2(size, 2 * scratch->size) / ALIGNMENT + 1) * ALIGNMENT;
   void *bytes = aligned_allocate(ALIGNMENT, size);
   if (!bytes)
      return NULL;
   if (scratch->bytes)
      memcpy(bytes, scratch->bytes, scratch->size);
   aligned_free(scratch->bytes);
   *scratch = (struct scratch){bytes, size};
   return bytes;
}

void scratch_free(struct scratch *scratch)
{
   aligned_free(scratch->bytes);
   *scratch = (struct scratch){0};
}
