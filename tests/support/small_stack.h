/* The stack that any call of the library or the layer must fit in. */
#ifndef TESTS_SUPPORT_SMALL_STACK_H
#define TESTS_SUPPORT_SMALL_STACK_H

#include <pthread.h>

#include "harness.h"

#ifdef __SANITIZE_ADDRESS__
enum { SMALL_STACK = 8 << 20 }; /* its frames are several times as large */
#else
enum { SMALL_STACK = 256 << 10 };
#endif

static inline void *call_test(void *run)
{
   (*(void (**)(void))run)();
   return NULL;
}

/* Runs it on a thread of its own, and waits for that. */
static inline void on_small_stack(void (*run)(void))
{
   pthread_attr_t attributes;
   pthread_t thread;
   pthread_attr_init(&attributes);
   CHECK(pthread_attr_setstacksize(&attributes, SMALL_STACK) == 0 &&
         pthread_create(&thread, &attributes, call_test, (void *)&run) == 0 &&
         pthread_join(thread, NULL) == 0);
   pthread_attr_destroy(&attributes);
}

#endif
