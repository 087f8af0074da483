/*
 * A projective lookup divides by q whatever its sign. It is run with OLDGL_TXP, where TXP does not.
 */
#include <stdlib.h>
#include <string.h>

#include "fixture.h"
#include "gl/host/padding.h"

/* Red in the corner at the origin, and green elsewhere. */
static void define_texture(void)
{
   static const GLubyte texels[4][4] = {{255}, {0, 255}, {0, 255}, {0, 255}};
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

static void draw_with_q(GLfloat q)
{
   glTexCoord4f(0.25f * q, 0.25f * q, 0, q);
   draw_square();
}

static void the_test_driver_spoils_txp(void)
{
   char *text =
      pad_fragment_program("!!ARBfp1.0 TXP result.color, fragment.texcoord, texture, 2D; END");
   if (!text)
      abort();
   define_texture();
   glProgramStringARB(GL_FRAGMENT_PROGRAM_ARB, GL_PROGRAM_FORMAT_ASCII_ARB, (GLsizei)strlen(text),
                      text);
   free(text);
   glEnable(GL_FRAGMENT_PROGRAM_ARB);
   draw_with_q(2);
   CHECK_COLOR(1, 0, 0);
   draw_with_q(-2);
   CHECK_COLOR(0, 1, 0);
}

static void a_quotient_may_have_a_negative_divisor(void)
{
   define_texture();
   use_program(NULL, "uniform sampler2D image; void main() {"
                     "gl_FragColor = texture2D(image, gl_TexCoord[0].st / gl_TexCoord[0].q); }");
   draw_with_q(-2);
   CHECK_COLOR(1, 0, 0);
}

const struct test tests[] = {
   TEST(the_test_driver_spoils_txp),
   TEST(a_quotient_may_have_a_negative_divisor),
   {0},
};
