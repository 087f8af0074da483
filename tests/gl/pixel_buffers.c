/* Each command that takes or returns pixels, with a pixel buffer object. */
#include <string.h>

#include "targets.h"

enum { OFFSET = 8, CAPACITY = OFFSET + 256 };
#define IN_BUFFER ((void *)OFFSET)
#define AS_BYTES GL_RGBA, GL_UNSIGNED_BYTE

static GLubyte bytes[CAPACITY - OFFSET];

/* Binds one buffer for unpacking, with `bytes` at the offset, and a blank one for packing. */
static void start(void)
{
   static const GLubyte blank[CAPACITY];
   for (size_t i = 0; i < sizeof bytes; i++)
      bytes[i] = i * i * 37 + i + 1;
   glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 1);
   glBufferData(GL_PIXEL_UNPACK_BUFFER, CAPACITY, blank, GL_STREAM_DRAW);
   glBufferSubData(GL_PIXEL_UNPACK_BUFFER, OFFSET, sizeof bytes, bytes);
   glBindBuffer(GL_PIXEL_PACK_BUFFER, 2);
   glBufferData(GL_PIXEL_PACK_BUFFER, CAPACITY, blank, GL_STREAM_READ);
}

/* Whether just so many of `bytes` have arrived in the other buffer. Then starts again. */
static bool has_packed(size_t count)
{
   const GLubyte *packed = glMapBuffer(GL_PIXEL_PACK_BUFFER, GL_READ_ONLY);
   bool is_right = packed && !memcmp(packed + OFFSET, bytes, count) && !packed[OFFSET - 1] &&
                   !packed[OFFSET + count];
   glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
   start();
   return is_right;
}

static bool texture_holds(GLenum target, size_t count)
{
   glGetTexImage(target, 0, AS_BYTES, IN_BUFFER);
   return has_packed(count);
}

static void check_images(int size)
{
   const size_t row = 4 * (size_t)size;
   glTexImage1D(GL_TEXTURE_1D, 0, GL_RGBA8, size, 0, AS_BYTES, IN_BUFFER);
   CHECK(texture_holds(GL_TEXTURE_1D, row));
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size, 2, 0, AS_BYTES, IN_BUFFER);
   CHECK(texture_holds(GL_TEXTURE_2D, 2 * row));
   glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, size, 2, 2, 0, AS_BYTES, IN_BUFFER);
   CHECK(texture_holds(GL_TEXTURE_3D, 4 * row));

   /* A null pointer is the offset zero. */
   glTexImage1D(GL_TEXTURE_1D, 0, GL_RGBA8, size, 0, AS_BYTES, NULL);
   glTexSubImage1D(GL_TEXTURE_1D, 0, 0, size, AS_BYTES, IN_BUFFER);
   CHECK(texture_holds(GL_TEXTURE_1D, row));
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size, 2, 0, AS_BYTES, NULL);
   glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size, 2, AS_BYTES, IN_BUFFER);
   CHECK(texture_holds(GL_TEXTURE_2D, 2 * row));
   glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, size, 2, 2, 0, AS_BYTES, NULL);
   glTexSubImage3D(GL_TEXTURE_3D, 0, 0, 0, 0, size, 2, 2, AS_BYTES, IN_BUFFER);
   CHECK(texture_holds(GL_TEXTURE_3D, 4 * row));
}

static void images(void)
{
   start();
   check_images(4);
   check_images(3);
}

static void offset_zero_with_skipped_pixels(void)
{
   start();
   glPixelStorei(GL_UNPACK_SKIP_PIXELS, OFFSET / 4);
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 4, 1, 0, AS_BYTES, NULL);
   glPixelStorei(GL_PACK_SKIP_PIXELS, OFFSET / 4);
   glGetTexImage(GL_TEXTURE_2D, 0, AS_BYTES, NULL);
   CHECK(has_packed(16));
}

static void compressed_images(void)
{
   const GLenum format = GL_COMPRESSED_RGB_S3TC_DXT1_EXT;
   start();
   glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, 8, 4, 0, 16, IN_BUFFER);
   glGetCompressedTexImage(GL_TEXTURE_2D, 0, IN_BUFFER);
   CHECK(has_packed(16));
   glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, 8, 4, 0, 16, NULL);
   glCompressedTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 8, 4, format, 16, IN_BUFFER);
   glGetCompressedTexImage(GL_TEXTURE_2D, 0, IN_BUFFER);
   CHECK(has_packed(16));
}

static void rectangles(void)
{
   start();
   glWindowPos2i(1, 1);
   glDrawPixels(3, 2, AS_BYTES, IN_BUFFER);
   glReadPixels(1, 1, 3, 2, AS_BYTES, IN_BUFFER);
   CHECK(has_packed(24));
   glDrawPixels(4, 2, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, IN_BUFFER);
   glReadPixels(1, 1, 4, 2, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, IN_BUFFER);
   CHECK(has_packed(8));
}

static void bitmaps_and_stipples(void)
{
   start();
   glPolygonStipple(IN_BUFFER);
   glGetPolygonStipple(IN_BUFFER);
   CHECK(has_packed(128));

   glBufferSubData(GL_PIXEL_UNPACK_BUFFER, OFFSET, 1, (GLubyte[]){0x0f});
   glWindowPos2i(0, 0);
   glBitmap(8, 1, 0, 0, 0, 0, IN_BUFFER);
   glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
   CHECK_BOX(BOX(0, 0, 4, 1), 0);
   CHECK_BOX(BOX(4, 0, 4, 1), WHITE);
}

static void pixel_maps(void)
{
   start();
   glPixelMapusv(GL_PIXEL_MAP_I_TO_I, 4, IN_BUFFER);
   glGetPixelMapusv(GL_PIXEL_MAP_I_TO_I, IN_BUFFER);
   CHECK(has_packed(8));

   const GLfloat given[] = {0.25f, 0.75f};
   GLfloat got[2] = {0};
   glBufferSubData(GL_PIXEL_UNPACK_BUFFER, OFFSET, sizeof given, given);
   glPixelMapfv(GL_PIXEL_MAP_R_TO_R, 2, IN_BUFFER);
   glGetPixelMapfv(GL_PIXEL_MAP_R_TO_R, IN_BUFFER);
   glGetBufferSubData(GL_PIXEL_PACK_BUFFER, OFFSET, sizeof got, got);
   CHECK(got[0] == given[0] && got[1] == given[1]);
}

static void errors(void)
{
   start();
   glReadPixels(0, 0, 16, 16, AS_BYTES, IN_BUFFER);
   CHECK_ERROR(GL_INVALID_OPERATION);
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 16, 16, 0, AS_BYTES, IN_BUFFER);
   CHECK_ERROR(GL_INVALID_OPERATION);
   glDrawPixels(65, 1, AS_BYTES, IN_BUFFER);
   CHECK_ERROR(GL_INVALID_OPERATION);
   glDrawPixels(64, 1, AS_BYTES, IN_BUFFER);
   CHECK_ERROR(GL_NO_ERROR);
   glMapBuffer(GL_PIXEL_UNPACK_BUFFER, GL_WRITE_ONLY);
   glDrawPixels(1, 1, AS_BYTES, IN_BUFFER);
   CHECK_ERROR(GL_INVALID_OPERATION);
   glUnmapBuffer(GL_PIXEL_UNPACK_BUFFER);
}

static void list_keeps_the_pixels(void)
{
   start();
   glNewList(1, GL_COMPILE);
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 3, 2, 0, AS_BYTES, IN_BUFFER);
   glEndList();
   glBufferData(GL_PIXEL_UNPACK_BUFFER, 1, NULL, GL_STREAM_DRAW);
   glCallList(1);
   CHECK(texture_holds(GL_TEXTURE_2D, 24));
}

static void bindings(void)
{
   start();
   glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT);
   glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
   glPopClientAttrib();
   CHECK_EQUAL(integer(GL_PIXEL_UNPACK_BUFFER_BINDING), 1);
   glDeleteBuffers(1, &(GLuint){2});
   CHECK_EQUAL(integer(GL_PIXEL_PACK_BUFFER_BINDING), 0);
}

static void pixels_become_vertices(void)
{
   start();
   clear_to(GREEN);
   glReadPixels(0, 0, 4, 1, AS_BYTES, IN_BUFFER);
   glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
   clear_to(BLACK);
   glBindBuffer(GL_ARRAY_BUFFER, 2);
   glColorPointer(4, GL_UNSIGNED_BYTE, 0, IN_BUFFER);
   glEnableClientState(GL_COLOR_ARRAY);
   draw_square();
   CHECK_BOX(WINDOW, GREEN);
}

const struct test tests[] = {
   TEST(images),
   TEST(offset_zero_with_skipped_pixels),
   TEST(compressed_images),
   TEST(rectangles),
   TEST(bitmaps_and_stipples),
   TEST(pixel_maps),
   TEST(errors),
   TEST(list_keeps_the_pixels),
   TEST(bindings),
   TEST(pixels_become_vertices),
   {0},
};
