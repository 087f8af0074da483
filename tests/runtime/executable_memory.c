/* What the code generator asks of the system, and what happens when that is refused. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "kernels.h"

static bool refuses;
static unsigned requests;

/* The library finds this in place of the C library's. */
int mprotect(void *start, size_t size, int protection) /* NOLINT: the parameters' names differ */
{
   CHECK(!(protection & PROT_WRITE && protection & PROT_EXEC));
   requests += !!(protection & PROT_EXEC);
   if (refuses && protection & PROT_EXEC) {
      errno = EACCES;
      return -1;
   }
   return (int)syscall(SYS_mprotect, start, size, protection);
}

/* Those that can run, and belong to no file. */
static unsigned count_code_mappings(void)
{
   unsigned count = 0;
   FILE *maps = fopen("/proc/self/maps", "r");
   for (char line[4096]; maps && fgets(line, sizeof line, maps);) {
      EXPECT(!strstr(line, " rwx"), "this can be written and run: %s", line);
      count += strstr(line, " r-xp ") && !strpbrk(line, "/[");
   }
   CHECK(maps && !fclose(maps));
   return count;
}

/* Returns the kernel after a run. */
static struct arbsl_kernel *run_kernel(void)
{
   struct arbsl_kernel *kernel =
      make_kernel(ARBSL_STAGE_FRAGMENT, ARBSL_TIER_JIT,
                  "varying vec4 a; void main() { gl_FragColor = a * a; }");
   for (int run = 0; run < 3; run++) {
      struct fragment f = {.a = {1, 2, 3, (float)run}};
      const struct arbsl_stream streams[] = {
         {.name = "a", .data = f.a, .length = 1},
         {.name = "gl_FragColor", .data = f.color, .length = 1}};
      CHECK(arbsl_kernel_run(kernel, streams, COUNT_OF(streams)));
      CHECK(f.color[2] == 9 && f.color[3] == (float)(run * run));
   }
   return kernel;
}

void test_executable_memory(void)
{
   unsigned before = count_code_mappings();
   struct arbsl_kernel *kernel = run_kernel();
   CHECK(requests == IS_X86 && count_code_mappings() == before + IS_X86);
   CHECK((arbsl_kernel_why_interpreted(kernel) == NULL) == IS_X86);
   arbsl_kernel_free(kernel);
   CHECK(count_code_mappings() == before);

   refuses = true;
   kernel = run_kernel();
   const char *why = arbsl_kernel_why_interpreted(kernel);
   CHECK(why && strstr(why, IS_X86 ? "refuses executable memory" : "no code generator"));
   CHECK(requests == 2 * IS_X86 && count_code_mappings() == before);
   arbsl_kernel_free(kernel);
}
