/* Making shader objects, giving them source, and compiling it. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "gl/shader/object.h"
#include "util/debug.h"
#include "util/os.h"

GLuint layer_glCreateShader(struct context *gl, GLenum type)
{
   if (type != GL_VERTEX_SHADER && type != GL_FRAGMENT_SHADER) {
      set_error(gl, GL_INVALID_ENUM);
      return 0;
   }
   struct shader_object shader = {
      .base.kind = SHADER_OBJECT,
      .stage = type == GL_VERTEX_SHADER ? ARBSL_STAGE_VERTEX : ARBSL_STAGE_FRAGMENT,
   };
   return object_create(gl, &shader.base, sizeof shader);
}

/* A NUL ends a string even within its length, because many programs count the terminator in. */
static size_t string_length(const GLchar *const *strings, const GLint *lengths, size_t i)
{
   return lengths && lengths[i] >= 0 ? strnlen(strings[i], lengths[i]) : strlen(strings[i]);
}

/* NULL if memory ran out, or a GLint could not hold the length. */
static struct given_source *copy_source(size_t count, const GLchar *const *strings,
                                        const GLint *lengths)
{
   uint64_t length = 0;
   for (size_t i = 0; i < count; i++)
      length += string_length(strings, lengths, i);
   uint64_t size =
      sizeof(struct given_source) + (uint64_t)count * (sizeof(char *) + sizeof(int)) + length + 1;
   struct given_source *source = size <= INT_MAX ? malloc(size) : NULL;
   if (!source)
      return NULL;

   source->count = count;
   source->length = length;
   source->lengths = (int *)(source->strings + count);
   source->text = (char *)(source->lengths + count);
   char *end = source->text;
   for (size_t i = 0; i < count; i++) {
      source->strings[i] = end;
      source->lengths[i] = (int)string_length(strings, lengths, i);
      end = mempcpy(end, strings[i], source->lengths[i]);
   }
   *end = '\0';
   return source;
}

static bool are_strings(GLsizei count, const GLchar *const *strings)
{
   for (GLsizei i = 0; i < count; i++)
      if (!strings || !strings[i])
         return false;
   return count >= 0;
}

void layer_glShaderSource(struct context *gl, GLuint shader, GLsizei count,
                          const GLchar *const *string, const GLint *length)
{
   HELD struct shader_object *object = object_require(gl, shader, SHADER_OBJECT);
   if (!object || !require(gl, are_strings(count, string), GL_INVALID_VALUE))
      return;
   struct given_source *source = copy_source(count, string, length);
   if (!require(gl, source, GL_OUT_OF_MEMORY))
      return;
   if (object->source != object->compiled_source)
      free(object->source);
   object->source = source;
}

/* ---- Leniency ---- */

static atomic_bool has_suggested_leniency;

bool may_suggest_leniency(const struct arbsl_log *log)
{
   return arbsl_log_may_be_forgiven(log) && !debug_lenient() && !has_suggested_leniency;
}

void suggest_leniency(const struct arbsl_log *lenient_log)
{
   const struct arbsl_message *first = arbsl_log_message(lenient_log, 0);
   if (first && !arbsl_log_failed(lenient_log) && !atomic_exchange(&has_suggested_leniency, true))
      log_printf("arbsl: a shader that failed would compile with ARBSL_GLSL=lenient: %s\n",
                 first->text);
}

/* ---- Compiling ---- */

struct arbsl_shader *compile_for_context(const struct context *gl,
                                         struct arbsl_compile_options options)
{
   enum { DESKTOP = ARBSL_GLSL_110 | ARBSL_GLSL_120 | ARBSL_GLSL_130 };
   options.size = sizeof options;
   /* No command could give a block its buffer. */
   options.disabled_extensions = gl->language.disabled_extensions | ARBSL_ARB_UNIFORM_BUFFER_OBJECT;
   options.languages = ARBSL_GLSL_ES_100 | (gl->embedded ? 0 : DESKTOP);
   options.limits = &gl->language.limits;
   options.trace = debug_trace();
   options.lenient = debug_lenient();
   struct arbsl_shader *shader = arbsl_compile(&options);
   if (shader && may_suggest_leniency(arbsl_shader_log(shader))) {
      options.lenient = true;
      options.trace = NULL;
      struct arbsl_shader *trial = arbsl_compile(&options);
      suggest_leniency(arbsl_shader_log(trial));
      arbsl_shader_free(trial);
   }
   return shader;
}

static struct arbsl_shader *compile_source(const struct context *gl, enum arbsl_stage stage,
                                           const struct given_source *source)
{
   char *edited = debug_exchange_shader(
      &(struct shader_source){.stage = stage, .text = source->text, .length = source->length});
   struct arbsl_compile_options options = {
      .stage = stage,
      .strings = edited ? (const char *const *)&edited : source->strings,
      .lengths = edited ? NULL : source->lengths,
      .string_count = edited ? 1 : source->count,
   };
   struct arbsl_shader *compiled = compile_for_context(gl, options);
   free(edited);
   return compiled;
}

void layer_glCompileShader(struct context *gl, GLuint shader)
{
   HELD struct shader_object *object = object_require(gl, shader, SHADER_OBJECT);
   if (!object)
      return;
   if (!object->source) {
      object_set_log(gl, &object->base, "error: the shader has no source\n");
      return;
   }
   if (object->compiled_source != object->source)
      free(object->compiled_source);
   object->compiled_source = object->source;
   arbsl_shader_free(object->compiled);

   object->compiled = compile_source(gl, object->stage, object->source);
   if (!object->compiled) {
      object_set_log(gl, &object->base, "");
      set_error(gl, GL_OUT_OF_MEMORY);
      return;
   }
   const struct arbsl_log *log = arbsl_shader_log(object->compiled);
   object_set_log(gl, &object->base, arbsl_log_text(log));
   report_compiler_log(gl, log);
   if (arbsl_log_failed(log)) {
      arbsl_shader_free(object->compiled);
      object->compiled = NULL;
   }
}
