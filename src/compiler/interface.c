#include "compiler/interface.h"

/* A matrix and its three variants, or the planes of four coordinates. */
#define FOUR(first, ...)                                  \
   [first] = {__VA_ARGS__}, {__VA_ARGS__}, {__VA_ARGS__}, \
   {                                                      \
      __VA_ARGS__                                         \
   }

const struct state_info state_infos[STATE_UNIFORM_COUNT] = {
   FOUR(STATE_MODEL_VIEW_MATRIX, .matrix_side = 4),
   FOUR(STATE_PROJECTION_MATRIX, .matrix_side = 4),
   FOUR(STATE_MODEL_VIEW_PROJECTION_MATRIX, .matrix_side = 4),
   FOUR(STATE_TEXTURE_MATRIX, .matrix_side = 4, .set_size = 16),
   [STATE_NORMAL_MATRIX] = {.matrix_side = 3},
   [STATE_TEXTURE_ENV_COLOR] = {.set_size = 4},
   FOUR(STATE_EYE_PLANE, .set_size = 4),
   FOUR(STATE_OBJECT_PLANE, .set_size = 4),
};
