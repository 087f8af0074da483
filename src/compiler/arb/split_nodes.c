/*
 * Gathers a graph's scalars into nodes, much as packing will gather them into instructions, and
 * guesses what each costs. Compiling a pass is what decides whether it fits.
 */
#include "compiler/arb/split.h"

enum { NEARBY_NODES = 48 }; /* how far back the other components of a vector operation may be */

/* On a chip that can issue one beside a vector instruction. */
#define PAIRED_SCALAR_WORK 0.7f
/* Steers a cut clear of coordinates, which would spoil the level of detail along edges. */
#define SAVED_COORDINATE_WORK 3.0f

/* A node, with what only the making of it needs. Each step is later than those that it reads. */
struct draft {
   struct node node;
   unsigned origin, depth, rows;
   unsigned next_operand;
   bool is_met;
};

struct gatherer {
   struct remainder *r;
   struct arena *arena;
   const struct arb_unit *unit;
   struct draft **of_value, **of_loop; /* by id, and by index */
   uint8_t *other_uses;                /* by id: whether anything but a sum reads it */
   VECTOR(struct draft *) drafts;
};

/* ---- Work ---- */

static const struct {
   uint8_t opcode; /* whose expansion it has */
   uint8_t extra;  /* instructions beyond that one */
   bool is_free, is_scalar;
} operations[SSA_OP_COUNT] = {
   [SSA_NEG] = {.is_free = true},
   [SSA_INEG] = {.is_free = true},
   [SSA_NOT] = {.is_free = true},
   [SSA_SATURATE] = {.is_free = true},
   [SSA_I2F] = {.is_free = true},
   [SSA_U2F] = {.is_free = true},
   [SSA_B2F] = {.is_free = true},
   [SSA_B2I] = {.is_free = true},
   [SSA_TABLE] = {.is_free = true},
   [SSA_RESULT] = {.is_free = true},
   [SSA_FLOOR] = {.opcode = ARB_FLR},
   [SSA_MIX] = {.opcode = ARB_LRP},
   [SSA_LT] = {.opcode = ARB_SLT},
   [SSA_GE] = {.opcode = ARB_SGE},
   [SSA_EQ] = {.extra = 2},
   [SSA_IEQ] = {.extra = 2},
   [SSA_DIV] = {.extra = 1},
   [SSA_F2I] = {.opcode = ARB_FLR, .extra = 2},
   [SSA_IDIV] = {.opcode = ARB_FLR, .extra = 5},
   [SSA_RCP] = {.is_scalar = true},
   [SSA_RSQ] = {.opcode = ARB_RSQ, .is_scalar = true},
   [SSA_SQRT] = {.extra = 1, .is_scalar = true},
   [SSA_EXP2] = {.is_scalar = true},
   [SSA_LOG2] = {.is_scalar = true},
   [SSA_POW] = {.opcode = ARB_POW, .is_scalar = true},
   [SSA_SIN] = {.opcode = ARB_SIN, .is_scalar = true},
   [SSA_COS] = {.opcode = ARB_COS, .is_scalar = true},
   [SSA_DOT3] = {.is_scalar = true},
   [SSA_DOT4] = {.is_scalar = true},
};

static bool takes_in_product(const struct gatherer *k, const struct ssa_value *sum)
{
   for (unsigned i = 0; sum->op == SSA_ADD && i < 2; i++) {
      const struct ssa_value *term = sum->operands[i];
      term = term->op == SSA_NEG ? term->operands[0] : term;
      if (term->op == SSA_MUL && k->of_value[term->id] && !k->other_uses[term->id])
         return true;
   }
   return false;
}

static float operation_work(const struct gatherer *k, const struct ssa_value *v)
{
   if (operations[v->op].is_free || (v->op == SSA_ABS && k->unit->has_abs) ||
       takes_in_product(k, v))
      return 0;
   if (v->op == SSA_PICK)
      return 2.0f * (float)v->operands[1]->operand_count;
   return (float)(1 + operations[v->op].extra + k->unit->expansions[operations[v->op].opcode]);
}

static float arithmetic_work(const struct gatherer *k, const struct node *node)
{
   const struct ssa_value *v = node->values[0];
   float work = operation_work(k, v);
   bool is_dot = v->op == SSA_DOT3 || v->op == SSA_DOT4;
   bool is_scalar = operations[v->op].is_scalar;
   if (k->unit->issues_pairs && !is_dot && (is_scalar || node->value_count == 1))
      work *= PAIRED_SCALAR_WORK;
   if (v->op == SSA_MUL && v->operands[0]->op == SSA_INPUT &&
       v->operands[0]->detail.index / 4 == VARYING_POSITION)
      work += k->unit->position.instructions;
   return is_scalar ? work * (float)node->value_count : work;
}

/* Units get dearer as the targets take more of them. */
static float price_unit(const struct remainder *r)
{
   enum { USUAL_UNITS = 16 };
   const float least = 0.2f, most = 6;
   unsigned units = r->t->profile.texture_image_units, taken = 0;
   VECTOR_FOREACH (v, &r->g->values)
      taken += (*v)->is_live && (*v)->op == SSA_SAMPLER;
   float share = (float)taken / (float)(units ? units : USUAL_UNITS);
   return least + most * share * share;
}

static void describe_lookup(const struct gatherer *k, struct node *node, const struct ssa_value *v)
{
   const struct translation *t = k->r->t;
   const struct arb_unit *unit = k->unit;
   unsigned sampler = v->operands[SSA_TEXTURE_SAMPLER]->detail.index;
   node->sampler = (int)sampler;
   node->level = v->detail.lookup.level;
   /* Lookups are free where they have a limit of their own, but have to count as progress. */
   node->work = unit->issues_pairs ? 0.5f : 1;
   node->work += v->detail.lookup.shadow ? (float)unit->shadow.instructions : 0;
   if (v->detail.lookup.target == ARBSL_TEXTURE_RECTANGLE)
      node->work += unit->rectangle.instructions;
   if (sampler < first_scratch_sampler(t) && t->uniforms[sampler].u < 32 &&
       t->request.wrapped_units >> t->uniforms[sampler].u & 1)
      node->work += unit->wrapped.instructions;
}

/* ---- Gathering ---- */

static bool needs_instruction(const struct translation *t, const struct ssa_value *v)
{
   return !ssa_ops[v->op].is_leaf && (!arb_is_uniform(v) || t->options.no_precompute);
}

static struct draft *new_draft(struct gatherer *k)
{
   struct draft *draft = ARENA_NEW(k->arena, struct draft);
   draft->node.sampler = -1;
   VECTOR_PUSH(k->arena, &k->drafts, draft);
   return draft;
}

static void come_after_operands(const struct gatherer *k, struct draft *draft,
                                const struct ssa_value *v)
{
   for (unsigned i = 0; i < v->operand_count; i++) {
      const struct draft *operand = k->of_value[v->operands[i]->id];
      if (!operand || operand == draft || operand->origin < draft->origin)
         continue;
      draft->depth = MAX2(operand->origin == draft->origin ? draft->depth : 0, operand->depth + 1);
      draft->origin = operand->origin;
   }
}

static struct draft *find_step(struct gatherer *k, struct ssa_value *v)
{
   struct draft key = {.origin = v->origin};
   come_after_operands(k, &key, v);
   for (unsigned i = k->drafts.count, left = NEARBY_NODES; v->op != SSA_TEXTURE && i-- && left--;) {
      struct draft *near = k->drafts.items[i];
      if (near->origin == key.origin && near->depth == key.depth && near->node.value_count &&
          near->node.values[0]->op == v->op && !(near->rows >> v->row & 1))
         return near;
   }
   struct draft *draft = new_draft(k);
   draft->origin = key.origin;
   draft->depth = key.depth;
   return draft;
}

static struct draft *add_to_loop(struct gatherer *k, const struct ssa_value *v)
{
   const struct ssa_loop *loop = v->loop;
   while (loop->parent)
      loop = loop->parent;
   struct draft **draft = &k->of_loop[loop->index];
   *draft = *draft ? *draft : new_draft(k);
   come_after_operands(k, *draft, v);
   (*draft)->node.work += v->row ? 0 : operation_work(k, v);
   return *draft;
}

static void add_operand(struct gatherer *k, struct node *reader, struct draft *operand)
{
   if (!operand || &operand->node == reader)
      return;
   VECTOR_FOREACH (known, &reader->operands)
      if (*known == &operand->node)
         return;
   VECTOR_PUSH(k->arena, &reader->operands, &operand->node);
   operand->node.reader_count++;
}

static void gather(struct gatherer *k, struct ssa_value *v)
{
   struct draft *draft = k->of_value[v->id] = v->loop              ? add_to_loop(k, v)
                                              : v->op == SSA_TEXEL ? k->of_value[v->operands[0]->id]
                                                                   : find_step(k, v);
   for (unsigned i = 0; i < v->operand_count; i++) {
      const struct ssa_value *operand = v->operands[i];
      add_operand(k, &draft->node, k->of_value[operand->id]);
      k->other_uses[operand->id] |= v->op != SSA_ADD && v->op != SSA_NEG;
   }
   if (v->loop)
      return;
   if (v->op == SSA_TEXTURE) {
      describe_lookup(k, &draft->node, v);
   } else {
      draft->node.values[draft->node.value_count++] = v;
      draft->rows |= 1u << v->row;
   }
}

/* What a phi takes from the last iteration may come later in the graph, or outside the loop. */
static void add_later_operands(struct gatherer *k, const struct ssa_value *phi)
{
   struct node *loop = &k->of_value[phi->id]->node;
   add_operand(k, loop, k->of_value[phi->operands[1]->id]);
   add_operand(k, loop, k->of_value[phi->loop->again->id]);
}

/* ---- Prices ---- */

static void price_saving(const struct remainder *r, struct node *node)
{
   float steering_work = 0;
   node->must_stay = !node->value_count || node->values[0]->origin <= r->last_load_origin;
   for (unsigned i = 0; i < node->value_count; i++) {
      const struct value_needs *needs = &r->needs[node->values[i]->id];
      struct error_budget budget = r->budget;
      const struct encoding_info *encoding =
         &encodings[choose_encoding(r->t, node->values[i], needs, &budget)];
      node->must_stay |= needs->must_stay;
      node->channels += encoding->channels;
      node->pieces[encoding->channels]++;
      node->write_work = MAX2(node->write_work, encoding->write_work);
      node->read_work = MAX2(node->read_work, encoding->read_work);
      steering_work = needs->steered_units ? SAVED_COORDINATE_WORK : steering_work;
   }
   unsigned targets = (node->channels + 3) / 4;
   node->read_work = node->read_work * (float)targets + steering_work;
   if (node->channels <= 4) {
      memset(node->pieces, 0, sizeof node->pieces);
      node->pieces[node->channels] = 1;
   }
}

/* ---- Order ---- */

/* Its operands are finished. */
static void finish(const struct gatherer *k, struct node *node)
{
   VECTOR_FOREACH (operand, &node->operands) {
      node->height = MAX2(node->height, (*operand)->height + 1);
      node->phase = MAX2(node->phase, (*operand)->phase);
   }
   node->has_own_coordinate = node->sampler >= 0 && node->operands.count;
   node->phase = MAX2(node->phase + node->has_own_coordinate, 1);
   if (node->sampler < 0 && node->value_count)
      node->work = arithmetic_work(k, node);
   price_saving(k->r, node);
}

static void put_highest_first(struct node *node)
{
   struct node **list = node->operands.items;
   for (unsigned end = 1; end < node->operands.count; end++) {
      for (unsigned i = end; i && list[i]->height > list[i - 1]->height; i--) {
         struct node *higher = list[i];
         list[i] = list[i - 1];
         list[i - 1] = higher;
      }
   }
}

/* Lists all that the root depends on, and calls `leave` for each node after its operands. */
static void walk(struct gatherer *k, struct draft *root,
                 void (*leave)(const struct gatherer *k, struct node *node))
{
   node_list *order = &k->r->nodes;
   VECTOR(struct draft *) path = {0};
   VECTOR_FOREACH (draft, &k->drafts) {
      (*draft)->is_met = false;
      (*draft)->next_operand = 0;
   }
   *order = (node_list){0};
   root->next_operand = 0;
   VECTOR_PUSH(k->arena, &path, root);
   while (path.count) {
      struct draft *draft = VECTOR_LAST(&path);
      if (draft->next_operand < draft->node.operands.count) {
         struct draft *operand = (struct draft *)draft->node.operands.items[draft->next_operand++];
         if (!operand->is_met)
            VECTOR_PUSH(k->arena, &path, operand);
         operand->is_met = true;
      } else if (--path.count) {
         if (leave)
            leave(k, &draft->node);
         draft->node.index = order->count;
         VECTOR_PUSH(k->arena, order, &draft->node);
      }
   }
}

void find_nodes(struct remainder *r)
{
   struct ssa_graph *g = r->g;
   struct arena *arena = g->c->scratch;
   struct gatherer k = {
      .r = r,
      .arena = arena,
      .unit = &r->t->stages[ARBSL_STAGE_FRAGMENT].unit,
      .of_value = ARENA_ARRAY(arena, struct draft *, g->values.count),
      .of_loop = ARENA_ARRAY(arena, struct draft *, g->loops.count),
      .other_uses = ARENA_ARRAY(arena, uint8_t, g->values.count),
   };
   r->unit_work = price_unit(r);
   r->needs = find_value_needs(r->t, g);
   VECTOR_FOREACH (v, &g->values)
      if ((*v)->is_live && needs_instruction(r->t, *v))
         gather(&k, *v);
   VECTOR_FOREACH (v, &g->values)
      if ((*v)->is_live && (*v)->op == SSA_PHI)
         add_later_operands(&k, *v);
   struct draft root = {0};
   VECTOR_FOREACH (output, &g->outputs)
      if (*output)
         add_operand(&k, &root.node, k.of_value[(*output)->id]);
   VECTOR_FOREACH (node, &root.node.operands)
      (*node)->is_output = true;

   /* The longest way first leaves the fewest values waiting. */
   walk(&k, &root, finish);
   put_highest_first(&root.node);
   VECTOR_FOREACH (node, &r->nodes)
      put_highest_first(*node);
   walk(&k, &root, NULL);
}
