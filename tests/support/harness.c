#include "harness.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A check in a loop over random inputs could otherwise fill the log. */
enum { MOST_REPORTS = 200 };

static const char *running = "main";
static atomic_uint failures;

bool fail(int line, const char *format, ...)
{
   if (failures++ >= MOST_REPORTS)
      return false;
   va_list arguments;
   va_start(arguments, format);
   fprintf(stderr, "%s, line %d: ", running, line);
   vfprintf(stderr, format, arguments);
   fputc('\n', stderr);
   va_end(arguments);
   return false;
}

bool check(int line, bool holds, const char *what)
{
   return holds || fail(line, "%s does not hold", what);
}

bool check_equal(int line, double got, double expected, const char *what)
{
   return got == expected || fail(line, "%s is %g, not %g", what, got, expected);
}

_Noreturn void abandon_tests(void)
{
   exit(EXIT_FAILURE);
}

void report_not_run(int line, const char *missing)
{
   printf("%s, line %d: NOT RUN without %s\n", running, line, missing);
}

unsigned count_different_pixels(const void *one, const void *other, size_t count, int tolerance)
{
   const unsigned char(*a)[4] = one, (*b)[4] = other;
   unsigned different = 0;
   for (size_t pixel = 0; pixel < count; pixel++) {
      bool differs = false;
      for (unsigned i = 0; i < 4; i++)
         differs |= abs(a[pixel][i] - b[pixel][i]) > tolerance;
      different += differs;
   }
   return different;
}

int run_tests(const char *only, test_fixture *fixture)
{
   unsigned count = 0;
   for (const struct test *test = tests; test->name; test++) {
      if (only && strcmp(only, test->name) != 0)
         continue;
      running = test->name;
      printf("%s\n", running);
      fflush(stdout);
      test_fixture *around = test->fixture ? test->fixture : fixture;
      around ? around(test->run) : test->run();
      count++;
   }
   if (!count)
      fprintf(stderr, "There is no such test.\n");
   return failures || !count ? EXIT_FAILURE : EXIT_SUCCESS;
}
