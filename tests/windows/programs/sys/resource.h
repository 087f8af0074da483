/* For glmark2's figures of the processor's load, which MinGW has nothing for. They read 0. */
#include <sys/time.h>

struct rusage {
   struct timeval ru_utime, ru_stime;
};

#define getrusage(who, usage) (*(usage) = rusage())
#define sysconf(name) 1
