/* OLDGL_TXP: ARB_fragment_program leaves TXP undefined unless q is above 0. Here it reads
 * elsewhere. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "oldgl.h"

#define SPACE " \t\r\n"

/* A statement is "TXP result, coordinates, texture[n], target". False for any other. */
static bool rewrite_lookup(FILE *out, const char *statement, bool is_first)
{
   const char *opcode = statement + strspn(statement, SPACE);
   const char *coordinates = strchr(opcode, ','), *target = strrchr(opcode, ',');
   const char *texture = target ? memrchr(opcode, ',', target - opcode) : NULL;
   if (strncmp(opcode, "TXP", 3) || !opcode[3] || !strchr(SPACE "_", opcode[3]) || !texture ||
       texture == coordinates)
      return false;
   fprintf(out,
           "\n%sMOV oldgl_q%.*s; CMP oldgl_q, -oldgl_q.w, oldgl_q, {0.31, 0.57, 0.83, 1}; "
           "%.*s, oldgl_q%s",
           is_first ? "TEMP oldgl_q; " : "", (int)(texture - coordinates), coordinates,
           (int)(coordinates - opcode), opcode, texture);
   return true;
}

char *spoil_projections(const char *source, size_t length)
{
   char *text = strndup(source, length), *spoiled = NULL;
   FILE *out = open_memstream(&spoiled, &length);
   if (!text || !out)
      abort();
   blank_comments(text);
   size_t heading = strnlen(text, strlen("!!ARBfp1.0"));
   fwrite(text, 1, heading, out);
   bool has_any = false;
   for (char *rest = text + heading, *statement; (statement = strsep(&rest, ";"));) {
      if (rewrite_lookup(out, statement, !has_any))
         has_any = true;
      else
         fputs(statement, out);
      fputs(rest ? ";" : "", out);
   }
   fclose(out);
   free(text);
   if (has_any)
      return spoiled;
   free(spoiled);
   return NULL;
}
