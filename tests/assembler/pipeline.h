/* One draw through both stages, in two ways: as assembly, and on the CPU runtime. */
#ifndef ASSEMBLER_PIPELINE_H
#define ASSEMBLER_PIPELINE_H

#include "runtime/kernel.h"
#include "scene.h"

/* A stage that the program lacks has undefined results. */
struct outcome {
   struct invocation vertices[CORNERS], fragments[LANES];
   bool reads_unwritten_varying; /* in the GLSL, so that anything may come of it */
};

/* interpreted.c */
struct translation {
   struct arbsl_arb_code *code;
   const struct assembly *stages[ARBSL_STAGE_COUNT];
};

/* How to run one: interpreted, perhaps with noise, or on the open driver. */
struct runner {
   struct noise noise;
   bool uses_driver;
};

void run_translation(struct arena *arena, const struct translation *translation,
                     const struct draw *draw, struct runner runner, struct outcome *outcome);
/* What fixed function hands to the fragments, with no transformation and no lighting. */
void pass_corners_through(const struct draw *draw, struct invocation *vertices);
float interpolate_corners(const struct draw *draw, unsigned lane, const float *corners);

/* reference.c: an outcome for each of the scene's draws; NULL, with a reason, if it cannot run. */
const struct outcome *run_reference(struct arena *arena, const struct scene *scene,
                                    const char **reason);

#endif
