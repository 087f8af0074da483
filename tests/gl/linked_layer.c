#include "linked_layer.h"

#include <EGL/eglext.h>
#include <err.h>
#include <stdlib.h>

#include "gl/dispatch.h"

struct host_functions layer;

static EGLDisplay display;
static EGLConfig config;
static EGLSurface surface;

static void *find_host_function(const char *name)
{
   return eglGetProcAddress(name);
}

static void start(void)
{
   static const EGLint wanted[] = {
      EGL_SURFACE_TYPE,
      EGL_PBUFFER_BIT,
      EGL_RENDERABLE_TYPE,
      EGL_OPENGL_BIT,
      EGL_ALPHA_SIZE,
      8,
      EGL_DEPTH_SIZE,
      24,
      EGL_STENCIL_SIZE,
      8,
      EGL_NONE,
   };
   static const EGLint size[] = {EGL_WIDTH, LINKED_SURFACE_SIZE, EGL_HEIGHT, LINKED_SURFACE_SIZE,
                                 EGL_NONE};
   EGLint count = 0;
   display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
   if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API) ||
       !eglChooseConfig(display, wanted, &config, 1, &count) || !count ||
       !(surface = eglCreatePbufferSurface(display, config, size)))
      errx(EXIT_FAILURE, "EGL gives no surface");

   host_load(find_host_function);
   for (size_t i = host_provider_count; i--;) {
      gl_function entry = find_entry_point(host_providers[i].name);
      memcpy((char *)&layer + host_providers[i].offset, &entry, sizeof entry);
   }
}

struct linked_context linked_context_create(const struct linked_context *shared,
                                            enum context_flag flags)
{
   if (!display)
      start();
   struct linked_context context = {
      context_create(shared ? shared->gl : NULL, flags, NULL),
      eglCreateContext(display, config, shared ? shared->host : NULL, NULL),
   };
   linked_context_use(&context);
   return context;
}

void linked_context_use(const struct linked_context *context)
{
   if (!eglMakeCurrent(display, surface, surface, context->host))
      errx(EXIT_FAILURE, "EGL gives no context");
   context_make_current(context->gl);
   if (!current_context)
      errx(EXIT_FAILURE, "the layer gives no context");
}

void linked_context_destroy(struct linked_context *context)
{
   context_make_current(NULL);
   eglMakeCurrent(display, NULL, NULL, NULL);
   eglDestroyContext(display, context->host);
   context_destroy(context->gl);
   *context = (struct linked_context){0};
}

static void attach(GLuint program, GLenum type, const char *source)
{
   if (!source)
      return;
   GLuint shader = layer.glCreateShader(type);
   layer.glShaderSource(shader, 1, &source, NULL);
   layer.glCompileShader(shader);
   layer.glAttachShader(program, shader);
   layer.glDeleteShader(shader);
}

void attach_sources(GLuint program, const char *vertex, const char *fragment)
{
   attach(program, GL_VERTEX_SHADER, vertex);
   attach(program, GL_FRAGMENT_SHADER, fragment);
}
