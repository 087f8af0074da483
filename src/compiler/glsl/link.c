/* The steps of linking, in order. */
#include "compiler/glsl/linker.h"
#include "compiler/ssa/ssa.h"
#include "compiler/tree/generate.h"

static bool has_failed(const struct linker *l)
{
   return arbsl_log_failed(l->c->log);
}

/* Desktop versions may mix; those of ES may not. */
static void join_language(struct linker *l, const struct language *language)
{
   const struct language *other = l->language ? l->language : language;
   if (other != language && ((other->features | language->features) & FEATURE_ES))
      compiler_tolerate(l->c, (struct position){0}, "shaders in %s and %s cannot be linked",
                        other->title, language->title);
   l->language = MAX2(other, language);
}

static void gather_shaders(struct linker *l)
{
   struct compiler *c = l->c;
   struct map seen = {0};
   for (size_t i = 0; i < l->options.shader_count; i++) {
      struct arbsl_shader *shader = l->options.shaders[i];
      if (!shader) {
         compiler_error(c, (struct position){0}, "a shader is NULL, as when memory ran out");
      } else if (arbsl_log_failed(&shader->log)) {
         compiler_error(c, (struct position){0}, "a %s shader did not compile",
                        stage_name(shader->stage));
      } else if (map_get(&seen, shader)) {
         compiler_error(c, (struct position){0}, "a %s shader is given twice",
                        stage_name(shader->stage));
      } else {
         map_put(c->scratch, &seen, shader, shader);
         VECTOR_PUSH(c->scratch, &l->stages[shader->stage].shaders, shader);
         VECTOR_PUSH(c->arena, &l->program->shaders, shader);
         shader_retain(shader);
         join_language(l, shader->language);
      }
   }
}

static void resolve_stage(struct linker *l, struct stage_linker *stage)
{
   link_globals(l, stage);
   link_functions(l, stage);
   VECTOR_FOREACH (item, &stage->globals) {
      struct global *global = *item;
      /* Programs expect to find a uniform whose value they can read back. */
      global->is_active |= global->symbol.storage == STORAGE_UNIFORM && global->has_initializer;
      /* A block's layout is a promise, which holds whether it is used or not. */
      global->is_active |= global_is_block(global);
      if (global->is_active)
         VECTOR_PUSH(l->c->scratch, &stage->active, global);
   }
   link_precisions(l, stage);
   link_builtin_outputs(l, &stage->linked);
}

/* A global that several shaders initialise is initialised once. */
static void schedule_initializers(struct linker *l, struct stage_linker *stage, bool constant_ones)
{
   VECTOR_FOREACH (shader, &stage->shaders) {
      for (const struct ast_statement *s = (*shader)->initializers; s; s = s->next) {
         const struct global *global = map_get(&l->globals, s->variable);
         if (s->expression->is_constant == constant_ones &&
             (global->initializer == s->expression || global->value))
            VECTOR_PUSH(l->c->scratch, &stage->linked.initializers, s);
      }
   }
}

static const struct tree_shader *generate_stage(struct linker *l, struct stage_linker *stage)
{
   VECTOR_FOREACH (shader, &stage->shaders) {
      VECTOR_FOREACH (variable, &(*shader)->globals) {
         struct global *global = map_get(&l->globals, *variable);
         if (global && global->is_active)
            map_put(l->c->scratch, &stage->linked.symbols, *variable, &global->symbol);
      }
   }
   VECTOR_FOREACH (global, &stage->active)
      if ((*global)->is_written &&
          (global_is_uniform(*global) || (*global)->symbol.storage == STORAGE_INPUT))
         VECTOR_PUSH(l->c->scratch, &stage->linked.copied, &(*global)->symbol);
   /* Constant ones first, as another shader's initialiser may read them. */
   schedule_initializers(l, stage, true);
   schedule_initializers(l, stage, false);
   return tree_generate(l->c, &stage->linked);
}

static bool is_unwritten_varying(const struct linker *l, const struct global *global)
{
   return global_is_varying(global) && !global->symbol.declaration->is_builtin &&
          !(global->peer && (global->peer->is_written || !link_has_rule(l, RULE_WRITTEN_VARYINGS)));
}

static bool affects_outputs(const struct ssa_graph *graph, const struct symbol *input)
{
   unsigned first = input->location, end = first + type_slot_count(input->type);
   VECTOR_FOREACH (item, &graph->values) {
      const struct ssa_value *value = *item;
      if (value->op == SSA_INPUT && value->is_live && value->detail.index / 4 >= first &&
          value->detail.index / 4 < end)
         return true;
   }
   return false;
}

/*
 * GLSL 1.20 section 4.3.6. Desktop programs rely on drivers to forgive a read in dead code, so a
 * suspect is looked for in the optimised shader.
 */
static void check_varyings_are_written(struct linker *l)
{
   const struct ssa_graph *graph = NULL;
   VECTOR_FOREACH (item, &l->stages[ARBSL_STAGE_FRAGMENT].globals) {
      const struct global *global = *item;
      bool forgives = l->language->features & FEATURE_DESKTOP;
      if (!(forgives ? global->is_active : global->symbol.declaration->is_read) ||
          !is_unwritten_varying(l, global))
         continue;
      if (forgives && !graph)
         graph = ssa_build(l->c, l->program->trees[ARBSL_STAGE_FRAGMENT], &(struct ssa_options){0});
      if (!forgives || affects_outputs(graph, &global->symbol))
         compiler_tolerate(l->c, global->symbol.declaration->position,
                           "the fragment shader reads the varying '%s', which no vertex shader %s",
                           global->symbol.name, global->peer ? "writes" : "declares");
   }
}

static bool has_samplers_of_several_types(const struct arbsl_program *program)
{
   const struct arbsl_variable *first = NULL;
   VECTOR_FOREACH (uniform, &program->variables[ARBSL_UNIFORMS]) {
      if (uniform->base != ARBSL_SAMPLER)
         continue;
      first = first ? first : uniform;
      if (uniform->target != first->target || uniform->shadow != first->shadow)
         return true;
   }
   return false;
}

/* Programs leave a sampler that only dead code reads on unit 0, beside one of another type. */
static void find_sampled(struct linker *l)
{
   struct arbsl_program *program = l->program;
   bool *is_sampled = ARENA_ARRAY(l->c->arena, bool, program->uniform_count);
   for (unsigned i = 0; i < ARBSL_STAGE_COUNT; i++) {
      if (!program->trees[i])
         continue;
      const struct ssa_graph *graph = ssa_build(l->c, program->trees[i], &(struct ssa_options){0});
      VECTOR_FOREACH (value, &graph->values)
         if ((*value)->op == SSA_SAMPLER && (*value)->is_live)
            is_sampled[(*value)->detail.index] = true;
   }
   program->is_sampled = is_sampled;
}

void link_program(struct compiler *c, struct arbsl_program *program,
                  const struct arbsl_link_options *options)
{
   struct linker l = {.c = c, .program = program, .options = *options};
   l.limits = read_language_limits(options->limits);
   gather_shaders(&l);
   if (has_failed(&l))
      return;

   for (unsigned i = 0; i < ARBSL_STAGE_COUNT; i++) {
      l.stages[i].linked.stage = i;
      if (l.stages[i].shaders.count)
         resolve_stage(&l, &l.stages[i]);
   }
   link_builtin_qualifiers(&l);
   if (has_failed(&l))
      return;

   link_limits(&l);
   link_attributes(&l);
   link_outputs(&l);
   if (has_failed(&l))
      return;

   link_interface(&l);
   program->clips_by_position =
      l.stages[ARBSL_STAGE_VERTEX].shaders.count && link_has_rule(&l, RULE_CLIPPED_POSITION) &&
      !(program->features & (ARBSL_USES_CLIP_VERTEX | ARBSL_USES_CLIP_DISTANCE));
   for (unsigned i = 0; i < ARBSL_STAGE_COUNT; i++)
      if (l.stages[i].shaders.count)
         program->trees[i] = generate_stage(&l, &l.stages[i]);
   if (program->trees[ARBSL_STAGE_VERTEX])
      check_varyings_are_written(&l);
   if (has_samplers_of_several_types(program))
      find_sampled(&l);
}
