/* What the drop-in libGL.so.1 needs: the real one, under another name. */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/cli.h"
#include "cli/posix/layer.h"
#include "util/file.h"
#include "util/hash.h"
#include "util/os.h"

/* Returns what it prints. Where SIGCHLD is ignored there is no status, and `status` stays. */
static char *output_of(char *program, int *status)
{
   int ends[2];
   pid_t child;
   posix_spawn_file_actions_t files;
   posix_spawn_file_actions_init(&files);
   if (pipe2(ends, O_CLOEXEC) ||
       (errno = posix_spawn_file_actions_adddup2(&files, ends[1], STDOUT_FILENO)) ||
       (errno = posix_spawn(&child, program, &files, NULL, (char *[]){program, NULL}, environ)))
      err(STATUS_FAILED, "%s", program);
   posix_spawn_file_actions_destroy(&files);
   close(ends[1]);
   FILE *stream = checked(fdopen(ends[0], "r"));
   char *text = checked(file_read_stream(stream, &(size_t){0}));
   fclose(stream);
   waitpid(child, status, 0);
   return text;
}

bool find_host_library(const char *layer, char **host)
{
   int status = 0;
   char *finder = format_string("%s/drop-in/arbsl-find-gl", layer);
   *host = output_of(finder, &status);
   free(finder);
   if (status != 0 || !**host) {
      free(*host);
      *host = NULL;
   }
   return status == 0;
}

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

char *link_host_library(const char *host)
{
   const char *root = setting("XDG_RUNTIME_DIR");
   if (!root || !path_is_absolute(root) || access(root, W_OK) != 0)
      root = P_tmpdir;
   char *folder = format_string("%s/arbsl-%u-%016" PRIx64, root, (unsigned)geteuid(),
                                hash_bytes(host, strlen(host)));
   make_private_folder(folder);
   char *link = format_string("%s/%s", folder, HOST_GL_NAME);
   if (symlink(host, link) != 0 && errno != EEXIST)
      err(STATUS_FAILED, "%s", link);
   free(link);
   return folder;
}
