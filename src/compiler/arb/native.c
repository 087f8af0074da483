/* Estimates what a finished program comes to on its chip, once the driver has translated it. */
#include "compiler/arb/estimator.h"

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

unsigned estimate_moves(const struct estimator *e, const struct arb_instruction *instruction)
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
      step = add_steps(e, STEP_RGB, estimate_moves(e, instruction), step);
      fact->is_free = costs_nothing(e, instruction);
      fact->last_step = step = fact->is_free ? step : add_work(e, instruction, step);

      const struct arb_value *result = instruction->results[0];
      bool is_output = result && result->file == FILE_OUTPUT;
      if (step && is_output)
         step->is_output = true;
      if (is_output && e->p->stage == ARBSL_STAGE_FRAGMENT && result->index == FRAGMENT_DEPTH)
         add_steps(e, STEP_ALPHA, e->unit->depth.instructions, NULL);
   }
}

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
      usage[ARBSL_ARB_INDIRECTIONS] = count_phases_in_order(&e) + p->twin_count;
   if (p->stage == ARBSL_STAGE_VERTEX && p->t->bindings.position_invariant)
      e.arithmetic += INVARIANT_POSITION_COST;
   usage[ARBSL_ARB_ALU_INSTRUCTIONS] = e.arithmetic;
   usage[ARBSL_ARB_TEX_INSTRUCTIONS] = e.lookups;
   usage[ARBSL_ARB_INSTRUCTIONS] = e.arithmetic + e.lookups;
   if (p->unit->rebuilds_vectors)
      usage[ARBSL_ARB_PARAMETERS] = arb_count_native_parameters(p);
}
