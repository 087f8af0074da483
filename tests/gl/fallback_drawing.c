/* Every way of drawing, with each stage on the CPU. */
#include <stdlib.h>

#include "routes.h"

/* Where two primitives cut through each other, or lines meet, either may show. */
enum { TIES = 12, LINE_TIES = 60 };

static GLenum mode = GL_TRIANGLES;

static void start(void)
{
   use_large_surface();
   point_arrays_at(random_vertices());
   mode = GL_TRIANGLES;
}

static void arrays(void)
{
   /* A polygon has to be convex. */
   glDrawArrays(mode, 0, mode == GL_POLYGON ? 3 : RANDOM_VERTICES);
}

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

/* ---- Primitives ---- */

static void every_primitive(void)
{
   start();
   glPointSize(5);
   for (mode = GL_POINTS; mode <= GL_POLYGON; mode++) {
      unsigned ties = mode < GL_TRIANGLES ? LINE_TIES : TIES;
      if (mode == GL_QUADS || mode == GL_QUAD_STRIP) /* which are not convex here */
         continue;
      glShadeModel(GL_SMOOTH);
      COMPARE_COLORS(arrays, ties);
      glShadeModel(GL_FLAT);
      COMPARE_COLORS(arrays, ties);
   }
}

/* Two convex shapes of six corners each, in the order that the mode needs. */
static void convex_runs(void)
{
   static const GLfloat hexagon[6][2] = {{-5, -3}, {0, -6}, {5, -3}, {5, 3}, {0, 6}, {-5, 3}};
   static const unsigned zigzag[] = {0, 5, 1, 4, 2, 3};
   for (unsigned run = 0; run < 2; run++) {
      glBegin(mode);
      for (unsigned i = 0; i < (mode == GL_QUADS ? 4 : 6); i++) {
         const GLfloat *at =
            hexagon[mode == GL_QUAD_STRIP || mode == GL_TRIANGLE_STRIP ? zigzag[i] : i];
         glColor4ubv(random_vertices()[6 * run + i].color);
         glVertex4f(at[0] + 3.1f * run, at[1] - 1.3f * run, 0, 9.7f);
      }
      glEnd();
   }
}

static void listed_runs(void)
{
   glNewList(1, GL_COMPILE);
   convex_runs();
   glEndList();
   glCallList(1);
}

static void provoking_vertices(void)
{
   start();
   glShadeModel(GL_FLAT);
   for (mode = GL_TRIANGLE_FAN; mode <= GL_POLYGON; mode++) {
      static const unsigned provoking[] = {2, 3, 3, 0};
      const GLubyte *color = random_vertices()[provoking[mode - GL_TRIANGLE_FAN]].color;
      for (enum route route = ROUTE_HOST; route <= ROUTE_FRAGMENT; route += ROUTE_FRAGMENT) {
         use_route(COLOR_VERTEX, COLOR_FRAGMENT, route);
         listed_runs();
         CHECK_PIXEL(55, 50, color[0] / 255.0f, color[1] / 255.0f, color[2] / 255.0f);
      }
   }
}

static void runs_of_a_list(void)
{
   start();
   blend();
   glPointSize(4);
   for (mode = GL_POINTS; mode <= GL_POLYGON; mode++)
      COMPARE_COLORS(listed_runs, TIES);
   glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
   mode = GL_POLYGON;
   COMPARE_COLORS(listed_runs, TIES);
}

/* ---- Sources of vertices ---- */

static void immediate(void)
{
   glBegin(GL_TRIANGLES);
   for (int i = 0; i < RANDOM_VERTICES / 2; i++)
      give_vertex(&random_vertices()[i]);
   for (int i = RANDOM_VERTICES / 2; i < RANDOM_VERTICES; i++)
      glArrayElement(i);
   glColor3f(0.25f, 0.5f, 1);
   glEnd();
   glRectf(-0.2f, -0.2f, 0.2f, 0.2f);
}

static void indexed(void)
{
   static const GLubyte dense[] = {4, 5, 6, 6, 5, 7, 8, 4, 7};
   static const GLushort sparse[] = {35, 2, 20};
   static const GLuint wide[] = {10, 11, 12};
   glDrawElements(GL_TRIANGLES, COUNT_OF(dense), GL_UNSIGNED_BYTE, dense);
   glDrawElements(GL_TRIANGLES, COUNT_OF(sparse), GL_UNSIGNED_SHORT, sparse);
   glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 2);
   glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof wide, wide, GL_STREAM_DRAW);
   glDrawRangeElements(GL_TRIANGLES, 10, 12, COUNT_OF(wide), GL_UNSIGNED_INT, NULL);
   CHECK_EQUAL(integer(GL_ELEMENT_ARRAY_BUFFER_BINDING), 2);
   glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
   glDrawArrays(GL_TRIANGLES, 30, 3);
}

static void sources(void)
{
   start();
   COMPARE_COLORS(immediate, TIES);
   COMPARE_COLORS(indexed, TIES);
   glBindBuffer(GL_ARRAY_BUFFER, 1);
   glBufferData(GL_ARRAY_BUFFER, RANDOM_VERTICES * sizeof(struct random_vertex), random_vertices(),
                GL_STATIC_DRAW);
   point_arrays_at(NULL);
   COMPARE_COLORS(indexed, TIES);
}

static void patch(void)
{
   GLfloat points[3][3][3];
   for (int i = 0; i < 9; i++) {
      const int on_grid[3] = {i / 3 - 1, i % 3 - 1, 0};
      for (int axis = 0; axis < 3; axis++)
         points[i / 3][i % 3][axis] =
            0.2f * random_vertices()[i].normal[axis] + 0.7f * on_grid[axis];
   }
   const GLfloat colors[2][2][4] = {{{1, 0, 0, 1}, {0, 1, 0, 1}}, {{0, 0, 1, 1}, {1, 1, 0, 1}}};
   glMap2f(GL_MAP2_VERTEX_3, 1, 3, 9, 3, 0, 1, 3, 3, (GLfloat *)points);
   glMap2f(GL_MAP2_COLOR_4, 1, 3, 8, 2, 0, 1, 4, 2, (const GLfloat *)colors);
   glMap1f(GL_MAP1_VERTEX_3, 0, 1, 9, 3, (GLfloat *)points);
   glEnable(GL_MAP1_VERTEX_3);
   glEnable(GL_MAP2_VERTEX_3);
   glEnable(GL_MAP2_COLOR_4);
   glEnable(GL_AUTO_NORMAL);
   glMapGrid2f(16, 1, 3, 12, 0, 1);
   glEvalMesh2(GL_FILL, 0, 16, 1, 8);
   glEvalMesh2(GL_LINE, 0, 2, 10, 12);
   glBegin(GL_POINTS);
   glEvalCoord1f(0.3f);
   glEvalPoint2(8, 10);
   glEnd();
}

static void evaluators(void)
{
   start();
   COMPARE_ROUTES("void main() {\n"
                  "   gl_Position = gl_Vertex + POSITION_TERM;\n"
                  "   gl_FrontColor = 0.5 * gl_Color + 0.5 * abs(gl_Normal.xyzz) + VARYING_TERM;\n"
                  "}",
                  COLOR_FRAGMENT, patch, TIES);
}

/* A parabola from red to blue, whose current colour is green before and after. */
static void evaluated_values(void)
{
   glMap1f(GL_MAP1_VERTEX_3, 2, 4, 3, 3, (GLfloat[]){-1, -1, 0, 0, 2, 0, 1, -1, 0});
   glMap1f(GL_MAP1_COLOR_4, 2, 4, 4, 2, (GLfloat[]){1, 0, 0, 1, 0, 0, 1, 1});
   glEnable(GL_MAP1_VERTEX_3);
   glEnable(GL_MAP1_COLOR_4);
   glMapGrid1f(4, 2, 4);
   glPointSize(2);
   glColor3f(0, 1, 0);
   glBegin(GL_POINTS);
   glEvalCoord1f(3);
   glVertex2f(0, -0.5f);
   glEvalPoint1(1);
   glEnd();
   glEvalMesh1(GL_POINT, 3, 3);
   glRectf(0.5f, -1, 1, -0.5f);
   CHECK_PIXEL(8, 12, 0.5f, 0, 0.5f);
   CHECK_PIXEL(8, 4, 0, 1, 0);
   CHECK_PIXEL(4, 9, 0.75f, 0, 0.25f);
   CHECK_PIXEL(12, 9, 0.25f, 0, 0.75f);
   CHECK_PIXEL(14, 2, 0, 1, 0);
}

/* ---- Rasterisation ---- */

static void faces(void)
{
   start();
   glEnable(GL_DEPTH_TEST);
   COMPARE_ROUTES(COLOR_VERTEX, FRAGMENT_OF("(gl_FrontFacing ? gl_Color : gl_FragCoord.zwzw)"),
                  arrays, TIES);
   glEnable(GL_VERTEX_PROGRAM_TWO_SIDE);
   glFrontFace(GL_CW);
   COMPARE_COLORS(arrays, TIES);
   glEnable(GL_CULL_FACE);
   COMPARE_COLORS(arrays, TIES);
   glCullFace(GL_FRONT);
   COMPARE_COLORS(arrays, TIES);
}

static void polygon_modes(void)
{
   start();
   glLineWidth(3);
   glPointSize(6);
   glScalef(0.8f, 0.8f, 0.8f);
   glPolygonMode(GL_FRONT, GL_LINE);
   glPolygonMode(GL_BACK, GL_POINT);
   COMPARE_COLORS(arrays, LINE_TIES);
   glEnableClientState(GL_EDGE_FLAG_ARRAY);
   COMPARE_COLORS(arrays, LINE_TIES);

   glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
   glEnable(GL_POLYGON_OFFSET_FILL);
   glPolygonOffset(8, 100000);
   COMPARE_ROUTES(COLOR_VERTEX, FRAGMENT_OF("vec4(gl_Color.r, gl_FragCoord.zzz)"), arrays, TIES);
}

static void sprites(void)
{
   const char *vertex = "void main() {\n"
                        "   gl_Position = gl_Vertex + POSITION_TERM;\n"
                        "   gl_PointSize = 8.0 + 20.0 * gl_Color.r + vec4(VARYING_TERM).x;\n"
                        "   gl_TexCoord[1] = gl_Color;\n"
                        "}";
   start();
   mode = GL_POINTS;
   glEnable(GL_VERTEX_PROGRAM_POINT_SIZE);
   glEnable(GL_POINT_SPRITE);
   glScalef(0.8f, 0.8f, 0.8f);
   COMPARE_ROUTES(vertex, FRAGMENT_OF("vec4(gl_PointCoord, gl_TexCoord[1].zw)"), arrays, TIES);
   glActiveTexture(GL_TEXTURE1);
   glTexEnvi(GL_POINT_SPRITE, GL_COORD_REPLACE, GL_TRUE);
   glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_LOWER_LEFT);
   COMPARE_ROUTES(vertex, FRAGMENT_OF("gl_TexCoord[1]"), arrays, TIES);
}

static void point_size_bounds(void)
{
   start();
   mode = GL_POINTS;
   glPointParameterf(GL_POINT_SIZE_MIN, 9);
   glScalef(0.7f, 0.7f, 0.7f);
   COMPARE_COLORS(arrays, TIES);
   glPointSize(30);
   glPointParameterf(GL_POINT_SIZE_MAX, 12);
   COMPARE_COLORS(arrays, TIES);
}

static void clip_planes(void)
{
   start();
   glEnable(GL_DEPTH_TEST);
   glClipPlane(GL_CLIP_PLANE1, (GLdouble[]){1, 0.5, 0.3, 0.4});
   glClipPlane(GL_CLIP_PLANE4, (GLdouble[]){0, -1, -0.6, 0.5});
   glEnable(GL_CLIP_PLANE1);
   glEnable(GL_CLIP_PLANE4);
   COMPARE_ROUTES("void main() {\n"
                  "   gl_Position = gl_Vertex + POSITION_TERM;\n"
                  "   gl_ClipVertex = gl_Vertex.yxzw + VARYING_TERM;\n"
                  "   gl_FrontColor = gl_Color;\n"
                  "}",
                  COLOR_FRAGMENT, arrays, TIES);
   COMPARE_ROUTES(NULL, COLOR_FRAGMENT, arrays, TIES);
}

static void behind_the_eye(void)
{
   start();
   glEnable(GL_DEPTH_TEST);
   glFrustum(-0.1, 0.1, -0.1, 0.1, 0.1, 3);
   glTranslatef(0, 0, -0.5f);
   COMPARE_COLORS(arrays, TIES);
}

static void line_styles(void)
{
   start();
   mode = GL_LINES;
   glLineWidth(3);
   glShadeModel(GL_FLAT); /* Mesa interpolates along a stippled line without perspective */
   glLineStipple(2, 0x0f3f);
   glEnable(GL_LINE_STIPPLE);
   COMPARE_COLORS(arrays, LINE_TIES);
   glDisable(GL_LINE_STIPPLE);
   blend();
   glEnable(GL_LINE_SMOOTH);
   COMPARE_COLORS(arrays, LINE_TIES);
   mode = GL_POINTS;
   glPointSize(9.5f);
   glEnable(GL_POINT_SMOOTH);
   COMPARE_COLORS(arrays, TIES);
}

static void resolved_samples(void)
{
   glBindFramebufferEXT(GL_FRAMEBUFFER, 1);
   glClear(GL_COLOR_BUFFER_BIT);
   arrays();
   glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
   glBlitFramebuffer(0, 0, PICTURE_SIZE, PICTURE_SIZE, 0, 0, PICTURE_SIZE, PICTURE_SIZE,
                     GL_COLOR_BUFFER_BIT, GL_NEAREST);
   glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

static void multisampling(void)
{
   start();
   if (!NEEDS("GL_EXT_framebuffer_multisample"))
      return;
   glBindFramebufferEXT(GL_FRAMEBUFFER, 1);
   glBindRenderbufferEXT(GL_RENDERBUFFER, 1);
   glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, GL_RGBA8, PICTURE_SIZE, PICTURE_SIZE);
   glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, 1);
   glEdgeFlag(GL_FALSE); /* which means nothing to a filled polygon */
   COMPARE_COLORS(resolved_samples, LINE_TIES);
}

static void viewport_and_scissor(void)
{
   start();
   glViewport(-31, 17, 171, 99);
   COMPARE_COLORS(arrays, TIES);
   glViewport(-1500, -1500, 4000, 4000); /* more than the CPU shades at once */
   glScissor(13, 21, 3000, 101);
   glEnable(GL_SCISSOR_TEST);
   COMPARE_COLORS(arrays, TIES);
   GLint box[4];
   glGetIntegerv(GL_SCISSOR_BOX, box);
   CHECK(box[0] == 13 && box[2] == 3000);
}

/* ---- Fixed function on either side ---- */

static void changing_materials(void)
{
   glBegin(GL_TRIANGLES);
   for (const struct random_vertex *v = random_vertices(); v < random_vertices() + 12; v++) {
      glMaterialfv(GL_FRONT_AND_BACK, GL_EMISSION, (GLfloat[]){v->color[0] / 300.0f, 0, 0.2f, 1});
      give_vertex(v);
   }
   glEnd();
}

static void fixed_function(void)
{
   start();
   glEnable(GL_LIGHTING);
   glEnable(GL_LIGHT0);
   glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, GL_TRUE);
   glRotatef(20, 1, 2, 3);
   COMPARE_ROUTES(NULL, COLOR_FRAGMENT, arrays, TIES);
   COMPARE_ROUTES(NULL, COLOR_FRAGMENT, changing_materials, TIES);
   glEnable(GL_FOG);
   COMPARE_ROUTES(COLOR_VERTEX, NULL, arrays, TIES);
}

static void rectangles(void)
{
   static const GLubyte stripes[16 * 4] = {0xff, 0xf0, 0x3c, 0x0f, 0x55, 0xff, 0xff, 0xaa};
   glColor3f(1, 0.5f, 0.25f);
   glRasterPos2f(-0.51f, -0.52f);
   glBitmap(32, 16, 2, 3, 40, 20, stripes);
   glPixelZoom(5, -3);
   glDrawPixels(7, 9, GL_RGBA, GL_UNSIGNED_BYTE, random_vertices());
   glPixelZoom(1, 1);
   glBitmap(0, 0, 0, 0, -50, 40, NULL);
   glCopyPixels(70, 30, 50, 30, GL_COLOR);
}

/* Pixels are unpacked when a list is compiled, and scaled when it is called. */
static void listed_rectangles(void)
{
   glNewList(1, GL_COMPILE);
   glPixelStorei(GL_UNPACK_ROW_LENGTH, 11);
   glPixelZoom(4, 4);
   glRasterPos2f(-0.51f, -0.52f);
   glDrawPixels(7, 9, GL_RGBA, GL_UNSIGNED_BYTE, random_vertices());
   glRasterPos2f(0.11f, 0.21f);
   glDrawPixels(5, 3, GL_LUMINANCE_ALPHA, GL_UNSIGNED_SHORT, random_vertices());
   glEndList();
   glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
   glPixelTransferf(GL_GREEN_SCALE, 0.5f);
   glCallList(1);
   glPixelTransferf(GL_GREEN_SCALE, 1);
}

/* It is unpacked in tiles, and the part that shows lies across the seam of two. */
static void wide_rectangle(void)
{
   enum { WIDTH = 1100, HEIGHT = 4, SKIPPED = 3 };
   static GLubyte pixels[WIDTH * HEIGHT + SKIPPED];
   for (size_t i = 0; i < sizeof pixels; i++)
      pixels[i] = (GLubyte)(i * 7);
   glPixelZoom(1, 1);
   glPixelStorei(GL_UNPACK_SKIP_PIXELS, SKIPPED);
   for (int listed = 0; listed < 2; listed++) {
      glRasterPos2f(0.01f, listed ? 0.51f : -0.51f);
      glBitmap(0, 0, 0, 0, -1024, 0, NULL);
      if (listed)
         glNewList(1, GL_COMPILE_AND_EXECUTE);
      glDrawPixels(WIDTH, HEIGHT, GL_LUMINANCE, GL_UNSIGNED_BYTE, pixels);
   }
   glEndList();
   CHECK_EQUAL(integer(GL_UNPACK_SKIP_PIXELS), SKIPPED);
   glPixelStorei(GL_UNPACK_SKIP_PIXELS, 0);
}

static void pixel_rectangles(void)
{
   start();
   COMPARE_ROUTES(COLOR_VERTEX, FRAGMENT_OF("gl_Color.gbra * (gl_FragCoord.x / 150.0)"), rectangles,
                  .has_pixels = true);
   COMPARE_ROUTES(COLOR_VERTEX, COLOR_FRAGMENT, listed_rectangles, .has_pixels = true);
   COMPARE_ROUTES(COLOR_VERTEX, COLOR_FRAGMENT, wide_rectangle, .has_pixels = true);
}

/* ---- Per-fragment operations ---- */

static void blending_keeps_the_order(void)
{
   start();
   blend();
   COMPARE_COLORS(arrays, TIES);
   glEnable(GL_DEPTH_TEST);
   mode = GL_TRIANGLE_STRIP;
   COMPARE_COLORS(arrays, TIES);
}

static void blending_of_alpha_alone(void)
{
   start();
   if (!NEEDS("GL_EXT_blend_equation_separate"))
      return;
   glEnable(GL_BLEND);
   glBlendEquationSeparate(GL_FUNC_ADD, GL_MAX);
   COMPARE_COLORS(arrays, TIES);
}

static void depth_tests(void)
{
   start();
   glEnable(GL_DEPTH_TEST);
   glClearDepth(0.6);
   for (GLenum function = GL_LESS; function <= GL_ALWAYS; function++) {
      glDepthFunc(function);
      if (function != GL_EQUAL)
         COMPARE_COLORS(arrays, TIES);
   }
   glDepthFunc(GL_LESS);
   COMPARE_ROUTES(COLOR_VERTEX,
                  "void main() {\n"
                  "   if (gl_Color.r > 0.6) discard;\n"
                  "   gl_FragColor = gl_Color + FRAGMENT_TERM;\n"
                  "   gl_FragDepth = gl_Color.g;\n"
                  "}",
                  arrays, TIES);
}

static void stencil_and_alpha_tests(void)
{
   start();
   glEnable(GL_STENCIL_TEST);
   glStencilFunc(GL_EQUAL, 1, ~0u);
   glStencilOp(GL_INCR, GL_INCR, GL_INCR);
   COMPARE_COLORS(arrays, TIES);
   glDisable(GL_STENCIL_TEST);
   glEnable(GL_ALPHA_TEST);
   glAlphaFunc(GL_GREATER, 0.5f);
   COMPARE_ROUTES(COLOR_VERTEX, FRAGMENT_OF("vec4(gl_Color.rgb, step(0.5, gl_Color.a))"), arrays,
                  TIES);
}

#define TILTED_VERTEX(position)                                                                   \
   "uniform mat4 turn = mat4(0.8, 0.6, 0.1, 0, -0.6, 0.8, 0.3, 0.1, 0, 0.2, 0.7, 0, 0, 0, 0, 1);" \
   "void main() { gl_Position = " position "; gl_FrontColor = gl_Color + VARYING_TERM; }"

static void second_pass(void)
{
   GLint program = integer(GL_CURRENT_PROGRAM);
   glUseProgram(0);
   glDepthFunc(GL_LESS);
   glColorMask(false, false, false, false);
   arrays();
   glColorMask(true, true, true, true);
   glUseProgram(program);
   glDepthFunc(GL_EQUAL);
   arrays();
}

static void depth_is_invariant(void)
{
   start();
   glRotatef(33, 1, 2, 3);
   check_second_passes(__LINE__, NULL, arrays);
   glUseProgram(0);
   check_second_passes(__LINE__, TILTED_VERTEX("ftransform()"), arrays);
   use_route(TILTED_VERTEX("turn * gl_Vertex"), COLOR_FRAGMENT, ROUTE_HOST);
   check_second_passes(__LINE__, TILTED_VERTEX("turn * gl_Vertex"), arrays);
   COMPARE_ROUTES(TILTED_VERTEX("ftransform()"), COLOR_FRAGMENT, second_pass, TIES);
}

static void depth_from_integers_is_invariant(void)
{
   GLuint words[3 * RANDOM_VERTICES];
   unsigned short seed[3] = {7, 8, 9};
   for (size_t i = 0; i < COUNT_OF(words); i++)
      words[i] = jrand48(seed);
   start();
   glEnableVertexAttribArray(0);
   for (GLenum type = GL_BYTE; type <= GL_UNSIGNED_INT; type++) {
      glVertexAttribPointer(0, 3, type, GL_TRUE, 0, words);
      use_route(TILTED_VERTEX("turn * gl_Vertex"), COLOR_FRAGMENT, ROUTE_HOST);
      check_second_passes(__LINE__, TILTED_VERTEX("turn * gl_Vertex"), arrays);
      glDepthFunc(GL_LESS);
      COMPARE_ROUTES(TILTED_VERTEX("turn * gl_Vertex"), COLOR_FRAGMENT, arrays, TIES);
   }
}

static void tilted_patch(void)
{
   glLoadIdentity();
   glRotatef(33, 1, 2, 3);
   patch();
   glBegin(GL_TRIANGLES);
   glEvalCoord2f(1.1f, 0.7f);
   glEvalCoord2f(2.9f, 0.75f);
   glEvalCoord2f(2, 1);
   glEnd();
}

static void depth_from_maps_is_invariant(void)
{
   start();
   check_second_passes(__LINE__, TILTED_VERTEX("ftransform()"), tilted_patch);
}

static void indexed_quads(void)
{
   static const GLubyte corners[] = {0, 1, 2, 3, 4, 5, 6, 7};
   glDrawElements(mode, COUNT_OF(corners), GL_UNSIGNED_BYTE, corners);
}

static void check_quads(void (*scene)(void), float scale)
{
   glLoadIdentity();
   glRotatef(33, 1, 2, 3);
   glScalef(scale, scale, scale);
   glUseProgram(0);
   check_second_passes(__LINE__, TILTED_VERTEX("ftransform()"), scene);
   glDisable(GL_DEPTH_TEST);
   glEnable(GL_BLEND);
   glBlendFunc(GL_SRC_ALPHA, GL_ONE); /* the halves of a folded quad may come in either order */
   COMPARE_ROUTES(TILTED_VERTEX("ftransform()"), COLOR_FRAGMENT, scene, TIES);
   glDisable(GL_BLEND);
}

static void quads_are_cut_alike(void)
{
   const float whole = 0.45f, clipped = 1.1f;
   start();
   for (mode = GL_QUADS; mode <= GL_QUAD_STRIP; mode++) {
      for (unsigned clips = 0; clips < 2; clips++) {
         float scale = clips ? clipped : whole;
         check_quads(convex_runs, 2 * scale);
         check_quads(listed_runs, 2 * scale);
         check_quads(arrays, scale); /* these two are folded */
         check_quads(indexed_quads, scale);
      }
   }
}

/* ---- Errors ---- */

static void incomplete_framebuffer(void)
{
   start();
   if (!NEEDS("GL_EXT_framebuffer_object"))
      return;
   use_route(COLOR_VERTEX, COLOR_FRAGMENT, ROUTE_FRAGMENT);
   glBindFramebufferEXT(GL_FRAMEBUFFER, 1);
   arrays();
   CHECK_ERROR(GL_INVALID_FRAMEBUFFER_OPERATION);
   glViewport(0, 0, 0, 0);
   arrays();
   CHECK_ERROR(GL_INVALID_FRAMEBUFFER_OPERATION);
}

/* ---- Selection ---- */

static void selection(void)
{
   GLuint hits[4] = {0};
   start();
   use_route(COLOR_VERTEX, COLOR_FRAGMENT, ROUTE_POSITION | ROUTE_FRAGMENT);
   glSelectBuffer(COUNT_OF(hits), hits);
   glRenderMode(GL_SELECT);
   glPushName(7);
   arrays();
   CHECK_EQUAL(glRenderMode(GL_RENDER), 1);
   CHECK_EQUAL(hits[3], 7);
}

const struct test tests[] = {
   TEST(every_primitive),
   TEST(provoking_vertices),
   TEST(runs_of_a_list),
   TEST(sources),
   TEST(evaluators),
   TEST(evaluated_values),
   TEST(faces),
   TEST(polygon_modes),
   TEST(sprites),
   TEST(point_size_bounds),
   TEST(clip_planes),
   TEST(behind_the_eye),
   TEST(line_styles),
   TEST(multisampling),
   TEST(viewport_and_scissor),
   TEST(fixed_function),
   TEST(pixel_rectangles),
   TEST(blending_keeps_the_order),
   TEST(blending_of_alpha_alone),
   TEST(depth_tests),
   TEST(stencil_and_alpha_tests),
   TEST(depth_is_invariant),
   TEST(depth_from_integers_is_invariant),
   TEST(depth_from_maps_is_invariant),
   TEST(quads_are_cut_alike),
   TEST(incomplete_framebuffer),
   TEST(selection),
   {0},
};
