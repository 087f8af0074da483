/* Makes values, and numbers them so that equal ones are one. */
#include "compiler/ssa/ssa.h"

enum { MAX_VALUES = 2000000, SMALLEST_TABLE = 64 };

struct ssa_graph *ssa_new_graph(struct compiler *c, enum arbsl_stage stage)
{
   static const struct position nowhere;
   struct ssa_graph *g = ARENA_NEW(c->scratch, struct ssa_graph);
   g->c = c;
   g->stage = stage;
   g->position = &nowhere;
   return g;
}

struct ssa_value *ssa_append(struct ssa_graph *g, enum ssa_op op, enum type_kind type,
                             union ssa_detail detail, unsigned operand_count,
                             struct ssa_value *const *operands)
{
   if (g->values.count == MAX_VALUES)
      compiler_fail(g->c, *g->position, "the shader computes more than the limit of %d values",
                    MAX_VALUES);
   struct ssa_value *v =
      arena_alloc(g->c->scratch, 1, sizeof *v + operand_count * sizeof(struct ssa_value *));
   v->op = op;
   v->type = type;
   v->rate = ssa_ops[op].own_rate;
   v->id = g->values.count;
   v->origin = g->origin;
   g->last_origin = MAX2(g->last_origin, g->origin);
   v->row = g->row;
   v->operand_count = operand_count;
   v->detail = detail;
   v->position = g->position;
   for (unsigned i = 0; i < operand_count; i++) {
      struct ssa_value *operand = v->operands[i] = operands[i];
      v->rate = MAX2(v->rate, operand->rate);
      if (operand->loop && (!v->loop || operand->loop->depth > v->loop->depth))
         v->loop = operand->loop;
   }
   v->range = ssa_range_of(v);
   v->may_be_nan = ssa_may_be_nan(v);
   v->is_whole = ssa_is_whole(v);
   VECTOR_PUSH(g->c->scratch, &g->values, v);
   return v;
}

static uint32_t mix_hash(uint32_t hash, uint32_t word)
{
   hash = (hash ^ word) * 0x9e3779b1u;
   return hash ^ hash >> 15;
}

static void grow_table(struct ssa_graph *g, unsigned size)
{
   struct ssa_value **table = ARENA_ARRAY(g->c->scratch, struct ssa_value *, size);
   for (unsigned i = 0; i < g->table_size; i++) {
      if (!g->table[i])
         continue;
      unsigned at = g->table[i]->hash & (size - 1);
      while (table[at])
         at = (at + 1) & (size - 1);
      table[at] = g->table[i];
   }
   g->table = table;
   g->table_size = size;
}

struct ssa_graph *ssa_new_graph_like(const struct ssa_graph *old)
{
   struct ssa_graph *g = ssa_new_graph(old->c, old->stage);
   unsigned count = 0, size = SMALLEST_TABLE;
   VECTOR_FOREACH (v, &old->values)
      count += (*v)->is_live;
   g->values.capacity = count + count / 2;
   g->values.items = ARENA_ARRAY(g->c->scratch, struct ssa_value *, g->values.capacity);
   while (size < 2 * g->values.capacity)
      size *= 2;
   grow_table(g, size);
   return g;
}

static bool has_operands(const struct ssa_value *v, struct ssa_value *const *operands)
{
   if (!operands)
      return !v->operand_count;
   /* Operands keep the order in which they were first seen, which lines up a vector's lanes. */
   if (ssa_ops[v->op].commutes && v->operands[0] == operands[1] && v->operands[1] == operands[0])
      return true;
   for (unsigned i = 0; i < v->operand_count; i++)
      if (v->operands[i] != operands[i])
         return false;
   return true;
}

struct ssa_value *ssa_intern(struct ssa_graph *g, enum ssa_op op, enum type_kind type,
                             union ssa_detail detail, unsigned operand_count,
                             struct ssa_value *const *operands)
{
   while (2 * g->values.count >= g->table_size)
      grow_table(g, MAX2(4 * g->table_size, SMALLEST_TABLE));
   uint32_t hash = mix_hash(mix_hash(op << 8 | type, 0), detail.index);
   if (operand_count == 2 && ssa_ops[op].commutes)
      hash += mix_hash(hash, operands[0]->id) + mix_hash(hash, operands[1]->id);
   else
      for (unsigned i = 0; i < operand_count; i++)
         hash = mix_hash(hash, operands[i]->id);

   unsigned at = hash & (g->table_size - 1);
   for (struct ssa_value *v; (v = g->table[at]); at = (at + 1) & (g->table_size - 1))
      if (v->hash == hash && v->op == op && v->type == type && v->detail.index == detail.index &&
          v->operand_count == operand_count && has_operands(v, operands))
         return v;
   g->table[at] = ssa_append(g, op, type, detail, operand_count, operands);
   g->table[at]->hash = hash;
   return g->table[at];
}

struct ssa_value *ssa_constant(struct ssa_graph *g, enum type_kind type, union arbsl_scalar value)
{
   return ssa_intern(g, SSA_CONSTANT, type, (union ssa_detail){.constant = value}, 0, NULL);
}

struct ssa_value *ssa_float(struct ssa_graph *g, float value)
{
   return ssa_constant(g, TYPE_FLOAT, (union arbsl_scalar){.f = value});
}

struct ssa_value *ssa_int(struct ssa_graph *g, int32_t value)
{
   return ssa_constant(g, TYPE_INT, (union arbsl_scalar){.i = value});
}

struct ssa_value *ssa_bool(struct ssa_graph *g, bool value)
{
   return ssa_constant(g, TYPE_BOOL, (union arbsl_scalar){.i = value});
}

struct ssa_value *ssa_input(struct ssa_graph *g, enum type_kind type, unsigned component)
{
   return ssa_intern(g, SSA_INPUT, type, (union ssa_detail){.index = component}, 0, NULL);
}

struct ssa_value *ssa_state(struct ssa_graph *g, enum state_uniform uniform, unsigned offset)
{
   union ssa_detail detail = {.state = {(uint16_t)uniform, (uint16_t)offset}};
   return ssa_intern(g, SSA_STATE, TYPE_FLOAT, detail, 0, NULL);
}

struct ssa_value *ssa_polynomial(struct ssa_graph *g, struct ssa_value *x, unsigned count,
                                 const float *coefficients)
{
   struct ssa_value *sum = ssa_float(g, coefficients[0]);
   for (unsigned i = 1; i < count; i++)
      sum = ssa_mad(g, sum, x, ssa_float(g, coefficients[i]));
   return sum;
}

struct ssa_value *ssa_output(const struct ssa_graph *g, unsigned component)
{
   return component < g->outputs.count ? g->outputs.items[component] : NULL;
}

void ssa_set_output(struct ssa_graph *g, unsigned component, struct ssa_value *value)
{
   while (g->outputs.count <= component)
      VECTOR_PUSH(g->c->scratch, &g->outputs, NULL);
   g->outputs.items[component] = value;
}
