#include "cases.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../support/small_stack.h"

static const struct arbsl_language_limits limits = {
   .size = sizeof limits,
   .lights = 8,
   .clip_planes = 6,
   .texture_units = 4,
   .texture_coords = 8,
   .vertex_attribs = 6,
   .draw_buffers = 2,
   .varying_floats = 16,
   .uniform_components = {64, 32},
   .texture_image_units = {2, 3},
   .combined_texture_image_units = 4,
};

static const struct arbsl_trace validation = {.flags = ARBSL_TRACE_VALIDATE};

static void describe_variables(FILE *out, const struct arbsl_program *program,
                               enum arbsl_interface list)
{
   static const char *const lists[] = {"uniform", "attribute", "varying", "output"};
   static const char *const stages[] = {"neither", "vertex", "fragment", "both"};
   const struct arbsl_variable *variable;
   for (size_t i = 0; (variable = arbsl_program_variable(program, list, i)); i++) {
      if (!strcmp(variable->name, "gl_Position") ||
          (list == ARBSL_OUTPUTS && variable->location < 0))
         continue;
      fprintf(out, "%s %s %s", lists[list], variable->type_name, variable->name);
      if (variable->length)
         fprintf(out, "[%u]", variable->length);
      fprintf(out, " at %d in %s", variable->location, stages[variable->stages]);
      if (variable->block >= 0)
         fprintf(out, ", in %s at %u, strides %u and %u%s",
                 arbsl_program_block(program, variable->block)->name, variable->offset,
                 variable->array_stride, variable->matrix_stride,
                 variable->row_major ? " by rows" : "");
      fprintf(out, "%s\n", variable->interpolation == ARBSL_FLAT ? ", flat" : "");
   }
}

static void describe_values(FILE *out, const struct arbsl_program *program)
{
   size_t count;
   const union arbsl_scalar *values = arbsl_program_uniforms(program, &count);
   bool has_values = false;
   for (size_t i = 0; i < count; i++)
      has_values |= values[i].u != 0;
   if (!has_values)
      return;

   fputs("values", out);
   const struct arbsl_variable *uniform;
   for (size_t i = 0; (uniform = arbsl_program_variable(program, ARBSL_UNIFORMS, i)); i++) {
      unsigned size = MAX2(uniform->length, 1) * uniform->rows * uniform->columns;
      for (unsigned k = 0; uniform->location >= 0 && k < size; k++) {
         union arbsl_scalar value = values[uniform->location + k];
         fprintf(out, " %g", uniform->base == ARBSL_FLOAT ? (double)value.f : (double)value.i);
      }
   }
   fputs("\n", out);
}

static void describe_features(FILE *out, const struct arbsl_program *program)
{
   static const char *const names[] = {"clip vertex", "point size", "front facing", "point coord",
                                       "frag depth",  "frag data",  "clip distance"};
   for (size_t bit = 0; bit < COUNT_OF(names); bit++)
      if (arbsl_program_features(program) & 1U << bit)
         fprintf(out, "uses %s\n", names[bit]);
}

static struct arbsl_program *link_case(const struct link_case *test)
{
   struct arbsl_shader *shaders[MAX_SHADERS];
   struct arbsl_link_options options = {
      .size = sizeof options,
      .shaders = shaders,
      .bindings = test->bindings,
      .limits = &limits,
      .trace = &validation,
   };
   while (options.binding_count < MAX_BINDINGS && test->bindings[options.binding_count].name)
      options.binding_count++;
   for (size_t i = 0; i < MAX_SHADERS && test->shaders[i].source; i++)
      shaders[options.shader_count++] = arbsl_compile(&(struct arbsl_compile_options){
         .size = sizeof(struct arbsl_compile_options),
         .stage = test->shaders[i].stage,
         .strings = &test->shaders[i].source,
         .string_count = 1,
         .name = (const char[]){(char)('a' + i), '\0'},
         .language = "120",
         .limits = &limits,
      });

   struct arbsl_program *program = arbsl_link(&options);
   /* The program must outlive its shaders. */
   for (size_t i = 0; i < options.shader_count; i++) {
      if (arbsl_log_failed(arbsl_shader_log(shaders[i])))
         fputs(arbsl_log_text(arbsl_shader_log(shaders[i])), stdout);
      arbsl_shader_free(shaders[i]);
   }
   return program;
}

static bool has_right_stages(const struct link_case *test, const struct arbsl_program *program)
{
   bool expected[ARBSL_STAGE_COUNT] = {false};
   for (size_t i = 0; i < MAX_SHADERS && test->shaders[i].source; i++)
      expected[test->shaders[i].stage] = !arbsl_log_failed(arbsl_program_log(program));
   for (unsigned stage = 0; stage < ARBSL_STAGE_COUNT; stage++)
      if (arbsl_program_has_stage(program, stage) != expected[stage])
         return false;
   return true;
}

static void check_case(const struct link_case *test)
{
   struct arbsl_program *program = link_case(test);
   char *description;
   size_t length;
   FILE *out = open_memstream(&description, &length);
   fputs(arbsl_log_text(arbsl_program_log(program)), out);
   for (unsigned list = ARBSL_UNIFORMS; list <= ARBSL_OUTPUTS; list++)
      describe_variables(out, program, list);
   describe_values(out, program);
   describe_features(out, program);
   fputs(has_right_stages(test, program) ? "" : "has the wrong stages\n", out);
   fclose(out);

   EXPECT(!strcmp(description, test->expected), "%s\nexpected:\n%sfound:\n%s", test->name,
          test->expected, description);
   free(description);
   arbsl_program_free(program);
}

void check_cases(const struct link_case *cases, size_t count)
{
   for (size_t i = 0; i < count; i++)
      check_case(&cases[i]);
}

const struct test tests[] = {
   TEST_IN(on_small_stack, test_errors),
   TEST_IN(on_small_stack, test_reflection),
   TEST_IN(on_small_stack, test_scale),
   {0},
};
