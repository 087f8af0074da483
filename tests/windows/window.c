#include "window.h"

struct wgl_functions wgl;

bool load_wgl(void)
{
   HDC dc = open_window(1, 1);
   HGLRC context = dc ? wglCreateContext(dc) : NULL;
   if (!context || !wglMakeCurrent(dc, context))
      return false;
#define X(name) wgl.name = find_gl_function("wgl" #name);
   WGL_FUNCTIONS(X)
#undef X
   wglDeleteContext(context);
   close_window(dc);
   return true;
}

HDC open_window(int width, int height)
{
   static const WNDCLASSA kind = {CS_OWNDC, DefWindowProcA, .lpszClassName = "arbsl test"};
   static const PIXELFORMATDESCRIPTOR wanted = {
      .nSize = sizeof wanted,
      .nVersion = 1,
      .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
      .cColorBits = 32,
      .cAlphaBits = 8,
      .cDepthBits = 24,
      .cStencilBits = 8,
   };
   RegisterClassA(&kind);
   HWND window =
      CreateWindowA(kind.lpszClassName, "", WS_POPUP, 0, 0, width, height, NULL, NULL, NULL, NULL);
   HDC dc = window ? GetDC(window) : NULL;
   return dc && SetPixelFormat(dc, ChoosePixelFormat(dc, &wanted), &wanted) ? dc : NULL;
}

void close_window(HDC dc)
{
   DestroyWindow(WindowFromDC(dc));
}
