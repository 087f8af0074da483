#include "gl/host/description.h"

#include "util/macros.h"

enum { MOST_OF_A_KIND = 8, MOST_IMAGE_UNITS = 32, EMULATED_BUFFERS = 4 };

#define LIMITS(what) \
   .limit = GL_MAX_PROGRAM_##what##_ARB, .native_limit = GL_MAX_PROGRAM_NATIVE_##what##_ARB
const struct host_resource host_resources[ARBSL_ARB_RESOURCE_COUNT] = {
   [ARBSL_ARB_INSTRUCTIONS] = {.label = "Instructions", LIMITS(INSTRUCTIONS)},
   [ARBSL_ARB_ALU_INSTRUCTIONS] = {.label = "ALU instructions",
                                   LIMITS(ALU_INSTRUCTIONS),
                                   .fragment_only = true},
   [ARBSL_ARB_TEX_INSTRUCTIONS] = {.label = "Texture instructions",
                                   LIMITS(TEX_INSTRUCTIONS),
                                   .fragment_only = true},
   [ARBSL_ARB_INDIRECTIONS] = {.label = "Texture indirections",
                               LIMITS(TEX_INDIRECTIONS),
                               .fragment_only = true},
   [ARBSL_ARB_TEMPORARIES] = {.label = "Temporaries", LIMITS(TEMPORARIES)},
   [ARBSL_ARB_PARAMETERS] = {.label = "Parameters", LIMITS(PARAMETERS)},
   [ARBSL_ARB_ATTRIBUTES] = {.label = "Attributes", LIMITS(ATTRIBS)},
};
#undef LIMITS

static const struct {
   const char *extension;
   enum arbsl_arb_capability capability;
} program_options[] = {
   {"GL_ARB_fragment_program_shadow", ARBSL_ARB_HAS_SHADOW},
   {"GL_ARB_draw_buffers", ARBSL_ARB_HAS_DRAW_BUFFERS},
   {"GL_ATI_draw_buffers", ARBSL_ARB_HAS_ATI_DRAW_BUFFERS},
   {"GL_NV_fragment_program_option", ARBSL_ARB_HAS_NV_FRAGMENT_PROGRAM},
   {"GL_NV_fragment_program2", ARBSL_ARB_HAS_NV_FRAGMENT_PROGRAM2},
   {"GL_NV_vertex_program2_option", ARBSL_ARB_HAS_NV_VERTEX_PROGRAM2},
   {"GL_NV_vertex_program3", ARBSL_ARB_HAS_NV_VERTEX_PROGRAM3},
};

static unsigned ask_limit(const struct host_queries *queries, GLenum name, unsigned most)
{
   GLint value = 0;
   queries->get_integer(name, &value);
   return MIN2((unsigned)value, most);
}

static unsigned ask_program_limit(const struct host_queries *queries, enum arbsl_stage stage,
                                  GLenum name)
{
   GLint value = 0;
   queries->get_program(program_target(stage), name, &value);
   return value;
}

static void ask_stage_limits(const struct host_queries *queries, enum arbsl_stage stage,
                             unsigned limits[ARBSL_ARB_RESOURCE_COUNT])
{
   for (size_t i = 0; i < ARBSL_ARB_RESOURCE_COUNT; i++) {
      if (host_resources[i].fragment_only && stage != ARBSL_STAGE_FRAGMENT)
         continue;
      limits[i] = ask_program_limit(queries, stage, host_resources[i].limit);
      tighten(&limits[i], ask_program_limit(queries, stage, host_resources[i].native_limit));
   }
   tighten(&limits[ARBSL_ARB_PARAMETERS],
           ask_program_limit(queries, stage, GL_MAX_PROGRAM_LOCAL_PARAMETERS_ARB));
}

static bool has_wide_texels(const char *extensions)
{
   static const char *const names[] = {
      "GL_ARB_texture_float",
      "GL_ATI_texture_float",
      "GL_EXT_packed_float",
      "GL_EXT_texture_shared_exponent",
      "GL_EXT_texture_snorm",
      "GL_ARB_texture_compression_bptc",
      "GL_ARB_texture_compression_rgtc",
      "GL_EXT_texture_compression_rgtc",
      "GL_EXT_texture_compression_latc",
   };
   bool found = false;
   for (size_t i = 0; i < COUNT_OF(names); i++)
      found |= lists_extension(extensions, names[i]);
   return found;
}

static struct arbsl_arb_profile ask_profile(const struct host_queries *queries,
                                            const char *extensions)
{
   struct arbsl_arb_profile profile = {
      .size = sizeof profile,
      .texture_coords = ask_limit(queries, GL_MAX_TEXTURE_COORDS, MOST_OF_A_KIND),
      .texture_image_units = ask_limit(queries, GL_MAX_TEXTURE_IMAGE_UNITS, MOST_IMAGE_UNITS),
   };
   for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++)
      ask_stage_limits(queries, stage, profile.limits[stage]);
   for (size_t i = 0; i < COUNT_OF(program_options); i++)
      if (lists_extension(extensions, program_options[i].extension))
         profile.capabilities |= program_options[i].capability;
   return profile;
}

static void ask_sizes(const struct host_queries *queries, struct host_description *description)
{
   GLint *sizes = description->texture_sizes;
   queries->get_integer(GL_MAX_TEXTURE_SIZE, &sizes[ARBSL_TEXTURE_2D]);
   queries->get_integer(GL_MAX_3D_TEXTURE_SIZE, &sizes[ARBSL_TEXTURE_3D]);
   queries->get_integer(GL_MAX_CUBE_MAP_TEXTURE_SIZE, &sizes[ARBSL_TEXTURE_CUBE]);
   sizes[ARBSL_TEXTURE_1D] = sizes[ARBSL_TEXTURE_RECTANGLE] = sizes[ARBSL_TEXTURE_2D];
   if (has_feature(description, FEATURE_RECTANGLE_TEXTURES))
      queries->get_integer(GL_MAX_RECTANGLE_TEXTURE_SIZE, &sizes[ARBSL_TEXTURE_RECTANGLE]);
   queries->get_integer(GL_MAX_VIEWPORT_DIMS, description->viewport_size);
   queries->get_integer(GL_SUBPIXEL_BITS, &description->subpixel_bits);
   queries->get_float(GL_ALIASED_POINT_SIZE_RANGE, description->point_sizes);
   queries->get_float(GL_ALIASED_LINE_WIDTH_RANGE, description->line_widths);
   if (has_feature(description, FEATURE_OPENGL_14))
      queries->get_float(GL_MAX_TEXTURE_LOD_BIAS, &description->lod_bias);
   if (has_feature(description, FEATURE_ANISOTROPY))
      queries->get_float(GL_MAX_TEXTURE_MAX_ANISOTROPY, &description->anisotropy);
}

bool describe_host(const struct host_queries *queries, struct host_description *description)
{
   const char *extensions = (const char *)queries->get_string(GL_EXTENSIONS);
   if (!lists_extension(extensions, "GL_ARB_vertex_program") ||
       !lists_extension(extensions, "GL_ARB_fragment_program"))
      return false;
   const char *version = (const char *)queries->get_string(GL_VERSION);
   *description = (struct host_description){
      .extensions = extensions,
      .features = find_features(parse_version(version), extensions),
      .has_wide_texels = has_wide_texels(extensions),
      .maps_ranges = lists_extension(extensions, "GL_ARB_map_buffer_range"),
      .chip = recognise_chip((const char *)queries->get_string(GL_RENDERER), version),
      .profile = ask_profile(queries, extensions),
      .lights = ask_limit(queries, GL_MAX_LIGHTS, MOST_OF_A_KIND),
      .clip_planes = ask_limit(queries, GL_MAX_CLIP_PLANES, MOST_OF_A_KIND),
      .texture_units = ask_limit(queries, GL_MAX_TEXTURE_UNITS, MOST_OF_A_KIND),
      .draw_buffers = EMULATED_BUFFERS,
      .color_attachments = EMULATED_BUFFERS,
   };
   if (has_feature(description, FEATURE_FRAMEBUFFERS))
      description->color_attachments = ask_limit(queries, GL_MAX_COLOR_ATTACHMENTS, MOST_OF_A_KIND);
   if (has_feature(description, FEATURE_DRAW_BUFFERS))
      description->draw_buffers = ask_limit(queries, GL_MAX_DRAW_BUFFERS, MOST_OF_A_KIND);
   else
      description->draw_buffers = MIN2(description->draw_buffers, description->color_attachments);
   ask_sizes(queries, description);
   return true;
}
