/*
 * gl_ClipVertex, where killing fragments does not do. The shaders swap its x and y, so fixed
 * function gives the right picture with planes that are swapped too.
 */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "routes.h"

#define VERTEX_WITH(position, clip_vertex)              \
   "void main() {\n"                                    \
   "   vec4 eye = gl_ModelViewMatrix * gl_Vertex;\n"    \
   "   gl_Position = " position ";\n" clip_vertex ";\n" \
   "   gl_FrontColor = gl_Color;\n"                     \
   "}"
#define SWAPPING_VERTEX VERTEX_WITH("ftransform()", "gl_ClipVertex = eye.yxzw")

enum { STRAY_PIXELS = 12 };

static GLenum mode;

static void set_planes(bool swapped)
{
   const GLdouble planes[][4] = {{1, 0.5, 0.3, 0.4}, {0.1, -1, -0.6, 0.5}};
   for (unsigned i = 0; i < COUNT_OF(planes); i++) {
      const GLdouble *p = planes[i];
      glClipPlane(GL_CLIP_PLANE1 + 3 * i, (GLdouble[]){p[swapped], p[!swapped], p[2], p[3]});
      glEnable(GL_CLIP_PLANE1 + 3 * i);
   }
}

static void start(void)
{
   use_large_surface();
   point_arrays_at(random_vertices());
   glMatrixMode(GL_PROJECTION);
   glScalef(0.8f, 0.7f, 0.5f);
   glMatrixMode(GL_MODELVIEW);
   mode = GL_TRIANGLES;
}

/* Quads and polygons are convex, and their colours are the same along either diagonal. */
static void scene(void)
{
   if (mode < GL_QUADS) {
      glDrawArrays(mode, 0, RANDOM_VERTICES);
      return;
   }
   for (int run = 0; run < 3; run++) {
      glBegin(mode);
      for (int i = 0; i < (mode == GL_POLYGON ? 5 : 4); i++) {
         float angle = 1.3f * (float)(mode == GL_QUAD_STRIP ? i ^ i >> 1 : i) + (float)run;
         float radius = 0.2f + 0.4f * (float)run, x = radius * cosf(angle),
               y = radius * sinf(angle);
         glColor4f(0.5f + 0.5f * x, 0.5f + 0.5f * y, 0.3f * (float)run, 0.7f);
         glVertex2f(x, y);
      }
      glEnd();
   }
}

static void compare(int line, const char *vertex, const char *fragment, enum route route)
{
   static picture expected, got;
   glUseProgram(0);
   set_planes(strstr(vertex, "yxzw"));
   take_picture(scene, expected);
   use_route(vertex, fragment, route);
   set_planes(false);
   take_picture(scene, got);
   if (!check_same(line, expected, got, STRAY_PIXELS))
      fprintf(stderr, "   for mode %u on route %u\n", mode, route);
}

#define COMPARE(...) compare(__LINE__, __VA_ARGS__)

static void without_a_fragment_shader(void)
{
   start();
   glPointSize(5);
   glEnable(GL_BLEND);
   glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
   for (mode = GL_POINTS; mode <= GL_POLYGON; mode++) {
      glShadeModel(GL_SMOOTH);
      COMPARE(SWAPPING_VERTEX, NULL, ROUTE_HOST);
      glShadeModel(GL_FLAT);
      COMPARE(SWAPPING_VERTEX, NULL, ROUTE_HOST);
   }
}

static void before_an_arb_program(void)
{
   const char *text = "!!ARBfp1.0 MOV result.color, fragment.color.gbra; END";
   start();
   glProgramStringARB(GL_FRAGMENT_PROGRAM_ARB, GL_PROGRAM_FORMAT_ASCII_ARB, strlen(text), text);
   glEnable(GL_FRAGMENT_PROGRAM_ARB);
   COMPARE(SWAPPING_VERTEX, NULL, ROUTE_HOST);
}

static void outlines(void)
{
   start();
   glShadeModel(GL_FLAT);
   glPointSize(3);
   for (GLenum style = GL_POINT; style <= GL_LINE; style++) {
      glPolygonMode(GL_FRONT_AND_BACK, style);
      for (mode = GL_TRIANGLES; mode <= GL_POLYGON; mode++) {
         COMPARE(SWAPPING_VERTEX, NULL, ROUTE_HOST);
         COMPARE(SWAPPING_VERTEX, COLOR_FRAGMENT, ROUTE_HOST);
         COMPARE(SWAPPING_VERTEX, COLOR_FRAGMENT, ROUTE_FRAGMENT);
      }
   }
   mode = GL_TRIANGLES;
   glEnableClientState(GL_EDGE_FLAG_ARRAY);
   COMPARE(SWAPPING_VERTEX, COLOR_FRAGMENT, ROUTE_HOST);
   COMPARE(VERTEX_WITH("ftransform()", "gl_ClipVertex = eye"), COLOR_FRAGMENT, ROUTE_FRAGMENT);
   COMPARE(VERTEX_WITH("ftransform()", ""), COLOR_FRAGMENT, ROUTE_FRAGMENT);
}

static void by_position_in_glsl_130(void)
{
   static const char *const fragments[] = {
      NULL,
      "void main() { gl_FragColor = gl_Color; }",
      "uniform float zero; void main() { gl_FragColor = gl_Color + zero * dFdx(gl_FragCoord.z); }",
   };
   static picture expected, got;
   start();
   set_planes(false);
   for (size_t i = 0; i < COUNT_OF(fragments); i++) {
      use_program(VERTEX_WITH("ftransform()", "gl_ClipVertex = gl_Position"), fragments[i]);
      take_picture(scene, expected);
      use_program("#version 130\n" VERTEX_WITH("ftransform()", ""), fragments[i]);
      take_picture(scene, got);
      CHECK_SAME(expected, got, 0);
   }
}

/* What no plane cuts keeps its pattern, though the draw has other primitives that are cut. */
static void stipple_patterns(void)
{
   static picture pictures[2];
   start();
   glShadeModel(GL_FLAT);
   glLineStipple(2, 0x1c47);
   glEnable(GL_LINE_STIPPLE);
   glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
   glEnable(GL_SCISSOR_TEST);
   glScissor(60, 60, 30, 30);
   use_route(SWAPPING_VERTEX, NULL, ROUTE_HOST);
   const GLenum modes[] = {GL_LINE_LOOP, GL_QUADS, GL_POLYGON};
   for (size_t i = 0; i < COUNT_OF(modes); i++) {
      mode = modes[i];
      glNewList(1, GL_COMPILE);
      for (int x = 0; x < 2; x++) {
         glBegin(mode);
         for (int corner = 0; corner < 4; corner++)
            glVertex2f(0.2f * square[corner][0] + 0.9f * (float)x, 0.23f * square[corner][1]);
         glEnd();
      }
      glEndList();
      for (unsigned clips = 0; clips < 2; clips++) {
         glClipPlane(GL_CLIP_PLANE0, (GLdouble[]){0, -1, 0, clips ? 0.9 : 9});
         glEnable(GL_CLIP_PLANE0);
         glClear(GL_COLOR_BUFFER_BIT);
         glCallList(1);
         glReadPixels(0, 0, PICTURE_SIZE, PICTURE_SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pictures[clips]);
      }
      CHECK_SAME(pictures[0], pictures[1], 0);
   }
}

static void common_cases_stay_on_the_host(void)
{
   static const char *const eye_vertices[] = {
      VERTEX_WITH("ftransform()", "gl_ClipVertex = eye"),
      VERTEX_WITH("gl_ModelViewProjectionMatrix * gl_Vertex", "gl_ClipVertex = eye"),
      VERTEX_WITH("gl_ProjectionMatrix * eye", "gl_ClipVertex = eye"),
      VERTEX_WITH("gl_ProjectionMatrix * gl_ModelViewMatrix * gl_Vertex", "gl_ClipVertex = eye"),
   };
   start();
   for (size_t i = 0; i < COUNT_OF(eye_vertices); i++) {
      glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
      COMPARE(eye_vertices[i], COLOR_FRAGMENT, ROUTE_HOST);
      CHECK(!stages_on_cpu);
      glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
      COMPARE(eye_vertices[i], NULL, ROUTE_HOST);
      CHECK(!stages_on_cpu);
   }
   COMPARE(SWAPPING_VERTEX, COLOR_FRAGMENT, ROUTE_HOST);
   CHECK(!stages_on_cpu);
   glDisable(GL_CLIP_PLANE1);
   glDisable(GL_CLIP_PLANE4);
   use_route(SWAPPING_VERTEX, NULL, ROUTE_HOST);
   scene();
   CHECK(!stages_on_cpu);
}

/* Only what has y above 0 is kept. */
static void keep_upper_half(void)
{
   use_route(SWAPPING_VERTEX, COLOR_FRAGMENT, ROUTE_HOST);
   glClipPlane(GL_CLIP_PLANE0, (GLdouble[]){1, 0, 0, 0});
   glEnable(GL_CLIP_PLANE0);
}

static void raster_position(void)
{
   keep_upper_half();
   glRasterPos2f(0.5f, -0.5f);
   CHECK(!integer(GL_CURRENT_RASTER_POSITION_VALID));
   glRasterPos2f(-0.5f, 0.5f);
   CHECK(integer(GL_CURRENT_RASTER_POSITION_VALID));
   GLint position[4];
   glGetIntegerv(GL_CURRENT_RASTER_POSITION, position);
   CHECK(position[0] == SURFACE_SIZE / 4 && position[1] == 3 * SURFACE_SIZE / 4);
}

static void selection_and_feedback(void)
{
   GLuint hits[16] = {0};
   keep_upper_half();
   glSelectBuffer(COUNT_OF(hits), hits);
   glRenderMode(GL_SELECT);
   glPushName(1);
   glRectf(0.2f, -0.8f, 0.8f, -0.2f);
   glLoadName(2);
   glRectf(-0.8f, -0.2f, -0.2f, 0.8f);
   CHECK_EQUAL(glRenderMode(GL_RENDER), 1);
   CHECK_EQUAL(hits[3], 2);

   GLfloat tokens[16] = {0};
   glFeedbackBuffer(COUNT_OF(tokens), GL_2D, tokens);
   glRenderMode(GL_FEEDBACK);
   glBegin(GL_LINE_STRIP);
   glVertex2f(-0.5f, -0.5f);
   glVertex2f(-0.5f, 0.5f);
   glVertex2f(0.5f, 0.5f);
   glEnd();
   const GLfloat expected[] = {4, 8, 4, 12, GL_LINE_TOKEN, 4, 12, 12, 12};
   CHECK(glRenderMode(GL_RENDER) == 1 + COUNT_OF(expected));
   for (size_t i = 0; i < COUNT_OF(expected); i++)
      CHECK_EQUAL(tokens[1 + i], expected[i]);
}

const struct test tests[] = {
   TEST(without_a_fragment_shader),
   TEST(before_an_arb_program),
   TEST(outlines),
   TEST(by_position_in_glsl_130),
   TEST(stipple_patterns),
   TEST(common_cases_stay_on_the_host),
   TEST(raster_position),
   TEST(selection_and_feedback),
   {0},
};
