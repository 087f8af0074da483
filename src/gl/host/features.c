/* What OpenGL 2.1 and ES 2.0 have beyond the oldest hosts. docs/layer.rst has the same rows. */
#include <stdlib.h>
#include <string.h>

#include "gl/host/description.h"
#include "util/macros.h"

const struct host_feature host_features[FEATURE_COUNT] = {
   [FEATURE_GLSL] = {.label = "GLSL", .otherwise = EMULATED},
   [FEATURE_VERTEX_ARRAY_OBJECTS] = {.label = "Vertex array objects", .otherwise = EMULATED},
   [FEATURE_SHORT_FLOAT_ARRAYS] = {.label = "Fixed and half float arrays",
                                   .otherwise = EMULATED,
                                   .remarks = "converted for each draw"},
   [FEATURE_DEBUG_OUTPUT] = {.label = "Debug output", .otherwise = EMULATED},
   [FEATURE_ANY_TEXTURE_SIZE] = {.label = "Textures of any size",
                                 .version = 20,
                                 .extensions = {"GL_ARB_texture_non_power_of_two"},
                                 .otherwise = EMULATED,
                                 .remarks = "resampled if they have mipmaps"},
   [FEATURE_BUFFERS] = {.label = "Buffer objects",
                        .version = 15,
                        .extensions = {"GL_ARB_vertex_buffer_object"},
                        .otherwise = EMULATED},
   [FEATURE_OCCLUSION_QUERIES] = {.label = "Occlusion queries",
                                  .version = 15,
                                  .extensions = {"GL_ARB_occlusion_query"},
                                  .otherwise = EMULATED,
                                  .remarks = "the counter has no bits, and all is seen"},
   [FEATURE_POINT_SPRITES] = {.label = "Point sprites",
                              .version = 20,
                              .extensions = {"GL_ARB_point_sprite"},
                              .otherwise = EMULATED},
   [FEATURE_SPRITE_ORIGIN] = {.label = "The origin of sprites",
                              .version = 20,
                              .otherwise = EMULATED},
   [FEATURE_SEPARATE_STENCIL] = {.label = "Separate stencil",
                                 .version = 20,
                                 .extensions = {"GL_EXT_stencil_two_side"},
                                 .otherwise = EMULATED},
   [FEATURE_BLEND_EQUATION_SEPARATE] = {.label = "Separate blend equations",
                                        .version = 20,
                                        .extensions = {"GL_EXT_blend_equation_separate"},
                                        .otherwise = EMULATED},
   [FEATURE_DRAW_BUFFERS] = {.label = "Several draw buffers",
                             .version = 20,
                             .extensions = {"GL_ARB_draw_buffers", "GL_ATI_draw_buffers"},
                             .otherwise = EMULATED,
                             .remarks = "a pass for each"},
   [FEATURE_FRAMEBUFFERS] = {.label = "Framebuffer objects",
                             .extensions = {"GL_EXT_framebuffer_object"},
                             .otherwise = EMULATED,
                             .remarks = "on pbuffers, with 8 bits a channel"},
   [FEATURE_READ_FRAMEBUFFERS] = {.label = "Framebuffer blits",
                                  .extensions = {"GL_EXT_framebuffer_blit"},
                                  .otherwise = EMULATED_WITH_FRAMEBUFFERS},
   [FEATURE_MIXED_FRAMEBUFFERS] = {.label = "Attachments of mixed sizes",
                                   .extensions = {"GL_ARB_framebuffer_object"},
                                   .otherwise = EMULATED_WITH_FRAMEBUFFERS},
   [FEATURE_DEPTH_STENCIL] = {.label = "Packed depth and stencil",
                              .extensions = {"GL_EXT_packed_depth_stencil"},
                              .otherwise = EMULATED_WITH_FRAMEBUFFERS},
   [FEATURE_PIXEL_BUFFERS] = {.label = "Pixel buffer objects",
                              .version = 21,
                              .extensions = {"GL_ARB_pixel_buffer_object",
                                             "GL_EXT_pixel_buffer_object"},
                              .otherwise = EMULATED},
   [FEATURE_SHADOW_PROGRAMS] = {.label = "Shadow lookups",
                                .extensions = {"GL_ARB_fragment_program_shadow"},
                                .otherwise = EMULATED},
   [FEATURE_SRGB_TEXTURES] = {.label = "sRGB textures",
                              .version = 21,
                              .extensions = {"GL_EXT_texture_sRGB"},
                              .otherwise = EMULATED,
                              .remarks = "decoded after they are filtered"},
   [FEATURE_FLOAT_TEXTURES] = {.label = "Float textures", .extensions = {"GL_ARB_texture_float"}},
   [FEATURE_FLOAT_COLORS] = {.label = "Float colour buffers",
                             .extensions = {"GL_ARB_color_buffer_float"}},
   [FEATURE_RECTANGLE_TEXTURES] = {.label = "Rectangle textures",
                                   .extensions = {"GL_ARB_texture_rectangle"},
                                   .otherwise = EMULATED},
   [FEATURE_SYNC] = {.label = "Sync objects",
                     .version = 32,
                     .extensions = {"GL_ARB_sync"},
                     .otherwise = EMULATED,
                     .remarks = "a fence waits for all drawing"},
   [FEATURE_OPENGL_14] = {.version = 14},
   [FEATURE_MIRRORED_REPEAT] = {.version = 14, .extensions = {"GL_ARB_texture_mirrored_repeat"}},
   [FEATURE_STENCIL_FACES] = {.extensions = {"GL_EXT_stencil_two_side"}},
   [FEATURE_PARAMETER_ARRAYS] = {.extensions = {"GL_EXT_gpu_program_parameters"}},
   [FEATURE_RASTER_SECONDARY_COLOR] = {.version = 21},
   [FEATURE_HOST_MESSAGES] = {.extensions = {"GL_KHR_debug"}},
   [FEATURE_ANISOTROPY] = {.extensions = {"GL_EXT_texture_filter_anisotropic"}},
};

unsigned parse_version(const char *text)
{
   if (!text)
      return 0;
   char *end;
   unsigned major = strtoul(text, &end, 10);
   return *end == '.' ? major * 10 + strtoul(end + 1, NULL, 10) : 0;
}

bool lists_extension(const char *list, const char *name)
{
   size_t length = strlen(name);
   for (const char *at = list; at && (at = strstr(at, name)); at += length)
      if ((at == list || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
         return true;
   return false;
}

/* But for mirrored repeat, which the layer adds. */
static bool has_all_of_opengl_14(const char *extensions)
{
   static const char *const parts[] = {
      "GL_ARB_depth_texture",
      "GL_ARB_point_parameters",
      "GL_ARB_shadow",
      "GL_ARB_texture_env_crossbar",
      "GL_ARB_window_pos",
      "GL_EXT_blend_color",
      "GL_EXT_blend_func_separate",
      "GL_EXT_blend_minmax",
      "GL_EXT_blend_subtract",
      "GL_EXT_fog_coord",
      "GL_EXT_secondary_color",
      "GL_EXT_stencil_wrap",
      "GL_EXT_texture_lod_bias",
      "GL_NV_blend_square",
      "GL_SGIS_generate_mipmap",
   };
   bool has_all = true;
   for (size_t i = 0; i < COUNT_OF(parts); i++)
      has_all &= lists_extension(extensions, parts[i]);
   return has_all;
}

uint32_t find_features(unsigned version, const char *extensions)
{
   uint32_t found = (uint32_t)has_all_of_opengl_14(extensions) << FEATURE_OPENGL_14;
   for (enum feature index = 0; index < FEATURE_COUNT; index++) {
      const struct host_feature *feature = &host_features[index];
      bool present = feature->version && version >= feature->version;
      for (size_t i = 0; i < COUNT_OF(feature->extensions) && feature->extensions[i]; i++)
         present |= lists_extension(extensions, feature->extensions[i]);
      found |= (uint32_t)present << index;
   }
   return found;
}
