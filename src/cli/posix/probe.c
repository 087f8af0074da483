/* arbsl-probe host|layer: the part of `arbsl info` that opens a context and asks it. */
#define GL_GLEXT_PROTOTYPES
#if HAS_VENDORS
#include <EGL/egl.h>
#include <EGL/eglext.h>
#endif
#include <GL/glx.h>
#include <err.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "cli/probe.h"

static bool open_glx(Display *display)
{
   XVisualInfo *visual =
      glXChooseVisual(display, DefaultScreen(display), (int[]){GLX_RGBA, GLX_DOUBLEBUFFER, None});
   if (!visual)
      return false;
   Window root = DefaultRootWindow(display);
   XSetWindowAttributes attributes = {
      .colormap = XCreateColormap(display, root, visual->visual, AllocNone),
   };
   Window window = XCreateWindow(display, root, 0, 0, 1, 1, 0, visual->depth, InputOutput,
                                 visual->visual, CWColormap | CWBorderPixel, &attributes);
   GLXContext context = glXCreateContext(display, visual, NULL, True);
   XFree(visual);
   return context && glXMakeCurrent(display, window, context);
}

static bool open_egl(void)
{
#if HAS_VENDORS
   EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
   if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API))
      return false;
   EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, NULL);
   return context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
#else
   errx(EXIT_FAILURE, "there is no X display, and arbsl was built without EGL");
#endif
}

int main(int argc, char **argv)
{
   bool host = argc > 1 && !strcmp(argv[1], "host");
   Display *display = XOpenDisplay(NULL);
   const char *api = display ? "GLX" : "EGL";
   if (!(display ? open_glx(display) : open_egl()))
      errx(EXIT_FAILURE, "the %s gives no OpenGL context through %s", host ? "driver" : "layer",
           api);
   static const struct host_queries gl = {
      .get_string = glGetString,
      .get_integer = glGetIntegerv,
      .get_float = glGetFloatv,
      .get_program = glGetProgramivARB,
   };
   (host ? print_host : print_layer)(&gl, api);
   return EXIT_SUCCESS;
}
