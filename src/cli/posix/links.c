/* Libraries under other names, for the dynamic linker. */
#include <err.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/cli.h"
#include "cli/posix/layer.h"
#include "util/hash.h"
#include "util/os.h"

/* Programs will load code from it, so it must not be one that another user has made. */
static void make_private_folder(const char *path)
{
   struct stat status;
   if ((mkdir(path, S_IRWXU) != 0 && errno != EEXIST) || lstat(path, &status) != 0)
      err(STATUS_FAILED, "%s", path);
   if (!S_ISDIR(status.st_mode) || status.st_uid != geteuid() ||
       status.st_mode & (S_IWGRP | S_IWOTH))
      errx(STATUS_FAILED, "%s is not a folder that you alone can change", path);
}

char *make_link_folder(const char *key)
{
   const char *root = setting("XDG_RUNTIME_DIR");
   if (!root || !path_is_absolute(root) || strpbrk(root, " :;") || access(root, W_OK) != 0)
      root = P_tmpdir;
   char *folder = format_string("%s/arbsl-%u-%016" PRIx64, root, (unsigned)geteuid(),
                                hash_bytes(key, strlen(key)));
   make_private_folder(folder);
   return folder;
}

void make_link(const char *folder, const char *name, const char *target)
{
   char *link = format_string("%s/%s", folder, name);
   if (symlink(target, link) != 0 && errno != EEXIST)
      err(STATUS_FAILED, "%s", link);
   free(link);
}
