/* An image at another size. */
#ifndef GL_TEXTURE_RESAMPLE_H
#define GL_TEXTURE_RESAMPLE_H

#include "gl/pixel/store.h"

struct resampling {
   double steps[AXES]; /* the old texels to each new one */
   bool repeats[AXES]; /* or else it is clamped */
   /*
    * How far around the centre of an old texel its value holds, in new texels. 0 is a linear
    * filter. With 1, the host's own linear filter gives that value at the centre exactly.
    */
   double plateau;
   bool is_srgb;
};

/* Both are as texels_of() describes them. False after an error. */
bool resample(struct context *gl, const struct pixels *from, const struct resampling *how,
              const struct pixels *to);

#endif
