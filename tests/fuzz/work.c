/* The linker's --wrap leads here, from each basic block and from the C library's bulk functions. */
#include "work.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { BYTES_PER_BLOCK = 16 };

uint64_t work_done, work_limit = PROMISED_WORK;

void count_block(void) __asm__("__wrap___sanitizer_cov_trace_pc");

void count_block(void)
{
   if (++work_done <= work_limit)
      return;
   fprintf(stderr, "the work has passed its bound of %" PRIu64 " basic blocks\n", work_limit);
   abort();
}

#define COUNTED(type, name, parameters, bytes, ...)         \
   type real_##name parameters __asm__("__real_" #name);    \
   type counted_##name parameters __asm__("__wrap_" #name); \
   type counted_##name parameters                           \
   {                                                        \
      type result = real_##name(__VA_ARGS__);               \
      work_done += (bytes) / BYTES_PER_BLOCK;               \
      return result;                                        \
   }

COUNTED(void *, memcpy, (void *to, const void *from, size_t size), size, to, from, size)
COUNTED(void *, memmove, (void *to, const void *from, size_t size), size, to, from, size)
COUNTED(void *, memset, (void *to, int byte, size_t size), size, to, byte, size)
COUNTED(size_t, strlen, (const char *text), result, text)
