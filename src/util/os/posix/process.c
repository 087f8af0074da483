/* The process, with its environment, libraries and memory. */
#include <dlfcn.h>
#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "util/os.h"
#include "util/os/environment.h"

unsigned process_number(void)
{
   return (unsigned)getpid();
}

void on_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void))
{
   pthread_atfork(before, in_parent, in_child);
}

char **start_program(int *argc, char **argv)
{
   (void)argc;
#ifdef __GLIBC__
   /* What one compile frees the next needs, and fresh pages would take a tenth of the time. */
   mallopt(M_TRIM_THRESHOLD, 8 << 20);
   mallopt(M_MMAP_THRESHOLD, 2 << 20);
#endif
   return argv;
}

void prefault(void *bytes, size_t size)
{
#ifdef MADV_POPULATE_WRITE
   size_t page = (size_t)getpagesize(), skipped = -(uintptr_t)bytes % page;
   if (size > skipped)
      madvise((char *)bytes + skipped, (size - skipped) / page * page, MADV_POPULATE_WRITE);
#else
   (void)bytes, (void)size;
#endif
}

char *program_path(void)
{
   return path_resolve("/proc/self/exe");
}

const char *environment_variable(const char *name)
{
   return secure_getenv(name);
}

void *library_open(const char *path)
{
   return dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

void *library_find(void *library, const char *name)
{
   return dlsym(library, name);
}

void library_close(void *library)
{
   dlclose(library);
}

void *aligned_allocate(size_t alignment, size_t size)
{
   return aligned_alloc(alignment, size);
}

void aligned_free(void *bytes)
{
   free(bytes);
}

void *executable_copy(const void *code, size_t size)
{
   void *copy = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
   if (copy == MAP_FAILED)
      return NULL;
   memcpy(copy, code, size);
   if (mprotect(copy, size, PROT_READ | PROT_EXEC) == 0)
      return copy;
   executable_free(copy, size);
   return NULL;
}

void executable_free(void *copy, size_t size)
{
   munmap(copy, size);
}
