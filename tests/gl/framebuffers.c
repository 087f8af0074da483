/* Drawing into framebuffer objects, by ARB_framebuffer_object and OpenGL ES 2.0. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "targets.h"

#define LEFT BOX(0, 0, SURFACE_SIZE / 2, SURFACE_SIZE)
#define RIGHT BOX(SURFACE_SIZE / 2, 0, SURFACE_SIZE / 2, SURFACE_SIZE)

static struct target start(GLenum depth_format)
{
   make_programs();
   return make_target(SURFACE_SIZE, SURFACE_SIZE, depth_format);
}

static void attach_texture(GLenum point, GLenum target, GLuint texture, GLint level)
{
   glFramebufferTexture2D(GL_FRAMEBUFFER, point, target, texture, level);
}

static void attach_renderbuffer(GLenum point, GLuint renderbuffer)
{
   glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, renderbuffer);
}

static void define(GLenum target, GLint level, GLenum format, int size)
{
   glTexImage2D(target, level, format, size, size, 0, format, GL_UNSIGNED_BYTE, NULL);
}

static void show_in_window(GLuint texture)
{
   bind_framebuffer(0);
   show(WINDOW, texture);
}

static GLint attachment(GLenum point, GLenum name)
{
   GLint value = -1;
   glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, point, name, &value);
   return value;
}

/* ---- Colour ---- */

static void color_texture(void)
{
   struct target target = start(GL_NONE);
   fill_quarters(WINDOW);
   CHECK_QUARTERS(WINDOW, RED, GREEN, BLUE, YELLOW);
   show_in_window(target.texture);
   CHECK_QUARTERS(WINDOW, RED, GREEN, BLUE, YELLOW);

   bind_framebuffer(target.framebuffer);
   fill(LEFT, 0x20406080);
   show_in_window(target.texture);
   CHECK_QUARTERS(WINDOW, 0x20406080, GREEN, 0x20406080, YELLOW);
}

static void color_renderbuffer(void)
{
   make_programs();
   GLuint framebuffer = make_framebuffer();
   attach_renderbuffer(GL_COLOR_ATTACHMENT0, make_renderbuffer(GL_RGBA4, 20, 10));
   CHECK_COMPLETE();
   fill_quarters(BOX(0, 0, 20, 10));
   make_target(20, 10, GL_NONE);
   bind_framebuffer(framebuffer);
   CHECK_QUARTERS(BOX(0, 0, 20, 10), RED, GREEN, BLUE, YELLOW);
}

static void uploads_and_draws_mix(void)
{
   struct target target = start(GL_NONE);
   fill(WINDOW, RED);
   glTexSubImage2D(GL_TEXTURE_2D, 0, 9, 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                   (GLubyte[]){0, 255, 0, 255});
   CHECK_BOX(BOX(9, 2, 1, 1), GREEN);
   fill(LEFT, BLUE);
   show_in_window(target.texture);
   CHECK_BOX(LEFT, BLUE);
   CHECK_BOX(BOX(9, 2, 1, 1), GREEN);
   CHECK_BOX(BOX(10, 0, 6, 16), RED);

   bind_framebuffer(target.framebuffer);
   fill(WINDOW, WHITE);
   define(GL_TEXTURE_2D, 0, GL_RGBA, 40);
   CHECK_COMPLETE();
   fill_quarters(BOX(0, 0, 40, 40));
   show_in_window(target.texture);
   CHECK_QUARTERS(WINDOW, RED, GREEN, BLUE, YELLOW);
}

static void rgb_has_an_alpha_of_one(void)
{
   struct target target = start(GL_NONE);
   define(GL_TEXTURE_2D, 0, GL_RGB, SURFACE_SIZE);
   CHECK_EQUAL(integer(GL_ALPHA_BITS), 0);
   clear_to(0x00000000);
   fill(LEFT, 0x00004000);
   glEnable(GL_BLEND);
   glBlendFunc(GL_DST_ALPHA, GL_ONE);
   fill(WINDOW, 0x80000000);
   glBlendFunc(GL_ONE_MINUS_DST_ALPHA, GL_ONE);
   fill(WINDOW, WHITE);
   glBlendFunc(GL_SRC_ALPHA_SATURATE, GL_ONE);
   fill(WINDOW, WHITE);
   glDisable(GL_BLEND);
   CHECK_QUARTERS(WINDOW, 0x800040ff, 0x800000ff, 0x800040ff, 0x800000ff);
   show_in_window(target.texture);
   CHECK_QUARTERS(WINDOW, 0x800040ff, 0x800000ff, 0x800040ff, 0x800000ff);
}

static void larger_than_the_window(void)
{
   make_programs();
   struct target target = make_target(600, 300, GL_DEPTH_COMPONENT16);
   glEnable(GL_DEPTH_TEST);
   fill_quarters(target.whole);
   fill_at_depth(target.whole, WHITE, 0.75f);
   CHECK_QUARTERS(target.whole, RED, GREEN, BLUE, YELLOW);
   show_in_window(target.texture);
   CHECK_QUARTERS(WINDOW, RED, GREEN, BLUE, YELLOW);
}

/* Each corner of the window is less than half a texel from two edges of the texture. */
static void odd_size_filtered_at_its_edges(void)
{
   make_programs();
   struct target other = make_target(8, 4, GL_NONE), target = make_target(5, 3, GL_NONE);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
   bind_framebuffer(other.framebuffer);
   clear_to(WHITE);
   bind_framebuffer(target.framebuffer);
   fill(BOX(0, 0, 64, 64), WHITE);
   fill_quarters(target.whole);
   show_in_window(target.texture);
   CHECK_BOX(BOX(0, 0, 2, 2), RED);
   CHECK_BOX(BOX(14, 0, 2, 2), GREEN);
   CHECK_BOX(BOX(0, 14, 2, 2), BLUE);
   CHECK_BOX(BOX(14, 14, 2, 2), YELLOW);
   CHECK_BOX(BOX(6, 0, 1, 1), 0x788700ff); /* at 2.03 texels: 0.53 of the way to green */
}

static void cube_faces(void)
{
   const rgba colors[] = {RED, GREEN, BLUE, YELLOW, WHITE, 0x20406080};
   make_programs();
   make_framebuffer();
   GLuint cube = make_texture(GL_TEXTURE_CUBE_MAP);
   for (unsigned i = 0; i < 6; i++)
      define(GL_TEXTURE_CUBE_MAP_POSITIVE_X + i, 0, GL_RGBA, 8);
   for (unsigned i = 0; i < 6; i++) {
      attach_texture(GL_COLOR_ATTACHMENT0, GL_TEXTURE_CUBE_MAP_POSITIVE_X + i, cube, 0);
      CHECK_COMPLETE();
      fill(BOX(0, 0, 8, 8), colors[i]);
   }
   CHECK_EQUAL(attachment(GL_COLOR_ATTACHMENT0, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE),
               GL_TEXTURE_CUBE_MAP_NEGATIVE_Z);

   bind_framebuffer(0);
   glViewport(0, 0, SURFACE_SIZE, SURFACE_SIZE);
   use_program(PLAIN_VERTEX, "uniform samplerCube cube; uniform vec3 way;"
                             "void main() { gl_FragColor = textureCube(cube, way); }");
   for (unsigned i = 0; i < 6; i++) {
      GLfloat way[3] = {0};
      way[i / 2] = i % 2 ? -1 : 1;
      glUniform3fv(uniform("way"), 1, way);
      draw_square();
      CHECK_BOX(WINDOW, colors[i]);
   }
}

static GLuint make_four_levels(int size)
{
   make_framebuffer();
   GLuint texture = make_texture(GL_TEXTURE_2D);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
   for (int level = 0; level < 4; level++)
      define(GL_TEXTURE_2D, level, GL_RGBA, size >> level);
   return texture;
}

static void check_levels(int size)
{
   const rgba colors[] = {RED, GREEN, BLUE, YELLOW};
   GLuint texture = make_four_levels(size);
   for (int level = 0; level < 4; level++) {
      attach_texture(GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, level);
      CHECK_COMPLETE();
      fill(WINDOW, colors[level]);
   }
   bind_framebuffer(0);
   for (int level = 0; level < 4; level++) {
      struct box box = {0, 0, size >> level, size >> level};
      show(box, texture);
      CHECK_BOX(box, colors[level]);
   }
}

static void levels(void)
{
   make_programs();
   check_levels(8);
   const char *missing = getenv("OLDGL_WITHOUT");
   if (missing && strstr(missing, "non_power_of_two")) { /* in the host's own framebuffers */
      attach_texture(GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, make_four_levels(12), 1);
      CHECK_EQUAL(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_UNSUPPORTED);
   } else {
      check_levels(12);
   }
}

static void slices_and_lines(void)
{
   GLubyte texels[3][4][6][4] = {0};
   make_programs();
   make_framebuffer();
   GLuint block = make_texture(GL_TEXTURE_3D);
   glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA, 6, 4, 3, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
   for (int slice = 0; slice < 3; slice += 2) {
      glFramebufferTexture3D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_3D, block, 0, slice);
      CHECK_COMPLETE();
      fill(WINDOW, slice ? GREEN : RED);
   }
   glGetTexImage(GL_TEXTURE_3D, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
   CHECK(texels[0][3][5][0] == 255 && !texels[1][3][5][3] && texels[2][3][5][1] == 255);

   GLuint line = make_texture(GL_TEXTURE_1D);
   glTexImage1D(GL_TEXTURE_1D, 0, GL_RGBA, 6, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels[1]);
   glFramebufferTexture1D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_1D, line, 0);
   fill(BOX(5, 0, 1, 1), BLUE);
   glGetTexImage(GL_TEXTURE_1D, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
   CHECK(!texels[0][0][4][2] && texels[0][0][5][2] == 255);
}

static void rectangle_texture(void)
{
   make_programs();
   make_framebuffer();
   GLuint texture = make_texture(GL_TEXTURE_RECTANGLE);
   define(GL_TEXTURE_RECTANGLE, 0, GL_RGBA, 10);
   attach_texture(GL_COLOR_ATTACHMENT0, GL_TEXTURE_RECTANGLE, texture, 0);
   fill_quarters(BOX(0, 0, 10, 10));
   bind_framebuffer(0);
   use_program(PLAIN_VERTEX,
               "#extension GL_ARB_texture_rectangle : require\n"
               "uniform sampler2DRect image;"
               "void main() { gl_FragColor = texture2DRect(image, gl_FragCoord.xy - 3.0); }");
   glViewport(0, 0, SURFACE_SIZE, SURFACE_SIZE);
   draw_square();
   CHECK_QUARTERS(WINDOW, RED, GREEN, BLUE, YELLOW);
}

/* ---- Depth and stencil ---- */

static void set_stencil(GLenum function, GLint reference, GLenum on_pass)
{
   glEnable(GL_STENCIL_TEST);
   glStencilFunc(function, reference, ~0u);
   glStencilOp(GL_KEEP, GL_KEEP, on_pass);
}

/* Makes the left half red and near, with 5 in the stencil buffer. */
static void mark_left(void)
{
   glEnable(GL_DEPTH_TEST);
   set_stencil(GL_ALWAYS, 5, GL_REPLACE);
   fill_at_depth(LEFT, RED, 0.25f);
   glDisable(GL_STENCIL_TEST);
}

static void check_depth_marked(int line)
{
   fill(WINDOW, GREEN);
   check_quarters(line, WINDOW, (const rgba[]){RED, GREEN, RED, GREEN});
}

static void check_stencil_marked(int line)
{
   glDisable(GL_DEPTH_TEST);
   set_stencil(GL_NOTEQUAL, 5, GL_KEEP);
   fill(WINDOW, BLUE);
   glDisable(GL_STENCIL_TEST);
   check_quarters(line, WINDOW, (const rgba[]){RED, BLUE, RED, BLUE});
}

/* Draws over all of another framebuffer that is as large and has the same buffers. */
static void visit_another(GLenum depth_format)
{
   GLint bound = integer(GL_FRAMEBUFFER_BINDING);
   make_target(SURFACE_SIZE, SURFACE_SIZE, depth_format);
   set_stencil(GL_ALWAYS, 9, GL_REPLACE);
   fill_at_depth(WINDOW, WHITE, 0.125f);
   glDisable(GL_STENCIL_TEST);
   bind_framebuffer(bound);
}

static void depth_alone(void)
{
   start(GL_DEPTH_COMPONENT16);
   CHECK(integer(GL_DEPTH_BITS) >= 16 && integer(GL_STENCIL_BITS) == 0);
   mark_left();
   visit_another(GL_DEPTH_COMPONENT16);
   set_stencil(GL_NEVER, 0, GL_KEEP); /* which passes without a stencil buffer */
   check_depth_marked(__LINE__);
   CHECK(glIsEnabled(GL_STENCIL_TEST));
}

static void stencil_alone(void)
{
   start(GL_STENCIL_INDEX8);
   CHECK(integer(GL_DEPTH_BITS) == 0 && integer(GL_STENCIL_BITS) == 8);
   glDepthFunc(GL_NEVER); /* which passes without a depth buffer */
   mark_left();
   visit_another(GL_STENCIL_INDEX8);
   CHECK(glIsEnabled(GL_DEPTH_TEST));
   check_stencil_marked(__LINE__);
}

static void neither_depth_nor_stencil(void)
{
   start(GL_NONE);
   glEnable(GL_DEPTH_TEST);
   glDepthFunc(GL_NEVER);
   set_stencil(GL_NEVER, 0, GL_KEEP);
   fill(WINDOW, GREEN);
   CHECK_BOX(WINDOW, GREEN);
   bind_framebuffer(0);
   clear_to(BLACK);
   fill(WINDOW, GREEN);
   CHECK_BOX(WINDOW, BLACK);
}

static void packed_depth_and_stencil(void)
{
   start(GL_DEPTH24_STENCIL8);
   mark_left();
   visit_another(GL_DEPTH24_STENCIL8);
   GLuint packed[2];
   glReadPixels(SURFACE_SIZE / 2 - 1, 0, 2, 1, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, packed);
   CHECK(fabs(packed[0] / 0x1p32 - 0.25) < 1e-4 && (packed[0] & 0xff) == 5);
   CHECK_EQUAL(packed[1], 0xffffff00);
   check_depth_marked(__LINE__);
   check_stencil_marked(__LINE__);
}

static void check_depth_texture(GLenum point, GLenum format, GLenum type, int size)
{
   GLuint framebuffer = make_framebuffer(), texture = make_texture(GL_TEXTURE_2D);
   glTexImage2D(GL_TEXTURE_2D, 0, format, size, size, 0, format, type, NULL);
   attach_texture(point, GL_TEXTURE_2D, texture, 0);
   glDrawBuffer(GL_NONE);
   glReadBuffer(GL_NONE);
   CHECK_COMPLETE();
   glEnable(GL_DEPTH_TEST);
   clear_to(BLACK);
   fill_at_depth(BOX(0, 0, size / 2, size), RED, 0.25f);
   bind_framebuffer(0);
   clear_to(BLACK);
   show(WINDOW, texture);
   CHECK_QUARTERS(WINDOW, 0x404040ff, WHITE, 0x404040ff, WHITE);

   bind_framebuffer(framebuffer);
   fill(BOX(0, 0, size, size / 2), RED);
   glDisable(GL_DEPTH_TEST);
   show_in_window(texture);
   CHECK_QUARTERS(WINDOW, 0x404040ff, 0x808080ff, 0x404040ff, WHITE);
}

static void depth_textures(void)
{
   make_programs();
   for (int size = 32; size <= 48; size += 16) {
      check_depth_texture(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, size);
      check_depth_texture(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8,
                          size);
   }
}

static void window_survives(void)
{
   make_programs();
   clear_to(BLACK);
   mark_left();
   visit_another(GL_DEPTH_COMPONENT16);
   visit_another(GL_STENCIL_INDEX8);
   CHECK_QUARTERS(WINDOW, RED, BLACK, RED, BLACK);
   check_depth_marked(__LINE__);
   check_stencil_marked(__LINE__);
}

static void partial_clears_keep_the_rest(void)
{
   start(GL_DEPTH24_STENCIL8);
   mark_left();
   visit_another(GL_DEPTH24_STENCIL8);
   glEnable(GL_SCISSOR_TEST);
   glScissor(SURFACE_SIZE / 2, 0, SURFACE_SIZE, SURFACE_SIZE);
   clear_to(BLUE);
   glDisable(GL_SCISSOR_TEST);
   visit_another(GL_DEPTH24_STENCIL8);
   glColorMask(false, true, false, false);
   glDepthMask(false);
   glStencilMask(0xf0);
   clear_to(0x00000000);
   glColorMask(true, true, true, true);
   CHECK_QUARTERS(WINDOW, RED, BLUE, RED, BLUE);
   check_depth_marked(__LINE__);
   check_stencil_marked(__LINE__);
}

/* ---- Many framebuffers ---- */

enum { MANY = 9 };

static rgba shade(int index)
{
   return 0x100000ff + 0x18000000u * index;
}

/* Each has a near column at a place of its own, and then a far fill goes around it. */
static void many_with_their_own_depth(void)
{
   struct target targets[MANY];
   make_programs();
   glEnable(GL_DEPTH_TEST);
   for (int i = 0; i < MANY; i++) {
      targets[i] = make_target(i % 3 ? 16 : 16 + 11 * i, 16, GL_DEPTH_COMPONENT16);
      fill_at_depth(BOX(i + 1, 0, 1, 16), shade(i), 0.25f);
   }
   for (int i = 0; i < MANY; i++) {
      bind_framebuffer(targets[i * 4 % MANY].framebuffer);
      fill(WINDOW, GREEN);
   }
   for (int i = 0; i < MANY; i++) {
      bind_framebuffer(targets[i].framebuffer);
      CHECK_BOX(BOX(0, 0, i + 1, 16), GREEN);
      CHECK_BOX(BOX(i + 1, 0, 1, 16), shade(i));
      CHECK_BOX(BOX(i + 2, 0, 14 - i, 16), GREEN);
   }
}

/* Each draws one column further than the one before, and so gets only that column. */
static void many_with_one_depth(void)
{
   struct target targets[MANY];
   make_programs();
   GLuint depth = make_renderbuffer(GL_DEPTH_COMPONENT16, 16, 16);
   for (int i = 0; i < MANY; i++) {
      targets[i] = make_target(16, 16, GL_NONE);
      attach_renderbuffer(GL_DEPTH_ATTACHMENT, depth);
   }
   glClear(GL_DEPTH_BUFFER_BIT);
   glEnable(GL_DEPTH_TEST);
   for (int i = 0; i < MANY; i++) {
      bind_framebuffer(targets[i].framebuffer);
      fill_at_depth(BOX(0, 0, i + 2, 16), shade(i), 0.1f * (i + 1));
   }
   glDisable(GL_DEPTH_TEST);
   for (int i = 1; i < MANY; i++) {
      show_in_window(targets[i].texture);
      CHECK_BOX(BOX(0, 0, i + 1, 16), BLACK);
      CHECK_BOX(BOX(i + 1, 0, 1, 16), shade(i));
   }
}

static void one_texture_in_two_framebuffers(void)
{
   struct target target = start(GL_DEPTH_COMPONENT16);
   fill(LEFT, RED);
   make_framebuffer();
   attach_texture(GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.texture, 0);
   fill(RIGHT, GREEN);
   bind_framebuffer(target.framebuffer);
   CHECK_QUARTERS(WINDOW, RED, GREEN, RED, GREEN);
}

static void back_and_forth(void)
{
   struct target targets[] = {start(GL_NONE), make_target(24, 20, GL_NONE)};
   fill_quarters(targets[1].whole);
   for (int i = 0; i < 5; i++) {
      bind_framebuffer(targets[i % 2].framebuffer);
      clear_to(WHITE);
      show(targets[i % 2].whole, targets[!(i % 2)].texture);
   }
   CHECK_QUARTERS(WINDOW, RED, GREEN, BLUE, YELLOW);
}

/* ---- State and lifetimes ---- */

static void completeness(void)
{
   make_programs();
   make_framebuffer();
   CHECK_EQUAL(glCheckFramebufferStatus(GL_FRAMEBUFFER),
               GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT);
   attach_texture(GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, make_texture(GL_TEXTURE_2D), 0);
   CHECK_EQUAL(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT);
   clear_to(RED);
   CHECK_ERROR(GL_INVALID_FRAMEBUFFER_OPERATION);
   fill(WINDOW, RED);
   CHECK_ERROR(GL_INVALID_FRAMEBUFFER_OPERATION);
   glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, (GLubyte[4]){0});
   CHECK_ERROR(GL_INVALID_FRAMEBUFFER_OPERATION);
   define(GL_TEXTURE_2D, 0, GL_RGBA, 4);
   CHECK_COMPLETE();
   attach_renderbuffer(GL_DEPTH_ATTACHMENT, make_renderbuffer(GL_RGBA4, 4, 4));
   CHECK_EQUAL(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT);
   bind_framebuffer(0);
   CHECK_BOX(WINDOW, 0x00000000);
}

static void binding_changes_no_other_state(void)
{
   GLint viewport[4], scissor[4], window_buffer = integer(GL_DRAW_BUFFER);
   glViewport(1, 2, 3, 4);
   glScissor(5, 6, 7, 8);
   make_target(100, 50, GL_NONE);
   CHECK_EQUAL(integer(GL_DRAW_BUFFER), GL_COLOR_ATTACHMENT0);
   CHECK_EQUAL(integer(GL_READ_BUFFER), GL_COLOR_ATTACHMENT0);
   glGetIntegerv(GL_VIEWPORT, viewport);
   glGetIntegerv(GL_SCISSOR_BOX, scissor);
   CHECK(viewport[0] == 1 && viewport[3] == 4 && scissor[0] == 5 && scissor[3] == 8);
   glDrawBuffer(GL_BACK);
   CHECK_ERROR(GL_INVALID_OPERATION);
   glDrawBuffer(GL_NONE);
   clear_to(RED);
   CHECK_BOX(WINDOW, BLACK);
   bind_framebuffer(0);
   CHECK_EQUAL(integer(GL_DRAW_BUFFER), window_buffer);
}

static void attribute_stacks(void)
{
   make_programs();
   glEnable(GL_DEPTH_TEST);
   glPushAttrib(GL_ENABLE_BIT | GL_DEPTH_BUFFER_BIT);
   struct target target = make_target(SURFACE_SIZE, SURFACE_SIZE, GL_NONE);
   glPushAttrib(GL_ALL_ATTRIB_BITS);
   glDrawBuffer(GL_NONE);
   glPopAttrib();
   glDepthFunc(GL_NEVER);
   glPopAttrib();
   CHECK_EQUAL(integer(GL_FRAMEBUFFER_BINDING), target.framebuffer);
   fill_at_depth(WINDOW, RED, 0.25f);
   fill(WINDOW, GREEN);
   CHECK_BOX(WINDOW, GREEN);

   glPushAttrib(GL_ENABLE_BIT);
   bind_framebuffer(0);
   glPopAttrib();
   fill_at_depth(LEFT, RED, 0.25f);
   check_depth_marked(__LINE__);
}

/* Binding is not compiled, and a list draws wherever it is called. */
static void display_lists(void)
{
   struct target target = start(GL_NONE);
   bind_framebuffer(0);
   glNewList(1, GL_COMPILE);
   bind_framebuffer(target.framebuffer);
   clear_to(BLUE);
   fill(LEFT, RED);
   glEndList();
   CHECK_BOX(WINDOW, BLACK);
   glCallList(1);
   glNewList(2, GL_COMPILE);
   show(WINDOW, target.texture);
   glEndList();
   bind_framebuffer(0);
   glCallList(2);
   CHECK_QUARTERS(WINDOW, RED, BLUE, RED, BLUE);

   bind_framebuffer(target.framebuffer);
   clear_to(GREEN);
   bind_framebuffer(0);
   glCallList(2);
   CHECK_BOX(WINDOW, GREEN);
   glCallList(1);
   CHECK_QUARTERS(WINDOW, RED, BLUE, RED, BLUE);
}

static void names_that_were_not_generated(void)
{
   enum { NAME = 77 };
   start(GL_NONE);
   glBindFramebuffer(GL_FRAMEBUFFER, NAME);
   glBindRenderbuffer(GL_RENDERBUFFER, NAME);
   glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, SURFACE_SIZE, SURFACE_SIZE);
   attach_renderbuffer(GL_COLOR_ATTACHMENT0, NAME);
   CHECK_EQUAL(integer(GL_FRAMEBUFFER_BINDING), NAME);
   CHECK_EQUAL(attachment(GL_COLOR_ATTACHMENT0, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME), NAME);
   CHECK_EQUAL(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
}

static void deleting_what_is_bound(void)
{
   struct target target = start(GL_DEPTH_COMPONENT16);
   GLuint depth = integer(GL_RENDERBUFFER_BINDING);
   mark_left();
   glDeleteRenderbuffers(1, &depth);
   CHECK_EQUAL(attachment(GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE), GL_NONE);
   fill(BOX(0, 0, SURFACE_SIZE, SURFACE_SIZE / 2), GREEN);
   glDeleteFramebuffers(1, &target.framebuffer);
   CHECK_EQUAL(integer(GL_FRAMEBUFFER_BINDING), 0);
   show(WINDOW, target.texture);
   CHECK_QUARTERS(WINDOW, GREEN, GREEN, RED, BLACK);

   target = make_target(4, 4, GL_NONE);
   glDeleteTextures(1, &target.texture);
   CHECK_EQUAL(glCheckFramebufferStatus(GL_FRAMEBUFFER),
               GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT);
}

/* They stay attached to a framebuffer that is not bound, though their names are free. */
static void deleting_what_is_attached_elsewhere(void)
{
   struct target target = start(GL_DEPTH_COMPONENT16);
   GLuint depth = integer(GL_RENDERBUFFER_BINDING);
   mark_left();
   bind_framebuffer(0);
   glDeleteRenderbuffers(1, &depth);
   glDeleteTextures(1, &target.texture);
   CHECK(!glIsTexture(target.texture) && !glIsRenderbuffer(depth));
   glBindTexture(GL_TEXTURE_2D, target.texture);
   define(GL_TEXTURE_2D, 0, GL_RGBA, 2);
   visit_another(GL_DEPTH_COMPONENT16);
   bind_framebuffer(target.framebuffer);
   CHECK_COMPLETE();
   check_depth_marked(__LINE__);
}

static struct surface *make_sharing_context(void)
{
   bool embedded = !epoxy_is_desktop_gl();
   struct surface *other = create_surface(
      (struct context_request){2, !embedded, .embedded = embedded, .shared = test_surface});
   CHECK(other);
   return other;
}

static void shared_between_contexts(void)
{
   struct target target = start(GL_DEPTH_COMPONENT16);
   GLuint depth = integer(GL_RENDERBUFFER_BINDING);
   struct surface *other = make_sharing_context();
   mark_left();
   glFinish();

   make_current(other);
   CHECK_EQUAL(integer(GL_FRAMEBUFFER_BINDING), 0);
   show(WINDOW, target.texture);
   CHECK_QUARTERS(WINDOW, RED, BLACK, RED, BLACK);
   make_framebuffer();
   attach_texture(GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.texture, 0);
   attach_renderbuffer(GL_DEPTH_ATTACHMENT, depth);
   glEnable(GL_DEPTH_TEST);
   check_depth_marked(__LINE__);
   glFinish();

   make_current(test_surface);
   destroy_surface(other);
   CHECK_EQUAL(integer(GL_FRAMEBUFFER_BINDING), target.framebuffer);
   bind_framebuffer(target.framebuffer);
   fill_at_depth(WINDOW, WHITE, 0.75f);
   CHECK_QUARTERS(WINDOW, RED, GREEN, RED, GREEN);
}

static void released_while_bound(void)
{
   struct target target = start(GL_NONE);
   fill(LEFT, RED);
   make_current(NULL);
   make_current(test_surface);
   fill(RIGHT, GREEN);
   bind_framebuffer(0);
   CHECK_BOX(WINDOW, 0x00000000);
   show(WINDOW, target.texture);
   CHECK_QUARTERS(WINDOW, RED, GREEN, RED, GREEN);
}

static void swapped_while_bound(void)
{
   struct target target = start(GL_DEPTH_COMPONENT16);
   mark_left();
   swap_buffers();
   CHECK_EQUAL(integer(GL_FRAMEBUFFER_BINDING), target.framebuffer);
   check_depth_marked(__LINE__);
   glDisable(GL_DEPTH_TEST);
   show_in_window(target.texture);
   CHECK_QUARTERS(WINDOW, RED, GREEN, RED, GREEN);
}

#define IN_BOTH(function) TEST(function), ES_TEST(function)

const struct test tests[] = {
   IN_BOTH(color_texture),
   IN_BOTH(color_renderbuffer),
   IN_BOTH(uploads_and_draws_mix),
   IN_BOTH(rgb_has_an_alpha_of_one),
   IN_BOTH(larger_than_the_window),
   IN_BOTH(odd_size_filtered_at_its_edges),
   TEST(cube_faces),
   TEST(levels),
   TEST(slices_and_lines),
   TEST(rectangle_texture),
   IN_BOTH(depth_alone),
   IN_BOTH(stencil_alone),
   IN_BOTH(neither_depth_nor_stencil),
   TEST(packed_depth_and_stencil),
   TEST(depth_textures),
   IN_BOTH(window_survives),
   TEST(partial_clears_keep_the_rest),
   IN_BOTH(many_with_their_own_depth),
   IN_BOTH(many_with_one_depth),
   TEST(one_texture_in_two_framebuffers),
   IN_BOTH(back_and_forth),
   IN_BOTH(completeness),
   TEST(binding_changes_no_other_state),
   TEST(attribute_stacks),
   TEST(display_lists),
   IN_BOTH(names_that_were_not_generated),
   IN_BOTH(deleting_what_is_bound),
   IN_BOTH(deleting_what_is_attached_elsewhere),
   IN_BOTH(shared_between_contexts),
   TEST(released_while_bound),
   IN_BOTH(swapped_while_bound),
   {0},
};
