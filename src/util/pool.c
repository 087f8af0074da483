#include "util/pool.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

#include "util/float_mode.h"
#include "util/os.h"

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
   struct lock lock;
   struct condition has_task, is_idle;
   /* These change under the lock. */
   _Atomic(struct task *) task; /* NULL once it has no job left to hand out */
   bool is_taken;               /* until the task's last job is done */
   unsigned started, numbered;
   atomic_uint working;
} pool;

static unsigned thread_count;

static void count_threads(void)
{
   const char *wanted = setting("ARBSL_THREADS");
   long count = wanted ? strtol(wanted, NULL, 10) : 0;
   if (count <= 0)
      count = (long)count_processors();
   thread_count = MIN2(count, MAX_THREADS);
}

unsigned pool_size(void)
{
   static struct once once;
   run_once(&once, count_threads);
   return thread_count;
}

/* Returns false if there was none left. */
static bool do_job(struct task *task, unsigned worker)
{
   size_t index = atomic_fetch_add_explicit(&task->next, 1, memory_order_relaxed);
   if (index >= task->count)
      return false;
   float_mode mode = float_mode_enter();
   task->job(task->data, index, worker);
   float_mode_leave(mode);
   return true;
}

static bool has_task(void)
{
   return pool.task;
}

static bool is_idle(void)
{
   return !pool.working;
}

/* The caller has the lock before and after. */
static void wait_until(bool (*holds)(void), struct condition *signal)
{
   if (holds())
      return;
   lock_release(&pool.lock);
   for (int64_t end = clock_nanoseconds() + SPIN_NANOSECONDS;
        !holds() && clock_nanoseconds() < end;) {
   }
   lock_take(&pool.lock);
   while (!holds())
      condition_wait(signal, &pool.lock);
}

static void serve(void *unused)
{
   (void)unused;
   lock_take(&pool.lock);
   for (unsigned worker = ++pool.numbered;;) {
      wait_until(has_task, &pool.has_task);
      struct task *task = pool.task;
      pool.working++;
      lock_release(&pool.lock);
      while (do_job(task, worker)) {
      }
      lock_take(&pool.lock);
      pool.task = NULL;
      if (!--pool.working)
         condition_wake_one(&pool.is_idle);
   }
}

/* The child of a fork has none of the threads, and starts its own. */
static void forget_threads(void)
{
   pool = (struct pool){0};
}

static void watch_forks(void)
{
   on_fork(NULL, NULL, forget_threads);
}

/* Returns false if another thread has the pool. */
static bool offer(struct task *task, size_t helpers)
{
   static struct once once;
   run_once(&once, watch_forks);
   lock_take(&pool.lock);
   bool is_free = !pool.is_taken;
   if (is_free) {
      pool.is_taken = true;
      pool.task = task;
      while (pool.started < helpers && start_thread(serve, NULL))
         pool.started++;
   }
   lock_release(&pool.lock);
   for (size_t i = 0; is_free && i < helpers; i++)
      condition_wake_one(&pool.has_task);
   return is_free;
}

/* Waits only for the workers that woke in time to take a job. */
static void withdraw(void)
{
   lock_take(&pool.lock);
   pool.task = NULL;
   wait_until(is_idle, &pool.is_idle);
   pool.is_taken = false;
   lock_release(&pool.lock);
}

void pool_for_between(void (*errand)(void *data), size_t count,
                      void (*job)(void *data, size_t index, unsigned worker), void *data)
{
   struct task task = {.job = job, .data = data, .count = count};
   size_t workers = count < pool_size() ? count : pool_size();
   bool is_shared = workers > 1 && offer(&task, workers - 1);
   do {
      if (errand)
         errand(data);
   } while (do_job(&task, 0));
   if (is_shared)
      withdraw();
}

void pool_for(size_t count, void (*job)(void *data, size_t index, unsigned worker), void *data)
{
   pool_for_between(NULL, count, job, data);
}
