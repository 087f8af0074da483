#include "cli/posix/layer.h"

#include <err.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "util/os.h"

#if defined(__i386__) || defined(__x86_64__)
enum { IS_X86 = true };
#else
enum { IS_X86 = false };
#endif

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
   char *folders;     /* for LD_LIBRARY_PATH; NULL if no build has any OpenGL to stand on */
   char *manifest;    /* NULL if no build is a vendor */
   char *preloads[2]; /* for 32 and for 64 bits; NULL without such a build */
   const char *first_preload;
};

static void free_setup(struct setup *setup)
{
   free(setup->folders);
   free(setup->manifest);
   free(setup->preloads[0]);
   free(setup->preloads[1]);
}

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
      return;
   }
   char *preload = format_string("%s/libarbsl-preload.so", layer);
   setup->preloads[word_size_of(preload) == 64] = preload;
   if (!setup->first_preload)
      setup->first_preload = preload;
   if (host) {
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

/*
 * LD_PRELOAD cannot hold a space, and the dynamic linker complains of a library of the other word
 * size. A link avoids both, since the linker puts its name for the processor in place of $PLATFORM.
 */
static char *preload_entry(const struct setup *setup)
{
   static const struct {
      const char *name;
      bool is_wide;
   } platforms[] = {
      {.name = "i586"},
      {.name = "i686"},
      {.name = "x86_64", .is_wide = true},
      {.name = "haswell", .is_wide = true},
      {.name = "xeon_phi", .is_wide = true},
   };
   char *const *preloads = setup->preloads;
   bool has_both = IS_X86 && preloads[0] && preloads[1];
   const char *own = setup->first_preload;
   if (!has_both && !strchr(own, ' '))
      return checked(strdup(own));

   char *folder = make_link_folder(setup->folders);
   make_link(folder, "preload", own);
   for (size_t i = 0; has_both && i < COUNT_OF(platforms); i++)
      make_link(folder, platforms[i].name, preloads[platforms[i].is_wide]);
   char *entry = format_string("%s/%s", folder, has_both ? "$PLATFORM" : "preload");
   free(folder);
   return entry;
}

/* Takes `first` off the front of a list, where an enclosing run has put it, and puts it on anew. */
static void edit_list(const char *variable, const char *first, bool puts_on)
{
   const char *rest = getenv(variable);
   size_t length = strlen(first);
   if (!rest)
      rest = "";
   else if (!strncmp(rest, first, length) && (rest[length] == ':' || !rest[length]))
      rest += length + (rest[length] == ':');
   char *list = format_string("%s%s%s", puts_on ? first : "", puts_on && *rest ? ":" : "", rest);
   set_variable(variable, list);
   free(list);
}

static void edit_lists(const struct setup *setup, bool puts_on)
{
   char *preload = preload_entry(setup);
   edit_list("LD_LIBRARY_PATH", setup->folders, puts_on);
   edit_list("LD_PRELOAD", preload, puts_on);
   /* A program with AddressSanitizer would refuse to start after any preloaded library. */
   edit_list("ASAN_OPTIONS", "verify_asan_link_order=0", puts_on);
   free(preload);
}

void enter_layer(void)
{
   struct setup setup = find_setup();
   if (setup.manifest) {
      replace_vendor(&glx, glx.layer);
      replace_vendor(&egl, setup.manifest);
   }
   if (setup.first_preload)
      edit_lists(&setup, true);
   else
      warnx("no OpenGL library was found, so the program runs without the layer");
   free_setup(&setup);
}

void leave_layer(void)
{
   struct setup setup = find_setup();
   restore_vendor(&glx);
   restore_vendor(&egl);
   if (setup.first_preload)
      edit_lists(&setup, false);
   free_setup(&setup);
}
