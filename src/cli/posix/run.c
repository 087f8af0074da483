/* arbsl run: start a program with the layer as its libglvnd vendor. */
#include <dlfcn.h>
#include <err.h>
#include <errno.h>
#include <unistd.h>

#include "cli/cli.h"
#include "cli/posix/layer.h"

enum { STATUS_CANNOT_EXECUTE = 126, STATUS_NOT_FOUND = 127 }; /* as in the shell */

/* The layer is a vendor of libglvnd, and any other OpenGL library would pass it by in silence. */
static void check_for_libglvnd(void)
{
   static const char *const names[] = {"libGL.so.1", "libEGL.so.1"};
   for (size_t i = 0; i < COUNT_OF(names); i++) {
      void *library = dlopen(names[i], RTLD_LAZY);
      if (library && !dlsym(library, "__glDispatchInit"))
         warnx("%s is not libglvnd's, so the program runs without the layer", names[i]);
      if (library)
         return;
   }
   warnx("libglvnd is not installed, so the program runs without the layer");
}

static int run_main(int argc, char **argv)
{
   char **command = skip_to_operands(&run_command, argc, argv);
   if (!command[0])
      usage_error("a program to run is missing");
   check_for_libglvnd();
   enter_layer();
   execvp(command[0], command);
   err(errno == ENOENT ? STATUS_NOT_FOUND : STATUS_CANNOT_EXECUTE, "%s", command[0]);
}

const struct command run_command = {
   .name = "run",
   .arguments = " [--] COMMAND...",
   .summary = "Run a program with the layer on top of its OpenGL driver",
   .details = "The exit status is the program's.\n",
   .main = run_main,
};
