/* Finding, setting and reading uniforms. Setting one neither allocates nor locks. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "gl/shader/object.h"
#include "util/macros.h"

static const struct uniform_slot *find_slot(const struct executable *executable, GLint location)
{
   bool exists = location >= 0 && (size_t)location < executable->slot_count;
   return exists ? &executable->locations[location] : NULL;
}

/* ---- Locations ---- */

/* The element that `suffix`, which is "" or "[N]", selects; -1 if it selects none. */
static GLint select_element(const struct arbsl_variable *variable, const char *suffix)
{
   if (!*suffix)
      return 0;
   if (suffix[0] != '[' || !isdigit((unsigned char)suffix[1]))
      return -1;
   char *end;
   unsigned long element = strtoul(suffix + 1, &end, 10);
   bool leading_zero = suffix[1] == '0' && end > suffix + 2;
   return !leading_zero && !strcmp(end, "]") && element < variable->length ? (GLint)element : -1;
}

GLint layer_glGetUniformLocation(struct context *gl, GLuint program, const GLchar *name)
{
   HELD struct program_object *object = require_linked_program(gl, program);
   if (!object || !name)
      return -1;
   const struct executable *executable = object->executable;
   for (size_t i = 0; i < executable->slot_count; i += executable->locations[i].elements) {
      const struct arbsl_variable *variable = executable->locations[i].variable;
      size_t length = strlen(variable->name);
      if (strncmp(name, variable->name, length))
         continue;
      GLint element = select_element(variable, name + length);
      if (element >= 0)
         return (GLint)i + element;
   }
   return -1;
}

/* ---- Reading ---- */

static GLint nearest_int(float value)
{
   return (GLint)lround(isnan(value) ? 0 : fmin(fmax(value, INT32_MIN), INT32_MAX));
}

/* Fills whichever of `floats` and `ints` is not NULL, and has `room` bytes. */
static void get_uniform(struct context *gl, GLuint name, GLint location, GLsizei room,
                        GLfloat *floats, GLint *ints)
{
   HELD struct program_object *program = require_linked_program(gl, name);
   if (!program)
      return;
   const struct uniform_slot *slot = find_slot(program->executable, location);
   unsigned count = slot ? slot->variable->columns * slot->variable->rows : 0;
   if (!require(gl, slot && room >= (GLsizei)(count * sizeof *floats), GL_INVALID_OPERATION))
      return;
   const union arbsl_scalar *values = program->executable->values + slot->first_value;
   bool is_float = slot->variable->base == ARBSL_FLOAT;
   bool is_unsigned = slot->variable->base == ARBSL_UINT;
   for (unsigned i = 0; i < count; i++) {
      if (floats)
         floats[i] = is_float      ? values[i].f
                     : is_unsigned ? (GLfloat)values[i].u
                                   : (GLfloat)values[i].i;
      if (ints)
         ints[i] = is_float ? nearest_int(values[i].f) : values[i].i;
   }
}

void layer_glGetUniformfv(struct context *gl, GLuint program, GLint location, GLfloat *params)
{
   get_uniform(gl, program, location, INT32_MAX, params, NULL);
}

void layer_glGetUniformiv(struct context *gl, GLuint program, GLint location, GLint *params)
{
   get_uniform(gl, program, location, INT32_MAX, NULL, params);
}

void layer_glGetUniformuiv(struct context *gl, GLuint program, GLint location, GLuint *params)
{
   get_uniform(gl, program, location, INT32_MAX, NULL, (GLint *)params);
}

void layer_glGetnUniformfv(struct context *gl, GLuint program, GLint location, GLsizei bufSize,
                           GLfloat *params)
{
   get_uniform(gl, program, location, bufSize, params, NULL);
}

void layer_glGetnUniformiv(struct context *gl, GLuint program, GLint location, GLsizei bufSize,
                           GLint *params)
{
   get_uniform(gl, program, location, bufSize, NULL, params);
}

/* ---- Setting ---- */

/* What the name of a glUniform call says of its values. */
struct uniform_form {
   enum arbsl_base_type base;
   unsigned columns, rows;
   bool transposed;
};

/* By the type of the uniform: a bit for each type of value that it takes. */
static const unsigned accepted_types[] = {
   [ARBSL_FLOAT] = 1 << ARBSL_FLOAT,
   [ARBSL_INT] = 1 << ARBSL_INT,
   [ARBSL_UINT] = 1 << ARBSL_UINT,
   [ARBSL_BOOL] = 1 << ARBSL_FLOAT | 1 << ARBSL_INT | 1 << ARBSL_UINT,
   [ARBSL_SAMPLER] = 1 << ARBSL_INT,
};

static bool accepts(const struct arbsl_variable *variable, struct uniform_form form, GLsizei count)
{
   return (accepted_types[variable->base] & 1U << form.base) && form.columns == variable->columns &&
          form.rows == variable->rows && (count <= 1 || variable->length);
}

static bool are_texture_units(const struct context *gl, const GLint *units, unsigned count)
{
   for (unsigned i = 0; i < count; i++)
      if ((GLuint)units[i] >= gl->language.limits.combined_texture_image_units)
         return false;
   return true;
}

/* The value of the uniform's component `index`, counted through its elements and columns. */
static union arbsl_scalar convert(const union arbsl_scalar *values, unsigned index,
                                  struct uniform_form form, bool to_bool)
{
   if (form.transposed) {
      unsigned within = index % (form.columns * form.rows);
      index = index - within + within % form.rows * form.columns + within / form.rows;
   }
   union arbsl_scalar value = values[index];
   if (to_bool)
      value.i = form.base == ARBSL_FLOAT ? value.f != 0 : value.i != 0;
   return value;
}

/* True if that changed a value. */
static bool store(union arbsl_scalar *stored, const union arbsl_scalar *values, unsigned count,
                  struct uniform_form form, bool to_bool)
{
   bool as_given = !form.transposed && !to_bool;
   uint32_t difference = 0;
   unsigned i = 0;
   for (const size_t size = 4 * sizeof *values; as_given && i + 4 <= count; i += 4) {
      difference |= memcmp(&stored[i].u, &values[i].u, size) != 0;
      memcpy(stored + i, values + i, size);
   }
   for (; i < count; i++) {
      union arbsl_scalar value = convert(values, i, form, to_bool);
      difference |= stored[i].u ^ value.u;
      stored[i] = value;
   }
   return difference != 0;
}

static GLenum load(struct context *gl, GLint location, GLsizei count, const void *values,
                   struct uniform_form form)
{
   struct executable *executable = shader_state_executable(&gl->shader);
   if (!executable)
      return GL_INVALID_OPERATION;
   if (count < 0)
      return GL_INVALID_VALUE;
   if (location == -1)
      return GL_NO_ERROR;
   const struct uniform_slot *slot = find_slot(executable, location);
   if (!slot || !accepts(slot->variable, form, count))
      return GL_INVALID_OPERATION;

   enum arbsl_base_type base = slot->variable->base;
   unsigned components = MIN2((unsigned)count, slot->elements) * form.columns * form.rows;
   if (base == ARBSL_SAMPLER && !are_texture_units(gl, values, components))
      return GL_INVALID_VALUE;
   if (store(executable->values + slot->first_value, values, components, form,
             base == ARBSL_BOOL)) {
      executable->changed[executable->changes++ % REMEMBERED_CHANGES] =
         (struct index_range){slot->first_value, slot->first_value + components};
      if (base == ARBSL_SAMPLER)
         executable_check_samplers(executable);
   }
   return GL_NO_ERROR;
}

static void set_vector(struct context *gl, GLint location, GLsizei count, const void *values,
                       enum arbsl_base_type base, unsigned rows)
{
   set_error(gl, load(gl, location, count, values,
                      (struct uniform_form){.base = base, .columns = 1, .rows = rows}));
}

static void set_matrix(struct context *gl, GLint location, GLsizei count, const GLfloat *values,
                       unsigned columns, unsigned rows, bool transposed)
{
   struct uniform_form form = {
      .base = ARBSL_FLOAT, .columns = columns, .rows = rows, .transposed = transposed};
   bool allowed = !transposed || !gl->embedded;
   set_error(gl, allowed ? load(gl, location, count, values, form) : GL_INVALID_VALUE);
}

void layer_glUniform1f(struct context *gl, GLint location, GLfloat v0)
{
   set_vector(gl, location, 1, (GLfloat[]){v0}, ARBSL_FLOAT, 1);
}

void layer_glUniform2f(struct context *gl, GLint location, GLfloat v0, GLfloat v1)
{
   set_vector(gl, location, 1, (GLfloat[]){v0, v1}, ARBSL_FLOAT, 2);
}

void layer_glUniform3f(struct context *gl, GLint location, GLfloat v0, GLfloat v1, GLfloat v2)
{
   set_vector(gl, location, 1, (GLfloat[]){v0, v1, v2}, ARBSL_FLOAT, 3);
}

void layer_glUniform4f(struct context *gl, GLint location, GLfloat v0, GLfloat v1, GLfloat v2,
                       GLfloat v3)
{
   set_vector(gl, location, 1, (GLfloat[]){v0, v1, v2, v3}, ARBSL_FLOAT, 4);
}

void layer_glUniform1fv(struct context *gl, GLint location, GLsizei count, const GLfloat *value)
{
   set_vector(gl, location, count, value, ARBSL_FLOAT, 1);
}

void layer_glUniform2fv(struct context *gl, GLint location, GLsizei count, const GLfloat *value)
{
   set_vector(gl, location, count, value, ARBSL_FLOAT, 2);
}

void layer_glUniform3fv(struct context *gl, GLint location, GLsizei count, const GLfloat *value)
{
   set_vector(gl, location, count, value, ARBSL_FLOAT, 3);
}

void layer_glUniform4fv(struct context *gl, GLint location, GLsizei count, const GLfloat *value)
{
   set_vector(gl, location, count, value, ARBSL_FLOAT, 4);
}

void layer_glUniform1i(struct context *gl, GLint location, GLint v0)
{
   set_vector(gl, location, 1, (GLint[]){v0}, ARBSL_INT, 1);
}

void layer_glUniform2i(struct context *gl, GLint location, GLint v0, GLint v1)
{
   set_vector(gl, location, 1, (GLint[]){v0, v1}, ARBSL_INT, 2);
}

void layer_glUniform3i(struct context *gl, GLint location, GLint v0, GLint v1, GLint v2)
{
   set_vector(gl, location, 1, (GLint[]){v0, v1, v2}, ARBSL_INT, 3);
}

void layer_glUniform4i(struct context *gl, GLint location, GLint v0, GLint v1, GLint v2, GLint v3)
{
   set_vector(gl, location, 1, (GLint[]){v0, v1, v2, v3}, ARBSL_INT, 4);
}

void layer_glUniform1iv(struct context *gl, GLint location, GLsizei count, const GLint *value)
{
   set_vector(gl, location, count, value, ARBSL_INT, 1);
}

void layer_glUniform2iv(struct context *gl, GLint location, GLsizei count, const GLint *value)
{
   set_vector(gl, location, count, value, ARBSL_INT, 2);
}

void layer_glUniform3iv(struct context *gl, GLint location, GLsizei count, const GLint *value)
{
   set_vector(gl, location, count, value, ARBSL_INT, 3);
}

void layer_glUniform4iv(struct context *gl, GLint location, GLsizei count, const GLint *value)
{
   set_vector(gl, location, count, value, ARBSL_INT, 4);
}

void layer_glUniform1ui(struct context *gl, GLint location, GLuint v0)
{
   set_vector(gl, location, 1, (GLuint[]){v0}, ARBSL_UINT, 1);
}

void layer_glUniform2ui(struct context *gl, GLint location, GLuint v0, GLuint v1)
{
   set_vector(gl, location, 1, (GLuint[]){v0, v1}, ARBSL_UINT, 2);
}

void layer_glUniform3ui(struct context *gl, GLint location, GLuint v0, GLuint v1, GLuint v2)
{
   set_vector(gl, location, 1, (GLuint[]){v0, v1, v2}, ARBSL_UINT, 3);
}

void layer_glUniform4ui(struct context *gl, GLint location, GLuint v0, GLuint v1, GLuint v2,
                        GLuint v3)
{
   set_vector(gl, location, 1, (GLuint[]){v0, v1, v2, v3}, ARBSL_UINT, 4);
}

void layer_glUniform1uiv(struct context *gl, GLint location, GLsizei count, const GLuint *value)
{
   set_vector(gl, location, count, value, ARBSL_UINT, 1);
}

void layer_glUniform2uiv(struct context *gl, GLint location, GLsizei count, const GLuint *value)
{
   set_vector(gl, location, count, value, ARBSL_UINT, 2);
}

void layer_glUniform3uiv(struct context *gl, GLint location, GLsizei count, const GLuint *value)
{
   set_vector(gl, location, count, value, ARBSL_UINT, 3);
}

void layer_glUniform4uiv(struct context *gl, GLint location, GLsizei count, const GLuint *value)
{
   set_vector(gl, location, count, value, ARBSL_UINT, 4);
}

void layer_glUniformMatrix2fv(struct context *gl, GLint location, GLsizei count,
                              GLboolean transpose, const GLfloat *value)
{
   set_matrix(gl, location, count, value, 2, 2, transpose);
}

void layer_glUniformMatrix2x3fv(struct context *gl, GLint location, GLsizei count,
                                GLboolean transpose, const GLfloat *value)
{
   set_matrix(gl, location, count, value, 2, 3, transpose);
}

void layer_glUniformMatrix2x4fv(struct context *gl, GLint location, GLsizei count,
                                GLboolean transpose, const GLfloat *value)
{
   set_matrix(gl, location, count, value, 2, 4, transpose);
}

void layer_glUniformMatrix3x2fv(struct context *gl, GLint location, GLsizei count,
                                GLboolean transpose, const GLfloat *value)
{
   set_matrix(gl, location, count, value, 3, 2, transpose);
}

void layer_glUniformMatrix3fv(struct context *gl, GLint location, GLsizei count,
                              GLboolean transpose, const GLfloat *value)
{
   set_matrix(gl, location, count, value, 3, 3, transpose);
}

void layer_glUniformMatrix3x4fv(struct context *gl, GLint location, GLsizei count,
                                GLboolean transpose, const GLfloat *value)
{
   set_matrix(gl, location, count, value, 3, 4, transpose);
}

void layer_glUniformMatrix4x2fv(struct context *gl, GLint location, GLsizei count,
                                GLboolean transpose, const GLfloat *value)
{
   set_matrix(gl, location, count, value, 4, 2, transpose);
}

void layer_glUniformMatrix4x3fv(struct context *gl, GLint location, GLsizei count,
                                GLboolean transpose, const GLfloat *value)
{
   set_matrix(gl, location, count, value, 4, 3, transpose);
}

void layer_glUniformMatrix4fv(struct context *gl, GLint location, GLsizei count,
                              GLboolean transpose, const GLfloat *value)
{
   set_matrix(gl, location, count, value, 4, 4, transpose);
}
