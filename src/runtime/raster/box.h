#ifndef RUNTIME_RASTER_BOX_H
#define RUNTIME_RASTER_BOX_H

#include <stdbool.h>

#include "util/macros.h"

/* The pixels from (x0, y0) up to, but without, (x1, y1). */
struct box {
   int x0, y0, x1, y1;
};

static inline bool box_is_empty(struct box box)
{
   return box.x0 >= box.x1 || box.y0 >= box.y1;
}

static inline struct box box_intersection(struct box a, struct box b)
{
   return (struct box){MAX2(a.x0, b.x0), MAX2(a.y0, b.y0), MIN2(a.x1, b.x1), MIN2(a.y1, b.y1)};
}

static inline struct box box_union(struct box a, struct box b)
{
   return (struct box){MIN2(a.x0, b.x0), MIN2(a.y0, b.y0), MAX2(a.x1, b.x1), MAX2(a.y1, b.y1)};
}

static inline unsigned box_area(struct box box)
{
   return (box.x1 - box.x0) * (box.y1 - box.y0);
}

#endif
