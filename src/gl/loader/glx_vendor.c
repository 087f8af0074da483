/* libGLX_arbsl.so.0: a libglvnd vendor that wraps another. */
#include <dlfcn.h>
#include <glvnd/libglxabi.h>
#include <stdio.h>
#include <stdlib.h>

#include "gl/loader/glx.h"
#include "gl/loader/x_server.h"
#include "util/os.h"

static __PFNGLXMAINPROC open_vendor(const char *name)
{
   char file[256];
   snprintf(file, sizeof file, "libGLX_%s.so.0", name);
   void *library = strchr(name, '/') || !strcmp(name, "arbsl") ? NULL : dlopen(file, RTLD_LAZY);
   return library ? dlsym(library, __GLX_MAIN_PROTO_NAME) : NULL;
}

/* In libglvnd's order: the vendor that was named, those of the X server, then the fallback. */
static __PFNGLXMAINPROC find_host(void)
{
   const char *named = setting("ARBSL_HOST_GLX");
   __PFNGLXMAINPROC start = named ? open_vendor(named) : NULL;
   char *names = start ? NULL : x_server_vendor_names(), *rest = names;
   while (!start && rest)
      start = open_vendor(strsep(&rest, " "));
   free(names);
   return start ? start : open_vendor("indirect");
}

Bool __glx_Main(uint32_t version, const __GLXapiExports *exports, __GLXvendorInfo *vendor,
                __GLXapiImports *imports)
{
   glx_make_library_global();
   __PFNGLXMAINPROC start = find_host();
   if (!start || !start(version, exports, vendor, imports)) {
      log_printf("arbsl: found no GLX driver to stand on\n");
      return False;
   }
   loader_start((host_lookup_function *)imports->getProcAddress, glx_wrappers);
   imports->getProcAddress = (void *(*)(const GLubyte *))loader_find_function;
   imports->isPatchSupported = NULL; /* patched entry points would go past the layer */
   return True;
}
