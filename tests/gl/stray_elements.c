/* Draws that reach past the end of a buffer, or into one that is mapped, still show the rest. */
#include <string.h>

#include "fixture.h"

#define VERTEX                                         \
   "attribute vec4 place, tint; varying vec4 color;\n" \
   "void main() { gl_Position = place; color = tint; }"
#define FRAGMENT(term)                                                                     \
   "#ifdef GL_ES\n#extension GL_OES_standard_derivatives : enable\n#endif\n" ANY_PRECISION \
   "varying vec4 color; uniform float zero;\n"                                             \
   "void main() { gl_FragColor = vec4(color.r, 1.0, " term ", 1.0); }"

enum { PLACE, TINT };
enum { PLACES = 1, TINTS, INDICES };

static void fill_buffer(GLenum target, GLuint name, size_t size, const void *bytes)
{
   glBindBuffer(target, name);
   glBufferData(target, (GLsizeiptr)size, bytes, GL_STATIC_DRAW);
}

static void set_places(GLenum type, const void *pointer)
{
   glVertexAttribPointer(PLACE, 2, type, GL_FALSE, 0, pointer);
   glEnableVertexAttribArray(PLACE);
}

static void start(const char *fragment)
{
   GLuint program = assemble_program(VERTEX, fragment);
   glBindAttribLocation(program, PLACE, "place");
   glBindAttribLocation(program, TINT, "tint");
   link_and_use(program);
   fill_buffer(GL_ARRAY_BUFFER, PLACES, sizeof square, square);
   set_places(GL_FLOAT, NULL);
}

#define CHECK_DRAWS(command, red) \
   (glClear(GL_COLOR_BUFFER_BIT), command, CHECK_ERROR(GL_NO_ERROR), CHECK_PIXEL(12, 3, red, 1, 0))

static void draw_stray_indices(GLuint stray)
{
   const GLuint indices[] = {stray, stray, stray, 0, 1, 2, 2, 3, stray};
   glDrawElements(GL_TRIANGLES, COUNT_OF(indices), GL_UNSIGNED_INT, indices);
}

static void check_strays(void)
{
   const GLuint strays[] = {4, 900, 0x10000000, 0x7fffffff, 0xffffffff};
   for (size_t i = 0; i < COUNT_OF(strays); i++)
      CHECK_DRAWS(draw_stray_indices(strays[i]), 0);
   CHECK_DRAWS(glDrawArrays(GL_TRIANGLES, 0, INT32_MAX), 0);
   glDrawArrays(GL_TRIANGLES, INT32_MAX, INT32_MAX);
   CHECK_PIXEL(3, 12, 0, 0, 0);

   fill_buffer(GL_ELEMENT_ARRAY_BUFFER, INDICES, 3, (GLubyte[]){0, 1, 2});
   CHECK_DRAWS(glDrawElements(GL_TRIANGLES, INT32_MAX, GL_UNSIGNED_BYTE, NULL), 0);
   glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, (const void *)4000);
   if (epoxy_is_desktop_gl())
      CHECK_DRAWS(glDrawRangeElements(GL_TRIANGLES, 0, ~0u, 3, GL_UNSIGNED_BYTE, NULL), 0);
   glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
}

static void on_the_cpu(void)
{
   start(FRAGMENT("zero * dFdx(color.g + gl_FragCoord.z)"));
   check_strays();

   glBindBuffer(GL_ARRAY_BUFFER, 0);
   set_places(GL_FLOAT, square);
   CHECK_DRAWS(draw_stray_indices(0xffffffff), 0);
}

static void one_short_array(void)
{
   start(FRAGMENT("zero * dFdx(color.g + gl_FragCoord.z)"));
   fill_buffer(GL_ARRAY_BUFFER, TINTS, 5, (GLubyte[]){255, 255, 255, 255, 255});
   glVertexAttribPointer(TINT, 2, GL_UNSIGNED_BYTE, GL_TRUE, 0, NULL);
   glEnableVertexAttribArray(TINT);
   glDrawArrays(GL_TRIANGLE_FAN, 0, 4);
   CHECK_PIXEL(8, 0, 15.5f / 16, 1, 0);
   CHECK_PIXEL(8, 15, 0.5f / 16, 1, 0);
}

static void in_converted_arrays(void)
{
   enum { ONE = 0x3c00, MINUS = 0xbc00 };
   const GLushort halves[] = {MINUS, MINUS, ONE, MINUS, ONE, ONE, MINUS, ONE};
   start(FRAGMENT("zero"));
   fill_buffer(GL_ARRAY_BUFFER, PLACES, sizeof halves, halves);
   set_places(epoxy_is_desktop_gl() ? GL_HALF_FLOAT : GL_HALF_FLOAT_OES, NULL);
   check_strays();
}

static void in_display_lists(void)
{
   start(FRAGMENT("zero"));
   glNewList(1, GL_COMPILE);
   draw_stray_indices(0xffffffff);
   glDrawArrays(GL_TRIANGLES, 3, INT32_MAX);
   glEndList();
   CHECK_DRAWS(glCallList(1), 0);
}

static void mapped_buffers(void)
{
   start(FRAGMENT("zero * dFdx(color.g + gl_FragCoord.z)"));
   fill_buffer(GL_ARRAY_BUFFER, PLACES, sizeof square, NULL);
   fill_buffer(GL_ELEMENT_ARRAY_BUFFER, INDICES, 4, (GLubyte[]){3, 0, 1, 2});
   memcpy(glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY), square, sizeof square);
   glMapBuffer(GL_ELEMENT_ARRAY_BUFFER, GL_READ_ONLY);
   CHECK_DRAWS(glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, (const void *)1), 0);
   CHECK(glUnmapBuffer(GL_ARRAY_BUFFER) && glUnmapBuffer(GL_ELEMENT_ARRAY_BUFFER));
}

const struct test tests[] = {
   TEST(on_the_cpu),
   ES_TEST(on_the_cpu),
   TEST(one_short_array),
   TEST(in_converted_arrays),
   ES_TEST(in_converted_arrays),
   TEST(in_display_lists),
   TEST(mapped_buffers),
   {0},
};
