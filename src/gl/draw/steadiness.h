/*
 * Tells the uniforms that are worth compiling for from those that keep changing, such as a loop
 * bound on a slider. Each new value of one would stop the program while the driver compiles.
 */
#ifndef GL_DRAW_STEADINESS_H
#define GL_DRAW_STEADINESS_H

#include "gl/shader/executable.h"

struct variant;

enum { WAITING_SETS = 64 };

/* All zero at first. */
struct steadiness {
   /* By uniform value; NULL until a variant has pinned one that is no sampler. */
   struct pinned_values *histories;
   bool *is_restless; /* as find_restless() left it */

   /* The sets of restless values that were drawn with lately. */
   struct waiting_set {
      uint64_t hash;
      unsigned long frame;
      unsigned score;
   } waiting[WAITING_SETS];
   unsigned next_waiting;
};

/* False if memory ran out. */
bool note_variant(struct steadiness *s, const struct executable *executable,
                  const struct variant *variant);
/*
 * For a draw that no variant fits. Returns a hash of the uniforms that the next one should not pin,
 * or 0 if there are none, or if their values have now settled.
 */
uint64_t find_restless(struct steadiness *s, const struct executable *executable,
                       unsigned long frame);
void steadiness_finish(struct steadiness *s);

#endif
