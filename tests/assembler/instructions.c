/* Instruction names, blocks and labels. */
#include <ctype.h>

#include "reader.h"

static bool allows_suffix(const struct reader *r, const struct opcode *opcode, char letter)
{
   char result = opcode->operands[0];
   if (opcode->class == IS_FLOW)
      return false;
   if (speaks(r, VP))
      return letter == 'C' ? speaks(r, VP2) && (result == 'r' || result == 'A')
                           : letter == 'S' && speaks(r, VP3) && result == 'r';
   if (letter != 'S' && !speaks(r, FP1))
      return false;
   return strchr(opcode->suffixes, letter) ||
          (speaks(r, FP2) && strchr(opcode->suffixes, tolower(letter)));
}

static bool decode_suffixes(const struct reader *r, const char *rest, struct instruction *out)
{
   static const char precisions[] = "RHX"; /* as in enum precision */
   const char *precision = *rest ? strchr(precisions, *rest) : NULL;
   if (precision && allows_suffix(r, out->opcode, *rest)) {
      out->precision = precision - precisions;
      out->has_precision = true;
      rest++;
   }
   if (*rest == 'C' && allows_suffix(r, out->opcode, 'C')) {
      out->sets_codes = true;
      rest++;
      if (speaks(r, VP3) && (*rest == '0' || *rest == '1'))
         out->code_register = *rest++ - '0';
   }
   out->is_signed = speaks(r, FP2) && !strcmp(rest, "_SSAT");
   out->saturates = out->is_signed || !strcmp(rest, "_SAT");
   return out->saturates ? allows_suffix(r, out->opcode, 'S') : !*rest;
}

bool decode_mnemonic(const struct reader *r, const char *word, struct instruction *instruction)
{
   for (const struct opcode *opcode = opcode_table; opcode < opcode_table + ASM_COUNT; opcode++) {
      size_t length = strlen(opcode->name);
      if (!speaks(r, opcode->languages) || strncmp(word, opcode->name, length) != 0)
         continue;
      *instruction = (struct instruction){opcode, r->token.line, .condition.passes = CODE_ANY};
      if (decode_suffixes(r, word + length, instruction))
         return true;
   }
   return false;
}

static bool starts_loop(enum mnemonic op)
{
   return op == ASM_LOOP || op == ASM_REP;
}

static unsigned count_open(const struct reader *r, enum mnemonic block)
{
   unsigned count = 0;
   VECTOR_FOREACH (start, &r->blocks)
      count += r->out->instructions.items[*start].opcode->op == block;
   return count;
}

bool is_in_block(const struct reader *r, enum mnemonic block)
{
   return count_open(r, block) > 0;
}

static void close_block(struct reader *r, enum mnemonic opener, enum mnemonic other_opener)
{
   struct instruction *all = r->out->instructions.items, *end = &VECTOR_LAST(&r->out->instructions);
   struct instruction *start = r->blocks.count ? &all[VECTOR_LAST(&r->blocks)] : end;
   if (start->opcode->op != opener && start->opcode->op != other_opener)
      fail_load(r, "%s has no %s", end->opcode->name, opcode_table[opener].name);
   start->jump = end - all;
   r->blocks.count--;
}

/* NV_fragment_program2 section 3.11.4.X */
static void track_blocks(struct reader *r, enum mnemonic op)
{
   if (op == ASM_ELSE || op == ASM_ENDIF)
      close_block(r, ASM_IF, op == ASM_ENDIF ? ASM_ELSE : ASM_IF);
   else if (op == ASM_ENDLOOP)
      close_block(r, ASM_LOOP, ASM_LOOP);
   else if (op == ASM_ENDREP)
      close_block(r, ASM_REP, ASM_REP);
   if (op == ASM_IF || op == ASM_ELSE || starts_loop(op))
      VECTOR_PUSH(r->arena, &r->blocks, r->out->instructions.count - 1);

   unsigned loops = count_open(r, ASM_LOOP) + count_open(r, ASM_REP);
   if (op == ASM_BRK && !loops)
      fail_load(r, "BRK is outside a loop");
   if (loops > MAX_LOOP_DEPTH || r->blocks.count - loops > MAX_IF_DEPTH)
      fail_load(r, "%s is nested too deeply", opcode_table[op].name);
}

void assemble_instruction(struct reader *r)
{
   struct instruction instruction;
   if (!decode_mnemonic(r, r->token.text, &instruction))
      fail_load(r, "'%s' is not an instruction of this language", r->token.text);
   scan_advance(r);
   assemble_operands(r, &instruction);
   VECTOR_PUSH(r->arena, &r->out->instructions, instruction);
   track_blocks(r, instruction.opcode->op);
}

static const struct label *find_label(const struct reader *r, const char *name)
{
   VECTOR_FOREACH (label, &r->labels)
      if (!strcmp(label->name, name))
         return label;
   return NULL;
}

void assemble_label(struct reader *r)
{
   struct label label = {assemble_identifier(r), r->out->instructions.count};
   if (r->blocks.count)
      fail_load(r, "the label '%s' is inside a block", label.name);
   if (find_label(r, label.name))
      fail_load(r, "the label '%s' is defined twice", label.name);
   VECTOR_PUSH(r->arena, &r->labels, label);
   scan_expect(r, ":");
}

void resolve_branch_labels(struct reader *r)
{
   if (r->blocks.count)
      fail_load(r, "a block has no end");
   VECTOR_FOREACH (instruction, &r->out->instructions) {
      if (!instruction->label)
         continue;
      const struct label *label = find_label(r, instruction->label);
      if (!label)
         fail_load(r, "the label '%s' is not defined", instruction->label);
      instruction->jump = label->instruction;
   }
   const struct label *entry = find_label(r, "main");
   r->out->entry = entry ? entry->instruction : 0;
}
