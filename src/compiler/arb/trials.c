/* The order of the passes over one stage, and the trade-offs that are tried until it fits. */
#include "compiler/arb/backend.h"
#include "util/hash.h"

/* After so many refusals the driver is not asked again, since each makes it print an error. */
enum { MAX_REFUSALS = 3 };

/* The first that fits is taken. */
static const struct arb_strategy strategies[] = {
   {.precomputes = true, .packs_freely = true, .groups_lookups = true, .branches = true},
   {.precomputes = true, .packs_freely = true},
   {.precomputes = true, .packs_freely = true, .groups_lookups = true, .spreads_lookups = true},
   {.precomputes = true, .groups_lookups = true},
   {.precomputes = true},
   {.packs_freely = true, .groups_lookups = true},
   {0},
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
                             .dialects = t->stages[stage].dialects};
   arb_lower(p);
   run(p, arb_select, "select");
   run(p, arb_pack, "pack");
   run(p, arb_schedule, "schedule");
   run(p, arb_share_addresses, "addresses");
   run(p, arb_allocate_registers, "registers");
   if (arb_allows_halves(p))
      arb_find_halves(p);
   arb_lay_out_parameters(p);
   arb_count_resources(p);
   arb_estimate_native_usage(p);
   return p;
}

/* No trade-off saves a third of the instructions on a chip with a model, or half on any other. */
static bool is_hopeless(const struct arb_program *p)
{
   static const enum arbsl_arb_resource lengths[] = {
      ARBSL_ARB_INSTRUCTIONS, ARBSL_ARB_ALU_INSTRUCTIONS, ARBSL_ARB_TEX_INSTRUCTIONS};
   const unsigned *limits = p->t->profile.limits[p->stage];
   for (size_t i = 0; i < COUNT_OF(lengths); i++) {
      unsigned limit = limits[lengths[i]];
      if (limit && p->native_usage[lengths[i]] > limit + (p->unit->is_modelled ? limit / 2 : limit))
         return true;
   }
   return false;
}

/* The texts that fit, up to as many as the driver has refused, are those that it refused. */
static bool was_refused(const struct arb_program *p)
{
   struct arb_refused *refused = &p->t->refused[p->stage];
   unsigned refusals = p->t->request.refusals[p->stage];
   if (!refusals)
      return false;
   struct text text = {.arena = p->arena};
   arb_emit(p, &text);
   uint64_t hash = hash_bytes(text.bytes, text.length);
   VECTOR_FOREACH (other, refused)
      if (*other == hash)
         return true;
   if (refused->count == refusals && refusals < MAX_REFUSALS)
      return false;
   VECTOR_PUSH(p->arena, refused, hash);
   return true;
}

struct arb_program *arb_compile_stage(struct translation *t, enum arbsl_stage stage)
{
   struct arb_program *first_misfit = NULL;
   for (size_t i = 0; i < COUNT_OF(strategies); i++) {
      struct arb_strategy strategy = strategies[i];
      strategy.precomputes &= !t->options.no_precompute;
      strategy.is_cautious = t->refused[stage].count;
      struct arb_program *p = compile_with(t, stage, strategy);
      if (!arb_fits(p))
         first_misfit = first_misfit ? first_misfit : p;
      else if (!was_refused(p))
         return p;
      if (!i && is_hopeless(p)) {
         t->is_hopeless[stage] = true;
         break;
      }
   }
   if (t->refused[stage].count)
      arb_refuse(t, stage, NULL, "the driver refused every %s program that might fit",
                 stage_name(stage));
   else
      arb_refuse_excess(first_misfit);
   return NULL;
}
