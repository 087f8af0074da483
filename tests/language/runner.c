/* Takes each file from its text to its verdict. */
#include "runner.h"

#include <stdlib.h>

#include "util/file.h"
#include "util/text.h"

enum { DEFAULT_SIZE = 250, TEST_FAILED = ARENA_EXHAUSTED + 1 };

struct run {
   struct test test;
   const struct executor *executor;
   VECTOR(struct arbsl_shader *) compiled;
   const char *text, *line;
   bool is_started;
};

_Noreturn void test_fail(struct test *test, const char *format, ...)
{
   const struct run *run = (const struct run *)test;
   unsigned line = run->line != NULL;
   for (const char *at = run->text; run->line && at < run->line; at++)
      line += *at == '\n';
   printf("%s:%u: ", test->path, line);
   va_list arguments;
   va_start(arguments, format);
   vprintf(format, arguments);
   va_end(arguments);
   putchar('\n');
   fflush(stdout);
   longjmp(*test->arena->escape, TEST_FAILED);
}

static void require_success(struct test *test, const struct arbsl_log *log)
{
   if (arbsl_log_failed(log))
      test_fail(test, "%s", arbsl_log_text(log));
}

static void build_program(struct run *run)
{
   static const struct arbsl_trace trace = {.flags = ARBSL_TRACE_VALIDATE};
   struct test *test = &run->test;
   struct shader_test reader = shader_test_open(run->text, strlen(run->text));
   for (struct shader_source source; shader_test_next(&reader, &source);) {
      VECTOR_PUSH(test->arena, &test->shaders, source);
      VECTOR_PUSH(test->arena, &run->compiled,
                  arbsl_compile(&(struct arbsl_compile_options){
                     SHADER_SOURCE_OPTIONS(&source),
                     .trace = &trace,
                  }));
      require_success(test, arbsl_shader_log(VECTOR_LAST(&run->compiled)));
   }
   test->program = arbsl_link(&(struct arbsl_link_options){
      .size = sizeof(struct arbsl_link_options),
      .shaders = run->compiled.items,
      .shader_count = run->compiled.count,
      .lenient = run->executor->links_leniently,
      .trace = &trace,
   });
   require_success(test, arbsl_program_log(test->program));
}

static void make_values(struct test *test)
{
   size_t count, block_count = 0;
   const union arbsl_scalar *initial = arbsl_program_uniforms(test->program, &count);
   test->uniforms = arena_copy(test->arena, initial, count * sizeof *initial);
   while (arbsl_program_block(test->program, block_count))
      block_count++;
   test->blocks = ARENA_ARRAY(test->arena, uint32_t *, block_count);
   for (size_t i = 0; i < block_count; i++)
      test->blocks[i] = arena_alloc(test->arena, 1, arbsl_program_block(test->program, i)->size);
}

static void read_size(struct test *test, const char *text)
{
   char *size = strstr(text, "\nSIZE ");
   test->width = size ? strtoul(size + strlen("\nSIZE"), &size, 10) : DEFAULT_SIZE;
   test->height = size ? strtoul(size, NULL, 10) : DEFAULT_SIZE;
}

static NOINLINE bool passes(struct run *run)
{
   if (setjmp(*run->test.arena->escape))
      return false;
   if (!run->text)
      test_fail(&run->test, "cannot be read");
   build_program(run);
   make_values(&run->test);
   read_size(&run->test, run->text);
   run->is_started = true;
   run->executor->start(&run->test);
   run_commands(&run->test, run->executor, run->text, &run->line);
   return true;
}

static bool run_file(const struct executor *executor, const char *path)
{
   jmp_buf escape;
   struct arena arena = {.escape = &escape};
   char *text = file_read(path, &(size_t){0});
   struct run run = {{.arena = &arena, .path = path}, executor, .text = text};
   bool has_passed = passes(&run);
   if (run.is_started)
      executor->finish(&run.test);
   arbsl_program_free(run.test.program);
   VECTOR_FOREACH (shader, &run.compiled)
      arbsl_shader_free(*shader);
   arena_free(&arena);
   free(text);
   return has_passed;
}

int run_shader_tests(int argc, char **argv, const struct executor *executors, size_t count)
{
   for (size_t i = 0; argc > 2 && i < count; i++) {
      if (strcmp(argv[1], executors[i].name) != 0)
         continue;
      int passed = 0;
      for (char **path = argv + 2; *path; path++)
         passed += run_file(&executors[i], *path);
      printf("%d passed, %d failed\n", passed, argc - 2 - passed);
      return passed == argc - 2 ? EXIT_SUCCESS : EXIT_FAILURE;
   }
   fprintf(stderr, "usage: %s EXECUTOR FILE...\nThe executors are:", argv[0]);
   for (size_t i = 0; i < count; i++)
      fprintf(stderr, " %s", executors[i].name);
   fputc('\n', stderr);
   return 2;
}
