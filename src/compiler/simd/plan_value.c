/* Picks the steps for each SSA value. */
#include "compiler/simd/planner.h"

#define SAME(name) [SSA_##name] = STEP_##name
/* STEP_MOVE for an operation that is not one step. */
static const uint8_t same_steps[SSA_OP_COUNT] = {
   SAME(NEG),  SAME(ABS),    SAME(SATURATE), SAME(FLOOR),  SAME(FRACT), SAME(RCP),  SAME(SQRT),
   SAME(RSQ),  SAME(EXP2),   SAME(LOG2),     SAME(SIN),    SAME(COS),   SAME(ADD),  SAME(MUL),
   SAME(DIV),  SAME(MIN),    SAME(MAX),      SAME(POW),    SAME(MIX),   SAME(LT),   SAME(GE),
   SAME(EQ),   SAME(INEG),   SAME(IADD),     SAME(IMUL),   SAME(IDIV),  SAME(ILT),  SAME(IEQ),
   SAME(NOT),  SAME(AND),    SAME(OR),       SAME(XOR),    SAME(F2I),   SAME(I2F),  SAME(B2F),
   SAME(B2I),  SAME(DDX),    SAME(DDY),      SAME(SELECT), SAME(UDIV),  SAME(UREM), SAME(ULT),
   SAME(U2F),  SAME(F2U),    SAME(IAND),     SAME(IOR),    SAME(IXOR),  SAME(SHL),  SAME(ISHR),
   SAME(USHR), SAME(AS_INT), SAME(AS_FLOAT),
};
#undef SAME

unsigned value_cost(const struct ssa_value *v)
{
   switch (v->op) {
   case SSA_TEXTURE:
      return step_infos[STEP_SAMPLE].cost;
   case SSA_RESULT:
      return step_infos[STEP_LOOP].cost;
   case SSA_PICK:
      return step_infos[STEP_PICK].cost;
   case SSA_DOT3:
   case SSA_DOT4:
      return v->operand_count / 2;
   default:
      return step_infos[same_steps[v->op]].cost;
   }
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
   struct step step = {b.is_negated ? STEP_SUB : STEP_ADD};
   if (a.is_product)
      step.op = a.is_negated ? STEP_NMAD : b.is_negated ? STEP_MSUB : STEP_MAD;
   step.operands[0] = planner_operand(p, a.is_product ? a.value->operands[0] : a.value);
   if (a.is_product)
      step.operands[1] = planner_operand(p, a.value->operands[1]);
   step.operands[1 + a.is_product] = planner_operand(p, b.value);
   return planner_compute(p, step);
}

static unsigned plan_dot(struct planner *p, const struct ssa_value *v)
{
   unsigned size = v->operand_count / 2, sum = 0;
   for (unsigned i = 0; i < size; i++) {
      unsigned a = planner_operand(p, v->operands[i]);
      unsigned b = planner_operand(p, v->operands[size + i]);
      sum = i ? COMPUTE(p, MAD, a, b, sum) : COMPUTE(p, MUL, a, b);
   }
   return sum;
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
      struct step step = {v->type == TYPE_BOOL ? STEP_SELECT_BOOL : STEP_SELECT};
      step.operands[0] = COMPUTE(p, ILT, index, planner_integer(p, i));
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
   unsigned scale =
      compares_with_q || ssa_is(q, 1) ? ZERO_REGISTER : COMPUTE(p, RCP, planner_operand(p, q));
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
   struct step step = {STEP_SAMPLE};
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

/* The first operand as an ARB program takes it, where GLSL defines no result for a negative. */
static unsigned into_domain(struct planner *p, const struct ssa_value *v, unsigned operand)
{
   if (v->op == SSA_SQRT || v->op == SSA_RSQ)
      return COMPUTE(p, ABS, operand);
   if (v->op == SSA_POW && p->g->stage == ARBSL_STAGE_VERTEX)
      return COMPUTE(p, MAX, operand, ZERO_REGISTER);
   return operand;
}

static unsigned plan_operation(struct planner *p, const struct ssa_value *v)
{
   struct step step = {same_steps[v->op]};
   if (v->op == SSA_SELECT && v->type == TYPE_BOOL)
      step.op = STEP_SELECT_BOOL;
   if (step.op == STEP_MOVE)
      compiler_fail(p->g->c, *v->position, "internal error: no step for %s", ssa_ops[v->op].name);
   p->plan->signature.has_derivatives |= ssa_ops[v->op].is_derivative;
   p->plan->signature.uses_quads |= p->plan->signature.has_derivatives;
   for (unsigned i = 0; i < v->operand_count; i++)
      step.operands[i] = planner_operand(p, v->operands[i]);
   if (p->is_fallback && v->operands[0]->range.low < 0)
      step.operands[0] = into_domain(p, v, step.operands[0]);
   return planner_compute(p, step);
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
   case SSA_ADD:
      planned->reg = plan_sum(p, v);
      break;
   case SSA_DOT3:
   case SSA_DOT4:
      planned->reg = plan_dot(p, v);
      break;
   default:
      planned->reg = plan_operation(p, v);
   }
}
