/* The layer copies a texture or a buffer only once the CPU needs it, and then only what changes. */
#include <malloc.h>
#include <stdlib.h>

#include "../driver/counters.h"
#include "targets.h"

enum { SIDE = 1024, GLYPH = 16 };

#define SAMPLE(term)                                                                          \
   "uniform sampler2D image; uniform vec2 at; void main() { gl_FragColor = texture2D(image, " \
   "at" term "); }"
#define ON_THE_CPU " + dFdx(floor(gl_FragCoord.zz / 64.0))"

static size_t memory_in_use(void)
{
   struct mallinfo2 heap = mallinfo2();
   return heap.uordblks + heap.hblkhd;
}

static void define_atlas(void)
{
   static const GLubyte zeros[SIDE * SIDE][4];
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SIDE, SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, zeros);
}

static void add_and_show_glyph(int index)
{
   GLubyte texels[GLYPH * GLYPH][3] = {0};
   for (size_t i = 0; i < COUNT_OF(texels); i++)
      texels[i][index % 3] = 255;
   glTexSubImage2D(GL_TEXTURE_2D, 0, index * GLYPH, GLYPH, GLYPH, GLYPH, GL_RGB, GL_UNSIGNED_BYTE,
                   texels);
   glUniform2f(uniform("at"), (index + 0.5f) * GLYPH / SIDE, 1.5f * GLYPH / SIDE);
   draw_square();
   CHECK_COLOR(index % 3 == 0, index % 3 == 1, index % 3 == 2);
}

static void the_host_alone_has_what_it_samples(void)
{
   use_program(PLAIN_VERTEX, SAMPLE(""));
   make_texture(GL_TEXTURE_2D);
   define_atlas();
   add_and_show_glyph(0); /* so that the driver has compiled what it needs */
   size_t before = memory_in_use();
   long read = oldgl_count(OLDGL_TEXELS_READ);
   make_texture(GL_TEXTURE_2D);
   define_atlas();
   add_and_show_glyph(1);
   CHECK_EQUAL(oldgl_count(OLDGL_TEXELS_READ), read);
   CHECK(memory_in_use() < before + SIDE * SIDE * 4 * 5 / 4);
}

static void a_glyph_costs_its_own_size(void)
{
   use_program(PLAIN_VERTEX, SAMPLE(ON_THE_CPU));
   make_texture(GL_TEXTURE_2D);
   define_atlas();
   add_and_show_glyph(0);
   long read = oldgl_count(OLDGL_TEXELS_READ);
   for (int i = 1; i <= 10; i++)
      add_and_show_glyph(i);
   CHECK(oldgl_count(OLDGL_TEXELS_READ) - read <= 10L * GLYPH * GLYPH);
}

static void attached_depth_is_read_when_it_changes(void)
{
   make_programs();
   make_target(SURFACE_SIZE, SURFACE_SIZE, GL_NONE);
   GLuint depths = make_texture(GL_TEXTURE_2D);
   glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, SURFACE_SIZE, SURFACE_SIZE, 0,
                GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, NULL);
   glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depths, 0);
   glViewport(0, 0, SURFACE_SIZE, SURFACE_SIZE);
   use_program(PLAIN_VERTEX, SAMPLE(ON_THE_CPU));
   glEnable(GL_DEPTH_TEST);
   for (int quarters = 4; quarters > 2; quarters--) {
      float depth = (float)quarters / 4;
      long read = oldgl_count(OLDGL_TEXELS_READ);
      glDepthMask(true);
      glClearDepth(depth);
      glClear(GL_DEPTH_BUFFER_BIT);
      glDepthMask(false);
      for (int i = 0; i < 5; i++)
         draw_square();
      CHECK_COLOR(depth, depth, depth);
      CHECK_EQUAL(oldgl_count(OLDGL_TEXELS_READ) - read, SURFACE_SIZE * SURFACE_SIZE);
   }
}

static void a_buffer_is_read_once(void)
{
   use_program(PLAIN_VERTEX,
               "void main() { gl_FragColor = vec4(1.0 + dFdx(floor(gl_FragCoord.z / 64.0))); }");
   glBindBuffer(GL_ARRAY_BUFFER, 1);
   glBufferData(GL_ARRAY_BUFFER, sizeof square, (GLfloat[4][2]){0}, GL_STREAM_DRAW);
   glVertexPointer(2, GL_FLOAT, 0, NULL);
   glEnableClientState(GL_VERTEX_ARRAY);
   glDrawArrays(GL_QUADS, 0, 4);
   long read = oldgl_count(OLDGL_BUFFER_BYTES_READ);
   for (int way = 0; way < 3; way++) {
      glBufferData(GL_ARRAY_BUFFER, sizeof square, way ? NULL : square, GL_STREAM_DRAW);
      if (way == 1)
         glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof square, square);
      GLfloat *mapped = way == 2 ? glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY) : NULL;
      for (unsigned i = 0; mapped && i < 8; i++)
         mapped[i] = square[i / 2][i % 2];
      CHECK(!mapped || glUnmapBuffer(GL_ARRAY_BUFFER));
      glClear(GL_COLOR_BUFFER_BIT);
      glDrawArrays(GL_QUADS, 0, 4);
      CHECK_COLOR(1, 1, 1);
   }
   CHECK_EQUAL(oldgl_count(OLDGL_BUFFER_BYTES_READ), read);
}

const struct test tests[] = {
   TEST(the_host_alone_has_what_it_samples),
   TEST(a_glyph_costs_its_own_size),
   TEST(attached_depth_is_read_when_it_changes),
   TEST(a_buffer_is_read_once),
   {0},
};
