#include "gl/caps.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gl/context.h"
#include "gl/es/es.h"
#include "util/macros.h"
#include "util/os.h"

/* What the CPU can back. */
enum { SOFTWARE_VARYING_FLOATS = 64, SOFTWARE_UNIFORM_VECTORS = 2048, SOFTWARE_TEXTURES = 16 };

/* NULL if there is none. */
static const struct arbsl_arb_profile *named_profile(void)
{
   const char *name = setting("ARBSL_PROFILE");
   const struct arbsl_arb_profile *named = arbsl_arb_find_profile(name);
   if (name && *name && !named)
      log_printf("arbsl: ignoring the unknown ARBSL_PROFILE '%s'\n", name);
   return named;
}

static void stay_within(struct arbsl_arb_profile *profile, const struct arbsl_arb_profile *other)
{
   for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++)
      for (size_t i = 0; i < ARBSL_ARB_RESOURCE_COUNT; i++)
         tighten(&profile->limits[stage][i], other->limits[stage][i]);
   tighten(&profile->texture_coords, other->texture_coords);
   tighten(&profile->texture_image_units, other->texture_image_units);
   profile->capabilities &= other->capabilities;
}

static struct arbsl_arb_profile chosen_profile(const struct host_description *description,
                                               enum backend backend)
{
   struct arbsl_arb_profile profile = description->profile;
   const struct arbsl_arb_profile *model = named_profile();
   if (model)
      stay_within(&profile, model);
   else
      model = arbsl_arb_find_profile(description->chip->profile);
   profile.chip = model ? model->chip : NULL;
   for (size_t stage = 0; stage < ARBSL_STAGE_COUNT && backend != BACKEND_ARB; stage++)
      tighten(&profile.limits[stage][ARBSL_ARB_INSTRUCTIONS], LONGEST_HOST_PROGRAM);
   return profile;
}

static enum backend chosen_backend(void)
{
   static const char *const names[] = {
      [BACKEND_AUTO] = "auto", [BACKEND_ARB] = "arb", [BACKEND_SOFTWARE] = "sw"};
   const char *name = setting("ARBSL_BACKEND");
   if (!name || !*name)
      return BACKEND_AUTO;
   for (enum backend backend = 0; backend < COUNT_OF(names); backend++)
      if (!strcmp(name, names[backend]))
         return backend;
   log_printf("arbsl: ignoring the unknown ARBSL_BACKEND '%s'\n", name);
   return BACKEND_AUTO;
}

static struct arbsl_language_limits language_limits(const struct host_description *description,
                                                    const struct caps *caps)
{
   const struct arbsl_arb_profile *profile = &caps->profile;
   struct arbsl_language_limits limits = {
      .size = sizeof limits,
      .lights = description->lights,
      .clip_planes = description->clip_planes,
      .texture_units = MIN2(description->texture_units, profile->texture_coords),
      .texture_coords = profile->texture_coords,
      .vertex_attribs = GENERIC_COUNT,
      .draw_buffers = description->draw_buffers,
      .varying_floats = 4 * profile->texture_coords,
      .texture_image_units[ARBSL_STAGE_FRAGMENT] = profile->texture_image_units,
      .combined_texture_image_units = profile->texture_image_units,
   };
   bool host_only = caps->backend == BACKEND_ARB;
   for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++) {
      unsigned vectors = SOFTWARE_UNIFORM_VECTORS;
      if (host_only)
         tighten(&vectors, profile->limits[stage][ARBSL_ARB_PARAMETERS]);
      limits.uniform_components[stage] = 4 * vectors;
   }
   if (!host_only) {
      limits.varying_floats = SOFTWARE_VARYING_FLOATS;
      limits.texture_image_units[ARBSL_STAGE_VERTEX] =
         MIN2(SOFTWARE_TEXTURES, profile->texture_image_units);
   }
   return limits;
}

static bool can_offer(const struct context *gl, const struct offered_extension *offered)
{
   FOREACH_BIT (feature, offered->features & ~gl->host.features)
      if (!emulates(gl, feature))
         return false;
   for (size_t i = 0; i < COUNT_OF(offered->needs) && offered->needs[i]; i++)
      if (!lists_extension(gl->host.extensions, offered->needs[i]))
         return false;
   return offered->embedded == gl->embedded;
}

/* Returns their string. */
static char *choose_extensions(struct context *gl)
{
   size_t size = 1;
   for (size_t i = 0; i < offered_extension_count; i++)
      size += strlen(offered_extensions[i].name) + 1;
   char *text = calloc(1, size), *end = text;
   for (size_t i = 0; text && i < offered_extension_count; i++) {
      if (can_offer(gl, &offered_extensions[i])) {
         gl->caps.has[offered_extensions[i].index] = true;
         if (!offered_extensions[i].unadvertised)
            end = stpcpy(stpcpy(end, offered_extensions[i].name), " ");
      }
   }
   return text;
}

bool init_caps(struct context *gl)
{
   const struct host_queries queries = {
      .get_string = host.glGetString,
      .get_integer = host.glGetIntegerv,
      .get_float = host.glGetFloatv,
      .get_program = host.glGetProgramivARB,
   };
   if (!describe_host(&queries, &gl->host)) {
      static atomic_bool reported; /* programs may make their context current in every frame */
      if (!atomic_exchange(&reported, true))
         log_printf(
            "arbsl: the driver lacks ARB vertex or fragment programs; leaving it as it is\n");
      return false;
   }
   host_choose_functions();

   struct caps *caps = &gl->caps;
   caps->backend = chosen_backend();
   caps->profile = chosen_profile(&gl->host, caps->backend);
   gl->language.limits = language_limits(&gl->host, caps);
   snprintf(caps->version, sizeof caps->version, "%s arbsl %s",
            gl->embedded                      ? "OpenGL ES 2.0"
            : host_has(gl, FEATURE_OPENGL_14) ? "2.1"
                                              : "1.3",
            arbsl_version());
   if (gl->embedded)
      start_embedded(gl);
   caps->extensions = start_textures(gl) ? choose_extensions(gl) : NULL;
   return caps->extensions;
}
