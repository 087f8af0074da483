/* Derivatives in ARB programs, from the gradients that the CPU supplies, against the CPU's own. */
#include <math.h>

#include "routes.h"

enum { EDGE_PIXELS = 25 };

static GLenum mode;

/* A fan in perspective, in which any run of vertices is flat and convex. */
static void shapes(void)
{
   static const unsigned char strip[] = {0, 1, 11, 2, 10, 3, 9, 4, 8, 5, 7, 6};
   bool is_strip = mode == GL_TRIANGLE_STRIP || mode == GL_QUAD_STRIP;
   glBegin(mode);
   for (unsigned i = 0; i < COUNT_OF(strip); i++) {
      struct random_vertex vertex = random_vertices()[i];
      float angle = (float)(is_strip ? strip[i] : i) * (float)M_PI / 6;
      vertex.position[0] = 1.9f * cosf(angle);
      vertex.position[1] = 1.7f * sinf(angle);
      vertex.position[2] = 0;
      vertex.position[3] = 2 + 0.2f * vertex.position[0] - 0.1f * vertex.position[1];
      for (unsigned axis = 0; axis < 2; axis++)
         vertex.texture_coord[axis] = vertex.position[axis] + 0.3f * vertex.position[!axis];
      vertex.texture_coord[2] *= mode < GL_QUADS; /* the diagonal is the host's choice */
      give_vertex(&vertex);
   }
   glEnd();
}

#define SLOPES FRAGMENT_OF("0.5 + 5.0 * vec4(dFdx(gl_TexCoord[0].xy), dFdy(gl_TexCoord[0].yx))")

static void start(GLenum first_mode)
{
   use_large_surface();
   mode = first_mode;
}

static void each_kind_of_polygon(void)
{
   for (start(GL_TRIANGLES); mode <= GL_POLYGON; mode++)
      COMPARE_ROUTES(COLOR_VERTEX, SLOPES, shapes, EDGE_PIXELS);
}

static void each_triangle_has_its_own(void)
{
   start(GL_TRIANGLE_STRIP);
   COMPARE_ROUTES(COLOR_VERTEX, FRAGMENT_OF("vec4(2.0 * fwidth(gl_TexCoord[0].z))"), shapes,
                  EDGE_PIXELS);
}

static void from_fixed_function(void)
{
   start(GL_POLYGON);
   glShadeModel(GL_FLAT);
   COMPARE_ROUTES(NULL, FRAGMENT_OF("gl_Color * 20.0 * fwidth(gl_TexCoord[0].x)"), shapes,
                  EDGE_PIXELS);
}

static void through_the_near_plane(void)
{
   start(GL_POLYGON);
   glViewport(-20, 10, 200, 120);
   glLoadMatrixf((GLfloat[]){1, 0, 0, 0, 0, 1, 3, 1.5f, 0, 0, 1, 0, 0, 0, 0, 1});
   COMPARE_ROUTES(COLOR_VERTEX, FRAGMENT_OF("vec4(0.5 + 3.0 * dFdx(gl_TexCoord[0].x))"), shapes,
                  EDGE_PIXELS);
}

static void of_functions(void)
{
   start(GL_POLYGON);
   COMPARE_ROUTES(COLOR_VERTEX,
                  "void main() { vec2 t = gl_TexCoord[0].xy;\n"
                  "   gl_FragColor = 0.5 + FRAGMENT_TERM + vec4(4.0 * dFdx(t.x * t.y), 2.0 * "
                  "dFdy(sin(3.0 * t.y)),\n"
                  "                  0.4 * dFdx(floor(2.0 * t.x)), 9.0 * dFdy(length(t))); }",
                  shapes, EDGE_PIXELS);
}

static void of_the_window_position(void)
{
   start(GL_LINE_LOOP);
   use_program(PLAIN_VERTEX,
               "void main() { vec2 at = gl_FragCoord.xy / 16.0;\n"
               "   gl_FragColor = vec4(4.0 * dFdx(at.x), dFdy(at.x), fwidth(at.y * at.y), 1); }");
   static picture pixels;
   take_picture(draw_square, pixels);
   CHECK_PIXEL(20, 40, 0.25f, 0, 82 / 256.0f);
   CHECK_PIXEL(21, 41, 0.25f, 0, 82 / 256.0f);
   CHECK_EQUAL(stages_on_cpu, 0);
}

static void lines_have_no_gradients(void)
{
   static picture pixels;
   start(GL_LINE_LOOP);
   use_route(COLOR_VERTEX, SLOPES, ROUTE_HOST);
   take_picture(shapes, pixels);
   CHECK(stages_on_cpu & ROUTE_FRAGMENT);
}

const struct test tests[] = {
   TEST(each_kind_of_polygon),
   TEST(each_triangle_has_its_own),
   TEST(from_fixed_function),
   TEST(through_the_near_plane),
   TEST(of_functions),
   TEST(of_the_window_position),
   TEST(lines_have_no_gradients),
   {0},
};
