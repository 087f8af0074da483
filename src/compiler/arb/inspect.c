/* Prints and validates the machine instructions between the passes. */
#include "compiler/arb/backend.h"
#include "util/map.h"

/* ---- Printing ---- */

struct printer {
   struct text text;
   struct map names; /* of temporaries, which are numbered as they appear */
   unsigned count;
};

static void print_value(struct printer *k, const struct arb_value *value)
{
   static const char *const files[] = {
      [FILE_TEMPORARY] = "r", [FILE_INPUT] = "input",   [FILE_OUTPUT] = "output",
      [FILE_STATE] = "state", [FILE_INDEXED] = "array",
   };
   if (arb_is_literal(value)) {
      text_float(&k->text, value->parameter->detail.constant.f);
   } else if (value->file == FILE_PARAMETER) {
      text_printf(&k->text, "%%%u", value->parameter->id);
   } else if (value->index != UNPLACED) {
      text_printf(&k->text, "%s%d.%c", files[value->file], value->index, "xyzw"[value->component]);
   } else {
      if (!map_get(&k->names, value))
         map_put(k->text.arena, &k->names, value,
                 arena_copy(k->text.arena, &(unsigned){k->count++}, sizeof(unsigned)));
      text_printf(&k->text, "t%u", *(const unsigned *)map_get(&k->names, value));
   }
}

static void print_operand(struct printer *k, const struct arb_operand *operand)
{
   const char *before = " (";
   for (unsigned lane = 0; lane < 4; lane++) {
      if (!operand->values[lane])
         continue;
      const char *bar = operand->modifiers[lane] & MODIFIER_ABS ? "|" : "";
      text_printf(&k->text, "%s%s%s", before, operand->modifiers[lane] & MODIFIER_NEGATE ? "-" : "",
                  bar);
      print_value(k, operand->values[lane]);
      text_add(&k->text, bar);
      before = " ";
   }
   text_add(&k->text, ")");
}

static void print_list(struct printer *k, const arb_instruction_list *list)
{
   VECTOR_FOREACH (item, list) {
      const struct arb_instruction *instruction = *item;
      for (unsigned lane = 0; lane < instruction->width && instruction->results[0]; lane++) {
         print_value(k, instruction->results[lane]);
         text_add(&k->text, lane + 1 < instruction->width ? " " : " = ");
      }
      text_printf(&k->text, "%s%s", arb_info(instruction)->name,
                  instruction->saturates ? "_SAT" : "");
      for (unsigned i = 0; i < arb_info(instruction)->arity; i++)
         print_operand(k, &instruction->operands[i]);
      if (arb_samples(instruction))
         text_printf(&k->text, " texture[%u]", instruction->texture.unit);
      text_add(&k->text, "\n");
   }
}

/* ---- Validating ---- */

struct validator {
   const struct arb_program *p;
   struct map written;               /* each temporary that has been, to itself */
   const struct arb_value **holders; /* by register and component, once those are allocated */
};

static bool share_register(const struct arb_value *a, const struct arb_value *b)
{
   if (a->file != b->file || a->index != b->index)
      return false;
   return a->file != FILE_TEMPORARY || arb_in_one_bundle(a, b);
}

static const struct arb_value **holder_of(const struct validator *k, const struct arb_value *value)
{
   bool is_placed = k->holders && value->file == FILE_TEMPORARY && value->index != UNPLACED;
   return is_placed ? &k->holders[4 * value->index + value->component] : NULL;
}

static const char *broken_operand_rule(const struct validator *k,
                                       const struct arb_instruction *instruction,
                                       const struct arb_operand *operand)
{
   const struct arb_value *leader = operand->values[arb_leading_lane(operand)];
   if (!leader)
      return "an instruction has its operands";
   for (unsigned lane = 0; lane < 4; lane++) {
      const struct arb_value *value = operand->values[lane];
      if (arb_info(instruction)->shape == SHAPE_LANES && !value != (lane >= instruction->width))
         return "an operand has the instruction's lanes";
      if (!value)
         continue;
      if (value->file == FILE_OUTPUT)
         return "results are not read";
      if (value->file == FILE_TEMPORARY && !map_get(&k->written, value))
         return "a temporary is written before it is read";
      if (holder_of(k, value) && *holder_of(k, value) != value)
         return "a register keeps its value until the last read";
      bool is_spelled = instruction->opcode == ARB_SWZ && arb_is_zero_or_unit(value);
      if (k->p->is_packed && !is_spelled && !share_register(leader, value))
         return "an operand is in one register";
   }
   return NULL;
}

/* NULL if it breaks none. */
static const char *broken_rule(struct validator *k, const struct arb_instruction *instruction)
{
   if (!arb_has(k->p->dialects, instruction->opcode))
      return "the dialect has the opcode";
   for (unsigned i = 0; i < arb_info(instruction)->arity; i++) {
      const char *rule = broken_operand_rule(k, instruction, &instruction->operands[i]);
      if (rule)
         return rule;
   }
   unsigned components = 0;
   for (unsigned lane = 0; lane < instruction->width && instruction->results[0]; lane++) {
      struct arb_value *result = instruction->results[lane];
      if (!result || !share_register(instruction->results[0], result))
         return "the results are in one register";
      if (result->file == FILE_TEMPORARY && arb_bundle_size(result) > 4)
         return "a bundle fits a register";
      if (result->component != UNPLACED && components >> result->component & 1)
         return "each result has a component of its own";
      components |= result->component == UNPLACED ? 0 : 1u << result->component;
      map_put(k->p->arena, &k->written, result, result);
      if (holder_of(k, result))
         *holder_of(k, result) = result;
   }
   return NULL;
}

static void validate_list(struct validator *k, const arb_instruction_list *list, const char *pass)
{
   VECTOR_FOREACH (instruction, list) {
      const char *rule = broken_rule(k, *instruction);
      if (rule)
         compiler_fail(k->p->t->c, *(*instruction)->position,
                       "internal error: after %s, a %s breaks the rule that %s", pass,
                       arb_info(*instruction)->name, rule);
   }
}

void arb_finish_pass(const struct arb_program *p, const char *pass)
{
   struct compiler *c = p->t->c;
   if (compiler_traces(c, ARBSL_TRACE_PASSES)) {
      struct printer printer = {.text = {.arena = p->arena}};
      print_list(&printer, &p->instructions);
      print_list(&printer, &p->output_moves);
      compiler_trace(c, p->stage, pass, text_string(&printer.text));
   }
   if (compiler_traces(c, ARBSL_TRACE_VALIDATE)) {
      struct validator validator = {.p = p};
      if (p->temporary_count)
         validator.holders =
            ARENA_ARRAY(p->arena, const struct arb_value *, 4 * (size_t)p->temporary_count);
      validate_list(&validator, &p->instructions, pass);
      validate_list(&validator, &p->output_moves, pass);
   }
}
