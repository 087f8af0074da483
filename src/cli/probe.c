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

static const struct {
   const char *label;
   GLenum name;
   bool fragment_only;
} program_limits[] = {
   {"Instructions", GL_MAX_PROGRAM_NATIVE_INSTRUCTIONS_ARB},
   {"ALU instructions", GL_MAX_PROGRAM_NATIVE_ALU_INSTRUCTIONS_ARB, true},
   {"Texture instructions", GL_MAX_PROGRAM_NATIVE_TEX_INSTRUCTIONS_ARB, true},
   {"Texture indirections", GL_MAX_PROGRAM_NATIVE_TEX_INDIRECTIONS_ARB, true},
   {"Temporaries", GL_MAX_PROGRAM_NATIVE_TEMPORARIES_ARB},
   {"Parameters", GL_MAX_PROGRAM_NATIVE_PARAMETERS_ARB},
   {"Attributes", GL_MAX_PROGRAM_NATIVE_ATTRIBS_ARB},
};

static const struct query texture_limits[] = {
   {"Texture coordinate sets", GL_MAX_TEXTURE_COORDS},
   {"Texture image units", GL_MAX_TEXTURE_IMAGE_UNITS},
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

/* What OpenGL 2.1 and ES 2.0 have beyond OpenGL 1.5. */
static const struct {
   const char *label;
   const char *extension; /* NULL for what the layer always does itself */
   const char *otherwise;
} features[] = {
   {"GLSL", NULL, "emulated"},
   {"Vertex array objects", NULL, "emulated"},
   {"Fixed and half float arrays", NULL, "emulated"},
   {"Debug output", NULL, "emulated"},
   {"Textures of any size", "GL_ARB_texture_non_power_of_two", "emulated, by stretching"},
   {"Point sprites", "GL_ARB_point_sprite", "missing"},
   {"Separate stencil", "GL_EXT_stencil_two_side", "missing, unless the driver has OpenGL 2.0"},
   {"Separate blend equations", "GL_EXT_blend_equation_separate", "missing"},
   {"Several draw buffers", "GL_ARB_draw_buffers", "missing"},
   {"Framebuffer objects", "GL_EXT_framebuffer_object", "missing"},
   {"Pixel buffer objects", "GL_ARB_pixel_buffer_object", "missing"},
   {"sRGB textures", "GL_EXT_texture_sRGB", "missing"},
   {"Float textures", "GL_ARB_texture_float", "missing"},
   {"Rectangle textures", "GL_ARB_texture_rectangle", "missing"},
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

static bool has_extension(const char *name)
{
   const char *list = get_string(GL_EXTENSIONS);
   while ((list = strstr(list, name)))
      if (*(list += strlen(name)) == ' ' || !*list)
         return true;
   return false;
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

static void print_program_limit(GLenum target, GLenum name)
{
   GLint value = 0;
   glGetProgramivARB(target, name, &value);
   printf("%10d", value);
}

static void describe_host(void)
{
   print_identity();
   if (!has_extension("GL_ARB_vertex_program") || !has_extension("GL_ARB_fragment_program"))
      errx(EXIT_FAILURE, "the layer needs ARB_vertex_program and ARB_fragment_program");
   print_integers(texture_limits, COUNT_OF(texture_limits));
   printf("\n%-30s%10s%10s\n", "Its ARB programs", "vertex", "fragment");
   for (size_t i = 0; i < COUNT_OF(program_limits); i++) {
      printf(LABEL, program_limits[i].label);
      if (program_limits[i].fragment_only)
         printf("%10s", "-");
      else
         print_program_limit(GL_VERTEX_PROGRAM_ARB, program_limits[i].name);
      print_program_limit(GL_FRAGMENT_PROGRAM_ARB, program_limits[i].name);
      putchar('\n');
   }
   printf("\nFeatures of the layer on it\n");
   for (size_t i = 0; i < COUNT_OF(features); i++) {
      bool native = features[i].extension && has_extension(features[i].extension);
      printf(LABEL "%s\n", features[i].label, native ? "native" : features[i].otherwise);
   }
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

static void describe_layer(void)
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
   (host ? describe_host : describe_layer)();
   return EXIT_SUCCESS;
}
