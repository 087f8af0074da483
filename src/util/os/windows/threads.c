/* Windows XP has no slim locks, condition variables or one-time initialisation. */
#include <process.h>
#include <stdlib.h>
#include <windows.h>

#include "util/os.h"

enum { STACK_SIZE = 2 << 20 }; /* a thread would get the program's, however small */

enum { NOT_BEGUN, BEGUN, DONE };

/* True for the first caller, who must then store DONE. The others wait for that. */
static bool begin_once(struct once *once)
{
   int expected = NOT_BEGUN;
   if (once->state != DONE && atomic_compare_exchange_strong(&once->state, &expected, BEGUN))
      return true;
   while (once->state != DONE)
      Sleep(1);
   return false;
}

void run_once(struct once *once, void (*function)(void))
{
   if (begin_once(once)) {
      function();
      once->state = DONE;
   }
}

static CRITICAL_SECTION *section_of(struct lock *lock)
{
   _Static_assert(sizeof lock->section >= sizeof(CRITICAL_SECTION), "a lock is too small");
   return (CRITICAL_SECTION *)lock->section;
}

void lock_init(struct lock *lock)
{
   *lock = (struct lock){0};
}

void lock_finish(struct lock *lock)
{
   if (lock->is_made.state == DONE)
      DeleteCriticalSection(section_of(lock));
}

void lock_take(struct lock *lock)
{
   if (begin_once(&lock->is_made)) {
      InitializeCriticalSection(section_of(lock));
      lock->is_made.state = DONE;
   }
   EnterCriticalSection(section_of(lock));
}

void lock_release(struct lock *lock)
{
   LeaveCriticalSection(section_of(lock));
}

/* If there can be no semaphore, the caller polls. */
void condition_wait(struct condition *condition, struct lock *lock)
{
   if (!condition->semaphore)
      condition->semaphore = CreateSemaphoreW(NULL, 0, MAXLONG, NULL);
   HANDLE semaphore = condition->semaphore;
   if (semaphore)
      condition->waiting++;
   lock_release(lock);
   if (semaphore)
      WaitForSingleObject(semaphore, INFINITE);
   else
      Sleep(1);
   lock_take(lock);
}

void condition_wake_one(struct condition *condition)
{
   unsigned waiting = condition->waiting;
   while (waiting && !atomic_compare_exchange_weak(&condition->waiting, &waiting, waiting - 1))
      continue;
   if (waiting)
      ReleaseSemaphore(condition->semaphore, 1, NULL);
}

struct start {
   void (*body)(void *data);
   void *data;
};

static unsigned WINAPI run_thread(void *allocated)
{
   struct start start = *(struct start *)allocated;
   free(allocated);
   start.body(start.data);
   return 0;
}

/* The thread outlives any call, so FreeLibrary() must not take its code away. */
static bool stay_loaded(void)
{
   static const wchar_t inside;
   HMODULE module;
   return GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                             &inside, &module);
}

bool start_thread(void (*body)(void *data), void *data)
{
   struct start *start = stay_loaded() ? malloc(sizeof *start) : NULL;
   if (!start)
      return false;
   *start = (struct start){body, data};
   HANDLE thread = (HANDLE)_beginthreadex(NULL, STACK_SIZE, run_thread, start,
                                          STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
   if (thread)
      CloseHandle(thread);
   else
      free(start);
   return thread;
}

unsigned count_processors(void)
{
   DWORD_PTR allowed, present;
   bool is_known = GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) && allowed;
   return is_known ? __builtin_popcountll(allowed) : 1;
}

int64_t clock_nanoseconds(void)
{
   const int64_t second = 1000000000;
   LARGE_INTEGER now, rate;
   QueryPerformanceCounter(&now);
   QueryPerformanceFrequency(&rate);
   return now.QuadPart / rate.QuadPart * second +
          now.QuadPart % rate.QuadPart * second / rate.QuadPart;
}
