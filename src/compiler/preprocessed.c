/* The preprocessor without the parser, for a caller who must know a shader to compile it rightly.
 */
#include <stdlib.h>

#include "compiler/glsl/preprocessor.h"
#include "compiler/shader.h"

struct arbsl_preprocessed {
   struct arena arena;
   struct arbsl_log log;
   struct preprocessor_record record;
   const char *source;
};

struct request {
   struct arbsl_preprocessed *result;
   struct arbsl_compile_options options;
};

/* Only comments may come before #version. */
static const char *with_definitions(struct compiler *c, const struct preprocessor_record *record,
                                    const struct arbsl_compile_options *options)
{
   struct text text = {.arena = c->arena};
   const char *copy = text_string(&record->text);
   size_t head = options->define_count ? record->version_end : 0;
   text_append(&text, copy, head);
   text_add(&text, head ? "\n" : "");
   for (size_t i = 0; i < options->define_count; i++)
      text_printf(&text, "#define %s\n", pp_definition_text(c->scratch, options->defines[i]));
   /* A comment may hold a NUL. */
   for (size_t i = head; i < record->text.length; i++)
      text_append(&text, copy[i] ? copy + i : " ", 1);
   return text_string(&text);
}

static void preprocess(struct compiler *c, void *data)
{
   struct request *request = data;
   struct preprocessor_record *record = &request->result->record;
   struct source source = {0};
   struct preprocessor pp;
   record->text.arena = c->scratch;
   shader_read_source(c, &request->options, &source);
   preprocessor_start(&pp, c, &source, &request->options, true, record);

   struct token token;
   for (preprocessor_next(&pp, &token); token.kind != TOKEN_END; preprocessor_next(&pp, &token)) {
      const struct name *name = token.kind == TOKEN_IDENTIFIER
                                   ? token.name
                                   : name_intern(c, &pp.names, token.text, token.length);
      VECTOR_PUSH(c->arena, &record->lists[ARBSL_TOKENS], name->text);
   }
   request->result->source = with_definitions(c, record, &request->options);
}

struct arbsl_preprocessed *arbsl_preprocess(const struct arbsl_compile_options *options)
{
   struct arbsl_preprocessed *result = calloc(1, sizeof *result);
   if (!result)
      return NULL;
   struct request request = {result, shader_read_options(options)};
   request.options.prologue = NULL;
   if (compiler_run(&result->arena, &result->log, NULL, preprocess, &request))
      return result;
   arbsl_preprocessed_free(result);
   return NULL;
}

const struct arbsl_log *arbsl_preprocessed_log(const struct arbsl_preprocessed *preprocessed)
{
   return preprocessed ? &preprocessed->log : &out_of_memory_log;
}

const char *arbsl_preprocessed_word(const struct arbsl_preprocessed *preprocessed,
                                    enum arbsl_word_list list, size_t index)
{
   const struct preprocessor_record *record = &preprocessed->record;
   if ((size_t)list >= COUNT_OF(record->lists) || index >= record->lists[list].count)
      return NULL;
   return record->lists[list].items[index];
}

const char *arbsl_preprocessed_source(const struct arbsl_preprocessed *preprocessed)
{
   return preprocessed->source;
}

void arbsl_preprocessed_free(struct arbsl_preprocessed *preprocessed)
{
   if (preprocessed)
      arena_free(&preprocessed->arena);
   free(preprocessed);
}
