#include "gl/draw/stand_in.h"

#include <stdio.h>

#include "gl/draw/attributes.h"

struct arbsl_program *build_stand_in(const char *source, const char *name)
{
   struct arbsl_shader *shader = arbsl_compile(&(struct arbsl_compile_options){
      .size = sizeof(struct arbsl_compile_options),
      .stage = ARBSL_STAGE_VERTEX,
      .strings = &source,
      .string_count = 1,
      .name = name,
   });
   if (!shader)
      return NULL;
   char names[GENERIC_COUNT][sizeof "generic15"];
   struct arbsl_attribute_binding bindings[GENERIC_COUNT];
   for (unsigned i = 0; i < GENERIC_COUNT; i++) {
      snprintf(names[i], sizeof names[i], "generic%u", i);
      bindings[i] = (struct arbsl_attribute_binding){.name = names[i], .location = i};
   }
   struct arbsl_program *program = arbsl_link(&(struct arbsl_link_options){
      .size = sizeof(struct arbsl_link_options),
      .shaders = &shader,
      .shader_count = 1,
      .bindings = bindings,
      .binding_count = GENERIC_COUNT,
   });
   arbsl_shader_free(shader);
   return program;
}
