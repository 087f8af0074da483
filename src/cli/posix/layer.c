#include "cli/posix/layer.h"

#include <err.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "util/os.h"

/* What libglvnd reads, and where the layer learns what that held before. */
static const struct vendor_variable {
   const char *name, *layer, *host;
} glx = {"__GLX_VENDOR_LIBRARY_NAME", "arbsl", "ARBSL_HOST_GLX"},
  egl = {"__EGL_VENDOR_LIBRARY_FILENAMES", "arbsl.json", "ARBSL_HOST_EGL"};

static void set_variable(const char *name, const char *value)
{
   if (value && *value ? setenv(name, value, true) : unsetenv(name))
      err(STATUS_FAILED, "cannot set %s", name);
}

/* ---- Vendors ---- */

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

/* ---- The library path. The dynamic linker passes over libraries of the other word size. ---- */

struct setup {
   char *folders;  /* for LD_LIBRARY_PATH; NULL if no build has any OpenGL to stand on */
   char *manifest; /* NULL if no build is a vendor */
};

/* It takes the folder. */
static void add_folder(struct setup *setup, char *folder)
{
   if (strpbrk(folder, ":;"))
      errx(STATUS_FAILED, "LD_LIBRARY_PATH cannot name %s, because of its ':' or ';'", folder);
   char *before = setup->folders;
   setup->folders = format_string("%s%s%s", before ? before : "", before ? ":" : "", folder);
   free(before);
   free(folder);
}

/* It takes the layer's folder, which may be NULL. */
static void add_build(struct setup *setup, char *layer)
{
   char *host;
   if (!layer || !find_host_library(layer, &host)) {
      free(layer);
   } else if (host) {
      add_folder(setup, format_string("%s/drop-in", layer));
      add_folder(setup, link_host_library(host));
      free(host);
      free(layer);
   } else {
      if (!setup->manifest)
         setup->manifest = format_string("%s/%s", layer, egl.layer);
      add_folder(setup, layer);
   }
}

/* Both builds take part, since a script or a launcher may start either kind of program. */
static struct setup find_setup(void)
{
   struct setup setup = {0};
   add_build(&setup, find_own_layer());
   add_build(&setup, find_layer(sizeof(void *) == 8 ? 32 : 64));
   return setup;
}

/* LD_LIBRARY_PATH, without the folders that an enclosing run has put first. */
static const char *other_folders(const struct setup *setup)
{
   const char *list = getenv("LD_LIBRARY_PATH");
   size_t length = setup->folders ? strlen(setup->folders) : 0;
   if (!list || !length || strncmp(list, setup->folders, length) != 0)
      return list ? list : "";
   return list[length] == ':' ? list + length + 1 : list[length] ? list : "";
}

void enter_layer(void)
{
   struct setup setup = find_setup();
   if (!setup.folders) {
      warnx("no OpenGL library was found, so the program runs without the layer");
      return;
   }
   if (setup.manifest) {
      replace_vendor(&glx, glx.layer);
      replace_vendor(&egl, setup.manifest);
   }
   const char *others = other_folders(&setup);
   char *list = format_string("%s%s%s", setup.folders, *others ? ":" : "", others);
   set_variable("LD_LIBRARY_PATH", list);
   free(list);
   free(setup.folders);
   free(setup.manifest);
}

void leave_layer(void)
{
   struct setup setup = find_setup();
   restore_vendor(&glx);
   restore_vendor(&egl);
   set_variable("LD_LIBRARY_PATH", other_folders(&setup));
   free(setup.folders);
   free(setup.manifest);
}
