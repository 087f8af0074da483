/* Defining and expanding macros, by the rules of C++ that GLSL refers to. */
#include "compiler/glsl/bounds.h"
#include "compiler/glsl/preprocessor.h"

typedef VECTOR(struct token) token_list;

enum macro_kind { MACRO_OBJECT, MACRO_FUNCTION, MACRO_LINE, MACRO_FILE, MACRO_VERSION, MACRO_ONE };

struct macro {
   enum macro_kind kind;
   bool is_expanding;
   bool has_paste;
   VECTOR(struct name *) parameters;
   token_list body;
};

struct argument {
   token_list written, expanded;
   bool is_expanded;
};

static bool is_predefined(const struct macro *macro)
{
   return macro && macro->kind != MACRO_OBJECT && macro->kind != MACRO_FUNCTION;
}

static void record(struct preprocessor *pp, enum arbsl_word_list list, struct name *name)
{
   if (pp->record && !(name->word_lists >> list & 1))
      VECTOR_PUSH(pp->c->arena, &pp->record->lists[list], name->text);
   name->word_lists |= 1 << list;
}

bool pp_test_macro(struct preprocessor *pp, struct name *name)
{
   if (!name->macro)
      record(pp, ARBSL_TESTED_MACROS, name);
   return name->macro;
}

/* ---- Defining ---- */

static void predefine(struct preprocessor *pp, const char *text, enum macro_kind kind)
{
   struct name *name = name_intern(pp->c, &pp->names, text, strlen(text));
   name->macro = ARENA_NEW(pp->c->scratch, struct macro);
   name->macro->kind = kind;
}

static void predefine_if(struct preprocessor *pp, const char *text, bool is_defined)
{
   if (is_defined)
      predefine(pp, text, MACRO_ONE);
   else if (pp->lexer.at)
      name_intern(pp->c, &pp->names, text, strlen(text))->macro = NULL;
}

void pp_predefine(struct preprocessor *pp)
{
   predefine(pp, "__LINE__", MACRO_LINE);
   predefine(pp, "__FILE__", MACRO_FILE);
   predefine(pp, "__VERSION__", MACRO_VERSION);
   predefine_if(pp, "GL_ES", pp->dialect.features & FEATURE_ES);
   predefine_if(pp, "GL_FRAGMENT_PRECISION_HIGH", pp->dialect.features & FEATURE_PRECISION);
   for (const struct extension *extension = extensions; extension->name; extension++)
      if (!extension->is_partial)
         predefine_if(pp, extension->name, pp->dialect.supported & extension->flag);
}

static bool read_macro_name(struct preprocessor *pp, struct token *token)
{
   lexer_next(&pp->lexer, token);
   if (token->kind != TOKEN_IDENTIFIER) {
      pp_expected(pp, "a macro's name", token);
      return false;
   }
   struct position at = pp_position(pp, token->offset);
   bool is_operator = same_text(token->name->text, "defined");
   if (is_operator || is_predefined(token->name->macro)) {
      (is_operator ? compiler_error : compiler_tolerate)(
         pp->c, at, "'%s' is built in, and cannot change", token->name->text);
      return !is_operator && pp->c->is_lenient;
   }
   if (starts_with(token->name->text, "GL_"))
      compiler_tolerate(pp->c, at, "macro names that start with 'GL_' are reserved");
   return true;
}

/* Reads from after the '(' to the ')'. */
static bool read_parameters(struct preprocessor *pp, struct macro *macro)
{
   struct token token;
   lexer_next(&pp->lexer, &token);
   if (token.kind == ')')
      return true;
   for (;; lexer_next(&pp->lexer, &token)) {
      struct position at = pp_position(pp, token.offset);
      if (token.kind != TOKEN_IDENTIFIER) {
         pp_expected(pp, "a parameter's name", &token);
         return false;
      }
      if (token.name->macro_parameter)
         compiler_error(pp->c, at, "there is already a parameter '%s'", token.name->text);
      if (macro->parameters.count == MAX_PARAMETERS)
         compiler_fail(pp->c, at, "a macro has more parameters than the limit of %d",
                       MAX_PARAMETERS);
      VECTOR_PUSH(pp->c->scratch, &macro->parameters, token.name);
      token.name->macro_parameter = macro->parameters.count;

      lexer_next(&pp->lexer, &token);
      if (token.kind == ')')
         return true;
      if (token.kind != ',') {
         pp_expected(pp, "',' or ')'", &token);
         return false;
      }
   }
}

static bool read_definition(struct preprocessor *pp, struct macro *macro)
{
   struct token token;
   lexer_next(&pp->lexer, &token);
   if (token.kind == '(' && !token.follows_space) {
      macro->kind = MACRO_FUNCTION;
      if (!read_parameters(pp, macro))
         return false;
      lexer_next(&pp->lexer, &token);
   }

   bool lacks_operand = token.kind == TOKEN_PASTE;
   for (; token.kind != TOKEN_END; lexer_next(&pp->lexer, &token)) {
      if (token.kind == TOKEN_IDENTIFIER)
         token.argument = (uint16_t)token.name->macro_parameter;
      if (token.kind == '#') {
         compiler_error(pp->c, pp_position(pp, token.offset), "GLSL has no operator '#'");
         return false;
      }
      macro->has_paste |= token.kind == TOKEN_PASTE;
      VECTOR_PUSH(pp->c->scratch, &macro->body, token);
   }
   if (lacks_operand || (macro->has_paste && VECTOR_LAST(&macro->body).kind == TOKEN_PASTE)) {
      compiler_error(pp->c, pp_position(pp, token.offset), "'##' needs a token on each side");
      return false;
   }
   return true;
}

static bool macros_equal(const struct macro *a, const struct macro *b)
{
   if (a->kind != b->kind || a->parameters.count != b->parameters.count ||
       a->body.count != b->body.count)
      return false;
   for (unsigned i = 0; i < a->parameters.count; i++)
      if (a->parameters.items[i] != b->parameters.items[i])
         return false;
   for (unsigned i = 0; i < a->body.count; i++) {
      const struct token *x = &a->body.items[i], *y = &b->body.items[i];
      if (x->length != y->length || memcmp(token_text(x), token_text(y), x->length) != 0 ||
          (i > 0 && x->follows_space != y->follows_space))
         return false;
   }
   return true;
}

void pp_define(struct preprocessor *pp)
{
   struct token token;
   if (!read_macro_name(pp, &token))
      return;
   struct name *name = token.name;
   struct position at = pp_position(pp, token.offset);

   struct macro *macro = ARENA_NEW(pp->c->scratch, struct macro);
   bool is_valid = read_definition(pp, macro);
   VECTOR_FOREACH (parameter, &macro->parameters)
      (*parameter)->macro_parameter = 0;
   if (!is_valid)
      return;
   if (name->macro && !macros_equal(name->macro, macro))
      compiler_tolerate(pp->c, at, "the macro '%s' already has another definition", name->text);
   name->macro = macro;
   record(pp, ARBSL_DEFINED_MACROS, name);
}

void pp_undefine(struct preprocessor *pp)
{
   struct token token;
   if (!read_macro_name(pp, &token))
      return;
   token.name->macro = NULL;
   lexer_next(&pp->lexer, &token);
   pp_check_line_end(pp, &token);
}

/* ---- Expanding ---- */

void pp_nest(struct preprocessor *pp, uint32_t offset)
{
   if (++pp->nesting > MAX_PREPROCESSOR_NESTING)
      compiler_fail(pp->c, pp_position(pp, offset),
                    "macro calls or conditions are nested deeper than the limit of %d",
                    MAX_PREPROCESSOR_NESTING);
}

/* A long token costs as much as the many short ones that would take as long to handle. */
static void charge(struct preprocessor *pp, const struct token *token)
{
   pp->expanded_tokens += 1 + token->length / 32;
   if (pp->expanded_tokens > MAX_EXPANDED_TOKENS)
      compiler_fail(pp->c, pp_position(pp, token->offset),
                    "macros expand to more than the limit of %d tokens", MAX_EXPANDED_TOKENS);
}

static void append(struct preprocessor *pp, token_list *list, const struct token *token)
{
   charge(pp, token);
   VECTOR_PUSH(pp->c->scratch, list, *token);
}

static struct expansion *push_tokens(struct preprocessor *pp, const token_list *list,
                                     struct macro *macro)
{
   const struct token *end = list->count ? list->items + list->count : list->items;
   VECTOR_PUSH(pp->c->scratch, &pp->expansions, {.next = list->items, .end = end, .macro = macro});
   if (macro)
      macro->is_expanding = true;
   return &VECTOR_LAST(&pp->expansions);
}

void pp_read_unexpanded(struct preprocessor *pp, struct token *token)
{
   for (; pp->expansions.count; pp->expansions.count--) {
      struct expansion *top = &VECTOR_LAST(&pp->expansions);
      if (top->next != top->end) {
         *token = *top->next++;
         if (top->is_body) {
            token->offset = top->offset;
            charge(pp, token);
         }
         if (token->kind == TOKEN_IDENTIFIER && token->name->macro)
            token->is_inert |= token->name->macro->is_expanding;
         return;
      }
      if (top->is_argument) {
         *token = (struct token){TOKEN_END, .offset = top->offset, .text = ""};
         return;
      }
      if (top->macro)
         top->macro->is_expanding = false;
   }
   pp_read_source(pp, token);
}

/* Takes the '(' that makes a macro's name a call, or else leaves the next token to be read. */
static bool accept_call(struct preprocessor *pp)
{
   struct token token;
   pp_read_unexpanded(pp, &token);
   if (token.kind != '(' && token.kind != TOKEN_END) {
      token_list unread = {.items = arena_copy(pp->c->scratch, &token, sizeof token), .count = 1};
      push_tokens(pp, &unread, NULL);
   }
   return token.kind == '(';
}

/* Reads up to the ')' of a call. NULL after an error. */
static NOINLINE struct argument *read_arguments(struct preprocessor *pp, const struct token *call,
                                                unsigned wanted)
{
   struct argument *arguments = ARENA_ARRAY(pp->c->scratch, struct argument, wanted);
   struct position at = pp_position(pp, call->offset);
   unsigned commas = 0, depth = 0;
   for (bool is_empty = true;; is_empty = false) {
      struct token token;
      pp_read_unexpanded(pp, &token);
      if (token.kind == TOKEN_END)
         compiler_fail(pp->c, at, "the call of the macro '%s' has no ')'", call->name->text);
      if (token.kind == ')' && !depth) {
         unsigned given = is_empty && !wanted ? 0 : commas + 1;
         if (given == wanted)
            return arguments;
         compiler_error(pp->c, at, "the macro '%s' takes %u argument%s, not %u", call->name->text,
                        wanted, wanted == 1 ? "" : "s", given);
         call->name->is_excused = true;
         return NULL;
      }
      depth += token.kind == '(';
      depth -= token.kind == ')';
      if (token.kind == ',' && !depth)
         commas++;
      else if (commas < wanted)
         append(pp, &arguments[commas].written, &token);
   }
}

static const token_list *expand_argument(struct preprocessor *pp, struct argument *argument,
                                         uint32_t offset)
{
   if (argument->is_expanded)
      return &argument->expanded;
   pp_nest(pp, offset);
   struct expansion *expansion = push_tokens(pp, &argument->written, NULL);
   expansion->is_argument = true;
   expansion->offset = offset;
   struct token token;
   for (preprocessor_next(pp, &token); token.kind != TOKEN_END; preprocessor_next(pp, &token))
      append(pp, &argument->expanded, &token);
   pp->expansions.count--;
   pp->nesting--;
   argument->is_expanded = true;
   return &argument->expanded;
}

/* Joins `right` onto `left`. */
static NOINLINE void paste(struct preprocessor *pp, struct token *left, const struct token *right)
{
   struct source joined = {
      .text = arena_printf(pp->c->scratch, "%.*s%.*s", TOKEN_SPELLING(left), TOKEN_SPELLING(right)),
   };
   joined.length = (uint32_t)strlen(joined.text);
   struct lexer lexer = {.c = pp->c,
                         .names = &pp->names,
                         .source = &joined,
                         .at = joined.text,
                         .is_mid_line = true,
                         .in_directive = true};
   struct token token = {.kind = TOKEN_END};
   if (!starts_with(joined.text, "/*"))
      lexer_next(&lexer, &token);
   if (token.length != left->length + right->length) {
      compiler_error(pp->c, pp_position(pp, left->offset),
                     "'##' makes '%s', which is not one token", joined.text);
      return;
   }
   token.offset = left->offset;
   *left = token;
   charge(pp, left);
}

/* Pushes the body with the arguments in place of the parameters. */
static void substitute(struct preprocessor *pp, struct macro *macro, struct argument *arguments,
                       uint32_t offset)
{
   token_list result = {0};
   unsigned operand_start = 0; /* in `result`, of what a '##' would have on its left */
   const struct token *body = macro->body.items;
   for (unsigned i = 0; i < macro->body.count; i++) {
      if (body[i].kind == TOKEN_PASTE)
         continue;
      bool follows_paste = i > 0 && body[i - 1].kind == TOKEN_PASTE;
      bool precedes_paste = i + 1 < macro->body.count && body[i + 1].kind == TOKEN_PASTE;
      struct token own = body[i];
      own.offset = offset;
      token_list piece = {.items = &own, .count = 1};
      if (own.argument && arguments) {
         struct argument *argument = &arguments[own.argument - 1];
         piece = follows_paste || precedes_paste ? argument->written
                                                 : *expand_argument(pp, argument, offset);
         charge(pp, &own);
      }

      unsigned first = 0;
      if (!follows_paste)
         operand_start = result.count;
      else if (piece.count && result.count > operand_start)
         paste(pp, &VECTOR_LAST(&result), &piece.items[first++]);
      for (unsigned j = first; j < piece.count; j++)
         append(pp, &result, &piece.items[j]);
   }
   push_tokens(pp, &result, macro);
}

static NOINLINE void expand_predefined(struct preprocessor *pp, struct token *token)
{
   enum macro_kind kind = token->name->macro->kind;
   struct text digits = {.arena = pp->c->scratch};
   text_unsigned(&digits, kind == MACRO_LINE      ? pp_current_line(pp).line
                          : kind == MACRO_FILE    ? pp_current_line(pp).string
                          : kind == MACRO_VERSION ? pp->dialect.language->version
                                                  : 1);
   token->kind = TOKEN_NUMBER;
   token->text = digits.bytes;
   token->length = (uint32_t)digits.length;
}

/* Returns false if `token` is itself the next token to give out. */
static NOINLINE bool expand(struct preprocessor *pp, struct token *token)
{
   struct macro *macro = token->name->macro;
   if (is_predefined(macro)) {
      expand_predefined(pp, token);
      return false;
   }
   if (macro->kind == MACRO_OBJECT && !macro->has_paste) {
      struct expansion *expansion = push_tokens(pp, &macro->body, macro);
      expansion->is_body = true;
      expansion->offset = token->offset;
      return true;
   }

   struct argument *arguments = NULL;
   if (macro->kind == MACRO_FUNCTION) {
      if (!accept_call(pp))
         return false;
      pp->expanded_tokens += macro->parameters.count;
      charge(pp, token);
      arguments = read_arguments(pp, token, macro->parameters.count);
      if (!arguments)
         return false;
   }
   substitute(pp, macro, arguments, token->offset);
   return true;
}

void preprocessor_next(struct preprocessor *pp, struct token *token)
{
   do
      pp_read_unexpanded(pp, token);
   while (token->kind == TOKEN_IDENTIFIER && token->name->macro && !token->is_inert &&
          expand(pp, token));
}
