/*
 * Says which values may pass through a scratch target, and in how many bytes. A value gets fewer
 * than four only if its range, and the most that it can move a colour, hold for all inputs.
 */
#include <math.h>

#include "compiler/arb/lowering.h"
#include "compiler/arb/split.h"
#include "compiler/ssa/tolerance.h"

/* In steps of an 8-bit colour, for all saved values together; each may take a third of the rest. */
#define ALLOWED_ERROR 0.49f
#define SHARE_OF_BUDGET (1 / 3.0f)
/* A range that is narrower has no reciprocal on a chip with short floats. */
#define UNIT_LENGTH 1.001f
#define NARROWEST_RANGE 0x1p-40f

/* ---- Ranges ---- */

static struct ssa_range range_sum(struct ssa_range a, struct ssa_range b)
{
   return (struct ssa_range){a.low + b.low, a.high + b.high};
}

static struct ssa_range range_product(struct ssa_range a, struct ssa_range b)
{
   struct ssa_range range = {INFINITY, -INFINITY};
   for (unsigned i = 0; i < 4; i++) {
      float corner = (i & 1 ? a.high : a.low) * (i & 2 ? b.high : b.low);
      range = (struct ssa_range){fminf(range.low, corner), fmaxf(range.high, corner)};
   }
   return range;
}

static bool has_bounded_operands(const struct ssa_value *v)
{
   for (unsigned i = 0; i < v->operand_count; i++)
      if (!ssa_is_bounded(v->operands[i]))
         return false;
   return true;
}

/* Beyond what ssa_range_of() knows. All operands are bounded. */
static struct ssa_range range_from_bounds(const struct ssa_value *v)
{
   value_list s = v->operands;
   struct ssa_range range = {0, 0};
   switch ((enum ssa_op)v->op) {
   case SSA_DOT3:
   case SSA_DOT4:
      for (unsigned i = 0, half = v->operand_count / 2; i < half; i++)
         range = range_sum(range, range_product(s[i]->range, s[half + i]->range));
      return range;
   case SSA_MIX:
      if (s[2]->range.low < 0 || s[2]->range.high > 1)
         return ssa_range_of(v);
      return (struct ssa_range){MIN2(s[0]->range.low, s[1]->range.low),
                                MAX2(s[0]->range.high, s[1]->range.high)};
   case SSA_SQRT:
      return (struct ssa_range){0, sqrtf(MAX2(s[0]->range.high, -s[0]->range.low))};
   case SSA_EXP2:
      return (struct ssa_range){0, exp2f(ceilf(s[0]->range.high))};
   default:
      return ssa_range_of(v);
   }
}

static bool is_within_unit(const struct translation *t, const struct ssa_value *v)
{
   bool is_clamped =
      t->request.has_unit_texels || t->stages[ARBSL_STAGE_FRAGMENT].unit.lacks_floats;
   if (v->op == SSA_INPUT)
      return is_clamped && varying_is_color(v->detail.index / 4);
   return v->op == SSA_TEXEL &&
          (is_clamped ||
           v->operands[0]->operands[SSA_TEXTURE_SAMPLER]->detail.index >= first_scratch_sampler(t));
}

/* Whether it is a component of a vector over that vector's length. */
static bool is_normalised(const struct ssa_value *v)
{
   for (unsigned side = 0; v->op == SSA_MUL && side < 2; side++) {
      const struct ssa_value *factor = v->operands[side];
      const struct ssa_value *dot = factor->op == SSA_RSQ ? factor->operands[0] : v;
      if (dot->op != SSA_DOT3 ||
          memcmp(dot->operands, dot->operands + 3, 3 * sizeof *dot->operands))
         continue;
      for (unsigned i = 0; i < 3; i++)
         if (dot->operands[i] == v->operands[!side])
            return true;
   }
   return false;
}

static void narrow_ranges(const struct translation *t, struct ssa_graph *g)
{
   VECTOR_FOREACH (item, &g->values) {
      struct ssa_value *v = *item;
      if (is_normalised(v))
         v->range = (struct ssa_range){-UNIT_LENGTH, UNIT_LENGTH};
      else if (is_within_unit(t, v))
         v->range = (struct ssa_range){0, 1};
      else if (v->is_live && v->operand_count && !v->loop)
         v->range = has_bounded_operands(v) ? range_from_bounds(v) : ssa_range_of(v);
   }
}

/* ---- Gains ---- */

static float magnitude(const struct ssa_value *v)
{
   return MAX2(v->range.high, -v->range.low);
}

/* The most that the value moves if that operand moves by 1. */
static float slope(const struct ssa_value *v, unsigned index)
{
   value_list s = v->operands;
   switch ((enum ssa_op)v->op) {
   case SSA_NEG:
   case SSA_ABS:
   case SSA_SATURATE:
   case SSA_SIN:
   case SSA_COS:
   case SSA_ADD:
   case SSA_MIN:
   case SSA_MAX:
   case SSA_SELECT:
      return 1;
   case SSA_MUL:
   case SSA_DOT3:
   case SSA_DOT4:
      return magnitude(s[(index + v->operand_count / 2) % v->operand_count]);
   case SSA_MIX:
      return index == 0   ? MAX2(1 - s[2]->range.low, s[2]->range.high - 1)
             : index == 1 ? magnitude(s[2])
                          : magnitude(s[0]) + magnitude(s[1]);
   default:
      return INFINITY;
   }
}

static void find_gains(const struct ssa_graph *g, struct value_needs *needs)
{
   for (unsigned i = 0; i < g->outputs.count; i++)
      if (g->outputs.items[i])
         needs[g->outputs.items[i]->id].gains[i % 4] += 1;
   for (unsigned id = g->values.count; id--;) {
      const struct ssa_value *v = g->values.items[id];
      for (unsigned i = 0; v->is_live && i < v->operand_count; i++) {
         float factor = slope(v, i);
         for (unsigned channel = 0; channel < 4 && factor > 0; channel++)
            if (needs[id].gains[channel] > 0)
               needs[v->operands[i]->id].gains[channel] += factor * needs[id].gains[channel];
      }
   }
}

/* ---- What has to stay with its readers ---- */

static uint32_t steered_by(const struct translation *t, const struct ssa_value *v)
{
   if (v->op != SSA_TEXTURE || !lod_needs_neighbours(v->detail.lookup.lod) ||
       v->detail.lookup.level)
      return 0;
   unsigned sampler = v->operands[SSA_TEXTURE_SAMPLER]->detail.index;
   return sampler < first_scratch_sampler(t) ? 1u << MIN2(t->uniforms[sampler].u, 31) : 0;
}

/*
 * A derivative looks at the pixels beside a fragment, even outside its primitive, and a scratch
 * target has nothing for those. Returns whether it found anything new.
 */
static bool follow_derivatives(const struct translation *t, const struct ssa_graph *g,
                               struct value_needs *needs)
{
   bool has_news = false;
   for (unsigned id = g->values.count; id--;) {
      const struct ssa_value *v = g->values.items[id];
      uint32_t units = v->is_live ? needs[id].steered_units | steered_by(t, v) : 0;
      bool must_stay = v->is_live && (needs[id].must_stay || ssa_ops[v->op].is_derivative);
      for (unsigned i = 0; i < v->operand_count; i++) {
         struct value_needs *operand = &needs[v->operands[i]->id];
         has_news |= units & ~operand->steered_units || must_stay > operand->must_stay;
         operand->steered_units |= units;
         operand->must_stay |= must_stay;
      }
   }
   return has_news;
}

/* Lowering makes a quotient exact only for a reader that it can see jump. */
static void keep_quotients(const struct ssa_graph *g, const uint8_t *tolerances,
                           struct value_needs *needs)
{
   const uint8_t *jumps = find_jumps(g);
   bool *is_quotient = ARENA_ARRAY(g->c->scratch, bool, g->values.count);
   VECTOR_FOREACH (item, &g->values) {
      const struct ssa_value *v = *item;
      if (v->rate <= SSA_RATE_UNIFORM || tolerances[v->id] < SSA_TOLERATES_NONE)
         continue;
      bool hands_on = (jumps[v->id] && v->op != SSA_FLOOR) || v->op == SSA_NEG || v->op == SSA_ABS;
      is_quotient[v->id] = v->op == SSA_DIV;
      for (unsigned i = 0; hands_on && i < v->operand_count; i++)
         is_quotient[v->id] |= is_quotient[v->operands[i]->id];
      needs[v->id].must_stay |=
         is_quotient[v->id] || (v->op == SSA_FRACT && is_quotient[v->operands[0]->id]);
   }
}

const struct value_needs *find_value_needs(const struct translation *t, struct ssa_graph *g)
{
   struct value_needs *needs = ARENA_ARRAY(g->c->scratch, struct value_needs, g->values.count);
   const uint8_t *tolerances = ssa_find_tolerances(g);
   while (follow_derivatives(t, g, needs) && g->loops.count)
      continue;
   keep_quotients(g, tolerances, needs);
   VECTOR_FOREACH (item, &g->values) {
      const struct ssa_value *v = *item;
      struct value_needs *own = &needs[v->id];
      own->must_stay |= v->is_invariant || v->loop || v->op == SSA_TABLE ||
                        own->steered_units & t->request.mipmapped_units;
      own->must_be_exact = tolerances[v->id] >= SSA_TOLERATES_NONE || own->steered_units;
   }
   if (!t->options.float_scratch) {
      narrow_ranges(t, g);
      find_gains(g, needs);
   }
   return needs;
}

/* ---- Encodings ---- */

struct error_budget whole_error_budget(void)
{
   float each = ALLOWED_ERROR / 255;
   return (struct error_budget){{each, each, each, each}};
}

static bool spend(struct error_budget *budget, const struct value_needs *needs, float error)
{
   for (unsigned i = 0; i < 4; i++)
      if (needs->gains[i] * error > budget->left[i] * SHARE_OF_BUDGET)
         return false;
   for (unsigned i = 0; i < 4; i++)
      budget->left[i] -= needs->gains[i] * error;
   return true;
}

enum encoding choose_encoding(const struct translation *t, const struct ssa_value *v,
                              const struct value_needs *needs, struct error_budget *budget)
{
   float span = v->range.high - v->range.low;
   if (t->options.float_scratch)
      return ENCODING_PLAIN;
   if (v->is_whole && magnitude(v) <= 1024 && span <= 255 && v->range.low == floorf(v->range.low))
      return ENCODING_WHOLE;
   if (needs->must_be_exact || v->type != TYPE_FLOAT)
      return ENCODING_EXACT;
   if (!isfinite(span) || span < NARROWEST_RANGE)
      return ENCODING_CLOSE;
   if (spend(budget, needs, span / 255 / 2))
      return ENCODING_BYTE;
   return spend(budget, needs, span / 255 / 255 / 2) ? ENCODING_WORD : ENCODING_CLOSE;
}
