#include "cli/posix/layer.h"

#include <err.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "util/os.h"

/* Relative to the executable: the two in the build folder, then the installed one. */
static const char *const folders[] = {"../gl", ".", INSTALLED_LAYER_FOLDER};

/* What libglvnd reads, and where the layer learns what that held before. */
static const struct vendor_variable {
   const char *name, *layer, *host;
} glx = {"__GLX_VENDOR_LIBRARY_NAME", "arbsl", "ARBSL_HOST_GLX"},
  egl = {"__EGL_VENDOR_LIBRARY_FILENAMES", "arbsl.json", "ARBSL_HOST_EGL"};

char *find_layer_file(const char *name)
{
   char *home = program_path(), *found = NULL;
   if (!home)
      err(STATUS_FAILED, "cannot find its own file");
   *strrchr(home, '/') = 0;
   for (size_t i = 0; !found && i < COUNT_OF(folders); i++) {
      char *candidate = format_string("%s/%s/%s", home, folders[i], name);
      found = path_resolve(candidate);
      free(candidate);
   }
   if (!found)
      errx(STATUS_FAILED, "%s/%s/%s is missing: was arbsl built without the layer?", home,
           INSTALLED_LAYER_FOLDER, name);
   free(home);
   return found;
}

static void set_variable(const char *name, const char *value)
{
   if (value && *value ? setenv(name, value, true) : unsetenv(name))
      err(STATUS_FAILED, "cannot set %s", name);
}

static void prepend_library_folder(const char *folder)
{
   if (strpbrk(folder, ":;"))
      errx(STATUS_FAILED, "LD_LIBRARY_PATH cannot name %s, because of its ':' or ';'", folder);
   const char *others = getenv("LD_LIBRARY_PATH");
   if (others && strcspn(others, ":") == strlen(folder) && !strncmp(others, folder, strlen(folder)))
      return;
   char *list = others && *others ? format_string("%s:%s", folder, others) : NULL;
   set_variable("LD_LIBRARY_PATH", list ? list : folder);
   free(list);
}

static bool names_layer(const struct vendor_variable *variable)
{
   const char *vendor = getenv(variable->name);
   return vendor && !strcmp(path_name(vendor), variable->layer);
}

static void replace_vendor(const struct vendor_variable *variable, const char *layer)
{
   if (!names_layer(variable)) /* else the run is nested, and the host has been noted */
      set_variable(variable->host, getenv(variable->name));
   set_variable(variable->name, layer);
}

static void restore_vendor(const struct vendor_variable *variable)
{
   if (names_layer(variable))
      set_variable(variable->name, getenv(variable->host));
}

void enter_layer(void)
{
   char *manifest = find_layer_file(egl.layer);
   replace_vendor(&glx, glx.layer);
   replace_vendor(&egl, manifest);
   *strrchr(manifest, '/') = 0;
   prepend_library_folder(manifest);
   free(manifest);
}

void leave_layer(void)
{
   restore_vendor(&glx);
   restore_vendor(&egl);
}
