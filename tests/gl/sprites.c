/* Sprites whose origin is the lower left, without a fragment shader, on a host that has none such.
 */
#include <string.h>

#include "routes.h"

static GLenum mode;

static void scene(void)
{
   glDrawArrays(mode, 0, RANDOM_VERTICES);
}

static void load_image(bool upside_down)
{
   GLubyte texels[2][2][4];
   for (unsigned i = 0; i < 4; i++)
      memcpy(texels[i / 2 ^ upside_down][i % 2], random_vertices()[i].color, sizeof **texels);
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
}

static void start(void)
{
   use_large_surface();
   point_arrays_at(random_vertices());
   mode = GL_POINTS;
   glEnable(GL_POINT_SPRITE);
   glPointSize(13);
   glActiveTexture(GL_TEXTURE1);
   glEnable(GL_TEXTURE_2D);
   glTexEnvi(GL_POINT_SPRITE, GL_COORD_REPLACE, GL_TRUE);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
   glScalef(0.8f, 0.8f, 0.8f);
}

/* The host draws the same picture from the upper left, with the image upside down. */
static void compare_origins(int line)
{
   static picture pictures[2];
   for (unsigned lower = 0; lower < 2; lower++) {
      glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, lower ? GL_LOWER_LEFT : GL_UPPER_LEFT);
      load_image(lower);
      take_picture(scene, pictures[lower]);
   }
   check_same(line, pictures[0], pictures[1], 30);
}

static void fixed_function(void)
{
   start();
   compare_origins(__LINE__);

   glEnable(GL_CULL_FACE);
   glFrontFace(GL_CW);
   glPolygonMode(GL_FRONT, GL_LINE);
   compare_origins(__LINE__);

   glEnable(GL_LIGHTING);
   glEnable(GL_LIGHT0);
   glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, GL_TRUE);
   glPointParameterfv(GL_POINT_DISTANCE_ATTENUATION, (GLfloat[]){0.3f, 0, 0});
   glClipPlane(GL_CLIP_PLANE0, (GLdouble[]){1, 0.5, 0.3, 0.4});
   glEnable(GL_CLIP_PLANE0);
   compare_origins(__LINE__);

   GLint modes[2], viewport[4];
   glGetIntegerv(GL_POLYGON_MODE, modes);
   glGetIntegerv(GL_VIEWPORT, viewport);
   CHECK(modes[0] == GL_LINE && viewport[2] == PICTURE_SIZE && glIsEnabled(GL_CULL_FACE));
}

static void corners_of_polygons(void)
{
   start();
   mode = GL_TRIANGLES;
   glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
   glEnable(GL_CULL_FACE);
   glEnableClientState(GL_EDGE_FLAG_ARRAY);
   compare_origins(__LINE__);
}

static void after_a_vertex_shader(void)
{
   start();
   use_program("void main() {\n"
               "   gl_Position = ftransform();\n"
               "   gl_FrontColor = gl_Color;\n"
               "   gl_PointSize = 5.0 + 20.0 * gl_Color.r;\n"
               "}",
               NULL);
   compare_origins(__LINE__);
   glEnable(GL_VERTEX_PROGRAM_POINT_SIZE);
   compare_origins(__LINE__);
}

static void between_arb_programs(void)
{
   const char *texts[] = {"!!ARBvp1.0 MOV result.position, vertex.position; END",
                          "!!ARBfp1.0 MOV result.color, fragment.texcoord[1]; END"};
   const GLenum targets[] = {GL_VERTEX_PROGRAM_ARB, GL_FRAGMENT_PROGRAM_ARB};
   start();
   for (unsigned i = 0; i < 2; i++) {
      glProgramStringARB(targets[i], GL_PROGRAM_FORMAT_ASCII_ARB, strlen(texts[i]), texts[i]);
      glEnable(targets[i]);
   }
   glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_LOWER_LEFT);
   glPointSize(20);
   glBegin(GL_POINTS);
   glVertex2f(0, 0);
   glEnd();
   CHECK_PIXEL(70, 67, 5.5f / 20, 2.5f / 20, 0);
}

const struct test tests[] = {
   TEST(fixed_function),
   TEST(corners_of_polygons),
   TEST(after_a_vertex_shader),
   TEST(between_arb_programs),
   {0},
};
