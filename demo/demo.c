/*
 * demo [FILE.png]: an ordinary OpenGL 2.1 program, which knows nothing of arbsl. It animates until
 * its window is closed or, given a file name, saves one frame there.
 */
#include <epoxy/gl.h>

#include <GLFW/glfw3.h>
#include <err.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>

#include "util/file.h"

enum { WIDTH = 960, HEIGHT = 540, RINGS = 360, SIDES = 48, GRID_ATTRIBUTE = 0 };
enum { GRID_VERTICES = RINGS * (SIDES + 1) * 2 };

static GLuint compile(GLenum stage, const char *path)
{
   size_t length;
   char *source = file_read(path, &length);
   if (!source)
      err(EXIT_FAILURE, "%s", path);
   GLuint shader = glCreateShader(stage);
   glShaderSource(shader, 1, (const char **)&source, NULL);
   glCompileShader(shader);
   free(source);

   char log[4096] = "";
   glGetShaderInfoLog(shader, sizeof log, NULL, log);
   if (*log)
      warnx("%s:\n%s", path, log);
   return shader;
}

static GLuint link_with_sky(const char *vertex_path, const char *fragment_path)
{
   GLuint program = glCreateProgram();
   glAttachShader(program, compile(GL_VERTEX_SHADER, vertex_path));
   glAttachShader(program, compile(GL_FRAGMENT_SHADER, fragment_path));
   glAttachShader(program, compile(GL_FRAGMENT_SHADER, DEMO_FOLDER "/sky.frag"));
   glBindAttribLocation(program, GRID_ATTRIBUTE, "grid");
   glLinkProgram(program);

   GLint linked;
   char log[4096] = "";
   glGetProgramiv(program, GL_LINK_STATUS, &linked);
   glGetProgramInfoLog(program, sizeof log, NULL, log);
   if (!linked)
      errx(EXIT_FAILURE, "%s:\n%s", fragment_path, log);
   return program;
}

/* One strip over the unit square. The jumps between its rings have no area, flat or bent. */
static void bind_grid(void)
{
   static float grid[RINGS][SIDES + 1][2][2];
   for (int ring = 0; ring < RINGS; ring++) {
      for (int side = 0; side <= SIDES; side++) {
         for (int edge = 0; edge < 2; edge++) {
            grid[ring][side][edge][0] = (float)(ring + edge) / RINGS;
            grid[ring][side][edge][1] = (float)(ring % 2 ? SIDES - side : side) / SIDES;
         }
      }
   }
   GLuint buffer;
   glGenBuffers(1, &buffer);
   glBindBuffer(GL_ARRAY_BUFFER, buffer);
   glBufferData(GL_ARRAY_BUFFER, sizeof grid, grid, GL_STATIC_DRAW);
   glVertexAttribPointer(GRID_ATTRIBUTE, 2, GL_FLOAT, GL_FALSE, 0, NULL);
   glEnableVertexAttribArray(GRID_ATTRIBUTE);
}

static void place_camera(int width, int height, float time)
{
   double top = 0.32, right = top * width / (height ? height : 1);
   glViewport(0, 0, width, height);
   glMatrixMode(GL_PROJECTION);
   glLoadIdentity();
   glFrustum(-right, right, -top, top, 1, 20);
   glMatrixMode(GL_MODELVIEW);
   glLoadIdentity();
   glTranslatef(0, 0, -6.4f);
   glRotatef(20 * time, 0.2f, 1, 0.1f);
}

static void draw(GLuint knot, GLuint backdrop, float time)
{
   glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
   glEnable(GL_DEPTH_TEST);

   glUseProgram(knot);
   glUniform1f(glGetUniformLocation(knot, "time"), time);
   glDrawArrays(GL_TRIANGLE_STRIP, 0, GRID_VERTICES);

   glUseProgram(backdrop);
   glBegin(GL_TRIANGLE_STRIP);
   for (int corner = 0; corner < 4; corner++)
      glVertexAttrib2s(GRID_ATTRIBUTE, corner & 1, corner >> 1);
   glEnd();

   if (glGetError() != GL_NO_ERROR)
      errx(EXIT_FAILURE, "drawing failed");
}

static void save(const char *path, int width, int height)
{
   png_image image = {
      .version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGB};
   void *pixels = calloc((size_t)width * height, 3);
   if (!pixels)
      err(EXIT_FAILURE, "%s", path);
   glPixelStorei(GL_PACK_ALIGNMENT, 1);
   glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
   int bottom_up = -(int)PNG_IMAGE_ROW_STRIDE(image);
   if (!png_image_write_to_file(&image, path, 0, pixels, bottom_up, NULL))
      errx(EXIT_FAILURE, "%s: %s", path, image.message);
   free(pixels);
   printf("Saved %s\n", path);
}

static GLFWwindow *open_window(void)
{
   GLFWwindow *window = NULL;
   if (glfwInit()) {
      glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 2);
      glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 1);
      glfwWindowHint(GLFW_SAMPLES, 4);
      window = glfwCreateWindow(WIDTH, HEIGHT, "arbsl", NULL, NULL);
   }
   const char *cause;
   if (!window && glfwGetError(&cause))
      errx(EXIT_FAILURE, "%s", cause);
   glfwMakeContextCurrent(window);
   glfwSwapInterval(1);
   printf("OpenGL %s on %s\n", glGetString(GL_VERSION), glGetString(GL_RENDERER));
   return window;
}

int main(int argc, char **argv)
{
   const char *picture = argc > 1 ? argv[1] : NULL;
   GLFWwindow *window = open_window();
   GLuint knot = link_with_sky(DEMO_FOLDER "/knot.vert", DEMO_FOLDER "/knot.frag");
   GLuint backdrop = link_with_sky(DEMO_FOLDER "/backdrop.vert", DEMO_FOLDER "/backdrop.frag");
   bind_grid();

   while (!glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE)) {
      int width, height;
      float time = picture ? 1 : (float)glfwGetTime();
      glfwGetFramebufferSize(window, &width, &height);
      place_camera(width, height, time);
      draw(knot, backdrop, time);
      if (picture) {
         save(picture, width, height);
         break;
      }
      glfwSwapBuffers(window);
      glfwPollEvents();
   }
   glfwTerminate();
   return EXIT_SUCCESS;
}
