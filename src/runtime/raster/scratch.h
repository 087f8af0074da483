/* Memory that is kept from draw to draw, so that a steady program allocates nothing. */
#ifndef RUNTIME_RASTER_SCRATCH_H
#define RUNTIME_RASTER_SCRATCH_H

#include <stddef.h>

/* All zero is an empty one. */
struct scratch {
   void *bytes;
   size_t size;
};

/* Room for `count` items, aligned for vectors. It keeps what it held. NULL if memory ran out. */
void *scratch_reserve(struct scratch *scratch, size_t count, size_t item_size);
void scratch_free(struct scratch *scratch);

#define SCRATCH_ARRAY(scratch, type, count) ((type *)scratch_reserve(scratch, count, sizeof(type)))

#endif
