/*
 * run-stages A.vp B.fp [back]: runs one vertex through the first program, hands its results to the
 * second, and prints the colour. Each attribute is (1, 2, 3, 4).
 */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "../assembler/machine.h"
#include "util/file.h"

static void run(struct arena *arena, enum arbsl_stage stage, const char *path,
                struct invocation *invocations, unsigned count)
{
   size_t length;
   char *text = file_read(path, &length);
   if (!text)
      err(2, "%s", path);
   const struct assembly *assembly = assemble(arena, stage, arena_strdup(arena, text), NULL);
   free(text);
   if (assembly->error)
      errx(1, "%s: %s", path, assembly->error);
   struct value *values = ARENA_ARRAY(arena, struct value, assembly->parameters.count);
   for (unsigned i = 0; i < assembly->parameters.count; i++) {
      const struct parameter *parameter = &assembly->parameters.items[i];
      if (parameter->name)
         errx(1, "%s: there is no value for %s", path, parameter->name);
      memcpy(values[i].at, parameter->constant, sizeof values[i].at);
   }
   execute_assembly(assembly, &(struct environment){.parameters = values}, invocations, count);
}

int main(int argc, char **argv)
{
   static jmp_buf escape;
   static struct arena arena = {.escape = &escape};
   static struct invocation vertex, fragments[LANES];
   if (argc < 3)
      errx(2, "usage: run-stages A.vp B.fp [back]");
   if (setjmp(escape))
      errx(1, "out of memory");

   for (int slot = 0; slot < SLOT_COUNT; slot++)
      vertex.attributes[slot] = (struct value){.at = {1, 2, 3, 4}};
   run(&arena, ARBSL_STAGE_VERTEX, argv[1], &vertex, 1);
   bool is_back = argc > 3;
   for (struct invocation *fragment = fragments; fragment < fragments + LANES; fragment++) {
      memcpy(fragment->attributes, vertex.results, sizeof vertex.results);
      for (int i = 0; is_back && i < 2; i++)
         fragment->attributes[SLOT_COLOR + i] = vertex.results[SLOT_BACK_COLOR + i];
      fragment->attributes[SLOT_FACING] = (struct value){.at = {is_back ? -1 : 1, 0, 0, 1}};
   }
   run(&arena, ARBSL_STAGE_FRAGMENT, argv[2], fragments, LANES);

   const struct value *color = &fragments->results[RESULT_COLOR];
   for (int i = 0; i < 4; i++) {
      if (color->taints[i] || fragments->is_killed)
         errx(1, "the colour is undefined");
      printf("%.9g\n", color->at[i]);
   }
   arena_free(&arena);
   return 0;
}
