/* OLDGL_PBUFFERS: at most so many exist at once, the program's own included. */
#include <EGL/egl.h>
#include <GL/glx.h>
#include <stdint.h>
#include <stdlib.h>

#include "oldgl.h"

int (*mesa_egl_error)(void);

static bool has_room(void)
{
   const char *most = getenv("OLDGL_PBUFFERS");
   return !most || oldgl_counters[OLDGL_LIVE_PBUFFERS] < strtol(most, NULL, 10);
}

static GLXPbuffer create_for_glx(Display *display, GLXFBConfig config, const int *attributes)
{
   if (!has_room()) {
      /* The server answers this with BadAlloc, which arrives as late as a real one does. */
      XCreatePixmap(display, DefaultRootWindow(display), UINT16_MAX, UINT16_MAX, 1);
      return None;
   }
   GLXPbuffer pbuffer = REAL(glXCreatePbuffer)(display, config, attributes);
   oldgl_counters[OLDGL_LIVE_PBUFFERS] += pbuffer != None;
   return pbuffer;
}

static void destroy_for_glx(Display *display, GLXPbuffer pbuffer)
{
   REAL(glXDestroyPbuffer)(display, pbuffer);
   oldgl_counters[OLDGL_LIVE_PBUFFERS] -= pbuffer != None;
}

/* Mesa is made to fail with EGL_BAD_CONFIG, so that the error lasts as long as its own do. */
static _Thread_local bool was_refused;

static EGLSurface create_for_egl(EGLDisplay display, EGLConfig config, const EGLint *attributes)
{
   was_refused = !has_room();
   EGLSurface surface =
      REAL(eglCreatePbufferSurface)(display, was_refused ? NULL : config, attributes);
   oldgl_counters[OLDGL_LIVE_PBUFFERS] += surface != EGL_NO_SURFACE;
   return surface;
}

static EGLint get_egl_error(void)
{
   EGLint error = mesa_egl_error();
   if (was_refused && error == EGL_BAD_CONFIG)
      error = EGL_BAD_ALLOC;
   was_refused = false;
   return error;
}

static EGLBoolean destroy_for_egl(EGLDisplay display, EGLSurface surface)
{
   EGLint format = 0; /* only a pbuffer answers */
   REAL(eglQuerySurface)(display, surface, EGL_TEXTURE_FORMAT, &format);
   oldgl_counters[OLDGL_LIVE_PBUFFERS] -= format != 0;
   return REAL(eglDestroySurface)(display, surface);
}

const struct wrapper pbuffer_wrappers[] = {
   {"eglCreatePbufferSurface", create_for_egl},
   {"eglDestroySurface", destroy_for_egl},
   {"eglGetError", get_egl_error},
   {"glXCreatePbuffer", create_for_glx},
   {"glXDestroyPbuffer", destroy_for_glx},
   {0},
};
