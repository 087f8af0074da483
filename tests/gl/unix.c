/* What Windows has nothing like: X11's pixmaps, EGL and fork(). */
#include <epoxy/egl.h>
#include <epoxy/glx.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "targets.h"

#define LOOKUP_ON_THE_CPU                             \
   "#extension GL_ARB_shader_texture_lod : require\n" \
   "uniform sampler2D image; uniform float level;\n"  \
   "void main() { gl_FragColor = texture2DLod(image, vec2(0.5), level); }"

/* As a compositor shows a window. */
static void changes_by_the_window_system(void)
{
   enum { SIDE = 4, DEPTH = 24 };
   Display *x = glXGetCurrentDisplay();
   if (!x) {
      report_not_run(__LINE__, "GLX");
      return;
   }
   const int wanted[] = {GLX_DRAWABLE_TYPE, GLX_PIXMAP_BIT, GLX_BIND_TO_TEXTURE_RGB_EXT, True,
                         None};
   const int as_texture[] = {GLX_TEXTURE_TARGET_EXT, GLX_TEXTURE_2D_EXT, GLX_TEXTURE_FORMAT_EXT,
                             GLX_TEXTURE_FORMAT_RGB_EXT, None};
   int count = 0, bits = 0;
   GLXFBConfig *configs = glXChooseFBConfig(x, DefaultScreen(x), wanted, &count), *config = configs;
   while (count-- && !glXGetFBConfigAttrib(x, *config, GLX_BUFFER_SIZE, &bits) && bits != DEPTH)
      config++;
   if (!CHECK_EQUAL(bits, DEPTH))
      return;
   Pixmap pixmap = XCreatePixmap(x, DefaultRootWindow(x), SIDE, SIDE, DEPTH);
   GLXPixmap image = glXCreatePixmap(x, *config, pixmap, as_texture);
   GC pen = XCreateGC(x, pixmap, 0, NULL);
   use_program(PLAIN_VERTEX, LOOKUP_ON_THE_CPU);
   glBindTexture(GL_TEXTURE_2D, 1);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
   /* As Mutter does. A host may have to pad this image, which the pixmap then replaces. */
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 2 * SIDE + 1, 2 * SIDE + 1, 0, GL_RGB, GL_UNSIGNED_BYTE,
                NULL);
   for (unsigned long red = 100; red <= 200; red += 100) {
      XSetForeground(x, pen, red << 16);
      XFillRectangle(x, pixmap, pen, 0, 0, SIDE, SIDE);
      XSync(x, False);
      glXBindTexImageEXT(x, image, GLX_FRONT_LEFT_EXT, NULL);
      GLint width = 0;
      glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &width);
      CHECK_EQUAL(width, SIDE);
      draw_square();
      CHECK_COLOR(red / 255.0f, 0, 0);
      glXReleaseTexImageEXT(x, image, GLX_FRONT_LEFT_EXT);
   }
   XFreeGC(x, pen);
   glXDestroyPixmap(x, image);
   XFreePixmap(x, pixmap);
   XFree(configs);
}

/* As compositors do it: the context has no configuration, and at first no surface. */
static void window_after_no_surface(void)
{
   EGLDisplay display = eglGetCurrentDisplay();
   if (!display) {
      report_not_run(__LINE__, "EGL");
      return;
   }
   Display *x = XOpenDisplay(NULL);
   Window window = XCreateSimpleWindow(x, DefaultRootWindow(x), 0, 0, 1, 1, 0, 0, 0);
   XSync(x, False);
   EGLConfig config;
   eglChooseConfig(display, (EGLint[]){EGL_RED_SIZE, 8, EGL_NONE}, &config, 1, &(EGLint){0});
   EGLSurface surface = eglCreateWindowSurface(display, config, window, NULL);
   eglBindAPI(EGL_OPENGL_ES_API);
   EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, NULL,
                                         (EGLint[]){EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE});
   CHECK(eglMakeCurrent(display, NULL, NULL, context));
   CHECK(eglMakeCurrent(display, surface, surface, context));
   CHECK_EQUAL(integer(GL_DRAW_BUFFER0), GL_BACK);
   CHECK_ERROR(GL_NO_ERROR);
   make_current(test_surface);
   eglDestroyContext(display, context);
   eglDestroySurface(display, surface);
   XCloseDisplay(x);
}

static void shade_on_the_cpu(void)
{
   use_program(PLAIN_VERTEX,
               "void main() { gl_FragColor = vec4(dFdx(gl_FragCoord.x + gl_FragCoord.z) / 2.0); }");
   draw_square();
}

/* The child has none of the threads that shading on the CPU has started. */
static void child_process(void)
{
   shade_on_the_cpu();
   glFinish();
   pid_t child = fork();
   if (!child) {
      GLint linked = false;
      GLuint program = use_program(PLAIN_VERTEX, UNIFORM_FRAGMENT);
      glGetProgramiv(program, GL_LINK_STATUS, &linked);
      _exit(linked ? EXIT_SUCCESS : EXIT_FAILURE);
   }
   int status = -1;
   CHECK(waitpid(child, &status, 0) == child && status == 0);
   glClear(GL_COLOR_BUFFER_BIT);
   shade_on_the_cpu();
   CHECK_COLOR(0.5f, 0.5f, 0.5f);
}

/* The context is for the visual, or else for the config. */
static void check_stencil_attachment(Display *x, XVisualInfo *visual, GLXFBConfig config)
{
   Window root = DefaultRootWindow(x);
   XSetWindowAttributes attributes = {.colormap =
                                         XCreateColormap(x, root, visual->visual, AllocNone)};
   Window window = XCreateWindow(x, root, 0, 0, 1, 1, 0, visual->depth, InputOutput, visual->visual,
                                 CWColormap | CWBorderPixel, &attributes);
   GLXContext context = config ? glXCreateNewContext(x, config, GLX_RGBA_TYPE, NULL, True)
                               : glXCreateContext(x, visual, NULL, True);
   CHECK(glXMakeCurrent(x, window, context));
   make_target(4, 4, GL_DEPTH24_STENCIL8);
   CHECK_COMPLETE();
   CHECK_ERROR(GL_NO_ERROR);
   make_current(test_surface);
   glXDestroyContext(x, context);
   XDestroyWindow(x, window);
   XFree(visual);
}

/* As KiCad does. */
static void a_window_with_depth_alone_leaves_stencil_to_framebuffers(void)
{
   Display *x = glXGetCurrentDisplay();
   if (!x) {
      report_not_run(__LINE__, "GLX");
      return;
   }
   int count = 0,
       wanted[] = {GLX_RGBA, GLX_DOUBLEBUFFER, GLX_DEPTH_SIZE, 8, GLX_STENCIL_SIZE, 0, None};
   check_stencil_attachment(x, glXChooseVisual(x, DefaultScreen(x), wanted), NULL);
   GLXFBConfig *configs = glXChooseFBConfig(x, DefaultScreen(x), wanted + 2, &count);
   check_stencil_attachment(x, glXGetVisualFromFBConfig(x, *configs), *configs);
   XFree(configs);
}

const struct test tests[] = {
   TEST(changes_by_the_window_system),
   ES_TEST(window_after_no_surface),
   TEST(child_process),
   TEST(a_window_with_depth_alone_leaves_stencil_to_framebuffers),
   {0},
};
