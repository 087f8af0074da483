/* Framebuffer objects and flat rectangles, in the commands that OpenGL and OpenGL ES share. */
#ifndef TESTS_GL_TARGETS_H
#define TESTS_GL_TARGETS_H

#include <stdint.h>

#include "fixture.h"

typedef uint32_t rgba; /* 0xRRGGBBAA */

#define BLACK 0x000000ffu
#define RED 0xff0000ffu
#define GREEN 0x00ff00ffu
#define BLUE 0x0000ffffu
#define YELLOW 0xffff00ffu
#define WHITE 0xffffffffu

struct box {
   int x, y, width, height;
};

#define BOX(...) ((struct box){__VA_ARGS__})
#define WINDOW BOX(0, 0, SURFACE_SIZE, SURFACE_SIZE)

/* Every pixel of the box, to within 2 in 255. */
#define CHECK_BOX(box, color) check_box(__LINE__, box, color)
#define CHECK_COMPLETE() \
   CHECK_EQUAL(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE)

bool check_box(int line, struct box box, rgba expected);

/* Each test calls it before it draws. */
void make_programs(void);
/* Each of these that takes a box leaves the viewport there. */
void fill(struct box box, rgba color);
void fill_at_depth(struct box box, rgba color, float depth);
/* The box's quarters become red, green, blue and yellow, in rows from the lower left. */
void fill_quarters(struct box box);
#define CHECK_QUARTERS(box, ...) check_quarters(__LINE__, box, (const rgba[4]){__VA_ARGS__})
void check_quarters(int line, struct box box, const rgba expected[4]);
/* Stretches a 2D texture over the box, and leaves it bound. */
void show(struct box box, GLuint texture);
/* Also clears depth and stencil. */
void clear_to(rgba color);

/* Bound, clamped to its edges, unfiltered, and with no image. */
GLuint make_texture(GLenum target);
GLuint make_renderbuffer(GLenum format, int width, int height);
/* Bound, with nothing attached. */
GLuint make_framebuffer(void);

struct target {
   GLuint framebuffer, texture;
   struct box whole;
};

/* Bound and black, with an RGBA texture, and a renderbuffer unless `depth_format` is GL_NONE. */
struct target make_target(int width, int height, GLenum depth_format);
void bind_framebuffer(GLuint framebuffer);

#endif
