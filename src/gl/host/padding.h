/*
 * Mesa 22.3 keeps an ARB program's instructions and a GLSL program's data in one union. When
 * st_get_sampler_views() binds or unbinds textures, it reads the GLSL version from either. That
 * lies in the eighth instruction, counting END, and so past the end of a shorter program's memory.
 */
#ifndef GL_HOST_PADDING_H
#define GL_HOST_PADDING_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FEWEST_SAFE_INSTRUCTIONS = 7 }; /* before END */

/* It misses any that does not start a line. Only an opcode is a word of three letters there. */
static inline int count_instructions(const char *text, const char *end)
{
   int count = 0;
   for (const char *line = text; (line = strchr(line, '\n')) && ++line < end;)
      count += strspn(line, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234") == 3;
   return count;
}

/*
 * A fragment program with dead instructions added, which Mesa removes before its drivers see them.
 * It is to be freed. NULL if the program is long enough, or if memory ran out.
 */
static inline char *pad_fragment_program(const char *text)
{
#define DEAD "MOV padding, padding;\n"
   static const char declaration[] = "TEMP padding;\n";
   static const char dead[] = DEAD DEAD DEAD DEAD DEAD DEAD DEAD;
   const char *end = NULL;
   for (const char *at = text; (at = strstr(at, "END")); at++)
      end = at;
   int missing = end ? FEWEST_SAFE_INSTRUCTIONS - count_instructions(text, end) : 0;
   size_t size = strlen(text) + strlen(declaration) + sizeof dead;
   char *padded = missing > 0 ? malloc(size) : NULL;
   if (padded)
      snprintf(padded, size, "%.*s%s%.*s%s", (int)(end - text), text, declaration,
               missing * (int)strlen(DEAD), dead, end);
   return padded;
#undef DEAD
}

#endif
