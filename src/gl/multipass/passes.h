/*
 * Runs a fragment stage that the compiler has split. The earlier passes draw the primitives into
 * scratch targets, under a state that changes nothing of their results. The last reads those, and
 * draws under the program's state. A target holds one fragment a pixel, so either only one of a
 * draw's fragments can show there, or the primitives must not overlap.
 */
#ifndef GL_MULTIPASS_PASSES_H
#define GL_MULTIPASS_PASSES_H

#include "gl/draw/variant.h"

struct scratch_draw {
   const struct variant *variant;
   const struct executable *executable;
   const struct raster_state *state; /* as the host has it */
   bool has_polygons;
   struct box area; /* that they may touch */
   /* Draws the primitives, and leaves the current values as they were. */
   void (*send)(struct context *gl, const void *data);
   const void *data;
};

/* False if the variant cannot be drawn in passes under that state. Sets no error. */
bool prepare_passes(struct context *gl, const struct variant *variant,
                    const struct raster_state *state);
/* Whether they may draw any primitives as they come, and need not know where those lie. */
bool may_skip_sorting(const struct context *gl, const struct raster_state *state);
/* Whether so many peels of primitives are likely to take longer than the CPU would. */
bool are_too_many_peels(const struct context *gl, const struct variant *variant, unsigned count,
                        struct box extent);

/* If it is true, the caller draws the last pass, and then calls the second. */
bool draw_scratch_passes(struct context *gl, const struct scratch_draw *draw);
void finish_passes(struct context *gl, const struct scratch_draw *draw);

#endif
