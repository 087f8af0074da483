/* Primitives of one draw that meet, with their fragments on the CPU. */
#include <math.h>

#include "routes.h"
#include "targets.h"

static GLenum mode;

static void compare_colors(int line, void (*scene)(void), unsigned stray_pixels)
{
   compare_routes(line, (struct comparison){.vertex = COLOR_VERTEX,
                                            .fragment = COLOR_FRAGMENT,
                                            .scene = scene,
                                            .stray_pixels = stray_pixels});
}

#define COMPARE_COLORS(...) compare_colors(__LINE__, __VA_ARGS__)

static void blend(void)
{
   glEnable(GL_BLEND);
   glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

/* ---- Stipple ---- */

static void curves(void)
{
   for (int run = 0; run < 2; run++) {
      glBegin(mode);
      for (int i = 0; i < (run ? 7 : 300); i++) {
         float t = (float)i * (run ? 41.0f : 1.0f);
         glColor4f(0.5f + 0.5f * sinf(0.01f * t), 1, (float)run, 0.7f);
         glVertex2f(1.1f * sinf(0.071f * t + 0.1f), 0.9f * sinf(0.043f * t + 0.2f));
      }
      glEnd();
   }
}

static void stipple(void)
{
   use_large_surface();
   glLineStipple(3, 0x1cf5);
   glEnable(GL_LINE_STIPPLE);
}

static void stippled_strips(void)
{
   stipple();
   for (mode = GL_LINE_LOOP; mode <= GL_LINE_STRIP; mode++) {
      glDisable(GL_BLEND);
      glLineWidth(1);
      COMPARE_COLORS(curves, 4);
      blend();
      glLineWidth(4);
      COMPARE_COLORS(curves, 4);
   }
   mode = GL_LINE_STRIP;
   COMPARE_ROUTES(NULL, COLOR_FRAGMENT, curves, 4);
   CHECK(glIsEnabled(GL_LINE_STIPPLE));
}

/* Mesa shades flat only without a fragment program, so the layer takes the strip apart. */
static void stippled_strips_with_flat_colors(void)
{
   static picture expected, got;
   stipple();
   mode = GL_LINE_STRIP;
   glShadeModel(GL_FLAT);
   take_picture(curves, expected);
   use_route(COLOR_VERTEX, COLOR_FRAGMENT, ROUTE_HOST);
   take_picture(curves, got);
   CHECK_SAME(expected, got, 4);
}

/* The CPU shades such a viewport in parts, and the driver gets the strip for each. */
static void stippled_strips_across_parts(void)
{
   stipple();
   mode = GL_LINE_STRIP;
   glViewport(0, 0, 4096, PICTURE_SIZE);
   glTranslatef(-0.965f, 0, 0);
   glScalef(0.03f, 1, 1);
   COMPARE_COLORS(curves, 4);
}

static void fans(void)
{
   for (int run = 0; run < 3; run++) {
      glBegin(mode);
      for (int i = 0; i < 6; i++) {
         float angle = (float)(mode == GL_QUAD_STRIP ? (i & 1 ? i + 1 : -i) / 2 : i) + (float)run;
         glColor4ubv(random_vertices()[6 * run + i].color);
         glVertex2f(0.7f * cosf(angle) + 0.1f * (float)run, 0.8f * sinf(angle));
      }
      glEnd();
   }
}

static void stippled_outlines(void)
{
   stipple();
   blend();
   glLineWidth(2);
   glShadeModel(GL_FLAT);
   glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
   for (mode = GL_TRIANGLES; mode <= GL_POLYGON; mode++)
      COMPARE_COLORS(fans, 4);
}

/* ---- Rivals ---- */

/* Its lines lie between pixels, where each rasteriser has its own rule. */
static void grid(void)
{
   glBegin(GL_LINES);
   for (int i = 0; i < 24; i++) {
      float place = (float)((i & ~1) * 5 + 15) * 2 / PICTURE_SIZE - 1;
      glColor4ubv(random_vertices()[i].color);
      for (int end = -1; end <= 1; end += 2)
         glVertex2f(i & 1 ? place : 0.9f * (float)end, i & 1 ? 0.9f * (float)end : place);
   }
   glEnd();
}

static void star(void)
{
   point_arrays_at(random_vertices());
   glDrawArrays(GL_LINES, 0, RANDOM_VERTICES);
}

static void crossing_lines(void)
{
   use_large_surface();
   glShadeModel(GL_FLAT);
   for (int way = 0; way < 3; way++) {
      COMPARE_COLORS(grid, 0);
      COMPARE_COLORS(star, 0);
      if (way)
         blend();
      glEnable(GL_DEPTH_TEST);
   }
}

/* Overlapping triangles in one tilted plane. */
static void decals(void)
{
   glBegin(GL_TRIANGLES);
   for (const struct random_vertex *v = random_vertices(); v < random_vertices() + 18; v++) {
      float x = 0.9f * v->normal[0], y = 0.9f * v->normal[1];
      glColor4ubv(v->color);
      glVertex3f(x, y, 0.31f * x - 0.17f * y + 0.2f);
   }
   glEnd();
}

static void compare_decals(void)
{
   glEnable(GL_DEPTH_TEST);
   const GLenum functions[] = {GL_LESS, GL_LEQUAL, GL_GREATER, GL_GEQUAL};
   for (size_t i = 0; i < COUNT_OF(functions); i++) {
      glDepthFunc(functions[i]);
      glClearDepth(i < 2);
      COMPARE_ROUTES(NULL, COLOR_FRAGMENT, decals, 4);
   }
}

static void depth_ties(void)
{
   use_large_surface();
   compare_decals();
   make_target(PICTURE_SIZE, PICTURE_SIZE, GL_DEPTH_COMPONENT24);
   compare_decals();
}

const struct test tests[] = {
   TEST(stippled_strips),
   TEST(stippled_strips_with_flat_colors),
   TEST(stippled_strips_across_parts),
   TEST(stippled_outlines),
   TEST(crossing_lines),
   TEST(depth_ties),
   {0},
};
