/*
 * libarbsl-preload.so, which `arbsl run` puts in LD_PRELOAD. Start scripts often replace
 * LD_LIBRARY_PATH, and libglvnd would then miss the layer and take the host without a word. But it
 * asks for a vendor by name, and so finds one that is loaded already. Every process of the run
 * loads this, so it depends on the C library alone.
 */
#include <dlfcn.h>
#include <err.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void load_vendor(const char *folder, const char *name)
{
   char path[PATH_MAX];
   if (snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_MAX && !dlopen(path, RTLD_LAZY))
      warnx("runs without arbsl's layer: %s", dlerror());
}

static __attribute__((constructor)) void keep_layer(void)
{
   Dl_info self;
   char folder[PATH_MAX];
   if (!dladdr((void *)keep_layer, &self) || !realpath(self.dli_fname, folder))
      return;
   *strrchr(folder, '/') = '\0';
   const char *searched = getenv("LD_LIBRARY_PATH"), *vendor = getenv("__GLX_VENDOR_LIBRARY_NAME");
   if (searched && strstr(searched, folder))
      return;
   if (vendor && !strcmp(vendor, "arbsl")) {
      load_vendor(folder, "libGLX_arbsl.so.0");
      load_vendor(folder, "libEGL_arbsl.so.0");
   } else { /* the drop-in must be there before the program is linked */
      warnx("runs without arbsl's layer, since LD_LIBRARY_PATH has been replaced");
   }
}
