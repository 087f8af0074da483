/*
 * For the layer: lookups with an explicit level, where programs have none. In a texture without
 * mipmaps any level is the same. Otherwise it has to be a constant, and the layer makes it the
 * texture's only one for a pass. A level between two of them then takes two passes.
 */
#include <math.h>

#include "compiler/arb/backend.h"
#include "compiler/ssa/pass.h"

static unsigned sampler_of(const struct ssa_value *lookup)
{
   return lookup->operands[SSA_TEXTURE_SAMPLER]->detail.index;
}

/* The bit of its unit, if the value is a lookup that the stage has no instruction for. */
static uint32_t unit_in_need(const struct translation *t, const struct ssa_value *v)
{
   if (!v->is_live || v->op != SSA_TEXTURE || lod_needs_neighbours(v->detail.lookup.lod) ||
       arb_missing_lookup_form(v->detail) ||
       arb_has(t->stages[ARBSL_STAGE_FRAGMENT].dialects,
               v->detail.lookup.lod == LOD_EXPLICIT ? ARB_TXL : ARB_TXD))
      return 0;
   unsigned unit = t->uniforms[sampler_of(v)].u;
   return unit < ARB_FORMED_UNITS ? 1u << unit : 0;
}

/* Returns a texel's channel, or the lookup itself if that is negative. */
static struct ssa_value *look_up(struct ssa_rewriter *r, const struct ssa_value *old,
                                 unsigned level, int channel)
{
   struct ssa_value *operands[SSA_TEXTURE_LOD + 1];
   for (unsigned i = 0; i < SSA_TEXTURE_LOD; i++)
      operands[i] = r->copies[old->operands[i]->id];
   operands[SSA_TEXTURE_LOD] = ssa_float(r->g, 0);
   union ssa_detail detail = old->detail;
   detail.lookup.lod = LOD_IMPLICIT;
   detail.lookup.level = level;
   struct ssa_value *lookup =
      ssa_intern(r->g, SSA_TEXTURE, old->type, detail, COUNT_OF(operands), operands);
   return channel < 0 ? lookup
                      : ssa_intern(r->g, SSA_TEXEL, TYPE_FLOAT,
                                   (union ssa_detail){.index = (unsigned)channel}, 1, &lookup);
}

static struct ssa_value *fix_level(struct ssa_rewriter *r, const struct ssa_value *v)
{
   struct translation *t = r->data;
   const struct ssa_value *lookup = v->op == SSA_TEXEL ? v->operands[0] : v;
   int channel = v == lookup ? -1 : (int)v->detail.index;
   uint32_t unit = unit_in_need(t, lookup);
   if (!unit)
      return NULL;
   t->pinned[sampler_of(lookup)] = true;
   if (!(t->request.mipmapped_units & unit)) {
      t->flat_units |= unit;
      return look_up(r, lookup, ARB_ANY_LEVEL, channel);
   }
   const struct ssa_value *given = lookup->operands[SSA_TEXTURE_LOD];
   if (lookup->detail.lookup.lod != LOD_EXPLICIT || given->op != SSA_CONSTANT)
      return NULL;
   if (!(given->detail.constant.f > 0))
      return look_up(r, lookup, ARB_MAGNIFIED, channel);
   float level = fminf(given->detail.constant.f, ARB_HIGHEST_LEVEL);
   if (!(t->request.blended_units & unit))
      level = ceilf(level - 0.5f);
   unsigned lower = ARB_MINIFIED + (unsigned)level;
   struct ssa_value *texel = look_up(r, lookup, lower, channel);
   if (channel < 0 || level == floorf(level))
      return texel;
   return SSA(r->g, MIX, texel, look_up(r, lookup, lower + 1, channel),
              ssa_float(r->g, level - floorf(level)));
}

void arb_fix_levels(struct translation *t)
{
   static const struct ssa_pass pass = {.name = "levels", .rewrite = fix_level};
   struct ssa_graph **g = &t->stages[ARBSL_STAGE_FRAGMENT].g;
   uint32_t units = 0;
   ssa_mark_live(*g);
   VECTOR_FOREACH (v, &(*g)->values)
      units |= unit_in_need(t, *v);
   if (units)
      *g = ssa_run_pass(*g, &pass, t);
}

static bool is_fetch(const struct ssa_value *v)
{
   return v->is_live && v->op == SSA_TEXTURE && v->detail.lookup.access == TEXTURE_FETCH;
}

void arb_find_level_uniforms(const struct translation *t, bool *is_wanted)
{
   const struct ssa_graph *g = t->stages[ARBSL_STAGE_FRAGMENT].g;
   bool *is_level = ARENA_ARRAY(t->c->scratch, bool, g->values.count);
   VECTOR_FOREACH (v, &g->values)
      if ((unit_in_need(t, *v) && (*v)->detail.lookup.lod == LOD_EXPLICIT) || is_fetch(*v))
         is_level[(*v)->operands[SSA_TEXTURE_LOD]->id] = true;
   arb_find_uniforms(g, is_level, is_wanted);
}
