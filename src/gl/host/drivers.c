/*
 * The drivers that the layer knows, and the chips that they drive. Nothing else looks at a host's
 * name. Mesa's faults were read from the source of 22.3; each cure is harmless on any other
 * version.
 */
#include <string.h>

#include "gl/host/description.h"
#include "util/macros.h"

enum {
   /* These are in the code that all of Mesa's drivers share. */
   OF_ALL_MESA = FAULT_IGNORES_ALPHA_DEPTH_MODE | FAULT_DEFERS_BITMAPS | FAULT_MESHES_TRIANGLES |
                 FAULT_CLIPS_EVERY_PROGRAM | FAULT_READS_PAST_PROGRAMS | FAULT_NEVER_CLAMPS_FLOATS,
   /*
    * That code also marks an ARB program's colours as smooth. The Radeons and GeForces shade by a
    * register and never look at the mark. The i915 does look, when it clips or draws outlines.
    */
   OF_MOST_MESA = OF_ALL_MESA | FAULT_IGNORES_FLAT_SHADING | FAULT_SCALES_SYMMETRICALLY |
                  FAULT_ROUNDS_STIPPLE_UP,
   OF_SMALL_CHIPS = FAULT_HIDES_REFUSALS | FAULT_EXTENDS_PIXEL_PROGRAMS,
   OF_RADEONS =
      OF_ALL_MESA | OF_SMALL_CHIPS | FAULT_SAMPLES_IN_PROGRAM | FAULT_INTERPOLATES_BACK_COLORS,
};

static const char bad_swizzle[] = "Not a native swizzle";

static const struct host_driver unknown = {.name = "unknown"};
static const struct host_driver intel_windows = {.name = "Intel's, for Windows"};
static const struct host_driver mesa = {.name = "Mesa", .faults = OF_MOST_MESA};
static const struct host_driver llvmpipe = {
   .name = "Mesa's llvmpipe",
   .faults = OF_MOST_MESA | FAULT_DRAWS_SLOWLY | FAULT_FILTERS_IN_BYTES,
   .most_lookups = 96,
};
static const struct host_driver mesa_software = {
   .name = "Mesa, in software",
   .faults = OF_MOST_MESA | FAULT_DRAWS_SLOWLY,
};
/* Its own fault was seen in Mesa 11.0 on x86-64, and goes away with MESA_NO_ASM. */
static const struct host_driver mesa_classic = {
   .name = "Mesa's classic rasteriser",
   .faults = OF_MOST_MESA | FAULT_DRAWS_SLOWLY | FAULT_IGNORES_POSITION_STRIDE,
};
/* It copies the position for a fragment program that reads its own. */
static const struct host_driver r300 = {
   .name = "Mesa's r300",
   .faults = OF_RADEONS,
   .complaint = bad_swizzle,
   .late_vertex_instructions = 2,
   .late_vertex_temporaries = 1,
};
/* It also clamps up to four colours in the vertex program. */
static const struct host_driver r500 = {
   .name = "Mesa's r300",
   .faults = OF_RADEONS,
   .late_vertex_instructions = 6,
   .late_vertex_temporaries = 1,
};
static const struct host_driver r300_integrated = {
   .name = "Mesa's r300, without vertex hardware",
   .faults = OF_RADEONS | FAULT_SCALES_SYMMETRICALLY | FAULT_ROUNDS_STIPPLE_UP,
   .complaint = bad_swizzle,
};
static const struct host_driver i915 = {
   .name = "Mesa's i915",
   .faults = OF_MOST_MESA | OF_SMALL_CHIPS,
};
static const struct host_driver nv30 = {
   .name = "Mesa's nouveau",
   .faults = OF_ALL_MESA | OF_SMALL_CHIPS | FAULT_SCALES_SYMMETRICALLY,
};

/* The first row that matches counts. NVIDIA's and ATI's own drivers report their native limits. */
static const struct host_chip chips[] = {
   {.driver = &llvmpipe, .renderer_holds = {"llvmpipe"}},
   {.driver = &mesa_software, .renderer_holds = {"softpipe"}},
   {.driver = &mesa_classic, .renderer_holds = {"Software Rasterizer"}},
   {.driver = &r300,
    .profile = "r300",
    .version_holds = "Mesa",
    .renderer_holds = {"ATI R300", "ATI R350", "ATI RV350", "ATI RV370", "ATI RV380"}},
   {.driver = &r300_integrated,
    .profile = "r300",
    .version_holds = "Mesa",
    .renderer_holds = {"ATI RS400", "ATI RC410", "ATI RS480"}},
   {.driver = &r300,
    .profile = "r400",
    .version_holds = "Mesa",
    .renderer_holds = {"ATI R420", "ATI R423", "ATI R430", "ATI R480", "ATI R481", "ATI RV410"}},
   {.driver = &r300_integrated,
    .profile = "r400",
    .version_holds = "Mesa",
    .renderer_holds = {"ATI RS600", "ATI RS690", "ATI RS740"}},
   {.driver = &r500,
    .profile = "r500",
    .version_holds = "Mesa",
    .renderer_holds = {"ATI RV515", "ATI R520", "ATI RV530", "ATI R580", "ATI RV560", "ATI RV570"}},
   {.driver = &i915, .profile = "i915", .version_holds = "Mesa", .renderer_holds = {"i915 ("}},
   {.driver = &nv30, .profile = "nv30", .version_holds = "Mesa", .renderer_holds = {"NV3"}},
   {.driver = &nv30, .profile = "nv40", .version_holds = "Mesa", .renderer_holds = {"NV4", "NV6"}},
   {.driver = &mesa, .version_holds = "Mesa"},
   {.driver = &intel_windows,
    .profile = "gma",
    .renderer_holds = {"Intel 910G", "Intel 915G", "Intel 945G", "Intel Bear Lake",
                       "Intel Pineview"}},
   {.driver = &unknown},
};

static bool holds(const char *string, const char *part)
{
   return !part || (string && strstr(string, part));
}

static bool is_chip(const struct host_chip *chip, const char *renderer, const char *version)
{
   bool named = !*chip->renderer_holds;
   for (size_t i = 0; i < COUNT_OF(chip->renderer_holds) && chip->renderer_holds[i]; i++)
      named |= holds(renderer, chip->renderer_holds[i]);
   return named && holds(version, chip->version_holds);
}

const struct host_chip *recognise_chip(const char *renderer, const char *version)
{
   const struct host_chip *chip = chips;
   while (!is_chip(chip, renderer, version))
      chip++;
   return chip;
}
