/* Passes over large rectangles, which the layer may copy into place instead of drawing them. */
#include "routes.h"

#define PLACE_VERTEX       \
   "varying vec4 place;\n" \
   "void main() { gl_Position = gl_Vertex + POSITION_TERM; place = gl_Vertex; }"
#define PLACE_FRAGMENT     \
   "varying vec4 place;\n" \
   "void main() { gl_FragColor = vec4(0.5 * place.xy + 0.5, 0.2, 0.6) + FRAGMENT_TERM; }"
#define COMPARE(scene) COMPARE_ROUTES(PLACE_VERTEX, PLACE_FRAGMENT, scene)

static void one_triangle(void)
{
   glBegin(GL_TRIANGLES);
   glVertex2f(-1, -1);
   glVertex2f(3, -1);
   glVertex2f(-1, 3);
   glEnd();
}

static void inner_rectangle(void)
{
   glRectf(-0.96f, -0.92f, 0.88f, 0.96f);
}

static void give_rectangle(float x0, float y0, float x1, float y1)
{
   glVertex2f(x0, y0);
   glVertex2f(x1, y0);
   glVertex2f(x1, y1);
   glVertex2f(x0, y1);
}

static void many_strips(void)
{
   glBegin(GL_QUADS);
   for (int i = -20; i < 20; i++)
      give_rectangle(-1, (float)i / 20, 1, (float)(i + 1) / 20);
   glEnd();
}

static void corner_left_out(void)
{
   glBegin(GL_QUADS);
   give_rectangle(-1, -1, 0.6f, 1);
   give_rectangle(0.6f, -1, 1, 0.6f);
   glEnd();
}

/* The areas add up to that of the whole. */
static void overlap_and_gap(void)
{
   glBegin(GL_QUADS);
   give_rectangle(-1, -1, 1, 0);
   give_rectangle(-1, -0.2f, 0, 0.8f);
   give_rectangle(0, 0, 1, 1);
   glEnd();
}

static void half_culled(void)
{
   glEnable(GL_CULL_FACE);
   glBegin(GL_QUADS);
   give_rectangle(-1, -1, 0.6f, 1);
   give_rectangle(1, -1, 0.6f, 1);
   glEnd();
   glDisable(GL_CULL_FACE);
}

static void compare_shapes(void)
{
   COMPARE(draw_square);
   COMPARE(one_triangle);
   COMPARE(inner_rectangle);
   COMPARE(many_strips);
   COMPARE(corner_left_out);
   COMPARE(overlap_and_gap);
   COMPARE(half_culled);
   glViewport(3, -7, PICTURE_SIZE + 20, PICTURE_SIZE - 2);
   COMPARE(draw_square);
   glEnable(GL_SCISSOR_TEST);
   glScissor(7, 1, PICTURE_SIZE - 10, PICTURE_SIZE - 13);
   COMPARE(one_triangle);
}

static void shapes_in_a_window(void)
{
   use_large_surface();
   compare_shapes();
}

static void use_framebuffer(GLuint name)
{
   glBindFramebufferEXT(GL_FRAMEBUFFER, name);
   glBindRenderbufferEXT(GL_RENDERBUFFER, name);
   glRenderbufferStorageEXT(GL_RENDERBUFFER, GL_RGBA8, PICTURE_SIZE, PICTURE_SIZE);
   glFramebufferRenderbufferEXT(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, name);
}

static void shapes_in_a_framebuffer(void)
{
   if (!NEEDS("GL_EXT_framebuffer_blit"))
      return;
   use_large_surface();
   use_framebuffer(1);
   use_framebuffer(2);
   compare_shapes();

   glBindFramebufferEXT(GL_READ_FRAMEBUFFER, 1);
   draw_square();
   CHECK_EQUAL(integer(GL_READ_FRAMEBUFFER_BINDING), 1);
   CHECK_EQUAL(integer(GL_DRAW_FRAMEBUFFER_BINDING), 2);
   CHECK(!glIsFramebufferEXT(3));
}

static void without_green(void)
{
   glColorMask(true, false, true, true);
   draw_square();
   glColorMask(true, true, true, true);
}

static void blended(void)
{
   glEnable(GL_BLEND);
   glBlendFunc(GL_SRC_ALPHA, GL_ONE);
   draw_square();
   glDisable(GL_BLEND);
}

static void fragment_operations(void)
{
   use_large_surface();
   COMPARE(without_green);
   COMPARE(blended);

   CHECK_EQUAL(count_samples(draw_square), PICTURE_SIZE * PICTURE_SIZE);

   GLfloat depth = 0;
   glEnable(GL_DEPTH_TEST);
   glDepthFunc(GL_ALWAYS);
   draw_square();
   glReadPixels(0, 0, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
   CHECK(depth > 0.49f && depth < 0.51f);
}

const struct test tests[] = {
   TEST(shapes_in_a_window),
   TEST(shapes_in_a_framebuffer),
   TEST(fragment_operations),
   {0},
};
