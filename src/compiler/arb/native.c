/* Estimates what a finished program comes to on its chip, once the driver has translated it. */
#include <math.h>

#include "compiler/arb/backend.h"
#include "compiler/arb/cost.h"
#include "compiler/arb/issue.h"
#include "util/map.h"

/* What is known of an instruction; its `mark` is its index. */
struct fact {
   unsigned last_reader, reader_count;
   bool has_other_readers; /* than the conditions of CMP and KIL */
   bool needs_register;    /* some reader cannot do its work on the side */
   bool reads_sum;         /* one that costs nothing; it can take no second */
   bool is_copied;         /* into the vector that it is a part of */
   bool is_free;
   uint8_t tested; /* a bit for each lane and sign that a CMP has tested */
   uint8_t sines;  /* that read it */
   unsigned phase;
   struct step *last_step, *test_step;
};

struct estimator {
   struct arb_program *p;
   const struct arb_unit *unit;
   struct fact *facts;
   struct step *first_step, *last_step;
   unsigned arithmetic, lookups;
};

static struct fact *fact_of(const struct estimator *e, const struct arb_instruction *instruction)
{
   return &e->facts[instruction->mark];
}

static bool is_test(const struct arb_instruction *reader, unsigned operand)
{
   return (reader->opcode == ARB_CMP || reader->opcode == ARB_KIL) && operand == 0;
}

/* ---- Instructions that cost nothing ---- */

static unsigned component_read(const struct arb_operand *operand, unsigned lane)
{
   const struct arb_value *value = operand->values[lane];
   return value->file == FILE_PARAMETER ? operand->components[lane] : arb_native_component(value);
}

static bool is_literal(const struct estimator *e, const struct arb_operand *operand)
{
   return operand->values[0]->file == FILE_PARAMETER &&
          e->p->parameters.items[operand->parameter].is_literal;
}

static bool is_number(const struct estimator *e, const struct arb_instruction *instruction,
                      unsigned index, float number)
{
   const struct arb_operand *operand = &instruction->operands[index];
   for (unsigned lane = 0; lane < instruction->width; lane++)
      if (!is_literal(e, operand) || !ssa_is(operand->values[lane]->parameter, number))
         return false;
   return true;
}

/* a + b, a - b and 1 - a, where both have one swizzle. */
static bool is_plain_sum(const struct estimator *e, const struct arb_instruction *sum)
{
   const struct arb_operand *terms = sum->operands;
   for (unsigned i = 0; i < 2; i++)
      if (is_number(e, sum, i, 1))
         return terms[!i].modifiers[0] == MODIFIER_NEGATE &&
                terms[!i].values[0]->file != FILE_INPUT;
   for (unsigned lane = 0; lane < sum->width; lane++)
      if (component_read(&terms[0], lane) != component_read(&terms[1], lane))
         return false;
   return !is_literal(e, &terms[0]) && !is_literal(e, &terms[1]);
}

static bool is_absolute(const struct arb_value *value)
{
   return value->writer && value->writer->opcode == ARB_ABS;
}

/* An instruction reads three registers, and such a sum takes two of them. */
static bool can_take_sum(const struct estimator *e, const struct arb_instruction *reader,
                         const struct arb_instruction *sum)
{
   const struct arb_operand *terms = sum->operands;
   unsigned registers = is_literal(e, &terms[0]) || is_literal(e, &terms[1]) ? 1 : 2;
   for (unsigned i = 0; i < arb_info(reader)->arity; i++) {
      const struct arb_operand *operand = &reader->operands[i];
      const struct arb_value *value = operand->values[0];
      if (value->writer == sum && !arb_has_one_source(operand))
         return false;
      registers +=
         value->writer != sum && !is_test(reader, 0) && !arb_is_spelled(e->unit, operand) &&
         !arb_same_source(value, terms[0].values[0]) && !arb_same_source(value, terms[1].values[0]);
   }
   return registers <= 3 && !arb_samples(reader);
}

static void note_readers(struct estimator *e)
{
   const arb_instruction_list *list = &e->p->instructions;
   for (unsigned i = 0; i < list->count; i++)
      list->items[i]->mark = i;
   for (unsigned i = 0; i < list->count; i++) {
      const struct arb_instruction *reader = list->items[i];
      for (unsigned at = 0; at < 4u * arb_info(reader)->arity; at++) {
         const struct arb_value *value = reader->operands[at / 4].values[at % 4];
         if (!value || !value->writer)
            continue;
         struct fact *fact = fact_of(e, value->writer);
         fact->is_copied |= value->use_count > 1 || arb_has_one_source(&reader->operands[at / 4]) ||
                            !arb_is_written_in_place(e->unit, &reader->operands[at / 4], at % 4);
         fact->has_other_readers |= !is_test(reader, at / 4);
         if (fact->reader_count && fact->last_reader == i)
            continue;
         fact->reader_count++;
         fact->last_reader = i;
         if (e->unit->presubtracts && value->writer->opcode == ARB_ADD)
            fact->needs_register |= !can_take_sum(e, reader, value->writer);
         else if (value->writer->opcode == ARB_FLR)
            fact->needs_register |= reader->opcode == ARB_MAD || arb_samples(reader);
      }
   }
}

static bool is_result_scale(const struct estimator *e, const struct arb_instruction *product)
{
   for (unsigned i = 0; i < 2; i++) {
      const struct arb_instruction *writer = product->operands[!i].values[0]->writer;
      if (!is_literal(e, &product->operands[i]) || !writer || arb_is_texture(writer) ||
          writer->saturates || fact_of(e, writer)->reader_count != 1 ||
          fact_of(e, writer)->is_free || writer->width != product->width)
         continue;
      float factor = product->operands[i].values[0]->parameter->detail.constant.f;
      return is_number(e, product, i, factor) &&
             (factor == 2 || factor == 4 || factor == 8 || factor == 0.25f || factor == 0.125f);
   }
   return false;
}

static bool is_free_sum(struct estimator *e, const struct arb_instruction *sum)
{
   const struct fact *fact = fact_of(e, sum);
   /* The driver turns a difference that is only tested back into a comparison. */
   if (!e->unit->expansions[ARB_SLT] && e->unit->rebuilds_vectors && !fact->has_other_readers)
      return true;
   struct fact *reader = &e->facts[fact->last_reader];
   if (!e->unit->presubtracts || fact->needs_register || fact->reads_sum || reader->reads_sum ||
       !is_plain_sum(e, sum) || is_absolute(sum->operands[0].values[0]) ||
       is_absolute(sum->operands[1].values[0]))
      return false;
   reader->reads_sum = true;
   return true;
}

static bool is_free(struct estimator *e, const struct arb_instruction *instruction)
{
   const struct arb_value *result = instruction->results[0];
   if (!result || result->file != FILE_TEMPORARY || instruction->saturates)
      return false;
   switch (instruction->opcode) {
   case ARB_ABS:
      return e->unit->has_abs;
   case ARB_ADD:
      return is_free_sum(e, instruction);
   case ARB_MUL:
      return e->unit->scales_results && is_result_scale(e, instruction);
   case ARB_MOV:
   case ARB_SWZ: /* it only pads a dot product */
      return e->unit->dots_pairs &&
             arb_is_zero_or_unit(instruction->operands[0].values[instruction->width - 1]) &&
             e->p->instructions.items[fact_of(e, instruction)->last_reader]->opcode == ARB_DP3;
   default:
      return false;
   }
}

/* ---- Native instructions ---- */

static void order(struct estimator *e, struct step *before, struct step *after)
{
   if (!before || (before->followers.count && VECTOR_LAST(&before->followers) == after))
      return;
   VECTOR_PUSH(e->p->arena, &before->followers, after);
   after->waiting++;
}

/* NULL on a chip that issues one instruction at a time, where only their number matters. */
static struct step *add_step(struct estimator *e, enum step_kind kind, struct step *before)
{
   bool is_lookup = kind == STEP_LOOKUP || kind == STEP_KILL;
   e->lookups += is_lookup;
   e->arithmetic += !is_lookup && kind != STEP_FREE;
   if (!e->unit->issues_pairs)
      return NULL;
   struct step *step = ARENA_NEW(e->p->arena, struct step);
   step->kind = kind;
   e->last_step = *(e->last_step ? &e->last_step->next : &e->first_step) = step;
   order(e, before, step);
   return step;
}

static struct step *add_steps(struct estimator *e, enum step_kind kind, unsigned count,
                              struct step *before)
{
   while (count--)
      before = add_step(e, kind, before);
   return before;
}

static enum step_kind kind_of(const struct estimator *e, const struct arb_instruction *instruction)
{
   enum arb_shape shape = arb_info(instruction)->shape;
   const struct arb_value *result = instruction->results[0];
   if (shape == SHAPE_SCALAR)
      return e->unit->expansions[instruction->opcode] ? STEP_SCALAR : STEP_FUNCTION;
   if (instruction->width == 4 || instruction->opcode == ARB_DP4 || instruction->opcode == ARB_DPH)
      return STEP_BOTH;
   if (result && result->file == FILE_OUTPUT) {
      unsigned mask = 0;
      for (unsigned lane = 0; lane < instruction->width; lane++)
         mask |= 1u << instruction->results[lane]->component;
      return mask == 8 && shape != SHAPE_DOT ? STEP_ALPHA : mask & 8 ? STEP_BOTH : STEP_RGB;
   }
   /* A lane stays in the RGB unit if it is read as part of a vector. */
   bool is_alone = instruction->width == 1 && (!result || arb_bundle_size(result) == 1);
   return shape == SHAPE_LANES && is_alone ? STEP_SCALAR : STEP_RGB;
}

/* The comparison with zero that the driver puts before a CMP or a KIL, once for each condition. */
static struct step *add_test(struct estimator *e, const struct arb_instruction *instruction,
                             struct step *before)
{
   const struct arb_operand *condition = instruction->operands;
   const struct arb_instruction *writer = condition->values[0]->writer;
   unsigned lanes = 0;
   for (unsigned lane = 0; lane < instruction->width; lane++)
      lanes |= 1u << component_read(condition, lane);
   bool is_negated = condition->modifiers[0];
   unsigned tested = is_negated ? lanes << 4 : lanes;
   struct fact *fact = writer ? fact_of(e, writer) : &(struct fact){0};
   if (!(tested & ~fact->tested))
      return fact->test_step;
   bool is_wide = instruction->width > 1 && (is_negated || lanes & (lanes - 1));
   fact->tested |= tested;
   return fact->test_step = add_step(e, is_wide ? kind_of(e, instruction) : STEP_SCALAR, before);
}

static unsigned count_all_moves(const struct estimator *e,
                                const struct arb_instruction *instruction)
{
   unsigned moves =
      arb_count_conflicts(e->unit, instruction, true) + arb_count_all_moves(e->unit, instruction);
   for (unsigned i = 0; i < arb_info(instruction)->arity; i++) {
      const struct arb_operand *operand = &instruction->operands[i];
      if (operand->values[arb_leading_lane(operand)]->file == FILE_PARAMETER &&
          !is_literal(e, operand))
         moves += arb_count_parameter_moves(e->unit, instruction, operand);
   }
   return moves;
}

static struct step *add_lookup(struct estimator *e, const struct arb_instruction *lookup,
                               struct step *before)
{
   const struct arb_unit *unit = e->unit;
   if (lookup->texture.target == ARBSL_TEXTURE_RECTANGLE)
      before = add_steps(e, STEP_RGB, unit->rectangle.instructions, before);
   if (lookup->texture.unit < 32 && e->p->t->request.wrapped_units >> lookup->texture.unit & 1)
      before = add_steps(e, STEP_RGB, unit->wrapped.instructions, before);
   struct step *step = add_step(e, STEP_LOOKUP, before);
   if (lookup->texture.shadow)
      return add_steps(e, STEP_SCALAR, unit->shadow.instructions, step);
   bool is_output = lookup->results[0]->file == FILE_OUTPUT;
   bool needs_move = is_output && (unit->issues_pairs || lookup->width < 4);
   return add_steps(e, lookup->width == 4 ? STEP_BOTH : STEP_RGB, needs_move, step);
}

/* The driver expands the sines of a vector's components side by side, at some cost in swizzles. */
static unsigned count_shared_steps(struct estimator *e, const struct arb_instruction *sine)
{
   const struct arb_instruction *writer = sine->operands[0].values[0]->writer;
   unsigned expansion = e->unit->expansions[sine->opcode];
   if (!writer || !expansion || fact_of(e, writer)->sines++ % 4 == 0)
      return 0;
   return e->unit->swizzles ? 0 : expansion;
}

static struct step *add_work(struct estimator *e, const struct arb_instruction *instruction,
                             struct step *before)
{
   const struct arb_unit *unit = e->unit;
   enum step_kind kind = kind_of(e, instruction);
   if (is_test(instruction, 0) && unit->rebuilds_vectors) {
      struct step *test = add_test(e, instruction, before);
      before = add_step(e, STEP_FREE, before);
      if (before)
         order(e, test, before);
      /* A choice between 1 and 0 is the test itself. */
      if (instruction->opcode == ARB_CMP && is_number(e, instruction, 2, 0) &&
          (is_number(e, instruction, 1, 1) || is_number(e, instruction, 1, -1)) &&
          instruction->results[0]->file == FILE_TEMPORARY)
         return before;
   }
   if (instruction->opcode == ARB_KIL)
      return add_step(e, STEP_KILL, add_steps(e, STEP_BOTH, unit->rebuilds_vectors, before));
   if (arb_samples(instruction))
      return add_lookup(e, instruction, before);

   unsigned count = arb_text_length(e->p, instruction) + unit->expansions[instruction->opcode];
   const struct arb_value *result = instruction->results[0];
   if (unit->rebuilds_vectors && result && result->file == FILE_OUTPUT) {
      if (arb_info(instruction)->shape == SHAPE_SCALAR)
         count += instruction->width - 1;
      count += instruction->saturates && instruction->opcode != ARB_MOV;
   }
   if (unit->rebuilds_vectors && instruction->opcode == ARB_ARL)
      count += instruction->load.keeps_address; /* it sets the address anew for each load */
   if (instruction->opcode == ARB_SIN || instruction->opcode == ARB_COS)
      count -= count_shared_steps(e, instruction);
   bool compares = instruction->opcode == ARB_SLT || instruction->opcode == ARB_SGE;
   if (unit->presubtracts && compares)
      count -= is_number(e, instruction, 0, 0) || is_number(e, instruction, 1, 0) ||
               is_plain_sum(e, instruction);
   if (unit->presubtracts && instruction->opcode == ARB_FLR)
      count -= !fact_of(e, instruction)->needs_register && fact_of(e, instruction)->reader_count;
   return add_steps(e, kind, count, before);
}

static struct step *add_inputs(struct estimator *e)
{
   bool reads_position =
      e->p->stage == ARBSL_STAGE_FRAGMENT && e->p->inputs & 1u << VARYING_POSITION;
   return add_steps(e, STEP_RGB, reads_position ? e->unit->position.instructions : 0, NULL);
}

static void add_instructions(struct estimator *e)
{
   struct step *position = add_inputs(e);
   VECTOR_FOREACH (item, &e->p->instructions) {
      const struct arb_instruction *instruction = *item;
      struct fact *fact = fact_of(e, instruction);
      struct step *step = add_step(e, STEP_FREE, NULL);
      ARB_FOREACH_SOURCE (source, instruction) {
         if (step && source->writer)
            order(e, fact_of(e, source->writer)->last_step, step);
         else if (step && source->file == FILE_INPUT && source->index == VARYING_POSITION)
            order(e, position, step);
      }
      step = add_steps(e, STEP_RGB, count_all_moves(e, instruction), step);
      fact->is_free = is_free(e, instruction);
      fact->last_step = step = fact->is_free ? step : add_work(e, instruction, step);

      const struct arb_value *result = instruction->results[0];
      bool is_output = result && result->file == FILE_OUTPUT;
      if (step && is_output)
         step->is_output = true;
      if (is_output && e->p->stage == ARBSL_STAGE_FRAGMENT && result->index == FRAGMENT_DEPTH)
         add_steps(e, STEP_ALPHA, e->unit->depth.instructions, NULL);
   }
}

/* ---- The other resources ---- */

static unsigned count_phases_in_order(const struct estimator *e)
{
   unsigned phase = 1;
   VECTOR_FOREACH (item, &e->p->instructions) {
      const struct arb_instruction *instruction = *item;
      if (arb_is_texture(instruction)) {
         bool opens = instruction->opcode == ARB_KIL ||
                      arb_count_moves(e->unit, instruction, instruction->operands);
         ARB_FOREACH_SOURCE (source, instruction)
            opens |= source->writer &&
                     (fact_of(e, source->writer)->phase == phase ||
                      source->writer->opcode == ARB_MOV || source->writer->opcode == ARB_SWZ);
         phase +=
            opens || (instruction->results[0]->file == FILE_OUTPUT && instruction->width == 4);
      }
      fact_of(e, instruction)->phase = phase;
   }
   return phase;
}

/* The parts of a vector share a register if the driver can have each written in place. */
static bool joins_earlier_part(const struct estimator *e, const struct arb_instruction *instruction)
{
   const struct arb_value *result = instruction->results[0];
   bool has_earlier = false;
   for (const struct arb_value *v = result; (v = v->next_in_bundle) != result;)
      has_earlier |= v->writer->mark < instruction->mark && !fact_of(e, v->writer)->is_copied &&
                     fact_of(e, v->writer)->last_reader >= fact_of(e, instruction)->last_reader;
   return has_earlier && !fact_of(e, instruction)->is_copied;
}

/* Whether the driver makes a new value of the first operand: a test, or a coordinate by itself. */
static bool derives_operand(const struct estimator *e, const struct arb_instruction *reader)
{
   const struct arb_instruction *writer = reader->operands[0].values[0]->writer;
   if (is_test(reader, 0))
      return !writer || fact_of(e, writer)->has_other_readers || reader->width > 1;
   return arb_samples(reader) &&
          (!arb_has_one_source(reader->operands) || !writer || writer->width > 2);
}

/* Such a value is made once, and kept for its last reader. Returns, by index, the changes. */
static int *count_kept_operands(const struct estimator *e)
{
   const arb_instruction_list *list = &e->p->instructions;
   int *changes = ARENA_ARRAY(e->p->arena, int, list->count + 1);
   struct map last_readers = {0};
   for (unsigned i = 0; i < list->count; i++) {
      struct arb_instruction *reader = list->items[i];
      if (!arb_info(reader)->arity || !derives_operand(e, reader))
         continue;
      const struct arb_value *first = reader->operands[0].values[0];
      const struct arb_instruction *before = map_get(&last_readers, first);
      map_put(e->p->arena, &last_readers, first, reader);
      if (before) {
         changes[before->mark]++;
         changes[i]--;
      }
   }
   return changes;
}

/* The driver gives a whole register to the results of each instruction. */
static unsigned count_live_vectors(const struct estimator *e)
{
   const arb_instruction_list *list = &e->p->instructions;
   unsigned *dying = ARENA_ARRAY(e->p->arena, unsigned, list->count), live = 0, most = 0;
   const int *kept = count_kept_operands(e);
   for (unsigned i = 0; i < list->count; i++) {
      const struct arb_instruction *instruction = list->items[i];
      const struct arb_value *result = instruction->results[0];
      /* A test, a gathered operand or the first half of an expansion needs one for a while. */
      bool needs_more = is_test(instruction, 0) || e->unit->expansions[instruction->opcode] ||
                        count_all_moves(e, instruction);
      most = MAX2(most, live + needs_more);
      live += (unsigned)kept[i] - dying[i];
      if (!result || result->file == FILE_OUTPUT || joins_earlier_part(e, instruction))
         continue;
      dying[MAX2(fact_of(e, instruction)->last_reader, i)]++;
      live++;
      most = MAX2(most, live);
   }
   return most;
}

static bool is_spelled(const struct arb_unit *unit, const struct arb_parameter *parameter)
{
   for (unsigned i = 0; i < parameter->count; i++) {
      const struct ssa_value *v = parameter->values[i];
      if (!parameter->is_literal || !(ssa_is(v, 0) || fabsf(v->detail.constant.f) == 1))
         return false;
   }
   return unit->spells_units && unit->issues_pairs;
}

unsigned arb_count_native_parameters(const struct arb_program *p)
{
   unsigned count = p->states.count;
   VECTOR_FOREACH (parameter, &p->parameters)
      count += !is_spelled(p->unit, parameter);
   bool reads_position = false, has_sines = false;
   uint32_t rectangles = 0;
   VECTOR_FOREACH (item, &p->instructions) {
      const struct arb_instruction *instruction = *item;
      if (arb_samples(instruction) && instruction->texture.target == ARBSL_TEXTURE_RECTANGLE)
         rectangles |= 1u << instruction->texture.unit % 32;
      has_sines |= instruction->opcode == ARB_SIN || instruction->opcode == ARB_COS;
      ARB_FOREACH_SOURCE (source, instruction)
         reads_position |= source->file == FILE_INPUT && source->index == VARYING_POSITION;
   }
   if (p->stage == ARBSL_STAGE_VERTEX)
      return count + (p->t->bindings.position_invariant ? 4 : 0);
   return count + (reads_position ? p->unit->position.parameters : 0) +
          (has_sines && p->unit->expansions[ARB_SIN] ? 2 : 0) +
          (unsigned)__builtin_popcount(rectangles) * p->unit->rectangle.parameters;
}

unsigned arb_parameter_margin(const struct arb_program *p)
{
   unsigned literals = 0;
   VECTOR_FOREACH (parameter, &p->parameters)
      literals += parameter->is_literal && !is_spelled(p->unit, parameter);
   /* The driver packs them anew, and copies some to give them other swizzles. */
   return literals ? p->unit->margins[ARBSL_ARB_PARAMETERS] +
                        (p->unit->swizzles ? literals / 2 : literals / 4)
                   : 0;
}

void arb_estimate_native_usage(struct arb_program *p)
{
   unsigned *usage = p->native_usage;
   memcpy(usage, p->usage, sizeof p->usage);
   if (!p->unit->is_modelled)
      return;
   struct estimator e = {
      .p = p, .unit = p->unit, .facts = ARENA_ARRAY(p->arena, struct fact, p->instructions.count)};
   note_readers(&e);
   add_instructions(&e);
   if (p->unit->issues_pairs) {
      struct issue_count count = count_issues(p->unit, e.first_step);
      e.arithmetic = count.arithmetic + (p->unit->swizzles ? 3 * p->twin_count : 0);
      usage[ARBSL_ARB_INDIRECTIONS] = count.indirections;
      usage[ARBSL_ARB_TEMPORARIES] += usage[ARBSL_ARB_ATTRIBUTES];
   } else if (p->unit->rebuilds_vectors) {
      usage[ARBSL_ARB_TEMPORARIES] = count_live_vectors(&e) + p->unit->reserved_temporaries;
   }
   if (p->unit->keeps_order)
      usage[ARBSL_ARB_INDIRECTIONS] = count_phases_in_order(&e);
   if (p->unit->keeps_order)
      usage[ARBSL_ARB_INDIRECTIONS] += p->twin_count;
   if (p->stage == ARBSL_STAGE_VERTEX && p->t->bindings.position_invariant)
      e.arithmetic += INVARIANT_POSITION_COST;
   usage[ARBSL_ARB_ALU_INSTRUCTIONS] = e.arithmetic;
   usage[ARBSL_ARB_TEX_INSTRUCTIONS] = e.lookups;
   usage[ARBSL_ARB_INSTRUCTIONS] = e.arithmetic + e.lookups;
   if (p->unit->rebuilds_vectors)
      usage[ARBSL_ARB_PARAMETERS] = arb_count_native_parameters(p);
}
