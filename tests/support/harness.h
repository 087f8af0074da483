/*
 * The harness of the tests in C. A program lists its tests in `tests`. It runs the one that its
 * argument names, or all of them, and fails if a check did.
 */
#ifndef TESTS_SUPPORT_HARNESS_H
#define TESTS_SUPPORT_HARNESS_H

#include <stdbool.h>
#include <stddef.h>

#include "util/macros.h"

/* Calls `run` with what it needs around it, such as an OpenGL context. */
typedef void test_fixture(void (*run)(void));

struct test {
   const char *name;
   void (*run)(void);
   test_fixture *fixture; /* NULL for that of run_tests() */
};

/* clang-format off */
#define TEST(function) {.name = #function, .run = (function)}
#define TEST_IN(around, function) {.name = #function, .run = (function), .fixture = (around)}
/* clang-format on */

/* Each program defines it, and ends it with an empty one. */
extern const struct test tests[];

/* For a program with a main() of its own. Either may be NULL. Returns the exit status. */
int run_tests(const char *only, test_fixture *fixture);

/* ---- Checks, which report a failure and carry on. Each returns whether it held. ---- */

#define CHECK(condition) check(__LINE__, condition, #condition)
#define CHECK_EQUAL(got, expected) check_equal(__LINE__, got, expected, #got)
/* With a message of its own. */
#define EXPECT(condition, ...) ((condition) ? true : fail(__LINE__, __VA_ARGS__))

bool check(int line, bool holds, const char *what);
bool check_equal(int line, double got, double expected, const char *what);
/* Returns false. */
bool fail(int line, const char *format, ...) PRINTF_LIKE(2, 3);

/* For what the rest of the test cannot do without: a failure ends the program. */
#define REQUIRE(condition) (CHECK(condition) ? (void)0 : abandon_tests())

_Noreturn void abandon_tests(void);

/* Says in the output that a part of the test was left out. */
void report_not_run(int line, const char *missing);

/* ---- Pictures ---- */

/* How many of the RGBA pixels have a channel that differs by more than `tolerance`. */
unsigned count_different_pixels(const void *one, const void *other, size_t count, int tolerance);

#endif
