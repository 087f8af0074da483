/* Picks the steps for each SSA value. */
#include "compiler/simd/expansions.h"

/* An enum step_op or an enum expansion_op. */
/* clang-format off */
static const uint8_t steps_of[SSA_OP_COUNT] = {
#define X(name, ...) [SSA_##name] = STEP_##name,
   SSA_ARITHMETIC(X) X(SELECT) X(DDX) X(DDY) X(PICK)
#undef X
   [SSA_TEXTURE] = STEP_SAMPLE,
   [SSA_CLEAR] = STEP_ARRAY, [SSA_READ] = STEP_ARRAY, [SSA_WRITE] = STEP_ARRAY,
   [SSA_RESULT] = STEP_LOOP,
};
/* clang-format on */

unsigned value_cost(const struct ssa_value *v)
{
   unsigned op = steps_of[v->op];
   return op < STEP_OP_COUNT ? step_infos[op].cost : expansions[op - STEP_OP_COUNT].cost;
}

/* ---- Sums ---- */

/* Returns whether it could. A product that has other users is left to be rounded alike for all. */
static bool absorb(struct planner *p, const struct ssa_value *v, enum ssa_op op,
                   const struct ssa_value *user)
{
   if (v->op != op || v->rate < SSA_RATE_VARYING || v->loop != user->loop ||
       p->schedule.placements[v->id].use_count > 1)
      return false;
   return p->values[v->id].is_absorbed = true;
}

/* A sum takes in at most one negation and one product. */
void plan_absorption(struct planner *p)
{
   VECTOR_FOREACH (item, &p->g->values) {
      const struct ssa_value *v = *item;
      if (!v->is_live || v->op != SSA_ADD)
         continue;
      const struct ssa_value *a = v->operands[0], *b = v->operands[1];
      if (absorb(p, b, SSA_NEG, v))
         b = b->operands[0];
      else if (absorb(p, a, SSA_NEG, v))
         a = a->operands[0];
      /* Whether a product has other users must not change an invariant sum. */
      if (!v->is_invariant && !absorb(p, a, SSA_MUL, v))
         absorb(p, b, SSA_MUL, v);
   }
}

struct term {
   const struct ssa_value *value;
   bool is_negated, is_product;
};

static struct term read_term(const struct planner *p, const struct ssa_value *v)
{
   bool is_negated = v->op == SSA_NEG && p->values[v->id].is_absorbed;
   if (is_negated)
      v = v->operands[0];
   return (struct term){v, is_negated, p->values[v->id].is_absorbed};
}

static unsigned plan_sum(struct planner *p, const struct ssa_value *v)
{
   struct term a = read_term(p, v->operands[0]), b = read_term(p, v->operands[1]);
   if (b.is_product || (a.is_negated && !a.is_product)) {
      struct term first = a;
      a = b;
      b = first;
   }
   struct step step = {.op = b.is_negated ? STEP_SUB : STEP_ADD};
   if (a.is_product)
      step.op = a.is_negated ? STEP_NMAD : b.is_negated ? STEP_MSUB : STEP_MAD;
   step.operands[0] = planner_operand(p, a.is_product ? a.value->operands[0] : a.value);
   if (a.is_product)
      step.operands[1] = planner_operand(p, a.value->operands[1]);
   step.operands[1 + a.is_product] = planner_operand(p, b.value);
   return planner_compute(p, step);
}

/* ---- Arrays and inputs ---- */

static unsigned from_word(struct planner *p, const struct ssa_value *v, unsigned word)
{
   return v->type == TYPE_BOOL ? COMPUTE(p, I2B, word) : word;
}

static unsigned plan_pick(struct planner *p, const struct ssa_value *v)
{
   const struct ssa_value *table = v->operands[1];
   unsigned index = planner_operand(p, v->operands[0]);
   if (table->rate < SSA_RATE_VARYING) {
      struct step step = {STEP_PICK, .operands = {index}};
      step.detail.table.first = plan_table(p, table);
      step.detail.table.count = table->operand_count;
      return from_word(p, v, planner_compute(p, step));
   }

   unsigned picked = planner_operand(p, table->operands[0]);
   for (unsigned i = 1; i < table->operand_count; i++) {
      struct step step = {.op = v->type == TYPE_BOOL ? STEP_SELECT_BOOL : STEP_SELECT};
      step.operands[0] = COMPUTE(p, ILT, index, planner_integer(p, (int32_t)i));
      step.operands[1] = picked;
      step.operands[2] = planner_operand(p, table->operands[i]);
      picked = planner_compute(p, step);
   }
   return picked;
}

static unsigned plan_input(struct planner *p, const struct ssa_value *v)
{
   unsigned row = LOOKUP_ROWS + signature_input(&p->plan->signature, v->detail.index);
   return from_word(p, v, planner_register(p, REGISTER_INPUT, LANE_vfloat, row));
}

void plan_store(struct planner *p, unsigned row, unsigned reg)
{
   if (p->plan->registers.items[reg].type == LANE_vbool)
      reg = COMPUTE(p, B2I, reg);
   planner_append(p, (struct step){STEP_STORE, .operands = {reg}, .detail.row = row});
}

/* Returns the word that it reads, if any. */
static unsigned plan_access(struct planner *p, const struct ssa_value *v, enum array_access access)
{
   struct step step = {.op = STEP_ARRAY};
   step.detail.array.first_row = plan_first_array_row(p->plan) + v->detail.part.first;
   step.detail.array.size = v->detail.part.last + 1;
   step.detail.array.access = access;
   p->plan->array_rows = MAX2(p->plan->array_rows, v->detail.part.first + v->detail.part.last + 1u);
   if (access == ARRAY_READ)
      plan_store(p, ROW_INDEX, planner_operand(p, v->operands[1]));
   if (access == ARRAY_WRITE) {
      /* A lane that has left a loop still goes along with the others. */
      unsigned index = planner_operand(p, v->operands[1]);
      plan_store(p, ROW_INDEX, COMPUTE(p, SELECT, p->active, index, planner_integer(p, -1)));
      plan_store(p, ROW_WRITTEN, planner_operand(p, v->operands[2]));
   }
   planner_append(p, step);
   return access == ARRAY_READ
             ? planner_compute(p, (struct step){STEP_LOAD, .detail.row = ROW_READ})
             : ZERO_REGISTER;
}

/* ---- Textures ---- */

static unsigned find_unit(struct planner *p, const struct ssa_value *texture)
{
   struct signature *signature = &p->plan->signature;
   unsigned uniform = texture->operands[SSA_TEXTURE_SAMPLER]->detail.index;
   VECTOR_FOREACH (use, &signature->samplers)
      if (use->uniform == uniform)
         return use - signature->samplers.items;
   VECTOR_PUSH(p->arena, &signature->samplers, {uniform, texture->detail.lookup.target});
   return signature->samplers.count - 1;
}

static void store_coordinates(struct planner *p, const struct ssa_value *texture)
{
   const struct ssa_value *q = texture->operands[SSA_TEXTURE_Q];
   enum arbsl_texture_target target = texture->detail.lookup.target;
   bool is_shadow = texture->detail.lookup.shadow;
   bool compares_with_q = is_shadow && ssa_texture_reference(target) == SSA_TEXTURE_Q;
   if (compares_with_q)
      plan_store(p, ROW_Q, planner_operand(p, q));
   unsigned scale = compares_with_q || ssa_is(q, 1)
                       ? ZERO_REGISTER
                       : COMPUTE(p, DIV, planner_float(p, 1), planner_operand(p, q));
   for (unsigned i = 0; i < 3; i++) {
      if (i >= texture_dimensions(target) && !(i == 2 && (is_shadow || texture_has_layers(target))))
         continue;
      unsigned coordinate = planner_operand(p, texture->operands[SSA_TEXTURE_S + i]);
      plan_store(p, ROW_S + i, scale ? COMPUTE(p, MUL, coordinate, scale) : coordinate);
   }
}

static unsigned form_of(union ssa_detail detail)
{
   static const unsigned accesses[] = {[TEXTURE_FETCH] = FORM_FETCH, [TEXTURE_SIZE] = FORM_SIZE};
   return accesses[detail.lookup.access] | detail.lookup.shadow * FORM_SHADOW |
          detail.lookup.is_integer * FORM_INTEGER | detail.lookup.offsets * FORM_OFFSET;
}

static void plan_texture(struct planner *p, const struct ssa_value *texture)
{
   enum texture_lod lod = texture->detail.lookup.lod;
   /* A vertex has no neighbours, and takes the base level. */
   if (p->g->stage == ARBSL_STAGE_VERTEX && lod_needs_neighbours(lod))
      lod = LOD_EXPLICIT;
   p->plan->signature.uses_quads |= lod_needs_neighbours(lod);

   store_coordinates(p, texture);
   for (unsigned i = SSA_TEXTURE_LOD; lod != LOD_IMPLICIT && i < texture->operand_count; i++)
      plan_store(p, ROW_LOD + i - SSA_TEXTURE_LOD, planner_operand(p, texture->operands[i]));

   struct ssa_value *const *texels = p->values[texture->id].texels;
   struct step step = {.op = STEP_SAMPLE};
   step.detail.lookup.unit = find_unit(p, texture);
   step.detail.lookup.form = lod | form_of(texture->detail);
   for (unsigned i = 0; i < 4; i++)
      step.detail.lookup.form |= texels[i] ? FORM_RED << i : 0;
   planner_append(p, step);
   for (unsigned i = 0; i < 4; i++)
      if (texels[i])
         p->values[texels[i]->id].reg =
            planner_compute(p, (struct step){STEP_LOAD, .detail.row = ROW_TEXEL + i});
}

/* ---- Any value ---- */

static bool may_be_negative(const struct ssa_value *v)
{
   unsigned size = v->op == SSA_DOT3 || v->op == SSA_DOT4 ? v->operand_count / 2 : 0, squares = 0;
   while (squares < size && v->operands[squares] == v->operands[size + squares])
      squares++;
   return v->range.low < 0 && (!size || squares < size);
}

/* The first operand as an ARB program takes it, where GLSL defines no result for a negative. */
static unsigned into_domain(struct planner *p, const struct ssa_value *v, unsigned operand)
{
   if (v->op == SSA_SQRT || v->op == SSA_RSQ)
      return COMPUTE(p, ABS, operand);
   if (v->op == SSA_POW && p->g->stage == ARBSL_STAGE_VERTEX)
      return COMPUTE(p, GREATER, operand, planner_float(p, 0));
   return operand;
}

/* A quicker step that gives the same for these operands, if there is one. */
static struct step simplify_step(const struct planner *p, const struct ssa_value *v,
                                 struct step step)
{
   if (step.op == STEP_SELECT && v->type == TYPE_BOOL)
      step.op = STEP_SELECT_BOOL;
   for (unsigned i = 0; (step.op == STEP_MIN || step.op == STEP_MAX) && i < 2; i++)
      if (planner_is_number(p, step.operands[i]))
         return (struct step){step.op == STEP_MIN ? STEP_LESSER : STEP_GREATER,
                              .operands = {step.operands[!i], step.operands[i]}};
   return step;
}

static unsigned plan_operation(struct planner *p, const struct ssa_value *v)
{
   unsigned op = steps_of[v->op], s[SSA_MAX_ARITY] = {0};
   if (op == STEP_MOVE)
      compiler_fail(p->g->c, *v->position, "internal error: no step for %s", ssa_ops[v->op].name);
   p->plan->signature.has_derivatives |= ssa_ops[v->op].is_derivative;
   p->plan->signature.uses_quads |= p->plan->signature.has_derivatives;
   for (unsigned i = 0; i < v->operand_count; i++)
      s[i] = planner_operand(p, v->operands[i]);
   if (p->is_fallback && may_be_negative(v->operands[0]))
      s[0] = into_domain(p, v, s[0]);
   p->expanded = v;
   if (op >= STEP_OP_COUNT)
      return expansions[op - STEP_OP_COUNT].plan(p, s);
   return planner_compute(p,
                          simplify_step(p, v, (struct step){op, .operands = {s[0], s[1], s[2]}}));
}

void plan_value(struct planner *p, const struct ssa_value *v)
{
   struct planned_value *planned = &p->values[v->id];
   if (planned->is_absorbed)
      return;
   switch (v->op) {
   case SSA_SAMPLER:
   case SSA_TABLE:
   case SSA_TEXEL:
      break;
   case SSA_TEXTURE:
      plan_texture(p, v);
      break;
   case SSA_INPUT:
      planned->reg = plan_input(p, v);
      break;
   case SSA_PICK:
      planned->reg = plan_pick(p, v);
      break;
   case SSA_CLEAR:
      planned->reg = plan_access(p, v, ARRAY_CLEAR);
      break;
   case SSA_READ:
      planned->reg = plan_access(p, v, ARRAY_READ);
      break;
   case SSA_WRITE:
      planned->reg = plan_access(p, v, ARRAY_WRITE);
      break;
   case SSA_ADD:
      planned->reg = plan_sum(p, v);
      break;
   default:
      planned->reg = plan_operation(p, v);
   }
}
