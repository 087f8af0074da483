/* What an old host needs several draws or other primitives for, where the primitives overlap. */
#include <stdio.h>

#include "targets.h"

#define COLOR_VERTEX "void main() { gl_Position = gl_Vertex; gl_FrontColor = gl_Color; }"
#define COLOR_FRAGMENT "void main() { gl_FragColor = gl_Color; }"

/* A triangle that covers the whole window. */
struct layer {
   GLubyte color[4];
   GLfloat z;
   bool faces_back;
};

#define DRAW_LAYERS(...)                            \
   draw_layers((const struct layer[]){__VA_ARGS__}, \
               sizeof(const struct layer[]){__VA_ARGS__} / sizeof(struct layer))

/* All in one draw. */
static void draw_layers(const struct layer *layers, size_t count)
{
   const GLfloat corners[3][2] = {{-1, -1}, {3, -1}, {-1, 3}};
   glBegin(GL_TRIANGLES);
   for (const struct layer *layer = layers; layer < layers + count; layer++) {
      glColor4ubv(layer->color);
      for (unsigned i = 0; i < 3; i++)
         glVertex3f(corners[i][layer->faces_back], corners[i][!layer->faces_back], layer->z);
   }
   glEnd();
}

static GLubyte stencil_value(void)
{
   GLubyte value = 99;
   glReadPixels(5, 5, 1, 1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, &value);
   return value;
}

/* ---- Separate blend equations ---- */

static void start_blending(GLenum color_equation, GLenum alpha_equation)
{
   clear_to(0x404040c0);
   glEnable(GL_BLEND);
   glBlendFunc(GL_ONE, GL_ONE);
   glBlendEquationSeparate(color_equation, alpha_equation);
}

static void two_equations(void)
{
   start_blending(GL_FUNC_ADD, GL_FUNC_REVERSE_SUBTRACT);
   DRAW_LAYERS({.color = {0x10, 0, 0, 0x20}}, {.color = {0x10, 0x30, 0, 0x30}});
   CHECK_BOX(WINDOW, 0x60704070);
   CHECK_EQUAL(integer(GL_BLEND_EQUATION_RGB), GL_FUNC_ADD);
   CHECK_EQUAL(integer(GL_BLEND_EQUATION_ALPHA), GL_FUNC_REVERSE_SUBTRACT);

   start_blending(GL_MAX, GL_MIN);
   glPushAttrib(GL_COLOR_BUFFER_BIT);
   glBlendEquation(GL_FUNC_ADD);
   glPopAttrib();
   glColorMask(true, false, true, true);
   DRAW_LAYERS({.color = {0x80, 0x80, 0, 0x20}}, {.color = {0x10, 0x80, 0x60, 0x30}});
   glColorMask(true, true, true, true);
   CHECK_BOX(WINDOW, 0x80406020);
}

/* The second layer is hidden, and each of the others is counted once. */
static void two_equations_with_depth_and_stencil(void)
{
   start_blending(GL_FUNC_ADD, GL_FUNC_REVERSE_SUBTRACT);
   glEnable(GL_DEPTH_TEST);
   glEnable(GL_STENCIL_TEST);
   glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
   DRAW_LAYERS({.color = {0x10, 0, 0, 0x10}, .z = 0}, {.color = {0, 0x20, 0, 0x20}, .z = 0.5f},
               {.color = {0, 0, 0x40, 0x40}, .z = -0.5f});
   CHECK_BOX(WINDOW, 0x50408070);
   CHECK_EQUAL(stencil_value(), 2);
}

/* The second layer's colour is weighted by the alpha that the first one left. */
static void color_follows_the_blended_alpha(void)
{
   start_blending(GL_FUNC_ADD, GL_MIN);
   glBlendFunc(GL_DST_ALPHA, GL_ONE);
   DRAW_LAYERS({.color = {0x80, 0, 0, 0x40}}, {.color = {0, 0x80, 0, 0x20}});
   CHECK_BOX(WINDOW, 0xa0604020);
}

/* ---- Separate stencil ---- */

#define FRONT(...)             \
   {                           \
      .color = { __VA_ARGS__ } \
   }
#define BACK(...)                                \
   {                                             \
      .color = {__VA_ARGS__}, .faces_back = true \
   }

static void start_stencil(GLenum front_operation, GLenum back_operation)
{
   clear_to(BLACK);
   glEnable(GL_STENCIL_TEST);
   glStencilFunc(GL_ALWAYS, 0, ~0u);
   glStencilOpSeparate(GL_FRONT, GL_KEEP, GL_KEEP, front_operation);
   glStencilOpSeparate(GL_BACK, GL_KEEP, GL_KEEP, back_operation);
}

static void shadow_volume(void)
{
   start_stencil(GL_INCR_WRAP, GL_DECR_WRAP);
   DRAW_LAYERS(BACK(0), FRONT(0), FRONT(0), BACK(0), FRONT(0));
   CHECK_EQUAL(stencil_value(), 1);
   glEnable(GL_CULL_FACE);
   DRAW_LAYERS(BACK(0), FRONT(0), FRONT(0));
   glDisable(GL_CULL_FACE);
   CHECK_EQUAL(stencil_value(), 3);
}

static void faces_keep_their_order(void)
{
   start_stencil(GL_INCR, GL_INVERT);
   DRAW_LAYERS(FRONT(0), BACK(0), FRONT(0), BACK(0), FRONT(0), FRONT(0, 255, 0, 255));
   CHECK_EQUAL(stencil_value(), 2);
   CHECK_BOX(WINDOW, GREEN);

   start_stencil(GL_INCR, GL_INCR);
   glStencilFuncSeparate(GL_FRONT, GL_EQUAL, 1, ~0u);
   glStencilFuncSeparate(GL_BACK, GL_EQUAL, 0, 1);
   DRAW_LAYERS(FRONT(0), BACK(0), FRONT(0), BACK(0, 0, 255, 255), FRONT(255, 0, 0, 255));
   CHECK_EQUAL(stencil_value(), 3);
   CHECK_BOX(WINDOW, BLUE);
}

static void lines_and_points_face_the_front(void)
{
   start_stencil(GL_INCR, GL_INVERT);
   const GLfloat middle = 5.5f / 8 - 1; /* of the pixel that is read */
   glBegin(GL_POINTS);
   glVertex2f(middle, middle);
   glEnd();
   glBegin(GL_LINES);
   glVertex2f(0.9f, middle);
   glVertex2f(-0.9f, middle);
   glEnd();
   CHECK_EQUAL(stencil_value(), 2);
}

static void all_of_those_with_glsl(void)
{
   void (*const scenes[])(void) = {two_equations,
                                   two_equations_with_depth_and_stencil,
                                   color_follows_the_blended_alpha,
                                   shadow_volume,
                                   faces_keep_their_order,
                                   lines_and_points_face_the_front};
   use_program(COLOR_VERTEX, COLOR_FRAGMENT);
   for (size_t i = 0; i < COUNT_OF(scenes); i++) {
      glPushAttrib(GL_ALL_ATTRIB_BITS);
      scenes[i]();
      glPopAttrib();
   }
}

/* ---- Sprites ---- */

/* Each point has x, y, its size and its blue. */
static void start_sprites(void)
{
   char fragment[200];
   snprintf(fragment, sizeof fragment,
            "%s varying float blue;"
            "void main() { gl_FragColor = vec4(gl_PointCoord, gl_FrontFacing ? blue : 0.0, 1); }",
            epoxy_is_desktop_gl() ? "#version 120\n" : ANY_PRECISION);
   GLuint program = assemble_program(
      "attribute vec4 point; varying float blue;"
      "void main() { gl_Position = vec4(point.xy, 0, 1); gl_PointSize = point.z; blue = point.w; }",
      fragment);
   glBindAttribLocation(program, 0, "point");
   link_and_use(program);
   if (epoxy_is_desktop_gl()) {
      glEnable(GL_POINT_SPRITE);
      glEnable(GL_VERTEX_PROGRAM_POINT_SIZE);
   }
   static const GLfloat points[][4] = {{0.25f, 0.25f, 4, 1}, {0, 0, 16, 0.2f}, {-0.5f, 0, 8, 0.6f}};
   glBindBuffer(GL_ARRAY_BUFFER, 1);
   glBufferData(GL_ARRAY_BUFFER, sizeof points, points, GL_STATIC_DRAW);
   glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, NULL);
   glEnableVertexAttribArray(0);
}

static void draw_sprites(void)
{
   glDrawElements(GL_POINTS, 3, GL_UNSIGNED_BYTE, (GLubyte[]){1, 2, 0});
}

static void check_sprites(int line)
{
   check_pixel(line, 13, 2, (const float[]){13.5f / 16, 13.5f / 16, 0.2f});
   check_pixel(line, 1, 10, (const float[]){1.5f / 8, 1.5f / 8, 0.6f});
   check_pixel(line, 11, 8, (const float[]){3.5f / 4, 3.5f / 4, 1});
   check_pixel(line, 12, 8, (const float[]){12.5f / 16, 7.5f / 16, 0.2f});
}

static void overlapping_sprites(void)
{
   start_sprites();
   draw_sprites();
   check_sprites(__LINE__);
}

static void sprites_in_a_framebuffer(void)
{
   make_target(24, 20, GL_NONE);
   overlapping_sprites();
}

static void sprites_are_not_polygons(void)
{
   start_sprites();
   glEnable(GL_CULL_FACE);
   glCullFace(GL_FRONT_AND_BACK);
   glFrontFace(GL_CW);
   glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
   glPolygonStipple((GLubyte[128]){0});
   glEnable(GL_POLYGON_STIPPLE);
   draw_sprites();
   check_sprites(__LINE__);
   CHECK(glIsEnabled(GL_CULL_FACE) && glIsEnabled(GL_POLYGON_STIPPLE));
}

static void sprites_in_a_list(void)
{
   start_sprites();
   glNewList(1, GL_COMPILE);
   draw_sprites();
   glEndList();
   glCallList(1);
   check_sprites(__LINE__);
}

const struct test tests[] = {
   TEST(two_equations),
   TEST(two_equations_with_depth_and_stencil),
   TEST(color_follows_the_blended_alpha),
   TEST(shadow_volume),
   TEST(faces_keep_their_order),
   TEST(lines_and_points_face_the_front),
   TEST(all_of_those_with_glsl),
   TEST(overlapping_sprites),
   TEST(sprites_in_a_framebuffer),
   TEST(sprites_are_not_polygons),
   TEST(sprites_in_a_list),
   ES_TEST(overlapping_sprites),
   ES_TEST(sprites_in_a_framebuffer),
   {0},
};
