/* On the test driver, LeakSanitizer is on and sees what the layer allocates. */
#include <pthread.h>
#include <sanitizer/lsan_interface.h>
#include <stdlib.h>

#include "../support/harness.h"
#include "linked_layer.h"

static uintptr_t hidden;

static void *lose_context(void *unused)
{
   hidden = ~(uintptr_t)context_create(NULL, 0, NULL);
   return unused;
}

static void a_lost_context_is_a_leak(void)
{
   struct linked_context context = linked_context_create(NULL, 0);
   linked_context_destroy(&context);
   if (__lsan_do_recoverable_leak_check())
      fail(__LINE__, "a leak was found where there is none");

   /* A thread takes with it the stack on which the pointer may linger. */
   pthread_t thread;
   if (pthread_create(&thread, NULL, lose_context, NULL) || pthread_join(thread, NULL))
      fail(__LINE__, "there is no thread");
   if (!__lsan_do_recoverable_leak_check())
      fail(__LINE__, "a lost context was not found");
   context_destroy((struct context *)~hidden);
}

const struct test tests[] = {
   TEST(a_lost_context_is_a_leak),
   {0},
};
