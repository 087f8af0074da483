/* Contexts on pixel buffers, through GLX or EGL. */
#include "fixture.h"

#include <epoxy/egl.h>
#include <epoxy/glx.h>
#include <stdlib.h>
#include <string.h>

struct surface {
   void *context;
   GLXPbuffer glx_buffer;
   EGLSurface egl_buffer;
};

static Display *x_display;
static GLXFBConfig glx_config;
static EGLDisplay egl_display; /* NULL for GLX */
static EGLConfig egl_config;

static int ignore_x_error(Display *display, XErrorEvent *error)
{
   (void)display, (void)error;
   return 0;
}

/* softpipe loses what is drawn to the front of a GLX pixel buffer. */
static bool open_glx(void)
{
   const int wanted[] = {GLX_DRAWABLE_TYPE,
                         GLX_PBUFFER_BIT,
                         GLX_DOUBLEBUFFER,
                         True,
                         GLX_ALPHA_SIZE,
                         8,
                         GLX_DEPTH_SIZE,
                         24,
                         GLX_STENCIL_SIZE,
                         8,
                         None};
   int count = 0;
   GLXFBConfig *configs = glXChooseFBConfig(x_display, DefaultScreen(x_display), wanted, &count);
   glx_config = count ? *configs : NULL;
   XFree(configs);
   XSetErrorHandler(ignore_x_error); /* a driver may refuse a context with one */
   return count && epoxy_has_glx_extension(x_display, DefaultScreen(x_display),
                                           "GLX_EXT_create_context_es2_profile");
}

static bool open_egl(void)
{
   const EGLint wanted[] = {EGL_SURFACE_TYPE,
                            EGL_PBUFFER_BIT,
                            EGL_RENDERABLE_TYPE,
                            EGL_OPENGL_BIT | EGL_OPENGL_ES2_BIT,
                            EGL_ALPHA_SIZE,
                            8,
                            EGL_DEPTH_SIZE,
                            24,
                            EGL_STENCIL_SIZE,
                            8,
                            EGL_NONE};
   EGLint count = 0;
   egl_display = eglGetDisplay(x_display);
   return eglInitialize(egl_display, NULL, NULL) &&
          eglChooseConfig(egl_display, wanted, &egl_config, 1, &count) && count;
}

bool open_display(const char *api)
{
   if (!strcmp(api, "surfaceless"))
      return open_egl();
   x_display = XOpenDisplay(NULL);
   return x_display && (strcmp(api, "egl") ? open_glx() : open_egl());
}

void close_display(void)
{
   if (egl_display)
      eglTerminate(egl_display);
   if (x_display)
      XCloseDisplay(x_display);
}

static void create_glx(struct surface *surface, struct context_request request, void *shared)
{
   int profile = request.embedded ? GLX_CONTEXT_ES2_PROFILE_BIT_EXT
                 : request.core   ? GLX_CONTEXT_CORE_PROFILE_BIT_ARB
                                  : GLX_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB;
   const int wanted[] = {GLX_CONTEXT_MAJOR_VERSION_ARB,
                         request.major,
                         GLX_CONTEXT_MINOR_VERSION_ARB,
                         request.minor,
                         GLX_CONTEXT_PROFILE_MASK_ARB,
                         profile,
                         GLX_CONTEXT_FLAGS_ARB,
                         request.debug ? GLX_CONTEXT_DEBUG_BIT_ARB : 0,
                         None};
   const int size[] = {GLX_PBUFFER_WIDTH, request.size, GLX_PBUFFER_HEIGHT, request.size, None};
   surface->context = glXCreateContextAttribsARB(x_display, glx_config, shared, True, wanted);
   if (surface->context)
      surface->glx_buffer = glXCreatePbuffer(x_display, glx_config, size);
}

static void create_egl(struct surface *surface, struct context_request request, void *shared)
{
   const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION,
                            request.major,
                            EGL_CONTEXT_MINOR_VERSION,
                            request.minor,
                            EGL_CONTEXT_FLAGS_KHR,
                            request.debug ? EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR : 0,
                            request.core ? EGL_CONTEXT_OPENGL_PROFILE_MASK : EGL_NONE,
                            EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                            EGL_NONE};
   const EGLint size[] = {EGL_WIDTH, request.size, EGL_HEIGHT, request.size, EGL_NONE};
   eglBindAPI(request.embedded ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
   surface->context = eglCreateContext(egl_display, egl_config, shared, wanted);
   if (surface->context) {
      surface->egl_buffer = eglCreatePbufferSurface(egl_display, egl_config, size);
      EGLint api = 0;
      eglQueryContext(egl_display, surface->context, EGL_CONTEXT_CLIENT_TYPE, &api);
      CHECK_EQUAL(api, eglQueryAPI());
   } else {
      CHECK_EQUAL(eglGetError(), EGL_BAD_MATCH);
   }
   eglBindAPI(EGL_OPENGL_API);
}

struct surface *create_surface(struct context_request request)
{
   request.size = request.size ? request.size : SURFACE_SIZE;
   struct surface *surface = calloc(1, sizeof *surface);
   if (!surface)
      return NULL;
   (egl_display ? create_egl : create_glx)(surface, request,
                                           request.shared ? request.shared->context : NULL);
   if (surface->context)
      return surface;
   free(surface);
   return NULL;
}

void make_current(struct surface *surface)
{
   struct surface wanted = surface ? *surface : (struct surface){0};
   if (egl_display)
      CHECK(eglBindAPI(EGL_OPENGL_API) &&
            eglMakeCurrent(egl_display, wanted.egl_buffer, wanted.egl_buffer, wanted.context));
   else
      CHECK(glXMakeContextCurrent(x_display, wanted.glx_buffer, wanted.glx_buffer, wanted.context));
}

void destroy_surface(struct surface *surface)
{
   if (egl_display) {
      eglDestroyContext(egl_display, surface->context);
      eglDestroySurface(egl_display, surface->egl_buffer);
   } else {
      glXDestroyContext(x_display, surface->context);
      glXDestroyPbuffer(x_display, surface->glx_buffer);
   }
   free(surface);
}

void swap_buffers(void)
{
   if (glXGetCurrentContext())
      glXSwapBuffers(glXGetCurrentDisplay(), glXGetCurrentDrawable());
   else
      CHECK(eglSwapBuffers(eglGetCurrentDisplay(), eglGetCurrentSurface(EGL_DRAW)));
}

void *find_function(const char *name)
{
   return egl_display ? eglGetProcAddress(name) : glXGetProcAddressARB((const GLubyte *)name);
}

bool use_system_font(int first, int count, GLuint base)
{
   if (egl_display)
      return false;
   Font font = XLoadFont(x_display, "fixed");
   glXUseXFont(font, first, count, (int)base);
   XUnloadFont(x_display, font);
   return true;
}
