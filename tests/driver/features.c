/* The version and the extensions that the settings give the driver. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "oldgl.h"

/* What Intel's Windows driver for the GMA 950 lists, by a public log of build 7.14.10.4926. */
#define GMA_EXTENSIONS                                                                          \
   "GL_ARB_depth_texture GL_ARB_fragment_program GL_ARB_multitexture GL_ARB_point_parameters "  \
   "GL_ARB_shadow GL_ARB_texture_border_clamp GL_ARB_texture_compression "                      \
   "GL_ARB_texture_cube_map GL_ARB_texture_env_add GL_ARB_texture_env_combine "                 \
   "GL_ARB_texture_env_crossbar GL_ARB_texture_env_dot3 GL_ARB_transpose_matrix "               \
   "GL_ARB_vertex_buffer_object GL_ARB_vertex_program GL_ARB_window_pos GL_EXT_abgr "           \
   "GL_EXT_bgra GL_EXT_blend_color GL_EXT_blend_func_separate GL_EXT_blend_minmax "             \
   "GL_EXT_blend_subtract GL_EXT_compiled_vertex_array GL_EXT_draw_range_elements "             \
   "GL_EXT_fog_coord GL_EXT_multi_draw_arrays GL_EXT_packed_pixels GL_EXT_rescale_normal "      \
   "GL_EXT_secondary_color GL_EXT_separate_specular_color GL_EXT_shadow_funcs "                 \
   "GL_EXT_stencil_two_side GL_EXT_stencil_wrap GL_EXT_texture3D "                              \
   "GL_EXT_texture_compression_s3tc GL_EXT_texture_filter_anisotropic GL_EXT_texture_lod_bias " \
   "GL_NV_blend_square GL_SGIS_generate_mipmap GL_SGIS_texture_lod "

#define BARE_EXTENSIONS                                                        \
   GMA_EXTENSIONS                                                              \
   "GL_ARB_fragment_program_shadow GL_ARB_multisample GL_ARB_occlusion_query " \
   "GL_ARB_point_sprite GL_ARB_texture_mirrored_repeat GL_EXT_point_parameters "

#define USUAL_EXTENSIONS                                                                     \
   BARE_EXTENSIONS                                                                           \
   "GL_ARB_color_buffer_float GL_ARB_draw_buffers GL_ARB_framebuffer_object "                \
   "GL_ARB_half_float_pixel GL_ARB_pixel_buffer_object GL_ARB_texture_float "                \
   "GL_ARB_texture_non_power_of_two GL_ARB_texture_rectangle GL_ATI_draw_buffers "           \
   "GL_ATI_separate_stencil GL_EXT_blend_equation_separate GL_EXT_framebuffer_blit "         \
   "GL_EXT_framebuffer_multisample GL_EXT_framebuffer_object GL_EXT_gpu_program_parameters " \
   "GL_EXT_packed_depth_stencil GL_EXT_texture_sRGB "

#define ALL_EXTENSIONS                                                       \
   USUAL_EXTENSIONS                                                          \
   "GL_ARB_fragment_shader GL_ARB_shader_objects GL_ARB_shader_texture_lod " \
   "GL_ARB_shading_language_100 GL_ARB_vertex_shader "

/* The first row counts whose variable is set, and has the value if there is one. */
static const struct configuration {
   const char *variable, *value;
   const char *version, *extensions;
   bool screens_enums;
} configurations[] = {
   {.variable = "OLDGL_REFERENCE", .version = "2.1", .extensions = ALL_EXTENSIONS},
   {.variable = "OLDGL_CHIP",
    .value = "gma",
    .version = "1.4",
    .extensions = GMA_EXTENSIONS,
    .screens_enums = true},
   {.variable = "OLDGL_BARE",
    .version = "1.5",
    .extensions = BARE_EXTENSIONS,
    .screens_enums = true},
   {.version = "1.5", .extensions = USUAL_EXTENSIONS},
};

/* Mesa must know that these are gone, since it checks sizes and the text of programs. */
static const struct {
   const char *extension, *override;
} overrides[] = {
   {"GL_ARB_texture_non_power_of_two", "-GL_ARB_texture_non_power_of_two "},
   {"GL_ARB_texture_float", "-GL_ARB_texture_float "},
   {"GL_ARB_texture_rectangle", "-GL_NV_texture_rectangle "},
};

static int version; /* 14 for 1.4 */
static char version_text[sizeof "1.5 oldgl"], extensions[sizeof ALL_EXTENSIONS];
static bool screens;

/* The next word of a list, or NULL. `length` holds that of the word before, or zero. */
static const char *next_word(const char *word, size_t *length)
{
   word += *length;
   word += strspn(word, " ");
   *length = strcspn(word, " ");
   return *length ? word : NULL;
}

static char *find_extension(const char *name, size_t length)
{
   for (char *at = extensions; (at = memmem(at, strlen(at), name, length)); at += length)
      if (at[length] == ' ' && (at == extensions || at[-1] == ' '))
         return at;
   return NULL;
}

bool has_extension(const char *names)
{
   size_t length = 0;
   while ((names = next_word(names, &length)))
      if (find_extension(names, length))
         return true;
   return false;
}

bool is_provided(struct origin origin)
{
   return version >= origin.version || has_extension(origin.extensions);
}

static void remove_extensions(const char *names)
{
   size_t length = 0;
   while ((names = next_word(names, &length))) {
      char *at = find_extension(names, length);
      if (at)
         memmove(at, at + length + 1, strlen(at + length));
      else if (!memmem(ALL_EXTENSIONS, sizeof ALL_EXTENSIONS, names, length))
         refuse_setting("OLDGL_WITHOUT");
   }
}

static void set_version(const char *text)
{
   if (strlen(text) != 3 || !strstr("1.1 1.2 1.3 1.4 1.5 2.0 2.1", text) || text[1] != '.')
      refuse_setting("OLDGL_VERSION");
   version = (text[0] - '0') * 10 + (text[2] - '0');
   snprintf(version_text, sizeof version_text, "%.3s oldgl", text);
   /* Mesa then refuses contexts of later versions, and of OpenGL ES 2. */
   setenv("MESA_GL_VERSION_OVERRIDE", text, 1);
   setenv("MESA_GLSL_VERSION_OVERRIDE", "120", 1);
   setenv("MESA_GLES_VERSION_OVERRIDE", "1.1", 1);
}

static void override_extensions(void)
{
   char text[256] = "", *end = text;
   for (size_t i = 0; i < COUNT_OF(overrides); i++)
      if (!has_extension(overrides[i].extension))
         end = stpcpy(end, overrides[i].override);
   if (*text)
      setenv("MESA_EXTENSION_OVERRIDE", text, 1);
}

static bool is_chosen(const struct configuration *row)
{
   const char *value = row->variable ? getenv(row->variable) : "";
   return value && (!row->value || !strcmp(value, row->value));
}

void configure(void)
{
   const struct configuration *row = configurations;
   while (!is_chosen(row))
      row++;
   const char *other_version = getenv("OLDGL_VERSION"), *without = getenv("OLDGL_WITHOUT");
   set_version(other_version ? other_version : row->version);
   snprintf(extensions, sizeof extensions, "%s", row->extensions);
   remove_extensions(without ? without : "");
   override_extensions();
   screens = row->screens_enums || other_version || without;
}

void refuse_setting(const char *variable)
{
   fprintf(stderr, "oldgl: unknown %s '%s'\n", variable, getenv(variable));
   _exit(STATUS_BAD_SETTING);
}

bool is_reference(void)
{
   return getenv("OLDGL_REFERENCE");
}

bool screens_enums(void)
{
   return screens;
}

const char *version_string(void)
{
   return version_text;
}

const char *extension_string(void)
{
   return extensions;
}
