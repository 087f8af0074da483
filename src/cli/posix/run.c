/* arbsl run: start a program with the layer beneath it. */
#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/cli.h"
#include "cli/posix/layer.h"

enum { STATUS_CANNOT_EXECUTE = 126, STATUS_NOT_FOUND = 127 }; /* as in the shell */

/* Of the file that execvp() will find. */
static unsigned word_size_of_program(const char *name)
{
   const char *path = getenv("PATH");
   if (strchr(name, '/') || !path)
      return word_size_of(name);
   unsigned word_size = 0;
   bool is_found = false;
   char *folders = checked(strdup(path));
   for (char *rest = folders, *folder; !is_found && (folder = strsep(&rest, ":"));) {
      char *file = format_string("%s/%s", *folder ? folder : ".", name);
      if ((is_found = access(file, X_OK) == 0))
         word_size = word_size_of(file);
      free(file);
   }
   free(folders);
   return word_size;
}

static bool has_layer_for(const char *program)
{
   unsigned word_size = word_size_of_program(program);
   if (!word_size || word_size == 8 * sizeof(void *))
      return true;
   char *layer = find_layer(word_size);
   if (!layer) {
      warnx("%s is a %u-bit program, and runs without the layer: install arbsl's %u-bit build too",
            program, word_size, word_size);
      return false;
   }
   free(layer);
   return true;
}

static int run_main(int argc, char **argv)
{
   char **command = skip_to_operands(&run_command, argc, argv);
   if (!command[0])
      usage_error("a program to run is missing");
   if (has_layer_for(command[0]))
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
