/* The extensions that the driver lists, and traps for the functions of all others. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "oldgl.h"

#define BASE_EXTENSIONS                                                                         \
   "GL_ARB_depth_texture GL_ARB_fragment_program GL_ARB_fragment_program_shadow "               \
   "GL_ARB_multisample GL_ARB_multitexture GL_ARB_occlusion_query GL_ARB_point_parameters "     \
   "GL_ARB_point_sprite GL_ARB_shadow GL_ARB_texture_border_clamp GL_ARB_texture_compression "  \
   "GL_ARB_texture_cube_map GL_ARB_texture_env_add GL_ARB_texture_env_combine "                 \
   "GL_ARB_texture_env_crossbar GL_ARB_texture_env_dot3 GL_ARB_texture_mirrored_repeat "        \
   "GL_ARB_transpose_matrix GL_ARB_vertex_buffer_object GL_ARB_vertex_program "                 \
   "GL_ARB_window_pos GL_EXT_abgr GL_EXT_bgra GL_EXT_blend_color GL_EXT_blend_func_separate "   \
   "GL_EXT_blend_minmax GL_EXT_blend_subtract GL_EXT_compiled_vertex_array "                    \
   "GL_EXT_draw_range_elements GL_EXT_fog_coord GL_EXT_multi_draw_arrays GL_EXT_packed_pixels " \
   "GL_EXT_point_parameters GL_EXT_rescale_normal GL_EXT_secondary_color "                      \
   "GL_EXT_separate_specular_color GL_EXT_shadow_funcs GL_EXT_stencil_two_side "                \
   "GL_EXT_stencil_wrap GL_EXT_texture3D GL_EXT_texture_compression_s3tc "                      \
   "GL_EXT_texture_filter_anisotropic GL_EXT_texture_lod_bias GL_NV_blend_square "              \
   "GL_SGIS_generate_mipmap GL_SGIS_texture_lod "

#define LATER_EXTENSIONS                                                                     \
   "GL_ARB_color_buffer_float GL_ARB_draw_buffers GL_ARB_framebuffer_object "                \
   "GL_ARB_half_float_pixel GL_ARB_pixel_buffer_object GL_ARB_texture_float "                \
   "GL_ARB_texture_non_power_of_two GL_ARB_texture_rectangle GL_ATI_draw_buffers "           \
   "GL_ATI_separate_stencil GL_EXT_blend_equation_separate GL_EXT_framebuffer_blit "         \
   "GL_EXT_framebuffer_multisample GL_EXT_framebuffer_object GL_EXT_gpu_program_parameters " \
   "GL_EXT_packed_depth_stencil GL_EXT_texture_sRGB "

#define GLSL_EXTENSIONS                                                      \
   "GL_ARB_fragment_shader GL_ARB_shader_objects GL_ARB_shader_texture_lod " \
   "GL_ARB_shading_language_100 GL_ARB_vertex_shader "

bool is_reference(void)
{
   return getenv("OLDGL_REFERENCE");
}

bool is_bare(void)
{
   return getenv("OLDGL_BARE") && !is_reference();
}

const char *extension_string(void)
{
   if (is_reference())
      return BASE_EXTENSIONS LATER_EXTENSIONS GLSL_EXTENSIONS;
   return is_bare() ? BASE_EXTENSIONS : BASE_EXTENSIONS LATER_EXTENSIONS;
}

/* providers is a list of extension names, each followed by a space. */
static bool any_exposed(const char *providers)
{
   for (const char *name = providers, *end; (end = strchr(name, ' ')); name = end + 1)
      if (memmem(extension_string(), strlen(extension_string()), name, end - name + 1))
         return true;
   return false;
}

static void missing(const char *name)
{
   fprintf(stderr, "oldgl: %s was called, and this driver does not have it\n", name);
   _exit(STATUS_MISSING_FUNCTION);
}

#define NEWER(name, providers)      \
   static void missing_##name(void) \
   {                                \
      missing(#name);               \
   }
#include "newer.inc"
#undef NEWER

/* Every GL function that is not part of OpenGL 1.5, sorted by name. */
static const struct newer {
   const char *name, *providers;
   void (*trap)(void);
} newer[] = {
#define NEWER(name, providers) {#name, providers, missing_##name},
#include "newer.inc"
};

static int compare_newer(const void *name, const void *entry)
{
   return strcmp(name, ((const struct newer *)entry)->name);
}

void *find_trap(const char *function)
{
   const struct newer *entry =
      bsearch(function, newer, COUNT_OF(newer), sizeof *newer, compare_newer);
   return entry && !any_exposed(entry->providers) ? entry->trap : NULL;
}
