/*
 * Connects the stages. The fragment stage's live inputs are packed into texture coordinates, and
 * the vertex stage keeps only the outputs that feed them. What ARB programs lack travels the same
 * way: clip distances, the point coordinate, and the facing (as a two-sided colour).
 *
 * A stage without the other follows a layout if it has one, and otherwise meets fixed function.
 */
#include "compiler/arb/layout.h"

struct connector {
   struct translation *t;
   struct ssa_graph *vertex, *fragment;
   struct ssa_graph written; /* just the vertex stage's outputs, as the shader numbers them */
   const struct ssa_value **inputs;
   unsigned input_count;
   unsigned hidden_sets;
   bool *is_sampled;                     /* by slot: it is a texture coordinate as it stands */
   uint8_t occupied[MAX_TEXTURE_COORDS]; /* a mask of components */
   struct arb_places places;             /* all zero without a layout */
};

const char *arb_varying_name(unsigned slot)
{
   /* clang-format off */
   static const char *const names[VARYING_USER] = {
      [VARYING_POSITION] = "position",
      [VARYING_POINT_SIZE] = "pointsize",
      [VARYING_COLOR] = "color", "color.secondary", "color.back", "color.back.secondary",
      [VARYING_FOG_COORD] = "fogcoord", "facing",
      [VARYING_TEX_COORD] = "texcoord[0]", "texcoord[1]", "texcoord[2]", "texcoord[3]",
      "texcoord[4]", "texcoord[5]", "texcoord[6]", "texcoord[7]",
   };
   /* clang-format on */
   return names[slot];
}

void arb_set_route(struct translation *t, enum arbsl_stage stage, unsigned input,
                   struct route route)
{
   while (t->stages[stage].routes.count <= input)
      VECTOR_PUSH(t->c->scratch, &t->stages[stage].routes, {0});
   t->stages[stage].routes.items[input] = route;
}

const struct ssa_value **arb_find_inputs(struct ssa_graph *g, unsigned *count)
{
   ssa_mark_live(g);
   *count = 4 * VARYING_USER;
   VECTOR_FOREACH (v, &g->values)
      if ((*v)->op == SSA_INPUT && (*v)->is_live)
         *count = MAX2(*count, ((*v)->detail.index | 3) + 1);
   const struct ssa_value **inputs = ARENA_ARRAY(g->c->scratch, const struct ssa_value *, *count);
   VECTOR_FOREACH (v, &g->values)
      if ((*v)->op == SSA_INPUT && (*v)->is_live)
         inputs[(*v)->detail.index] = *v;
   return inputs;
}

unsigned arb_count_hidden_sets(const struct translation *t, const struct ssa_value **inputs)
{
   const struct arb_unit *unit = &t->stages[ARBSL_STAGE_FRAGMENT].unit;
   bool position = !unit->is_modelled || unit->position.coordinate_sets;
   bool fog = !unit->is_modelled || unit->fog.coordinate_sets;
   return (position && (t->splits || arb_first_of_slot(inputs, VARYING_POSITION))) +
          (fog && arb_first_of_slot(inputs, VARYING_FOG_COORD));
}

bool arb_is_interpolated(const struct translation *t, unsigned slot)
{
   if (slot >= VARYING_TEX_COORD && slot < VARYING_USER)
      return !(t->options.sprite_coords >> (slot - VARYING_TEX_COORD) & 1);
   return slot >= VARYING_USER || slot == VARYING_FOG_COORD;
}

static const struct arb_unit *fragment_unit(const struct connector *k)
{
   return &k->t->stages[ARBSL_STAGE_FRAGMENT].unit;
}

static struct ssa_value *written(const struct connector *k, unsigned slot, unsigned component)
{
   return ssa_output(&k->written, 4 * slot + component);
}

static void route(struct connector *k, unsigned input, struct route to)
{
   arb_set_route(k->t, ARBSL_STAGE_FRAGMENT, input, to);
   k->inputs[input] = NULL;
}

/* ---- Position and clipping ---- */

/* One row of a built-in matrix times a vector, in the form that the shader's own product has. */
static struct ssa_value *transformed(struct ssa_graph *g, enum state_uniform matrix, unsigned row,
                                     struct ssa_value *const *vector)
{
   struct ssa_value *sum = ssa_float(g, 0);
   ssa_begin_row(g, row);
   for (unsigned column = 0; column < 4; column++)
      sum = ssa_mad(g, ssa_state(g, matrix, 4 * column + row), vector[column], sum);
   return sum;
}

static bool has_fixed_transform(const struct connector *k)
{
   struct ssa_value *vertex[4];
   for (unsigned i = 0; i < 4; i++)
      vertex[i] = ssa_input(k->vertex, TYPE_FLOAT, 4 * ATTRIBUTE_VERTEX + i);
   for (unsigned row = 0; row < 4; row++)
      if (written(k, VARYING_POSITION, row) !=
          transformed(k->vertex, STATE_MODEL_VIEW_PROJECTION_MATRIX, row, vertex))
         return false;
   return true;
}

static void read_vector(const struct connector *k, unsigned slot, struct ssa_value **vector)
{
   for (unsigned i = 0; i < 4; i++)
      vector[i] = written(k, slot, i) ? written(k, slot, i) : ssa_float(k->vertex, i == 3 ? 1 : 0);
}

/* A driver that rebuilds vectors joins the conditions anyway, and spends more on each KIL. */
static void add_kill(const struct connector *k, struct ssa_value *condition)
{
   struct ssa_graph *g = k->fragment;
   if (fragment_unit(k)->rebuilds_vectors && ssa_output(g, FIRST_KILL))
      ssa_set_output(g, FIRST_KILL, SSA(g, OR, ssa_output(g, FIRST_KILL), condition));
   else
      ssa_set_output(g, MAX2(g->outputs.count, FIRST_KILL), condition);
}

/* Before GLSL 1.30, clipping by no output is undefined; this follows fixed function. */
static void add_clipping(struct connector *k)
{
   struct ssa_graph *g = k->vertex;
   struct ssa_value *operands[8], *position[4];
   read_vector(k, VARYING_CLIP_VERTEX, operands);
   read_vector(k, VARYING_POSITION, position);
   for (unsigned row = 0; row < 4 && !written(k, VARYING_CLIP_VERTEX, 0); row++)
      operands[row] = k->t->program->clips_by_position
                         ? position[row]
                         : transformed(g, STATE_PROJECTION_MATRIX + 1, row, position);

   for (unsigned plane = 0; plane < MAX_CLIP_PLANES; plane++) {
      if (!(k->t->options.clip_planes >> plane & 1))
         continue;
      for (unsigned i = 0; i < 4; i++)
         operands[4 + i] = ssa_state(g, STATE_CLIP_PLANE, 4 * plane + i);
      struct ssa_value *given = ssa_output(&k->written, 4 * VARYING_CLIP_DISTANCE + plane);
      if (!given && k->t->program->features & ARBSL_USES_CLIP_DISTANCE)
         given = ssa_float(g, 0);
      struct ssa_value *computed = given ? given : ssa_apply(g, SSA_DOT4, operands);
      if (k->t->bindings.has_clip_distances || !k->fragment) {
         unsigned result = k->t->bindings.has_clip_distances ? 4 * (SLOT_CLIP + plane)
                                                             : 4 * VARYING_TEX_COORD + plane;
         ssa_set_output(g, result, computed);
         continue;
      }
      unsigned component = 4 * VARYING_CLIP_DISTANCE + plane;
      ssa_set_output(&k->written, component, computed);
      struct ssa_value *distance = ssa_input(k->fragment, TYPE_FLOAT, component);
      add_kill(k, SSA(k->fragment, LT, distance, ssa_float(k->fragment, 0)));
   }
}

/* KIL tests four conditions at once, which saves joining them. */
static void split_discard(const struct connector *k)
{
   struct ssa_graph *g = k->fragment;
   struct ssa_value *condition = ssa_output(g, 4 * FRAGMENT_DISCARD);
   if (!condition)
      return;
   ssa_set_output(g, 4 * FRAGMENT_DISCARD, NULL);
   unsigned lanes = fragment_unit(k)->rebuilds_vectors ? 1 : 4;
   for (unsigned count = 1; count < lanes && condition->op == SSA_OR; count++) {
      add_kill(k, condition->operands[1]);
      condition = condition->operands[0];
   }
   add_kill(k, condition);
}

/* ---- Built-in varyings ---- */

static void send_color(struct connector *k, unsigned front_slot, unsigned component)
{
   const struct translation *t = k->t;
   unsigned back_slot = front_slot + VARYING_BACK_COLOR - VARYING_COLOR;
   struct ssa_value *front = written(k, front_slot, component);
   struct ssa_value *back = written(k, back_slot, component);
   if (t->options.two_sided ? !back : t->bindings.needs_two_side)
      back = front;
   ssa_set_output(k->vertex, 4 * front_slot + component, front);
   ssa_set_output(k->vertex, 4 * back_slot + component, back);
}

static void route_facing(struct connector *k)
{
   /* Some hardware does not interpolate the secondary colour's alpha, so that is never used. */
   const struct ssa_value *facing = k->inputs[(size_t)4 * VARYING_FRONT_FACING];
   unsigned component = 4 * VARYING_SECONDARY_COLOR + 2;
   while (component >= 4 * VARYING_COLOR && k->inputs[component])
      component--;
   if (component < 4 * VARYING_COLOR)
      arb_refuse(k->t, ARBSL_STAGE_FRAGMENT, facing->position,
                 "gl_FrontFacing needs a channel of gl_Color or gl_SecondaryColor that is unused");
   k->t->bindings.needs_two_side = true;
   route(k, 4 * VARYING_FRONT_FACING, (struct route){.component = component, .scale = 1});
   if (!k->vertex)
      return;
   ssa_set_output(k->vertex, component, ssa_float(k->vertex, 1));
   ssa_set_output(k->vertex, component + 4 * (VARYING_BACK_COLOR - VARYING_COLOR),
                  ssa_float(k->vertex, 0));
}

static bool is_never_written(const struct connector *k, unsigned slot, unsigned component)
{
   if (!k->vertex || written(k, slot, component))
      return false;
   return varying_is_color(slot) ? !written(k, slot + VARYING_BACK_COLOR - VARYING_COLOR, component)
                                 : slot == VARYING_FOG_COORD;
}

static void route_in_place(struct connector *k, unsigned slot)
{
   for (unsigned i = 0, input = 4 * slot; i < 4; i++, input++) {
      if (!k->inputs[input])
         continue;
      if (slot >= VARYING_TEX_COORD)
         arb_check_coordinate_set(k->t, ARBSL_STAGE_FRAGMENT, k->inputs[input],
                                  slot - VARYING_TEX_COORD);
      route(k, input, (struct route){.component = input, .scale = !is_never_written(k, slot, i)});
      if (slot >= VARYING_TEX_COORD)
         k->occupied[slot - VARYING_TEX_COORD] = 0xf;
      else if (k->vertex && (slot == VARYING_COLOR || slot == VARYING_SECONDARY_COLOR))
         send_color(k, slot, i);
      else if (k->vertex && slot == VARYING_FOG_COORD)
         ssa_set_output(k->vertex, input, written(k, slot, i));
   }
}

/* ---- Texture coordinates ---- */

static bool is_sprite_coordinate(const struct connector *k, unsigned slot)
{
   return slot == VARYING_POINT_COORD ||
          (slot >= VARYING_TEX_COORD && slot < VARYING_USER &&
           k->t->options.sprite_coords >> (slot - VARYING_TEX_COORD) & 1);
}

static unsigned count_taken_sets(const struct connector *k)
{
   unsigned count = k->hidden_sets;
   for (unsigned set = 0; set < MAX_TEXTURE_COORDS; set++)
      count += !!k->occupied[set];
   return count;
}

/* The first set with that much room, looking at `preferred` before the others; or -1. */
static int find_room(const struct connector *k, unsigned size, unsigned preferred)
{
   unsigned count = k->t->profile.texture_coords;
   bool may_open = !fragment_unit(k)->is_modelled || count_taken_sets(k) < MAX_TEXTURE_COORDS;
   if (preferred < MIN2(count, MAX_TEXTURE_COORDS) && !k->occupied[preferred] && may_open)
      return (int)preferred;
   for (unsigned set = 0; set < count; set++)
      if (__builtin_popcount(k->occupied[set]) + size <= 4 && (k->occupied[set] || may_open))
         return (int)set;
   return -1;
}

static void refuse_varyings(struct connector *k, const struct ssa_value *input)
{
   arb_refuse(k->t, ARBSL_STAGE_FRAGMENT, input ? input->position : NULL,
              "the varyings need more than the %u texture coordinates that there are%s",
              k->t->profile.texture_coords,
              k->hidden_sets && fragment_unit(k)->is_modelled
                 ? ", of which gl_FragCoord or gl_FogFragCoord takes one on this chip"
                 : "");
}

static void route_sprite_coordinates(struct connector *k)
{
   int *unit = &k->t->bindings.point_coord_unit;
   for (unsigned input = 0; input < 4 * VARYING_USER; input++) {
      if (!k->inputs[input] || !is_sprite_coordinate(k, input / 4))
         continue;
      unsigned preferred =
         input / 4 == VARYING_POINT_COORD ? k->places.spare_set : input / 4 - VARYING_TEX_COORD;
      if (*unit < 0 && (*unit = find_room(k, 4, preferred)) < 0) {
         refuse_varyings(k, k->inputs[input]);
         return;
      }
      k->occupied[*unit] = 0xf;
      bool flips = input % 4 == 1 && k->t->options.sprite_origin_lower_left;
      route(k, input,
            (struct route){4 * (VARYING_TEX_COORD + *unit) + input % 4, flips ? -1 : 1, flips});
   }
}

static unsigned count_unrouted(const struct connector *k, size_t slot)
{
   unsigned count = 0;
   for (size_t input = 4 * slot; input < 4 * slot + 4; input++)
      count += !!k->inputs[input];
   return count;
}

/* Clipping leaves only the parts of a primitive where the position's w is positive. */
static bool is_positive(const struct connector *k, const struct ssa_value *v)
{
   return v && (v->range.low > 0 || v == written(k, VARYING_POSITION, 3));
}

/* A slot stays in one set if it can, as an instruction's operand is one register. */
static void pack_slot(struct connector *k, unsigned slot, bool has_set_to_itself)
{
   int whole =
      find_room(k, has_set_to_itself ? 4 : count_unrouted(k, slot), slot - VARYING_TEX_COORD);
   /* Of the swizzles that bring z and w to the front, a chip may have only .wz. */
   bool reverses = whole >= 0 && k->occupied[whole] == 3 && count_unrouted(k, slot) == 2 &&
                   fragment_unit(k)->swizzles;
   for (unsigned i = 0, input = 4 * slot; i < 4; i++, input++) {
      if (!k->inputs[input])
         continue;
      int set = whole >= 0 ? whole : find_room(k, 1, MAX_TEXTURE_COORDS);
      if (set < 0) {
         refuse_varyings(k, k->inputs[input]);
         return;
      }
      unsigned component =
         k->occupied[set] >> i & 1 ? (unsigned)__builtin_ctz(~k->occupied[set]) : i;
      if (reverses)
         component = k->occupied[set] == 3 ? 3 : 2;
      k->occupied[set] |= 1 << component;
      component += 4 * (VARYING_TEX_COORD + set);
      k->t->is_positive[component] = is_positive(k, written(k, slot, i));
      route(k, input, (struct route){.component = component, .scale = 1});
      if (k->vertex)
         ssa_set_output(k->vertex, component, written(k, slot, i));
   }
}

static void find_sampled_slots(struct connector *k)
{
   k->is_sampled = ARENA_ARRAY(k->t->c->scratch, bool, k->input_count / 4);
   VECTOR_FOREACH (v, &k->fragment->values) {
      const struct ssa_value *s =
         (*v)->is_live && (*v)->op == SSA_TEXTURE ? (*v)->operands[SSA_TEXTURE_S] : NULL;
      if (s && s->op == SSA_INPUT && s->detail.index % 4 == 0)
         k->is_sampled[s->detail.index / 4] = true;
   }
}

/* If no two slots were to share one. */
static unsigned count_wanted_sets(const struct connector *k)
{
   unsigned wanted = count_taken_sets(k);
   for (unsigned slot = VARYING_CLIP_DISTANCE; slot < k->input_count / 4; slot++)
      wanted += !!count_unrouted(k, slot);
   return wanted;
}

/*
 * They share sets only if they must, and then a coordinate comes first in its own: one that is
 * swizzled costs some chips an indirection.
 */
static void pack_slots(struct connector *k)
{
   unsigned wanted = count_wanted_sets(k), room = k->t->profile.texture_coords;
   find_sampled_slots(k);
   for (unsigned slot = VARYING_CLIP_DISTANCE; slot < k->input_count / 4; slot++)
      if (wanted > room && count_unrouted(k, slot) && k->is_sampled[slot] &&
          count_taken_sets(k) < room)
         pack_slot(k, slot, true);
   for (unsigned size = 4; size; size--)
      for (unsigned slot = VARYING_CLIP_DISTANCE; slot < k->input_count / 4; slot++)
         if (count_unrouted(k, slot) == size)
            pack_slot(k, slot, wanted <= room);
}

/*
 * A constant needs no interpolation, though one that is left after expand.c is better off beside
 * the rest of its vector if there is room. One that was never written is zero.
 */
static void route_constants(struct connector *k)
{
   bool keeps_constants = k->t->plan.optimises && k->t->part == ARB_PART_WHOLE &&
                          count_wanted_sets(k) <= k->t->profile.texture_coords;
   for (unsigned input = 4 * VARYING_CLIP_DISTANCE; input < k->input_count; input++) {
      const struct ssa_value *source = ssa_output(&k->written, input);
      if (!k->inputs[input])
         continue;
      bool is_kept = keeps_constants && !k->inputs[input]->is_invariant;
      if (!source || (source->op == SSA_CONSTANT && !is_kept))
         route(k, input, (struct route){.bias = source ? source->detail.constant.f : 0});
   }
}

static void refuse_missing(const struct connector *k, unsigned input)
{
   unsigned slot = input / 4;
   const char *name = k->places.names[slot];
   const struct position *at = k->inputs[input]->position;
   if (slot >= VARYING_USER)
      arb_refuse(k->t, ARBSL_STAGE_FRAGMENT, at,
                 "the fragment shader reads the varying '%s', which the vertex program does not "
                 "supply%s",
                 name,
                 k->t->options.varyings->keeps_builtins
                    ? ""
                    : ": that was made for another fragment shader, and kept only what it needs");
   else
      arb_refuse(k->t, ARBSL_STAGE_FRAGMENT, at,
                 "%s has no place among the vertex program's results: compile both stages together",
                 name);
}

static void route_by_layout(struct connector *k)
{
   route_in_place(k, VARYING_POSITION);
   for (unsigned input = 0; input < k->input_count; input++) {
      if (!k->inputs[input] || is_sprite_coordinate(k, input / 4))
         continue;
      int place = k->places.components[input];
      if (place < 0) {
         refuse_missing(k, input);
         return;
      }
      if (place >= 4 * VARYING_TEX_COORD) {
         unsigned set = place / 4 - VARYING_TEX_COORD;
         arb_check_coordinate_set(k->t, ARBSL_STAGE_FRAGMENT, k->inputs[input], set);
         k->occupied[set] = 0xf;
      }
      k->t->bindings.needs_two_side |= input / 4 == VARYING_FRONT_FACING;
      route(k, input, (struct route){.component = place, .scale = 1});
   }
}

static void feed_fragment_shader(struct connector *k)
{
   k->inputs = arb_find_inputs(k->fragment, &k->input_count);
   k->hidden_sets = arb_count_hidden_sets(k->t, k->inputs);
   k->t->is_positive[4 * VARYING_POSITION + 3] = true;
   if (k->t->part & ARB_PART_NO_VERTEX)
      route(k, 4 * VARYING_FRONT_FACING, (struct route){.bias = 1});
   else if (k->t->stages[ARBSL_STAGE_FRAGMENT].dialects & DIALECT_FP2)
      route_in_place(k, VARYING_FRONT_FACING);
   else if (k->inputs[(size_t)4 * VARYING_FRONT_FACING] && !k->places.count)
      route_facing(k);
   if (k->places.count)
      route_by_layout(k);
   for (unsigned slot = VARYING_POSITION; slot <= VARYING_FOG_COORD; slot++)
      route_in_place(k, slot);
   for (unsigned slot = VARYING_TEX_COORD; slot < VARYING_USER && !k->vertex; slot++)
      if (!is_sprite_coordinate(k, slot))
         route_in_place(k, slot);
   if (fragment_unit(k)->is_modelled && count_taken_sets(k) > MAX_TEXTURE_COORDS)
      refuse_varyings(k, NULL);
   route_sprite_coordinates(k);
   if (k->vertex)
      route_constants(k);
   pack_slots(k);
}

/* The layout has room for each of the shader's own varyings, but perhaps not for gl_TexCoord. */
static void send(const struct connector *k, unsigned output, struct ssa_value *value)
{
   int place = k->places.count ? k->places.components[output] : (int)output;
   if (place >= 0 && !ssa_output(k->vertex, place))
      ssa_set_output(k->vertex, place, value);
   else
      arb_refuse(k->t, ARBSL_STAGE_VERTEX, value->position,
                 "the varyings leave no texture coordinate for %s: compile both stages together",
                 k->places.names[output / 4]);
}

/* Fixed function divides by q, so a set of gl_TexCoord is written whole. */
static void feed_absent_stage(struct connector *k)
{
   for (unsigned i = 0; i < 4; i++) {
      send_color(k, VARYING_COLOR, i);
      send_color(k, VARYING_SECONDARY_COLOR, i);
   }
   ssa_set_output(k->vertex, 4 * VARYING_FOG_COORD, written(k, VARYING_FOG_COORD, 0));
   for (unsigned slot = VARYING_TEX_COORD; slot < VARYING_TEX_COORD + k->t->profile.texture_coords;
        slot++) {
      struct ssa_value *vector[4];
      bool is_written = false;
      read_vector(k, slot, vector);
      for (unsigned i = 0; i < 4; i++)
         is_written |= !!written(k, slot, i);
      for (unsigned i = 0; i < 4 && is_written; i++)
         send(k, 4 * slot + i, vector[i]);
   }
   for (unsigned output = 4 * VARYING_USER; output < k->places.count; output++)
      if (ssa_output(&k->written, output))
         send(k, output, ssa_output(&k->written, output));
}

/* ---- Whole programs ---- */

static void take_vertex_outputs(struct connector *k)
{
   struct translation *t = k->t;
   struct ssa_graph *g = k->vertex;
   k->written = (struct ssa_graph){.c = t->c, .outputs = g->outputs};
   memset(&g->outputs, 0, sizeof g->outputs);

   for (unsigned i = 0; i < k->written.outputs.count; i++) {
      if (!(t->part & (i < 4 ? ARB_PART_PASS_POSITION : ARB_PART_PASS_VARYINGS)))
         continue;
      struct ssa_value **output = &k->written.outputs.items[i];
      bool is_kept = *output && ((*output)->op == SSA_CONSTANT ||
                                 ((*output)->is_invariant && t->part & ARB_PART_KEEP_INVARIANTS));
      if (*output && (i < 4 || !is_kept))
         *output = ssa_input(g, TYPE_FLOAT, FIRST_PASSED + i);
   }

   t->bindings.has_clip_distances = t->stages[ARBSL_STAGE_VERTEX].dialects & DIALECT_VP2 &&
                                    t->part == ARB_PART_WHOLE && t->options.clip_planes &&
                                    t->options.clip_planes < 1u << CLIP_RESULT_COUNT;
   t->bindings.position_invariant = !t->bindings.has_clip_distances && has_fixed_transform(k);
   for (unsigned i = 0; i < 4 && !t->bindings.position_invariant; i++)
      ssa_set_output(g, 4 * VARYING_POSITION + i, written(k, VARYING_POSITION, i));
   if (!t->options.no_point_size)
      ssa_set_output(g, 4 * VARYING_POINT_SIZE, written(k, VARYING_POINT_SIZE, 0));
}

void arb_connect_stages(struct translation *t)
{
   struct connector k = {.t = t,
                         .vertex = t->stages[ARBSL_STAGE_VERTEX].g,
                         .fragment = t->stages[ARBSL_STAGE_FRAGMENT].g};
   memset(t->is_positive, 0, sizeof t->is_positive);
   if (t->options.varyings)
      k.places = arb_find_places(t);
   if (k.vertex)
      take_vertex_outputs(&k);
   if (k.fragment)
      split_discard(&k);
   if (k.vertex && t->options.clip_planes &&
       (k.fragment || t->bindings.has_clip_distances || t->part & ARB_PART_NO_VARYINGS))
      add_clipping(&k);

   if (k.fragment)
      feed_fragment_shader(&k);
   else if (k.vertex && !(t->part & ARB_PART_NO_VARYINGS))
      feed_absent_stage(&k);
   if (k.vertex)
      arb_route_attributes(t);
}
