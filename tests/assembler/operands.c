/* What follows an instruction's name. */
#include "reader.h"

enum { LEAST_OFFSET = -64, GREATEST_OFFSET = 63, GREATEST_FRAGMENT_OFFSET = 9 };

/* The letters of one suffix must all be of one set, which `set` holds once it is known. */
static uint8_t component_of(struct reader *r, char letter, const char **set)
{
   if (!*set)
      *set = speaks(r, FP) && strchr("rgba", letter) ? "rgba" : "xyzw";
   const char *found = letter ? strchr(*set, letter) : NULL;
   if (!found)
      fail_load(r, "'%c' is not one of the components %s", letter, *set);
   return found - *set;
}

/* Returns how many letters it had. */
static size_t read_swizzle(struct reader *r, uint8_t *swizzle)
{
   const char *letters = "xyzw", *set = NULL;
   bool is_given = scan_take(r, ".");
   if (is_given)
      letters = scan_advance(r);
   size_t length = strlen(letters);
   if (length != 1 && length != 4)
      fail_load(r, "a swizzle has one or four components, unlike '%s'", letters);
   for (size_t i = 0; i < 4; i++)
      swizzle[i] = component_of(r, letters[i % length], &set);
   return is_given ? length : 0;
}

static void read_extended_swizzle(struct reader *r, struct operand *operand)
{
   const char *set = NULL;
   for (int i = 0; i < 4; i++) {
      scan_expect(r, ",");
      operand->negated |= scan_sign(r) << i;
      const char *word = scan_advance(r);
      if (strlen(word) != 1)
         fail_load(r, "'%s' is not a component, 0 or 1", word);
      operand->swizzle[i] = *word == '0'   ? SELECT_ZERO
                            : *word == '1' ? SELECT_ONE
                                           : component_of(r, *word, &set);
   }
}

static unsigned read_write_mask(struct reader *r)
{
   if (!scan_take(r, "."))
      return 0xf;
   unsigned mask = 0;
   const char *set = NULL;
   for (const char *letter = scan_advance(r); *letter; letter++) {
      unsigned bit = 1u << component_of(r, *letter, &set);
      if (bit <= mask)
         fail_load(r, "a write mask must be in the order %s", set);
      mask |= bit;
   }
   return mask;
}

static bool decode_test(const struct reader *r, const char *word, struct condition *condition)
{
   static const struct {
      char name[3];
      unsigned passes;
   } tests[] = {
      {"EQ", CODE_EQ}, {"GE", CODE_GT | CODE_EQ},  {"GT", CODE_GT},  {"LE", CODE_LT | CODE_EQ},
      {"LT", CODE_LT}, {"NE", CODE_ANY ^ CODE_EQ}, {"TR", CODE_ANY}, {"FL", 0},
   };
   for (size_t i = 0; speaks(r, NV) && i < COUNT_OF(tests); i++) {
      if (strncmp(word, tests[i].name, 2) != 0 ||
          find_choice(speaks(r, VP3) ? "|0|1" : "", word + 2) < 0)
         continue;
      condition->passes = tests[i].passes;
      condition->code_register = word[2] == '1';
      return true;
   }
   return false;
}

static void read_test(struct reader *r, struct condition *condition)
{
   if (!decode_test(r, r->token.text, condition))
      fail_load(r, "expected a condition, not '%s'", r->token.text);
   scan_advance(r);
   read_swizzle(r, condition->swizzle);
}

static void read_optional_test(struct reader *r, struct condition *condition)
{
   if (speaks(r, NV) && scan_take(r, "(")) {
      read_test(r, condition);
      scan_expect(r, ")");
   }
}

static unsigned read_address(struct reader *r)
{
   struct variable variable = assemble_variable(r);
   if (variable.file != FILE_ADDRESS)
      fail_load(r, "'%s' is not an address register", variable.name);
   return variable.index;
}

int assemble_relative_index(struct reader *r, struct relative *relative)
{
   if (speaks(r, VP))
      relative->address = read_address(r);
   else if (!scan_take(r, "A0") || !is_in_block(r, ASM_LOOP))
      fail_load(r, "a fragment program's only address is A0, inside a LOOP");
   uint8_t swizzle[4];
   if (read_swizzle(r, swizzle) != 1 || (swizzle[0] && !speaks(r, VP2)))
      fail_load(r, "the address register has no such component");
   relative->component = swizzle[0];

   int offset = scan_take(r, "+")                    ? scan_integer(r)
                : speaks(r, VP) && scan_take(r, "-") ? -scan_integer(r)
                                                     : 0;
   if (offset < LEAST_OFFSET ||
       offset > (speaks(r, VP) ? GREATEST_OFFSET : GREATEST_FRAGMENT_OFFSET))
      fail_load(r, "the offset %d is out of range", offset);
   return offset;
}

static void read_relative_element(struct reader *r, struct variable array, struct operand *operand)
{
   if (!speaks(r, VP))
      fail_load(r, "only a vertex program has relative addressing of parameters");
   operand->relative = (struct relative){.first = array.index, .count = array.length};
   operand->index += assemble_relative_index(r, &operand->relative);
   for (int i = 0; i < array.length; i++)
      r->out->parameters.items[array.index + i].is_indexed = true;
}

static struct operand operand_of(struct variable variable)
{
   return (struct operand){variable.file,
                           variable.index,
                           {0, 1, 2, 3},
                           .is_short = variable.is_short,
                           .relative = variable.relative};
}

static struct operand read_source_register(struct reader *r)
{
   if (scan_at(r, "-") || scan_at(r, "+"))
      fail_load(r, "a sign is out of place");
   struct variable variable = is_at_binding(r) ? assemble_binding(r, false) : assemble_variable(r);
   if (variable.file == FILE_RESULT || variable.file == FILE_ADDRESS)
      fail_load(r, "the register cannot be read");
   struct operand operand = operand_of(variable);
   if (!variable.length)
      return operand;
   scan_expect(r, "[");
   if (r->token.kind == TOKEN_WORD) {
      read_relative_element(r, variable, &operand);
   } else {
      int element = scan_integer(r);
      if (element >= variable.length)
         fail_load(r, "'%s' has no element %d", variable.name, element);
      operand.index += element;
   }
   scan_expect(r, "]");
   return operand;
}

static struct operand read_source(struct reader *r, bool is_scalar)
{
   bool is_negated = scan_sign(r);
   bool is_absolute = speaks(r, NV) && scan_take(r, "|");
   if (is_absolute)
      scan_sign(r);
   /* The NV options take the suffix away from a scalar constant. */
   bool is_bare = speaks(r, NV) && (r->token.kind == TOKEN_INTEGER || r->token.kind == TOKEN_FLOAT);
   struct operand operand = read_source_register(r);
   if (!is_bare && read_swizzle(r, operand.swizzle) != 1 && is_scalar)
      fail_load(r, "a scalar operand needs one component");
   if (is_absolute)
      scan_expect(r, "|");
   operand.negated = is_negated ? 0xf : 0;
   operand.absolute = is_absolute;
   return operand;
}

static void read_result(struct reader *r, struct instruction *instruction, bool is_address)
{
   struct variable variable = is_at_binding(r) ? assemble_binding(r, false) : assemble_variable(r);
   if (is_address ? variable.file != FILE_ADDRESS
                  : variable.file != FILE_TEMPORARY && variable.file != FILE_RESULT)
      fail_load(r, "%s cannot write the register", instruction->opcode->name);
   instruction->result = operand_of(variable);
   instruction->write_mask = read_write_mask(r);
   if (is_address && instruction->write_mask != 1 && !speaks(r, VP2))
      fail_load(r, "the address register has no such component");
   if (variable.file == FILE_RESULT && speaks(r, FP))
      r->sized_results[variable.is_short] |= 1u << variable.index;
   if (r->sized_results[0] & r->sized_results[1])
      fail_load(r, "a result is written with two sizes");
   read_optional_test(r, &instruction->condition);
}

static struct sampler_name read_sampler(struct reader *r)
{
   static const enum arbsl_texture_target targets[] = {
      ARBSL_TEXTURE_1D, ARBSL_TEXTURE_2D,   ARBSL_TEXTURE_RECTANGLE,
      ARBSL_TEXTURE_3D, ARBSL_TEXTURE_CUBE,
   };
   struct sampler_name sampler = {0};
   scan_expect(r, "texture");
   if (scan_take(r, "[")) {
      sampler.unit = scan_integer(r);
      scan_expect(r, "]");
   }
   unsigned units = r->profile->texture_image_units;
   if (sampler.unit >= (units ? MIN2(units, IMAGE_UNITS) : IMAGE_UNITS))
      fail_load(r, "there is no texture[%u]", sampler.unit);
   scan_expect(r, ",");
   int target = find_choice("SHADOW1D|SHADOW2D|SHADOWRECT", r->token.text);
   sampler.shadow = target >= 0 && speaks(r, SHADOW);
   if (!sampler.shadow)
      target = find_choice("1D|2D|RECT|3D|CUBE", r->token.text);
   if (target < 0)
      fail_load(r, "'%s' is not a texture target of this language", r->token.text);
   scan_advance(r);
   sampler.target = targets[target];
   return sampler;
}

static void read_operand(struct reader *r, struct instruction *instruction, char kind)
{
   struct operand *source = &instruction->sources[instruction->source_count];
   if (kind == 'k')
      kind = decode_test(r, r->token.text, &(struct condition){0}) ? 'c' : 'v';
   if (instruction->opcode->op == ASM_ARL && kind == 's' && speaks(r, VP2))
      kind = 'v';
   instruction->source_count += strchr("vspxa", kind) != NULL;

   switch (kind) {
   case 'r':
   case 'A':
      read_result(r, instruction, kind == 'A');
      break;
   case 'x':
      *source = read_source_register(r);
      read_extended_swizzle(r, source);
      break;
   case 'a':
      *source = (struct operand){
         .file = FILE_ADDRESS, .index = (int)read_address(r), .swizzle = {0, 1, 2, 3}};
      break;
   case 't':
      instruction->sampler = read_sampler(r);
      break;
   case 'l':
      instruction->label = assemble_identifier(r);
      break;
   case 'c':
      read_test(r, &instruction->condition);
      break;
   case '?':
      read_optional_test(r, &instruction->condition);
      break;
   default:
      *source = read_source(r, kind == 's');
      if (kind == 'p' && source->file != FILE_PARAMETER)
         fail_load(r, "a loop count must be a parameter");
   }
}

static void check_operands(struct reader *r, const struct instruction *instruction)
{
   const struct opcode *opcode = instruction->opcode;
   if (opcode->op == ASM_RFL && instruction->write_mask & 8)
      fail_load(r, "RFL cannot write w");
   if (opcode->op == ASM_POPA &&
       (instruction->write_mask != 0xf || instruction->condition.passes != CODE_ANY))
      fail_load(r, "POPA cannot be masked");
   if ((opcode->class == IS_PACKING && instruction->result.is_short) ||
       (opcode->class == IS_UNPACKING && instruction->sources->is_short))
      fail_load(r, "packed numbers do not fit a SHORT variable");
}

void assemble_operands(struct reader *r, struct instruction *instruction)
{
   const char *kinds = instruction->opcode->operands;
   for (const char *kind = kinds; *kind; kind++) {
      if (kind != kinds && *kind != '?')
         scan_expect(r, ",");
      read_operand(r, instruction, *kind);
   }
   check_operands(r, instruction);
}
