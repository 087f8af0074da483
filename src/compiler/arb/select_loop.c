/*
 * Loops, for the dialects that have them. One is its phis' first values, REP, its body, a BRK,
 * its phis' next values, and END. A result is then simply what the body's register last held.
 */
#include "compiler/arb/selector.h"

static struct arb_value *new_temporary(struct selector *s, const struct ssa_value *v)
{
   struct arb_value *value = arb_new_value(s->p->arena, FILE_TEMPORARY, UNPLACED, UNPLACED);
   value->row = v->row;
   return value;
}

void select_phi(struct selector *s, struct ssa_value *v)
{
   struct arb_instruction *move = select_begin(s, ARB_MOV, v, v->loop->parent);
   struct arb_value *value = selected(s, v)->value = new_temporary(s, v);
   value->use_count = 1; /* by the next iteration, though no later instruction reads it */
   select_source(s, move->operands, 0, v->operands[0], false);
   arb_add_result(move, 0, value);
   VECTOR_PUSH(s->p->arena, &region_of(s, v->loop)->phis, v);
}

void select_loop_result(struct selector *s, struct ssa_value *v)
{
   const struct ssa_loop *loop = v->operands[0]->loop;
   struct ssa_value *last = v->operands[0];
   if (!region_of(s, loop)->is_placed)
      select_begin(s, ARB_REP, v, loop->parent)->loop = loop;
   region_of(s, loop)->is_placed = true;
   s->p->loop_depth = MAX2(s->p->loop_depth, loop->depth);

   struct arb_operand source = {0};
   select_source(s, &source, 0, last, false);
   if (source.modifiers[0])
      select_scalar(s, ARB_MOV, v, &last);
   else
      selected(s, v)->value = source.values[0];
}

static void append(struct selector *s, struct arb_instruction *instruction, unsigned *block)
{
   bool is_flow = arb_info(instruction)->shape == SHAPE_FLOW;
   instruction->block = *block += is_flow;
   *block += is_flow;
   VECTOR_PUSH(s->p->arena, &s->p->instructions, instruction);
}

static struct arb_instruction *new_move(struct selector *s, const struct ssa_value *phi,
                                        struct arb_value *to)
{
   struct arb_instruction *move = arb_new_instruction(s->p->arena, ARB_MOV, phi->position);
   move->origin = phi->origin;
   move->rows = 1 << phi->row;
   arb_add_result(move, 0, to);
   return move;
}

/* The phis change all at once, so one that another takes its value from is copied first. */
static void append_next_values(struct selector *s, const struct region *region, unsigned *block)
{
   arb_instruction_list moves = {0};
   VECTOR_FOREACH (item, &region->phis) {
      struct ssa_value *phi = *item, *next = phi->operands[1];
      if (next == phi)
         continue;
      struct arb_instruction *move = new_move(s, phi, selected(s, phi)->value);
      select_source(s, move->operands, 0, next, false);
      while (next->op == SSA_NEG || next->op == SSA_ABS)
         next = next->operands[0];
      if (next->op == SSA_PHI && next->loop == phi->loop) {
         struct arb_instruction *copy = new_move(s, phi, new_temporary(s, phi));
         copy->operands[0] = move->operands[0];
         move->operands[0] = (struct arb_operand){.values = {copy->results[0]}};
         append(s, copy, block);
      }
      VECTOR_PUSH(s->p->arena, &moves, move);
   }
   ++*block;
   VECTOR_FOREACH (move, &moves)
      append(s, *move, block);
}

static struct arb_instruction *new_part(struct selector *s, enum arb_opcode opcode,
                                        const struct ssa_loop *loop)
{
   struct arb_instruction *part = arb_new_instruction(s->p->arena, opcode, loop->position);
   part->loop = loop;
   return part;
}

static void append_region(struct selector *s, const struct ssa_loop *loop, unsigned *block)
{
   const struct region *region = region_of(s, loop);
   VECTOR_FOREACH (instruction, &region->instructions) {
      append(s, *instruction, block);
      if ((*instruction)->opcode == ARB_REP)
         append_region(s, (*instruction)->loop, block);
   }
   if (!loop)
      return;
   struct arb_instruction *test = new_part(s, ARB_BRK, loop);
   select_source(s, test->operands, 0, loop->again, false);
   arb_add_result(test, 0, new_temporary(s, loop->again)); /* sets the condition code */
   append(s, test, block);
   append_next_values(s, region, block);
   append(s, new_part(s, ARB_END, loop), block);
}

unsigned select_flatten(struct selector *s)
{
   unsigned block = 0;
   if (s->p->loop_depth)
      append_region(s, NULL, &block);
   else
      s->p->instructions = region_of(s, NULL)->instructions;
   return block;
}
