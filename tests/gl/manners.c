/* The layer as a guest in a program's process. */
#include <fenv.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "fixture.h"

/* Literals, folding and work on uniforms, with an infinity on the side that is not taken. */
static void check_arithmetic(void)
{
   use_program(PLAIN_VERTEX, "uniform float zero; const float infinite = 1.0 / 0.0;"
                             "void main() { float large = 1.0 / zero, rounded = 16777216.0 + 0.5;"
                             "gl_FragColor = vec4(0.25, rounded == 16777216.0,"
                             "large > 1.0 && zero + 1e-9 + 1.0 == 1.0 ? 0.5 : infinite, 1); }");
   glUniform1f(uniform("zero"), 0);
   draw_square();
}

static void decimal_comma(void)
{
   CHECK(setlocale(LC_ALL, ""));
   check_arithmetic();
   CHECK_COLOR(0.25f, 1, 0.5f);
   setlocale(LC_ALL, "C");
}

static void floating_point_mode(void)
{
   /*
    * Only the layer's work is under test, so the host is given no pixel to draw with the traps on.
    */
   const int traps = FE_DIVBYZERO;
   glEnable(GL_CULL_FACE);
   glCullFace(GL_FRONT_AND_BACK);
   fesetround(FE_UPWARD);
   feclearexcept(traps); /* the x87 would trap on one that happened earlier */
   feenableexcept(traps);
   check_arithmetic();
   CHECK(fegetround() == FE_UPWARD && fedisableexcept(traps) == traps);
   fesetround(FE_TONEAREST);
   glDisable(GL_CULL_FACE);
   draw_square();
   CHECK_COLOR(0.25f, 1, 0.5f);
}

static void use_derivatives(void)
{
   use_program(PLAIN_VERTEX,
               "void main() { gl_FragColor = vec4(dFdx(gl_FragCoord.x + gl_FragCoord.z) / 2.0); }");
   draw_square();
}

static void traps_while_rasterising(void)
{
   const int traps = FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW;
   use_derivatives();
   glClear(GL_COLOR_BUFFER_BIT);
   feclearexcept(traps);
   feenableexcept(traps);
   glBegin(GL_TRIANGLES);
   glVertex4f(0, 0, 0, 0);
   glVertex2f(1, 0);
   glVertex2f(0, 1);
   for (int i = 0; i < 3; i++)
      glVertex2f(i == 1 ? 3 : -1, i == 2 ? 3 : -1);
   glEnd();
   CHECK_EQUAL(fedisableexcept(traps), traps);
   CHECK_COLOR(0.5f, 0.5f, 0.5f);
}

/* Programs index arrays by them. */
static void names_stay_small(void)
{
   GLuint textures[3], programs[3];
   glGenTextures(1, textures);
   glGenProgramsARB(1, programs);
   use_derivatives();
   glBindTexture(GL_TEXTURE_2D, *textures + 1);
   glBindProgramARB(GL_VERTEX_PROGRAM_ARB, *programs + 1);
   glGenTextures(2, textures + 1);
   glGenProgramsARB(2, programs + 1);
   for (unsigned i = 1; i < 3; i++) {
      CHECK_EQUAL(textures[i], *textures + 1 + i);
      CHECK_EQUAL(programs[i], *programs + 1 + i);
   }
}

static void nothing_is_printed(void)
{
   FILE *capture = tmpfile();
   int saved[] = {dup(STDOUT_FILENO), dup(STDERR_FILENO)};
   dup2(fileno(capture), STDOUT_FILENO);
   dup2(fileno(capture), STDERR_FILENO);

   GLuint shader = glCreateShader(GL_VERTEX_SHADER);
   glShaderSource(shader, 1, &(const char *){"not GLSL"}, NULL);
   glCompileShader(shader);
   use_derivatives();

   fflush(NULL);
   for (int i = 0; i < 2; i++) {
      dup2(saved[i], STDOUT_FILENO + i);
      close(saved[i]);
   }
   CHECK_EQUAL(lseek(fileno(capture), 0, SEEK_END), 0);
   fclose(capture);
}

const struct test tests[] = {
   TEST(decimal_comma),    TEST(floating_point_mode), TEST(traps_while_rasterising),
   TEST(names_stay_small), TEST(nothing_is_printed),  {0},
};
