/*
 * Moves texture coordinates that are linear in the varyings into the vertex stage, where
 * interpolation gives the same values. That saves their arithmetic, and often an indirection.
 */
#include "compiler/arb/backend.h"

enum { COORDINATES = SSA_TEXTURE_Q - SSA_TEXTURE_S + 1 };

struct hoister {
   struct ssa_graph *vertex, *fragment;
   unsigned sprite_coords;
   unsigned value_count;
   bool *is_linear; /* by id, as is the next */
   struct ssa_value **copies;
   struct ssa_value *moved[MAX_TEXTURE_COORDS][COORDINATES];
   unsigned moved_count;
};

static bool is_coefficient(const struct ssa_value *v)
{
   return v->rate < SSA_RATE_VARYING;
}

static bool is_linear(const struct hoister *h, const struct ssa_value *v)
{
   if (is_coefficient(v))
      return true;
   if (v->op == SSA_INPUT) {
      unsigned slot = v->detail.index / 4;
      return slot >= VARYING_USER ||
             (slot >= VARYING_TEX_COORD && !(h->sprite_coords >> (slot - VARYING_TEX_COORD) & 1));
   }
   for (unsigned i = 0; i < v->operand_count; i++)
      if (!h->is_linear[v->operands[i]->id])
         return false;
   unsigned half = v->operand_count / 2;
   switch ((enum ssa_op)v->op) {
   case SSA_NEG:
   case SSA_ADD:
      return true;
   case SSA_DIV:
   case SSA_MIX:
      return is_coefficient(v->operands[v->operand_count - 1]);
   case SSA_MUL:
   case SSA_DOT3:
   case SSA_DOT4:
      for (unsigned i = 0; i < half; i++)
         if (!is_coefficient(v->operands[i]) && !is_coefficient(v->operands[half + i]))
            return false;
      return true;
   default:
      return false;
   }
}

static bool is_worth_moving(const struct hoister *h, struct ssa_value *const *coordinates)
{
   bool is_computed = false;
   for (unsigned i = 0; i < COORDINATES; i++) {
      if (!h->is_linear[coordinates[i]->id])
         return false;
      is_computed |= !is_coefficient(coordinates[i]) && coordinates[i]->op != SSA_INPUT;
   }
   return is_computed;
}

/* Its place among `moved`, or -1 if there is no room. */
static int place_coordinates(struct hoister *h, struct ssa_value *const *coordinates, unsigned room)
{
   for (unsigned i = 0; i < h->moved_count; i++)
      if (!memcmp(h->moved[i], coordinates, sizeof h->moved[i]))
         return (int)i;
   if (h->moved_count == room)
      return -1;
   memcpy(h->moved[h->moved_count], coordinates, sizeof h->moved[0]);
   return (int)h->moved_count++;
}

static struct ssa_value *copy_value(struct hoister *h, const struct ssa_value *v)
{
   struct ssa_graph *g = h->vertex;
   if (v->op == SSA_INPUT) {
      struct ssa_value *written = ssa_output(g, v->detail.index);
      return written ? written : ssa_float(g, 0);
   }
   struct ssa_value **operands = ARENA_ARRAY(g->c->scratch, struct ssa_value *, v->operand_count);
   for (unsigned i = 0; i < v->operand_count; i++)
      operands[i] = h->copies[v->operands[i]->id];
   return ssa_ops[v->op].arity
             ? ssa_apply(g, v->op, operands)
             : ssa_intern(g, v->op, v->type, v->detail, v->operand_count, operands);
}

static void copy_to_vertex_stage(struct hoister *h, unsigned first_slot)
{
   struct ssa_value *const *values = h->fragment->values.items;
   bool *is_needed = ARENA_ARRAY(h->vertex->c->scratch, bool, h->value_count);
   for (unsigned i = 0; i < COORDINATES * h->moved_count; i++)
      is_needed[h->moved[i / COORDINATES][i % COORDINATES]->id] = true;
   for (unsigned id = h->value_count; id--;)
      for (unsigned i = 0; is_needed[id] && i < values[id]->operand_count; i++)
         is_needed[values[id]->operands[i]->id] = true;

   unsigned first_origin = h->vertex->origin + 1;
   h->copies = ARENA_ARRAY(h->vertex->c->scratch, struct ssa_value *, h->value_count);
   for (unsigned id = 0; id < h->value_count; id++) {
      if (!is_needed[id])
         continue;
      h->vertex->position = values[id]->position;
      h->vertex->origin = first_origin + values[id]->origin;
      h->vertex->row = values[id]->row;
      h->copies[id] = copy_value(h, values[id]);
   }
   for (unsigned i = 0; i < COORDINATES * h->moved_count; i++)
      ssa_set_output(h->vertex, 4 * first_slot + i,
                     h->copies[h->moved[i / COORDINATES][i % COORDINATES]->id]);
}

/* Leaves a set for each slot that is read now, so the varyings fit as well as they did. */
static unsigned count_free_sets(const struct translation *t, const struct ssa_value **inputs,
                                unsigned count)
{
   unsigned taken =
      arb_count_hidden_sets(inputs) + !!t->options.clip_planes + (t->options.clip_planes > 0xf);
   for (unsigned slot = VARYING_POINT_COORD; slot < count / 4; slot++)
      taken += arb_first_of_slot(inputs, slot) != NULL;

   return t->profile.texture_coords - MIN2(taken, t->profile.texture_coords);
}

bool arb_hoist_coordinates(struct translation *t)
{
   struct hoister h = {t->stages[ARBSL_STAGE_VERTEX].g, t->stages[ARBSL_STAGE_FRAGMENT].g,
                       t->options.sprite_coords};
   unsigned input_count;
   const struct ssa_value **inputs = arb_find_inputs(h.fragment, &input_count);
   unsigned room = count_free_sets(t, inputs, input_count);
   unsigned first_slot = (MAX2(input_count, h.vertex->outputs.count) + 3) / 4;

   h.value_count = h.fragment->values.count;
   h.is_linear = ARENA_ARRAY(t->c->scratch, bool, h.value_count);
   for (unsigned id = 0; id < h.value_count; id++) {
      struct ssa_value *v = h.fragment->values.items[id];
      h.is_linear[id] = v->is_live && is_linear(&h, v);
      if (!v->is_live || v->op != SSA_TEXTURE || !is_worth_moving(&h, &v->operands[SSA_TEXTURE_S]))
         continue;
      struct ssa_value **coordinates = &v->operands[SSA_TEXTURE_S];
      int place = place_coordinates(&h, coordinates, room);
      for (unsigned i = 0; i < COORDINATES && place >= 0; i++)
         if (coordinates[i]->op != SSA_CONSTANT)
            coordinates[i] = ssa_input(h.fragment, TYPE_FLOAT, 4 * (first_slot + place) + i);
   }
   if (h.moved_count)
      copy_to_vertex_stage(&h, first_slot);
   return h.moved_count;
}
