#include "gl/offer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gl/context.h"
#include "gl/es/es.h"
#include "util/macros.h"

enum { MOST_OF_A_KIND = 8, MOST_IMAGE_UNITS = 32 };
/* A driver that accepts a longer one compiles it for many seconds, and the CPU is done sooner. */
enum { LONGEST_HOST_PROGRAM = 4096 };
/* What the CPU can back. */
enum { SOFTWARE_VARYING_FLOATS = 64, SOFTWARE_UNIFORM_VECTORS = 2048, SOFTWARE_TEXTURES = 16 };

static const struct resource_query {
   GLenum limit, native_limit;
   bool fragment_only;
} resource_queries[ARBSL_ARB_RESOURCE_COUNT] = {
#define LIMITS(what) GL_MAX_PROGRAM_##what##_ARB, GL_MAX_PROGRAM_NATIVE_##what##_ARB
   [ARBSL_ARB_INSTRUCTIONS] = {LIMITS(INSTRUCTIONS)},
   [ARBSL_ARB_ALU_INSTRUCTIONS] = {LIMITS(ALU_INSTRUCTIONS), true},
   [ARBSL_ARB_TEX_INSTRUCTIONS] = {LIMITS(TEX_INSTRUCTIONS), true},
   [ARBSL_ARB_INDIRECTIONS] = {LIMITS(TEX_INDIRECTIONS), true},
   [ARBSL_ARB_TEMPORARIES] = {LIMITS(TEMPORARIES)},
   [ARBSL_ARB_PARAMETERS] = {LIMITS(PARAMETERS)},
   [ARBSL_ARB_ATTRIBUTES] = {LIMITS(ATTRIBS)},
#undef LIMITS
};

/* Zero is no limit. A driver that runs a stage on the CPU may give that as its native limit. */
static void tighten(unsigned *limit, unsigned other)
{
   if (other && (!*limit || other < *limit))
      *limit = other;
}

static void tighten_by_query(unsigned *limit, enum arbsl_stage stage, GLenum name)
{
   GLint value = 0;
   host.glGetProgramivARB(program_target(stage), name, &value);
   tighten(limit, value);
}

static unsigned host_limit(GLenum name, unsigned most)
{
   unsigned value = host_integer(name);
   return MIN2(value, most);
}

static unsigned flag_if_host_has(const char *extension, unsigned flag)
{
   return host_has_extension(extension) ? flag : 0;
}

static struct arbsl_arb_profile chosen_profile(void)
{
   const char *name = getenv("ARBSL_PROFILE");
   const struct arbsl_arb_profile *chosen = name ? arbsl_arb_find_profile(name) : NULL;
   if (name && *name && !chosen)
      fprintf(stderr, "arbsl: ignoring the unknown ARBSL_PROFILE '%s'\n", name);
   return chosen ? *chosen : (struct arbsl_arb_profile){sizeof *chosen, .capabilities = ~0u};
}

static void fit_profile_to_host(struct arbsl_arb_profile *profile)
{
   for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++) {
      unsigned *limits = profile->limits[stage];
      for (unsigned i = 0; i < ARBSL_ARB_RESOURCE_COUNT; i++) {
         if (resource_queries[i].fragment_only && stage != ARBSL_STAGE_FRAGMENT)
            continue;
         tighten_by_query(&limits[i], stage, resource_queries[i].limit);
         tighten_by_query(&limits[i], stage, resource_queries[i].native_limit);
      }
      tighten_by_query(&limits[ARBSL_ARB_PARAMETERS], stage, GL_MAX_PROGRAM_LOCAL_PARAMETERS_ARB);
   }
   tighten(&profile->texture_coords, host_limit(GL_MAX_TEXTURE_COORDS, MOST_OF_A_KIND));
   tighten(&profile->texture_image_units, host_limit(GL_MAX_TEXTURE_IMAGE_UNITS, MOST_IMAGE_UNITS));
   profile->capabilities &=
      flag_if_host_has("GL_ARB_fragment_program_shadow", ARBSL_ARB_HAS_SHADOW) |
      flag_if_host_has("GL_ARB_draw_buffers", ARBSL_ARB_HAS_DRAW_BUFFERS) |
      flag_if_host_has("GL_ATI_draw_buffers", ARBSL_ARB_HAS_ATI_DRAW_BUFFERS) |
      flag_if_host_has("GL_NV_fragment_program_option", ARBSL_ARB_HAS_NV_FRAGMENT_PROGRAM) |
      flag_if_host_has("GL_NV_fragment_program2", ARBSL_ARB_HAS_NV_FRAGMENT_PROGRAM2) |
      flag_if_host_has("GL_NV_vertex_program2_option", ARBSL_ARB_HAS_NV_VERTEX_PROGRAM2) |
      flag_if_host_has("GL_NV_vertex_program3", ARBSL_ARB_HAS_NV_VERTEX_PROGRAM3);
}

static enum backend chosen_backend(void)
{
   static const char *const names[] = {
      [BACKEND_AUTO] = "auto", [BACKEND_ARB] = "arb", [BACKEND_SOFTWARE] = "sw"};
   const char *name = getenv("ARBSL_BACKEND");
   if (!name || !*name)
      return BACKEND_AUTO;
   for (enum backend backend = 0; backend < COUNT_OF(names); backend++)
      if (!strcmp(name, names[backend]))
         return backend;
   fprintf(stderr, "arbsl: ignoring the unknown ARBSL_BACKEND '%s'\n", name);
   return BACKEND_AUTO;
}

static struct arbsl_language_limits language_limits(const struct offer *offer)
{
   const struct arbsl_arb_profile *profile = &offer->profile;
   struct arbsl_language_limits limits = {
      .size = sizeof limits,
      .lights = host_limit(GL_MAX_LIGHTS, MOST_OF_A_KIND),
      .clip_planes = host_limit(GL_MAX_CLIP_PLANES, MOST_OF_A_KIND),
      .texture_units = host_limit(GL_MAX_TEXTURE_UNITS, profile->texture_coords),
      .texture_coords = profile->texture_coords,
      .vertex_attribs = GENERIC_COUNT,
      .draw_buffers =
         offer->host_has.draw_buffers ? host_limit(GL_MAX_DRAW_BUFFERS, MOST_OF_A_KIND) : 1,
      .varying_floats = 4 * profile->texture_coords,
      .texture_image_units[ARBSL_STAGE_FRAGMENT] = profile->texture_image_units,
      .combined_texture_image_units = profile->texture_image_units,
   };
   bool host_only = offer->backend == BACKEND_ARB;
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

static char *extension_string(bool embedded)
{
   size_t size = 1;
   for (size_t i = 0; i < offered_extension_count; i++)
      size += strlen(offered_extensions[i].name) + 1;
   char *text = calloc(1, size), *end = text;
   for (size_t i = 0; text && i < offered_extension_count; i++) {
      const struct offered_extension *offered = &offered_extensions[i];
      if (offered->embedded == embedded && (!offered->need || host_has_extension(offered->need)))
         end = stpcpy(stpcpy(end, offered->name), " ");
   }
   return text;
}

static void survey_host(struct offer *offer)
{
   unsigned version = host_version();
   bool opengl_2 = offer->host_has.opengl_2 = version >= 20;
   offer->host_has.buffers = version >= 15 || host_has_extension("GL_ARB_vertex_buffer_object");
   offer->host_has.draw_buffers = opengl_2 || host_has_extension("GL_ARB_draw_buffers") ||
                                  host_has_extension("GL_ATI_draw_buffers");
   offer->host_has.blend_equation_separate =
      opengl_2 || host_has_extension("GL_EXT_blend_equation_separate");
   offer->host_has.two_sided_stencil = host_has_extension("GL_EXT_stencil_two_side");
   offer->host_has.point_sprite = opengl_2 || host_has_extension("GL_ARB_point_sprite");
   offer->host_has.framebuffers = host_has_extension("GL_EXT_framebuffer_object");
   offer->host_has.read_framebuffers = host_has_extension("GL_EXT_framebuffer_blit");
   offer->host_has.any_texture_size =
      opengl_2 || host_has_extension("GL_ARB_texture_non_power_of_two");
   offer->host_has.pixel_buffers = version >= 21 ||
                                   host_has_extension("GL_ARB_pixel_buffer_object") ||
                                   host_has_extension("GL_EXT_pixel_buffer_object");
   offer->host_has.float_textures = host_has_extension("GL_ARB_texture_float");
   offer->host_has.float_colors = host_has_extension("GL_ARB_color_buffer_float");
   offer->host_has.parameter_arrays = host_has_extension("GL_EXT_gpu_program_parameters");
   offer->host_has.texture_coords = host_limit(GL_MAX_TEXTURE_COORDS, MOST_OF_A_KIND);
}

static bool host_string_holds(GLenum name, const char *word)
{
   const char *string = (const char *)host.glGetString(name);
   return string && strstr(string, word);
}

bool make_offer(struct context *gl)
{
   if (!host_has_extension("GL_ARB_vertex_program") ||
       !host_has_extension("GL_ARB_fragment_program")) {
      static atomic_bool reported; /* programs may make their context current in every frame */
      if (!atomic_exchange(&reported, true))
         fputs("arbsl: the driver lacks ARB vertex or fragment programs; leaving it as it is\n",
               stderr);
      return false;
   }
   host_choose_functions();

   struct offer *offer = &gl->offer;
   survey_host(offer);
   offer->backend = chosen_backend();
   offer->host_is_mesa = host_string_holds(GL_VENDOR, "Mesa");
   offer->helps_mesa = offer->host_is_mesa && offer->backend != BACKEND_ARB;
   offer->host_filters_in_bytes = host_string_holds(GL_RENDERER, "llvmpipe");
   offer->profile = chosen_profile();
   fit_profile_to_host(&offer->profile);
   for (size_t stage = 0; stage < ARBSL_STAGE_COUNT && offer->backend != BACKEND_ARB; stage++)
      tighten(&offer->profile.limits[stage][ARBSL_ARB_INSTRUCTIONS], LONGEST_HOST_PROGRAM);
   gl->language.limits = language_limits(offer);
   if (!host_has_extension("GL_ARB_texture_rectangle"))
      gl->language.disabled_extensions |= ARBSL_ARB_TEXTURE_RECTANGLE;
   if (!host_has_extension("GL_ARB_draw_buffers"))
      gl->language.disabled_extensions |= ARBSL_EXT_DRAW_BUFFERS;
   snprintf(offer->version, sizeof offer->version, "%s arbsl %s",
            gl->embedded ? "OpenGL ES 2.0" : "2.1", arbsl_version());
   if (gl->embedded)
      start_embedded(gl);
   offer->extensions = extension_string(gl->embedded);
   return offer->extensions;
}
