/* From file names to shader sources. */
#include <stdlib.h>
#include <strings.h>

#include "cli/compile.h"
#include "util/debug.h"
#include "util/encoding.h"
#include "util/file.h"
#include "util/os.h"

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

bool is_description(const char *path)
{
   return ends_with(path, strlen(path), ".json");
}

bool is_standard_stream(const char *path)
{
   return !strcmp(path, "-");
}

const char *name_of_file(const char *path)
{
   return is_standard_stream(path) ? "stdin" : path;
}

bool report_cg(const struct job *job, const char *name)
{
   static const char *const suffixes[] = {".cg", ".cgfx", ".cginc"};
   for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
      if (ends_with(name, strlen(name), suffixes[i])) {
         fprintf(job->messages,
                 "%s: error: arbsl reads no Cg; it takes GLSL, as 'cgc -oglsl' does\n", name);
         return true;
      }
   }
   return false;
}

/* ARBSL_STAGE_COUNT if neither the name nor --stage tells. */
static enum arbsl_stage stage_of_file(const struct settings *settings, const char *path)
{
   for (size_t i = 0; i < COUNT_OF(stage_suffixes); i++)
      if (ends_with(path, telling_length(path), stage_suffixes[i].suffix))
         return stage_suffixes[i].stage;
   return settings->stage;
}

char *stem_of_file(struct arena *arena, const char *path)
{
   const char *name = path_name(name_of_file(path));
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

const struct input *read_input(struct job *job, const char *path)
{
   bool is_stdin = is_standard_stream(path);
   char *resolved = is_stdin ? NULL : path_resolve(path);
   const char *identity = resolved ? adopt(job, resolved, strlen(resolved)) : is_stdin ? "" : path;
   VECTOR_FOREACH (input, &job->inputs)
      if (!strcmp(input->identity, identity))
         return input;
   size_t length;
   char *text = is_stdin ? file_read_stream(stdin, &length) : file_read(path, &length);
   if (!text)
      return NULL;
   VECTOR_PUSH(job->arena, &job->inputs,
               {name_of_file(path), identity, adopt(job, text, length), length});
   return &VECTOR_LAST(&job->inputs);
}

static struct shader make_shader(const struct job *job, const char *name,
                                 struct shader_source source)
{
   if (!source.language)
      source.language = job->settings->language;
   return (struct shader){.source = source, .name = name};
}

static enum status add_sections(struct job *job, const char *name, const char *text, size_t length)
{
   struct shader_test test = shader_test_open(text, length);
   for (struct shader_source source; shader_test_next(&test, &source);)
      VECTOR_PUSH(job->arena, &job->shaders, make_shader(job, name, source));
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
   const struct input *input = read_input(job, path);
   if (!input) {
      report_file(job, path);
      return STATUS_USAGE;
   }
   if (is_description(path))
      return read_description(job, input);
   if (is_shader_test(path))
      return add_sections(job, path, input->text, input->length);
   struct shader_source source = {
      .stage = stage_of_file(job->settings, path), .text = input->text, .length = input->length};
   return add_stages(job, make_shader(job, name_of_file(path), source));
}

/* ---- Dumps ---- */

/* A dump lies in another folder, under another name, so it holds its included files and its stage.
 */
static struct shader_source standing_alone(struct job *job, const struct shader *shader)
{
   struct shader_source source = shader->source;
   job->has_included = false;
   struct arbsl_preprocessed *preprocessed = preprocess_shader(job, shader);
   const char *whole = arbsl_preprocessed_source(preprocessed);
   if (whole && (job->has_included || shader->defines.count)) {
      source.text = arena_strdup(job->arena, whole);
      source.length = strlen(whole);
   }
   arbsl_preprocessed_free(preprocessed);
   return source;
}

enum status exchange_sources(struct job *job)
{
   static const char replacement_name[] = "(replacement)";
   if (!debug_exchanges())
      return STATUS_OK;
   unsigned count = job->shaders.count;
   struct shader_source *sources = ARENA_ARRAY(job->arena, struct shader_source, count);
   for (unsigned i = 0; i < count; i++) {
      struct shader_source *source = &sources[i];
      *source = standing_alone(job, &job->shaders.items[i]);
      char *edited = debug_exchange_shader(source);
      if (edited) {
         source->length = strlen(edited);
         source->text = adopt(job, edited, source->length);
         source->first_line = 0;
         job->shaders.items[i] = make_shader(job, replacement_name, *source);
      }
   }

   char *edited = job->settings->check ? NULL : debug_exchange_program(sources, count);
   if (!edited)
      return STATUS_OK;
   size_t length = strlen(edited);
   job->shaders.count = 0;
   return add_sections(job, replacement_name, adopt(job, edited, length), length);
}
