/* Finds the layer's builds, of which a system may have one for 64-bit programs and one for 32. */
#include <elf.h>
#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "cli/posix/layer.h"
#include "util/os.h"

/* Relative to the executable. Distributions disagree on where the other word size belongs. */
static const char *const folders[] = {
   "../gl",
   INSTALLED_LAYER_FOLDER,
   "../lib/i386-linux-gnu/arbsl",
   "../lib/x86_64-linux-gnu/arbsl",
   "../lib32/arbsl",
   "../lib64/arbsl",
   "../lib/arbsl",
};

unsigned word_size_of(const char *path)
{
   struct file_status status;
   FILE *file =
      file_get_status(path, &status) && status.is_regular ? file_open(path, FILE_TO_READ) : NULL;
   if (!file)
      return 0;
   char start[EI_NIDENT];
   bool is_elf = fread(start, sizeof start, 1, file) && !memcmp(start, ELFMAG, SELFMAG);
   fclose(file);
   return !is_elf ? 0 : start[EI_CLASS] == ELFCLASS32 ? 32 : 64;
}

static char *beside_command(const char *name)
{
   char *command = program_path();
   if (!command)
      err(STATUS_FAILED, "cannot find its own file");
   char *path = format_string("%.*s%s", (int)(path_name(command) - command), command, name);
   free(command);
   return path;
}

char *find_layer(unsigned word_size)
{
   char *found = NULL;
   for (size_t i = 0; !found && i < COUNT_OF(folders); i++) {
      char *folder = beside_command(folders[i]);
      char *finder = format_string("%s/drop-in/arbsl-find-gl", folder);
      if (word_size_of(finder) == word_size)
         found = path_resolve(folder);
      free(finder);
      free(folder);
   }
   return found;
}

char *find_own_layer(void)
{
   char *folder = find_layer(8 * sizeof(void *));
   if (!folder)
      errx(STATUS_FAILED, "there is no layer in %s: was arbsl built without the layer?",
           beside_command(INSTALLED_LAYER_FOLDER));
   return folder;
}

char *find_probe(void)
{
   char *layer = find_own_layer(), *probe = format_string("%s/arbsl-probe", layer);
   free(layer);
   if (word_size_of(probe))
      return probe;
   free(probe);
   return beside_command("arbsl-probe"); /* in the build folder */
}
