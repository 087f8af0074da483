/* The order of the passes over both stages, and the plans that are tried until a program fits. */
#include <stdlib.h>

#include "compiler/arb/code.h"
#include "compiler/arb/layout.h"

struct job {
   struct translation t;
   struct arbsl_arb_code *code;
   struct arb_program *programs[ARBSL_STAGE_COUNT];
};

void arb_refuse(struct translation *t, enum arbsl_stage stage, const struct position *at,
                const char *format, ...)
{
   /* The fragment stage's fault says more: the vertex stage cannot stay on the GPU without it. */
   if (t->obstacle && stage <= t->obstacle_stage)
      return;
   struct text text = {.arena = t->c->scratch};
   va_list arguments;
   va_start(arguments, format);
   text_vprintf(&text, format, arguments);
   va_end(arguments);
   t->obstacle = text_string(&text);
   t->obstacle_stage = stage;
   t->obstacle_position = at ? *at : (struct position){0};
}

/* ---- Both stages ---- */

static const struct tree_shader *find_tree(const struct translation *t, enum arbsl_stage stage)
{
   if (t->part & (stage == ARBSL_STAGE_VERTEX ? ARB_PART_NO_VERTEX : ARB_PART_NO_FRAGMENT))
      return NULL;
   const struct tree_shader *tree = t->program->trees[stage];
   return tree || !t->options.stand_in ? tree : t->options.stand_in->trees[stage];
}

/* The depth is the z of its result. A driver may crash on a colour 1 without a colour 0. */
static void place_fragment_outputs(const struct translation *t, struct ssa_graph *g)
{
   for (unsigned i = 0; t->part & ARB_PART_ONLY_DEPTH && i < g->outputs.count; i++)
      if (i / 4 != FRAGMENT_DEPTH)
         ssa_set_output(g, i, NULL);
   for (unsigned i = 4 * FRAGMENT_DATA; t->request.only_color && i < FIRST_KILL; i++)
      ssa_set_output(
         g, i, i / 4 == FRAGMENT_DATA ? ssa_output(g, i + 4 * (t->request.only_color - 1)) : NULL);
   ssa_set_output(g, 4 * FRAGMENT_DEPTH + 2, ssa_output(g, 4 * FRAGMENT_DEPTH));
   ssa_set_output(g, 4 * FRAGMENT_DEPTH, NULL);
   unsigned first = 4 * FRAGMENT_DATA;
   while (first < FIRST_KILL && !ssa_output(g, first))
      first++;
   /* The CPU gives zeros, where Mesa would draw whatever its registers hold. */
   bool needs_color = t->is_for_layer && !(t->part & ARB_PART_ONLY_DEPTH) && first == FIRST_KILL;
   for (unsigned i = 0; i < 4; i++)
      needs_color &= !ssa_output(g, 4 * FRAGMENT_COLOR + i);
   for (unsigned i = 0; i < 4 && needs_color; i++)
      ssa_set_output(g, 4 * FRAGMENT_COLOR + i, ssa_float(g, 0));
   for (unsigned i = 0; i < 4 && first >= 4 * (FRAGMENT_DATA + 1) && first < FIRST_KILL; i++)
      ssa_set_output(g, 4 * FRAGMENT_DATA + i, ssa_float(g, 0));
}

static unsigned find_dialects(const struct translation *t, enum arbsl_stage stage)
{
   unsigned has = t->options.nv_options ? t->profile.capabilities : 0;
   if (stage == ARBSL_STAGE_VERTEX)
      return has & ARBSL_ARB_HAS_NV_VERTEX_PROGRAM3   ? DIALECT_VP | DIALECT_VP2 | DIALECT_VP3
             : has & ARBSL_ARB_HAS_NV_VERTEX_PROGRAM2 ? DIALECT_VP | DIALECT_VP2
                                                      : DIALECT_VP;
   return has & ARBSL_ARB_HAS_NV_FRAGMENT_PROGRAM2  ? DIALECT_FP | DIALECT_FP1 | DIALECT_FP2
          : has & ARBSL_ARB_HAS_NV_FRAGMENT_PROGRAM ? DIALECT_FP | DIALECT_FP1
                                                    : DIALECT_FP;
}

static bool can_loop(const struct translation *t, enum arbsl_stage stage)
{
   return arb_has(find_dialects(t, stage), ARB_REP);
}

/* The models are of Mesa's drivers, which load no NV option. */
static struct arb_unit find_unit(const struct translation *t, enum arbsl_stage stage)
{
   const struct arb_unit *own = t->profile.chip ? t->profile.chip->units[stage] : NULL;
   return own && !(find_dialects(t, stage) & DIALECTS_NV) ? *own : (struct arb_unit){0};
}

/* How much of a loop is unrolled depends on all its body, which an invariant output must not. */
static unsigned find_unroll_budget(const struct translation *t, const struct tree_shader *tree)
{
   bool is_optional = tree && can_loop(t, tree->stage) && !tree_has_invariant_output(tree);
   return is_optional ? t->plan.optional_unrolling : UNROLL_IF_NEEDED;
}

/*
 * In the layer any pass may meet the depth of another, or its own on another path, and GLSL 1.10
 * cannot say so. The varyings that an invariant output reads are invariant too.
 */
static void mark_invariants(struct translation *t)
{
   struct ssa_graph *vertex = t->stages[ARBSL_STAGE_VERTEX].g;
   struct ssa_graph *fragment = t->stages[ARBSL_STAGE_FRAGMENT].g;
   if (vertex && t->is_for_layer)
      ssa_make_invariant(vertex, VARYING_POSITION);
   if (!fragment || !ssa_output(fragment, 4 * FRAGMENT_DEPTH + 2))
      return;
   if (t->is_for_layer)
      ssa_make_invariant(fragment, FRAGMENT_DEPTH);
   ssa_mark_live(fragment);
   VECTOR_FOREACH (v, &fragment->values) {
      bool is_read = vertex && (*v)->op == SSA_INPUT && (*v)->is_invariant;
      struct ssa_value *source = is_read ? ssa_output(vertex, (*v)->detail.index) : NULL;
      if (source)
         source->is_invariant = true;
   }
}

static void build_graphs(struct translation *t)
{
   t->obstacle = NULL;
   t->passed = (struct arb_passed_outputs){0};
   t->flat_units = t->fetched_units = 0;
   t->bindings = (struct arbsl_arb_bindings){.point_coord_unit = -1};
   memset(t->bindings.attribute_index, -1, sizeof t->bindings.attribute_index);

   for (size_t stage = 0; stage < ARBSL_STAGE_COUNT; stage++) {
      const struct tree_shader *tree = find_tree(t, stage);
      struct ssa_options options = {
         .pinned = t->pinned,
         .uniforms = t->uniforms,
         .unroll_budget = find_unroll_budget(t, tree),
         .undoes_perspective = t->is_for_layer ? t->program->trees[ARBSL_STAGE_FRAGMENT] : NULL,
      };
      t->stages[stage] = (struct arb_stage){.dialects = find_dialects(t, stage),
                                            .unit = find_unit(t, stage),
                                            .g = tree ? ssa_build(t->c, tree, &options) : NULL};
      t->is_hopeless[stage] = false;
   }
   if (t->stages[ARBSL_STAGE_FRAGMENT].g)
      place_fragment_outputs(t, t->stages[ARBSL_STAGE_FRAGMENT].g);
   if (arb_can_flatten(t))
      arb_flatten(t);
   if (t->is_for_layer)
      arb_serve_fetches(t);
   if (arb_has_help(t))
      arb_fix_levels(t);
   arb_form_lookups(t);
   if (arb_has_help(t))
      arb_differentiate(t);
   mark_invariants(t);
   if (t->stages[ARBSL_STAGE_FRAGMENT].g && t->plan.optimises) {
      arb_expand(t);
      arb_regroup(t);
   }
   t->has_hoisted = arb_can_hoist(t) && arb_hoist(t);
   arb_connect_stages(t);
}

/* Returns whether that is news. */
static bool pin(struct translation *t, unsigned index)
{
   if (t->pinned[index] || (t->request.is_restless && t->request.is_restless[index]))
      return false;
   return t->pinned[index] = true;
}

/* Likewise, for all the uniforms that `find` flags. */
static bool pin_all(struct translation *t,
                    void (*find)(const struct translation *t, bool *is_wanted))
{
   bool has_news = false;
   if (!t->options.uniforms)
      return false;
   bool *is_wanted = ARENA_ARRAY(t->c->scratch, bool, t->program->uniform_count + 1);
   find(t, is_wanted);
   for (unsigned i = 0; i < t->program->uniform_count; i++)
      has_news |= is_wanted[i] && pin(t, i);
   return has_news;
}

static void find_what_must_be_constant(const struct translation *t, bool *is_wanted)
{
   for (size_t stage = 0; stage < ARBSL_STAGE_COUNT; stage++) {
      struct ssa_graph *g = t->stages[stage].g;
      if (g && g->loops.count && !can_loop(t, stage))
         ssa_find_loop_bounds(g, is_wanted);
   }
   if (arb_has_help(t) && (t->request.mipmapped_units || t->request.filtered_units))
      arb_find_level_uniforms(t, is_wanted);
}

static bool attempt_plan(struct job *job, struct arb_plan plan)
{
   struct translation *t = &job->t;
   t->plan = plan;
   do
      build_graphs(t);
   while (pin_all(t, find_what_must_be_constant));

   for (size_t stage = ARBSL_STAGE_COUNT; stage--;) {
      job->programs[stage] = NULL;
      if (!t->stages[stage].g)
         continue;
      const char *earlier = t->obstacle;
      if (find_tree(t, stage))
         arb_check_interface(t, find_tree(t, stage));
      arb_check_support(t, stage);
      t->is_hopeless[stage] = t->obstacle != earlier;
      t->is_unsupported[stage] = t->obstacle && t->obstacle_stage >= stage;
      if (t->is_unsupported[stage])
         continue;
      job->programs[stage] =
         t->splits && stage == ARBSL_STAGE_FRAGMENT ? arb_split(t) : arb_compile_stage(t, stage);
   }
   return !t->obstacle;
}

/* Hoisting is given up if the vertex stage has no room for it. */
static bool attempt_hoisting(struct job *job, struct arb_plan plan)
{
   const struct translation *t = &job->t;
   plan.hoists = true;
   if (attempt_plan(job, plan))
      return true;
   plan.hoists = false;
   return t->obstacle_stage == ARBSL_STAGE_VERTEX && t->has_hoisted && attempt_plan(job, plan);
}

/*
 * Optimising comes first for a chip with a model, and is otherwise for the programs that need it.
 * Of two failures the first is reported, unless the second got the fragment stage to fit.
 */
static bool attempt_with(struct job *job, unsigned optional_unrolling)
{
   struct translation *t = &job->t;
   struct arb_plan plan = {.optional_unrolling = optional_unrolling,
                           .optimises =
                              (t->profile.chip || t->splits) && !t->options.no_precompute};
   if (attempt_hoisting(job, plan))
      return true;
   if (t->options.no_precompute || t->is_hopeless[t->obstacle_stage] ||
       t->obstacle_stage == ARBSL_STAGE_VERTEX)
      return false;
   struct translation first = *t;
   plan.optimises = !plan.optimises;
   if (attempt_hoisting(job, plan))
      return true;
   if (t->obstacle_stage == first.obstacle_stage) {
      memcpy(first.refused, t->refused, sizeof first.refused);
      *t = first;
   }
   return false;
}

/* A loop is shorter than its iterations, unless unrolling makes its indices constant. */
static bool attempt(struct job *job)
{
   return attempt_with(job, UNROLL_IF_SHORT) ||
          (can_loop(&job->t, job->t.obstacle_stage) &&
           (attempt_with(job, 0) || attempt_with(job, UNROLL_IF_NEEDED)));
}

/* A bool or an int often chooses among branches, of which one alone may fit. */
static void find_switches(const struct translation *t, bool *is_wanted)
{
   VECTOR_FOREACH (item, &t->stages[t->obstacle_stage].g->values) {
      const struct ssa_value *v = *item;
      if (v->is_live && v->op == SSA_UNIFORM && v->type != TYPE_FLOAT)
         is_wanted[v->detail.index] = true;
   }
   /* Floats change more often, so they count only where they may save passes. */
   if (t->is_for_layer && t->obstacle_stage == ARBSL_STAGE_FRAGMENT &&
       !t->is_unsupported[ARBSL_STAGE_FRAGMENT])
      arb_find_switches(t, is_wanted);
}

/* If it is no use, what is reported is the first failure, which depends on fewer uniforms. */
static bool specialise(struct job *job)
{
   struct translation *t = &job->t, general = *t;
   t->pinned = arena_copy(t->c->scratch, t->pinned, t->program->uniform_count + 1);
   while (pin_all(t, find_switches))
      if (attempt(job))
         return true;
   if (t->obstacle_stage == general.obstacle_stage)
      *t = general;
   return false;
}

/* OpenGL leaves it open whether comparisons are filtered. */
static bool compare_nearest(struct job *job)
{
   struct translation *t = &job->t;
   t->compares_nearest = t->stages[t->obstacle_stage].filters_comparisons;
   return t->compares_nearest && (attempt(job) || specialise(job));
}

/* The layer can make a variant for each setting of the switches, which then needs fewer passes. */
static bool attempt_passes(struct job *job)
{
   return job->t.is_for_layer ? specialise(job) || attempt(job) : attempt(job) || specialise(job);
}

static bool split(struct job *job)
{
   struct translation *t = &job->t, whole = *t;
   if (t->options.max_passes < 2 || t->obstacle_stage != ARBSL_STAGE_FRAGMENT)
      return false;
   t->splits = true;
   t->compares_nearest = false;
   if (attempt_passes(job) || compare_nearest(job))
      return true;
   if (t->obstacle_stage == ARBSL_STAGE_FRAGMENT && strcmp(t->obstacle, whole.obstacle) != 0) {
      t->obstacle = arena_printf(t->c->scratch, "%s; %s", whole.obstacle, t->obstacle);
      t->obstacle_position = whole.obstacle_position;
   }
   return false;
}

/* ---- A stage without the other ---- */

static bool is_alone(const struct translation *t)
{
   return !find_tree(t, ARBSL_STAGE_VERTEX) != !find_tree(t, ARBSL_STAGE_FRAGMENT);
}

/* Returns whether the layout comes from the declarations. */
static bool choose_layout(struct job *job)
{
   struct translation *t = &job->t;
   if (t->options.varyings && (find_tree(t, ARBSL_STAGE_VERTEX) || t->options.fixed_function))
      compiler_fail(
         t->c, (struct position){0},
         "the varyings of a vertex program are given, but there is another vertex stage");
   if (t->options.varyings || t->options.fixed_function || t->is_for_layer || !is_alone(t))
      return false;
   t->options.varyings = arb_lay_out_declarations(t);
   return true;
}

/* In plain ARB programs, each of these takes instructions in both stages. */
static void refuse_what_needs_both(const struct translation *t)
{
   bool has_vertex = find_tree(t, ARBSL_STAGE_VERTEX);
   bool has_distances = find_dialects(t, ARBSL_STAGE_VERTEX) & DIALECT_VP2 &&
                        t->options.clip_planes < 1u << CLIP_RESULT_COUNT;
   bool clips = has_vertex
                   ? t->program->features & (ARBSL_USES_CLIP_VERTEX | ARBSL_USES_CLIP_DISTANCE)
                   : !t->options.fixed_function;
   if (t->options.clip_planes && clips && !has_distances)
      compiler_fail(t->c, (struct position){0},
                    "ARB programs clip in the fragment stage: compile both stages together");
   if (t->bindings.needs_two_side && !t->options.varyings)
      compiler_fail(t->c, (struct position){0},
                    "ARB programs need a vertex shader for gl_FrontFacing: compile both stages "
                    "together");
}

/* ---- Results ---- */

static const union arbsl_scalar *number_samplers(const struct translation *t)
{
   union arbsl_scalar *values =
      ARENA_ARRAY(t->c->scratch, union arbsl_scalar, t->program->uniform_count);
   int unit = 0;
   VECTOR_FOREACH (variable, &t->program->variables[ARBSL_UNIFORMS])
      for (unsigned i = 0; variable->base == ARBSL_SAMPLER && i < MAX2(variable->length, 1); i++)
         values[variable->location + i].i = unit++;
   return values;
}

static void publish_bindings(struct job *job)
{
   struct translation *t = &job->t;
   VECTOR(unsigned) pinned = {0};
   for (unsigned i = 0; i < t->program->uniform_count; i++)
      if (t->pinned[i])
         VECTOR_PUSH(t->c->arena, &pinned, i);
   t->bindings.pinned_uniforms = pinned.items;
   t->bindings.pinned_uniform_count = pinned.count;
   job->code->bindings = t->bindings;
   job->code->passed = t->passed;
}

static void translate(struct compiler *c, void *data)
{
   struct job *job = data;
   struct translation *t = &job->t;
   t->c = c;
   program_require_linked(c, t->program);
   t->uniforms = t->options.uniforms ? t->options.uniforms : number_samplers(t);
   t->pinned = ARENA_ARRAY(c->scratch, bool, t->program->uniform_count + 1);
   bool follows_declarations = choose_layout(job);

   bool fits = attempt(job) || specialise(job) || compare_nearest(job) || split(job);
   publish_bindings(job);
   if (!fits) {
      job->code->failed_stage = t->obstacle_stage;
      compiler_fail(c, t->obstacle_position, "%s", t->obstacle);
   }
   if (!t->is_for_layer && is_alone(t))
      refuse_what_needs_both(t);
   if (follows_declarations)
      arb_warn_of_moved_coordinates(t);
   else if (!t->is_for_layer || t->options.describe)
      t->options.varyings = arb_list_routes(t);
   if (job->programs[ARBSL_STAGE_VERTEX])
      job->code->varyings = t->options.varyings;
   for (size_t stage = 0; stage < ARBSL_STAGE_COUNT; stage++)
      if (job->programs[stage])
         arb_publish(job->code, job->programs[stage]);
   if (t->options.describe) {
      struct text text = {.arena = c->arena};
      arb_describe(t, job->programs, &text);
      job->code->json = text_string(&text);
   }
}

static struct arbsl_arb_code *run(struct job job, const struct arbsl_arb_options *options)
{
   job.code = calloc(1, sizeof *job.code);
   if (!job.code)
      return NULL;
   job.code->failed_stage = ARBSL_STAGE_FRAGMENT;
   struct arbsl_arb_profile *profile = &job.t.profile;
   read_grown_options(&job.t.options, sizeof job.t.options,
                      offsetof(struct arbsl_arb_options, varyings), options);
   read_grown_options(profile, sizeof *profile,
                      offsetof(struct arbsl_arb_profile, capabilities) +
                         sizeof profile->capabilities,
                      job.t.options.profile);
   if (!job.t.options.profile)
      profile->capabilities = ~0u;
   if (!profile->texture_coords || profile->texture_coords > MAX_TEXTURE_COORDS)
      profile->texture_coords = MAX_TEXTURE_COORDS;

   if (compiler_run(&job.code->arena, &job.code->log, job.t.options.trace, translate, &job))
      return job.code;
   arbsl_arb_free(job.code);
   return NULL;
}

struct arbsl_arb_code *arb_translate_part(const struct arbsl_program *program,
                                          const struct arbsl_arb_options *options,
                                          const struct arb_request *request)
{
   return run((struct job){.t = {.program = program,
                                 .is_for_layer = true,
                                 .part = request->part,
                                 .request = *request}},
              options);
}

struct arbsl_arb_code *arbsl_arb_translate(const struct arbsl_program *program,
                                           const struct arbsl_arb_options *options)
{
   return run((struct job){.t = {.program = program}}, options);
}
