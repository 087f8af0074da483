#include "program.h"

#include <err.h>
#include <stdlib.h>

#include "util/shader_test.h"

void *checked(void *allocation)
{
   if (!allocation)
      errx(EXIT_FAILURE, "out of memory");
   return allocation;
}

struct arbsl_program *build_program(const char *text, size_t length)
{
   struct arbsl_shader *shaders[ARBSL_STAGE_COUNT];
   size_t count = 0;
   struct shader_test test = shader_test_open(text, length);
   for (struct shader_source source; count < ARBSL_STAGE_COUNT && shader_test_next(&test, &source);)
      shaders[count++] = checked(
         arbsl_compile(&(struct arbsl_compile_options){.size = sizeof(struct arbsl_compile_options),
                                                       .stage = source.stage,
                                                       .strings = &source.text,
                                                       .lengths = &(int){(int)source.length},
                                                       .string_count = 1}));
   struct arbsl_program *program = checked(arbsl_link(&(struct arbsl_link_options){
      .size = sizeof(struct arbsl_link_options), .shaders = shaders, .shader_count = count}));
   while (count)
      arbsl_shader_free(shaders[--count]);
   return program;
}
