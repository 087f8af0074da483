/* The mutexes that src/gl still uses, on os.h's locks. */
#ifndef UTIL_OS_WINDOWS_PTHREAD_H
#define UTIL_OS_WINDOWS_PTHREAD_H

#include "util/os.h"

typedef struct lock pthread_mutex_t;

#define PTHREAD_MUTEX_INITIALIZER ((struct lock){.is_made.state = 0})
#define pthread_mutex_init(mutex, attributes) lock_init(mutex)
#define pthread_mutex_destroy lock_finish
#define pthread_mutex_lock lock_take
#define pthread_mutex_unlock lock_release

#endif
