/* arbsl-probe host|layer: the part of `arbsl info` that opens a context and asks it. */
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glx.h>
#include <err.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gl/host/description.h"
#include "util/macros.h"

#define LABEL "  %-28s"

struct query {
   const char *label;
   GLenum name;
};

static const struct query identity[] = {
   {"Vendor", GL_VENDOR},
   {"Renderer", GL_RENDERER},
   {"OpenGL", GL_VERSION},
};

static const struct query shader_limits[] = {
   {"Vertex attributes", GL_MAX_VERTEX_ATTRIBS},
   {"Vertex uniform floats", GL_MAX_VERTEX_UNIFORM_COMPONENTS},
   {"Vertex texture units", GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS},
   {"Varying floats", GL_MAX_VARYING_FLOATS},
   {"Fragment uniform floats", GL_MAX_FRAGMENT_UNIFORM_COMPONENTS},
   {"Fragment texture units", GL_MAX_TEXTURE_IMAGE_UNITS},
   {"Draw buffers", GL_MAX_DRAW_BUFFERS},
};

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
   EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
   if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API))
      return false;
   EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, NULL);
   return context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

static const char *get_string(GLenum name)
{
   const char *string = (const char *)glGetString(name);
   return string ? string : "none";
}

static void print_identity(void)
{
   for (size_t i = 0; i < COUNT_OF(identity); i++)
      printf(LABEL "%s\n", identity[i].label, get_string(identity[i].name));
   printf(LABEL "%s\n", "GLSL", get_string(GL_SHADING_LANGUAGE_VERSION));
}

static void print_integers(const struct query *queries, size_t count)
{
   for (size_t i = 0; i < count; i++) {
      GLint value = 0;
      glGetIntegerv(queries[i].name, &value);
      printf(LABEL "%d\n", queries[i].label, value);
   }
}

static void print_program_limits(const struct arbsl_arb_profile *profile)
{
   printf("\n%-30s%10s%10s\n", "Its ARB programs", "vertex", "fragment");
   for (size_t i = 0; i < ARBSL_ARB_RESOURCE_COUNT; i++) {
      printf(LABEL, host_resources[i].label);
      for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++)
         if (profile->limits[stage][i])
            printf("%10u", profile->limits[stage][i]);
         else
            printf("%10s", "-");
      putchar('\n');
   }
}

static void print_features(const struct host_description *description)
{
   printf("\nFeatures of the layer on it\n");
   for (enum feature index = 0; index < FEATURE_COUNT; index++) {
      const struct host_feature *feature = &host_features[index];
      if (!feature->label)
         continue;
      printf(LABEL, feature->label);
      if (has_feature(description, index))
         puts("native");
      else
         printf(feature->remarks ? "%s: %s\n" : "%s\n",
                feature->is_emulated ? "emulated" : "missing", feature->remarks);
   }
}

static void print_host(void)
{
   static const struct host_queries queries = {
      .get_string = glGetString,
      .get_integer = glGetIntegerv,
      .get_program = glGetProgramivARB,
   };
   print_identity();
   struct host_description description;
   if (!describe_host(&queries, &description))
      errx(EXIT_FAILURE, "the layer needs ARB_vertex_program and ARB_fragment_program");
   const struct host_chip *chip = description.chip;
   printf(LABEL "%s\n", "Driver", chip->driver->name);
   printf(LABEL "%s\n", "Chip", chip->profile ? chip->profile : "none with a cost model");
   printf(LABEL "%u\n", "Texture coordinate sets", description.profile.texture_coords);
   printf(LABEL "%u\n", "Texture image units", description.profile.texture_image_units);
   print_program_limits(&description.profile);
   print_features(&description);
}

static void print_extensions(void)
{
   enum { COLUMNS = 78 };
   int column = COLUMNS;
   printf("\nIts extensions");
   for (const char *name = get_string(GL_EXTENSIONS); *(name += strspn(name, " "));) {
      int length = (int)strcspn(name, " ");
      if (column + length >= COLUMNS)
         column = printf("\n ");
      column += printf(" %.*s", length, name);
      name += length;
   }
   putchar('\n');
}

static void print_layer(void)
{
   print_identity();
   print_integers(shader_limits, COUNT_OF(shader_limits));
   print_extensions();
}

int main(int argc, char **argv)
{
   bool host = argc > 1 && !strcmp(argv[1], "host");
   Display *display = XOpenDisplay(NULL);
   const char *api = display ? "GLX" : "EGL";
   if (!(display ? open_glx(display) : open_egl()))
      errx(EXIT_FAILURE, "the %s gives no OpenGL context through %s", host ? "driver" : "layer",
           api);
   printf("\n%s, through %s\n", host ? "Host driver" : "Layer", api);
   (host ? print_host : print_layer)();
   return EXIT_SUCCESS;
}
