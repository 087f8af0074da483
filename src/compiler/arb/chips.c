/*
 * The cost model of each family, under Mesa's driver for it. The facts are from those drivers'
 * sources; the margins are measured by tests/fakegpu.
 */
#include "compiler/arb/chip.h"

/* clang-format off */

#define MARGINS(parameters, temporaries, temporaries_percent, length_percent)                      \
   .margins = {[ARBSL_ARB_PARAMETERS] = (parameters), [ARBSL_ARB_TEMPORARIES] = (temporaries)},    \
   .margin_percents = {[ARBSL_ARB_INSTRUCTIONS] = (length_percent),                                \
                       [ARBSL_ARB_ALU_INSTRUCTIONS] = (length_percent),                            \
                       [ARBSL_ARB_TEMPORARIES] = (temporaries_percent)}

/* ---- Radeon 9500 to X850, and X1300 to X1950 ---- */

#define RADEON_VERTEX                                                                              \
   .is_modelled = true, .rebuilds_vectors = true, .reads_one_parameter = true,                     \
   .reads_one_input = true, .spells_units = true,                                                  \
   MARGINS(2, 1, 10, 8)

static const struct arb_unit r300_vertex = {
   RADEON_VERTEX,
   .expansions = {[ARB_FLR] = 1, [ARB_XPD] = 1, [ARB_DPH] = 1},
};

static const struct arb_unit r500_vertex = {
   RADEON_VERTEX,
   .expansions = {[ARB_FLR] = 1, [ARB_XPD] = 1, [ARB_DPH] = 1},
   .has_abs = true,
};

#define RADEON_FRAGMENT                                                                            \
   .is_modelled = true, .rebuilds_vectors = true, .spells_units = true, .has_abs = true,           \
   .presubtracts = true, .scales_results = true, .issues_pairs = true, .lookup_group = 8,          \
   .position = {.instructions = 4, .parameters = 3, .coordinate_sets = 1},                         \
   .fog = {.coordinate_sets = 1}, .shadow = {.instructions = 3}, .wrapped = {.instructions = 4},   \
   MARGINS(1, 0, 0, 8)

#define RADEON_EXPANSIONS                                                                          \
   [ARB_FLR] = 1, [ARB_SLT] = 1, [ARB_SGE] = 1, [ARB_LRP] = 1, [ARB_POW] = 2, [ARB_XPD] = 1,       \
   [ARB_DPH] = 1

static const struct arb_unit r300_fragment = {
   RADEON_FRAGMENT,
   .expansions = {RADEON_EXPANSIONS, [ARB_SIN] = 5, [ARB_COS] = 5},
   .swizzles = (const char *const[]){"xyz", "xxx", "yyy", "zzz", "www", "yzx", "zxy", "wzy", NULL},
   .needs_plain_coordinates = true, .has_short_floats = true,
   .rectangle = {.instructions = 1, .parameters = 1},
};

static const struct arb_unit r500_fragment = {
   RADEON_FRAGMENT,
   .expansions = {RADEON_EXPANSIONS, [ARB_SIN] = 2, [ARB_COS] = 2},
   .dots_pairs = true, .dots_spoil_w = true, .inlines_literals = true,
};

const struct arbsl_arb_chip arb_r300 = {{&r300_vertex, &r300_fragment}};
const struct arbsl_arb_chip arb_r500 = {{&r500_vertex, &r500_fragment}};

/* ---- GMA 900 to 3150 ---- */

#define I915_FRAGMENT                                                                              \
   .is_modelled = true, .rebuilds_vectors = true, .reads_one_parameter = true,                     \
   .expansions = {[ARB_LRP] = 1, [ARB_POW] = 2, [ARB_XPD] = 1, [ARB_DPH] = 1, [ARB_SIN] = 8,       \
                  [ARB_COS] = 8},                                                                  \
   .spells_units = true, .dots_pairs = true, .needs_plain_coordinates = true, .keeps_order = true, \
   .position = {.instructions = 1, .parameters = 1, .coordinate_sets = 1},                         \
   .depth = {.instructions = 1}, .lacks_floats = true, MARGINS(1, 1, 0, 5)

static const struct arb_unit i915_fragment = {I915_FRAGMENT, .limits = {[ARBSL_ARB_INSTRUCTIONS] = 64}};
/* Nothing is known of Intel's own compiler, but that it has the same chip to serve. */
static const struct arb_unit gma_fragment = {I915_FRAGMENT};

const struct arbsl_arb_chip arb_i915 = {{NULL, &i915_fragment}};
const struct arbsl_arb_chip arb_gma = {{NULL, &gma_fragment}};

/* ---- GeForce FX, and 6 and 7 ---- */

#define GEFORCE                                                                                    \
   .is_modelled = true, .rebuilds_vectors = true, .reads_one_parameter = true,                     \
   .reads_one_input = true, .has_abs = true, .copies_dots = true

#define GEFORCE_VERTEX                                                                             \
   GEFORCE, .expansions = {[ARB_POW] = 2, [ARB_XPD] = 1, [ARB_DPH] = 2},                           \
   .reserved_temporaries = 1, MARGINS(2, 1, 25, 5)

static const struct arb_unit nv30_vertex = {GEFORCE_VERTEX, .limits = {[ARBSL_ARB_TEMPORARIES] = 16}};
static const struct arb_unit nv40_vertex = {GEFORCE_VERTEX, .limits = {[ARBSL_ARB_TEMPORARIES] = 32}};

#define GEFORCE_FRAGMENT                                                                           \
   GEFORCE, .position = {.instructions = 1, .parameters = 1}, .reserved_temporaries = 2,           \
   MARGINS(0, 2, 25, 5)

static const struct arb_unit nv30_fragment = {
   GEFORCE_FRAGMENT,
   .expansions = {[ARB_CMP] = 2, [ARB_LRP] = 1, [ARB_XPD] = 1, [ARB_DPH] = 2},
   .limits = {[ARBSL_ARB_TEMPORARIES] = 32},
};

static const struct arb_unit nv40_fragment = {
   GEFORCE_FRAGMENT,
   .expansions = {[ARB_CMP] = 2, [ARB_LRP] = 1, [ARB_XPD] = 1, [ARB_DPH] = 2, [ARB_POW] = 2,
                  [ARB_RSQ] = 1},
   .limits = {[ARBSL_ARB_TEMPORARIES] = 48},
};

const struct arbsl_arb_chip arb_nv30 = {{&nv30_vertex, &nv30_fragment}};
const struct arbsl_arb_chip arb_nv40 = {{&nv40_vertex, &nv40_fragment}};

/* clang-format on */
