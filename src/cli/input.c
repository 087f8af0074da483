/* From file names to shader sources. */
#include <stdlib.h>
#include <strings.h>

#include "cli/compile.h"
#include "util/debug.h"
#include "util/encoding.h"
#include "util/file.h"

static const struct {
   const char *suffix;
   enum arbsl_stage stage;
} stage_suffixes[] = {
   {".vert", ARBSL_STAGE_VERTEX},   {".vs", ARBSL_STAGE_VERTEX},   {".vsh", ARBSL_STAGE_VERTEX},
   {".frag", ARBSL_STAGE_FRAGMENT}, {".fs", ARBSL_STAGE_FRAGMENT}, {".fsh", ARBSL_STAGE_FRAGMENT},
};

static bool ends_with(const char *text, size_t length, const char *suffix)
{
   return length >= strlen(suffix) &&
          !strncasecmp(text + length - strlen(suffix), suffix, strlen(suffix));
}

/* A last ".glsl" says nothing, but what comes before it may: "blur.frag.glsl". */
static size_t telling_length(const char *path)
{
   size_t length = strlen(path);
   return ends_with(path, length, ".glsl") ? length - strlen(".glsl") : length;
}

bool is_shader_test(const char *path)
{
   return ends_with(path, strlen(path), ".shader_test");
}

enum arbsl_stage stage_of_file(const struct settings *settings, const char *path)
{
   for (size_t i = 0; i < COUNT_OF(stage_suffixes); i++)
      if (ends_with(path, telling_length(path), stage_suffixes[i].suffix))
         return stage_suffixes[i].stage;
   return settings->stage;
}

char *stem_of_file(struct arena *arena, const char *path)
{
   const char *name = basename(path);
   size_t length = telling_length(name);
   const char *dot = memrchr(name, '.', length);
   return arena_strndup(arena, name, dot && dot > name ? (size_t)(dot - name) : length);
}

/* Moves text from the heap into the job. */
static const char *adopt(struct job *job, char *text, size_t length)
{
   const char *copy = arena_strndup(job->arena, text, length);
   free(text);
   return copy;
}

static void add_shader(struct job *job, const char *name, struct shader_source shader)
{
   if (!shader.language)
      shader.language = job->settings->language;
   VECTOR_PUSH(job->arena, &job->shaders, shader);
   VECTOR_PUSH(job->arena, &job->shader_names, name);
}

static enum status add_sections(struct job *job, const char *name, const char *text, size_t length)
{
   struct shader_test test = shader_test_open(text, length);
   for (struct shader_source shader; shader_test_next(&test, &shader);)
      add_shader(job, name, shader);
   if (is_utf16(text, length))
      fprintf(job->messages, "%s: error: the file is in UTF-16; save it as UTF-8\n", name);
   else if (test.unsupported_line)
      fprintf(job->messages,
              "%s:%u:1: error: this section is not a GLSL vertex or fragment shader\n", name,
              test.unsupported_line);
   else if (!job->shaders.count)
      fprintf(job->messages, "%s: error: found no [vertex shader] or [fragment shader]\n", name);
   else
      return STATUS_OK;
   return STATUS_FAILED;
}

enum status load_file(struct job *job, const char *path)
{
   size_t length;
   char *contents = file_read(path, &length);
   if (!contents) {
      report_file(job, path);
      return STATUS_USAGE;
   }
   const char *text = adopt(job, contents, length);
   VECTOR_PUSH(job->arena, &job->inputs, path);
   if (is_shader_test(path))
      return add_sections(job, path, text, length);
   add_shader(job, path, (struct shader_source){stage_of_file(job->settings, path), text, length});
   return STATUS_OK;
}

enum status exchange_sources(struct job *job)
{
   static const char replacement_name[] = "(replacement)";
   for (unsigned i = 0; i < job->shaders.count; i++) {
      struct shader_source *shader = &job->shaders.items[i];
      char *edited = debug_exchange_shader(shader);
      if (edited) {
         shader->length = strlen(edited);
         shader->text = adopt(job, edited, shader->length);
         shader->first_line = 0;
         job->shader_names.items[i] = replacement_name;
      }
   }

   char *edited =
      job->settings->check ? NULL : debug_exchange_program(job->shaders.items, job->shaders.count);
   if (!edited)
      return STATUS_OK;
   size_t length = strlen(edited);
   job->shaders.count = job->shader_names.count = 0;
   return add_sections(job, replacement_name, adopt(job, edited, length), length);
}
