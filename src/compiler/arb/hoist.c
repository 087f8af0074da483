/*
 * Moves what is linear in the varyings into the vertex stage, where interpolation gives the same
 * values. That saves its arithmetic, and for a texture coordinate often an indirection.
 */
#include "compiler/arb/backend.h"
#include "compiler/ssa/pass.h"
#include "compiler/ssa/tolerance.h"

enum {
   COORDINATES = SSA_TEXTURE_Q - SSA_TEXTURE_S + 1,
   MAX_SLOTS = 64,      /* the bits of a mask; later ones are left alone */
   MAX_CANDIDATES = 48, /* far more than there is room for */
   NEARBY_SITES = 8,    /* how far back the other components of a vector operation may be */
   MAX_WORK = 100,
   FOG_SCALE_OFFSET = 7,
};

struct linear {
   bool is_linear;
   uint8_t work;   /* about how many instructions it takes */
   uint64_t slots; /* of the varyings that it reads */
};

/* The linear values that one operand of a vector operation reads. They would share a slot. */
struct site {
   unsigned origin, op, side;
   struct ssa_value *values[4]; /* a coordinate's are in their own places, with NULL between */
   unsigned size, gain;
   bool is_coordinate, is_hoisted;
   uint64_t slots;
   struct site *cover; /* itself or another that has all of its values; NULL if it is to stay */
   unsigned slot;
};

struct hoister {
   struct translation *t;
   struct ssa_graph *g;
   const uint8_t *tolerances;
   struct linear *linear; /* by id */
   struct site ***reads;  /* by id and operand; a list may be NULL */
   struct site **outputs; /* by component */
   VECTOR(struct site *) sites, candidates;
   const struct ssa_value **inputs;
   unsigned input_count;
};

/* ---- What is linear ---- */

static bool is_coefficient(const struct ssa_value *v)
{
   return v->rate < SSA_RATE_VARYING;
}

static bool is_linear_operation(const struct ssa_value *v)
{
   value_list s = v->operands;
   if (is_coefficient(v))
      return true;
   switch ((enum ssa_op)v->op) {
   case SSA_NEG:
   case SSA_ADD:
      return true;
   case SSA_MIX:
      return is_coefficient(s[2]);
   case SSA_SELECT:
      return is_coefficient(s[0]);
   case SSA_DIV:
      return is_coefficient(s[1]);
   case SSA_MUL:
   case SSA_DOT3:
   case SSA_DOT4:
      for (unsigned i = 0, half = v->operand_count / 2; i < half; i++)
         if (!is_coefficient(s[i]) && !is_coefficient(s[half + i]))
            return false;
      return true;
   default:
      return false;
   }
}

static struct ssa_value *without_sign(struct ssa_value *v)
{
   return v->op == SSA_NEG ? v->operands[0] : v;
}

static bool is_product(struct ssa_value *v)
{
   return without_sign(v)->op == SSA_MUL && v->rate > SSA_RATE_UNIFORM;
}

static struct linear find_linear(const struct hoister *h, const struct ssa_value *v)
{
   if (v->rate <= SSA_RATE_UNIFORM || v->op == SSA_STATE)
      return (struct linear){.is_linear = true};
   if (v->op == SSA_INPUT) {
      unsigned slot = v->detail.index / 4;
      bool is_linear = slot < MAX_SLOTS && v->type == TYPE_FLOAT && arb_is_interpolated(h->t, slot);
      return (struct linear){.is_linear = is_linear, .slots = is_linear ? 1ull << slot : 0};
   }
   /* A number that is the same at all vertices does not interpolate to quite itself. */
   enum ssa_tolerance limit = is_coefficient(v) ? SSA_TOLERATES_FACTORS : SSA_TOLERATES_NONE;
   if (h->tolerances[v->id] > limit || !is_linear_operation(v))
      return (struct linear){0};

   struct linear result = {.is_linear = true};
   unsigned work = 0;
   for (unsigned i = 0; i < v->operand_count; i++) {
      const struct linear *operand = &h->linear[v->operands[i]->id];
      if (!operand->is_linear)
         return (struct linear){0};
      work += operand->work;
      result.slots |= operand->slots;
   }
   bool is_fused = v->op == SSA_ADD && (is_product(v->operands[0]) || is_product(v->operands[1]));
   result.work = (uint8_t)MIN2(work + (v->op != SSA_NEG && !is_fused), MAX_WORK);
   return result;
}

/* ---- Where it is read ---- */

static int lane_of(const struct site *site, const struct ssa_value *v)
{
   for (int lane = 0; lane < 4; lane++)
      if (site->values[lane] == v)
         return lane;
   return -1;
}

static struct site *new_site(struct hoister *h, struct site site)
{
   VECTOR_PUSH(h->g->c->scratch, &h->sites, arena_copy(h->g->c->scratch, &site, sizeof site));
   return VECTOR_LAST(&h->sites);
}

static void put(const struct hoister *h, struct site *site, unsigned lane, struct ssa_value *v,
                unsigned gain)
{
   site->values[lane] = v;
   site->size = MAX2(site->size, lane + 1);
   site->slots |= h->linear[v->id].slots;
   site->gain = MAX2(site->gain, gain);
}

/* NULL unless the value is linear, and is not for the CPU. */
static struct site *note_read(struct hoister *h, struct site key, struct ssa_value *v,
                              bool would_fuse)
{
   v = without_sign(v);
   if (!h->linear[v->id].is_linear || v->rate <= SSA_RATE_UNIFORM || v->op == SSA_STATE ||
       v->type != TYPE_FLOAT || v->op == SSA_TABLE)
      return NULL;
   struct site *site = NULL;
   for (unsigned i = h->sites.count, left = NEARBY_SITES; !site && i-- && left--;) {
      struct site *near = h->sites.items[i];
      if (near->origin == key.origin && near->op == key.op && near->side == key.side &&
          (near->size < 4 || lane_of(near, v) >= 0))
         site = near;
   }
   site = site ? site : new_site(h, key);
   unsigned work = h->t->plan.optimises ? h->linear[v->id].work : 0;
   if (lane_of(site, v) < 0)
      put(h, site, site->size, v,
          work - (work && (key.op == SSA_SATURATE || (would_fuse && is_product(v)))));
   return site;
}

static bool note_coordinate(struct hoister *h, const struct ssa_value *lookup, struct site **reads)
{
   value_list s = &lookup->operands[SSA_TEXTURE_S];
   for (unsigned i = 0; i < COORDINATES; i++)
      if (!h->linear[s[i]->id].is_linear)
         return false;
   struct site *site = new_site(h, (struct site){.op = SSA_TEXTURE, .is_coordinate = true});
   bool minds_swizzles = h->t->stages[ARBSL_STAGE_FRAGMENT].unit.needs_plain_coordinates;
   for (unsigned i = 0; i < COORDINATES; i++) {
      if (s[i]->op == SSA_CONSTANT)
         continue;
      bool is_swizzled = s[i]->op == SSA_INPUT && s[0]->op == SSA_INPUT &&
                         s[i]->detail.index != (s[0]->detail.index & ~3u) + i;
      bool needs_instruction =
         s[i]->op == SSA_INPUT ? is_swizzled && minds_swizzles : !is_coefficient(s[i]);
      put(h, site, i, s[i], needs_instruction ? 1 + MAX2(h->linear[s[i]->id].work, 1) : 0);
      reads[SSA_TEXTURE_S + i] = site;
   }
   return true;
}

static void note_operands(struct hoister *h, const struct ssa_value *v)
{
   bool reads_linear = false;
   for (unsigned i = 0; i < v->operand_count; i++)
      reads_linear |= h->linear[v->operands[i]->id].is_linear;
   if (!reads_linear)
      return;
   struct site **reads = h->reads[v->id] =
      ARENA_ARRAY(h->g->c->scratch, struct site *, v->operand_count);
   bool has_coordinate = v->op == SSA_TEXTURE && note_coordinate(h, v, reads);
   bool is_dot = v->op == SSA_DOT3 || v->op == SSA_DOT4;
   for (unsigned i = has_coordinate ? SSA_TEXTURE_LOD : 0; i < v->operand_count; i++) {
      struct site key = {.origin = v->origin, .op = v->op};
      key.side = is_dot ? 2 * i / v->operand_count : v->op == SSA_TEXTURE ? 0 : i;
      bool would_fuse = v->op == SSA_ADD && !is_product(v->operands[!i]);
      reads[i] = note_read(h, key, v->operands[i], would_fuse);
      /* The next value of a phi comes later than the phi, so cannot be replaced there. */
      if (reads[i] && v->op == SSA_PHI)
         reads[i]->gain = 0;
   }
}

static void find_sites(struct hoister *h)
{
   VECTOR_FOREACH (v, &h->g->values)
      if ((*v)->is_live)
         h->linear[(*v)->id] = find_linear(h, *v);
   VECTOR_FOREACH (v, &h->g->values)
      if ((*v)->is_live && !h->linear[(*v)->id].is_linear)
         note_operands(h, *v);
   for (unsigned i = 0; i < h->g->outputs.count; i++)
      if (h->g->outputs.items[i])
         h->outputs[i] = note_read(h, (struct site){.op = SSA_OP_COUNT, .side = i / 4},
                                   h->g->outputs.items[i], false);
}

/* ---- What there is room for ---- */

static bool covers(const struct site *a, const struct site *b)
{
   if (b->is_coordinate)
      return !memcmp(a->values, b->values, sizeof a->values);
   if (b->size == 1)
      return lane_of(a, b->values[0]) >= 0;
   return !memcmp(a->values, b->values, b->size * sizeof(struct ssa_value *));
}

static void offer(struct hoister *h, struct site *site)
{
   VECTOR_FOREACH (other, &h->candidates)
      if (!site->cover && covers(*other, site))
         site->cover = *other;
   if (site->cover || !site->gain || h->candidates.count == MAX_CANDIDATES)
      return;
   site->cover = site;
   site->is_hoisted = true;
   VECTOR_PUSH(h->g->c->scratch, &h->candidates, site);
}

/* Coordinates first and then the widest, since those may cover the others. */
static void find_candidates(struct hoister *h)
{
   VECTOR_FOREACH (site, &h->sites)
      if ((*site)->is_coordinate)
         offer(h, *site);
   for (unsigned size = 4; size; size--)
      VECTOR_FOREACH (site, &h->sites)
         if (!(*site)->is_coordinate && (*site)->size == size)
            offer(h, *site);
}

/* How many slots there are of each size. A coordinate has to start a set. */
struct demand {
   unsigned coordinates[5], others[5];
};

static unsigned count_sets(struct demand demand)
{
   unsigned sets = 0, with_room[5] = {0};
   for (unsigned size = 1; size <= 4; size++) {
      sets += demand.coordinates[size];
      with_room[4 - size] += demand.coordinates[size];
   }
   for (unsigned size = 4; size; size--) {
      for (unsigned n = demand.others[size]; n--;) {
         unsigned room = size;
         while (room < 4 && !with_room[room])
            room++;
         sets += room == 4;
         with_room[room]--;
         with_room[room - size]++;
      }
   }
   return sets;
}

static bool is_hoisted(const struct site *site)
{
   return site && site->cover && site->cover->is_hoisted;
}

/* `fixed` is what the sites that cannot move read, and `sampled` which of that is coordinates. */
static unsigned count_needed_sets(const struct hoister *h, uint64_t fixed, uint64_t sampled)
{
   struct demand demand = {0};
   VECTOR_FOREACH (item, &h->candidates) {
      const struct site *site = *item;
      if (site->is_hoisted)
         (site->is_coordinate ? demand.coordinates : demand.others)[site->size]++;
      else
         fixed |= site->slots;
   }
   for (unsigned slot = VARYING_POINT_COORD; slot < h->input_count / 4; slot++) {
      unsigned size = 0;
      for (unsigned i = 0; i < 4; i++)
         size += h->inputs[4 * slot + i] != NULL;
      if (slot >= MAX_SLOTS || !arb_is_interpolated(h->t, slot))
         demand.others[size ? 4 : 0]++;
      else if (fixed >> slot & 1)
         (sampled >> slot & 1 ? demand.coordinates : demand.others)[size]++;
   }
   demand.others[4] += !!h->t->options.clip_planes + (h->t->options.clip_planes > 0xf);
   return count_sets(demand) + arb_count_hidden_sets(h->t, h->inputs);
}

/* Starts from all, since a varying's own slot is free only once all of its readers have moved. */
static bool choose_sites(struct hoister *h)
{
   uint64_t fixed = 0, sampled = 0;
   VECTOR_FOREACH (site, &h->sites) {
      fixed |= (*site)->cover ? 0 : (*site)->slots;
      sampled |= !(*site)->cover && (*site)->is_coordinate ? (*site)->slots : 0;
   }
   unsigned left = h->candidates.count, room = h->t->profile.texture_coords;
   for (; left && count_needed_sets(h, fixed, sampled) > room; left--) {
      struct site *poorest = NULL;
      VECTOR_FOREACH (site, &h->candidates)
         if ((*site)->is_hoisted &&
             (!poorest || (*site)->gain * poorest->size <= poorest->gain * (*site)->size))
            poorest = *site;
      INVARIANT(poorest);
      poorest->is_hoisted = false;
   }
   /* What was given up may fit in the gaps. */
   VECTOR_FOREACH (site, &h->candidates) {
      if ((*site)->is_hoisted || !left)
         continue;
      (*site)->is_hoisted = true;
      (*site)->is_hoisted = count_needed_sets(h, fixed, sampled) <= room;
   }
   return left;
}

/* ---- Moving it ---- */

static struct ssa_value *copy_plainly(struct ssa_graph *vertex, const struct ssa_value *v,
                                      struct ssa_value **operands)
{
   if (v->op != SSA_INPUT)
      return ssa_copy(vertex, v, operands);
   struct ssa_value *written = ssa_output(vertex, v->detail.index);
   return written ? written : ssa_float(vertex, 0);
}

static bool may_overflow(const struct ssa_value *v)
{
   if (v->op == SSA_STATE)
      return v->detail.state.uniform == STATE_FOG && v->detail.state.offset == FOG_SCALE_OFFSET;
   return v->op == SSA_RCP || v->op == SSA_RSQ || v->op == SSA_LOG2 || v->op == SSA_EXP2 ||
          v->op == SSA_POW;
}

/* Inf interpolates to NaN. The CPU cannot guard what depends on state, so that takes a clamp. */
static struct ssa_value *copy_guarded(struct ssa_graph *vertex, const struct ssa_value *v,
                                      struct ssa_value **operands)
{
   for (unsigned i = 0; i < v->operand_count && !arb_is_uniform(v); i++)
      operands[i] = arb_finite(vertex, operands[i]);
   struct ssa_value *copy = copy_plainly(vertex, v, operands);
   return v->rate == SSA_RATE_STATE && may_overflow(v) ? arb_clamp_to_huge(vertex, copy) : copy;
}

static void copy_to_vertex_stage(struct hoister *h)
{
   struct ssa_graph *vertex = h->t->stages[ARBSL_STAGE_VERTEX].g;
   unsigned first_slot = (MAX2(h->input_count, vertex->outputs.count) + 3) / 4;
   VECTOR(struct ssa_value *) values = {0};
   VECTOR_FOREACH (site, &h->candidates) {
      (*site)->slot = first_slot + values.count / 4;
      for (unsigned lane = 0; lane < 4 && (*site)->is_hoisted; lane++)
         VECTOR_PUSH(h->g->c->scratch, &values, (*site)->values[lane]);
   }
   /* Unless the plan optimises these are coordinates, which Inf spoils anyway. */
   struct ssa_import import = {
      .from = h->g, .to = vertex, .copy = h->t->plan.optimises ? copy_guarded : copy_plainly};
   ssa_import(&import, values.items, values.count);
   for (unsigned i = 0; i < values.count; i++)
      ssa_set_output(vertex, 4 * first_slot + i, values.items[i]);
}

static struct ssa_value *read_site(struct ssa_graph *g, const struct site *site,
                                   struct ssa_value *v)
{
   unsigned lane = (unsigned)lane_of(site->cover, without_sign(v));
   struct ssa_value *input = ssa_input(g, TYPE_FLOAT, 4 * site->cover->slot + lane);
   return v->op == SSA_NEG ? SSA(g, NEG, input) : input;
}

static struct ssa_value *replace_operands(struct ssa_rewriter *r, const struct ssa_value *v)
{
   struct site *const *reads = ((const struct hoister *)r->data)->reads[v->id];
   for (unsigned i = 0; reads && i < v->operand_count; i++) {
      if (!is_hoisted(reads[i]))
         continue;
      r->operands[i] =
         reads[i]->is_coordinate
            ? ssa_input(r->g, TYPE_FLOAT, 4 * reads[i]->cover->slot + i - SSA_TEXTURE_S)
            : read_site(r->g, reads[i], v->operands[i]);
   }
   return NULL;
}

static struct ssa_value *replace_output(struct ssa_rewriter *r, unsigned component)
{
   const struct site *site = ((const struct hoister *)r->data)->outputs[component];
   return is_hoisted(site) ? read_site(r->g, site, r->old->outputs.items[component]) : NULL;
}

bool arb_hoist(struct translation *t)
{
   static const struct ssa_pass pass = {
      .name = "hoist", .rewrite = replace_operands, .output = replace_output};
   struct arena *arena = t->c->scratch;
   struct ssa_graph *g = t->stages[ARBSL_STAGE_FRAGMENT].g;
   struct hoister h = {
      .t = t,
      .g = g,
      .linear = ARENA_ARRAY(arena, struct linear, g->values.count),
      .reads = ARENA_ARRAY(arena, struct site **, g->values.count),
      .outputs = ARENA_ARRAY(arena, struct site *, g->outputs.count),
   };
   h.inputs = arb_find_inputs(g, &h.input_count);
   h.tolerances = ssa_find_tolerances(g);
   find_sites(&h);
   find_candidates(&h);
   if (!choose_sites(&h))
      return false;
   copy_to_vertex_stage(&h);
   t->stages[ARBSL_STAGE_FRAGMENT].g = ssa_run_pass(g, &pass, &h);
   return true;
}
