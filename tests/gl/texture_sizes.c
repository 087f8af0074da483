/* Textures whose sizes are not powers of two, which the layer stretches on a bare host. */
#include <string.h>

#include "fixture.h"

enum { WIDTH = 13, HEIGHT = 11 };

static GLubyte picture[HEIGHT][WIDTH][3];

static void set_filters(GLenum target, GLenum filter)
{
   glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
   glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
}

static void load_picture(void)
{
   for (size_t i = 0; i < sizeof picture; i++)
      ((GLubyte *)picture)[i] = i * i * 37 + i;
   glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
   glBindTexture(GL_TEXTURE_2D, 1);
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, WIDTH, HEIGHT, 0, GL_RGB, GL_UNSIGNED_BYTE, picture);
   set_filters(GL_TEXTURE_2D, GL_LINEAR);
}

/* The whole texture covers this many pixels. */
static void draw_at_size(GLfloat width, GLfloat height)
{
   use_program(PLAIN_VERTEX,
               "uniform sampler2D image; uniform vec2 size;"
               "void main() { gl_FragColor = texture2D(image, gl_FragCoord.xy / size); }");
   glUniform2f(uniform("size"), width, height);
   draw_square();
}

static bool shows_picture(void)
{
   GLubyte drawn[HEIGHT][WIDTH][3];
   draw_at_size(WIDTH, HEIGHT);
   glPixelStorei(GL_PACK_ALIGNMENT, 1);
   glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_UNSIGNED_BYTE, drawn);
   return !memcmp(drawn, picture, sizeof picture);
}

static void exact_at_its_own_size(void)
{
   load_picture();
   CHECK(shows_picture());
   set_filters(GL_TEXTURE_2D, GL_NEAREST);
   CHECK(shows_picture());
}

static void magnified(void)
{
   glTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE, 3, 1, 0, GL_LUMINANCE, GL_UNSIGNED_BYTE,
                (GLubyte[]){0, 51, 255});
   set_filters(GL_TEXTURE_2D, GL_LINEAR);
   draw_at_size(15, 1);
   CHECK_PIXEL(4, 0, 0.08f, 0.08f, 0.08f);
   set_filters(GL_TEXTURE_2D, GL_NEAREST);
   draw_at_size(15, 1);
   CHECK_PIXEL(4, 0, 0, 0, 0);
}

static void parts_change(void)
{
   load_picture();
   for (unsigned y = 8; y < HEIGHT; y++)
      memset(picture[y][4], 200, 5 * sizeof **picture);
   glPixelStorei(GL_UNPACK_ROW_LENGTH, WIDTH);
   glTexSubImage2D(GL_TEXTURE_2D, 0, 4, 8, 5, 3, GL_RGB, GL_UNSIGNED_BYTE, picture[8][4]);
   CHECK_EQUAL(integer(GL_UNPACK_ROW_LENGTH), WIDTH);
   CHECK(shows_picture());
   glTexSubImage2D(GL_TEXTURE_2D, 0, 12, 0, 2, 1, GL_RGB, GL_UNSIGNED_BYTE, picture);
   CHECK_ERROR(GL_INVALID_VALUE);

   glBindTexture(GL_TEXTURE_2D, 2);
   set_filters(GL_TEXTURE_2D, GL_LINEAR);
   glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 0, 0, WIDTH, HEIGHT, 0);
   glClear(GL_COLOR_BUFFER_BIT);
   glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 2, 0, 0, WIDTH, 1);
   memset(picture[2], 0, sizeof *picture);
   CHECK(shows_picture());
}

static GLint width_of(GLenum target)
{
   GLint width = -1;
   glGetTexLevelParameteriv(target, 0, GL_TEXTURE_WIDTH, &width);
   return width;
}

static void reads_back_as_given(void)
{
   GLubyte read[HEIGHT][WIDTH][3];
   load_picture();
   CHECK_EQUAL(width_of(GL_TEXTURE_2D), WIDTH);
   glPixelStorei(GL_PACK_ALIGNMENT, 1);
   glGetTexImage(GL_TEXTURE_2D, 0, GL_RGB, GL_UNSIGNED_BYTE, read);
   CHECK(!memcmp(read, picture, sizeof picture));

   glTexImage2D(GL_PROXY_TEXTURE_2D, 0, GL_RGB, WIDTH, HEIGHT, 0, GL_RGB, GL_FLOAT, NULL);
   CHECK_EQUAL(width_of(GL_PROXY_TEXTURE_2D), WIDTH);
   glTexImage2D(GL_PROXY_TEXTURE_2D, 0, GL_RGB, 1000001, HEIGHT, 0, GL_RGB, GL_FLOAT, NULL);
   CHECK_EQUAL(width_of(GL_PROXY_TEXTURE_2D), 0);
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 4, 4, 0, GL_RGB, GL_FLOAT, NULL);
   CHECK_EQUAL(width_of(GL_TEXTURE_2D), 4);
   load_picture();
   glDeleteTextures(1, &(GLuint){1});
   glBindTexture(GL_TEXTURE_2D, 1);
   CHECK_EQUAL(width_of(GL_TEXTURE_2D), 0);
}

static void check_mipmaps(const GLint order[3])
{
   GLubyte texels[7 * 8];
   for (unsigned i = 0; i < 3; i++) {
      GLint level = order[i];
      memset(texels, 255 - 51 * level, sizeof texels);
      glTexImage2D(GL_TEXTURE_2D, level, GL_LUMINANCE, 7 >> level, 7 >> level, 0, GL_LUMINANCE,
                   GL_UNSIGNED_BYTE, texels);
   }
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
   for (GLint level = 0; level < 4; level++) {
      GLfloat size = 7.0f / (1 << level), shade = 1 - 0.2f * MIN2(level, 2);
      draw_at_size(size, size);
      CHECK_COLOR(shade, shade, shade);
   }
}

static void own_mipmaps(void)
{
   static const GLint orders[][3] = {{0, 1, 2}, {2, 1, 0}, {2, 0, 1}};
   for (unsigned i = 0; i < COUNT_OF(orders); i++) {
      glBindTexture(GL_TEXTURE_2D, i);
      check_mipmaps(orders[i]);
   }
}

static void other_targets(void)
{
   GLfloat texels[3][3][3] = {[1][1][1] = 0.2f, [1][2][1] = 0.6f, [2][1][1] = 1};
   glTexImage1D(GL_TEXTURE_1D, 0, GL_RGB, 3, 0, GL_RED, GL_FLOAT, texels[1][1]);
   set_filters(GL_TEXTURE_1D, GL_LINEAR);
   glActiveTexture(GL_TEXTURE1);
   glTexImage3D(GL_TEXTURE_3D, 0, GL_RGB, 3, 3, 3, 0, GL_GREEN, GL_FLOAT, texels);
   set_filters(GL_TEXTURE_3D, GL_LINEAR);
   glActiveTexture(GL_TEXTURE2);
   for (GLenum face = 0; face < 6; face++)
      glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGB, 3, 3, 0, GL_BLUE, GL_FLOAT,
                   texels[face % 3]);
   set_filters(GL_TEXTURE_CUBE_MAP, GL_LINEAR);
   use_program(PLAIN_VERTEX,
               "uniform sampler1D line; uniform sampler3D block; uniform samplerCube cube;"
               "void main() { gl_FragColor = texture1D(line, 0.5) +"
               "texture3D(block, vec3(0.5, 2.5 / 3.0, 0.5)) + textureCube(cube, vec3(0, 1, 0)); }");
   glUniform1i(uniform("block"), 1);
   glUniform1i(uniform("cube"), 2);
   draw_square();
   CHECK_COLOR(0.2f, 0.6f, 1);
}

static void compressed(void)
{
   /* Two blocks, of which every texel has the first colour: red, then blue. */
   static const GLushort blocks[2][4] = {{0xf800}, {0x001f}};
   glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RGB_S3TC_DXT1_EXT, 6, 3, 0, sizeof blocks,
                          blocks);
   set_filters(GL_TEXTURE_2D, GL_LINEAR);
   draw_at_size(6, 3);
   CHECK_PIXEL(3, 2, 1, 0, 0);
   CHECK_PIXEL(4, 2, 0, 0, 1);
}

const struct test tests[] = {
   TEST(exact_at_its_own_size), TEST(magnified),     TEST(parts_change), TEST(reads_back_as_given),
   TEST(own_mipmaps),           TEST(other_targets), TEST(compressed),   {0},
};
