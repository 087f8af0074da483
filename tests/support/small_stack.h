/* The stack that any call of the library or the layer must fit in. */
#ifndef TESTS_SUPPORT_SMALL_STACK_H
#define TESTS_SUPPORT_SMALL_STACK_H

#include <pthread.h>
#include <stdbool.h>

#include "harness.h"

#ifdef __SANITIZE_ADDRESS__
enum { SMALL_STACK = 8 << 20 }; /* its frames are several times as large */
#else
enum { SMALL_STACK = 256 << 10 };
#endif

/* Waits for `work`. False if there was no such thread. */
static inline bool run_on_small_stack(void *(*work)(void *), void *data)
{
   pthread_attr_t attributes;
   pthread_t thread;
   pthread_attr_init(&attributes);
   bool ran = pthread_attr_setstacksize(&attributes, SMALL_STACK) == 0 &&
              pthread_create(&thread, &attributes, work, data) == 0 &&
              pthread_join(thread, NULL) == 0;
   pthread_attr_destroy(&attributes);
   return ran;
}

static inline void *call_test(void *run)
{
   (*(void (**)(void))run)();
   return NULL;
}

static inline void on_small_stack(void (*run)(void))
{
   CHECK(run_on_small_stack(call_test, (void *)&run));
}

#endif
