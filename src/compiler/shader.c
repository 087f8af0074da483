#include "compiler/shader.h"

#include <stdlib.h>

#include "compiler/glsl/ast_debug.h"
#include "compiler/glsl/parser.h"
#include "util/encoding.h"

struct compilation {
   struct arbsl_shader *shader;
   struct arbsl_compile_options options;
};

struct arbsl_compile_options shader_read_options(const struct arbsl_compile_options *options)
{
   struct arbsl_compile_options copy;
   read_grown_options(&copy, sizeof copy, offsetof(struct arbsl_compile_options, include), options);
   return copy;
}

static const char *read_string(struct compiler *c, const struct arbsl_compile_options *options,
                               size_t index, size_t *length)
{
   const char *text = options->strings ? options->strings[index] : NULL;
   if (!text)
      compiler_fail(c, (struct position){0}, "source string %zu is NULL", index);
   *length = options->lengths && options->lengths[index] >= 0 ? (size_t)options->lengths[index]
                                                              : strlen(text);
   if (is_utf16(text, *length))
      compiler_fail(c, (struct position){0}, "the source is in UTF-16; save it as UTF-8");
   return trim_text(text, length);
}

void shader_read_source(struct compiler *c, const struct arbsl_compile_options *options,
                        struct source *source)
{
   if ((unsigned)options->stage >= ARBSL_STAGE_COUNT)
      compiler_fail(c, (struct position){0}, "there is no stage %d", (int)options->stage);
   struct text text = {.arena = c->arena};
   for (size_t i = 0; i < options->string_count; i++) {
      size_t length;
      const char *string = read_string(c, options, i, &length);
      if (length > MAX_SOURCE_SIZE - text.length)
         compiler_fail(c, (struct position){0}, "the source is longer than the limit of %d bytes",
                       MAX_SOURCE_SIZE);
      if (i > 0)
         VECTOR_PUSH(c->arena, &source->string_starts, (uint32_t)text.length);
      text_append(&text, string, length);
   }
   source->name = options->name ? arena_strdup(c->arena, options->name) : NULL;
   source->text = text_string(&text);
   source->length = (uint32_t)text.length;
   VECTOR_PUSH(c->arena, &source->marks, {.line = MAX2(options->first_line, 1)});
}

static void compile(struct compiler *c, void *data)
{
   const struct compilation *compilation = data;
   const struct arbsl_compile_options *options = &compilation->options;
   struct arbsl_shader *shader = compilation->shader;
   if ((unsigned)options->stage < ARBSL_STAGE_COUNT)
      shader->stage = options->stage;

   shader_read_source(c, options, &shader->source);
   if (compiler_traces(c, ARBSL_TRACE_SOURCE))
      compiler_trace(c, shader->stage, "source", shader->source.text);
   parse_shader(c, shader, options);
   if (arbsl_log_failed(c->log))
      return;
   source_index(c->arena, &shader->source);

   if (compiler_traces(c, ARBSL_TRACE_AST)) {
      struct text text = {.arena = c->scratch};
      ast_print(&text, shader);
      compiler_trace(c, shader->stage, "ast", text_string(&text));
   }
   if (compiler_traces(c, ARBSL_TRACE_VALIDATE))
      ast_validate(c, shader);
}

static struct arbsl_shader *make_shader(const struct arbsl_compile_options *options,
                                        bool joins_lines)
{
   struct arbsl_shader *shader = calloc(1, sizeof *shader);
   if (!shader)
      return NULL;
   atomic_init(&shader->references, 1);
   shader->joins_lines = joins_lines;
   struct compilation compilation = {.shader = shader, .options = shader_read_options(options)};
   if (compiler_run(&shader->arena, &shader->log, compilation.options.trace, compile, &compilation))
      return shader;
   arbsl_shader_free(shader);
   return NULL;
}

static bool continues_comment(const struct source *source)
{
   for (const char *at = source->text; at && (at = strstr(at, "//"));) {
      at += strcspn(at, "\r\n");
      if (at[-1] == '\\')
         return true;
   }
   return false;
}

/*
 * Most drivers let a backslash continue a comment, and the older specifications do not. There are
 * shaders that rely on either, so one that fails the first way is read the second.
 */
struct arbsl_shader *arbsl_compile(const struct arbsl_compile_options *options)
{
   struct arbsl_shader *shader = make_shader(options, true);
   if (!shader || !shader->log.may_be_forgiven || !continues_comment(&shader->source))
      return shader;
   struct arbsl_shader *second = make_shader(options, false);
   bool keeps_first = second && arbsl_log_failed(&second->log);
   arbsl_shader_free(keeps_first ? second : shader);
   return keeps_first ? shader : second;
}

const struct arbsl_log *arbsl_shader_log(const struct arbsl_shader *shader)
{
   return shader ? &shader->log : &out_of_memory_log;
}

struct arbsl_shader *shader_retain(struct arbsl_shader *shader)
{
   atomic_fetch_add(&shader->references, 1);
   return shader;
}

void arbsl_shader_free(struct arbsl_shader *shader)
{
   if (!shader || atomic_fetch_sub(&shader->references, 1) > 1)
      return;
   arena_free(&shader->arena);
   free(shader);
}
