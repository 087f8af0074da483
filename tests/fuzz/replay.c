/* Gives a target the files that are named, and every file in a folder that is. */
#include <err.h>
#include <ftw.h>

#include "fuzz.h"
#include "util/file.h"

static unsigned input_count;

static int replay(const char *path, const struct stat *status, int kind)
{
   (void)status;
   if (kind == FTW_D)
      return 0;
   size_t length;
   char *bytes = file_read(path, &length);
   if (!bytes)
      err(EXIT_FAILURE, "%s", path);
   fprintf(stderr, "%s\n", path);
   LLVMFuzzerTestOneInput((const uint8_t *)bytes, length);
   free(bytes);
   input_count++;
   return 0;
}

int main(int argc, char **argv)
{
   for (int i = 1; i < argc; i++)
      if (ftw(argv[i], replay, 4) != 0)
         err(EXIT_FAILURE, "%s", argv[i]);
   if (!input_count)
      errx(EXIT_FAILURE, "there is no input");
   return EXIT_SUCCESS;
}
