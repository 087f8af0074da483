/*
 * For the layer: derivatives, where programs have none. The CPU supplies the gradients of the
 * varyings with each triangle. From those, the program works out what a value is in the pixel
 * beside its own, and takes the difference as a chip would. Sums and products need no such detour,
 * which would cost them precision.
 */
#include "compiler/arb/backend.h"
#include "compiler/ssa/pass.h"

enum { AXIS_COUNT = 2 };

/* Of a value, along one axis. */
struct change {
   struct ssa_value *beside, *slope;
};

struct differ {
   struct translation *t;
   uint8_t *axes; /* by old id: a bit for each along which its change is needed */
   struct change (*changes)[AXIS_COUNT];
   struct arb_gradients gradients;
   const struct position *first_reader; /* of a gradient */
};

/* ---- The gradients ---- */

/* The fragment stage's slot for it; 0 if there are too many. */
static unsigned find_slot(struct differ *k, unsigned source, enum arb_gradient_kind kind)
{
   struct arb_gradients *gradients = &k->gradients;
   unsigned index = 0;
   while (index < gradients->count &&
          (gradients->list[index].slot != source || gradients->list[index].kind != kind))
      index++;
   if (index == COUNT_OF(gradients->list))
      return 0;
   gradients->list[index] = (struct arb_gradient){.slot = source, .kind = kind};
   gradients->count = MAX2(gradients->count, index + 1);
   return gradients->first_slot + index;
}

static bool is_window_coordinate(const struct ssa_value *input)
{
   return input->detail.index / 4 == VARYING_POSITION && input->detail.index % 4 < AXIS_COUNT;
}

static bool has_gradient(const struct differ *k, const struct ssa_value *input)
{
   const struct ssa_graph *vertex = k->t->stages[ARBSL_STAGE_VERTEX].g;
   const struct ssa_value *written = vertex ? ssa_output(vertex, input->detail.index) : NULL;
   return input->type == TYPE_FLOAT && !is_window_coordinate(input) &&
          !arb_find_flat(&k->t->passed.flats, input->detail.index) &&
          (!vertex || (written && written->rate == SSA_RATE_VARYING));
}

/* False if there can be no such gradient. */
static bool ask_for_gradients(struct differ *k, const struct ssa_value *input)
{
   unsigned slot = input->detail.index / 4;
   if (input->type != TYPE_FLOAT || is_window_coordinate(input))
      return true;
   if (!k->t->stages[ARBSL_STAGE_VERTEX].g || !arb_is_interpolated(k->t, slot))
      return false;
   if (!has_gradient(k, input))
      return true;
   FOREACH_BIT (axis, k->axes[input->id])
      if (!find_slot(k, slot, axis ? ARB_GRADIENT_Y : ARB_GRADIENT_X))
         return false;
   return find_slot(k, VARYING_POSITION, ARB_GRADIENT_FACTOR);
}

/* Returns whether there are derivatives, and all of them can be had. */
static bool find_axes(struct differ *k, const struct ssa_graph *g)
{
   bool has_any = false;
   for (unsigned id = g->values.count; id--;) {
      const struct ssa_value *v = g->values.items[id];
      if (!v->is_live || v->rate < SSA_RATE_VARYING)
         continue;
      bool is_derivative = ssa_ops[v->op].is_derivative;
      if (k->axes[id] && (is_derivative || v->loop || v->op == SSA_RESULT ||
                          (v->op == SSA_INPUT && !ask_for_gradients(k, v))))
         return false;
      for (unsigned i = 0; i < v->operand_count; i++)
         k->axes[v->operands[i]->id] |= is_derivative ? 1 << (v->op == SSA_DDY) : k->axes[id];
      k->first_reader = is_derivative ? v->position : k->first_reader;
      has_any |= is_derivative;
   }
   return has_any;
}

/* The vertex program passes it on. */
static struct ssa_value *read_gradient(struct differ *k, struct ssa_graph *g, unsigned component,
                                       enum arb_gradient_kind kind)
{
   struct ssa_graph *vertex = k->t->stages[ARBSL_STAGE_VERTEX].g;
   unsigned place = 4 * find_slot(k, component / 4, kind) + component % 4;
   ssa_set_output(vertex, place, ssa_input(vertex, TYPE_FLOAT, FIRST_PASSED + place));
   return ssa_input(g, TYPE_FLOAT, place);
}

/* ---- Changes ---- */

/* 1 or -1: the way to the other pixel of its pair. */
static struct ssa_value *find_side(struct ssa_graph *g, unsigned axis)
{
   struct ssa_value *place = ssa_input(g, TYPE_FLOAT, 4 * VARYING_POSITION + axis);
   struct ssa_value *share = SSA(g, FRACT, SSA(g, MUL, place, ssa_float(g, 0.5f)));
   return SSA(g, SELECT, SSA(g, LT, share, ssa_float(g, 0.5f)), ssa_float(g, 1), ssa_float(g, -1));
}

static struct change change_of_input(struct differ *k, struct ssa_graph *g,
                                     const struct ssa_value *old, struct ssa_value *own,
                                     unsigned axis)
{
   unsigned component = old->detail.index;
   struct ssa_value *slope = ssa_float(g, component == 4 * VARYING_POSITION + axis);
   if (has_gradient(k, old))
      slope = SSA(g, MUL, read_gradient(k, g, component, axis ? ARB_GRADIENT_Y : ARB_GRADIENT_X),
                  read_gradient(k, g, 4 * VARYING_POSITION, ARB_GRADIENT_FACTOR));
   return (struct change){
      .beside = ssa_is(slope, 0) ? own : ssa_mad(g, find_side(g, axis), slope, own),
      .slope = slope,
   };
}

/* NULL if it has to come from the value beside. */
static struct ssa_value *apply_rule(struct ssa_graph *g, enum ssa_op op, value_list own,
                                    const struct change *s)
{
   switch (op) {
   case SSA_NEG:
      return SSA(g, NEG, s[0].slope);
   case SSA_ADD:
      return SSA(g, ADD, s[0].slope, s[1].slope);
   case SSA_MUL:
      return ssa_is(s[0].slope, 0)
                ? SSA(g, MUL, own[0], s[1].slope)
                : ssa_mad(g, s[0].slope, own[1], SSA(g, MUL, s[0].beside, s[1].slope));
   case SSA_DIV:
      return s[1].beside == own[1] ? SSA(g, DIV, s[0].slope, own[1]) : NULL;
   case SSA_SELECT:
      return s[0].beside == own[0] ? SSA(g, SELECT, own[0], s[1].slope, s[2].slope) : NULL;
   default:
      return NULL;
   }
}

static struct change find_change(struct ssa_rewriter *r, const struct ssa_value *v,
                                 struct ssa_value *own, unsigned axis)
{
   struct differ *k = r->data;
   struct ssa_graph *g = r->g;
   bool is_float = v->type == TYPE_FLOAT && v->op != SSA_TEXTURE && v->op != SSA_TABLE;
   if (v->op == SSA_INPUT && is_float)
      return change_of_input(k, g, v, own, axis);
   struct change change = {.beside = own, .slope = is_float ? ssa_float(g, 0) : NULL};
   if (v->rate < SSA_RATE_VARYING || !v->operand_count)
      return change;

   struct change operands[3] = {0};
   struct ssa_value **beside = ARENA_ARRAY(g->c->scratch, struct ssa_value *, v->operand_count);
   for (unsigned i = 0; i < v->operand_count; i++) {
      operands[MIN2(i, COUNT_OF(operands) - 1)] = k->changes[v->operands[i]->id][axis];
      beside[i] = k->changes[v->operands[i]->id][axis].beside;
   }
   change.beside = ssa_copy(g, v, beside);
   if (!is_float || change.beside == own)
      return change;
   change.slope = apply_rule(g, v->op, r->operands, operands);
   if (!change.slope)
      change.slope = SSA(g, MUL, find_side(g, axis), ssa_sub(g, change.beside, own));
   return change;
}

/* Each vector operation becomes three, and each of those has an origin of its own. */
static struct ssa_value *differentiate(struct ssa_rewriter *r, const struct ssa_value *v)
{
   struct differ *k = r->data;
   if (ssa_ops[v->op].is_derivative)
      return k->changes[v->operands[0]->id][v->op == SSA_DDY].slope;
   r->g->origin = (1 + AXIS_COUNT) * v->origin;
   struct ssa_value *own = ssa_keep(r, v);
   FOREACH_BIT (axis, k->axes[v->id]) {
      r->g->origin = (1 + AXIS_COUNT) * v->origin + 1 + axis;
      k->changes[v->id][axis] = find_change(r, v, own, axis);
   }
   return own;
}

void arb_differentiate(struct translation *t)
{
   static const struct ssa_pass pass = {.name = "derivatives", .rewrite = differentiate};
   struct arb_stage *stage = &t->stages[ARBSL_STAGE_FRAGMENT];
   const struct ssa_graph *vertex = t->stages[ARBSL_STAGE_VERTEX].g;
   if (arb_has(stage->dialects, ARB_DDX))
      return;
   unsigned input_count;
   arb_find_inputs(stage->g, &input_count);
   struct differ k = {
      .t = t,
      .axes = ARENA_ARRAY(t->c->scratch, uint8_t, stage->g->values.count),
      .gradients.first_slot = (MAX2(input_count, vertex ? vertex->outputs.count : 0) + 3) / 4,
   };
   if (!find_axes(&k, stage->g))
      return;
   k.changes = arena_alloc(t->c->scratch, stage->g->values.count, sizeof *k.changes);
   stage->g = ssa_run_pass(stage->g, &pass, &k);
   t->passed.gradients = k.gradients;
   if (k.gradients.count && !(t->part & ARB_PART_PASS_VARYINGS))
      arb_refuse(t, ARBSL_STAGE_VERTEX, k.first_reader,
                 "ARB programs have no derivatives, so each triangle needs its gradients");
}
