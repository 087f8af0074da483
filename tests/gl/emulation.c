/* What ARB programs lack, and the layer makes up for with other state of the host. */
#include <stdio.h>
#include <stdlib.h>

#include "fixture.h"

#define FACING_FRAGMENT \
   "void main() { gl_FragColor = vec4(gl_Color.rg, gl_FrontFacing ? 1.0 : 0.0, 1.0); }"

static void facing(void)
{
   use_program("void main() {\n"
               "   gl_Position = gl_Vertex;\n"
               "   gl_FrontColor = vec4(1.0, 0.0, 0.0, 1.0);\n"
               "   gl_BackColor = vec4(0.0, 1.0, 0.0, 1.0);\n"
               "}",
               FACING_FRAGMENT);
   draw_square();
   CHECK_COLOR(1, 0, 1);
   glFrontFace(GL_CW);
   draw_square();
   CHECK_COLOR(1, 0, 0);
   CHECK(!glIsEnabled(GL_VERTEX_PROGRAM_TWO_SIDE));
   glEnable(GL_VERTEX_PROGRAM_TWO_SIDE);
   draw_square();
   CHECK_COLOR(0, 1, 0);
}

/* ---- The fixed-function vertex stage before gl_FrontFacing ---- */

/* The same fragment shader without gl_FrontFacing has the host's own fixed function before it. */
static void check_against_host(const char *color)
{
   GLubyte pictures[2][SURFACE_SIZE * SURFACE_SIZE * 4];
   for (unsigned i = 0; i < 2; i++) {
      char source[256];
      snprintf(source, sizeof source,
               "uniform float zero; void main() { gl_FragColor = %s + zero * float(%s); }", color,
               i ? "gl_FrontFacing" : "true");
      glDeleteProgram(use_program(NULL, source));
      glClear(GL_COLOR_BUFFER_BIT);
      draw_square();
      glReadPixels(0, 0, SURFACE_SIZE, SURFACE_SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pictures[i]);
   }
   unsigned lit = 0;
   for (size_t i = 0; i < sizeof *pictures; i++)
      lit += i % 4 < 3 && pictures[0][i];
   if (!CHECK(lit && !count_different_pixels(pictures[0], pictures[1], sizeof *pictures / 4, 2)))
      fprintf(stderr, "   for %s\n", color);
}

static void place_square(void)
{
   glMatrixMode(GL_PROJECTION);
   glOrtho(-2, 2, -2, 2, 0, 8);
   glMatrixMode(GL_MODELVIEW);
   glTranslatef(0, 0, -3);
   glScalef(2, 2, 2);
   glNormal3f(0.28f, 0, 0.96f);
   glColor4f(0.9f, 0.6f, 0.3f, 0.7f);
}

static void fixed_lighting(void)
{
   place_square();
   check_against_host("gl_Color");

   const GLfloat grey[] = {0.4f, 0.5f, 0.3f, 1};
   glEnable(GL_LIGHTING);
   glEnable(GL_LIGHT0);
   glEnable(GL_RESCALE_NORMAL);
   glMaterialfv(GL_FRONT_AND_BACK, GL_SPECULAR, grey);
   glMaterialf(GL_FRONT_AND_BACK, GL_SHININESS, 5);
   check_against_host("gl_Color * 0.9");

   glDisable(GL_LIGHT0);
   glEnable(GL_LIGHT3);
   glEnable(GL_NORMALIZE);
   glEnable(GL_COLOR_MATERIAL);
   glLightfv(GL_LIGHT3, GL_DIFFUSE, grey);
   glLightfv(GL_LIGHT3, GL_SPECULAR, grey);
   glLightfv(GL_LIGHT3, GL_AMBIENT, grey);
   glLightfv(GL_LIGHT3, GL_POSITION, (GLfloat[]){0.5f, 0.5f, 1.5f, 1});
   glLightf(GL_LIGHT3, GL_LINEAR_ATTENUATION, 0.1f);
   glLightf(GL_LIGHT3, GL_SPOT_CUTOFF, 50);
   glLightf(GL_LIGHT3, GL_SPOT_EXPONENT, 2);
   glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, true);
   glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, GL_SEPARATE_SPECULAR_COLOR);
   check_against_host("gl_Color");
   check_against_host("gl_SecondaryColor.rgbr * 8.0");

   glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, true);
   glFrontFace(GL_CW);
   check_against_host("gl_Color");
}

static void fixed_coordinates(void)
{
   place_square();
   glEnable(GL_NORMALIZE);
   check_against_host("vec4(gl_FogFragCoord / 4.0)");

   glActiveTexture(GL_TEXTURE1);
   glMatrixMode(GL_TEXTURE);
   glTranslatef(0.1f, 0.2f, 0.3f);
   glEnable(GL_TEXTURE_GEN_S);
   glEnable(GL_TEXTURE_GEN_T);
   const GLenum modes[] = {GL_OBJECT_LINEAR, GL_EYE_LINEAR, GL_SPHERE_MAP, GL_REFLECTION_MAP,
                           GL_NORMAL_MAP};
   for (size_t i = 0; i < COUNT_OF(modes); i++) {
      glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, modes[i]);
      glTexGeni(GL_T, GL_TEXTURE_GEN_MODE, modes[i]);
      check_against_host("gl_TexCoord[1]");
   }

   glClipPlane(GL_CLIP_PLANE0, (GLdouble[]){1, 0, 0, 0.5});
   glEnable(GL_CLIP_PLANE0);
   check_against_host("gl_Color");
}

/* ---- Points and planes ---- */

static void draw_point(void)
{
   glClear(GL_COLOR_BUFFER_BIT);
   glBegin(GL_POINTS);
   glVertex2f(0, 0);
   glEnd();
}

static GLint replaces_coords(void)
{
   GLint replaces = -1;
   glGetTexEnviv(GL_POINT_SPRITE, GL_COORD_REPLACE, &replaces);
   return replaces;
}

static void point_coord(void)
{
   use_program(
      "varying vec4 kept; void main() { gl_Position = gl_Vertex; kept = gl_Color; }",
      "#version 120\n"
      "varying vec4 kept; void main() { gl_FragColor = vec4(gl_PointCoord, dot(kept, kept), 1); }");
   glColor4f(0.25f, 0.25f, 0.25f, 0.25f);
   glEnable(GL_POINT_SPRITE);
   glPointSize(SURFACE_SIZE);
   draw_point();
   CHECK_PIXEL(3, 3, 3.5f / 16, 12.5f / 16, 0.25f);
   CHECK(!replaces_coords());

   /* Replacing gl_TexCoord[0] is no reason to replace a varying. */
   glTexEnvi(GL_POINT_SPRITE, GL_COORD_REPLACE, true);
   glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_LOWER_LEFT);
   draw_point();
   CHECK_PIXEL(3, 3, 3.5f / 16, 3.5f / 16, 0.25f);
   CHECK(replaces_coords());
   CHECK_EQUAL(integer(GL_POINT_SPRITE_COORD_ORIGIN), GL_LOWER_LEFT);
}

static void replaced_texture_coord(void)
{
   use_program(NULL, "void main() { gl_FragColor = gl_TexCoord[0]; }");
   glTexCoord3f(0, 0, 1);
   glEnable(GL_POINT_SPRITE);
   glTexEnvi(GL_POINT_SPRITE, GL_COORD_REPLACE, true);
   glPointSize(SURFACE_SIZE);
   draw_point();
   CHECK_PIXEL(3, 3, 3.5f / 16, 12.5f / 16, 0);
   glDisable(GL_POINT_SPRITE);
   draw_square();
   CHECK_COLOR(0, 0, 1);
}

static void point_size(void)
{
   use_program("uniform float size; void main() { gl_Position = gl_Vertex; gl_PointSize = size; }",
               UNIFORM_FRAGMENT);
   glUniform1f(uniform("size"), 8);
   glUniform4f(uniform("color"), 0, 1, 0, 1);
   draw_point();
   CHECK_PIXEL(5, 5, 0, 0, 0);
   glEnable(GL_VERTEX_PROGRAM_POINT_SIZE);
   draw_point();
   CHECK_PIXEL(5, 5, 0, 1, 0);
   CHECK_PIXEL(3, 3, 0, 0, 0);
}

static void check_halves(float left, float right)
{
   glClear(GL_COLOR_BUFFER_BIT);
   draw_square();
   CHECK_PIXEL(2, 8, left, left, left);
   CHECK_PIXEL(13, 8, right, right, right);
}

static void clip_vertex(void)
{
   use_program("void main() { gl_Position = gl_Vertex; gl_ClipVertex = -gl_Vertex; }",
               UNIFORM_FRAGMENT);
   glUniform4f(uniform("color"), 1, 1, 1, 1);
   glClipPlane(GL_CLIP_PLANE4, (GLdouble[]){1, 0, 0, 0});
   check_halves(1, 1);
   glEnable(GL_CLIP_PLANE4);
   check_halves(1, 0);
   CHECK(glIsEnabled(GL_CLIP_PLANE4) && integer(GL_CLIP_PLANE4));

   glPushAttrib(GL_TRANSFORM_BIT);
   glClipPlane(GL_CLIP_PLANE4, (GLdouble[]){-1, 0, 0, 0});
   check_halves(0, 1);
   glDisable(GL_CLIP_PLANE4);
   check_halves(1, 1);
   glPopAttrib();

   glUseProgram(0);
   check_halves(0, 1);
}

/* ---- Commands of OpenGL 2.0 ---- */

static GLubyte stencil_after_drawing(GLenum front_face)
{
   GLubyte value = 0;
   glClear(GL_STENCIL_BUFFER_BIT);
   glFrontFace(front_face);
   draw_square();
   glReadPixels(8, 8, 1, 1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, &value);
   return value;
}

static void separate_stencil(void)
{
   glEnable(GL_STENCIL_TEST);
   glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
   glStencilFuncSeparate(GL_FRONT, GL_ALWAYS, 3, ~0u);
   glStencilFuncSeparate(GL_BACK, GL_ALWAYS, 7, ~0u);
   glStencilMaskSeparate(GL_BACK, 6);
   glPushAttrib(GL_STENCIL_BUFFER_BIT);
   glStencilFunc(GL_ALWAYS, 2, ~0u);
   CHECK_EQUAL(stencil_after_drawing(GL_CW), 2);
   glPopAttrib();
   CHECK_EQUAL(stencil_after_drawing(GL_CCW), 3);
   CHECK_EQUAL(stencil_after_drawing(GL_CW), 6);
   CHECK(integer(GL_STENCIL_REF) == 3 && integer(GL_STENCIL_BACK_REF) == 7);
   CHECK(!glIsEnabled(GL_STENCIL_TEST_TWO_SIDE_EXT));
   glStencilOpSeparate(GL_BACK, GL_KEEP, GL_RGBA, GL_KEEP);
   CHECK_ERROR(GL_INVALID_ENUM);
}

static void draw_buffers_and_blending(void)
{
   GLenum buffer = GL_NONE;
   glDrawBuffers(1, &buffer);
   CHECK_EQUAL(integer(GL_DRAW_BUFFER0), GL_NONE);
   glBlendEquationSeparate(GL_MAX, GL_MAX);
   CHECK_EQUAL(integer(GL_BLEND_EQUATION_ALPHA), GL_MAX);
}

const struct test tests[] = {
   TEST(facing),
   TEST(fixed_lighting),
   TEST(fixed_coordinates),
   TEST(point_coord),
   TEST(replaced_texture_coord),
   TEST(point_size),
   TEST(clip_vertex),
   TEST(separate_stencil),
   TEST(draw_buffers_and_blending),
   {0},
};
