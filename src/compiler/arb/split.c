/*
 * Splits a fragment stage into passes. The search works on guesses, so each pass is compiled before
 * its cut is made, and one that does not fit teaches the search how much room there really is.
 */
#include "compiler/arb/split.h"

#include <limits.h>
#include <math.h>

enum { MAX_PASSES = 64, MAX_SCRATCH_TARGETS = 16, MAX_SCRATCH_BUFFERS = 4, MAX_TRIES = 6 };
/* A cut that gains nothing may still clear the way for one that does. */
enum { MAX_IDLE_CUTS = 5 };

/* How far the guess of the work may be above a pass's room, and the pass still be worth a try. */
#define HOPE 1.4f
/* The share of its room that the last pass is meant to fill. */
#define COMFORT 0.85f

struct splitter {
   struct remainder r;
   struct translation *t;
   struct arena *arena;
   struct load room; /* of a pass that has not been tried */
   unsigned buffers, target_count;
   unsigned idle_cuts; /* that were not expected to gain anything */
   VECTOR(struct arb_program *) passes;
};

/* ---- Compiling a pass ---- */

static unsigned count_image_units(const struct translation *t)
{
   return t->profile.texture_image_units ? t->profile.texture_image_units : MAX_IMAGE_UNITS;
}

struct unit_map {
   union arbsl_scalar *units; /* by sampler */
   uint32_t wrapped;
   bool is_taken[MAX_IMAGE_UNITS];
   VECTOR(struct arbsl_arb_pass_texture) textures;
};

/* Gives the sampler a unit that the pass does not otherwise read. False if there is none. */
static bool move_sampler(const struct splitter *s, struct unit_map *map, unsigned sampler)
{
   const struct translation *t = s->t;
   bool is_scratch = sampler >= first_scratch_sampler(t);
   unsigned source = is_scratch ? sampler - first_scratch_sampler(t) : t->uniforms[sampler].u;
   unsigned unit = 0;
   while (unit < count_image_units(t) && map->is_taken[unit])
      unit++;
   VECTOR_FOREACH (known, &map->textures)
      if (known->is_scratch == is_scratch && known->source == source)
         unit = known->unit;
   if (unit == count_image_units(t))
      return false;
   map->units[sampler].u = unit;
   if (map->is_taken[unit])
      return true;
   map->is_taken[unit] = true;
   VECTOR_PUSH(s->arena, &map->textures,
               {.unit = unit, .is_scratch = is_scratch, .source = source});
   if (unit < 32) {
      uint32_t is_wrapped = !is_scratch && source < 32 && t->request.wrapped_units >> source & 1;
      map->wrapped = (map->wrapped & ~(1u << unit)) | is_wrapped << unit;
   }
   return true;
}

static bool stays_on_its_unit(const struct translation *t, unsigned sampler)
{
   return sampler < first_scratch_sampler(t) && t->uniforms[sampler].u < count_image_units(t);
}

static bool map_units(const struct splitter *s, const struct ssa_graph *g, struct unit_map *map)
{
   const struct translation *t = s->t;
   unsigned count = first_scratch_sampler(t);
   map->units = ARENA_ARRAY(s->arena, union arbsl_scalar, count + s->target_count);
   map->wrapped = t->request.wrapped_units;
   VECTOR(unsigned) homeless = {0};
   const struct ssa_graph *vertex = t->stages[ARBSL_STAGE_VERTEX].g;
   for (unsigned id = 0; vertex && id < vertex->values.count; id++) {
      const struct ssa_value *v = vertex->values.items[id];
      if (v->is_live && v->op == SSA_SAMPLER && stays_on_its_unit(t, v->detail.index))
         map->is_taken[t->uniforms[v->detail.index].u] = true;
   }
   VECTOR_FOREACH (v, &g->values) {
      if (!(*v)->is_live || (*v)->op != SSA_SAMPLER)
         continue;
      unsigned sampler = (*v)->detail.index;
      if (stays_on_its_unit(t, sampler))
         map->is_taken[(map->units[sampler] = t->uniforms[sampler]).u] = true;
      else
         VECTOR_PUSH(s->arena, &homeless, sampler);
   }
   VECTOR_FOREACH (sampler, &homeless)
      if (!move_sampler(s, map, *sampler))
         return false;
   return true;
}

struct outcome {
   struct arb_program *program; /* NULL if it does not fit */
   struct arb_fullness fullness;
};

/* Appends it to the passes if it fits. */
static struct outcome compile_pass(struct splitter *s, struct ssa_graph *g)
{
   struct translation *t = s->t;
   const struct arena before = *s->arena;
   struct unit_map map = {0};
   if (!map_units(s, g, &map))
      return (struct outcome){0};
   const struct translation whole = *t;
   t->stages[ARBSL_STAGE_FRAGMENT].g = g;
   t->uniforms = map.units;
   t->request.wrapped_units = map.wrapped;
   struct arb_trial trial = arb_try_stage(t, ARBSL_STAGE_FRAGMENT);
   *t = whole;
   if (!trial.program)
      return (struct outcome){0};
   struct outcome outcome = {.fullness = arb_find_fullness(trial.program)};
   if (!trial.fits) {
      arena_rewind(s->arena, &before);
      return outcome;
   }
   outcome.program = trial.program;
   outcome.program->pass.textures = map.textures.items;
   outcome.program->pass.texture_count = map.textures.count;
   VECTOR_PUSH(s->arena, &s->passes, outcome.program);
   return outcome;
}

/* ---- Room ---- */

static unsigned or_any(unsigned limit)
{
   return limit ? limit : UINT_MAX;
}

static struct load guess_room(const struct translation *t)
{
   const struct arb_unit *unit = &t->stages[ARBSL_STAGE_FRAGMENT].unit;
   const unsigned *limits = t->profile.limits[ARBSL_STAGE_FRAGMENT];
   unsigned length =
      MIN2(or_any(limits[ARBSL_ARB_INSTRUCTIONS]), or_any(limits[ARBSL_ARB_ALU_INSTRUCTIONS]));
   unsigned phases = or_any(limits[ARBSL_ARB_INDIRECTIONS]);
   return (struct load){
      .work = 0.92f * (float)length,
      .phases = phases,
      .lookups = or_any(limits[ARBSL_ARB_TEX_INSTRUCTIONS]),
      .late_lookups =
         unit->lookup_group && phases < UINT8_MAX ? unit->lookup_group * (phases - 1) : UINT_MAX,
      .units = count_image_units(t),
   };
}

/* Leaves less room than the load of a pass that did not fit, and that by its likely cause. */
static void learn(struct load *room, struct load load, struct arb_fullness fullness)
{
   float share = fullness.of_sums > 1 ? fminf(0.97f / fullness.of_sums, 0.95f) : 0.8f;
   if (fullness.has_too_many_phases && fullness.of_sums <= 1 && load.phases > 2) {
      room->phases = MIN2(room->phases, load.phases) - 1;
      share = 1;
   }
   room->work = fminf(room->work, share * load.work);
}

/* ---- The passes to the framebuffer ---- */

static bool writes_buffer(const struct ssa_graph *g, unsigned buffer)
{
   for (unsigned i = 0; i < 4; i++)
      if (ssa_output(g, 4 * (FRAGMENT_DATA + buffer) + i))
         return true;
   return false;
}

/* A bit for each colour that needs a pass of its own; 0 if one pass can write them all. */
static unsigned find_separate_buffers(const struct remainder *r)
{
   unsigned buffers = 0;
   for (unsigned buffer = 0; buffer < MAX_DRAW_BUFFERS; buffer++)
      buffers |= (unsigned)writes_buffer(r->g, buffer) << buffer;
   return buffers > 1 && !arb_has_draw_buffers(r->t) ? buffers : 0;
}

static struct outcome compile_last_passes(struct splitter *s)
{
   unsigned buffers = find_separate_buffers(&s->r), count = s->passes.count;
   struct outcome outcome = buffers ? (struct outcome){0} : compile_pass(s, s->r.g);
   FOREACH_BIT (buffer, buffers) {
      outcome = compile_pass(s, make_buffer_graph(&s->r, buffer));
      if (!outcome.program) {
         s->passes.count = count;
         break;
      }
      outcome.program->pass.draw_buffer = (int)buffer;
   }
   return outcome;
}

/* ---- The passes to scratch targets ---- */

static struct outcome compile_saving(struct splitter *s, const struct saving *saving)
{
   struct outcome outcome = {0};
   unsigned end = saving->first_target + saving->target_count, pass_count = s->passes.count;
   for (unsigned first = saving->first_target; first < end; first += s->buffers) {
      unsigned count = MIN2(s->buffers, end - first);
      outcome = compile_pass(s, make_saving_graph(&s->r, saving, first, count));
      if (!outcome.program) {
         s->passes.count = pass_count;
         break;
      }
      unsigned *targets = ARENA_ARRAY(s->arena, unsigned, count);
      for (unsigned i = 0; i < count; i++)
         targets[i] = first + i;
      outcome.program->pass.targets = targets;
      outcome.program->pass.target_count = count;
   }
   return outcome;
}

static bool make_cut(struct splitter *s, float relief)
{
   struct cut_goal goal = {.room = s->room, .buffers = s->buffers, .relief = relief};
   for (unsigned try = 0; try < MAX_TRIES; try++) {
      struct cut cut = find_cut(&s->r, &goal);
      if (!cut.nodes.count || (cut.score <= 0 && s->idle_cuts++ >= MAX_IDLE_CUTS))
         return false;
      struct saving saving = plan_saving(&s->r, &cut, s->target_count);
      struct outcome outcome = compile_saving(s, &saving);
      if (outcome.program) {
         VECTOR_FOREACH (saved, &saving.values)
            s->t->bindings.saved_coordinate_units |= s->r.needs[saved->value->id].steered_units;
         s->target_count += saving.target_count;
         /* The next pass is likely to be of a kind with this one. */
         float fitting = cut.load.work / outcome.fullness.of_sums;
         fitting = fmaxf(fminf(fitting, HOPE * guess_room(s->t).work), goal.room.work);
         s->room.work = (s->room.work + fitting) / 2;
         load_saved_values(&s->r, &saving);
         return true;
      }
      learn(&goal.room, cut.load, outcome.fullness);
   }
   return false;
}

/* ---- Whole stages ---- */

static bool find_passes(struct splitter *s)
{
   unsigned most = MIN2(s->t->options.max_passes, MAX_PASSES);
   float first_room = s->room.work;
   while (s->passes.count < most) {
      find_nodes(&s->r);
      struct load load = measure_remainder(&s->r), room = s->room, hope = s->room;
      hope.work = HOPE * first_room;
      if (load.work > hope.work * (float)(most - s->passes.count) ||
          load.work > (float)or_any(s->t->request.most_instructions))
         return false;
      if (load_fits(load, hope) || find_separate_buffers(&s->r)) {
         struct outcome outcome = compile_last_passes(s);
         if (outcome.program)
            return s->passes.count <= most;
         learn(&room, load, outcome.fullness);
      }
      /* How much work has to go is known only if that is all that is wrong. */
      hope = room;
      hope.work = INFINITY;
      float reading_work =
         s->target_count ? 0 : s->t->stages[ARBSL_STAGE_FRAGMENT].unit.position.instructions + 1.0f;
      if (!make_cut(s, load_fits(load, hope) ? load.work + reading_work - COMFORT * room.work
                                             : INFINITY))
         return false;
   }
   return false;
}

/* Numbers the targets anew, so that each is used again once its last reader is past. */
static bool reuse_targets(struct splitter *s)
{
   unsigned *last_readers = ARENA_ARRAY(s->arena, unsigned, s->target_count);
   unsigned *places = ARENA_ARRAY(s->arena, unsigned, s->target_count);
   for (unsigned i = 0; i < s->passes.count; i++) {
      const struct arb_pass *pass = &s->passes.items[i]->pass;
      for (unsigned n = 0; n < pass->texture_count; n++)
         if (pass->textures[n].is_scratch)
            last_readers[pass->textures[n].source] = i;
   }
   unsigned free_from[MAX_SCRATCH_TARGETS] = {0}, *count = &s->t->bindings.scratch_target_count;
   for (unsigned i = 0; i < s->passes.count; i++) {
      const struct arb_pass *pass = &s->passes.items[i]->pass;
      for (unsigned n = 0; n < pass->texture_count; n++)
         if (pass->textures[n].is_scratch)
            pass->textures[n].source = places[pass->textures[n].source];
      for (unsigned n = 0, place = 0; n < pass->target_count; n++) {
         while (place < MAX_SCRATCH_TARGETS && free_from[place] > i)
            place++;
         if (place == MAX_SCRATCH_TARGETS)
            return false;
         free_from[place] = MAX2(last_readers[pass->targets[n]], i) + 1;
         pass->targets[n] = places[pass->targets[n]] = place;
         *count = MAX2(*count, place + 1);
      }
   }
   return true;
}

/* Returns the last pass, or NULL. */
static struct arb_program *try_splitting(struct translation *t)
{
   struct splitter s = {
      .r = {.t = t, .g = t->stages[ARBSL_STAGE_FRAGMENT].g, .budget = whole_error_budget()},
      .t = t,
      .arena = t->c->scratch,
      .room = guess_room(t),
      /* Packing for several 8-bit targets would fill a pass by itself. */
      .buffers =
         arb_has_draw_buffers(t) && t->options.float_scratch ? t->options.scratch_buffers : 1,
   };
   s.buffers = MAX2(MIN2(s.buffers, MAX_SCRATCH_BUFFERS), 1);
   if (!find_passes(&s) || !reuse_targets(&s))
      return NULL;
   for (unsigned i = 1; i < s.passes.count; i++)
      s.passes.items[i]->earlier_pass = s.passes.items[i - 1];
   return VECTOR_LAST(&s.passes);
}

struct arb_program *arb_split(struct translation *t)
{
   for (unsigned i = 4 * VARYING_POSITION; i < 4 * VARYING_POSITION + 2; i++)
      arb_set_route(t, ARBSL_STAGE_FRAGMENT, i, (struct route){.component = i, .scale = 1});
   struct arb_program *last = try_splitting(t);
   if (!last) {
      t->is_hopeless[ARBSL_STAGE_FRAGMENT] = true;
      arb_refuse(t, ARBSL_STAGE_FRAGMENT, NULL, "no way was found to split it into %u passes",
                 MIN2(t->options.max_passes, MAX_PASSES));
      return NULL;
   }
   for (const struct arb_program *pass = last; pass; pass = pass->earlier_pass)
      if (!arb_check_duration(pass))
         return NULL;
   return last;
}
