/* The parser's tokens, its messages, and how it finds its way again after a syntax error. */
#include "compiler/glsl/parser.h"

#include "compiler/glsl/keywords.h"

/* ---- Messages ---- */

struct ast_expression *reject(struct parser *p, struct position at, const char *format, ...)
{
   if (p->is_lost)
      return &p->invalid;
   va_list arguments;
   va_start(arguments, format);
   compiler_verror(p->c, at, format, arguments);
   va_end(arguments);
   return &p->invalid;
}

bool tolerate(struct parser *p, struct position at, const char *format, ...)
{
   if (p->is_lost)
      return false;
   va_list arguments;
   va_start(arguments, format);
   compiler_vtolerate(p->c, at, format, arguments);
   va_end(arguments);
   return p->c->is_lenient;
}

const char *type_text(struct parser *p, const struct type *type)
{
   return type_spelling(p->c->scratch, type);
}

const char *requirement_text(struct parser *p, unsigned features)
{
   return feature_requirement(p->c->scratch, &p->pp.dialect, features);
}

bool require_features(struct parser *p, struct position at, unsigned features, const char *what)
{
   const struct dialect *dialect = &p->pp.dialect;
   unsigned missing = features & ~dialect->features, warned = features & dialect->warned_features;
   if (missing && !p->is_lost)
      (may_use_features(p, features) ? compiler_tolerate : compiler_error)(
         p->c, at, "%s needs %s", what, requirement_text(p, features));
   else if (warned)
      compiler_warning(p->c, at, "%s uses %s", what, requirement_text(p, features));
   return may_use_features(p, features);
}

void check_nesting(struct parser *p, unsigned levels)
{
   if (p->nesting + levels > MAX_NESTING)
      compiler_fail(p->c, token_position(p), "the shader nests deeper than the limit of %d",
                    MAX_NESTING);
}

/* ---- Tokens ---- */

static void classify(struct parser *p, struct name *name)
{
   const struct keyword *keyword = find_keyword(name->text);
   name->token_kind = TOKEN_IDENTIFIER;
   if (!keyword)
      return;
   bool is_usable = keyword->token != TOKEN_RESERVED && may_use_features(p, keyword->needs);
   if (!is_usable && !(keyword->reserved_in & p->pp.dialect.language->flag))
      return;
   /* A type that is only reserved gets a better message later. */
   bool is_type = keyword->type && keyword->needs != FEATURE_CG;
   name->token_kind = is_usable || is_type ? keyword->token : TOKEN_RESERVED;
   name->may_be_declared = p->c->is_lenient && !(is_usable && has_features(p, keyword->needs));
   name->keyword = keyword;
}

static void read_token(struct parser *p)
{
   struct token *token = &p->token;

   preprocessor_next(&p->pp, token);
   if (token->kind != TOKEN_IDENTIFIER)
      return;
   if (!token->name->token_kind)
      classify(p, token->name);
   token->kind = token->name->token_kind;
}

void next_token(struct parser *p)
{
   unsigned kind = p->token.kind;
   if (kind == TOKEN_END)
      return;
   if (token_infos[kind].has_name && kind != TOKEN_TYPE && p->token.name->may_be_declared)
      require_features(p, token_position(p), p->token.name->keyword->needs, p->token.name->text);
   p->open_braces += (kind == '{') - (kind == '}' && p->open_braces);
   p->open_parentheses += (kind == '(') - (kind == ')' && p->open_parentheses);
   p->pp.is_inside_braces = p->open_braces > 0;
   read_token(p);
}

static void get_lost(struct parser *p)
{
   if (p->is_lost)
      return;
   p->is_lost = true;
   p->put_aside = p->token;
   p->token.kind = TOKEN_END;
}

void report_expected(struct parser *p, const char *wanted)
{
   if (p->token.kind == TOKEN_RESERVED)
      reject(p, token_position(p), "'%s' is a reserved word in %s", p->token.name->text,
             p->pp.dialect.language->title);
   else
      reject(p, token_position(p), "expected %s before %s", wanted,
             token_describe(p->c, &p->token, "the end of the shader"));
   get_lost(p);
}

void report_unknown_type(struct parser *p, struct position at, struct name *name)
{
   const struct keyword *keyword = find_keyword(name->text);
   if (keyword && keyword->token != TOKEN_RESERVED)
      reject(p, at, "'%s' needs %s", name->text, requirement_text(p, keyword->needs));
   else if (!name->is_excused)
      reject(p, at, "'%s' is not a type", name->text);
   name->is_excused = true;
   get_lost(p);
}

void expect_token(struct parser *p, char kind)
{
   if (!accept_token(p, (unsigned)kind))
      report_expected(p, (char[]){'\'', kind, '\'', 0});
}

/* A later version's keyword stops being one when it is declared, so no valid shader is misread. */
bool at_name(struct parser *p)
{
   if (token_infos[p->token.kind].has_name && p->token.name->may_be_declared) {
      struct name *name = p->token.name;
      if (name->keyword->reserved_in & p->pp.dialect.language->flag)
         tolerate(p, token_position(p), "'%s' is a reserved word in %s", name->text,
                  p->pp.dialect.language->title);
      name->may_be_declared = false;
      name->keyword = NULL;
      name->token_kind = p->token.kind = TOKEN_IDENTIFIER;
   }
   return p->token.kind == TOKEN_IDENTIFIER;
}

struct name *expect_name(struct parser *p)
{
   if (!at_name(p)) {
      report_expected(p, "a name");
      return NULL;
   }
   struct name *name = p->token.name;
   next_token(p);
   return name;
}

/* ---- Recovery ---- */

/* False if there is nothing to recover from, or nothing left to read. */
static bool resume(struct parser *p)
{
   if (!p->is_lost || p->put_aside.kind == TOKEN_END)
      return false;
   p->is_lost = false;
   p->token = p->put_aside;
   return true;
}

/* Returns the kind of the token that it skipped. At the end the parser stays lost for good. */
static unsigned skip_token(struct parser *p)
{
   unsigned kind = p->token.kind;
   if (kind == TOKEN_IDENTIFIER)
      p->token.name->is_excused = true;
   next_token(p);
   if (p->token.kind == TOKEN_END)
      get_lost(p);
   return kind;
}

void recover_statement(struct parser *p, unsigned open_braces)
{
   if (!resume(p))
      return;
   while (!p->is_lost && !(p->token.kind == '}' && open_braces && p->open_braces == open_braces)) {
      unsigned kind = skip_token(p);
      if ((kind == ';' || (kind == '}' && !p->is_lost_in_struct)) && p->open_braces == open_braces)
         break;
   }
   p->is_lost_in_struct = false;
   p->open_parentheses = 0;
}

void recover_header(struct parser *p, unsigned open_parentheses)
{
   if (!resume(p))
      return;
   while (!p->is_lost && p->token.kind != '{') {
      if (p->token.kind == '}')
         get_lost(p);
      else if (skip_token(p) == ')' && p->open_parentheses <= open_parentheses)
         break;
   }
}

/* Programs read past the end of a file, or forget the NUL. Drivers stop at what is no text. */
static bool at_stray_bytes(struct parser *p)
{
   if (p->token.kind != TOKEN_INVALID || p->pp.expansions.count || p->pp.includers.count)
      return false;
   unsigned char byte = (unsigned char)*p->token.text;
   const struct overload *entry = intern_name(p, "main")->overloads;
   const char *rest = p->pp.lexer.at;
   while (*rest && (*rest <= ' ' || *rest > '~'))
      rest++;
   bool is_complete = !*rest || (entry && entry->function->is_defined);
   if ((byte >= ' ' && byte <= '~') || !is_complete)
      return false;
   compiler_warning(p->c, token_position(p), "the shader is taken to end at %s",
                    token_describe(p->c, &p->token, ""));
   return true;
}

/* translation_unit */
void parse_shader(struct compiler *c, struct arbsl_shader *shader,
                  const struct arbsl_compile_options *options)
{
   struct parser *p = ARENA_NEW(c->scratch, struct parser);
   p->c = c;
   p->shader = shader;
   p->limits = read_language_limits(options->limits);
   p->tail = &shader->initializers;
   p->invalid.type = &type_error;
   preprocessor_start(&p->pp, c, &shader->source, options, shader->joins_lines, NULL);
   read_token(p);
   if (p->token.kind == TOKEN_END && !arbsl_log_failed(c->log))
      report_expected(p, "a declaration");

   while (p->token.kind != TOKEN_END && !at_stray_bytes(p)) {
      if (!accept_token(p, ';'))
         parse_declaration(p);
      recover_statement(p, 0);
   }
   check_recursion(p);
   shader->language = p->pp.dialect.language;
   shader->is_all_invariant = p->pp.is_all_invariant;
}
