/* What each chip has. */
#include <arbsl/arb.h>
#include <string.h>

#include "compiler/arb/chip.h"

enum {
   SHADOW = ARBSL_ARB_HAS_SHADOW,
   DRAW_BUFFERS = ARBSL_ARB_HAS_DRAW_BUFFERS,
   RADEON = SHADOW | DRAW_BUFFERS,
   NV30 = SHADOW | ARBSL_ARB_HAS_NV_FRAGMENT_PROGRAM | ARBSL_ARB_HAS_NV_VERTEX_PROGRAM2,
   NV40 =
      NV30 | DRAW_BUFFERS | ARBSL_ARB_HAS_NV_FRAGMENT_PROGRAM2 | ARBSL_ARB_HAS_NV_VERTEX_PROGRAM3,
};

/* clang-format off */
#define PROFILE(...) {.size = sizeof(struct arbsl_arb_profile), __VA_ARGS__}
static const struct {
   const char *name;
   struct arbsl_arb_profile profile;
} profiles[] = {
   /* For each stage: instructions, ALU, TEX, indirections, temporaries, parameters, attributes. */
   {"minimum", PROFILE(
      .limits = {{128, 0, 0, 0, 12, 96, 16}, {72, 48, 24, 4, 16, 24, 10}},
      .texture_coords = 2, .texture_image_units = 2)},
   {"i915", PROFILE(
      .limits = {{0, 0, 0, 0, 0, 0, 16}, {96, 64, 32, 4, 16, 32, 11}},
      .texture_coords = 8, .texture_image_units = 8, .capabilities = SHADOW, .chip = &arb_i915)},
   {"gma", PROFILE(
      .limits = {{128, 0, 0, 0, 12, 96, 16}, {96, 64, 32, 4, 16, 32, 11}},
      .texture_coords = 8, .texture_image_units = 8, .chip = &arb_gma)},
   {"r300", PROFILE(
      .limits = {{256, 0, 0, 0, 32, 256, 16}, {96, 64, 32, 4, 32, 32, 10}},
      .texture_coords = 8, .texture_image_units = 16, .capabilities = RADEON, .chip = &arb_r300)},
   {"r400", PROFILE(
      .limits = {{256, 0, 0, 0, 32, 256, 16}, {512, 512, 512, 4, 64, 32, 10}},
      .texture_coords = 8, .texture_image_units = 16, .capabilities = RADEON, .chip = &arb_r300)},
   {"r500", PROFILE(
      .limits = {{1024, 0, 0, 0, 32, 256, 16}, {512, 512, 512, 511, 128, 256, 10}},
      .texture_coords = 8, .texture_image_units = 16, .capabilities = RADEON, .chip = &arb_r500)},
   {"nv30", PROFILE(
      .limits = {{256, 0, 0, 0, 16, 256, 16}, {1024, 1024, 1024, 0, 32, 64, 12}},
      .texture_coords = 8, .texture_image_units = 16, .capabilities = NV30, .chip = &arb_nv30)},
   {"nv40", PROFILE(
      .limits = {{512, 0, 0, 0, 32, 462, 16}, {4096, 4096, 4096, 0, 32, 224, 13}},
      .texture_coords = 8, .texture_image_units = 16, .capabilities = NV40, .chip = &arb_nv40,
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
