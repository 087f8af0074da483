/* Makes the graphs on the two sides of a cut. */
#include "compiler/arb/split.h"
#include "compiler/ssa/pass.h"

/* ---- Placing values in targets ---- */

struct planner {
   const struct remainder *r;
   struct saving saving;
   VECTOR(unsigned) taken; /* by target: how many channels */
};

/* Values that go side by side in one target. */
struct piece {
   struct saved_value values[4];
   unsigned count, channels;
};

typedef VECTOR(struct piece) piece_list;

static void add_pieces(struct planner *k, const struct node *node, piece_list *pieces)
{
   struct arena *arena = k->r->g->c->scratch;
   VECTOR_PUSH(arena, pieces, {0});
   for (unsigned i = 0; i < node->value_count; i++) {
      struct ssa_value *v = node->values[i];
      enum encoding encoding = choose_encoding(k->r->t, v, &k->r->needs[v->id], &k->saving.budget);
      if (VECTOR_LAST(pieces).channels + encodings[encoding].channels > 4)
         VECTOR_PUSH(arena, pieces, {0});
      struct piece *piece = &VECTOR_LAST(pieces);
      piece->values[piece->count++] = (struct saved_value){.value = v, .encoding = encoding};
      piece->channels += encodings[encoding].channels;
   }
}

static void place_piece(struct planner *k, struct piece *piece)
{
   struct arena *arena = k->r->g->c->scratch;
   unsigned target = 0;
   while (target < k->taken.count && k->taken.items[target] + piece->channels > 4)
      target++;
   if (target == k->taken.count)
      VECTOR_PUSH(arena, &k->taken, 0);
   /* Of the swizzles that bring z and w to the front, a chip may have only .wz. */
   bool reverses = k->taken.items[target] == 2 && piece->count == 2 &&
                   k->r->t->stages[ARBSL_STAGE_FRAGMENT].unit.swizzles;
   for (unsigned i = 0; i < piece->count; i++) {
      struct saved_value saved = piece->values[reverses ? 1 - i : i];
      saved.target = k->saving.first_target + target;
      saved.channel = k->taken.items[target];
      k->taken.items[target] += encodings[saved.encoding].channels;
      VECTOR_PUSH(arena, &k->saving.values, saved);
   }
}

struct saving plan_saving(const struct remainder *r, const struct cut *cut, unsigned first_target)
{
   struct planner k = {.r = r, .saving = {.first_target = first_target, .budget = r->budget}};
   piece_list pieces = {0};
   VECTOR_FOREACH (node, &cut->nodes)
      add_pieces(&k, *node, &pieces);
   for (unsigned channels = 4; channels; channels--)
      VECTOR_FOREACH (piece, &pieces)
         if (piece->channels == channels)
            place_piece(&k, piece);
   k.saving.target_count = k.taken.count;
   return k.saving;
}

/* ---- Passes that draw ---- */

static struct ssa_value *keep_value(struct ssa_rewriter *r, const struct ssa_value *v)
{
   (void)r, (void)v;
   return NULL;
}

/* A graph with those outputs, and with no more of the remainder than they need. */
static struct ssa_graph *extract(const struct remainder *r, value_list outputs, unsigned count)
{
   static const struct ssa_pass pass = {.name = "extract", .rewrite = keep_value};
   struct ssa_graph view = *r->g;
   memset(&view.outputs, 0, sizeof view.outputs);
   for (unsigned i = 0; i < count; i++)
      ssa_set_output(&view, i, outputs[i]);
   ssa_mark_live(&view);
   struct ssa_graph *g = ssa_run_pass(&view, &pass, NULL);
   ssa_mark_live(r->g);
   return g;
}

static struct ssa_value *as_float(struct ssa_graph *g, struct ssa_value *v)
{
   return v->type == TYPE_FLOAT ? v : ssa_apply(g, v->type == TYPE_BOOL ? SSA_B2F : SSA_I2F, &v);
}

struct ssa_graph *make_saving_graph(const struct remainder *r, const struct saving *saving,
                                    unsigned first, unsigned count)
{
   struct ssa_value *outputs[FIRST_KILL] = {0};
   const struct saved_value *writers[FIRST_KILL] = {0};
   unsigned first_slot = count > 1 ? FRAGMENT_DATA : FRAGMENT_COLOR;
   VECTOR_FOREACH (saved, &saving->values) {
      if (saved->target < first || saved->target >= first + count)
         continue;
      unsigned output = 4 * (first_slot + saved->target - first) + saved->channel;
      outputs[output] = saved->value;
      writers[output] = saved;
   }
   struct ssa_graph *g = extract(r, outputs, FIRST_KILL);
   for (unsigned output = 0; output < FIRST_KILL; output++) {
      if (!writers[output])
         continue;
      const struct encoding_info *encoding = &encodings[writers[output]->encoding];
      struct ssa_value *channels[4];
      ssa_begin_row(g, output % 4);
      g->position = writers[output]->value->position;
      encoding->write(g, as_float(g, ssa_output(g, output)), writers[output]->value->range,
                      channels);
      for (unsigned i = 0; i < encoding->channels; i++)
         ssa_set_output(g, output + i, channels[i]);
   }
   ssa_finish_pass(g, "save", 0);
   return g;
}

struct ssa_graph *make_buffer_graph(const struct remainder *r, unsigned buffer)
{
   unsigned count = MAX2(r->g->outputs.count, FIRST_KILL);
   struct ssa_value **outputs = ARENA_ARRAY(r->g->c->scratch, struct ssa_value *, count);
   for (unsigned i = 0; i < count; i++)
      outputs[i] = i < 4 ? ssa_output(r->g, 4 * (FRAGMENT_DATA + buffer) + i)
                   : i < 4 * FRAGMENT_DATA || i >= FIRST_KILL ? ssa_output(r->g, i)
                                                              : NULL;
   return extract(r, outputs, count);
}

/* ---- The remainder ---- */

struct loader {
   const struct remainder *r;
   const struct saving *saving;
   struct ssa_value **loads; /* by old id; NULL until the first value is copied */
   unsigned last_origin;     /* of the loads. Those of all other values move up by as much. */
};

static struct ssa_value *read_target(struct ssa_graph *g, unsigned sampler)
{
   struct ssa_value *zero = ssa_float(g, 0),
                    *operands[SSA_TEXTURE_LOD + 1] = {
                       [SSA_TEXTURE_SAMPLER] =
                          ssa_intern(g, SSA_SAMPLER, TYPE_SAMPLER,
                                     (union ssa_detail){.index = sampler}, 0, NULL),
                       [SSA_TEXTURE_R] = zero,
                       [SSA_TEXTURE_Q] = ssa_float(g, 1),
                       [SSA_TEXTURE_LOD] = zero,
                    };
   for (unsigned i = 0; i < 2; i++) {
      ssa_begin_row(g, i);
      operands[SSA_TEXTURE_S + i] = SSA(g, MUL, ssa_input(g, TYPE_FLOAT, 4 * VARYING_POSITION + i),
                                        ssa_state(g, STATE_SCRATCH_SCALE, i));
   }
   union ssa_detail detail = {0};
   detail.lookup.target = ARBSL_TEXTURE_2D;
   detail.lookup.lod = LOD_IMPLICIT;
   detail.lookup.access = TEXTURE_SAMPLE;
   ssa_begin_row(g, 0);
   return ssa_intern(g, SSA_TEXTURE, TYPE_FLOAT, detail, COUNT_OF(operands), operands);
}

static struct ssa_value *load(struct ssa_graph *g, struct ssa_value *lookup,
                              const struct saved_value *saved)
{
   const struct encoding_info *encoding = &encodings[saved->encoding];
   struct ssa_value *channels[4];
   g->row = saved->channel;
   for (unsigned i = 0; i < encoding->channels; i++)
      channels[i] = ssa_intern(g, SSA_TEXEL, TYPE_FLOAT,
                               (union ssa_detail){.index = saved->channel + i}, 1, &lookup);
   struct ssa_value *number = encoding->read(g, channels, saved->value->range);
   if (saved->value->type == TYPE_BOOL)
      return SSA(g, LT, ssa_float(g, 0.5f), number);
   return saved->value->type == TYPE_FLOAT ? number : SSA(g, F2I, number);
}

/* They come before all else, since packing goes by the order of origins. */
static void load_all(struct loader *k, struct ssa_graph *g)
{
   const struct ssa_graph before = *g;
   const struct saving *saving = k->saving;
   k->loads = ARENA_ARRAY(g->c->scratch, struct ssa_value *, k->r->g->values.count);
   g->origin = g->last_origin = 0;
   for (unsigned i = 0; i < saving->target_count; i++) {
      unsigned target = saving->first_target + i;
      struct ssa_value *lookup = read_target(g, first_scratch_sampler(k->r->t) + target);
      VECTOR_FOREACH (saved, &saving->values)
         if (saved->target == target)
            k->loads[saved->value->id] = load(g, lookup, saved);
   }
   k->last_origin = g->last_origin + 1;
   g->last_origin = before.last_origin + k->last_origin;
   g->origin = before.origin;
   g->row = before.row;
}

static struct ssa_value *replace_saved(struct ssa_rewriter *r, const struct ssa_value *v)
{
   struct loader *k = r->data;
   if (!k->loads)
      load_all(k, r->g);
   r->g->origin += k->last_origin;
   return k->loads[v->id];
}

void load_saved_values(struct remainder *r, const struct saving *saving)
{
   static const struct ssa_pass pass = {.name = "load", .rewrite = replace_saved};
   struct loader k = {.r = r, .saving = saving};
   r->g = ssa_run_pass(r->g, &pass, &k);
   r->last_load_origin += k.last_origin;
   r->budget = saving->budget;
}
