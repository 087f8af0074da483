#include "compiler/arb/cost.h"

enum { ANY = -1 };

unsigned arb_native_component(const struct arb_value *value)
{
   const struct arb_instruction *writer = value->writer;
   if (!writer || arb_info(writer)->shape == SHAPE_FIXED || value->file != FILE_TEMPORARY)
      return (unsigned)MAX2(value->component, 0);
   unsigned lane = 0;
   while (arb_follows_results(writer) && lane + 1 < writer->width && writer->results[lane] != value)
      lane++;
   return lane;
}

/* Whether it writes a part of a vector, whose rows say where. */
static bool writes_part(const struct arb_instruction *instruction)
{
   for (unsigned lane = 1; lane < instruction->width; lane++)
      if (instruction->results[lane]->row <= instruction->results[lane - 1]->row)
         return false;
   return arb_bundle_size(instruction->results[0]) > instruction->width;
}

unsigned arb_native_lane(const struct arb_instruction *instruction, unsigned lane)
{
   if (!arb_follows_results(instruction))
      return lane;
   const struct arb_value *result = instruction->results[lane];
   if (result->file == FILE_OUTPUT)
      return (unsigned)result->component;
   return result->row != lane && writes_part(instruction) ? result->row : lane;
}

bool arb_same_source(const struct arb_value *a, const struct arb_value *b)
{
   return a->file == b->file &&
          (a->file == FILE_TEMPORARY ? a->writer == b->writer : a->index == b->index);
}

/* Whether it is the first lane from its source. */
static bool leads_group(const struct arb_operand *operand, unsigned lane)
{
   const struct arb_value *value = operand->values[lane];
   for (unsigned before = 0; value && before < lane; before++)
      if (operand->values[before] && arb_same_source(operand->values[before], value) &&
          (value->file == FILE_PARAMETER || operand->modifiers[before] == operand->modifiers[lane]))
         return false;
   return value;
}

bool arb_has_one_source(const struct arb_operand *operand)
{
   unsigned count = 0;
   for (unsigned lane = 0; lane < 4; lane++)
      count += leads_group(operand, lane);
   return count == 1;
}

bool arb_is_spelled(const struct arb_unit *unit, const struct arb_operand *operand)
{
   for (unsigned lane = 0; lane < 4; lane++)
      if (operand->values[lane] && !arb_is_zero_or_unit(operand->values[lane]))
         return false;
   return unit->spells_units && !operand->is_opaque;
}

/* ---- Swizzles ---- */

static bool is_free_swizzle(const struct arb_unit *unit, const int *components, unsigned mask)
{
   for (const char *const *swizzle = unit->swizzles; *swizzle; swizzle++) {
      bool matches = true;
      FOREACH_BIT (i, mask)
         matches &= components[i] == ANY || "xyzw"[components[i]] == (*swizzle)[i];
      if (matches)
         return true;
   }
   return false;
}

/* Each move takes a part that is free. */
static unsigned count_swizzle_moves(const struct arb_unit *unit, const int *components)
{
   if (!unit->swizzles || is_free_swizzle(unit, components, 7))
      return 0;
   bool has_free_pair = is_free_swizzle(unit, components, 3) ||
                        is_free_swizzle(unit, components, 5) ||
                        is_free_swizzle(unit, components, 6);
   return has_free_pair ? 2 : 3;
}

/* ---- Operands ---- */

bool arb_is_written_in_place(const struct arb_unit *unit, const struct arb_operand *operand,
                             unsigned lane)
{
   const struct arb_value *value = operand->values[lane];
   const struct arb_instruction *writer = value->writer;
   if (value->file != FILE_TEMPORARY || !writer || arb_is_texture(writer) || writer->saturates ||
       (unit->copies_dots && arb_info(writer)->shape == SHAPE_DOT))
      return false;
   bool is_read_once = true, has_kin = false;
   for (unsigned i = 0; i < writer->width; i++) {
      if (writer->results[i]->readers != value->readers)
         return false;
      is_read_once &= writer->results[i]->use_count == 1;
   }
   /* Several readers of the same vector share it. */
   for (unsigned other = 0; other < 4; other++)
      has_kin |= operand->values[other] && operand->values[other]->writer != writer &&
                 operand->values[other]->readers == value->readers;
   return is_read_once || has_kin;
}

unsigned arb_count_moves(const struct arb_unit *unit, const struct arb_instruction *instruction,
                         const struct arb_operand *operand)
{
   const struct arb_value *leader = operand->values[arb_leading_lane(operand)];
   bool must_be_plain = unit->needs_plain_coordinates && arb_samples(instruction);
   if (leader->file == FILE_PARAMETER || !unit->rebuilds_vectors)
      return must_be_plain;
   if (!arb_has_one_source(operand)) {
      unsigned moves = 0;
      for (unsigned lane = 0; lane < 4; lane++)
         moves += leads_group(operand, lane) && !arb_is_written_in_place(unit, operand, lane);
      /* A MOV or a SWZ is itself the first of them. */
      return moves - (moves && (instruction->opcode == ARB_MOV || instruction->opcode == ARB_SWZ));
   }

   int components[4] = {ANY, ANY, ANY, ANY};
   bool is_plain = leader->file != FILE_STATE;
   for (unsigned lane = 0; lane < 4; lane++) {
      if (!operand->values[lane])
         continue;
      unsigned place = arb_native_lane(instruction, lane);
      components[place] = (int)arb_native_component(operand->values[lane]);
      is_plain &= components[place] == (int)place && !operand->modifiers[lane];
   }
   return is_plain ? 0 : MAX2(count_swizzle_moves(unit, components), must_be_plain);
}

unsigned arb_count_all_moves(const struct arb_unit *unit, const struct arb_instruction *instruction)
{
   unsigned moves = 0;
   for (unsigned i = 0; i < arb_info(instruction)->arity; i++)
      moves += arb_count_moves(unit, instruction, &instruction->operands[i]);
   return moves;
}

unsigned arb_count_parameter_moves(const struct arb_unit *unit,
                                   const struct arb_instruction *instruction,
                                   const struct arb_operand *operand)
{
   int components[4] = {ANY, ANY, ANY, ANY};
   for (unsigned lane = 0; lane < 4; lane++)
      if (operand->values[lane])
         components[arb_native_lane(instruction, lane)] = operand->components[lane];
   return count_swizzle_moves(unit, components);
}

/* ---- Instructions ---- */

static unsigned count_parameter_values(const struct arb_unit *unit,
                                       const struct arb_instruction *instruction)
{
   const struct ssa_value *seen[12];
   unsigned count = 0;
   for (unsigned at = 0; at < 4u * arb_info(instruction)->arity; at++) {
      const struct arb_operand *operand = &instruction->operands[at / 4];
      const struct arb_value *value = operand->values[at % 4];
      if (!value || value->file != FILE_PARAMETER || arb_is_spelled(unit, operand))
         continue;
      unsigned i = 0;
      while (i < count && seen[i] != value->parameter)
         i++;
      seen[i] = value->parameter;
      count += i == count;
   }
   return count;
}

unsigned arb_count_conflicts(const struct arb_unit *unit, const struct arb_instruction *instruction,
                             bool is_laid_out)
{
   const struct arb_operand *first[2] = {0}; /* to read a parameter, and an input */
   unsigned conflicts = 0;
   for (unsigned i = 0; i < arb_info(instruction)->arity; i++) {
      const struct arb_operand *operand = &instruction->operands[i];
      const struct arb_value *value = operand->values[arb_leading_lane(operand)];
      bool is_input = value->file == FILE_INPUT;
      if (value->file == FILE_TEMPORARY || arb_is_spelled(unit, operand) ||
          !(is_input ? unit->reads_one_input : unit->reads_one_parameter))
         continue;
      const struct arb_operand *other = first[is_input] ? first[is_input] : operand;
      first[is_input] = other;
      if (!arb_same_source(other->values[arb_leading_lane(other)], value))
         conflicts++;
      else if (value->file == FILE_PARAMETER && other != operand)
         conflicts += is_laid_out ? other->parameter != operand->parameter
                                  : count_parameter_values(unit, instruction) > 4;
   }
   return conflicts;
}

unsigned arb_native_cost(const struct arb_unit *unit, const struct arb_instruction *instruction)
{
   return 1 + unit->expansions[instruction->opcode] + arb_count_all_moves(unit, instruction) +
          arb_count_conflicts(unit, instruction, false);
}
