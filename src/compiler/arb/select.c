/* Chooses a scalar instruction for each value of a lowered graph. */
#include "compiler/arb/selector.h"

static const uint8_t plain_opcodes[SSA_OP_COUNT] = {
   [SSA_ABS] = ARB_ABS, [SSA_FLOOR] = ARB_FLR, [SSA_FRACT] = ARB_FRC, [SSA_RCP] = ARB_RCP,
   [SSA_RSQ] = ARB_RSQ, [SSA_EXP2] = ARB_EX2,  [SSA_LOG2] = ARB_LG2,  [SSA_SIN] = ARB_SIN,
   [SSA_COS] = ARB_COS, [SSA_ADD] = ARB_ADD,   [SSA_MUL] = ARB_MUL,   [SSA_MIN] = ARB_MIN,
   [SSA_MAX] = ARB_MAX, [SSA_POW] = ARB_POW,   [SSA_SLT] = ARB_SLT,   [SSA_SGE] = ARB_SGE,
   [SSA_CMP] = ARB_CMP, [SSA_DDX] = ARB_DDX,   [SSA_DDY] = ARB_DDY,
};

/* Whether an operand can do what the value does. */
static bool is_modifier(const struct selector *s, const struct ssa_value *v)
{
   return v->op == SSA_NEG ||
          (v->op == SSA_ABS && s->p->dialects & DIALECTS_NV && v->rate > SSA_RATE_UNIFORM);
}

struct selected *selected(const struct selector *s, struct ssa_value *v)
{
   while (is_modifier(s, v))
      v = v->operands[0];
   return &s->values[v->id];
}

static struct arb_value *new_parameter(struct arb_program *p, struct ssa_value *v)
{
   struct arb_value *value = arb_new_value(p->arena, FILE_PARAMETER, 0, UNPLACED);
   value->parameter = v;
   return value;
}

void select_source(struct selector *s, struct arb_operand *operand, unsigned lane,
                   struct ssa_value *v, bool negates)
{
   if (v->op == SSA_CONSTANT && negates) {
      operand->values[lane] = new_parameter(s->p, SSA(s->p->g, NEG, v));
      return;
   }
   unsigned modifiers = negates ? MODIFIER_NEGATE : 0;
   for (; is_modifier(s, v); v = v->operands[0])
      if (!(modifiers & MODIFIER_ABS))
         modifiers ^= v->op == SSA_NEG ? MODIFIER_NEGATE : MODIFIER_ABS;
   struct selected *source = selected(s, v);
   if (!source->value)
      source->value = new_parameter(s->p, v);
   operand->values[lane] = source->value;
   operand->modifiers[lane] = (uint8_t)modifiers;
}

struct arb_instruction *select_begin(struct selector *s, enum arb_opcode opcode,
                                     const struct ssa_value *v, const struct ssa_loop *loop)
{
   struct arb_instruction *instruction = arb_new_instruction(s->p->arena, opcode, v->position);
   instruction->origin = v->origin;
   instruction->rows = 1 << v->row;
   VECTOR_PUSH(s->p->arena, &region_of(s, loop)->instructions, instruction);
   return instruction;
}

struct arb_instruction *select_scalar(struct selector *s, enum arb_opcode opcode,
                                      struct ssa_value *v, struct ssa_value *const *sources)
{
   struct arb_instruction *instruction = select_begin(s, opcode, v, v->loop);
   struct arb_value *result = arb_new_value(s->p->arena, FILE_TEMPORARY, UNPLACED, UNPLACED);
   result->row = v->row;
   result->is_invariant = v->is_invariant;
   arb_add_result(instruction, 0, result);
   selected(s, v)->value = result;
   for (unsigned i = 0; sources && i < arb_opcodes[opcode].arity; i++)
      select_source(s, &instruction->operands[i], 0, sources[i], false);
   return instruction;
}

void select_component(struct selector *s, struct arb_instruction *instruction, unsigned component,
                      struct ssa_value *v)
{
   struct arb_value *result = arb_new_value(s->p->arena, FILE_TEMPORARY, UNPLACED, (int)component);
   result->is_invariant = v->is_invariant;
   if (instruction->results[0])
      arb_splice_bundles(instruction->results[0], result);
   arb_add_result(instruction, instruction->results[0] ? instruction->width : 0, result);
   selected(s, v)->value = result;
}

static void select_mix(struct selector *s, struct ssa_value *v)
{
   struct arb_operand *operands = select_scalar(s, ARB_LRP, v, NULL)->operands;
   for (unsigned i = 0; i < 3; i++)
      select_source(s, &operands[i], 0, v->operands[2 - i], false);
}

static void select_dot(struct selector *s, struct ssa_value *v)
{
   unsigned size = v->operand_count / 2;
   struct ssa_value **sides[2] = {v->operands, v->operands + size};
   bool swaps = size == 4 && ssa_is(sides[1][3], 1);
   bool is_homogeneous = size == 4 && ssa_is(sides[swaps][3], 1);
   enum arb_opcode opcode = size == 3 ? ARB_DP3 : is_homogeneous ? ARB_DPH : ARB_DP4;
   struct arb_operand *operands = select_scalar(s, opcode, v, NULL)->operands;
   for (unsigned lane = 0; lane < size; lane++) {
      if (lane < 3 || !is_homogeneous)
         select_source(s, &operands[0], lane, sides[swaps][lane], false);
      select_source(s, &operands[1], lane, sides[!swaps][lane], false);
   }
}

/* ---- Textures and arrays ---- */

static enum arb_opcode lookup_opcode(const struct ssa_value *v)
{
   if (!lod_needs_neighbours(v->detail.lookup.lod))
      return v->detail.lookup.lod == LOD_EXPLICIT ? ARB_TXL : ARB_TXD;
   if (!ssa_is(v->operands[SSA_TEXTURE_LOD], 0))
      return ARB_TXB;
   return ssa_is(v->operands[SSA_TEXTURE_Q], 1) ? ARB_TEX : ARB_TXP;
}

static void select_texture(struct selector *s, struct ssa_value *v)
{
   struct ssa_value *const *in = v->operands;
   enum arb_opcode opcode = lookup_opcode(v);
   struct arb_instruction *lookup = selected(s, v)->vector = select_begin(s, opcode, v, v->loop);
   lookup->texture.unit = s->p->t->uniforms[in[SSA_TEXTURE_SAMPLER]->detail.index].u;
   if (v->detail.lookup.level)
      s->p->pass.levels[lookup->texture.unit] = v->detail.lookup.level;
   lookup->texture.target = v->detail.lookup.target;
   lookup->texture.shadow = v->detail.lookup.shadow;
   for (unsigned lane = 0; lane < texture_dimensions(v->detail.lookup.target); lane++) {
      select_source(s, lookup->operands, lane, in[SSA_TEXTURE_S + lane], false);
      for (unsigned axis = 0; axis < 2 && opcode == ARB_TXD; axis++)
         select_source(s, &lookup->operands[1 + axis], lane, in[SSA_TEXTURE_LOD + 3 * axis + lane],
                       false);
   }
   if (v->detail.lookup.shadow)
      select_source(s, lookup->operands, 2, in[SSA_TEXTURE_R], false);
   if (opcode != ARB_TEX && opcode != ARB_TXD)
      select_source(s, lookup->operands, 3, in[opcode == ARB_TXP ? SSA_TEXTURE_Q : SSA_TEXTURE_LOD],
                    false);
}

/* The tables that one vector is picked from come one after another, and share an array. */
static bool has_column_for(const struct arb_array *array, const struct ssa_value *table)
{
   return array->table_count < 4 && array->length == table->operand_count &&
          (array->table_count == 1 || array->tables[0]->origin == table->origin);
}

static void place_table(struct arb_program *p, const struct ssa_value *table,
                        struct selected *place)
{
   if (!p->arrays.count || !has_column_for(&VECTOR_LAST(&p->arrays), table))
      VECTOR_PUSH(p->arena, &p->arrays, {.length = table->operand_count});
   struct arb_array *array = &VECTOR_LAST(&p->arrays);
   place->array = p->arrays.count;
   place->column = array->table_count;
   array->tables[array->table_count++] = table;
}

static void select_pick(struct selector *s, struct ssa_value *v)
{
   struct selected *table = selected(s, v->operands[1]);
   if (!table->array)
      place_table(s->p, v->operands[1], table);
   struct arb_instruction *instruction = select_scalar(s, ARB_ARL, v, v->operands);
   instruction->load.array = table->array - 1;
   instruction->load.columns[0] = (uint8_t)table->column;
}

/* ---- Whole graphs ---- */

static void select_value(struct selector *s, struct ssa_value *v)
{
   struct ssa_value *const *in = v->operands;
   switch ((enum ssa_op)v->op) {
   case SSA_SAMPLER:
   case SSA_TABLE:
      break;
   case SSA_INPUT:
      selected(s, v)->value = arb_new_value(s->p->arena, FILE_INPUT, (int)(v->detail.index / 4),
                                            (int)(v->detail.index % 4));
      break;
   case SSA_STATE:
      selected(s, v)->value = arb_state_value(s->p, v);
      break;
   case SSA_PHI:
      select_phi(s, v);
      break;
   case SSA_RESULT:
      select_loop_result(s, v);
      break;
   case SSA_MIX:
      select_mix(s, v);
      break;
   case SSA_DOT3:
   case SSA_DOT4:
      select_dot(s, v);
      break;
   case SSA_TEXTURE:
      select_texture(s, v);
      break;
   case SSA_TEXEL:
      select_component(s, selected(s, in[0])->vector, v->detail.index, v);
      break;
   case SSA_PICK:
      select_pick(s, v);
      break;
   default:
      if (!plain_opcodes[v->op])
         compiler_fail(s->p->t->c, *v->position, "internal error: %s was not lowered",
                       ssa_ops[v->op].name);
      select_scalar(s, plain_opcodes[v->op], v, in);
   }
}

static void select_output(struct selector *s, unsigned component, struct ssa_value *v)
{
   struct arb_program *p = s->p;
   if (p->stage == ARBSL_STAGE_FRAGMENT && component >= FIRST_KILL) {
      select_source(s, select_begin(s, ARB_KIL, v, NULL)->operands, 0, v, false);
      return;
   }
   struct arb_instruction *move = arb_new_instruction(p->arena, ARB_MOV, v->position);
   select_source(s, move->operands, 0, v, false);
   arb_add_result(move, 0,
                  arb_new_value(p->arena, FILE_OUTPUT, (int)(component / 4), (int)(component % 4)));
   move->results[0]->is_invariant = v->is_invariant;
   VECTOR_PUSH(p->arena, &p->output_moves, move);
}

static void count_use(struct selector *s, struct ssa_value *v, bool is_addition)
{
   selected(s, v)->use_count++;
   selected(s, v)->has_other_uses |= !is_addition;
}

/* Counts each value's readers, and drops what patterns have made needless. */
static void drop_unread(struct arb_program *p)
{
   VECTOR_FOREACH (move, &p->output_moves)
      (*move)->operands[0].values[0]->use_count++;
   struct arb_instruction **list = p->instructions.items;
   unsigned first = p->instructions.count;
   for (unsigned i = first; i--;) {
      if (arb_shapes[arb_info(list[i])->shape].is_arithmetic && list[i]->results[0] &&
          !list[i]->results[0]->use_count)
         continue;
      ARB_FOREACH_SOURCE (source, list[i])
         source->use_count++;
      list[--first] = list[i];
   }
   if (first) {
      p->instructions.items += first;
      p->instructions.count -= first;
      p->instructions.capacity -= first;
   }
}

static void count_uses(struct selector *s)
{
   const struct ssa_graph *g = s->p->g;
   VECTOR_FOREACH (item, &g->values) {
      const struct ssa_value *v = *item;
      if (!v->is_live || is_modifier(s, v))
         continue;
      for (unsigned i = 0; i < v->operand_count; i++)
         count_use(s, v->operands[i], v->op == SSA_ADD);
      if (v->op == SSA_RESULT)
         count_use(s, ssa_owning_loop(v)->again, false);
   }
   VECTOR_FOREACH (output, &g->outputs)
      if (*output)
         count_use(s, *output, false);
}

void arb_select(struct arb_program *p)
{
   struct ssa_graph *g = p->g;
   unsigned count = g->values.count;
   struct selector s = {p, ARENA_ARRAY(p->arena, struct selected, count),
                        ARENA_ARRAY(p->arena, struct region, g->loops.count + 1)};
   p->zero = new_parameter(p, ssa_float(g, 0));
   p->one = new_parameter(p, ssa_float(g, 1));
   count_uses(&s);
   for (unsigned id = 0; id < count; id++) {
      struct ssa_value *v = g->values.items[id];
      if (v->is_live && !arb_is_parameter(p, v) && !is_modifier(&s, v) && !select_pattern(&s, v))
         select_value(&s, v);
   }
   for (unsigned component = 0; component < g->outputs.count; component++)
      if (g->outputs.items[component])
         select_output(&s, component, g->outputs.items[component]);

   unsigned last_block = select_flatten(&s);
   VECTOR_FOREACH (move, &p->output_moves)
      (*move)->block = last_block;
   drop_unread(p);
}
