/* The GLX calls that the layer stands in front of, as a vendor or as a drop-in. */
#include "gl/loader/glx.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

struct glx_functions glx;

void glx_make_library_global(void)
{
   if (!dlopen("libGL.so.1", RTLD_LAZY | RTLD_GLOBAL))
      dlopen("libOpenGL.so.0", RTLD_LAZY | RTLD_GLOBAL);
}

static GLXContext adopt(Display *display, GLXContext context, GLXContext shared,
                        enum context_flag flags)
{
   struct record made = {
      .system = &glx_system, .display = display, .handle = context, .flags = flags};
   if (!context || loader_add_context(&made, shared))
      return context;
   glx.DestroyContext(display, context);
   return NULL;
}

static GLXContext create_context(Display *display, XVisualInfo *visual, GLXContext shared,
                                 Bool direct)
{
   return adopt(display, glx.CreateContext(display, visual, shared, direct), shared, 0);
}

static GLXContext create_new_context(Display *display, GLXFBConfig config, int type,
                                     GLXContext shared, Bool direct)
{
   return adopt(display, glx.CreateNewContext(display, config, type, shared, direct), shared, 0);
}

static GLXContext create_context_with_config(Display *display, GLXFBConfig config, int type,
                                             GLXContext shared, Bool direct)
{
   return adopt(display, glx.CreateContextWithConfigSGIX(display, config, type, shared, direct),
                shared, 0);
}

static GLXContext create_context_with_attributes(Display *display, GLXFBConfig config,
                                                 GLXContext shared, Bool direct, const int *given)
{
   int major = 1, minor = 0, passed[MOST_CONTEXT_ATTRIBUTES + 1], count = 0;
   enum context_flag flags = 0;
   for (const int *pair = given; pair && *pair != None; pair += 2) {
      if (*pair == GLX_CONTEXT_FLAGS_ARB && pair[1] & GLX_CONTEXT_DEBUG_BIT_ARB)
         flags |= CONTEXT_DEBUG;
      if (*pair == GLX_CONTEXT_MAJOR_VERSION_ARB) {
         major = pair[1];
      } else if (*pair == GLX_CONTEXT_MINOR_VERSION_ARB) {
         minor = pair[1];
      } else if (*pair == GLX_CONTEXT_PROFILE_MASK_ARB &&
                 pair[1] == GLX_CONTEXT_ES_PROFILE_BIT_EXT) {
         flags |= CONTEXT_EMBEDDED;
      } else if (count == MOST_CONTEXT_ATTRIBUTES) {
         return NULL;
      } else {
         passed[count++] = pair[0];
         passed[count++] = pair[1];
      }
   }
   passed[count] = None;

   if (flags & CONTEXT_EMBEDDED && major == 1)
      return glx.CreateContextAttribsARB(display, config, shared, direct, given);
   if (!offers_version(major, minor, flags & CONTEXT_EMBEDDED))
      return NULL;
   return adopt(display, glx.CreateContextAttribsARB(display, config, shared, direct, passed),
                shared, flags);
}

static const char *query_extensions(Display *display, int screen)
{
   static const char added[] = "GLX_EXT_create_context_es2_profile ";
   const char *own = glx.QueryExtensionsString(display, screen);
   char *text;
   if (!own || strstr(own, added) || !strstr(own, "GLX_ARB_create_context_profile") ||
       asprintf(&text, "%s%s", added, own) < 0)
      return own;
   const char *kept = loader_keep_string(text);
   free(text);
   return kept ? kept : own;
}

static void destroy_context(Display *display, GLXContext context)
{
   loader_remove_context(context);
   glx.DestroyContext(display, context);
}

static Bool follow(Bool made_current, GLXDrawable drawn, GLXDrawable read, GLXContext context)
{
   if (made_current)
      loader_make_current(context, (struct drawables){drawn, read});
   return made_current;
}

static Bool make_current(Display *display, GLXDrawable drawable, GLXContext context)
{
   context_leave();
   return follow(glx.MakeCurrent(display, drawable, context), drawable, drawable, context);
}

static Bool make_context_current(Display *display, GLXDrawable drawn, GLXDrawable read,
                                 GLXContext context)
{
   context_leave();
   return follow(glx.MakeContextCurrent(display, drawn, read, context), drawn, read, context);
}

#define X(...) SHOWING_WRAPPER(glx, __VA_ARGS__)
GLX_SURFACE_CALLS(X)
#undef X

#define X(name)                                                        \
   static void removing_##name(Display *display, GLXDrawable drawable) \
   {                                                                   \
      loader_remove_surface(drawable);                                 \
      glx.name(display, drawable);                                     \
   }
GLX_SURFACE_DESTRUCTORS(X)
#undef X

static void swap_buffers(Display *display, GLXDrawable drawable)
{
   context_show_surfaces();
   context_end_frame();
   glx.SwapBuffers(display, drawable);
}

static void bind_texture_image(Display *display, GLXDrawable drawable, int buffer,
                               const int *attributes)
{
   context_show_surfaces();
   glx.BindTexImageEXT(display, drawable, buffer, attributes);
   context_note_surface_texture();
}

static void use_x_font(Font font, int first, int count, int base)
{
   struct context *gl = current_context;
   GLuint host_base = gl ? loader_begin_font(gl, count) : 0;
   if (!gl) {
      glx.UseXFont(font, first, count, base);
   } else if (host_base) {
      glx.UseXFont(font, first, count, host_base);
      loader_end_font(gl, host_base, base, count);
   }
}

#define WRAP(name, function)                          \
   {                                                  \
      "glX" #name, (gl_function)(function), &glx.name \
   }
#define SHOWING(result, name, ...) WRAP(name, showing_##name),
#define REMOVING(name) WRAP(name, removing_##name),

const struct wrapper glx_wrappers[] = {
   WRAP(BindTexImageEXT, bind_texture_image),
   WRAP(ChooseFBConfig, glx_choose_configs),
   WRAP(ChooseVisual, glx_choose_visual),
   WRAP(CreateContext, create_context),
   WRAP(CreateContextAttribsARB, create_context_with_attributes),
   WRAP(CreateContextWithConfigSGIX, create_context_with_config),
   WRAP(CreateNewContext, create_new_context),
   WRAP(CreatePbuffer, NULL),
   WRAP(DestroyContext, destroy_context),
   WRAP(GetConfig, NULL),
   WRAP(GetFBConfigAttrib, NULL),
   WRAP(MakeContextCurrent, make_context_current),
   WRAP(MakeCurrent, make_current),
   WRAP(MakeCurrentReadSGI, make_context_current),
   WRAP(QueryContext, NULL),
   WRAP(QueryExtensionsString, query_extensions),
   WRAP(SwapBuffers, swap_buffers),
   WRAP(UseXFont, use_x_font),
   {"glGetString", NULL, &glx.glGetString},
   GLX_SURFACE_CALLS(SHOWING) GLX_SURFACE_DESTRUCTORS(REMOVING){0},
};
