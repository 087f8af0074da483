/* What a program can ask about shader and program objects, but for their uniforms' values. */
#include <string.h>

#include "gl/shader/object.h"
#include "util/macros.h"

static bool check_size(struct context *gl, GLsizei size)
{
   return require(gl, size >= 0, GL_INVALID_VALUE);
}

/* As much of `text` and then `suffix` as fits in the caller's buffer, with a NUL after it. */
static void copy_out(const char *text, const char *suffix, GLsizei size, GLsizei *length,
                     GLchar *buffer)
{
   char *end = buffer;
   if (size && buffer) {
      end = mempcpy(end, text, strnlen(text, size - 1));
      end = mempcpy(end, suffix, strnlen(suffix, size - 1 - (end - buffer)));
      *end = '\0';
   }
   if (length)
      *length = (GLsizei)(end - buffer);
}

/* ---- Active variables ---- */

/* By base type, columns and rows. */
static const GLenum numeric_types[ARBSL_SAMPLER][4][4] = {
   [ARBSL_FLOAT][0] = {GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4},
   [ARBSL_FLOAT][1] = {0, GL_FLOAT_MAT2, GL_FLOAT_MAT2x3, GL_FLOAT_MAT2x4},
   [ARBSL_FLOAT][2] = {0, GL_FLOAT_MAT3x2, GL_FLOAT_MAT3, GL_FLOAT_MAT3x4},
   [ARBSL_FLOAT][3] = {0, GL_FLOAT_MAT4x2, GL_FLOAT_MAT4x3, GL_FLOAT_MAT4},
   [ARBSL_INT][0] = {GL_INT, GL_INT_VEC2, GL_INT_VEC3, GL_INT_VEC4},
   [ARBSL_UINT][0] = {GL_UNSIGNED_INT, GL_UNSIGNED_INT_VEC2, GL_UNSIGNED_INT_VEC3,
                      GL_UNSIGNED_INT_VEC4},
   [ARBSL_BOOL][0] = {GL_BOOL, GL_BOOL_VEC2, GL_BOOL_VEC3, GL_BOOL_VEC4},
};

/* By target, and whether it is a shadow sampler. */
static const GLenum sampler_types[][2] = {
   [ARBSL_TEXTURE_1D] = {GL_SAMPLER_1D, GL_SAMPLER_1D_SHADOW},
   [ARBSL_TEXTURE_2D] = {GL_SAMPLER_2D, GL_SAMPLER_2D_SHADOW},
   [ARBSL_TEXTURE_3D] = {GL_SAMPLER_3D},
   [ARBSL_TEXTURE_CUBE] = {GL_SAMPLER_CUBE, GL_SAMPLER_CUBE_SHADOW},
   [ARBSL_TEXTURE_RECTANGLE] = {GL_SAMPLER_2D_RECT_ARB, GL_SAMPLER_2D_RECT_SHADOW_ARB},
};

static GLenum variable_type(const struct arbsl_variable *variable)
{
   if (variable->base == ARBSL_SAMPLER)
      return sampler_types[variable->target][variable->shadow];
   return numeric_types[variable->base][variable->columns - 1][variable->rows - 1];
}

/* OpenGL 2.1 lets an array go with or without it; programs know it from every later version. */
static const char *name_suffix(const struct arbsl_variable *variable)
{
   return variable->length ? "[0]" : "";
}

/* NULL past the last one. */
static const struct arbsl_variable *active_variable(const struct program_object *program,
                                                    enum arbsl_interface list, size_t index)
{
   const struct executable *executable = program->executable;
   return executable ? arbsl_program_variable(executable->program, list, index) : NULL;
}

static GLint count_variables(const struct program_object *program, enum arbsl_interface list)
{
   GLint count = 0;
   while (active_variable(program, list, count))
      count++;
   return count;
}

static GLint longest_name(const struct program_object *program, enum arbsl_interface list)
{
   size_t longest = 0;
   const struct arbsl_variable *variable;
   for (size_t i = 0; (variable = active_variable(program, list, i)); i++)
      longest = MAX2(longest, strlen(variable->name) + strlen(name_suffix(variable)) + 1);
   return (GLint)longest;
}

static void get_active(struct context *gl, enum arbsl_interface list, GLuint program, GLuint index,
                       GLsizei buffer_size, GLsizei *length, GLint *size, GLenum *type,
                       GLchar *name)
{
   HELD struct program_object *object = object_require(gl, program, PROGRAM_OBJECT);
   if (!object || !check_size(gl, buffer_size))
      return;
   const struct arbsl_variable *variable = active_variable(object, list, index);
   if (!require(gl, variable, GL_INVALID_VALUE))
      return;
   copy_out(variable->name, name_suffix(variable), buffer_size, length, name);
   if (size)
      *size = (GLint)MAX2(variable->length, 1);
   if (type)
      *type = variable_type(variable);
}

void layer_glGetActiveUniform(struct context *gl, GLuint program, GLuint index, GLsizei bufSize,
                              GLsizei *length, GLint *size, GLenum *type, GLchar *name)
{
   get_active(gl, ARBSL_UNIFORMS, program, index, bufSize, length, size, type, name);
}

void layer_glGetActiveAttrib(struct context *gl, GLuint program, GLuint index, GLsizei bufSize,
                             GLsizei *length, GLint *size, GLenum *type, GLchar *name)
{
   get_active(gl, ARBSL_ATTRIBUTES, program, index, bufSize, length, size, type, name);
}

static GLint find_location(struct context *gl, GLuint program, enum arbsl_interface list,
                           const GLchar *name)
{
   HELD struct program_object *object = require_linked_program(gl, program);
   if (!object || !name)
      return -1;
   const struct arbsl_variable *variable;
   for (size_t i = 0; (variable = active_variable(object, list, i)); i++)
      if (!strcmp(variable->name, name))
         return variable->location;
   return -1;
}

GLint layer_glGetAttribLocation(struct context *gl, GLuint program, const GLchar *name)
{
   return find_location(gl, program, ARBSL_ATTRIBUTES, name);
}

GLint layer_glGetFragDataLocation(struct context *gl, GLuint program, const GLchar *name)
{
   return find_location(gl, program, ARBSL_OUTPUTS, name);
}

/* ---- Parameters ---- */

/* Each of these gives -1, which no parameter ever is, for a name that it does not know. */

static GLint shader_parameter(const struct shader_object *shader, GLenum pname)
{
   switch (pname) {
   case GL_SHADER_TYPE:
      return shader->stage == ARBSL_STAGE_VERTEX ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER;
   case GL_COMPILE_STATUS:
      return shader->compiled != NULL;
   case GL_SHADER_SOURCE_LENGTH:
      return shader->source ? (GLint)shader->source->length + 1 : 0;
   default:
      return -1;
   }
}

static GLint program_parameter(const struct program_object *program, GLenum pname)
{
   switch (pname) {
   case GL_LINK_STATUS:
      return program->executable != NULL;
   case GL_VALIDATE_STATUS:
      return program->valid;
   case GL_ATTACHED_SHADERS:
      return (GLint)program->shader_count;
   case GL_ACTIVE_UNIFORMS:
      return count_variables(program, ARBSL_UNIFORMS);
   case GL_ACTIVE_UNIFORM_MAX_LENGTH:
      return longest_name(program, ARBSL_UNIFORMS);
   case GL_ACTIVE_ATTRIBUTES:
      return count_variables(program, ARBSL_ATTRIBUTES);
   case GL_ACTIVE_ATTRIBUTE_MAX_LENGTH:
      return longest_name(program, ARBSL_ATTRIBUTES);
   default:
      return -1;
   }
}

static GLint object_parameter(const struct object *object, GLenum pname)
{
   if (pname == GL_DELETE_STATUS)
      return object->deleted;
   if (pname == GL_INFO_LOG_LENGTH)
      return object->log ? (GLint)strlen(object->log) + 1 : 0;
   if (object->kind == SHADER_OBJECT)
      return shader_parameter((const struct shader_object *)object, pname);
   return program_parameter((const struct program_object *)object, pname);
}

static void get_parameter(struct context *gl, GLuint name, enum object_kind kind, GLenum pname,
                          GLint *params)
{
   HELD struct object *object = object_require(gl, name, kind);
   if (!object)
      return;
   GLint value = object_parameter(object, pname);
   if (value < 0)
      set_error(gl, GL_INVALID_ENUM);
   else
      *params = value;
}

void layer_glGetShaderiv(struct context *gl, GLuint shader, GLenum pname, GLint *params)
{
   get_parameter(gl, shader, SHADER_OBJECT, pname, params);
}

void layer_glGetProgramiv(struct context *gl, GLuint program, GLenum pname, GLint *params)
{
   get_parameter(gl, program, PROGRAM_OBJECT, pname, params);
}

static bool is_parameter_of_some_kind(GLenum pname)
{
   return shader_parameter(&(struct shader_object){0}, pname) >= 0 ||
          program_parameter(&(struct program_object){0}, pname) >= 0;
}

void layer_glGetObjectParameterivARB(struct context *gl, GLhandleARB obj, GLenum pname,
                                     GLint *params)
{
   HELD struct object *object = object_require(gl, obj, ANY_OBJECT);
   if (!object)
      return;
   GLint type = object->kind == SHADER_OBJECT ? GL_SHADER_OBJECT_ARB : GL_PROGRAM_OBJECT_ARB;
   GLint value = pname == GL_OBJECT_TYPE_ARB ? type : object_parameter(object, pname);
   if (value < 0)
      set_error(gl, is_parameter_of_some_kind(pname) ? GL_INVALID_OPERATION : GL_INVALID_ENUM);
   else
      *params = value;
}

void layer_glGetObjectParameterfvARB(struct context *gl, GLhandleARB obj, GLenum pname,
                                     GLfloat *params)
{
   GLint value = -1;
   layer_glGetObjectParameterivARB(gl, obj, pname, &value);
   if (value >= 0)
      *params = (GLfloat)value;
}

/* ---- Text and lists ---- */

static void get_log(struct context *gl, GLuint name, enum object_kind kinds, GLsizei size,
                    GLsizei *length, GLchar *buffer)
{
   HELD struct object *object = object_require(gl, name, kinds);
   if (object && check_size(gl, size))
      copy_out(object->log ? object->log : "", "", size, length, buffer);
}

void layer_glGetShaderInfoLog(struct context *gl, GLuint shader, GLsizei bufSize, GLsizei *length,
                              GLchar *infoLog)
{
   get_log(gl, shader, SHADER_OBJECT, bufSize, length, infoLog);
}

void layer_glGetProgramInfoLog(struct context *gl, GLuint program, GLsizei bufSize, GLsizei *length,
                               GLchar *infoLog)
{
   get_log(gl, program, PROGRAM_OBJECT, bufSize, length, infoLog);
}

void layer_glGetInfoLogARB(struct context *gl, GLhandleARB obj, GLsizei maxLength, GLsizei *length,
                           GLcharARB *infoLog)
{
   get_log(gl, obj, ANY_OBJECT, maxLength, length, infoLog);
}

void layer_glGetShaderSource(struct context *gl, GLuint shader, GLsizei bufSize, GLsizei *length,
                             GLchar *source)
{
   HELD struct shader_object *object = object_require(gl, shader, SHADER_OBJECT);
   if (object && check_size(gl, bufSize))
      copy_out(object->source ? object->source->text : "", "", bufSize, length, source);
}

void layer_glGetAttachedShaders(struct context *gl, GLuint program, GLsizei maxCount,
                                GLsizei *count, GLuint *shaders)
{
   HELD struct program_object *object = object_require(gl, program, PROGRAM_OBJECT);
   if (!object || !check_size(gl, maxCount))
      return;
   size_t written = shaders ? MIN2(object->shader_count, (size_t)maxCount) : 0;
   for (size_t i = 0; i < written; i++)
      shaders[i] = object->shaders[i]->base.name;
   if (count)
      *count = (GLsizei)written;
}

void layer_glGetAttachedObjectsARB(struct context *gl, GLhandleARB containerObj, GLsizei maxCount,
                                   GLsizei *count, GLhandleARB *obj)
{
   layer_glGetAttachedShaders(gl, containerObj, maxCount, count, obj);
}
