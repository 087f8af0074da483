/*
 * Work, counted in basic blocks of the project's code. Unlike time, that does not depend on the
 * machine or on its load. Only builds with the option `fuzz` or `count_work` count any.
 */
#ifndef TESTS_FUZZ_WORK_H
#define TESTS_FUZZ_WORK_H

#include <stdint.h>

/* The 5 s of docs/language.rst. docs/testing.rst says how they were converted. */
#define PROMISED_WORK UINT64_C(2000000000)

/* The process aborts when the first passes the second, which starts as PROMISED_WORK. */
extern uint64_t work_done, work_limit;

#endif
