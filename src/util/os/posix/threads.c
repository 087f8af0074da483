#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>

#include "util/os.h"

void lock_init(struct lock *lock)
{
   pthread_mutex_init(&lock->mutex, NULL);
}

void lock_finish(struct lock *lock)
{
   pthread_mutex_destroy(&lock->mutex);
}

void lock_take(struct lock *lock)
{
   pthread_mutex_lock(&lock->mutex);
}

void lock_release(struct lock *lock)
{
   pthread_mutex_unlock(&lock->mutex);
}

/* A program's thread that was cancelled here would leave with the lock. */
void condition_wait(struct condition *condition, struct lock *lock)
{
   int cancel_state;
   pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
   pthread_cond_wait(&condition->variable, &lock->mutex);
   pthread_setcancelstate(cancel_state, NULL);
}

void condition_wake_one(struct condition *condition)
{
   pthread_cond_signal(&condition->variable);
}

void run_once(struct once *once, void (*function)(void))
{
   pthread_once(&once->control, function);
}

struct start {
   void (*body)(void *data);
   void *data;
};

static void *run_thread(void *allocated)
{
   struct start start = *(struct start *)allocated;
   free(allocated);
   pthread_setname_np(pthread_self(), "arbsl");
   start.body(start.data);
   return NULL;
}

bool start_thread(void (*body)(void *data), void *data)
{
   struct start *start = malloc(sizeof *start);
   if (!start)
      return false;
   *start = (struct start){body, data};
   sigset_t all, before;
   sigfillset(&all);
   pthread_sigmask(SIG_SETMASK, &all, &before);
   pthread_t thread;
   bool has_started = pthread_create(&thread, NULL, run_thread, start) == 0;
   pthread_sigmask(SIG_SETMASK, &before, NULL);
   if (has_started)
      pthread_detach(thread);
   else
      free(start);
   return has_started;
}

unsigned count_processors(void)
{
   cpu_set_t cpus;
   return sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus) : 1;
}

int64_t clock_nanoseconds(void)
{
   struct timespec now;
   clock_gettime(CLOCK_MONOTONIC, &now);
   return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}
