/* The host's EGL, beneath libglvnd. */
#ifndef GL_LOADER_EGL_H
#define GL_LOADER_EGL_H

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "gl/loader/loader.h"

/* clang-format off */
#define EGL_SURFACE_CALLS(X) \
   X(EGLBoolean, CopyBuffers, (EGLDisplay d, EGLSurface s, EGLNativePixmapType to), (d, s, to)) \
   X(EGLBoolean, PostSubBufferNV, (EGLDisplay d, EGLSurface s, int x, int y, int w, int h), \
     (d, s, x, y, w, h)) \
   X(EGLBoolean, QuerySurface, (EGLDisplay d, EGLSurface s, EGLint name, EGLint *value), \
     (d, s, name, value)) \
   X(EGLBoolean, ReleaseTexImage, (EGLDisplay d, EGLSurface s, EGLint buffer), (d, s, buffer)) \
   X(EGLBoolean, SetDamageRegionKHR, (EGLDisplay d, EGLSurface s, EGLint *boxes, EGLint n), \
     (d, s, boxes, n)) \
   X(EGLBoolean, SwapBuffersRegionNOK, \
     (EGLDisplay d, EGLSurface s, EGLint n, const EGLint *boxes), (d, s, n, boxes)) \
   X(EGLBoolean, SwapBuffersWithDamageEXT, \
     (EGLDisplay d, EGLSurface s, const EGLint *boxes, EGLint n), (d, s, boxes, n)) \
   X(EGLBoolean, SwapBuffersWithDamageKHR, \
     (EGLDisplay d, EGLSurface s, const EGLint *boxes, EGLint n), (d, s, boxes, n)) \
   X(EGLBoolean, SwapInterval, (EGLDisplay d, EGLint interval), (d, interval)) \
   X(EGLBoolean, WaitClient, (void), ()) \
   X(EGLBoolean, WaitGL, (void), ()) \
   X(EGLBoolean, WaitNative, (EGLint engine), (engine))
/* clang-format on */

extern struct egl_functions {
   PFNEGLBINDAPIPROC BindAPI;
   PFNEGLBINDTEXIMAGEPROC BindTexImage;
   PFNEGLCHOOSECONFIGPROC ChooseConfig;
   PFNEGLCREATECONTEXTPROC CreateContext;
   PFNEGLCREATEPBUFFERSURFACEPROC CreatePbufferSurface;
   PFNEGLDESTROYCONTEXTPROC DestroyContext;
   PFNEGLDESTROYSURFACEPROC DestroySurface;
   PFNEGLGETCONFIGATTRIBPROC GetConfigAttrib;
   PFNEGLGETERRORPROC GetError;
   PFNEGLMAKECURRENTPROC MakeCurrent;
   PFNEGLQUERYCONTEXTPROC QueryContext;
   PFNEGLQUERYSTRINGPROC QueryString;
   PFNEGLRELEASETHREADPROC ReleaseThread;
   PFNEGLSWAPBUFFERSPROC SwapBuffers;
   PFNEGLTERMINATEPROC Terminate;
   __typeof__(glGetString) *glGetString; /* for use before `host` is loaded */
   EGL_SURFACE_CALLS(SHOWING_POINTER)
} egl;

extern const struct window_system egl_system;

/*
 * A context with a config takes only surfaces of that config. True if the layer will need better
 * pbuffers than those, and the host can make a context without one.
 */
bool egl_config_hampers_pbuffers(EGLDisplay display, EGLConfig config);
/* Gives such a context, current for the first time, the draw buffer that its config would have. */
void egl_start_draw_buffer(const struct record *record);

#endif
