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

void set_sampler(GLenum target, const struct test_texture *texture)
{
   static const GLint filters[][2] = {
      [ARBSL_MIPMAP_NONE] = {GL_NEAREST, GL_LINEAR},
      [ARBSL_MIPMAP_NEAREST] = {GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST},
      [ARBSL_MIPMAP_LINEAR] = {GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR},
   };
   static const GLint wraps[] = {GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_EDGE,
                                 GL_CLAMP_TO_BORDER};
   static const GLenum axes[] = {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R};
   static const GLint depth_modes[] = {GL_LUMINANCE, GL_INTENSITY, GL_ALPHA};
   const struct arbsl_sampler *s = &texture->sampler;
   glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filters[ARBSL_MIPMAP_NONE][s->mag_filter]);
   glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filters[s->mipmap][s->min_filter]);
   for (unsigned i = 0; i < COUNT_OF(axes); i++)
      glTexParameteri(target, axes[i], wraps[s->wrap[i]]);
   glTexParameterfv(target, GL_TEXTURE_BORDER_COLOR, s->border);
   glTexParameterf(target, GL_TEXTURE_LOD_BIAS, s->lod_bias);
   glTexParameterf(target, GL_TEXTURE_MIN_LOD, s->min_lod);
   glTexParameterf(target, GL_TEXTURE_MAX_LOD, s->max_lod);
   if (texture->base != ARBSL_BOOL)
      return;
   glTexParameteri(target, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_R_TO_TEXTURE);
   glTexParameteri(target, GL_TEXTURE_COMPARE_FUNC,
                   GL_NEVER + (GLint)s->compare - ARBSL_COMPARE_NEVER);
   glTexParameteri(target, GL_DEPTH_TEXTURE_MODE, depth_modes[s->depth_mode]);
}
