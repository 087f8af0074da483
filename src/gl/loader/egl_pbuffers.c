#include <stdlib.h>

#include "gl/loader/egl.h"
#include "gl/loader/pbuffers.h"

static EGLint config_attribute(EGLDisplay display, EGLConfig config, EGLint name)
{
   EGLint value = 0;
   egl.GetConfigAttrib(display, config, name, &value);
   return value;
}

static struct buffer_sizes sizes_of(EGLDisplay display, EGLConfig config)
{
   return (struct buffer_sizes){
      .red = config_attribute(display, config, EGL_RED_SIZE),
      .alpha = config_attribute(display, config, EGL_ALPHA_SIZE),
      .depth = config_attribute(display, config, EGL_DEPTH_SIZE),
      .stencil = config_attribute(display, config, EGL_STENCIL_SIZE),
      .samples = config_attribute(display, config, EGL_SAMPLES),
   };
}

/* ---- Contexts without a config ---- */

struct probe {
   EGLDisplay display;
   bool lacks_framebuffers;
};

/* Runs in a thread of its own, so that the program's keeps its context, which may be GLX's. */
static void *run_probe(void *data)
{
   struct probe *probe = data;
   egl.BindAPI(EGL_OPENGL_API);
   EGLContext context = egl.CreateContext(probe->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, NULL);
   if (context && egl.MakeCurrent(probe->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
      const char *extensions = (const char *)egl.glGetString(GL_EXTENSIONS);
      probe->lacks_framebuffers = !lists_extension(extensions, "GL_EXT_framebuffer_object");
   }
   egl.ReleaseThread();
   if (context)
      egl.DestroyContext(probe->display, context);
   return NULL;
}

static bool lacks_framebuffers(EGLDisplay display)
{
   static _Atomic(EGLDisplay) last_with[2]; /* by the answer */
   if (display == last_with[true] || display == last_with[false])
      return display == last_with[true];
   struct probe probe = {.display = display};
   pthread_t thread;
   if (!pthread_create(&thread, NULL, run_probe, &probe)) {
      pthread_join(thread, NULL);
      last_with[probe.lacks_framebuffers] = display;
   }
   return probe.lacks_framebuffers;
}

bool egl_config_hampers_pbuffers(EGLDisplay display, EGLConfig config)
{
   if (!config || !(config_attribute(display, config, EGL_RENDERABLE_TYPE) & EGL_OPENGL_BIT))
      return false;
   if (config_attribute(display, config, EGL_SURFACE_TYPE) & EGL_PBUFFER_BIT &&
       suits_framebuffers(sizes_of(display, config)))
      return false;
   return lists_extension(egl.QueryString(display, EGL_EXTENSIONS), "EGL_KHR_no_config_context") &&
          lacks_framebuffers(display);
}

/* Mesa goes by the first surface, and a pbuffer or none would leave GL_FRONT for a later window. */
void egl_start_draw_buffer(const struct record *record)
{
   if (config_attribute(record->display, record->config, EGL_SURFACE_TYPE) & EGL_WINDOW_BIT) {
      host.glDrawBuffer(GL_BACK);
      host.glGetError();
   }
}

/* ---- Pbuffers ---- */

static void **list_configs(struct record *record, int *count)
{
   static const EGLint wanted[] = {
      EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE,
   };
   bool takes_any = record->configless || !record->config;
   *count = 1;
   if (takes_any && (!egl.ChooseConfig(record->display, wanted, NULL, 0, count) || !*count))
      return NULL;
   EGLConfig *configs = calloc(*count, sizeof *configs);
   if (configs && takes_any)
      egl.ChooseConfig(record->display, wanted, configs, *count, count);
   else if (configs)
      *configs = record->config;
   return configs;
}

static struct buffer_sizes measure_config(struct record *record, void *config)
{
   return sizes_of(record->display, config);
}

static struct pbuffer *create_pbuffer(struct record *record, int width, int height)
{
   /* Mesa would ask an X server all the same, whose refusal goes to the program's handler. */
   if (width > config_attribute(record->display, record->pbuffer_config, EGL_MAX_PBUFFER_WIDTH) ||
       height > config_attribute(record->display, record->pbuffer_config, EGL_MAX_PBUFFER_HEIGHT))
      return NULL;
   const EGLint size[] = {EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE};
   EGLSurface surface = egl.CreatePbufferSurface(record->display, record->pbuffer_config, size);
   egl.GetError();
   return surface;
}

static void destroy_pbuffer(struct record *record, struct pbuffer *pbuffer)
{
   egl.DestroySurface(record->display, pbuffer);
}

static bool bind_surface(struct record *record, struct pbuffer *pbuffer)
{
   EGLSurface drawn = pbuffer ? pbuffer : (EGLSurface)record->drawables.drawn;
   EGLSurface read = pbuffer ? pbuffer : (EGLSurface)record->drawables.read;
   bool bound = egl.MakeCurrent(record->display, drawn, read, record->handle);
   egl.GetError();
   return bound;
}

const struct window_system egl_system = {
   .list_configs = list_configs,
   .measure_config = measure_config,
   .create_pbuffer = create_pbuffer,
   .destroy_pbuffer = destroy_pbuffer,
   .bind = bind_surface,
};
