#include "targets.h"

#include <stdio.h>
#include <stdlib.h>

#define VERTEX                                                       \
   "attribute vec2 corner; uniform float depth; varying vec2 place;" \
   "void main() { gl_Position = vec4(corner, 2.0 * depth - 1.0, 1); place = 0.5 * corner + 0.5; }"

static GLuint filling, showing;

static GLubyte channel(rgba color, unsigned index)
{
   return color >> (24 - 8 * index);
}

bool check_box(int line, struct box box, rgba expected)
{
   int count = box.width * box.height, wrong = -1;
   GLubyte(*pixels)[4] = calloc(count, sizeof *pixels);
   if (!pixels)
      abort();
   glReadPixels(box.x, box.y, box.width, box.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
   for (int i = 0; i < 4 * count && wrong < 0; i++)
      if (abs(pixels[i / 4][i % 4] - channel(expected, i % 4)) > 2)
         wrong = i / 4;
   if (!check(line, wrong < 0, "the box's colour"))
      fprintf(stderr, "   (%d, %d) is %02x%02x%02x%02x, not %08x\n", box.x + wrong % box.width,
              box.y + wrong / box.width, pixels[wrong][0], pixels[wrong][1], pixels[wrong][2],
              pixels[wrong][3], expected);
   free(pixels);
   return wrong < 0;
}

static GLuint make_program(const char *fragment)
{
   GLuint program = assemble_program(VERTEX, fragment);
   glBindAttribLocation(program, 0, "corner");
   link_and_use(program);
   return program;
}

void make_programs(void)
{
   filling = make_program(ANY_PRECISION UNIFORM_FRAGMENT);
   showing = make_program(ANY_PRECISION "uniform sampler2D image; varying vec2 place;"
                                        "void main() { gl_FragColor = texture2D(image, place); }");
}

static void cover(struct box box)
{
   glViewport(box.x, box.y, box.width, box.height);
   glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, square);
   glEnableVertexAttribArray(0);
   glDrawArrays(GL_TRIANGLE_FAN, 0, COUNT_OF(square));
   glDisableVertexAttribArray(0);
}

#define FLOATS(color)                                                                  \
   channel(color, 0) / 255.0f, channel(color, 1) / 255.0f, channel(color, 2) / 255.0f, \
      channel(color, 3) / 255.0f

void fill_at_depth(struct box box, rgba color, float depth)
{
   glUseProgram(filling);
   glUniform4f(glGetUniformLocation(filling, "color"), FLOATS(color));
   glUniform1f(glGetUniformLocation(filling, "depth"), depth);
   cover(box);
}

void fill(struct box box, rgba color)
{
   fill_at_depth(box, color, 0.5f);
}

static struct box quarter(struct box box, int index)
{
   int left = box.width / 2, lower = box.height / 2;
   return BOX(box.x + index % 2 * left, box.y + index / 2 * lower,
              index % 2 ? box.width - left : left, index / 2 ? box.height - lower : lower);
}

void fill_quarters(struct box box)
{
   const rgba colors[] = {RED, GREEN, BLUE, YELLOW};
   for (int i = 0; i < 4; i++)
      fill(quarter(box, i), colors[i]);
}

void check_quarters(int line, struct box box, const rgba expected[4])
{
   for (int i = 0; i < 4; i++)
      check_box(line, quarter(box, i), expected[i]);
}

void show(struct box box, GLuint texture)
{
   glUseProgram(showing);
   glBindTexture(GL_TEXTURE_2D, texture);
   cover(box);
}

void clear_to(rgba color)
{
   glClearColor(FLOATS(color));
   glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

GLuint make_texture(GLenum target)
{
   GLuint texture;
   glGenTextures(1, &texture);
   glBindTexture(target, texture);
   glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
   glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
   glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
   glTexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
   return texture;
}

GLuint make_renderbuffer(GLenum format, int width, int height)
{
   GLuint renderbuffer;
   glGenRenderbuffers(1, &renderbuffer);
   glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
   glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
   return renderbuffer;
}

void bind_framebuffer(GLuint framebuffer)
{
   glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

GLuint make_framebuffer(void)
{
   GLuint framebuffer;
   glGenFramebuffers(1, &framebuffer);
   bind_framebuffer(framebuffer);
   return framebuffer;
}

struct target make_target(int width, int height, GLenum depth_format)
{
   struct target target = {make_framebuffer(), make_texture(GL_TEXTURE_2D), {0, 0, width, height}};
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
   glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.texture, 0);
   GLenum point = depth_format == GL_DEPTH24_STENCIL8 ? GL_DEPTH_STENCIL_ATTACHMENT
                  : depth_format == GL_STENCIL_INDEX8 ? GL_STENCIL_ATTACHMENT
                                                      : GL_DEPTH_ATTACHMENT;
   if (depth_format)
      glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER,
                                make_renderbuffer(depth_format, width, height));
   CHECK_COMPLETE();
   clear_to(BLACK);
   return target;
}
