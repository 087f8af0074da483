#include "window.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>

#if HAS_GLFW
#include <GLFW/glfw3.h>
#endif
#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void open_surfaceless(void)
{
   EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
   EGLContext context = NULL;
   if (eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API))
      context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, NULL);
   if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
      errx(EXIT_FAILURE, "the driver gives no context without a surface");
}

#if HAS_GLFW

void open_window(int size)
{
   if (!glfwInit())
      errx(EXIT_FAILURE, "there is no display");
   glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
   glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 2);
   glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 1);
   GLFWwindow *window = glfwCreateWindow(size, size, "arbsl benchmark", NULL, NULL);
   if (!window)
      errx(EXIT_FAILURE, "the driver gives no OpenGL 2.1 context");
   glfwMakeContextCurrent(window);
}

void close_context(void)
{
   glfwTerminate();
}

#else

void open_window(int size)
{
   errx(EXIT_FAILURE, "a window of %d pixels needs GLFW, which this build lacks", size);
}

void close_context(void)
{
}

#endif

void open_context(int size)
{
   const char *platform = getenv("EGL_PLATFORM");
   if (platform && !strcmp(platform, "surfaceless"))
      open_surfaceless();
   else
      open_window(1);

   GLuint framebuffer, colour;
   glGenFramebuffersEXT(1, &framebuffer);
   glBindFramebufferEXT(GL_FRAMEBUFFER, framebuffer);
   glGenRenderbuffersEXT(1, &colour);
   glBindRenderbufferEXT(GL_RENDERBUFFER, colour);
   glRenderbufferStorageEXT(GL_RENDERBUFFER, GL_RGBA8, size, size);
   glFramebufferRenderbufferEXT(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);
   glViewport(0, 0, size, size);
}

unsigned use_program(const char *vertex, const char *fragment)
{
   GLuint program = glCreateProgram();
   for (unsigned i = 0; i < 2; i++) {
      GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
      glShaderSource(shader, 1, i ? &fragment : &vertex, NULL);
      glCompileShader(shader);
      glAttachShader(program, shader);
   }
   glLinkProgram(program);
   glUseProgram(program);
   return program;
}

double seconds_now(void)
{
   struct timespec now;
   clock_gettime(CLOCK_MONOTONIC, &now);
   return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
