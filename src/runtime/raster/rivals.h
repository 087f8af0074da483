/*
 * Two shapes are rivals at a pixel if it matters which of them shows there, and only the other
 * rasteriser knows which does. In different peels, each gets its own colour whatever it decides.
 */
#ifndef RUNTIME_RASTER_RIVALS_H
#define RUNTIME_RASTER_RIVALS_H

#include "runtime/raster/tile.h"

/* Whether their fragments' inputs differ by more than they do along either shape near the pixel. */
bool shapes_differ(const struct canvas *canvas, const struct shape *a, const struct shape *b, int x,
                   int y);
/*
 * Of two whose depths at the pixel are within `doubt`: whether they stay so around it, so that
 * rounding decides between them, and differ.
 */
bool shapes_tie(const struct canvas *canvas, const struct shape *a, const struct shape *b, int x,
                int y, float doubt);

#endif
