#include "harness.h"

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

unsigned check_shader(struct arbsl_compile_options options, const char *expected)
{
   char *actual = describe_shader(options);
   bool failed = strcmp(actual, expected) != 0;
   if (failed)
      printf("--- source\n%s\n--- expected\n%s--- actual\n%s\n",
             options.string_count ? options.strings[0] : "", expected, actual);
   free(actual);
   return failed;
}

unsigned check_cases(const struct shader_case *cases, size_t count)
{
   unsigned failures = 0;
   for (const struct shader_case *c = cases; c < cases + count; c++) {
      struct arbsl_compile_options options = {
         .stage = c->stage, .language = c->language, .strings = &c->source, .string_count = 1};
      failures += check_shader(options, c->expected);
   }
   return failures;
}

struct group {
   const char *name;
   unsigned (*run)(void);
   unsigned failures;
};

static void *run_group(void *data)
{
   struct group *group = data;
   group->failures = group->run();
   return NULL;
}

int main(int argc, char **argv)
{
   struct group groups[] = {
      {"accepted", test_accepted}, {"rejected", test_rejected}, {"preprocessor", test_preprocessor},
      {"options", test_options},   {"limits", test_limits},     {"versions", test_versions},
      {"lenient", test_lenient},
   };
   for (size_t i = 0; argc == 2 && i < COUNT_OF(groups); i++)
      if (strcmp(argv[1], groups[i].name) == 0)
         return !run_on_small_stack(run_group, &groups[i]) || groups[i].failures;
   fprintf(stderr, "usage: %s GROUP\n", argv[0]);
   return EXIT_FAILURE;
}
