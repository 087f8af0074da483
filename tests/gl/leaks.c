/* On the test driver, LeakSanitizer is on and sees what the layer allocates. */
#include <err.h>
#include <pthread.h>
#include <sanitizer/lsan_interface.h>
#include <stdlib.h>

#include "linked_layer.h"

static uintptr_t hidden;

static void *lose_context(void *unused)
{
   hidden = ~(uintptr_t)context_create(NULL, 0, NULL);
   return unused;
}

int main(void)
{
   struct linked_context context = linked_context_create(NULL, 0);
   linked_context_destroy(&context);
   if (__lsan_do_recoverable_leak_check())
      errx(EXIT_FAILURE, "a leak was found where there is none");

   /* A thread takes with it the stack on which the pointer may linger. */
   pthread_t thread;
   if (pthread_create(&thread, NULL, lose_context, NULL) || pthread_join(thread, NULL))
      errx(EXIT_FAILURE, "there is no thread");
   if (!__lsan_do_recoverable_leak_check())
      errx(EXIT_FAILURE, "a lost context was not found");
   context_destroy((struct context *)~hidden);
   return EXIT_SUCCESS;
}
