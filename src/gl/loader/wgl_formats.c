/*
 * Pixel formats. A pbuffer must have its context's, so where pbuffers stand in for framebuffer
 * objects, a program gets alpha, depth and stencil buffers that it did not ask for.
 */
#include "gl/loader/pbuffers.h"
#include "gl/loader/wgl.h"
#include "util/os.h"

static PIXELFORMATDESCRIPTOR describe(HDC dc, int format)
{
   PIXELFORMATDESCRIPTOR description = {0};
   system_wglDescribePixelFormat(dc, format, sizeof description, &description);
   return description;
}

int wgl_format_attribute(HDC dc, int format, int name)
{
   int value = 0;
   if (wgl.GetPixelFormatAttribivARB)
      wgl.GetPixelFormatAttribivARB(dc, format, 0, 1, &name, &value);
   return value;
}

/* ---- Asking the driver, before the program has a context ---- */

static bool needs_pbuffers;

static void examine_context(HDC dc, HGLRC context)
{
   context_show_surfaces();
   HDC previous_dc = system_wglGetCurrentDC();
   HGLRC previous = system_wglGetCurrentContext();
   if (system_wglMakeCurrent(dc, context)) {
      const char *extensions = (const char *)host.glGetString(GL_EXTENSIONS);
      needs_pbuffers = lists_extension(extensions, "GL_ARB_vertex_program") &&
                       lists_extension(extensions, "GL_ARB_fragment_program") &&
                       !lists_extension(extensions, "GL_EXT_framebuffer_object");
   }
   system_wglMakeCurrent(previous_dc, previous);
}

static void examine_driver(void)
{
   static const PIXELFORMATDESCRIPTOR usual = {
      .nSize = sizeof usual,
      .nVersion = 1,
      .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
      .cColorBits = 24,
   };
   HWND window = CreateWindowExW(0, L"STATIC", L"", WS_POPUP | WS_CLIPCHILDREN | WS_CLIPSIBLINGS, 0,
                                 0, 1, 1, NULL, NULL, NULL, NULL);
   HDC dc = window ? GetDC(window) : NULL;
   bool ready = dc && system_wglSetPixelFormat(dc, system_wglChoosePixelFormat(dc, &usual), &usual);
   HGLRC context = ready ? system_wglCreateContext(dc) : NULL;
   if (context) {
      examine_context(dc, context);
      system_wglDeleteContext(context);
   }
   if (dc)
      ReleaseDC(window, dc);
   if (window)
      DestroyWindow(window);
}

/* ---- Choosing ---- */

static bool is_rich(const PIXELFORMATDESCRIPTOR *format)
{
   return suits_framebuffers((struct buffer_sizes){
      .red = format->cRedBits,
      .alpha = format->cAlphaBits,
      .depth = format->cDepthBits,
      .stencil = format->cStencilBits,
   });
}

static bool needs_enriching(const PIXELFORMATDESCRIPTOR *format)
{
   static struct once examined;
   if (is_rich(format) || format->iPixelType != PFD_TYPE_RGBA || format->cRedBits > 8 ||
       !(format->dwFlags & PFD_DRAW_TO_WINDOW))
      return false;
   run_once(&examined, examine_driver);
   return needs_pbuffers;
}

static bool can_replace(const PIXELFORMATDESCRIPTOR *plain, const PIXELFORMATDESCRIPTOR *other)
{
   const DWORD kept = PFD_DOUBLEBUFFER | PFD_STEREO | PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL |
                      PFD_SUPPORT_GDI | PFD_GENERIC_FORMAT;
   return is_rich(other) && other->iPixelType == PFD_TYPE_RGBA &&
          !((plain->dwFlags ^ other->dwFlags) & kept) && other->cAccumBits >= plain->cAccumBits &&
          other->cAuxBuffers >= plain->cAuxBuffers;
}

int WINAPI exported_wglChoosePixelFormat(HDC dc, const PIXELFORMATDESCRIPTOR *wanted)
{
   int format = system_wglChoosePixelFormat(dc, wanted);
   if (!format)
      return 0;
   PIXELFORMATDESCRIPTOR plain = describe(dc, format), rich = *wanted;
   if (!needs_enriching(&plain))
      return format;
   rich.dwFlags &= ~PFD_DEPTH_DONTCARE;
   rich.cColorBits = 32;
   rich.cAlphaBits = rich.cStencilBits = 8;
   rich.cDepthBits = 24;
   int richer = system_wglChoosePixelFormat(dc, &rich);
   rich = describe(dc, richer);
   return can_replace(&plain, &rich) ? richer : format;
}

/* The position of the first that can replace formats[0], or 0. */
static UINT find_richer(HDC dc, const int *formats, UINT count)
{
   PIXELFORMATDESCRIPTOR plain = describe(dc, formats[0]);
   if (!needs_enriching(&plain))
      return 0;
   int samples = wgl_format_attribute(dc, formats[0], WGL_SAMPLES_ARB);
   for (UINT i = 1; i < count; i++) {
      PIXELFORMATDESCRIPTOR other = describe(dc, formats[i]);
      if (can_replace(&plain, &other) &&
          wgl_format_attribute(dc, formats[i], WGL_SAMPLES_ARB) == samples)
         return i;
   }
   return 0;
}

/* The answer has the formats that match, as the driver's would, but a rich one is put first. */
BOOL WINAPI wgl_choose_formats(HDC dc, const int *integers, const FLOAT *floats, UINT most,
                               int *formats, UINT *count)
{
   if (!wgl.ChoosePixelFormatARB(dc, integers, floats, most, formats, count))
      return FALSE;
   int matches[1024];
   UINT found = 0;
   if (!most || !*count ||
       !wgl.ChoosePixelFormatARB(dc, integers, floats, COUNT_OF(matches), matches, &found) ||
       !found)
      return TRUE;
   UINT best = find_richer(dc, matches, MIN2(found, COUNT_OF(matches)));
   if (best) {
      memmove(formats + 1, formats, MIN2(best, most - 1) * sizeof *formats);
      formats[0] = matches[best];
   }
   return TRUE;
}
