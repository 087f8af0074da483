/* The host's GLX. */
#ifndef GL_LOADER_GLX_H
#define GL_LOADER_GLX_H

#include <GL/glx.h>

#include "gl/loader/loader.h"

/* clang-format off */
#define GLX_SURFACE_CALLS(X) \
   X(void, CopySubBufferMESA, (Display *d, GLXDrawable s, int x, int y, int w, int h), \
     (d, s, x, y, w, h)) \
   X(GLXDrawable, GetCurrentDrawable, (void), ()) \
   X(GLXDrawable, GetCurrentReadDrawable, (void), ()) \
   X(GLXDrawable, GetCurrentReadDrawableSGI, (void), ()) \
   X(int, GetSwapIntervalMESA, (void), ()) \
   X(int, GetVideoSyncSGI, (unsigned *count), (count)) \
   X(void, QueryDrawable, (Display *d, GLXDrawable s, int name, unsigned *value), \
     (d, s, name, value)) \
   X(void, ReleaseTexImageEXT, (Display *d, GLXDrawable s, int buffer), (d, s, buffer)) \
   X(int64_t, SwapBuffersMscOML, \
     (Display *d, GLXDrawable s, int64_t at, int64_t by, int64_t rest), (d, s, at, by, rest)) \
   X(void, SwapIntervalEXT, (Display *d, GLXDrawable s, int interval), (d, s, interval)) \
   X(int, SwapIntervalMESA, (unsigned interval), (interval)) \
   X(int, SwapIntervalSGI, (int interval), (interval)) \
   X(void, WaitGL, (void), ()) \
   X(int, WaitVideoSyncSGI, (int by, int rest, unsigned *count), (by, rest, count)) \
   X(void, WaitX, (void), ())

#define GLX_SURFACE_DESTRUCTORS(X) \
   X(DestroyGLXPbufferSGIX) X(DestroyGLXPixmap) X(DestroyPbuffer) X(DestroyPixmap) X(DestroyWindow)
/* clang-format on */

#define DESTRUCTOR_POINTER(name) void (*name)(Display *, GLXDrawable);

extern struct glx_functions {
   __typeof__(glGetString) *glGetString;
   __typeof__(glXChooseVisual) *ChooseVisual;
   __typeof__(glXCreateContext) *CreateContext;
   __typeof__(glXDestroyContext) *DestroyContext;
   __typeof__(glXGetConfig) *GetConfig;
   __typeof__(glXMakeCurrent) *MakeCurrent;
   __typeof__(glXQueryExtensionsString) *QueryExtensionsString;
   __typeof__(glXSwapBuffers) *SwapBuffers;
   __typeof__(glXUseXFont) *UseXFont;
   PFNGLXBINDTEXIMAGEEXTPROC BindTexImageEXT;
   PFNGLXCHOOSEFBCONFIGPROC ChooseFBConfig;
   PFNGLXCREATENEWCONTEXTPROC CreateNewContext, CreateContextWithConfigSGIX;
   PFNGLXCREATECONTEXTATTRIBSARBPROC CreateContextAttribsARB;
   PFNGLXCREATEPBUFFERPROC CreatePbuffer;
   PFNGLXGETFBCONFIGATTRIBPROC GetFBConfigAttrib;
   PFNGLXMAKECONTEXTCURRENTPROC MakeContextCurrent, MakeCurrentReadSGI;
   PFNGLXQUERYCONTEXTPROC QueryContext;
   GLX_SURFACE_CALLS(SHOWING_POINTER)
   GLX_SURFACE_DESTRUCTORS(DESTRUCTOR_POINTER)
} glx;

/*
 * Call it before the host starts. Mesa puts its library, which exports every GL function, into the
 * global scope. A plug-in's calls would bind there rather than to its own libGL, past the layer.
 */
void glx_make_library_global(void);

/* glx_configs.c */
int glx_config_attribute(Display *display, GLXFBConfig config, int name);
GLXFBConfig *glx_choose_configs(Display *display, int screen, const int *wanted, int *count);
XVisualInfo *glx_choose_visual(Display *display, int screen, int *wanted);

extern const struct window_system glx_system;
/* drop_in.c exports each that has a function. */
extern const struct wrapper glx_wrappers[];

#endif
