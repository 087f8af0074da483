#include "opengl.h"

#include "util/text.h"

enum { MAX_LOG = 1024 };

static void attach_shader(struct test *test, GLuint program, const struct shader_source *source)
{
   const char *text = arena_strndup(test->arena, source->text, source->length);
   const char *language = source->language ? source->language : "110";
   if (!strstr(text, "#version"))
      text = arena_printf(test->arena, "#version %.3s%s\n%s", language,
                          strcmp(language, "300es") ? "" : " es", text);
   GLuint shader =
      glCreateShader(source->stage == ARBSL_STAGE_VERTEX ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
   glShaderSource(shader, 1, &text, NULL);
   glCompileShader(shader);
   glAttachShader(program, shader);
   glDeleteShader(shader);
   GLint is_compiled;
   char log[MAX_LOG];
   glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
   glGetShaderInfoLog(shader, sizeof log, NULL, log);
   if (!is_compiled)
      test_fail(test, "%s", log);
}

void link_and_use_shaders(struct test *test, GLuint program)
{
   VECTOR_FOREACH (source, &test->shaders)
      attach_shader(test, program, source);
   glLinkProgram(program);
   GLint is_linked;
   char log[MAX_LOG];
   glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
   glGetProgramInfoLog(program, sizeof log, NULL, log);
   if (!is_linked)
      test_fail(test, "%s", log);
   glUseProgram(program);
}

void set_uniform(GLuint program, const struct arbsl_variable *uniform,
                 const union arbsl_scalar *values)
{
   const PFNGLUNIFORM1FVPROC floats[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
   const PFNGLUNIFORM1IVPROC ints[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
   const PFNGLUNIFORM1UIVPROC uints[] = {glUniform1uiv, glUniform2uiv, glUniform3uiv,
                                         glUniform4uiv};
   const PFNGLUNIFORMMATRIX2FVPROC matrices[] = {
      glUniformMatrix2fv,   glUniformMatrix2x3fv, glUniformMatrix2x4fv,
      glUniformMatrix3x2fv, glUniformMatrix3fv,   glUniformMatrix3x4fv,
      glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv,
   };
   GLint location = glGetUniformLocation(program, uniform->name),
         count = (GLint)MAX2(uniform->length, 1);
   if (uniform->columns > 1)
      matrices[3 * (uniform->columns - 2) + uniform->rows - 2](location, count, GL_FALSE,
                                                               &values->f);
   else if (uniform->base == ARBSL_FLOAT)
      floats[uniform->rows - 1](location, count, &values->f);
   else if (uniform->base == ARBSL_UINT)
      uints[uniform->rows - 1](location, count, &values->u);
   else
      ints[uniform->rows - 1](location, count, &values->i);
}
