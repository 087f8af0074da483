/*
 * textures target|atlas: an ordinary OpenGL 2.1 program that changes a texture between the draws
 * that sample it. It prints the seconds for a step, the colour that the last one left, and a name.
 */
#include <epoxy/gl.h>

#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "window.h"

enum { TARGET_SIZE = 512, FRAMES = 10, BATCHES = 8 };
enum {
   ATLAS_SIZE = 2048,
   GLYPH_SIZE = 16,
   GLYPHS = 500,
   GLYPHS_IN_A_ROW = ATLAS_SIZE / GLYPH_SIZE
};

#define SAMPLING                                                  \
   "uniform sampler2D image; uniform vec3 part; varying vec2 at;" \
   "void main() { gl_FragColor = texture2D(image, part.xy + part.z * at); }"
#define VERTEX_SHADER \
   "varying vec2 at; void main() { gl_Position = gl_Vertex; at = 0.5 * gl_Vertex.xy + 0.5; }"

static GLuint make_texture(GLenum format, int size, const void *texels)
{
   GLuint texture;
   glGenTextures(1, &texture);
   glBindTexture(GL_TEXTURE_2D, texture);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
   glTexImage2D(GL_TEXTURE_2D, 0, format, size, size, 0, format, GL_UNSIGNED_BYTE, texels);
   return texture;
}

static GLuint make_framebuffer(GLuint texture)
{
   GLuint framebuffer, depth;
   glGenRenderbuffersEXT(1, &depth);
   glBindRenderbufferEXT(GL_RENDERBUFFER, depth);
   glRenderbufferStorageEXT(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, TARGET_SIZE, TARGET_SIZE);
   glGenFramebuffersEXT(1, &framebuffer);
   glBindFramebufferEXT(GL_FRAMEBUFFER, framebuffer);
   glFramebufferTexture2DEXT(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
   glFramebufferRenderbufferEXT(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
   return framebuffer;
}

static void clear_and_fill(GLuint framebuffer)
{
   glBindFramebufferEXT(GL_FRAMEBUFFER, framebuffer);
   glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
   glRectf(-1, -1, 1, 1);
}

/* A frame draws into a texture, and then shows it in the window. */
static double time_target(void)
{
   open_window(TARGET_SIZE);
   if (!epoxy_has_gl_extension("GL_EXT_framebuffer_object"))
      errx(EXIT_FAILURE, "there are no framebuffer objects");
   GLuint framebuffer = make_framebuffer(make_texture(GL_RGBA, TARGET_SIZE, NULL));
   GLuint painting =
      use_program(VERTEX_SHADER, "uniform float red; varying vec2 at;"
                                 "void main() { gl_FragColor = vec4(red, 0.4 * at, 1); }");
   GLuint showing = use_program(VERTEX_SHADER, SAMPLING);
   GLint red = glGetUniformLocation(painting, "red");
   glUniform3f(glGetUniformLocation(showing, "part"), 0, 0, 1);
   glEnable(GL_DEPTH_TEST);

   double fastest = INFINITY;
   for (unsigned batch = 0; batch < BATCHES; batch++) {
      double start = seconds_now();
      for (unsigned frame = 1; frame <= FRAMES; frame++) {
         glUseProgram(painting);
         glUniform1f(red, (GLfloat)frame / FRAMES);
         clear_and_fill(framebuffer);
         glUseProgram(showing);
         clear_and_fill(0);
         glFinish();
      }
      fastest = fmin(fastest, seconds_now() - start);
   }
   return fastest / FRAMES;
}

/* Each glyph is drawn as soon as it is in the atlas. */
static double time_atlas(void)
{
   static GLubyte blank[ATLAS_SIZE * ATLAS_SIZE];
   open_window(GLYPH_SIZE);
   make_texture(GL_LUMINANCE, ATLAS_SIZE, blank);
   GLint part = glGetUniformLocation(use_program(VERTEX_SHADER, SAMPLING), "part");
   glRectf(-1, -1, 1, 1); /* so that compiling does not count */
   glFinish();

   double start = seconds_now();
   for (int i = 0; i < GLYPHS; i++) {
      GLubyte glyph[GLYPH_SIZE * GLYPH_SIZE];
      memset(glyph, i % 256, sizeof glyph);
      int x = i % GLYPHS_IN_A_ROW * GLYPH_SIZE, y = i / GLYPHS_IN_A_ROW * GLYPH_SIZE;
      glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, GLYPH_SIZE, GLYPH_SIZE, GL_LUMINANCE,
                      GL_UNSIGNED_BYTE, glyph);
      glUniform3f(part, (GLfloat)x / ATLAS_SIZE, (GLfloat)y / ATLAS_SIZE, 1.0f / GLYPHS_IN_A_ROW);
      glRectf(-1, -1, 1, 1);
   }
   glFinish();
   return seconds_now() - start;
}

int main(int argc, char **argv)
{
   bool is_atlas = argc == 2 && !strcmp(argv[1], "atlas");
   if (!is_atlas && (argc != 2 || strcmp(argv[1], "target")))
      errx(EXIT_FAILURE, "usage: textures target|atlas");
   double seconds = is_atlas ? time_atlas() : time_target();
   GLubyte color[4];
   glReadPixels(GLYPH_SIZE / 2, GLYPH_SIZE / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, color);
   if (glGetError())
      errx(EXIT_FAILURE, "drawing failed");
   printf("%.12f %02x%02x%02x %s\n", seconds, color[0], color[1], color[2], argv[1]);
   close_context();
   return EXIT_SUCCESS;
}
