#include "util/pool.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <time.h>

#include "util/float_mode.h"
#include "util/macros.h"

/* About what it takes to wake a thread. A wait that ends sooner is better spent awake. */
enum { SPIN_NANOSECONDS = 50000 };
enum { MAX_THREADS = 256 };

struct task {
   void (*job)(void *data, size_t index, unsigned worker);
   void *data;
   size_t count;
   atomic_size_t next;
};

static struct pool {
   pthread_mutex_t lock;
   pthread_cond_t has_task, is_idle;
   /* These change under the lock. */
   _Atomic(struct task *) task; /* NULL once it has no job left to hand out */
   bool is_taken;               /* until the task's last job is done */
   unsigned started, numbered;
   atomic_uint working;
} pool = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, PTHREAD_COND_INITIALIZER};

bool start_thread(void *(*body)(void *data), void *data)
{
   sigset_t all, before;
   sigfillset(&all);
   pthread_sigmask(SIG_SETMASK, &all, &before);
   pthread_t thread;
   bool has_started = pthread_create(&thread, NULL, body, data) == 0;
   pthread_sigmask(SIG_SETMASK, &before, NULL);
   if (has_started)
      pthread_detach(thread);
   return has_started;
}

static unsigned thread_count;

static void count_threads(void)
{
   const char *wanted = secure_getenv("ARBSL_THREADS");
   long count = wanted ? strtol(wanted, NULL, 10) : 0;
   cpu_set_t cpus;
   if (count <= 0)
      count = sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus) : 1;
   thread_count = MIN2(count, MAX_THREADS);
}

unsigned pool_size(void)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;
   pthread_once(&once, count_threads);
   return thread_count;
}

static void do_jobs(struct task *task, unsigned worker)
{
   float_mode mode = float_mode_enter();
   for (size_t i;
        (i = atomic_fetch_add_explicit(&task->next, 1, memory_order_relaxed)) < task->count;)
      task->job(task->data, i, worker);
   float_mode_leave(mode);
}

static bool has_task(void)
{
   return pool.task;
}

static bool is_idle(void)
{
   return !pool.working;
}

static int64_t nanoseconds(void)
{
   struct timespec now;
   clock_gettime(CLOCK_MONOTONIC, &now);
   return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

/* The caller has the lock before and after. */
static void wait_until(bool (*holds)(void), pthread_cond_t *signal)
{
   if (holds())
      return;
   pthread_mutex_unlock(&pool.lock);
   for (int64_t end = nanoseconds() + SPIN_NANOSECONDS; !holds() && nanoseconds() < end;) {
   }
   pthread_mutex_lock(&pool.lock);
   while (!holds())
      pthread_cond_wait(signal, &pool.lock);
}

static void *serve(void *unused)
{
   pthread_setname_np(pthread_self(), "arbsl");
   pthread_mutex_lock(&pool.lock);
   for (unsigned worker = ++pool.numbered;;) {
      wait_until(has_task, &pool.has_task);
      struct task *task = pool.task;
      pool.working++;
      pthread_mutex_unlock(&pool.lock);
      do_jobs(task, worker);
      pthread_mutex_lock(&pool.lock);
      pool.task = NULL;
      if (!--pool.working)
         pthread_cond_signal(&pool.is_idle);
   }
   return unused;
}

/* The child of a fork has none of the threads, and starts its own. */
static void forget_threads(void)
{
   pool =
      (struct pool){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, PTHREAD_COND_INITIALIZER};
}

static void watch_forks(void)
{
   pthread_atfork(NULL, NULL, forget_threads);
}

/* Returns false if another thread has the pool. */
static bool offer(struct task *task, size_t helpers)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;
   pthread_once(&once, watch_forks);
   pthread_mutex_lock(&pool.lock);
   bool is_free = !pool.is_taken;
   if (is_free) {
      pool.is_taken = true;
      pool.task = task;
      while (pool.started < helpers && start_thread(serve, NULL))
         pool.started++;
   }
   pthread_mutex_unlock(&pool.lock);
   for (size_t i = 0; is_free && i < helpers; i++)
      pthread_cond_signal(&pool.has_task);
   return is_free;
}

/* Waits only for the workers that woke in time to take a job. */
static void withdraw(void)
{
   int cancel_state;
   pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
   pthread_mutex_lock(&pool.lock);
   pool.task = NULL;
   wait_until(is_idle, &pool.is_idle);
   pool.is_taken = false;
   pthread_mutex_unlock(&pool.lock);
   pthread_setcancelstate(cancel_state, NULL);
}

void pool_for(size_t count, void (*job)(void *data, size_t index, unsigned worker), void *data)
{
   struct task task = {job, data, count};
   size_t workers = count < pool_size() ? count : pool_size();
   bool is_shared = workers > 1 && offer(&task, workers - 1);
   do_jobs(&task, 0);
   if (is_shared)
      withdraw();
}
