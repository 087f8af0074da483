/* Takes a sample through the whole library. */
#ifndef TESTS_LIBRARY_SAMPLE_H
#define TESTS_LIBRARY_SAMPLE_H

#include <arbsl/arb.h>

/* The step whose log is to hold an error, if any. */
enum outcome { TRANSLATES, FAILS_TO_COMPILE, FAILS_TO_LINK, FAILS_TO_TRANSLATE, OUTCOME_COUNT };

struct transcript {
   char text[1 << 17]; /* the logs, the programs and the JSON */
   size_t length;
};

/* False if memory ran out. Ends the process if the outcome is another. Frees all that it made. */
bool build_sample(enum outcome outcome, struct transcript *transcript);

#endif
