/* The host's later extensions, which the test driver hides, draw the same on every route. */
#include <stdio.h>

#include "routes.h"
#include "targets.h"

enum { SIDE = 8 };

#define SAMPLED \
   FRAGMENT_OF("0.25 + 0.25 * gl_Color * texture2D(image, 2.5 * gl_TexCoord[0].xy - 1.0)")

static void draw_textured(void)
{
   static const GLfloat corners[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
   glTexCoordPointer(2, GL_FLOAT, 0, corners);
   glEnableClientState(GL_TEXTURE_COORD_ARRAY);
   draw_square();
}

/* From -1 to 2, so that a format which keeps only 0 to 1 shows. */
static void define_ramps(GLenum format)
{
   GLfloat texels[SIDE * SIDE][4];
   for (size_t i = 0; i < 4 * COUNT_OF(texels); i++)
      texels[i / 4][i % 4] = (GLfloat)(i * 7 % 61) / 20 - 1;
   make_texture(GL_TEXTURE_2D);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
   glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, SIDE, SIDE, 0, GL_RGBA, GL_FLOAT, texels);
}

static void texture_formats(void)
{
   static const GLenum formats[] = {
      GL_R8,
      GL_RG16,
      GL_RG16F,
      GL_R11F_G11F_B10F,
      GL_RGB9_E5,
      GL_RGBA8_SNORM,
      GL_LUMINANCE_ALPHA_SNORM,
      GL_COMPRESSED_RED_RGTC1,
      GL_COMPRESSED_SIGNED_RG_RGTC2,
      GL_COMPRESSED_LUMINANCE_ALPHA_LATC2_EXT,
      GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM,
      GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT,
   };
   use_large_surface();
   for (size_t i = 0; i < COUNT_OF(formats); i++) {
      printf("format %#x\n", formats[i]);
      define_ramps(formats[i]);
      COMPARE_ROUTES(COLOR_VERTEX, SAMPLED, draw_textured);
   }
}

static void srgb_that_is_not_decoded_and_a_mirrored_clamp(void)
{
   use_large_surface();
   define_ramps(GL_SRGB8_ALPHA8);
   COMPARE_ROUTES(COLOR_VERTEX, SAMPLED, draw_textured);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SRGB_DECODE_EXT, GL_SKIP_DECODE_EXT);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_MIRROR_CLAMP_TO_EDGE);
   COMPARE_ROUTES(COLOR_VERTEX, SAMPLED, draw_textured);
}

static GLuint targets[2];

/* Only the second buffer blends, and it is what shows. */
static void draw_into_two_buffers(void)
{
   GLuint framebuffer = make_framebuffer();
   for (GLuint i = 0; i < COUNT_OF(targets); i++)
      glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + i, GL_RENDERBUFFER,
                                targets[i]);
   glDrawBuffers(2, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
   glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
   glClear(GL_COLOR_BUFFER_BIT);
   glEnable(GL_FRAMEBUFFER_SRGB);
   glEnableIndexedEXT(GL_BLEND, 1);
   glBlendFunciARB(1, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
   glColorMaskIndexedEXT(0, GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
   point_arrays_at(random_vertices());
   glDrawArrays(GL_TRIANGLES, 0, RANDOM_VERTICES);
   glDisable(GL_FRAMEBUFFER_SRGB);
   glReadBuffer(GL_COLOR_ATTACHMENT1);
   glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
   glBlitFramebuffer(0, 0, PICTURE_SIZE, PICTURE_SIZE, 0, 0, PICTURE_SIZE, PICTURE_SIZE,
                     GL_COLOR_BUFFER_BIT, GL_NEAREST);
   glDeleteFramebuffers(1, &framebuffer);
   glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

static void srgb_targets_that_blend_apart(void)
{
   use_large_surface();
   for (size_t i = 0; i < COUNT_OF(targets); i++)
      targets[i] = make_renderbuffer(GL_SRGB8_ALPHA8, PICTURE_SIZE, PICTURE_SIZE);
   COMPARE_ROUTES(COLOR_VERTEX, FRAGMENT_OF("gl_Color * gl_Color"), draw_into_two_buffers, 20);
}

const struct test tests[] = {
   TEST(texture_formats),
   TEST(srgb_that_is_not_decoded_and_a_mirrored_clamp),
   TEST(srgb_targets_that_blend_apart),
   {0},
};
