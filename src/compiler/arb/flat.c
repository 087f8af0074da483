/*
 * For the layer: `flat` varyings. One that depends on uniforms alone is computed by the fragment
 * stage. For any other, the CPU gives all corners of a primitive the same value. That does not
 * interpolate to quite itself, so where it matters the program rounds it, and the CPU checks that
 * it was a small whole number.
 */
#include "compiler/arb/backend.h"
#include "compiler/ssa/pass.h"
#include "compiler/ssa/tolerance.h"

struct flattener {
   struct translation *t;
   struct ssa_graph *vertex;
   const uint8_t *tolerances;
};

const struct arb_flat *arb_find_flat(const struct arb_flats *flats, unsigned component)
{
   for (unsigned i = 0; i < flats->count; i++)
      if (flats->list[i].component == component)
         return &flats->list[i];
   return NULL;
}

static bool is_flat_input(const struct translation *t, const struct ssa_value *v)
{
   return v->is_live && v->op == SSA_INPUT &&
          tree_interpolates(t->program->trees[ARBSL_STAGE_FRAGMENT], v->detail.index / 4,
                            ARBSL_FLAT);
}

/* The vertex program passes it on. */
static void ask_for(struct flattener *k, const struct ssa_value *input, struct arb_flat flat)
{
   struct arb_flats *flats = &k->t->passed.flats;
   if (!ssa_output(k->vertex, flat.component))
      return;
   if (flats->count == COUNT_OF(flats->list)) {
      arb_refuse(k->t, ARBSL_STAGE_FRAGMENT, input->position, "there are too many 'flat' varyings");
      return;
   }
   flats->list[flats->count++] = flat;
   ssa_set_output(k->vertex, flat.component,
                  ssa_input(k->vertex, TYPE_FLOAT, FIRST_PASSED + flat.component));
   if (!(k->t->part & ARB_PART_PASS_VARYINGS))
      arb_refuse(k->t, ARBSL_STAGE_VERTEX, input->position,
                 "ARB programs have no 'flat' varyings, so each primitive needs its own vertices");
}

static struct ssa_value *flatten(struct ssa_rewriter *r, const struct ssa_value *v)
{
   struct flattener *k = r->data;
   struct ssa_graph *g = r->g;
   if (!is_flat_input(k->t, v))
      return NULL;
   struct arb_flat flat = {
      .component = v->detail.index,
      .is_integer = v->type != TYPE_FLOAT,
      .is_rounded = v->type != TYPE_FLOAT || k->tolerances[v->id] >= SSA_TOLERATES_NONE,
   };
   bool is_color = varying_is_color(flat.component / 4);
   struct ssa_value *written = ssa_output(k->vertex, flat.component);
   if (!is_color && !written)
      return ssa_constant(g, v->type, (union arbsl_scalar){0});
   if (!is_color && arb_is_uniform(written)) {
      ssa_import(&(struct ssa_import){.from = k->vertex, .to = g}, &written, 1);
      return written;
   }

   struct ssa_value *value = ssa_input(g, TYPE_FLOAT, flat.component);
   ask_for(k, v, flat);
   if (is_color) {
      flat.component += 4 * (VARYING_BACK_COLOR - VARYING_COLOR);
      ask_for(k, v, flat);
   }
   if (flat.is_rounded)
      value = SSA(g, FLOOR, SSA(g, ADD, value, ssa_float(g, 0.5f)));
   return flat.is_integer ? SSA(g, F2I, value) : value;
}

void arb_flatten(struct translation *t)
{
   static const struct ssa_pass pass = {.name = "flat", .rewrite = flatten};
   struct ssa_graph **g = &t->stages[ARBSL_STAGE_FRAGMENT].g;
   bool has_any = false;
   ssa_mark_live(*g);
   VECTOR_FOREACH (v, &(*g)->values)
      has_any |= is_flat_input(t, *v);
   if (!has_any)
      return;
   struct flattener k = {
      .t = t, .vertex = t->stages[ARBSL_STAGE_VERTEX].g, .tolerances = ssa_find_tolerances(*g)};
   *g = ssa_run_pass(*g, &pass, &k);
}
