/* #include: the files that are open, one inside the other. The caller's callback finds them. */
#include "compiler/glsl/bounds.h"
#include "compiler/glsl/preprocessor.h"
#include "util/encoding.h"

const struct source *pp_find_source(const struct preprocessor *pp, uint32_t offset)
{
   unsigned low = 0, high = pp->sources.count;
   while (high - low > 1) {
      unsigned middle = low + (high - low) / 2;
      *(pp->sources.items[middle]->base <= offset ? &low : &high) = middle;
   }
   return pp->sources.items[low];
}

static struct name *file_name(struct preprocessor *pp, const char *name)
{
   return name_intern(pp->c, &pp->names, name, strlen(name));
}

void pp_include_once(struct preprocessor *pp)
{
   if (pp->source->name)
      file_name(pp, pp->source->name)->is_included_once = true;
}

void pp_copy_up_to(struct preprocessor *pp, const char *end)
{
   if (pp->record)
      text_append(&pp->record->text, pp->copied, (size_t)(end - pp->copied));
   pp->copied = end;
}

/* ---- Entering and leaving ---- */

static bool is_open(const struct preprocessor *pp, const char *name)
{
   VECTOR_FOREACH (file, &pp->includers)
      if (file->source->name && same_text(file->source->name, name))
         return true;
   return pp->source->name && same_text(pp->source->name, name);
}

/* Files with guards may include one another, so a cycle is a fault only once it reaches a limit. */
static void check_limits(struct preprocessor *pp, struct position at, const char *name,
                         size_t length)
{
   bool is_too_deep = pp->includers.count == MAX_INCLUDE_DEPTH;
   bool is_too_long = length > MAX_SOURCE_SIZE - pp->source_size;
   if ((is_too_deep || is_too_long) && is_open(pp, name))
      compiler_fail(pp->c, at, "'%s' includes itself: give it a guard or '#pragma once'", name);
   if (is_too_deep)
      compiler_fail(pp->c, at, "#include is nested deeper than the limit of %d", MAX_INCLUDE_DEPTH);
   if (is_too_long)
      compiler_fail(pp->c, at, "with '%s' the source is longer than the limit of %d bytes", name,
                    MAX_SOURCE_SIZE);
}

struct source *pp_add_source(struct preprocessor *pp, struct position at, const char *name,
                             const char *text, size_t length)
{
   struct compiler *c = pp->c;
   if (is_utf16(text, length))
      compiler_fail(c, at, "'%s' is in UTF-16; save it as UTF-8", name);
   text = trim_text(text, &length);
   check_limits(pp, at, name, length);

   struct source *source = ARENA_NEW(c->arena, struct source);
   source->name = file_name(pp, name)->text;
   source->text = arena_strndup(c->arena, text, length);
   source->length = (uint32_t)length;
   source->base = pp->source_size + pp->sources.count; /* the end of each has an offset too */
   VECTOR_PUSH(c->arena, &source->marks, {.line = 1});
   VECTOR_PUSH(c->scratch, &pp->sources, source);
   pp->source_size += source->length;
   if (compiler_traces(c, ARBSL_TRACE_SOURCE))
      compiler_trace(c, pp->dialect.stage, "source", source->text);
   return source;
}

void pp_enter(struct preprocessor *pp, struct source *source)
{
   pp_copy_up_to(pp, pp->lexer.at);
   VECTOR_PUSH(pp->c->scratch, &pp->includers,
               {pp->source, pp->lexer, pp->line, pp->outer_conditionals});
   bool joins_lines = pp->lexer.joins_lines;
   pp->source = source;
   pp->lexer =
      (struct lexer){.c = pp->c, .names = &pp->names, .source = source, .at = source->text};
   pp->line = source->marks.items[0];
   pp->outer_conditionals = pp->conditionals.count;
   pp->copied = source->text;
   if (joins_lines)
      lexer_join_lines(&pp->lexer);
}

bool pp_leave(struct preprocessor *pp)
{
   if (pp->conditionals.count > pp->outer_conditionals)
      compiler_fail(pp->c, pp_position(pp, VECTOR_LAST(&pp->conditionals).offset),
                    "this conditional has no #endif");
   pp_copy_up_to(pp, pp->lexer.at);
   if (!pp->includers.count)
      return false;
   source_index(pp->c->arena, pp->source);
   struct includer outer = VECTOR_POP(&pp->includers);
   pp->source = outer.source;
   pp->lexer = outer.lexer;
   pp->line = outer.line;
   pp->outer_conditionals = outer.outer_conditionals;
   pp->copied = pp->lexer.at;
   return true;
}

/* ---- The directive ---- */

/* A file's name is not made of tokens: it may hold "//", or any character. */
static struct arbsl_include read_path(struct preprocessor *pp, struct position *at)
{
   struct token token;
   lexer_next(&pp->lexer, &token);
   *at = pp_position(pp, token.offset);
   const char *start = pp->source->text + at->offset;
   bool is_angled = *start == '<';
   size_t length =
      is_angled || *start == '"' ? strcspn(start + 1, is_angled ? ">\r\n" : "\"\r\n") : 0;
   if (!length || start[1 + length] != (is_angled ? '>' : '"'))
      compiler_fail(pp->c, *at, "#include takes \"FILE\" or <FILE>");
   pp->lexer.at = start + length + 2;
   return (struct arbsl_include){
      .size = sizeof(struct arbsl_include),
      .path = arena_strndup(pp->c->scratch, start + 1, length),
      .includer = pp->source->name,
      .is_angled = is_angled,
   };
}

/* A failure ends the work, as the errors that a missing file causes would only bury it. */
struct source *pp_read_include(struct preprocessor *pp)
{
   struct position at;
   struct arbsl_include file = read_path(pp, &at);
   if (++pp->include_count > MAX_INCLUDES)
      compiler_fail(pp->c, at, "the shader has more than the limit of %d #include directives",
                    MAX_INCLUDES);
   const char *reason = pp->options->include(pp->options->include_user, &file);
   if (reason || !file.text)
      compiler_fail(pp->c, at, "cannot include '%s': %s", file.path,
                    reason ? reason : "it has no text");
   const char *name = file.name ? file.name : file.path;
   if (file_name(pp, name)->is_included_once)
      return NULL;
   return pp_add_source(pp, at, name, file.text, file.length);
}
