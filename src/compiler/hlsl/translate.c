/* The API of <arbsl/hlsl.h>, and the order in which a stage is written. */
#include <stdlib.h>

#include "compiler/hlsl/writer.h"
#include "compiler/ssa/ssa.h"

struct arbsl_hlsl_code {
   struct arena arena;
   struct arbsl_log log;
   struct hlsl_stage stages[ARBSL_STAGE_COUNT];
   const char *json;
};

struct job {
   struct arbsl_hlsl_code *code;
   const struct arbsl_program *program;
   struct arbsl_hlsl_options options;
   struct analysis analyses[ARBSL_STAGE_COUNT];
};

static void declare_global(struct writer *w, const struct tree_variable *variable)
{
   const char *name = w->variables[variable->index].name;
   const struct type *type = variable->type;
   if (type_holds_sampler(type))
      hlsl_list_samplers(w, variable);
   if (type_without_array(type)->is_block)
      hlsl_add_blocks(w, variable);
   else if (!hlsl_is_in_buffer(variable))
      text_printf(&w->globals, "static %s%s = %s;\n", variable->is_invariant ? "precise " : "",
                  hlsl_declarator(w, type, name), hlsl_literal(w, type, NULL).text);
   else if (hlsl_has_data(type))
      hlsl_add_uniform(w, variable, name);
}

static void declare_globals(struct writer *w)
{
   /* They have the first claim to their names. */
   VECTOR_FOREACH (variable, &w->shader->variables)
      if ((*variable)->is_global && hlsl_has_data((*variable)->type))
         w->variables[(*variable)->index].name = hlsl_global_name(w, (*variable)->name);
   VECTOR_FOREACH (variable, &w->shader->variables) {
      if (!(*variable)->is_global)
         continue;
      w->position = (*variable)->position;
      w->has_invariant_output |= (*variable)->is_invariant;
      declare_global(w, *variable);
   }
   if (hlsl_uses_discard_flag(w))
      text_add(&w->globals, "static bool dx_discarded = false;\n");
}

static void write_stage(struct compiler *c, struct job *job, enum arbsl_stage stage)
{
   struct arena *arena = c->scratch;
   struct writer *w = ARENA_NEW(arena, struct writer);
   *w = (struct writer){
      .c = c,
      .arena = arena,
      .program = job->program,
      .shader = job->program->trees[stage],
      .options = &job->options,
      .is_model3 = job->options.target == ARBSL_HLSL9,
      .analysis = job->analyses[stage],
      .frag_coord_reads = job->analyses[ARBSL_STAGE_FRAGMENT].frag_coord_reads,
      .result = &job->code->stages[stage],
   };
   w->helpers = w->types = w->resources = w->globals = w->functions = w->uniforms =
      (struct text){.arena = arena};
   w->must_branch = w->is_model3 && stage == ARBSL_STAGE_VERTEX;
   w->position = w->shader->body->position;
   if (w->is_model3) {
      w->result->uniform_size = DRIVER_CONSTANT_COUNT * REGISTER_BYTES;
      hlsl_merge_loops(w);
   }
   w->variables = ARENA_ARRAY(arena, struct variable, w->shader->variables.count);
   hlsl_find_rounded_quotients(w);

   declare_globals(w);
   hlsl_main_function(w);
   if (w->is_model3)
      hlsl_check_integers(w);
   hlsl_entry_point(w);
   hlsl_declare_samplers(w);

   struct text text = {.arena = c->arena};
   text_printf(&text, "// A %s shader for shader model %s, translated from GLSL by arbsl.\n\n%s%s",
               stage == ARBSL_STAGE_VERTEX ? "vertex" : "pixel", w->is_model3 ? "3" : "4 or 5",
               text_string(&w->helpers), text_string(&w->types));
   hlsl_declare_buffers(w, &text);
   text_printf(&text, "%s%s%s%s", text_string(&w->resources), text_string(&w->globals),
               w->globals.length ? "\n" : "", w->functions.bytes);
   w->result->text = text.bytes;
   if (compiler_traces(c, ARBSL_TRACE_ASM))
      compiler_trace(c, stage, "hlsl", text.bytes);
}

static void translate(struct compiler *c, void *data)
{
   struct job *job = data;
   program_require_linked(c, job->program);
   if (job->options.target != ARBSL_HLSL11 && job->options.target != ARBSL_HLSL9)
      compiler_fail(c, (struct position){0}, "there is no such HLSL target");
   if (job->options.draw_buffers > MAX_DRAW_BUFFERS)
      compiler_fail(c, (struct position){0}, "there are at most %d draw buffers", MAX_DRAW_BUFFERS);
   const struct tree_shader *const *trees = job->program->trees;
   for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++)
      if (trees[stage])
         ssa_refuse_endless_loop(c, trees[stage]);
   for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++)
      if (trees[stage])
         hlsl_analyze(c->scratch, trees[stage], &job->analyses[stage]);
   for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++)
      if (trees[stage])
         write_stage(c, job, stage);
   struct text json = {.arena = c->arena};
   hlsl_describe(&json, job->program, &job->options, job->code->stages);
   job->code->json = json.bytes;
}

struct arbsl_hlsl_code *arbsl_hlsl_translate(const struct arbsl_program *program,
                                             const struct arbsl_hlsl_options *options)
{
   struct arbsl_hlsl_code *code = calloc(1, sizeof *code);
   if (!code)
      return NULL;
   struct job job = {.code = code, .program = program};
   read_options(&job.options, sizeof job.options, options);
   if (!compiler_run(&code->arena, &code->log, job.options.trace, translate, &job)) {
      arbsl_hlsl_free(code);
      return NULL;
   }
   if (arbsl_log_failed(&code->log))
      memset(code->stages, 0, sizeof code->stages);
   return code;
}

const struct arbsl_log *arbsl_hlsl_log(const struct arbsl_hlsl_code *code)
{
   return code ? &code->log : &out_of_memory_log;
}

const char *arbsl_hlsl_text(const struct arbsl_hlsl_code *code, enum arbsl_stage stage)
{
   return (size_t)stage < ARBSL_STAGE_COUNT ? code->stages[stage].text : NULL;
}

const struct arbsl_hlsl_binding *arbsl_hlsl_get_binding(const struct arbsl_hlsl_code *code,
                                                        enum arbsl_stage stage,
                                                        enum arbsl_hlsl_list list, size_t index)
{
   if ((size_t)stage >= ARBSL_STAGE_COUNT || (size_t)list >= ARBSL_HLSL_LIST_COUNT)
      return NULL;
   const binding_list *bindings = &code->stages[stage].bindings[list];
   return index < bindings->count ? &bindings->items[index] : NULL;
}

unsigned arbsl_hlsl_uniform_size(const struct arbsl_hlsl_code *code, enum arbsl_stage stage)
{
   return (size_t)stage < ARBSL_STAGE_COUNT ? code->stages[stage].uniform_size : 0;
}

const char *arbsl_hlsl_json(const struct arbsl_hlsl_code *code)
{
   return code->json;
}

void arbsl_hlsl_free(struct arbsl_hlsl_code *code)
{
   if (code)
      arena_free(&code->arena);
   free(code);
}
