/* Part of os.h. The C libraries of Linux initialise each of these with zeros. */
#ifndef UTIL_OS_POSIX_TYPES_H
#define UTIL_OS_POSIX_TYPES_H

#include <pthread.h>

struct lock {
   pthread_mutex_t mutex;
};

struct condition {
   pthread_cond_t variable;
};

struct once {
   pthread_once_t control;
};

#endif
