#include "cases.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../support/small_stack.h"

static void write_dump(void *file, enum arbsl_stage stage, const char *title, const char *text)
{
   (void)stage;
   (void)title;
   fputs(text, file);
}

char *describe_shader(struct arbsl_compile_options options)
{
   char *description;
   size_t length;
   FILE *file = open_memstream(&description, &length);
   struct arbsl_trace trace = {ARBSL_TRACE_AST | ARBSL_TRACE_VALIDATE, write_dump, file};
   options.size = sizeof options;
   options.trace = &trace;

   struct arbsl_shader *shader = arbsl_compile(&options);
   fputs(shader ? arbsl_log_text(arbsl_shader_log(shader)) : "out of memory\n", file);
   arbsl_shader_free(shader);
   fclose(file);
   return description;
}

void check_shader(struct arbsl_compile_options options, const char *expected)
{
   char *actual = describe_shader(options);
   EXPECT(!strcmp(actual, expected), "--- source\n%s\n--- expected\n%s--- actual\n%s",
          options.string_count ? options.strings[0] : "", expected, actual);
   free(actual);
}

void check_cases(const struct shader_case *cases, size_t count)
{
   for (const struct shader_case *c = cases; c < cases + count; c++) {
      struct arbsl_compile_options options = {
         .stage = c->stage, .language = c->language, .strings = &c->source, .string_count = 1};
      check_shader(options, c->expected);
   }
}

const struct test tests[] = {
   TEST_IN(on_small_stack, test_accepted),     TEST_IN(on_small_stack, test_lenient),
   TEST_IN(on_small_stack, test_limits),       TEST_IN(on_small_stack, test_options),
   TEST_IN(on_small_stack, test_preprocessor), TEST_IN(on_small_stack, test_rejected),
   TEST_IN(on_small_stack, test_versions),     {0},
};
