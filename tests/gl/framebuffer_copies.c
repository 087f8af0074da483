/* The commands that move pixels into, out of and between framebuffer objects. */
#include <math.h>

#include "targets.h"

static void bind_pair(GLuint read, GLuint drawn)
{
   glBindFramebuffer(GL_READ_FRAMEBUFFER, read);
   glBindFramebuffer(GL_DRAW_FRAMEBUFFER, drawn);
}

/* A negative size flips. Leaves the destination bound. */
static void blit(GLuint read, struct box from, GLuint drawn, struct box to, GLbitfield mask,
                 GLenum filter)
{
   bind_pair(read, drawn);
   glBlitFramebuffer(from.x, from.y, from.x + from.width, from.y + from.height, to.x, to.y,
                     to.x + to.width, to.y + to.height, mask, filter);
   bind_framebuffer(drawn);
}

static void blit_color(struct target source, GLuint drawn, struct box to)
{
   blit(source.framebuffer, source.whole, drawn, to, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

static struct target start_with_quarters(int width, int height)
{
   make_programs();
   struct target target = make_target(width, height, GL_NONE);
   fill_quarters(target.whole);
   return target;
}

/* ---- Blits ---- */

static void blit_scaled(void)
{
   struct target source = start_with_quarters(10, 6), large = make_target(50, 40, GL_NONE);
   blit_color(source, large.framebuffer, BOX(1, 2, 10, 6));
   CHECK_QUARTERS(BOX(1, 2, 10, 6), RED, GREEN, BLUE, YELLOW);
   CHECK_BOX(BOX(11, 0, 39, 40), BLACK);
   blit_color(source, large.framebuffer, large.whole);
   CHECK_QUARTERS(large.whole, RED, GREEN, BLUE, YELLOW);
   blit_color(large, 0, BOX(4, 4, 6, 4));
   CHECK_QUARTERS(BOX(4, 4, 6, 4), RED, GREEN, BLUE, YELLOW);
}

static void blit_filtered(void)
{
   struct target source = start_with_quarters(2, 2);
   blit(source.framebuffer, source.whole, 0, BOX(0, 0, 4, 4), GL_COLOR_BUFFER_BIT, GL_LINEAR);
   CHECK_BOX(BOX(0, 0, 1, 1), RED);
   CHECK_BOX(BOX(1, 0, 1, 1), 0xbf4000ff);
   CHECK_BOX(BOX(3, 3, 1, 1), YELLOW);
}

static void blit_flipped(void)
{
   struct target source = start_with_quarters(10, 6);
   blit_color(source, 0, BOX(16, 0, -16, 16));
   CHECK_QUARTERS(WINDOW, GREEN, RED, YELLOW, BLUE);
   blit(source.framebuffer, BOX(0, 6, 10, -6), 0, WINDOW, GL_COLOR_BUFFER_BIT, GL_NEAREST);
   CHECK_QUARTERS(WINDOW, BLUE, YELLOW, RED, GREEN);
   blit(0, WINDOW, source.framebuffer, BOX(10, 6, -10, -6), GL_COLOR_BUFFER_BIT, GL_NEAREST);
   CHECK_QUARTERS(source.whole, GREEN, RED, YELLOW, BLUE);
}

static void blit_obeys_only_the_scissor(void)
{
   struct target source = start_with_quarters(16, 16);
   const GLenum ignored[] = {GL_BLEND, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_ALPHA_TEST, GL_CULL_FACE};
   for (size_t i = 0; i < COUNT_OF(ignored); i++)
      glEnable(ignored[i]);
   glBlendFunc(GL_ZERO, GL_ZERO);
   glDepthFunc(GL_NEVER);
   glStencilFunc(GL_NEVER, 0, 0);
   glAlphaFunc(GL_NEVER, 0);
   glCullFace(GL_FRONT_AND_BACK);
   glPixelZoom(2, 2);
   glPixelTransferf(GL_RED_SCALE, 0);
   glEnable(GL_SCISSOR_TEST);
   glScissor(0, 0, 8, 16);
   GLint program = integer(GL_CURRENT_PROGRAM);
   blit_color(source, 0, WINDOW);
   glPixelTransferf(GL_RED_SCALE, 1);
   CHECK_QUARTERS(WINDOW, RED, 0, BLUE, 0);
   for (size_t i = 0; i < COUNT_OF(ignored); i++)
      CHECK(glIsEnabled(ignored[i]));
   CHECK_EQUAL(integer(GL_CURRENT_PROGRAM), program);
   CHECK_EQUAL(integer(GL_TEXTURE_BINDING_2D), source.texture);
}

static void blit_within_one_framebuffer(void)
{
   struct target target = start_with_quarters(16, 16);
   blit(target.framebuffer, BOX(0, 0, 8, 8), target.framebuffer, BOX(8, 8, 8, 8),
        GL_COLOR_BUFFER_BIT, GL_NEAREST);
   CHECK_QUARTERS(WINDOW, RED, GREEN, BLUE, RED);
}

static bool holds(int x, int y, float depth, GLubyte stencil)
{
   GLfloat got_depth = -1;
   GLubyte got_stencil = 99;
   glReadPixels(x, y, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &got_depth);
   glReadPixels(x, y, 1, 1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, &got_stencil);
   return fabsf(got_depth - depth) < 1e-4f && got_stencil == stencil;
}

/* The lower left quarter is red, at a depth of 0.25 and with a stencil value of 165. */
static struct target start_with_marked_corner(void)
{
   make_programs();
   struct target target = make_target(12, 12, GL_DEPTH24_STENCIL8);
   glPushAttrib(GL_ENABLE_BIT);
   glEnable(GL_DEPTH_TEST);
   glEnable(GL_STENCIL_TEST);
   glStencilFunc(GL_ALWAYS, 165, ~0u);
   glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
   fill_at_depth(BOX(0, 0, 6, 6), RED, 0.25f);
   glPopAttrib();
   return target;
}

static void blit_depth_and_stencil(void)
{
   struct target source = start_with_marked_corner();
   struct target other = make_target(24, 24, GL_DEPTH24_STENCIL8);
   blit(source.framebuffer, source.whole, other.framebuffer, other.whole, GL_DEPTH_BUFFER_BIT,
        GL_NEAREST);
   CHECK(holds(11, 11, 0.25f, 0) && holds(12, 11, 1, 0));
   blit(source.framebuffer, source.whole, other.framebuffer, BOX(24, 0, -24, 24),
        GL_STENCIL_BUFFER_BIT, GL_NEAREST);
   CHECK(holds(11, 11, 0.25f, 0) && holds(12, 11, 1, 165));
   CHECK_BOX(other.whole, BLACK);
   blit(source.framebuffer, source.whole, other.framebuffer, other.whole, GL_DEPTH_BUFFER_BIT,
        GL_LINEAR);
   CHECK_ERROR(GL_INVALID_OPERATION);
}

static void blit_everything_through_the_window(void)
{
   const GLbitfield all = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT;
   struct target source = start_with_marked_corner();
   struct target other = make_target(12, 12, GL_DEPTH24_STENCIL8);
   blit(source.framebuffer, source.whole, 0, BOX(4, 4, 12, 12), all, GL_NEAREST);
   CHECK(holds(9, 9, 0.25f, 165) && holds(3, 3, 1, 0));
   blit(0, BOX(4, 4, 12, 12), other.framebuffer, other.whole, all, GL_NEAREST);
   CHECK(holds(5, 5, 0.25f, 165) && holds(6, 5, 1, 0));
   CHECK_QUARTERS(other.whole, RED, BLACK, BLACK, BLACK);
}

/* ---- Copies ---- */

static void reading_one_and_drawing_another(void)
{
   struct target source = start_with_quarters(16, 16), other = make_target(16, 16, GL_NONE);
   bind_pair(source.framebuffer, other.framebuffer);
   fill(WINDOW, WHITE);
   CHECK_QUARTERS(WINDOW, RED, GREEN, BLUE, YELLOW);
   glUseProgram(0);
   glWindowPos2i(0, 0);
   glCopyPixels(8, 8, 8, 8, GL_COLOR);
   bind_pair(other.framebuffer, 0);
   CHECK_QUARTERS(WINDOW, YELLOW, WHITE, WHITE, WHITE);
   glCopyPixels(0, 0, 16, 16, GL_COLOR);
   bind_pair(0, source.framebuffer);
   glCopyPixels(0, 0, 8, 16, GL_COLOR);
   bind_framebuffer(source.framebuffer);
   CHECK_QUARTERS(WINDOW, YELLOW, GREEN, WHITE, YELLOW);
}

static void pixel_rectangles(void)
{
   struct target target = start_with_marked_corner();
   glUseProgram(0);
   glWindowPos2i(6, 6);
   glCopyPixels(0, 0, 6, 6, GL_COLOR);
   glCopyPixels(0, 0, 6, 6, GL_STENCIL);
   glColor3f(0, 0, 1);
   glWindowPos2i(11, 0);
   glBitmap(1, 1, 0, 0, -1, 0, (GLubyte[]){0x80});
   glDrawPixels(1, 1, GL_RGBA, GL_UNSIGNED_BYTE, (GLubyte[]){0, 255, 0, 255});
   CHECK(holds(11, 11, 1, 165));
   bind_framebuffer(0);
   show(target.whole, target.texture);
   CHECK_BOX(BOX(6, 6, 6, 6), RED);
   CHECK_BOX(BOX(11, 0, 1, 1), BLUE);
   CHECK_BOX(BOX(10, 0, 1, 1), GREEN);
}

static void copies_into_textures(void)
{
   struct target source = start_with_quarters(40, 24);
   GLuint copy = make_texture(GL_TEXTURE_2D);
   glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 14, 6, 12, 12, 0);
   glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 6, 6, 0, 0, 6, 6);
   bind_framebuffer(0);
   show(WINDOW, copy);
   CHECK_QUARTERS(WINDOW, RED, GREEN, BLUE, RED);

   glBindTexture(GL_TEXTURE_2D, source.texture);
   glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 32, 16, 0, 8, 8, 8);
   bind_framebuffer(source.framebuffer);
   CHECK_BOX(BOX(32, 16, 8, 8), BLUE);
   CHECK_BOX(BOX(20, 12, 12, 12), YELLOW);
}

static void copy_of_rgb_is_opaque(void)
{
   struct target source = start_with_quarters(16, 16);
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 16, 16, 0, GL_RGB, GL_UNSIGNED_BYTE, NULL);
   fill(WINDOW, 0xff000000);
   GLuint copy = make_texture(GL_TEXTURE_2D);
   glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 0, 0, 16, 16, 0);
   blit_color(source, 0, WINDOW);
   CHECK_BOX(WINDOW, RED);
   show(WINDOW, copy);
   CHECK_BOX(WINDOW, RED);
}

static void copy_of_depth(void)
{
   start_with_marked_corner();
   GLuint copy = make_texture(GL_TEXTURE_2D);
   glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, 0, 0, 12, 12, 0);
   bind_framebuffer(0);
   show(WINDOW, copy);
   CHECK_QUARTERS(WINDOW, 0x404040ff, WHITE, WHITE, WHITE);
}

/* ---- Mipmaps ---- */

static void check_mipmaps(int size)
{
   struct target target = start_with_quarters(size, size);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
   glEnable(GL_SCISSOR_TEST); /* which has no part in it */
   glScissor(0, 0, 1, 1);
   glGenerateMipmap(GL_TEXTURE_2D);
   glDisable(GL_SCISSOR_TEST);
   fill(target.whole, WHITE); /* which changes no other level */
   bind_framebuffer(0);
   struct box box = {0, 0, size / 4, size / 4};
   show(box, target.texture);
   CHECK_BOX(BOX(0, 0, 2, 2), RED);
   CHECK_BOX(BOX(box.width - 2, box.height - 2, 2, 2), YELLOW);

   bind_framebuffer(target.framebuffer);
   fill(target.whole, GREEN);
   bind_framebuffer(0);
   glGenerateMipmap(GL_TEXTURE_2D);
   show(BOX(0, 0, 1, 1), target.texture);
   CHECK_BOX(BOX(0, 0, 1, 1), GREEN);
}

static void mipmaps_of_what_was_drawn(void)
{
   check_mipmaps(32);
}

static void mipmaps_of_an_odd_size(void)
{
   check_mipmaps(40);
   GLint width = -1;
   glGetTexLevelParameteriv(GL_TEXTURE_2D, 3, GL_TEXTURE_WIDTH, &width);
   CHECK_EQUAL(width, 5);
}

static void last_mipmap_is_the_mean(void)
{
   struct target target = start_with_quarters(16, 16);
   glGenerateMipmap(GL_TEXTURE_2D);
   glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.texture, 4);
   CHECK_BOX(BOX(0, 0, 1, 1), 0x808040ff);
}

const struct test tests[] = {
   TEST(blit_scaled),
   TEST(blit_filtered),
   TEST(blit_flipped),
   TEST(blit_obeys_only_the_scissor),
   TEST(blit_within_one_framebuffer),
   TEST(blit_depth_and_stencil),
   TEST(blit_everything_through_the_window),
   TEST(reading_one_and_drawing_another),
   TEST(pixel_rectangles),
   TEST(copies_into_textures),
   ES_TEST(copies_into_textures),
   TEST(copy_of_rgb_is_opaque),
   TEST(copy_of_depth),
   TEST(mipmaps_of_what_was_drawn),
   ES_TEST(mipmaps_of_what_was_drawn),
   TEST(mipmaps_of_an_odd_size),
   TEST(last_mipmap_is_the_mean),
   {0},
};
