/*
 * arbsl-find-gl: prints the path of the system's libGL if the layer has to be a drop-in for it, and
 * nothing if the layer can be a vendor of libglvnd. It is a program apart so that it sees what a
 * program of its own word size will.
 */
#include <dlfcn.h>
#include <err.h>
#include <link.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "util/os.h"

static int print_path(void *library)
{
   struct link_map *map;
   char *path = dlinfo(library, RTLD_DI_LINKMAP, &map) == 0 ? path_resolve(map->l_name) : NULL;
   bool is_printed = path && fputs(path, stdout) >= 0;
   free(path);
   return is_printed ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(void)
{
   const char *named = setting("ARBSL_HOST_GL");
   void *library = dlopen(named ? named : "libGL.so.1", RTLD_LAZY);
   if (!library && named)
      errx(EXIT_FAILURE, "ARBSL_HOST_GL: %s", dlerror());
   if (!library) /* a system may have EGL alone */
      return dlopen("libEGL.so.1", RTLD_LAZY) ? EXIT_SUCCESS : EXIT_FAILURE;

   void *enclosed = dlopen(HOST_GL_NAME, RTLD_LAZY | RTLD_NOLOAD); /* by a run around this one */
   if (enclosed)
      return print_path(enclosed);
   bool takes_vendor = HAS_VENDORS && !named && dlsym(library, "__glDispatchInit");
   return takes_vendor ? EXIT_SUCCESS : print_path(library);
}
