/* opengl32.dll, which stands in front of the system's. Its export NAME is exported_NAME here. */
#ifndef GL_LOADER_WGL_H
#define GL_LOADER_WGL_H

/* Windows takes some names that the layer uses. */
#define POINTS WINDOWS_POINTS
#include <windows.h>
#undef POINTS
#undef PLANES
#undef near
#undef far

#include "gl/loader/loader.h"

#include <GL/wglext.h> /* after GL's own types */

/* Rows of X(result, name, (parameters), (arguments)). */
/* clang-format off */
#define WGL_PASSED_EXPORTS(X) \
   X(BOOL, GlmfBeginGlsBlock, (void *a), (a)) \
   X(BOOL, GlmfCloseMetaFile, (void *a), (a)) \
   X(BOOL, GlmfEndGlsBlock, (void *a), (a)) \
   X(BOOL, GlmfEndPlayback, (void *a), (a)) \
   X(BOOL, GlmfInitPlayback, (void *a, void *b, void *c), (a, b, c)) \
   X(BOOL, GlmfPlayGlsRecord, (void *a, void *b, void *c, void *d), (a, b, c, d)) \
   X(int, glDebugEntry, (void *a, void *b), (a, b)) \
   X(BOOL, wglDescribeLayerPlane, (HDC dc, int format, int plane, UINT size, void *to), \
     (dc, format, plane, size, to)) \
   X(int, wglDescribePixelFormat, (HDC dc, int format, UINT size, PIXELFORMATDESCRIPTOR *to), \
     (dc, format, size, to)) \
   X(void *, wglGetDefaultProcAddress, (const char *name), (name)) \
   X(int, wglGetLayerPaletteEntries, (HDC dc, int plane, int first, int count, COLORREF *to), \
     (dc, plane, first, count, to)) \
   X(int, wglGetPixelFormat, (HDC dc), (dc)) \
   X(BOOL, wglRealizeLayerPalette, (HDC dc, int plane, BOOL realize), (dc, plane, realize)) \
   X(int, wglSetLayerPaletteEntries, (HDC dc, int plane, int first, int count, const void *from), \
     (dc, plane, first, count, from)) \
   X(BOOL, wglSetPixelFormat, (HDC dc, int format, const PIXELFORMATDESCRIPTOR *description), \
     (dc, format, description)) \
   X(HGLRC, wglGetCurrentContext, (void), ())

#define WGL_FONT_BITMAPS (HDC dc, DWORD first, DWORD count, DWORD base), (dc, first, count, base)
#define WGL_FONT_OUTLINES \
   (HDC dc, DWORD first, DWORD count, DWORD base, FLOAT deviation, FLOAT extrusion, int format, \
    GLYPHMETRICSFLOAT *metrics), (dc, first, count, base, deviation, extrusion, format, metrics)

#define WGL_WRAPPED_EXPORTS(X) \
   X(int, wglChoosePixelFormat, (HDC dc, const PIXELFORMATDESCRIPTOR *wanted), (dc, wanted)) \
   X(BOOL, wglCopyContext, (HGLRC from, HGLRC to, UINT mask), (from, to, mask)) \
   X(HGLRC, wglCreateContext, (HDC dc), (dc)) \
   X(HGLRC, wglCreateLayerContext, (HDC dc, int plane), (dc, plane)) \
   X(BOOL, wglDeleteContext, (HGLRC context), (context)) \
   X(HDC, wglGetCurrentDC, (void), ()) \
   X(void *, wglGetProcAddress, (const char *name), (name)) \
   X(BOOL, wglMakeCurrent, (HDC dc, HGLRC context), (dc, context)) \
   X(BOOL, wglShareLists, (HGLRC shared, HGLRC joining), (shared, joining)) \
   X(BOOL, wglSwapBuffers, (HDC dc), (dc)) \
   X(BOOL, wglSwapLayerBuffers, (HDC dc, UINT planes), (dc, planes)) \
   X(DWORD, wglSwapMultipleBuffers, (UINT count, const WGLSWAP *swaps), (count, swaps)) \
   WGL_ROW(X, BOOL, wglUseFontBitmapsA, WGL_FONT_BITMAPS) \
   WGL_ROW(X, BOOL, wglUseFontBitmapsW, WGL_FONT_BITMAPS) \
   WGL_ROW(X, BOOL, wglUseFontOutlinesA, WGL_FONT_OUTLINES) \
   WGL_ROW(X, BOOL, wglUseFontOutlinesW, WGL_FONT_OUTLINES)
#define WGL_ROW(X, ...) X(__VA_ARGS__)

#define WGL_SURFACE_CALLS(X) \
   X(BOOL, DestroyPbufferARB, (HPBUFFERARB pbuffer), (pbuffer)) \
   X(int, GetSwapIntervalEXT, (void), ()) \
   X(int, ReleasePbufferDCARB, (HPBUFFERARB pbuffer, HDC dc), (pbuffer, dc)) \
   X(BOOL, ReleaseTexImageARB, (HPBUFFERARB pbuffer, int buffer), (pbuffer, buffer)) \
   X(BOOL, SwapIntervalEXT, (int interval), (interval))
/* clang-format on */

/* ---- wgl_system.c ---- */

/* system_NAME calls the system's DLL, which it loads first, or returns 0 if that lacks NAME. */
#define X(result, name, parameters, arguments) \
   result WINAPI exported_##name parameters;   \
   result system_##name parameters;
WGL_PASSED_EXPORTS(X)
WGL_WRAPPED_EXPORTS(X)
#undef X

/* The driver's function for the current context, or NULL. */
void *wgl_find_in_driver(const char *name);
/* A DLL of the system's folder, whatever lies beside the program. NULL on failure. */
HMODULE wgl_open_system_library(const wchar_t *name);

/* ---- wgl_contexts.c ---- */

/* record->own */
struct wgl_context {
   struct host_functions functions;
   HWND window; /* of the program's device context, or NULL */
   struct {
      HWND window;
      HDC dc;
   } borrowed; /* see wgl_pbuffers.c */
};

HGLRC WINAPI wgl_create_context_with_attributes(HDC dc, HGLRC shared, const int *attributes);
BOOL WINAPI wgl_make_context_current(HDC drawn, HDC read, HGLRC context);
HDC WINAPI wgl_get_current_read_dc(void);

/* ---- wgl_extensions.c ---- */

/* The driver's. Programs call them without a context too, so they belong to none. */
extern struct wgl_functions {
   PFNWGLBINDTEXIMAGEARBPROC BindTexImageARB;
   PFNWGLCHOOSEPIXELFORMATARBPROC ChoosePixelFormatARB;
   PFNWGLCREATEPBUFFERARBPROC CreatePbufferARB;
   PFNWGLGETCURRENTREADDCARBPROC GetCurrentReadDCARB;
   PFNWGLGETEXTENSIONSSTRINGARBPROC GetExtensionsStringARB;
   PFNWGLGETEXTENSIONSSTRINGEXTPROC GetExtensionsStringEXT;
   PFNWGLGETPBUFFERDCARBPROC GetPbufferDCARB;
   PFNWGLGETPIXELFORMATATTRIBIVARBPROC GetPixelFormatAttribivARB;
   PFNWGLMAKECONTEXTCURRENTARBPROC MakeContextCurrentARB;
   WGL_SURFACE_CALLS(SHOWING_POINTER)
} wgl;

/* Takes those that the current context has. */
void wgl_load_extensions(void);

/* ---- wgl_formats.c ---- */

/* 0 if the driver does not know it. */
int wgl_format_attribute(HDC dc, int format, int name);
BOOL WINAPI wgl_choose_formats(HDC dc, const int *integers, const FLOAT *floats, UINT most,
                               int *formats, UINT *count);

/* ---- wgl_pbuffers.c ---- */

extern const struct window_system wgl_system;

/* ---- wgl_settings.c ---- */

/* Lets arbsl.ini, beside this module, stand in for the environment. It is read when first needed.
 */
void wgl_use_settings_beside(HMODULE module);

#endif
