/*
 * Packs scalar instructions into vector ones: first the components of each vector operation of the
 * source, and then whatever else is near and independent. A join that would need a move is not
 * made, as the move would cost what the join saves.
 */
#include <stdlib.h>

#include "compiler/arb/backend.h"
#include "compiler/arb/cost.h"
#include "compiler/arb/join.h"

/* How far back to look for a partner. Further costs time, and keeps values alive for longer. */
enum { WINDOW = 40 };

struct packer {
   struct arb_program *p;
   arb_instruction_list list; /* each comes after those whose results it reads */
   bool keeps_to_origins;
   unsigned mark;
};

static uint32_t reader_hash(const struct arb_instruction *reader)
{
   const struct arb_value *result = reader->results[0];
   bool is_output = result && result->file == FILE_OUTPUT;
   uint32_t word = (is_output ? ~(uint32_t)result->index : reader->origin + 1) * 0x9e3779b1u;
   return word ^ word >> 15;
}

static void mark_writers(const struct arb_instruction *instruction, unsigned mark)
{
   ARB_FOREACH_SOURCE (source, instruction)
      if (source->writer)
         source->writer->mark = mark;
}

static bool may_pair(const struct packer *k, const struct arb_instruction *a,
                     const struct arb_instruction *b)
{
   if (a->saturates != b->saturates || a->width + b->width > 4)
      return false;
   if (k->keeps_to_origins)
      return a->opcode == b->opcode && !(a->rows & b->rows);
   bool is_wanted = a->opcode == b->opcode && k->p->strategy.packs_freely;
   if (!is_wanted && !(k->p->unit->is_modelled && arb_are_kin(a, b)))
      return false;
   return MAX2(a->earliest_phase, b->earliest_phase) <= MIN2(a->phase, b->phase);
}

/* Moves what is marked ahead of the rest, from `first` on. */
static void hoist_marked(struct packer *k, unsigned first)
{
   struct arb_instruction *rest[WINDOW], **list = k->list.items;
   unsigned rest_count = 0;
   for (unsigned i = first; i < k->list.count; i++) {
      if (list[i]->mark == k->mark)
         list[first++] = list[i];
      else
         rest[rest_count++] = list[i];
   }
   for (unsigned i = 0; i < rest_count; i++)
      list[first + i] = rest[i];
}

/* The first in the list that could be the instruction's partner; the list's end if none could. */
static unsigned first_candidate(const struct packer *k, const struct arb_instruction *instruction)
{
   unsigned first = k->list.count;
   enum arb_shape shape = arb_info(instruction)->shape;
   if (instruction->width == 4 || shape == SHAPE_FIXED || shape == SHAPE_FLOW ||
       (shape != SHAPE_LANES && shape != SHAPE_INDEXED && k->keeps_to_origins))
      return first;
   for (unsigned i = first, reach = MIN2(first, WINDOW); reach-- && i--;) {
      const struct arb_instruction *other = k->list.items[i];
      if (other->block != instruction->block ||
          (k->keeps_to_origins && other->origin != instruction->origin))
         break;
      if (may_pair(k, other, instruction))
         first = i;
   }
   return first;
}

/* Joins the instruction to one that it does not depend on and returns that, or else appends it. */
static struct arb_instruction *add(struct packer *k, struct arb_instruction *instruction)
{
   struct join best = {.cost = CANNOT_JOIN};
   unsigned partner = 0, first = first_candidate(k, instruction);
   if (first < k->list.count)
      mark_writers(instruction, ++k->mark);
   for (unsigned i = k->list.count; i-- > first;) {
      struct arb_instruction *other = k->list.items[i];
      if (other->mark == k->mark) {
         mark_writers(other, k->mark);
      } else if (may_pair(k, other, instruction)) {
         struct join plan = arb_plan_join(k->p, other, instruction);
         if (plan.cost != CANNOT_JOIN && (best.cost == CANNOT_JOIN || plan.cost <= best.cost)) {
            best = plan;
            partner = i;
         }
      }
   }

   if (best.cost == CANNOT_JOIN) {
      VECTOR_PUSH(k->p->arena, &k->list, instruction);
      return instruction;
   }
   struct arb_instruction *joined = k->list.items[partner];
   arb_join(k->p, joined, instruction, best);
   hoist_marked(k, partner);
   return joined;
}

/* ---- Vector operands ---- */

static bool lies_with(const struct arb_operand *operand, unsigned lane, unsigned other)
{
   const struct arb_value *a = operand->values[lane], *b = operand->values[other];
   if (a->file != b->file)
      return false;
   if (arb_is_literal(a))
      return true;
   return operand->modifiers[lane] == operand->modifiers[other] &&
          (a->file == FILE_TEMPORARY ? arb_in_one_bundle(a, b) : a->index == b->index);
}

static unsigned count_strays(const struct arb_operand *operand, unsigned home)
{
   unsigned count = 0;
   for (unsigned lane = 0; lane < 4; lane++)
      count += operand->values[lane] && !lies_with(operand, lane, home);
   return count;
}

/* Whether the lane can be gathered without a copy. Where the driver's own would cost a phase, no.
 */
static bool may_stay(const struct packer *k, const struct arb_operand *operand, unsigned lane)
{
   return operand->values[lane]->file == FILE_TEMPORARY && !operand->modifiers[lane] &&
          (!k->p->unit->keeps_order || arb_is_written_in_place(k->p->unit, operand, lane));
}

/* The lane whose bundle has room for the other lanes, and lacks the fewest; -1 if there is none. */
static int find_home(const struct packer *k, const struct arb_operand *operand)
{
   int home = -1;
   unsigned fewest = 4;
   for (unsigned lane = 0; lane < 4; lane++) {
      const struct arb_value *value = operand->values[lane];
      if (!value || !may_stay(k, operand, lane))
         continue;
      unsigned strays = count_strays(operand, lane);
      if (strays < fewest && arb_bundle_size(value) + strays <= 4) {
         home = (int)lane;
         fewest = strays;
      }
   }
   return home;
}

static struct arb_instruction *copy_lane(struct packer *k, const struct arb_instruction *reader,
                                         struct arb_operand *operand, unsigned lane,
                                         struct arb_value *home)
{
   struct arb_instruction *move = arb_new_instruction(k->p->arena, ARB_MOV, reader->position);
   struct arb_value *copy = arb_new_value(k->p->arena, FILE_TEMPORARY, UNPLACED, UNPLACED);
   move->origin = reader->origin;
   move->block = reader->block;
   arb_copy_lane(move->operands, 0, operand, lane);
   arb_add_result(move, 0, copy);
   copy->row = (uint8_t)lane;
   copy->use_count = 1;
   copy->readers = reader_hash(reader);
   copy->is_coordinate = arb_samples(reader);
   if (home)
      arb_splice_bundles(home, copy);
   operand->values[lane] = copy;
   operand->modifiers[lane] = 0;
   return move;
}

/* Where the driver would copy a coordinate just before its lookup, at the cost of a phase. */
static void copy_coordinate(struct packer *k, const struct arb_instruction *lookup,
                            struct arb_operand *operand)
{
   struct arb_instruction *moves[4];
   unsigned move_count = 0;
   struct arb_value *home = NULL;
   for (unsigned lane = 0; lane < 4; lane++) {
      if (!operand->values[lane])
         continue;
      moves[move_count++] = copy_lane(k, lookup, operand, lane, home);
      home = operand->values[lane];
   }
   for (unsigned i = 0; i < move_count; i++)
      add(k, moves[i]);
}

/* Brings the operand's lanes into one register, by sharing where it can and else by copying. */
static void gather(struct packer *k, const struct arb_instruction *reader,
                   struct arb_operand *operand)
{
   /* Some chips spend an instruction on a coordinate that is swizzled. */
   for (unsigned lane = 0; lane < 4 && arb_is_texture(reader); lane++)
      if (operand->values[lane])
         operand->values[lane]->row = (uint8_t)lane;
   const struct arb_unit *unit = k->p->unit;
   if (unit->keeps_order && arb_samples(reader) && arb_has_one_source(operand) &&
       arb_count_moves(unit, reader, operand))
      copy_coordinate(k, reader, operand);
   if (!count_strays(operand, arb_leading_lane(operand)))
      return;
   struct arb_instruction *moves[4];
   unsigned move_count = 0;
   int home = find_home(k, operand);
   if (home < 0) {
      home = 0;
      moves[move_count++] = copy_lane(k, reader, operand, 0, NULL);
   }
   for (unsigned lane = 0; lane < 4; lane++) {
      struct arb_value *value = operand->values[lane], *anchor = operand->values[home];
      if (!value || lies_with(operand, lane, home))
         continue;
      unsigned room = 4 - arb_bundle_size(anchor) - (count_strays(operand, home) - 1);
      if (may_stay(k, operand, lane) && arb_bundle_size(value) <= room &&
          arb_bundles_fit(anchor, value))
         arb_splice_bundles(anchor, value);
      else
         moves[move_count++] = copy_lane(k, reader, operand, lane, anchor);
   }
   /* Only now, since joining them may fill the bundle. */
   for (unsigned i = 0; i < move_count; i++)
      add(k, moves[i]);
}

static void gather_operands(struct packer *k, struct arb_instruction *instruction)
{
   const struct arb_opcode_info *info = arb_info(instruction);
   struct arb_operand *operands = instruction->operands;
   if (info->shape == SHAPE_DOT && arb_same_operand(&operands[0], &operands[1])) {
      gather(k, instruction, &operands[0]);
      operands[1] = operands[0];
   } else if (info->shape == SHAPE_DOT || info->shape == SHAPE_FIXED) {
      for (unsigned i = 0; i < info->arity; i++)
         gather(k, instruction, &operands[i]);
   }
}

/* ---- Cross products ---- */

static bool same_lane(const struct arb_operand *a, unsigned a_lane, const struct arb_operand *b,
                      unsigned b_lane)
{
   return a->values[a_lane] == b->values[b_lane] && a->modifiers[a_lane] == b->modifiers[b_lane];
}

/* a.yzx * b.zxy - a.zxy * b.yzx, where the product has no other use. */
static bool is_cross_product(const struct arb_instruction *sum,
                             const struct arb_instruction *product)
{
   if (!product || product->opcode != ARB_MUL || product->width != 3 || product->saturates ||
       product->block != sum->block || arb_bundle_size(sum->results[0]) != 3)
      return false;
   for (unsigned i = 0; i < 3; i++)
      if (sum->operands[2].values[i] != product->results[i] ||
          product->results[i]->use_count != 1 || sum->operands[2].modifiers[i] != MODIFIER_NEGATE ||
          !same_lane(&product->operands[0], i, &sum->operands[0], (i + 1) % 3) ||
          !same_lane(&product->operands[1], i, &sum->operands[1], (i + 2) % 3))
         return false;
   return true;
}

static void find_cross_product(struct packer *k, struct arb_instruction *sum)
{
   if (sum->opcode != ARB_MAD || sum->width != 3 ||
       !is_cross_product(sum, sum->operands[2].values[0]->writer))
      return;
   struct arb_instruction before = *sum, **list = k->list.items;
   sum->opcode = ARB_XPD;
   for (unsigned i = 0; i < 3; i++) {
      arb_copy_lane(&sum->operands[0], i, &before.operands[0], (i + 2) % 3);
      arb_copy_lane(&sum->operands[1], i, &before.operands[1], (i + 1) % 3);
      sum->results[i]->component = (int8_t)i;
   }
   unsigned at = --k->list.count;
   while (list[at] != before.operands[2].values[0]->writer)
      at--;
   for (; at < k->list.count; at++)
      list[at] = list[at + 1];
}

/* ---- Outputs ---- */

/* Has `writer` write the outputs itself, if that is all that its results are for. */
static void forward_to_output(struct arb_instruction *writer, struct arb_instruction **moves,
                              unsigned move_count)
{
   enum arb_shape shape = arb_info(writer)->shape;
   struct arb_instruction forwarded = *writer;
   unsigned width = 0, uses = 0, taken[4];
   for (unsigned i = 0; i < arb_info(writer)->arity && shape == SHAPE_LANES; i++)
      forwarded.operands[i] = (struct arb_operand){0};

   for (unsigned from = 0; from < writer->width; from++) {
      const struct arb_value *result = writer->results[from];
      uses += result->use_count;
      for (unsigned m = 0; m < move_count; m++) {
         if (!moves[m] || moves[m]->operands[0].values[0] != result ||
             moves[m]->operands[0].modifiers[0] ||
             (shape == SHAPE_FIXED && result->component != moves[m]->results[0]->component))
            continue;
         for (unsigned i = 0; i < arb_info(writer)->arity && shape == SHAPE_LANES; i++)
            arb_copy_lane(&forwarded.operands[i], width, &writer->operands[i], from);
         if (shape == SHAPE_INDEXED)
            forwarded.load.columns[width] = writer->load.columns[from];
         taken[width++] = m;
      }
   }
   if (width < uses)
      return;
   *writer = forwarded;
   for (unsigned lane = 0; lane < width; lane++)
      arb_add_result(writer, lane, moves[taken[lane]]->results[0]);
   for (unsigned lane = 0; lane < width; lane++)
      moves[taken[lane]] = NULL;
}

static void add_outputs(struct packer *k)
{
   struct arb_instruction **moves = k->p->output_moves.items;
   for (unsigned first = 0, count; first < k->p->output_moves.count; first += count) {
      count = 1;
      while (first + count < k->p->output_moves.count &&
             moves[first + count]->results[0]->index == moves[first]->results[0]->index)
         count++;
      for (unsigned i = first; i < first + count; i++)
         if (moves[i] && moves[i]->operands[0].values[0]->writer &&
             moves[i]->operands[0].values[0]->writer->block == moves[i]->block)
            forward_to_output(moves[i]->operands[0].values[0]->writer, moves + first, count);
      for (unsigned i = first; i < first + count; i++)
         if (moves[i])
            add(k, moves[i]);
   }
}

/* ---- Whole programs ---- */

static int compare_steps(const void *left, const void *right)
{
   const struct arb_instruction *a = *(struct arb_instruction *const *)left;
   const struct arb_instruction *b = *(struct arb_instruction *const *)right;
   if (a->block != b->block)
      return a->block < b->block ? -1 : 1;
   if (a->origin != b->origin)
      return a->origin < b->origin ? -1 : 1;
   if (a->depth != b->depth)
      return a->depth < b->depth ? -1 : 1;
   return a->mark < b->mark ? -1 : 1;
}

static bool is_written_in(const struct arb_value *value, unsigned block)
{
   return value->writer && value->writer->block == block;
}

/* The graph has a vector's components one after another; this puts their like steps together. */
static void interleave_rows(struct arb_program *p)
{
   for (unsigned i = 0; i < p->instructions.count; i++) {
      struct arb_instruction *instruction = p->instructions.items[i];
      instruction->mark = i;
      ARB_FOREACH_SOURCE (source, instruction)
         if (is_written_in(source, instruction->block) &&
             source->writer->origin > instruction->origin)
            instruction->origin = source->writer->origin;
      ARB_FOREACH_SOURCE (source, instruction)
         if (is_written_in(source, instruction->block) &&
             source->writer->origin == instruction->origin)
            instruction->depth = MAX2(instruction->depth, source->writer->depth + 1);
   }
   if (p->instructions.count)
      qsort(p->instructions.items, p->instructions.count, sizeof(struct arb_instruction *),
            compare_steps);
}

static void note_reader(const struct arb_instruction *reader)
{
   for (unsigned at = 0; at < 4u * arb_info(reader)->arity; at++) {
      struct arb_value *source = reader->operands[at / 4].values[at % 4];
      if (!source || source->file != FILE_TEMPORARY)
         continue;
      source->readers += reader_hash(reader) * (2 * (at / 4) + 1);
      source->is_coordinate |= arb_samples(reader);
      const struct arb_value *result = reader->results[0];
      if (arb_info(reader)->shape == SHAPE_FIXED || arb_info(reader)->shape == SHAPE_DOT)
         source->row = source->is_coordinate && !arb_samples(reader) ? source->row : at % 4;
      else if (arb_follows_results(reader) && source->use_count == 1)
         source->row = result->file == FILE_OUTPUT ? result->component : result->row;
   }
}

/* Tells each value who reads it, and in which lane they would have it. */
static void note_readers(struct arb_program *p)
{
   VECTOR_FOREACH (move, &p->output_moves)
      note_reader(*move);
   for (unsigned i = p->instructions.count; i--;)
      note_reader(p->instructions.items[i]);
}

/* SWZ is the MOV that can give each lane its own sign, or a 0 or a 1. */
static void choose_swizzles(struct arb_program *p)
{
   VECTOR_FOREACH (item, &p->instructions) {
      const struct arb_operand *operand = (*item)->operands;
      if ((*item)->opcode == ARB_MOV && count_strays(operand, arb_leading_lane(operand)))
         (*item)->opcode = ARB_SWZ;
   }
}

void arb_pack(struct arb_program *p)
{
   interleave_rows(p);
   if (p->unit->is_modelled)
      note_readers(p);
   struct packer k = {p, .keeps_to_origins = true, .mark = p->instructions.count};
   VECTOR_FOREACH (item, &p->instructions) {
      gather_operands(&k, *item);
      find_cross_product(&k, add(&k, *item));
   }
   add_outputs(&k);
   p->output_moves.count = 0;
   p->is_packed = true;
   p->instructions = k.list;

   if (p->strategy.branches && arb_has(p->dialects, ARB_IF))
      arb_add_branches(p);
   if (p->strategy.packs_freely || p->unit->is_modelled) {
      arb_find_phases(p);
      k.keeps_to_origins = false;
      k.list = p->instructions;
      k.list.count = 0; /* the new list never overtakes the old one */
      VECTOR_FOREACH (item, &p->instructions)
         add(&k, *item);
      p->instructions = k.list;
   }
   choose_swizzles(p);
}
