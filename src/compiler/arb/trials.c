/* The order of the passes over one stage, and the trade-offs that are tried until it fits. */
#include "compiler/arb/backend.h"
#include "util/hash.h"

/* After so many refusals the driver is not asked again, since each makes it print an error. */
enum { MAX_REFUSALS = 3 };

enum { TEMPORARIES = 1 << ARBSL_ARB_TEMPORARIES, PARAMETERS = 1 << ARBSL_ARB_PARAMETERS };

/* The first that fits is taken. */
static const struct trial {
   struct arb_strategy strategy;
   unsigned relieves; /* the resources of which it may need far fewer than the first */
} trials[] = {
   {{.precomputes = true, .packs_freely = true, .groups_lookups = true, .branches = true}, 0},
   {{.precomputes = true, .packs_freely = true}, TEMPORARIES},
   {{.precomputes = true, .packs_freely = true, .groups_lookups = true, .spreads_lookups = true},
    TEMPORARIES},
   {{.precomputes = true, .groups_lookups = true}, TEMPORARIES | PARAMETERS},
   {{.precomputes = true}, TEMPORARIES | PARAMETERS},
   {{.packs_freely = true, .groups_lookups = true}, TEMPORARIES | PARAMETERS},
   {{.precomputes = false}, TEMPORARIES | PARAMETERS},
};

static void run(struct arb_program *p, void (*pass)(struct arb_program *p), const char *name)
{
   pass(p);
   arb_finish_pass(p, name);
}

static struct arb_program *compile_with(struct translation *t, enum arbsl_stage stage,
                                        struct arb_strategy strategy)
{
   struct arb_program *p = ARENA_NEW(t->c->scratch, struct arb_program);
   *p = (struct arb_program){.t = t,
                             .arena = t->c->scratch,
                             .stage = stage,
                             .unit = &t->stages[stage].unit,
                             .strategy = strategy,
                             .dialects = t->stages[stage].dialects,
                             .pass = {.draw_buffer = -1}};
   arb_lower(p);
   run(p, arb_select, "select");
   run(p, arb_pack, "pack");
   if (p->unit->rebuilds_vectors) {
      run(p, arb_fuse_products, "fuse");
      run(p, arb_order_lanes, "lanes");
      run(p, arb_disguise, "disguise");
   }
   run(p, arb_shield_invariants, "invariants");
   run(p, arb_schedule, "schedule");
   run(p, arb_share_addresses, "addresses");
   run(p, arb_allocate_registers, "registers");
   if (!arb_is_pass(p) && arb_allows_halves(p))
      arb_find_halves(p);
   arb_lay_out_parameters(p);
   arb_count_resources(p);
   arb_estimate_native_usage(p);
   return p;
}

static uint64_t hash_text(const struct arb_program *p)
{
   struct text text = {.arena = p->arena};
   arb_emit(p, &text);
   return hash_bytes(text.bytes, text.length);
}

/* The driver would most likely refuse the other trials too, where a smaller pass will do. */
static bool is_refused_pass(const struct arb_program *p)
{
   const struct arb_request *request = &p->t->request;
   if (p->stage != ARBSL_STAGE_FRAGMENT || !request->refused_text_count)
      return false;
   uint64_t hash = hash_text(p);
   for (size_t i = 0; i < request->refused_text_count; i++)
      if (request->refused_texts[i] == hash)
         return true;
   return false;
}

/* The texts that fit, up to as many as the driver has refused, are those that it refused. */
static bool was_refused(const struct arb_program *p)
{
   struct arb_refused *refused = &p->t->refused[p->stage];
   unsigned refusals = p->t->request.refusals[p->stage];
   if (!refusals || arb_is_pass(p))
      return false;
   uint64_t hash = hash_text(p);
   VECTOR_FOREACH (other, refused)
      if (*other == hash)
         return true;
   if (refused->count == refusals && refusals < MAX_REFUSALS)
      return false;
   VECTOR_PUSH(p->arena, refused, hash);
   return true;
}

static bool minds_indirections(const struct arb_unit *unit)
{
   return !unit->is_modelled || unit->issues_pairs || unit->keeps_order;
}

/* What the trials that did not fit have shown. */
struct lessons {
   unsigned large_excesses; /* of the first */
   bool is_too_long[2];     /* the text, by `packs_freely`; another order seldom shortens it */
   bool needs_shortening;   /* all of them were too long */
};

static bool is_worth_trying(const struct trial *trial, const struct lessons *lessons)
{
   if (lessons->large_excesses & ~trial->relieves)
      return false;
   return trial->strategy.precomputes ? !lessons->is_too_long[trial->strategy.packs_freely]
                                      : !lessons->needs_shortening;
}

static void learn(struct lessons *lessons, const struct trial *trial, const struct arb_program *p)
{
   struct arb_fullness fullness = arb_find_fullness(p);
   if (trial == trials)
      lessons->large_excesses = arb_find_large_excesses(p);
   /* Luck may still shorten it, which is worth waiting for where there can be no further pass. */
   bool can_split = p->stage == ARBSL_STAGE_FRAGMENT && p->t->options.max_passes > 1;
   lessons->is_too_long[trial->strategy.packs_freely] =
      can_split && fullness.has_long_text && !p->has_branches;
   lessons->needs_shortening &= can_split && (fullness.has_long_text || fullness.has_long_code);
}

static struct arb_strategy adapt(const struct translation *t, enum arbsl_stage stage,
                                 struct arb_strategy strategy)
{
   strategy.precomputes &= !t->options.no_precompute;
   /* Scalars that are left apart can each go beside a vector instruction. */
   strategy.packs_freely ^= t->stages[stage].unit.swizzles && strategy.precomputes;
   strategy.groups_lookups &= minds_indirections(&t->stages[stage].unit);
   strategy.is_cautious = t->refused[stage].count;
   return strategy;
}

static bool should_loosen(const struct arb_program *p)
{
   return !p->strategy.is_loose && (!arb_fits(p) || was_refused(p)) &&
          (arb_could_lean_quotients(p) ||
           (!arb_find_large_excesses(p) && arb_could_compare_loosely(p)));
}

/* Fresh memory is a fifth of a trial's time. One that fits may have been noted as refused. */
static void discard(const struct arb_program *p, const struct arena *before)
{
   if (!arb_fits(p))
      arena_rewind(p->arena, before);
}

struct arb_trial arb_try_stage(struct translation *t, enum arbsl_stage stage)
{
   struct arb_program *first_misfit = NULL;
   struct lessons lessons = {.needs_shortening = true};
   bool is_loose = false;
   /* The CPU rounds differently, so what it computes must not depend on whether the rest fits. */
   const struct tree_shader *tree = t->program->trees[stage];
   bool must_precompute = tree && tree_has_invariant_output(tree);
   for (const struct trial *trial = trials; trial < trials + COUNT_OF(trials); trial++) {
      if (!is_worth_trying(trial, &lessons) || (must_precompute && !trial->strategy.precomputes))
         continue;
      struct arena before = *t->c->scratch;
      struct arb_strategy strategy = adapt(t, stage, trial->strategy);
      strategy.is_loose = is_loose;
      struct arb_program *p = compile_with(t, stage, strategy);
      if (should_loosen(p)) {
         discard(p, &before);
         before = *t->c->scratch;
         strategy.is_loose = is_loose = true;
         p = compile_with(t, stage, strategy);
      }
      if (arb_fits(p) && !was_refused(p))
         return (struct arb_trial){.program = p, .fits = !is_refused_pass(p)};
      learn(&lessons, trial, p);
      if (!first_misfit && !arb_fits(p))
         first_misfit = p;
      else
         discard(p, &before);
   }
   return (struct arb_trial){.program = first_misfit,
                             .is_hopeless = lessons.large_excesses & ~(TEMPORARIES | PARAMETERS)};
}

struct arb_program *arb_compile_stage(struct translation *t, enum arbsl_stage stage)
{
   struct arb_trial trial = arb_try_stage(t, stage);
   if (trial.fits)
      return arb_check_duration(trial.program) ? trial.program : NULL;
   t->is_hopeless[stage] = trial.is_hopeless;
   if (t->refused[stage].count || arb_fits(trial.program))
      arb_refuse(t, stage, NULL, "the driver refused every %s program that might fit",
                 stage_name(stage));
   else
      arb_refuse_excess(trial.program);
   return NULL;
}
