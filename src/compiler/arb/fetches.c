/*
 * For the layer: textureSize() becomes state, and texelFetch() a lookup at the texel's centre. If
 * the texture would filter that, the level has to be a constant, and the layer turns the filter off
 * for a pass.
 */
#include "compiler/arb/backend.h"
#include "compiler/ssa/pass.h"

static unsigned sampler_of(const struct ssa_value *lookup)
{
   return lookup->operands[SSA_TEXTURE_SAMPLER]->detail.index;
}

static unsigned unit_of(const struct translation *t, const struct ssa_value *lookup)
{
   return t->uniforms[sampler_of(lookup)].u;
}

static bool is_served(const struct translation *t, const struct ssa_graph *g,
                      const struct ssa_value *v)
{
   if (!v->is_live || v->op != SSA_TEXTURE || texture_has_layers(v->detail.lookup.target) ||
       unit_of(t, v) >= ARB_FORMED_UNITS)
      return false;
   return v->detail.lookup.access == TEXTURE_SIZE ||
          (v->detail.lookup.access == TEXTURE_FETCH && !v->detail.lookup.is_integer &&
           g->stage == ARBSL_STAGE_FRAGMENT && t->request.has_help);
}

/* ---- Sizes ---- */

/* Half a texel keeps the product clear of a whole number, where the power is not quite exact. */
static struct ssa_value *level_size(struct ssa_graph *g, unsigned unit, unsigned axis,
                                    struct ssa_value *level)
{
   struct ssa_value *size = ssa_state(g, STATE_TEXTURE_SIZE, 4 * unit + axis);
   if (ssa_is(level, 0))
      return size;
   struct ssa_value *scale = SSA(g, EXP2, SSA(g, NEG, level));
   return SSA(g, MAX, SSA(g, FLOOR, SSA(g, MUL, SSA(g, ADD, size, ssa_float(g, 0.5f)), scale)),
              ssa_float(g, 1));
}

/* ---- Fetches ---- */

struct fetch {
   struct ssa_value *coordinates[3];
   struct ssa_value *exists; /* a texel that the texture lacks is zero, as on the CPU */
   unsigned level;           /* enum arb_level */
};

static float offset_along(const struct ssa_value *lookup, unsigned axis)
{
   int bits = lookup->detail.lookup.offsets >> 4 * axis & 0xf;
   return (float)(bits - 2 * (bits & 8));
}

/* False if the texture cannot be set up for it. */
static bool plan_fetch(struct ssa_rewriter *r, const struct ssa_value *lookup, struct fetch *fetch)
{
   struct translation *t = r->data;
   struct ssa_graph *g = r->g;
   unsigned unit = unit_of(t, lookup);
   struct ssa_value *zero = ssa_float(g, 0), *half = ssa_float(g, 0.5f);
   struct ssa_value *level = r->copies[lookup->operands[SSA_TEXTURE_LOD]->id];
   *fetch = (struct fetch){.coordinates = {zero, zero, zero}, .level = ARB_ANY_LEVEL};
   if (!(t->request.filtered_units >> unit & 1)) {
      t->fetched_units |= 1u << unit;
      fetch->exists = SSA(g, EQ, level, zero);
      level = zero;
   } else if (level->op == SSA_CONSTANT) {
      float number = MIN2(MAX2(level->detail.constant.f, 0), ARB_HIGHEST_LEVEL);
      fetch->exists = ssa_bool(g, number == level->detail.constant.f);
      fetch->level = ARB_UNFILTERED + (unsigned)number;
      level = ssa_float(g, number);
   } else {
      return false;
   }

   struct ssa_value *distances[3] = {0};
   unsigned axis_count = texture_dimensions(lookup->detail.lookup.target);
   for (unsigned axis = 0; axis < axis_count; axis++) {
      ssa_begin_row(g, axis);
      struct ssa_value *centre = SSA(g, ADD, r->copies[lookup->operands[SSA_TEXTURE_S + axis]->id],
                                     ssa_float(g, offset_along(lookup, axis) + 0.5f));
      struct ssa_value *texel = ssa_is(level, 0) ? ssa_state(g, STATE_TEXEL_SIZE, 4 * unit + axis)
                                                 : SSA(g, RCP, level_size(g, unit, axis, level));
      struct ssa_value *share = SSA(g, MUL, centre, texel);
      fetch->coordinates[axis] =
         lookup->detail.lookup.target == ARBSL_TEXTURE_RECTANGLE ? centre : share;
      distances[axis] = SSA(g, ABS, ssa_sub(g, share, half));
   }
   ssa_begin_row(g, 0);
   for (unsigned axis = 1; axis < axis_count; axis++)
      *distances = SSA(g, MAX, *distances, distances[axis]);
   fetch->exists = SSA(g, AND, fetch->exists, SSA(g, LT, *distances, half));
   return true;
}

static struct ssa_value *look_up(struct ssa_rewriter *r, const struct ssa_value *old,
                                 const struct fetch *fetch)
{
   memcpy(&r->operands[SSA_TEXTURE_S], fetch->coordinates, sizeof fetch->coordinates);
   r->operands[SSA_TEXTURE_LOD] = ssa_float(r->g, 0);
   union ssa_detail detail = {0};
   detail.lookup.target = old->detail.lookup.target;
   detail.lookup.access = TEXTURE_SAMPLE;
   detail.lookup.lod = LOD_IMPLICIT;
   detail.lookup.level = fetch->level;
   return ssa_intern(r->g, SSA_TEXTURE, old->type, detail, old->operand_count, r->operands);
}

/* ---- Whole graphs ---- */

static struct ssa_value *serve(struct ssa_rewriter *r, const struct ssa_value *v)
{
   struct translation *t = r->data;
   struct ssa_graph *g = r->g;
   const struct ssa_value *lookup = v->op == SSA_TEXEL ? v->operands[0] : v;
   if (!is_served(t, g, lookup))
      return NULL;
   t->pinned[sampler_of(lookup)] = true;
   if (lookup->detail.lookup.access == TEXTURE_SIZE) {
      if (v == lookup)
         return NULL;
      g->row = v->detail.index;
      return SSA(g, F2I,
                 level_size(g, unit_of(t, lookup), v->detail.index,
                            r->copies[lookup->operands[SSA_TEXTURE_LOD]->id]));
   }
   struct fetch fetch;
   if (!plan_fetch(r, lookup, &fetch))
      return NULL;
   g->origin = v->origin;
   if (v == lookup)
      return look_up(r, lookup, &fetch);
   struct ssa_value *texel = ssa_keep(r, v);
   g->row = v->detail.index;
   return SSA(g, SELECT, fetch.exists, texel, ssa_float(g, 0));
}

void arb_serve_fetches(struct translation *t)
{
   static const struct ssa_pass pass = {.name = "fetches", .rewrite = serve};
   for (size_t stage = 0; stage < ARBSL_STAGE_COUNT; stage++) {
      struct ssa_graph **g = &t->stages[stage].g;
      if (!arb_runs_shader(t, stage))
         continue;
      bool has_any = false;
      ssa_mark_live(*g);
      VECTOR_FOREACH (v, &(*g)->values)
         has_any |= is_served(t, *g, *v);
      if (has_any)
         *g = ssa_run_pass(*g, &pass, t);
   }
}
