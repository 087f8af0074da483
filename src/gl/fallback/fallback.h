/*
 * Draws with a variant that has a stage on the CPU. The host still draws the primitives, so that
 * coverage, depth and the per-fragment operations are its own: it is handed the shaded vertices
 * as arrays, and the shaded fragments as textures.
 */
#ifndef GL_FALLBACK_FALLBACK_H
#define GL_FALLBACK_FALLBACK_H

#include "gl/draw/repeats.h"
#include "gl/draw/vertices.h"
#include "runtime/raster/scratch.h"

struct draw;
struct executable;
struct raster_state;
struct variant;

/* The memory of one draw. */
enum fallback_scratch {
   SCRATCH_ATTRIBUTES, /* one for each */
   SCRATCH_RUN_ENDS = ATTRIBUTE_COUNT,
   SCRATCH_JOINED_RUNS,
   SCRATCH_QUADS,
   SCRATCH_COLUMNS,
   SCRATCH_VERTICES,
   SCRATCH_INPUTS,
   SCRATCH_SEPARATE_VERTICES,
   SCRATCH_GRADIENTS,
   SCRATCH_POSITIONS,
   SCRATCH_MATERIALS,
   SCRATCH_CLIPPED, /* vertices, and then the ends of their runs */
   SCRATCH_REMADE = SCRATCH_CLIPPED + 2,
   SCRATCH_COUNT = SCRATCH_REMADE + 2,
};

/* What a context keeps from draw to draw. All zero at first. */
struct fallback {
   struct scratch scratch[SCRATCH_COUNT];
   struct raster *raster;
   struct handover *handover;
};

/* How a draw's primitives become fragments. False if nothing can come of their values. */
bool foresee_fragments(struct context *gl, GLenum mode, const struct variant *variant,
                       struct raster_state *state);
/*
 * The variant's programs are bound, and have their parameters. Returns 0, or a bit for each enum
 * need that the variant has turned out to miss; then nothing was drawn.
 */
unsigned draw_on_cpu(struct context *gl, const struct draw *draw, const struct variant *variant,
                     const struct executable *executable, struct repeats repeats);
/* The context need not be current. */
void fallback_finish(struct context *gl);

#endif
