/* Windows and pbuffers to draw in, and the extensions of WGL. */
#ifndef TESTS_WINDOWS_WINDOW_H
#define TESTS_WINDOWS_WINDOW_H

#include <epoxy/gl.h>
#include <windows.h>

#define WGL_WGLEXT_PROTOTYPES
#include <GL/wglext.h>

/* clang-format off */
#define WGL_FUNCTIONS(X) \
   X(BindTexImageARB) X(ChoosePixelFormatARB) X(CreateContextAttribsARB) X(CreatePbufferARB) \
   X(DestroyPbufferARB) X(GetCurrentReadDCARB) X(GetExtensionsStringARB) X(GetPbufferDCARB) \
   X(GetPixelFormatAttribivARB) X(GetSwapIntervalEXT) X(MakeContextCurrentARB) \
   X(QueryPbufferARB) X(ReleasePbufferDCARB) X(ReleaseTexImageARB) X(SwapIntervalEXT)
/* clang-format on */

/* load_wgl() fills it in, through a context that it deletes again, as programs do. */
extern struct wgl_functions {
#define X(name) __typeof__(wgl##name) *name;
   WGL_FUNCTIONS(X)
#undef X
} wgl;

bool load_wgl(void);

/* A hidden one, with back, alpha, depth and stencil buffers. NULL on failure. */
HDC open_window(int width, int height);
void close_window(HDC dc);

/* ---- epoxy.c ---- */

bool lists_word(const char *list, const char *word);

#endif
