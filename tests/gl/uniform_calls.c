/* Finding, setting and reading uniforms, and validating the program that has them. */
#include <stdio.h>
#include <string.h>

#include "fixture.h"

static const GLfloat counting[32] = {1, 2, 3, 4, 5, 6, 7, 8};

static GLuint current(void)
{
   return integer(GL_CURRENT_PROGRAM);
}

static GLfloat value(const char *name, unsigned component)
{
   GLfloat values[16] = {0};
   glGetUniformfv(current(), uniform(name), values);
   return values[component];
}

/* True if glGetActiveUniform lists it so. */
static bool is_listed(const char *wanted_name, GLenum wanted_type, GLint wanted_size)
{
   GLint count, size;
   glGetProgramiv(current(), GL_ACTIVE_UNIFORMS, &count);
   for (GLint i = 0; i < count; i++) {
      char name[64];
      GLenum type;
      glGetActiveUniform(current(), i, sizeof name, NULL, &size, &type, name);
      if (!strcmp(name, wanted_name))
         return type == wanted_type && size == wanted_size;
   }
   return false;
}

/* A program whose one uniform is `type u[2]`. */
static void use_array_of(const char *type)
{
   char source[200];
   snprintf(source, sizeof source,
            "#version 120\nuniform %s u[2]; void main() { gl_FragColor = vec4(u[0] == u[1]); }",
            type);
   use_program(NULL, source);
}

#define CHECK_ACCEPTED(accepted) CHECK_ERROR((accepted) ? GL_NO_ERROR : GL_INVALID_OPERATION)

static void every_vector_call_on_every_type(void)
{
   enum { FLOATS, INTS, BOOLS };
   static const struct {
      const char *name;
      GLenum type;
   } types[][4] = {
      {{"float", GL_FLOAT},
       {"vec2", GL_FLOAT_VEC2},
       {"vec3", GL_FLOAT_VEC3},
       {"vec4", GL_FLOAT_VEC4}},
      {{"int", GL_INT}, {"ivec2", GL_INT_VEC2}, {"ivec3", GL_INT_VEC3}, {"ivec4", GL_INT_VEC4}},
      {{"bool", GL_BOOL},
       {"bvec2", GL_BOOL_VEC2},
       {"bvec3", GL_BOOL_VEC3},
       {"bvec4", GL_BOOL_VEC4}},
   };
   const PFNGLUNIFORM1FVPROC set_floats[] = {glUniform1fv, glUniform2fv, glUniform3fv,
                                             glUniform4fv};
   const PFNGLUNIFORM1IVPROC set_ints[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
   for (unsigned base = FLOATS; base <= BOOLS; base++) {
      for (unsigned last = 0; last < 4; last++) {
         use_array_of(types[base][last].name);
         CHECK(is_listed("u[0]", types[base][last].type, 2));
         for (unsigned call = 0; call < 4; call++) {
            set_floats[call](uniform("u"), 2, counting);
            CHECK_ACCEPTED(call == last && base != INTS);
            set_ints[call](uniform("u"), 2, (GLint[]){1, 2, 3, 4, 5, 6, 7, 8});
            CHECK_ACCEPTED(call == last && base != FLOATS);
         }
         glUniformMatrix2fv(uniform("u"), 1, GL_FALSE, counting);
         CHECK_ERROR(GL_INVALID_OPERATION);
         CHECK_EQUAL(value("u[1]", last), base == BOOLS ? 1 : 2 * (last + 1));
      }
   }
}

static void every_matrix_call_on_every_type(void)
{
   const struct {
      unsigned columns, rows;
      GLenum type;
      PFNGLUNIFORMMATRIX2FVPROC set;
   } types[] = {
      {2, 2, GL_FLOAT_MAT2, glUniformMatrix2fv},     {2, 3, GL_FLOAT_MAT2x3, glUniformMatrix2x3fv},
      {2, 4, GL_FLOAT_MAT2x4, glUniformMatrix2x4fv}, {3, 2, GL_FLOAT_MAT3x2, glUniformMatrix3x2fv},
      {3, 3, GL_FLOAT_MAT3, glUniformMatrix3fv},     {3, 4, GL_FLOAT_MAT3x4, glUniformMatrix3x4fv},
      {4, 2, GL_FLOAT_MAT4x2, glUniformMatrix4x2fv}, {4, 3, GL_FLOAT_MAT4x3, glUniformMatrix4x3fv},
      {4, 4, GL_FLOAT_MAT4, glUniformMatrix4fv},
   };
   GLfloat given[32];
   for (unsigned i = 0; i < COUNT_OF(given); i++)
      given[i] = i;
   for (size_t i = 0; i < COUNT_OF(types); i++) {
      unsigned columns = types[i].columns, rows = types[i].rows, size = columns * rows;
      use_array_of((char[]){'m', 'a', 't', '0' + columns, 'x', '0' + rows, 0});
      CHECK(is_listed("u[0]", types[i].type, 2));
      for (size_t call = 0; call < COUNT_OF(types); call++) {
         types[call].set(uniform("u"), 2, GL_FALSE, given);
         CHECK_ACCEPTED(call == i);
      }
      for (unsigned component = 0; component < size; component++)
         CHECK_EQUAL(value("u[1]", component), size + component);
      types[i].set(uniform("u"), 2, GL_TRUE, given);
      for (unsigned column = 0; column < columns; column++)
         for (unsigned row = 0; row < rows; row++)
            CHECK_EQUAL(value("u[1]", column * rows + row), size + row * columns + column);
   }
}

static void conversions(void)
{
   use_array_of("bvec4");
   glUniform4f(uniform("u"), 0.25f, -0.0f, -3, 0);
   glUniform4i(uniform("u[1]"), 5, 0, -1, 0);
   CHECK(value("u", 0) == 1 && value("u", 1) == 0 && value("u", 2) == 1);
   draw_square();
   CHECK_COLOR(1, 1, 1);

   use_array_of("vec3");
   glUniform3f(uniform("u"), 1.75f, -1.75f, 1e30f);
   GLint got[4] = {[3] = 99};
   glGetUniformiv(current(), uniform("u"), got);
   CHECK(got[0] == 2 && got[1] == -2 && got[2] == INT32_MAX && got[3] == 99);
}

static void use_structures(void)
{
   use_program(NULL, "struct Light { vec3 color; float weights[3]; };"
                     "uniform Light lights[2]; uniform float gain, gains[4], never_read;"
                     "void main() {"
                     "   gl_FragColor.rgb = lights[1].color * lights[1].weights[2];"
                     "   gl_FragColor.a = gain * gains[1] * gl_Fog.density; }");
}

static void locations(void)
{
   use_structures();
   CHECK(is_listed("lights[1].weights[0]", GL_FLOAT, 3));
   CHECK(is_listed("gains[0]", GL_FLOAT, 2));
   CHECK(is_listed("gl_Fog.density", GL_FLOAT, 1));
   CHECK_EQUAL(uniform("gains[0]"), uniform("gains"));
   CHECK_EQUAL(uniform("gains[1]"), uniform("gains") + 1);
   static const char *const not_uniforms[] = {
      "",          "gai",        "gain[0]",           "gains[2]",       "gains[-1]", "gains[01]",
      "gains[ 1]", "gains[1",    "gains[]",           "gains[1]x",      "lights",    "lights[1]",
      "gain.x",    "never_read", "gains[4294967296]", "gl_Fog.density",
   };
   for (size_t i = 0; i < COUNT_OF(not_uniforms); i++)
      check_equal(__LINE__, uniform(not_uniforms[i]), -1, not_uniforms[i]);

   glUniform3f(uniform("lights[1].color"), 1, 0.5f, 0);
   glUniform1f(uniform("lights[1].weights[2]"), 0.5f);
   draw_square();
   CHECK_COLOR(0.5f, 0.25f, 0);
}

static void counts(void)
{
   use_structures();
   glUniform1fv(uniform("lights[1].weights[1]"), 30, counting);
   CHECK_ERROR(GL_NO_ERROR);
   CHECK(value("lights[1].weights", 0) == 0 && value("lights[1].weights[2]", 0) == 2);
   glUniform1fv(uniform("gain"), 0, NULL);
   CHECK_ERROR(GL_NO_ERROR);
   glUniform1fv(uniform("gain"), 2, counting);
   CHECK_ERROR(GL_INVALID_OPERATION);
   glUniform1fv(uniform("gains"), -1, counting);
   CHECK_ERROR(GL_INVALID_VALUE);
   CHECK(value("gain", 0) == 0 && value("gains", 0) == 0);
}

static void wrong_locations(void)
{
   glUniform1f(-1, 1);
   CHECK_ERROR(GL_INVALID_OPERATION); /* no program is in use */
   use_array_of("float");
   glUniform1f(-1, 1);
   CHECK_ERROR(GL_NO_ERROR);
   glUniform1f(uniform("u[1]") + 1, 1);
   CHECK_ERROR(GL_INVALID_OPERATION);
   glGetUniformfv(current(), -1, &(GLfloat){0});
   CHECK_ERROR(GL_INVALID_OPERATION);
   CHECK_EQUAL(glGetUniformLocation(glCreateProgram(), "u"), -1);
   CHECK_ERROR(GL_INVALID_OPERATION);
}

static void values_last_until_a_link(void)
{
   GLuint program = use_program(NULL, "#version 120\nuniform vec2 color = vec2(0, 1);"
                                      "void main() { gl_FragColor = vec4(color, 0, 1); }");
   draw_square();
   CHECK_COLOR(0, 1, 0);
   glUniform2f(uniform("color"), 1, 0);
   use_array_of("int");
   draw_square();
   glUseProgram(program);
   draw_square();
   CHECK_COLOR(1, 0, 0);
   glLinkProgram(program);
   draw_square();
   CHECK_COLOR(0, 1, 0);
}

/* Validation and drawing have to agree. */
static void check_valid(bool expected)
{
   GLint valid, log_length;
   glValidateProgram(current());
   glGetProgramiv(current(), GL_VALIDATE_STATUS, &valid);
   glGetProgramiv(current(), GL_INFO_LOG_LENGTH, &log_length);
   CHECK_ERROR(GL_NO_ERROR);
   CHECK(valid == expected && !log_length == expected);
   draw_square();
   CHECK_ACCEPTED(expected);
}

static void samplers(void)
{
   use_program(NULL, "uniform sampler2D planes[2]; uniform samplerCube cube; void main() {"
                     "   gl_FragColor = texture2D(planes[0], vec2(0.0)) +"
                     "      texture2D(planes[1], vec2(0.0)) + textureCube(cube, vec3(1.0)); }");
   CHECK(is_listed("planes[0]", GL_SAMPLER_2D, 2) && is_listed("cube", GL_SAMPLER_CUBE, 1));
   check_valid(false);
   glUniform1i(uniform("cube"), 1);
   check_valid(true);
   glUniform1i(uniform("planes[1]"), 1);
   check_valid(false);

   glUniform1f(uniform("cube"), 2);
   CHECK_ERROR(GL_INVALID_OPERATION);
   glUniform1i(uniform("cube"), -1);
   CHECK_ERROR(GL_INVALID_VALUE);
   glUniform1iv(uniform("planes"), 2, (GLint[]){2, integer(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS)});
   CHECK_ERROR(GL_INVALID_VALUE);
   CHECK(value("planes", 0) == 0 && value("cube", 0) == 1);
}

static void validation_of_what_the_host_lacks(void)
{
   use_program(NULL, "void main() { gl_FragColor = dFdx(gl_Color); }");
   draw_square();
   check_valid(glGetError() == GL_NO_ERROR);
}

const struct test tests[] = {
   TEST(every_vector_call_on_every_type),
   TEST(every_matrix_call_on_every_type),
   TEST(conversions),
   TEST(locations),
   TEST(counts),
   TEST(wrong_locations),
   TEST(values_last_until_a_link),
   TEST(samplers),
   TEST(validation_of_what_the_host_lacks),
   {0},
};
