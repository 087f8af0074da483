/* Each target defines libFuzzer's entry point. Without libFuzzer, replay.c calls it. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "work.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
/* Changes the input in place, and returns its new size. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

#define REQUIRE(condition) \
   ((condition)            \
       ? (void)0           \
       : (fprintf(stderr, "%s:%d: %s is false\n", __FILE__, __LINE__, #condition), abort()))

#endif
