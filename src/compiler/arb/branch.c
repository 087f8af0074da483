/*
 * Puts IF around long stretches of work that only one side of a CMP reads. The CMP stays, so no
 * value has to be merged, and what a skipped side leaves undefined is never chosen.
 */
#include "compiler/arb/backend.h"
#include "util/map.h"

enum {
   MAX_BRANCH_DEPTH = 16,  /* NV_fragment_program2 promises 48 */
   WORTHWHILE_LENGTH = 12, /* a branch costs several cycles even when no fragment takes it */
};

/* The fragments that need an instruction: all of them, or those on one side of a branch. */
struct arb_side {
   struct arb_side *parent;
   unsigned depth;
   bool is_coherent; /* neighbouring fragments are all on it or all off it */
   arb_instruction_list waiting;
};

struct branch {
   struct arb_side sides[2]; /* for a negative condition, and for any other */
   uint8_t modifiers;
   struct branch *next; /* on the same value */
};

struct brancher {
   struct arb_program *p;
   struct arb_side all;
   struct map branches; /* by the condition's value */
};

/* The branch that a lane of the instruction amounts to, or NULL. */
static struct branch *find_branch(struct brancher *b, const struct arb_instruction *instruction,
                                  unsigned lane)
{
   struct arb_side *parent = instruction->side;
   if (instruction->opcode != ARB_CMP || parent->depth == MAX_BRANCH_DEPTH)
      return NULL;
   const struct arb_value *condition = instruction->operands[0].values[lane];
   uint8_t modifiers = instruction->operands[0].modifiers[lane];
   struct branch *first = map_get(&b->branches, condition);
   for (struct branch *branch = first; branch; branch = branch->next)
      if (branch->sides->parent == parent && branch->modifiers == modifiers)
         return branch;

   bool is_uniform = condition->file == FILE_PARAMETER || condition->file == FILE_STATE;
   struct arb_side side = {.parent = parent,
                           .depth = parent->depth + 1,
                           .is_coherent = parent->is_coherent && is_uniform};
   struct branch *branch = ARENA_NEW(b->p->arena, struct branch);
   *branch = (struct branch){{side, side}, modifiers, first};
   map_put(b->p->arena, &b->branches, condition, branch);
   return branch;
}

static struct arb_side *enclosing_side(struct arb_side *a, struct arb_side *b)
{
   while (a != b && a->parent && b->parent) {
      if (a->depth > b->depth)
         a = a->parent;
      else
         b = b->parent;
   }
   return a->parent ? b : a;
}

static bool needs_neighbours(const struct arb_instruction *instruction)
{
   enum arb_opcode opcode = instruction->opcode;
   return opcode == ARB_DDX || opcode == ARB_DDY || opcode == ARB_TEX || opcode == ARB_TXP ||
          opcode == ARB_TXB;
}

/* All of the reader's own readers have been seen. */
static void pass_on_side(struct brancher *b, struct arb_instruction *reader)
{
   reader->side = reader->side ? reader->side : &b->all;
   while (needs_neighbours(reader) && !reader->side->is_coherent)
      reader->side = reader->side->parent;

   for (unsigned at = 0; at < 4u * arb_info(reader)->arity; at++) {
      unsigned operand = at / 4, lane = at % 4;
      const struct arb_value *source = reader->operands[operand].values[lane];
      struct arb_instruction *writer = source ? source->writer : NULL;
      if (!writer)
         continue;
      struct branch *branch = operand ? find_branch(b, reader, lane) : NULL;
      struct arb_side *side = branch ? &branch->sides[operand - 1] : reader->side;
      side = writer->block == reader->block ? side : &b->all;
      writer->side = writer->side ? enclosing_side(writer->side, side) : side;
   }
}

static struct arb_instruction *add_part(struct brancher *b, enum arb_opcode opcode,
                                        const struct arb_instruction *choice)
{
   struct arb_instruction *part = arb_new_instruction(b->p->arena, opcode, choice->position);
   part->block = choice->block;
   VECTOR_PUSH(b->p->arena, &choice->side->waiting, part);
   b->p->has_branches = true;
   return part;
}

static void release_side(struct brancher *b, struct arb_side *side)
{
   VECTOR_FOREACH (item, &side->waiting)
      VECTOR_PUSH(b->p->arena, &side->parent->waiting, *item);
   side->waiting.count = 0;
}

/* The other side is an ELSE, since the opposite test would be false for NaN too. */
static void release_branch(struct brancher *b, struct branch *branch,
                           const struct arb_instruction *choice, unsigned lane)
{
   struct arb_side *sides = branch->sides;
   bool is_worthwhile = MAX2(sides[0].waiting.count, sides[1].waiting.count) >= WORTHWHILE_LENGTH;
   if (is_worthwhile) {
      struct arb_instruction *test = add_part(b, ARB_IF, choice);
      arb_copy_lane(test->operands, 0, choice->operands, lane);
      arb_add_result(test, 0, arb_new_value(b->p->arena, FILE_TEMPORARY, UNPLACED, UNPLACED));
   }
   release_side(b, &sides[0]);
   if (is_worthwhile && sides[1].waiting.count)
      add_part(b, ARB_ELSE, choice);
   release_side(b, &sides[1]);
   if (is_worthwhile)
      add_part(b, ARB_ENDIF, choice);
}

static void number_blocks(struct arb_program *p)
{
   unsigned block = 0, previous = 0;
   VECTOR_FOREACH (item, &p->instructions) {
      bool is_flow = arb_info(*item)->shape == SHAPE_FLOW;
      block += is_flow || (*item)->block != previous;
      previous = (*item)->block;
      (*item)->block = block;
      block += is_flow;
   }
}

void arb_add_branches(struct arb_program *p)
{
   struct brancher b = {.p = p, .all = {.is_coherent = true}};
   for (unsigned i = p->instructions.count; i--;)
      pass_on_side(&b, p->instructions.items[i]);

   VECTOR_FOREACH (item, &p->instructions) {
      for (unsigned lane = 0; lane < (*item)->width; lane++) {
         struct branch *branch = find_branch(&b, *item, lane);
         if (branch)
            release_branch(&b, branch, *item, lane);
      }
      VECTOR_PUSH(p->arena, &(*item)->side->waiting, *item);
   }
   if (!p->has_branches)
      return;
   p->instructions = b.all.waiting;
   number_blocks(p);
}
