/* Generic attributes and conventional ones stay apart, even where the host aliases them. */
#include <stdio.h>
#include <string.h>

#include "fixture.h"

#define RED 1, 0, 0
#define GREEN 0, 1, 0
#define BLUE 0, 0, 1

/* By the generic index that each may alias. */
static const struct pair {
   GLuint index;
   const char *expression;
   GLenum query, array;
} pairs[] = {
   {2, "vec4(gl_Normal, 1.0)", GL_CURRENT_NORMAL, GL_NORMAL_ARRAY},
   {3, "gl_Color", GL_CURRENT_COLOR, GL_COLOR_ARRAY},
   {4, "gl_SecondaryColor", GL_CURRENT_SECONDARY_COLOR, GL_SECONDARY_COLOR_ARRAY},
   {5, "vec4(gl_FogCoord, 0.0, 0.0, 1.0)", GL_CURRENT_FOG_COORD, GL_FOG_COORD_ARRAY},
   {8, "gl_MultiTexCoord0", GL_CURRENT_TEXTURE_COORDS, GL_TEXTURE_COORD_ARRAY},
   {9, "gl_MultiTexCoord1", GL_CURRENT_TEXTURE_COORDS, GL_TEXTURE_COORD_ARRAY},
   {15, "gl_MultiTexCoord7", GL_CURRENT_TEXTURE_COORDS, GL_TEXTURE_COORD_ARRAY},
};

static const GLfloat reds[4][3] = {{RED}, {RED}, {RED}, {RED}};
static const GLfloat blues[4][3] = {{BLUE}, {BLUE}, {BLUE}, {BLUE}};

static const struct pair *pair;
static GLuint generic_program, conventional_program;

/* The conventional attribute is only ever red or black, since the fog coordinate has one number. */
static void set_conventional(GLfloat red)
{
   if (pair->index == 2)
      glNormal3f(red, 0, 0);
   else if (pair->index == 3)
      glColor3f(red, 0, 0);
   else if (pair->index == 4)
      glSecondaryColor3f(red, 0, 0);
   else if (pair->index == 5)
      glFogCoordf(red);
   else
      glMultiTexCoord2f(GL_TEXTURE0 + pair->index - 8, red, 0);
}

static void enable_conventional_array(void)
{
   if (pair->index == 2)
      glNormalPointer(GL_FLOAT, 0, reds);
   else if (pair->index == 3)
      glColorPointer(3, GL_FLOAT, 0, reds);
   else if (pair->index == 4)
      glSecondaryColorPointer(3, GL_FLOAT, 0, reds);
   else if (pair->index == 5)
      glFogCoordPointer(GL_FLOAT, sizeof *reds, reds);
   else
      glTexCoordPointer(3, GL_FLOAT, 0, reds);
   glEnableClientState(pair->array);
}

static GLuint make_program(const char *color, const char *other)
{
   char vertex[512];
   snprintf(vertex, sizeof vertex,
            "attribute vec4 tint; uniform float zero; uniform sampler2D image; varying vec4 color;"
            "void main() { gl_Position = gl_Vertex; color = %s + %s; }",
            color, other);
   GLuint program =
      assemble_program(vertex, "varying vec4 color; void main() { gl_FragColor = color; }");
   glBindAttribLocation(program, pair->index, "tint");
   link_and_use(program);
   return program;
}

/* Starts with a red conventional attribute and a green generic one, whose program is in use. */
static void for_each_pair(void (*test)(void))
{
   static const char *const terms[] = {"0.0", "zero * texture2DLod(image, gl_Vertex.xy, 0.0)"};
   for (pair = pairs; pair < pairs + COUNT_OF(pairs); pair++) {
      for (size_t on_cpu = 0; on_cpu < COUNT_OF(terms); on_cpu++) {
         conventional_program = make_program(pair->expression, terms[on_cpu]);
         generic_program = make_program("tint", terms[on_cpu]);
         GLenum unit = GL_TEXTURE0 + (pair->index < 8 ? 0 : pair->index - 8);
         glActiveTexture(unit);
         glClientActiveTexture(unit);
         glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
         set_conventional(1);
         glVertexAttrib3f(pair->index, GREEN);
         test();
         glPopClientAttrib();
      }
   }
}

#define CHECK_DRAW(program, ...) (glUseProgram(program), draw_square(), CHECK_COLOR(__VA_ARGS__))

static bool current_is(GLfloat red)
{
   GLfloat value[4] = {0};
   glGetFloatv(pair->query, value);
   return value[0] == red && value[1] == 0;
}

static void take_turns(void)
{
   CHECK_DRAW(generic_program, GREEN);
   CHECK_DRAW(conventional_program, RED);
   CHECK_DRAW(generic_program, GREEN);
   set_conventional(0);
   draw_square();
   CHECK_COLOR(GREEN);
   CHECK_DRAW(conventional_program, 0, 0, 0);
}

static void query(void)
{
   CHECK_DRAW(generic_program, GREEN);
   CHECK(current_is(1));
   CHECK_DRAW(generic_program, GREEN);
   set_conventional(0);
   GLfloat value[4];
   glGetVertexAttribfv(pair->index, GL_CURRENT_VERTEX_ATTRIB, value);
   CHECK(value[0] == 0 && value[1] == 1);
}

/* No other command comes between the draws, so that the layer may take its short cut. */
static void repeat_a_draw(void)
{
   glVertexPointer(2, GL_FLOAT, 0, square);
   glEnableClientState(GL_VERTEX_ARRAY);
   glDrawArrays(GL_TRIANGLE_FAN, 0, 4);
   set_conventional(0);
   glDrawArrays(GL_TRIANGLE_FAN, 0, 4);
   CHECK_COLOR(GREEN);
   CHECK(current_is(0));
}

static void draw_from_a_generic_array(void)
{
   glVertexAttribPointer(pair->index, 3, GL_FLOAT, GL_FALSE, 0, blues);
   glEnableVertexAttribArray(pair->index);
   CHECK_DRAW(generic_program, BLUE);
   CHECK_DRAW(conventional_program, RED);
   CHECK_DRAW(generic_program, BLUE);
   CHECK(current_is(1));
}

static void draw_from_a_conventional_array(void)
{
   CHECK_DRAW(generic_program, GREEN);
   enable_conventional_array();
   CHECK_DRAW(generic_program, GREEN);
   CHECK(glIsEnabled(pair->array));
   glVertexPointer(2, GL_FLOAT, 0, square);
   glEnableClientState(GL_VERTEX_ARRAY);
   glClear(GL_COLOR_BUFFER_BIT);
   glBegin(GL_QUADS);
   for (int i = 0; i < 4; i++)
      glArrayElement(i);
   glEnd();
   CHECK_COLOR(GREEN);

   CHECK_DRAW(make_program("vec4(1.0)", "0.0"), 1, 1, 1);
   glDisableClientState(pair->array);
   CHECK_DRAW(generic_program, GREEN);
}

/* Enough vertices for a display list to go to the host. */
static void give_vertices(void)
{
   glBegin(GL_QUADS);
   for (int i = 0; i < 32; i++) {
      glVertexAttrib3f(pair->index, BLUE);
      set_conventional(0.5f);
      if (i % 2)
         glVertexAttrib3f(pair->index, BLUE);
      glVertex2fv(square[i % 4]);
   }
   glEnd();
}

static void check_vertices(void (*give)(void))
{
   give();
   CHECK_COLOR(BLUE);
   CHECK(current_is(0.5f));
   set_conventional(1);
   glUseProgram(conventional_program);
   give();
   CHECK_COLOR(0.5f, 0, 0);
   CHECK_DRAW(generic_program, BLUE);
}

static void set_both_in_a_primitive(void)
{
   check_vertices(give_vertices);
}

static void call_list(void)
{
   glCallList(1);
}

static void set_both_in_a_list(void)
{
   glNewList(1, GL_COMPILE);
   give_vertices();
   glEndList();
   check_vertices(call_list);
}

static void push_and_pop(void)
{
   CHECK_DRAW(generic_program, GREEN);
   glPushAttrib(GL_CURRENT_BIT);
   set_conventional(0);
   glVertexAttrib3f(pair->index, BLUE);
   CHECK_DRAW(generic_program, BLUE);
   glPopAttrib();
   CHECK_DRAW(conventional_program, RED);
   CHECK_DRAW(generic_program, GREEN);
}

#define FOR_EACH_PAIR(test)                \
   static void test##_with_each_pair(void) \
   {                                       \
      for_each_pair(test);                 \
   }
FOR_EACH_PAIR(take_turns)
FOR_EACH_PAIR(query)
FOR_EACH_PAIR(repeat_a_draw)
FOR_EACH_PAIR(draw_from_a_generic_array)
FOR_EACH_PAIR(draw_from_a_conventional_array)
FOR_EACH_PAIR(set_both_in_a_primitive)
FOR_EACH_PAIR(set_both_in_a_list)
FOR_EACH_PAIR(push_and_pop)

/* ---- What else reads the colour ---- */

static void draw_with_generic_3(void)
{
   pair = &pairs[1];
   glColor3f(RED);
   glVertexAttrib3f(3, GREEN);
   CHECK_DRAW(make_program("tint", "0.0"), GREEN);
   glUseProgram(0);
}

static void fixed_function_has_the_colour(void)
{
   draw_with_generic_3();
   CHECK_DRAW(0, RED);
   give_vertices();
   CHECK_COLOR(0.5f, 0, 0);
}

static void the_raster_position_has_the_colour(void)
{
   GLfloat color[4];
   draw_with_generic_3();
   glWindowPos2i(0, 0);
   glGetFloatv(GL_CURRENT_RASTER_COLOR, color);
   CHECK(color[0] == 1 && color[1] == 0);
}

static void the_material_has_the_colour(void)
{
   GLfloat color[4];
   draw_with_generic_3();
   glEnable(GL_COLOR_MATERIAL);
   glDisable(GL_COLOR_MATERIAL);
   glGetMaterialfv(GL_FRONT, GL_DIFFUSE, color);
   CHECK(color[0] == 1 && color[1] == 0);
}

static void an_own_program_has_what_was_set_last(void)
{
   static const char *const texts[] = {
      "!!ARBvp1.0 MOV result.position, vertex.position; MOV result.color, vertex.color; END",
      "!!ARBvp1.0 MOV result.position, vertex.position; MOV result.color, vertex.attrib[3]; END",
   };
   draw_with_generic_3();
   for (GLuint i = 0; i < COUNT_OF(texts); i++) {
      glBindProgramARB(GL_VERTEX_PROGRAM_ARB, 1 + i);
      glProgramStringARB(GL_VERTEX_PROGRAM_ARB, GL_PROGRAM_FORMAT_ASCII_ARB,
                         (GLsizei)strlen(texts[i]), texts[i]);
   }
   glEnable(GL_VERTEX_PROGRAM_ARB);
   CHECK_DRAW(0, GREEN);
   glBindProgramARB(GL_VERTEX_PROGRAM_ARB, 1);
   glColor3f(BLUE);
   CHECK_DRAW(0, BLUE);
   CHECK_DRAW(0, BLUE);
}

const struct test tests[] = {
   TEST(take_turns_with_each_pair),
   TEST(query_with_each_pair),
   TEST(repeat_a_draw_with_each_pair),
   TEST(draw_from_a_generic_array_with_each_pair),
   TEST(draw_from_a_conventional_array_with_each_pair),
   TEST(set_both_in_a_primitive_with_each_pair),
   TEST(set_both_in_a_list_with_each_pair),
   TEST(push_and_pop_with_each_pair),
   TEST(fixed_function_has_the_colour),
   TEST(the_raster_position_has_the_colour),
   TEST(the_material_has_the_colour),
   TEST(an_own_program_has_what_was_set_last),
   {0},
};
