/* Uniforms that end up in the text of an ARB program, and programs that ARB cannot express. */
#include <stdlib.h>

#include "fixture.h"

/* Before the first context, which is when the layer looks. */
__attribute__((constructor)) static void keep_to_arb_programs(void)
{
   setenv("ARBSL_BACKEND", "arb", true);
}

static void sampler_units(void)
{
   const GLfloat colors[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
   for (unsigned unit = 0; unit < 3; unit++) {
      glActiveTexture(GL_TEXTURE0 + unit);
      glBindTexture(GL_TEXTURE_2D, unit + 1);
      glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 1, 1, 0, GL_RGB, GL_FLOAT, colors[unit]);
   }
   use_program(PLAIN_VERTEX, "uniform sampler2D image; uniform float gain;\n"
                             "void main() { gl_FragColor = gain * texture2D(image, vec2(0.5)); }");
   for (unsigned i = 0; i < 6; i++) {
      const GLfloat *color = colors[i % 3], gain = 1 - i / 8.0f;
      glUniform1i(uniform("image"), i % 3);
      glUniform1f(uniform("gain"), gain);
      draw_square();
      CHECK_COLOR(gain * color[0], gain * color[1], gain * color[2]);
   }
}

static void only_live_samplers_conflict(void)
{
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 1, 1, 0, GL_RGB, GL_FLOAT, (GLfloat[]){0, 1, 0});
#define WITH_CUBE(statement)                                                 \
   "uniform sampler2D image; uniform samplerCube sky; uniform bool given;\n" \
   "const bool never = false;\n"                                             \
   "void main() {\n"                                                         \
   "   vec4 reflection = textureCube(sky, vec3(1.0));\n"                     \
   "   gl_FragColor = texture2D(image, vec2(0.5));\n" statement "}"
   use_program(PLAIN_VERTEX, WITH_CUBE("if (never) gl_FragColor += reflection;"));
   draw_square();
   CHECK_ERROR(GL_NO_ERROR);
   CHECK_COLOR(0, 1, 0);

   use_program(PLAIN_VERTEX, WITH_CUBE("if (given) gl_FragColor += reflection;"));
   draw_square();
   CHECK_ERROR(GL_INVALID_OPERATION);
#undef WITH_CUBE
}

static bool draws_with_bound(int count)
{
   glUniform1i(uniform("count"), count);
   draw_square();
   return glGetError() == GL_NO_ERROR;
}

static void loop_bounds(void)
{
   use_program(PLAIN_VERTEX, "uniform int count;\n"
                             "void main() {\n"
                             "   gl_FragColor = vec4(0.0);\n"
                             "   for (int i = 0; i < count; i++) gl_FragColor.g += 0.01;\n"
                             "}");
   for (int i = 0; i < 200; i++) {
      CHECK(draws_with_bound(i % 10));
      CHECK_COLOR(0, i % 10 * 0.01f, 0);
   }

   /* With no CPU to turn to, it compiles for more values than it keeps. */
   for (int count = 10; count < 80; count++) {
      CHECK(draws_with_bound(count));
      CHECK_COLOR(0, count * 0.01f, 0);
   }
}

static void inexpressible_program(void)
{
   use_program(PLAIN_VERTEX,
               "void main() { gl_FragColor = vec4(dFdx(gl_FragCoord.x + gl_FragCoord.z)); }");
   draw_square();
   CHECK_ERROR(GL_INVALID_OPERATION);
   glBegin(GL_POINTS);
   glColor3f(0, 0, 1);
   glVertex2f(0, 0);
   glEnd();
   CHECK_ERROR(GL_INVALID_OPERATION);
   CHECK_COLOR(0, 0, 0);

   glUseProgram(0);
   draw_square();
   CHECK_COLOR(0, 0, 1);
}

static void limits_are_the_hosts(void)
{
   CHECK_EQUAL(integer(GL_MAX_VARYING_FLOATS), 4 * integer(GL_MAX_TEXTURE_COORDS));
   CHECK_EQUAL(integer(GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS), 0);
}

/* The host gets only what changed, which must be all that changed. */
static void uniforms_change_between_draws(void)
{
   use_program("uniform vec4 tints[40];"
               "void main() { gl_Position = gl_Vertex; gl_FrontColor = tints[int(gl_Color.r)]; }",
               "uniform float scale, blue; uniform vec2 parts;"
               "void main() { gl_FragColor = vec4(gl_Color.r * scale, parts.x / parts.y + scale, "
               "blue, 1); }");
   GLfloat scale = 0.5f, blue = 0, part = 0, tints[40] = {0};
   glUniform1f(uniform("scale"), scale);
   glUniform2f(uniform("parts"), part, 4);
   for (unsigned round = 0, change = 0; round < 40; round++) {
      for (unsigned i = 0; i < (round % 8 == 7 ? 50 : round % 3); i++, change++) {
         GLfloat value = change * 7 % 11 / 11.0f;
         if (change % 4 == 0)
            glUniform4f(uniform("tints") + round, tints[round] = value, 0, 0, 0);
         else if (change % 4 == 1)
            glUniform2f(uniform("parts"), part = value, 4);
         else if (i < 4) /* so that a long series pushes these out of memory */
            change % 4 == 2 ? glUniform1f(uniform("blue"), blue = value)
                            : glUniform1f(uniform("scale"), scale = value / 2);
      }
      glColor3f(round, 0, 0);
      draw_square();
      CHECK_COLOR(tints[round] * scale, part / 4 + scale, blue);
   }
}

/*
 * The layer sets the host up again only if it must. The pixels are read at the end, since that
 * counts.
 */
static void draws_in_a_row(void)
{
   GLuint program = assemble_program(
      "attribute vec2 place; attribute float blue; uniform float x; uniform int turns;"
      "void main() { gl_Position = vec4((place.x + x) / 4.0, place.y, 0, 1); float green = 0.0;"
      "for (int i = 0; i < turns; i++) green += 0.25; gl_FrontColor = vec4(1, green, blue, 1); }",
      NULL);
   glBindAttribLocation(program, 0, "place");
   glBindAttribLocation(program, 1, "blue");
   link_and_use(program);
   glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, square);
   glEnableVertexAttribArray(0);
   GLint x = uniform("x"), turns = uniform("turns");
   for (int column = 0; column < 4; column++) {
      glUniform1f(x, 2 * column - 3);
      if (column == 2)
         glUniform1i(turns, 2);
      if (column == 3)
         glVertexAttrib1f(1, 1);
      glDrawArrays(GL_TRIANGLE_FAN, 0, 4);
   }
   for (int column = 0; column < 4; column++)
      CHECK_PIXEL(column * SURFACE_SIZE / 4, 0, 1, column < 2 ? 0 : 0.5f, column == 3);
}

const struct test tests[] = {
   TEST(sampler_units),        TEST(only_live_samplers_conflict),
   TEST(loop_bounds),          TEST(inexpressible_program),
   TEST(limits_are_the_hosts), TEST(uniforms_change_between_draws),
   TEST(draws_in_a_row),       {0},
};
