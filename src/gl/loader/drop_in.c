/*
 * libGL.so.1, for a system whose own is not libglvnd's. It depends on that one, under the name
 * HOST_GL_NAME, so the dynamic linker finds there whatever is not exported here.
 */
#include <dlfcn.h>

#include "gl/loader/glx.h"

/* clang-format off */
/* The rest of what glx.c wraps. Rows are as in GLX_SURFACE_CALLS. */
#define OTHER_WRAPPED_CALLS(X) \
   X(void, BindTexImageEXT, (Display *d, GLXDrawable s, int buffer, const int *list), \
     (d, s, buffer, list)) \
   X(GLXFBConfig *, ChooseFBConfig, (Display *d, int screen, const int *list, int *count), \
     (d, screen, list, count)) \
   X(XVisualInfo *, ChooseVisual, (Display *d, int screen, int *list), (d, screen, list)) \
   X(GLXContext, CreateContext, (Display *d, XVisualInfo *visual, GLXContext with, Bool direct), \
     (d, visual, with, direct)) \
   X(GLXContext, CreateContextAttribsARB, \
     (Display *d, GLXFBConfig config, GLXContext with, Bool direct, const int *list), \
     (d, config, with, direct, list)) \
   X(GLXContext, CreateContextWithConfigSGIX, \
     (Display *d, GLXFBConfig config, int type, GLXContext with, Bool direct), \
     (d, config, type, with, direct)) \
   X(GLXContext, CreateNewContext, \
     (Display *d, GLXFBConfig config, int type, GLXContext with, Bool direct), \
     (d, config, type, with, direct)) \
   X(void, DestroyContext, (Display *d, GLXContext context), (d, context)) \
   X(Bool, MakeContextCurrent, (Display *d, GLXDrawable s, GLXDrawable read, GLXContext context), \
     (d, s, read, context)) \
   X(Bool, MakeCurrent, (Display *d, GLXDrawable s, GLXContext context), (d, s, context)) \
   X(Bool, MakeCurrentReadSGI, (Display *d, GLXDrawable s, GLXDrawable read, GLXContext context), \
     (d, s, read, context)) \
   X(const char *, QueryExtensionsString, (Display *d, int screen), (d, screen)) \
   X(void, SwapBuffers, (Display *d, GLXDrawable s), (d, s)) \
   X(void, UseXFont, (Font font, int first, int count, int base), (font, first, count, base))
/* clang-format on */

/* The label keeps clear of the prototypes in <GL/glx.h>. */
#define EXPORT(result, name, parameters, arguments)                                             \
   result exported_##name parameters __asm__("glX" #name);                                      \
   result exported_##name parameters                                                            \
   {                                                                                            \
      __typeof__(glx.name) wrapper = loader_wrap_function(glx_wrappers, "glX" #name, glx.name); \
      return wrapper arguments;                                                                 \
   }
#define EXPORT_DESTRUCTOR(name) EXPORT(void, name, (Display * d, GLXDrawable s), (d, s))

GLX_SURFACE_CALLS(EXPORT)
OTHER_WRAPPED_CALLS(EXPORT)
GLX_SURFACE_DESTRUCTORS(EXPORT_DESTRUCTOR)

/* libepoxy asks it for itself, and uses the answer from then on. */
static __GLXextFuncPtr get_proc_address(const GLubyte *bytes)
{
   const char *name = (const char *)bytes;
   if (!strcmp(name, "glXGetProcAddress") || !strcmp(name, "glXGetProcAddressARB"))
      return (__GLXextFuncPtr)get_proc_address;
   return loader_find_function(name);
}

__GLXextFuncPtr glXGetProcAddressARB(const GLubyte *name)
{
   return get_proc_address(name);
}

__GLXextFuncPtr glXGetProcAddress(const GLubyte *name)
{
   return get_proc_address(name);
}

static void *host_library;
static __typeof__(glXGetProcAddressARB) *host_get_proc_address;

/* Its exports come first: for those, its glXGetProcAddress() might give the address of ours. */
static void *find_in_host(const char *name)
{
   void *function = dlsym(host_library, name);
   return function ? function : host_get_proc_address((const GLubyte *)name);
}

static __attribute__((constructor)) void start(void)
{
   glx_make_library_global();
   host_library = dlopen(HOST_GL_NAME, RTLD_LAZY | RTLD_NOLOAD);
   host_get_proc_address = dlsym(host_library, "glXGetProcAddressARB");
   loader_start(find_in_host, glx_wrappers);
   loader_find_function("glFlush"); /* a program that links to an entry point never asks for it */
}
