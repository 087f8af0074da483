/*
 * libarbsl-preload.so, which `arbsl run` puts in LD_PRELOAD. Start scripts often replace
 * LD_LIBRARY_PATH, and libglvnd would then miss the layer and take the host without a word. But it
 * asks for a vendor by name, and so finds one that is loaded already. Every process of the run
 * loads this, so it depends on the C library alone.
 */
#include <alloca.h>
#include <dlfcn.h>
#include <err.h>
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))
#define VENDOR "__GLX_VENDOR_LIBRARY_NAME"

typedef int exec_function(const char *file, char *const *arguments, char *const *environment);

/* ---- A script that replaces LD_LIBRARY_PATH ---- */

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
   const char *searched = getenv("LD_LIBRARY_PATH"), *vendor = getenv(VENDOR);
   if (searched && strstr(searched, folder))
      return;
   if (vendor && !strcmp(vendor, "arbsl")) {
      load_vendor(folder, "libGLX_arbsl.so.0");
      load_vendor(folder, "libEGL_arbsl.so.0");
   } else { /* the drop-in must be there before the program is linked */
      warnx("runs without arbsl's layer, since LD_LIBRARY_PATH has been replaced");
   }
}

/* ---- A script that replaces LD_PRELOAD too: what it starts gets this library back ---- */

static exec_function *next_execve, *next_execvpe;
static char own_entry[PATH_MAX]; /* as LD_PRELOAD has it, where it may end in $PLATFORM */

static __attribute__((constructor)) void prepare_exec(void)
{
   next_execve = dlsym(RTLD_NEXT, "execve");
   next_execvpe = dlsym(RTLD_NEXT, "execvpe");
   Dl_info self;
   const char *list = getenv("LD_PRELOAD");
   if (!list || !dladdr(own_entry, &self))
      return;
   const char *entry =
      memmem(list, strlen(list), self.dli_fname, basename(self.dli_fname) - self.dli_fname);
   if (entry)
      snprintf(own_entry, sizeof own_entry, "%.*s", (int)strcspn(entry, ": "), entry);
}

/* It may run between vfork and exec, so it takes its memory from the stack. */
static int exec_with_layer(exec_function **next, const char *file, char *const *arguments,
                           char *const *environment)
{
   static const char name[] = "LD_PRELOAD=";
   if (!*next) /* another library's constructor came first */
      prepare_exec();
   const char *list = "";
   bool wants_layer = false;
   size_t count = 0, place = SIZE_MAX;
   for (; environment && environment[count]; count++) {
      wants_layer |= !strcmp(environment[count], VENDOR "=arbsl");
      if (!strncmp(environment[count], name, strlen(name)))
         list = environment[place = count] + strlen(name);
   }
   if (!wants_layer || strstr(list, own_entry))
      return (*next)(file, arguments, environment);

   char *variable = alloca(sizeof name + strlen(list) + 1 + strlen(own_entry));
   stpcpy(stpcpy(stpcpy(stpcpy(variable, name), list), *list ? ":" : ""), own_entry);
   char **mended = alloca((count + 2) * sizeof *mended);
   memcpy(mended, environment, count * sizeof *mended);
   mended[count] = mended[count + 1] = NULL;
   mended[place < count ? place : count] = variable;
   return (*next)(file, arguments, mended);
}

/* Shells use the first of these, and env, Perl and Python the others. */

EXPORTED int execve(const char *path, char *const argv[], char *const envp[])
{
   return exec_with_layer(&next_execve, path, argv, envp);
}

EXPORTED int execv(const char *path, char *const argv[])
{
   return exec_with_layer(&next_execve, path, argv, environ);
}

EXPORTED int execvp(const char *file, char *const argv[])
{
   return exec_with_layer(&next_execvpe, file, argv, environ);
}
