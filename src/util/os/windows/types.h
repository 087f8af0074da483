/* Part of os.h. It does without <windows.h>, whose macros would take common words. */
#ifndef UTIL_OS_WINDOWS_TYPES_H
#define UTIL_OS_WINDOWS_TYPES_H

#include <stdatomic.h>

struct once {
   atomic_int state;
};

struct lock {
   struct once is_made;
   void *section[6]; /* room for a CRITICAL_SECTION */
};

struct condition {
   void *semaphore;
   atomic_uint waiting;
};

#endif
