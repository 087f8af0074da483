/* What the test driver counts, for the tests that run on it. */
#ifndef OLDGL_COUNTERS_H
#define OLDGL_COUNTERS_H

#include <dlfcn.h>
#include <stdatomic.h>
#include <stddef.h>

enum oldgl_counter {
   OLDGL_TEXELS_READ,       /* by glGetTexImage and glGetCompressedTexImage */
   OLDGL_BUFFER_BYTES_READ, /* by glGetBufferSubData, or mapped for reading */
   OLDGL_LIVE_PBUFFERS,
   OLDGL_COUNTERS,
};

/* The sum over GLX and EGL, which have a library each. */
static inline long oldgl_count(enum oldgl_counter counter)
{
   const char *const names[] = {"libGLX_oldgl.so.0", "libEGL_oldgl.so.0"};
   long sum = 0;
   for (size_t i = 0; i < 2; i++) {
      void *library = dlopen(names[i], RTLD_LAZY | RTLD_NOLOAD);
      if (library) {
         sum += ((atomic_long *)dlsym(library, "oldgl_counters"))[counter];
         dlclose(library);
      }
   }
   return sum;
}

#endif
