/* Counts what a program's text uses, sharing no code with the compiler that it checks. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "oldgl.h"

/* The temporaries of one program, with what the current indirection did to each. */
struct temps {
   struct temp {
      const char *name;
      size_t length;
      bool written, used_by_alu;
   } list[4096];
   int count;
};

static size_t word_length(const char *text)
{
   size_t n = 0;
   while (isalnum((unsigned char)text[n]) || text[n] == '_' || text[n] == '$')
      n++;
   return n;
}

static struct temp *find_temp(struct temps *temps, const char *operand)
{
   operand += strspn(operand, " \t\r\n+-");
   size_t length = word_length(operand);
   for (int i = 0; i < temps->count; i++)
      if (temps->list[i].length == length && !memcmp(temps->list[i].name, operand, length))
         return &temps->list[i];
   return NULL;
}

/* Indirections are counted as ARB_fragment_program's own sample code counts them. */
static void count_statement(char *text, struct temps *temps, struct usage *usage)
{
   text += strspn(text, " \t\r\n");
   size_t length = word_length(text);
   bool declares = length == 4 && !strncmp(text, "TEMP", 4);
   bool executes = length >= 3 && (length == 3 || text[3] == '_') && strncmp(text, "END", 3) != 0;
   if (!declares && !executes)
      return;

   bool kills = !strncmp(text, "KIL", 3);
   bool samples =
      kills || !strncmp(text, "TEX", 3) || !strncmp(text, "TXP", 3) || !strncmp(text, "TXB", 3);
   struct temp *operands[4] = {0};
   size_t count = kills; /* KIL has no destination */
   for (char *rest = text + length, *operand; (operand = strsep(&rest, ","));) {
      operand += strspn(operand, " \t\r\n");
      if (declares && temps->count < (int)COUNT_OF(temps->list))
         temps->list[temps->count++] = (struct temp){.name = operand,
                                                     .length = word_length(operand),
                                                     .written = false,
                                                     .used_by_alu = false};
      else if (count < COUNT_OF(operands))
         operands[count++] = find_temp(temps, operand);
   }
   if (declares)
      return;

   usage->total++;
   samples ? usage->tex++ : usage->alu++;
   if (samples &&
       ((operands[1] && operands[1]->written) || (operands[0] && operands[0]->used_by_alu))) {
      usage->indirections++;
      for (int i = 0; i < temps->count; i++)
         temps->list[i].written = temps->list[i].used_by_alu = false;
   }
   for (size_t i = 0; !samples && i < COUNT_OF(operands); i++)
      if (operands[i])
         operands[i]->used_by_alu = true;
   if (operands[0])
      operands[0]->written = true;
}

void blank_comments(char *text)
{
   for (char *comment = text; (comment = strchr(comment, '#'));)
      memset(comment, ' ', strcspn(comment, "\n"));
}

struct usage measure_program(char *text)
{
   struct usage usage = {.indirections = 1};
   struct temps *temps = calloc(1, sizeof *temps);
   if (!temps)
      abort();
   for (char *literal = text; (literal = strchr(literal, '{'));)
      memset(literal, '0', strcspn(literal, "}")); /* its commas separate no operands */
   char *rest = text + strnlen(text, strlen("!!ARBfp1.0"));
   for (char *statement; (statement = strsep(&rest, ";"));)
      count_statement(statement, temps, &usage);
   usage.temps = temps->count;
   free(temps);
   return usage;
}
