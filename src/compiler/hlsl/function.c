/*
 * Lines, variables and functions. The tree has a copy of a function for each call. Each copy is
 * written as a function, and those that come out the same are one. They differ where a sampler is
 * passed, which is resolved here, and where the caller rounds a quotient or has used up the levels
 * of loops.
 */
#include "compiler/hlsl/writer.h"

enum {
   MAX_MEBIBYTES = 256,
   MAX_INDENT = 32,
   INDENT_WIDTH = 4,
};

void hlsl_check_size(struct writer *w)
{
   if (w->arena->reserved > (size_t)MAX_MEBIBYTES << 20)
      compiler_fail(w->c, *w->position, "writing the shader as HLSL is past the limit of %d MiB",
                    MAX_MEBIBYTES);
}

void hlsl_require_model4(struct writer *w, const char *what)
{
   if (w->is_model3)
      compiler_fail(w->c, *w->position, "shader model 3 has no %s", what);
}

unsigned hlsl_line(struct writer *w, const char *text)
{
   hlsl_check_size(w);
   struct function *f = w->function;
   VECTOR_PUSH(w->arena, &f->lines, (struct line){text, f->indent, w->position});
   return f->lines.count - 1;
}

void hlsl_define(struct writer *w, const char *definition)
{
   if (!strstr(text_string(&w->helpers), definition))
      text_printf(&w->helpers, "%s\n", definition);
}

/* ---- Variables ---- */

static const char *declaration(struct writer *w, const struct type *type, const char *name,
                               const char *value)
{
   return FORMAT(w, "%s = %s;", hlsl_declarator(w, type, name), value);
}

static const char *hlsl_variable(struct writer *w, const struct tree_variable *variable)
{
   struct variable *v = &w->variables[variable->index];
   if (!v->name) {
      v->name = hlsl_local_name(w, v->stem);
      const char *zero = hlsl_literal(w, variable->type, NULL).text;
      w->function->lines.items[v->line].text = declaration(w, variable->type, v->name, zero);
   }
   return v->name;
}

const char *hlsl_temporary(struct writer *w, const struct type *type, const char *value)
{
   const char *name = hlsl_local_name(w, "value");
   hlsl_line(w, declaration(w, type, name, value));
   return name;
}

static void declare(struct writer *w, const struct tree_variable *variable, const char *value)
{
   struct variable *v = &w->variables[variable->index];
   v->name = hlsl_local_name(w, v->stem);
   v->line = hlsl_line(w, declaration(w, variable->type, v->name, value));
}

void hlsl_flush(struct writer *w)
{
   VECTOR_FOREACH (variable, &w->function->deferred) {
      struct variable *v = &w->variables[(*variable)->index];
      if (v->deferred.text && !v->is_used)
         declare(w, *variable, v->deferred.text);
      v->deferred.text = NULL;
   }
   w->function->deferred.count = 0;
}

bool hlsl_initialize(struct writer *w, const struct tree_variable *variable, struct code value,
                     bool may_defer)
{
   struct variable *v = &w->variables[variable->index];
   if (v->name || v->scope != w->function->scope)
      return false;
   if (may_defer && value.text[0] != '{') {
      v->deferred = value;
      VECTOR_PUSH(w->arena, &w->function->deferred, variable);
   } else {
      declare(w, variable, value.text);
   }
   return true;
}

struct code hlsl_read(struct writer *w, const struct tree_variable *variable)
{
   struct variable *v = &w->variables[variable->index];
   v->is_used = true;
   return v->deferred.text ? v->deferred : (struct code){hlsl_variable(w, variable), BINDS_POSTFIX};
}

/* ---- Text ---- */

static void print_line_directive(struct text *text, unsigned line, const char *name)
{
   text_printf(text, "#line %u", line);
   if (name) {
      text_add(text, " \"");
      text_path(text, name);
      text_add(text, "\"");
   }
   text_add(text, "\n");
}

static void print_lines(struct writer *w, struct text *text, bool has_directives)
{
   const struct source *source = NULL;
   unsigned next_line = 0;
   VECTOR_FOREACH (line, &w->function->lines) {
      if (!line->text)
         continue;
      if (has_directives && line->position->source && line->text[0] != '}') {
         unsigned number = source_line(*line->position).line;
         const struct source *here = line->position->source;
         if (here != source || number != next_line)
            print_line_directive(text, number, here != source ? here->name : NULL);
         source = here;
         next_line = number;
      }
      next_line++;
      text_printf(text, "%*s%s\n", INDENT_WIDTH * (int)MIN2(line->indent, MAX_INDENT), "",
                  line->text);
   }
}

/* Ends the current function, and returns its name. */
static const char *define_function(struct writer *w, const char *result, const char *stem,
                                   const char *parameters)
{
   struct definition {
      const char *name, *text;
   };
   struct text whole = {.arena = w->arena};
   text_printf(&whole, "%s %s(%s)\n", result, stem, parameters);
   print_lines(w, &whole, false);
   const void *key = hlsl_text_key(whole.bytes);
   struct definition *known = map_get(&w->definitions, key);
   if (known && !strcmp(known->text, whole.bytes))
      return known->name;

   known = ARENA_NEW(w->arena, struct definition);
   *known = (struct definition){hlsl_global_name(w, stem), whole.bytes};
   map_put(w->arena, &w->definitions, key, known);
   text_printf(&w->functions, "%s %s(%s)\n{\n", result, known->name, parameters);
   print_lines(w, &w->functions, w->options->line_directives);
   text_add(&w->functions, "}\n\n");
   return known->name;
}

/* ---- Calls ---- */

static void begin_function(struct writer *w, const struct tree_statement *block)
{
   w->function = ARENA_NEW(w->arena, struct function);
   w->function->indent = 1;
   w->function->block = block;
}

struct call_site {
   struct text arguments, parameters;
   struct function *caller;
   const struct position *position;
};

static void add_item(struct text *list, const char *prefix, const char *item)
{
   text_printf(list, "%s%s%s", list->length ? ", " : "", prefix, item);
}

/* Takes the variable's value from the caller, and makes it a parameter of `callee`. */
static void pass(struct writer *w, struct call_site *site, struct function *callee,
                 struct tree_parameter parameter)
{
   const struct tree_variable *variable = parameter.variable;
   struct variable *v = &w->variables[variable->index];
   bool has_data = hlsl_has_data(variable->type);
   w->function = site->caller;
   if (has_data)
      add_item(&site->arguments, "", hlsl_read(w, variable).text);
   if (v->samplers.selector)
      add_item(&site->arguments, "", v->samplers.selector);

   w->function = callee;
   v->outer_name = v->name;
   v->deferred.text = NULL;
   if (has_data) {
      v->name = hlsl_local_name(w, v->stem);
      add_item(&site->parameters, parameter.is_copied_out ? "inout " : "",
               hlsl_declarator(w, variable->type, v->name));
   }
   if (v->samplers.selector) {
      v->samplers.selector = hlsl_local_name(w, FORMAT(w, "%s_choice", v->stem));
      add_item(&site->parameters, "int ", v->samplers.selector);
   }
}

/* HLSL's functions cannot return an array. */
static bool is_returned(const struct tree_variable *result)
{
   return result && result->type->kind != TYPE_ARRAY;
}

static NOINLINE struct call_site *begin_call(struct writer *w, const struct tree_statement *block)
{
   const struct tree_call *call = block->call;
   struct call_site *site = ARENA_NEW(w->arena, struct call_site);
   *site = (struct call_site){.arguments = {.arena = w->arena},
                              .parameters = {.arena = w->arena},
                              .caller = w->function,
                              .position = w->position};
   begin_function(w, block);
   struct function *callee = w->function;
   for (unsigned i = 0; i < call->parameter_count; i++)
      pass(w, site, callee, call->parameters[i]);
   if (call->result)
      w->variables[call->result->index].stem = FORMAT(w, "%s_result", call->name);
   if (is_returned(call->result))
      callee->result = call->result;
   else if (call->result)
      pass(w, site, callee, (struct tree_parameter){call->result, true});
   return site;
}

static void restore_name(struct writer *w, const struct tree_variable *variable)
{
   struct variable *v = &w->variables[variable->index];
   v->name = v->outer_name;
}

/* Whether the next statement does nothing but store the result. */
static bool is_stored_at_once(const struct tree_statement *block)
{
   const struct tree_statement *next = block->next;
   return next && next->kind == TREE_ASSIGN && next->target->kind == TREE_VARIABLE &&
          next->value->kind == TREE_VARIABLE && next->value->variable == block->call->result;
}

static NOINLINE void end_call(struct writer *w, const struct tree_statement *block,
                              const struct call_site *site)
{
   const struct tree_call *call = block->call;
   const struct tree_variable *result = w->function->result;
   const char *name = define_function(w, result ? hlsl_type(w, result->type) : "void", call->name,
                                      text_string(&site->parameters));
   w->function = site->caller;
   w->position = site->position;

   bool has_effects = hlsl_label(&w->analysis, block)->has_effects || !result;
   for (unsigned i = 0; i < call->parameter_count; i++) {
      restore_name(w, call->parameters[i].variable);
      has_effects |= call->parameters[i].is_copied_out;
   }
   if (call->result && !result)
      restore_name(w, call->result);
   if (has_effects)
      hlsl_flush(w);

   struct code code = CODE(w, BINDS_POSTFIX, "%s(%s)", name, text_string(&site->arguments));
   unsigned reads = result ? w->analysis.variables[result->index].reads : 0;
   if (!reads) {
      hlsl_line(w, FORMAT(w, "%s;", code.text));
      return;
   }
   const struct tree_statement *next = block->next;
   bool may_wait = (!has_effects && hlsl_is_short(code)) ||
                   (is_stored_at_once(block) && !hlsl_may_defer(w, next->target));
   if (!hlsl_initialize(w, result, code, reads == 1 && may_wait))
      hlsl_line(w, FORMAT(w, "%s = %s;", hlsl_variable(w, result), code.text));
}

void hlsl_call(struct writer *w, const struct tree_statement *block)
{
   const struct call_site *site = begin_call(w, block);
   hlsl_body(w, block->body);
   end_call(w, block, site);
}

void hlsl_main_function(struct writer *w)
{
   /* The initialisers of global variables come first, and the block of main() last. */
   const struct tree_statement *block = w->shader->body;
   while (block->next)
      block = block->next;
   begin_function(w, block);
   hlsl_body(w, w->shader->body);
   define_function(w, "void", "gl_main", "");
}
