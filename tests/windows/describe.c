/* Prints what a plain context is, clears it, and shades on the CPU if it can. For test_dll.py. */
#include <stdio.h>
#include <stdlib.h>

#include "window.h"

static void draw_with_derivatives(void)
{
   const char *source =
      "void main() { gl_FragColor = vec4(0, 0, dFdx(gl_FragCoord.x + gl_FragCoord.z), 1); }";
   GLuint program = glCreateProgram(), shader = glCreateShader(GL_FRAGMENT_SHADER);
   glShaderSource(shader, 1, &source, NULL);
   glCompileShader(shader);
   glAttachShader(program, shader);
   glLinkProgram(program);
   glUseProgram(program);
   glRectf(-1, -1, 1, 1);
}

int main(void)
{
   HDC dc = open_window(4, 4);
   HGLRC context = wglCreateContext(dc);
   if (!context || !wglMakeCurrent(dc, context))
      return EXIT_FAILURE;
   glClearColor(1, 0, 0, 1);
   glClear(GL_COLOR_BUFFER_BIT);
   if (epoxy_has_gl_extension("GL_ARB_fragment_shader"))
      draw_with_derivatives();
   GLubyte pixel[3];
   glReadPixels(1, 1, 1, 1, GL_RGB, GL_UNSIGNED_BYTE, pixel);
   printf("version %s\npixel %d %d %d\nextensions %s\n", glGetString(GL_VERSION), pixel[0],
          pixel[1], pixel[2], glGetString(GL_EXTENSIONS));
   return SwapBuffers(dc) && wglDeleteContext(context) ? EXIT_SUCCESS : EXIT_FAILURE;
}
