/* Directives, and the groups of lines that they skip. */
#include "compiler/glsl/preprocessor.h"

#include <limits.h>

void pp_expected(struct preprocessor *pp, const char *wanted, const struct token *found)
{
   compiler_error(pp->c, pp_position(pp, found->offset), "expected %s before %s", wanted,
                  token_describe(pp->c, found, "the end of the line"));
}

static uint32_t lexer_offset(const struct preprocessor *pp)
{
   return (uint32_t)(pp->lexer.at - pp->source->text);
}

struct line_mark pp_current_line(struct preprocessor *pp)
{
   pp->line = source_advance(pp->source, pp->line, lexer_offset(pp));
   return pp->line;
}

static bool is_word(const struct token *token, const char *word)
{
   return token->kind == TOKEN_IDENTIFIER && same_text(token->name->text, word);
}

bool pp_check_line_end(struct preprocessor *pp, const struct token *token)
{
   if (token->kind != TOKEN_END)
      compiler_tolerate(pp->c, pp_position(pp, token->offset),
                        "expected the end of the line before %s", token_describe(pp->c, token, ""));
   return token->kind == TOKEN_END || pp->c->is_lenient;
}

static bool expect_line_end(struct preprocessor *pp)
{
   struct token token;
   lexer_next(&pp->lexer, &token);
   return pp_check_line_end(pp, &token);
}

static bool expect(struct preprocessor *pp, unsigned kind, const char *wanted, struct token *token)
{
   lexer_next(&pp->lexer, token);
   if (token->kind != kind)
      pp_expected(pp, wanted, token);
   return token->kind == kind;
}

static void skip_rest_of_line(struct preprocessor *pp)
{
   struct token token;
   do
      pp_read_unexpanded(pp, &token);
   while (token.kind != TOKEN_END);
}

/* ---- Conditionals ---- */

static bool is_skipping(const struct preprocessor *pp)
{
   return pp->conditionals.count && VECTOR_LAST(&pp->conditionals).is_skipping;
}

static bool test_expression(struct preprocessor *pp)
{
   struct token token;
   int64_t value;
   preprocessor_next(pp, &token);
   return pp_evaluate(pp, &token, &value) && pp_check_line_end(pp, &token) && value;
}

static bool test_defined(struct preprocessor *pp)
{
   struct token token;
   return expect(pp, TOKEN_IDENTIFIER, "a macro's name", &token) && expect_line_end(pp) &&
          pp_test_macro(pp, token.name);
}

static bool test_undefined(struct preprocessor *pp)
{
   return !test_defined(pp);
}

static void open_conditional(struct preprocessor *pp, const struct token *directive,
                             bool (*test)(struct preprocessor *pp))
{
   bool is_dead = is_skipping(pp), is_taken = !is_dead && test(pp);
   VECTOR_PUSH(pp->c->scratch, &pp->conditionals,
               {directive->offset, .is_skipping = !is_taken, .is_settled = is_taken || is_dead});
}

static void run_if(struct preprocessor *pp, const struct token *directive)
{
   open_conditional(pp, directive, test_expression);
}

static void run_ifdef(struct preprocessor *pp, const struct token *directive)
{
   open_conditional(pp, directive, test_defined);
}

static void run_ifndef(struct preprocessor *pp, const struct token *directive)
{
   open_conditional(pp, directive, test_undefined);
}

static struct conditional *innermost(struct preprocessor *pp, const struct token *directive)
{
   if (pp->conditionals.count > pp->outer_conditionals)
      return &VECTOR_LAST(&pp->conditionals);
   compiler_error(pp->c, pp_position(pp, directive->offset), "#%s without #if",
                  directive->name->text);
   return NULL;
}

static void start_branch(struct preprocessor *pp, const struct token *directive, bool is_else)
{
   struct conditional *conditional = innermost(pp, directive);
   if (!conditional)
      return;
   if (conditional->has_else)
      compiler_error(pp->c, pp_position(pp, directive->offset), "#%s after #else",
                     directive->name->text);
   bool is_taken = !conditional->is_settled && (is_else || test_expression(pp));
   conditional->is_skipping = !is_taken;
   conditional->is_settled |= is_taken;
   conditional->has_else |= is_else;
}

static void run_elif(struct preprocessor *pp, const struct token *directive)
{
   start_branch(pp, directive, false);
}

/* Nothing may follow an #else or an #endif, unless its whole conditional is skipped. */
static void finish_bare_directive(struct preprocessor *pp)
{
   unsigned count = pp->conditionals.count;
   if (count < 2 || !pp->conditionals.items[count - 2].is_skipping)
      expect_line_end(pp);
}

static void run_else(struct preprocessor *pp, const struct token *directive)
{
   start_branch(pp, directive, true);
   finish_bare_directive(pp);
}

static void run_endif(struct preprocessor *pp, const struct token *directive)
{
   finish_bare_directive(pp);
   if (innermost(pp, directive))
      pp->conditionals.count--;
}

/* ---- The other directives ---- */

static void run_define(struct preprocessor *pp, const struct token *directive)
{
   (void)directive;
   pp_define(pp);
}

static void run_undef(struct preprocessor *pp, const struct token *directive)
{
   (void)directive;
   pp_undefine(pp);
}

static void run_error(struct preprocessor *pp, const struct token *directive)
{
   const char *text = pp->lexer.at;
   compiler_error(pp->c, pp_position(pp, directive->offset), "#error%.*s",
                  (int)strcspn(text, "\r\n"), text);
}

/* Whether the directive goes on with the tokens of `words`, which spaces separate. */
static bool continues_with(const struct preprocessor *pp, const char *words)
{
   struct lexer lexer = pp->lexer;
   for (; *words; words += *words == ' ') {
      struct token token;
      lexer_next(&lexer, &token);
      if (token.length != strcspn(words, " ") ||
          memcmp(token_text(&token), words, token.length) != 0)
         return false;
      words += token.length;
   }
   return true;
}

static void run_include(struct preprocessor *pp, const struct token *directive)
{
   if (!pp->options->include) {
      compiler_error(pp->c, pp_position(pp, directive->offset), "'include' is not a directive");
      return;
   }
   pp->included = pp_read_include(pp);
   pp->omits_directive = true;
   expect_line_end(pp);
}

/* Only "once" and "STDGL invariant(all)" have an effect (section 4.6.1). */
static void run_pragma(struct preprocessor *pp, const struct token *directive)
{
   if (continues_with(pp, "once"))
      pp_include_once(pp);
   if (pp->is_inside_braces && (continues_with(pp, "optimize (") || continues_with(pp, "debug (")))
      compiler_tolerate(pp->c, pp_position(pp, directive->offset),
                        "this #pragma must be outside functions");
   if (!(pp->dialect.features & FEATURE_INVARIANT) ||
       !continues_with(pp, "STDGL invariant ( all )"))
      return;
   if (pp->dialect.stage == ARBSL_STAGE_FRAGMENT && pp->dialect.language->flag != ARBSL_GLSL_ES_100)
      compiler_tolerate(pp->c, pp_position(pp, directive->offset),
                        "'#pragma STDGL invariant(all)' needs a vertex shader");
   pp->is_all_invariant = true;
}

/* "110, 120 and 130 are" */
static const char *accepted_text(const struct preprocessor *pp, bool as_directives)
{
   struct text text = {.arena = pp->c->scratch};
   for (const struct language *language = languages; language->name; language++) {
      if (!(pp->languages & language->flag))
         continue;
      if (text.length)
         text_add(&text, pp->languages >= 2 * language->flag ? ", " : " and ");
      text_add(&text, as_directives ? language->directive : language->name);
   }
   text_add(&text, __builtin_popcount(pp->languages) == 1 ? " is" : " are");
   return text_string(&text);
}

static void set_language(struct preprocessor *pp, const struct language *language)
{
   if (language == pp->dialect.language)
      return;
   pp->dialect.language = language;
   dialect_update(&pp->dialect);
   pp_predefine(pp);
}

/* A shader for a later desktop version may well use nothing that GLSL 1.30 lacks. */
static const struct language *find_version(struct preprocessor *pp, const struct token *number,
                                           bool is_es)
{
   static const char *const later[] = {"140", "150", "330", "400", "410",
                                       "420", "430", "440", "450", "460"};
   const char *version =
      arena_printf(pp->c->scratch, "%.*s%s", TOKEN_SPELLING(number), is_es ? " es" : "");
   const char *taken = version;
   for (size_t i = 0; i < COUNT_OF(later) && pp->c->is_lenient; i++)
      taken = same_text(version, later[i]) ? "130" : taken;
   const struct language *language = languages;
   while (language->name && !same_text(language->directive, taken))
      language++;

   struct position at = pp_position(pp, number->offset);
   /* Going on in another language would only bury this message. */
   if (!(language->flag & pp->languages)) {
      pp->c->log->may_be_forgiven = true;
      compiler_fail(pp->c, at, "GLSL version %s is not supported; %s", version,
                    accepted_text(pp, true));
   }
   if (taken != version)
      compiler_warning(pp->c, at, "GLSL version %s is read as %s", version, taken);
   return language;
}

static void run_version(struct preprocessor *pp, const struct token *directive)
{
   if (pp->has_directives || pp->has_code)
      compiler_tolerate(pp->c, pp_position(pp, directive->offset),
                        "#version must come before everything but comments");
   struct token token;
   if (!expect(pp, TOKEN_NUMBER, "a version number", &token))
      return;

   bool is_es = continues_with(pp, "es");
   set_language(pp, find_version(pp, &token, is_es));
   if (is_es)
      lexer_next(&pp->lexer, &token);
   if ((pp->dialect.language->rules & RULE_JOINED_LINES) && !pp->lexer.joins_lines)
      lexer_join_lines(&pp->lexer);
   expect_line_end(pp);
   if (pp->record)
      pp->record->version_end = pp->record->text.length + (size_t)(pp->lexer.at - pp->copied);
}

static const struct behavior {
   const char *name;
   bool enables, warns, is_required, suits_all;
} behaviors[] = {
   {"require", .enables = true, .is_required = true},
   {"enable", .enables = true},
   {"warn", .warns = true, .suits_all = true},
   {"disable", .suits_all = true},
};

/* The flags of the extensions that `name` stands for. */
static unsigned find_extensions(struct preprocessor *pp, const struct token *name,
                                const struct behavior *behavior)
{
   struct position at = pp_position(pp, name->offset);
   if (is_word(name, "all")) {
      if (!behavior->suits_all)
         compiler_error(pp->c, at, "'all' takes only 'warn' or 'disable'");
      return pp->dialect.supported & ~(behavior->warns ? ARBSL_EXT_GPU_SHADER4 : 0);
   }
   for (const struct extension *extension = extensions; extension->name; extension++)
      if (is_word(name, extension->name) && (pp->dialect.supported & extension->flag))
         return extension->flag;
   (behavior->is_required ? compiler_tolerate : compiler_warning)(
      pp->c, at, "the extension %s is not supported", name->name->text);
   return 0;
}

static void run_extension(struct preprocessor *pp, const struct token *directive)
{
   struct token name, token;
   if (!expect(pp, TOKEN_IDENTIFIER, "an extension's name", &name) ||
       !expect(pp, ':', "':'", &token))
      return;

   lexer_next(&pp->lexer, &token);
   for (const struct behavior *b = behaviors; b < behaviors + COUNT_OF(behaviors); b++) {
      if (!is_word(&token, b->name))
         continue;
      unsigned flags = find_extensions(pp, &name, b);
      /* This one changes nothing, and a file that includes others may have it wherever it is read.
       */
      pp->omits_directive = flags == ARBSL_INCLUDE_DIRECTIVE && !is_word(&name, "all");
      if (pp->has_code && !pp->omits_directive)
         compiler_tolerate(pp->c, pp_position(pp, directive->offset),
                           "#extension must come before the first declaration");
      pp->dialect.enabled = (pp->dialect.enabled & ~flags) | (b->enables ? flags : 0);
      pp->dialect.warned = (pp->dialect.warned & ~flags) | (b->warns ? flags : 0);
      dialect_update(&pp->dialect);
      expect_line_end(pp);
      return;
   }
   pp_expected(pp, "'require', 'enable', 'warn' or 'disable'", &token);
}

static void run_line(struct preprocessor *pp, const struct token *directive)
{
   struct token token;
   int64_t line, string = pp_current_line(pp).string;
   preprocessor_next(pp, &token);
   if (!pp_evaluate(pp, &token, &line) ||
       (token.kind != TOKEN_END && token.kind != TOKEN_INVALID &&
        !pp_evaluate(pp, &token, &string)) ||
       !pp_check_line_end(pp, &token))
      return;
   if (line < 0 || line > INT_MAX || string < 0 || string > INT_MAX) {
      compiler_error(pp->c, pp_position(pp, directive->offset),
                     "the numbers of a #line must be from 0 to %d", INT_MAX);
      return;
   }
   /* The number is that of the directive's own line end, so the next line has one more. */
   line -= (pp->dialect.language->rules & RULE_LINE_NAMES_NEXT) != 0;
   pp->line = (struct line_mark){lexer_offset(pp), (unsigned)string, (unsigned)line};
   VECTOR_PUSH(pp->c->arena, &pp->source->marks, pp->line);
}

static const struct directive {
   const char *name;
   void (*run)(struct preprocessor *pp, const struct token *directive);
   bool runs_when_skipping;
} directives[] = {
   {.name = "define", .run = run_define},
   {.name = "undef", .run = run_undef},
   {.name = "if", .run = run_if, .runs_when_skipping = true},
   {.name = "ifdef", .run = run_ifdef, .runs_when_skipping = true},
   {.name = "ifndef", .run = run_ifndef, .runs_when_skipping = true},
   {.name = "elif", .run = run_elif, .runs_when_skipping = true},
   {.name = "else", .run = run_else, .runs_when_skipping = true},
   {.name = "endif", .run = run_endif, .runs_when_skipping = true},
   {.name = "error", .run = run_error},
   {.name = "pragma", .run = run_pragma},
   {.name = "version", .run = run_version},
   {.name = "extension", .run = run_extension},
   {.name = "line", .run = run_line},
   {.name = "include", .run = run_include},
};

static NOINLINE void run_directive(struct preprocessor *pp, const char *start)
{
   struct token token;
   pp->included = NULL;
   pp->omits_directive = false;
   pp->lexer.in_directive = true;
   lexer_next(&pp->lexer, &token);

   const struct directive *directive = directives, *end = directives + COUNT_OF(directives);
   while (directive < end && !is_word(&token, directive->name))
      directive++;
   if (directive < end && (directive->runs_when_skipping || !is_skipping(pp)))
      directive->run(pp, &token);
   else if (token.kind != TOKEN_END && !is_skipping(pp))
      compiler_error(pp->c, pp_position(pp, token.offset), "%s is not a directive",
                     token_describe(pp->c, &token, ""));

   skip_rest_of_line(pp);
   pp->lexer.in_directive = false;
   pp->has_directives = true;
   if (pp->omits_directive) {
      pp_copy_up_to(pp, start);
      pp->copied = pp->lexer.at;
   }
   if (pp->included)
      pp_enter(pp, pp->included);
}

/* The token is read again afterwards. */
static NOINLINE void enter_prologue(struct preprocessor *pp, const struct token *first)
{
   struct position at = pp_position(pp, first->offset);
   const char *text = pp->options->prologue;
   pp->lexer.at = at.source->text + at.offset;
   pp->prologue = pp_add_source(pp, at, "<prologue>", text, strlen(text));
   pp_enter(pp, pp->prologue);
}

/* Acts on a token that is not for the parser, and returns whether it was one. */
static bool consume(struct preprocessor *pp, const struct token *token)
{
   if (token->kind == TOKEN_END)
      return pp_leave(pp);
   if (token->kind == TOKEN_DIRECTIVE)
      run_directive(pp, token->text);
   else if (is_skipping(pp))
      return true;
   else if (pp->options->prologue && !pp->prologue)
      enter_prologue(pp, token);
   else
      return false;
   return true;
}

void pp_read_source(struct preprocessor *pp, struct token *token)
{
   lexer_next(&pp->lexer, token);
   if (pp->lexer.in_directive)
      return;
   while (consume(pp, token))
      lexer_next(&pp->lexer, token);
   token->is_inert = pp->source == pp->prologue;
   pp->has_code = true;
}

/* ---- Starting ---- */

const char *pp_definition_text(struct arena *arena, const char *option)
{
   int name_length = (int)strcspn(option, "=");
   return arena_printf(arena, "%.*s %s", name_length, option,
                       option[name_length] ? option + name_length + 1 : "1");
}

static void define_from_option(struct preprocessor *pp, const char *option)
{
   struct arena *scratch = pp->c->scratch;
   struct source *source = ARENA_NEW(scratch, struct source);
   source->name = "<definition>";
   source->text = pp_definition_text(scratch, option);
   source->length = (uint32_t)strlen(source->text);
   VECTOR_PUSH(scratch, &source->marks, {.line = 1});

   pp->lexer = (struct lexer){.c = pp->c,
                              .names = &pp->names,
                              .source = source,
                              .at = source->text,
                              .is_mid_line = true,
                              .in_directive = true};
   pp_define(pp);
   const char *rest = pp->lexer.at;
   if (is_line_end(*rest) && rest[strspn(rest, " \t\r\n")])
      compiler_error(pp->c, (struct position){source, (uint32_t)(rest - source->text)},
                     "a definition goes on past its line only after a backslash");
}

static const struct language *find_language(struct preprocessor *pp, const char *name)
{
   for (const struct language *language = languages; language->name; language++)
      if ((language->flag & pp->languages) && (!name || same_text(name, language->name)))
         return language;
   compiler_fail(pp->c, (struct position){0}, "the language '%s' is not supported; %s", name,
                 accepted_text(pp, false));
}

void preprocessor_start(struct preprocessor *pp, struct compiler *c, struct source *source,
                        const struct arbsl_compile_options *options, bool joins_lines,
                        struct preprocessor_record *record)
{
   unsigned disabled =
      options->disabled_extensions | (options->include ? 0 : ARBSL_INCLUDE_DIRECTIVE);
   c->is_lenient = options->lenient;
   *pp = (struct preprocessor){
      .c = c,
      .options = options,
      .source = source,
      .dialect = {.stage = options->stage, .offered = ~disabled, .is_lenient = options->lenient},
      .languages =
         options->languages & ALL_LANGUAGES ? options->languages & ALL_LANGUAGES : ALL_LANGUAGES,
      .line = source->marks.items[0],
      .source_size = source->length,
      .record = record,
      .copied = source->text,
   };
   VECTOR_PUSH(c->scratch, &pp->sources, source);
   for (const struct extension *extension = extensions; extension->name; extension++)
      if (extension->starts_enabled)
         pp->dialect.enabled |= extension->flag & pp->dialect.offered;
   set_language(pp, find_language(pp, options->language));

   for (size_t i = 0; i < options->define_count; i++)
      define_from_option(pp, options->defines[i]);
   pp->lexer = (struct lexer){.c = c, .names = &pp->names, .source = source, .at = source->text};
   if (joins_lines || (pp->dialect.language->rules & RULE_JOINED_LINES))
      lexer_join_lines(&pp->lexer);
}
