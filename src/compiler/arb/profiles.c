/* What each chip has. */
#include <arbsl/arb.h>
#include <string.h>

#include "util/macros.h"

enum {
   SHADOW = ARBSL_ARB_HAS_SHADOW,
   DRAW_BUFFERS = ARBSL_ARB_HAS_DRAW_BUFFERS,
   NV30 = SHADOW | ARBSL_ARB_HAS_NV_FRAGMENT_PROGRAM | ARBSL_ARB_HAS_NV_VERTEX_PROGRAM2,
   NV40 =
      NV30 | DRAW_BUFFERS | ARBSL_ARB_HAS_NV_FRAGMENT_PROGRAM2 | ARBSL_ARB_HAS_NV_VERTEX_PROGRAM3,
};

/* clang-format off */
#define PROFILE(...) {sizeof(struct arbsl_arb_profile), __VA_ARGS__}
static const struct {
   const char *name;
   struct arbsl_arb_profile profile;
} profiles[] = {
   /* For each stage: instructions, ALU, TEX, indirections, temporaries, parameters, attributes. */
   {"minimum", PROFILE({{128, 0, 0, 0, 12,  96, 16}, {  72,   48,   24, 4, 16,  24, 10}}, 2,  2, 0)},
   {"i915",    PROFILE({{  0, 0, 0, 0,  0,   0, 16}, {  96,   64,   32, 4, 16,  32, 11}}, 8,  8, SHADOW)},
   {"gma",     PROFILE({{128, 0, 0, 0, 12,  96, 16}, {  96,   64,   32, 4, 16,  32, 11}}, 8,  8, 0)},
   {"r300",    PROFILE({{256, 0, 0, 0, 32, 256, 16}, {  96,   64,   32, 4, 32,  32, 10}}, 8, 16, SHADOW | DRAW_BUFFERS)},
   {"r400",    PROFILE({{256, 0, 0, 0, 32, 256, 16}, { 512,  512,  512, 4, 64,  32, 10}}, 8, 16, SHADOW | DRAW_BUFFERS)},
   {"r500",    PROFILE({{1024, 0, 0, 0, 32, 256, 16}, { 512,  512,  512, 511, 128, 256, 10}}, 8, 16, SHADOW | DRAW_BUFFERS)},
   {"nv30",    PROFILE({{256, 0, 0, 0, 16, 256, 16}, {1024, 1024, 1024, 0, 32,  64, 12}}, 8, 16, NV30)},
   {"nv40",    PROFILE({{512, 0, 0, 0, 32, 462, 16}, {4096, 4096, 4096, 0, 32, 224, 13}}, 8, 16, NV40,
                       .vertex_texture_image_units = 4)},
};
/* clang-format on */

const struct arbsl_arb_profile *arbsl_arb_find_profile(const char *name)
{
   for (size_t i = 0; name && i < COUNT_OF(profiles); i++)
      if (!strcmp(profiles[i].name, name))
         return &profiles[i].profile;
   return NULL;
}
