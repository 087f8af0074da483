/* Writes a program's text. Each binding is declared once: some drivers count every mention. */
#include "compiler/arb/backend.h"

struct emitter {
   const struct arb_program *p;
   struct text *text;
   bool numbers_colors; /* result.color[n] */
   char condition;      /* the component that the latest MOVC set */
};

static const char letters[] = "xyzw";

static void add_numbered(struct text *text, const char *before, unsigned number, const char *after)
{
   text_add(text, before);
   text_unsigned(text, number);
   text_add(text, after);
}

/* ---- Declarations ---- */

static bool is_half(const struct arb_program *p, unsigned temporary)
{
   return p->is_half && p->is_half[temporary];
}

static unsigned dialects_needed(const struct arb_program *p,
                                const struct arb_instruction *instruction)
{
   unsigned needed =
      arb_info(instruction)->dialects | (instruction->saturates ? DIALECTS_SATURATING : 0);
   const struct arb_value *result = instruction->results[0];
   if (p->stage == ARBSL_STAGE_VERTEX && result && result->file == FILE_OUTPUT &&
       result->index >= SLOT_CLIP)
      needed |= DIALECT_VP2;
   if (result && result->file == FILE_TEMPORARY && is_half(p, (unsigned)result->index))
      needed |= DIALECT_FP1;
   for (unsigned i = 0; i < arb_info(instruction)->arity; i++) {
      const struct arb_operand *operand = &instruction->operands[i];
      const struct arb_value *value = operand->values[0];
      if (operand->modifiers[0] & MODIFIER_ABS)
         needed |= DIALECTS_NV;
      if (p->stage == ARBSL_STAGE_FRAGMENT && value->file == FILE_INPUT &&
          value->index == VARYING_FRONT_FACING)
         needed |= DIALECT_FP2;
   }
   return needed & p->dialects;
}

/* Names no more of an option than the program needs. */
static void emit_language(struct emitter *e)
{
   static const struct {
      enum arb_dialect dialect;
      const char *line;
   } options[] = {
      {DIALECT_VP3, "OPTION NV_vertex_program3;\n"},
      {DIALECT_VP2, "OPTION NV_vertex_program2;\n"},
      {DIALECT_FP2, "OPTION NV_fragment_program2;\n"},
      {DIALECT_FP1, "OPTION NV_fragment_program;\n"},
   };
   text_add(e->text, e->p->stage == ARBSL_STAGE_VERTEX ? "!!ARBvp1.0\n" : "!!ARBfp1.0\n");
   if (!(e->p->dialects & DIALECTS_NV))
      return;
   unsigned needed = 0;
   VECTOR_FOREACH (instruction, &e->p->instructions)
      needed |= dialects_needed(e->p, *instruction);
   size_t i = 0;
   while (i < COUNT_OF(options) && !(needed & options[i].dialect))
      i++;
   text_add(e->text, i < COUNT_OF(options) ? options[i].line : "");
}

static void emit_options(struct emitter *e)
{
   const struct translation *t = e->p->t;
   if (e->p->stage == ARBSL_STAGE_VERTEX) {
      if (t->bindings.position_invariant)
         text_add(e->text, "OPTION ARB_position_invariant;\n");
      return;
   }

   bool has_shadows = false, has_data = false;
   VECTOR_FOREACH (item, &e->p->instructions) {
      const struct arb_value *result = (*item)->results[0];
      has_shadows |= arb_samples(*item) && (*item)->texture.shadow;
      has_data |= result && result->file == FILE_OUTPUT && result->index >= FRAGMENT_DATA;
   }
   unsigned capabilities = t->profile.capabilities;
   e->numbers_colors =
      has_data && capabilities & (ARBSL_ARB_HAS_DRAW_BUFFERS | ARBSL_ARB_HAS_ATI_DRAW_BUFFERS);
   if (has_shadows)
      text_add(e->text, "OPTION ARB_fragment_program_shadow;\n");
   if (e->numbers_colors)
      text_add(e->text, capabilities & ARBSL_ARB_HAS_DRAW_BUFFERS ? "OPTION ARB_draw_buffers;\n"
                                                                  : "OPTION ATI_draw_buffers;\n");
}

static void emit_binding(struct emitter *e, const struct arb_parameter *parameter)
{
   if (!parameter->is_literal) {
      add_numbered(e->text, "program.local[", parameter->local, "]");
      return;
   }
   for (unsigned i = 0; i < parameter->count; i++) {
      text_add(e->text, i ? ", " : "{");
      text_float(e->text, parameter->values[i]->detail.constant.f);
   }
   text_add(e->text, "}");
}

static void emit_array(struct emitter *e, unsigned index)
{
   const struct arb_array *array = &e->p->arrays.items[index];
   const struct arb_parameter *elements = &e->p->parameters.items[array->first_parameter];
   text_printf(e->text, "PARAM a%u[%u] = {", index, array->length);
   if (!elements->is_literal)
      text_printf(e->text, "program.local[%u..%u]", elements->local,
                  elements[array->length - 1].local);
   for (unsigned i = 0; elements->is_literal && i < array->length; i++) {
      text_add(e->text, i ? ", " : "");
      emit_binding(e, &elements[i]);
   }
   text_add(e->text, "};\n");
}

static void emit_temporaries(struct emitter *e, const char *start, bool are_halves)
{
   const char *before = start;
   for (unsigned i = 0; i < e->p->temporary_count; i++) {
      if (is_half(e->p, i) != are_halves)
         continue;
      add_numbered(e->text, before, i, "");
      before = ", r";
   }
   text_add(e->text, before == start ? "" : ";\n");
}

static void emit_declarations(struct emitter *e)
{
   const struct arb_program *p = e->p;
   for (unsigned i = 0; i < p->arrays.count; i++)
      emit_array(e, i);
   for (unsigned i = 0; i < p->parameters.count; i++) {
      if (p->parameters.items[i].is_in_array)
         continue;
      add_numbered(e->text, "PARAM c", i, " = ");
      emit_binding(e, &p->parameters.items[i]);
      text_add(e->text, ";\n");
   }
   for (unsigned i = 0; i < p->states.count; i++) {
      add_numbered(e->text, "PARAM s", i, " = ");
      if (p->states.items[i].is_bound)
         arb_print_state(e->text, &p->states.items[i]);
      else
         add_numbered(e->text, "program.local[", p->states.items[i].input.local, "]");
      text_add(e->text, ";\n");
   }
   if (p->loop_depth && p->stage == ARBSL_STAGE_FRAGMENT)
      add_numbered(e->text, "PARAM turns = {", MAX_REPEAT_COUNT, ".0};\n");
   emit_temporaries(e, "TEMP r", false);
   emit_temporaries(e, "SHORT TEMP r", true);
   if (p->arrays.count)
      text_add(e->text, "ADDRESS A0;\n");
}

/* ---- Operands ---- */

static void emit_parameter(struct emitter *e, unsigned index)
{
   if (!e->p->parameters.items[index].is_in_array) {
      add_numbered(e->text, "c", index, "");
      return;
   }
   unsigned array = e->p->arrays.count - 1;
   while (e->p->arrays.items[array].first_parameter > index)
      array--;
   text_printf(e->text, "a%u[%u]", array, index - e->p->arrays.items[array].first_parameter);
}

static void emit_register(struct emitter *e, const struct arb_value *value)
{
   bool is_vertex = e->p->stage == ARBSL_STAGE_VERTEX;
   unsigned index = (unsigned)value->index;
   if (value->file == FILE_INPUT) {
      text_add(e->text, is_vertex ? "vertex." : "fragment.");
      text_add(e->text, is_vertex ? arb_attribute_name(index) : arb_varying_name(index));
   } else if (value->file == FILE_INDEXED) {
      add_numbered(e->text, "a", index, "[A0.x]");
   } else if (value->file != FILE_OUTPUT) {
      add_numbered(e->text, value->file == FILE_STATE ? "s" : "r", index, "");
   } else if (is_vertex && index >= SLOT_CLIP) {
      add_numbered(e->text, "result.clip[", index - SLOT_CLIP, "]");
   } else if (is_vertex) {
      text_add(e->text, "result.");
      text_add(e->text, arb_varying_name(index));
   } else if (e->numbers_colors && index >= FRAGMENT_DATA) {
      add_numbered(e->text, "result.color[", index - FRAGMENT_DATA, "]");
   } else {
      text_add(e->text, index == FRAGMENT_DEPTH ? "result.depth" : "result.color");
   }
}

enum { ANY = -1 };

/* The shortest spelling. A scalar operand needs its selector even if that is x. */
static void emit_swizzle(struct emitter *e, const int *components, bool is_scalar)
{
   char swizzle[] = ".xyzw";
   int first = ANY;
   bool is_identity = !is_scalar, is_uniform = true;
   for (int i = 0; i < 4; i++) {
      if (components[i] == ANY)
         continue;
      first = first == ANY ? components[i] : first;
      is_identity &= components[i] == i;
      is_uniform &= components[i] == first;
   }
   /* A place that does not matter repeats one that does, so as to read nothing undefined. */
   for (int i = 0; i < 4; i++)
      swizzle[1 + i] = letters[components[i] == ANY ? first : components[i]];
   if (!is_identity)
      text_append(e->text, swizzle, is_uniform ? 2 : 5);
}

/* The component of the instruction that a lane is. */
static int place_of(const struct arb_instruction *instruction, unsigned lane)
{
   return arb_follows_results(instruction) ? instruction->results[lane]->component : (int)lane;
}

static void emit_source(struct emitter *e, const struct arb_instruction *instruction,
                        const struct arb_operand *operand)
{
   unsigned leader = arb_leading_lane(operand);
   bool is_parameter = operand->values[leader]->file == FILE_PARAMETER;
   int components[4] = {ANY, ANY, ANY, ANY};
   for (unsigned lane = 0; lane < 4; lane++)
      if (operand->values[lane])
         components[place_of(instruction, lane)] =
            is_parameter ? operand->components[lane] : operand->values[lane]->component;
   /* KIL looks at all four. */
   for (unsigned lane = instruction->width; instruction->opcode == ARB_KIL && lane < 4; lane++)
      components[lane] = components[0];

   const char *bar = operand->modifiers[leader] & MODIFIER_ABS ? "|" : "";
   bool negates =
      is_parameter ? operand->is_stored_negated : operand->modifiers[leader] & MODIFIER_NEGATE;
   text_add(e->text, negates ? "-" : "");
   text_add(e->text, bar);
   if (is_parameter)
      emit_parameter(e, operand->parameter);
   else
      emit_register(e, operand->values[leader]);
   emit_swizzle(e, components, arb_shapes[arb_info(instruction)->shape].has_scalar_operands);
   text_add(e->text, bar);
}

static void emit_extended_swizzle(struct emitter *e, const struct arb_instruction *instruction)
{
   const struct arb_operand *operand = instruction->operands;
   char selectors[4] = {'0', '0', '0', '0'};
   bool negates[4] = {0};
   for (unsigned lane = 0; lane < instruction->width; lane++) {
      const struct arb_value *value = operand->values[lane];
      int place = place_of(instruction, lane);
      if (arb_is_literal(value)) {
         selectors[place] = ssa_is(value->parameter, 0) ? '0' : '1';
         negates[place] = ssa_is(value->parameter, -1);
      } else {
         selectors[place] = letters[value->component];
         negates[place] = operand->modifiers[lane] & MODIFIER_NEGATE;
      }
   }
   emit_register(e, operand->values[arb_leading_lane(operand)]);
   for (unsigned i = 0; i < 4; i++) {
      text_add(e->text, negates[i] ? ", -" : ", ");
      text_append(e->text, &selectors[i], 1);
   }
}

/* ---- Instructions ---- */

static void emit_head(struct emitter *e, enum arb_opcode opcode,
                      const struct arb_instruction *instruction)
{
   text_add(e->text, arb_opcodes[opcode].name);
   text_add(e->text, instruction->saturates ? "_SAT " : " ");
   if (!instruction->results[0])
      return;
   emit_register(e, instruction->results[0]);
   unsigned mask = 0;
   for (unsigned lane = 0; lane < instruction->width; lane++)
      mask |= 1u << instruction->results[lane]->component;
   text_add(e->text, mask == 0xf ? "" : ".");
   for (unsigned i = 0; i < 4 && mask != 0xf; i++)
      text_append(e->text, &letters[i], mask >> i & 1);
   text_add(e->text, ", ");
}

static void emit_load(struct emitter *e, const struct arb_instruction *instruction)
{
   if (!instruction->load.keeps_address) {
      text_add(e->text, "ARL A0.x, ");
      emit_source(e, instruction, instruction->operands);
      text_add(e->text, ";\n");
   }
   if (instruction->results[0]->file == FILE_INDEXED)
      return;
   int components[4] = {ANY, ANY, ANY, ANY};
   for (unsigned lane = 0; lane < instruction->width; lane++)
      components[place_of(instruction, lane)] = instruction->load.columns[lane];
   emit_head(e, ARB_MOV, instruction);
   add_numbered(e->text, "a", instruction->load.array, "[A0.x]");
   emit_swizzle(e, components, false);
   text_add(e->text, ";\n");
}

static void emit_condition(struct emitter *e, const struct arb_instruction *instruction)
{
   e->condition = letters[instruction->results[0]->component];
   text_printf(e->text, "MOVC r%d.%c, ", instruction->results[0]->index, e->condition);
   emit_source(e, instruction, instruction->operands);
   text_add(e->text, ";\n");
}

static void emit_vertex_flow(struct emitter *e, const struct arb_instruction *instruction)
{
   unsigned loop = instruction->loop->index;
   if (instruction->opcode == ARB_REP)
      text_printf(e->text, "loop%u:\n", loop);
   else if (instruction->opcode == ARB_BRK)
      text_printf(e->text, "BRA end%u (EQ.%c);\n", loop, e->condition);
   else
      text_printf(e->text, "BRA loop%u;\nend%u:\n", loop, loop);
}

static void emit_fragment_flow(struct emitter *e, const struct arb_instruction *instruction)
{
   bool is_loop = instruction->opcode == ARB_REP || instruction->opcode == ARB_END;
   bool is_double = is_loop && arb_repeats(instruction->loop) == 2;
   switch (instruction->opcode) {
   case ARB_IF:
      text_printf(e->text, "IF LT.%c;\n", e->condition);
      break;
   case ARB_REP:
      text_add(e->text, is_double ? "REP turns;\nREP turns;\n" : "REP turns;\n");
      break;
   case ARB_BRK:
      text_printf(e->text, "BRK (EQ.%c);\n", e->condition);
      break;
   case ARB_END:
      /* The condition code still tells whether the inner block was left or ran out. */
      if (is_double)
         text_printf(e->text, "ENDREP;\nBRK (EQ.%c);\n", e->condition);
      text_add(e->text, "ENDREP;\n");
      break;
   default:
      text_printf(e->text, "%s;\n", arb_info(instruction)->name);
   }
}

static void emit_flow(struct emitter *e, const struct arb_instruction *instruction)
{
   if (arb_info(instruction)->arity)
      emit_condition(e, instruction);
   if (e->p->stage == ARBSL_STAGE_VERTEX)
      emit_vertex_flow(e, instruction);
   else
      emit_fragment_flow(e, instruction);
}

static void emit_instruction(struct emitter *e, const struct arb_instruction *instruction)
{
   emit_head(e, instruction->opcode, instruction);
   if (instruction->opcode == ARB_SWZ) {
      emit_extended_swizzle(e, instruction);
      return;
   }
   for (unsigned i = 0; i < arb_info(instruction)->arity; i++) {
      text_add(e->text, i ? ", " : "");
      emit_source(e, instruction, &instruction->operands[i]);
   }
   if (arb_samples(instruction)) {
      add_numbered(e->text, ", texture[", instruction->texture.unit,
                   instruction->texture.shadow ? "], SHADOW" : "], ");
      text_add(e->text, ssa_texture_target_name(instruction->texture.target));
   }
}

void arb_emit(const struct arb_program *p, struct text *text)
{
   struct emitter e = {.p = p, .text = text};
   emit_language(&e);
   emit_options(&e);
   emit_declarations(&e);
   VECTOR_FOREACH (instruction, &p->instructions) {
      if (arb_info(*instruction)->shape == SHAPE_FLOW) {
         emit_flow(&e, *instruction);
      } else if ((*instruction)->opcode == ARB_ARL) {
         emit_load(&e, *instruction);
      } else {
         emit_instruction(&e, *instruction);
         text_add(text, ";\n");
      }
   }
   text_add(text, "END\n");
}
