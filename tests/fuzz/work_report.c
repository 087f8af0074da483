/* Makes a program end its standard error with the work that it did, and its bound. */
#include <inttypes.h>
#include <stdio.h>

#include "work.h"

static __attribute__((destructor)) void report(void)
{
   fprintf(stderr, "work: %" PRIu64 " of %" PRIu64 "\n", work_done, work_limit);
}
