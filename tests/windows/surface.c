/* The harness's contexts through WGL, on windows or on pbuffers. */
#include <stdlib.h>
#include <string.h>

#include "../gl/fixture.h"
#include "window.h"

struct surface {
   HGLRC context;
   HPBUFFERARB pbuffer; /* NULL for a window */
   HDC dc;
};

static HDC parent; /* of the pbuffers; NULL when windows are wanted */

bool open_display(const char *api)
{
   if (!load_wgl())
      return false;
   if (!strcmp(api, "pbuffer"))
      parent = open_window(1, 1);
   return parent || !strcmp(api, "window");
}

void close_display(void)
{
   if (parent)
      close_window(parent);
}

struct surface *create_surface(struct context_request request)
{
   int size = request.size ? request.size : SURFACE_SIZE;
   int profile = request.embedded ? WGL_CONTEXT_ES2_PROFILE_BIT_EXT
                 : request.core   ? WGL_CONTEXT_CORE_PROFILE_BIT_ARB
                                  : WGL_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB;
   const int wanted[] = {WGL_CONTEXT_MAJOR_VERSION_ARB,
                         request.major,
                         WGL_CONTEXT_MINOR_VERSION_ARB,
                         request.minor,
                         WGL_CONTEXT_PROFILE_MASK_ARB,
                         profile,
                         WGL_CONTEXT_FLAGS_ARB,
                         request.debug ? WGL_CONTEXT_DEBUG_BIT_ARB : 0,
                         0};
   struct surface *surface = calloc(1, sizeof *surface);
   if (!surface)
      return NULL;
   if (parent)
      surface->pbuffer = wgl.CreatePbufferARB(parent, GetPixelFormat(parent), size, size, NULL);
   surface->dc = parent ? wgl.GetPbufferDCARB(surface->pbuffer) : open_window(size, size);
   surface->context = wgl.CreateContextAttribsARB(
      surface->dc, request.shared ? request.shared->context : NULL, wanted);
   if (surface->context)
      return surface;
   destroy_surface(surface);
   return NULL;
}

void make_current(struct surface *surface)
{
   if (surface || wglGetCurrentContext())
      CHECK(wglMakeCurrent(surface ? surface->dc : NULL, surface ? surface->context : NULL));
}

void destroy_surface(struct surface *surface)
{
   if (surface->context)
      CHECK(wglDeleteContext(surface->context));
   if (surface->pbuffer) {
      wgl.ReleasePbufferDCARB(surface->pbuffer, surface->dc);
      wgl.DestroyPbufferARB(surface->pbuffer);
   } else {
      close_window(surface->dc);
   }
   free(surface);
}

/* Wine on Mesa 22.3 dies of an X error when a pbuffer is swapped, with or without the layer. */
void swap_buffers(void)
{
   CHECK(parent || SwapBuffers(wglGetCurrentDC()));
}

void *find_function(const char *name)
{
   return wglGetProcAddress(name);
}

bool use_system_font(int first, int count, GLuint base)
{
   HDC dc = CreateCompatibleDC(NULL);
   SelectObject(dc, GetStockObject(DEFAULT_GUI_FONT));
   CHECK(wglUseFontBitmapsA(dc, first, count, base));
   DeleteDC(dc);
   return true;
}
