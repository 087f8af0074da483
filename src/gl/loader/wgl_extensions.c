/* wglGetProcAddress, and the extensions of WGL. */
#include <string.h>

#include "gl/dispatch.h"
#include "gl/loader/wgl.h"

struct wgl_functions wgl;

/* ---- The string ---- */

static const char own_extensions[] =
   "WGL_ARB_create_context WGL_ARB_create_context_profile WGL_ARB_extensions_string "
   "WGL_EXT_create_context_es2_profile WGL_EXT_extensions_string ";

/* Offered if the driver has them. None makes contexts or objects behind the layer's back. */
static const char passed_extensions[][32] = {
   "WGL_ARB_buffer_region",
   "WGL_ARB_framebuffer_sRGB",
   "WGL_ARB_make_current_read",
   "WGL_ARB_multisample",
   "WGL_ARB_pbuffer",
   "WGL_ARB_pixel_format",
   "WGL_ARB_pixel_format_float",
   "WGL_ARB_render_texture",
   "WGL_ATI_pixel_format_float",
   "WGL_EXT_framebuffer_sRGB",
   "WGL_EXT_swap_control",
   "WGL_EXT_swap_control_tear",
   "WGL_NV_render_depth_texture",
   "WGL_NV_render_texture_rectangle",
};

static const char *WINAPI get_extensions(HDC dc)
{
   const char *drivers = wgl.GetExtensionsStringARB   ? wgl.GetExtensionsStringARB(dc)
                         : wgl.GetExtensionsStringEXT ? wgl.GetExtensionsStringEXT()
                                                      : NULL;
   char text[sizeof own_extensions + sizeof passed_extensions];
   char *end = stpcpy(text, own_extensions);
   for (size_t i = 0; i < COUNT_OF(passed_extensions); i++)
      if (lists_extension(drivers, passed_extensions[i]))
         end = stpcpy(stpcpy(end, passed_extensions[i]), " ");
   return loader_keep_string(text);
}

static const char *WINAPI get_current_extensions(void)
{
   return get_extensions(exported_wglGetCurrentDC());
}

/* ---- The functions ---- */

#define X(...) SHOWING_WRAPPER(wgl, __VA_ARGS__)
WGL_SURFACE_CALLS(X)
#undef X

static BOOL WINAPI bind_texture_image(HPBUFFERARB pbuffer, int buffer)
{
   context_show_surfaces();
   BOOL done = wgl.BindTexImageARB(pbuffer, buffer);
   if (done)
      context_note_surface_texture();
   return done;
}

#define WRAP(name, function)                          \
   {                                                  \
      "wgl" #name, (gl_function)(function), &wgl.name \
   }
#define SHOWING(result, name, ...) WRAP(name, showing_##name),

static const struct wrapper wrappers[] = {
   WRAP(BindTexImageARB, bind_texture_image),
   WRAP(ChoosePixelFormatARB, wgl_choose_formats),
   WRAP(CreatePbufferARB, NULL),
   WRAP(GetCurrentReadDCARB, wgl_get_current_read_dc),
   WRAP(GetExtensionsStringARB, NULL),
   WRAP(GetExtensionsStringEXT, NULL),
   WRAP(GetPbufferDCARB, NULL),
   WRAP(GetPixelFormatAttribivARB, NULL),
   WRAP(MakeContextCurrentARB, wgl_make_context_current),
   WGL_SURFACE_CALLS(SHOWING){0},
};

/* These need none of the driver's. */
static const struct entry_point own_functions[] = {
   {"wglCreateContextAttribsARB", (gl_function)wgl_create_context_with_attributes},
   {"wglGetExtensionsStringARB", (gl_function)get_extensions},
   {"wglGetExtensionsStringEXT", (gl_function)get_current_extensions},
};

void wgl_load_extensions(void)
{
   for (const struct wrapper *wrapper = wrappers; wrapper->name; wrapper++) {
      void *function = wgl_find_in_driver(wrapper->name);
      if (function)
         memcpy(wrapper->host_function, &function, sizeof function);
   }
}

void *WINAPI exported_wglGetProcAddress(const char *name)
{
   if (!current_context || !name)
      return system_wglGetProcAddress(name);
   gl_function entry = find_entry_point(name);
   if (is_command_name(name)) /* one that the layer lacks must not reach the driver */
      return entry;
   for (size_t i = 0; i < COUNT_OF(own_functions); i++)
      if (!strcmp(name, own_functions[i].name))
         return own_functions[i].function;
   return loader_wrap_function(wrappers, name, wgl_find_in_driver(name));
}
