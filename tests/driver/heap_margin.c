/*
 * Mesa 22.3 reads some 300 bytes past the instructions of a short ARB program that has a texture.
 * The sanitizers' allocators keep each size of block in a region of its own and map it bit by bit,
 * so now and then that read meets an unmapped page. This maps those regions ahead; what the
 * sanitizers check in our code stays the same.
 */
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SIZE_STEP = 16, LARGEST_BLOCK = 512, MARGIN = 1 << 30 };

/* NULL in a process that has the C library's allocator. */
size_t sanitizer_block_size(const void *block) __asm__("__sanitizer_get_allocated_size")
   __attribute__((weak));

__attribute__((constructor)) static void map_ahead(void)
{
   for (size_t size = SIZE_STEP; sanitizer_block_size && size <= LARGEST_BLOCK; size += SIZE_STEP) {
      char *block = malloc(size);
      mprotect(block - (uintptr_t)block % getpagesize(), MARGIN, PROT_READ | PROT_WRITE);
      free(block);
   }
}
