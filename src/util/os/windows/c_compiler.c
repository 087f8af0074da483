/* Windows comes with no C compiler. */
#include "util/c_compiler.h"

void c_compiler_find(void)
{
}

const char *c_compiler_load(const char *source, size_t length, const char *const *options,
                            void **library)
{
   (void)source, (void)length, (void)options, (void)library;
   return "arbsl uses no C compiler on Windows";
}
