#include "window.h"

#include <epoxy/gl.h>

#include <GLFW/glfw3.h>
#include <err.h>
#include <stdlib.h>

void open_context(int size)
{
   if (!glfwInit())
      errx(EXIT_FAILURE, "there is no display");
   glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
   glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 2);
   glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 1);
   GLFWwindow *window = glfwCreateWindow(1, 1, "arbsl benchmark", NULL, NULL);
   if (!window)
      errx(EXIT_FAILURE, "the driver gives no OpenGL 2.1 context");
   glfwMakeContextCurrent(window);

   GLuint framebuffer, colour;
   glGenFramebuffersEXT(1, &framebuffer);
   glBindFramebufferEXT(GL_FRAMEBUFFER, framebuffer);
   glGenRenderbuffersEXT(1, &colour);
   glBindRenderbufferEXT(GL_RENDERBUFFER, colour);
   glRenderbufferStorageEXT(GL_RENDERBUFFER, GL_RGBA8, size, size);
   glFramebufferRenderbufferEXT(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);
   glViewport(0, 0, size, size);
}
