/* The program's own ARB programs, in a context where the layer uses some too. */
#include <string.h>

#include "fixture.h"

static void load(GLenum target, GLuint name, const char *text)
{
   glBindProgramARB(target, name);
   /* With the NUL, since Mesa looks for one in the copy that a display list keeps. */
   glProgramStringARB(target, GL_PROGRAM_FORMAT_ASCII_ARB, strlen(text) + 1, text);
}

static void load_fragment_program(void)
{
   load(GL_FRAGMENT_PROGRAM_ARB, 1, "!!ARBfp1.0 MOV result.color, program.local[0]; END");
   glProgramLocalParameter4fARB(GL_FRAGMENT_PROGRAM_ARB, 0, 1, 0, 0, 1);
}

static GLuint draw_green(void)
{
   GLuint program = use_program(PLAIN_VERTEX, UNIFORM_FRAGMENT);
   glUniform4f(uniform("color"), 0, 1, 0, 1);
   draw_square();
   CHECK_COLOR(0, 1, 0);
   return program;
}

static GLint binding(GLenum target)
{
   GLint name = -1;
   glGetProgramivARB(target, GL_PROGRAM_BINDING_ARB, &name);
   return name;
}

static void nothing_shows(void)
{
   draw_green();
   CHECK(!glIsEnabled(GL_VERTEX_PROGRAM_ARB) && !integer(GL_FRAGMENT_PROGRAM_ARB));
   CHECK(!binding(GL_VERTEX_PROGRAM_ARB) && !binding(GL_FRAGMENT_PROGRAM_ARB));
   CHECK(!glIsProgramARB(1) && !glIsProgramARB(2));
   glUseProgram(0);
   draw_square();
   CHECK_COLOR(1, 1, 1);
}

static void shaders_come_first(void)
{
   GLuint program = draw_green();
   load_fragment_program();
   glEnable(GL_FRAGMENT_PROGRAM_ARB);
   draw_square();
   CHECK_COLOR(0, 1, 0);

   glProgramLocalParameter4fARB(GL_FRAGMENT_PROGRAM_ARB, 0, 0, 0, 1, 1);
   glUseProgram(0);
   draw_square();
   CHECK_COLOR(0, 0, 1);
   glUseProgram(program);
   draw_square();
   CHECK_COLOR(0, 1, 0);
   CHECK_EQUAL(binding(GL_FRAGMENT_PROGRAM_ARB), 1);
}

static void one_stage_of_each(void)
{
   draw_green();
   load(GL_VERTEX_PROGRAM_ARB, 1,
        "!!ARBvp1.0 MOV result.position, vertex.position;"
        "MOV result.texcoord[3], vertex.attrib[6]; END");
   glEnable(GL_VERTEX_PROGRAM_ARB);
   glVertexAttrib3fARB(6, 1, 0.5f, 0);
   use_program(NULL, "void main() { gl_FragColor = gl_TexCoord[3].bgra; }");
   draw_square();
   CHECK_COLOR(0, 0.5f, 1);
}

static void attribute_stack(void)
{
   load_fragment_program();
   glEnable(GL_FRAGMENT_PROGRAM_ARB);
   draw_green();
   glPushAttrib(GL_ENABLE_BIT);
   glDisable(GL_FRAGMENT_PROGRAM_ARB);
   glUseProgram(0);
   draw_square();
   CHECK_COLOR(1, 1, 1);
   glPopAttrib();
   CHECK(glIsEnabled(GL_FRAGMENT_PROGRAM_ARB) && !glIsEnabled(GL_VERTEX_PROGRAM_ARB));
   draw_square();
   CHECK_COLOR(1, 0, 0);
   glPopAttrib();
   CHECK_ERROR(GL_STACK_UNDERFLOW);
}

static void in_display_lists(void)
{
   glNewList(1, GL_COMPILE);
   load_fragment_program();
   glEnable(GL_FRAGMENT_PROGRAM_ARB);
   glEndList();
   draw_green();
   glCallList(1);
   draw_square();
   CHECK_COLOR(0, 1, 0);
   glUseProgram(0);
   draw_square();
   CHECK_COLOR(1, 0, 0);
}

static void load_error_is_kept(void)
{
   load(GL_FRAGMENT_PROGRAM_ARB, 1, "!!ARBfp1.0 nonsense");
   CHECK_ERROR(GL_INVALID_OPERATION);
   GLint position = integer(GL_PROGRAM_ERROR_POSITION_ARB);
   draw_green();
   CHECK(position >= 0 && integer(GL_PROGRAM_ERROR_POSITION_ARB) == position);
   CHECK(*glGetString(GL_PROGRAM_ERROR_STRING_ARB));
   load_fragment_program();
   CHECK_EQUAL(integer(GL_PROGRAM_ERROR_POSITION_ARB), -1);
}

const struct test tests[] = {
   TEST(nothing_shows),
   TEST(shaders_come_first),
   TEST(one_stage_of_each),
   TEST(attribute_stack),
   TEST(in_display_lists),
   TEST(load_error_is_kept),
   {0},
};
