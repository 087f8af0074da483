/* Runs a fragment kernel over a picture, a batch for each tile. */
#ifndef RUNTIME_PICTURE_H
#define RUNTIME_PICTURE_H

#include "runtime/isa.h"
#include "runtime/stream_kernel.h"

enum { TILE_WIDTH = 16, TILE_HEIGHT = BATCH_LANES / TILE_WIDTH };

/* Fills the tiles from (x, y) on that start left of `end`. The picture's stride is not 0. */
ISA_DECLARE(void, picture_fill_tiles,
            (const struct arbsl_kernel *kernel, const struct arbsl_picture *picture,
             unsigned worker, unsigned x, unsigned y, unsigned end));

#endif
